"""Keeps the bots from setting up every battle alike."""

from typing import Any

from wartable.engine.answers import Advice, Placed
from wartable.engine.play import Luck
from wartable.engine.prompts import Place, Prompt
from wartable.engine.state import State
from wartable.geometry.shapes import middle, toward
from wartable.table.measured.placing import forward

STEPS = 6
"""A placing goes to one of so many spots on either side of the best, or stays there."""
LEEWAY = 1 / 12
"""How far the last of them is, as a share of the table's width."""


def varied(state: State, prompt: Prompt[Any], advice: Advice, luck: Luck) -> Advice:
    """Shifts each marker, and the first unit to deploy, which the others line up on. One put with a reason stays."""
    if not isinstance(prompt, Place) or not isinstance(advice.answer, Placed) or advice.reason:
        return advice
    is_first = prompt.topic == "deploy" and not state.units_of(prompt.side)
    if not (is_first or prompt.topic in ("objective", "own-marker")):
        return advice

    def some_way() -> float:
        return (luck(2 * STEPS + 1) - STEPS) / STEPS * LEEWAY * state.setup.scenario.table.width

    if state.affairs.zones:
        ahead_x, ahead_y = forward(state, prompt.side)
        dx, dy = toward((0, 0), (-ahead_y, ahead_x), some_way())
    else:
        dx, dy = round(some_way()), round(some_way())
    x, y = middle(advice.answer.points)
    shifted = prompt.plan(prompt.zone.nearest((x + dx, y + dy)))
    return Advice(shifted) if shifted else advice
