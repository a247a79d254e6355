"""The tactician: it scores its options by exact odds and by the objectives, and says why."""

import math
from typing import Any

from wartable.bots.choosing import choose_best, hold_back_weakest
from wartable.bots.errands import errands, importance
from wartable.bots.objectives import landmarks
from wartable.engine.answers import Advice, Chosen
from wartable.engine.prompts import Choose, Place
from wartable.engine.records import ON_TABLE, UnitId
from wartable.engine.rules import Rule
from wartable.engine.sides import Side, other
from wartable.engine.state import State, per_position
from wartable.engine.steps import Step
from wartable.engine.strategy import Tactic
from wartable.geometry.lengths import INCH, inches
from wartable.geometry.shapes import Point, compass, distance, toward
from wartable.rulesets.age_of_fantasy import alternatives, marks
from wartable.rulesets.age_of_fantasy.rules import transport
from wartable.rulesets.age_of_fantasy.shooting import Volley
from wartable.rulesets.age_of_fantasy.singling_out import Singled
from wartable.rulesets.age_of_fantasy.tactics import evaluation, magic, plans, special_rules
from wartable.rulesets.age_of_fantasy.tactics.outlook import Body, Outlook, body, on_table, rounds_left
from wartable.rulesets.age_of_fantasy.units import carrier_of, fighter, models_of, troop
from wartable.table.measured.placing import forward
from wartable.table.measured.unit_moves import UnitMove
from wartable.toolkit.options import options_of


def _objective(state: State, prompt: Place) -> Advice | None:
    """Sides are not chosen yet, so along the middle line, which favours neither."""
    x, y = prompt.zone.centre
    line = [(x + inches(across), y) for across in (0, -12, 12, -24, 24, -6, 6)]
    vacant = [point for point in line if all(distance(point, taken.at) > taken.radius for taken in prompt.outside())]
    spots = map(prompt.plan, vacant + line)
    return next((Advice(answer) for answer in spots if answer), None)


def _deploy_unit(state: State, prompt: Choose[UnitId]) -> Advice:
    """Transports first, so that others can ride; then the weakest, so that the best see more of the enemy."""
    carriers = {state.figures[figure].unit for figure in transport.capacities(state)}
    best = min(prompt.choices, key=lambda c: (c.value not in carriers, evaluation.worth(troop(state, c.value))))
    return Advice(Chosen(best.key))


def _deploy_how(state: State, prompt: Choose[Any]) -> Advice:
    keys = [choice.key for choice in prompt.choices]
    if "scout" in keys:
        return Advice(Chosen("scout"), "Scouting gains ground for nothing.")
    if "ambush" in keys:
        return Advice(Chosen("ambush"), "An ambush can go wherever it turns out to be needed.")
    if len(keys) > 1 and not models_of(state, prompt.unit or 0).ranged:
        return Advice(Chosen(keys[1]), "Riding is quicker and safer than walking.")
    return Advice(Chosen(keys[0]))


def _neglected_markers(state: State, side: Side) -> list[Point]:
    """The markers, those with the least strength of ours lined up on them first."""
    markers = landmarks(state, side)
    load = [0.0] * len(markers)
    for unit in state.units_of(side):
        nearest = min(range(len(markers)), key=lambda index: distance(markers[index], state.centre(unit.id)))
        load[nearest] += evaluation.worth(troop(state, unit.id))
    home = state.affairs.zones[side].centre
    return [markers[i] for i in sorted(range(len(markers)), key=lambda i: (load[i], distance(markers[i], home)))]


