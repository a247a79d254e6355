"""Works out what each unit of an Army Forge list really has, after its upgrades, joins and pairings."""

import math
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from msgspec.structs import replace

from wartable.engine.army import MOST_MODELS, MOST_UNITS, MOST_UPGRADES, Purchase, Special, Upgrade, distinct
from wartable.engine.ruleset import RuleSet
from wartable.errors import ArmyError
from wartable.rulesets.age_of_fantasy.importers import upgrades
from wartable.rulesets.age_of_fantasy.importers.records import Book, Gain, Listed
from wartable.rulesets.age_of_fantasy.importers.upgrades import Held, Pick
from wartable.rulesets.age_of_fantasy.profiles import FantasyProfile, Spell, Weapon

_SETS_A_VALUE = ("Armor",)
"""With two of these rules the better rating counts. All other ratings add up."""
_BROOD = re.compile(r"(.+) \[(\d{1,3})\]")


@dataclass
class Loadout:
    """`rules` has each rule's rating, and how many models have it: None for the unit as a whole."""

    listed: Listed
    models: int
    points: float
    base: str
    picks: Sequence[Pick]
    rules: dict[str, tuple[int | str, int | None]] = field(default_factory=dict)
    weapons: Counter[Gain] = field(default_factory=Counter)
    parent: "Loadout | None" = None
    bought: list[Purchase] = field(default_factory=list)
    illegal: list[str] = field(default_factory=list)
    broods: list[tuple[str, str]] = field(default_factory=list)
    """Each rule that names a unit, with that name."""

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
            if _BROOD.fullmatch(str(rating)):
                self.broods += [(gain.name, str(rating))] * (copies if self.models == 1 else 1)
            on_other_models = rating == earlier and had and models and had + models <= self.models
            if isinstance(rating, int) and isinstance(earlier, int) and not on_other_models:
                rating = min(rating, earlier) if gain.name in _SETS_A_VALUE else rating + earlier
                if had is not None:  # The ratings stack on the same models, so these are not counted twice.
                    had = 0
            self.rules[gain.name] = rating, None if models is None or had is None else had + models


def _start(unit: Listed, picks: Sequence[Pick], kit: Counter[Held]) -> Loadout:
    if unit.quality is None or unit.defense is None:
        raise ArmyError(f"{unit.name[:80]} has no Quality or no Defense. Export the list again.")
    points = unit.cost + sum(upgrades.price(unit, pick.option) for pick in picks)
    loadout = Loadout(unit, unit.size, points, str(unit.bases.round), picks)
    for rule in unit.rules:
        loadout.take(rule)
    for held, count in (+kit).items():
        loadout.take(held.gain, count if held.partial else None, count)
    if unit.id and unit.army_id:
        loadout.bought = [purchase(unit.army_id, unit, picks)]
    return loadout


def purchase(book: str, unit: Listed, picks: Iterable[Pick]) -> Purchase:
    chosen = tuple(Upgrade(pick.section.uid, pick.option.uid, pick.label) for pick in picks)
    return Purchase(book, unit.id, " ".join(unit.name.split())[:200], chosen)


def resolved(unit: Listed) -> Loadout:
    """Read a unit of a list that has had its upgrades applied. Rules that they gave are not in its loadout."""
    picks = [Pick(each.upgrade, each.option) for each in unit.selected_upgrades]
    partial = {gain.name for pick in picks if upgrades.is_partial(pick.section) for gain in pick.option.gains}
    kit = upgrades.as_kit((*unit.weapons, *unit.items) if unit.loadout is None else unit.loadout, partial)
    for pick in picks:
        if upgrades.fit_to_weapons(kit, pick):
            kit -= upgrades.as_kit(replace(gain, count=MOST_UPGRADES) for gain in pick.option.gains)
            continue
        for gain in (gain for gain in pick.option.gains if gain.attacks is None and gain.content is None):
            kit[Held(replace(gain, count=1), gain.name in partial)] += upgrades.affected(pick.section, unit.size)
    loadout = _start(unit, picks, kit)
    loadout.illegal = list(upgrades.excesses(picks, unit.size))
    return loadout


def looked_up(listed: Listed, book: Book) -> tuple[Listed, list[Pick]]:
    """The unit and the upgrades that a saved list's ids stand for. The upgrades are in the book's order."""
    unit = next((unit for unit in book.units if unit.id == listed.id), None)
    sections = [*upgrades.sections_of(book, unit), *upgrades.every_section(book)] if unit else []
    chosen = Counter((each.upgrade_id, each.option_id) for each in listed.selected_upgrades)
    picks = [
        Pick(section, option)
        for section in sections
        for option in section.options
        for _ in range(chosen.pop((section.uid, option.uid), 0))
    ]
    if unit is None or chosen:
        what = f"the unit {listed.id[:40]}" if unit is None else f"an upgrade of {unit.name[:80]}"
        raise ArmyError(f"{what} is not in {book.name[:80]} {book.version_string[:20]}. Give the list's own version.")
    return unit, picks


def from_book(listed: Listed, book: Book) -> Loadout:
    """Choices that the book does not allow are still played as they are written, and are named."""
    unit, picks = looked_up(listed, book)
    outfit = upgrades.applied(unit, picks)
    own = {name: getattr(listed, name) for name in ("custom_name", "selection_id", "join_to_unit", "combined")}
    loadout = _start(replace(unit, army_id=book.uid, **own), picks, outfit.kit)
    loadout.illegal = upgrades.faults(book, unit, picks, outfit.unmet)
    return loadout


def _millimetres(base: str) -> float | None:
    """An oval is taken as a disc of the same area."""
    sides = [int(side) for side in re.findall(r"\d{2,3}", base)[:2]]
    return float(min(300, round(math.prod(sides) ** (1 / len(sides))))) if sides and min(sides) >= 10 else None


def _combine(ruleset: RuleSet, first: Loadout, second: Loadout) -> None:
    """Add the second half of a combined unit to the first."""
    first.illegal += [*second.illegal, *_combining_faults(first, second)]
    first.bought += second.bought
    first.broods += [brood for brood in second.broods if brood not in first.broods]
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


def _combining_faults(first: Loadout, second: Loadout) -> Iterator[str]:
    if first.listed.id != second.listed.id:
        yield f"it is combined with {second.listed.name[:80]}, and only two copies of one unit may be."
    elif first.listed.size == 1:
        yield "single models cannot be combined."
    elif first.models > first.listed.size:
        yield "it is combined from more than two units."
    else:
        one, other = (
            {p.label for p in half.picks if upgrades.is_for_every_model(p.section)} for half in (first, second)
        )
        for label in sorted(one ^ other):
            yield f"“{label}” is for every model, so both halves of a combined unit must have it."


def _with_broods(loadouts: list[Loadout], books: Sequence[Book]) -> None:
    """Split and Spawn name a unit, which only the book can give."""
    for parent in loadouts:
        for name, rating in parent.broods:
            match = _BROOD.fullmatch(rating)
            unit = match and next((unit for book in books for unit in book.units if unit.name == match[1]), None)
            if match and unit and int(match[2]) and len(loadouts) < MOST_UNITS and _depth(parent) < 3:
                brood = resolved(unit)
                brood.weapons = Counter({w: max(1, n * int(match[2]) // unit.size) for w, n in brood.weapons.items()})
                brood.models = int(match[2])
                brood.points = 0
                brood.parent = parent
                brood.bought = []
                parent.rules[name] = ("", parent.rules[name][1])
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
        bought=tuple(loadout.bought),
        illegal=tuple(dict.fromkeys(loadout.illegal)),
    )
