"""A rule set's words for terrain, as the arrays that geometry reads."""

import numpy as np

from wartable.engine.state import State, per_terrain
from wartable.geometry.course import terms
from wartable.geometry.ground import Footing
from wartable.geometry.shapes import Flags, Integers, Piece
from wartable.geometry.sight import Opacity, Sight
from wartable.table.terrain import Extent, Gait, OfKind, Sightlines, Tall, Terrain

FOOTING: dict[Extent, int] = {
    "partly": int(Footing.PARTLY),
    "mostly": int(Footing.MOSTLY),
    "wholly": int(Footing.WHOLLY),
}


@per_terrain
def pieces(state: State, terrain: Terrain) -> Flags:
    """For each piece, whether it is such terrain. The array is shared: do not change it."""
    return np.array([any(_has(piece, trait) for trait in terrain) for piece in state.ground.pieces], dtype=np.bool_)


@per_terrain
def piece_numbers(state: State, terrain: Terrain) -> frozenset[int]:
    """The places of the same pieces in the list."""
    return frozenset(pieces(state, terrain).nonzero()[0].tolist())


def _has(piece: Piece, trait: str | Tall | OfKind) -> bool:
    if isinstance(trait, str):
        return trait in piece.traits
    if isinstance(trait, OfKind):
        return piece.kind == trait.kind
    return trait.trait in piece.traits and trait.over < piece.height <= trait.up_to


@per_terrain
def terms_of(state: State, gait: Gait) -> Integers:
    """How each piece treats a model with that gait. The array is shared: do not change it."""
    return terms(
        state.ground,
        barred=pieces(state, gait.barred),
        no_stopping=pieces(state, gait.no_stopping),
        climbed=pieces(state, gait.climbed),
        slow=pieces(state, gait.slow),
    )


@per_terrain
def _opacity(state: State, lines: Sightlines) -> Integers:
    solid = pieces(state, lines.solid)
    dense = pieces(state, lines.dense)
    low = pieces(state, lines.low) & ~solid & ~dense  # what blocks sight needs no second way to screen
    found: Integers = (
        solid * int(Opacity.SOLID)
        + dense * int(Opacity.DENSE)
        + low * int(Opacity.LOW)
        + pieces(state, lines.deep) * int(Opacity.DEEP)
        + pieces(state, lines.vantage) * int(Opacity.VANTAGE)
    )
    return found.astype(np.int64)


def sight(state: State, lines: Sightlines) -> Sight:
    return Sight(state.bases if lines.units_block else state.bases[:0], state.ground, _opacity(state, lines))
