"""A plain picture of a position, as SVG that needs no style sheet: for reports and notebooks."""

from collections.abc import Iterable
from html import escape

from wartable.battles.areas import Area, exits, goals, standing_measures
from wartable.battles.mission_notes import is_objective, shows
from wartable.engine.events import Line
from wartable.engine.records import ON_TABLE, Figure, Marker, Snapshot
from wartable.engine.setup import Scenario
from wartable.engine.words import capital
from wartable.geometry.shapes import Piece, Point, Rect, middle
from wartable.geometry.zones import Zone

_SIDES = {"red": "#b3261e", "blue": "#1f5aa8", None: "#7a5c00"}
_GROUND = {
    "wood": "#8fb27c",
    **dict.fromkeys(("river", "ford"), "#9cc4e0"),
    "swamp": "#a5b5a0",
    **dict.fromkeys(("hill", "ledge", "field"), "#d3c490"),
    **dict.fromkeys(("lava", "flames"), "#f0a35c"),
}


def draw(scenario: Scenario, position: Snapshot, lines: Iterable[Line] = ()) -> str:
    """Draws a position, with the moves that the `lines` tell of, and a cross wherever a figure fell."""
    table = scenario.table
    zones = position.affairs.zones
    lines = list(lines)
    standing = [figure for figure in position.figures if figure.status == ON_TABLE]
    markers = {number: marker for number, marker in enumerate(position.affairs.markers, 1) if shows(marker)}
    parts = [
        _box(table, 'fill="#e6ecd2" stroke="#6b5a3c" stroke-width="200"'),
        *(_zone(zone, f'fill="{_SIDES[side]}" opacity=".07"') for side, zone in zones.items()),
        *(_area(area, "exit", 0.15) for area in exits(scenario, zones)),
        *(_area(area, "goal", 0.04) for area in goals(scenario, zones, standing_measures(scenario))),
        *map(_piece, position.terrain),
        *(_reach(marker) for marker in markers.values() if marker.carrier is None and marker.status != "destroyed"),
        *(
            f'<polyline points="{_points(path)}" fill="none" stroke="{_SIDES[position.figures[figure].owner]}"'
            ' stroke-width="70" opacity=".4"/>'
            for line in lines
            for figure, path in line.paths
        ),
        *(_cross(position.figures[figure]) for line in lines for figure in line.fallen),
        *map(_figure, standing),
        *_names(position, table),
        *(_marker(marker, number, scenario) for number, marker in markers.items()),
    ]
    frame = f'viewBox="0 0 {table.right} {table.bottom}" font-family="sans-serif" text-anchor="middle"'
    return f'<svg xmlns="http://www.w3.org/2000/svg" role="img" aria-label="The table" {frame}>{"".join(parts)}</svg>'


def _points(points: Iterable[Point]) -> str:
    return " ".join(f"{x},{y}" for x, y in points)


def _box(box: Rect, paint: str) -> str:
    return f'<rect x="{box.left}" y="{box.top}" width="{box.width}" height="{box.depth}" {paint}/>'


def _zone(zone: Zone, paint: str) -> str:
    rings = "".join(f"M{_points(ring)}z" for ring in zone.outline)
    return f'<path class="zone" d="{rings}" {paint}/>'


def _area(area: Area, kind: str, shade: float) -> str:
    colour = _SIDES[area.side]
    paint = f'fill="{colour}" fill-opacity="{shade}" stroke="{colour}" stroke-width="110" stroke-dasharray="400 250"'
    return f'<g class="{kind}"><title>{escape(area.name)}</title>{_zone(area.zone, paint)}</g>'


def _piece(piece: Piece) -> str:
    paint = f'fill="{_GROUND.get(piece.kind, "#bdb7a8")}" stroke="#0004" stroke-width="120"'
    return f'<polygon points="{_points(piece.outline)}" {paint}><title>{escape(piece.name)}</title></polygon>'


def _reach(marker: Marker) -> str:
    x, y = marker.at
    colour = _SIDES[marker.owner]
    paint = f'fill="{colour}" fill-opacity=".14" stroke="{colour}" stroke-width="110" stroke-dasharray="400 250"'
    return f'<circle cx="{x}" cy="{y}" r="{marker.reach}" {paint}/>'


def _marker(marker: Marker, number: int, scenario: Scenario) -> str:
    """An objective has its number, and any other marker the first letter of its kind."""
    x, y = marker.at
    size = scenario.table.width // 48
    is_numbered = is_objective(scenario, marker)
    label = str(number) if is_numbered else marker.kind[:1].upper()
    name = f"{capital(marker.kind)} {number}" if is_numbered else marker.kind.title()
    if marker.status:
        name = f"{name}: {marker.status}"
        label = {"destroyed": "✕", "hidden": "?"}.get(marker.status, label)
    fill = _SIDES[marker.owner] if marker.owner else "#fff" if marker.status else "#f3d36b"
    ink = "#fff" if marker.owner else "#221d16"
    corners = _points([(x - size, y), (x, y - size), (x + size, y), (x, y + size)])
    return (
        f'<g class="marker"><title>{escape(name)}</title>'
        f'<polygon points="{corners}" fill="{fill}" stroke="#221d16" stroke-width="{size // 10}"/>'
        f'<text x="{x}" y="{y + size * 2 // 5}" font-size="{size * 11 // 10}" font-weight="bold" fill="{ink}">'
        f"{escape(label)}</text></g>"
    )


def _figure(figure: Figure) -> str:
    """Red's are solid and Blue's are rings, so that they differ on a black and white printer."""
    x, y = figure.at
    colour = _SIDES[figure.owner]
    fill, edge = colour if figure.owner == "red" else "#fff", figure.radius // 2
    paint = f'r="{figure.radius - edge // 2}" fill="{fill}" stroke="{colour}" stroke-width="{edge}"'
    return f'<circle cx="{x}" cy="{y}" {paint}><title>{escape(figure.name)}</title></circle>'


def _cross(figure: Figure) -> str:
    x, y = figure.at
    return (
        f'<path d="M{x - 300},{y - 300}l600,600m0,-600l-600,600" stroke="{_SIDES[figure.owner]}" stroke-width="110"/>'
    )


def _names(position: Snapshot, table: Rect) -> Iterable[str]:
    """One name for each entry of a list, above its figures and clear of the markers and the other names."""
    entries: dict[tuple[str, int], list[Figure]] = {}
    for unit in position.units:
        if figures := [f for f in map(position.figures.__getitem__, unit.figures) if f.status == ON_TABLE]:
            entries.setdefault((unit.owner, figures[-1].profile), figures)
    size = table.width // 65
    taken = [(marker.at[0], marker.at[1] + shift, size) for marker in position.affairs.markers for shift in (0, size)]
    for figures in entries.values():
        top = min(figure.at[1] - figure.radius for figure in figures)
        x, y = table.nearest((middle([figure.at for figure in figures])[0], top - size // 3), size)
        name = position.units[figures[0].unit].name
        half = len(name) * size * 3 // 10
        while any(abs(x - other_x) < half + reach and abs(y - other_y) < size for other_x, other_y, reach in taken):
            y += size if top < table.depth // 8 else -size
        taken.append((x, y, half))
        paint = f'font-size="{size}" stroke="#fff" stroke-width="{size // 5}" paint-order="stroke"'
        yield f'<text x="{x}" y="{y}" {paint}>{escape(name)}</text>'
