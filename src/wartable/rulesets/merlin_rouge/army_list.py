"""Army lists: completing one, the restrictions that it may break, its cards, and its figures."""

from collections.abc import Iterable, Iterator, Mapping
from functools import partial

from msgspec.structs import replace

from wartable.engine.army import Card, Special, WeaponCard
from wartable.engine.records import Figure, Unit
from wartable.engine.rules import Reason
from wartable.engine.ruleset import RuleSet
from wartable.engine.setup import Setup
from wartable.errors import ArmyError, suggestion
from wartable.geometry.lengths import inches, millimetres
from wartable.rulesets.merlin_rouge import prices
from wartable.rulesets.merlin_rouge import vocabulary as v
from wartable.rulesets.merlin_rouge.movement import own_pace
from wartable.rulesets.merlin_rouge.profiles import Company, Host, Numbers
from wartable.rulesets.merlin_rouge.rules.special import MAGICAL, Upgrade
from wartable.rulesets.merlin_rouge.spells.casters import DISPELL, spell_named
from wartable.rulesets.merlin_rouge.spells.casting_dice import school_of
from wartable.rulesets.merlin_rouge.spells.spell import Spell
from wartable.rulesets.merlin_rouge.units import Kit, kit_of
from wartable.toolkit.lists import labels
from wartable.toolkit.mustering import Miniature, muster_groups

SPELLINGS = {"summon": "Raise Undead", "raise undead / summon": "Raise Undead", "dispel": "Dispell"}


def _spelled(name: str, known: Iterable[str], what: str, unit: str) -> str:
    by_folded = {each.casefold(): each for each in known}
    folded = name.casefold().replace("\u2019", "'")
    folded = SPELLINGS.get(folded, folded).casefold()
    if folded not in by_folded:
        raise ArmyError(f"{unit}: there is no {what} called {name}: {suggestion(name, by_folded.values())}")
    return by_folded[folded]


def resolve(ruleset: RuleSet, host: Host) -> Host:
    units = tuple(_completed(ruleset, profile) for profile in host.units)
    notices = [
        f"{written.name} is given as {written.points} points, but costs {priced.points}."
        for written, priced in zip(host.units, units, strict=True)
        if written.points not in (None, priced.points)
    ]
    spells = [rule.name for rule in ruleset.rules if rule.kind == "spell"] if ruleset.numbers.spell_costs else []
    notices += [
        f"A pack gives a cost to {name}, which is no spell: {suggestion(name, spells)}"
        for name in ruleset.numbers.spell_costs
        if not ruleset.has(name)
    ]
    return replace(host, units=units, notices=(*host.notices, *notices))


def _completed(ruleset: RuleSet, profile: Company) -> Company:
    kind = _spelled(profile.profile, ruleset.numbers.troops, "profile", profile.name)
    troop = ruleset.numbers.troops[kind]
    spells = [rule.name for rule in ruleset.rules if rule.kind == "spell"]
    weapon = (
        _spelled(profile.weapon, ruleset.numbers.weapons, "weapon", profile.name)
        if profile.weapon
        else next((_spelled(name, ruleset.numbers.weapons, "weapon", kind) for name in troop.weapons), None)
    )
    if profile.mounted and troop.kind in ("leader", "solo"):
        troop = replace(troop, mounted=True, move=ruleset.numbers.rider_move, base=ruleset.numbers.rider_base)
    if troop.is_single and profile.models > 1:
        raise ArmyError(
            f"{profile.name}: a {kind} is one figure. For {profile.models} of them, write an entry for each."
        )
    for special in profile.special:
        if special.count not in (None, profile.models):
            raise ArmyError(
                f"{profile.name}: {special}: a rule is bought for the whole unit. Write just {special.name}."
            )
        if special.rating is not None and not 1 <= special.rating <= 12:
            raise ArmyError(f"{profile.name}: {special}: there is no such level.")
    profile = replace(
        profile,
        profile=kind,
        weapon=weapon,
        special=tuple({special.name: Special(special.name, special.rating) for special in profile.special}.values()),
        spells=tuple(dict.fromkeys(_spelled(name, spells, "spell", profile.name) for name in profile.spells)),
        resolved=Numbers(troop, ruleset.numbers.weapons[weapon] if weapon else None),
    )
    points = sum(charge.cost for charge in prices.charges(ruleset, profile))
    return replace(profile, points=max(points, profile.models))  # no discount makes a model free


