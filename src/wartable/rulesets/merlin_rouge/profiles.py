"""The base game's numbers, and what a Merlin Rouge army list holds."""

from importlib.resources import files
from typing import Annotated, ClassVar, Literal

import msgspec
from msgspec import Meta, Struct

from wartable.engine.army import Army, Name, Profile
from wartable.geometry.lengths import inches

NAME = "merlin-rouge"
DATA = files(__package__) / "data"

Kind = Literal["infantry", "cavalry", "leader", "solo", "monster"]


Small = Annotated[int, Meta(ge=0, le=100)]
Positive = Annotated[int, Meta(ge=1, le=100)]
Need = Annotated[int, Meta(ge=2, le=7)]


class Weapon(Struct, frozen=True, omit_defaults=True):
    """One that `must_stand` cannot shoot after moving. A `crewed` one is one gun for the whole unit."""

    range: Positive
    points: Small
    save: Annotated[int, Meta(ge=-6, le=6)] = 0
    must_stand: bool = False
    crewed: bool = False


class TroopType(Struct, frozen=True, omit_defaults=True):
    """It rolls as many Combat dice as it has `wounds`, and carries the first of `weapons` unless its list says.

    Without `points` of its own, a model costs what its numbers come to.
    """

    move: Small
    combat: Need
    save: Need
    morale: Small
    kind: Kind = "infantry"
    wounds: Positive = 1
    shield: bool = False
    influence: Small = 0
    influence_range: Small = 0
    base: Annotated[float, Meta(ge=0.5, le=6)] = 1
    weapons: tuple[str, ...] = ()
    mounted: bool = False
    points: Annotated[int, Meta(ge=1, le=1000)] | None = None

    @property
    def is_cavalry(self) -> bool:
        return self.mounted or self.kind == "cavalry"

    @property
    def is_single(self) -> bool:
        return self.kind not in ("infantry", "cavalry")


class BaseGame(Struct, frozen=True, eq=False, forbid_unknown_fields=True):
    morale_target: Positive
    short_range_hits_on: Need
    long_range_hits_on: Need
    charge_range: Positive
    smallest_unit: Positive
    largest_unit: Positive
    cannon_crew: Positive
    cannon_move: Positive
    costs: dict[str, Small]
    weapons: dict[str, Weapon]
    troops: dict[str, TroopType]
    rider_move: Positive = 10
    rider_base: Annotated[float, Meta(ge=0.5, le=6)] = 1.5
    spell_costs: dict[str, Annotated[int, Meta(ge=0, le=1000)]] = {}


KEEP_FROM_ENEMY = inches(1)
LINK = inches(1)
BASE = msgspec.toml.decode((DATA / "base.toml").read_bytes(), type=BaseGame)


class Numbers(Struct, frozen=True):
    troop: TroopType
    weapon: Weapon | None


class Company(Profile, frozen=True, kw_only=True, omit_defaults=True, cache_hash=True):
    """`resolved` holds the numbers of its `profile` and `weapon`, so that a saved battle keeps those it began with."""

    profile: Name
    weapon: Name | None = None
    spells: tuple[Name, ...] = ()
    reserve: bool = False
    mounted: bool = False
    resolved: Numbers | None = None

    field_help: ClassVar[dict[str, str]] = {
        "joins": "The unit that this leader fights in.",
        "profile": "The type of troop, which gives its numbers and its price.",
        "weapon": "What it shoots with. Left empty, it has the usual weapon of its type, if there is one.",
        "spells": "The spells that this caster knows. It needs the Magical rule to cast them.",
        "reserve": "It starts off the table, and is brought on by a rule or a spell.",
        "mounted": "A leader or Solo rides a horse, and counts as cavalry.",
    }

    @property
    def troop(self) -> TroopType:
        assert self.resolved is not None
        return self.resolved.troop

    @property
    def missile(self) -> Weapon | None:
        return self.resolved.weapon if self.resolved else None


class Host(Army, frozen=True, kw_only=True, omit_defaults=True, cache_hash=True):
    units: tuple[Company, ...]