def _deploy(state: State, prompt: Place) -> Advice | None:
    own = body(state, prompt.unit or 0)
    goal = _neglected_markers(state, prompt.side)[0]
    depth = own.radius if own.pace else inches(4)
    x, y = prompt.zone.nearest(goal, round(0.8 * depth))
    ahead_x, ahead_y = toward((0, 0), forward(state, prompt.side), INCH)
    ground = state.ground
    slow = [p.centre for p in ground.pieces if {"difficult", "impassable", "dangerous", "elevated"} & set(p.traits)]
    slow = [centre for centre in slow if math.dist(centre, (x, y)) < own.radius + 21 * INCH]
    others = [body(state, unit.id) for unit in state.units_of(prompt.side)]

    def badness(across: int) -> float:
        spot = (x - ahead_y * across, y + ahead_x * across)
        way = toward(spot, goal, inches(3))
        overlaps = [own.radius + each.radius + 1.5 * INCH - math.dist(spot, each.at) for each in others]
        crowding = sum([overlap for overlap in overlaps if overlap > 0])
        nearness = [own.radius + 4 * INCH - math.dist(way, centre) for centre in slow]
        hindrance = sum([each for each in nearness if each > 0])
        return abs(across) * INCH / 3 + 3 * crowding + hindrance + (0 if prompt.zone.holds(spot) else math.inf)

    for across in sorted((0, 3, -3, 6, -6, 9, -9, 13, -13), key=badness)[:4]:
        spot = prompt.zone.nearest((x - ahead_y * across, y + ahead_x * across), round(0.8 * depth))
        if answer := prompt.plan(spot):
            return Advice(answer)
    return None


def _best_landing(state: State, prompt: Place, points: list[Point]) -> Advice | None:
    view = Outlook(state, prompt.unit or 0)

    def promise(point: Point) -> float:
        return view.holding(point)[0] + 2 * view.footing(point) + view.firing(point, moved=False)[0]

    best = sorted((point for point in points if prompt.zone.holds(point)), key=promise, reverse=True)
    return next((Advice(answer) for point in best[:6] if (answer := prompt.plan(point))), None)


def _ambush(state: State, prompt: Place) -> Advice | None:
    own = body(state, prompt.unit or 0)
    enemies = [body(state, enemy.id) for enemy in state.units_of(other(prompt.side))]
    points = [errand.at for errand in errands(state, own.unit)]
    points += [point for e in enemies for point in compass(e.at, inches(10) + e.radius + own.radius, 6)]
    clear = [p for p in points if all(distance(p, e.at) > inches(9) + e.radius + own.radius / 2 for e in enemies)]
    return _best_landing(state, prompt, clear)


def _disembark(state: State, prompt: Place) -> Advice | None:
    assert prompt.inside is not None
    room = prompt.inside.radius - body(state, prompt.unit or 0).radius
    return _best_landing(state, prompt, compass(prompt.inside.at, room, 8))


@per_position
def _bodies(state: State, side: Side) -> list[Body]:
    return [body(state, unit) for unit in on_table(state, side)]


def _urgency(state: State, unit: UnitId) -> float:
    """Units that can fight go first, before they are hurt; those that only take ground go last, when it is safer."""
    record = state.units[unit]
    if marks.SHAKEN.is_on(state, unit):
        return -2
    if state.status(unit) != ON_TABLE:
        return -1
    own = body(state, unit)
    options = options_of(state)
    best = 0.0
    enemies = _bodies(state, other(record.controller))
    gaps = sorted([(math.dist(own.at, each.at) - own.radius - each.radius, each.unit) for each in enemies])
    for gap, enemy in gaps[:2]:
        if gap <= own.pace:
            best = max(best, evaluation.exchange(fighter(state, unit), fighter(state, enemy), options, 0).gain)
        if own.range and gap <= own.range:
            best = max(best, 0.1 * evaluation.worth(own.troop))
    return best or 1 / (1 + evaluation.worth(own.troop))


def _activate(state: State, prompt: Choose[UnitId | Step]) -> Advice:
    """Passing is better than any activation that only takes ground."""
    return choose_best(prompt, lambda unit: 1 if isinstance(unit, Step) else _urgency(state, unit))


def _effect(state: State, prompt: Choose[Rule]) -> Advice:
    unit = prompt.unit or 0
    if state.status(unit) != ON_TABLE:
        return choose_best(prompt, lambda _: 0)
    return choose_best(prompt, lambda part: plans.best_plan(alternatives.supposing(state, unit, [part]), unit).score)


def _single_out(_state: State, prompt: Choose[Singled]) -> Advice:
    return choose_best(
        prompt, lambda one: evaluation.points_dealt(one.troop, evaluation.wounds_dealt(one.troop, one.attacks))
    )


