"""Random legal armies, for any rule set: its bundled units, resized and given other rules."""

import copy
from collections.abc import Mapping
from contextlib import suppress
from functools import cache
from random import Random
from typing import Any

from wartable.armies import toml_format
from wartable.armies.loading import bundled, bundled_army
from wartable.armies.report import report
from wartable.armies.writing import as_table
from wartable.engine.army import Army
from wartable.errors import WartableError
from wartable.packs import resolved, rules_under

MOST_UNITS = 5
MOST_TRIES = 200

Table = dict[str, Any]


@cache
def _stock(rules: str) -> tuple[list[Table], list[Table]]:
    """The units and the spells of the bundled armies."""
    tables = [as_table(army) for army in map(bundled_army, bundled()) if army.rules == rules]
    spells = {spell["name"]: spell for table in tables for spell in table.get("spells", ())}
    return [unit for table in tables for unit in table["units"]], list(spells.values())


def stock_units(rules: str) -> list[Table]:
    return _stock(rules)[0]


def random_army(rules: str, random: Random, edition: str = "", options: Mapping[str, str] | None = None) -> Army:
    """A unit is kept only if the army still breaks no list rule with it."""
    stock, spells = _stock(rules)
    wanted = random.randint(1, MOST_UNITS)
    heading = {"rules": rules, "name": "Rabble", "edition": edition} | ({"spells": spells} if spells else {})
    units: list[Table] = []
    army = None
    for _ in range(MOST_TRIES):
        recruit = _varied(random.choice(stock), units, rules, edition, random)
        with suppress(WartableError):
            tried = resolved(toml_format.from_table(heading | {"units": [*units, recruit]}, ()))
            if not report(tried, options or {}).problems:
                units = [*units, recruit]
                army = tried
        if len(units) == wanted:
            break
    return army or random.choice([each for each in map(bundled_army, bundled()) if each.rules == rules])


def _varied(unit: Table, comrades: list[Table], rules: str, edition: str, random: Random) -> Table:
    unit = copy.deepcopy(unit)
    ruleset = rules_under(rules, (), edition)
    unit["name"] += f" {len(comrades) + 1}"
    if unit.pop("joins", None) and comrades:
        unit["joins"] = random.choice(comrades)["name"]
    weapons = unit.get("weapons", [])
    if (models := unit.get("models", 1)) > 1:
        unit["models"] = random.randint(1, models)
        for weapon in weapons:
            weapon["count"] = -(-weapon.get("count", models) * unit["models"] // models)
    specials = [rule for rule in ruleset.rules if rule.kind == "special"]
    for rule in random.sample(specials, min(len(specials), random.randint(0, 2))):
        bearer = random.choice([unit, unit, *weapons[:1]])
        written = f"{rule.name}({random.randint(1, 3)})" if rule.rated else rule.name
        bearer["special"] = [*bearer.get("special", [])[: random.randint(0, 6)], written]
    if unit.get("spells") and (known := [rule.name for rule in ruleset.rules if rule.kind == "spell"]):
        unit["spells"][0] = random.choice(known)
    return unit
