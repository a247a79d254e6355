"""Heights and engagement for bases that may stand anywhere, and the way across the whole table."""

import math

import numpy as np

from wartable.engine.state import State, per_layout, per_terrain
from wartable.geometry.fields import Field, grid_discs
from wartable.geometry.shapes import Discs, Flags, Floats, Integers, Point
from wartable.rulesets.index_card import terrain
from wartable.rulesets.index_card.units import RADIUS
from wartable.table.measured import heights as levels
from wartable.table.measured.ground import FOOTING, pieces

ENGAGED = terrain.ENGAGED.closer_than

DELAY = 1.5
"""The extra cost of an inch at a bank or a low wall, for the move that it ends or takes up."""


def heights(state: State, discs: Discs) -> Integers:
    return levels.heights(state, discs, terrain.LEVELS)


def engaging(state: State, discs: Discs, others: Discs) -> Flags:
    """Whether each of `discs` (rows) would be engaged with each of `others` (columns)."""
    return levels.engaging(state, discs, others, terrain.ENGAGED)


@per_terrain
def _grid_footing(state: State) -> Integers:
    return state.ground.footing(grid_discs(state.setup.scenario.table, RADIUS))


@per_terrain
def _costs(state: State, mounted: bool) -> Floats:
    """What an inch costs at each spot of the grid."""
    touching = _grid_footing(state) > 0
    inside = _grid_footing(state) >= FOOTING["mostly"]
    costs = 1.0 + inside @ pieces(state, terrain.SLOW) + DELAY * (touching @ pieces(state, ("low", "river")))
    return np.where(touching @ pieces(state, (*terrain.closed_to(mounted=mounted), "ledge")), math.inf, costs)


@per_layout
def way_to(state: State, mounted: bool, goals: tuple[Point, ...]) -> Field:
    """The way across the whole table, by bridge, ladder or gate."""
    return Field(state.setup.scenario.table, _costs(state, mounted), goals)
