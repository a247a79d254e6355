"""Transport: riding in another unit."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from wartable.engine.odds import Forecast
from wartable.engine.play import Play
from wartable.engine.prompts import Choice
from wartable.engine.records import GONE, WAITING, Figure, FigureId, Unit, UnitId
from wartable.engine.rules import STATED, Rule, interpreted, supplied
from wartable.engine.sides import other
from wartable.engine.state import State, per_battle, per_position
from wartable.engine.steps import Step, Steps
from wartable.geometry.lengths import inches
from wartable.rulesets.age_of_fantasy import actions, deployment, marks, melee, movement, terrain
from wartable.rulesets.age_of_fantasy import vocabulary as v
from wartable.rulesets.age_of_fantasy.models import Kit
from wartable.rulesets.age_of_fantasy.ranges import inches_between
from wartable.rulesets.age_of_fantasy.shooting import Shoot
from wartable.rulesets.age_of_fantasy.units import carrier_of, kits_by_figure, models_of
from wartable.table import Model, table_of
from wartable.table.orders import Berth, MoveOrder, Near, PlaceOrder
from wartable.toolkit.moving import bring_on

EXIT_DISTANCE = inches(6)
BULKY_PLACES = 3


@per_battle
def capacities(state: State) -> dict[FigureId, int]:
    kits = enumerate(kits_by_figure(state))
    return {figure: kit.rules.rating(TRANSPORT) for figure, kit in kits if TRANSPORT in kit.rules}


def places_needed(state: State, unit: UnitId) -> int | None:
    """The places that a unit fills in a transport, or None if it cannot ride at all."""
    kits = models_of(state, unit).kits
    if movement.why_cannot_move(state, unit) or any(
        kit.wounds > (6 if kit.is_hero else 3) or TRANSPORT in kit.rules for kit in kits
    ):
        return None
    return sum(_places_of(state, kit) for kit in kits)


def _places_of(state: State, kit: Kit) -> int:
    if kit.wounds < 3:
        return 1
    places_for_a_hero: int = state.ruleset.numbers.places_for_a_hero
    return places_for_a_hero if kit.is_hero else BULKY_PLACES


def passengers(state: State, carrier: FigureId) -> list[Unit]:
    return [unit for unit in state.units if unit.figures and marks.CARRIER.of(state, unit.id) == carrier]


def _carriers_with_room(state: State, unit: UnitId) -> Iterator[Figure]:
    for carrier, capacity in capacities(state).items():
        figure = state.figures[carrier]
        if figure.status in (GONE, WAITING) or state.units[figure.unit].controller != state.units[unit].controller:
            continue
        needed = places_needed(state, unit)
        if (
            needed
            and needed + sum(places_needed(state, rider.id) or 0 for rider in passengers(state, carrier)) <= capacity
        ):
            yield figure


def _take_aboard(play: Play, unit: UnitId, carrier: FigureId) -> None:
    state = play.state
    record = play.state.units[unit]
    state.withdraw(record.figures, v.ABOARD)
    marks.CARRIER.set(state, unit, to=carrier)
    reasons = (TRANSPORT.reason(rating=capacities(state)[carrier]),)
    name = state.figures[carrier].name
    play.tell("{unit} went aboard {carrier}.", record.controller, reasons=reasons, unit=record.name, carrier=name)


@per_position
def _boarding(state: State, unit: UnitId, carrier: UnitId) -> MoveOrder:
    return replace(
        movement.into_contact(state, movement.order(state, unit, movement.allowances(state, unit, "rush")), carrier),
        topic="board",
        title=f"{state.units[unit].name}: board {state.units[carrier].name}",
        hint="This is the shortest way there. Drag the unit to come from another side.",
        action="a Rush",
    )


@per_position
def _leaving(state: State, unit: UnitId) -> PlaceOrder:
    carrier = carrier_of(state, unit)
    return replace(
        deployment.placing(state, unit),
        topic="disembark",
        title=f"{state.units[unit].name}: leave {carrier.name}",
        rule=TRANSPORT.name,
        area=f"the ground within 6 in of {carrier.name}",
        near=Near(carrier.id, EXIT_DISTANCE),
    )


@per_position
def _charging_out(state: State, unit: UnitId, target: UnitId) -> PlaceOrder:
    return replace(
        _leaving(state, unit),
        topic="charge-out",
        title=f"{state.units[unit].name}: charge {state.units[target].name}",
        hint="Set the unit down within 6 in of its transport, with at least one model touching the enemy.",
        berth=Berth(),
        touching=target,
    )


def _charge_length(state: State, unit: UnitId, target: UnitId) -> int:
    return inches_between(state, Model(carrier_of(state, unit).id), target)


def _charge_odds(state: State, unit: UnitId, target: UnitId) -> list[Forecast]:
    after = table_of(state).supposing(_charging_out(state, unit, target))
    return melee.charge_forecasts(after, unit, target, _charge_length(state, unit, target))


def _set_down(play: Play, order: PlaceOrder, template: str) -> None:
    state = play.state
    marks.ARRIVED.set(state, order.unit, to=marks.ARRIVED.is_on(state, carrier_of(state, order.unit).unit))
    bring_on(play, order, template, (TRANSPORT.reason(),))
    marks.CARRIER.clear(state, order.unit)
    movement.mark_moved(state, order.unit)


def _get_out(play: Play, order: PlaceOrder, template: str, *, hasty: bool = False) -> Steps:
    state = play.state
    _set_down(play, order, template)
    endangered = table_of(state).standing_in(order.unit, terrain.dangerous_ground(hasty=hasty))
    return *terrain.take_danger_test(play, order.unit, endangered), *v.AFTER_MOVING.responses(state, order.unit)


class DeployAboard(Step, frozen=True):
    unit: UnitId
    carrier: FigureId

    def run(self, play: Play) -> Steps:
        _take_aboard(play, self.unit, self.carrier)
        return ()


class Embark(Step, frozen=True):
    unit: UnitId
    carrier: FigureId

    def run(self, play: Play) -> Steps:
        state = play.state
        move = _boarding(state, self.unit, state.figures[self.carrier].unit)
        steps = actions.go(play, move, "rush", "{unit} moved {far:in}.")
        if state.units[self.unit].figures:
            _take_aboard(play, self.unit, self.carrier)
        return *steps, *v.AFTER_MOVING.responses(state, self.unit)


class StayAboard(Step, frozen=True):
    unit: UnitId

    def run(self, play: Play) -> Steps:
        record = play.state.units[self.unit]
        play.tell("{unit} stayed aboard.", record.controller, unit=record.name)
        return ()


class Disembark(Step, frozen=True):
    unit: UnitId

    def run(self, play: Play) -> Steps:
        return *_get_out(play, _leaving(play.state, self.unit), "{unit} got out."), Shoot(self.unit)


class ChargeOut(Step, frozen=True):
    unit: UnitId
    target: UnitId

    def run(self, play: Play) -> Steps:
        state = play.state
        order = _charging_out(state, self.unit, self.target)
        marks.CHARGED_FROM.set(state, self.unit, to=_charge_length(state, self.unit, self.target))
        steps = _get_out(play, order, "{unit} charged out of the transport.", hasty=True)
        return *steps, melee.Melee(self.unit, self.target)


class LeaveWreck(Step, frozen=True):
    """The riders test first, and those who live are then set down."""

    unit: UnitId

    def run(self, play: Play) -> Steps:
        state = play.state
        if state.status(self.unit) != v.ABOARD:
            return ()
        steps = terrain.take_danger_test(play, self.unit, state.units[self.unit].figures, avoidable=False)
        record = state.units[self.unit]
        if not record.figures:
            return steps
        table = table_of(state)
        order = _leaving(state, self.unit)
        if table.has_stood(carrier_of(state, self.unit).id) and table.can_do(order):
            _set_down(play, order, "{unit} tumbled out of the wreck, Shaken.")
            marks.SHAKEN.set(state, self.unit)  # R12
        else:
            state.withdraw(record.figures, GONE)
            play.tell("{unit} could not get out, and was lost.", record.controller, unit=record.name)
        return steps


def _offer_berths(state: State, unit: UnitId) -> Iterator[Choice[Step]]:
    for carrier in _carriers_with_room(state, unit):
        yield Choice(f"aboard-{carrier.id}", f"Deploy inside {carrier.name}", DeployAboard(unit, carrier.id))


def _offer_rides(state: State, unit: UnitId) -> Iterator[Choice[Step]]:
    table = table_of(state)
    if state.status(unit) == v.ABOARD:
        yield Choice("stay", "Stay aboard", StayAboard(unit))
        if table.can_do(_leaving(state, unit)):
            yield Choice("disembark", "Get out", Disembark(unit), "Set down within 6 in, and shoot")
        yield from _offer_charges(state, unit)
        return
    for carrier in _carriers_with_room(state, unit):
        is_near = table.within(unit, carrier.unit, movement.farthest(state, unit, "rush"))
        if is_near and table.can_do(_boarding(state, unit, carrier.unit)):
            yield Choice(f"embark-{carrier.id}", f"Board {carrier.name}", Embark(unit, carrier.id), unit=carrier.unit)


def _offer_charges(state: State, unit: UnitId) -> Iterator[Choice[Step]]:
    table = table_of(state)
    carrier = Model(carrier_of(state, unit).id)
    for enemy in () if movement.why_cannot_rush(state, unit) else state.units_of(other(state.units[unit].controller)):
        if table.within(carrier, enemy.id, EXIT_DISTANCE) and table.can_do(_charging_out(state, unit, enemy.id)):
            note = table.distance_in_words(carrier, enemy.id)
            odds = partial(_charge_odds, state, unit, enemy.id)
            yield Choice(f"charge-{enemy.id}", f"Charge {enemy.name}", ChargeOut(unit, enemy.id), note, enemy.id, odds)


def _wreck(state: State, lost_from: UnitId) -> Iterator[Step]:
    for carrier in capacities(state):
        if state.figures[carrier].status == GONE and state.figures[carrier].unit == lost_from:
            for unit in passengers(state, carrier):
                yield LeaveWreck(unit.id)


TRANSPORT: Rule = Rule(
    "Transport",
    text="It has X places. A model with Tough(3), or a hero with Tough(6), fills three. A unit deploys inside or "
    "boards by moving into contact, and gets out with any move action, going at most 6 in. If the transport is lost, "
    "its riders take a dangerous terrain test and are Pinned, and those who live are set down within 6 in.",
    basis=STATED,
    clauses=[
        interpreted("Pinned means Shaken. A hero with Tough(3) fills three places too, and nothing tougher can ride."),
        interpreted("A wreck is not terrain, so riders with Flying take the test too."),
        supplied("An Immobile unit cannot ride, nor can another transport."),
        supplied(
            "A caster aboard measures and sees from the transport. Riders with no room to leave a wreck are lost."
        ),
    ],
    rated=True,
    single=True,
    triggers=[v.DEPLOYING.trigger(_offer_berths), v.ACTING.trigger(_offer_rides), v.MODELS_LOST.trigger(_wreck)],
    icon="wheel",
)
