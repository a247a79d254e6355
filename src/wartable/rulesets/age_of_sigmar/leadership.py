"""Leadership tests, routs and rallies (H11 to H21), and the battleshock that they replace."""

from wartable.dice.mechanic import total
from wartable.engine.play import Play
from wartable.engine.prompts import Choice, Choose
from wartable.engine.records import UnitId
from wartable.engine.rules import Reason
from wartable.engine.sides import Side, other
from wartable.engine.state import State
from wartable.engine.steps import Step, Steps
from wartable.geometry.lengths import in_inches, over
from wartable.rulesets.age_of_sigmar import casualties, engagement, movement, nerve, routs
from wartable.rulesets.age_of_sigmar import vocabulary as v
from wartable.rulesets.age_of_sigmar.nerve import Trial
from wartable.rulesets.age_of_sigmar.rules import house
from wartable.rulesets.age_of_sigmar.troops import troop


def is_routing(state: State, unit: UnitId) -> bool:
    return "routing" in state.units[unit].marks


def _offer(state: State, unit: UnitId, test: Trial, topic: str) -> Choose[tuple[int, Trial] | None]:
    record, choices = state.units[unit], list[Choice[tuple[int, Trial] | None]]()
    for count in nerve.sacrifices(troop(state, unit), test):
        raised = test.with_sacrifice(count)
        label = f"Sacrifice {count}, and test on {raised.target}" if count else f"Test on {test.target}"
        choices.append(Choice(f"sacrifice-{count}", label, (count, raised), f"passes {raised.chance:.0%} of the time"))
    if topic == "rally":
        choices.append(Choice("decline", "Keep running", None))
    title = f"{record.name}: {'rally' if topic == 'rally' else 'a leadership test'}"
    hint = "It passes on that number or less, on 2D6."
    return Choose(side=record.controller, topic=topic, title=title, hint=hint, unit=unit, choices=choices)


def passes(play: Play, unit: UnitId, test: Trial, topic: str, passed: str, failed: str, *cited: Reason) -> bool:
    """The templates may use `{unit}`."""
    state, record = play.state, play.state.units[unit]
    models, chosen = troop(state, unit), play.choose(_offer(state, unit, test, topic))
    if chosen is None:
        return False
    count, test = chosen
    reasons = (house.SACRIFICE.reason(f"raises the test to {test.target}"), *models.ask(v.HALVES_BATTLESHOCK).reasons)
    casualties.remove(play, unit, count, "{unit} sacrificed {count:model}.", reasons)
    rolls = [play.roll(nerve.TWO_DICE)]
    if test.rerolled and not test.passed_by(rolls[0].result):
        rolls.append(play.roll(nerve.TWO_DICE))
    held = test.passed_by(rolls[-1].result)
    play.tell(
        "{roll} against {target}: " + (passed if held else failed),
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


def _in_order(state: State, active: Side, mark: str) -> list[UnitId]:
    return [unit.id for side in (active, other(active)) for unit in state.units_of(side) if mark in unit.marks]


class CheckLeadership(Step, frozen=True):
    """As a phase ends. Everyone tests before anyone runs."""

    active: Side

    def run(self, play: Play) -> Steps:
        state, broken = play.state, []
        for unit in _in_order(state, self.active, "hurt"):
            wounds, routing = state.units[unit].marks["hurt"], is_routing(state, unit)
            state.mark_unit(unit, hurt=0)
            if house.in_force(state.setup.options, "leadership"):
                test = nerve.leadership_test(troop(state, unit), wounds, state.setup.options, unmodified=routing)
                words = ("{unit} ran no farther.", "{unit} ran on.") if routing else ("{unit} held.", "{unit} broke.")
                if not passes(play, unit, test, "test", *words):
                    broken.append(Rout(unit))
        return broken


class Rout(Step, frozen=True):
    unit: UnitId

    def run(self, play: Play) -> Steps:
        state, record = play.state, play.state.units[self.unit]
        if not record.figures:
            return ()
        engagement.break_off(state, self.unit)
        state.mark_unit(self.unit, routing=1, retreated=1)
        reach, room = movement.roll_move(play, self.unit), routs.room_to_run(state, self.unit)
        if reach and not over(reach, room):
            hint = f"Its edge is {in_inches(room)} away. It is destroyed if it passes that, or cannot get clear."
            choices = [Choice("walk", f"Retreat {in_inches(reach)}", False), Choice("run", "Run D6 in farther", True)]
            title = f"{record.name} must retreat"
            if play.choose(
                Choose(side=record.controller, topic="rout", title=title, hint=hint, unit=self.unit, choices=choices)
            ):
                reach += movement.roll_run(play, self.unit)
        reasons = (house.ROUTING.reason(),)
        if over(reach, room):
            casualties.remove(play, self.unit, len(record.figures), "{unit} fled the field.", reasons)
        elif (move := routs.rout_move(state, self.unit, reach)).straightest:
            movement.make_move(play, self.unit, play.ask(move).paths, "{unit} fled {far:in}.", reasons)
        else:
            reasons = (house.ROUTING.reason(f"no clear way of {in_inches(reach)} toward its edge"),)
            casualties.remove(play, self.unit, len(record.figures), "{unit} could not get away, and fell.", reasons)
        return ()


class Rally(Step, frozen=True):
    unit: UnitId

    def run(self, play: Play) -> Steps:
        state = play.state
        test = nerve.leadership_test(troop(state, self.unit), 0, state.setup.options)
        if passes(play, self.unit, test, "rally", "{unit} rallied.", "{unit} would not rally.", house.RALLY.reason()):
            state.mark_unit(self.unit, routing=0, retreated=0)
            return ()
        return (Rout(self.unit),)


class StandOrFall(Step, frozen=True):
    """H18: a routing unit has been charged."""

    unit: UnitId

    def run(self, play: Play) -> Steps:
        state = play.state
        test = nerve.leadership_test(
            troop(state, self.unit), state.units[self.unit].marks.get("hurt", 0), state.setup.options
        )
        words = "{unit} turned to fight.", "{unit} gave way."
        if passes(play, self.unit, test, "stand", *words, house.ROUTING.reason("charged")):
            state.mark_unit(self.unit, routing=0)
        else:
            casualties.remove(
                play, self.unit, len(state.units[self.unit].figures), "{unit} could not get away, and fell."
            )
        return ()


class Battleshock(Step, frozen=True):
    active: Side

    def run(self, play: Play) -> Steps:
        state = play.state
        for unit in _in_order(state, self.active, "slain"):
            record, models = state.units[unit], troop(state, unit)
            slain = record.marks["slain"]
            rolls = [] if models.ask(v.IGNORES_BATTLESHOCK).value else [play.roll(total("battleshock"))]
            if rolls and nerve.fleeing(models, slain, rolls[0].result) and models.ask(v.REROLLS_BATTLESHOCK).value:
                rolls.append(play.roll(total("battleshock")))
            count = nerve.fleeing(models, slain, rolls[-1].result) if rolls else 0
            play.tell(
                "{unit} wavered." if count else "{unit} stood firm.",
                record.controller,
                dice=tuple(handful for rolled in rolls for handful in rolled.handfuls),
                reasons=nerve.battleshock_reasons(models, slain),
                unit=record.name,
            )
            casualties.remove(play, unit, count, "{count} of {unit} fled.")
        return ()
