"""Army lists: completing one, the rules that it may break, its cards, and its figures."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import partial

from msgspec.structs import replace

from wartable.engine.army import Card, Special, WeaponCard, unnumbered, usual_base
from wartable.engine.books import Allowance
from wartable.engine.modifiers import reckon, stacked
from wartable.engine.records import WAITING, Figure, Unit
from wartable.engine.rules import Reason, Rule
from wartable.engine.ruleset import RuleSet
from wartable.engine.setup import Setup
from wartable.engine.words import counted
from wartable.errors import ArmyError, suggestion
from wartable.geometry.lengths import millimetres
from wartable.rulesets.age_of_fantasy import vocabulary as v
from wartable.rulesets.age_of_fantasy.models import Kit, kits
from wartable.rulesets.age_of_fantasy.profiles import FantasyArmy, FantasyProfile, Spell, Weapon
from wartable.rulesets.age_of_fantasy.spells.casting import CASTER
from wartable.rulesets.age_of_fantasy.spells.grimoire import common_spells, describe, known_spells
from wartable.rulesets.age_of_fantasy.spells.limits import check_spell
from wartable.toolkit.lists import held, labels
from wartable.toolkit.mustering import Miniature, muster_groups

MOST_ATTACKS = 100_000

_ICONS = (
    "star",
    "crown",
    "banner",
    "horn",
    "chevron",
    "wheel",
    "engine",
    "wings",
    "beast",
    "horse",
    "bow",
    "spear",
    "sword",
)
"""A model shows the first of these that fits it."""


def resolve(ruleset: RuleSet, army: FantasyArmy) -> FantasyArmy:
    army = replace(army, spells=tuple(spell for spell in army.spells if _is_playable(ruleset, spell)))
    for spell in army.spells:
        check_spell(ruleset, spell)
    return replace(army, units=tuple(_completed(ruleset, army, unit) for unit in army.units))


def _is_playable(ruleset: RuleSet, spell: Spell) -> bool:
    return all(ruleset.has(special.name) for special in (*spell.special, *filter(None, [spell.grants])))


def castable(ruleset: RuleSet, army: FantasyArmy) -> Iterator[str]:
    """The army's own spells, and any others that its casters know."""
    yield from (spell.name for spell in army.spells)
    for profile in army.units:
        if any(CASTER in kit.rules for kit in kits(ruleset, profile)):
            yield from (spell.name for spell in known_spells(ruleset, army, profile))


def own_rules(army: FantasyArmy) -> dict[str, str]:
    return {spell.name: describe(spell) for spell in army.spells}


def _completed(ruleset: RuleSet, army: FantasyArmy, profile: FantasyProfile) -> FantasyProfile:
    spells = {spell.name.casefold(): spell.name for spell in (*common_spells(ruleset), *army.spells)}
    parents = {unit.name.casefold(): unit.name for unit in army.units if unit.name != profile.name}
    if profile.spawned_by and profile.spawned_by.casefold() not in parents:
        advice = suggestion(profile.spawned_by, parents.values())
        raise ArmyError(f"{profile.name} is spawned by {profile.spawned_by}, which is not in the list: {advice}")
    for name in profile.spells:
        if name.casefold() not in spells:
            raise ArmyError(f"{profile.name} knows no spell called {name}: {suggestion(name, spells.values())}")
    profile = replace(
        profile,
        special=_merged(ruleset, profile.special, profile.models),
        weapons=tuple(
            replace(w, count=w.count or profile.models, special=_merged(ruleset, w.special, 1)) for w in profile.weapons
        ),
        spawned_by=profile.spawned_by and parents[profile.spawned_by.casefold()],
        spells=tuple(spells[name.casefold()] for name in profile.spells),
    )
    if sum((weapon.count or 0) * weapon.attacks for weapon in profile.weapons) > MOST_ATTACKS:
        raise ArmyError(f"{profile.name} has more than {MOST_ATTACKS:,} attacks, which is more than Wartable can roll.")
    return replace(profile, base=profile.base or usual_base(max(kit.wounds for kit in kits(ruleset, profile))))


