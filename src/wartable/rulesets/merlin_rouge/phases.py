"""The Move, Shoot and Charge phases. In each, a side picks its units one at a time, until it is done."""

from collections.abc import Iterator
from functools import partial
from typing import Literal

from wartable.dice.mechanic import total
from wartable.engine.marks import clear
from wartable.engine.play import Play
from wartable.engine.prompts import Choice, Choose
from wartable.engine.records import UnitId
from wartable.engine.sides import Side, other
from wartable.engine.state import State
from wartable.engine.steps import Step, Steps
from wartable.geometry.lengths import INCH, in_inches
from wartable.rulesets.merlin_rouge import charging, engagement, marks, movement, shooting
from wartable.rulesets.merlin_rouge import vocabulary as v
from wartable.rulesets.merlin_rouge.charging import Charge
from wartable.rulesets.merlin_rouge.shooting import Shoot
from wartable.rulesets.merlin_rouge.units import troop
from wartable.table import table_of
from wartable.table.orders import MoveOrder
from wartable.toolkit.phases import DONE, pick_unit, unit_note
from wartable.toolkit.reasons import not_applied

PhaseName = Literal["Move", "Shoot", "Charge"]


class BeginPhase(Step, frozen=True):
    """Units under a spell of Control move before any other."""

    side: Side
    phase: PhaseName

    def run(self, play: Play) -> Steps:
        state = play.state
        state.update(phase=f"Turn {state.affairs.turn}: {self.phase}")
        steps: list[Step] = []
        for unit in state.units_of(self.side):
            clear(state, unit.id, DONE, marks.PASSED)
            if self.phase == "Move":
                steps += _controlled_move(play, unit.id)
            elif self.phase == "Shoot":
                _tell_of_the_hidden(play, unit.id)
        return *steps, Phase(self.side, self.phase)


def _controlled_move(play: Play, unit: UnitId) -> Steps:
    state = play.state
    control = troop(state, unit).body.ask(v.CONTROLLED).reasons
    if not control:
        return ()
    if _can_move(state, unit):
        return (MoveUnit(unit, controlled=True),)
    _stand_fast(state, unit)
    record = state.units[unit]
    reasons = not_applied(control, "needs a unit that is free to Move")
    play.tell("{unit} stayed put.", record.controller, reasons=reasons, unit=record.name)
    return ()


def _tell_of_the_hidden(play: Play, unit: UnitId) -> None:
    state = play.state
    record = state.units[unit]
    for enemy in shooting.in_sight(state, unit, fire=False):
        if reasons := shooting.hidden_by(state, enemy, unit):
            template = "{unit} could not make out {enemy}, to shoot at them."
            play.tell(template, record.controller, reasons=reasons, unit=record.name, enemy=state.units[enemy].name)


class Phase(Step, frozen=True):
    side: Side
    phase: PhaseName

    def run(self, play: Play) -> Steps:
        state = play.state
        able = {
            unit.id: unit_note(state, unit.id, f"can {_verb(deed)}")
            for unit in state.units_of(self.side)
            if (deed := next(each_deed(state, unit.id, self.phase), None))
        }
        unit = pick_unit(play, self.side, self.phase, able)
        if unit is None:
            return ()
        choices = deeds(state, unit, self.phase)
        if choices[0].key != "move":  # so that picking a unit shows the odds, and commits it to nothing
            choices.append(Choice("none", "Do nothing", StandFast(unit)))
        topic = f"{self.phase.casefold()}-deed"
        title = f"Orders for {state.units[unit].name}"
        return play.choose(Choose(side=self.side, topic=topic, title=title, unit=unit, choices=choices)), self


def each_deed(state: State, unit: UnitId, phase: PhaseName) -> Iterator["Deed"]:
    """What a unit could still do in a phase. It may breathe fire in any of them, even after it has acted."""
    done = DONE.is_on(state, unit)
    if done and marks.PASSED.is_on(state, unit):
        return
    if phase == "Move" and not done and marks.ACTIVE.is_on(state, unit) and _can_move(state, unit):
        yield MoveUnit(unit)
    yield from shooting.each_shot(state, unit, fire=True)
    if phase == "Shoot" and not done:
        yield from shooting.each_shot(state, unit, fire=False)
    if phase == "Charge" and not done:
        yield from charging.charges(state, unit)


