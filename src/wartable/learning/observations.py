"""A position as numbers from -1 to 1, in arrays whose shapes hold for a whole battle."""

import math
from collections.abc import Sequence
from typing import Any
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from wartable import missions
from wartable.engine.answers import Aimed, Answer, Chosen, Moved, Picked, Placed
from wartable.engine.prompts import Choose, Prompt
from wartable.engine.records import ON_TABLE, Marker, Unit
from wartable.engine.sides import Side, other
from wartable.engine.state import State
from wartable.geometry.shapes import Point

MOST_ANSWERS = 64
MOST_MARKERS = 12
SPARE_UNITS = 8
"""Rows for units that are summoned in play."""

CODE = 8
"""How many signs, hashed from a word, stand for that word."""

Numbers = NDArray[np.float32]


def length_of(opening: State) -> int:
    return 4 + CODE + 7 * (len(opening.units) + SPARE_UNITS) + 4 * MOST_MARKERS + (3 + CODE) * MOST_ANSWERS


def observed(
    state: State, side: Side, units: int, prompt: Prompt[Any] | None = None, answers: Sequence[Answer] = ()
) -> Numbers:
    """For a battle that began with so many `units`. The `prompt` is given only to the side that it is for."""
    standing = missions.standing(state)
    own, enemy = (standing.values[side], standing.values[other(side)]) if standing else (0, 0)
    heading = [
        math.tanh(state.affairs.turn / 8),
        (own - enemy) / max(1, abs(own) + abs(enemy)),
        1 if side == "red" else -1,
        prompt is not None,
        *_code(prompt.topic if prompt else ""),
    ]
    tables = (
        _rows([_unit(state, unit, side, prompt) for unit in state.units], units + SPARE_UNITS, 7),
        _rows([_marker(state, marker, side) for marker in state.affairs.markers], MOST_MARKERS, 4),
        _rows([_answer(state, prompt, answer) for answer in answers if prompt], MOST_ANSWERS, 3 + CODE),
    )
    return np.concatenate([heading, *tables], dtype=np.float32).clip(-1, 1)


def _rows(rows: Sequence[Sequence[float]], count: int, width: int) -> Numbers:
    table = np.zeros((count, width), np.float32)
    table[: len(rows)] = np.reshape(rows[:count], (-1, width))
    return table.ravel()


def _code(word: str) -> list[int]:
    bits = crc32(word.encode(errors="replace"))
    return [(1 if bits >> place & 1 else -1) if word else 0 for place in range(CODE)]


def _place(state: State, point: Point | None) -> list[float]:
    """Whether there is one, and where it is from the table's centre."""
    table = state.setup.scenario.table
    return [1, 2 * point[0] / table.width - 1, 2 * point[1] / table.depth - 1] if point else [0, 0, 0]


def _place_of(state: State, unit: int | None) -> Point | None:
    return state.centre(unit) if unit is not None and state.status(unit) == ON_TABLE else None


def _unit(state: State, unit: Unit, side: Side, prompt: Prompt[Any] | None) -> list[float]:
    full = sum(figure.full_wounds for figure in state.figures if figure.unit == unit.id)
    return [
        1 if unit.controller == side else -1,
        *_place(state, _place_of(state, unit.id)),
        state.wounds_left(unit.id) / max(1, full),
        len(unit.figures) / max(1, unit.strength),
        prompt is not None and prompt.unit == unit.id,
    ]


def _marker(state: State, marker: Marker, side: Side) -> list[float]:
    return [*_place(state, marker.at if marker.is_intact else None), {side: 1, other(side): -1, None: 0}[marker.owner]]


def _answer(state: State, prompt: Prompt[Any], answer: Answer) -> list[float]:
    """Where it points, and for a choice, what kind it is: "charge-3" is a "charge"."""
    points: Sequence[Point | None] = ()
    kind = ""
    match answer:
        case Chosen(key) if isinstance(prompt, Choose):
            points = [_place_of(state, choice.unit) for choice in prompt.unproved if choice.key == key]
            kind = key.rstrip("-0123456789")
        case Picked(figures):
            points = [state.figures[figure].at for figure in figures]
        case Placed():
            points = answer.points
        case Moved(paths):
            points = [path[-1] for path in paths if path]
        case Aimed(toward=toward):
            points = [toward]
    known = [point for point in points if point]
    middle = (sum(x for x, _ in known) // len(known), sum(y for _, y in known) // len(known)) if known else None
    return [*_place(state, middle), *_code(kind)]
