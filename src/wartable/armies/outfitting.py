"""What a player could do to a unit, and what other units he could field. That depends on where prices come from.

| Outfitter | Prices | A unit may change | New units |
|---|---|---|---|
| `Designer` | worked out by the rules | its values, rules and spells | made up |
| `BookBuyer` | an army book's | its upgrades, and whether it is combined | the book's |
| `Outfitter` | as listed | nothing | those of the bundled armies that the list draws on |
| `Quartermaster` | none | its trait, and its equipment for another's | none |
"""

from collections.abc import Sequence
from contextlib import suppress
from random import Random
from typing import Any

from msgspec.structs import replace

from wartable.armies.books import built, rules_for
from wartable.armies.forms import Field, form
from wartable.armies.stock import stock_armies
from wartable.armies.workshop import Workshop, kind_of, named_apart, written_units
from wartable.engine.army import Profile, Special
from wartable.engine.books import ArmyBook, Choice, Choices, Edit
from wartable.engine.ruleset import Role
from wartable.errors import ArmyError
from wartable.files.fields import read_record
from wartable.packs.notices import stem

Units = list[Profile]

_ROLES: dict[Role, int] = {"leader": 1, "core": 2, "support": 4, "single": 3}
"""How often a made-up recruit has each."""


class Outfitter:
    """Its changes may break list rules or overspend: the caller checks."""

    scope = "drop, copy and resize units, at their listed price for each model. With an army book it could do more"
    """Ends the sentence: the search could…"""
    trades_units = True

    def __init__(self, workshop: Workshop, random: Random) -> None:
        self._workshop = workshop
        self._ruleset = workshop.ruleset
        self._random = random
        names = {stem(unit.name) for unit in workshop.army.units if not unit.bought}
        kin = [army for army in stock_armies(workshop.army.rules) if any(stem(u.name) in names for u in army.units)]
        self._stock = list(dict.fromkeys(unit for army in kin for unit in written_units(army)))

    def recruit(self) -> Profile | None:
        return self._random.choice(self._stock) if self._stock else None

    def altered(self, units: Units, unit: Profile) -> Units | None:
        """The list with some change to one of its units. Any units that are alike may get it too."""
        return None

    def _with_alike(self, units: Units, unit: Profile, changes: dict[str, Any]) -> Units:
        return [replace(each, **changes) if kind_of(each) == kind_of(unit) else each for each in units]

    def _other_rule(self, unit: Profile) -> Special:
        held = {special.name for special in unit.special}
        rules = [rule for rule in self._ruleset.rules if rule.kind == "special" and not rule.is_keyword]
        rule = self._random.choice([rule for rule in rules if rule.name not in held] or rules)
        return Special(rule.name, self._random.randint(1, 3) if rule.rated else None)

    def _less_one(self, held: Sequence[Any]) -> tuple[Any, ...]:
        dropped = self._random.choice(held) if held else None
        return tuple(each for each in held if each != dropped)


class Designer(Outfitter):
    scope = "change any unit's numbers, values, rules and spells, and design new units"

    def __init__(self, workshop: Workshop, random: Random) -> None:
        super().__init__(workshop, random)
        (units,) = (field for field in form(self._ruleset).fields if field.key == "units")
        self._tunable = [field for field in units.fields if field.key in self._ruleset.drafting.tunable]

    def recruit(self) -> Profile | None:
        assert self._ruleset.drafting.design
        (role,) = self._random.choices(list(_ROLES), list(_ROLES.values()))
        design = self._ruleset.drafting.design(self._ruleset, role, self._random)
        design.pop("joins", None)
        try:
            unit: Profile = read_record(self._ruleset, design, self._ruleset.profile_type)
        except ArmyError:
            return None
        return None if self._has_a_fixed_price(unit) else unit

    def altered(self, units: Units, unit: Profile) -> Units | None:
        if self._has_a_fixed_price(unit):
            return None
        changes: dict[str, Any] = {"points": None}
        for _ in range(self._random.choice((1, 1, 2, 3))):
            ways = [self._value, self._value, self._rules, self._rules]
            if getattr(unit, "spells", ()):
                ways.append(self._spells)
            changes |= self._random.choice(ways)(replace(unit, **changes))
        return self._with_alike(units, unit, changes)

    def _has_a_fixed_price(self, unit: Profile) -> bool:
        """A pack prices it by its name, so whatever it was given would be free."""
        return stem(unit.name) in self._ruleset.unit_prices

    def _value(self, unit: Profile) -> dict[str, Any]:
        field = self._random.choice(self._tunable)
        return {field.key: self._other_value(field, getattr(unit, field.key))}

    def _other_value(self, field: Field, value: Any) -> Any:
        if field.kind == "switch":
            return not value
        if field.kind == "choice":
            return self._random.choice(field.choices)
        assert field.least is not None
        assert field.most is not None
        near = [other for other in range(value - 2, value + 3) if other != value and field.least <= other <= field.most]
        return self._random.choice(near)

    def _rules(self, unit: Profile) -> dict[str, Any]:
        """One more, one fewer, or one for another."""
        kept = self._less_one(unit.special)
        added = self._other_rule(unit)
        return {"special": self._random.choice(((*unit.special, added), kept, (*kept, added)))}

    def _spells(self, unit: Profile) -> dict[str, Any]:
        known = getattr(unit, "spells", ())
        kept = self._less_one(known)
        learnt = self._random.choice([rule.name for rule in self._ruleset.rules if rule.kind == "spell"])
        return {"spells": self._random.choice(((*known, learnt), kept, (*kept, learnt)))}


