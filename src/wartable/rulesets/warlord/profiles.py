"""The base game's numbers, and what a Warlord warband holds."""

from importlib.resources import files
from typing import Annotated, ClassVar, Literal

import msgspec
from msgspec import Meta, Struct

from wartable.engine.army import Army, Name, Profile, Special

NAME = "warlord"
DATA = files(__package__) / "data"

Value = Annotated[int, Meta(ge=1, le=5)]


Inches = Annotated[float, Meta(ge=0, le=100)]
Cost = Annotated[int, Meta(ge=0, le=1000)]
Across = Annotated[float, Meta(ge=0.5, le=6)]


class Speed(Struct, frozen=True):
    by_armor: tuple[Inches, Inches, Inches, Inches, Inches]
    charge: Inches


class PointCosts(Struct, frozen=True):
    """What each point of a value costs."""

    fighting: Cost
    armor: Cost
    missile: Cost
    strong_missile: Cost
    thrown_missile: Cost
    morale: Cost
    constitution: Cost
    fifth_armor: Cost


class OwnPointCosts(Struct, frozen=True, omit_defaults=True):
    """What a hero or a creature pays for each point, where a pack makes that differ from a figure's."""

    fighting: Cost | None = None
    armor: Cost | None = None
    morale: Cost | None = None
    constitution: Cost | None = None


class BaseGame(Struct, frozen=True, eq=False):
    command_radius: Inches
    shaken_by_a_fall_within: Inches
    flying_bow_range: Inches
    hero_extra_move: Inches
    figure_cost: Cost
    hero_cost: Cost
    creature_cost: Cost
    figure_base: Across
    mounted_base: Across
    creature_base: Across
    point_costs: PointCosts
    speeds: dict[str, Speed]
    hero_point_costs: OwnPointCosts = OwnPointCosts()
    creature_point_costs: OwnPointCosts = OwnPointCosts()


class Equipment(Struct, frozen=True):
    """These become parts of rules, which is where a pack changes them."""

    ranges: dict[str, int]
    costs: dict[str, int]


BASE = msgspec.toml.decode((DATA / "base.toml").read_bytes(), type=BaseGame)
EQUIPMENT = msgspec.toml.decode((DATA / "base.toml").read_bytes(), type=Equipment)


class Warrior(Profile, frozen=True, kw_only=True, omit_defaults=True, cache_hash=True):
    """Each of its `models` fights singly. Creatures of one `kind` heed each other; `resolved` itemises its price.

    A `crippled` survivor may have a constitution of 1, which cannot be bought.
    """

    type: Literal["figure", "hero", "creature"] = "figure"
    fighting: Value
    armor: Value
    missile: Annotated[int, Meta(ge=0, le=4)] = 0
    morale: Value
    constitution: Annotated[int, Meta(ge=0, le=4)] = 0
    spells: tuple[Name, ...] = ()
    kind: Name | None = None
    crippled: bool = False
    resolved: tuple[tuple[str, int], ...] = ()

    field_help: ClassVar[dict[str, str]] = {
        "models": "How many such figures there are. Each moves and fights by itself.",
        "type": "A figure has one strike. A hero has two and a creature three, and both need a constitution.",
        "fighting": "Fighting Value (FV), from 1 to 5. A strike hits on a die at or under it.",
        "armor": "Armor Value (AV), from 1 to 5. A hit is saved on a die at or under it. Heavy armor is slow.",
        "missile": "Missile Value, up to 4. A shot hits on a die at or under it. With 0 it does not shoot.",
        "morale": "Morale Value (MoV), from 1 to 5. A morale check passes on a die at or under it.",
        "constitution": "After a failed save, a die at or under it makes the wound minor. A common figure has 0.",
        "spells": "The spells that this wizard knows. He tries one a turn.",
        "kind": "For a creature: it heeds only a leader of the same kind. Left empty, its kind is its name.",
        "crippled": "It was crippled in an earlier battle, so it may have a constitution of 1.",
    }


class Warband(Army, frozen=True, kw_only=True, omit_defaults=True, cache_hash=True):
    units: tuple[Warrior, ...]


ZOMBIE = Warrior(name="Zombie", models=18, fighting=2, armor=3, morale=5, special=(Special("Zombie"),))
