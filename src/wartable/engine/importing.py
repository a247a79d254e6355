"""How a rule set offers to read another tool's lists."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from wartable.engine.army import Army


@dataclass(frozen=True)
class Source:
    """A file's text and, if it is JSON or XML, its `tree`. `books` are the catalogues that were given with it.

    `notices` say what was assumed in opening it.
    """

    text: str
    tree: Any = None
    books: "Sequence[Source]" = ()
    notices: tuple[str, ...] = ()


@dataclass(frozen=True)
class Importer:
    """`read` is given the rule set, and raises `ArmyError`, naming the place.

    So may `recognises`, for a file of its tool that holds no army.
    """

    title: str
    recognises: Callable[[Source], bool]
    read: Callable[[Any, Source], Army]
