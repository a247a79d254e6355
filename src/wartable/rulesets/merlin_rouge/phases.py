"""The Move, Shoot and Charge phases. In each, a side picks its units one at a time, until it is done."""

from collections.abc import Iterator
from functools import partial
from typing import Literal

from wartable.dice.mechanic import total
from wartable.engine.play import Play
from wartable.engine.prompts import Choice, Choose
from wartable.engine.records import UnitId
from wartable.engine.sides import Side, other
from wartable.engine.state import State
from wartable.engine.steps import Step, Steps
from wartable.geometry.lengths import INCH, in_inches
from wartable.rulesets.merlin_rouge import charging, engagement, movement, shooting
from wartable.rulesets.merlin_rouge import vocabulary as v
from wartable.rulesets.merlin_rouge.units import not_applied, troop

PhaseName = Literal["Move", "Shoot", "Charge"]


def _can_move(state: State, unit: UnitId) -> bool:
    free = "arrived" not in state.units[unit].marks and not engagement.foes(state, unit)
    return free and not troop(state, unit).body.ask(v.CANNOT_MOVE).value


def _shots(state: State, unit: UnitId, *, fire: bool) -> Iterator[Choice[Step]]:
    for shot in shooting.shots(state, unit, fire=fire):
        key, verb = ("breathe", "Breathe on") if fire else ("shoot", "Shoot")
        label, note = f"{verb} {state.units[shot.target].name}", in_inches(state.gaps(unit)[shot.target])
        yield Choice(f"{key}-{shot.target}", label, shot, note, shot.target, partial(shot.forecasts, state))


def deeds(state: State, unit: UnitId, phase: PhaseName) -> list[Choice[Step]]:
    """What a unit could still do in a phase."""
    marks, choices = state.units[unit].marks, list(_shots(state, unit, fire=True))
    if "done" in marks:
        return [] if "passed" in marks else choices
    if phase == "Move" and "active" in marks and _can_move(state, unit):
        choices.insert(0, Choice("move", "Move", MoveUnit(unit)))
    if phase == "Shoot":
        choices += _shots(state, unit, fire=False)
    for charge in charging.charges(state, unit) if phase == "Charge" else ():
        gap = state.gaps(unit)[charge.target]
        note = f"{in_inches(gap)}: {charging.chance_of_reaching(state, unit, gap):.0%} to reach over open ground"
        label = f"Charge {state.units[charge.target].name}"
        choices.append(
            Choice(f"charge-{charge.target}", label, charge, note, charge.target, partial(charge.forecasts, state))
        )
    return choices


class BeginPhase(Step, frozen=True):
    side: Side
    phase: PhaseName

    def run(self, play: Play) -> Steps:
        state, steps = play.state, []
        state.update(phase=f"Turn {state.affairs.turn}: {self.phase}")
        for unit in state.units_of(self.side):
            state.mark_unit(unit.id, done=0, passed=0)
            if self.phase == "Move" and (control := troop(state, unit.id).body.ask(v.CONTROLLED).reasons):
                if _can_move(state, unit.id):
                    steps.append(MoveUnit(unit.id, controlled=True))
                else:
                    state.mark_unit(unit.id, done=1, passed=1)
                    reasons = not_applied(control, "needs a unit that is free to Move")
                    play.tell("{unit} stayed put.", self.side, reasons=reasons, unit=unit.name)
            for enemy in shooting.in_sight(state, unit.id, False) if self.phase == "Shoot" else ():
                if reasons := shooting.hidden_by(state, enemy, unit.id):
                    name = state.units[enemy].name
                    play.tell(
                        "{unit} could not make out {enemy}.", self.side, reasons=reasons, unit=unit.name, enemy=name
                    )
        return *steps, Phase(self.side, self.phase)


class Phase(Step, frozen=True):
    side: Side
    phase: PhaseName

    def run(self, play: Play) -> Steps:
        state, phase = play.state, self.phase
        able = {unit.id: found for unit in state.units_of(self.side) if (found := deeds(state, unit.id, phase))}
        units: list[Choice[UnitId | None]] = [
            Choice(f"unit-{unit}", state.units[unit].name, unit, unit=unit) for unit in able
        ]
        units.append(Choice("end", f"End the {phase} phase", None))
        topic = phase.casefold()
        unit = play.choose(
            Choose(side=self.side, topic=f"{topic}-unit", title=f"{phase} phase: choose a unit", choices=units)
        )
        if unit is None:
            return ()
        title, choices = f"Orders for {state.units[unit].name}", able[unit]
        if choices[0].key != "move":  # so that picking a unit shows the odds, and commits it to nothing
            choices = [*choices, Choice("none", "Do nothing", StandFast(unit))]
        return play.choose(Choose(side=self.side, topic=f"{topic}-deed", title=title, unit=unit, choices=choices)), self


class StandFast(Step, frozen=True):
    unit: UnitId

    def run(self, play: Play) -> Steps:
        play.state.mark_unit(self.unit, done=1, passed=1)
        return ()


class RollToRun(Step, frozen=True):
    unit: UnitId

    def run(self, play: Play) -> Steps:
        record, rolled = play.state.units[self.unit], play.roll(total("run"))
        play.state.mark_unit(self.unit, ran=rolled.result)
        play.tell("{unit} broke into a run.", record.controller, dice=rolled.handfuls, unit=record.name)
        return ()


class MoveUnit(Step, frozen=True):
    """If it is `controlled`, the caster's seat answers."""

    unit: UnitId
    controlled: bool = False

    def run(self, play: Play) -> Steps:
        state, record, body = play.state, play.state.units[self.unit], troop(play.state, self.unit).body
        pace, ran = movement.pace(state, self.unit), record.marks.get("ran", 0)
        crewed = body.profile.missile and body.profile.missile.crewed
        may_run = not (ran or crewed or "shot" in record.marks or body.ask(v.CANNOT_RUN).value)
        enthralled = self.controlled and "self_controlled" not in record.marks
        move = movement.unit_move(
            state,
            self.unit,
            pace.value + ran * INCH,
            side=other(record.controller) if enthralled else record.controller,
            topic="control" if self.controlled else "move",
            title=f"{record.name}{', in your power' if self.controlled else ''}: {'run' if ran else 'move'}",
            action="this Run" if ran else "a Move",
            asides=[Choice("run", "Run: D6 in more, but no shooting or charging", RollToRun(self.unit))]
            if may_run
            else [],
        )
        answer = play.ask_or_detour(move)
        if isinstance(answer, Step):
            return answer, self
        reasons = (*body.ask(v.CONTROLLED).reasons, *pace.reasons, *move.reasons(answer.paths))
        movement.make_move(
            play, self.unit, answer.paths, "{unit} ran {far:in}." if ran else "{unit} moved {far:in}.", reasons
        )
        state.mark_unit(self.unit, done=1, passed=enthralled, moved=any(answer.paths) or "moved" in record.marks)
        return ()
