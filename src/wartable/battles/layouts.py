"""A scenario's table as the players have arranged it."""

from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from wartable.engine.answers import Spot
from wartable.engine.setup import Scenario
from wartable.geometry.lengths import inches
from wartable.geometry.shapes import Piece, Point, Rect
from wartable.toolkit.scenarios import resized
from wartable.toolkit.terrain import scatter_terrain

Inches = Annotated[float, Meta(ge=0, le=10_000)]


class Layout(Struct, frozen=True, forbid_unknown_fields=True):
    """Terrain is scattered by the `seed`, on a table of that `size`.

    `shifts` then move pieces, or with None remove them. A piece is named by its place before any is removed.
    """

    seed: int
    size: tuple[Inches, Inches] | None = None
    shifts: dict[int, Spot | None] = {}


def laid_out(scenario: Scenario, layout: Layout) -> Scenario:
    """With all its terrain fixed."""
    if layout.size and (size := (inches(layout.size[0]), inches(layout.size[1]))) != _size(scenario.table):
        scenario = resized(scenario, size)
    scattered = list(enumerate(scatter_terrain(scenario, layout.seed)))[len(scenario.pieces) :]
    shifts = ((piece, layout.shifts.get(index, (0, 0))) for index, piece in scattered)
    pieces = (_shifted(piece, shift, scenario.table) for piece, shift in shifts if shift is not None)
    return replace(scenario, pieces=(*scenario.pieces, *pieces), scatter=())


def _size(table: Rect) -> Point:
    return table.width, table.depth


def _shifted(piece: Piece, shift: Point, table: Rect) -> Piece:
    """As far as the table's edges allow."""
    xs, ys = zip(*piece.outline, strict=True)
    dx, dy = Rect(-min(xs), -min(ys), table.right - max(xs), table.bottom - max(ys)).nearest(shift)
    return replace(piece, outline=tuple((x + dx, y + dy) for x, y in piece.outline))
