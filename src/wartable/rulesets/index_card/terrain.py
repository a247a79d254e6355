"""Heights, sight and engagement. The traits are given to each kind of piece in data/scenarios.toml."""

import math

import numpy as np

from wartable.engine.records import FigureId
from wartable.engine.sides import other
from wartable.engine.state import State, per_position, per_terrain
from wartable.geometry.course import terms
from wartable.geometry.fields import Field, grid_discs
from wartable.geometry.ground import Footing
from wartable.geometry.lengths import FAR, INCH, TOLERANCE, Length
from wartable.geometry.shapes import Discs, Flags, Floats, Integers, Point
from wartable.geometry.sight import Opacity, Sight
from wartable.rulesets.index_card.figures import RADIUS
from wartable.toolkit.singles import side_of, standing

ENGAGED = INCH
WITHIN_REACH_IN_HEIGHT = INCH
AGAINST = INCH // 10
"""A base this near a bank or a low wall is against it."""

DELAY = 1.5
"""Extra cost of an inch at a bank or a low wall, for the move that it ends or takes up."""

_OPACITY = {"blocking": Opacity.SOLID, "dense": Opacity.DENSE}


@per_terrain
def _opacity(state: State) -> Integers:
    return np.array([sum(_OPACITY.get(trait, 0) for trait in piece.traits) for piece in state.ground.pieces], np.int64)


def sees(state: State, looker: FigureId, targets: list[FigureId], reach: Length) -> list[FigureId]:
    """Centre to centre, past terrain and every other figure."""
    sight, bases = Sight(state.bases, state.ground, _opacity(state)), state.bases
    gaps = sight.nearest_seen(bases.take(targets, axis=0), bases[looker : looker + 1], reach, tangents=False).tolist()
    return [target for target, gap in zip(targets, gaps, strict=True) if gap < FAR]


@per_terrain
def _has_heights(state: State) -> bool:
    return bool(state.ground.having("raised", "ramp").any())


def heights(state: State, discs: Discs) -> Integers:
    """A ramp (a ladder or stairs) is drawn lying flat, and rises from its outline's first side to the opposite one."""
    found = np.zeros(len(discs), dtype=np.int64)
    if _has_heights(state):
        raised = state.ground.having("raised", "ramp")
        on = state.ground.footing(discs) >= int(Footing.MOSTLY)
        for index in np.flatnonzero(raised & on.any(axis=0)).tolist():
            piece, inside = state.ground.pieces[index], on[:, index]
            foot, rise = np.array(piece.outline[0]), np.subtract(piece.outline[-1], piece.outline[0])
            share = (discs[inside, :2] - foot) @ rise / (rise @ rise) if "ramp" in piece.traits else 1
            found[inside] = piece.height * share
    return found


def _ramps_under(state: State, discs: Discs) -> Flags:
    found: Flags = (state.ground.footing(discs) >= int(Footing.MOSTLY)) & state.ground.having("ramp")
    return found


def engaging(state: State, discs: Discs, others: Discs) -> Flags:
    """Whether each of `discs` (rows) would be engaged with each of `others` (columns)."""
    apart = np.hypot(discs[:, None, 0] - others[:, 0], discs[:, None, 1] - others[:, 1])
    near: Flags = apart - discs[:, None, 2] - others[:, 2] < ENGAGED - TOLERANCE
    if _has_heights(state) and near.any():
        level = np.abs(heights(state, discs)[:, None] - heights(state, others)) <= WITHIN_REACH_IN_HEIGHT
        near &= level | (_ramps_under(state, discs) @ _ramps_under(state, others).T)
    return near


@per_position
def engagements(state: State) -> dict[FigureId, list[FigureId]]:
    """Each engaged figure's enemies."""
    red, blue = standing(state, "red"), standing(state, "blue")
    found: dict[FigureId, list[FigureId]] = {}
    for i, j in np.argwhere(engaging(state, state.bases.take(red, axis=0), state.bases.take(blue, axis=0))).tolist():
        found.setdefault(red[i], []).append(blue[j])
        found.setdefault(blue[j], []).append(red[i])
    return found


def enemies_near(state: State, figure: FigureId, reach: Length) -> list[FigureId]:
    gaps = state.gaps(figure)
    return [enemy for enemy in standing(state, other(side_of(state, figure))) if gaps[enemy] <= reach]


def against(state: State, figure: FigureId) -> Flags:
    """The pieces that a figure is in or against."""
    disc = state.bases[figure : figure + 1] + np.array((0, 0, AGAINST, 0))
    found: Flags = state.ground.footing(disc)[0] > 0
    return found


def closed_to(state: State, mounted: bool) -> Flags:
    """What a figure cannot enter in any way."""
    return state.ground.having("impassable", "ramp", "raised") if mounted else state.ground.having("impassable")


@per_terrain
def walking_terms(state: State) -> dict[tuple[bool, bool], Integers]:
    """By whether a figure is mounted, and whether it is going over a low wall or a ledge."""
    ground = state.ground
    edges, slow = ground.having("low", "ledge"), ground.having("slow", "river", "ramp")
    return {
        (mounted, over): terms(
            ground, barred=closed_to(state, mounted) | (edges & (not over)), no_stopping=edges, slow=slow
        )
        for mounted in (False, True)
        for over in (False, True)
    }


@per_terrain
def _going(state: State) -> dict[bool, Floats]:
    """By whether a figure is mounted."""
    ground = state.ground
    footing = ground.footing(grid_discs(state.setup.scenario.table, RADIUS))
    touching, inside = footing > 0, footing >= int(Footing.MOSTLY)
    going = 1.0 + inside @ ground.having("slow", "river", "ramp") + DELAY * (touching @ ground.having("low", "river"))
    return {
        mounted: np.where(touching @ (closed_to(state, mounted) | ground.having("ledge")), math.inf, going)
        for mounted in (False, True)
    }


@per_position
def way_to(state: State, mounted: bool, goals: tuple[Point, ...]) -> Field:
    """The way across the whole table, by bridge, ladder or gate."""
    return Field(state.setup.scenario.table, _going(state)[mounted], goals)
