"""Ambush and Scout: units that come onto the table after the others."""

from collections.abc import Iterator

from msgspec.structs import replace

from wartable.engine.play import Play
from wartable.engine.prompts import Choice, Choose
from wartable.engine.records import ON_TABLE, UnitId
from wartable.engine.rules import STATED, Rule, supplied
from wartable.engine.sides import SIDES, Side, other
from wartable.engine.state import State
from wartable.engine.steps import Step, Steps
from wartable.geometry.lengths import in_inches, inches, just_over
from wartable.rulesets.age_of_fantasy import deployment, marks, movement
from wartable.rulesets.age_of_fantasy import vocabulary as v
from wartable.rulesets.age_of_fantasy.rules.core import EVERY_MODEL
from wartable.rulesets.age_of_fantasy.units import models_of
from wartable.table import table_of
from wartable.table.orders import Berth, PlaceOrder
from wartable.toolkit.deployment import choose_unit, next_side
from wartable.toolkit.moving import bring_on
from wartable.toolkit.roll_offs import roll_off

AMBUSH_DISTANCE = inches(9)


class SetAside(Step, frozen=True):
    unit: UnitId
    status: str

    def run(self, play: Play) -> Steps:
        record = play.state.units[self.unit]
        play.state.withdraw(record.figures, self.status)
        reasons = ((AMBUSH if self.status == v.RESERVE else SCOUT).reason(),)
        play.tell("{unit} stayed off the table for now.", record.controller, reasons=reasons, unit=record.name)
        return ()


def _first_side(play: Play, status: str, prize: str) -> Side:
    sides = [side for side in SIDES if play.state.units_of(side, status)]
    if len(sides) == 1:
        return sides[0]
    return roll_off(play, prize) if play.state.ruleset.numbers.reserves_roll_off else marks.NEXT_UP.of(play.state)


def _anyone(state: State, status: str) -> bool:
    return next_side(state, "red", status) is not None


def ambush_placing(state: State, unit: UnitId) -> PlaceOrder:
    record = state.units[unit]
    own = models_of(state, unit).least(v.AMBUSH_DISTANCE, AMBUSH_DISTANCE).value
    distances = {
        enemy.id: max(own, models_of(state, enemy.id).least(v.REPELS_AMBUSH).value)
        for enemy in state.units_of(other(record.controller))
    }
    return replace(
        deployment.placing(state, unit),
        topic="ambush",
        title=f"Ambush with {record.name}",
        hint=f"Anywhere over {in_inches(own)} from the enemy, and clear of the red areas.",
        rule=AMBUSH.name,
        berths={enemy: Berth(stopping=just_over(distance)) for enemy, distance in distances.items()},
    )


class SpringAmbushes(Step, frozen=True):
    """The sides alternate in bringing on a unit, until each has none left or has `passed`."""

    side: Side | None = None
    passed: tuple[Side, ...] = ()

    def run(self, play: Play) -> Steps:
        state = play.state
        first = self.side or _first_side(play, v.RESERVE, "to ambush first")
        side = next((s for s in (first, other(first)) if s not in self.passed and state.units_of(s, v.RESERVE)), None)
        if side is None:
            return ()
        orders = {unit.id: ambush_placing(state, unit.id) for unit in state.units_of(side, v.RESERVE)}
        choices: list[Choice[UnitId | None]] = [
            Choice(f"unit-{unit}", f"Bring on {state.units[unit].name}", unit, unit=unit)
            for unit, order in orders.items()
            if table_of(state).can_do(order)
        ]
        if not choices:
            play.tell("{who:side} found no place for an ambush.", side, reasons=(AMBUSH.reason(),), who=side)
        choices.append(Choice("none", "Wait for a later round", None))
        unit = play.choose(Choose(side=side, topic="spring-ambush", title="Spring an ambush?", choices=choices))
        if unit is None:
            return (SpringAmbushes(other(side), (*self.passed, side)),)
        bring_on(play, orders[unit], "{unit} sprang an ambush.", (AMBUSH.reason(),))
        marks.ARRIVED.set(state, unit)
        return (SpringAmbushes(other(side), self.passed),)


def _scouting_reach(state: State) -> int:
    return inches(state.ruleset.numbers.scouting_reach)


class DeployScouts(Step, frozen=True):
    side: Side | None = None

    def run(self, play: Play) -> Steps:
        side = next_side(play.state, self.side or _first_side(play, v.SCOUTING, "to scout first"), v.SCOUTING)
        if side is None:
            return ()
        unit = choose_unit(play, side, v.SCOUTING, "deploy-unit", "Choose scouts to deploy")
        if play.state.ruleset.numbers.scouts == "deploy-ahead":
            return deployment.SetDown(unit, _scouting_reach(play.state)), DeployScouts(other(side))
        return deployment.SetDown(unit), ScoutAhead(unit), DeployScouts(other(side))


class ScoutAhead(Step, frozen=True):
    unit: UnitId

    def run(self, play: Play) -> Steps:
        state = play.state
        if state.status(self.unit) != ON_TABLE or movement.why_cannot_move(state, self.unit):
            return ()
        jumps = state.ruleset.numbers.scouts == "jump"
        move = replace(
            movement.order(state, self.unit, _scouting_reach(state), over_terrain=True, through_units=jumps),
            topic="scout",
            title=f"{state.units[self.unit].name}: scout ahead",
            action="scouting",
        )
        travel = table_of(state).move(play, move)
        movement.note_move(play, self.unit, travel, "{unit} scouted {far:in}.", (SCOUT.reason("ignores terrain"),))
        return ()


def _offer_ambush(state: State, unit: UnitId) -> Iterator[Choice[Step]]:
    if AMBUSH in models_of(state, unit).rules:
        yield Choice("ambush", "Lie in ambush", SetAside(unit, v.RESERVE), "Arrive from round 2")


def _offer_scouting(state: State, unit: UnitId) -> Iterator[Choice[Step]]:
    if SCOUT in models_of(state, unit).rules:
        note = f"Deploy last, and {state.ruleset.numbers.scouting_reach:g} in farther on"
        yield Choice("scout", "Hold back to scout", SetAside(unit, v.SCOUTING), note)


def _call_ambushers(state: State, _: int) -> Iterator[Step]:
    if state.affairs.turn > 1 and _anyone(state, v.RESERVE):
        yield SpringAmbushes()


def _call_scouts(state: State, _: int) -> Iterator[Step]:
    if _anyone(state, v.SCOUTING):
        yield DeployScouts()


AMBUSH: Rule = Rule(
    "Ambush",
    text="It can wait off the table, and be set down as round 2 or a later one begins, anywhere beyond 9 in of the "
    "enemy. If both sides have ambushers, a roll-off says who starts, and they take turns.",
    basis=STATED,
    clauses=[supplied("That round it counts for no marker."), EVERY_MODEL],
    shared="all",
    triggers=[v.DEPLOYING.trigger(_offer_ambush), v.ROUND_STARTS.trigger(_call_ambushers)],
)
SCOUT: Rule = Rule(
    "Scout",
    text="It can deploy once everyone else has, and then go 12 in with no regard for terrain. If both sides have "
    "scouts, a roll-off says who starts, and they take turns.",
    basis=STATED,
    clauses=[EVERY_MODEL],
    shared="all",
    triggers=[v.DEPLOYING.trigger(_offer_scouting), v.ARMIES_DEPLOYED.trigger(_call_scouts)],
)