def _merged(ruleset: RuleSet, specials: Sequence[Special], models: int) -> tuple[Special, ...]:
    """One entry for each rule: ratings stack, and the counts of a rule that has no rating add up."""
    merged: dict[tuple[str, int | None], Special] = {}
    for special in specials:
        rule = ruleset.rule(special.name)
        usual = 1 if rule.single else models
        count = None if special.count == usual or (models == 1 and rule.rated) else special.count
        key = (rule.name, count if rule.rated else None)
        if (known := merged.get(key)) is None:
            merged[key] = Special(rule.name, special.rating, count)
        elif rule.rated:
            merged[key] = replace(known, rating=min(1000, stacked(rule, known.rating or 0, special.rating or 0)))
        elif count and not rule.single:
            merged[key] = replace(known, count=min(models, (known.count or models) + count))
        elif rule.single:
            merged[key] = replace(known, count=(known.count or 1) + (count or 1))
        else:
            merged[key] = replace(known, count=None)
    return tuple(merged.values())


def _joins(ruleset: RuleSet, army: FantasyArmy) -> Iterator[tuple[int, int, str | None]]:
    """Each hero that joins a unit: its index, its host's, and why it may not, if it may not."""
    index = {profile.name: i for i, profile in enumerate(army.units)}
    led: set[int] = set()
    for i, profile in enumerate(army.units):
        if profile.joins is None:
            continue
        host = index[profile.joins]
        fault = _join_fault(ruleset, profile, army.units[host], host in led)
        if fault is None:
            led.add(host)
        yield i, host, fault


def _join_fault(ruleset: RuleSet, hero: FantasyProfile, host: FantasyProfile, is_led: bool) -> str | None:
    kit = kits(ruleset, hero)[0]
    most = reckon(v.JOINS_UP_TO, 0, v.AT_REST, kit.rules).value
    if not most or hero.models > 1:
        return "only a single model with Hero can join a unit"
    if kit.wounds > most:
        return f"a hero with more than Tough({most}) cannot join a unit"
    if host.models == 1:
        return "a hero can join only a unit of several models"
    if is_led or kits(ruleset, host)[0].is_hero:
        return "a unit can have only one hero"
    return None


def hosts(ruleset: RuleSet, army: FantasyArmy, hero: int) -> list[int]:
    """The entries that one may join, as the others stand."""
    others = [replace(unit, joins=None) if i == hero else unit for i, unit in enumerate(army.units)]
    led = {host for _, host, fault in _joins(ruleset, replace(army, units=tuple(others))) if fault is None}
    return [
        host
        for host, unit in enumerate(army.units)
        if not unit.spawned_by and _join_fault(ruleset, army.units[hero], unit, host in led) is None
    ]


def groups(ruleset: RuleSet, army: FantasyArmy) -> list[list[int]]:
    """The entries that make up each unit on the table, its hero first. A hero that may not join fights alone."""
    heroes = {host: hero for hero, host, fault in _joins(ruleset, army) if fault is None}
    joined = set(heroes.values())
    return [[heroes[i], i] if i in heroes else [i] for i in range(len(army.units)) if i not in joined]


def activations(ruleset: RuleSet, army: FantasyArmy) -> int:
    return sum(not army.units[members[-1]].spawned_by for members in groups(ruleset, army))


def problems(ruleset: RuleSet, army: FantasyArmy, options: Mapping[str, str]) -> list[str]:
    found = [
        f"{army.units[hero].name} cannot join {army.units[host].name}, and will fight alone: {fault}."
        for hero, host, fault in _joins(ruleset, army)
        if fault
    ]
    for profile in army.units:
        found += [f"{profile.name}: {fault}" for fault in profile.illegal]
        for special in profile.special:
            rule = ruleset.rule(special.name)
            if is_one_to_a_unit(rule) and (special.count or 1) > 1:
                found.append(f"{profile.name} has {special}; a unit may have only one {rule.name}.")
    found += _unit_faults(ruleset, army)
    if army.limit is not None:
        if (army.points or 0) > army.limit:
            found.append(f"The army costs {army.points} points, over its limit of {army.limit}.")
        if options["force-org"] == "on":
            found += _force_organisation(ruleset, army, army.limit)
    return found


def is_one_to_a_unit(rule: Rule) -> bool:
    return rule.single and not rule.rated


def _kind(profile: FantasyProfile) -> str:
    """What copies of a unit have in common, whatever their player calls them."""
    return profile.bought[0].name if profile.bought else unnumbered(profile.name)


