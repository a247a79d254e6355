"""The bot that looks ahead."""

import math
from typing import Any

from msgspec.structs import replace

from wartable.bots.greedy import tactician
from wartable.bots.search.trials import Occasion, occasion_of
from wartable.bots.search.weighing import BUDGET, Weighed, is_searched, weigh
from wartable.engine.answers import Advice
from wartable.engine.play import Luck
from wartable.engine.prompts import Prompt
from wartable.engine.state import State

UNTRAINED_DOUBT = 0.1
"""The `Strategy.doubt` of a rule set that has no `Strategy`."""


def strategist(state: State, prompt: Prompt[Any], luck: Luck, budget: int = BUDGET) -> Advice:
    """The tactician's order, unless another does plainly better. At a real table there is nothing to try it on."""
    if not is_searched(state, prompt) and strategist not in state.battle_memo:
        return tactician(state, prompt, luck)
    plan: dict[Occasion, Advice] = state.battle_memo.get(strategist, {})
    if (planned := plan.get(occasion_of(state, prompt))) and not prompt.check(planned.answer):
        return planned
    orders = weigh(state, prompt, luck, budget) if is_searched(state, prompt) else []
    if len(orders) < 2:
        return tactician(state, prompt, luck)
    best = preferred(state, orders)
    first, *rest = best.plan.items()
    state.battle_memo[strategist] = dict(rest)
    return first[1] if best.is_usual else replace(first[1], reason=_reason(best, orders))


def preferred(state: State, orders: list[Weighed]) -> Weighed:
    """Of many orders, one always looks a little better by chance. So the tactician's has the benefit of the doubt."""
    strategy = state.ruleset.strategy
    doubt = strategy.doubt if strategy else UNTRAINED_DOUBT
    usual = next(order for order in orders if order.is_usual)
    return orders[0] if _log_odds(orders[0].chance) > _log_odds(usual.chance) + doubt else usual


def _log_odds(chance: float) -> float:
    return math.log((chance + 1e-4) / (1 - chance + 1e-4))


def _reason(best: Weighed, orders: list[Weighed]) -> str:
    return (
        f"{best.label}. Of {len(orders)} orders that I tried, it gives the best chance of winning: {best.chance:.0%}."
    )
