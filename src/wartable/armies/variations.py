"""Draws variations of a list at random: one bold change, and then a refit to its points."""

from collections.abc import Callable, Collection, Mapping, Sequence
from random import Random

from msgspec.structs import replace

from wartable.armies.books import one_of_each
from wartable.armies.moving import is_version_of
from wartable.armies.outfitting import Units, outfitter_for
from wartable.armies.recruits import cost
from wartable.armies.refitting import fitted
from wartable.armies.workshop import Workshop, kind_of, named_apart, spent, written_units
from wartable.engine.army import Army, Profile
from wartable.engine.books import ArmyBook
from wartable.errors import ArmyError, SetupError
from wartable.packs import resolved, ruleset_of
from wartable.packs.notices import stem
from wartable.packs.overlay import as_written

ATTEMPTS = 40
"""For each variation that is wanted."""
LEAST_SPENT = 0.93
"""A variation spends at least this share of what the list did."""

Change = tuple[Units, Collection[str]]
"""The units of a changed list, and the names of those that a refit must spare."""


class Variations:
    """Draws variations of an army, and of those in turn. None costs more than its limit, or with no limit, than it.

    None breaks more list rules than the army does, or has a further rule that Wartable does not play.
    """

    def __init__(
        self, army: Army, random: Random, options: Mapping[str, str] | None = None, book: ArmyBook | None = None
    ) -> None:
        size = army.limit if army.limit and army.points is not None else spent(army)
        self._workshop = Workshop(_with_book(army, book) if book else army, size, options, resizes=book is None)
        self._random = random
        self._outfitter = outfitter_for(self._workshop, random, book)
        self._excused = self._workshop.faults(self._workshop.army)
        self._unmodelled = set(army.unmodelled)
        self._seen = {_identity(self._workshop.army)}
        self._units: Units = []
        self._costs: dict[str, int] = {}
        self._merits: Mapping[str, float] = {}
        self.scope = self._outfitter.scope

    def start(self) -> Army:
        """The army itself, refitted if it is over its limit."""
        army = self._workshop.army
        if spent(army) <= self._workshop.size:
            return army
        if smaller := fitted(self._workshop, army, self._excused):
            return smaller
        raise ArmyError(f"{army.name} cannot be cut to its limit of {self._workshop.size:,} and still be legal.")

    def of(self, army: Army, count: int, merits: Mapping[str, float] | None = None) -> list[Army]:
        """Up to `count` variations of the army, none of which has been given before.

        `merits` are by unit's name, and 1 is average. The higher it is, the likelier the unit is to be reinforced.
        """
        self._units = written_units(army)
        self._costs = {unit.name: cost(unit) for unit in army.units}
        self._merits = merits or {}
        ways: dict[Callable[[], Change | None], float] = {self._alter: 5}
        if self._outfitter.trades_units:
            ways |= {self._drop: 1, self._reinforce: 1.5, self._exchange: 2, self._recruit: 3, self._rejoin: 0.5}
        found: list[Army] = []
        for _ in range(ATTEMPTS * count):
            if len(found) == count:
                break
            (way,) = self._random.choices(list(ways), list(ways.values()))
            if (change := way()) and (varied := self._finished(*change)) and spent(varied) >= LEAST_SPENT * spent(army):
                if _identity(varied) not in self._seen:
                    found.append(varied)
                self._seen.add(_identity(varied))
        return found

    def _finished(self, units: Units, spared: Collection[str]) -> Army | None:
        army = self._workshop.made_of(units)
        if army is None or self._workshop.faults(army) > self._excused or set(army.unmodelled) - self._unmodelled:
            return None
        if self._outfitter.trades_units:
            army = fitted(self._workshop, army, self._excused, spared)
        return army and self._tidied(army)

    def _tidied(self, army: Army) -> Army:
        """An entry that replaces its like takes that one's name. Where figures fight singly, like entries are one."""
        workshop = self._workshop
        units = written_units(army)
        present = {unit.name for unit in units}
        vacant = {_likeness(unit): unit.name for unit in reversed(workshop.army.units) if unit.name not in present}
        known = {unit.name for unit in workshop.army.units}
        names = {unit.name: vacant.pop(_likeness(unit), unit.name) for unit in units if unit.name not in known}
        units = [
            replace(unit, name=names.get(unit.name, unit.name), joins=names.get(unit.joins or "", unit.joins))
            for unit in units
        ]
        if workshop.fights_singly:
            firsts: dict[object, Profile] = {}
            for unit in units:
                key = _likeness(unit)
                first = firsts.get(key)
                firsts[key] = replace(first, models=first.models + unit.models, points=None) if first else unit
            units = list(firsts.values())
        tidy = workshop.made_of(units)
        return tidy if tidy and spent(tidy) == spent(army) and workshop.faults(tidy) <= self._excused else army

    def _alter(self) -> Change | None:
        (unit,) = self._random.choices(self._units, [self._costs[unit.name] + 1 for unit in self._units])
        units = self._outfitter.altered(self._units, unit)
        return (units, [unit.name] if unit.bought else []) if units else None

    def _drop(self) -> Change:
        return self._without(self._weak()), ()

    def _reinforce(self) -> Change:
        unit = self._strong()
        larger = [models for models in self._workshop.sizes(unit) if unit.models < models <= 2 * unit.models]
        if larger and self._random.random() < 0.5:
            grown = self._workshop.resized(unit, self._random.choice(larger))
            return [grown if each is unit else each for each in self._units], [unit.name]
        return self._with_more(self._units, unit, self._random.uniform(0.1, 0.4) * self._workshop.size)

    def _exchange(self) -> Change:
        units = self._without(self._weak())
        return self._with_more(units, self._strong(), self._freed(units))

    def _recruit(self) -> Change | None:
        if (recruit := self._outfitter.recruit()) is None:
            return None
        units = self._without(self._weak()) if self._random.random() < 0.7 else self._units
        return self._with_more(units, recruit, self._freed(units))

    def _rejoin(self) -> Change | None:
        loners = [unit for unit in self._units if unit.models == 1]
        if not loners:
            return None
        loner = self._random.choice(loners)
        host = self._random.choice([None, *(unit.name for unit in self._units if unit.models > 1)])
        return [replace(unit, joins=host) if unit is loner else unit for unit in self._units], ()

    def _weak(self) -> Profile:
        return self._random.choices(self._units, [self._merit(unit) ** -2 for unit in self._units])[0]

    def _strong(self) -> Profile:
        return self._random.choices(self._units, [self._merit(unit) ** 2 for unit in self._units])[0]

    def _merit(self, unit: Profile) -> float:
        """Never so low that a unit which fights by other means is always the one to go."""
        return 0.5 + self._merits.get(unit.name, 1)

    def _without(self, unit: Profile) -> Units:
        """The list without this unit, and perhaps without the units that are like it."""
        units = self._units
        for each in self._units:
            if each is unit or (kind_of(each) == kind_of(unit) and self._random.random() < 0.5):
                units = self._workshop.without(units, each.name)
        return units

    def _freed(self, units: Units) -> float:
        return sum(self._costs.values()) - sum(self._costs[unit.name] for unit in units)

    def _with_more(self, units: Units, unit: Profile, points: float) -> Change:
        """Adds about so many points of entries like this one, and at least one."""
        taken = [*self._workshop.army.units, *self._units]
        first = named_apart(unit, taken)
        trial = self._workshop.made_of([*units, first])
        price = max(1, cost(trial.units[-1])) if trial else points + 1
        added = [first]
        for _ in range(1, round(points / price)):
            added.append(named_apart(unit, [*taken, *added]))
        return [*units, *added], [each.name for each in added]


