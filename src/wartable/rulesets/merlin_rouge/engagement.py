"""Who is in Combat with whom. A link outlasts any casualties, until a unit is gone or is moved by a spell."""

from wartable.engine.play import Play
from wartable.engine.records import FigureId, UnitId
from wartable.engine.state import State
from wartable.geometry.lengths import FAR, inches
from wartable.rulesets.merlin_rouge.profiles import KEEP_FROM_ENEMY
from wartable.rulesets.merlin_rouge.units import Troop, some_of, troop
from wartable.table import Model, table_of
from wartable.table.orders import Formation
from wartable.toolkit import links
from wartable.toolkit.enemies import enemy_units

foes = links.linked

ASTRAY = inches(6)
"""No casualty leaves so wide a gap in a unit, so a model beyond it was put there by the umpire."""


def relink(state: State, unit: UnitId) -> None:
    """After a charge or a spell has moved a unit, it is in Combat with every enemy that it is too near to."""
    table = table_of(state)
    for enemy in enemy_units(state, unit):
        links.link(state, unit, enemy, locked=table.closer_than(unit, enemy, KEEP_FROM_ENEMY))
    links.refresh(state)


def after_edit(play: Play, unit: UnitId) -> None:
    """An umpire's move can start or end a Combat. A wound, like any casualty, leaves the survivors in it."""
    if any(event.draft.paths for event in play.events):
        relink(play.state, unit)
    links.refresh(play.state)


def in_the_fight(state: State, unit: UnitId) -> tuple[FigureId, ...]:
    """All of a unit's figures, but for any that the umpire has moved away from their comrades in Combat."""
    table = table_of(state)
    if not foes(state, unit) or table.holds_formation(unit, Formation(ASTRAY)):
        return state.units[unit].figures
    found = [figure for foe in foes(state, unit) for figure in _front_rank(state, unit, foe)]
    for figure in found:
        found += [each for each in table.models_within(unit, Model(figure), ASTRAY) if each not in found]
    return tuple(sorted(set(found)))


def _front_rank(state: State, unit: UnitId, foe: UnitId) -> list[FigureId]:
    """The models beside a foe or, where casualties have opened a gap, the next nearest."""
    ranks = (table_of(state).models_within(unit, foe, gap) for gap in (KEEP_FROM_ENEMY, ASTRAY, FAR))
    return next(filter(None, ranks), [])


def fighters(state: State, unit: UnitId) -> Troop:
    figures = in_the_fight(state, unit)
    return troop(state, unit) if figures == state.units[unit].figures else some_of(state, figures)


def touches_enemy(state: State, figure: FigureId) -> bool:
    table = table_of(state)
    return any(table.in_contact(Model(figure), foe) for foe in foes(state, state.figures[figure].unit))
