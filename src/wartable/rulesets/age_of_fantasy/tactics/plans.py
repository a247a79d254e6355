"""The tactician's plan for one activation: every idea is ranked cheaply, and only the best few are walked out."""

import math
from collections.abc import Iterator
from dataclasses import replace
from itertools import compress
from typing import Literal, NamedTuple

from wartable.engine.answers import Moved
from wartable.engine.records import FigureId, UnitId
from wartable.engine.sides import other
from wartable.engine.state import State, per_position, per_terrain
from wartable.geometry.ground import Footing
from wartable.geometry.lengths import INCH, Length
from wartable.geometry.shapes import Point, centres, discs_at, middle, moved, toward
from wartable.rulesets.age_of_fantasy import actions, shooting, terrain
from wartable.rulesets.age_of_fantasy import vocabulary as v
from wartable.rulesets.age_of_fantasy.objectives import REACH
from wartable.rulesets.age_of_fantasy.tactics import evaluation
from wartable.rulesets.age_of_fantasy.tactics.outlook import Outlook, body, fighter, in_cover, marker_gaps
from wartable.table.measured.ground import pieces
from wartable.table.measured.prompting import move_for
from wartable.table.measured.unit_moves import UnitMove

IDEAS_WALKED = 3
GOOD_ENOUGH = 0.85
"""An idea that keeps this share of its promise when it is walked out ends the search."""

_OVER = "to pass over"
Pace = Literal["advance", "rush"]


class Plan(NamedTuple):
    """`key` is that of the action's choice."""

    score: float
    key: str
    reason: str
    move: Moved | None = None


class Idea(NamedTuple):
    score: float
    move: UnitMove
    key: str
    goal: Point
    aim: str


@per_terrain
def _shelters(state: State) -> list[Point]:
    roomy = [piece for piece in state.ground.pieces if "cover" in piece.traits and piece.kind != "wall"]
    return [piece.centre for piece in roomy]


def _goals(view: Outlook, reach: Length) -> Iterator[tuple[Point, str]]:
    own = view.own
    state = view.state
    for index, marker in enumerate(state.affairs.markers):
        if math.dist(own.at, marker.at) < own.pace * (view.left + 1) + REACH + own.radius:
            yield marker.at, f"to take objective {index + 1}"
    nearest = sorted(view.foes, key=lambda foe: math.dist(own.at, foe.body.at))[:2]
    for foe in nearest:
        name = state.units[foe.body.unit].name
        apart = own.radius + foe.body.radius
        yield toward(foe.body.at, own.at, apart + max(2 * INCH, own.range - 2 * own.radius)), f"to get at {name}"
        if own.troop.models.strafing and math.dist(own.at, foe.body.at) + apart + 2 * INCH <= reach:
            yield toward(foe.body.at, own.at, -apart - 2 * INCH), f"{_OVER} {name}"
        if foe.threat:
            yield toward(foe.body.at, own.at, apart + foe.body.pace + 1.5 * INCH), f"to stay out of reach of {name}"
    for shelter in _shelters(state):
        if math.dist(own.at, shelter) <= min(reach, 6 * INCH):
            yield shelter, "to take cover"


def _score(view: Outlook, point: Point, *, shoots: bool, sheltered: bool) -> float:
    volley = view.firing(point, moved=True)[0] if shoots else 0.0
    return view.holding(point)[0] + view.footing(point, sheltered=sheltered) + volley


def _strafe(view: Outlook, aim: str) -> float:
    """Roughly what a pass over an enemy gains."""
    return 0.15 * evaluation.worth(view.own.troop) if aim.startswith(_OVER) else 0.0


def _peril(view: Outlook, tested: list[FigureId]) -> float:
    """What a dangerous terrain test for some models is likely to cost."""
    troop = view.own.troop
    if not tested or troop.models.least(v.IGNORES_TERRAIN).value:
        return 0.0
    return evaluation.points_dealt(troop, sum(view.state.figures[figure].full_wounds for figure in tested) / 6)


def ideas(view: Outlook, move: UnitMove, key: str) -> Iterator[Idea]:
    here = view.own.at
    for goal, aim in _goals(view, move.reach):
        if (far := math.dist(here, goal)) > INCH // 2:
            stop = toward(here, goal, min(far, move.reach))
            yield Idea(
                _strafe(view, aim)
                + _score(
                    view,
                    stop,
                    shoots=actions.shoots_after(view.state, view.own.unit, key),
                    sheltered=aim == "to take cover",
                ),
                move,
                key,
                goal,
                aim,
            )


