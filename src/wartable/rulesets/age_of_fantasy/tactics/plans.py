"""The tactician's plan for one activation: every idea is ranked cheaply, and only the best few are walked out."""

import math
from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

from msgspec import Struct

from wartable.bots.errands import importance
from wartable.engine.answers import Moved
from wartable.engine.prompts import Choice
from wartable.engine.records import FigureId, UnitId
from wartable.engine.sides import other
from wartable.engine.state import State, per_position, per_terrain
from wartable.engine.steps import Step
from wartable.geometry.lengths import INCH, Length
from wartable.geometry.shapes import Point, centre_of, moved, toward
from wartable.rulesets.age_of_fantasy import actions, terrain
from wartable.rulesets.age_of_fantasy import vocabulary as v
from wartable.rulesets.age_of_fantasy.ranges import depends_on_distance, inches_between
from wartable.rulesets.age_of_fantasy.tactics import evaluation
from wartable.rulesets.age_of_fantasy.tactics.outlook import Outlook, body, in_cover
from wartable.rulesets.age_of_fantasy.units import fighter
from wartable.table import table_of
from wartable.table.measured.distances import would_be_covered
from wartable.table.measured.ground import piece_numbers, pieces
from wartable.table.measured.presence import presence, those_in
from wartable.table.measured.prompting import move_for
from wartable.table.orders import MoveOrder

IDEAS_WALKED = 2
GOOD_ENOUGH = 0.75
"""An idea that keeps this share of its promise when it is walked out ends the search."""

_OVER = "to pass over"
_TO_TAKE_COVER = "to take cover"


class Plan(NamedTuple):
    """`key` is that of the action's choice. Its `move` carries out the `order`."""

    score: float
    key: str
    reason: str
    move: Moved | None = None
    order: MoveOrder | None = None


class Idea(Struct, frozen=True):
    score: float
    order: MoveOrder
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
    in_time = own.pace * (view.left + 1) + own.radius
    for errand in view.errands:
        if errand.gap(own.at) < in_time:
            yield errand.at, errand.aim
    nearest = sorted(view.foes, key=lambda foe: math.dist(own.at, foe.body.at))[:2]
    for foe in nearest:
        name = state.units[foe.body.unit].name
        apart = own.radius + foe.body.radius
        yield toward(foe.body.at, own.at, apart + max(2 * INCH, own.range - 2 * own.radius)), f"to get at {name}"
        hurts_in_passing = own.troop.models.strafing or own.troop.models.has(v.CROSSING_DICE)
        if hurts_in_passing and math.dist(own.at, foe.body.at) + apart + 2 * INCH <= reach:
            yield toward(foe.body.at, own.at, -apart - 2 * INCH), f"{_OVER} {name}"
        if foe.threat:
            yield toward(foe.body.at, own.at, apart + foe.body.pace + 1.5 * INCH), f"to stay out of reach of {name}"
    a_short_way = min(reach, 6 * INCH)
    for shelter in _shelters(state):
        if math.dist(own.at, shelter) <= a_short_way:
            yield shelter, _TO_TAKE_COVER


def _score(view: Outlook, point: Point, *, shoots: bool, sheltered: bool) -> float:
    volley = view.firing(point, moved=True)[0] if shoots else 0.0
    return view.holding(point)[0] + view.footing(point, sheltered=sheltered) + volley


def _strafe(view: Outlook, aim: str) -> float:
    """Roughly what a pass over an enemy gains."""
    return 0.15 * evaluation.worth(view.own.troop) if aim.startswith(_OVER) else 0.0


def _wounds_in_danger(view: Outlook, tested: list[FigureId]) -> float:
    """The mean wounds that a dangerous terrain test for some models would cost."""
    test = terrain.danger(view.state, view.own.unit, tested) if tested else None
    return evaluation.wounds_dealt(view.own.troop, [test]) if test else 0.0


def _peril(view: Outlook, tested: list[FigureId]) -> float:
    """What a dangerous terrain test for some models would cost, in points."""
    return evaluation.points_dealt(view.own.troop, _wounds_in_danger(view, tested)) if tested else 0.0


