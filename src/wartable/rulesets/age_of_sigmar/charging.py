"""Charges: Focused or Disordered (H1 to H4), or in the standard game rolled first and aimed afterwards."""

from collections.abc import Sequence
from functools import lru_cache, partial
from typing import TypeVar

from wartable.dice.mechanic import total
from wartable.dice.solver import solve
from wartable.engine.odds import Forecast
from wartable.engine.play import Play
from wartable.engine.prompts import Choice, Choose
from wartable.engine.records import UnitId
from wartable.engine.rules import Rule
from wartable.engine.state import State, per_position
from wartable.engine.steps import Step, Steps
from wartable.geometry.lengths import Length, inches, whole_inches
from wartable.rulesets.age_of_sigmar import (
    aiming,
    attacks,
    engagement,
    marks,
    melee,
    morale,
    movement,
    sequences,
    shooting,
)
from wartable.rulesets.age_of_sigmar import vocabulary as v
from wartable.rulesets.age_of_sigmar.engagement import BASED
from wartable.rulesets.age_of_sigmar.rules import core, house
from wartable.rulesets.age_of_sigmar.units import Troop, numbers, troop
from wartable.table import table_of
from wartable.table.orders import MoveOrder, Toward
from wartable.toolkit import links
from wartable.toolkit.phases import DONE

Value = TypeVar("Value")

DISTANCE = total("charge", 2)
_BANDS = [BASED + inches(roll) for roll in range(101)]
"""The gaps that a charge of 0, 1, 2 or more inches would close."""


@lru_cache(maxsize=4096)
def _chance(models: Troop, distance: int) -> float:
    once = float(solve(DISTANCE)[max(0, _roll_needed(models, distance)) :].sum())
    return once + (1 - once) * once if models.ask(v.REROLLS_CHARGES).value else once


def _roll_needed(models: Troop, distance: int) -> int:
    """The `distance` is in whole inches."""
    return distance - models.ask(v.TO_CHARGE).value


def chance_of_reaching(models: Troop, gap: float) -> float:
    """The chance that a charge crosses a gap of open ground."""
    return _chance(models, whole_inches(gap - BASED))


def gap_to_close(state: State, unit: UnitId, target: UnitId) -> Length:
    """The gap, rounded up to the next that a whole roll closes."""
    return table_of(state).range_band(unit, target, _BANDS)


@per_position
def in_range(state: State, unit: UnitId) -> list[UnitId]:
    """The enemies that the unit is free to charge and near enough to, the nearest first."""
    if shooting.is_spent(state, unit) or engagement.foes(state, unit):
        return []
    return engagement.enemies_within(state, unit, inches(numbers(state).charge_range))


def _forecasts(state: State, unit: UnitId, target: UnitId) -> list[Forecast]:
    """The odds of each side's blows, if every model were in reach."""
    charger = aiming.fighter(state, unit)._replace(charged=True)
    sides = {unit: charger, target: aiming.fighter(state, target)}
    found = []
    for one, another in ((unit, target), (target, unit)):
        dice = sequences.blows(sides[one], sides[another], state.setup.options)
        names = state.units[one].name, state.units[another].name
        found.append(attacks.forecast(*names, "strike", sides[another].troop, dice))
    return found


def open_to(state: State, unit: UnitId) -> list["Charge"]:
    """The charges that a unit may declare. One that shot must name what it shot at (H3)."""
    near = in_range(state, unit)
    options = state.setup.options
    if not near:
        return []
    if not house.in_force(options, "charges"):
        return [Charge(unit)]
    shot = marks.SHOT.is_on(state, unit)
    found = [Charge(unit, enemy) for enemy in near if not shot or marks.SHOT.about(enemy).is_on(state, unit)]
    if not shot or options["disordered-after-shooting"] == "on":
        found.append(Charge(unit))
    return found


@per_position
def _note(state: State, unit: UnitId, target: UnitId) -> str:
    if not table_of(state).measures:
        return "A move of 2D6 in must bring a model within 0.5 in of it"
    models = troop(state, unit)
    gap = gap_to_close(state, unit, target)
    away = table_of(state).distance_in_words(unit, target)
    need = max(2, _roll_needed(models, whole_inches(gap - BASED)))
    chance = chance_of_reaching(models, gap)
    return f"{away} away; needs {need} or more on two dice: {chance:.0%} to reach over open ground"


def _charge_at(state: State, unit: UnitId, target: UnitId, value: Value, note: str = "") -> Choice[Value]:
    label = f"Charge {state.units[target].name}"
    return Choice(f"charge-{target}", label, value, note, target, partial(_forecasts, state, unit, target))


def _choice(state: State, charge: "Charge") -> Choice[Step]:
    unit = charge.unit
    if charge.target is not None:
        return _charge_at(state, unit, charge.target, charge, _note(state, unit, charge.target))
    note = _note(state, unit, in_range(state, unit)[0])
    if house.in_force(state.setup.options, "charges"):
        return Choice("disordered", "Charge whoever is in reach (a Disordered charge)", charge, note)
    return Choice("roll", "Roll to charge", charge, note)


