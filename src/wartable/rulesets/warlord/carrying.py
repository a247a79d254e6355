"""The senseless lie where they fell, until two figures carry them off."""

from collections.abc import Iterable

from wartable.engine.play import Play
from wartable.engine.records import GONE, FigureId, Marker
from wartable.engine.sides import Side
from wartable.engine.state import State
from wartable.geometry.lengths import INCH
from wartable.rulesets.warlord import marks
from wartable.rulesets.warlord import vocabulary as v
from wartable.rulesets.warlord.rules.core import CONSTITUTION
from wartable.table import table_of
from wartable.table.figures import Load

CARRYING_REACH = INCH


def lay_out(state: State, figure: FigureId) -> None:
    """A marker takes the place of a figure that has fallen senseless."""
    state.withdraw([figure], v.FELLED)
    marks.BODY.set(state, figure, to=len(state.affairs.markers))
    marks.SENSELESS.set(state, figure)
    table_of(state).leave_marker(figure, CARRYING_REACH, state.figures[figure].owner, "body")


def bodies(state: State) -> dict[int, FigureId]:
    """The senseless figures on the table, by the places of their markers in the list."""
    places = {marks.BODY.of(state, figure): figure for figure in marks.BODY.holders(state)}
    return {place: figure for place, figure in places.items() if place is not None}


def bearers(state: State, marker: Marker, figures: Iterable[FigureId]) -> list[FigureId]:
    table = table_of(state)
    return [figure for figure in figures if not state.figures[figure].aloft and table.at_marker(figure, marker)]


def loads(state: State, figures: list[FigureId]) -> list[Load]:
    """The bodies that some figures could carry."""
    found = (Load(place, bearers(state, state.affairs.markers[place], figures)) for place in bodies(state))
    return [load for load in found if len(load.bearers) >= 2]


def set_down(play: Play, side: Side, body: FigureId) -> None:
    """A body that has been carried into its bearers' zone is rescued or captured."""
    state = play.state
    record = state.units[body]
    place = marks.BODY.of(state, body)
    assert place is not None
    template = "{name} was carried along."
    if table_of(state).marker_is_in_zone(state.affairs.markers[place], side):
        is_friend = side == record.owner
        template = "{name} was rescued." if is_friend else "{name} was captured."
        (marks.RESCUED if is_friend else marks.CAPTURED).set(state, body)
        lift(state, body)
        state.withdraw([body], GONE)
    play.tell(template, side, reasons=(CONSTITUTION.reason("two can carry one"),), name=record.name)


def lift(state: State, body: FigureId) -> None:
    """Takes a body's marker off the table."""
    place = marks.BODY.of(state, body)
    assert place is not None
    markers = state.affairs.markers
    state.update(markers=markers[:place] + markers[place + 1 :])
    marks.BODY.clear(state, body)
    for later, figure in bodies(state).items():
        if later > place:
            marks.BODY.set(state, figure, to=later - 1)
