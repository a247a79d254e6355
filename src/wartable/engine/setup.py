"""What is fixed before a battle starts."""

import re

from msgspec import Struct

from wartable.engine.army import Army
from wartable.engine.sides import Side
from wartable.geometry.shapes import Piece, Point, Rect

MOST_FIGURES = 1000
"""For each side."""


class Option(Struct, frozen=True):
    """A switch between readings or house rules. The first value is the default; a `numeric` one also takes a number.

    Where `usual` is set, the first value leaves the matter to the edition and the packs, and stands for that one.
    """

    name: str
    values: tuple[str, ...]
    text: str
    numeric: bool = False
    usual: str = ""

    def meaning(self, value: str) -> str:
        return self.usual if self.usual and value == self.values[0] else value

    def allows(self, value: str) -> bool:
        return value in self.values or (self.numeric and re.fullmatch(r"[0-9]{1,3}(\.[0-9]{1,3})?", value) is not None)


class Scatter(Struct, frozen=True):
    """Terrain to be placed at random: so many pairs like `piece`, whose outline is drawn to the given `shape`."""

    piece: Piece
    pairs: int
    shape: str
    length: tuple[int, int]
    width: tuple[int, int]


class Scenario(Struct, frozen=True):
    """The table and the goal. The rule set says who gets which of the `zones`, and what the `terms` mean."""

    name: str
    title: str
    text: str
    table: Rect
    zones: tuple[Rect, Rect]
    markers: tuple[Point, ...] = ()
    pieces: tuple[Piece, ...] = ()
    scatter: tuple[Scatter, ...] = ()
    terms: dict[str, int] = {}


class Setup(Struct, frozen=True):
    rules: str
    options: dict[str, str]
    scenario: Scenario
    armies: dict[Side, Army]
