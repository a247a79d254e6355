"""The movement, shooting and charge phases. In each, a side picks its units one at a time, until it is done."""

from functools import partial
from typing import Literal

from wartable.engine.play import Play
from wartable.engine.prompts import Choice, Choose
from wartable.engine.records import UnitId
from wartable.engine.sides import Side
from wartable.engine.state import State
from wartable.engine.steps import Step, Steps
from wartable.geometry.lengths import Length, inches
from wartable.rulesets.age_of_sigmar import charging, engagement, movement, shooting
from wartable.rulesets.age_of_sigmar import vocabulary as v
from wartable.rulesets.age_of_sigmar.leadership import is_routing
from wartable.rulesets.age_of_sigmar.troops import troop
from wartable.toolkit.phases import pick_unit

Doing = Literal["movement", "shooting", "charge"]


def _is_ready(state: State, unit: UnitId, phase: Doing) -> bool:
    if "done" in state.units[unit].marks or is_routing(state, unit):
        return False
    if phase == "movement":
        models = troop(state, unit)
        return models.ask(v.MOVE, inches(models.move.most)).value > 0
    return bool(shooting.shots(state, unit) if phase == "shooting" else charging.charges(state, unit))


class Phase(Step, frozen=True):
    side: Side
    phase: Doing

    def run(self, play: Play) -> Steps:
        state = play.state
        ready = [unit.id for unit in state.units_of(self.side) if _is_ready(state, unit.id, self.phase)]
        notes = {unit: "Engaged" if engagement.foes(state, unit) else "" for unit in ready}
        unit = pick_unit(play, self.side, self.phase, notes)
        if unit is None:
            return ()
        if self.phase == "movement":
            return MoveUnit(unit, movement.roll_move(play, unit)), self
        return shooting.Shoot(unit) if self.phase == "shooting" else DeclareCharge(unit), self


class DeclareCharge(Step, frozen=True):
    unit: UnitId

    def run(self, play: Play) -> Steps:
        state, record = play.state, play.state.units[self.unit]
        choices: list[Choice[Step | None]] = [*charging.charges(state, self.unit), Choice("none", "No charge", None)]
        title = f"{record.name}: charge?"
        step = play.choose(Choose(side=record.controller, topic="charge", title=title, unit=self.unit, choices=choices))
        state.mark_unit(self.unit, done=1)
        return (step,) if step else ()


class Run(Step, frozen=True):
    unit: UnitId
    reach: Length

    def run(self, play: Play) -> Steps:
        play.state.mark_unit(self.unit, ran=1, winded=1)
        return (MoveUnit(self.unit, self.reach + movement.roll_run(play, self.unit)),)


class MoveUnit(Step, frozen=True):
    unit: UnitId
    reach: Length

    def run(self, play: Play) -> Steps:
        state, record = play.state, play.state.units[self.unit]
        ran, engaged = "ran" in record.marks, bool(engagement.foes(state, self.unit))
        run: Choice[Step] = Choice("run", "Run: D6 in more, but no shooting or charging", Run(self.unit, self.reach))
        prompt = movement.open_move(
            state,
            self.unit,
            self.reach,
            topic="move",
            title=f"{record.name}: {'retreat, or stay' if engaged else 'run' if ran else 'move'}",
            action="this run" if ran else "its Move",
            asides=[] if ran else [run],
            then=(lambda _: []) if engaged else partial(shooting.all_forecasts, unit=self.unit),
        )
        answer = play.ask_or_detour(prompt)
        if isinstance(answer, Step):
            return (answer,)
        retreats, reasons = engaged and any(answer.paths), troop(state, self.unit).ask(v.MOVE).reasons
        movement.make_move(
            play,
            self.unit,
            answer.paths,
            "{unit} retreated {far:in}." if retreats else "{unit} moved {far:in}.",
            reasons,
        )
        state.mark_unit(self.unit, done=1, retreated=retreats)
        if retreats:
            engagement.break_off(state, self.unit)
        return ()
