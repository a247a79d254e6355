"""What players call the deployment zones of a scenario, and how to find them with a tape measure, on any table."""

from wartable.engine.setup import Scenario
from wartable.geometry.lengths import Length, in_inches
from wartable.geometry.shapes import Point, Rect
from wartable.geometry.zones import Shape, Zone

_ACROSS = ("west", "east")
_DOWN = ("north", "south")


def edge_names(scenario: Scenario) -> list[str]:
    """The edge that each zone lies toward, as seen from the other. Where one is round the other, inner and outer."""
    one, another = scenario.zones
    across = one.centre[0] - another.centre[0]
    down = one.centre[1] - another.centre[1]
    if max(abs(across), abs(down)) < scenario.table.depth // 10:
        names = ["inner", "outer"]
        return names if one.width * one.depth <= another.width * another.depth else names[::-1]
    names, shift = (list(_ACROSS), across) if abs(across) > abs(down) else (list(_DOWN), down)
    return names if shift < 0 else names[::-1]


def is_band(zone: Zone, table: Rect) -> bool:
    """Whether it runs the whole length of one edge, at one depth."""
    touched = [zone.left == 0, zone.top == 0, zone.right == table.right, zone.bottom == table.bottom]
    return not zone.rings and sum(touched) == 3


def zone_in_words(zone: Zone, table: Rect) -> str:
    """Where a zone is, to follow "deploy": "within 12 in of the south edge"."""
    parts = [_shape_in_words(shape, table) for shape in zone.parts if not shape.hole]
    holes = [_shape_in_words(shape, table) for shape in zone.parts if shape.hole]
    return "; but not ".join(["; or ".join(parts), *holes])


def point_in_words(point: Point, table: Rect) -> str:
    """ "the middle of the north edge", or "12 in from the west edge and 6 in from the south edge"."""
    x, y = point
    across, from_side = _nearer(x, table.right, _ACROSS)
    down, from_end = _nearer(y, table.bottom, _DOWN)
    if point == table.centre:
        return "the centre of the table"
    if not from_side and not from_end:
        return f"the {down}-{across} corner"
    if not from_side or not from_end:
        edge, along, length = (down, from_side, table.right) if from_side else (across, from_end, table.bottom)
        if 2 * along == length:
            return f"the middle of the {edge} edge"
        return f"the {edge} edge {in_inches(along)} from the {down}-{across} corner"
    return f"the point {in_inches(from_side)} from the {across} edge and {in_inches(from_end)} from the {down} edge"


def _nearer(place: Length, extent: Length, edges: tuple[str, str]) -> tuple[str, Length]:
    return (edges[0], place) if 2 * place <= extent else (edges[1], extent - place)


def _shape_in_words(shape: Shape, table: Rect) -> str:
    if shape.radius:
        return f"within {in_inches(shape.radius)} of {point_in_words(shape.points[0], table)}"
    if box := shape.as_box:
        spans = _span(box.top, box.bottom, table.bottom, _DOWN), _span(box.left, box.right, table.right, _ACROSS)
        return " and ".join(filter(None, spans)) or "anywhere"
    *most, last = (point_in_words(point, table) for point in shape.points)
    figure = "the triangle" if len(shape.points) == 3 else "the shape"
    return f"in {figure} that joins {', '.join(most)}, and {last}"


def _span(start: Length, end: Length, extent: Length, edges: tuple[str, str]) -> str:
    """Empty if it runs from edge to edge."""
    before = max(0, start)
    after = max(0, extent - end)
    if before == after:
        return f"over {in_inches(before)} from the {edges[0]} and {edges[1]} edges" if before else ""
    edge, near, far = (edges[0], before, extent - after) if before < after else (edges[1], after, extent - before)
    if near:
        return f"between {in_inches(near)} and {in_inches(far)} from the {edge} edge"
    return f"within {in_inches(far)} of the {edge} edge"
