"""One figure's move: whether a path is legal, and the best legal path toward a point."""

import math
from collections.abc import Iterable
from itertools import chain, compress

import numpy as np

from wartable.engine.lazy import cached_property
from wartable.engine.prompts import Refusal
from wartable.engine.records import FigureId
from wartable.engine.state import State, per_placing
from wartable.geometry import measure
from wartable.geometry.course import IGNORED, ON_THE_WAY, SOLID, Course
from wartable.geometry.ground import Footing
from wartable.geometry.lengths import INCH, Length, in_inches, over
from wartable.geometry.shapes import (
    Discs,
    Flags,
    Integers,
    Path,
    Point,
    bystanders,
    compass,
    discs_at,
    distance,
    nearest_on,
    toward,
)
from wartable.geometry.trails import STEP, Trail
from wartable.rulesets.index_card import terrain
from wartable.rulesets.index_card.measured.ground import ENGAGED, engaging, heights, way_to
from wartable.rulesets.index_card.rules import core
from wartable.rulesets.index_card.units import kit, stands_fast
from wartable.table.figures import FiguresOrder
from wartable.table.measured.figure_moves import FiguresMove
from wartable.table.measured.ground import pieces, terms_of
from wartable.table.measured.heights import is_flat
from wartable.table.measured.walkers import Walker
from wartable.table.terrain import Terrain
from wartable.toolkit.singles import enemy_figures

OVERSHOOT = 5
"""Steps of a trail that a figure may go after it comes under an inch from an enemy. The planner takes fewer."""
LONGEST_HOP = INCH
AGAINST = INCH // 10
"""A base this near a bank or a low wall is against it."""

_RIVERS: Terrain = ("river",)
_LEDGES: Terrain = ("ledge",)