def _action(state: State, prompt: Choose[Any]) -> Advice:
    unit = prompt.unit or 0
    if advice := magic.best_spell(state, prompt, last_chance=False):
        return advice
    if state.status(unit) != ON_TABLE:
        return _ride_or_leave(state, prompt)
    if advice := special_rules.free_action(state, prompt):
        return advice
    plan = plans.best_plan(state, unit)
    if plan.key == "hold" and (advice := magic.best_spell(state, prompt, last_chance=True)):
        return advice
    if plan.key == "rush" and (ride := _lift(state, prompt)):
        return ride
    return Advice(Chosen(plan.key), plan.reason)


def _lift(state: State, prompt: Choose[Any]) -> Advice | None:
    """Board a transport that has yet to move, if there is a long way to go and time to get out again."""
    own = body(state, prompt.unit or 0)
    a_short_walk = own.pace + inches(6)
    if rounds_left(state) < 2 or min(distance(own.at, at) for at in landmarks(state, prompt.side)) < a_short_walk:
        return None
    for choice in prompt.unproved:
        if choice.key.startswith("embark") and not marks.ACTIVATED.is_on(state, choice.unit or 0):
            return Advice(Chosen(choice.key), "The objectives are a long walk away.")
    return None


def _ride_or_leave(state: State, prompt: Choose[Any]) -> Advice:
    unit = prompt.unit or 0
    gains = {
        choice.key: evaluation.exchange(
            fighter(state, unit), fighter(state, choice.unit or 0), options_of(state), 0
        ).gain
        for choice in prompt.choices
        if isinstance(choice.value, transport.ChargeOut)
    }
    if gains and gains[best := max(gains, key=gains.__getitem__)] > 0:
        return Advice(Chosen(best), "The enemy is near enough to charge straight from the transport.")
    arrived = any(distance(carrier_of(state, unit).at, errand.at) < inches(10) for errand in errands(state, unit))
    if (arrived or rounds_left(state) < 2) and not prompt.check(Chosen("disembark")):
        return Advice(Chosen("disembark"), "This is as near as the ride will get.")
    return Advice(Chosen("stay"), "There is still a way to go.")


def _move(state: State, prompt: UnitMove) -> Advice:
    plan = plans.best_plan(state, prompt.unit or 0)
    if plan.move and (plan.order is prompt.order or not prompt.check(plan.move)):
        return Advice(plan.move)
    return _reposition(state, prompt)


def _reposition(state: State, prompt: UnitMove) -> Advice:
    view = Outlook(state, prompt.unit)
    staying = plans.Plan(plans.standing_score(view), "", "")
    plan = plans.walk_best(view, list(plans.ideas(view, prompt.order, "")), staying)
    return Advice(plan.move or prompt.stay, plan.reason)


def _volley(state: State, prompt: Choose[Volley | None]) -> Advice:
    def wounds(volley: Volley) -> float:
        return evaluation.wounds_dealt(volley.troop(state), volley.attacks(state))

    shots = {choice.key: choice.value for choice in prompt.choices if choice.value}
    if len(shots) == 1:
        return Advice(Chosen(*shots))
    volleys = {key: (volley, wounds(volley)) for key, volley in shots.items()}

    def gain(key: str) -> float:
        volley, expected = volleys[key]
        return importance(state, prompt.side, volley.target) * evaluation.points_dealt(volley.troop(state), expected)

    key = max(volleys, key=gain)
    volley, expected = volleys[key]
    reason = f"Shooting {volley.target_name(state)} is worth most: about {expected:.1f} wounds."
    return Advice(Chosen(key), reason)


TACTICIAN: dict[str, Tactic] = {
    "objective": _objective,
    "deploy-unit": _deploy_unit,
    "hold-back": hold_back_weakest(evaluation.strength),
    "deploy-how": _deploy_how,
    "deploy": _deploy,
    "scout": _reposition,
    "ambush": _ambush,
    "reinforcements": _ambush,
    "disembark": _disembark,
    "activate": _activate,
    "action": _action,
    "move": _move,
    "follow-up": _reposition,
    "reposition": _reposition,
    "effect": _effect,
    "single-out": _single_out,
    "target": _volley,
    "victim": _volley,
    "spell": magic.spell,
    "spell-target": magic.spell_target,
    "compel": magic.compel,
    "bid": magic.bid,
    "small-bid": magic.small_bid,
    **special_rules.TACTICS,
}
