"""What is fixed before a battle starts."""

import re
from collections.abc import Callable

from msgspec import Struct
from msgspec.structs import force_setattr

from wartable.engine.army import Army
from wartable.engine.mission import Mission
from wartable.engine.sides import Side
from wartable.geometry.shapes import Piece, Point, Rect
from wartable.geometry.zones import Zone

MOST_FIGURES = 1000
"""The most figures that one side may have."""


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
    zones: tuple[Zone, Zone]
    markers: tuple[Point, ...] = ()
    pieces: tuple[Piece, ...] = ()
    scatter: tuple[Scatter, ...] = ()
    terms: dict[str, int] = {}
    deployment: str = ""
    """The title of the deployment that gave it its zones, if they are not its own."""
    mission: Mission | None = None
    """With none, it is the game's usual one for these markers and terms."""

    def __post_init__(self) -> None:
        force_setattr(self, "zones", tuple(map(Zone.of, self.zones)))


class Deployment(Struct, frozen=True):
    """A pair of `zones`, for a table of any size, that can take the place of a scenario's own."""

    name: str
    title: str
    family: str
    text: str
    zones: Callable[[Rect], tuple[Zone, Zone]]


class Setup(Struct, frozen=True):
    rules: str
    options: dict[str, str]
    scenario: Scenario
    armies: dict[Side, Army]
    real: bool = False
    """Whether the battle is fought with miniatures, on a table that Wartable cannot see."""
