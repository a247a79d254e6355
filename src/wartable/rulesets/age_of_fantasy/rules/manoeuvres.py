"""Extra moves and other procedures that the later editions' rules switch on through a hook."""

from collections.abc import Iterator, Sequence
from functools import partial

from wartable.dice.mechanic import successes, total
from wartable.engine.play import Play, Step, Steps
from wartable.engine.prompts import Choice
from wartable.engine.records import ON_TABLE, UnitId
from wartable.engine.rules import Hook, Reason, Trigger
from wartable.engine.sides import SIDES, other
from wartable.engine.state import State
from wartable.geometry.lengths import INCH, Length, in_inches
from wartable.rulesets.age_of_fantasy import actions, movement, terrain, turn
from wartable.rulesets.age_of_fantasy import vocabulary as v
from wartable.rulesets.age_of_fantasy.troops import muster
from wartable.toolkit.lasting import use_up


def _may_move(state: State, unit: UnitId) -> bool:
    return state.status(unit) == ON_TABLE and not movement.immobility(state, unit)


def _reposition(play: Play, unit: UnitId, reach: Length, reasons: tuple[Reason, ...], *, placed: bool) -> Steps:
    """A unit that is `placed` passes through everything."""
    state, title = play.state, f"{play.state.units[unit].name}: {reasons[0].label}"
    move = movement.unit_move(
        state,
        unit,
        ignores_terrain=placed,
        passes_units=placed,
        topic="reposition",
        title=title,
        action=reasons[0].label,
        reach=reach,
    )
    paths = play.ask(move).paths
    at_risk = [] if placed else move.at_risk(paths)
    if not any(paths):
        return ()
    movement.make_move(play, unit, paths, "{unit} slipped {far:in}.", reasons)
    return terrain.brave_danger(play, unit, at_risk)


class Blink(actions.FreeAction, frozen=True):
    unit: UnitId

    def run(self, play: Play) -> Steps:
        play.state.mark_unit(self.unit, blinked=1)
        return _reposition(play, self.unit, *muster(play.state, self.unit).least(v.BLINKS), placed=True)


class Leap(Step, frozen=True):
    unit: UnitId

    def run(self, play: Play) -> Steps:
        record, (most, reasons) = play.state.units[self.unit], muster(play.state, self.unit).least(v.LEAPS)
        rolled = play.roll(total("d6, halved", divided_by=2))
        reach = max(0, most - (3 - rolled.result) * INCH)
        play.tell(
            "{unit} could leap {reach:in}.", record.controller, dice=rolled.handfuls, unit=record.name, reach=reach
        )
        return _reposition(play, self.unit, reach, reasons, placed=True)


class Vanguard(Step, frozen=True):
    unit: UnitId

    def run(self, play: Play) -> Steps:
        return _reposition(play, self.unit, *muster(play.state, self.unit).least(v.SETS_OUT), placed=True)


class Withdraw(Step, frozen=True):
    unit: UnitId
    after: v.Doing

    def run(self, play: Play) -> Steps:
        state = play.state
        if not _may_move(state, self.unit):
            return ()
        before = state.discs(self.unit)
        steps = _reposition(
            play, self.unit, *muster(state, self.unit).least(v.WITHDRAWS, 0, v.Situation(self.after)), placed=False
        )
        state.mark_unit(self.unit, withdrew=state.discs(self.unit) is not before)
        return steps


class Recover(Step, frozen=True):
    unit: UnitId

    def run(self, play: Play) -> Steps:
        record, (need, reasons) = play.state.units[self.unit], muster(play.state, self.unit).least(v.RALLIES_ON)
        rolled = play.roll(successes("rally", 1, need))
        play.state.mark_unit(self.unit, shaken=not rolled.result)
        use_up(play.state, reasons, self.unit)
        template = "{unit} rallied." if rolled.result else "{unit} stayed Shaken."
        play.tell(template, record.controller, dice=rolled.handfuls, reasons=reasons, unit=record.name)
        return ()


class Delay(Step, frozen=True):
    unit: UnitId

    def run(self, play: Play) -> Steps:
        record, reasons = play.state.units[self.unit], muster(play.state, self.unit).least(v.DELAYS).reasons
        play.state.mark_unit(self.unit, delayed=1)
        play.tell("{unit} bided their time.", record.controller, reasons=reasons, unit=record.name)
        return ()


def _has(state: State, unit: UnitId, hook: Hook, doing: v.Doing = "other") -> int:
    return muster(state, unit).least(hook, 0, v.Situation(doing)).value if _may_move(state, unit) else 0


def _offer_blink(state: State, unit: UnitId) -> Iterator[Choice[Step]]:
    if "blinked" not in state.units[unit].marks and (reach := _has(state, unit, v.BLINKS)):
        label = muster(state, unit).least(v.BLINKS).reasons[0].label
        yield Choice("blink", label, Blink(unit), f"First go {in_inches(reach)}, through anything")


def _blink_late(state: State, unit: UnitId) -> Iterator[Step]:
    if state.units[unit].marks.keys().isdisjoint(("blinked", "charged_from")) and _has(state, unit, v.BLINKS):
        yield Blink(unit)


def _withdrawal(doing: v.Doing, state: State, unit: UnitId) -> Iterator[Step]:
    if "withdrew" not in state.units[unit].marks and _has(state, unit, v.WITHDRAWS, doing):
        yield Withdraw(unit, doing)


def _recoveries(state: State, _: int) -> Iterator[Step]:
    for unit in (unit for side in SIDES for unit in state.units_of(side) if "shaken" in unit.marks):
        if muster(state, unit.id).least(v.RALLIES_ON).value:
            yield Recover(unit.id)


def _offer_delays(state: State, side: int) -> Iterator[Choice[Step]]:
    waiting = turn.ready(state, SIDES[side])
    for unit in waiting if len(turn.ready(state, other(SIDES[side]))) > len(waiting) else ():
        if "delayed" not in unit.marks and muster(state, unit.id).least(v.DELAYS).value:
            yield Choice(f"delay-{unit.id}", f"Pass, with {unit.name}", Delay(unit.id), "It can still activate later")


PROCEDURES: dict[Hook, Sequence[Trigger]] = {
    v.BLINKS: [v.ACTING.trigger(_offer_blink), v.AFTER_MOVING.trigger(_blink_late)],
    v.LEAPS: [v.ACTIVATING.trigger(lambda state, unit: [Leap(unit)] * bool(_has(state, unit, v.LEAPS)))],
    v.SETS_OUT: [v.DEPLOYED.trigger(lambda state, unit: [Vanguard(unit)] * bool(_has(state, unit, v.SETS_OUT)))],
    v.WITHDRAWS: [
        v.HAS_SHOT.trigger(partial(_withdrawal, "shooting")),
        v.HAS_FOUGHT.trigger(partial(_withdrawal, "melee")),
    ],
    v.RALLIES_ON: [v.ROUND_STARTS.trigger(_recoveries)],
    v.DELAYS: [v.CHOOSING.trigger(_offer_delays)],
}
