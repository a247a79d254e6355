"""Placing the markers, seizing them, and who wins."""

from msgspec.structs import replace

from wartable.dice.mechanic import total
from wartable.engine.play import Play, Step, Steps
from wartable.engine.records import Marker, Result, UnitId
from wartable.engine.sides import SIDES, Side, other
from wartable.engine.state import State, per_unit
from wartable.geometry import measure
from wartable.geometry.lengths import Length, inches, within
from wartable.geometry.shapes import Rect, discs_at
from wartable.rulesets.age_of_fantasy import terrain
from wartable.rulesets.age_of_fantasy.rules.core import OBJECTIVES
from wartable.toolkit.placing import MarkerPlace
from wartable.toolkit.roll_offs import roll_off

REACH = inches(3)
SPACING = inches(9)
MARKER_RADIUS = inches(0.5)


class SetObjectives(Step, frozen=True):
    def run(self, play: Play) -> Steps:
        state = play.state
        state.update(phase="Objectives", markers=tuple(Marker(at, REACH) for at in state.setup.scenario.markers))
        if state.affairs.markers:
            return ()
        rolled = play.roll(total("d6, halved", divided_by=2))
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
        state, scenario = play.state, play.state.setup.scenario
        near, far = sorted(scenario.zones, key=lambda zone: (zone.top, zone.left))
        left, top, right, bottom = (
            (0, near.bottom, near.right, far.top) if far.top else (near.right, 0, far.left, near.bottom)
        )
        prompt = MarkerPlace(
            state=state,
            side=self.side,
            topic="objective",
            title="Place an objective",
            hint="Between the deployment zones, over 9 in from the others. Sides are chosen afterwards.",
            figures=(),
            radii=(MARKER_RADIUS,),
            zone=Rect(left + MARKER_RADIUS, top + MARKER_RADIUS, right - MARKER_RADIUS, bottom - MARKER_RADIUS),
            rule=OBJECTIVES.name,
            spacing=SPACING,
            barred=terrain.impassable(state),
        )
        if not prompt.possible:
            why = OBJECTIVES.reason("markers lie between the zones, over 9 in apart")
            play.tell("There was no room for another objective, so it was left out.", self.side, reasons=(why,))
            return ()
        state.update(markers=(*state.affairs.markers, Marker(play.ask(prompt).points[0], REACH)))
        play.tell("{who:side} placed objective {number}.", self.side, who=self.side, number=len(state.affairs.markers))
        return ()


@per_unit
def marker_gaps(state: State, unit: UnitId) -> list[Length]:
    """From a unit to each marker. Markers are all down before any unit is."""
    markers = discs_at((marker.at for marker in state.affairs.markers), (0 for _ in state.affairs.markers))
    gaps: list[Length] = measure.gaps(markers, state.discs(unit)).tolist()
    return gaps


def counts_for_markers(state: State, unit: UnitId) -> bool:
    marks = state.units[unit].marks
    return "shaken" not in marks and "arrived" not in marks


def seize_markers(play: Play) -> None:
    state = play.state
    markers = list(state.affairs.markers)
    claims = [
        (side, marker_gaps(state, unit.id))
        for side in SIDES
        for unit in state.units_of(side)
        if counts_for_markers(state, unit.id)
    ]
    for index, marker in enumerate(markers):
        near = {side for side, gaps in claims if within(gaps[index], marker.reach)}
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
