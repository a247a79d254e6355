"""Gives a rule or a spell to some of an army's units, or takes it away."""

from collections import Counter
from collections.abc import Collection
from typing import Any

from msgspec.structs import replace

from wartable.armies import toml_format
from wartable.armies.writing import as_table
from wartable.engine.army import Army, Profile
from wartable.engine.rules import Rule
from wartable.errors import ArmyError
from wartable.packs import resolved, ruleset_of


def spells_known(army: Army, profile: Profile) -> list[str]:
    ruleset = ruleset_of(army)
    with_it, without = (Counter(ruleset.castable(ruleset, replace(army, units=units))) for units in ((profile,), ()))
    return list(with_it - without)


def has(army: Army, profile: Profile, rule: Rule) -> bool:
    names = spells_known(army, profile) if rule.kind == "spell" else [special.name for special in profile.special]
    return rule.name in names


def may_have(army: Army, rule: Rule) -> list[Profile]:
    """Only a unit that casts can learn a spell."""
    return [profile for profile in army.units if rule.kind != "spell" or spells_known(army, profile)]


def given(army: Army, name: str, units: Collection[str]) -> Army:
    """Every model of those units has the rule. One that has it already is left alone."""
    rule = ruleset_of(army).rule(name)
    if rule.kind not in ("special", "spell") or rule.rated:
        raise ArmyError(f"{rule.title} cannot be given in this way. Edit the army instead.")
    wanted = {army.unit(unit).profile.name for unit in units}
    if unable := wanted - {profile.name for profile in may_have(army, rule)}:
        raise ArmyError(f"{min(unable)} casts no spells, so it cannot learn {rule.name}.")
    table = as_table(army)
    for profile, unit in zip(army.units, table["units"], strict=True):
        if profile.name not in wanted or has(army, profile, rule):
            continue
        if rule.kind == "spell":
            unit["spells"] = [*spells_known(army, profile), rule.name]
        else:
            unit["special"] = [*unit.get("special", ()), rule.name]
    return _read(table, army)


def taken(army: Army, rule: Rule) -> Army:
    """No unit has the rule."""
    table = as_table(army)
    for profile, unit in zip(army.units, table["units"], strict=True):
        if not has(army, profile, rule):
            continue
        if rule.kind == "spell":
            unit["spells"] = [name for name in spells_known(army, profile) if name != rule.name]
        else:
            unit["special"] = [each for each in unit.get("special", ()) if each.partition("(")[0] != rule.name]
    try:
        lesser = _read(table, army)
    except ArmyError as error:
        raise ArmyError(f"{army.name} cannot do without {rule.name}. {error}") from None
    if keeper := next((profile for profile in lesser.units if has(lesser, profile, rule)), None):
        raise ArmyError(f"{rule.name} cannot be taken from {keeper.name}: by the rules, such a unit always has it.")
    return lesser


def _read(table: dict[str, Any], army: Army) -> Army:
    """Under the packs of that `army`."""
    return resolved(replace(toml_format.from_table(table, army.packs), packs=army.packs))
