"""The Activation phase: leaders first, then every unit that their Influence did not reach."""

from typing import TypeVar

from wartable.engine.play import Play
from wartable.engine.prompts import Choice, Choose
from wartable.engine.records import FigureId, UnitId
from wartable.engine.sides import Side
from wartable.engine.state import State
from wartable.engine.steps import Step, Steps
from wartable.engine.words import counted
from wartable.geometry.lengths import inches
from wartable.rulesets.merlin_rouge import marks
from wartable.rulesets.merlin_rouge.fighters import fighter
from wartable.rulesets.merlin_rouge.morale import morale_of, morale_test, passes_test
from wartable.rulesets.merlin_rouge.profiles import TroopType
from wartable.rulesets.merlin_rouge.rules.core import ACTIVATION
from wartable.rulesets.merlin_rouge.spells import casting, flames
from wartable.rulesets.merlin_rouge.spells.casters import casters_in
from wartable.rulesets.merlin_rouge.spells.spell import until_next_turn
from wartable.rulesets.merlin_rouge.units import troop
from wartable.table import Model, table_of
from wartable.toolkit import lasting
from wartable.toolkit.phases import unit_note

Value = TypeVar("Value")


def _head(state: State, unit: UnitId) -> TroopType:
    return troop(state, unit).head.profile.troop


class BeginActivation(Step, frozen=True):
    side: Side

    def run(self, play: Play) -> Steps:
        state = play.state
        play.tell("{who:side}'s Activation", self.side, tone="action", who=self.side)
        lasting.end(state, until_next_turn(self.side))
        flames.put_out(play, self.side)
        return (ActivateNext(self.side),)


class ActivateNext(Step, frozen=True):
    side: Side

    def run(self, play: Play) -> Steps:
        state = play.state
        waiting = [unit.id for unit in state.units_of(self.side) if not marks.TESTED.is_on(state, unit.id)]
        if not waiting:
            return ()
        unit = self._next_to_test(play, waiting)
        passed = passes_test(play, unit, "{unit} activated", "{unit} failed to activate")
        woken = [unit, *_influenced(play, unit, waiting)] if passed else []
        marks.TESTED.set(state, unit)
        marks.IDLE.set(state, unit, to=not passed)
        for each in woken:
            marks.TESTED.set(state, each)
            marks.ACTIVE.set(state, each)
        if not passed:
            casting.tell_of_the_idle(play, unit)
        figures = [caster for each in woken for caster in casters_in(state, each)]
        return *map(casting.CastSpells, self._in_order(play, figures)), self

    def _next_to_test(self, play: Play, waiting: list[UnitId]) -> UnitId:
        """With no leader or caster among them, no test can bear on another, and there is no order to choose."""
        state = play.state
        ranked = sorted(waiting, key=lambda each: -_head(state, each).influence)
        if not _head(state, ranked[0]).influence and not any(casters_in(state, unit) for unit in ranked):
            return ranked[0]
        choices = [_choice(state, unit, unit) for unit in ranked]
        title = "Who tests to activate next?"
        hint = "A unit must pass a Morale Test to act in this turn. A leader who passes can activate others with none."
        return play.choose(Choose(side=self.side, topic="activate-next", title=title, hint=hint, choices=choices))

    def _in_order(self, play: Play, casters: list[FigureId]) -> list[FigureId]:
        ordered: list[FigureId] = []
        while rest := [play.state.figures[caster] for caster in casters if caster not in ordered]:
            choices = [Choice(f"figure-{each.id}", each.name, each.id, unit=each.unit) for each in rest]
            title = "Who casts next?" if ordered else "Who casts first?"
            ordered.append(play.choose(Choose(side=self.side, topic="activate-next", title=title, choices=choices)))
        return ordered


def _choice(state: State, unit: UnitId, value: Value) -> Choice[Value]:
    test = morale_test(fighter(state, unit))
    note = f"Morale {test.morale}, {1 - test.fails:.0%} to pass"
    if influence := _head(state, unit).influence:
        note += f"; can activate {counted(influence, 'other unit')}"
    return Choice(f"unit-{unit}", state.units[unit].name, value, unit_note(state, unit, note), unit)


def _influenced(play: Play, unit: UnitId, waiting: list[UnitId]) -> list[UnitId]:
    """The player picks the units that a leader who has passed his test activates with none."""
    state = play.state
    head = _head(state, unit)
    if not head.influence:
        return []
    leader = state.figures[state.units[unit].figures[0]]
    others = [each for each in waiting if each != unit]
    near = table_of(state).units_within(Model(leader.id), others, inches(head.influence_range))
    chosen: list[UnitId] = []
    while len(chosen) < min(head.influence, len(near)):
        rest = [each for each in near if each not in chosen]
        room = head.influence - len(chosen)
        choices = [Choice("all", "All of them", rest)] if 1 < len(rest) <= room else []
        neediest = sorted(rest, key=lambda each: morale_of(fighter(state, each)).value)
        choices += [_choice(state, each, [each]) for each in neediest]
        choices.append(Choice("none", "No more", []))
        title = f"{leader.name} can activate {room} more"
        hint = "Those that you pick need no test. The rest take a Morale Test, and do not act if they fail."
        picked = play.choose(Choose(side=leader.owner, topic="influence", title=title, hint=hint, choices=choices))
        if not picked:
            break
        chosen += picked
    if chosen:
        names = ", ".join(state.units[each].name for each in chosen)
        reasons = (ACTIVATION.reason(f"Influence {head.influence}"),)
        play.tell(
            "{leader} activated {names}, with no test.", leader.owner, reasons=reasons, leader=leader.name, names=names
        )
    return chosen
