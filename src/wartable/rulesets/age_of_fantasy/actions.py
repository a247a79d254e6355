"""What a unit may do with its activation: Hold, Advance, Rush or Charge."""

from functools import partial
from typing import Literal

from msgspec.structs import replace

from wartable.engine.odds import Forecast
from wartable.engine.play import Play
from wartable.engine.prompts import Choice, Choose, Menu
from wartable.engine.records import ON_TABLE, UnitId
from wartable.engine.state import State, per_position, per_troop
from wartable.engine.steps import Step, Steps
from wartable.geometry.lengths import in_inches
from wartable.rulesets.age_of_fantasy import grants, marks, melee, movement, shooting, terrain
from wartable.rulesets.age_of_fantasy import vocabulary as v
from wartable.rulesets.age_of_fantasy.ranges import inches_between
from wartable.rulesets.age_of_fantasy.units import models_of, must_attack_nearest
from wartable.table import table_of
from wartable.table.orders import MoveOrder, Travel
from wartable.toolkit.enemies import enemy_units


class FreeAction(Step, frozen=True):
    """Something that a unit does without using up its action."""


def shoots_after(state: State, unit: UnitId, action: str) -> bool:
    return action == "advance" or (action == "rush" and shooting.may_shoot(state, unit, rushed=True))


@per_position
def action_move(state: State, unit: UnitId, action: Literal["advance", "rush"]) -> MoveOrder:
    move = movement.order(state, unit, movement.allowances(state, unit, action))
    return replace(
        move,
        topic="move",
        title=f"{state.units[unit].name}: {action}",
        action="an Advance" if action == "advance" else "a Rush",
        must_regroup=True,
        remarks=partial(movement.remarks, move, hasty=action == "rush"),
        odds=partial(_shots_after, unit, action == "rush"),
    )


def _shots_after(unit: UnitId, rushed: bool, after: State, travel: Travel) -> list[Forecast]:
    if travel.moved:
        marks.MOVED.set(after, unit)
    return shooting.all_forecasts(after, unit, rushed)


@per_position
def charge_move(state: State, unit: UnitId, target: UnitId) -> MoveOrder:
    move = movement.order(state, unit, movement.allowances(state, unit, "charge", target))
    length = inches_between(state, unit, target)
    return replace(
        movement.into_contact(state, move, target),
        topic="charge",
        title=f"{state.units[unit].name}: charge {state.units[target].name}",
        hint="This is the shortest way in. Drag the unit to come at them from another side.",
        action="a Charge",
        remarks=partial(movement.remarks, move, hasty=True),
        odds=lambda after, _: melee.charge_forecasts(after, unit, target, length),
    )


@per_position
def actions(state: State, unit: UnitId) -> Menu[Step]:
    others = v.ACTING.responses(state, unit)
    if state.status(unit) != ON_TABLE:
        return Menu(others)
    if must_attack_nearest(state, unit) and (attacks := _attacks_on_the_nearest(state, unit)):
        return Menu([*attacks, *(choice for choice in others if isinstance(choice.value, FreeAction))])
    if movement.why_cannot_move(state, unit):
        return Menu([_hold(state, unit), *others])
    if movement.why_cannot_rush(state, unit):
        paces = [choice for choice in _paces(state, unit) if choice.key != "rush"]
        return Menu([*(paces or [_hold(state, unit)]), *others])
    return Menu([*_paces(state, unit), *_charges(state, unit), *others])


def _attacks_on_the_nearest(state: State, unit: UnitId) -> list[Choice[Step]]:
    """The ways to attack the nearest enemy that a unit can charge, or shoot from where it stands."""
    can_charge = not movement.why_cannot_move(state, unit) and not movement.why_cannot_rush(state, unit)
    charges = {choice.unit: choice for choice in _charges(state, unit)} if can_charge else {}
    shot = {volley.target for options in shooting.volleys(state, unit).values() for volley in options}
    enemies = enemy_units(state, unit)
    for enemy in table_of(state).nearest_first(unit, [each for each in enemies if each in shot or each in charges]):
        found = [_hold(state, unit)] if enemy in shot else []
        if enemy in charges and charges[enemy].is_legal():
            found.append(charges[enemy])
        if found:
            return found
    return []


def _hold(state: State, unit: UnitId) -> Choice[Step]:
    note = "Stay and shoot" if models_of(state, unit).ranged else "Stay"
    return Choice("hold", "Hold", Hold(unit), note, odds=partial(shooting.all_forecasts, state, unit))


@per_troop
def _advance_and_rush(state: State, unit: UnitId) -> tuple[Choice[Step], Choice[Step]]:
    and_shoot = " and shoot" if models_of(state, unit).ranged else ""
    advance = f"Move {in_inches(movement.farthest(state, unit, 'advance'))}{and_shoot}"
    rush = f"Move {in_inches(movement.farthest(state, unit, 'rush'))}"
    return Choice("advance", "Advance", Advance(unit), advance), Choice("rush", "Rush", Rush(unit), rush)


def _paces(state: State, unit: UnitId) -> list[Choice[Step]]:
    """A unit that has come apart must take an action that brings it together, if there is one."""
    table = table_of(state)
    advance, rush = _advance_and_rush(state, unit)
    if table.holds_formation(unit, movement.formation(state, unit)):
        return [_hold(state, unit), advance, rush]
    if not table.can_do(action_move(state, unit, "rush")):
        return [_hold(state, unit), advance, rush]
    return [advance, rush] if table.can_do(action_move(state, unit, "advance")) else [rush]


