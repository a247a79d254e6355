"""The strip along an edge of the table in which reinforcements are set down."""

from dataclasses import replace

from wartable.engine.state import State
from wartable.geometry.lengths import Length
from wartable.geometry.shapes import Rect
from wartable.rulesets.index_card import siege
from wartable.table.figures import GroupOrder
from wartable.table.measured.figure_answers import group_placing
from wartable.table.measured.placing import GroupPlace


def along_edge(edge: str, depth: Length, state: State, order: GroupOrder) -> GroupPlace:
    """In a siege, each side keeps to its own side of the wall."""
    placing = group_placing(state, order)
    ground = state.setup.scenario.table
    if siege.is_siege(state):
        wall = state.affairs.zones[siege.DEFENDER].bottom
        outside = placing.side == siege.ATTACKER
        ground = Rect(0, wall, ground.right, ground.bottom) if outside else Rect(0, 0, ground.right, wall)
    zone, facing = {
        "north": (Rect(0, ground.top, ground.right, ground.top + depth), (0, 1)),
        "east": (Rect(ground.right - depth, ground.top, ground.right, ground.bottom), (-1, 0)),
        "south": (Rect(0, ground.bottom - depth, ground.right, ground.bottom), (0, -1)),
        "west": (Rect(0, ground.top, depth, ground.bottom), (1, 0)),
    }[edge]
    return replace(placing, zone=zone, facing=facing)
