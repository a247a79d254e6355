"""Computer players for any rule set. They see what a player sees, and their answers pass the same check."""

from functools import cache
from importlib.metadata import entry_points

from wartable.bots.greedy import any_of, drill, random, tactician
from wartable.bots.search import strategist
from wartable.engine.play import Bot
from wartable.errors import SetupError, suggestion

__all__ = ["BOTS", "Player", "any_of", "drill", "find_bot", "name_of", "random", "strategist", "tactician"]

BOTS: dict[str, Bot] = {"tactician": tactician, "strategist": strategist, "drill": drill, "random": random}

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
