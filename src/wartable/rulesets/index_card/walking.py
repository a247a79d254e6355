"""One figure's move: whether a path is legal, and the best legal path toward a point."""

import math
from collections.abc import Iterable
from functools import cached_property
from itertools import chain

import numpy as np

from wartable.engine.prompts import Refusal
from wartable.engine.records import FigureId
from wartable.engine.rules import Reason
from wartable.engine.state import State
from wartable.geometry import measure, planner
from wartable.geometry.course import AT_THE_END, IGNORED, ON_THE_WAY, SOLID, Course, clearances
from wartable.geometry.ground import Footing
from wartable.geometry.lengths import INCH, Length, in_inches, over
from wartable.geometry.measure import LOOSE
from wartable.geometry.shapes import (
    Discs,
    Flags,
    Integers,
    Path,
    Point,
    bystanders,
    discs_at,
    distance,
    nearest_on,
    toward,
)
from wartable.geometry.trails import STEP, Trail
from wartable.rulesets.index_card import terrain
from wartable.rulesets.index_card.figures import kit, pace, stands_fast
from wartable.rulesets.index_card.rules import core
from wartable.table.measured.faults import fault_refusal
from wartable.toolkit.singles import side_of, standing

OVERSHOOT = 5
"""Steps of a trail that a figure may go after it comes under an inch from an enemy. The planner takes fewer."""
LONGEST_HOP = INCH
LOOKOUT = 9 * INCH

_SLOWING = {"river": core.RIVERS, "ramp": core.CLIMBING, "hill": core.HILLS, "dense": core.WOODS}


