"""The chance of winning from a position, with a draw as half a win."""

import math
from collections.abc import Sequence
from functools import cache
from typing import Any

import numpy as np

from wartable import missions
from wartable.bots.search.features import inputs_of
from wartable.bots.search.network import Layer, chance_of, fates_of, lead_of
from wartable.bots.search.scenes import left_of, scene_of, strategy_of
from wartable.engine.sides import SIDES, Side
from wartable.engine.state import State
from wartable.engine.strategy import Strategy

FORCES = 4
SCORE = 2
"""With no training: what a whole army, and the whole of the score, add to the log of the odds."""


def is_a_lull(state: State, turn: int = -1) -> bool:
    """Whether a position between two steps can be judged. With no `Strategy`, that is once the `turn` is over."""
    strategy = state.ruleset.strategy
    if not state.agenda or not state.affairs.turn:
        return not state.agenda
    return strategy.lull(state) is not None if strategy else state.affairs.turn != turn


def chances(states: Sequence[State], side: Side) -> list[float]:
    """The states are of one battle, each at a lull or at its end."""
    open_ones = [state for state in states if state.affairs.result is None]
    judged = iter(_learned(open_ones) if open_ones and states[0].ruleset.strategy else map(_untrained, open_ones))
    reds = [
        {"red": 1, None: 0.5, "blue": 0}[result.winner] if (result := state.affairs.result) else next(judged)
        for state in states
    ]
    return reds if side == "red" else [1 - chance for chance in reds]


def _learned(states: Sequence[State]) -> list[float]:
    layer = _layers(strategy_of(states[0]))
    inputs = inputs_of([scene_of(state) for state in states])
    lead = lead_of(np, layer, inputs, fates_of(np, layer, inputs), np.zeros(len(states)))
    found: list[float] = chance_of(np, lead).astype(float).round(5).tolist()
    return found


@cache
def _layers(strategy: Strategy) -> Layer:
    with strategy.weights.open("rb") as stream:
        weights = {name: array.astype(np.float32) for name, array in np.load(stream).items()}

    def layer(name: str, inputs: Any, width: int) -> Any:
        outputs = inputs.reshape(-1, inputs.shape[-1]) @ weights[name][:-1] + weights[name][-1]
        return outputs.reshape(*inputs.shape[:-1], width)

    return layer


def _untrained(state: State) -> float:
    """By what each side has left, and by the mission's score or else the markers held."""
    left = dict.fromkeys(SIDES, 0.0)
    whole = dict.fromkeys(SIDES, 1e-9)
    for figure in state.figures:
        profile = state.profile(figure)
        worth = profile.points / profile.models if profile.points else figure.full_wounds
        whole[figure.owner] += worth
        left[figure.owner] += worth * left_of(state, figure.unit)[0]
    standing = missions.standing(state)
    owners = [marker.owner for marker in state.affairs.markers]
    red, blue = (standing.values[side] if standing else owners.count(side) for side in SIDES)
    lead = FORCES * (left["red"] / whole["red"] - left["blue"] / whole["blue"])
    return 1 / (1 + math.exp(-lead - SCORE * (red - blue) / (abs(red) + abs(blue) + 1)))
