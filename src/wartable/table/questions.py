"""The questions that rules put to a table, as a player with a tape measure would."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from typing import NamedTuple

from wartable.engine.odds import Forecast
from wartable.engine.play import Play
from wartable.engine.prompts import Pick
from wartable.engine.records import FigureId, Marker, UnitId
from wartable.engine.state import State
from wartable.engine.steps import Step
from wartable.geometry.lengths import FAR, Length
from wartable.geometry.shapes import Path
from wartable.table.edges import EdgeQuestions
from wartable.table.figures import FigureQuestions
from wartable.table.headings import HeadingQuestions
from wartable.table.orders import Formation, Laid, MarkerOrder, MoveOrder, Order, PlaceOrder, TemplateOrder, Travel
from wartable.table.regions import RegionQuestions
from wartable.table.terrain import Cover, CoverRule, Extent, Sightlines, Terrain


class Model(NamedTuple):
    """One figure of a unit, taken by itself."""

    figure: FigureId


Who = UnitId | Model
"""Distances are between the nearest edges of bases."""


class Table(HeadingQuestions, EdgeQuestions, FigureQuestions, RegionQuestions, ABC):
    __slots__ = ()

    measures = True
    """Whether it knows every distance without asking. If not, nothing should be asked just to word a note."""

    # Who is within so far, and who is nearest

    @abstractmethod
    def within(self, one: Who, another: Who, limit: Length) -> bool: ...

    @abstractmethod
    def closer_than(self, one: Who, another: Who, limit: Length) -> bool: ...

    @abstractmethod
    def units_within(self, one: Who, among: Iterable[UnitId], limit: Length) -> list[UnitId]:
        """Those of the units that are within the limit, in the order given."""

    @abstractmethod
    def models_within(self, unit: UnitId, another: Who, limit: Length) -> list[FigureId]: ...

    @abstractmethod
    def nearest_first(self, one: Who, among: Iterable[UnitId]) -> list[UnitId]: ...

    def nearest_such(self, one: Who, among: Iterable[UnitId], is_such: Callable[[UnitId], bool]) -> Iterator[UnitId]:
        """Nearest first, those that pass a slow test. Each is tested only when it is wanted."""
        return filter(is_such, self.nearest_first(one, among))

    @abstractmethod
    def in_contact(self, one: Who, another: Who) -> bool: ...

    @abstractmethod
    def at_marker(self, unit: UnitId, marker: Marker) -> list[FigureId]:
        """Those of its models that are within the marker's reach."""

    @abstractmethod
    def range_band(self, one: Who, another: Who, limits: Sequence[Length], sight: Sightlines | None = None) -> Length:
        """The first of some rising limits that the gap is within, or FAR. With `sight`, only what is seen counts."""

    @abstractmethod
    def distance_in_words(self, one: Who, another: Who) -> str:
        """For a menu, never for a rule: "7.2 in". It is empty unless the table `measures`."""

    def how_far(self, one: Who, another: Who, *more: str) -> str:
        """A choice's note: "7.2 in away", if that is known, and whatever `more` there is to say."""
        away = f"{self.distance_in_words(one, another)} away" if self.measures else ""
        return "; ".join(filter(None, (away, *more)))

    # Sight, cover and facing

    @abstractmethod
    def in_range(self, shooter: Who, target: Who, reach: Length, sight: Sightlines) -> list[FigureId]:
        """Those of the shooter's models that see some model of the target within `reach`."""

    @abstractmethod
    def seen_by(self, looker: Who, among: Sequence[UnitId], sight: Sightlines, reach: Length = FAR) -> list[UnitId]:
        """Those of the units that the looker sees within `reach`, in the order given."""

    @abstractmethod
    def cover(self, target: Who, rule: CoverRule, shooter: Who | None = None) -> Cover:
        """With no `shooter`, nothing screens it."""

    @abstractmethod
    def in_front(self, figure: FigureId, another: FigureId) -> bool:
        """Whether the other is in the figure's front half."""

    # Terrain

    @abstractmethod
    def standing_in(self, who: Who, terrain: Terrain, extent: Extent = "partly") -> list[FigureId]: ...

    @abstractmethod
    def pieces_near(self, figure: FigureId, terrain: Terrain, reach: Length) -> list[int]:
        """The pieces of such terrain within reach of a figure, by their places in the table's list."""

    @abstractmethod
    def mostly_near(self, unit: UnitId, terrain: Terrain, reach: Length) -> bool:
        """Whether most of a unit's models are within reach of some such piece."""

    @abstractmethod
    def holds_formation(self, unit: UnitId, formation: Formation) -> bool: ...

    # Moving

    @abstractmethod
    def can_do(self, order: Order) -> bool:
        """Whether a charge reaches, a scattered unit can regroup, or there is room to place something."""

    @abstractmethod
    def foresee(self, order: MoveOrder) -> list[Forecast]:
        """The order's odds, if it is carried out in the usual way."""

    @abstractmethod
    def move(self, play: Play, order: MoveOrder) -> Travel:
        """Its player moves a unit."""

    @abstractmethod
    def move_or_detour(self, play: Play, order: MoveOrder) -> Travel | Step:
        """Its player moves a unit, or takes one of the order's asides."""

    @abstractmethod
    def force(self, order: MoveOrder) -> Travel:
        """Nobody chooses: the unit goes toward the order's goal as well as it can, which may be not at all."""

    @abstractmethod
    def casualty_choice(
        self,
        unit: UnitId,
        among: Sequence[FigureId],
        count: int,
        attacker: UnitId | None,
        link: Length,
        gone: Collection[FigureId] = (),
        kept: Collection[FigureId] = (),
    ) -> Pick:
        """A pick that leaves the unit in one chain, if any does. `gone` are falling anyway.

        Its suggestion takes from the side away from the attacker, and takes the `kept` last.
        """

    # Placing

    @abstractmethod
    def supposing(self, order: PlaceOrder) -> State:
        """For its odds: a copy of the state, with the unit set down in the usual way."""

    @abstractmethod
    def place(self, play: Play, order: PlaceOrder) -> tuple[tuple[FigureId, Path], ...]:
        """Its player sets a unit down. What it returns is only for the log."""

    @abstractmethod
    def place_marker(self, play: Play, order: MarkerOrder) -> None: ...

    @abstractmethod
    def lay(self, play: Play, order: TemplateOrder) -> Laid: ...

    @abstractmethod
    def has_stood(self, figure: FigureId) -> bool:
        """Whether a figure has ever been set down."""
