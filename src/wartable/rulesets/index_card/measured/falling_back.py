"""Where a Shocked figure ends up, and how far it falls on the way."""

from itertools import compress

import numpy as np

from wartable.engine.lazy import cached_property
from wartable.engine.records import FigureId
from wartable.engine.state import State
from wartable.geometry import measure
from wartable.geometry.lengths import INCH, Length
from wartable.geometry.shapes import Discs, Flags, Path, Point, bystanders, compass, discs_at, toward
from wartable.geometry.trails import STEP, Trail
from wartable.rulesets.index_card import terrain
from wartable.rulesets.index_card.measured.ground import engaging, heights
from wartable.rulesets.index_card.measured.walking import CardMove, CardWalker
from wartable.table import table_of
from wartable.table.figures import FiguresOrder
from wartable.table.measured.ground import FOOTING, pieces

SHEER = INCH // 2
"""A change of height this big between two steps of a trail is a ledge, not a slope."""


def falling_back(state: State, order: FiguresOrder) -> CardMove:
    return CardMove.of(state, order, _ShockedWalker)


class _ShockedWalker(CardWalker):
    @cached_property
    def _on_a_ladder(self) -> bool:
        return bool(table_of(self.state).standing_in(self.figure, ("ladder",), "mostly"))

    def away_from(self, enemy: FigureId) -> Path:
        """A whole move straight back, as far as the ground and the enemy allow."""
        state = self.state
        trail = Trail(self.start, (toward(self.start, state.figures[enemy].at, -self.reach),), self.radius)
        footing = state.ground.footing(trail.discs)
        touching = footing > 0
        slow = (footing >= FOOTING["mostly"]) @ pieces(
            state, terrain.HEAVY_GROUND if self._on_a_ladder else terrain.SLOW
        )
        costs = np.where(slow, 2 * STEP, STEP)
        in_reach = np.cumsum(costs) - costs[0] <= self.reach
        others = bystanders(state.bases, self.figure)
        fits = (measure.gaps(trail.discs, others) >= 0) & ~(touching @ pieces(state, ("ledge",)))
        stop = trail.first(self._stops(trail.discs, touching))
        end = int(np.flatnonzero((fits & in_reach)[:stop]).max(initial=0))
        if self._on_a_ladder and heights(state, trail.discs)[end] and (beside := self._ground_beside(others)):
            return (beside,)
        return trail.until(end)

    def drop(self, path: Path) -> Length:
        along = heights(self.state, Trail(self.start, path, self.radius).discs)
        return int(along[0] - along[-1]) if self._on_a_ladder or (np.diff(along) < -SHEER).any() else 0

    def _stops(self, discs: Discs, touching: Flags) -> Flags:
        """For each step of a trail, whether the figure cannot go there."""
        state = self.state
        table = state.setup.scenario.table
        stops: Flags = discs[:, :2].min(axis=1) < self.radius
        stops |= (discs[:, :2] + self.radius > (table.right, table.bottom)).any(axis=1)
        barred = pieces(state, (*terrain.closed_to(mounted=self.mounted), *terrain.LOW_WALLS))
        stops |= touching @ (barred | (pieces(state, ("river",)) & ~self.against))
        along = heights(state, discs)
        stops |= np.diff(along, prepend=along[0]) > SHEER
        if self.enemies_near:
            # A figure in contact may start inside its enemy, by no more than the tolerance.
            least = min(0, *(state.gaps(self.figure)[enemy] for enemy in self.enemies_near))
            stops |= measure.gaps(discs, state.bases.take(self.enemies_near, axis=0)) < least
            stops |= engaging(state, discs, state.bases.take(self.new_enemies, axis=0)).any(axis=1)
        return stops

    def _ground_beside(self, others: Discs) -> Point | None:
        """The nearest free ground, for a figure that falls from a ladder with others below it."""
        spots = [spot for half_inches in (3, 4, 5) for spot in compass(self.start, half_inches * INCH / 2, 12)]
        discs = discs_at(spots, [self.radius] * len(spots))
        barred = pieces(self.state, terrain.walking(mounted=True).barred)
        free = (measure.gaps(discs, others) >= 0) & ~((self.state.ground.footing(discs) > 0) @ barred)
        return next((spot for spot in compress(spots, free) if self.on_the_table(spot) == spot), None)