def _charges(state: State, unit: UnitId) -> list[Choice[Step]]:
    table = table_of(state)
    enemies = enemy_units(state, unit)
    return [
        Choice(
            f"charge-{enemy}",
            f"Charge {state.units[enemy].name}",
            Charge(unit, enemy),
            table.distance_in_words(unit, enemy),
            enemy,
            partial(_charge_odds, state, unit, enemy),
            proof=partial(_can_charge, state, unit, enemy),
        )
        for enemy in table.units_within(unit, enemies, movement.longest_charge(state, unit))
    ]


def _can_charge(state: State, unit: UnitId, target: UnitId) -> bool:
    return table_of(state).can_do(charge_move(state, unit, target))


def _charge_odds(state: State, unit: UnitId, target: UnitId) -> list[Forecast]:
    return table_of(state).foresee(charge_move(state, unit, target))


def go(play: Play, move: MoveOrder, action: movement.Action, template: str, charged: UnitId | None = None) -> Steps:
    """Make an action's move, and face the dangers of the ground. The template may name the `{target}` charged."""
    state = play.state
    unit = move.unit
    paces = [reason for model in movement.allowances(state, unit, action, charged) for reason in model.reasons]
    travel = table_of(state).move(play, move)
    if travel.moved:
        reasons = (*paces, *movement.terrain_reasons(state, move, travel))
        movement.use_grants(state, unit, travel, action, charged)
        target = "" if charged is None else state.units[charged].name
        movement.note_move(play, unit, travel, template, reasons, target=target)
    elif charged is None:
        play.tell("{unit} stayed put.", state.units[unit].controller, unit=state.units[unit].name)
    follow_ons = v.CROSSING.responses(state, unit)
    if models_of(state, unit).strafing:
        follow_ons.append(lambda crossed: shooting.Strafe(unit, crossed=crossed))
    crossed = _enemies_crossed(state, unit, travel) if follow_ons else ()
    steps = terrain.take_danger_test(play, unit, terrain.endangered(state, travel, hasty=action != "advance"))
    return (*steps, *(attack(crossed) for attack in follow_ons)) if crossed else steps


def _enemies_crossed(state: State, unit: UnitId, travel: Travel) -> tuple[UnitId, ...]:
    side = state.units[unit].controller
    return tuple(each for each in travel.passed_through() if state.units[each].controller != side)


def stand(play: Play, unit: UnitId) -> Steps:
    """Face the dangers of the ground without moving."""
    if play.state.status(unit) != ON_TABLE:
        return ()
    return terrain.take_danger_test(play, unit, terrain.standing_in_danger(play.state, unit))


class ChooseAction(Step, frozen=True):
    unit: UnitId

    def run(self, play: Play) -> Steps:
        record = play.state.units[self.unit]
        if not record.figures:
            return ()
        title = f"Orders for {record.name}"
        choices = actions(play.state, self.unit)
        step = play.choose(Choose(side=record.controller, topic="action", title=title, unit=self.unit, choices=choices))
        return (step, self) if isinstance(step, FreeAction) else (step,)


class Hold(Step, frozen=True):
    unit: UnitId

    def run(self, play: Play) -> Steps:
        record = play.state.units[self.unit]
        play.tell(
            "{unit} held.", record.controller, reasons=movement.why_cannot_move(play.state, self.unit), unit=record.name
        )
        grants.use_own(play.state, self.unit, v.CANNOT_MOVE)
        return *stand(play, self.unit), shooting.Shoot(self.unit)


class Advance(Step, frozen=True):
    unit: UnitId

    def run(self, play: Play) -> Steps:
        steps = go(play, action_move(play.state, self.unit, "advance"), "advance", "{unit} advanced {far:in}.")
        return *steps, *v.AFTER_MOVING.responses(play.state, self.unit), shooting.Shoot(self.unit)


class Rush(Step, frozen=True):
    unit: UnitId

    def run(self, play: Play) -> Steps:
        state = play.state
        steps = [*go(play, action_move(state, self.unit, "rush"), "rush", "{unit} rushed {far:in}.")]
        if state.units[self.unit].figures and models_of(state, self.unit).has(v.BLINKS):
            marks.RUSHED.set(state, self.unit)
        steps += v.AFTER_MOVING.responses(state, self.unit)
        if state.units[self.unit].figures and shoots_after(state, self.unit, "rush"):
            steps.append(shooting.Shoot(self.unit, rushed=True))
        return steps


class Charge(Step, frozen=True):
    unit: UnitId
    target: UnitId

    def run(self, play: Play) -> Steps:
        state = play.state
        if not _can_charge(state, self.unit, self.target):  # only in a battle that was saved under other rules
            return (Rush(self.unit),)
        move = charge_move(state, self.unit, self.target)
        length = inches_between(state, self.unit, self.target)
        steps = go(play, move, "charge", "{unit} charged {far:in} into {target}.", self.target)
        marks.CHARGED_FROM.set(state, self.unit, to=length)
        return *steps, *v.AFTER_MOVING.responses(state, self.unit), melee.Melee(self.unit, self.target)
