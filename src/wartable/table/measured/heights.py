"""How high figures stand, and who is near enough to fight when height counts."""

import numpy as np

from wartable.engine.records import FigureId
from wartable.engine.state import State, per_layout, per_terrain
from wartable.geometry.lengths import TOLERANCE
from wartable.geometry.shapes import Discs, Flags, Integers
from wartable.table.figures import Engagement, Levels
from wartable.table.measured.ground import FOOTING, pieces


@per_terrain
def is_flat(state: State, levels: Levels) -> bool:
    return not pieces(state, (*levels.raised, *levels.ramps)).any()


def heights(state: State, discs: Discs, levels: Levels) -> Integers:
    """A ramp is drawn lying flat, and rises from its outline's first side to the opposite one."""
    found = np.zeros(len(discs), dtype=np.int64)
    if is_flat(state, levels):
        return found
    ramps = pieces(state, levels.ramps)
    on = state.ground.footing(discs) >= FOOTING["mostly"]
    for index in np.flatnonzero((ramps | pieces(state, levels.raised)) & on.any(axis=0)).tolist():
        piece = state.ground.pieces[index]
        inside = on[:, index]
        if ramps[index]:
            rise = np.subtract(piece.outline[-1], piece.outline[0])
            found[inside] = piece.height * ((discs[inside, :2] - piece.outline[0]) @ rise / (rise @ rise))
        else:
            found[inside] = piece.height
    return found


def _ramps_under(state: State, discs: Discs, levels: Levels) -> Flags:
    found: Flags = (state.ground.footing(discs) >= FOOTING["mostly"]) & pieces(state, levels.ramps)
    return found


def engaging(state: State, discs: Discs, others: Discs, rule: Engagement) -> Flags:
    """Whether each of `discs` (rows) would be engaged with each of `others` (columns)."""
    apart = np.hypot(discs[:, None, 0] - others[:, 0], discs[:, None, 1] - others[:, 1])
    near: Flags = apart - discs[:, None, 2] - others[:, 2] < rule.closer_than - TOLERANCE
    levels = rule.levels
    if not is_flat(state, levels) and near.any():
        level = np.abs(heights(state, discs, levels)[:, None] - heights(state, others, levels)) <= rule.height
        near &= level | (_ramps_under(state, discs, levels) @ _ramps_under(state, others, levels).T)
    return near


@per_layout
def engagements(state: State, rule: Engagement) -> dict[FigureId, list[FigureId]]:
    red = [unit.id for unit in state.units_of("red")]
    blue = [unit.id for unit in state.units_of("blue")]
    rows, columns = engaging(state, state.bases.take(red, axis=0), state.bases.take(blue, axis=0), rule).nonzero()
    found: dict[FigureId, list[FigureId]] = {}
    for row, column in zip(rows.tolist(), columns.tolist(), strict=True):
        found.setdefault(red[row], []).append(blue[column])
        found.setdefault(blue[column], []).append(red[row])
    return found