def ideas(view: Outlook, order: MoveOrder, key: str, beyond: Length = INCH // 2) -> Iterator[Idea]:
    """An idea for each goal that is more than `beyond` away."""
    here = view.own.at
    shoots = actions.shoots_after(view.state, view.own.unit, key)
    reach = max(order.allowances)
    for goal, aim in _goals(view, reach):
        if (far := math.dist(here, goal)) > beyond:
            stop = toward(here, goal, min(far, reach))
            score = _score(view, stop, shoots=shoots, sheltered=aim == _TO_TAKE_COVER)
            yield Idea(score + _strafe(view, aim), order, key, goal, aim)


def _walked(view: Outlook, idea: Idea, answer: Moved, peril: float) -> Plan:
    """What an idea is worth by one way of walking it, which costs `peril` on the way."""
    state = view.state
    own = view.own
    move = move_for(state, idea.order)
    after = moved(move.discs, answer.paths)
    score = _score(
        view,
        centre_of(after),
        shoots=actions.shoots_after(state, own.unit, idea.key),
        sheltered=would_be_covered(state, after, terrain.COVER),
    )
    if idea.aim.startswith(_OVER):
        enemies = {enemy.id for enemy in state.units_of(other(view.side))}
        score += 0 if enemies.isdisjoint(move.travel(answer).passed_through()) else _strafe(view, idea.aim)
    score -= peril
    if view.left and (dangerous := piece_numbers(state, terrain.DANGEROUS)):
        score -= _peril(view, those_in(move.figures, presence(state.ground.footing(after) > 0), dangerous))
    return Plan(score, idea.key, f"Moving {idea.aim}.", answer, idea.order)


def _ways(view: Outlook, idea: Idea) -> Iterator[Plan]:
    """The shortest way and, if that is dangerous, the way round."""
    move = move_for(view.state, idea.order)
    shift = (idea.goal[0] - view.own.at[0], idea.goal[1] - view.own.at[1])
    hasty = idea.key == "rush"
    for careful in (False, True):
        planned = (
            replace(move, terms=move.avoiding(pieces(view.state, terrain.dangerous_ground(hasty=hasty))))
            if careful
            else move
        )
        if not any((answer := planned.plan(shift)).paths):
            return
        peril = (
            _peril(view, terrain.endangered(view.state, move.travel(answer), hasty=hasty)) if move.order.limit else 0
        )
        yield _walked(view, idea, answer, peril)
        if not peril:
            return


def walk_best(view: Outlook, options: list[Idea], best: Plan) -> Plan:
    """Plan the most promising ideas for real, and return the best of them, or `best` if none beats it."""
    most = (
        2 * IDEAS_WALKED if view.is_near_unstable_ground else IDEAS_WALKED
    )  # there, a Rush promises more than it gives
    for idea in sorted(options, key=lambda idea: -idea.score)[:most]:
        if idea.score <= best.score:
            break
        for is_detour, plan in enumerate(_ways(view, idea)):
            best = max(best, plan, key=lambda plan: plan.score)
            if is_detour and view.is_near_unstable_ground:
                continue  # an Advance may go straight through
            if plan.score >= idea.score - (1 - GOOD_ENOUGH) * abs(idea.score):
                return best
    return best


def standing_score(view: Outlook) -> float:
    state = view.state
    own = view.own
    peril = _peril(view, terrain.standing_in_danger(state, own.unit))
    return (
        max([view.holding(own.at)[0], *view.met_by(own.unit)])
        - peril * (2 if view.left else 1)
        + view.footing(own.at, sheltered=in_cover(state, own.unit))
    )


def _can_shoot(view: Outlook, target: UnitId) -> bool:
    """`firing` looks only from the middle of the unit, so the table is asked before it stands still for a shot."""
    own = view.own
    if evaluation.shoots_blind(own.troop.models, False):
        return table_of(view.state).within(own.unit, target, own.range)
    return bool(table_of(view.state).in_range(own.unit, target, own.range, terrain.SIGHT))


def hold(view: Outlook) -> Plan:
    state = view.state
    own = view.own
    volley, target = view.firing(own.at, moved=False)
    if target is not None and not _can_shoot(view, target):
        volley = 0.0
        target = None
    reason = (
        "Nowhere is better than here."
        if target is None
        else f"Standing still for a shot at {state.units[target].name}."
    )
    return Plan(standing_score(view) + volley, "hold", reason)


def _charge(view: Outlook, key: str, target: UnitId, on_the_way: float = 0.0) -> Plan:
    """What a charge is worth, if dangerous terrain costs the unit some wounds `on_the_way`."""
    state = view.state
    own = view.own
    foe = body(state, target)
    charger = fighter(state, own.unit)
    arriving = charger.after(min(round(on_the_way), charger.track.total - 1))
    defender = fighter(state, target)
    length = 0
    if depends_on_distance(charger.troop.models) or depends_on_distance(defender.troop.models):
        length = inches_between(state, own.unit, target)
    fight = evaluation.exchange(arriving, defender, view.options, length)
    cost = min(fight.taken + on_the_way, charger.track.total)
    gain = fight.gain - evaluation.points_dealt(own.troop, on_the_way)
    point = toward(foe.at, own.at, foe.radius + own.radius + INCH // 2)
    holding = view.holding(point)[0]
    denied = sum(view.met_by(target))
    gain += (importance(state, view.side, target) - 1) * evaluation.points_dealt(foe.troop, fight.dealt)
    gain -= (importance(state, view.side, own.unit) - 1) * evaluation.points_dealt(own.troop, cost)
    survives = 1 - cost / charger.track.total
    score = gain + survives * (holding + view.footing(point, ignoring=target)) + 0.6 * fight.clears * denied
    reason = f"Charging {state.units[target].name} should deal {fight.dealt:.1f} wounds and cost {cost:.1f}."
    return Plan(score, key, reason)


def _endangered_by_charge(state: State, unit: UnitId, target: UnitId) -> list[FigureId]:
    if not piece_numbers(state, terrain.DANGEROUS_IN_HASTE):
        return []
    move = move_for(state, actions.charge_move(state, unit, target))
    return terrain.endangered(state, move.travel(next(move.candidates())), hasty=True)


class PossibleCharge(NamedTuple):
    """What a charge is worth if there is a safe way in."""

    plan: Plan
    choice: Choice[Step]
    target: UnitId


def charges(view: Outlook, choices: Iterable[Choice[Step]]) -> list[PossibleCharge]:
    """The charges on offer, the best first."""
    offered = [(choice, choice.value.target) for choice in choices if isinstance(choice.value, actions.Charge)]
    hopes = [PossibleCharge(_charge(view, choice.key, target), choice, target) for choice, target in offered]
    return sorted(hopes, key=lambda hope: -hope.plan.score)


def _best_charge(view: Outlook, hopes: Iterable[PossibleCharge], best: Plan) -> Plan:
    """The way in is planned only for a charge that could beat the `best` plan so far."""
    for plan, choice, target in hopes:
        if plan.score > best.score and choice.is_legal():
            wounds = _wounds_in_danger(view, _endangered_by_charge(view.state, view.own.unit, target))
            best = max(best, _charge(view, choice.key, target, wounds) if wounds else plan, key=lambda each: each.score)
    return best


def moves(view: Outlook, offered: Collection[str]) -> Iterator[Idea]:
    """A unit with nothing to gain by an Advance only weighs a Rush. One that can Advance there need not Rush."""
    state = view.state
    unit = view.own.unit
    beyond = INCH // 2
    if "advance" in offered and (view.own.range or view.is_near_unstable_ground or "rush" not in offered):
        advance = actions.action_move(state, unit, "advance")
        yield from ideas(view, advance, "advance")
        beyond = max(beyond, min(advance.allowances))
    if "rush" in offered:
        yield from ideas(view, actions.action_move(state, unit, "rush"), "rush", beyond)


@per_position
def best_plan(state: State, unit: UnitId) -> Plan:
    view = Outlook(state, unit)
    choices = actions.actions(state, unit).unproved
    offered = {choice.key for choice in choices}
    staying = (
        hold(view)
        if "hold" in offered
        else Plan(-math.inf, choices[0].key if "rush" not in offered else "rush", "Regrouping.")
    )
    ways = list(moves(view, offered))
    hopes = charges(view, choices)
    # Whichever promises more is planned first, so that the other may not need to be.
    if hopes and all(hopes[0].plan.score >= idea.score for idea in ways):
        return walk_best(view, ways, _best_charge(view, hopes, staying))
    return _best_charge(view, hopes, walk_best(view, ways, staying))
