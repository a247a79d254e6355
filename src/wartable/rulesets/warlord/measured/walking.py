"""One figure's move: whether a path is legal, and the best legal path toward a point."""

import math
from collections.abc import Iterator

import numpy as np

from wartable.engine.lazy import cached_property
from wartable.engine.prompts import Refusal
from wartable.engine.records import FigureId
from wartable.engine.rules import Reason
from wartable.engine.sides import Side
from wartable.engine.state import State, per_layout, per_terrain
from wartable.geometry import measure, planner
from wartable.geometry.course import IGNORED, ON_THE_WAY, Course, clearances
from wartable.geometry.fields import Field, grid_discs
from wartable.geometry.lengths import FAR, INCH, TOLERANCE, Length, closer_than, in_inches, inches, over, within
from wartable.geometry.measure import LOOSE
from wartable.geometry.shapes import (
    Discs,
    Floats,
    Integers,
    Path,
    Point,
    compass,
    discs_at,
    distance,
    toward,
)
from wartable.rulesets.warlord import contact, pace, terrain
from wartable.rulesets.warlord import vocabulary as v
from wartable.rulesets.warlord.rules import abilities, core
from wartable.rulesets.warlord.units import is_routed, kit
from wartable.table import table_of
from wartable.table.measured import walkers
from wartable.table.measured.ground import pieces, terms_of
from wartable.table.measured.group_moves import LOOKOUT
from wartable.table.terrain import Terrain
from wartable.toolkit.singles import enemy_figures, side_of, standing

AIMED_AT = INCH // 2
"""A figure that is sent this near to an enemy is meant to reach it."""
LONGEST_ADVANCE = 6 * INCH
"""How far a flyer may walk into contact from where it lands."""


