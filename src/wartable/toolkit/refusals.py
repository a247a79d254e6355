"""Why an option that a player would look for is not offered."""

from collections.abc import Iterable
from typing import Any

from wartable.engine.prompts import Choose, Refusal
from wartable.engine.records import Unit, UnitId
from wartable.engine.sides import other
from wartable.engine.state import State
from wartable.geometry.lengths import Length, in_inches
from wartable.table import Who, table_of


def too_far(state: State, one: Who, another: Who, reach: Length, rule: str) -> Refusal | None:
    table = table_of(state)
    if table.within(one, another, reach):
        return None
    if not table.measures:
        return Refusal(f"You have said that it is over {in_inches(reach)} away.", rule)
    return Refusal(f"It is {table.distance_in_words(one, another)} away, and the limit is {in_inches(reach)}.", rule)


def unoffered(prompt: Choose[Any], units: Iterable[Unit]) -> list[Unit]:
    """Those of the units that none of a prompt's choices names."""
    offered = {choice.unit for choice in prompt.choices}
    return [unit for unit in units if unit.id not in offered]


def enemies_of(state: State, unit: UnitId) -> list[Unit]:
    """The enemies on the table, nearest first."""
    enemies = [enemy.id for enemy in state.units_of(other(state.units[unit].controller))]
    return [state.units[enemy] for enemy in table_of(state).nearest_first(unit, enemies)]
