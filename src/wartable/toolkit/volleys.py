"""Declaring single figures' shots, with standing orders that spare a player from answering every turn."""

from collections.abc import Callable, Iterator, Mapping
from enum import IntEnum
from functools import partial
from typing import Any

from wartable.engine.odds import Forecast
from wartable.engine.play import Play
from wartable.engine.prompts import Choice, Choose
from wartable.engine.records import FigureId
from wartable.engine.sides import SIDES, Side
from wartable.engine.state import State
from wartable.engine.steps import Step, Steps
from wartable.geometry.lengths import in_inches
from wartable.toolkit.singles import side_of

Odds = Callable[[State, FigureId, FigureId], list[Forecast]]


class Order(IntEnum):
    """Stored in saves by number."""

    ASK = 0
    NEAREST = 1
    STRONGEST = 2
    HOLD = 3


_WORDING = {Order.NEAREST: "shoot the nearest", Order.STRONGEST: "shoot the strongest", Order.HOLD: "hold fire"}


def _standing_order(state: State, side: Side) -> Order:
    return Order(state.affairs.marks.get(f"{side}_order", 0))


def order_asides(state: State, side: Side) -> Iterator[Choice[Step]]:
    if (current := _standing_order(state, side)) is not Order.ASK:
        yield Choice("cancel-order", f"Cancel the order to {_WORDING[current]}", CancelOrder(side))


class CancelOrder(Step, frozen=True):
    side: Side

    def run(self, play: Play) -> Steps:
        play.state.mark(**{f"{self.side}_order": Order.ASK})
        return ()


def _order_choice(side: Side, shooters: int) -> Choose[tuple[Order, bool]]:
    """An order, and whether it stands."""
    choices = [
        Choice("nearest", "Shoot the nearest", (Order.NEAREST, False)),
        Choice("pick", "Pick each target", (Order.ASK, False), "With the odds"),
        Choice("hold", "Hold fire", (Order.HOLD, False)),
        Choice("always-nearest", "Always shoot the nearest", (Order.NEAREST, True)),
        Choice("always-strongest", "Always shoot the strongest", (Order.STRONGEST, True)),
        Choice("always-hold", "Hold fire until told", (Order.HOLD, True)),
    ]
    hint = "A standing order can be cancelled whenever you move."
    return Choose(side=side, topic="volley", title=f"{shooters} can shoot", hint=hint, choices=choices)


def _target_choice(state: State, shooter: FigureId, seen: list[FigureId], odds: Odds) -> Choose[FigureId | None]:
    choices: list[Choice[FigureId | None]] = [
        Choice(
            f"unit-{t}",
            state.figures[t].name,
            t,
            in_inches(state.gaps(shooter)[t]),
            t,
            partial(odds, state, shooter, t),
        )
        for t in seen
    ]
    choices.append(Choice("none", "Hold fire", None))
    title = f"A target for {state.figures[shooter].name}"
    return Choose(side=side_of(state, shooter), topic="target", title=title, unit=shooter, choices=choices)


def declare_shots(
    play: Play, targets: Mapping[FigureId, list[FigureId]], strength: Callable[[State, FigureId], Any], odds: Odds
) -> list[tuple[FigureId, FigureId]]:
    """Both sides' shooters and their victims. `targets` lists each shooter's, nearest first."""
    state, declared, orders = play.state, [], {}
    for side in SIDES:
        shooters = [shooter for shooter, seen in targets.items() if seen and side_of(state, shooter) == side]
        order = _standing_order(state, side)
        if shooters and order is Order.ASK:
            order, stands = play.choose(_order_choice(side, len(shooters)))
            if stands:
                orders[f"{side}_order"] = int(order)
        for shooter in shooters if order is not Order.HOLD else ():
            seen = targets[shooter]
            target = seen[0] if order is Order.NEAREST else max(seen, key=partial(strength, state))
            picked = play.choose(_target_choice(state, shooter, seen, odds)) if order is Order.ASK else target
            if picked is not None:
                declared.append((shooter, picked))
    if orders:
        state.mark(**orders)
    return declared
