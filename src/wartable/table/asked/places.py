"""On a real table a point is only a label. Each order gives a new one to whatever it moves.

So a stamp, which is made of labels, shows whether an answer still holds.
"""

from zlib import crc32

from wartable.engine.marks import Count
from wartable.engine.records import ON_TABLE, FigureId, Marker, UnitId
from wartable.engine.state import State, per_layout, per_position, per_terrain
from wartable.geometry.shapes import Point

ORDERS = Count("table-orders", "battle")
"""How many have been carried out."""


def label(order: int, part: int = 0) -> Point:
    """A point that stands for where an order put something. It is off the table, so no real place is like it."""
    return -order, part


def of_figure(order: int, figure: FigureId) -> Point:
    """A marker that the figure carries has this label too. Any other marker's `part` is its place in the list."""
    return label(order, -1 - figure)


def order_of(point: Point) -> int:
    """The number of the order that gave a label. It is 0 for any other point."""
    return max(0, -point[0])


def outline(order: int) -> tuple[Point, ...]:
    """The outline of a piece of terrain that an order leaves, made of labels."""
    return label(order), (-order, 1), (-order - 1, 0)


def digest(text: str) -> str:
    return f"{crc32(text.encode(errors='replace')):x}"


def until_they_move(state: State, *units: UnitId) -> str:
    """A stamp that changes when one of the units moves or loses a model, or the terrain changes."""
    return "".join([_unit_stamp(state, unit) for unit in units]) + _terrain_stamp(state)


def until_it_moves(marker: Marker) -> str:
    return f"{marker.at[0]},{marker.at[1]}"


def until_anyone_moves(state: State) -> str:
    return f"{ORDERS.of(state)}/{_terrain_stamp(state)}"


@per_position
def until_anyone_moves_or_falls(state: State) -> str:
    return f"{_standing(state)}/{until_anyone_moves(state)}"


def _unit_stamp(state: State, unit: UnitId) -> str:
    figures = state.units[unit].figures
    return f"{order_of(state.figures[figures[0]].at) if figures else 0}.{len(figures)}/"


@per_layout
def _standing(state: State) -> int:
    return sum(figure.status == ON_TABLE for figure in state.figures)


@per_terrain
def _terrain_stamp(state: State) -> str:
    return digest(repr([(piece.outline[0], piece.traits) for piece in state.ground.pieces]))[:4]
