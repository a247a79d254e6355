"""What an Age of Fantasy army list holds."""

from typing import Annotated

from msgspec import Meta, Struct

from wartable.engine.army import Army, Count, Name, Profile, Special

NAME = "age-of-fantasy"
CLASSIC = "classic"

Target = Annotated[int, Meta(ge=2, le=6)]
Inches = Annotated[int, Meta(ge=0, le=1000)]


class Weapon(Struct, frozen=True, omit_defaults=True, cache_hash=True):
    """`count` is how many the whole unit has. A `range` of 0 is a melee weapon."""

    name: Name
    attacks: Annotated[int, Meta(ge=1, le=1000)] = 1
    range: Inches = 0
    count: Count | None = None
    special: tuple[Special, ...] = ()


class Spell(Struct, frozen=True, omit_defaults=True, cache_hash=True):
    """Deals `hits` with the `special` weapon rules, or `grants` a rule for one use, to up to `targets` units."""

    name: Name
    cost: Annotated[int, Meta(ge=1, le=6)]
    range: Inches = 12
    targets: Annotated[int, Meta(ge=1, le=6)] = 1
    friendly: bool = False
    hits: Annotated[int, Meta(ge=0, le=100)] = 0
    special: tuple[Special, ...] = ()
    grants: Special | None = None


class FantasyProfile(Profile, frozen=True, kw_only=True, omit_defaults=True, cache_hash=True):
    """A caster knows all the army's spells unless `spells` names some."""

    quality: Target
    defense: Target
    weapons: tuple[Weapon, ...] = ()
    spells: tuple[Name, ...] = ()


class FantasyArmy(Army, frozen=True, kw_only=True, omit_defaults=True, cache_hash=True):
    """An army with no `spells` of its own uses ours."""

    units: tuple[FantasyProfile, ...]
    edition: str = CLASSIC
    spells: tuple[Spell, ...] = ()