def _joins(host: Host) -> Iterator[tuple[int, int, str | None]]:
    """Each entry that joins a unit: its index, that unit's, and why it may not, if it may not."""
    index = {profile.name: i for i, profile in enumerate(host.units)}
    led = set()
    for i, profile in enumerate(host.units):
        if profile.joins is not None:
            unit = index[profile.joins]
            if profile.troop.kind != "leader":
                yield i, unit, "only a leader can join a unit"
            elif host.units[unit].troop.is_single or unit in led:
                yield i, unit, "a leader joins infantry or cavalry that has no other"
            else:
                led.add(unit)
                yield i, unit, None


def groups(host: Host) -> list[list[int]]:
    """The entries that make up each unit on the table, its leader first."""
    leaders = {unit: leader for leader, unit, fault in _joins(host) if fault is None}
    return [[leaders[i], i] if i in leaders else [i] for i in range(len(host.units)) if i not in leaders.values()]


def activations(ruleset: RuleSet, host: Host) -> int:
    return len(groups(host))


def problems(ruleset: RuleSet, host: Host, options: Mapping[str, str]) -> list[str]:
    found = [
        f"{host.units[i].name} cannot join {host.units[unit].name}: {fault}."
        for i, unit, fault in _joins(host)
        if fault
    ]
    for profile in host.units:
        kit = kit_of(ruleset, profile)
        faults = (*_unit_faults(kit), *_rule_faults(ruleset, profile), *_spell_faults(ruleset, kit, options))
        found += [f"{profile.name}: {fault}." for fault in faults]
    found += _reserve_faults(ruleset, host)
    if not any(profile.troop.kind == "leader" for profile in host.units):
        found.append("The army has no leader.")
    if host.limit is not None and (host.points or 0) > host.limit:
        found.append(f"The army costs {host.points} points, over its limit of {host.limit}.")
    return found


def _reserve_faults(ruleset: RuleSet, host: Host) -> Iterator[str]:
    """A leader who joins a unit deploys with it, so he cannot wait off the table unless it can."""
    for leader, unit in (members for members in groups(host) if len(members) > 1):
        own, theirs = (kit_of(ruleset, host.units[index]) for index in (leader, unit))
        waits = own.profile.reserve or own.ask(v.AMBUSHES).value
        if waits and not (theirs.ask(v.AMBUSHES).value or theirs.ask(v.CAN_BE_RAISED).value):
            yield f"{own.profile.name} cannot stay off the table while he joins {theirs.profile.name}, who cannot."


def _unit_faults(kit: Kit) -> Iterator[str]:
    profile = kit.profile
    troop = profile.troop
    weapon = profile.missile
    if not troop.is_single and not kit.game.smallest_unit <= profile.models <= kit.game.largest_unit:
        yield f"a unit has {kit.game.smallest_unit} to {kit.game.largest_unit} models, not {profile.models}"
    if profile.mounted and not troop.is_cavalry:
        yield "only a leader or a Solo can be given a horse"
    if troop.kind == "monster" and not kit.ask(v.WOUNDS).reasons:
        yield "a Monster must be a Brute or a Behemoth"
    if weapon and profile.weapon not in troop.weapons and (weapon.crewed or troop.kind not in ("leader", "solo")):
        yield f"{profile.profile} cannot carry a {profile.weapon}"
    if profile.reserve and not (kit.ask(v.AMBUSHES).value or kit.ask(v.CAN_BE_RAISED).value):
        yield "only Ambush, Summonable and Undead units can be kept in reserve"


