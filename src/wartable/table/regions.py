"""The parts of the table that a mission speaks of, and the questions about them."""

from abc import ABC, abstractmethod
from typing import Literal, NamedTuple

from wartable.engine.mission import Where
from wartable.engine.records import FigureId, Marker, UnitId
from wartable.engine.sides import Side, other
from wartable.geometry.lengths import Length, in_inches

REGION_NAMES: dict[Where, str] = {
    "table": "on the table",
    "own-zone": "in {own} deployment zone",
    "enemy-zone": "in {enemy} deployment zone",
    "own-front": "in {own} deployment zone, within {within} of its front",
    "own-half": "in {own} half of the table",
    "enemy-half": "in {enemy} half of the table",
    "between": "between the deployment zones",
    "centre": "within {within} of the centre of the table",
    "own-edge": "within {within} of {own} table edge",
    "enemy-edge": "within {within} of {enemy} table edge",
    "any-edge": "within {within} of any table edge",
    "north-west": "in the north-west quarter of the table",
    "north-east": "in the north-east quarter of the table",
    "south-west": "in the south-west quarter of the table",
    "south-east": "in the south-east quarter of the table",
}


class Region(NamedTuple):
    """A part of the table, as one `side` sees it. A side's edge and half are those behind its zone."""

    where: Where
    side: Side
    within: Length = 0

    def in_words(self, listener: Side | None = None) -> str:
        """It follows "is": "in the enemy's deployment zone". It is said to its own side, unless another listens."""
        own, enemy = ("your", "the enemy's") if listener in (None, self.side) else ("the enemy's", "your")
        return self._words(own, enemy)

    @property
    def by_name(self) -> str:
        """Its words for both players: "in Blue's deployment zone"."""
        return self._words(f"{self.side.title()}'s", f"{other(self.side).title()}'s")

    @property
    def bounds(self) -> str:
        """What a marker that is placed here keeps its margin from."""
        if self.where.endswith("-zone"):
            return "the zone's front"
        return "the zones and the table's edges" if self.where == "between" else "the table's edges"

    def _words(self, own: str, enemy: str) -> str:
        return REGION_NAMES[self.where].format(own=own, enemy=enemy, within=in_inches(self.within))


class RegionQuestions(ABC):
    __slots__ = ()

    @abstractmethod
    def models_in(self, unit: UnitId, region: Region) -> list[FigureId]:
        """Those of its models that have any part of their base there."""

    @abstractmethod
    def marker_in(self, marker: Marker, region: Region) -> bool: ...

    @abstractmethod
    def set_out_markers(self, pattern: Literal["centre", "quarters"], reach: Length) -> None:
        """Nobody chooses: one goes at the centre, or one in the middle of each quarter of the ground between the zones.

        They come last in the list.
        """
