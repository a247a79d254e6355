"""Orders, facts and questions for games in which every figure acts by itself, and is a unit with the same id."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from wartable.engine.odds import Forecast
from wartable.engine.play import Play
from wartable.engine.records import FigureId, Marker
from wartable.engine.rules import Reason
from wartable.engine.sides import Side
from wartable.engine.state import State
from wartable.engine.steps import Step
from wartable.geometry.lengths import FAR, Length
from wartable.geometry.shapes import Path
from wartable.table.orders import Formation, Near, Order
from wartable.table.terrain import Gait, Sightlines, Terrain


class Levels(NamedTuple):
    """A figure on a `raised` piece stands at its height. On one of the `ramps` it is part of the way up."""

    raised: Terrain = ()
    ramps: Terrain = ()


class Engagement(NamedTuple):
    """Enemies fight if they are `closer_than` so far, and either within so much in `height` or on the same ramp."""

    closer_than: Length
    height: Length
    levels: Levels


class Load(NamedTuple):
    """A marker, by its place in the list, that goes along when two of its `bearers` move the same way.

    It goes at most so `far`, and stays where it is if it would end in `barred` terrain.
    """

    marker: int
    bearers: Sequence[FigureId]
    far: Length = FAR
    barred: Terrain = ()


@dataclass(frozen=True, kw_only=True)
class Walk(ABC):
    """What one figure's move does.

    It goes so `far`, which uses `cost` of its allowance. It ends in melee with those it `met`, and it falls as far as
    it `dropped`. The `reasons` are the rules that bore on it.
    """

    figure: FigureId
    far: Length
    cost: Length
    met: tuple[FigureId, ...] = ()
    dropped: Length = 0
    charged: bool = False
    landed: bool = False
    reasons: tuple[Reason, ...] = ()

    @abstractmethod
    def entered(self, terrain: Terrain) -> bool:
        """Whether it moves in some terrain, however little."""


class FiguresTravel(ABC):
    """A move that its player has settled on. Nothing changes on the table until it is made.

    There is a walk for each figure that moves. `carried` has the places in the list of the markers that go along.
    """

    walks: Sequence[Walk]
    carried: Sequence[int]

    @abstractmethod
    def without(self, figures: Collection[FigureId]) -> "FiguresTravel":
        """The same move, but those figures stay where they are."""

    @abstractmethod
    def make(self) -> tuple[tuple[FigureId, Path], ...]:
        """Move the figures and their loads. What it returns is only for the log."""


class FiguresOrder(Order, frozen=True, kw_only=True):
    """A side moves up to `most` of the figures that have `allowances`, each by itself. Each rule set draws its own.

    `remarks` and `odds` tell a person what a move would lead to. `remarks` is given the table as it is, and `odds` a
    copy on which the move has been made.
    """

    side: Side
    allowances: Mapping[FigureId, Length]
    most: int
    loads: Sequence[Load] = ()
    engagement: Engagement | None = None
    """With none, figures meet by touching."""
    charges: Mapping[FigureId, Length] = {}
    """How far those who can charge go when they do."""
    careful: Collection[FigureId] = ()
    """Those for whom it matters whether they use more than half their move."""
    lands: Callable[[State, FigureId, Sequence[FigureId]], bool] = lambda _state, _figure, _met: False
    """Whether a figure lands at the end of a move in which it meets those enemies."""
    remarks: Callable[[State, FiguresTravel], list[str]] = lambda _state, _travel: []
    odds: Callable[[State, FiguresTravel], list[Forecast]] = lambda _state, _travel: []


class GroupOrder(Order, frozen=True, kw_only=True):
    """The first figure's player sets some figures down. Refusals cite `rule` and name the `area`.

    They go anywhere that they can stand, unless they must be in a side's `zone`, `near` a figure, or `about` a piece of
    terrain (no farther from its middle than its corners are). They keep `from_enemy` so far.
    """

    figures: Sequence[FigureId]
    gait: Gait
    rule: str = ""
    area: str = "the table"
    zone: Side | None = None
    near: Near | None = None
    about: int | None = None
    from_enemy: Length = 0
    formation: Formation = Formation()


class FigureQuestions(ABC):
    __slots__ = ()

    @abstractmethod
    def move_figures(self, play: Play, order: FiguresOrder) -> FiguresTravel | Step:
        """Its player settles on a move, or takes one of the order's asides."""

    @abstractmethod
    def drive_back(self, order: FiguresOrder, enemy: FigureId) -> FiguresTravel:
        """Nobody chooses: the order's figures go straight away from an enemy, as far as they can."""

    @abstractmethod
    def can_meet(self, order: FiguresOrder, figure: FigureId, enemy: FigureId) -> bool:
        """Whether one of the order's figures could end its move in melee with an enemy."""

    @abstractmethod
    def engagements(self, rule: Engagement) -> dict[FigureId, list[FigureId]]:
        """Each engaged figure's enemies."""

    @abstractmethod
    def figures_seen(
        self, looker: FigureId, among: Sequence[FigureId], sight: Sightlines, reach: Length = FAR
    ) -> list[FigureId]:
        """In the order given. It is `seen_by`, asked of a whole side at once."""

    @abstractmethod
    def has_room(self, order: GroupOrder) -> bool: ...

    @abstractmethod
    def place_figures(self, play: Play, order: GroupOrder) -> tuple[tuple[FigureId, Path], ...]:
        """Its player sets figures down, if there is room. What it returns is only for the log."""

    @abstractmethod
    def leave_marker(self, figure: FigureId, reach: Length, owner: Side | None, kind: str) -> None:
        """Put a marker where a figure stands, or last stood. It comes last in the list."""

    @abstractmethod
    def marker_is_near(self, marker: Marker, terrain: Terrain, reach: Length) -> bool:
        """Whether it is within so far of the edge of such a piece."""

    @abstractmethod
    def marker_is_in_zone(self, marker: Marker, side: Side) -> bool: ...
