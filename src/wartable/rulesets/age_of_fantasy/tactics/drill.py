"""The drill: a short decision tree of the kind that printed solo rules give.

Go for the nearest of the mission's goals. Fighters charge whatever they can reach; shooters fire at the nearest
enemy. Cast when possible. Any prompt that is not listed gets its first candidate.
"""

from typing import Any

from wartable.bots.errands import is_carrying_home, plain_errand
from wartable.bots.objectives import landmarks
from wartable.engine.answers import Advice, Chosen
from wartable.engine.prompts import Choice, Choose, Move, Place
from wartable.engine.records import UnitId
from wartable.engine.sides import other
from wartable.engine.state import State
from wartable.engine.strategy import Tactic
from wartable.geometry.lengths import inches, within
from wartable.geometry.shapes import Point, distance, toward
from wartable.rulesets.age_of_fantasy import movement, shooting
from wartable.rulesets.age_of_fantasy import vocabulary as v
from wartable.rulesets.age_of_fantasy.ranges import range_of
from wartable.rulesets.age_of_fantasy.tactics.outlook import errands_reached
from wartable.rulesets.age_of_fantasy.units import models_of


def _keyed(prompt: Choose[Any], start: str | tuple[str, ...]) -> list[Choice[Any]]:
    return [choice for choice in prompt.choices if choice.key.startswith(start)]


def _nearest(state: State, unit: UnitId, choices: list[Choice[Any]]) -> Advice:
    return Advice(Chosen(min(choices, key=lambda choice: state.gaps(unit)[choice.unit or 0]).key))


def _goal(state: State, unit: UnitId) -> Point:
    side = state.units[unit].controller
    here = state.centre(unit)
    if errand := plain_errand(state, unit):
        return errand.at
    points = [state.centre(enemy.id) for enemy in state.units_of(other(side))] or [here]
    return min(points, key=lambda point: distance(here, point))


def _action(state: State, prompt: Choose[Any]) -> Advice | None:
    unit = prompt.unit or 0
    if choices := _keyed(prompt, "cast") or _keyed(prompt, "disembark") or _keyed(prompt, ("spawn", "ability", "feat")):
        return Advice(Chosen(choices[-1].key))
    if not (paces := _keyed(prompt, ("advance", "rush"))):
        return None
    ranged = models_of(state, unit).ranged
    errand = plain_errand(state, unit)
    is_carrying = is_carrying_home(state, unit)
    if not ranged and not is_carrying and (charges := _keyed(prompt, "charge")):
        return _nearest(state, unit, charges)
    reach = max((range_of(arm).value for arm in ranged), default=0) + movement.allowance(state, unit, "advance").value
    can_shoot = ranged and any(
        within(state.gaps(unit)[enemy.id], reach) for enemy in state.units_of(other(prompt.side))
    )
    seizing = errand is not None and errand.task != "hunt" and errands_reached(state, unit, [errand])[0]
    wanted = "hold" if seizing else "advance" if can_shoot and not is_carrying else "rush"
    if can_shoot and models_of(state, unit).has(v.CANNOT_SHOOT) and shooting.volleys(state, unit):
        wanted = "hold"
    return Advice(Chosen(wanted if _keyed(prompt, wanted) else paces[-1].key))


def _move(state: State, prompt: Move) -> Advice:
    x, y = state.centre(prompt.unit or 0)
    goal_x, goal_y = _goal(state, prompt.unit or 0)
    return Advice(prompt.plan((goal_x - x, goal_y - y)))


def _lead_astray(state: State, prompt: Move) -> Advice:
    x, y = state.centre(prompt.unit or 0)
    goal_x, goal_y = _goal(state, prompt.unit or 0)
    return Advice(prompt.plan(toward((0, 0), (x - goal_x, y - goal_y), prompt.reach)))


def _target(state: State, prompt: Choose[Any]) -> Advice:
    return _nearest(state, prompt.unit or 0, _keyed(prompt, "unit"))


def _deploy(state: State, prompt: Place) -> Advice | None:
    """Opposite each objective in turn."""
    markers = landmarks(state, prompt.side)
    goal = markers[len(state.units_of(prompt.side)) % len(markers)]
    answer = prompt.plan(prompt.zone.nearest(goal, inches(2)))
    return Advice(answer) if answer else None


def _last(_: State, prompt: Choose[Any]) -> Advice:
    return Advice(Chosen(prompt.choices[-1].key))


DRILL: dict[str, Tactic] = {
    "deploy-how": _last,
    "deploy": _deploy,
    "ambush": _deploy,
    "reinforcements": _deploy,
    "vanish": _last,
    "scout": _move,
    "action": _action,
    "move": _move,
    "follow-up": _move,
    "reposition": _move,
    "compel": _lead_astray,
    "target": _target,
}
