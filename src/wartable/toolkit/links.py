"""Units that are locked together in a fight. Each has a mark for every enemy that it is linked to."""

from collections.abc import Callable, Iterable

from wartable.engine.marks import Flag
from wartable.engine.records import ON_TABLE, UnitId
from wartable.engine.state import State

FOE = Flag("foe")
"""About each enemy that the unit is linked to."""
ENGAGED = Flag("engaged")


def linked(state: State, unit: UnitId) -> list[UnitId]:
    """A unit that fell and came again has lost its half of the link."""
    foes = FOE.subjects(state, unit)
    return [foe for foe in foes if state.status(foe) == ON_TABLE and FOE.about(unit).is_on(state, foe)]


def link(state: State, unit: UnitId, enemy: UnitId, *, locked: bool = True) -> None:
    FOE.about(enemy).set(state, unit, to=locked)
    FOE.about(unit).set(state, enemy, to=locked)


def refresh(state: State) -> None:
    """Call it after linking: it keeps the mark `ENGAGED` true."""
    for unit in state.units:
        if unit.marks:
            ENGAGED.set(state, unit.id, to=bool(linked(state, unit.id)))


def whole_combat(
    state: State, unit: UnitId, foes: Callable[[State, UnitId], Iterable[UnitId]] = linked
) -> list[UnitId]:
    """Every unit, of either side, that is joined to this one by any chain."""
    found = [unit]
    for each in found:
        found += [foe for foe in foes(state, each) if foe not in found]
    return found
