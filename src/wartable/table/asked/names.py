"""What players call the things on their table."""

from collections.abc import Iterable

from wartable.engine.records import FigureId, Marker, UnitId
from wartable.engine.state import State, per_terrain
from wartable.engine.words import listed
from wartable.table.asked import places
from wartable.table.asked.question import Option
from wartable.table.measured.ground import pieces
from wartable.table.questions import Model, Who
from wartable.table.terrain import Terrain


def name_of(state: State, who: Who) -> str:
    return state.figures[who.figure].name if isinstance(who, Model) else state.units[who].name


def unit_of(state: State, who: Who) -> UnitId:
    return state.figures[who.figure].unit if isinstance(who, Model) else who


def figures_of(state: State, who: Who) -> tuple[FigureId, ...]:
    return (who.figure,) if isinstance(who, Model) else state.units[who].figures


def figure_options(state: State, figures: Iterable[FigureId]) -> list[Option]:
    return [Option(figure, state.figures[figure].name, state.figures[figure].unit) for figure in figures]


def unit_options(state: State, units: Iterable[UnitId]) -> list[Option]:
    return [Option(unit, state.units[unit].name, unit) for unit in units]


def marker_name(state: State, marker: Marker) -> str:
    markers = state.affairs.markers
    if marker.kind != "objective" and sum(each.kind == marker.kind for each in markers) <= 1:
        return f"the {marker.kind}"
    number = next((number for number, each in enumerate(markers, 1) if each.at == marker.at), "")
    return f"{marker.kind} {number}".strip()


@per_terrain
def such_pieces(state: State, terrain: Terrain) -> list[int]:
    """The pieces that are such terrain, by their places in the table's list."""
    found: list[int] = pieces(state, terrain).nonzero()[0].tolist()
    return found


@per_terrain
def terrain_name(state: State, terrain: Terrain) -> str:
    """Names terrain by the pieces that are on this table: "the wood or marsh". It is empty if there is none."""
    names = dict.fromkeys(
        state.ground.pieces[piece].name.split(",")[0].lower() for piece in such_pieces(state, terrain)
    )
    return f"the {listed(list(names), 'or')}" if names else ""


def quarter_of(state: State, piece: int) -> str:
    """Where a piece is on the set-up's diagram: "north-western". The players' own terrain is not on it."""
    x, y = state.ground.pieces[piece].centre
    if places.order_of((x, y)):
        return "nearest" if piece < len(state.setup.scenario.pieces) else "new"
    middle_x, middle_y = state.setup.scenario.table.centre
    return f"{'north' if y < middle_y else 'south'}-{'western' if x < middle_x else 'eastern'}"
