"""What players call the deployment zones of a scenario, on any table."""

from wartable.engine.setup import Scenario
from wartable.geometry.shapes import Rect


def edge_names(scenario: Scenario) -> list[str]:
    """The edge that each zone lies along."""
    return [_edge_name(zone, scenario.table) for zone in scenario.zones]


def _edge_name(zone: Rect, table: Rect) -> str:
    across = zone.centre[0] - table.centre[0]
    down = zone.centre[1] - table.centre[1]
    if abs(across) > abs(down):
        return "east" if across > 0 else "west"
    return "south" if down > 0 else "north"
