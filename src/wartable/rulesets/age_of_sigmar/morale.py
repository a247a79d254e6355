"""Leadership tests, routs and rallies (H11 to H21), and the battleshock that they replace."""

from wartable.dice.mechanic import total
from wartable.dice.roller import Rolled
from wartable.engine.marks import Count, clear
from wartable.engine.play import Play
from wartable.engine.prompts import Choice, Choose
from wartable.engine.records import UnitId
from wartable.engine.rules import Reason
from wartable.engine.sides import Side, other
from wartable.engine.state import State
from wartable.engine.steps import Step, Steps
from wartable.engine.words import counted
from wartable.geometry.lengths import Length, in_inches
from wartable.rulesets.age_of_sigmar import aiming, casualties, engagement, marks, morale_tests, movement
from wartable.rulesets.age_of_sigmar import vocabulary as v
from wartable.rulesets.age_of_sigmar.morale_tests import LeadershipTest
from wartable.rulesets.age_of_sigmar.rules import house
from wartable.rulesets.age_of_sigmar.units import Troop
from wartable.table import table_of

BATTLESHOCK = total("battleshock")
_STAKES = {"test": "it runs for its own edge", "rally": "it runs on", "stand": "it is destroyed"}
"""What a failure costs, by the topic of the test."""


def _tested(state: State, unit: UnitId) -> Troop:
    return aiming.fighter(state, unit).under_test


def _offer(state: State, unit: UnitId, test: LeadershipTest, topic: str) -> Choose[tuple[int, LeadershipTest] | None]:
    record = state.units[unit]
    choices: list[Choice[tuple[int, LeadershipTest] | None]] = []
    for count in morale_tests.sacrifices(_tested(state, unit), test):
        raised = test.with_sacrifice(count)
        label = f"Sacrifice {counted(count, 'model')}" if count else "Test with no sacrifice"
        note = f"needs {raised.target} or less: passes {raised.chance:.0%} of the time"
        choices.append(Choice(f"sacrifice-{count}", label, (count, raised), note))
    if topic == "rally":
        choices.append(Choice("decline", "Keep running", None))
    title = f"{record.name}: {'rally' if topic == 'rally' else 'a leadership test'}"
    hint = f"It rolls two dice, and if it fails {_STAKES[topic]}. Models that you give up first make the test easier."
    return Choose(side=record.controller, topic=topic, title=title, hint=hint, unit=unit, choices=choices)


def passes(
    play: Play, unit: UnitId, test: LeadershipTest, topic: str, passed: str, failed: str, *cited: Reason
) -> bool:
    """A unit takes a leadership test, after any sacrifice. The templates may use `{unit}`."""
    state = play.state
    record = state.units[unit]
    models = _tested(state, unit)
    chosen = play.choose(_offer(state, unit, test, topic))
    if chosen is None:
        play.tell("{unit} did not try to rally.", record.controller, reasons=cited, unit=record.name)
        return False
    count, test = chosen
    reasons = (house.SACRIFICE.reason(f"raises the test to {test.target}"), *models.ask(v.HALVES_BATTLESHOCK).reasons)
    casualties.remove(play, unit, count, "{unit} sacrificed {count:model}.", reasons)
    need = f"{test.target} or less"
    rolls = [play.roll(morale_tests.TWO_DICE, unit, need=need)]
    if test.rerolled and not test.passed_by(rolls[0].result):
        rolls.append(play.roll(morale_tests.TWO_DICE, unit, need=need))
    held = test.passed_by(rolls[-1].result)
    play.tell(
        (passed if held else failed) + " It rolled {roll} for leadership, and needed {target} or less.",
        record.controller,
        dice=tuple(handful for rolled in rolls for handful in rolled.handfuls),
        reasons=(*cited, *test.reasons),
        unit=record.name,
        roll=rolls[-1].result,
        target=test.target,
    )
    if not held:
        extra = models.ask(v.EXTRA_FLEE)
        casualties.remove(play, unit, extra.value, "{count} of {unit} slipped away.", extra.reasons)
    return held


def _in_order(state: State, active: Side, losses: Count) -> list[UnitId]:
    """The units that have had such losses, the active side's first."""
    return [unit.id for side in (active, other(active)) for unit in state.units_of(side) if losses.of(state, unit.id)]


class CheckLeadership(Step, frozen=True):
    """As a phase ends, each unit that lost wounds in it tests. Everyone tests before anyone runs."""

    active: Side

    def run(self, play: Play) -> Steps:
        state = play.state
        broken = []
        for unit in _in_order(state, self.active, marks.HURT):
            wounds = marks.HURT.of(state, unit)
            routing = marks.ROUTING.is_on(state, unit)
            marks.HURT.clear(state, unit)
            if house.in_force(state.setup.options, "leadership"):
                test = morale_tests.leadership_test(
                    _tested(state, unit), wounds, state.setup.options, unmodified=routing
                )
                words = ("{unit} ran no farther.", "{unit} ran on.") if routing else ("{unit} held.", "{unit} broke.")
                if not passes(play, unit, test, "test", *words):
                    broken.append(Rout(unit))
        return broken


