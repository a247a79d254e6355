"""The ways that a routing unit may run (H15 and H16)."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from statistics import fmean
from typing import Self

import numpy as np

from wartable.engine.answers import Moved
from wartable.engine.lazy import cached_property
from wartable.engine.prompts import Refusal
from wartable.engine.sides import Side
from wartable.engine.state import State, per_terrain
from wartable.geometry.course import IGNORED, ON_THE_WAY
from wartable.geometry.fields import SPACING, Field, grid_discs
from wartable.geometry.lengths import closer_than, in_inches, inches
from wartable.geometry.shapes import Point, centres, moved, path_length
from wartable.rulesets.age_of_sigmar import vocabulary as v
from wartable.rulesets.age_of_sigmar.measured.moves import OpenMove
from wartable.rulesets.age_of_sigmar.rules import house
from wartable.rulesets.age_of_sigmar.units import troop
from wartable.table.measured.edges import from_edge, homeward
from wartable.table.measured.unit_moves import UnitMove
from wartable.table.orders import MoveOrder

WHOLE = 0.9
"""The share of the move that the models must make on average. The rest lets them fit round other bases."""

HOMEWARD = 0.7
"""The share of the way walked that must bring them nearer home. In the open, that is a swerve of up to 45 degrees."""

_SWERVES = (0, 0.25, -0.25, 0.5, -0.5, 0.75, -0.75)
"""In radians: the ways that are suggested, the straightest first."""

_WIDE_SWERVES = (1.15, -1.15, 1.55, -1.55)
"""These can be legal only round scenery."""

_LOOK_AHEAD = inches(4)
"""A rout aims this far past its reach, so that a way round an obstacle is still a whole move."""


@per_terrain
def _way_home(state: State, side: Side) -> Field:
    """How far every spot is from a side's edge, going round impassable scenery."""
    table = state.setup.scenario.table
    spots = grid_discs(table, SPACING // 2)
    costs = np.where((state.ground.footing(spots) > 0) @ state.ground.having("impassable"), np.inf, 1.0)
    return Field(table, costs, centres(spots[from_edge(state, side, spots) < SPACING]))


@dataclass(kw_only=True)
class RoutMove(OpenMove):
    """A whole move toward the unit's own edge, which ends clear of the enemy."""

    @classmethod
    def of(cls, state: State, order: MoveOrder) -> Self:
        move = super().of(state, order)
        move.clearance[[friend.id for friend in state.units_of(move.side)], ON_THE_WAY] = IGNORED
        return move

    @property
    def is_possible(self) -> bool:
        return self.straightest is not None

    def refusal(self, answer: Moved) -> Refusal | None:
        return None if answer == self.straightest else self._flaw(answer)

    def _flaw(self, answer: Moved) -> Refusal | None:
        if refusal := super().refusal(answer):
            return refusal
        if (gone := fmean(self.course.costs(self.discs, answer.paths))) < WHOLE * self.reach:
            text = f"Its models would go {in_inches(gone)}; they must go the whole {in_inches(self.reach)}."
            return Refusal(text, house.ROUTING.name)
        if not self._leads_home(answer):
            return Refusal("It must run toward its own table edge.", house.ROUTING.name)
        return None

    def _leads_home(self, answer: Moved) -> bool:
        state = self.state
        ends = moved(self.discs, answer.paths)
        starts = centres(self.discs)
        needed = HOMEWARD * fmean(path_length((start, *path)) for start, path in zip(starts, answer.paths, strict=True))
        gain = float((from_edge(state, self.side, self.discs) - from_edge(state, self.side, ends)).mean())
        if gain >= needed:
            return True
        if closer_than(gain, 0) or not self._must_go_round:
            return False
        way = _way_home(state, self.side)
        before = fmean(way.follow(start, 0)[1] for start in starts)
        after = fmean(way.follow(end, 0)[1] for end in centres(ends))
        return math.isfinite(before) and before - after >= needed

    @cached_property
    def _must_go_round(self) -> bool:
        """Whether impassable scenery stands between a model and its edge."""
        state = self.state
        if troop(state, self.unit).ask(v.FLIES).value:
            return False
        across, down = homeward(state, self.side)
        rooms = from_edge(state, self.side, self.discs).tolist()
        starts = centres(self.discs)
        paths = [((x + across * room, y + down * room),) for (x, y), room in zip(starts, rooms, strict=True)]
        return bool((state.ground.touched(self.discs, paths) @ state.ground.having("impassable")).any())

    def _headings(self) -> Iterator[float]:
        across, down = homeward(self.state, self.side)
        home = math.atan2(down, across)
        yield from (home + swerve for swerve in _SWERVES)
        if self._must_go_round:
            yield from (home + swerve for swerve in _WIDE_SWERVES)

    def _legal_ways(self, headings: Iterable[float]) -> Iterator[Moved]:
        far = self.reach + _LOOK_AHEAD
        for heading in headings:
            way = UnitMove.plan(self, (round(far * math.cos(heading)), round(far * math.sin(heading))))
            if any(way.paths) and not self._flaw(way):
                yield way

    @cached_property
    def straightest(self) -> Moved | None:
        """None if it cannot get away."""
        return next(self._legal_ways(self._headings()), None) if self.reach else None

    def candidates(self) -> Iterator[Moved]:
        if self.straightest:
            yield self.straightest
            yield from (way for way in self._legal_ways(self._headings()) if way != self.straightest)

    def plan(self, shift: Point) -> Moved:
        """However short the drag, the move is a whole one, by the legal heading that is nearest to it."""
        wanted = math.atan2(shift[1], shift[0])
        nearest = sorted(self._headings(), key=lambda heading: -math.cos(heading - wanted))
        return next(self._legal_ways([wanted, *nearest]), self.stay)
