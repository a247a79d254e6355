"""Deciding with one question: the opponent lists what it would like to be so, and a player taps the first that is."""

from collections.abc import Iterable, Mapping
from itertools import takewhile
from typing import Any, NamedTuple

from wartable.engine.answers import Advice, Chosen, Directed, Way
from wartable.engine.prompts import Choice, Choose, Prompt
from wartable.engine.records import UnitId
from wartable.engine.state import State
from wartable.engine.strategy import Tactic
from wartable.engine.words import capital
from wartable.table.asked import survey
from wartable.table.asked.cards import Direct
from wartable.table.asked.survey import Claim

MOST_CLAIMS = 7
"""The most claims on one card: as many as a player can read at a glance."""


class Wish(NamedTuple):
    """An answer, what it is worth, and what must be true of the table `provided` that it is to be given."""

    worth: float
    advice: Advice
    provided: Claim | None = None


def choosing(choice: Choice[Any], reason: str = "", notes: Mapping[str, int] = {}) -> Advice:
    return Advice(Chosen(choice.key), reason, notes=dict(notes))


def if_offered(choice: Choice[Any], worth: float, reason: str = "", label: str = "") -> Wish:
    """A choice that the table may not allow."""
    return Wish(worth, choosing(choice, reason), survey.offered(choice, label))


def going(way: Way, reason: str, notes: Mapping[str, int] = {}) -> Advice:
    return Advice(Directed((way,)), reason, notes=dict(notes))


def best_wish(state: State, prompt: Prompt[Any], wishes: Iterable[Wish], about: UnitId | None = None) -> Advice | None:
    """The best that can be had. Nothing is asked about a wish that is worth less than one which is sure."""
    ranked = sorted((wish for wish in wishes if is_open(prompt, wish.advice)), key=lambda wish: -wish.worth)
    hopes: dict[str, tuple[Claim, Advice]] = {}
    for _, advice, claim in takewhile(lambda wish: wish.provided, ranked):
        if claim and len(hopes) < MOST_CLAIMS:
            hopes.setdefault(claim.label, (claim, advice))
    asked = list(hopes.values())
    about = prompt.unit if about is None else about
    subject = "" if about is None else f"{state.units[about].name}: "
    title = f"{subject}which is the first that is true?" if asked[1:] else f"{subject}is this true?"
    place = survey.first_true(state, capital(title), [claim for claim, _ in asked])
    if place is not None:
        return asked[place][1]
    return next((wish.advice for wish in ranked if wish.provided is None), None)


def first_allowed(prompt: Direct, orders: Iterable[Advice]) -> Advice | None:
    """The best order that the players have not called impossible."""
    return next((order for order in orders if is_open(prompt, order)), None)


def unasked(tactic: Tactic) -> Tactic:
    """A tactic that needs no positions, answering by what is known or usual."""
    return lambda state, prompt: tactic(survey.guessed(state), prompt)


def aiming(topic: str, target: UnitId | None) -> dict[str, int]:
    """The note of a target that the players have said is in reach, for the next prompt of a topic."""
    return {f"aim {topic}": 0 if target is None else target + 1}


def as_aimed(state: State, prompt: Choose[Any], reason: str = "") -> Advice | None:
    """The choice of the target that was noted. Only if there are two ways to attack it is anything asked."""
    target = survey.noted(state, f"aim {prompt.topic}") - 1
    ways = [choice for choice in prompt.unproved if choice.unit == target]
    wishes = [Wish(0, choosing(each, reason, aiming(prompt.topic, None)), survey.offered(each)) for each in ways]
    if len(ways) != 1:
        return best_wish(state, prompt, wishes)
    survey.vouch(state, ways[0].key)
    return wishes[0].advice


def is_open(prompt: Prompt[Any], advice: Advice) -> bool:
    """Whether the players have not ruled it out. It proves no choice, since that would raise a question."""
    answer = advice.answer
    if isinstance(answer, Chosen):
        return any(choice.key == answer.key for choice in (*getattr(prompt, "unproved", ()), *prompt.asides))
    return not prompt.check(answer)
