"""The bots that answer from the table as it stands, and try nothing out."""

from collections.abc import Mapping, Sequence
from typing import Any

from wartable.bots import spoken
from wartable.bots.objectives import MISSION_TACTICS
from wartable.bots.variety import varied
from wartable.engine.answers import Advice, Answer
from wartable.engine.play import Luck
from wartable.engine.position import never_looks_ahead
from wartable.engine.prompts import Prompt
from wartable.engine.state import State
from wartable.engine.strategy import Tactic


@never_looks_ahead
def random(state: State, prompt: Prompt[Any], luck: Luck) -> Advice:
    """Any of the prompt's candidates."""
    return any_of(list(prompt.candidates()), luck)


def any_of(candidates: Sequence[Answer], luck: Luck) -> Advice:
    return Advice(candidates[luck(len(candidates))])


@never_looks_ahead
def drill(state: State, prompt: Prompt[Any], luck: Luck) -> Advice:
    """The rule set's short decision tree. A real table has one opponent, so there it plays as the tactician does."""
    return _answer(state.ruleset.drill, state, prompt, luck)


@never_looks_ahead
def tactician(state: State, prompt: Prompt[Any], luck: Luck) -> Advice:
    """The rule set's best judgement."""
    return _answer(state.ruleset.tactician, state, prompt, luck)


def _answer(tactics: Mapping[str, Tactic], state: State, prompt: Prompt[Any], luck: Luck) -> Advice:
    if state.setup.real:
        return spoken.answer(state, prompt, luck)
    tactic = tactics.get(prompt.topic) or MISSION_TACTICS.get(prompt.topic)
    return varied(state, prompt, (tactic and tactic(state, prompt)) or Advice(next(prompt.candidates())), luck)
