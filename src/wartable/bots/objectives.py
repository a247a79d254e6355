"""Answers to a mission's own prompts, in any game, and the places on the table that its goals lie at."""

from typing import Any

from wartable.bots.choosing import choose_best
from wartable.bots.errands import point_in
from wartable.engine.answers import Advice, Chosen, Placed
from wartable.engine.prompts import Choose, Place
from wartable.engine.records import ON_TABLE, UnitId
from wartable.engine.sides import Side, other
from wartable.engine.state import State
from wartable.engine.strategy import Tactic
from wartable.geometry.lengths import INCH
from wartable.geometry.shapes import Point, distance
from wartable.missions import Goal, forces, goals, last_round, measures
from wartable.missions.current import mission_of
from wartable.missions.scoring import points_due

SAFE = 18 * INCH
"""A marker this far from the enemy is out of its way."""


def place_of(state: State, goal: Goal, start: Point) -> Point | None:
    """Where to go for it: the marker, the nearest part of the region, or the nearest of the units."""
    if goal.region:
        return point_in(state, goal.region, start)
    if goal.marker is not None:
        return state.affairs.markers[goal.marker].at
    points = [state.centre(unit) for unit in goal.units if state.status(unit) == ON_TABLE]
    return min(points, key=lambda point: distance(start, point), default=None)


def landmarks(state: State, side: Side) -> list[Point]:
    """The markers that the side is after. With none, the places that its other goals lie at."""
    wanted = goals(state, side)
    held = sorted({goal.marker for goal in wanted if goal.verb == "hold" and goal.marker is not None})
    centre = state.setup.scenario.table.centre
    places = (place_of(state, goal, centre) for goal in wanted)
    return [state.affairs.markers[index].at for index in held] or [place for place in places if place] or [centre]


def _own_marker(state: State, prompt: Place) -> Advice | None:
    """As far from the enemy as may be, and then as near its own army."""
    own = state.affairs.zones[prompt.side]
    enemy = state.affairs.zones[other(prompt.side)]

    def safety(answer: Placed) -> float:
        [point] = answer.points
        return distance(point, enemy.nearest(point)) - distance(point, own.centre) / 10

    return Advice(max(prompt.candidates(), key=safety))


def _move_marker(state: State, prompt: Place) -> Advice | None:
    """Out of the enemy's way, but so that it can still be brought where it must be in time. Otherwise toward home."""
    assert prompt.inside is not None
    here, stride = prompt.inside.at, prompt.inside.radius
    wanted = next((goal for goal in goals(state, prompt.side) if goal.region and goal.marker is not None), None)
    home = state.affairs.zones[prompt.side].centre
    enemies = [state.centre(unit.id) for unit in state.units_of(other(prompt.side))]
    moves_left = last_round(state) - state.affairs.turn

    def aim(point: Point) -> Point:
        return (place_of(state, wanted, point) if wanted else None) or home

    def merit(answer: Placed) -> tuple[float, float]:
        [point] = answer.points
        to_go = distance(point, aim(point))
        clear = min([SAFE, *(distance(point, enemy) for enemy in enemies)])
        return min(0, moves_left * stride - to_go), clear - to_go / 2

    return Advice(max(filter(None, (prompt.plan(aim(here)), *prompt.candidates())), key=merit))


def _drop_marker(state: State, prompt: Place) -> Advice | None:
    assert prompt.inside is not None
    own = Goal("guard", units=tuple(unit.id for unit in state.units_of(prompt.side)))
    answer = prompt.plan(place_of(state, own, prompt.inside.at) or prompt.inside.at)
    return Advice(answer) if answer else None


def _hold_back(state: State, prompt: Choose[tuple[UnitId, ...]]) -> Advice:
    """The cheapest, which will be missed least."""
    return choose_best(prompt, lambda units: -sum(forces.worth(state, unit) for unit in units))


def _quarry(state: State, prompt: Choose[int]) -> Advice:
    """Names the enemy whose unit has the fewest wounds left."""
    return choose_best(prompt, lambda figure: -state.wounds_left(state.figures[figure].unit))


def _exit(state: State, prompt: Choose[bool]) -> Advice:
    """It leaves if a goal sends it to this part of the table."""
    is_sent = any(goal.verb == "reach" and prompt.unit in goal.units for goal in goals(state, prompt.side))
    return Advice(Chosen("leave" if is_sent else "stay"))


def _goal(state: State, prompt: Choose[int]) -> Advice:
    """The ending that most of the needs are already met for."""
    endings = mission_of(state).endings
    return choose_best(
        prompt, lambda index: sum(measures.are_met(state, [n], prompt.side) for n in endings[index].needs)
    )


def _redraw(state: State, prompt: Choose[Any]) -> Advice:
    """The dearest card that it has not met, as that is likely to be the hardest."""
    deck = mission_of(state).deck
    assert deck is not None

    def hardness(card: int | None) -> int:
        return 0 if card is None or points_due(state, deck.cards[card], prompt.side) else deck.cards[card].points

    return choose_best(prompt, hardness)


UNMEASURED: dict[str, Tactic] = {"hold-back": _hold_back, "quarry": _quarry, "exit": _exit}
"""Those that look at no position, and so serve a real table too."""

MISSION_TACTICS: dict[str, Tactic] = UNMEASURED | {
    "own-marker": _own_marker,
    "move-marker": _move_marker,
    "drop-marker": _drop_marker,
    "goal": _goal,
    "redraw": _redraw,
}
"""These answer the topics that a rule set has no tactic of its own for."""
