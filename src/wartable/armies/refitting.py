"""Refits an army to a points limit, as its player would when prices change: the same troops, in the same proportions.

Models are taken away or added one at a time, each from the kind of unit that is furthest from its share of the army.
An entry that cannot shrink is dropped, and one that cannot grow is copied. No step breaks a further list rule.
"""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from wartable.armies.differences import differences
from wartable.armies.recruits import cost
from wartable.armies.workshop import Workshop, kind_of, named_apart, spent, written_units
from wartable.engine.army import Army, Profile
from wartable.errors import ArmyError

FULL = 0.98
"""An army that has spent this share of its points is given nothing more."""


class Refit(Struct, frozen=True):
    """`changes` are sentences. There are none if the army was left as it was."""

    army: Army
    changes: tuple[str, ...]


def refit(army: Army, limit: int, options: Mapping[str, str] | None = None) -> Refit:
    """The army at the prices of its packs, as near to the `limit` as it can come without passing it.

    In a game with no points, the limit is in figures. Raises `ArmyError` if no legal part of the army is cheap enough.

    >>> from wartable import load_army
    >>> smaller = refit(load_army("dragon-lords"), 450)
    >>> smaller.army.points <= smaller.army.limit == 450
    True
    """
    workshop = Workshop(replace(army, limit=army.limit and limit), limit, options)
    unpriced = replace(workshop.army, limit=army.limit, units=tuple(replace(u, points=0) for u in workshop.army.units))
    return refit_in(workshop, workshop.faults(unpriced))


def refit_in(workshop: Workshop, excused: int) -> Refit:
    """The result may break as many list rules as are `excused`: those that the prices did not cause."""
    army = fitted(workshop, workshop.army, excused)
    if army is None:
        measure = "figures" if workshop.army.points is None else "points"
        raise ArmyError(f"{workshop.army.name} cannot be cut to {workshop.size:,} {measure} and still be legal.")
    return Refit(army, differences(workshop.army, army))


def fitted(workshop: Workshop, army: Army, excused: int, spared: Collection[str] = ()) -> Army | None:
    """The army cut or grown to the workshop's size, or None if it cannot be. `spared` entries stay as they are."""
    fitting = _Fitting(workshop, army, spared)
    while fitting.faults > excused and fitting.mend():
        pass
    while spent(fitting.army) > workshop.size:
        if not fitting.shrink():
            return None
    while spent(fitting.army) < FULL * workshop.size and fitting.grow():
        pass
    return fitting.army


