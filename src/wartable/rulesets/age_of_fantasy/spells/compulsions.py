"""What a spell can force on an enemy: fatigue, a move, a loss of spell points, or a dangerous terrain test."""

from functools import partial

from msgspec.structs import replace

from wartable.engine.play import Play
from wartable.engine.records import FigureId, UnitId
from wartable.engine.rules import Reason
from wartable.engine.sides import other
from wartable.engine.state import State
from wartable.engine.steps import Step, Steps
from wartable.geometry.lengths import inches
from wartable.rulesets.age_of_fantasy import marks, morale, movement, terrain
from wartable.rulesets.age_of_fantasy.profiles import Spell
from wartable.rulesets.age_of_fantasy.spells.casters import drained, spells_of
from wartable.table import table_of
from wartable.table.orders import MoveOrder


class Compel(Step, frozen=True):
    """`spell` is an index into the caster's spells."""

    caster: FigureId
    spell: int
    target: UnitId

    def run(self, play: Play) -> Steps:
        state = play.state
        spell = spells_of(state, self.caster)[self.spell]
        if not spell.forces or not state.units[self.target].figures:
            return ()
        if spell.tests_morale and _resists(play, spell, self.target):
            return ()
        return _FORCES[spell.forces](play, spell, self.target)


def _cited(spell: Spell) -> tuple[Reason, ...]:
    return (Reason(spell.name, spell.name),)


def _resists(play: Play, spell: Spell, unit: UnitId) -> bool:
    """The spell's effect takes the place of being Shaken."""
    record = play.state.units[unit]
    _, rolled, reasons = morale.take_test(play, unit)
    template = "{unit} passed the morale test, and resisted." if rolled.result else "{unit} failed the morale test."
    play.tell(template, record.controller, dice=rolled.handfuls, reasons=(*_cited(spell), *reasons), unit=record.name)
    return bool(rolled.result)


def _tire(play: Play, spell: Spell, unit: UnitId) -> Steps:
    record = play.state.units[unit]
    marks.FATIGUED.set(play.state, unit)
    play.tell("{unit} became fatigued.", record.controller, reasons=_cited(spell), unit=record.name)
    return ()


def forced_move(state: State, spell: Spell, unit: UnitId) -> MoveOrder:
    record = state.units[unit]
    usual = movement.order(state, unit, inches(spell.amount))
    return replace(
        usual,
        side=other(record.controller),
        topic="compel",
        title=f"{spell.name}: move {record.name}",
        hint=f"You move this enemy unit up to {spell.amount} in, all its models in one straight line.",
        action=spell.name,
        straight=True,
        may_straggle=True,
        remarks=partial(movement.remarks, usual),
    )


def _move(play: Play, spell: Spell, unit: UnitId) -> Steps:
    state = play.state
    record = state.units[unit]
    travel = table_of(state).move(play, forced_move(state, spell, unit))
    if not travel.moved:
        play.tell("{unit} stayed put.", record.controller, reasons=_cited(spell), unit=record.name)
        return ()
    marks.COMPELLED.set(state, unit)
    movement.note_move(play, unit, travel, "The enemy moved {unit} {far:in}.", _cited(spell))
    return terrain.take_danger_test(play, unit, terrain.endangered(state, travel, hasty=False))


def _drain(play: Play, spell: Spell, unit: UnitId) -> Steps:
    record = play.state.units[unit]
    losses = drained(play.state, spell, unit)
    for caster, lost in losses.items():
        marks.SPELL_POINTS.add(play.state, caster, amount=-lost)
    template = "{unit} lost {lost:spell point}."
    play.tell(template, record.controller, reasons=_cited(spell), unit=record.name, lost=sum(losses.values()))
    return ()


def _endanger(play: Play, _spell: Spell, unit: UnitId) -> Steps:
    return terrain.take_danger_test(play, unit, play.state.units[unit].figures)


_FORCES = {"fatigue": _tire, "move": _move, "drain": _drain, "danger": _endanger}
