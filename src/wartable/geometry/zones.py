"""Areas of the table of any shape: deployment zones, and the ground between them."""

import math
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import Any, Self

import numpy as np
from msgspec import Struct
from msgspec.structs import replace

from wartable.geometry.lengths import INCH, Length
from wartable.geometry.shapes import Floats, Point, Rect, signed_area

Ring = tuple[Point, ...]

SIDES_OF_A_QUARTER = 24
"""A circle is drawn with four times as many sides, so one of 12 in is true to 0.007 in."""
HALF_INCH = INCH // 2


class Shape(Struct, frozen=True, omit_defaults=True):
    """A polygon, or with a `radius` the circle about its one point. A `hole` is cut out of the other shapes."""

    points: tuple[Point, ...]
    radius: Length = 0
    hole: bool = False

    @classmethod
    def box(cls, box: Rect, hole: bool = False) -> Self:
        corners = (box.left, box.top), (box.right, box.top), (box.right, box.bottom), (box.left, box.bottom)
        return cls(corners, hole=hole)

    @property
    def as_box(self) -> Rect | None:
        """If it is a rectangle that lies square to the table."""
        xs, ys = zip(*self.points, strict=True)
        upright = all((a[0] == b[0]) != (a[1] == b[1]) for a, b in pairwise((*self.points, self.points[0])))
        return Rect(min(xs), min(ys), max(xs), max(ys)) if len(set(self.points)) == 4 and upright else None


class Zone(Rect, frozen=True, omit_defaults=True, cache_hash=True):
    """With no `rings` it is a plain box. Otherwise the box only bounds it.

    The `shapes` are what somebody drew, and the `rings` are the outline of the result: a hole's runs the other way.
    """

    shapes: tuple[Shape, ...] = ()
    rings: tuple[Ring, ...] = ()

    @classmethod
    def of(cls, box: Rect) -> "Zone":
        return box if isinstance(box, Zone) else cls(box.left, box.top, box.right, box.bottom)

    @property
    def parts(self) -> tuple[Shape, ...]:
        """Its shapes, of which a plain box has one."""
        return self.shapes or (Shape.box(self),)

    @property
    def outline(self) -> tuple[Ring, ...]:
        return self.rings or (Shape.box(self).points,)

    @property
    def area(self) -> float:
        return sum(map(signed_area, self.outline))

    @property
    def centre(self) -> Point:
        """The centre of its area, which may lie outside it."""
        return _rounded(_region(self).centroid) if self.rings else super().centre

    def room(self, point: Point) -> float:
        """How far inside a point is. It is negative outside."""
        region = _region(self)
        spot = _shapely().Point(point)
        return float(region.boundary.distance(spot)) * (1 if region.contains(spot) else -1)

    def holds(self, point: Point) -> bool:
        return bool(_shapely().intersects_xy(_region(self), *point)) if self.rings else super().holds(point)

    def nearest(self, point: Point, margin: Length = 0) -> Point:
        """Where no point is as much as `margin` inside, a smaller margin will do."""
        if not self.rings:
            return super().nearest(point, margin)
        shapely = _shapely()
        return _rounded(shapely.get_point(shapely.shortest_line(_core(self, margin), shapely.Point(point)), 0))

    def grid(self, spacing: Length) -> list[Point]:
        points = super().grid(spacing)
        if not self.rings:
            return points
        inside = _shapely().intersects_xy(_region(self), points)
        return [point for point, held in zip(points, inside, strict=True) if held] or [self.nearest(self.centre)]

    def grown(self, far: Length, table: Rect) -> "Zone":
        """The zone, with all of the table that is within `far` of it."""
        if not far:
            return self
        corners = table.nearest((self.left - far, self.top - far)), table.nearest((self.right + far, self.bottom + far))
        if not self.rings and (self.width == table.width or self.depth == table.depth):
            return Zone(*corners[0], *corners[1])
        return _zone(_region(self).buffer(far, quad_segs=SIDES_OF_A_QUARTER), table) or self

    def sides(self) -> Floats:
        """Every side of its outline, one a row: from x, y, to x, y."""
        rows = [(*a, *b) for ring in self.outline for a, b in pairwise((*ring, ring[0]))]
        return np.array(rows, dtype=np.float64)


def zone_of(shapes: Sequence[Shape], table: Rect) -> Zone | None:
    """All the shapes less the holes, cut to the table. None if nothing is left."""
    shapely = _shapely()
    parts, holes = (shapely.union_all([_drawn(s) for s in shapes if s.hole == hole]) for hole in (False, True))
    zone = _zone(parts.difference(holes), table)
    return replace(zone, shapes=tuple(shapes)) if zone and zone.rings else zone