def charges(state: State, unit: UnitId) -> list[Choice[Step]]:
    return [_choice(state, charge) for charge in open_to(state, unit)]


def _why_not_fresh(state: State, unit: UnitId) -> str:
    if marks.ROUTING.is_on(state, unit):
        return "it was routing"
    return "it ran or charged in its last turn" if marks.WINDED.is_on(state, unit) else "it was already in a combat"


def _brace(play: Play, unit: UnitId) -> None:
    """H10: a unit that is charged is a step quicker if it is fresh."""
    state = play.state
    record = state.units[unit]
    if marks.FRESH.is_on(state, unit):
        marks.BRACED.set(state, unit)
    elif house.in_force(state.setup.options, "initiative"):
        reasons = (house.STRIKE_ORDER.unmet(f"it strikes no sooner, as {_why_not_fresh(state, unit)}"),)
        play.tell("{unit} could not brace against the charge.", record.controller, reasons=reasons, unit=record.name)


def targets_of(order: MoveOrder) -> tuple[UnitId, ...]:
    assert isinstance(order.goal, Toward)
    return order.goal.units


class Charge(Step, frozen=True):
    """With no `target` it is Disordered or, in the standard game, aimed after the roll."""

    unit: UnitId
    target: UnitId | None = None

    def run(self, play: Play) -> Steps:
        state = play.state
        record = state.units[self.unit]
        bonus = troop(state, self.unit).ask(v.TO_CHARGE)
        rerolls = troop(state, self.unit).ask(v.REROLLS_CHARGES)
        DONE.set(state, self.unit)
        for attempt in range(2 if rerolls.value else 1):
            rolled = play.roll(DISTANCE, self.unit, self.target)
            reach = inches(max(0, rolled.result + bonus.value))
            ways = [order for order in self._orders(state, reach) if table_of(state).can_do(order)]
            missed_a_reroll = not ways and not rerolls.value
            again = rerolls.reasons if attempt or missed_a_reroll else ()
            play.tell(
                "{unit} rolled {reach:in} to charge{whom}" + ("." if ways else ": not enough."),
                record.controller,
                dice=rolled.handfuls,
                reasons=(self._rule(state).reason(), *bonus.reasons, *again),
                unit=record.name,
                reach=reach,
                whom="" if self.target is None else f" {state.units[self.target].name}",
            )
            if ways:
                return self._go_in(play, self._chosen(play, ways))
        return ()

    def _rule(self, state: State) -> Rule:
        if not house.in_force(state.setup.options, "charges"):
            return core.CHARGING
        return house.DISORDERED_CHARGE if self.target is None else house.FOCUSED_CHARGE

    def _orders(self, state: State, reach: Length) -> list[MoveOrder]:
        if self.target is not None:
            return [self._order(state, [self.target], reach)]
        near = engagement.enemies_within(state, self.unit, reach + BASED)
        if near and house.in_force(state.setup.options, "charges"):
            return [self._order(state, near, reach)]
        return [self._order(state, [enemy], reach) for enemy in near]

    def _order(self, state: State, targets: Sequence[UnitId], reach: Length) -> MoveOrder:
        return movement.charge_move(
            state,
            self.unit,
            targets,
            reach,
            focused=self.target is not None,
            odds=lambda after, _: melee.blow_forecasts(after, self.unit, targets),
        )

    def _chosen(self, play: Play, ways: list[MoveOrder]) -> MoveOrder:
        side = play.state.units[self.unit].controller
        choices = [_charge_at(play.state, self.unit, targets_of(order)[0], order) for order in ways]
        return play.choose(Choose(side=side, topic="charge-at", title="Charge whom?", unit=self.unit, choices=choices))

    def _go_in(self, play: Play, order: MoveOrder) -> Steps:
        state = play.state
        table = table_of(state)
        by_house_rules = house.in_force(state.setup.options, "charges")
        travel = table.force(order) if self._rule(state) is house.DISORDERED_CHARGE else table.move(play, order)
        reasons = (house.LOCKED.reason(),) if by_house_rules else ()
        movement.tell_move(play, self.unit, travel, "{unit} charged {far:in}.", reasons)
        marks.CHARGED.set(state, self.unit)
        marks.WINDED.set(state, self.unit)
        based = engagement.enemies_within(state, self.unit, BASED)
        reached = [enemy for enemy in based if not by_house_rules or enemy in targets_of(order)]
        for enemy in reached:
            _brace(play, enemy)
            if by_house_rules:
                links.link(state, self.unit, enemy)
        links.refresh(state)
        return [morale.StandOrFall(enemy) for enemy in reached if marks.ROUTING.is_on(state, enemy)]