def _rule_faults(ruleset: RuleSet, profile: Company) -> Iterator[str]:
    names = [special.name for special in profile.special]
    reported = set()
    for special in profile.special:
        rule = ruleset.rule(special.name)
        assert isinstance(rule, Upgrade)
        kinds = {profile.troop.kind, "cavalry"} if profile.troop.mounted else {profile.troop.kind}
        if rule.only and kinds.isdisjoint(rule.only):
            yield f"{rule.name} is only for {' or '.join(rule.only)}"
        elif profile.troop.mounted and "infantry" in rule.only and "cavalry" not in rule.only:
            yield f"{rule.name} is only for those on foot"
        elif rule.prices[0] is None and not profile.troop.is_single:
            yield f"{rule.name} is only for leaders, solos and monsters"
        if rule.levels and (special.rating or 0) > rule.levels:
            yield f"{rule.name} goes up to {rule.levels}"
        for clash in (name for name in names if name in rule.not_with and frozenset((name, rule.name)) not in reported):
            reported.add(frozenset((clash, rule.name)))
            yield f"{rule.name} cannot go with {clash}"


def _spell_faults(ruleset: RuleSet, kit: Kit, options: Mapping[str, str]) -> Iterator[str]:
    spells = kit.profile.spells
    level = kit.ask(v.CASTING_DICE).value
    school = school_of(kit)
    if len(spells) > level:
        yield f"it knows {len(spells)} spells, but its level is {level}"
    for spell in (spell_named(ruleset, name) for name in spells):
        if 0 < level < spell.first:
            yield f"{spell.name} needs {spell.first} dice, and it has {level}"
    for spell in (spell_named(ruleset, name) for name in spells if level and school != MAGICAL.name):
        if school not in spell.schools and not _is_open_to_all(spell, options["open-spells"]):
            yield f"a {school} cannot know {spell.name}"


def _is_open_to_all(spell: Spell, open_spells: str) -> bool:
    """A1: whether a Druid or Necromancer may know a spell that is not of his school."""
    if spell.schools or open_spells == "none":
        return False
    return open_spells == "all" or spell.name == DISPELL.name


def card(ruleset: RuleSet, profile: Company) -> Card:
    kit = kit_of(ruleset, profile)
    troop = profile.troop
    stats = [
        ("Move", f"{own_pace(kit).value / inches(1):g}"),
        ("Combat", f"{troop.combat}+"),
        ("Save", f"{troop.save}+ and shield" if troop.shield else f"{troop.save}+"),
        ("Morale", str(troop.morale)),
        ("Wounds", str(kit.wounds)),
    ]
    if troop.mounted:
        stats.append(("Mount", "horse"))
    if troop.influence:
        stats.append(("Influence", f"{troop.influence} within {troop.influence_range} in"))
    weapons = []
    if weapon := profile.missile:
        numbers = f"{weapon.range} in, {weapon.save} to save" if weapon.save else f"{weapon.range} in"
        weapons.append(WeaponCard(profile.weapon or "", numbers, ()))
    if profile.spells:
        weapons.append(WeaponCard("Spells", "", tuple(Reason(name, name) for name in profile.spells)))
    items = prices.itemised(ruleset, profile)
    return Card(
        profile.name,
        profile.models,
        profile.points,
        tuple(stats),
        labels(profile.special),
        tuple(weapons),
        profile.unmodelled,
        items,
    )


def _icon(kit: Kit) -> str:
    troop = kit.profile.troop
    weapon = kit.profile.missile
    by_kind = {"leader": "crown", "solo": "chevron", "cavalry": "horse"}
    if by_rule := [rule.icon for rule, _ in kit.rules.held if rule.icon]:
        return min(by_rule)
    if troop.kind in by_kind:
        return by_kind[troop.kind]
    if weapon:
        return "engine" if weapon.crewed else "bow"
    return "spear" if troop.shield else "sword"


def _miniatures(ruleset: RuleSet, profile: Company) -> list[Miniature]:
    kit = kit_of(ruleset, profile)
    across = millimetres(profile.base) if profile.base else inches(kit.ask(v.BASE_SIZE).value or profile.troop.base)
    return [Miniature(_icon(kit), across // 2, kit.wounds)] * profile.models


def muster(ruleset: RuleSet, setup: Setup) -> tuple[list[Figure], list[Unit]]:
    return muster_groups(setup, groups, partial(_miniatures, ruleset))
