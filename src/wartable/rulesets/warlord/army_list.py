"""Warbands: completing one, the rules that it may break, its cards, and its figures."""

from collections.abc import Iterator, Mapping

from msgspec.structs import replace

from wartable.engine.army import Card, Special, WeaponCard
from wartable.engine.records import Figure, Unit
from wartable.engine.rules import Reason
from wartable.engine.ruleset import RuleSet
from wartable.engine.setup import Setup
from wartable.engine.sides import SIDES
from wartable.errors import ArmyError, suggestion
from wartable.rulesets.warlord import prices
from wartable.rulesets.warlord import vocabulary as v
from wartable.rulesets.warlord.profiles import Warband, Warrior
from wartable.rulesets.warlord.rules.abilities import SHIELD, THROWN, Ability
from wartable.rulesets.warlord.spells.casting import spells_of
from wartable.rulesets.warlord.units import Kit, kit_of, recruit
from wartable.toolkit.idle_effects import idle_effects
from wartable.toolkit.lists import labels

_CONDITIONS_THAT_WORK = "Such a condition is tested only in the dice of an attack, such as to-hit and to-save."
_TAKERS = {"creatures": ("creature",), "heroes": ("hero",), "figures and heroes": ("figure", "hero")}


def resolve(ruleset: RuleSet, warband: Warband) -> Warband:
    units = tuple(_completed(ruleset, profile) for profile in warband.units)
    notices = (*warband.notices, *idle_effects(ruleset, v.never_met, _CONDITIONS_THAT_WORK))
    completed = replace(warband, units=units, notices=notices)
    return prices.priced(ruleset, completed, ruleset.chosen_options({}))


def _completed(ruleset: RuleSet, profile: Warrior) -> Warrior:
    if profile.joins or any(special.count not in (None, profile.models) for special in profile.special):
        raise ArmyError(f"{profile.name}: every figure fights singly, so give those that differ entries of their own.")
    known = {name.casefold(): name for name in spells_of(ruleset)}
    spells = [name.casefold().replace("\u2019", "'") for name in profile.spells]
    for written, name in zip(profile.spells, spells, strict=True):
        if name not in known:
            raise ArmyError(f"{profile.name}: there is no spell called {written}: {suggestion(name, known.values())}")
    special = {each.name: Special(each.name, each.rating) for each in profile.special}
    return replace(
        profile, special=tuple(special.values()), spells=tuple(dict.fromkeys(known[name] for name in spells))
    )


def problems(ruleset: RuleSet, warband: Warband, options: Mapping[str, str]) -> list[str]:
    kits = [kit_of(ruleset, profile) for profile in warband.units]
    found = [f"{kit.profile.name}: {fault}." for kit in kits for fault in (*_value_faults(kit), *_ability_faults(kit))]
    if warband.limit is not None and (warband.points or 0) > warband.limit:
        found.append(f"The warband costs {warband.points} points, over its limit of {warband.limit}.")
    return found


def _value_faults(kit: Kit) -> Iterator[str]:
    profile = kit.profile
    if profile.type != "figure" and not profile.constitution:
        yield f"a {profile.type} must have a constitution"
    if profile.constitution == 1 and not profile.crippled:
        yield "a constitution is bought at 2, 3 or 4; if this is a crippled survivor, mark it as `crippled`"
    if profile.type == "hero" and profile.morale < 3:
        yield "a hero needs a morale of 3 or more"  # C9
    if kit.is_creature:
        if profile.base is not None and profile.base < 38:
            yield "a creature's base is at least 38 mm"
        if THROWN in kit.rules and not profile.missile:
            yield "Thrown needs a missile value"
        return
    if profile.armor > 4:
        yield "only a creature can have armor 5"
    if profile.missile > (most := 2 if THROWN in kit.rules else 3):
        yield f"its missile value can be at most {most}"
    if bool(profile.missile) != kit.has(v.MISSILE_RANGE):
        yield "a missile value and a Bow, Crossbow or Thrown go together"


def _ability_faults(kit: Kit) -> Iterator[str]:
    abilities = [rule for rule, _ in kit.rules.held if isinstance(rule, Ability)]
    for rule in abilities:
        if kit.profile.type not in _TAKERS.get(rule.takers, (kit.profile.type,)):
            yield f"{rule.name} is only for {rule.takers}"
        if rule.two_handed and SHIELD in kit.rules:
            yield f"{rule.name} leaves no hand for a Shield"
    for hook, what in (
        (v.WIZARD_LEVEL, "level of wizardry"),
        (v.MISSILE_RANGE, "missile weapon"),
        (v.FLIES, "pair of wings"),
    ):
        if sum(any(effect.hook is hook for effect in rule.effects) for rule in abilities) > 1:
            yield f"it can have only one {what}"
    if not 0 <= kit.ask(v.MOUNT_STRIKES).value <= 5:
        yield "a mount's Fighting Value is at most 5"
    if kit.profile.spells and not kit.has(v.WIZARD_LEVEL):
        yield "only a wizard can know spells"


def activations(ruleset: RuleSet, warband: Warband) -> int:
    return warband.models


def card(ruleset: RuleSet, profile: Warrior) -> Card:
    values = {
        "Fighting": profile.fighting,
        "Armor": profile.armor,
        "Missile": profile.missile,
        "Morale": profile.morale,
        "Constitution": profile.constitution,
    }
    stats = (("Type", profile.type), *((name, str(value)) for name, value in values.items() if value))
    known = tuple(Reason(spells_of(ruleset)[name].name, name) for name in profile.spells)
    spells = (WeaponCard("Spells", "", known),) if known else ()
    return Card(
        profile.name,
        profile.models,
        profile.points,
        stats,
        labels(profile.special),
        spells,
        profile.unmodelled,
        profile.resolved,
    )


def muster(ruleset: RuleSet, setup: Setup) -> tuple[list[Figure], list[Unit]]:
    entries = [(side, index, profile) for side in SIDES for index, profile in enumerate(setup.armies[side].units)]
    models = [
        (side, kit_of(ruleset, profile), index, member)
        for side, index, profile in entries
        for member in range(profile.models)
    ]
    recruits = [recruit(number, *model) for number, model in enumerate(models)]
    return [figure for figure, _ in recruits], [unit for _, unit in recruits]
