"""What the strategist tries in this game, and what it is told of a position."""

from collections.abc import Iterator
from importlib.resources import files
from typing import Any

from wartable.bots.search.ideas import answering
from wartable.engine.answers import Advice, Chosen
from wartable.engine.prompts import Choose, Prompt
from wartable.engine.records import ON_TABLE, UnitId
from wartable.engine.state import State
from wartable.engine.steps import Step
from wartable.engine.strategy import Idea, Lull, Prowess, Strategy
from wartable.geometry.shapes import Point
from wartable.rulesets.age_of_fantasy import actions, marks, terrain, turn
from wartable.rulesets.age_of_fantasy.morale import morale_test
from wartable.rulesets.age_of_fantasy.spells.casters import casters
from wartable.rulesets.age_of_fantasy.tactics import evaluation, magic, plans, special_rules
from wartable.rulesets.age_of_fantasy.tactics.outlook import Outlook, body
from wartable.rulesets.age_of_fantasy.units import fighter, troop
from wartable.table.measured.unit_moves import UnitMove
from wartable.toolkit.options import options_of

MOST_IDEAS = 24
"""The most ideas for one activation. They are shared among the units that are ready."""
FEWEST_EACH = 2


def _order(state: State, unit: UnitId, label: str, key: str, goal: Point | None = None) -> Idea:
    """Spells and free actions come first, as the tactician has them."""

    def tactic(state: State, prompt: Prompt[Any]) -> Advice | None:
        if prompt.topic == "activate":
            return Advice(Chosen(f"unit-{unit}"))
        if prompt.unit != unit:
            return None
        if prompt.topic == "action" and isinstance(prompt, Choose):
            first = magic.best_spell(state, prompt, last_chance=False) or special_rules.free_action(state, prompt)
            return first or (None if prompt.check(Chosen(key)) else Advice(Chosen(key)))
        if prompt.topic == "move" and isinstance(prompt, UnitMove) and goal:
            x, y = state.centre(unit)
            return Advice(prompt.plan((goal[0] - x, goal[1] - y)))
        return None

    return Idea(f"{state.units[unit].name}: {label}", tactic)


def _orders(state: State, unit: UnitId) -> list[Idea]:
    """Those that the tactician thinks most of come first."""
    if state.status(unit) != ON_TABLE or marks.SHAKEN.is_on(state, unit):
        return []
    view = Outlook(state, unit)
    choices = actions.actions(state, unit).unproved
    offered = {choice.key for choice in choices}
    found = [(plans.hold(view).score, _order(state, unit, "hold", "hold"))] if "hold" in offered else []
    for plan, choice, target in plans.charges(view, choices):
        found.append((plan.score, _order(state, unit, f"charge {state.units[target].name}", choice.key)))
    for idea in plans.moves(view, offered):
        found.append((idea.score, _order(state, unit, f"{idea.key} {idea.aim}", idea.key, idea.goal)))
    return [idea for _, idea in sorted(found, key=lambda pair: -pair[0])]


def _activations(state: State, prompt: Choose[UnitId | Step]) -> Iterator[Idea]:
    """Each unit's best order, then each one's second best, and so on."""
    ranked = []
    for choice in prompt.choices:
        orders = [] if isinstance(choice.value, Step) else _orders(state, choice.value)
        ranked.append(orders or [answering("", prompt, state, Chosen(choice.key))])
    for rank in range(max(FEWEST_EACH, MOST_IDEAS // len(ranked))):
        yield from (orders[rank] for orders in ranked if rank < len(orders))


def _lull(state: State) -> Lull | None:
    step = state.agenda[-1]
    if isinstance(step, turn.TakeTurn) and (turn.ready(state, "red") or turn.ready(state, "blue")):
        return Lull(step.side, first=marks.OPENER.of(state) if marks.OPENER_KNOWN.is_on(state) else None)
    return None


def _prowess(state: State, unit: UnitId) -> Prowess:
    own = body(state, unit)
    magic = sum(casters(state).get(figure, 0) for figure in state.units[unit].figures) / 2
    return Prowess(own.pace, own.stride, own.pace, own.range, morale_test(fighter(state, unit)).fails, magic)


def _harm(state: State, unit: UnitId, enemy: UnitId) -> tuple[float, float]:
    own = troop(state, unit)
    target = troop(state, enemy)
    options = options_of(state)
    blows = evaluation.exchange(fighter(state, unit), fighter(state, enemy), options, 0).dealt
    shots = evaluation.volley_wounds(own.models, target.models, 2, False, False, options) if own.models.ranged else 0
    return blows / target.track.total, shots / target.track.total


STRATEGY = Strategy(
    ideas={"activate": _activations, "action": lambda state, prompt: _orders(state, prompt.unit)},
    lull=_lull,
    prowess=_prowess,
    harm=_harm,
    marks=[mark.name for mark in (marks.ACTIVATED, marks.SHAKEN, marks.FATIGUED, marks.ARRIVED)],
    sight=terrain.SIGHT,
    cover=terrain.COVER,
    weights=files("wartable.rulesets.age_of_fantasy") / "data" / "value.npz",
)