class Quartermaster(Outfitter):
    """With no points to pay in, nothing can be had except in exchange."""

    scope = "change traits, and hand equipment from one figure to another. This game has no points, so it added nothing"
    trades_units = False

    def altered(self, units: Units, unit: Profile) -> Units | None:
        if unit.special and self._random.random() < 0.6:
            special = (*self._less_one(unit.special), self._other_rule(unit))
            return [replace(each, special=special) if each is unit else each for each in units]
        tunable = self._ruleset.drafting.tunable
        trades = [(other, key) for other in units for key in tunable if getattr(other, key) != getattr(unit, key)]
        if not trades:
            return None
        other, key = self._random.choice(trades)
        figures = min(unit.models, other.models)
        for taker, giver in ((unit, other), (other, unit)):
            units = self._given(units, taker, figures, {key: getattr(giver, key)})
        return units

    def _given(self, units: Units, unit: Profile, figures: int, changes: dict[str, Any]) -> Units:
        """If only some of an entry's figures get it, they become an entry of their own."""
        if figures == unit.models:
            return [replace(each, **changes) if each is unit else each for each in units]
        rest = [replace(each, models=unit.models - figures) if each is unit else each for each in units]
        return [*rest, named_apart(replace(unit, models=figures, **changes), units)]


class BookBuyer(Outfitter):
    def __init__(self, workshop: Workshop, random: Random, book: ArmyBook) -> None:
        super().__init__(workshop, random)
        self._book = book
        self._book_rules = rules_for([book], workshop.army.packs)
        self.scope = f"drop and copy units, and buy units and upgrades from {book.title}"

    def recruit(self) -> Profile | None:
        choice = Choice("0", (self._random.choice(self._book.units),))
        for _ in range(self._random.randint(0, 3)):
            choice = self._edited(choice)
        return self._bought(choice)

    def altered(self, units: Units, unit: Profile) -> Units | None:
        if not unit.bought or unit.bought[0].book != self._book.title.id:
            return None
        choice = Choice("0", unit.bought)
        for _ in range(self._random.choice((1, 1, 2, 3))):
            choice = self._edited(choice)
        if (changed := self._bought(choice)) is None:
            return None
        return [replace(changed, name=unit.name, joins=unit.joins) if each is unit else each for each in units]

    def _edited(self, choice: Choice) -> Choice:
        edits = [Edit(choice.key, "separate" if len(choice.bought) > 1 else "combine")]
        with suppress(ArmyError):
            for section in self._book.sections(self._book_rules, choice):
                edits += [Edit(choice.key, "take", section.id, each.id) for each in section.offers if not each.refusal]
                edits += [Edit(choice.key, "drop", section.id, each.id) for each in section.offers if each.taken]
            return self._book.edited(self._book_rules, choice, self._random.choice(edits))[0]
        return choice

    def _bought(self, choice: Choice) -> Profile | None:
        try:
            return written_units(built(Choices(units=(choice,)), [self._book], self._workshop.army.packs))[0]
        except ArmyError:
            return None


def outfitter_for(workshop: Workshop, random: Random, book: ArmyBook | None) -> Outfitter:
    if book:
        return BookBuyer(workshop, random, book)
    if workshop.works_out_prices:
        return Designer(workshop, random)
    return Quartermaster(workshop, random) if workshop.army.points is None else Outfitter(workshop, random)