def _walked(view: Outlook, idea: Idea, answer: Moved, peril: float) -> Plan:
    """What an idea is worth by one way of walking it, which costs `peril` on the way."""
    state = view.state
    own = view.own
    after = moved(idea.move.discs, answer.paths)
    covered = (state.ground.footing(after) >= int(Footing.MOSTLY)) @ state.ground.having("cover")
    score = _score(
        view,
        middle(centres(after)),
        shoots=actions.shoots_after(state, own.unit, idea.key),
        sheltered=2 * int(covered.sum()) > len(after),
    )
    if idea.aim.startswith(_OVER):
        enemies = {enemy.id for enemy in state.units_of(other(view.side))}
        score += 0 if enemies.isdisjoint(idea.move.travel(answer).passed_through()) else _strafe(view, idea.aim)
    score -= peril
    if view.left:
        in_danger = ((state.ground.footing(after) > 0) @ pieces(state, terrain.DANGEROUS)).tolist()
        score -= _peril(view, list(compress(idea.move.figures, in_danger)))
    return Plan(score, idea.key, f"Moving {idea.aim}.", answer)


def _ways(view: Outlook, idea: Idea) -> Iterator[Plan]:
    """The shortest way and, if that is dangerous, the way round."""
    move = idea.move
    shift = (idea.goal[0] - view.own.at[0], idea.goal[1] - view.own.at[1])
    hasty = idea.key == "rush"
    for careful in (False, True):
        planned = (
            replace(move, terms=move.avoiding(pieces(view.state, terrain.perils(hasty=hasty)))) if careful else move
        )
        if not any((answer := planned.plan(shift)).paths):
            return
        peril = _peril(view, terrain.endangered(move.travel(answer), hasty=hasty)) if move.order.limit else 0
        yield _walked(view, idea, answer, peril)
        if not peril:
            return


def walk_best(view: Outlook, options: list[Idea], best: Plan) -> Plan:
    """Plan the most promising ideas for real, and return the best of them, or `best` if none beats it."""
    for idea in sorted(options, key=lambda idea: -idea.score)[:IDEAS_WALKED]:
        if idea.score <= best.score:
            break
        for order in _ways(view, idea):
            best = max(best, order, key=lambda order: order.score)
            if order.score >= idea.score - (1 - GOOD_ENOUGH) * abs(idea.score):
                return best
    return best


def standing_score(view: Outlook) -> float:
    state = view.state
    own = view.own
    held = [need for need, gap in zip(view.needs, marker_gaps(state, own.unit), strict=True) if gap <= REACH]
    peril = _peril(view, terrain.standing_in_danger(state, own.unit))
    return (
        max([view.holding(own.at)[0], *held])
        - peril * (2 if view.left else 1)
        + view.footing(own.at, sheltered=in_cover(state, own.unit))
    )


def _hold(view: Outlook) -> Plan:
    state = view.state
    own = view.own
    volley, target = view.firing(own.at, moved=False)
    if target is not None and not shooting.volleys(state, own.unit):
        volley = 0.0
        target = None
    reason = (
        "Nowhere is better than here."
        if target is None
        else f"Standing still for a shot at {state.units[target].name}."
    )
    return Plan(standing_score(view) + volley, "hold", reason)


def _charge(view: Outlook, key: str, target: UnitId) -> Plan:
    state = view.state
    own = view.own
    foe = body(state, target)
    fight = evaluation.exchange(fighter(state, own.unit), fighter(state, target), view.rules)
    point = toward(foe.at, own.at, foe.radius + own.radius + INCH // 2)
    holding = view.holding(point)[0]
    denied = sum(need for need, gap in zip(view.needs, marker_gaps(state, target), strict=True) if gap <= REACH)
    survives = 1 - fight.taken / own.troop.track.total
    score = fight.gain + survives * (holding + view.footing(point, ignoring=target)) + 0.6 * fight.clears * denied
    reason = f"Charging {state.units[target].name} should deal {fight.dealt:.1f} wounds and cost {fight.taken:.1f}."
    return Plan(score, key, reason)


def _must_tread_softly(view: Outlook) -> bool:
    """Whether it is within an Advance of ground that is dangerous only to a Rush."""
    ground = view.state.ground
    own = view.own
    around = discs_at([own.at], [round(own.radius + own.stride)])
    return bool((ground.footing(around)[0] > 0) @ ground.having("treacherous"))


@per_position
def best_plan(state: State, unit: UnitId) -> Plan:
    view = Outlook(state, unit)
    choices = {choice.key: choice for choice in actions.actions(state, unit)}
    orders = [_hold(view) if "hold" in choices else Plan(-math.inf, "rush", "Regrouping.")]
    orders += [_charge(view, key, choice.unit or 0) for key, choice in choices.items() if key.startswith("charge")]
    paces: tuple[Pace, ...] = ("advance", "rush") if view.own.range or _must_tread_softly(view) else ("rush",)
    options = [
        idea
        for pace in paces
        if pace in choices
        for idea in ideas(view, move_for(state, actions.action_move(state, unit, pace)), pace)
    ]
    return walk_best(view, options, max(orders, key=lambda order: order.score))