class Walker:
    def __init__(self, state: State, figure: FigureId) -> None:
        self.state, self.figure = state, figure
        self.disc, self.start = state.bases[figure : figure + 1], state.figures[figure].at
        self.radius, self.mounted = state.figures[figure].radius, kit(state, figure).profile.mounted
        self.reach: Length = max(0, pace(state, figure).value)

    @cached_property
    def _against(self) -> Flags:
        return terrain.against(self.state, self.figure)

    @property
    def longest(self) -> Length:
        """Its reach, or the hop over a low wall beside it if that is longer."""
        by_a_wall = self.state.ground.having("low").any() and self._against @ self.state.ground.having("low")
        return max(self.reach, 2 * self.radius + LONGEST_HOP) if by_a_wall else self.reach

    @cached_property
    def _new_enemies(self) -> list[FigureId]:
        """Those that it could come to, and is not engaged with already."""
        engaged = terrain.engagements(self.state).get(self.figure, ())
        return [
            e for e in terrain.enemies_near(self.state, self.figure, self.reach + terrain.ENGAGED) if e not in engaged
        ]

    @cached_property
    def held_by(self) -> list[FigureId]:
        """The enemies of a figure that never leaves a melee. It can move only while it stays engaged with one."""
        engaged = terrain.engagements(self.state).get(self.figure, [])
        return engaged if engaged and stands_fast(self.state, self.figure) else []

    @cached_property
    def clearance(self) -> Integers:
        """Only enemies are in the way. Friends are in the way only at the end, where they may themselves have moved."""
        table = clearances(len(self.state.units), 0, 0)
        table[standing(self.state, side_of(self.state, self.figure))] = IGNORED
        return table

    def course(self, terms: Integers, clearance: Integers | None = None, bases: Discs | None = None) -> Course:
        state = self.state
        return Course(
            state.setup.scenario.table,
            state.bases if bases is None else bases,
            self.clearance if clearance is None else clearance,
            state.ground,
            terms,
            around=self.disc,
            horizon=self.reach + LOOKOUT,
        )

    @cached_property
    def ordinary(self) -> Course:
        return self.course(terrain.walking_terms(self.state)[self.mounted, False])

    @cached_property
    def over_edges(self) -> Course:
        return self.course(terrain.walking_terms(self.state)[self.mounted, True])

    def crosses(self, path: Path, trait: str) -> Flags:
        touched: Flags = self.state.ground.touched(self.disc, [path])[0] & self.state.ground.having(trait)
        return touched

    def drop(self, path: Path) -> Length:
        """How far a figure falls by taking a path: 0 unless it goes over a ledge."""
        if not path or not self.crosses(path, "ledge").any():
            return 0
        start, end = terrain.heights(self.state, discs_at([self.start, path[-1]], [self.radius] * 2)).tolist()
        return int(start - end)

    def cost(self, path: Path) -> Length:
        return self.reach if self.crosses(path, "low").any() else round(self.ordinary.costs(self.disc, [path])[0])

    def reasons(self, path: Path) -> list[Reason]:
        """The rules that bore on a move."""
        touched = self.state.ground.touched(self.disc, [path])[0].nonzero()[0].tolist()
        traits = {trait for index in touched for trait in self.state.ground.pieces[index].traits}
        found = [
            rule.reason("half speed")
            for trait, rule in _SLOWING.items()
            if trait in traits and (trait != "dense" or "slow" in traits)
        ]
        return [
            *pace(self.state, self.figure).reasons,
            *found,
            *([core.LOW_WALLS.reason("a whole move")] * ("low" in traits)),
        ]

    def refusal(self, path: Path) -> Refusal | None:
        """All but overlapping a friend at the end."""
        hops = self.crosses(path, "low").any()
        if not hops and over(cost := self.ordinary.costs(self.disc, [path])[0], self.reach):
            name = self.state.figures[self.figure].name
            return Refusal(
                f"That is {in_inches(cost)}; {name} can go {in_inches(self.reach)}.", core.MOVEMENT.name, self.figure
            )
        fault = self.ordinary.path_fault(self.disc, [path])
        if fault and fault.kind == "piece" and (refusal := self._edge_refusal(path, fault.other)) is not None:
            return refusal
        if fault and (fault := self.over_edges.path_fault(self.disc, [path])):
            return fault_refusal(self.state, fault, [self.figure], self.clearance, core.MOVEMENT.name, "the table")
        trail = Trail(self.start, path, self.radius)
        if self._last_in_melee(trail) < trail.last:
            return Refusal("It never leaves a melee.", stands_fast(self.state, self.figure)[0].rule, self.figure)
        if hops:
            return None
        for stop, text, rule in (
            (self._engages_at(trail, OVERSHOOT), "it comes under 1 in from an enemy", core.MOVEMENT),
            (self._reaches_at(trail, "river", 2), "it reaches the bank", core.RIVERS),
        ):
            if stop < trail.last:
                return Refusal(f"It must stop after {in_inches(stop * STEP)}, where {text}.", rule.name, self.figure)
        return None

    def _edge_refusal(self, path: Path, piece: int) -> Refusal | None:
        """Why a path may not go over a low wall or a ledge, if it may not."""
        traits = self.state.ground.pieces[piece].traits
        if self.mounted and {"ramp", "raised", "ledge"} & set(traits):
            return Refusal("Horses cannot climb.", core.CLIMBING.name, self.figure)
        if (walls := self.crosses(path, "low")).any():
            end = self.state.ground.footing(discs_at(path[-1:], [self.radius + terrain.AGAINST]))[0] > 0
            near = distance(self.start, path[-1]) <= 2 * self.radius + LONGEST_HOP
            if len(path) > 1 or not near or (walls & ~(self._against & end)).any():
                return Refusal(
                    "It must start against the wall, and end against its far side.", core.LOW_WALLS.name, self.figure
                )
        if self.crosses(path, "ledge").any():
            heights = terrain.heights(self.state, Trail(self.start, path, self.radius).discs)
            if len(path) > 1 or heights.max() > heights[0] or heights[-1] >= heights[0]:
                return Refusal("The only way up is by a ladder or stairs.", core.CLIMBING.name, self.figure)
        return None

    def _engages_at(self, trail: Trail, overshoot: int) -> int:
        if not self._new_enemies:
            return trail.last
        enemies = self.state.bases.take(self._new_enemies, axis=0)
        first = trail.first(terrain.engaging(self.state, trail.discs, enemies).sum(axis=1) > 0)
        return trail.last if first is None else first + overshoot

    def _last_in_melee(self, trail: Trail) -> int:
        if not self.held_by:
            return trail.last
        enemies = self.state.bases.take(self.held_by, axis=0)
        free = trail.first(terrain.engaging(self.state, trail.discs, enemies).sum(axis=1) == 0)
        return trail.last if free is None else max(0, free - 1)

    def _reaches_at(self, trail: Trail, trait: str, overshoot: int) -> int:
        """Where a trail first touches a piece that the figure did not start against."""
        pieces = self.state.ground.having(trait)
        if not pieces.any():
            return trail.last
        first = trail.first((self.state.ground.footing(trail.discs) > 0) @ (pieces & ~self._against))
        return trail.last if first is None else first + overshoot

    def path_toward(self, goal: Point, bases: Discs) -> Path:
        """A legal path, perhaps empty, that ends clear of `bases`, where earlier movers are at their new places."""
        goal = self.state.setup.scenario.table.nearest(goal, self.radius)
        others = bystanders(bases, self.figure)
        for path in chain(self._ways(goal, bases), self._long_ways(goal, bases)):
            trail = Trail(self.start, path, self.radius)
            stop = min(
                trail.last,
                self._engages_at(trail, OVERSHOOT - 2),
                self._last_in_melee(trail),
                self._reaches_at(trail, "river", -1),
                self._reaches_at(trail, "low", -1),
            )
            if self._against[self.crosses(path, "low")].any():  # going over is all or nothing
                stop = trail.last
            free = np.flatnonzero(measure.gaps(trail.discs[: stop + 1], others) >= 0)
            found = trail.until(int(free[-1])) if len(free) else ()
            if found and not self.refusal(found):
                return found
        return ()

    def _ways(self, goal: Point, bases: Discs) -> Iterable[Path]:
        """Paths to try, best first. They are cut short where the rules stop the figure."""
        ground = self.state.ground
        ahead = toward(self.start, goal, min(distance(self.start, goal), self.reach + self.radius))
        entered = np.zeros(len(ground.pieces), dtype=np.bool_)
        if ground.having("low", "river").any():
            entered = ground.footing(Trail(self.start, (ahead,), self.radius).discs).max(axis=0) >= int(Footing.MOSTLY)
        for wall in np.flatnonzero(entered & ground.having("low") & self._against).tolist():
            yield self._hop(wall)
        # A river or low wall is walked up to if the way leads into it, and otherwise walked round.
        terms = terrain.walking_terms(self.state)[self.mounted, False].copy()
        terms[ground.having("river") & ~entered & ~self._against, : SOLID + 1] = 0, 0, 1
        terms[ground.having("low") & entered & ~self._against, : SOLID + 1] = IGNORED, IGNORED, 0
        clearance = self.clearance.copy()
        clearance[:, AT_THE_END] = 0
        clearance[self.figure] = IGNORED
        if self._new_enemies:
            enemies = self.state.bases.take(self._new_enemies, axis=0)
            sought = measure.gaps(enemies, discs_at([goal], [self.radius])) < 2 * terrain.ENGAGED
            level = np.abs(terrain.heights(self.state, enemies) - terrain.heights(self.state, self.disc)) < INCH
            clearance[np.array(self._new_enemies)[level & ~sought], ON_THE_WAY] = terrain.ENGAGED
        shift = goal[0] - self.start[0], goal[1] - self.start[1]
        [walk] = planner.march(self.course(terms, clearance, bases), self.disc, shift, self.reach, LOOSE) or [()]
        if distance(self.start, goal) <= self.reach and walk[-1:] != (goal,) and self.drop((goal,)) > 0:
            yield (goal,)
        if walk:
            yield walk

    def _long_ways(self, goal: Point, bases: Discs) -> Iterable[Path]:
        """When no way shows near at hand, the first stretch of the way round."""
        waypoint, far = terrain.way_to(self.state, self.mounted, (goal,)).follow(self.start, self.reach)
        if self.reach < far < math.inf:
            yield from self._ways(waypoint, bases)

    def _hop(self, wall: int) -> Path:
        outline = self.state.ground.pieces[wall].outline
        beyond = toward(self.start, nearest_on(outline, self.start), 2 * self.radius + LONGEST_HOP)
        trail = Trail(self.start, (beyond,), self.radius)
        astride = np.flatnonzero(self.state.ground.footing(trail.discs)[:, wall])
        return trail.until(int(astride[-1]) + 1) if len(astride) else ()
