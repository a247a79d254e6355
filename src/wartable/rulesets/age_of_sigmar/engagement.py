"""Who is fighting whom: those linked by a charge (H5 and H6) or, in the standard game, any enemies within 3 in."""

from wartable.engine.play import Play
from wartable.engine.records import UnitId
from wartable.engine.state import State, per_battle
from wartable.geometry.lengths import INCH, TOLERANCE, Length, in_inches, inches
from wartable.rulesets.age_of_sigmar.rules import house
from wartable.rulesets.age_of_sigmar.units import numbers
from wartable.table import table_of
from wartable.toolkit import links
from wartable.toolkit.enemies import enemy_units

LINK = inches(1)
"""The widest gap in a unit that keeps its coherency."""
BASED = INCH // 2
"""This near counts as contact (H1)."""
SMALLEST_GAP = 2 * TOLERANCE + 1
"""The least difference that a tape measure shows."""


@per_battle
def berth(state: State) -> Length:
    """How far a unit keeps from the enemy unless it charges."""
    return inches(numbers(state).keep_from_enemy)


def enemies_within(state: State, unit: UnitId, reach: Length) -> list[UnitId]:
    """The nearest comes first."""
    table = table_of(state)
    return table.nearest_first(unit, table.units_within(unit, enemy_units(state, unit), reach))


def foes(state: State, unit: UnitId) -> list[UnitId]:
    """Whom the unit is fighting."""
    if not state.units[unit].figures:
        return []
    if not house.in_force(state.setup.options, "charges"):
        return enemies_within(state, unit, berth(state))
    return links.linked(state, unit) if links.ENGAGED.is_on(state, unit) else []


def combat_of(state: State, unit: UnitId) -> list[UnitId]:
    return links.whole_combat(state, unit, foes)


def opponents(state: State, unit: UnitId) -> list[UnitId]:
    """Whom it may strike, if they are in reach: any enemy in its combat or, in the standard game, any at all."""
    if not house.in_force(state.setup.options, "charges"):
        return enemy_units(state, unit)
    combat = combat_of(state, unit)
    return [enemy for enemy in enemy_units(state, unit) if enemy in combat]


def link_neighbours(state: State, unit: UnitId) -> None:
    """Enemies within 3 in of each other in this unit's combat stay in it, even if the unit that joined them falls."""
    if not house.in_force(state.setup.options, "charges"):
        return
    combat = combat_of(state, unit)
    if len(combat) < 4:  # in a smaller one, every pair of enemies is linked already
        return
    for one in combat:
        for enemy in enemies_within(state, one, berth(state)):
            if enemy in combat and enemy not in links.linked(state, one):
                links.link(state, one, enemy)


def break_off(state: State, unit: UnitId) -> None:
    for foe in links.linked(state, unit):
        links.link(state, unit, foe, locked=False)
    links.refresh(state)


def _part_from_distant_foes(state: State, unit: UnitId) -> list[UnitId]:
    distant = [foe for foe in links.linked(state, unit) if not table_of(state).within(unit, foe, berth(state))]
    for foe in distant:
        links.link(state, unit, foe, locked=False)
    return distant


def drop_distant_links(state: State) -> None:
    engaged = links.ENGAGED.holders(state)
    for unit in engaged:
        if state.units[unit].figures:
            _part_from_distant_foes(state, unit)
    if engaged:
        links.refresh(state)


def after_edit(play: Play, unit: UnitId) -> None:
    """A unit that an umpire has taken away from a foe stops fighting it at once."""
    state = play.state
    record = state.units[unit]
    if record.figures and table_of(state).measures:
        for foe in _part_from_distant_foes(state, unit):
            reasons = (house.LOCKED.unmet(f"over {in_inches(berth(state))} apart"),)
            template = "{unit} and {foe} were no longer fighting."
            play.tell(template, reasons=reasons, unit=record.name, foe=state.units[foe].name)
    links.refresh(state)
