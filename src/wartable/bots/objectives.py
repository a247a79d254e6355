"""Answers to a mission's own prompts, in any game, and the places on the table that its goals lie at."""

from typing import Any

from wartable.bots.choosing import choose_best
from wartable.engine.answers import Advice, Chosen
from wartable.engine.prompts import Choose, Place
from wartable.engine.records import ON_TABLE, UnitId
from wartable.engine.ruleset import Tactic
from wartable.engine.sides import Side, other
from wartable.engine.state import State
from wartable.geometry.lengths import INCH
from wartable.geometry.shapes import Point, distance
from wartable.missions import Goal, forces, goals, measures
from wartable.missions.current import mission_of
from wartable.missions.scoring import points_due
from wartable.table.measured.region_answers import area_of


def place_of(state: State, goal: Goal, start: Point) -> Point | None:
    """Where to go for it: the marker, the nearest part of the region, or the nearest of the units."""
    if goal.region:
        area = area_of(state, goal.region)
        return area.nearest(start, min(INCH, area.width // 2, area.depth // 2)) if area else None
    if goal.marker is not None:
        return state.affairs.markers[goal.marker].at
    points = [state.centre(unit) for unit in goal.units if state.status(unit) == ON_TABLE]
    return min(points, key=lambda point: distance(start, point), default=None)


def landmarks(state: State, side: Side) -> list[Point]:
    """The markers that are in play or still to come. With none, the places that the side's goals lie at."""
    markers = [
        m.at for m in state.affairs.markers if m.status in ("", "hidden") or (m.status == "due" and m.carrier is None)
    ]
    centre = state.setup.scenario.table.centre
    return markers or [point for goal in goals(state, side) if (point := place_of(state, goal, centre))] or [centre]


def _own_marker(state: State, prompt: Place) -> Advice | None:
    """As far from the enemy as may be."""
    enemy = state.affairs.zones[other(prompt.side)]
    best = max(prompt.candidates(), key=lambda answer: distance(answer.points[0], enemy.nearest(answer.points[0])))
    return Advice(best, "The enemy has farthest to come there.")


def _move_marker(state: State, prompt: Place) -> Advice | None:
    """Toward where it must be brought, or else toward home."""
    assert prompt.inside is not None
    here = prompt.inside.at
    wanted = [goal for goal in goals(state, prompt.side) if goal.region and goal.marker is not None]
    aim = (place_of(state, wanted[0], here) if wanted else None) or state.affairs.zones[prompt.side].centre
    answer = prompt.plan(aim)
    return Advice(answer) if answer else None


def _drop_marker(state: State, prompt: Place) -> Advice | None:
    assert prompt.inside is not None
    own = Goal("guard", units=tuple(unit.id for unit in state.units_of(prompt.side)))
    answer = prompt.plan(place_of(state, own, prompt.inside.at) or prompt.inside.at)
    return Advice(answer) if answer else None


def _hold_back(state: State, prompt: Choose[tuple[UnitId, ...]]) -> Advice:
    """The cheapest, which will be missed least."""
    return choose_best(prompt, lambda units: -sum(forces.worth(state, unit) for unit in units))


def _quarry(state: State, prompt: Choose[int]) -> Advice:
    """Whichever has the fewest wounds about it."""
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
"""For the topics that a rule set has no tactic of its own for."""
