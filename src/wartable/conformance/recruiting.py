"""Odd but legal armies, to try a rule set hard: its bundled units, resized and given any rules at no price."""

import copy
from collections.abc import Mapping
from contextlib import suppress
from random import Random

from wartable.armies import toml_format
from wartable.armies.report import report
from wartable.armies.stock import Table, resized, stock_armies, stock_spells, stock_units
from wartable.engine.army import Army
from wartable.errors import WartableError
from wartable.packs import resolved, rules_under

MOST_UNITS = 5
MOST_TRIES = 200


def random_army(rules: str, random: Random, edition: str = "", options: Mapping[str, str] | None = None) -> Army:
    """A unit is kept only if the army still breaks no list rule with it."""
    stock = stock_units(rules)
    spells = stock_spells(rules)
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
    return army or random.choice(stock_armies(rules))


def _varied(unit: Table, comrades: list[Table], rules: str, edition: str, random: Random) -> Table:
    unit = copy.deepcopy(unit)
    ruleset = rules_under(rules, (), edition)
    unit["name"] += f" {len(comrades) + 1}"
    if unit.pop("joins", None) and comrades:
        unit["joins"] = random.choice(comrades)["name"]
    if (models := unit.get("models", 1)) > 1:
        unit = resized(unit, random.randint(1, models))
    weapons = unit.get("weapons", [])
    specials = [rule for rule in ruleset.rules if rule.kind == "special"]
    for rule in random.sample(specials, min(len(specials), random.randint(0, 2))):
        bearer = random.choice([unit, unit, *weapons[:1]])
        written = f"{rule.name}({random.randint(1, 3)})" if rule.rated else rule.name
        bearer["special"] = [*bearer.get("special", [])[: random.randint(0, 6)], written]
    if unit.get("spells") and (known := [rule.name for rule in ruleset.rules if rule.kind == "spell"]):
        unit["spells"][0] = random.choice(known)
    return unit