def _unit_faults(ruleset: RuleSet, army: FantasyArmy) -> Iterator[str]:
    copies = Counter(map(_kind, army.units))
    for profile in army.units:
        hooks = kits(ruleset, profile)[0].rules.acting
        broods = [p.name for p in army.units if p.spawned_by == profile.name]
        if v.UNIQUE in hooks and (count := copies.pop(_kind(profile), 0)) > 1:
            yield f"{_kind(profile)} is Unique, and the army has {count}."
        if (v.SPLITS in hooks or v.SPAWNS in hooks) != bool(broods):
            yield f"{profile.name} needs both Split or Spawn, and a unit that is spawned_by it."


def _force_organisation(ruleset: RuleSet, army: FantasyArmy, limit: int) -> Iterator[str]:
    for allowance, fault in _limits(ruleset, army, limit):
        if allowance.used > allowance.most:
            yield fault


def allowances(ruleset: RuleSet, army: FantasyArmy) -> list[Allowance]:
    """Each limit of force organisation, with the most that anything in the army uses of it."""
    found: dict[str, Allowance] = {}
    for allowance, _ in _limits(ruleset, army, army.limit) if army.limit else ():
        found[allowance.name] = max(found.get(allowance.name, allowance), allowance, key=lambda each: each.used)
    return list(found.values())


def _limits(ruleset: RuleSet, army: FantasyArmy, limit: int) -> Iterator[tuple[Allowance, str]]:
    """Each use of a limit, and what to say if it is too much."""

    def count(name: str, used: int, most: int, things: str) -> tuple[Allowance, str]:
        return Allowance(name, used, most), f"The army has {used} {things}; {limit} points allow {most}."

    units = [members for members in groups(ruleset, army) if not army.units[members[-1]].spawned_by]
    yield count("Heroes", sum(kits(ruleset, profile)[0].is_hero for profile in army.units), limit // 375, "heroes")
    yield count("Units", len(units), limit // 150, "units")
    if price := ruleset.numbers.points_for_a_model:
        size = sum(kit.wounds for members in units for index in members for kit in kits(ruleset, army.units[index]))
        yield count("Models, counting Tough", size, limit // price, "models, counting Tough")
    for name, copies in Counter(_kind(profile) for profile in army.units if not profile.spawned_by).items():
        yield count("Copies of a unit", copies, 1 + limit // 750, f"units of {name}")
    for members in units:
        cost = Allowance("Dearest unit", sum(army.units[i].points or 0 for i in members), limit * 35 // 100)
        who = " with ".join(army.units[index].name for index in members)
        yield cost, f"{who} costs {cost.used} points; no unit may cost over {cost.most}."


def card(ruleset: RuleSet, profile: FantasyProfile) -> Card:
    stats = (("Quality", f"{profile.quality}+"), ("Defense", f"{profile.defense}+"))
    weapons = tuple(map(weapon_card, profile.weapons))
    if profile.spells:
        weapons += (WeaponCard("Spells", "", tuple(Reason(name, name) for name in profile.spells)),)
    return Card(
        profile.name, profile.models, profile.points, stats, labels(profile.special), weapons, profile.unmodelled
    )


def weapon_card(weapon: Weapon) -> WeaponCard:
    name = weapon.name if weapon.count == 1 else f"{weapon.count}x {weapon.name}"
    attacks = counted(weapon.attacks, "attack")
    numbers = f"{weapon.range} in, {attacks}" if weapon.range else attacks
    return WeaponCard(name, numbers, labels(weapon.special))


def _icon(ruleset: RuleSet, kit: Kit) -> str:
    rules = (*kit.rules.held, *(rule for weapon in kit.weapons for rule in held(ruleset, weapon.special)))
    claims = {"sword", *(rule.icon for rule, _ in rules)}
    if kit.wounds >= 3:
        claims.add("beast")
    if any(weapon.range for weapon in kit.weapons):
        claims.add("bow")
    return next(icon for icon in _ICONS if icon in claims)


def _miniatures(ruleset: RuleSet, profile: FantasyProfile) -> list[Miniature]:
    radius = millimetres((profile.base or 0) / 2)
    models = kits(ruleset, profile)
    by_kit = {kit: Miniature(_icon(ruleset, kit), radius, kit.wounds) for kit in set(models)}
    return [by_kit[kit] for kit in models]


def muster(ruleset: RuleSet, setup: Setup) -> tuple[list[Figure], list[Unit]]:
    def status(profile: FantasyProfile) -> str:
        return v.UNBORN if profile.spawned_by else WAITING

    return muster_groups(setup, partial(groups, ruleset), partial(_miniatures, ruleset), status)
