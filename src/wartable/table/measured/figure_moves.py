"""The prompt in which a side moves several figures, each by itself."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from typing import Generic, Protocol, TypeVar

from wartable.engine.answers import Moved
from wartable.engine.prompts import Move, Refusal
from wartable.engine.records import FigureId
from wartable.engine.sides import other
from wartable.engine.state import State
from wartable.geometry import measure
from wartable.geometry.lengths import INCH, TOLERANCE, Length
from wartable.geometry.shapes import Discs, Path, Point, bystanders, compass, distance, middle


def carries(state: State, load: Point, bearers: Iterable[FigureId], paths: Mapping[FigureId, Path]) -> Iterator[Point]:
    """Where a load would end up, for each pair of its bearers who move the same way to within an inch."""
    starts = {figure: state.figures[figure].at for figure in bearers if paths.get(figure)}
    shifts = [(paths[figure][-1][0] - x, paths[figure][-1][1] - y) for figure, (x, y) in starts.items()]
    for one, another in combinations(shifts, 2):
        if distance(one, another) <= INCH:
            x, y = middle([one, another])
            yield state.setup.scenario.table.nearest((load[0] + x, load[1] + y), INCH // 2)


class Walks(Protocol):
    """The rules of one figure's move."""

    figure: FigureId
    start: Point

    @property
    def longest(self) -> Length: ...

    def cost(self, path: Path) -> Length: ...

    def refusal(self, path: Path) -> Refusal | None:
        """All but overlapping a friend at the end."""

    def path_toward(self, goal: Point, bases: Discs) -> Path:
        """A legal path, perhaps empty, that ends clear of `bases`, where earlier movers are at their new places."""


Goer = TypeVar("Goer", bound=Walks)


@dataclass(kw_only=True)
class SinglesMove(Move, Generic[Goer]):
    """One prompt in which a side moves up to `most` of its figures."""

    state: State
    most: int
    walkers: dict[FigureId, Goer]

    @cached_property
    def stay(self) -> Moved:
        return Moved(((),) * len(self.figures))

    def reaches(self) -> list[Length]:
        return [walker.longest for walker in self.walkers.values()]

    def movers(self, answer: Moved) -> list[tuple[Goer, Path]]:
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
            if measure.gap(bases[walker.figure : walker.figure + 1], bystanders(bases, walker.figure)) < -TOLERANCE:
                return Refusal("Two bases would overlap.", "Movement", walker.figure)
        return None

    def _bases_after(self, answer: Moved) -> Discs:
        bases = self.state.bases.copy()
        for walker, path in self.movers(answer):
            bases[walker.figure, :2] = path[-1]
        return bases

    def adjust(self, answer: Moved, goals: Mapping[FigureId, Point]) -> Moved:
        """Each figure is planned clear of those before it, and those in front go first."""
        paths = {f: () if f in goals else path for f, path in zip(self.figures, answer.paths, strict=True)}
        bases = self._bases_after(Moved(tuple(paths.values())))
        heart = middle(list(goals.values())) if goals else (0, 0)
        for figure in sorted(goals, key=lambda figure: distance(self.walkers[figure].start, heart)):
            if path := self.walkers[figure].path_toward(goals[figure], bases):
                paths[figure], bases[figure, :2] = path, path[-1]
        return Moved(tuple(paths.values()))

    def plan(self, shift: Point) -> Moved:
        """The figures that are farthest that way."""
        places = {figure: walker.start for figure, walker in self.walkers.items()}
        leading = sorted(places, key=lambda f: -places[f][0] * shift[0] - places[f][1] * shift[1])[: self.most]
        return self.adjust(self.stay, {f: (places[f][0] + shift[0], places[f][1] + shift[1]) for f in leading})

    def candidates(self) -> Iterator[Moved]:
        yield self.stay
        state, enemies = self.state, [unit.id for unit in self.state.units_of(other(self.side))]
        turn = state.affairs.turn
        some = [self.figures[(turn + i) % len(self.figures)] for i in range(min(self.most, len(self.figures)))]
        yield self.adjust(
            self.stay, {f: state.figures[min(enemies, key=state.gaps(f).__getitem__)].at for f in some if enemies}
        )
        yield self.plan(compass((0, 0), 2.5 * INCH, 8)[turn % 8])

    def cost(self, answer: Moved) -> Length:
        return max((walker.cost(path) for walker, path in self.movers(answer)), default=0)
