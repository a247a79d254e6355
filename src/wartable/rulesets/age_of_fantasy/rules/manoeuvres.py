"""Extra moves and other procedures that the later editions' rules switch on through a hook."""

from collections.abc import Iterator, Sequence
from functools import partial

from wartable.dice.mechanic import successes, total
from wartable.engine.modifiers import Reckoning
from wartable.engine.play import Play, Step, Steps
from wartable.engine.prompts import Choice
from wartable.engine.records import ON_TABLE, UnitId
from wartable.engine.rules import Hook, Trigger
from wartable.engine.sides import SIDES, other
from wartable.engine.state import State
from wartable.geometry.lengths import INCH, Length, in_inches
from wartable.rulesets.age_of_fantasy import actions, grants, movement, terrain, turn
from wartable.rulesets.age_of_fantasy import vocabulary as v
from wartable.rulesets.age_of_fantasy.troops import muster


def _may_move(state: State, unit: UnitId) -> bool:
    return state.status(unit) == ON_TABLE and not movement.immobility(state, unit)


def _reposition(
    play: Play, unit: UnitId, hook: Hook, doing: v.Doing = "other", *, less: Length = 0, placed: bool = True
) -> Steps:
    """Each model goes as far as the hook lets it, or `less` by so much. One that is `placed` passes everything."""
    state, situation = play.state, v.Situation(doing)
    models = muster(state, unit)
    reasons = models.most(hook, 0, situation).reasons
    move = movement.unit_move(
        state,
        unit,
        ignores_terrain=placed,
        passes_units=placed,
        topic="reposition",
        title=f"{state.units[unit].name}: {reasons[0].label}",
        action=reasons[0].label,
        **movement.reaching([Reckoning(each.value - less) for each in models.each(hook, 0, situation)]),
    )
    if move.pace < move.reach:
        move.hint = "Only the models that have the rule can go, and the unit must keep together."
    paths = play.ask(move).paths
    at_risk = [] if placed else move.at_risk(paths)
    if not any(paths):
        return ()
    grants.use_own(state, unit, hook, situation=situation)
    movement.make_move(play, unit, paths, "{unit} slipped {far:in}.", reasons)
    return terrain.brave_danger(play, unit, at_risk)


class Blink(actions.FreeAction, frozen=True):
    unit: UnitId

    def run(self, play: Play) -> Steps:
        if not _has(play.state, self.unit, v.BLINKS):
            return ()
        play.state.mark_unit(self.unit, blinked=1)
        return _reposition(play, self.unit, v.BLINKS)


class Leap(Step, frozen=True):
    unit: UnitId

    def run(self, play: Play) -> Steps:
        record, (most, reasons) = play.state.units[self.unit], muster(play.state, self.unit).most(v.LEAPS)
        rolled = play.roll(total("d6, halved", divided_by=2))
        less = (3 - rolled.result) * INCH
        play.tell(
            "{unit} could leap {reach:in}.",
            record.controller,
            dice=rolled.handfuls,
            reasons=reasons,
            unit=record.name,
            reach=max(0, most - less),
        )
        grants.use_own(play.state, self.unit, v.LEAPS)
        return _reposition(play, self.unit, v.LEAPS, less=less)


class Vanguard(Step, frozen=True):
    unit: UnitId

    def run(self, play: Play) -> Steps:
        return _reposition(play, self.unit, v.SETS_OUT)


class Withdraw(Step, frozen=True):
    unit: UnitId
    after: v.Doing

    def run(self, play: Play) -> Steps:
        state = play.state
        if not _has(state, self.unit, v.WITHDRAWS, self.after):
            return ()
        before = [state.figures[figure].at for figure in state.units[self.unit].figures]
        steps = _reposition(play, self.unit, v.WITHDRAWS, self.after, placed=False)
        state.mark_unit(self.unit, withdrew=before != [state.figures[f].at for f in state.units[self.unit].figures])
        return steps


class Recover(Step, frozen=True):
    unit: UnitId

    def run(self, play: Play) -> Steps:
        record, (need, reasons) = play.state.units[self.unit], muster(play.state, self.unit).least(v.RALLIES_ON)
        rolled = play.roll(successes("rally", 1, need))
        play.state.mark_unit(self.unit, shaken=not rolled.result)
        grants.use_own(play.state, self.unit, v.RALLIES_ON)
        grants.spend(play.state)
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
    return muster(state, unit).most(hook, 0, v.Situation(doing)).value if _may_move(state, unit) else 0


def _offer_blink(state: State, unit: UnitId) -> Iterator[Choice[Step]]:
    if "blinked" not in state.units[unit].marks and (reach := _has(state, unit, v.BLINKS)):
        label = muster(state, unit).most(v.BLINKS).reasons[0].label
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
