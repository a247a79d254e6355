"""The Activation phase: leaders first, then every unit that their Influence did not reach."""

from typing import TypeVar

from wartable.engine.play import Play
from wartable.engine.prompts import Choice, Choose
from wartable.engine.records import FigureId, UnitId
from wartable.engine.sides import Side
from wartable.engine.state import State
from wartable.engine.steps import Step, Steps
from wartable.geometry import measure
from wartable.geometry.lengths import inches, within
from wartable.rulesets.merlin_rouge.casualties import passes_test
from wartable.rulesets.merlin_rouge.profiles import TroopType
from wartable.rulesets.merlin_rouge.rules.core import ACTIVATION
from wartable.rulesets.merlin_rouge.spells import casting, flames
from wartable.rulesets.merlin_rouge.spells.spell import until_next_turn
from wartable.rulesets.merlin_rouge.units import troop

Value = TypeVar("Value")


def _head(state: State, unit: UnitId) -> TroopType:
    return troop(state, unit).groups[0][0].profile.troop


class BeginActivation(Step, frozen=True):
    side: Side

    def run(self, play: Play) -> Steps:
        state = play.state
        play.tell("{who:side}'s Activation", self.side, tone="action", who=self.side)
        state.update(
            lasting=tuple(effect for effect in state.affairs.lasting if effect.until != until_next_turn(self.side))
        )
        flames.put_out(play, self.side)
        return (ActivateNext(self.side),)


class ActivateNext(Step, frozen=True):
    side: Side

    def run(self, play: Play) -> Steps:
        state = play.state
        waiting = [unit.id for unit in state.units_of(self.side) if "tested" not in unit.marks]
        if not waiting:
            return ()
        unit = self._next_to_test(play, waiting)
        passed = passes_test(play, unit, "{unit} activated.", "{unit} failed to activate.")
        woken = [unit, *_influenced(play, unit, waiting)] if passed else []
        state.mark_unit(unit, tested=1, idle=not passed)
        for each in woken:
            state.mark_unit(each, tested=1, active=1)
        figures = [caster for each in woken for caster in casting.casters(state) if state.figures[caster].unit == each]
        return *map(casting.CastSpells, self._in_order(play, figures)), self

    def _next_to_test(self, play: Play, waiting: list[UnitId]) -> UnitId:
        """With no leader or caster among them, no test can bear on another, and there is no order to choose."""
        state = play.state
        ranked = sorted(waiting, key=lambda each: -_head(state, each).influence)
        magical = {state.figures[caster].unit for caster in casting.casters(state)}
        if not _head(state, ranked[0]).influence and magical.isdisjoint(ranked):
            return ranked[0]
        choices = [_choice(state, unit, unit) for unit in ranked]
        title, hint = "Who tests to activate next?", "A leader who passes can activate others with no test."
        return play.choose(Choose(side=self.side, topic="activate-next", title=title, hint=hint, choices=choices))

    def _in_order(self, play: Play, casters: list[FigureId]) -> list[FigureId]:
        ordered: list[FigureId] = []
        while rest := [play.state.figures[caster] for caster in casters if caster not in ordered]:
            choices = [Choice(f"figure-{each.id}", each.name, each.id, unit=each.unit) for each in rest]
            title = "Who casts next?" if ordered else "Who casts first?"
            ordered.append(play.choose(Choose(side=self.side, topic="activate-next", title=title, choices=choices)))
        return ordered


def _choice(state: State, unit: UnitId, value: Value) -> Choice[Value]:
    return Choice(f"unit-{unit}", state.units[unit].name, value, f"Morale {troop(state, unit).morale.value}", unit)


def _influenced(play: Play, unit: UnitId, waiting: list[UnitId]) -> list[UnitId]:
    state, head = play.state, _head(play.state, unit)
    leader = state.figures[state.units[unit].figures[0]]
    gaps = measure.group_gaps(state.bases[leader.id : leader.id + 1], state.bases, len(state.units))
    near = [
        each for each in waiting if each != unit and head.influence and within(gaps[each], inches(head.influence_range))
    ]
    chosen: list[UnitId] = []
    while len(chosen) < min(head.influence, len(near)):
        rest = [each for each in near if each not in chosen]
        room = head.influence - len(chosen)
        choices = [Choice("all", "All of them", rest)] if 1 < len(rest) <= room else []
        neediest = sorted(rest, key=lambda each: troop(state, each).morale.value)
        choices += [_choice(state, each, [each]) for each in neediest]
        choices.append(Choice("none", "No more", []))
        title, hint = f"{leader.name} can activate {room} more", "The rest test by themselves."
        picked = play.choose(Choose(side=leader.owner, topic="influence", title=title, hint=hint, choices=choices))
        if not picked:
            break
        chosen += picked
    if chosen:
        names, reasons = (
            ", ".join(state.units[each].name for each in chosen),
            (ACTIVATION.reason(f"Influence {head.influence}"),),
        )
        play.tell("{leader} activated {names}.", leader.owner, reasons=reasons, leader=leader.name, names=names)
    return chosen
