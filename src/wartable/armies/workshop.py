"""Changes an army one entry at a time, and says what each version costs and which list rules it breaks."""

import math
from collections.abc import Iterable, Mapping, Sequence

from msgspec.structs import replace

from wartable.armies.recruits import LARGEST_UNIT
from wartable.engine.army import MOST_MODELS, MOST_UNITS, Army, Profile, distinct, unnumbered
from wartable.errors import ArmyError
from wartable.packs import resolved, settled
from wartable.packs.notices import stem
from wartable.packs.overlay import as_written


def spent(army: Army) -> int:
    """Its points, or in a game that has none, its figures."""
    return army.models if army.points is None else army.points


def written_units(army: Army) -> list[Profile]:
    return list(as_written(army).units)


class Workshop:
    """Makes versions of one `army` from units as a player writes them. They are meant to cost at most `size`.

    Unless it `resizes`, each entry keeps the number of models that it has.
    """

    def __init__(
        self, army: Army, size: int, options: Mapping[str, str] | None = None, *, resizes: bool = True
    ) -> None:
        self.ruleset, self.options, (self.army,) = settled([army], options)
        self.size = size
        self._resizes = resizes
        self._blank = replace(as_written(self.army), packs=self.army.packs, notices=army.assumptions)
        self._first_forms = {(unit.name.casefold(), kind_of(unit)): unit for unit in self._blank.units}

    @property
    def works_out_prices(self) -> bool:
        """Whether the rules work a unit's price out. Otherwise it is what the list says."""
        return self.ruleset.drafting.design is not None

    @property
    def fights_singly(self) -> bool:
        """Whether each figure acts alone, so that an entry is only a way to write several at once."""
        ruleset = self.ruleset
        pair = replace(self.army, units=(replace(self.army.units[-1], models=2, joins=None),))
        return ruleset.activations(ruleset, pair) == 2

    def _first_form(self, unit: Profile) -> Profile:
        """The entry that it was resized or copied from, so that roundings do not add up over many changes."""
        kind = kind_of(unit)
        first = self._first_forms.get((unit.name.casefold(), kind))
        return first or self._first_forms.setdefault((stem(unit.name), kind), unit)

    def made_of(self, units: Sequence[Profile]) -> Army | None:
        """The army of these units, priced and ready for play. None if they make no army."""
        if not 0 < len(units) <= MOST_UNITS or sum(unit.models for unit in units) > MOST_MODELS:
            return None
        try:
            return settled([resolved(replace(self._blank, units=tuple(units)))], self.options).armies[0]
        except ArmyError:
            return None

    def faults(self, army: Army) -> int:
        """How many list rules it breaks, apart from costing more than its limit."""
        is_over = army.limit is not None and (army.points or 0) > army.limit
        return max(0, len(self.ruleset.problems(self.ruleset, army, self.options)) - is_over)

    def sizes(self, unit: Profile) -> range:
        """A lone model stays alone, and a unit from an army book has the book's size. List rules may allow fewer."""
        if unit.models == 1 or unit.bought or not self._resizes:
            return range(unit.models, unit.models + 1)
        return range(1 if self.works_out_prices else 2, max(2 * self._first_form(unit).models, LARGEST_UNIT) + 1)

    def resized(self, unit: Profile, models: int) -> Profile:
        """The unit at another size, with its weapons, its rules and its price in proportion."""

        def scaled(count: int | None) -> int | None:
            return count and max(1, round(count * models / unit.models))

        unit = replace(self._first_form(unit), name=unit.name, joins=unit.joins)
        if models == unit.models:
            return unit
        points = None if self.works_out_prices or unit.points is None else math.ceil(unit.points * models / unit.models)
        special = tuple(
            replace(rule, count=models if rule.count == unit.models else rule.count and min(rule.count, models))
            for rule in unit.special
        )
        changed = replace(unit, models=models, points=points, special=special)
        if weapons := getattr(unit, "weapons", ()):
            changed = replace(changed, weapons=tuple(replace(each, count=scaled(each.count)) for each in weapons))
        return changed

    def without(self, units: Sequence[Profile], name: str) -> list[Profile]:
        """Whoever joined the unit now fights alone, and whatever depended on it goes too."""
        gone = {name, *(unit.name for unit in units if name in self.masters_of(unit))}
        return [replace(unit, joins=None) if unit.joins in gone else unit for unit in units if unit.name not in gone]

    def masters_of(self, unit: Profile) -> list[str]:
        """The entries without which it cannot be fielded, such as the one that spawns it."""
        return [name for key in self.ruleset.drafting.unit_names if (name := getattr(unit, key))]


def named_apart(unit: Profile, others: Iterable[Profile]) -> Profile:
    """A copy of the unit that joins nobody, under a name that none of the `others` has."""
    name = distinct([*dict.fromkeys(other.name for other in others), unnumbered(unit.name)])[-1]
    return replace(unit, name=name, joins=None)


def kind_of(unit: Profile) -> Profile:
    """What entries have in common if they differ only in name, place and number."""
    kind = replace(unit, name="", joins=None, models=1, points=None, own_price=None)
    if weapons := getattr(unit, "weapons", ()):
        kind = replace(kind, weapons=tuple(replace(weapon, count=None) for weapon in weapons))
    return kind
