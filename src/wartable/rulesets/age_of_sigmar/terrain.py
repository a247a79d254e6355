"""What scenery does to movement, sight and saves. The traits are given to each kind of piece in data/scenarios.toml."""

from wartable.engine.records import UnitId
from wartable.engine.state import State, per_position, per_terrain, per_unit
from wartable.geometry.course import terms
from wartable.geometry.ground import Footing
from wartable.geometry.lengths import FAR, Length
from wartable.geometry.shapes import Discs, Integers
from wartable.geometry.sight import Opacity, Sight


@per_terrain
def on_foot(state: State) -> Integers:
    return terms(state.ground, barred=state.ground.having("impassable"), climbed=state.ground.having("climbed"))


@per_terrain
def in_flight(state: State) -> Integers:
    return terms(state.ground, no_stopping=state.ground.having("impassable"))


@per_terrain
def _opacity(state: State) -> Integers:
    return state.ground.having("blocking") * int(Opacity.SOLID) + state.ground.having("dense") * int(Opacity.DENSE)


def sight(state: State) -> Sight:
    return Sight(state.bases, state.ground, _opacity(state))


@per_position
def seen_at(state: State, unit: UnitId, target: UnitId) -> list[Length]:
    """For each of a unit's models, the gap to the nearest model of the target that it sees, or FAR."""
    gaps: list[Length] = sight(state).nearest_seen(state.discs(unit), state.discs(target), FAR).tolist()
    return gaps


def _sheltered(state: State, discs: Discs) -> int:
    return int(((state.ground.footing(discs) >= int(Footing.MOSTLY)) @ state.ground.having("cover")).sum())


def shelters(state: State, discs: Discs) -> bool:
    return _sheltered(state, discs) == len(discs)


@per_unit
def sheltered_models(state: State, unit: UnitId) -> int:
    return _sheltered(state, state.discs(unit))


def in_cover(state: State, unit: UnitId) -> bool:
    return sheltered_models(state, unit) == len(state.units[unit].figures)
