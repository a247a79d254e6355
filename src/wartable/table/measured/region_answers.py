"""Draws the regions that missions name, and measures against them."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Literal

from wartable.engine.prompts import Circle
from wartable.engine.records import FigureId, Marker, UnitId
from wartable.engine.setup import Scenario
from wartable.engine.sides import Side, other
from wartable.engine.state import State
from wartable.geometry.lengths import Length, in_inches, inches, within
from wartable.geometry.shapes import Point, Rect, distance
from wartable.geometry.zones import Shape, Zone, common, outside, zone_of
from wartable.table.measured.edges import backward
from wartable.table.measured.ground import pieces
from wartable.table.measured.placing import MarkerPlace, facing
from wartable.table.orders import MarkerOrder
from wartable.table.regions import Region, RegionQuestions

MARKER_RADIUS = inches(0.5)

_QUARTERS = ("north-west", "north-east", "south-west", "south-east")


def area_of(state: State, region: Region) -> Zone | None:
    return area_on(state.setup.scenario, state.affairs.zones, region)


def area_on(scenario: Scenario, zones: Mapping[Side, Zone], region: Region) -> Zone | None:
    """A region's ground, with the sides in those `zones`. None if it has none, as between zones that meet."""
    table = scenario.table
    whose, _, part = region.where.partition("-")
    if whose in ("own", "enemy"):
        side = region.side if whose == "own" else other(region.side)
        return _area_of_side(scenario, zones, side, part, region.within)
    match region.where:
        case "table":
            return Zone.of(table)
        case "between":
            return outside(scenario.zones, table)
        case "centre":
            return _drawn((Shape((table.centre,), max(region.within, MARKER_RADIUS)),), table)
        case "any-edge":
            inner = _inset(table, region.within)
            return _drawn((Shape.box(table), Shape.box(inner, hole=True)), table) if inner else Zone.of(table)
    return _quarter(table, region.where)


def _area_of_side(scenario: Scenario, zones: Mapping[Side, Zone], side: Side, part: str, depth: Length) -> Zone | None:
    table = scenario.table
    zone = zones[side]
    if part == "zone":
        return zone
    if part == "front":
        between = outside(scenario.zones, table) or zones[other(side)]
        return common(zone, between.grown(depth, table), table)
    across, down = backward(facing(zones, side))
    extent = table.width if across else table.depth
    depth = extent // 2 if part == "half" else min(depth, extent)
    start, end = (0, depth) if across + down < 0 else (extent - depth, extent)
    return Zone(start, 0, end, table.bottom) if across else Zone(0, start, table.right, end)


def marker_spots(scenario: Scenario, pattern: Literal["centre", "quarters"]) -> list[Point]:
    table = scenario.table
    if pattern == "centre":
        return [table.centre]
    between = outside(scenario.zones, table) or Zone.of(table)
    quarters = [_quarter(table, name) for name in _QUARTERS]
    return [(common(between, quarter, table) or quarter).centre for quarter in quarters]


_drawn = lru_cache(maxsize=64)(zone_of)


def _quarter(table: Rect, name: str) -> Zone:
    x, y = table.centre
    left, right = (0, x) if name.endswith("west") else (x, table.right)
    top, bottom = (0, y) if name.startswith("north") else (y, table.bottom)
    return Zone(left, top, right, bottom)


def _inset(table: Rect, margin: Length) -> Zone | None:
    fits = 2 * margin < min(table.width, table.depth)
    return Zone(margin, margin, table.right - margin, table.bottom - margin) if fits else None


def _touches(area: Zone | None, point: Point, radius: Length) -> bool:
    return area is not None and (area.holds(point) or within(distance(area.nearest(point), point), radius))


def marker_placing(state: State, order: MarkerOrder) -> MarkerPlace:
    moved = order.moved
    area = order.region.in_words(order.side) if order.region else "between the deployment zones"
    return MarkerPlace(
        state=state,
        side=order.side,
        topic=order.topic,
        title=order.title,
        hint=order.hint,
        figures=(),
        radii=(MARKER_RADIUS,),
        zone=_ground_for(state, order),
        inside=Circle(state.affairs.markers[moved.marker].at, moved.within) if moved else None,
        area=f"{area}, over {in_inches(order.margin)} from {order.kept_from}" if order.margin else area,
        rule=order.rule,
        spacing=order.spacing,
        barred=pieces(state, order.barred),
    )


def _ground_for(state: State, order: MarkerOrder) -> Rect:
    """Where a marker's centre may be. The margin is given up if it leaves no ground, and then the region."""
    scenario = state.setup.scenario
    table = scenario.table
    for margin in (order.margin + MARKER_RADIUS, MARKER_RADIUS):
        if order.region is None or order.region.where == "between":
            ground = outside(scenario.zones, table, margin)
        else:
            ground = _part_of(state, order.region, margin)
        if ground:
            return ground
    return table


def _part_of(state: State, region: Region, margin: Length) -> Zone | None:
    """The part of a region that is `margin` inside it. A zone's front is wherever it meets the rest of the table."""
    table = state.setup.scenario.table
    area = area_of(state, region)
    if area and region.where.endswith("-zone") and (rest := outside((area,), table)):
        area = outside((rest.grown(margin, table),), table)
        margin = MARKER_RADIUS
    inner = _inset(table, margin)
    return common(area, inner, table) if area and inner else None


class MeasuredRegions(RegionQuestions):
    __slots__ = ()
    _state: State

    def models_in(self, unit: UnitId, region: Region) -> list[FigureId]:
        state = self._state
        area = area_of(state, region)
        figures = (state.figures[figure] for figure in state.units[unit].figures)
        return [figure.id for figure in figures if _touches(area, figure.at, figure.radius)]

    def marker_in(self, marker: Marker, region: Region) -> bool:
        return _touches(area_of(self._state, region), marker.at, 0)

    def set_out_markers(self, pattern: Literal["centre", "quarters"], reach: Length) -> None:
        state = self._state
        anywhere = MarkerOrder(side="red", reach=reach, spacing=0, rule="", region=Region("table", "red"))
        for spot in marker_spots(state.setup.scenario, pattern):
            clear = marker_placing(state, anywhere).plan(spot)
            state.update(markers=(*state.affairs.markers, Marker(clear.points[0] if clear else spot, reach)))
