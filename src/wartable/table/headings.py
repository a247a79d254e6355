"""Questions and orders about the way that a single figure faces, and the way that it goes when nobody steers it."""

from abc import ABC, abstractmethod
from typing import NamedTuple

from wartable.engine.odds import Forecast
from wartable.engine.records import FigureId
from wartable.engine.sides import Side
from wartable.geometry.lengths import Length
from wartable.geometry.shapes import Path
from wartable.table.figures import FiguresOrder, Walk


class Flight(NamedTuple):
    """How far a figure ran. If it ran `off_the_table`, its rules must remove it. `paths` are only for the log."""

    off_the_table: bool = False
    far: Length = 0
    paths: tuple[tuple[FigureId, Path], ...] = ()


class Approach(NamedTuple):
    """The usual way into contact with an enemy, and the order's odds after it."""

    walk: Walk
    odds: list[Forecast]


class HeadingQuestions(ABC):
    """Each order here is for one figure."""

    __slots__ = ()

    @abstractmethod
    def piece_in_front(self, figure: FigureId, piece: int) -> bool:
        """Whether the nearest part of a piece of terrain is in the figure's front half."""

    @abstractmethod
    def piece_in_words(self, piece: int) -> str:
        """For a menu, the half of the table that a piece is in: "western"."""

    @abstractmethod
    def turn_to_the_nearest(self, figure: FigureId) -> None:
        """It faces the nearest enemy. There must be one."""

    @abstractmethod
    def run_from_the_nearest(self, order: FiguresOrder) -> Flight:
        """The figure makes a whole move straight away from the nearest enemy, as well as it can. There must be one."""

    @abstractmethod
    def run_home(self, order: FiguresOrder, side: Side) -> Flight:
        """The figure makes a whole move toward a side's edge of the table, as well as it can."""

    @abstractmethod
    def approach(self, order: FiguresOrder, enemy: FigureId) -> Approach | None:
        """Nothing moves. The answer is None if the figure cannot reach the enemy."""
