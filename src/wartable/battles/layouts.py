"""A scenario's table as the players have arranged it."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from wartable.engine.answers import Spot
from wartable.engine.setup import Scatter, Scenario
from wartable.errors import SetupError, suggestion
from wartable.geometry.lengths import INCH, inches
from wartable.geometry.shapes import Piece, Point, Rect, middle, signed_area
from wartable.table.asked import places
from wartable.table.measured.scattering import scatter_terrain
from wartable.toolkit.resizing import resized

MOST_PIECES = 500

Inches = Annotated[float, Meta(ge=0, le=10_000)]


class ArrangedPiece(Struct, frozen=True, forbid_unknown_fields=True):
    """A piece of one of the game's kinds of terrain, by that kind's `name`."""

    name: str
    outline: Annotated[tuple[Spot, ...], Meta(min_length=3, max_length=32)]


class Arrangement(Struct, frozen=True, forbid_unknown_fields=True):
    """Pieces as they stood on a table of that `size`. On another, they keep their places in proportion."""

    size: tuple[Annotated[float, Meta(ge=1, le=10_000)], Annotated[float, Meta(ge=1, le=10_000)]]
    pieces: Annotated[tuple[ArrangedPiece, ...], Meta(max_length=MOST_PIECES)]


class Layout(Struct, frozen=True, forbid_unknown_fields=True):
    """Terrain is scattered by the `seed`, on a table of that `size`.

    `shifts` then move pieces, or with None remove them. A piece is named by its place before any is removed.
    Terrain that is `arranged` takes the place of all that.
    """

    seed: int
    size: tuple[Inches, Inches] | None = None
    shifts: dict[int, Spot | None] = {}
    arranged: Arrangement | None = None


def laid_out(scenario: Scenario, layout: Layout, others: Iterable[Scenario] = ()) -> Scenario:
    """The scenario with all its terrain fixed. Arranged pieces may also be of the kinds that the `others` scatter."""
    kinds = _kinds((*others, scenario))
    scenario = sized(scenario, layout.size)
    if layout.arranged:
        arranged = [_piece(each, kinds, layout.arranged, scenario.table) for each in layout.arranged.pieces]
        return replace(scenario, pieces=(*scenario.pieces, *arranged), scatter=())
    scattered = list(enumerate(scatter_terrain(scenario, layout.seed)))[len(scenario.pieces) :]
    shifts = ((piece, layout.shifts.get(index, (0, 0))) for index, piece in scattered)
    pieces = (_shifted(piece, shift, scenario.table) for piece, shift in shifts if shift is not None)
    return replace(scenario, pieces=(*scenario.pieces, *pieces), scatter=())


def sized(scenario: Scenario, size: tuple[float, float] | None) -> Scenario:
    """The scenario on a table of that width and depth, in inches."""
    wanted = (inches(size[0]), inches(size[1])) if size else _size(scenario.table)
    return scenario if wanted == _size(scenario.table) else resized(scenario, wanted)


def with_own_terrain(scenario: Scenario, names: Iterable[str], others: Iterable[Scenario] = ()) -> Scenario:
    """For a real table, on which the players set out these kinds of terrain wherever they like."""
    kinds = _kinds((*others, scenario))
    return with_own_pieces(replace(scenario, scatter=()), [_kind(name, kinds) for name in dict.fromkeys(names)])


def with_own_pieces(scenario: Scenario, pieces: Iterable[Piece]) -> Scenario:
    """The pieces have no place: the players set them out."""
    return replace(scenario, pieces=(*scenario.pieces, *(replace(each, outline=places.outline(1)) for each in pieces)))


def terrain_kinds(scenarios: Iterable[Scenario]) -> list[Piece]:
    return [scatter.piece for scatter in _kinds(scenarios).values()]


def arrangement(laid: Scenario, fixed: int) -> Arrangement:
    """A table's pieces, after those that are its scenario's own."""
    pieces = tuple(ArrangedPiece(piece.name, piece.outline) for piece in laid.pieces[fixed:])
    return Arrangement((laid.table.width / INCH, laid.table.depth / INCH), pieces)


def spare_pieces(scenarios: Sequence[Scenario]) -> list[Piece]:
    """One piece of each kind that the scenarios scatter."""
    bare = replace(scenarios[0], pieces=(), markers=())
    alone = [replace(bare, scatter=(replace(kind, pairs=1),)) for kind in _kinds(scenarios).values()]
    return [piece for scenario in alone for piece in scatter_terrain(scenario, 0)[:1]]


def _kinds(scenarios: Iterable[Scenario]) -> dict[str, Scatter]:
    return {scatter.piece.name: scatter for scenario in scenarios for scatter in scenario.scatter}


def _kind(name: str, kinds: Mapping[str, Scatter]) -> Piece:
    if name not in kinds:
        raise SetupError(f"This game has no terrain called {name}: {suggestion(name, kinds)}")
    return kinds[name].piece


def _piece(placed: ArrangedPiece, kinds: Mapping[str, Scatter], arranged: Arrangement, table: Rect) -> Piece:
    kind = _kind(placed.name, kinds)
    xs, ys = zip(*placed.outline, strict=True)
    if max(xs) - min(xs) > table.width or max(ys) - min(ys) > table.depth:
        raise SetupError(f"{placed.name} is bigger than this table.")
    if not signed_area(placed.outline):
        raise SetupError(f"The outline of {placed.name} encloses nothing.")
    x, y = middle(placed.outline)
    width, depth = arranged.size
    shift = round(x * table.width / inches(width)) - x, round(y * table.depth / inches(depth)) - y
    return _shifted(replace(kind, outline=placed.outline), shift, table)


def _size(table: Rect) -> Point:
    return table.width, table.depth


def _shifted(piece: Piece, shift: Point, table: Rect) -> Piece:
    """The piece, moved as far as the table's edges allow."""
    xs, ys = zip(*piece.outline, strict=True)
    dx, dy = Rect(-min(xs), -min(ys), table.right - max(xs), table.bottom - max(ys)).nearest(shift)
    return replace(piece, outline=tuple((x + dx, y + dy) for x, y in piece.outline))
