"""What every rule set's armies have in common. A set adds its own fields by subclassing."""

import re
from collections import Counter
from collections.abc import Iterable
from typing import Annotated

from msgspec import Meta, Struct

from wartable.engine.rules import Reason
from wartable.errors import SetupError, suggestion

MOST_UNITS = 500
MOST_MODELS = 5000
MOST_UPGRADES = 200

Name = Annotated[str, Meta(min_length=1, max_length=200)]
Count = Annotated[int, Meta(ge=1, le=MOST_MODELS)]
Points = Annotated[int, Meta(ge=0, le=1_000_000)]


class Special(Struct, frozen=True, omit_defaults=True):
    """A special rule as a list names it. `count` is how many of the unit's models have it, where the list says."""

    name: str
    rating: Annotated[int, Meta(ge=0, le=1000)] | None = None
    count: Count | None = None

    def __str__(self) -> str:
        label = self.name if self.rating is None else f"{self.name}({self.rating})"
        return label if self.count is None else f"{self.count}x {label}"


class Dormant(Struct, frozen=True, omit_defaults=True):
    """A rule or spell that a list names and the rules in force lack.

    It was in the profile's `field`, or with an `index`, on that item of the field: a weapon, say.
    """

    rule: Special
    field: str = "special"
    index: int | None = None


class OwnPrice(Struct, frozen=True):
    """What a list gives as a unit's points, while a pack's price is in their place."""

    points: Points | None


class BookTitle(Struct, frozen=True, omit_defaults=True):
    """An army book. Its `id` stays the same from one `version` to the next."""

    id: str
    name: str
    version: str = ""

    def __str__(self) -> str:
        return f"{self.name} {self.version}".strip()


class Upgrade(Struct, frozen=True):
    """An `option` of a `section`, by their ids in an army book. The `label` finds it again if those change."""

    section: str
    option: str
    label: str


class Purchase(Struct, frozen=True, omit_defaults=True):
    """A `unit` from an army `book`, by their ids, with the book's `name` for it."""

    book: str
    unit: str
    name: str
    upgrades: Annotated[tuple[Upgrade, ...], Meta(max_length=MOST_UPGRADES)] = ()


class Profile(Struct, frozen=True, kw_only=True, omit_defaults=True, cache_hash=True):
    """One entry of an army list. `base` is in millimetres.

    One from an army book remembers what was `bought`, and which of its choices are `illegal` by that book.
    """

    name: Name
    models: Count = 1
    points: Points | None = None
    base: Annotated[float, Meta(ge=10, le=300)] | None = None
    special: tuple[Special, ...] = ()
    joins: Name | None = None
    unmodelled: tuple[str, ...] = ()
    dormant: tuple[Dormant, ...] = ()
    own_price: OwnPrice | None = None
    bought: tuple[Purchase, ...] = ()
    illegal: tuple[str, ...] = ()


class Pack(Struct, frozen=True, omit_defaults=True, cache_hash=True):
    """A rule pack for the set `rules`. It is kept as the `text` that its author wrote.

    Armies that use it play under its `edition` or a later one. `notices` say what its author may not have meant.
    """

    name: str
    rules: str
    text: str
    edition: str = ""
    notices: tuple[str, ...] = ()


class Army(Struct, frozen=True, kw_only=True, omit_defaults=True, cache_hash=True):
    """An army list, which plays under its `packs`. `other_points` were spent on things that are not units.

    `assumptions` were made when it was first read, and are kept with it; `notices` add what holds under today's rules.
    `house_rules` are the rules and spells that it names and only a pack can give. `dormant_spells` are those of its own
    that need a missing one, as JSON. `unread_spells` name those of its book that could not be read.
    `books` are the army books that its units were bought from.
    """

    rules: str
    name: Name = "Unnamed army"
    edition: str = ""
    limit: Points | None = None
    other_points: Points = 0
    units: tuple[Profile, ...]
    notices: tuple[str, ...] = ()
    packs: tuple[Pack, ...] = ()
    assumptions: tuple[str, ...] = ()
    house_rules: tuple[str, ...] = ()
    dormant_spells: tuple[str, ...] = ()
    unread_spells: tuple[str, ...] = ()
    books: tuple[BookTitle, ...] = ()

    @property
    def points(self) -> int | None:
        prices = [profile.points for profile in self.units if profile.points is not None]
        return sum(prices) + self.other_points if prices else None

    @property
    def models(self) -> int:
        return sum(profile.models for profile in self.units)

    @property
    def unmodelled(self) -> list[str]:
        """The rules that this list names and Wartable does not play."""
        return sorted({name for profile in self.units for name in profile.unmodelled})

    def unit(self, name: str) -> "Entry":
        """The entry of that name, in any letter case."""
        for profile in self.units:
            if profile.name.casefold() == name.casefold():
                return Entry(self, profile)
        raise SetupError(f"{self.name} has no unit called {name}: {suggestion(name, (p.name for p in self.units))}")


class Entry(Struct, frozen=True):
    """One entry of a list, and the army that it belongs to."""

    army: Army
    profile: Profile


class WeaponCard(Struct, frozen=True):
    name: str
    numbers: str
    special: tuple[Reason, ...]


class Card(Struct, frozen=True):
    """A profile as people read it."""

    name: str
    models: int
    points: int | None
    stats: tuple[tuple[str, str], ...]
    special: tuple[Reason, ...]
    weapons: tuple[WeaponCard, ...]
    unmodelled: tuple[str, ...]
    prices: tuple[tuple[str, int], ...] = ()
    """What the points are made of, where the rule set works them out."""


def distinct(names: Iterable[str]) -> list[str]:
    """The names in order, with ` (2)` and so on after each repeat."""
    taken: dict[str, str] = {}
    repeats: Counter[str] = Counter()
    for name in names:
        unique = name
        while unique.casefold() in taken:
            repeats[name] += 1
            unique = f"{name} ({repeats[name] + 1})"
        taken[unique.casefold()] = unique
    return list(taken.values())


def unnumbered(name: str) -> str:
    """A name without the ` (2)` that `distinct` gives a repeat."""
    return re.sub(r" \(\d+\)$", "", name)


def usual_base(wounds: int) -> float:
    """In millimetres, for a model whose list gives none."""
    return 60.0 if wounds >= 6 else 40.0 if wounds >= 3 else 25.0
