"""Carries out the computer's orders in words on a measured table, as a willing player would."""

from collections.abc import Sequence
from typing import Any

from wartable.engine.answers import Aimed, Answer, Moved, Way
from wartable.engine.prompts import Aim, Move, Place, Prompt
from wartable.engine.records import UnitId
from wartable.engine.sides import Side, other
from wartable.engine.state import State
from wartable.geometry.lengths import INCH
from wartable.geometry.shapes import Point, distance, toward
from wartable.table.measured.closing import Closing
from wartable.table.measured.figure_moves import SinglesMove

_FAR_OFF = 100 * INCH


def carry_out(state: State, prompt: Prompt[Any], ways: Sequence[Way]) -> Answer:
    way = ways[0] if ways else Way()
    answer: Answer | None = None
    if isinstance(prompt, SinglesMove):
        answer = _walk(state, prompt, ways)
    elif isinstance(prompt, Aim):
        answer = max(prompt.candidates(), key=lambda aim: _promise(state, prompt, aim, way))
    elif way.to in ("best", "stay") or isinstance(prompt, Closing):
        pass
    elif isinstance(prompt, Move) and prompt.unit is not None:
        x, y = state.centre(prompt.unit)
        goal = _goal(state, prompt.side, way, (x, y), prompt.unit)
        answer = prompt.plan((goal[0] - x, goal[1] - y))
    elif isinstance(prompt, Place):
        goal = _goal(state, prompt.side, way, prompt.inside.at if prompt.inside else prompt.zone.centre)
        answer = prompt.plan(prompt.zone.nearest(goal, 2 * INCH if prompt.figures else 0))
    return answer if answer and not prompt.check(answer) else next(prompt.candidates())


def _goal(state: State, side: Side, way: Way, start: Point, mover: UnitId | None = None) -> Point:
    if way.to in ("marker", "place"):
        goal = state.affairs.markers[way.target].at if way.to == "marker" else way.at
        return toward(start, goal, max(0, distance(start, goal) - way.short))

    def gap(unit: UnitId) -> float:
        return distance(start, state.centre(unit)) if mover is None else state.gaps(mover)[unit]

    enemies = [unit.id for unit in state.units_of(other(side))]
    unit = way.target if way.to == "unit" else min(enemies, key=gap, default=None)
    if unit is None or not state.units[unit].figures:
        return start
    if way.to == "away":
        return toward(start, state.centre(unit), -_FAR_OFF)
    return toward(start, state.centre(unit), max(0, gap(unit) - way.short)) if way.short else state.centre(unit)


def _walk(state: State, prompt: SinglesMove[Any], ways: Sequence[Way]) -> Moved:
    """Those who can attack go first, and then the rest."""
    answer = prompt.stay
    goals = {}
    for way in ways:
        if way.figure is None:
            continue
        walker = prompt.walkers[way.figure]
        for enemy in (each for each in way.meeting if state.gaps(way.figure)[each] <= walker.longest + INCH):
            attack = prompt.adjust(answer, {way.figure: state.figures[enemy].at})
            path = attack.paths[prompt.figures.index(way.figure)]
            if path and enemy in walker.met(path):
                answer = attack
                break
        else:
            if way.to not in ("best", "stay"):
                goal = _goal(state, prompt.side, way, walker.start, way.figure)
                far = min(distance(walker.start, goal), walker.reach // 2 if way.half else _FAR_OFF)
                goals[way.figure] = toward(walker.start, goal, far)
    return prompt.adjust(answer, {figure: goal for figure, goal in goals.items() if goal != state.figures[figure].at})


def _promise(state: State, prompt: Aim, aim: Aimed, way: Way) -> tuple[bool, int]:
    caught = [state.units[state.figures[figure].unit] for figure in prompt.caught(aim)]
    is_on_target = way.to == "unit" and any(unit.id == way.target for unit in caught)
    wanted = state.units[way.target].controller if way.to == "unit" else other(prompt.side)
    return is_on_target, sum(1 if unit.controller == wanted else -1 for unit in caught)
