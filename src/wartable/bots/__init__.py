"""Computer players for any rule set. They see what a player sees, and their answers pass the same check."""

from collections.abc import Mapping, Sequence
from functools import cache
from importlib.metadata import entry_points
from typing import Any

from wartable.bots import spoken
from wartable.bots.objectives import MISSION_TACTICS
from wartable.bots.variety import varied
from wartable.engine.answers import Advice, Answer
from wartable.engine.play import Bot, Luck
from wartable.engine.prompts import Prompt
from wartable.engine.ruleset import Tactic
from wartable.engine.state import State
from wartable.errors import SetupError, suggestion


def random(state: State, prompt: Prompt[Any], luck: Luck) -> Advice:
    """Any of the prompt's candidates."""
    return any_of(list(prompt.candidates()), luck)


def any_of(candidates: Sequence[Answer], luck: Luck) -> Advice:
    return Advice(candidates[luck(len(candidates))])


def drill(state: State, prompt: Prompt[Any], luck: Luck) -> Advice:
    """The rule set's short decision tree. A real table has one opponent, so there it plays as the tactician does."""
    return _answer(state.ruleset.drill, state, prompt, luck)


def tactician(state: State, prompt: Prompt[Any], luck: Luck) -> Advice:
    """The rule set's best judgement."""
    return _answer(state.ruleset.tactician, state, prompt, luck)


def _answer(tactics: Mapping[str, Tactic], state: State, prompt: Prompt[Any], luck: Luck) -> Advice:
    if state.setup.real:
        return spoken.answer(state, prompt, luck)
    tactic = tactics.get(prompt.topic) or MISSION_TACTICS.get(prompt.topic)
    return varied(state, prompt, (tactic and tactic(state, prompt)) or Advice(next(prompt.candidates())), luck)


BOTS: dict[str, Bot] = {"tactician": tactician, "drill": drill, "random": random}


Player = str | Bot
"""A bot's name, or the function itself."""


def name_of(player: Player) -> str:
    """A function's name has brackets, so that it is never taken for one of ours."""
    return player if isinstance(player, str) else f"{getattr(player, '__name__', type(player).__name__)}()"


def find_bot(player: Player) -> Bot:
    if isinstance(player, str):
        return _bot_called(player)
    if not callable(player):
        raise SetupError(f"A bot is a name or a function, and {player!r} is neither.")
    return player


@cache
def _bot_called(name: str) -> Bot:
    """One of ours, or one that a package offers through the entry-point group `wartable.bots`."""
    if name.endswith("()"):
        raise SetupError(f"The bot {name} is a function of somebody's own. Give it to Battle.load, in `bots`.")
    if name in BOTS:
        return BOTS[name]
    offered = entry_points(group="wartable.bots")
    if name not in offered.names:
        raise SetupError(f"There is no bot called {name}: {suggestion(name, [*BOTS, *offered.names])}")
    bot: Bot = offered[name].load()
    return bot