class CardWalker(Walker):
    def __init__(self, state: State, figure: FigureId, reach: Length) -> None:
        super().__init__(state, figure, reach)
        self.mounted = kit(state, figure).profile.mounted
        self._refusals: dict[Path, Refusal | None] = {}

    @property
    def terms(self) -> Integers:
        return terms_of(self.state, terrain.walking(mounted=self.mounted))

    @property
    def against(self) -> Flags:
        """For each piece, whether the figure is in or against it."""
        return _against(self.state, self.figure)

    @property
    def longest(self) -> Length:
        """Its reach, or the hop over a low wall beside it if that is longer."""
        hop = 2 * self.radius + LONGEST_HOP
        return hop if hop > self.reach and self._by_a_low_wall else self.reach

    @cached_property
    def _by_a_low_wall(self) -> bool:
        return bool(self.against @ pieces(self.state, terrain.LOW_WALLS))

    @cached_property
    def enemies_near(self) -> list[FigureId]:
        """Those that it could come to."""
        gaps = self.state.gaps(self.figure)
        return [enemy for enemy in enemy_figures(self.state, self.figure) if gaps[enemy] <= self.longest + ENGAGED]

    @cached_property
    def new_enemies(self) -> list[FigureId]:
        """Those that it could come to, and is not engaged with already."""
        engaged = terrain.engagements(self.state).get(self.figure, ())
        return [enemy for enemy in self.enemies_near if enemy not in engaged]

    @cached_property
    def held_by(self) -> list[FigureId]:
        """The enemies of a figure that never leaves a melee. It can move only while it stays engaged with one."""
        engaged = terrain.engagements(self.state).get(self.figure, [])
        return engaged if engaged and stands_fast(self.state, self.figure) else []

    @cached_property
    def _over_edges(self) -> Course:
        gait = terrain.walking(mounted=self.mounted)._replace(barred=terrain.closed_to(mounted=self.mounted))
        return self.course_with(terms_of(self.state, gait), self.clearance, self.state.bases)

    def crosses(self, path: Path, kind: Terrain) -> Flags:
        return self.touched(path) & pieces(self.state, kind)

    def met(self, path: Path) -> list[FigureId]:
        if not self.enemies_near:
            return []
        near = self.state.bases.take(self.enemies_near, axis=0)
        return list(compress(self.enemies_near, engaging(self.state, discs_at(path[-1:], [self.radius]), near)[0]))

    def drop(self, path: Path) -> Length:
        """How far a figure falls by taking a path: 0 unless it goes over a ledge."""
        if not path or not self.crosses(path, _LEDGES).any():
            return 0
        start, end = heights(self.state, discs_at([self.start, path[-1]], [self.radius] * 2)).tolist()
        return int(start - end)

    def cost(self, path: Path) -> Length:
        return self.reach if self.crosses(path, terrain.LOW_WALLS).any() else super().cost(path)

    def refusal(self, path: Path) -> Refusal | None:
        """A path is checked when it is planned, and again when it is given as an answer."""
        if path not in self._refusals:
            self._refusals[path] = self._refusal(path)
        return self._refusals[path]

    def _refusal(self, path: Path) -> Refusal | None:
        hops = self.crosses(path, terrain.LOW_WALLS).any()
        if not hops and over(cost := self.course.costs(self.disc, [path])[0], self.reach):
            return self.too_far(cost)
        fault = self.course.path_fault(self.disc, [path])
        if fault and fault.kind == "piece" and (refusal := self._edge_refusal(path, fault.other)) is not None:
            return refusal
        if fault and (refusal := self.obstruction(self._over_edges, path)):
            return refusal
        if not (self.held_by or self.new_enemies or self.crosses(path, _RIVERS).any()):
            return None
        trail = Trail(self.start, path, self.radius)
        if self._last_in_melee(trail) < trail.last:
            return Refusal("It never leaves a melee.", stands_fast(self.state, self.figure)[0].rule, self.figure)
        if hops:
            return None
        for stop, text, rule in (
            (self._engages_at(trail, OVERSHOOT), "it comes under 1 in from an enemy", core.MOVEMENT),
            (self._reaches_at(trail, _RIVERS, 2), "it reaches the bank", core.RIVERS),
        ):
            if stop < trail.last:
                return Refusal(f"It must stop after {in_inches(stop * STEP)}, where {text}.", rule.name, self.figure)
        return None

    def _edge_refusal(self, path: Path, piece: int) -> Refusal | None:
        """Why a path may not go over a low wall or a ledge, if it may not."""
        traits = self.state.ground.pieces[piece].traits
        if self.mounted and {"ramp", "raised", "ledge"} & set(traits):
            return Refusal("Horses cannot climb.", core.CLIMBING.name, self.figure)
        if (walls := self.crosses(path, terrain.LOW_WALLS)).any():
            end = self.state.ground.footing(discs_at(path[-1:], [self.radius + AGAINST]))[0] > 0
            near = distance(self.start, path[-1]) <= 2 * self.radius + LONGEST_HOP
            if len(path) > 1 or not near or (walls & ~(self.against & end)).any():
                return Refusal(
                    "It must start against the wall, and end against its far side.", core.LOW_WALLS.name, self.figure
                )
        if self.crosses(path, _LEDGES).any():
            along = heights(self.state, Trail(self.start, path, self.radius).discs)
            if len(path) > 1 or along.max() > along[0] or along[-1] >= along[0]:
                return Refusal("The only way up is by a ladder or stairs.", core.CLIMBING.name, self.figure)
        return None

    def _engages_at(self, trail: Trail, overshoot: int) -> int:
        if not self.new_enemies:
            return trail.last
        others = self.state.bases.take(self.new_enemies, axis=0)
        first = trail.first(engaging(self.state, trail.discs, others).sum(axis=1) > 0)
        return trail.last if first is None else first + overshoot

    def _last_in_melee(self, trail: Trail) -> int:
        if not self.held_by:
            return trail.last
        others = self.state.bases.take(self.held_by, axis=0)
        free = trail.first(engaging(self.state, trail.discs, others).sum(axis=1) == 0)
        return trail.last if free is None else max(0, free - 1)

    def _reaches_at(self, trail: Trail, kind: Terrain, overshoot: int) -> int:
        """Where a trail first touches a piece that the figure did not start against."""
        ahead = pieces(self.state, kind) & ~self.against
        if not ahead.any():
            return trail.last
        first = trail.first((self.state.ground.footing(trail.discs) > 0) @ ahead)
        return trail.last if first is None else first + overshoot

    def path_toward(self, goal: Point, bases: Discs) -> Path:
        goal = self.on_the_table(goal)
        path = self._first_legal(chain(self._ways(goal, bases), self._long_ways(goal, bases)), bases)
        if self._needs_a_ramp(goal, path):
            return self._first_legal(self._ways_by_a_ramp(goal, bases), bases) or path
        return path

    def _needs_a_ramp(self, goal: Point, path: Path) -> bool:
        """Whether the goal is on another level, and the path would hardly climb or descend."""
        if is_flat(self.state, terrain.LEVELS):
            return False
        spots = [self.start, path[-1] if path else self.start, goal]
        start, end, wanted = heights(self.state, discs_at(spots, [self.radius] * len(spots))).tolist()
        return bool(abs(end - start) < INCH / 2 and abs(wanted - end) > INCH / 4)

    def _ways_by_a_ramp(self, goal: Point, bases: Discs) -> Iterable[Path]:
        """By the handiest ladder or stair. No base fits on a wall's very edge, so any spot near the goal will do."""
        spots = [goal, *map(self.on_the_table, compass(goal, INCH, 8))]
        levels = heights(self.state, discs_at(spots, [self.radius] * len(spots))).tolist()
        goals = tuple(spot for spot, level in zip(spots, levels, strict=True) if level == levels[0])
        waypoint, far = way_to(self.state, self.mounted, goals).follow(self.start, self.reach)
        if far < math.inf:
            yield from self._ways(waypoint, bases)

    def straight_to(self, goal: Point, bases: Discs) -> Path:
        """For bots, which know of clear ground: the straight path if it is legal, or else the planner's."""
        is_free = measure.gap(discs_at([goal], [self.radius]), bystanders(bases, self.figure)) >= 0
        return (goal,) if is_free and not self.refusal((goal,)) else self.path_toward(goal, bases)

    def _first_legal(self, paths: Iterable[Path], bases: Discs) -> Path:
        """Each is first cut short where the rules, or a friend in the way, would stop the figure."""
        others = bystanders(bases, self.figure)
        for path in paths:
            trail = Trail(self.start, path, self.radius)
            stop = min(
                trail.last,
                self._engages_at(trail, OVERSHOOT - 2),
                self._last_in_melee(trail),
                self._reaches_at(trail, _RIVERS, -1),
                self._reaches_at(trail, terrain.LOW_WALLS, -1),
            )
            if self._by_a_low_wall and self.against[self.crosses(path, terrain.LOW_WALLS)].any():
                stop = trail.last  # going over is all or nothing
            free = np.flatnonzero(measure.gaps(trail.discs[: stop + 1], others) >= 0)
            found = trail.until(int(free[-1])) if len(free) else ()
            if found and not self.refusal(found):
                return found
        return ()

    def _ways(self, goal: Point, bases: Discs) -> Iterable[Path]:
        """Paths to try, best first."""
        ground = self.state.ground
        ahead = toward(self.start, goal, min(distance(self.start, goal), self.reach + self.radius))
        entered = np.zeros(len(ground.pieces), dtype=np.bool_)
        if ground.having("low", "river").any():
            entered = ground.footing(Trail(self.start, (ahead,), self.radius).discs).max(axis=0) >= int(Footing.MOSTLY)
        for wall in np.flatnonzero(entered & ground.having("low") & self.against).tolist():
            yield self._hop(wall)
        # A river or low wall is walked up to if the way leads into it, and otherwise walked round.
        terms = self.terms.copy()
        terms[ground.having("river") & ~entered & ~self.against, : SOLID + 1] = 0, 0, 1
        terms[ground.having("low") & entered & ~self.against, : SOLID + 1] = IGNORED, IGNORED, 0
        clearance = self.planning_clearance()
        if self.new_enemies:
            others = self.state.bases.take(self.new_enemies, axis=0)
            sought = measure.gaps(others, discs_at([goal], [self.radius])) < 2 * ENGAGED
            level = np.abs(heights(self.state, others) - heights(self.state, self.disc)) < INCH
            clearance[np.array(self.new_enemies)[level & ~sought], ON_THE_WAY] = ENGAGED
        walk = self.march(self.course_with(terms, clearance, bases), goal, self.reach)
        if distance(self.start, goal) <= self.reach and walk[-1:] != (goal,) and self.drop((goal,)) > 0:
            yield (goal,)
        if walk:
            yield walk

    def _long_ways(self, goal: Point, bases: Discs) -> Iterable[Path]:
        """When no way shows near at hand, the first stretch of the way round."""
        waypoint, far = way_to(self.state, self.mounted, (goal,)).follow(self.start, self.reach)
        if self.reach < far < math.inf:
            yield from self._ways(waypoint, bases)

    def _hop(self, wall: int) -> Path:
        outline = self.state.ground.pieces[wall].outline
        beyond = toward(self.start, nearest_on(outline, self.start), 2 * self.radius + LONGEST_HOP)
        trail = Trail(self.start, (beyond,), self.radius)
        astride = np.flatnonzero(self.state.ground.footing(trail.discs)[:, wall])
        return trail.until(int(astride[-1]) + 1) if len(astride) else ()


CardMove = FiguresMove[CardWalker]


def card_move(state: State, order: FiguresOrder) -> CardMove:
    return CardMove.of(state, order, CardWalker)


@per_placing
def _against(state: State, figure: FigureId) -> Flags:
    record = state.figures[figure]
    found: Flags = state.ground.footing(discs_at([record.at], [record.radius + AGAINST]))[0] > 0
    return found
