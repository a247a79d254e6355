"""Who is in Combat with whom. A link outlasts any casualties, until a unit is gone or is moved by a spell."""

from wartable.engine.play import Play
from wartable.engine.records import FigureId, UnitId
from wartable.engine.sides import other
from wartable.engine.state import State, per_unit
from wartable.geometry import measure
from wartable.geometry.lengths import closer_than, inches, touching, within
from wartable.rulesets.merlin_rouge.profiles import KEEP_FROM_ENEMY
from wartable.rulesets.merlin_rouge.units import Troop, some_of, troop
from wartable.toolkit import links

foes = links.linked

ASTRAY = inches(6)
"""No casualty leaves so wide a gap in a unit, so a model beyond it was put there by the umpire."""


def relink(state: State, unit: UnitId) -> None:
    """After a charge or a spell has moved a unit, it is in Combat with every enemy that it is too near to."""
    gaps = state.gaps(unit)
    for enemy in state.units_of(other(state.units[unit].controller)):
        links.link(state, unit, enemy.id, locked=closer_than(gaps[enemy.id], KEEP_FROM_ENEMY))
    links.refresh(state)


def after_edit(play: Play, unit: UnitId) -> None:
    """An umpire's move can start or end a Combat. A wound, like any casualty, leaves the survivors in it."""
    if any(event.draft.paths for event in play.events):
        relink(play.state, unit)
    links.refresh(play.state)


@per_unit
def _is_together(state: State, unit: UnitId) -> bool:
    return within(measure.spread(state.discs(unit))[0], ASTRAY)


def in_the_fight(state: State, unit: UnitId) -> tuple[FigureId, ...]:
    """All of a unit's figures, but for any that the umpire has moved away from their comrades in Combat."""
    figures = state.units[unit].figures
    if _is_together(state, unit) or not foes(state, unit):
        return figures
    discs = state.discs(unit)
    near = {int(measure.gaps(discs, state.discs(foe)).argmin()) for foe in foes(state, unit)}
    for _ in figures:
        gaps = measure.gaps(discs, discs.take(sorted(near), axis=0)).tolist()
        near = {index for index, gap in enumerate(gaps) if within(gap, ASTRAY)}
    return tuple(figures[index] for index in sorted(near))


def fighters(state: State, unit: UnitId) -> Troop:
    return troop(state, unit) if _is_together(state, unit) else some_of(state, in_the_fight(state, unit))


def touches(state: State, figure: FigureId, others: list[FigureId] | tuple[FigureId, ...]) -> bool:
    return touching(measure.gap(state.bases[figure : figure + 1], state.bases.take(others, axis=0)))
