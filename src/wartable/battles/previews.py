"""An answer that a person is still working on: planned from their drag, judged, and with what would come of it."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from msgspec import Struct

from wartable.battles.chains import gestures_of
from wartable.battles.ramps import goal_by_ramp
from wartable.engine.answers import Aimed, Answer, Moved, Placed, Spot
from wartable.engine.odds import Forecast
from wartable.engine.prompts import Aim, Move, Place, Prompt, Refusal
from wartable.engine.records import FigureId
from wartable.geometry.lengths import Length
from wartable.geometry.shapes import Path, Point, distance, toward
from wartable.table.measured.figure_moves import SinglesMove
from wartable.table.measured.group_moves import GroupMove
from wartable.table.measured.walkers import Walker

_HALVINGS = 10
"""Enough to find the end of a leg to a twentieth of an inch, on any table."""


class Sketch(Struct, kw_only=True):
    """An `answer` to judge, or a `point` to plan one from: where to place, or by how much to move.

    `goals` send single figures of the answer elsewhere. A move goes on from the waypoints that it has made in `legs`.
    """

    point: Spot | None = None
    answer: Answer | None = None
    goals: dict[int, Spot] = {}
    legs: Moved | None = None


class Preview(Struct):
    answer: Answer | None
    refusal: Refusal | None
    cost: Length | None = None
    remarks: list[str] = []
    odds: list[Forecast] = []
    outline: list[Point] = []
    caught: list[FigureId] = []


def preview(prompt: Prompt[Any], sketch: Sketch) -> Preview:
    answer = sketch.answer
    if isinstance(prompt, Move):
        return _preview_move(prompt, sketch)
    if isinstance(prompt, Place) and sketch.point is not None:
        answer = prompt.plan(sketch.point)
        if answer is None and len(prompt.radii) == 1:
            answer = Placed((sketch.point,))  # so that the check can say what is wrong with the spot
    if answer is None:
        return Preview(None, Refusal("There is no room there."))
    if isinstance(prompt, Aim) and isinstance(answer, Aimed):
        outline = list(prompt.outline(answer))
        caught = list(prompt.caught(answer))
        return Preview(answer, prompt.check(answer), outline=outline, caught=caught)
    return Preview(answer, prompt.check(answer))


def _preview_move(prompt: Move, sketch: Sketch) -> Preview:
    legs = sketch.legs if sketch.legs and len(sketch.legs.paths) == len(prompt.figures) else None
    answer = sketch.answer
    if sketch.point is not None:
        answer = _onward(prompt, legs, sketch.point) if legs else prompt.plan(sketch.point)
    if not isinstance(answer, Moved) or len(answer.paths) != len(prompt.figures):
        return Preview(answer, prompt.check(answer) if answer else Refusal("Say where the figures go."))
    goals = {figure: goal for figure, goal in sketch.goals.items() if figure in prompt.figures}
    if isinstance(prompt, SinglesMove) and not legs and (ramp := gestures_of(prompt.state.ruleset).ramp):
        goals = {figure: goal_by_ramp(prompt.state, prompt, ramp, figure, goal) for figure, goal in goals.items()}
    answer = _adjusted(prompt, answer, goals, legs)
    if refusal := prompt.check(answer):
        return Preview(answer, refusal, prompt.cost(answer))
    return Preview(answer, None, prompt.cost(answer), prompt.remarks(answer), prompt.forecasts(answer))


def _onward(prompt: Move, legs: Moved, shift: Point) -> Moved:
    """The planner's way on from the end of the legs, with the movement that is left."""
    if not isinstance(prompt, GroupMove) or not any(legs.paths):
        return prompt.plan(shift)
    rest = replace(prompt, state=prompt.outcome(legs), reach=max(0, prompt.reach - prompt.cost(legs)))
    last = GroupMove.plan(rest, shift)
    return Moved(tuple(before + after for before, after in zip(legs.paths, last.paths, strict=True)))


def _adjusted(prompt: Move, answer: Moved, goals: Mapping[FigureId, Point], legs: Moved | None) -> Moved:
    """A figure with no waypoints is left to the planner. One that has some goes straight on from the last."""
    made = {figure: path for figure, path in zip(prompt.figures, legs.paths, strict=True) if path} if legs else {}
    paths = list(answer.paths)
    for figure in goals.keys() & made.keys():
        walker = prompt.walkers[figure] if isinstance(prompt, SinglesMove) else None
        way = _as_far_as_legal(walker, made[figure], goals[figure]) if walker else (*made[figure], goals[figure])
        paths[prompt.figures.index(figure)] = way
    free = {figure: goal for figure, goal in goals.items() if figure not in made}
    return prompt.adjust(Moved(tuple(paths), answer.facings), free)


def _as_far_as_legal(walker: Walker, legs: Path, goal: Point) -> Path:
    if not walker.refusal((*legs, goal)):
        return (*legs, goal)
    best = legs
    low = 0.0
    high = distance(legs[-1], goal)
    for _ in range(_HALVINGS):
        tried = (*legs, toward(legs[-1], goal, (low + high) / 2))
        if walker.refusal(tried):
            high = (low + high) / 2
        else:
            best = tried
            low = (low + high) / 2
    return best
