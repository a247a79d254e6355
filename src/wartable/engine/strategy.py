"""What a game tells the searching bot: the orders that are worth a try, and the features of a position."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from importlib.resources.abc import Traversable
from typing import Any, NamedTuple

from wartable.engine.answers import Advice
from wartable.engine.records import UnitId
from wartable.engine.sides import Side
from wartable.geometry.lengths import Length

State = Any
"""A state holds its rule set, which holds this record."""

Tactic = Callable[[State, Any], Advice | None]
"""Answers a prompt, or passes with None."""


class Idea(NamedTuple):
    """An order with a purpose, such as "Spearmen: rush to take objective 2".

    It may span several prompts. Its `tactic` is shown each of them, and the tactician answers those that it passes.
    """

    label: str
    tactic: Tactic
    misgiving: float = 0
    """How much the tactician dislikes it, as a log of odds. The tactician sees dangers that the network misses."""


class Lull(NamedTuple):
    """A moment between orders, at which a position can be judged. `stage` is one of up to four parts of a turn."""

    next_up: Side | None
    stage: int = 0
    first: Side | None = None
    """Who has the initiative in this turn."""


class Prowess(NamedTuple):
    """What a fresh unit can do."""

    pace: float
    """How far it goes when it does nothing else."""
    stride: float
    """How far it goes and still attacks."""
    charge: float
    """The gap across which it can usually come to blows in one turn."""
    range: Length = 0
    wavers: float = 0
    """The chance that it fails a morale test."""
    magic: float = 0
    """About 1 for a usual wizard."""
    leads: Length = 0
    """How far its command reaches."""


@dataclass(frozen=True, eq=False, kw_only=True)
class Strategy:
    ideas: Mapping[str, Callable[[State, Any], Iterable[Idea]]]
    """By topic: what to try, besides the tactician's own answer. Other prompts are left to the tactician."""
    blends: Callable[[State, Any, Any, Sequence[tuple[str, Any]]], Iterable[Idea]] = lambda *_: ()
    """More ideas, made from the tactician's answer and those that did better, each with its label."""
    lull: Callable[[State], Lull | None]
    """Whether the next step of the agenda begins a new order."""
    prowess: Callable[[State, UnitId], Prowess]
    harm: Callable[[State, UnitId, UnitId], tuple[float, float]]
    """The share of an enemy that a unit destroys in one melee, and in one volley. Both are fresh and off the table."""
    marks: Sequence[str]
    """The names of up to six marks of a unit that bear on its future. The first says that it has acted."""
    sight: Any
    """The `Sightlines` of a shot."""
    cover: Any
    """The `CoverRule` of a shot."""
    weights: Traversable
    """The trained value, as `python -m training` writes it."""
    doubt: float = 0.05
    """How much better than the tactician's an order must look, as a log of the odds of winning."""
