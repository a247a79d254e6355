"""The base game's numbers, and what a Warlord warband holds."""

from importlib.resources import files
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct

from wartable.engine.army import Army, Name, Profile, Special

NAME = "warlord"
DATA = files(__package__) / "data"

Value = Annotated[int, Meta(ge=1, le=5)]


class Speed(Struct, frozen=True):
    by_armor: tuple[int, int, int, int, int]
    charge: int


class BaseGame(Struct, frozen=True, forbid_unknown_fields=True):
    command_radius: float
    shaken_by_a_fall_within: float
    flying_bow_range: float
    hero_extra_move: int
    figure_base: float
    mounted_base: float
    creature_base: float
    speeds: dict[str, Speed]
    ranges: dict[str, int]
    costs: dict[str, int]


BASE = msgspec.toml.decode((DATA / "base.toml").read_bytes(), type=BaseGame)


class Warrior(Profile, frozen=True, kw_only=True, omit_defaults=True, cache_hash=True):
    """Each of its `models` fights singly. Creatures of one `kind` heed each other; `resolved` itemises its price."""

    type: Literal["figure", "hero", "creature"] = "figure"
    fighting: Value
    armor: Value
    missile: Annotated[int, Meta(ge=0, le=4)] = 0
    morale: Value
    constitution: Annotated[int, Meta(ge=0, le=4)] = 0
    spells: tuple[Name, ...] = ()
    kind: Name | None = None
    resolved: tuple[tuple[str, int], ...] = ()


class Warband(Army, frozen=True, kw_only=True, omit_defaults=True, cache_hash=True):
    units: tuple[Warrior, ...]


ZOMBIE = Warrior(name="Zombie", models=18, fighting=2, armor=3, morale=5, special=(Special("Zombie"),))
