"""Works out what each unit of an Army Forge list really has, after its upgrades, joins and pairings."""

import math
import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from msgspec.structs import replace

from wartable.engine.army import MOST_MODELS, MOST_UNITS, Special, distinct
from wartable.engine.ruleset import RuleSet
from wartable.errors import ArmyError
from wartable.rulesets.age_of_fantasy.importers.records import Book, Gain, Listed, Option, Section
from wartable.rulesets.age_of_fantasy.profiles import FantasyProfile, Spell, Weapon

_SOME_MODELS = ("any", "exactly", "up to")
_SETS_A_VALUE = ("Armor",)
"""Other ratings add up."""


@dataclass
class Loadout:
    """`rules` has each rule's rating, and how many models have it: None for the unit as a whole."""

    listed: Listed
    models: int
    points: float
    base: str
    rules: dict[str, tuple[int | str, int | None]] = field(default_factory=dict)
    weapons: Counter[Gain] = field(default_factory=Counter)
    parent: "Loadout | None" = None

    def take(self, gain: Gain, models: int | None = None, copies: int = 1) -> None:
        if gain.content is not None:
            self.base = str(gain.bases.round) if _millimetres(str(gain.bases.round)) else self.base
            for part in gain.content:
                self.take(part, models, copies * gain.count)
        elif gain.attacks is not None:
            self.weapons[replace(gain, count=1)] += copies * gain.count
        else:
            rating = int(gain.rating) if re.fullmatch(r"\+?\d{1,3}", str(gain.rating)) else gain.rating
            earlier, had = self.rules.get(gain.name, ("", 0))
            if isinstance(rating, int) and isinstance(earlier, int):
                rating = min(rating, earlier) if gain.name in _SETS_A_VALUE else rating + earlier
                if had is not None:  # The ratings stack on the same models, so these are not counted twice.
                    had = 0
            self.rules[gain.name] = rating, None if models is None or had is None else had + models


def _start(unit: Listed, options: Iterable[Option]) -> Loadout:
    if unit.quality is None or unit.defense is None:
        raise ArmyError(f"{unit.name[:80]} has no Quality or no Defense. Export the list again.")
    prices = (
        next((price.cost for price in option.costs if price.unit_id == unit.id), option.cost) for option in options
    )
    loadout = Loadout(unit, unit.size, unit.cost + sum(prices), str(unit.bases.round))
    for rule in unit.rules:
        loadout.take(rule)
    return loadout


def resolved(unit: Listed) -> Loadout:
    """Read a unit of a list that has had its upgrades applied."""
    loadout = _start(unit, (each.option for each in unit.selected_upgrades))
    partial = {
        g.name
        for each in unit.selected_upgrades
        if each.upgrade.affects.type in _SOME_MODELS
        for g in each.option.gains
    }
    for gain in (*unit.weapons, *unit.items) if unit.loadout is None else unit.loadout:
        loadout.take(gain, gain.count if gain.name in partial else None)
    for each in unit.selected_upgrades:
        for gain in (gain for gain in each.option.gains if gain.attacks is None and gain.content is None):
            loadout.take(gain, _affected(each.upgrade, unit.size) if gain.name in partial else None)
    return loadout


def _affected(section: Section, models: int) -> int:
    return (
        models if section.affects.type == "all" else section.affects.value if section.affects.type == "exactly" else 1
    )


def _singular(name: str) -> str:
    return re.sub(r"(?:es|s|e)$", "", name.casefold().removesuffix("es").removesuffix("s"))


