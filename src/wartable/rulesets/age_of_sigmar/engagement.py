"""Who is fighting whom: those linked by a charge (H5 and H6) or, in the standard game, any enemies within 3 in."""

from wartable.engine.records import UnitId
from wartable.engine.sides import other
from wartable.engine.state import State, per_position
from wartable.geometry.lengths import Length, inches, within
from wartable.rulesets.age_of_sigmar.rules import house
from wartable.rulesets.age_of_sigmar.troops import numbers
from wartable.toolkit import links


def berth(state: State) -> Length:
    return inches(numbers(state).keep_from_enemy)


def enemies_within(state: State, unit: UnitId, reach: Length) -> list[UnitId]:
    """Nearest first."""
    gaps = state.gaps(unit)
    enemies = state.units_of(other(state.units[unit].controller))
    return sorted((enemy.id for enemy in enemies if within(gaps[enemy.id], reach)), key=gaps.__getitem__)


@per_position
def foes(state: State, unit: UnitId) -> list[UnitId]:
    if not state.units[unit].figures:
        return []
    if house.in_force(state.setup.options, "charges"):
        return links.linked(state, unit)
    return enemies_within(state, unit, berth(state))


def combat_of(state: State, unit: UnitId) -> list[UnitId]:
    return links.whole_combat(state, unit, foes)


def break_off(state: State, unit: UnitId) -> None:
    for foe in links.linked(state, unit):
        links.link(state, unit, foe, locked=False)
    links.refresh(state)


def drop_distant_links(state: State) -> None:
    for unit in state.units_of("red"):
        for foe in links.linked(state, unit.id):
            if not within(state.gaps(unit.id)[foe], berth(state)):
                links.link(state, unit.id, foe, locked=False)
    links.refresh(state)
