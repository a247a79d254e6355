"""Placing the markers, seizing them, and who wins."""

from msgspec.structs import replace

from wartable.dice.mechanic import total
from wartable.engine.play import Play
from wartable.engine.records import Marker, Result, UnitId
from wartable.engine.sides import SIDES, Side, other
from wartable.engine.state import State
from wartable.engine.steps import Step, Steps
from wartable.geometry.lengths import inches
from wartable.rulesets.age_of_fantasy import marks, terrain
from wartable.rulesets.age_of_fantasy.rules.core import OBJECTIVES
from wartable.table import table_of
from wartable.table.orders import MarkerOrder
from wartable.toolkit.roll_offs import roll_off

REACH = inches(3)
SPACING = inches(9)


class SetObjectives(Step, frozen=True):
    def run(self, play: Play) -> Steps:
        state = play.state
        state.update(phase="Objectives", markers=tuple(Marker(at, REACH) for at in state.setup.scenario.markers))
        if state.affairs.markers:
            return ()
        rolled = play.roll(total("objectives", divided_by=2))
        count = rolled.result + 2
        play.tell(
            "There will be {count} objectives, if they fit: a D3 of {d3}, plus 2.",
            dice=rolled.handfuls,
            count=count,
            d3=rolled.result,
        )
        first = roll_off(play, "to place the first")
        return [PlaceObjective(other(first) if turn % 2 else first) for turn in range(count)]


class PlaceObjective(Step, frozen=True):
    side: Side

    def run(self, play: Play) -> Steps:
        state = play.state
        order = MarkerOrder(
            side=self.side,
            topic="objective",
            title="Place an objective",
            hint="Between the deployment zones, over 9 in from the others. Sides are chosen afterwards.",
            reach=REACH,
            spacing=SPACING,
            barred=terrain.IMPASSABLE,
            rule=OBJECTIVES.name,
        )
        if not table_of(state).can_do(order):
            why = OBJECTIVES.reason("markers lie between the zones, over 9 in apart")
            play.tell("There was no room for another objective, so it was left out.", self.side, reasons=(why,))
            return ()
        table_of(state).place_marker(play, order)
        play.tell("{who:side} placed objective {number}.", self.side, who=self.side, number=len(state.affairs.markers))
        return ()


def counts_for_markers(state: State, unit: UnitId) -> bool:
    return not marks.SHAKEN.is_on(state, unit) and not marks.ARRIVED.is_on(state, unit)


def seize_markers(play: Play) -> None:
    state = play.state
    table = table_of(state)
    markers = list(state.affairs.markers)
    claimants = [unit for side in SIDES for unit in state.units_of(side) if counts_for_markers(state, unit.id)]
    for index, marker in enumerate(markers):
        near = {unit.controller for unit in claimants if table.at_marker(unit.id, marker)}
        owner = marker.owner if not near else near.pop() if len(near) == 1 else None
        if owner != marker.owner:
            markers[index] = replace(marker, owner=owner)
            template = (
                "{owner:side} seized objective {number}."
                if owner
                else "Objective {number} was contested, and fell neutral."
            )
            play.tell(template, owner, owner=owner, number=index + 1)
    state.update(markers=tuple(markers))


def result(state: State) -> Result:
    red, blue = (sum(marker.owner == side for marker in state.affairs.markers) for side in SIDES)
    if red == blue:
        return Result(None, f"A draw, {red} to {blue} on objectives.")
    winner: Side = "red" if red > blue else "blue"
    name = state.setup.armies[winner].name
    return Result(winner, f"{winner.title()} ({name}) won, {max(red, blue)} to {min(red, blue)} on objectives.")