def from_book(listed: Listed, book: Book) -> Loadout:
    """Look up a saved list's ids. Upgrades are applied in the book's order, as one may replace what another gave."""
    unit = next((unit for unit in book.units if unit.id == listed.id), None)
    sections = [section for package in book.upgrade_packages for section in package.sections]
    taken = [
        (section, option)
        for section in {section.uid: section for section in sections}.values()
        for each in listed.selected_upgrades
        for option in section.options
        if (each.upgrade_id, each.option_id) == (section.uid, option.uid)
    ]
    if unit is None or len(taken) < len(listed.selected_upgrades):
        what = f"the unit {listed.id[:40]}" if unit is None else f"an upgrade of {unit.name[:80]}"
        raise ArmyError(f"{what} is not in {book.name[:80]} {book.version_string[:20]}. Give the list's own version.")
    kit = [(gain, False) for gain in (*unit.weapons, *unit.items)]
    for section, option in taken:
        times = _affected(section, unit.size)
        for place, target in enumerate(section.targets if section.variant == "replace" else ()):
            each, name = (
                (int(match[1]), match[2]) if (match := re.fullmatch(r"([1-9]\d?)x (.*)", target)) else (1, target)
            )
            held = [index for index, (gain, _) in enumerate(kit) if _singular(gain.name) == _singular(name)]
            have = sum(kit[index][0].count for index in held)
            everyone = section.affects.type not in _SOME_MODELS
            times = min(unit.size, have // each) or times if everyone and not place else times
            owed = have if everyone else times * each
            for index in held:
                gain, some = kit[index]
                kit[index] = (replace(gain, count=max(0, gain.count - owed)), some)
                owed = max(0, owed - gain.count)
        kit += [
            (replace(gain, count=gain.count * times), section.affects.type in _SOME_MODELS) for gain in option.gains
        ]
    own = {name: getattr(listed, name) for name in ("custom_name", "selection_id", "join_to_unit", "combined")}
    loadout = _start(replace(unit, army_id=book.uid, **own), (option for _, option in taken))
    for gain, some in (pair for pair in kit if pair[0].count):
        loadout.take(gain, gain.count if some else None)
    return loadout


def _millimetres(base: str) -> float | None:
    """An oval is taken as a disc of the same area."""
    sides = [int(side) for side in re.findall(r"\d{2,3}", base)[:2]]
    return float(min(300, round(math.prod(sides) ** (1 / len(sides))))) if sides and min(sides) >= 10 else None


def _combine(ruleset: RuleSet, first: Loadout, second: Loadout) -> None:
    """Add the second half of a combined unit to the first."""
    for name in first.rules | second.rules:
        halves = [half for half in (first, second) if name in half.rules]
        rating, _ = halves[0].rules[name]
        counts = [half.rules[name][1] for half in halves]
        if ruleset.has(name) and ruleset.rule(name).single:
            first.rules[name] = rating, sum(count or 1 for count in counts)
        elif counts == [None, None]:
            first.rules[name] = rating, None
        else:
            first.rules[name] = rating, sum(count or half.models for count, half in zip(counts, halves, strict=True))
    first.models = first.models + second.models
    first.points = first.points + second.points
    first.weapons += second.weapons


def _with_broods(loadouts: list[Loadout], books: Sequence[Book]) -> None:
    """Split and Spawn name a unit, which only the book can give."""
    for parent in loadouts:
        for name, (rating, count) in parent.rules.items():
            match = re.fullmatch(r"(.+) \[(\d{1,3})\]", str(rating))
            unit = match and next((unit for book in books for unit in book.units if unit.name == match[1]), None)
            if match and unit and int(match[2]) and len(loadouts) < MOST_UNITS and _depth(parent) < 3:
                brood = resolved(unit)
                brood.weapons = Counter({w: max(1, n * int(match[2]) // unit.size) for w, n in brood.weapons.items()})
                brood.models = int(match[2])
                brood.points = 0
                brood.parent = parent
                parent.rules[name] = ("", count)
                loadouts.append(brood)


def _depth(loadout: Loadout) -> int:
    return 1 + _depth(loadout.parent) if loadout.parent else 0


def profiles(
    ruleset: RuleSet, loadouts: Sequence[Loadout], books: Sequence[Book], spells: Mapping[str, Sequence[Spell]]
) -> tuple[tuple[FantasyProfile, ...], list[str]]:
    """The entries, and what was assumed. `spells` are by book, for a list that draws on several."""
    by_id = {each.listed.selection_id: each for each in loadouts if each.listed.selection_id}
    kept = []
    for each in loadouts:
        first = by_id.get(each.listed.join_to_unit)
        if each.listed.combined and first and first is not each and not first.listed.join_to_unit:
            _combine(ruleset, first, each)
            by_id[each.listed.selection_id] = first
        else:
            kept.append(each)
    _with_broods(kept, books)
    titles = (" ".join((each.listed.custom_name or each.listed.name).split())[:190] or "Unit" for each in kept)
    names = dict(zip(map(id, kept), distinct(titles), strict=True))
    found = tuple(
        replace(
            _profile(ruleset, each, names[id(each)]),
            joins=names.get(id(by_id.get(each.listed.join_to_unit))),
            spawned_by=names.get(id(each.parent)),
            spells=tuple(spell.name for spell in spells.get(each.listed.army_id, ()) if "Caster" in each.rules),
        )
        for each in kept
    )
    notices = []
    if ovals := [names[id(each)] for each in kept if "x" in each.base]:
        notices.append(f"Oval bases are played as round ones of the same area: {', '.join(ovals)}.")
    if baseless := [profile.name for profile in found if profile.base is None]:
        notices.append(f"These have no base given, and get one by their wounds: {', '.join(baseless)}.")
    return found, notices


def _profile(ruleset: RuleSet, loadout: Loadout, name: str) -> FantasyProfile:
    unmodelled: list[str] = []

    def known(rules: Iterable[tuple[str, int | str, int | None]]) -> tuple[Special, ...]:
        found = []
        for rule, rating, count in rules:
            number = int(rating) if re.fullmatch(r"\+?\d{1,3}", str(rating)) else None
            special = Special(" ".join(rule.split())[:200], number, min(count, loadout.models) if count else None)
            if rating and number is None:
                unmodelled.append(f"{rule}({rating})"[:200] if ruleset.has(rule) else special.name)
            elif ruleset.has(rule):
                try:
                    found.append(ruleset.special(special))
                except ArmyError:
                    unmodelled.append(special.name)
            elif special.name:  # It stays in its place, for a house rule to reach.
                found.append(special)
        return tuple(found)

    special = known((rule, rating, count) for rule, (rating, count) in loadout.rules.items())
    weapons = tuple(
        Weapon(
            " ".join(gain.name.split())[:200] or "Weapon",
            gain.attacks,
            gain.range,
            min(count, MOST_MODELS),
            known((rule.name, rule.rating, None) for rule in gain.special_rules),
        )
        for gain, count in loadout.weapons.items()
        if gain.attacks and count
    )
    return FantasyProfile(
        name=name,
        models=loadout.models,
        points=min(1_000_000, max(0, round(loadout.points))),
        base=_millimetres(loadout.base),
        quality=loadout.listed.quality or 6,
        defense=loadout.listed.defense or 6,
        special=special,
        weapons=weapons,
        unmodelled=tuple(dict.fromkeys(filter(None, unmodelled))),
    )
