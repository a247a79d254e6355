"""What a spell is."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Literal

from wartable.engine.play import Play
from wartable.engine.records import FigureId
from wartable.engine.rules import Kind, Rule
from wartable.engine.state import State
from wartable.geometry.lengths import Length, inches

RANGE = inches(18)

Timing = Literal["movement", "missiles", "rally"]


def anywhere(_state: State, _wizard: FigureId) -> bool:
    return True


@dataclass(frozen=True, eq=False, slots=True)
class Spell(Rule):
    """A wizard may cast it whenever it is `possible`; a bot thinks of it only when it is also `useful`.

    `needs` tells a player what makes it possible. `backfire` is what a failed casting does.
    """

    kind: Kind = "spell"
    price: int = field(default=15, kw_only=True)
    timings: tuple[Timing, ...] = field(default=("movement",), kw_only=True)
    radius: Length = field(default=inches(3), kw_only=True)
    friendly: bool = field(default=False, kw_only=True)
    hits: int = field(default=0, kw_only=True)
    moves: int = field(default=0, kw_only=True)
    """A pack's spell may deal so many `hits` to everyone in its circle, and drive them back so many inches."""
    possible: Callable[[State, FigureId], bool] = field(default=anywhere, kw_only=True)
    needs: str = field(default="", kw_only=True)
    useful: Callable[[State, FigureId], bool] = field(default=anywhere, kw_only=True)
    happen: Callable[[Play, FigureId, "Spell"], None] = field(kw_only=True)
    backfire: Callable[[Play, FigureId, "Spell"], None] = field(
        default=lambda _play, _wizard, _spell: None, kw_only=True
    )

    @property
    def description(self) -> str:
        return f"{self.text} Costs {self.price}."

    @property
    def written(self) -> str:
        """Its name in an army file."""
        return self.name.removesuffix(" (spell)")
