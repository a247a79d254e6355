"""What terrain does to sight, cover and footing. The traits are given to each kind of piece in data/scenarios.toml."""

import numpy as np

from wartable.engine.records import UnitId
from wartable.engine.state import State, per_position, per_terrain, per_unit
from wartable.geometry.course import terms
from wartable.geometry.ground import Footing
from wartable.geometry.lengths import FAR, Length
from wartable.geometry.shapes import Flags, Integers
from wartable.geometry.sight import Opacity, Sight

_OPACITY = {"blocking": Opacity.SOLID, "dense": Opacity.DENSE, "deep": Opacity.DEEP}


@per_terrain
def _opacity(state: State) -> Integers:
    return np.array([sum(_OPACITY.get(trait, 0) for trait in piece.traits) for piece in state.ground.pieces], np.int64)


@per_terrain
def going(state: State) -> dict[str, Integers]:
    """Terms for those who are "walking", "sure-footed" or "flying". Nothing crosses fire."""
    ground = state.ground
    barred = ground.having("impassable", "fire")
    return {
        "walking": terms(ground, barred=barred, climbed=ground.having("obstacle"), slow=ground.having("rough")),
        "sure-footed": terms(ground, barred=barred, no_stopping=ground.having("obstacle")),
        "flying": terms(ground, barred=ground.having("fire"), no_stopping=ground.having("impassable", "obstacle")),
    }


@per_position
def gaps_seen(state: State, unit: UnitId, target: UnitId) -> list[Length]:
    """From each of a unit's models to the nearest of the target's that it sees; FAR if it sees none."""
    sight = Sight(state.bases, state.ground, _opacity(state))
    gaps: list[Length] = sight.nearest_seen(state.discs(unit), state.discs(target), FAR, tangents=False).tolist()
    return gaps


def seen_at(state: State, unit: UnitId, target: UnitId) -> Length:
    return min(gaps_seen(state, unit, target))


@per_unit
def _inside(state: State, unit: UnitId) -> Flags:
    return state.ground.footing(state.discs(unit)) >= int(Footing.MOSTLY)


def _half(flags: Flags) -> bool:
    return 2 * int(flags.sum()) >= len(flags)


@per_unit
def in_rough(state: State, unit: UnitId) -> bool:
    return _half(_inside(state, unit) @ state.ground.having("rough"))


@per_position
def in_cover(state: State, unit: UnitId, shooter: UnitId) -> bool:
    obstacles = Sight(state.bases[:0], state.ground, state.ground.having("obstacle") * int(Opacity.LOW))
    behind = obstacles.screened(state.discs(shooter), state.discs(unit))
    return _half(behind | _inside(state, unit) @ state.ground.having("cover"))
