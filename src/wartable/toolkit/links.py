"""Units that are locked together in a fight. Each has a mark for every enemy that it is linked to."""

from collections.abc import Callable, Iterable

from wartable.engine.records import ON_TABLE, UnitId
from wartable.engine.state import State


def linked(state: State, unit: UnitId) -> list[UnitId]:
    foes = (int(mark.removeprefix("foe_")) for mark in state.units[unit].marks if mark.startswith("foe_"))
    return sorted(foe for foe in foes if state.status(foe) == ON_TABLE)


def link(state: State, unit: UnitId, enemy: UnitId, *, locked: bool = True) -> None:
    state.mark_unit(unit, **{f"foe_{enemy}": locked})
    state.mark_unit(enemy, **{f"foe_{unit}": locked})


def refresh(state: State) -> None:
    """Keep the mark `engaged` true, for its badge."""
    for unit in state.units:
        if (engaged := bool(linked(state, unit.id))) != ("engaged" in unit.marks):
            state.mark_unit(unit.id, engaged=engaged)


def whole_combat(
    state: State, unit: UnitId, foes: Callable[[State, UnitId], Iterable[UnitId]] = linked
) -> list[UnitId]:
    """Every unit, of either side, that is joined to this one by any chain."""
    found = [unit]
    for each in found:
        found += [foe for foe in foes(state, each) if foe not in found]
    return found
