"""Who is in Combat with whom. A link outlasts any casualties, until a unit is gone or is moved by a spell."""

from wartable.engine.records import ON_TABLE, FigureId, UnitId
from wartable.engine.sides import other
from wartable.engine.state import State
from wartable.geometry import measure
from wartable.geometry.lengths import closer_than, inches, touching
from wartable.rulesets.merlin_rouge.profiles import BASE

KEEP_FROM_ENEMY = inches(BASE.keep_from_enemy)


def foes(state: State, unit: UnitId) -> list[UnitId]:
    linked = (int(mark.removeprefix("foe_")) for mark in state.units[unit].marks if mark.startswith("foe_"))
    return sorted(foe for foe in linked if state.status(foe) == ON_TABLE)


def relink(state: State, unit: UnitId) -> None:
    """After a charge or a spell has moved a unit, it is in Combat with every enemy that it is too near to."""
    gaps = state.gaps(unit)
    for enemy in state.units_of(other(state.units[unit].controller)):
        near = closer_than(gaps[enemy.id], KEEP_FROM_ENEMY)
        state.mark_unit(unit, **{f"foe_{enemy.id}": near})
        state.mark_unit(enemy.id, **{f"foe_{unit}": near})
    refresh(state)


def refresh(state: State) -> None:
    """Keep the badge true."""
    for unit in state.units:
        if (engaged := bool(foes(state, unit.id))) != ("engaged" in unit.marks):
            state.mark_unit(unit.id, engaged=engaged)


def whole_combat(state: State, unit: UnitId) -> list[UnitId]:
    """Every unit, of either side, that is linked to this one by any chain."""
    found = [unit]
    for each in found:
        found += [foe for foe in foes(state, each) if foe not in found]
    return found


def touches(state: State, figure: FigureId, others: list[FigureId] | tuple[FigureId, ...]) -> bool:
    return touching(measure.gap(state.bases[figure : figure + 1], state.bases.take(others, axis=0)))
