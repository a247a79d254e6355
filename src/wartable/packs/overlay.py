"""An army is what its player wrote. Packs are laid over it when it is used, and can always be lifted off again."""

from collections.abc import Iterator
from typing import Any, get_args, get_type_hints

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from wartable.engine.army import Army, Dormant, OwnPrice, Profile, Special
from wartable.engine.rules import Rule
from wartable.engine.ruleset import RuleSet
from wartable.errors import ArmyError
from wartable.toolkit.lists import can_be_written


def as_written(army: Army) -> Army:
    """The army without its packs: its own prices, and every rule and spell that it names. Resolve it before play."""
    army = replace(army, units=tuple(map(_as_written, army.units)))
    if army.packs:
        army = replace(army, packs=(), notices=army.assumptions)
    if army.dormant_spells:
        kind = get_args(get_type_hints(type(army))["spells"])[0]
        woken = (msgspec.json.decode(spell, type=kind) for spell in army.dormant_spells)
        army = replace(army, spells=(*_spells(army), *woken), dormant_spells=())
    return army


def _as_written(profile: Profile) -> Profile:
    if profile.own_price:
        profile = replace(profile, points=profile.own_price.points, own_price=None)
    if not profile.dormant:
        return profile
    for each in profile.dormant:
        held = getattr(profile, each.field)
        if each.index is None:
            held = (*held, each.rule.name if each.field == "spells" else each.rule)
        else:
            held = tuple(
                replace(item, special=(*item.special, each.rule)) if index == each.index else item
                for index, item in enumerate(held)
            )
        profile = replace(profile, **{each.field: held})
    names = {each.rule.name for each in profile.dormant}
    return replace(profile, dormant=(), unmodelled=tuple(name for name in profile.unmodelled if name not in names))


def fitted(ruleset: RuleSet, army: Army) -> Army:
    """Sets aside the rules and spells that this rule set does not know. They count as unmodelled."""
    unplayable = [spell for spell in _spells(army) if not all(_known(ruleset, rule) for rule in _rules_in(spell))]
    notices = [f"The spell {spell.name} needs a rule that is not in force, and is left out." for spell in unplayable]
    if unplayable:
        army = replace(
            army,
            spells=tuple(spell for spell in _spells(army) if spell not in unplayable),
            dormant_spells=tuple(msgspec.json.encode(spell).decode() for spell in unplayable),
        )
    missing = {name.casefold() for name in army.house_rules if not ruleset.has(name)}
    missing -= {spell.name.casefold() for spell in _spells(army)}
    missing |= {spell.name.casefold() for spell in unplayable}
    packs = {pack.name for pack in army.packs}
    reached = [_with_rules_since_written(ruleset, profile, packs, notices) for profile in army.units]
    units = tuple(_fitted(ruleset, profile, missing, notices) for profile in reached)
    return replace(army, units=units, notices=(*army.notices, *notices))


def _fitted(ruleset: RuleSet, profile: Profile, missing_spells: set[str], notices: list[str]) -> Profile:
    lost: list[Dormant] = []

    def known_only(specials: tuple[Special, ...], field: str, index: int | None = None) -> tuple[Special, ...]:
        kept = []
        for special in specials:
            if known := _known(ruleset, special):
                kept.append(known)
            else:
                lost.append(Dormant(special, field, index))
        return tuple(kept)

    changes: dict[str, Any] = {"special": known_only(profile.special, "special")}
    for field, items in _equipment(profile):
        changes[field] = tuple(
            replace(item, special=known_only(item.special, field, index)) for index, item in enumerate(items)
        )
    notices += [f"{profile.name}: {why}" for each in lost if (why := _misfit(ruleset, each.rule))]
    if spells := _spells(profile):
        lost += [Dormant(Special(name), "spells") for name in spells if name.casefold() in missing_spells]
        changes["spells"] = tuple(name for name in spells if name.casefold() not in missing_spells)
    profile = replace(profile, **changes)
    names = [each.rule.name for each in lost]
    dormant = [each for each in lost if each.field == "spells" or can_be_written(each.rule)]
    # Those that can come back go last, so that the order is the same each time that the army is read.
    plain = [name for name in (*profile.unmodelled, *names) if all(name != each.rule.name for each in dormant)]
    unmodelled = tuple(dict.fromkeys((*plain, *names)))
    return replace(profile, dormant=(*profile.dormant, *dormant), unmodelled=unmodelled)


