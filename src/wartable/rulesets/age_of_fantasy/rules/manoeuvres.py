"""Extra moves and other procedures that the later editions' rules switch on through a hook."""

from collections.abc import Iterator, Sequence
from functools import partial

from msgspec.structs import replace

from wartable.dice.mechanic import successes, total
from wartable.engine.modifiers import Reckoning
from wartable.engine.play import Play
from wartable.engine.prompts import Choice, Choose
from wartable.engine.records import ON_TABLE, Lasting, UnitId
from wartable.engine.rules import Hook, Trigger
from wartable.engine.sides import SIDES, other
from wartable.engine.state import State
from wartable.engine.steps import Step, Steps
from wartable.geometry.lengths import INCH, Length, in_inches
from wartable.rulesets.age_of_fantasy import actions, grants, marks, movement, terrain, turn
from wartable.rulesets.age_of_fantasy import vocabulary as v
from wartable.rulesets.age_of_fantasy.units import models_of
from wartable.table import table_of
from wartable.toolkit.lasting import bestow

_ONLY_SOME_GO = "Only the models that have the rule can go, and the unit must keep together."


def _may_move(state: State, unit: UnitId) -> bool:
    if state.status(unit) != ON_TABLE or marks.SHAKEN.is_on(state, unit):
        return False
    return not movement.why_cannot_move(state, unit)


def _reposition(
    play: Play, unit: UnitId, hook: Hook, doing: v.Doing = "other", *, less: Length = 0, placed: bool = True
) -> Steps:
    """Each model goes as far as the hook lets it, or `less` by so much. One that is `placed` passes everything."""
    state = play.state
    situation = v.Situation(doing)
    models = models_of(state, unit)
    reasons = models.most(hook, 0, situation).reasons
    reaches = [Reckoning(each.value - less) for each in models.each(hook, 0, situation)]
    usual = movement.order(state, unit, reaches, over_terrain=placed, through_units=placed)
    move = replace(
        usual,
        berths=movement.clear_of_enemies(state, unit, lambda enemy: enemy.has(hook)) if hook is v.SETS_OUT else {},
        topic="reposition",
        title=f"{state.units[unit].name}: {reasons[0].label}",
        hint="" if all(usual.allowances) else _ONLY_SOME_GO,
        action=reasons[0].label,
        remarks=partial(movement.remarks, usual),
    )
    travel = table_of(state).move(play, move)
    if not travel.moved:
        return ()
    if hook is v.WITHDRAWS:
        marks.WITHDREW.set(state, unit)
    for rule in models.gaining("by-blinking") if hook is v.BLINKS else ():
        bestow(state, Lasting(unit, rule.gains[0].name, rule.name, v.THIS_ACTIVATION))
    grants.use_own(state, unit, hook, situation=situation)
    movement.note_move(play, unit, travel, "{unit} slipped {far:in}.", reasons)
    return () if placed else terrain.take_danger_test(play, unit, terrain.endangered(state, travel, hasty=False))


class Blink(actions.FreeAction, frozen=True):
    """A unit is placed a short way off, before its move or `after` it."""

    unit: UnitId
    after: v.Doing = "other"

    def run(self, play: Play) -> Steps:
        if not _reach_of(play.state, self.unit, v.BLINKS, self.after):
            return ()
        marks.BLINKED.set(play.state, self.unit)
        return _reposition(play, self.unit, v.BLINKS, self.after)


class Leap(Step, frozen=True):
    unit: UnitId

    def run(self, play: Play) -> Steps:
        record = play.state.units[self.unit]
        models = models_of(play.state, self.unit)
        most, reasons = models.most(v.LEAPS)
        dice = max(1, models.most(v.LEAP_DICE).value)
        rolled = play.roll(total("inches", dice, divided_by=2), self.unit)
        less = (3 * dice - rolled.result) * INCH
        play.tell(
            "{unit} could leap {reach:in}.",
            record.controller,
            dice=rolled.handfuls,
            reasons=reasons,
            unit=record.name,
            reach=max(0, most - less),
        )
        grants.use_own(play.state, self.unit, v.LEAPS)
        return _reposition(play, self.unit, v.LEAPS, less=less, placed=not models.most(v.LEAPS_ON_FOOT).value)


class Vanguard(Step, frozen=True):
    unit: UnitId

    def run(self, play: Play) -> Steps:
        return _reposition(play, self.unit, v.SETS_OUT)


class Withdraw(Step, frozen=True):
    unit: UnitId
    after: v.Doing

    def run(self, play: Play) -> Steps:
        state = play.state
        if not _reach_of(state, self.unit, v.WITHDRAWS, self.after):
            return ()
        return _reposition(play, self.unit, v.WITHDRAWS, self.after, placed=False)


class Recover(Step, frozen=True):
    unit: UnitId

    def run(self, play: Play) -> Steps:
        record = play.state.units[self.unit]
        need, reasons = models_of(play.state, self.unit).least(v.RALLIES_ON)
        rolled = play.roll(successes("rally", 1, need), self.unit)
        marks.SHAKEN.set(play.state, self.unit, to=not rolled.result)
        grants.use_own(play.state, self.unit, v.RALLIES_ON)
        grants.spend(play.state)
        template = "{unit} rallied." if rolled.result else "{unit} stayed Shaken."
        play.tell(template, record.controller, dice=rolled.handfuls, reasons=reasons, unit=record.name)
        return ()


