"""Who is on the table against a unit."""

from wartable.engine.records import UnitId
from wartable.engine.sides import other
from wartable.engine.state import State


def enemy_units(state: State, unit: UnitId) -> list[UnitId]:
    """The units on the table that the other side controls."""
    return [enemy.id for enemy in state.units_of(other(state.units[unit].controller))]
