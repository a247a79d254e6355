"""The frozen records that a position is made of. They are stored in saves, so their fields are part of the format."""

from typing import Literal

from msgspec import Struct

from wartable.engine.sides import Side
from wartable.geometry.lengths import Length
from wartable.geometry.shapes import Piece, Point
from wartable.geometry.zones import Zone

FigureId = int
UnitId = int

Marks = dict[str, int]
"""The rule set's own counters and flags. An absent one is 0. Never changed in place."""

ON_TABLE = "table"
WAITING = "waiting"
GONE = "gone"


class Figure(Struct, frozen=True, omit_defaults=True):
    """One model: number `member` of entry `profile` in its owner's army, or of the rule set's extras from -1 down.

    `status` is ON_TABLE, WAITING, GONE, or the rule set's word for somewhere else that it can be. `icon` and `pips`
    are how it is drawn.
    """

    id: FigureId
    name: str
    owner: Side
    unit: UnitId
    profile: int
    member: int
    icon: str
    radius: Length
    full_wounds: int
    wounds: int
    status: str = WAITING
    at: Point = (0, 0)
    pips: int = 0
    facing: int | None = None
    """In degrees clockwise from east, where the game has facing."""
    aloft: bool = False
    marks: Marks = {}


class Unit(Struct, frozen=True, omit_defaults=True):
    """Figures that act together. `figures` holds those still in the battle, of the `strength` that it began with."""

    id: UnitId
    name: str
    owner: Side
    controller: Side
    figures: tuple[FigureId, ...]
    strength: int
    marks: Marks = {}


class Marker(Struct, frozen=True):
    """An objective, or another thing that is in nobody's way, and how near a figure must be to count for it.

    Its `owner` has held it `since` that round, or has destroyed it. It belongs to its `home` side, whoever holds it.
    It is in play unless it has a `status`: one that is due has yet to come, and a trap that has gone off is sprung.
    """

    at: Point
    reach: Length
    owner: Side | None = None
    kind: str = "objective"
    home: Side | None = None
    since: int = 0
    carrier: UnitId | None = None
    status: Literal["", "hidden", "due", "destroyed", "carried-off", "sprung", "gone"] = ""

    @property
    def is_intact(self) -> bool:
        """Whether it is on the table and whole, hidden or not."""
        return self.status in ("", "hidden")


class Lasting(Struct, frozen=True):
    """A rule that a unit has for a while, what gave it, and the rule set's word for when it ends."""

    unit: UnitId
    rule: str
    source: str
    until: str
    rating: int | None = None


class Result(Struct, frozen=True):
    winner: Side | None
    text: str


class Fact(Struct, frozen=True, array_like=True):
    """What the players have said of a real table, `about` some units. It holds for as long as its `stamp` does."""

    answer: tuple[int, ...]
    stamp: str
    about: tuple[UnitId, ...] = ()


class Scored(Struct, frozen=True):
    """An entry of a mission's ledger. `clause` is its place among the mission's scores, or None for a card."""

    round: int
    side: Side
    points: int
    text: str
    clause: int | None = None


class Hand(Struct, frozen=True):
    """The mission `cards` that lie face up, and those `spent` since the last shuffle, by their places in the deck."""

    cards: tuple[int, ...] = ()
    spent: tuple[int, ...] = ()


class Progress(Struct, frozen=True, omit_defaults=True):
    """All of a position that is not a figure, a unit or terrain. `phase` is a heading for people."""

    phase: str = ""
    turn: int = 0
    zones: dict[Side, Zone] = {}
    markers: tuple[Marker, ...] = ()
    lasting: tuple[Lasting, ...] = ()
    marks: Marks = {}
    result: Result | None = None
    facts: dict[str, Fact] = {}
    attacker: Side | None = None
    """Where the players have chosen their roles."""
    ledger: tuple[Scored, ...] = ()
    hands: dict[str, Hand] = {}
    """By side, or under "shared"."""


class Snapshot(Struct, frozen=True):
    """Everything that is on or beside the table."""

    figures: tuple[Figure, ...]
    units: tuple[Unit, ...]
    terrain: tuple[Piece, ...]
    affairs: Progress = Progress()
