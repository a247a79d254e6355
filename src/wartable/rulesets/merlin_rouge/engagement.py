"""Who is in Combat with whom. A link outlasts any casualties, until a unit is gone or is moved by a spell."""

from wartable.engine.records import FigureId, UnitId
from wartable.engine.sides import other
from wartable.engine.state import State
from wartable.geometry import measure
from wartable.geometry.lengths import closer_than, touching
from wartable.rulesets.merlin_rouge.profiles import KEEP_FROM_ENEMY
from wartable.toolkit import links

foes = links.linked


def relink(state: State, unit: UnitId) -> None:
    """After a charge or a spell has moved a unit, it is in Combat with every enemy that it is too near to."""
    gaps = state.gaps(unit)
    for enemy in state.units_of(other(state.units[unit].controller)):
        links.link(state, unit, enemy.id, locked=closer_than(gaps[enemy.id], KEEP_FROM_ENEMY))
    links.refresh(state)


def touches(state: State, figure: FigureId, others: list[FigureId] | tuple[FigureId, ...]) -> bool:
    return touching(measure.gap(state.bases[figure : figure + 1], state.bases.take(others, axis=0)))
