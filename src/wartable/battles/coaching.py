"""What the coach says during a battle: the chance of winning, and the best few orders with theirs."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from statistics import fmean
from typing import Any

from msgspec import Struct

from wartable.battles.battle import Battle
from wartable.battles.orders import Order, choice_of, order_of
from wartable.bots.search import BUDGET, Weighed, chances, is_searched, weigh
from wartable.bots.search.ideas import USUAL, plain_ideas
from wartable.bots.search.trials import Trials
from wartable.dice.sources import SeededDice
from wartable.engine.answers import Advice, Moved
from wartable.engine.play import Luck
from wartable.engine.position import Position
from wartable.engine.prompts import Prompt
from wartable.engine.sides import SIDES
from wartable.engine.state import State
from wartable.errors import WartableError

CLOSE_LOOK = 4 * BUDGET
"""The coach shows its figures, so it takes more trials than the strategist needs to choose."""
SHOWN = 3
"""How many orders it offers, besides the tactician's."""
TRIALS = 8
"""How many trials give the chance of winning, where no orders are weighed."""
UNEVEN = 1.25
"""One army's points over the other's, from which the coach warns that it is out of its depth."""


class NoCoachError(WartableError):
    """The coach has nothing to go on."""


class Counsel(Struct):
    """The `chance` is of winning after the tactician's answer, with a draw as half a win.

    The `orders` have the best first; there are none at a prompt that the strategist leaves to the tactician. The
    `caveat` says why the figures may be far out, if there is a reason.
    """

    chance: float
    orders: list[Order]
    caveat: str


def check_table(state: State) -> None:
    if state.setup.real:
        raise NoCoachError("There is no coach at a real table: Wartable does not know where the miniatures stand.")


def caveat(state: State) -> str:
    """The trained value sees only the share that is left of each army, and not which was the larger."""
    if state.ruleset.strategy is None:
        return "This game has no trained judgement, so the figures are rough: they go by the score and the losses."
    red, blue = (state.setup.armies[side].points for side in SIDES)
    if red and blue and max(red, blue) > UNEVEN * min(red, blue):
        return (
            f"The coach learned on even armies. These are {red} points against {blue}, so its chances may be far out."
        )
    return ""


def luck_of(state: State, look: int) -> Luck:
    """The coach's luck. It is apart from the battle's dice, and the same for each `look` at the same position."""
    return lambda below: SeededDice(look).faces(1, below, (state.steps_run,))[0] - 1


def counsel(battle: Battle) -> Counsel:
    """Advises the side that is to answer, from what that side knows."""
    state, prompt = battle.state, battle.prompt
    check_table(state)
    if prompt is None:
        raise NoCoachError("The battle is over. The coach can review it.")
    if not state.affairs.turn:
        raise NoCoachError("The coach can judge the battle once both armies are deployed.")
    orders = _best_orders(battle, prompt)
    usual = next((order for order in orders if order.is_usual), None)
    return Counsel(usual.chance if usual else _chance(state, prompt), orders, caveat(state))


def _chance(state: State, prompt: Prompt[Any]) -> float:
    trials = Trials(state, prompt.side, USUAL, luck_of(state, 1)(2**32))
    trials.run(TRIALS)
    return fmean(chances(trials.ends, prompt.side))


def _best_orders(battle: Battle, prompt: Prompt[Any]) -> list[Order]:
    """The orders to show. If the question is which unit goes next, they are for the tactician's pick."""
    lead_in = [] if is_searched(battle.state, prompt) else _pick_of_a_unit(battle, prompt)
    if not lead_in and not is_searched(battle.state, prompt):
        return []
    start = battle.look_ahead(prompt.side)
    position = start.answered(lead_in[0].answer) if lead_in else start
    asked = position.prompt
    if asked is None or asked.side != prompt.side or not is_searched(position.state, asked):
        return []
    weighed = weigh(position.state, asked, luck_of(position.state, 1), CLOSE_LOOK)
    usual = [as_order(start, each, lead_in) for each in weighed if each.is_usual]
    best = _distinct(as_order(start, each, lead_in) for each in weighed if each.chance <= weighed[0].chance)
    shown = list(islice(best, SHOWN))
    for order in shown:
        order.is_usual = any(order.parts == each.parts for each in usual)
        foresee_move(order, position)
    if not any(order.is_usual for order in shown):
        shown = [order for order in shown if all(order.label != each.label for each in usual)] + usual
    return sorted(shown, key=lambda order: -order.chance)


def _pick_of_a_unit(battle: Battle, prompt: Prompt[Any]) -> list[Advice]:
    if prompt.unit is not None or prompt.secret:
        return []
    advice = battle.advice()
    choice = choice_of(prompt, advice.answer)
    return [advice] if choice and choice.unit is not None else []


def foresee_move(order: Order, position: Position) -> None:
    """Where dice come before an order's move, gives it the move of one trial from the position weighed."""
    state, prompt = position.state, position.prompt
    if not order.note or order.unit is None or prompt is None:
        return
    strategy = state.ruleset.strategy
    ideas = (strategy.ideas[prompt.topic] if strategy else plain_ideas)(state, prompt)
    idea = next((idea for idea in ideas if idea.label == order.label), None)
    if idea is None:
        return
    trials = Trials(state, prompt.side, idea, seed=0)
    trials.run(1)
    order.figures = state.units[order.unit].figures
    ends = [(state.figures[figure].at, trials.ends[0].figures[figure].at) for figure in order.figures]
    order.move = Moved(tuple((end,) if end != start else () for start, end in ends))


def as_order(position: Position, weighed: Weighed, lead_in: Sequence[Advice] = ()) -> Order:
    """An idea with no purpose of its own is named afresh, since its plan may run on to other units."""
    purpose = "" if weighed.is_usual or weighed.is_given else weighed.label
    order = order_of(position, [*lead_in, *weighed.plan.values()], purpose)
    order.chance = weighed.chance
    order.is_usual = weighed.is_usual
    return order


def _distinct(orders: Iterable[Order]) -> Iterator[Order]:
    """Several ideas can come to the same answers, or go by the same name."""
    seen: list[Order] = []
    for order in orders:
        if all(order.parts != each.parts and order.label != each.label for each in seen):
            seen.append(order)
            yield order
