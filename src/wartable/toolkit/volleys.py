"""Declaring single figures' shots, with standing orders that spare a player from answering every turn."""

from collections.abc import Callable, Iterator, Mapping
from enum import IntEnum
from functools import partial
from typing import Any

from wartable.engine.marks import Count
from wartable.engine.odds import Forecast
from wartable.engine.play import Play
from wartable.engine.prompts import Choice, Choose
from wartable.engine.records import FigureId
from wartable.engine.sides import SIDES, Side
from wartable.engine.state import State
from wartable.engine.steps import Step, Steps
from wartable.engine.words import counted
from wartable.table import table_of
from wartable.toolkit.singles import side_of

Odds = Callable[[State, FigureId, FigureId], list[Forecast]]


class Fire(IntEnum):
    """How a side's shooters get their targets. Saves hold it by number."""

    ASK = 0
    NEAREST = 1
    STRONGEST = 2
    HOLD = 3


_STANDING_ORDER = Count("order", "battle")

_WORDING = {Fire.NEAREST: "shoot the nearest", Fire.STRONGEST: "shoot the strongest", Fire.HOLD: "hold fire"}


def _standing_order(state: State, side: Side) -> Fire:
    return Fire(_STANDING_ORDER.of_side(side).of(state))


def order_asides(state: State, side: Side) -> Iterator[Choice[Step]]:
    if (current := _standing_order(state, side)) is not Fire.ASK:
        yield Choice("cancel-order", f"Cancel the order to {_WORDING[current]}", CancelOrder(side))


class CancelOrder(Step, frozen=True):
    side: Side

    def run(self, play: Play) -> Steps:
        _STANDING_ORDER.of_side(self.side).clear(play.state)
        return ()


def _order_choice(side: Side, shooters: int) -> Choose[tuple[Fire, bool]]:
    """An order, and whether it stands."""
    choices = [
        Choice("nearest", "Shoot the nearest", (Fire.NEAREST, False)),
        Choice("pick", "Pick each target", (Fire.ASK, False), "You see the odds of each shot first"),
        Choice("hold", "Hold fire", (Fire.HOLD, False)),
        Choice("always-nearest", "Always shoot the nearest", (Fire.NEAREST, True)),
        Choice("always-strongest", "Always shoot the strongest", (Fire.STRONGEST, True)),
        Choice("always-hold", "Hold fire until told", (Fire.HOLD, True)),
    ]
    hint = "The last three are standing orders: you are not asked again until you cancel one, whenever you move."
    return Choose(
        side=side, topic="volley", title=f"{counted(shooters, 'figure')} can shoot", hint=hint, choices=choices
    )


def _target_choice(state: State, shooter: FigureId, seen: list[FigureId], odds: Odds) -> Choose[FigureId | None]:
    table = table_of(state)
    choices: list[Choice[FigureId | None]] = [
        Choice(
            f"unit-{t}",
            state.figures[t].name,
            t,
            table.how_far(shooter, t),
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
    """Both sides' shooters and their victims. `targets` lists each shooter's, nearest first.

    A figure that a side owns, but that fights for the enemy, is shot only if the player picks it.
    """
    state = play.state
    declared = []
    standing_orders = {}
    for side in SIDES:
        shooters = [shooter for shooter, seen in targets.items() if seen and side_of(state, shooter) == side]
        if not shooters:
            continue
        order = _standing_order(state, side)
        if order is Fire.ASK:
            order, stands = play.choose(_order_choice(side, len(shooters)))
            if stands:
                standing_orders[side] = order
        for shooter in shooters:
            seen = targets[shooter]
            foes = [target for target in seen if state.figures[target].owner != side]
            if order is Fire.NEAREST and foes:
                declared.append((shooter, foes[0]))
            elif order is Fire.STRONGEST and foes:
                declared.append((shooter, max(foes, key=partial(strength, state))))
            elif order is Fire.ASK and (target := play.choose(_target_choice(state, shooter, seen, odds))) is not None:
                declared.append((shooter, target))
    for side, order in standing_orders.items():
        _STANDING_ORDER.of_side(side).set(state, to=order)
    return declared
