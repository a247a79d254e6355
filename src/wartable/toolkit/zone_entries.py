"""Zones as a TOML file has them, in inches: a box, or a list of shapes."""

from typing import Annotated, Any

from msgspec import Meta, Struct

from wartable.errors import SetupError
from wartable.geometry.lengths import INCH, Length, inches
from wartable.geometry.shapes import Rect
from wartable.geometry.zones import Shape, Zone, zone_of

MOST_SHAPES = 16
MOST_CORNERS = 32

_Inches = Annotated[float, Meta(ge=0, le=1000)]


class ShapeEntry(Struct, frozen=True, forbid_unknown_fields=True):
    """A `box` is left, top, right, bottom, and a `circle` is x, y, radius."""

    box: tuple[_Inches, _Inches, _Inches, _Inches] | None = None
    polygon: tuple[tuple[_Inches, _Inches], ...] | None = None
    circle: tuple[_Inches, _Inches, _Inches] | None = None
    hole: bool = False


ZoneEntry = tuple[_Inches | ShapeEntry, ...]


def zone_from(entry: ZoneEntry, table: Rect) -> Zone:
    if not 0 < len(entry) <= MOST_SHAPES:
        raise SetupError(f"A zone has from 1 to {MOST_SHAPES} shapes.")
    numbers = [each for each in entry if not isinstance(each, ShapeEntry)]
    if numbers and not len(numbers) == len(entry) == 4:
        raise SetupError("A zone is a box of four numbers (left, top, right, bottom), or a list of shapes.")
    if numbers and (box := _box(*numbers)).right <= table.right and box.bottom <= table.bottom:
        return Zone.of(box)
    shapes = [Shape.box(box)] if numbers else [_shape(each) for each in entry if isinstance(each, ShapeEntry)]
    if zone := zone_of(shapes, table):
        return zone
    raise SetupError("That zone covers none of the table. Move it onto the table, or make its holes smaller.")


def entry_of(zone: Zone) -> list[Any]:
    """What `zone_from` reads."""
    if not zone.rings:
        return _written(zone.left, zone.top, zone.right, zone.bottom)
    return [_shape_entry(shape) | ({"hole": True} if shape.hole else {}) for shape in zone.shapes]


def _box(*sides: float) -> Rect:
    box = Rect(*map(inches, sides))
    if box.width <= 0 or box.depth <= 0:
        raise SetupError("A box is left, top, right, bottom: its right must be past its left, and its bottom its top.")
    return box


def _shape(entry: ShapeEntry) -> Shape:
    match entry.box, entry.polygon, entry.circle:
        case tuple(box), None, None:
            return Shape.box(_box(*box), entry.hole)
        case None, tuple(corners), None:
            if not 3 <= len(corners) <= MOST_CORNERS:
                raise SetupError(f"A polygon has from 3 to {MOST_CORNERS} corners.")
            return Shape(tuple((inches(x), inches(y)) for x, y in corners), hole=entry.hole)
        case None, None, (x, y, radius) if inches(radius):
            return Shape(((inches(x), inches(y)),), inches(radius), entry.hole)
    raise SetupError("A shape is one box, one polygon, or one circle with a radius over 0.")


def _shape_entry(shape: Shape) -> dict[str, Any]:
    if shape.radius:
        return {"circle": _written(*shape.points[0], shape.radius)}
    if box := shape.as_box:
        return {"box": _written(box.left, box.top, box.right, box.bottom)}
    return {"polygon": [_written(*point) for point in shape.points]}


def _written(*lengths: Length) -> list[float]:
    return [length / INCH if length % INCH else length // INCH for length in lengths]
