"""What an Age of Sigmar army list holds."""

from typing import Annotated, ClassVar, Literal

from msgspec import Meta, Struct

from wartable.engine.army import Army, Count, Name, Profile, Special
from wartable.engine.pack_schema import Shift
from wartable.rulesets.age_of_sigmar.amounts import NOTHING

NAME = "age-of-sigmar"

Value = Annotated[str, Meta(min_length=1, max_length=100)]
"""A characteristic: `3`, or where dice are allowed `2D6`, or an entry for each of the unit's `bands`: `4/3/2`."""

Role = Literal["leader", "battleline", "artillery", "behemoth"]


class Weapon(Struct, frozen=True, kw_only=True, omit_defaults=True, cache_hash=True):
    """`count` is how many the whole unit has. `attacks` and `damage` may be dice, and `rend` is 0 or less.

    Weapons that fewer than all the models have are dealt out in turn, so that alternatives go to different models.
    """

    name: Name
    count: Count | None = None
    missile: bool = False
    range: Value = "1"
    min_range: Annotated[int, Meta(ge=0, le=1000)] = 0
    attacks: Value = "1"
    hit: Value
    wound: Value
    rend: Value = "0"
    damage: Value = "1"
    special: tuple[Special, ...] = ()

    field_help: ClassVar[dict[str, str]] = {
        "count": "How many of this weapon the whole unit has. Left empty, it is one for each model.",
        "missile": "It is used in the shooting phase, and not in combat.",
        "range": "How far it shoots or reaches, in inches.",
        "min_range": "It cannot shoot at anything nearer than this, in inches.",
        "attacks": "The attacks that each of these weapons makes: a number, or dice such as D6.",
        "hit": "The roll that hits, such as 4+.",
        "wound": "The roll that turns a hit into a wound, such as 4+.",
        "rend": "What it takes from the target's save roll: 0, -1, -2.",
        "damage": "The wounds dealt by each attack that is not saved: a number, or dice such as D3.",
        "special": "The weapon's own rules.",
    }


class Spell(Struct, frozen=True, kw_only=True, omit_defaults=True, cache_hash=True):
    """On a casting roll of `value` it deals `mortal_wounds`, `heals`, `moves` a unit, or `grants` a rule for a turn."""

    name: Name
    value: Annotated[int, Meta(ge=2, le=12)]
    range: Annotated[int, Meta(ge=0, le=1000)] = 18
    friendly: bool = False
    mortal_wounds: Value | None = None
    grants: Special | None = None
    heals: bool = False
    moves: Shift = 0

    field_help: ClassVar[dict[str, str]] = {
        "value": "The casting value: the total that two dice must reach.",
        "range": "How far it reaches, in inches.",
        "friendly": "It is cast on friends, and not on enemies.",
        "mortal_wounds": "The wounds that it deals, with no save roll: a number, or dice such as D3.",
        "grants": "A rule that the target has until the caster's next hero phase.",
        "heals": "It gives a friendly unit's worst hurt model D3 wounds back.",
        "moves": "The inches by which you may move the target, if it is not in a combat.",
    }


class Warscroll(Profile, frozen=True, kw_only=True, omit_defaults=True, cache_hash=True):
    """`move` may be dice. `bands` is the damage table: the wounds suffered at which each band starts, from 0.

    A wizard knows the common spells and those of the army that `spells` names.
    """

    move: Value
    wounds: Annotated[int, Meta(ge=1, le=200)] = 1
    bravery: Annotated[int, Meta(ge=1, le=20)]
    save: Value = NOTHING
    bands: tuple[Annotated[int, Meta(ge=0, le=200)], ...] = ()
    weapons: tuple[Weapon, ...] = ()
    spells: tuple[Name, ...] = ()
    roles: tuple[Role, ...] = ()
    ally: bool = False

    field_help: ClassVar[dict[str, str]] = {
        "move": "How far it moves, in inches: a number, or dice such as 2D6.",
        "wounds": "The wounds that it takes to slay one model.",
        "bravery": (
            "In a battleshock test, a model flees for each point by which a die plus the turn's losses beats this."
        ),
        "save": "The roll that stops a wound, such as 4+. Left empty, it has no save.",
        "bands": (
            "For a model that weakens when hurt: the wounds suffered at which each row of its table starts, such as "
            "0, 3, 6. A number that changes then has one value for each row: 10/8/6."
        ),
        "spells": "The army's own spells that this wizard knows, besides the common ones.",
        "roles": (
            "Its place in a matched-play list: any of leader, battleline, artillery and behemoth, with commas between."
        ),
        "ally": "It comes from another army, and counts against the points allowed for allies.",
    }


class SigmarArmy(Army, frozen=True, kw_only=True, omit_defaults=True, cache_hash=True):
    units: tuple[Warscroll, ...]
    spells: tuple[Spell, ...] = ()


Inches = Annotated[int, Meta(ge=0, le=100)]


class Numbers(Struct, frozen=True):
    """The base game's. Lengths are in inches."""

    keep_from_enemy: Inches = 3
    charge_range: Inches = 12
    pile_in: Inches = 3
    command_range: Inches = 12
    unbinding_range: Inches = 18
    highest_leadership: Annotated[int, Meta(ge=2, le=12)] = 10
    highest_by_sacrifice: Annotated[int, Meta(ge=2, le=12)] = 9
