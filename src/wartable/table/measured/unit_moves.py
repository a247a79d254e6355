"""The prompt by which a unit's `MoveOrder` is carried out, and the facts of the move."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from itertools import compress
from typing import Self

import numpy as np

from wartable.engine.answers import Moved
from wartable.engine.lazy import cached_property
from wartable.engine.odds import Forecast
from wartable.engine.prompts import Refusal
from wartable.engine.records import FigureId, UnitId
from wartable.engine.sides import SIDES
from wartable.engine.state import State
from wartable.geometry import measure, planner
from wartable.geometry.course import BARRED, IGNORED, ON_THE_WAY, Course, clearances
from wartable.geometry.lengths import INCH, TOLERANCE, Length, closer_than, in_inches, over, within
from wartable.geometry.measure import Coherency
from wartable.geometry.planner import Paths
from wartable.geometry.shapes import (
    Discs,
    Flags,
    Integers,
    Piece,
    Point,
    centre_of,
    distance,
    moved,
    path_length,
    toward,
)
from wartable.geometry.trails import Trail
from wartable.table.measured.distances import holds_formation, standing
from wartable.table.measured.ground import piece_numbers, pieces, terms_of
from wartable.table.measured.group_moves import brushing_past, follow
from wartable.table.measured.mixed_moves import MixedMove, Subgroup
from wartable.table.measured.presence import Presence, presence, those_in
from wartable.table.orders import Away, MoveOrder, Travel, UnitOrder
from wartable.table.terrain import Gait, Terrain


def clearance_for(state: State, order: UnitOrder) -> Integers:
    found = clearances(len(state.units), *order.berth)
    for unit, berth in order.berths.items():
        found[unit] = berth
    found[order.unit] = IGNORED
    return found


def _obstacles(state: State, order: MoveOrder, gait: Gait) -> tuple[Integers, Integers]:
    clearance = brushing_past(state, order.unit, clearance_for(state, order))
    if gait.passes_units:
        clearance[:, ON_THE_WAY] = IGNORED
    return clearance, terms_of(state, gait)


def _are_alike(gaits: Sequence[Gait]) -> bool:
    return gaits.count(gaits[0]) == len(gaits)


def _strictest(gaits: Sequence[Gait]) -> Gait:
    """A way of going that is open to all of them."""
    if _are_alike(gaits):
        return gaits[0]
    barred, no_stopping, climbed, slow, passes = zip(*dict.fromkeys(gaits), strict=True)
    return Gait(sum(barred, ()), sum(no_stopping, ()), sum(climbed, ()), sum(slow, ()), all(passes))


def _subgroups(state: State, order: MoveOrder) -> list[Subgroup]:
    if _are_alike(order.gaits):
        return []
    everyone = tuple(range(len(order.gaits)))
    alike = {gait: tuple(index for index in everyone if order.gaits[index] == gait) for gait in order.gaits}
    groups = [*alike.items(), (Gait(passes_units=True), everyone)]
    return [Subgroup(models, *_obstacles(state, order, gait)) for gait, models in groups]


@dataclass(kw_only=True)
class UnitMove(MixedMove):
    """A move that may go anywhere."""

    unit: UnitId
    order: MoveOrder
    _touched: dict[Paths, Presence] = field(default_factory=dict, init=False)

    @classmethod
    def of(cls, state: State, order: MoveOrder) -> Self:
        record = state.units[order.unit]
        clearance, piece_terms = _obstacles(state, order, _strictest(order.gaits))
        coherency = Coherency(*order.formation)
        return cls(
            state=state,
            order=order,
            side=order.side or record.controller,
            unit=record.id,
            figures=record.figures,
            topic=order.topic,
            title=order.title,
            hint=order.hint,
            asides=order.asides,
            action=order.action,
            reach=max(order.allowances),
            allowances=order.allowances,
            clearance=clearance,
            terms=piece_terms,
            subgroups=_subgroups(state, order),
            coherency=coherency.no_worse_than(state.discs(record.id)) if order.may_straggle else coherency,
        )

    @cached_property
    def discs(self) -> Discs:
        return self.state.discs(self.unit)

    @cached_property
    def standing(self) -> Presence:
        """The pieces that each model starts in."""
        return standing(self.state, self.unit, "partly")

    @property
    def is_possible(self) -> bool:
        return not self.order.must_regroup or self.in_formation or self.regrouping is not None

    @cached_property
    def in_formation(self) -> bool:
        return holds_formation(self.state, self.unit, self.order.formation)

    def _limiting(self, present: Presence) -> int | None:
        """The first piece in which moving limits the unit. A slope limits only those who climb it."""
        limit = self.order.limit
        if limit is None or not present:
            return None
        rough = piece_numbers(self.state, limit.terrain)
        slopes = piece_numbers(self.state, limit.slopes)
        for model, piece in present:
            is_hard = piece in rough or (piece in slopes and (model, piece) not in self.standing)
            if is_hard and self.figures[model] in limit.models:
                return piece
        return None

    def touched(self, paths: Paths) -> Presence:
        """The pieces that each model moves in."""
        if (found := self._touched.get(paths)) is None:
            found = self._touched[paths] = presence(self.state.ground.touched_along(self.legs(paths), len(paths)))
        return found

    def limited_by(self, paths: Paths) -> Piece | None:
        piece = self._limiting(self.touched(paths)) if self.order.limit else None
        return None if piece is None else self.state.ground.pieces[piece]

    def _over_the_limit(self, paths: Paths) -> Refusal | None:
        limit = self.order.limit
        if limit is None or within(self.reach, limit.to) or (piece := self.limited_by(paths)) is None:
            return None
        if within(cost := self.cost(Moved(paths)), limit.to):
            return None
        return Refusal(f"That is {in_inches(cost)}; the {piece.name.lower()} allows {in_inches(limit.to)}.", limit.rule)

    def refusal(self, answer: Moved) -> Refusal | None:
        if refusal := super().refusal(answer):
            return refusal
        if not any(answer.paths):
            return Refusal("The unit has come apart, and must regroup.", "Coherency") if self.regrouping else None
        return self._over_the_limit(answer.paths)

    @cached_property
    def regrouping(self) -> Moved | None:
        """The least move that brings a scattered unit together, if it must make one and can."""
        if not self.order.must_regroup or self.in_formation:
            return None
        found = self._marched((0, 0))
        if found is None:
            self.coherency = self.coherency.no_worse_than(self.discs)
        return Moved(found) if found else None

    @property
    def stay(self) -> Moved:
        return self.regrouping or super().stay

    def plan(self, shift: Point) -> Moved:
        fallback = self.stay
        found = self._marched(shift) if self.pace else None
        return self.stretched(Moved(found) if found and any(found) else fallback, shift)

    def _marched(self, shift: Point) -> Paths | None:
        here = self.state.centre(self.unit)
        goal = here[0] + shift[0], here[1] + shift[1]
        return self.best_way(
            lambda course, reach: planner.march(course, self.discs, shift, reach, self.coherency),
            lambda paths: distance(centre_of(moved(self.discs, paths)), goal),
            self.pace,
        )

    def best_way(
        self, attempt: Callable[[Course, Length], Paths | None], miss: Callable[[Paths], float], reach: Length
    ) -> Paths | None:
        """The straight way if it is legal; else the better of keeping to the limit and going round its terrain."""
        limit = self.order.limit
        if limit is None or within(reach, limit.to):
            return attempt(self.course, reach)
        if self._limiting(self.standing) is not None:
            return attempt(self.course, limit.to)
        straight = attempt(self.course, reach)
        if straight is None or not self._over_the_limit(straight):
            return straight
        slowly = attempt(self.course, limit.to)
        if slowly and self._over_the_limit(slowly):
            slowly = None
        if slowly and miss(slowly) <= miss(straight):
            return slowly
        shunned = limit.terrain + limit.slopes if self.figures[0] in limit.models else ()
        wary = self.avoiding(pieces(self.state, shunned))
        round_about = attempt(self.course_with(wary), reach)
        if not round_about or self._over_the_limit(round_about):
            return slowly
        return min(slowly, round_about, key=miss) if slowly else round_about

    def avoiding(self, shunned: Flags) -> Integers:
        """Its terms, with those of the pieces barred that it does not already stand in."""
        wary = self.terms.copy()
        wary[shunned] = BARRED
        for piece in {piece for _, piece in self.standing}:
            wary[piece] = self.terms[piece]
        return wary

    def forced(self) -> Moved:
        """The way that the unit goes if nobody chooses."""
        assert isinstance(self.order.goal, Away)
        theirs = self.state.discs(self.order.goal.unit)
        our_gaps = measure.gaps(self.discs, theirs)
        their_gaps = measure.gaps(theirs, self.discs)
        near = our_gaps.min() + TOLERANCE
        ours_at = centre_of(self.discs[our_gaps <= near])
        x, y = toward(ours_at, centre_of(theirs[their_gaps <= near]), -self.reach)
        found = planner.march(self.course, self.discs, (x - ours_at[0], y - ours_at[1]), self.reach, self.coherency)
        return Moved(found) if found else self.stay

    def travel(self, answer: Moved) -> "UnitTravel":
        return UnitTravel(self, answer.paths)

    def remarks(self, answer: Moved) -> list[str]:
        return self.order.remarks(self.outcome(answer), self.travel(answer))

    def forecasts(self, answer: Moved) -> list[Forecast]:
        return self.order.odds(self.outcome(answer), self.travel(answer))


class UnitTravel(Travel):
    """The facts of a move by these paths, whether or not it has been made."""

    def __init__(self, move: UnitMove, paths: Paths) -> None:
        self._move = move
        self._paths = paths
        self._standing = move.standing
        self.moved = tuple(compress(move.figures, paths))
        self.paths = ()
        self.far = 0

    def make(self) -> "UnitTravel":
        self.paths, self.far = follow(self._move.state, self._move.figures, self._paths)
        return self

    @cached_property
    def _touched(self) -> Presence:
        return self._move.touched(self._paths)

    def _those(self, present: Presence, terrain: Terrain) -> list[FigureId]:
        return those_in(self._move.figures, present, piece_numbers(self._move.state, terrain)) if present else []

    def started_in(self, terrain: Terrain) -> list[FigureId]:
        return self._those(self._standing, terrain)

    def entered(self, terrain: Terrain) -> list[FigureId]:
        return self._those(self._touched, terrain) if self.moved else []

    def entered_going_over(self, terrain: Terrain, length: Length) -> list[FigureId]:
        entered = self.entered(terrain)
        ways = zip(self._move.discs.tolist(), self._paths, strict=True)
        lengths = (round(path_length(((x, y), *path))) for (x, y, _, _), path in ways if path)
        return entered if entered and over(max(lengths), length) else []

    def passed_through(self) -> list[UnitId]:
        if not any(gait.passes_units for gait in self._move.order.gaits):
            return []
        state = self._move.state
        ways = zip(self._move.discs.tolist(), self._paths, strict=True)
        trails = [Trail((x, y), path, radius).discs for (x, y, radius, _), path in ways if path]
        if not trails:
            return []
        gaps = measure.group_gaps(np.concatenate(trails), state.bases, len(state.units), INCH)
        others = (unit.id for side in SIDES for unit in state.units_of(side) if unit.id != self._move.unit)
        return [unit for unit in others if closer_than(gaps[unit], 0)]

    def was_limited(self) -> bool:
        return self._move.limited_by(self._paths) is not None