def deeds(state: State, unit: UnitId, phase: PhaseName) -> list[Choice[Step]]:
    return [_choice(state, deed) for deed in each_deed(state, unit, phase)]


def _verb(deed: "Deed") -> str:
    if isinstance(deed, Shoot):
        return "breathe fire" if deed.fire else "shoot"
    return "charge" if isinstance(deed, Charge) else "move"


def _choice(state: State, deed: "Deed") -> Choice[Step]:
    if isinstance(deed, MoveUnit):
        return Choice("move", "Move", deed)
    table = table_of(state)
    note = table.how_far(deed.unit, deed.target)
    if isinstance(deed, Charge):
        key = "charge"
        verb = "Charge"
        note += f": {deed.chance_in_words(state)}" if table.measures else ""
    else:
        key, verb = ("breathe", "Breathe fire on") if deed.fire else ("shoot", "Shoot")
    label = f"{verb} {state.units[deed.target].name}"
    return Choice(f"{key}-{deed.target}", label, deed, note, deed.target, partial(deed.forecasts, state))


class StandFast(Step, frozen=True):
    unit: UnitId

    def run(self, play: Play) -> Steps:
        _stand_fast(play.state, self.unit)
        return ()


def _stand_fast(state: State, unit: UnitId) -> None:
    DONE.set(state, unit)
    marks.PASSED.set(state, unit)


def _can_move(state: State, unit: UnitId) -> bool:
    free = not marks.ARRIVED.is_on(state, unit) and not engagement.foes(state, unit)
    return free and not troop(state, unit).body.ask(v.CANNOT_MOVE).value


def _can_run(state: State, unit: UnitId) -> bool:
    body = troop(state, unit).body
    crewed = body.profile.missile and body.profile.missile.crewed
    return not (crewed or shooting.is_spent(state, unit) or body.ask(v.CANNOT_RUN).value)


class RollToRun(Step, frozen=True):
    unit: UnitId

    def run(self, play: Play) -> Steps:
        record = play.state.units[self.unit]
        rolled = play.roll(total("run"), self.unit)
        marks.RAN.set(play.state, self.unit, to=rolled.result)
        template = "{unit} broke into a run, for {more} in more."
        play.tell(template, record.controller, dice=rolled.handfuls, unit=record.name, more=rolled.result)
        return ()


class MoveUnit(Step, frozen=True):
    """If the unit is `controlled`, the caster's player moves it."""

    unit: UnitId
    controlled: bool = False

    def run(self, play: Play) -> Steps:
        state = play.state
        models = troop(state, self.unit)
        order = self._order(state)
        travel = table_of(state).move_or_detour(play, order)
        if isinstance(travel, Step):
            return travel, self
        DONE.set(state, self.unit)
        marks.PASSED.set(state, self.unit, to=order.side != state.units[self.unit].controller)
        if travel.moved:
            marks.MOVED.set(state, self.unit)
        reasons = (
            *models.body.ask(v.CONTROLLED).reasons,
            *movement.pace(state, self.unit).reasons,
            *movement.ground_reasons(models, travel),
        )
        template = "{unit} ran {far:in}." if marks.RAN.of(state, self.unit) else "{unit} moved {far:in}."
        movement.tell_travel(play, self.unit, travel, template, reasons)
        return ()

    def _order(self, state: State) -> MoveOrder:
        record = state.units[self.unit]
        models = troop(state, self.unit)
        ran = marks.RAN.of(state, self.unit)
        by_enemy = self.controlled and not marks.SELF_CONTROLLED.is_on(state, self.unit)
        run: Choice[Step] = Choice("run", "Run: 1 to 6 in more, but no shooting or charging", RollToRun(self.unit))
        reach = movement.pace(state, self.unit).value + ran * INCH
        name = f"{record.name}, in your power" if self.controlled else record.name
        return MoveOrder(
            **movement.moving(state, self.unit, reach),
            berths=movement.clear_of_enemies(state, self.unit),
            side=other(record.controller) if by_enemy else record.controller,
            topic="control" if self.controlled else "move",
            title=f"{name}: {'run' if ran else 'move'} up to {in_inches(reach)}",
            action="this Run" if ran else "a Move",
            asides=[run] if _can_run(state, self.unit) else [],
            remarks=lambda _state, travel: [str(reason) for reason in movement.ground_reasons(models, travel)],
        )


Deed = MoveUnit | Shoot | Charge
