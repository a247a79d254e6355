"""Gaps, sight and footing, each remembered until somebody moves."""

from wartable.engine.records import FigureId, UnitId
from wartable.engine.state import State, per_layout, per_placing
from wartable.geometry import measure
from wartable.geometry.lengths import FAR, Length
from wartable.geometry.measure import Coherency
from wartable.geometry.shapes import Discs, Integers, Point, dots
from wartable.table.measured.ground import FOOTING, piece_numbers, sight
from wartable.table.measured.presence import Presence, presence, those_in
from wartable.table.orders import Formation
from wartable.table.questions import Model, Who
from wartable.table.terrain import Cover, CoverRule, Extent, Sightlines, Terrain


def discs(state: State, who: Who) -> Discs:
    return state.bases[who.figure : who.figure + 1] if isinstance(who, Model) else state.discs(who)


def figures(state: State, who: Who) -> tuple[FigureId, ...]:
    return (who.figure,) if isinstance(who, Model) else state.units[who].figures


def gaps(state: State, who: Who) -> list[Length]:
    """The gap to every unit, by id."""
    return _model_gaps(state, who) if isinstance(who, Model) else state.gaps(who)


@per_layout
def _model_gaps(state: State, model: Model) -> list[Length]:
    return measure.group_gaps(discs(state, model), state.bases, len(state.units))


def gap(state: State, one: Who, another: Who) -> Length:
    if isinstance(another, Model):
        return measure.gap(discs(state, one), discs(state, another))
    return gaps(state, one)[another]


@per_layout
def each_gap(state: State, one: Who, another: Who) -> list[Length]:
    """The gap from each of one's models to the nearest of the other's."""
    found: list[Length] = measure.gaps(discs(state, one), discs(state, another)).tolist()
    return found


@per_layout
def each_seen(state: State, looker: Who, target: Who, lines: Sightlines, reach: Length = FAR) -> list[Length]:
    """From each of the looker's models to the nearest of the target's that it sees within `reach`, or FAR."""
    seen = sight(state, lines).nearest_seen(discs(state, looker), discs(state, target), reach, tangents=lines.tangents)
    found: list[Length] = seen.tolist()
    return found


@per_layout
def units_from_point(state: State, point: Point) -> list[Length]:
    """The gap from a point to every unit, by id."""
    return measure.group_gaps(dots((point,)), state.bases, len(state.units))


@per_placing
def from_point(state: State, unit: UnitId, point: Point) -> list[Length]:
    """The gap from a point to each of a unit's models."""
    found: list[Length] = measure.gaps(state.discs(unit), dots((point,))).tolist()
    return found


@per_placing
def _unit_footing(state: State, unit: UnitId) -> Integers:
    return state.ground.footing(state.discs(unit))


def footing(state: State, who: Who) -> Integers:
    """How far each model (rows) is inside each piece (columns)."""
    return state.ground.footing(discs(state, who)) if isinstance(who, Model) else _unit_footing(state, who)


@per_placing
def standing(state: State, unit: UnitId, extent: Extent) -> Presence:
    """The pieces that a unit's models are so far inside."""
    return presence(_unit_footing(state, unit) >= FOOTING[extent])


def standing_in(state: State, who: Who, terrain: Terrain, extent: Extent) -> list[FigureId]:
    if not (wanted := piece_numbers(state, terrain)):
        return []
    present = (
        presence(footing(state, who) >= FOOTING[extent]) if isinstance(who, Model) else standing(state, who, extent)
    )
    return those_in(figures(state, who), present, wanted)


def _sheltered(state: State, inside: Integers, rule: CoverRule) -> set[int]:
    """The places in their group of the models with that footing which are inside cover."""
    enough = FOOTING["mostly" if len(inside) == 1 else rule.inside]
    covering = piece_numbers(state, rule.terrain)
    return {model for model, piece in presence(inside >= enough) if piece in covering}


def _is_enough(covered: int, models: int, rule: CoverRule) -> bool:
    return covered >= {"half": (models + 1) // 2, "most": models // 2 + 1, "all": models}[rule.share]


def would_be_covered(state: State, where: Discs, rule: CoverRule) -> bool:
    """For bots: whether a unit that stood there would be inside cover."""
    return _is_enough(len(_sheltered(state, state.ground.footing(where), rule)), len(where), rule)


@per_placing
def _unit_sheltered(state: State, unit: UnitId, rule: CoverRule) -> set[int]:
    return _sheltered(state, footing(state, unit), rule)


def sheltered(state: State, who: Who, rule: CoverRule) -> set[int]:
    return _sheltered(state, footing(state, who), rule) if isinstance(who, Model) else _unit_sheltered(state, who, rule)


def cover(state: State, target: Who, rule: CoverRule, shooter: Who | None) -> Cover:
    if _is_enough(len(sheltered(state, target, rule)), len(figures(state, target)), rule):
        return Cover.INSIDE
    return Cover.SCREENED if shooter is not None and _is_screened(state, target, rule, shooter) else Cover.OPEN


@per_layout
def _is_screened(state: State, target: Who, rule: CoverRule, shooter: Who) -> bool:
    if rule.screens is None:
        return False
    behind = sight(state, rule.screens).screened(discs(state, shooter), discs(state, target))
    covered = sheltered(state, target, rule).union(behind.nonzero()[0].tolist())
    return _is_enough(len(covered), len(behind), rule)


@per_placing
def holds_formation(state: State, unit: UnitId, formation: Formation) -> bool:
    return Coherency(*formation).holds(state.discs(unit))