class Delay(Step, frozen=True):
    unit: UnitId

    def run(self, play: Play) -> Steps:
        record = play.state.units[self.unit]
        reasons = models_of(play.state, self.unit).least(v.DELAYS).reasons
        marks.DELAYED.set(play.state, self.unit)
        play.tell("{unit} bided their time.", record.controller, reasons=reasons, unit=record.name)
        return ()


class Coordinate(Step, frozen=True):
    unit: UnitId

    def run(self, play: Play) -> Steps:
        state = play.state
        if state.status(self.unit) != ON_TABLE or marks.SHAKEN.is_on(state, self.unit):
            return ()
        record = state.units[self.unit]
        reach, reasons = models_of(state, self.unit).most(v.COORDINATES)
        waiting = [unit.id for unit in turn.ready(state, record.controller) if state.status(unit.id) == ON_TABLE]
        choices: list[Choice[UnitId | None]] = [
            Choice(f"unit-{friend}", state.units[friend].name, friend, unit=friend)
            for friend in table_of(state).units_within(self.unit, waiting, reach)
        ]
        choices.append(Choice("none", "Nobody", None))
        title = f"{reasons[0].label}: who activates next?"
        friend = play.choose(
            Choose(side=record.controller, topic="coordinate", title=title, unit=self.unit, choices=choices)
        )
        if friend is None:
            return ()
        marks.COORDINATED.set(state, friend)
        name = state.units[friend].name
        play.tell("{unit} gave {friend} the word.", record.controller, reasons=reasons, unit=record.name, friend=name)
        return turn.Activate(friend), turn.EndActivation(friend)


def _coordination(state: State, unit: UnitId) -> Iterator[Step]:
    is_free = state.units[unit].figures and not marks.COORDINATED.is_on(state, unit)
    if is_free and models_of(state, unit).has(v.COORDINATES) and models_of(state, unit).most(v.COORDINATES).value:
        yield Coordinate(unit)


def _reach_of(state: State, unit: UnitId, hook: Hook, doing: v.Doing = "other") -> int:
    """How far a hook lets a unit go just now, or 0 if it cannot."""
    return models_of(state, unit).most(hook, 0, v.Situation(doing)).value if _may_move(state, unit) else 0


def _offer_blink(state: State, unit: UnitId) -> Iterator[Choice[Step]]:
    if not marks.BLINKED.is_on(state, unit) and (reach := _reach_of(state, unit, v.BLINKS)):
        label = models_of(state, unit).most(v.BLINKS).reasons[0].label
        yield Choice("blink", label, Blink(unit), f"First go {in_inches(reach)}, through anything")


def _blink_late(state: State, unit: UnitId) -> Iterator[Step]:
    is_free = not marks.BLINKED.is_on(state, unit) and not marks.CHARGED_FROM.of(state, unit)
    after: v.Doing = "rush" if marks.RUSHED.is_on(state, unit) else "other"
    # A placing that shortens the move must come before it.
    if is_free and _reach_of(state, unit, v.BLINKS, after) and not models_of(state, unit).gaining("by-blinking"):
        yield Blink(unit, after)


def _withdrawal(doing: v.Doing, state: State, unit: UnitId) -> Iterator[Step]:
    if not marks.WITHDREW.is_on(state, unit) and _reach_of(state, unit, v.WITHDRAWS, doing):
        yield Withdraw(unit, doing)


def _recoveries(state: State, _: int) -> Iterator[Step]:
    for unit in marks.SHAKEN.holders(state):
        if state.units[unit].figures and models_of(state, unit).least(v.RALLIES_ON).value:
            yield Recover(unit)


def _offer_delays(state: State, side: int) -> Iterator[Choice[Step]]:
    waiting = turn.ready(state, SIDES[side])
    if len(turn.ready(state, other(SIDES[side]))) <= len(waiting):
        return
    for unit in waiting:
        is_free = not marks.DELAYED.is_on(state, unit.id) and not marks.SHAKEN.is_on(state, unit.id)
        if is_free and models_of(state, unit.id).least(v.DELAYS).value:
            yield Choice(f"delay-{unit.id}", f"Pass, with {unit.name}", Delay(unit.id), "It can still activate later")


def _leap(state: State, unit: UnitId) -> Iterator[Step]:
    if _reach_of(state, unit, v.LEAPS):
        yield Leap(unit)


def _set_out(state: State, unit: UnitId) -> Iterator[Step]:
    if _reach_of(state, unit, v.SETS_OUT):
        yield Vanguard(unit)


PROCEDURES: dict[Hook, Sequence[Trigger]] = {
    v.BLINKS: [v.ACTING.trigger(_offer_blink), v.AFTER_MOVING.trigger(_blink_late)],
    v.LEAPS: [v.ACTIVATING.trigger(_leap)],
    v.SETS_OUT: [v.DEPLOYED.trigger(_set_out)],
    v.WITHDRAWS: [
        v.HAS_SHOT.trigger(partial(_withdrawal, "shooting")),
        v.HAS_FOUGHT.trigger(partial(_withdrawal, "melee")),
    ],
    v.RALLIES_ON: [v.ROUND_STARTS.trigger(_recoveries)],
    v.COORDINATES: [v.HAS_ACTIVATED.trigger(_coordination)],
    v.DELAYS: [v.CHOOSING.trigger(_offer_delays)],
}
