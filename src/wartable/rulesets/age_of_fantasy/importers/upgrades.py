"""Applies an army book's upgrades to a unit, and says which of them the book does not allow."""

import re
from collections import Counter
from collections.abc import Container, Iterable, Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from wartable.engine.words import counted
from wartable.rulesets.age_of_fantasy.importers.records import Book, Gain, Listed, Option, Section

_SOME_MODELS = ("any", "exactly", "up to")


class Pick(NamedTuple):
    """An option, taken once."""

    section: Section
    option: Option

    @property
    def label(self) -> str:
        return f"{self.section.heading}: {self.option.name}"


class Held(NamedTuple):
    """A weapon, item or rule of a unit. It is `partial` if only some of the models were given it."""

    gain: Gain
    partial: bool = False


class Outfit(NamedTuple):
    """What a unit has after its upgrades, and the picks that found nothing to replace or to upgrade."""

    kit: Counter[Held]
    unmet: list[Pick]


def every_section(book: Book) -> list[Section]:
    return list({section.uid: section for package in book.upgrade_packages for section in package.sections}.values())


def sections_of(book: Book, unit: Listed) -> list[Section]:
    """The sections that the book offers this unit, in the book's order.

    A unit's `disabledSections` are ignored: the books give prices for them, and some units have no others.
    """
    if unit.upgrades is None:
        return every_section(book)
    packages = {package.uid: package.sections for package in book.upgrade_packages}
    return list({section.uid: section for uid in unit.upgrades for section in packages.get(uid, ())}.values())


def price(unit: Listed, option: Option) -> float:
    return next((each.cost for each in option.costs if each.unit_id == unit.id), option.cost)


def is_partial(section: Section) -> bool:
    """Whether a pick changes some of the models, and not the unit as a whole."""
    return section.affects.type in _SOME_MODELS


def is_for_every_model(section: Section) -> bool:
    """Both halves of a combined unit must have the same picks from such a section."""
    return section.affects.type == "all"


def affected(section: Section, models: int) -> int:
    """How many models one pick changes. “Replace two” is one pick, but “Upgrade two models” is a pick for each."""
    if is_for_every_model(section):
        return models
    return section.affects.value if section.affects.type == "exactly" and section.variant == "replace" else 1


def most_of_one(section: Section, models: int) -> int:
    """How often one option may be taken."""
    if section.variant != "replace" and section.select.type == "up to":
        return most_in_all(section, models)
    return _places(section, models)


def most_in_all(section: Section, models: int) -> int:
    """How many picks the section allows."""
    if section.select.type in ("exactly", "up to"):
        each = section.select.value
    else:
        each = 1 if section.variant == "replace" else len(section.options)
    return each * _places(section, models)


def _places(section: Section, models: int) -> int:
    """How many models, or weapons, choose for themselves. Weapons may outnumber models, and run out by themselves."""
    if section.affects.type == "up to" or (section.affects.type == "exactly" and section.variant != "replace"):
        return section.affects.value if section.targets else min(section.affects.value, models)
    if section.affects.type == "any":
        return 1000 if section.variant == "replace" and section.targets else models
    return 1


def excesses(picks: Sequence[Pick], models: int) -> Iterator[str]:
    """Where more was picked than a section allows."""
    for section in {pick.section.uid: pick.section for pick in picks if pick.section.uid}.values():
        taken = [pick.option for pick in picks if pick.section.uid == section.uid]
        # A resolved list may leave a section's options out, and then their number sets no limit.
        most = most_in_all(section if section.options else replace(section, options=tuple(taken)), models)
        if len(taken) > most:
            names = ", ".join(option.name for option in taken[:10])
            yield f"“{section.heading}” allows {counted(most, 'pick')}, and it has {len(taken)}: {names}."
            continue
        for option, times in Counter(taken).items():
            if times > (most := most_of_one(section, models)):
                yield f"“{section.heading}” allows {counted(most, 'pick')} of {option.name}, and it has {times}."


