"""What a spell is."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Literal

from wartable.engine.play import Play
from wartable.engine.records import FigureId
from wartable.engine.rules import Rule
from wartable.engine.state import State
from wartable.geometry.lengths import inches

RANGE = inches(18)

Timing = Literal["movement", "missiles", "rally"]


@dataclass(frozen=True, eq=False, slots=True)
class Spell(Rule):
    """`useful` says whether a wizard has anything to cast it on. `backfire` is what a failed casting does."""

    kind: Literal["core", "special", "spell", "event"] = "spell"
    price: int = field(default=15, kw_only=True)
    timings: tuple[Timing, ...] = field(default=("movement",), kw_only=True)
    useful: Callable[[State, FigureId], bool] = field(kw_only=True)
    happen: Callable[[Play, FigureId], None] = field(kw_only=True)
    backfire: Callable[[Play, FigureId], None] = field(default=lambda _play, _wizard: None, kw_only=True)

    def __post_init__(self) -> None:
        object.__setattr__(self, "text", f"{self.text} Costs {self.price}.")

    @property
    def written(self) -> str:
        """Its name in an army file."""
        return self.name.removesuffix(" (spell)")
