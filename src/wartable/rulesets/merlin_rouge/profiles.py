"""The base game's numbers, and what a Merlin Rouge army list holds."""

from importlib.resources import files
from typing import Literal

import msgspec
from msgspec import Struct

from wartable.engine.army import Army, Name, Profile

NAME = "merlin-rouge"
DATA = files(__package__) / "data"

Kind = Literal["infantry", "cavalry", "leader", "solo", "monster"]


class Weapon(Struct, frozen=True, omit_defaults=True):
    """One that `must_stand` cannot shoot after moving. A `crewed` one is one gun for the whole unit."""

    range: int
    points: int
    save: int = 0
    must_stand: bool = False
    crewed: bool = False


class TroopType(Struct, frozen=True, omit_defaults=True):
    """It rolls as many Combat dice as it has `wounds`, and carries the first of `weapons` unless its list says."""

    move: int
    combat: int
    save: int
    morale: int
    kind: Kind = "infantry"
    wounds: int = 1
    shield: bool = False
    influence: int = 0
    influence_range: int = 0
    base: float = 1
    weapons: tuple[str, ...] = ()

    @property
    def is_single(self) -> bool:
        return self.kind not in ("infantry", "cavalry")


class BaseGame(Struct, frozen=True, forbid_unknown_fields=True):
    morale_target: int
    short_range_hits_on: int
    long_range_hits_on: int
    charge_range: int
    keep_from_enemy: int
    coherency: int
    smallest_unit: int
    largest_unit: int
    cannon_crew: int
    cannon_move: int
    costs: dict[str, int]
    weapons: dict[str, Weapon]
    troops: dict[str, TroopType]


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
    resolved: Numbers | None = None

    @property
    def troop(self) -> TroopType:
        assert self.resolved is not None
        return self.resolved.troop

    @property
    def missile(self) -> Weapon | None:
        return self.resolved.weapon if self.resolved else None


class Host(Army, frozen=True, kw_only=True, omit_defaults=True, cache_hash=True):
    units: tuple[Company, ...]