class _Fitting:
    """Each entry is resized from its pattern, the entry as it first was, so that roundings do not add up."""

    def __init__(self, workshop: Workshop, army: Army, spared: Collection[str]) -> None:
        self._workshop = workshop
        self._spared = spared
        self._units = written_units(army)
        self._originals = self._units
        self._patterns = {unit.name: unit for unit in self._units}
        self._kinds = {unit.name: kind_of(unit) for unit in self._units}
        self._each = {unit.name: cost(unit) / unit.models for unit in army.units}
        self._at_first = self._models_by_kind()
        first = self._units[0]
        self._leader = first.name if first.models == 1 and len(self._units) > 1 else None
        self.army = army
        self.faults = workshop.faults(army)

    def mend(self) -> bool:
        """Cuts or drops an entry that breaks a list rule, such as one that has become too dear for a single unit."""
        for unit in sorted(self._free(), key=lambda unit: (unit.name == self._leader, -self._cost(unit))):
            smaller = (models for models in range(unit.models - 1, 0, -1) if models in self._sizes(unit))
            if any(self._take(self._with_size(unit, models), self.faults - 1) for models in smaller):
                return True
        cheapest_first = sorted(self._free(), key=lambda unit: (unit.name == self._leader, self._cost(unit)))
        if any(self._take(self._without(unit), self.faults - 1) for unit in cheapest_first):
            return True
        units = self._units
        for unit in cheapest_first:  # it may have several entries too many
            units = self._workshop.without(units, unit.name)
            if self._take(units, self.faults - 1):
                return True
        return False

    def shrink(self) -> bool:
        now = self._models_by_kind()
        excess = spent(self.army) - self._workshop.size

        def urgency(step: tuple[Profile, int]) -> tuple[bool, float, int, float]:
            unit, fewer = step
            kind = self._kinds[unit.name]
            share = (now[kind] - fewer / 2) / self._at_first[kind]
            return unit.name == self._leader, -share, -unit.models, abs(self._each[unit.name] * fewer - excess)

        paid_for = [unit for unit in reversed(self._free()) if self._cost(unit) > 0]
        steps = [(unit, 1) for unit in paid_for if unit.models - 1 in self._sizes(unit)]
        steps += [(unit, unit.models) for unit in paid_for]
        return any(
            self._take(self._without(unit) if fewer == unit.models else self._with_size(unit, unit.models - fewer))
            for unit, fewer in sorted(steps, key=urgency)
        )

    def grow(self) -> bool:
        now = self._models_by_kind()
        room = self._workshop.size - spent(self.army)

        def share_after(step: tuple[Profile, int, bool]) -> tuple[float, int]:
            unit, more, _ = step
            kind = self._kinds[unit.name]
            return (now[kind] + more / 2) / self._at_first[kind], unit.models

        steps = [(unit, 1, False) for unit in self._free() if unit.models + 1 in self._sizes(unit)]
        steps += [(unit, models, True) for unit, models in self._further_entries()]
        affordable = [step for step in steps if 0 < self._each[step[0].name] * step[1] < room + 1]
        take = partial(self._take, most=self._workshop.size)
        return any(
            take(self._with_another(unit, more) if is_new else self._with_size(unit, unit.models + more))
            for unit, more, is_new in sorted(affordable, key=share_after)
        )

    def _further_entries(self) -> Iterator[tuple[Profile, int]]:
        """A pattern, and a size for another entry like it: its own, or a half."""
        for unit in self._originals:
            if unit.name != self._leader and not self._workshop.masters_of(unit):
                sizes = {unit.models, (unit.models + 1) // 2}
                yield from ((unit, models) for models in sorted(sizes) if models in self._sizes(unit))

    def _free(self) -> list[Profile]:
        return [unit for unit in self._units if unit.name not in self._spared and not self._workshop.masters_of(unit)]

    def _sizes(self, unit: Profile) -> range:
        return self._workshop.sizes(self._patterns[unit.name])

    def _cost(self, unit: Profile) -> float:
        return self._each[unit.name] * unit.models

    def _models_by_kind(self) -> Counter[Profile]:
        models: Counter[Profile] = Counter()
        for unit in self._units:
            models[self._kinds[unit.name]] += unit.models
        return models

    def _with_size(self, unit: Profile, models: int) -> list[Profile]:
        resized = replace(self._workshop.resized(self._patterns[unit.name], models), name=unit.name, joins=unit.joins)
        return [resized if each is unit else each for each in self._units]

    def _without(self, unit: Profile) -> list[Profile]:
        return self._workshop.without(self._units, unit.name)

    def _with_another(self, pattern: Profile, models: int) -> list[Profile]:
        """An entry that was dropped comes back under its own name."""
        unit = replace(self._workshop.resized(pattern, models), joins=None)
        if any(each.name == unit.name for each in self._units):
            unit = named_apart(unit, (*self._originals, *self._units))
        self._patterns[unit.name] = pattern
        self._kinds[unit.name] = self._kinds[pattern.name]
        self._each[unit.name] = self._each[pattern.name]
        return [*self._units, unit]

    def _take(self, units: list[Profile], faults: int | None = None, most: int | None = None) -> bool:
        """Adopts these units, unless they cost over the `most`, or break more list rules than `faults` or than now."""
        army = self._workshop.made_of(units)
        if army is None or (most is not None and spent(army) > most):
            return False
        if (found := self._workshop.faults(army)) > (self.faults if faults is None else faults):
            return False
        self._units = units
        self.army = army
        self.faults = found
        return True
