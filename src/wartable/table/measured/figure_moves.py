"""The prompt in which a side moves several figures, each by itself."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import combinations
from typing import Any, Generic, Self, TypeVar

from msgspec.structs import replace

from wartable.engine.answers import Moved
from wartable.engine.lazy import cached_property
from wartable.engine.odds import Forecast
from wartable.engine.prompts import Move, Refusal
from wartable.engine.records import FigureId
from wartable.engine.sides import other
from wartable.engine.state import State
from wartable.geometry import measure
from wartable.geometry.lengths import INCH, TOLERANCE, Length
from wartable.geometry.shapes import Discs, Path, Point, bystanders, compass, discs_at, distance, middle, toward
from wartable.table.figures import FiguresOrder, FiguresTravel, Load
from wartable.table.measured.ground import pieces
from wartable.table.measured.group_moves import follow
from wartable.table.measured.walkers import Walker


def _carries(state: State, load: Point, bearers: Iterable[FigureId], paths: Mapping[FigureId, Path]) -> Iterator[Point]:
    """Where a load would end up, for each pair of its bearers who move the same way to within an inch."""
    starts = {figure: state.figures[figure].at for figure in bearers if paths.get(figure)}
    shifts = [(paths[figure][-1][0] - x, paths[figure][-1][1] - y) for figure, (x, y) in starts.items()]
    for one, another in combinations(shifts, 2):
        if distance(one, another) <= INCH:
            x, y = middle([one, another])
            yield state.setup.scenario.table.nearest((load[0] + x, load[1] + y), INCH // 2)


AnyWalker = TypeVar("AnyWalker", bound=Walker)


def _overlaps(bases: Discs, figure: FigureId) -> bool:
    return measure.gap(bases[figure : figure + 1], bystanders(bases, figure)) < -TOLERANCE


@dataclass(kw_only=True)
class SinglesMove(Move, Generic[AnyWalker]):
    """One prompt in which a side moves up to `most` of its figures."""

    state: State
    most: int
    walkers: dict[FigureId, AnyWalker]

    @cached_property
    def stay(self) -> Moved:
        return Moved(((),) * len(self.figures))

    def reaches(self) -> list[Length]:
        return [walker.longest for walker in self.walkers.values()]

    def movers(self, answer: Moved) -> list[tuple[AnyWalker, Path]]:
        return [(walker, path) for walker, path in zip(self.walkers.values(), answer.paths, strict=True) if path]

    def refusal(self, answer: Moved) -> Refusal | None:
        if len(answer.paths) != len(self.figures):
            return Refusal(f"Give a path for each of the {len(self.figures)} figures.")
        movers = self.movers(answer)
        if len(movers) > self.most:
            return Refusal(f"That is {len(movers)} figures; the card allows {self.most}.", "Draw")
        bases = self._bases_after(answer)
        for walker, path in movers:
            if refusal := walker.refusal(path):
                return refusal
            if _overlaps(bases, walker.figure):
                return Refusal("Two bases would overlap.", "Movement", walker.figure)
        return None

    def _bases_after(self, answer: Moved) -> Discs:
        bases = self.state.bases.copy()
        for walker, path in self.movers(answer):
            bases[walker.figure, :2] = path[-1]
        return bases

    def adjust(self, answer: Moved, goals: Mapping[FigureId, Point]) -> Moved:
        """Each figure is planned clear of those before it, and those in front go first.

        Nothing changes if that would send a figure back to a place that another has taken.
        """
        paths = {f: () if f in goals else path for f, path in zip(self.figures, answer.paths, strict=True)}
        bases = self._bases_after(Moved(tuple(paths.values())))
        heart = middle(list(goals.values())) if goals else (0, 0)
        for figure in sorted(goals, key=lambda figure: distance(self.walkers[figure].start, heart)):
            if path := self.walkers[figure].path_toward(goals[figure], bases):
                paths[figure] = path
                bases[figure, :2] = path[-1]
        sent_back = (f for f, earlier in zip(self.figures, answer.paths, strict=True) if earlier and not paths[f])
        return answer if any(_overlaps(bases, figure) for figure in sent_back) else Moved(tuple(paths.values()))

    def plan(self, shift: Point) -> Moved:
        """The figures that are farthest that way."""
        places = {figure: walker.start for figure, walker in self.walkers.items()}
        leading = sorted(places, key=lambda f: -places[f][0] * shift[0] - places[f][1] * shift[1])[: self.most]
        return self.adjust(self.stay, {f: (places[f][0] + shift[0], places[f][1] + shift[1]) for f in leading})

    def candidates(self) -> Iterator[Moved]:
        yield self.stay
        state = self.state
        enemies = [unit.id for unit in state.units_of(other(self.side))]
        turn = state.affairs.turn
        some = [self.figures[(turn + i) % len(self.figures)] for i in range(min(self.most, len(self.figures)))]
        yield self.adjust(
            self.stay, {f: state.figures[min(enemies, key=state.gaps(f).__getitem__)].at for f in some if enemies}
        )
        yield self.plan(compass((0, 0), 2.5 * INCH, 8)[turn % 8])

    def cost(self, answer: Moved) -> Length:
        return max((walker.cost(path) for walker, path in self.movers(answer)), default=0)


@dataclass(kw_only=True)
class FiguresMove(SinglesMove[AnyWalker]):
    """The prompt for a `FiguresOrder`."""

    order: FiguresOrder

    @classmethod
    def of(cls, state: State, order: FiguresOrder, walker: Callable[[State, FigureId, Length], AnyWalker]) -> Self:
        walkers = {figure: walker(state, figure, reach) for figure, reach in order.allowances.items()}
        return cls(
            state=state,
            order=order,
            side=order.side,
            topic=order.topic,
            title=order.title,
            hint=order.hint,
            asides=order.asides,
            figures=list(walkers),
            walkers=walkers,
            reach=max(each.longest for each in walkers.values()),
            most=order.most,
        )

    def facings(self, _answer: Moved, /) -> Mapping[FigureId, int]:
        """The ways that figures face after a move, in a game that has facing."""
        return {}

    def on_guard(self, answer: Moved) -> Moved:
        """For bots: in a game that has facing, those who stay turn to the enemy if they may."""
        return answer

    def travel(self, answer: Moved) -> "MeasuredFiguresTravel":
        return MeasuredFiguresTravel(self, answer)

    def remarks(self, answer: Moved) -> list[str]:
        return self.order.remarks(self.state, self.travel(answer))

    def forecasts(self, answer: Moved) -> list[Forecast]:
        travel = self.travel(answer)
        after = self.state.copy()
        travel.make_on(after)
        return self.order.odds(after, travel)


class MeasuredFiguresTravel(FiguresTravel):
    def __init__(self, move: FiguresMove[Any], answer: Moved) -> None:
        self._move = move
        self._answer = answer
        self._facings = move.facings(answer)
        paths = dict(zip(move.figures, answer.paths, strict=True))
        ends = {load.marker: carried_to(move.state, load, paths) for load in move.order.loads}
        self._loads = {marker: end for marker, end in ends.items() if end}
        self.walks = [walker.walk(path) for walker, path in move.movers(answer)]
        self.carried = list(self._loads)

    def without(self, figures: Collection[FigureId]) -> FiguresTravel:
        if not figures:
            return self
        paths = zip(self._move.figures, self._answer.paths, strict=True)
        kept = tuple(() if figure in figures else path for figure, path in paths)
        return self._move.travel(replace(self._answer, paths=kept))

    def make(self) -> tuple[tuple[FigureId, Path], ...]:
        return self.make_on(self._move.state)

    def make_on(self, state: State) -> tuple[tuple[FigureId, Path], ...]:
        walked, _ = follow(state, self._move.figures, self._answer.paths) if self.walks else ((), 0)
        for figure, facing in self._facings.items():
            state.pose(figure, facing=facing)
        if self._loads:
            markers = list(state.affairs.markers)
            for marker, end in self._loads.items():
                markers[marker] = replace(markers[marker], at=end)
            state.update(markers=tuple(markers))
        return walked


def carried_to(state: State, load: Load, paths: Mapping[FigureId, Path]) -> Point | None:
    """Where a load ends up, or None if it stays."""
    start = state.affairs.markers[load.marker].at
    for goal in _carries(state, start, load.bearers, paths):
        end = toward(start, goal, load.far) if distance(start, goal) > load.far else goal
        if not (state.ground.footing(discs_at([end], [INCH // 4]))[0] > 0) @ pieces(state, load.barred):
            return end
    return None
