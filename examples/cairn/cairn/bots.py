"""A tactic for Cairn, and a bot that plays any game."""

from collections.abc import Callable
from typing import Any

from wartable import kit


def close_in(state: kit.State, prompt: Any) -> kit.Advice | None:
    foes = state.units_of(kit.other(prompt.side))
    if not foes:
        return None
    foe = min(foes, key=lambda unit: state.gaps(prompt.unit)[unit.id])
    (x, y), (goal_x, goal_y) = state.centre(prompt.unit), state.centre(foe.id)
    return kit.Advice(prompt.plan((goal_x - x, goal_y - y)), f"{foe.name} are nearest.")


def contrary(state: kit.State, prompt: Any, luck: Callable[[int], int]) -> kit.Advice:
    """The least natural of a prompt's candidates."""
    return kit.Advice([*prompt.candidates()][-1])
