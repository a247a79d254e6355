"""A battle's position as rules read and change it."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import wraps
from operator import attrgetter
from typing import Any, Concatenate, NamedTuple, ParamSpec, TypeVar

import numpy as np
from msgspec.structs import replace

from wartable.engine.answers import Input
from wartable.engine.army import Profile
from wartable.engine.records import GONE, ON_TABLE, Figure, FigureId, Marks, Snapshot, Unit, UnitId
from wartable.engine.ruleset import RuleSet
from wartable.engine.setup import Setup
from wartable.engine.sides import Side
from wartable.engine.steps import Step
from wartable.geometry import measure
from wartable.geometry.ground import Ground
from wartable.geometry.lengths import Length
from wartable.geometry.shapes import GROUP, OFF_TABLE, Discs, Piece, Point, X, Y, centre_of

Value = TypeVar("Value")
Arguments = ParamSpec("Arguments")
Query = Callable[Concatenate["State", Arguments], Value]
Memo = dict[Hashable, Any]

_UNKNOWN: Any = object()


def per_battle(query: Callable[["State"], Value]) -> Callable[["State"], Value]:
    """Remember a query that reads only the set-up."""

    @wraps(query)
    def remembered(state: "State") -> Value:
        if query not in state.battle_memo:
            state.battle_memo[query] = query(state)
        value: Value = state.battle_memo[query]
        return value

    return remembered


def per_terrain(query: Query[Arguments, Value]) -> Query[Arguments, Value]:
    """Remember a query, by its arguments, until the terrain changes."""
    return _remembered(query, attrgetter("terrain_memo"))


def per_layout(query: Query[Arguments, Value]) -> Query[Arguments, Value]:
    """Remember a query that reads no marks, wounds or lasting effects, until a figure or the terrain moves or goes."""
    return _remembered(query, attrgetter("layout_memo"))


def per_position(query: Query[Arguments, Value]) -> Query[Arguments, Value]:
    """Remember a query, by its arguments, until anything changes."""
    return _remembered(query, attrgetter("memo"))


def _remembered(query: Query[Arguments, Value], memo_of: Callable[["State"], Memo]) -> Query[Arguments, Value]:
    @wraps(query)
    def remembered(state: "State", /, *arguments: Arguments.args, **named: Arguments.kwargs) -> Value:
        memo = memo_of(state)
        key = (query, arguments, *named.items()) if named else (query, arguments)
        value: Value = memo.get(key, _UNKNOWN)
        if value is _UNKNOWN:
            memo[key] = value = query(state, *arguments, **named)
        return value

    return remembered


def per_placing(
    query: Callable[Concatenate["State", UnitId, Arguments], Value],
) -> Callable[Concatenate["State", UnitId, Arguments], Value]:
    """Remember a query about where one unit stands, until one of its figures or the terrain moves or goes."""

    @wraps(query)
    def remembered(state: "State", unit: UnitId, /, *arguments: Arguments.args, **named: Arguments.kwargs) -> Value:
        memo = state.placing_memos[unit]
        key = (query, arguments, *named.items()) if arguments or named else query
        value: Value = memo.get(key, _UNKNOWN)
        if value is _UNKNOWN:
            memo[key] = value = query(state, unit, *arguments, **named)
        return value

    return remembered


def per_unit(query: Callable[["State", UnitId], Value]) -> Callable[["State", UnitId], Value]:
    """Remember a query until the unit moves, is hurt, or its lasting effects change.

    It asks the table nothing, but for the ground that the unit stands on where a pack's rule names some.
    """

    @wraps(query)
    def remembered(state: "State", unit: UnitId) -> Value:
        memo = state.unit_memos[unit]
        if query not in memo:
            memo[query] = query(state, unit)
        value: Value = memo[query]
        return value

    return remembered


def per_troop(query: Callable[["State", UnitId], Value]) -> Callable[["State", UnitId], Value]:
    """As `per_unit`, for a query about what a unit is and not where. It outlives a move, unless a rule names ground."""

    @wraps(query)
    def remembered(state: "State", unit: UnitId) -> Value:
        memo = state.troop_memos[unit]
        if query not in memo:
            memo[query] = query(state, unit)
        value: Value = memo[query]
        return value

    return remembered


class Underway(NamedTuple):
    """The state before a step, the answers and dice that it has had, and which of those are whose secrets."""

    checkpoint: "State"
    tape: Sequence[Input]
    secrets: Sequence[tuple[int, Side]]


class State:
    """A snapshot made changeable, with the agenda of steps still to run, next step last.

    Change it only through its methods: they keep `bases` and the remembered queries true.
    """

    def __init__(self, ruleset: RuleSet, setup: Setup, snapshot: Snapshot, agenda: Iterable[Step]) -> None:
        self.ruleset = ruleset
        self.setup = setup
        self.responders = ruleset.responders
        self.battle_memo: dict[Hashable, Any] = {}
        self.terrain_memo: dict[Hashable, Any] = {}
        self.ground = Ground(snapshot.terrain)
        self.figures = list(snapshot.figures)
        self.units = list(snapshot.units)
        self.affairs = snapshot.affairs
        self.agenda = list(agenda)
        self.steps_run = 0
        self.notebook: Any = None
        """On a real table, while a step runs: what the players have said of it, and what is only assumed."""
        self.underway: Underway | None = None
        """While a step runs: what a bot needs in order to run it again."""
        rows = [(*f.at, f.radius, f.unit if f.status == ON_TABLE else OFF_TABLE) for f in self.figures]
        self.bases: Discs = np.array(rows, dtype=np.int64).reshape(-1, 4)
        self._forget_everything()

    def _forget_everything(self) -> None:
        self.layout_memo: Memo = {}
        self.placing_memos: list[Memo] = [{} for _ in self.units]
        self.memo: Memo = {}
        self.unit_memos: list[Memo] = [{} for _ in self.units]
        self.troop_memos: list[Memo] = [{} for _ in self.units]

    def forget_the_table(self) -> None:
        """Drop what may rest on answers from the players, who can correct them."""
        self.layout_memo = {}
        self.placing_memos = [{} for _ in self.units]
        self.memo = {}
        if self.ruleset.named.grounds:
            self.unit_memos = [{} for _ in self.units]
            self.troop_memos = [{} for _ in self.units]

    def copy(self) -> "State":
        """The twins share what is remembered. A change swaps a memo for a new one, so the other twin's stays true."""
        twin = object.__new__(State)
        twin.__dict__.update(self.__dict__)
        twin.figures = list(self.figures)
        twin.units = list(self.units)
        twin.agenda = list(self.agenda)
        twin.unit_memos = list(self.unit_memos)
        twin.troop_memos = list(self.troop_memos)
        twin.placing_memos = list(self.placing_memos)
        twin.bases = self.bases.copy()
        twin.underway = None
        twin.memo = {}  # it holds prompts, which know their state
        return twin

    def snapshot(self) -> Snapshot:
        return Snapshot(tuple(self.figures), tuple(self.units), self.ground.pieces, self.affairs)

    # Reading

    def status(self, unit: UnitId) -> str:
        figures = self.units[unit].figures
        return self.figures[figures[0]].status if figures else GONE

    def wounds_left(self, unit: UnitId) -> int:
        return sum([self.figures[figure].wounds for figure in self.units[unit].figures])

    def profile(self, figure: Figure) -> Profile:
        index = figure.profile
        return self.setup.armies[figure.owner].units[index] if index >= 0 else self.ruleset.extras[-1 - index]

    def units_of(self, side: Side, status: str = ON_TABLE) -> list[Unit]:
        """The units that a side controls, on the table unless another status is named."""
        figures = self.figures
        return [u for u in self.units if u.controller == side and u.figures and figures[u.figures[0]].status == status]

    @per_placing
    def discs(self, unit: UnitId) -> Discs:
        """The bases of a unit's figures. The array is shared: do not change it."""
        return self.bases.take(self.units[unit].figures, axis=0)

    @per_placing
    def centre(self, unit: UnitId) -> Point:
        return centre_of(self.discs(unit))

    @per_layout
    def gaps(self, unit: UnitId) -> list[Length]:
        """From a unit to every unit, by id, between the nearest pair of bases. FAR for one that is off the table."""
        return measure.group_gaps(self.discs(unit), self.bases, len(self.units))

    # Changing

    def update(self, **affairs: Any) -> None:
        if "lasting" in affairs:
            for effect in set(affairs["lasting"]).symmetric_difference(self.affairs.lasting):
                self._changed(effect.unit)
        self.affairs = replace(self.affairs, **affairs)
        self.memo.clear()

    def mark(self, **marks: int) -> None:
        self.update(marks=_marked(self.affairs.marks, marks))

    def mark_unit(self, unit: UnitId, **marks: int) -> None:
        self.units[unit] = replace(self.units[unit], marks=_marked(self.units[unit].marks, marks))
        self.memo.clear()

    def mark_figure(self, figure: FigureId, **marks: int) -> None:
        self.figures[figure] = replace(self.figures[figure], marks=_marked(self.figures[figure].marks, marks))
        self.memo.clear()

    def set_terrain(self, pieces: Sequence[Piece]) -> None:
        self.ground = Ground(pieces)
        self.terrain_memo = {}
        self._forget_everything()

    def hand_over(self, unit: UnitId, controller: Side) -> None:
        self.units[unit] = replace(self.units[unit], controller=controller)
        self._reformed(unit)

    def rename(self, unit: UnitId, name: str) -> None:
        """Rename a unit of one figure, and that figure too."""
        self.units[unit] = record = replace(self.units[unit], name=name)
        for figure in record.figures:
            self.figures[figure] = replace(self.figures[figure], name=name)
        self._forget_everything()

    def enlist(self, unit: Unit, figures: Sequence[Figure]) -> None:
        """Add a unit, off the table. Its id and its figures' must be the next free ones."""
        self.units.append(unit)
        self.figures += figures
        self.bases = np.vstack([self.bases, [(0, 0, figure.radius, OFF_TABLE) for figure in figures]])
        self._forget_everything()

    def place(self, figures: Sequence[FigureId], points: Sequence[Point]) -> None:
        """Put figures at points on the table."""
        units = set()
        bases = self.bases
        for figure, point in zip(figures, points, strict=True):
            self.figures[figure] = record = replace(self.figures[figure], at=point, status=ON_TABLE)
            bases[figure, X], bases[figure, Y] = point
            bases[figure, GROUP] = record.unit
            units.add(record.unit)
        for unit in units:
            self._moved(unit)
        for index, marker in enumerate(self.affairs.markers):
            if marker.carrier is not None and marker.carrier in units:
                self.hand_marker(index, marker.carrier)

    def hand_marker(self, index: int, carrier: UnitId) -> None:
        """Give a marker to a unit. From now on it goes wherever the unit's first figure does."""
        markers = list(self.affairs.markers)
        at = next((self.figures[figure].at for figure in self.units[carrier].figures), markers[index].at)
        markers[index] = replace(markers[index], carrier=carrier, at=at)
        self.update(markers=tuple(markers))

    def restore(self, unit: Unit, figures: Sequence[Figure], status: str) -> None:
        """Put a unit that is gone back as these records have it, off the table, and rid it of its lasting effects."""
        self.units[unit.id] = unit
        for figure in figures:
            self.figures[figure.id] = replace(figure, status=status)
        self.update(lasting=tuple(effect for effect in self.affairs.lasting if effect.unit != unit.id))
        self._reformed(unit.id)

    def withdraw(self, figures: Iterable[FigureId], status: str) -> None:
        """Take figures off the table. With GONE, they leave their unit and the battle."""
        for figure in figures:
            self.figures[figure] = record = replace(self.figures[figure], status=status)
            self.bases[figure, GROUP] = OFF_TABLE
            if status == GONE:
                unit = self.units[record.unit]
                self.units[unit.id] = replace(unit, figures=tuple([f for f in unit.figures if f != figure]))
            self._reformed(record.unit)

    def revive(self, figure: FigureId, wounds: int) -> None:
        """Give a figure that had gone back to its unit, with so many wounds. Place it or withdraw it as well."""
        self.figures[figure] = record = replace(self.figures[figure], wounds=wounds)
        unit = self.units[record.unit]
        self.units[unit.id] = replace(unit, figures=tuple(sorted({*unit.figures, figure})))
        self._reformed(unit.id)

    def pose(self, figure: FigureId, *, facing: int | None = None, aloft: bool | None = None) -> None:
        """Turn a figure, or take it into or out of the air."""
        record = self.figures[figure]
        facing = record.facing if facing is None else facing % 360
        aloft = record.aloft if aloft is None else aloft
        self.figures[figure] = replace(record, facing=facing, aloft=aloft)
        self._reformed(record.unit)

    def wound(self, figure: FigureId, wounds: int) -> None:
        """Take wounds from a figure. With none left, it is gone."""
        record = self.figures[figure]
        self.figures[figure] = replace(record, wounds=max(0, record.wounds - wounds))
        if wounds >= record.wounds:
            self.withdraw([figure], GONE)
        else:
            self._changed(record.unit)

    def _changed(self, unit: UnitId) -> None:
        self.unit_memos[unit] = {}
        self.troop_memos[unit] = {}
        self.memo.clear()

    def _moved(self, unit: UnitId) -> None:
        self.placing_memos[unit] = {}
        self.unit_memos[unit] = {}
        self.layout_memo = {}
        self.memo.clear()
        if self.ruleset.named.grounds:
            self.troop_memos[unit] = {}

    def _reformed(self, unit: UnitId) -> None:
        """Both what it is and where it stands may have changed."""
        self._moved(unit)
        self.troop_memos[unit] = {}


def _marked(marks: Marks, changes: Marks) -> Marks:
    marked = marks.copy()
    for name, value in changes.items():
        if value:
            marked[name] = int(value)
        else:
            marked.pop(name, None)
    return marked