def _likeness(unit: Profile) -> tuple[str, Profile]:
    return stem(unit.name), kind_of(unit)


def _identity(army: Army) -> tuple[str, ...]:
    """The same for two lists that differ only in their names and their order."""
    kinds = {unit.name: kind_of(unit) for unit in army.units}
    return tuple(sorted(repr((kinds[unit.name], unit.models, kinds.get(unit.joins or ""))) for unit in army.units))


def _with_book(army: Army, book: ArmyBook) -> Army:
    """A list that was not built from the book takes its title, and if it casts no spells yet, the book's spells."""
    if book.title in army.books:
        return army
    changed = replace(as_written(army), packs=army.packs, books=(*army.books, book.title))
    ruleset = ruleset_of(army)
    if not any(ruleset.castable(ruleset, army)) and (spells := getattr(one_of_each(book, army.packs), "spells", ())):
        changed = replace(changed, spells=spells)
    return resolved(changed)


def book_for(army: Army, books: Sequence[ArmyBook], foes: Sequence[Army] = ()) -> ArmyBook | None:
    """The book that the army was built from; or else the one with the most of its units, unless that is a foe's."""
    for title in army.books:
        versions = [book for book in books if is_version_of(title, book.title)]
        if versions and all(book.title != title for book in versions):
            raise SetupError(
                f"{army.name} is from {title}, and the book that is given is {versions[0].title}."
                " Move the army to that version first."
            )
        if versions:
            return next(book for book in versions if book.title == title)
    names = {stem(unit.name) for unit in army.units}
    shared = [(len(names & {stem(unit.name) for unit in book.units}), book) for book in books if not army.books]
    usable = [(count, book) for count, book in shared if count or all(book.title not in foe.books for foe in foes)]
    return max(usable, key=lambda each: each[0])[1] if usable else None
