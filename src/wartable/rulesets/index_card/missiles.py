"""The missile phase, and the standing orders that spare a player from answering it every turn."""

from collections.abc import Iterator
from enum import IntEnum
from functools import partial

from wartable.engine.odds import Forecast
from wartable.engine.play import Play, Step, Steps
from wartable.engine.prompts import Choice, Choose
from wartable.engine.records import FigureId
from wartable.engine.sides import SIDES, Side, other
from wartable.engine.state import State, per_position
from wartable.geometry.lengths import FAR, Length, in_inches, inches
from wartable.rulesets.index_card import casualties, terrain
from wartable.rulesets.index_card import vocabulary as v
from wartable.rulesets.index_card.attacks import attack, forecast
from wartable.rulesets.index_card.figures import kit, own, shots, side_of, standing
from wartable.rulesets.index_card.profiles import ARMOUR_CLASS


class Order(IntEnum):
    """Stored in saves by number."""

    ASK = 0
    NEAREST = 1
    STRONGEST = 2
    HOLD = 3


_WORDING = {
    Order.ASK: "ask me each turn",
    Order.NEAREST: "shoot the nearest",
    Order.STRONGEST: "shoot the strongest",
    Order.HOLD: "hold fire",
}


def range_option(options: dict[str, str]) -> Length:
    return FAR if options["missile-range"] == "unlimited" else inches(float(options["missile-range"]))


@per_position
def targets(state: State, shooter: FigureId) -> list[FigureId]:
    """Whom a figure could shoot from where it stands, nearest first."""
    engaged = terrain.engagements(state)
    if not shots(state, shooter) or shooter in engaged:
        return []
    reach = own(state, shooter, v.RANGE, range_option(state.setup.options)).value
    enemies = [enemy for enemy in standing(state, other(side_of(state, shooter))) if enemy not in engaged]
    return sorted(terrain.sees(state, shooter, enemies, reach), key=state.gaps(shooter).__getitem__)


def strength(state: State, figure: FigureId) -> tuple[bool, int]:
    """A shot ignores armour, so it is best spent on a leader, and then on whoever is hardest to hit in melee."""
    return "leader" in state.units[figure].marks, ARMOUR_CLASS[kit(state, figure).profile.armour]


def _by_order(state: State, shooter: FigureId, order: Order) -> FigureId | None:
    seen = targets(state, shooter)
    return (
        None if order is Order.HOLD else seen[0] if order is Order.NEAREST else max(seen, key=partial(strength, state))
    )


def _standing_order(state: State, side: Side) -> Order:
    return Order(state.affairs.marks.get(f"{side}_order", 0))


def order_asides(state: State, side: Side) -> Iterator[Choice[Step]]:
    current = _standing_order(state, side)
    if current is not Order.ASK and any(shots(state, figure) for figure in standing(state, side)):
        yield Choice("cancel-order", f"Cancel the order to {_WORDING[current]}", CancelOrder(side))


class CancelOrder(Step, frozen=True):
    side: Side

    def run(self, play: Play) -> Steps:
        play.state.mark(**{f"{self.side}_order": Order.ASK})
        return ()


def _forecasts(state: State, shooter: FigureId, target: FigureId) -> list[Forecast]:
    dice, victim = attack(kit(state, shooter), kit(state, target), shooting=True), state.figures[target]
    return [forecast(state.figures[shooter].name, victim.name, "shoot", victim.wounds, dice)]


def _order_choice(side: Side, shooters: int) -> Choose[tuple[Order, bool]]:
    """An order, and whether it stands."""
    choices = [
        Choice("nearest", "Shoot the nearest", (Order.NEAREST, False)),
        Choice("pick", "Pick each target", (Order.ASK, False), "With the odds"),
        Choice("hold", "Hold fire", (Order.HOLD, False)),
        Choice("always-nearest", "Always shoot the nearest", (Order.NEAREST, True)),
        Choice("always-strongest", "Always shoot the strongest", (Order.STRONGEST, True), "The leader, then by armour"),
        Choice("always-hold", "Hold fire until told", (Order.HOLD, True)),
    ]
    hint = "A standing order can be cancelled whenever you move."
    return Choose(side=side, topic="volley", title=f"{shooters} can shoot", hint=hint, choices=choices)


def _target_choice(state: State, shooter: FigureId) -> Choose[FigureId | None]:
    choices: list[Choice[FigureId | None]] = [
        Choice(
            f"unit-{t}",
            state.figures[t].name,
            t,
            in_inches(state.gaps(shooter)[t]),
            t,
            partial(_forecasts, state, shooter, t),
        )
        for t in targets(state, shooter)
    ]
    choices.append(Choice("none", "Hold fire", None))
    title = f"A target for {state.figures[shooter].name} ({shots(state, shooter)} left)"
    return Choose(side=side_of(state, shooter), topic="target", title=title, unit=shooter, choices=choices)


class Missiles(Step, frozen=True):
    def run(self, play: Play) -> Steps:
        state = play.state
        declared, orders = [], {}
        for side in SIDES:
            shooters = [
                f
                for f in standing(state, side)
                if shots(state, f) and "moved" not in state.units[f].marks and targets(state, f)
            ]
            order = _standing_order(state, side)
            if shooters and order is Order.ASK:
                order, stands = play.choose(_order_choice(side, len(shooters)))
                if stands:
                    orders[f"{side}_order"] = int(order)
            for shooter in shooters:
                target = (
                    play.choose(_target_choice(state, shooter))
                    if order is Order.ASK
                    else _by_order(state, shooter, order)
                )
                if target is not None:
                    declared.append((shooter, target))
        if orders:
            state.mark(**orders)
        for shooter, _ in declared:
            state.mark_unit(shooter, shots=shots(state, shooter) - 1, shot_on=state.affairs.turn)
        return casualties.resolve(play, declared, shooting=True)
