"""A rule set's own troops: the units of its bundled armies, as an army file has them."""

import math
from functools import cache
from typing import Any

from wartable.armies.loading import bundled, bundled_army
from wartable.armies.writing import as_table
from wartable.engine.army import Army

Table = dict[str, Any]


@cache
def stock_armies(rules: str) -> list[Army]:
    return [army for army in map(bundled_army, bundled()) if army.rules == rules]


@cache
def stock_units(rules: str) -> list[Table]:
    return [unit for army in stock_armies(rules) for unit in as_table(army)["units"]]


@cache
def stock_spells(rules: str) -> list[Table]:
    """The spells that the bundled armies define for themselves."""
    spells = {spell["name"]: spell for army in stock_armies(rules) for spell in as_table(army).get("spells", ())}
    return list(spells.values())


def resized(unit: Table, models: int) -> Table:
    """The unit at another size, with its weapons in proportion. Its points are left as they were."""
    before = unit.get("models", 1)
    changed = unit | {"models": models}
    if "weapons" in unit:
        changed["weapons"] = [
            weapon | {"count": math.ceil(weapon.get("count", before) * models / before)} for weapon in unit["weapons"]
        ]
    return changed