def faults(book: Book, unit: Listed, picks: Sequence[Pick], unmet: Iterable[Pick]) -> list[str]:
    """Every way in which the picks break the book."""
    offered = {section.uid for section in sections_of(book, unit)}
    found = [f"the book does not offer it {pick.option.name}." for pick in picks if pick.section.uid not in offered]
    found += excesses(picks, unit.size)
    for pick in unmet:
        if not any(f"“{pick.section.heading}”" in fault for fault in found):
            found.append(f"{pick.option.name} needs {needs(pick.section)}, and it has none left.")
    return list(dict.fromkeys(found))


def needs(section: Section) -> str:
    return " and ".join(section.targets)


def applied(unit: Listed, picks: Sequence[Pick]) -> Outfit:
    """The picks are in the book's order, as one may replace what another gave. Another order is tried if that fails."""
    outfit = _in_order(unit, picks)
    if not outfit.unmet:
        return outfit
    unmet = {pick.section.uid for pick in outfit.unmet}
    last = sorted(picks, key=lambda pick: pick.section.uid in unmet)
    first = sorted(picks, key=lambda pick: pick.section.uid not in unmet)
    return min(outfit, _in_order(unit, last), _in_order(unit, first), key=lambda each: len(each.unmet))


def _in_order(unit: Listed, picks: Sequence[Pick]) -> Outfit:
    kit = as_kit((*unit.weapons, *unit.items))
    unmet = []
    for pick in picks:
        section = pick.section
        times = affected(section, unit.size)
        stock = [sum(kit[held] for held in _named(kit, name)) // each for each, name in _targets(section)]
        if stock and min(stock) < (times if is_partial(section) else 1):
            unmet.append(pick)
        if stock and stock[0] and not is_partial(section):
            times = min(unit.size, stock[0])
        if section.variant == "replace":
            _give_up(kit, section, times)
        if not fit_to_weapons(kit, pick):
            for gain in pick.option.gains:
                kit[Held(replace(gain, count=1), is_partial(section))] += gain.count * times
    return Outfit(+kit, unmet)


def as_kit(gains: Iterable[Gain], partial: Container[str] = ()) -> Counter[Held]:
    """`partial` has the names of those that only some models have."""
    kit: Counter[Held] = Counter()
    for gain in gains:
        kit[Held(replace(gain, count=1), gain.name in partial)] += gain.count
    return kit


def _give_up(kit: Counter[Held], section: Section, times: int) -> None:
    for each, name in _targets(section):
        owed = times * each
        for held in _named(kit, name):
            given = min(kit[held], owed) if is_partial(section) else kit[held]
            kit[held] -= given
            owed -= given


def fit_to_weapons(kit: Counter[Held], pick: Pick) -> bool:
    """The rules of “Upgrade all Bows with” go to those weapons, and to no others. False for any other kind of pick."""
    section = pick.section
    weapons = [held for _, name in _targets(section) for held in _named(kit, name) if held.gain.attacks is not None]
    rules = tuple(part for gain in pick.option.gains for part in gain.content or (gain,))
    only_rules = all(rule.attacks is None and rule.content is None for rule in rules)
    if section.variant == "replace" or is_partial(section) or not weapons or not only_rules:
        return False
    for held in dict.fromkeys(weapons):
        lacking = tuple(rule for rule in rules if rule.rating or rule not in held.gain.special_rules)
        count = kit.pop(held)
        kit[held._replace(gain=replace(held.gain, special_rules=(*held.gain.special_rules, *lacking)))] += count
    return True


def _targets(section: Section) -> Iterator[tuple[int, str]]:
    """How many of each thing a pick takes: `2x Claws` is two."""
    for target in section.targets:
        match = re.fullmatch(r"([1-9]\d?)x (.*)", target)
        yield (int(match[1]), match[2]) if match else (1, target)


def _named(kit: Counter[Held], name: str) -> list[Held]:
    stem = _stem(name)
    return [held for held, count in kit.items() if count > 0 and _stem(held.gain.name) == stem]


def _stem(name: str) -> str:
    """What a name shares with its plural: Axe and Axes, Knife and Knives, Battery and Batteries."""
    stem = name.casefold().rstrip("es")
    return re.sub(r"v$", "f", re.sub(r"i$", "y", stem))
