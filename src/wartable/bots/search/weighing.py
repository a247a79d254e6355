"""Tries each order a few times on the same dice, drops the worse half, and goes round again."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from wartable.bots.search import ideas
from wartable.bots.search.trials import Occasion, Trials
from wartable.bots.search.value import chances
from wartable.engine.answers import Advice, Answer
from wartable.engine.play import Luck
from wartable.engine.prompts import Prompt
from wartable.engine.state import State
from wartable.engine.strategy import Idea
from wartable.errors import IllegalAnswerError

BUDGET = 250
"""The steps that a decision may run. It is not a time, so that a seed gives the same battle on any machine."""
MOST_TRIALS = 16
"""The most trials that one order gets."""


class Weighed(NamedTuple):
    """An order, and the `chance` of winning after it, with a draw as half a win.

    Its `plan` has the side's answers, up to the first die or the other side's first say. The tactician's `is_usual`,
    and the one that was asked about `is_given`. Its trials stopped at the `ends`.
    """

    label: str
    chance: float
    plan: dict[Occasion, Advice]
    is_usual: bool = False
    is_given: bool = False
    ends: Sequence[State] = ()

    @property
    def answers(self) -> list[Answer]:
        return [advice.answer for advice in self.plan.values()]


def is_searched(state: State, prompt: Prompt[Any]) -> bool:
    if state.setup.real or state.underway is None or not state.affairs.turn:
        return False
    strategy = state.ruleset.strategy
    return prompt.topic in strategy.ideas if strategy else ideas.has_plain_ideas(prompt)


def weigh(
    state: State, prompt: Prompt[Any], luck: Luck, budget: int = BUDGET, given: Idea | None = None
) -> list[Weighed]:
    """The orders tried, best first. One that was dropped early, on few trials, comes after those that were not."""
    strategy = state.ruleset.strategy
    others = (strategy.ideas[prompt.topic] if strategy else ideas.plain_ideas)(state, prompt)
    seed = luck(2**32)
    usual = Trials(state, prompt.side, ideas.USUAL, seed)
    kept = [usual, *([Trials(state, prompt.side, given, seed)] if given else [])]
    field = _tried_once([*kept, *(Trials(state, prompt.side, idea, seed) for idea in others)], budget)
    _judge(field)
    if usual not in field:
        return []
    better = sorted((each for each in field if each.chance > usual.chance and each not in kept), key=_worst_last)
    if strategy and better:
        blends = strategy.blends(state, prompt, usual.answer, [(each.label, each.answer) for each in better])
        field += _tried_once((Trials(state, prompt.side, idea, seed) for idea in blends), budget)
        _judge(field)
    dropped: list[Trials] = []
    spent = sum(each.steps for each in field)
    for count in (2, 4, 8, MOST_TRIALS):
        field.sort(key=_worst_last)
        half = max(2, len(field) // 2)
        dropped = [each for each in field[half:] if each not in kept] + dropped
        field = field[:half] + [each for each in field[half:] if each in kept]
        spent += sum(each.cost_of(count) for each in field)
        if spent > budget and count > 2:
            break
        for each in field:
            each.run(count)
        _judge(field)
    field.sort(key=_worst_last)
    return [
        Weighed(each.label, each.chance, each.plan, each is usual, each.idea is given, each.ends)
        for each in (*field, *dropped)
    ]


def _worst_last(trials: Trials) -> tuple[float, bool]:
    return -trials.chance, trials.idea is not ideas.USUAL


def _tried_once(field: Iterable[Trials], budget: int) -> list[Trials]:
    """Gives each idea one trial, and leaves out any that the rules refuse or the budget does not reach."""
    found: list[Trials] = []
    for each in field:
        try:
            each.run(1)
        except IllegalAnswerError:
            continue
        if each.plan:
            found.append(each)
        if sum(each.steps for each in found) > budget and len(found) > 2:
            break
    return found


def _judge(field: Sequence[Trials]) -> None:
    """Gives each new trial its chance. Judging them all at once takes little longer than judging one."""
    waiting = [(each, end) for each in field for end in each.ends[len(each.chances) :]]
    if waiting:
        for (each, _), chance in zip(waiting, chances([end for _, end in waiting], field[0].side), strict=True):
            each.chances.append(chance)
