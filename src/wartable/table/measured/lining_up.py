"""Stands two small forces face to face in the middle of a bare table, with every model in reach."""

import math
from collections.abc import Sequence

from wartable.engine.records import FigureId, UnitId
from wartable.engine.state import State
from wartable.geometry.lengths import INCH, Length
from wartable.geometry.shapes import Piece


def line_up(state: State, attackers: Sequence[UnitId], target: UnitId, gap: Length, cover: tuple[str, ...]) -> None:
    """The target's line is to the north. With `cover`, it stands inside a piece of terrain that has those traits."""
    x, y = state.setup.scenario.table.centre
    ours = [figure for unit in attackers for figure in state.units[unit].figures]
    theirs = state.units[target].figures
    pitch = 2 * max(state.figures[figure].radius for figure in (*ours, *theirs)) + 20
    if cover and not state.ground.pieces:
        left, right, top, bottom = x - 20 * INCH, x + 20 * INCH, y - 10 * INCH, y + 10
        state.set_terrain([Piece("wood", "Cover", ((left, top), (right, top), (right, bottom), (left, bottom)), cover)])
    _in_a_row(state, theirs, x, y, pitch, facing=90)
    if len(theirs) == 1 and not gap:
        _round(state, ours, theirs[0])
    else:
        _in_a_row(state, ours, x, y + gap, pitch, facing=270)


def _in_a_row(state: State, figures: Sequence[FigureId], x: Length, front: Length, pitch: Length, facing: int) -> None:
    """Their bases touch the line `front`."""
    back = -1 if facing == 90 else 1
    for place, figure in enumerate(figures):
        across = (place + 1) // 2 * (-1) ** place
        state.place([figure], [(x + across * pitch, front + back * state.figures[figure].radius)])
        _turn(state, figure, facing)


def _round(state: State, figures: Sequence[FigureId], target: FigureId) -> None:
    """Stands figures in contact with the target's front, for as many as fit."""
    centre = state.figures[target]
    for place, figure in enumerate(figures):
        radius = state.figures[figure].radius
        apart = centre.radius + radius
        angle = math.pi / 2 + (place + 1) // 2 * (-1) ** place * 2.02 * math.asin(radius / apart)
        state.place(
            [figure], [(centre.at[0] + round(apart * math.cos(angle)), centre.at[1] + round(apart * math.sin(angle)))]
        )
        _turn(state, figure, round(math.degrees(angle)) + 180)


def _turn(state: State, figure: FigureId, facing: int) -> None:
    if state.figures[figure].facing is not None:
        state.pose(figure, facing=facing)