class Walker(walkers.Walker):
    def __init__(self, state: State, figure: FigureId, reach: Length) -> None:
        super().__init__(state, figure, reach)
        self.kit = kit(state, figure)
        self.aloft = state.figures[figure].aloft
        _, self.bonus, self.timid = pace.pace_of(state, figure)
        self._costs: dict[Path, Length] = {}
        self._met_at: dict[Point, list[FigureId]] = {}

    @property
    def longest(self) -> Length:
        return self.reach + self.bonus

    @cached_property
    def terms(self) -> Integers:
        return terms_of(self.state, terrain.gait(self.kit, aloft=self.aloft))

    @cached_property
    def clearance(self) -> Integers:
        return _clearance(self.state, side_of(self.state, self.figure), self.aloft)

    # What a path does

    @cached_property
    def _foes(self) -> list[FigureId]:
        """Those whom it could fight by touching them. A flyer lands to do it."""
        enemies = enemy_figures(self.state, self.figure)
        return enemies if self.aloft else [enemy for enemy in enemies if not self.state.figures[enemy].aloft]

    @cached_property
    def _foes_discs(self) -> Discs:
        return self.state.bases.take(self._foes, axis=0)

    def _gaps_at(self, point: Point) -> list[Length]:
        gaps: list[Length] = measure.gaps(self._foes_discs, discs_at([point], [self.radius])).tolist()
        return gaps

    def cost(self, path: Path) -> Length:
        if path not in self._costs:
            self._costs[path] = super().cost(path)
        return self._costs[path]

    def met(self, path: Path) -> list[FigureId]:
        if not path:
            return []
        end = path[-1]
        if end not in self._met_at:
            gaps = zip(self._foes, self._gaps_at(end), strict=True)
            self._met_at[end] = [foe for foe, gap in gaps if gap <= TOLERANCE]
        return self._met_at[end]

    def lands(self, path: Path) -> bool:
        return self.aloft and pace.lands(self.state, self.figure, self.met(path))

    def is_charge(self, path: Path) -> bool:
        state = self.state
        if len(path) != 1 or not self.bonus:
            return False
        fresh = [foe for foe in self.met(path) if foe not in contact.contacts(state, self.figure)]
        if not any(contact.faces(state, self.figure, foe) for foe in fresh):
            return False
        # C30: a storm slows a charge, but only bad ground forbids one.
        return self.aloft or not self._crosses(path, terrain.BAD_GROUND)

    def _crosses(self, path: Path, ground: Terrain) -> bool:
        return bool(self.touched(path) @ pieces(self.state, ground))

    def reasons(self, path: Path) -> tuple[Reason, ...]:
        found = (*self.kit.ask(v.FLIES if self.aloft else v.MOUNTED).reasons, *self.kit.ask(v.ENTANGLED).reasons)
        if self.aloft or not self.kit.has(v.JUMPS):
            return found
        if self._crosses(path, terrain.LOW_OBSTACLES):
            return *found, *self.kit.ask(v.JUMPS).reasons
        if self._crosses(path, terrain.HIGH_OBSTACLES):
            return *found, abilities.JUMP.unmet("needs an obstacle of 4 in or less")
        return found

    # Whether a path is legal

    def refusal(self, path: Path) -> Refusal | None:
        cost = self.cost(path)
        if over(cost, self.reach) and (over(cost, self.longest) or not self.is_charge(path)):
            return self.too_far(cost, f", or {in_inches(self.longest)} in a straight charge" if self.bonus else "")
        if obstruction := self.obstruction(self.course, path):
            return obstruction
        if self.lands(path) and (why := self._why_not_land(path)):
            return Refusal(f"{self.name} {why}.", abilities.FLYING.name, self.figure)
        if self.timid and closer_than(self._from_the_enemy(path[-1]), self._from_the_enemy(self.start)):
            text = f"{self.name} is out of command, and will go no nearer the enemy."
            return Refusal(text, core.COMMAND.name, self.figure)
        return None

    def _from_the_enemy(self, point: Point) -> Length:
        return min(self._gaps_at(point), default=FAR)

    def _why_not_land(self, path: Path) -> str:
        """Empty if it can land at the end of a path."""
        spot = self._touchdown(path)
        if spot is None:
            return pace.TOO_CROWDED
        if any(_is_on(self.state, spot, self.radius + far, ground) for ground, far in terrain.NO_FLYING.items()):
            return pace.NO_OPEN_SKY
        if self.met(path) and not self._can_advance(spot, path[-1]):
            return "must land 1 in away, and has no clear way into contact from there"
        return ""

    def _touchdown(self, path: Path) -> Point | None:
        """Where it lands, an inch from everyone on the ground. To fight, it lands short and walks the rest."""
        spots = [path[-1]]
        if self.met(path):
            behind = (self.start, *path)[-2]
            spots = [toward(path[-1], behind, back) for back in range(INCH, LONGEST_ADVANCE + 1, INCH // 4)]
        grounded = self.state.bases.take(pace.on_the_ground(self.state), axis=0)
        if not len(grounded):
            return spots[0]
        gaps = zip(spots, measure.gaps(discs_at(spots, [self.radius] * len(spots)), grounded).tolist(), strict=True)
        return next((spot for spot, gap in gaps if not closer_than(gap, pace.LANDING_ROOM)), None)

    def _can_advance(self, spot: Point, end: Point) -> bool:
        state = self.state
        disc = self.disc.copy()
        disc[0, :2] = spot
        terms = terms_of(state, terrain.gait(self.kit))
        table = state.setup.scenario.table
        clearance = _clearance(state, side_of(state, self.figure), aloft=False)
        course = Course(table, state.bases, clearance, state.ground, terms, around=disc, horizon=LOOKOUT)
        return not course.path_fault(disc, [(end,)])

    # Planning

    def path_toward(self, goal: Point, bases: Discs) -> Path:
        for path in self._ways(self.on_the_table(goal), bases):
            if path and self._has_room(path[-1], bases) and not self.refusal(path):
                return path
        return ()

    def _has_room(self, end: Point, bases: Discs) -> bool:
        gaps = measure.group_gaps(discs_at([end], [self.radius]), bases, len(bases))
        gaps[self.figure] = FAR
        return min(gaps) >= -TOLERANCE

    def _ways(self, goal: Point, bases: Discs) -> Iterator[Path]:
        """Paths to try, best first: a charge, a walk into contact, and a walk as far as it can go."""
        state = self.state
        foe = self._meant_to_reach(goal)
        if foe is not None:
            yield from self._charges(foe)
        course = self.course_with(self.terms, self.planning_clearance(), bases)
        if foe is not None:
            target = bases[foe : foe + 1]
            yield from planner.close_in(course, self.disc, target, self.reach, LOOSE, must_touch=True) or ()
        if self.kit.gait == "foot" and not self.aloft and _has_doors(state):
            goal = self._by_the_door(goal)
        for reach in (self.reach, self.reach - 2 * INCH):
            yield self.march(course, goal, reach)

    def _meant_to_reach(self, goal: Point) -> FigureId | None:
        in_reach = table_of(self.state).units_within(self.figure, self._foes, self.longest)
        if not in_reach or is_routed(self.state, self.figure):
            return None
        gap, foe = min(zip(self._gaps_at(goal), self._foes, strict=True))
        return foe if gap < AIMED_AT and foe in in_reach else None

    def _charges(self, foe: FigureId) -> Iterator[Path]:
        """Straight lines to the near side of an enemy."""
        enemy = self.state.figures[foe]
        apart = enemy.radius + self.radius
        round_it = sorted(compass(enemy.at, apart, 12), key=lambda spot: distance(spot, self.start))[:6]
        for spot in (toward(enemy.at, self.start, apart), *round_it):
            if spot != self.start and within(round(distance(self.start, spot)), self.longest):
                yield (spot,)

    def _by_the_door(self, goal: Point) -> Point:
        """The planner looks only a little way ahead, so a way through a building is taken from the whole table."""
        state = self.state
        if terrain.stands_in(state, self.figure, "indoors") == _is_on(state, goal, 10, ("indoors",)):
            return goal
        waypoint, far = _way_to(state, goal).follow(self.start, self.reach)
        return waypoint if self.reach < far < FAR else goal


@per_layout
def _clearance(state: State, side: Side, aloft: bool) -> Integers:
    """Friends are not in the way, and enemies on the other level only where a move stops. Do not change it."""
    clearance = clearances(len(state.units), 0, 0)
    clearance[standing(state, side)] = IGNORED
    if other_level := [figure.id for figure in state.figures if figure.aloft != aloft]:
        clearance[other_level, ON_THE_WAY] = IGNORED
    return clearance


def _is_on(state: State, at: Point, radius: Length, ground: Terrain) -> bool:
    """Whether any of a circle is on such ground."""
    return bool((state.ground.footing(discs_at([at], [radius]))[0] > 0) @ pieces(state, ground))


@per_terrain
def _has_doors(state: State) -> bool:
    return bool(pieces(state, ("door",)).any())


@per_terrain
def _walls(state: State) -> Floats:
    radius = inches(state.ruleset.numbers.figure_base / 2) + 100
    footing = state.ground.footing(grid_discs(state.setup.scenario.table, radius))
    return np.where((footing > 0) @ pieces(state, ("impassable",)), math.inf, 1.0)


@per_layout
def _way_to(state: State, goal: Point) -> Field:
    """For a figure on foot: the way round walls and through doors."""
    return Field(state.setup.scenario.table, _walls(state), [goal])
