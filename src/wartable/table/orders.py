"""Moves and placings as the rules describe them, and the facts that a table gives back. Neither has a coordinate."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from wartable.engine.odds import Forecast
from wartable.engine.prompts import Choice, Prompt
from wartable.engine.records import FigureId, Marker, UnitId
from wartable.engine.sides import Side
from wartable.engine.state import State
from wartable.engine.steps import Step
from wartable.geometry.lengths import FAR, Length
from wartable.geometry.shapes import Path, Point
from wartable.table.regions import Region
from wartable.table.terrain import Gait, Terrain


class Berth(NamedTuple):
    """How far a model keeps from another unit while it passes, and where it stops."""

    passing: Length = 0
    stopping: Length = 0


class Formation(NamedTuple):
    """One chain with gaps of at most `link`, in which no two models are over `span` apart."""

    link: Length = FAR
    span: Length = FAR


class Toward(NamedTuple):
    """A move into contact with some units, or as near as can be.

    With `must_touch` the move fails unless a model gets there. It must then bring as many models `within` so far of
    them as the shortest way would, by the `rule` of that name.
    """

    units: tuple[UnitId, ...]
    must_touch: bool = True
    within: Length = 0
    rule: str = ""


class Away(NamedTuple):
    """A move straight back from where the mover touches a `unit`."""

    unit: UnitId


class Limit(NamedTuple):
    """If any of the `models` moves in the `terrain`, or onto the `slopes`, the whole unit goes no farther than `to`."""

    terrain: Terrain
    slopes: Terrain
    models: tuple[FigureId, ...]
    to: Length
    rule: str


class Travel(ABC):
    """What a move did. `paths` are only for the log, which acts the move out."""

    moved: tuple[FigureId, ...]
    far: Length
    paths: tuple[tuple[FigureId, Path], ...]

    @abstractmethod
    def started_in(self, terrain: Terrain) -> list[FigureId]: ...

    @abstractmethod
    def entered(self, terrain: Terrain) -> list[FigureId]:
        """The models that moved in some terrain, however little."""

    @abstractmethod
    def entered_going_over(self, terrain: Terrain, length: Length) -> list[FigureId]:
        """The same, if any model went over some length; otherwise none."""

    @abstractmethod
    def passed_through(self) -> list[UnitId]: ...

    @abstractmethod
    def was_limited(self) -> bool:
        """Whether it met its order's `limit`."""


class Order(Struct, frozen=True, eq=False, kw_only=True):
    """What a player is asked to do on the table. `drawn_as` makes the measured table's prompt, if not the usual one.

    It is `told` to the players at a real table in so many words, if the usual ones would not do.
    """

    topic: str = ""
    title: str = ""
    hint: str = ""
    told: str = ""
    asides: Sequence[Choice[Step]] = ()
    drawn_as: Callable[[State, Any], Prompt[Any]] | None = None


class UnitOrder(Order, frozen=True, kw_only=True):
    """A unit keeps its `berth` from every other, except where `berths` gives another.

    Its own player carries the order out, unless another `side` is named.
    """

    unit: UnitId
    side: Side | None = None
    berth: Berth = Berth()
    berths: Mapping[UnitId, Berth] = {}
    formation: Formation = Formation()


class MoveOrder(UnitOrder, frozen=True, kw_only=True):
    """Each model has one of the `allowances` and one of the `gaits`. Refusals name the `action`: "an Advance".

    A unit that has come apart `must_regroup`, or `may_straggle` as much as it does now; otherwise it can only move into
    formation. `remarks` and `odds` tell a person what a move would lead to, given the table as it would then be.
    In a `straight` move every model goes the same way, in one line.
    """

    allowances: Sequence[Length]
    gaits: Sequence[Gait]
    action: str = "this move"
    goal: Toward | Away | None = None
    limit: Limit | None = None
    must_regroup: bool = False
    may_straggle: bool = False
    minor: bool = False
    """No rule minds whether it is made, so the players at a real table are told of it and asked nothing."""
    straight: bool = False
    remarks: Callable[[State, Travel], list[str]] = lambda _state, _travel: []
    odds: Callable[[State, Travel], list[Forecast]] = lambda _state, _travel: []


class Near(NamedTuple):
    """Wholly `within` so far of a figure, or of where it last stood."""

    figure: FigureId
    within: Length


class PlaceOrder(UnitOrder, frozen=True, kw_only=True):
    """Set a unit down anywhere that it can stand, unless the order says more. Refusals cite `rule` and name the `area`.

    It may have to be in a side's `zone` or up to `beyond` it, `near` a figure, `at_the_edge`, or `touching` a unit;
    or wholly within the `edge_depth` of some edge. If some of its dead are `rejoining` it, only they are set down.
    """

    gait: Gait
    rule: str = ""
    area: str = "the table"
    zone: Side | None = None
    beyond: Length = 0
    near: Near | None = None
    at_the_edge: bool = False
    touching: UnitId | None = None
    edge_depth: Length = 0
    rejoining: tuple[FigureId, ...] = ()


class Shift(NamedTuple):
    """A marker, by its place in the list, goes `within` so far of where it lies."""

    marker: int
    within: Length


class MarkerOrder(Order, frozen=True, kw_only=True):
    """Set a marker down in a `region`, over `spacing` from every other, and off what is `barred`.

    With no region it goes between the zones. It keeps a `margin` from the region's `bounds`.
    It is a new one, and comes last in the list, unless one is `moved`.
    """

    side: Side
    reach: Length
    spacing: Length
    rule: str
    barred: Terrain = ("impassable",)
    region: Region | None = None
    margin: Length = 0
    moved: Shift | None = None
    name: str = "objective"

    @property
    def kept_from(self) -> str:
        """What the `margin` is from, in words."""
        return (self.region or Region("between", self.side)).bounds

    def carried_out(self, markers: tuple[Marker, ...], at: Point) -> tuple[Marker, ...]:
        """The markers as they are once a table has carried the order out `at` a point."""
        if self.moved is None:
            return *markers, Marker(at, self.reach)
        index = self.moved.marker
        return *markers[:index], replace(markers[index], at=at), *markers[index + 1 :]


class TemplateOrder(Order, frozen=True, kw_only=True):
    """Lay a cone, a circle or a wall. Each rule set draws its own."""

    side: Side


class Laid(ABC):
    """A template that has been laid, and who is `under` it."""

    under: list[FigureId]

    @abstractmethod
    def leave(self, kind: str, name: str, traits: tuple[str, ...]) -> None:
        """Leave it on the table, as a piece of terrain."""
