"""The movement, shooting and charge phases. In each, a side picks its units one at a time, until it is done."""

from functools import lru_cache
from typing import Literal

from wartable.engine.play import Play
from wartable.engine.prompts import Choice, Choose
from wartable.engine.records import UnitId
from wartable.engine.sides import Side
from wartable.engine.state import State
from wartable.engine.steps import Step, Steps
from wartable.geometry.lengths import Length, in_inches, inches
from wartable.rulesets.age_of_sigmar import charging, engagement, marks, melee, movement, shooting
from wartable.rulesets.age_of_sigmar import vocabulary as v
from wartable.rulesets.age_of_sigmar.units import Troop, troop
from wartable.table import table_of
from wartable.table.orders import MoveOrder
from wartable.toolkit.phases import DONE, unit_choice, unit_note

Doing = Literal["movement", "shooting", "charge"]


def _what_it_can_do(state: State, unit: UnitId, phase: Doing) -> str:
    """A few words on what a unit can do in this phase, or none if it can do nothing."""
    if DONE.is_on(state, unit) or marks.ROUTING.is_on(state, unit):
        return ""
    if phase == "shooting":
        targets = [shot.target for shot in shooting.shots(state, unit)]
        return f"can shoot at {_named(state, targets)}" if targets else ""
    if phase == "charge":
        charges = charging.open_to(state, unit)
        targets = [charge.target for charge in charges if charge.target is not None]
        return f"can charge {_named(state, targets or charging.in_range(state, unit))}" if charges else ""
    far = _move_in_words(troop(state, unit))
    if not far:
        return ""
    foes = engagement.foes(state, unit)
    return f"fighting {_named(state, foes)}, so it can only retreat" if foes else f"can move {far}"


@lru_cache(maxsize=4096)
def _move_in_words(models: Troop) -> str:
    """A unit's Move in words, or none if it cannot move."""
    most = models.ask(v.MOVE, inches(models.move.most)).value
    if most <= 0:
        return ""
    return f"{models.move} in" if models.move.dice else in_inches(most)


def _named(state: State, units: list[UnitId]) -> str:
    return state.units[units[0]].name if len(units) == 1 else f"{len(units)} units"


class Phase(Step, frozen=True):
    side: Side
    phase: Doing

    def run(self, play: Play) -> Steps:
        state = play.state
        notes = {
            unit.id: unit_note(state, unit.id, can_do)
            for unit in state.units_of(self.side)
            if (can_do := _what_it_can_do(state, unit.id, self.phase))
        }
        if not notes:
            return ()
        prompt = unit_choice(state, self.side, self.phase, notes)
        if self.phase != "shooting" and table_of(state).measures:
            prompt.asides = [melee.pile_in_aside(state, self.side)]
        answer = play.ask_or_detour(prompt)
        if isinstance(answer, Step):
            return answer, self
        unit = prompt.value_of(answer)
        if unit is None:
            return ()
        if self.phase == "movement":
            return MoveUnit(unit, movement.roll_move(play, unit)), self
        return shooting.Shoot(unit) if self.phase == "shooting" else DeclareCharge(unit), self


class DeclareCharge(Step, frozen=True):
    unit: UnitId

    def run(self, play: Play) -> Steps:
        state = play.state
        record = state.units[self.unit]
        choices: list[Choice[Step | None]] = [*charging.charges(state, self.unit), Choice("none", "No charge", None)]
        title = f"{record.name}: whom will it charge?"
        step = play.choose(Choose(side=record.controller, topic="charge", title=title, unit=self.unit, choices=choices))
        DONE.set(state, self.unit)
        return (step,) if step else ()


class Run(Step, frozen=True):
    unit: UnitId
    reach: Length

    def run(self, play: Play) -> Steps:
        marks.RAN.set(play.state, self.unit)
        marks.WINDED.set(play.state, self.unit)
        return (MoveUnit(self.unit, self.reach + movement.roll_run(play, self.unit)),)


class MoveUnit(Step, frozen=True):
    unit: UnitId
    reach: Length

    def run(self, play: Play) -> Steps:
        state = play.state
        engaged = bool(engagement.foes(state, self.unit))
        travel = table_of(state).move_or_detour(play, self._order(state, engaged=engaged))
        if isinstance(travel, Step):
            return (travel,)
        retreats = engaged and bool(travel.moved)
        template = "{unit} retreated {far:in}." if retreats else "{unit} moved {far:in}."
        movement.tell_move(play, self.unit, travel, template, troop(state, self.unit).ask(v.MOVE).reasons)
        DONE.set(state, self.unit)
        marks.RETREATED.set(state, self.unit, to=retreats)
        if retreats:
            engagement.break_off(state, self.unit)
        return ()

    def _order(self, state: State, *, engaged: bool) -> MoveOrder:
        ran = marks.RAN.is_on(state, self.unit)
        run: Choice[Step] = Choice(
            "run", "Run: 1 to 6 in more, but no shooting or charging", Run(self.unit, self.reach)
        )
        verb = "run" if ran else "move"
        return movement.open_move(
            state,
            self.unit,
            self.reach,
            title=f"{state.units[self.unit].name}: {'retreat, or stay' if engaged else verb}",
            action="this run" if ran else "its Move",
            asides=[] if ran else [run],
            odds=lambda after, _: [] if engaged else shooting.all_forecasts(after, self.unit),
        )
