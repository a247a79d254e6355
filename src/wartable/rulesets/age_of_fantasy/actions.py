"""What a unit may do with its activation: Hold, Advance, Rush or Charge."""

from functools import partial
from typing import Literal

from wartable.engine.odds import Forecast
from wartable.engine.play import Play, Step, Steps
from wartable.engine.prompts import Choice, Choose
from wartable.engine.records import ON_TABLE, UnitId
from wartable.engine.sides import other
from wartable.engine.state import State, per_position
from wartable.geometry.lengths import in_inches, whole_inches, within
from wartable.geometry.planner import Paths
from wartable.rulesets.age_of_fantasy import grants, melee, movement, shooting, terrain
from wartable.rulesets.age_of_fantasy import vocabulary as v
from wartable.rulesets.age_of_fantasy.movement import ContactMove, UnitMove
from wartable.rulesets.age_of_fantasy.troops import muster


class FreeAction(Step, frozen=True):
    """Something that a unit does without using up its action."""


def shoots_after(state: State, unit: UnitId, action: str) -> bool:
    return action == "advance" or (action == "rush" and muster(state, unit).most(v.SHOOTS_AFTER_RUSHING).value > 0)


@per_position
def action_move(state: State, unit: UnitId, action: Literal["advance", "rush"]) -> UnitMove:
    return movement.unit_move(
        state,
        unit,
        topic="move",
        title=f"{state.units[unit].name}: {action}",
        action="an Advance" if action == "advance" else "a Rush",
        hasty=action == "rush",
        must_regroup=True,
        then=partial(shooting.all_forecasts, unit=unit, rushed=action == "rush"),
        **movement.reaching(movement.allowances(state, unit, action)),
    )


@per_position
def charge_move(state: State, unit: UnitId, target: UnitId) -> ContactMove:
    return movement.contact_move(
        state,
        unit,
        target,
        topic="charge",
        title=f"{state.units[unit].name}: charge {state.units[target].name}",
        hint="This is the shortest way in. Drag the unit to come at them from another side.",
        action="a Charge",
        then=partial(melee.charge_forecasts, unit=unit, target=target, gap=state.gaps(unit)[target]),
        **movement.reaching(movement.allowances(state, unit, "charge", target)),
    )


def _charge_odds(move: ContactMove) -> list[Forecast]:
    return move.forecasts(next(move.candidates()))


@per_position
def actions(state: State, unit: UnitId) -> list[Choice[Step]]:
    offered = v.ACTING.responses(state, unit)
    if state.status(unit) != ON_TABLE:
        return offered
    shoots = bool(muster(state, unit).ranged)
    hold: Choice[Step] = Choice(
        "hold",
        "Hold",
        Hold(unit),
        "Stay and shoot" if shoots else "Stay",
        odds=partial(shooting.all_forecasts, state, unit),
    )
    if movement.immobility(state, unit):
        return [hold, *offered]
    advance, rush, charge = (movement.farthest(state, unit, action) for action in ("advance", "rush", "charge"))
    choices: list[Choice[Step]] = [
        Choice("advance", "Advance", Advance(unit), f"Move {in_inches(advance)}{' and shoot' if shoots else ''}"),
        Choice("rush", "Rush", Rush(unit), f"Move {in_inches(rush)}"),
    ]
    if movement.is_coherent(state, unit) or not action_move(state, unit, "rush").regrouping:
        choices.insert(0, hold)
    elif not action_move(state, unit, "advance").regrouping:
        del choices[0]
    gaps = state.gaps(unit)
    for enemy in state.units_of(other(state.units[unit].controller)):
        if within(gaps[enemy.id], charge) and (move := charge_move(state, unit, enemy.id)).shortest:
            step, odds = Charge(unit, enemy.id), partial(_charge_odds, move)
            choices.append(
                Choice(f"charge-{enemy.id}", f"Charge {enemy.name}", step, in_inches(gaps[enemy.id]), enemy.id, odds)
            )
    return choices + offered


def go(play: Play, move: UnitMove, paths: Paths, action: str, template: str, **values: object) -> Steps:
    """Make an action's move, and face the dangers of the ground."""
    state, unit = play.state, move.unit
    charged = move.target if isinstance(move, ContactMove) and action == "charge" else None
    paces = (reason for model in movement.allowances(state, unit, action, charged) for reason in model.reasons)
    reasons = (*paces, *move.terrain_reasons(paths))
    at_risk = move.at_risk(paths)
    crossed = move.crossed(paths) if muster(state, unit).strafing else ()
    if any(paths):
        movement.use_grants(state, move, paths, action)
        movement.make_move(play, unit, paths, template, reasons, **values)
    steps = terrain.brave_danger(play, unit, at_risk)
    return (*steps, shooting.Strafe(unit, crossed=crossed)) if crossed else steps


def stand(play: Play, unit: UnitId) -> Steps:
    """Face the dangers of the ground without moving."""
    state = play.state
    if state.status(unit) != ON_TABLE:
        return ()
    return terrain.brave_danger(play, unit, terrain.endangered(state, unit, state.discs(unit), (), hasty=False))


class ChooseAction(Step, frozen=True):
    unit: UnitId

    def run(self, play: Play) -> Steps:
        state, record = play.state, play.state.units[self.unit]
        if not record.figures:
            return ()
        title = f"Orders for {record.name}"
        prompt = Choose(
            side=record.controller, topic="action", title=title, unit=self.unit, choices=actions(state, self.unit)
        )
        step = play.choose(prompt)
        return (step, self) if isinstance(step, FreeAction) else (step,)


class Hold(Step, frozen=True):
    unit: UnitId

    def run(self, play: Play) -> Steps:
        record, reasons = play.state.units[self.unit], movement.immobility(play.state, self.unit)
        play.tell("{unit} held.", record.controller, reasons=reasons, unit=record.name)
        grants.use_own(play.state, self.unit, v.CANNOT_MOVE)
        return *stand(play, self.unit), shooting.Shoot(self.unit)


class Advance(Step, frozen=True):
    unit: UnitId

    def run(self, play: Play) -> Steps:
        move = action_move(play.state, self.unit, "advance")
        steps = go(play, move, play.ask(move).paths, "advance", "{unit} advanced {far:in}.")
        return *steps, *v.AFTER_MOVING.responses(play.state, self.unit), shooting.Shoot(self.unit)


class Rush(Step, frozen=True):
    unit: UnitId

    def run(self, play: Play) -> Steps:
        move = action_move(play.state, self.unit, "rush")
        steps = go(play, move, play.ask(move).paths, "rush", "{unit} rushed {far:in}.")
        steps = [*steps, *v.AFTER_MOVING.responses(play.state, self.unit)]
        if play.state.units[self.unit].figures and shoots_after(play.state, self.unit, "rush"):
            steps.append(shooting.Shoot(self.unit, rushed=True))
        return steps


class Charge(Step, frozen=True):
    unit: UnitId
    target: UnitId

    def run(self, play: Play) -> Steps:
        state = play.state
        move = charge_move(state, self.unit, self.target)
        if move.shortest is None:  # only in a battle that was saved under other rules
            return (Rush(self.unit),)
        name = state.units[self.target].name
        state.mark_unit(self.unit, charged_from=max(1, whole_inches(state.gaps(self.unit)[self.target])))
        steps = go(play, move, play.ask(move).paths, "charge", "{unit} charged {far:in} into {target}.", target=name)
        return *steps, *v.AFTER_MOVING.responses(state, self.unit), melee.Melee(self.unit, self.target)
