"""Fits a scenario to a table of another size."""

from msgspec.structs import replace

from wartable.engine.setup import Scenario
from wartable.errors import SetupError
from wartable.geometry.lengths import INCH, Length, in_inches, inches
from wartable.geometry.shapes import Point, Rect
from wartable.geometry.zones import Zone, turned
from wartable.toolkit.zone_plans import rescaled

SMALLEST_TABLE = inches(20)
LARGEST_TABLE = inches(240)


def resized(scenario: Scenario, size: Point, zone_depth: Length | None = None) -> Scenario:
    """The scenario on another table. Its markers keep their places in proportion, and terrain its density."""
    table = Rect(0, 0, *size)
    old = scenario.table
    if table != old and scenario.pieces:
        raise SetupError(f"{scenario.title} has fixed terrain, so its table cannot change size.")
    if not all(SMALLEST_TABLE <= length <= LARGEST_TABLE for length in size):
        raise SetupError(f"Each side of a table is from {in_inches(SMALLEST_TABLE)} to {in_inches(LARGEST_TABLE)}.")

    def zone(was: Zone) -> Zone:
        if not zone_depth and not _are_lines(scenario):
            return rescaled(was, old, table)
        along_the_top = was.width >= was.depth
        extent, usual = (table.depth, was.depth) if along_the_top else (table.width, was.width)
        depth = zone_depth or min(
            extent // 3, max(usual, usual * extent // (old.depth if along_the_top else old.width))
        )
        if not 3 * INCH <= depth <= extent // 2 - 3 * INCH:
            raise SetupError(f"On this table a zone is from 3 in to {in_inches(extent // 2 - 3 * INCH)} deep.")
        if along_the_top:
            return Zone(0, 0, table.right, depth) if was.top == 0 else Zone(0, extent - depth, table.right, extent)
        return Zone(0, 0, depth, table.bottom) if was.left == 0 else Zone(extent - depth, 0, extent, table.bottom)

    share = table.width * table.depth / (old.width * old.depth)
    return replace(
        scenario,
        table=table,
        zones=(zone(scenario.zones[0]), zone(scenario.zones[1])),
        markers=tuple((x * table.right // old.right, y * table.bottom // old.bottom) for x, y in scenario.markers),
        scatter=tuple(replace(each, pairs=round(each.pairs * share)) for each in scenario.scatter),
    )


def _are_lines(scenario: Scenario) -> bool:
    """Whether the zones are like boxes, longer than they are deep, that face each other from opposite edges."""
    one, another = scenario.zones
    on_edge = one.top == 0 or another.top == 0 if one.width > one.depth else one.left == 0 or another.left == 0
    return on_edge and not one.rings and one.width != one.depth and another == turned(one, scenario.table)
