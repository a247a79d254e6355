"""Checks that the records of a save refer only to what is there. The compiled geometry takes that on trust."""

from collections.abc import Collection, Iterable, Sequence

from wartable.battles.history import Record
from wartable.engine.events import Line
from wartable.engine.records import Figure, Progress, Snapshot, Unit
from wartable.engine.setup import Scenario
from wartable.geometry.shapes import Piece, Point, Rect
from wartable.geometry.zones import Zone

FARTHEST = 10_000_000


class _Census:
    """How many figures and units there are so far. Each new one takes the next id."""

    def __init__(self) -> None:
        self.figures = self.units = 0

    def add(self, figures: Sequence[Figure], units: Sequence[Unit], affairs: Progress | None) -> None:
        for figure in figures:
            _require(0 <= figure.id <= self.figures, "a figure's number")
            _require(figure.radius > 0 and figure.member >= 0, "a figure's base")
            _require(0 <= figure.wounds <= figure.full_wounds <= FARTHEST and figure.full_wounds > 0, "wounds")
            _check_points([figure.at, (figure.radius, figure.pips * 100_000)])
            self.figures += figure.id == self.figures
        for unit in units:
            _require(0 <= unit.id <= self.units and all(0 <= f < self.figures for f in unit.figures), "a unit")
            self.units += unit.id == self.units
        _require(all(0 <= figure.unit < self.units for figure in figures), "a figure's unit")
        if affairs:
            _require(all(0 <= effect.unit < self.units for effect in affairs.lasting), "a lasting effect")
            _check_points(point for marker in affairs.markers for point in (marker.at, (marker.reach, 0)))
            _check_zones(affairs.zones.values())

    def check_lines(self, lines: Iterable[Line]) -> None:
        for line in lines:
            figures = (*line.fallen, *(figure for figure, _ in line.paths))
            _require(all(0 <= f < self.figures for f in figures) and all(path for _, path in line.paths), "the log")


def check(scenario: Scenario, opening: Snapshot, history: Iterable[Record], checkpoint: Snapshot) -> None:
    """Raises `ValueError`, which names what is wrong."""
    _check_boxes([scenario.table])
    _check_zones(scenario.zones)
    _check_points(scenario.markers)
    then = _Census()
    now = _Census()
    for census, snapshot in ((then, opening), (now, checkpoint)):
        census.add(snapshot.figures, snapshot.units, snapshot.affairs)
        _require((census.figures, census.units) == (len(snapshot.figures), len(snapshot.units)), "the numbering")
        _check_terrain(snapshot.terrain)
    for record in history:
        then.add(record.figures, record.units, record.affairs)
        then.check_lines(record.lines)
        _check_terrain(record.terrain or ())


def _require(sound: bool, what: str) -> None:
    if not sound:
        raise ValueError(f"{what} makes no sense")


def _check_points(points: Iterable[Point]) -> None:
    _require(all(abs(x) <= FARTHEST and abs(y) <= FARTHEST for x, y in points), "a position")


def _check_boxes(boxes: Iterable[Rect]) -> None:
    _require(all(0 <= b.left < b.right <= FARTHEST and 0 <= b.top < b.bottom <= FARTHEST for b in boxes), "a zone")


def _check_zones(zones: Collection[Zone]) -> None:
    _check_boxes(zones)
    for zone in zones:
        _require(all(len(ring) >= 3 for ring in zone.rings) and zone.area > 0, "a zone")
        _require(all(len(shape.points) >= (1 if shape.radius > 0 else 3) for shape in zone.shapes), "a zone")
        _check_points(point for ring in (*zone.rings, *(shape.points for shape in zone.shapes)) for point in ring)


def _check_terrain(pieces: Iterable[Piece]) -> None:
    for piece in pieces:
        _require(len(piece.outline) >= 2, "a piece of terrain")
        _check_points((*piece.outline, (piece.height, 0)))