def _with_rules_since_written(ruleset: RuleSet, profile: Profile, packs: set[str], notices: list[str]) -> Profile:
    """An ability of which only the name was kept goes to the whole unit, once a pack has a rule of that name."""
    for name in profile.unmodelled:
        if not ruleset.has(name) or ruleset.rule(name).pack not in packs:
            continue
        if all(special.name.casefold() != name.casefold() for special in _rules_in(profile)):
            known = _known(ruleset, Special(name))
            if known is None:
                why = _misfit(ruleset, Special(name)) or f"{name} is a spell, which the list must give it."
                notices.append(f"{profile.name}: {why}")
                continue
            notices.append(f"{profile.name}: the house rule {known.name} is given to the whole unit.")
            profile = replace(profile, special=(*profile.special, known))
        profile = replace(profile, unmodelled=tuple(other for other in profile.unmodelled if other != name))
    return profile


def with_own_prices(written: Army, priced: Army) -> Army:
    """Each unit whose price has changed remembers the one that was written."""
    prices = {profile.name: profile.points for profile in written.units}

    def remembering(profile: Profile) -> Profile:
        own = prices.get(profile.name, profile.points)
        return profile if profile.own_price or own == profile.points else replace(profile, own_price=OwnPrice(own))

    return replace(priced, units=tuple(map(remembering, priced.units)))


def house_rules(plain: RuleSet, army: Army) -> tuple[str, ...]:
    """The rules and spells that an army names, and that the `plain` rule set, with no packs, does not play."""
    written = as_written(army)
    own = {spell.name for spell in _spells(written)}
    rules = {rule.name for rule in _rules_in(written) if not _known(plain, rule)}
    spells = {name for unit in written.units for name in _spells(unit) if name not in own and not plain.has(name)}
    return tuple(sorted(rules | spells))


def unlisted_rules(ruleset: RuleSet, army: Army) -> list[Rule]:
    """The rules that are made only when an army names them, such as auras, with the rules that they bring."""
    named = (ruleset.rule(special.name) for special in _rules_in(army) if ruleset.has(special.name))
    rules = dict.fromkeys(each for rule in named for each in (rule, *(included for included, _ in rule.includes)))
    listed = {rule.name for rule in ruleset.rules}
    return [rule for rule in rules if rule.name not in listed]


def _known(ruleset: RuleSet, special: Special) -> Special | None:
    try:
        return ruleset.special(special) if ruleset.has(special.name) else None
    except ArmyError:
        return None


def _misfit(ruleset: RuleSet, special: Special) -> str:
    """Why a pack's rule of the same name does not fit, if there is one."""
    if ruleset.has(special.name) and ruleset.rule(special.name).kind == "special":
        try:
            ruleset.special(special)
        except ArmyError as error:
            return str(error)
    return ""


def _spells(holder: Army | Profile) -> tuple[Any, ...]:
    """An army's own spells, or the names of those that a unit knows, in the games that have them."""
    return getattr(holder, "spells", ())


def _equipment(profile: Profile) -> Iterator[tuple[str, tuple[Any, ...]]]:
    """The fields, such as `weapons`, whose items have rules of their own."""
    for field in profile.__struct_fields__:
        items = getattr(profile, field)
        if isinstance(items, tuple) and items and hasattr(items[0], "special"):
            yield field, items


def _rules_in(value: Any) -> Iterator[Special]:
    if isinstance(value, Special):
        yield value
    elif isinstance(value, Struct | tuple):
        for part in msgspec.structs.astuple(value) if isinstance(value, Struct) else value:
            yield from _rules_in(part)
