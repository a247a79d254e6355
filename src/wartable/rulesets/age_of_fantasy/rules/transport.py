"""Transport: riding in another unit. A passenger's mark `carrier` is its carrier's figure id, plus 1."""

from collections.abc import Iterator

from wartable.engine.play import Play, Step, Steps
from wartable.engine.prompts import Choice, Circle
from wartable.engine.records import GONE, WAITING, Figure, FigureId, Unit, UnitId
from wartable.engine.rules import INTERPRETED, Rule
from wartable.engine.state import State, per_battle, per_position
from wartable.geometry.lengths import inches, within
from wartable.rulesets.age_of_fantasy import actions, deployment, movement, terrain
from wartable.rulesets.age_of_fantasy import vocabulary as v
from wartable.rulesets.age_of_fantasy.movement import ContactMove
from wartable.rulesets.age_of_fantasy.shooting import Shoot
from wartable.rulesets.age_of_fantasy.troops import kits_by_figure, muster
from wartable.toolkit.deployment import arrive
from wartable.toolkit.placing import GroupPlace

EXIT_DISTANCE = inches(6)
BULKY_PLACES = 3


@per_battle
def capacities(state: State) -> dict[FigureId, int]:
    kits = enumerate(kits_by_figure(state))
    return {figure: kit.rules.rating(TRANSPORT) for figure, kit in kits if TRANSPORT in kit.rules}


def places_needed(state: State, unit: UnitId) -> int | None:
    """None if the unit cannot ride at all."""
    kits = muster(state, unit).kits
    if movement.immobility(state, unit) or any(
        kit.wounds > (6 if kit.is_hero else 3) or TRANSPORT in kit.rules for kit in kits
    ):
        return None
    return sum(
        1 if kit.wounds < 3 else state.ruleset.numbers.places_for_a_hero if kit.is_hero else BULKY_PLACES
        for kit in kits
    )


def passengers(state: State, carrier: FigureId) -> list[Unit]:
    return [unit for unit in state.units if unit.figures and unit.marks.get("carrier") == carrier + 1]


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
    state, record = play.state, play.state.units[unit]
    state.withdraw(record.figures, v.ABOARD)
    state.mark_unit(unit, carrier=carrier + 1)
    reasons = (TRANSPORT.reason(rating=capacities(state)[carrier]),)
    name = state.figures[carrier].name
    play.tell("{unit} went aboard {carrier}.", record.controller, reasons=reasons, unit=record.name, carrier=name)


@per_position
def _boarding(state: State, unit: UnitId, carrier: UnitId) -> ContactMove:
    reach = movement.allowance(state, unit, "rush").value
    return movement.contact_move(state, unit, carrier, topic="", title="", action="a Rush", reach=reach)


@per_position
def _leaving(state: State, unit: UnitId) -> GroupPlace:
    carrier = state.figures[state.units[unit].marks["carrier"] - 1]
    return deployment.placing(
        state,
        unit,
        topic="disembark",
        title=f"{state.units[unit].name}: leave {carrier.name}",
        rule=TRANSPORT.name,
        area=f"the ground within 6 in of {carrier.name}",
        inside=Circle(carrier.at, carrier.radius + EXIT_DISTANCE),
    )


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
        steps = actions.go(play, move, next(move.candidates()).paths, "rush", "{unit} moved {far:in}.")
        if state.units[self.unit].figures:
            _take_aboard(play, self.unit, self.carrier)
        return steps


class StayAboard(Step, frozen=True):
    unit: UnitId

    def run(self, play: Play) -> Steps:
        record = play.state.units[self.unit]
        play.tell("{unit} stayed aboard.", record.controller, unit=record.name)
        return ()


class Disembark(Step, frozen=True):
    unit: UnitId

    def run(self, play: Play) -> Steps:
        state = play.state
        arrive(play, _leaving(state, self.unit), "{unit} got out.", (TRANSPORT.reason(),))
        carrier = state.units[state.figures[state.units[self.unit].marks["carrier"] - 1].unit]
        state.mark_unit(self.unit, carrier=0, moved=1, arrived="arrived" in carrier.marks)
        return *actions.stand(play, self.unit), *v.AFTER_MOVING.responses(state, self.unit), Shoot(self.unit)


class LeaveWreck(Step, frozen=True):
    unit: UnitId

    def run(self, play: Play) -> Steps:
        state, record = play.state, play.state.units[self.unit]
        if state.status(self.unit) != v.ABOARD:
            return ()
        prompt = _leaving(state, self.unit)
        was_on_table = state.figures[record.marks["carrier"] - 1].at != (0, 0)
        if not (was_on_table and prompt.possible):
            state.withdraw(record.figures, GONE)
            play.tell("{unit} could not get out, and was lost.", record.controller, unit=record.name)
            return ()
        arrive(play, prompt, "{unit} tumbled out of the wreck, Shaken.", (TRANSPORT.reason(),))
        state.mark_unit(self.unit, carrier=0, moved=1, shaken=1)  # R12
        return terrain.brave_danger(play, self.unit, range(len(record.figures)), avoidable=False)


def _offer_berths(state: State, unit: UnitId) -> Iterator[Choice[Step]]:
    for carrier in _carriers_with_room(state, unit):
        yield Choice(f"aboard-{carrier.id}", f"Deploy inside {carrier.name}", DeployAboard(unit, carrier.id))


def _offer_rides(state: State, unit: UnitId) -> Iterator[Choice[Step]]:
    if state.status(unit) == v.ABOARD:
        yield Choice("stay", "Stay aboard", StayAboard(unit))
        if _leaving(state, unit).possible:
            yield Choice("disembark", "Get out", Disembark(unit), "Set down within 6 in, and shoot")
        return
    for carrier in _carriers_with_room(state, unit):
        near = within(state.gaps(unit)[carrier.unit], movement.allowance(state, unit, "rush").value)
        if near and _boarding(state, unit, carrier.unit).shortest:
            yield Choice(f"embark-{carrier.id}", f"Board {carrier.name}", Embark(unit, carrier.id), unit=carrier.unit)


def _wreck(state: State, lost_from: UnitId) -> Iterator[Step]:
    for carrier in capacities(state):
        if state.figures[carrier].status == GONE and state.figures[carrier].unit == lost_from:
            for unit in passengers(state, carrier):
                yield LeaveWreck(unit.id)


TRANSPORT: Rule = Rule(
    "Transport",
    text="It has X places. A model with Tough(3), or a hero with up to Tough(6), fills three; nothing tougher, or "
    "Immobile, can ride. A unit deploys inside or boards by moving into contact, and gets out within 6 in. If the "
    "transport is lost, its riders are set down within 6 in, Shaken, and take a dangerous terrain test.",
    basis=INTERPRETED,
    rated=True,
    single=True,
    triggers=[v.DEPLOYING.trigger(_offer_berths), v.ACTING.trigger(_offer_rides), v.MODELS_LOST.trigger(_wreck)],
    icon="wheel",
)
