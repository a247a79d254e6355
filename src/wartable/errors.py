"""The errors that bad input raises. Each message names the cause, and a likely fix where there is one."""

from collections.abc import Iterable
from difflib import get_close_matches


class WartableError(Exception):
    """Input that Wartable cannot use."""


class ArmyError(WartableError):
    """An army list that cannot be read."""


class PackError(WartableError):
    """A rule pack that cannot be read or used."""


class SetupError(WartableError):
    """A battle or query that cannot be set up: an unknown scenario, option or unit, or armies that do not match."""


class SaveError(WartableError):
    """A saved battle that cannot be read or written."""


class IllegalAnswerError(WartableError):
    """An answer that the rules refuse."""


def suggestion(name: str, known: Iterable[str]) -> str:
    """The end of a message about an unknown name: the nearest known one, or else the choices."""
    by_folded = {choice.casefold(): choice for choice in known}
    if close := get_close_matches(name.casefold(), by_folded, n=1):
        return f"did you mean {by_folded[close[0]]}?"
    if not by_folded:
        return "there are none to choose from."
    choices = list(by_folded.values())
    return f"choose from {', '.join(choices[:12])}{', ...' if len(choices) > 12 else '.'}"