def turned(zone: Zone, table: Rect) -> Zone:
    """The zone, turned half a circle about the middle of the table."""

    def opposite(points: Ring) -> Ring:
        return tuple((table.right - x, table.bottom - y) for x, y in points)

    far, near = opposite(((zone.left, zone.top), (zone.right, zone.bottom)))
    shapes = tuple(replace(shape, points=opposite(shape.points)) for shape in zone.shapes)
    return Zone(*near, *far, shapes, tuple(map(opposite, zone.rings)))


def scaled(zone: Zone, old: Rect, table: Rect) -> Zone | None:
    """The zone in proportion on another table, to the half inch. Long edges stay long, even on a table on end."""
    if (old.width, old.depth) == (table.width, table.depth):
        return zone
    on_end = (old.width - old.depth) * (table.width - table.depth) < 0
    width, depth = (old.depth, old.width) if on_end else (old.width, old.depth)

    def moved(shape: Shape) -> Shape:
        points = [point[::-1] if on_end else point for point in shape.points]
        spots = tuple((_stretched(x, width, table.width), _stretched(y, depth, table.depth)) for x, y in points)
        radius = _to_half_inch(shape.radius * min(table.width / width, table.depth / depth))
        return Shape(spots, shape.radius and max(radius, HALF_INCH), shape.hole)

    return zone_of([moved(shape) for shape in zone.parts], table)


@lru_cache(maxsize=64)
def outside(zones: tuple[Zone, ...], table: Rect, margin: Length = 0) -> Zone | None:
    """The rest of the table, less a `margin` all round it. None if there is none."""
    shapely = _shapely()
    rest = _region(Zone.of(table)).difference(shapely.union_all([_region(zone) for zone in zones]))
    return _zone(rest.buffer(-margin, join_style="mitre"), table)


@lru_cache(maxsize=64)
def common(one: Zone, another: Zone, table: Rect) -> Zone | None:
    """The ground that is in both. None if there is none."""
    shapely = _shapely()
    parts = shapely.get_parts(_region(one).intersection(_region(another)))
    # Where the two only touch, a part is a line or a point.
    return _zone(shapely.MultiPolygon([part for part in parts if part.area > 0]), table)


def overlap(one: Zone, another: Zone) -> float:
    """The area that is in both."""
    return float(_region(one).intersection(_region(another)).area)


def _stretched(place: Length, old: Length, new: Length) -> Length:
    """It is measured from the nearer edge, so that a zone's twin stays its twin."""
    if 2 * place == old:
        return new // 2
    return _to_half_inch(place * new / old) if 2 * place < old else new - _to_half_inch((old - place) * new / old)


def _to_half_inch(length: float) -> Length:
    return round(length / HALF_INCH) * HALF_INCH


def _shapely() -> Any:
    """It is slow to load, and a command that sets no table never needs it."""
    import shapely

    return shapely


def _rounded(point: Any) -> Point:
    return round(point.x), round(point.y)


def _drawn(shape: Shape) -> Any:
    shapely = _shapely()
    if shape.radius:
        return shapely.Point(shape.points[0]).buffer(shape.radius, quad_segs=SIDES_OF_A_QUARTER)
    return shapely.make_valid(shapely.Polygon(shape.points), method="structure", keep_collapsed=False)


@lru_cache(maxsize=64)
def _region(zone: Zone) -> Any:
    region = _shapely().Polygon()
    for ring in zone.outline:
        region = region.symmetric_difference(_drawn(Shape(ring)))
    return region


@lru_cache(maxsize=1024)
def _core(zone: Zone, margin: Length) -> Any:
    # It is two thousandths smaller still, so that a point of it is in the zone after rounding.
    core = _region(zone).buffer(-margin - 2)
    if not core.is_empty:
        return core
    return _core(zone, margin * 2 // 3) if margin else _region(zone)


def _zone(region: Any, table: Rect) -> Zone | None:
    shapely = _shapely()
    snapped = shapely.intersection(region, shapely.box(table.left, table.top, table.right, table.bottom), grid_size=1)
    polygons = [part for part in shapely.get_parts(snapped.simplify(0)) if part.area > 0]
    if not polygons:
        return None
    whole = shapely.orient_polygons(shapely.MultiPolygon(polygons).normalize())
    box = Zone(*map(round, whole.bounds))
    if math.isclose(whole.area, box.area):
        return box
    return replace(box, rings=tuple(_ring(ring.coords) for ring in shapely.get_rings(whole.geoms)))


def _ring(closed: Iterable[tuple[float, float]]) -> Ring:
    return tuple((round(x), round(y)) for x, y in closed)[:-1]
