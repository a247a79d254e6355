"""Units that leave the table, and live."""

from wartable.engine.mission import Exit
from wartable.engine.play import Play
from wartable.engine.prompts import Choice, Choose
from wartable.engine.records import UnitId
from wartable.engine.sides import SIDES, Side, other
from wartable.engine.state import State
from wartable.engine.steps import Step, Steps
from wartable.geometry.lengths import INCH, inches
from wartable.missions import forces, marks
from wartable.missions.current import mission_of, sides_of
from wartable.missions.markers import change, title_of
from wartable.table import table_of
from wartable.table.regions import Region

CLEAR_OF_ENEMIES = INCH


def region_of(way_out: Exit, side: Side) -> Region:
    return Region(way_out.where, side, inches(way_out.within))


def carried_by(state: State, unit: UnitId) -> list[int]:
    return [index for index, marker in enumerate(state.affairs.markers) if marker.carrier == unit and not marker.status]


def units_allowed(state: State, way_out: Exit, side: Side) -> list[UnitId]:
    """The side's units that may use an exit, whether or not they are at it."""
    units = forces.units_in(forces.fighting_for(state, side, way_out.who))
    return [unit for unit in units if not way_out.carrying or carried_by(state, unit)]


def offer_exits(play: Play) -> Steps:
    state = play.state
    able = [
        unit
        for way_out in mission_of(state).exits
        for side in sides_of(state, way_out.side)
        for unit in units_allowed(state, way_out, side)
        if _is_at(state, unit, region_of(way_out, side))
    ]
    steps: list[Step] = []
    for unit in dict.fromkeys(able):
        steps += _offer(play, unit)
    return steps


def _is_at(state: State, unit: UnitId, region: Region) -> bool:
    table = table_of(state)
    enemies = [enemy.id for enemy in state.units_of(other(region.side))]
    if not (forces.is_fit(state, unit) and table.models_in(unit, region)):
        return False
    return not table.units_within(unit, enemies, CLEAR_OF_ENEMIES)


def _offer(play: Play, unit: UnitId) -> Steps:
    state = play.state
    record = state.units[unit]
    side = record.controller
    choices = [
        Choice("leave", "Leave the table", True, "It is safe, and cannot come back"),
        Choice("stay", "Stay", False),
    ]
    if not play.choose(Choose(side=side, topic="exit", title=f"Will {record.name} leave?", unit=unit, choices=choices)):
        return ()
    state.withdraw(record.figures, marks.EXITED)
    play.tell("{unit} got away off the table.", side, unit=record.name)
    for index in carried_by(state, unit):
        change(state, index, status="carried-off")
        play.tell("{unit} carried {marker} off.", side, unit=record.name, marker=title_of(state, index))
    return state.ruleset.edited(play, unit) or ()


def a_side_has_left(state: State) -> bool:
    """Whether one has got units away, and has none on the table or still to come."""
    return bool(mission_of(state).exits) and any(
        state.units_of(side, marks.EXITED) and not state.units_of(side) and not state.units_of(side, marks.HELD_BACK)
        for side in SIDES
    )