class Rout(Step, frozen=True):
    unit: UnitId

    def run(self, play: Play) -> Steps:
        state = play.state
        table = table_of(state)
        models = len(state.units[self.unit].figures)
        if not models:
            return ()
        engagement.break_off(state, self.unit)
        marks.ROUTING.set(state, self.unit)
        marks.RETREATED.set(state, self.unit)
        reach = movement.roll_move(play, self.unit)
        if reach and not table.would_leave(self.unit, reach) and play.choose(self._whether_to_run(state, reach)):
            reach += movement.roll_run(play, self.unit)
        order = movement.rout_move(state, self.unit, reach)
        reasons = (house.ROUTING.reason(),)
        if table.would_leave(self.unit, reach):
            casualties.remove(play, self.unit, models, "{unit} fled the field.", reasons)
        elif table.can_do(order):
            movement.tell_move(play, self.unit, table.move(play, order), "{unit} fled {far:in}.", reasons)
        else:
            reasons = (house.ROUTING.reason(f"no clear way of {in_inches(reach)} toward its edge"),)
            casualties.remove(play, self.unit, models, "{unit} could not get away, and fell.", reasons)
        return ()

    def _whether_to_run(self, state: State, reach: Length) -> Choose[bool]:
        record = state.units[self.unit]
        table = table_of(state)
        room = f"Its own table edge is {table.edge_in_words(self.unit)} away. " if table.measures else ""
        return Choose(
            side=record.controller,
            topic="rout",
            title=f"{record.name} must retreat",
            hint=f"{room}It is destroyed if it passes that edge, or cannot get clear.",
            unit=self.unit,
            choices=[
                Choice("walk", f"Retreat {in_inches(reach)}", False),
                Choice("run", "Run 1 to 6 in farther", True),
            ],
        )


class Rally(Step, frozen=True):
    unit: UnitId

    def run(self, play: Play) -> Steps:
        state = play.state
        test = morale_tests.leadership_test(_tested(state, self.unit), 0, state.setup.options)
        if passes(play, self.unit, test, "rally", "{unit} rallied.", "{unit} would not rally.", house.RALLY.reason()):
            clear(state, self.unit, marks.ROUTING, marks.RETREATED)
            return ()
        return (Rout(self.unit),)


class StandOrFall(Step, frozen=True):
    """H18: a routing unit has been charged."""

    unit: UnitId

    def run(self, play: Play) -> Steps:
        state = play.state
        test = morale_tests.leadership_test(
            _tested(state, self.unit), marks.HURT.of(state, self.unit), state.setup.options
        )
        words = "{unit} turned to fight.", "{unit} gave way."
        if passes(play, self.unit, test, "stand", *words, house.ROUTING.reason("charged")):
            marks.ROUTING.clear(state, self.unit)
        else:
            casualties.remove(
                play, self.unit, len(state.units[self.unit].figures), "{unit} could not get away, and fell."
            )
        return ()


def _roll_battleshock(play: Play, unit: UnitId, models: Troop, slain: int) -> list[Rolled]:
    """No roll for a unit that is immune, and a second for one that fails and may roll again."""
    if models.ask(v.IGNORES_BATTLESHOCK).value:
        return []
    safe = [face for face in range(1, 7) if not morale_tests.fleeing(models, slain, face)]
    need = f"{max(safe)} or less" if safe else ""
    first = play.roll(BATTLESHOCK, unit, need=need)
    if first.result not in safe and models.ask(v.REROLLS_BATTLESHOCK).value:
        return [first, play.roll(BATTLESHOCK, unit, need=need)]
    return [first]


class Battleshock(Step, frozen=True):
    active: Side

    def run(self, play: Play) -> Steps:
        state = play.state
        for unit in _in_order(state, self.active, marks.SLAIN):
            record = state.units[unit]
            models = _tested(state, unit)
            slain = marks.SLAIN.of(state, unit)
            rolls = _roll_battleshock(play, unit, models, slain)
            count = morale_tests.fleeing(models, slain, rolls[-1].result) if rolls else 0
            play.tell(
                "{unit} failed its battleshock test." if count else "{unit} stood firm against battleshock.",
                record.controller,
                dice=tuple(handful for rolled in rolls for handful in rolled.handfuls),
                reasons=morale_tests.battleshock_reasons(models, slain),
                unit=record.name,
            )
            casualties.remove(play, unit, count, "{count} of {unit} fled.")
        return ()
