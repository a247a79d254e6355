"""One figure's move: whether a path is legal, and the best legal path toward a point."""

from collections.abc import Iterator
from functools import cached_property

from wartable.engine.prompts import Refusal
from wartable.engine.records import FigureId
from wartable.engine.rules import Reason
from wartable.engine.state import State
from wartable.geometry import measure, planner
from wartable.geometry.course import AT_THE_END, IGNORED, ON_THE_WAY, Course, clearances
from wartable.geometry.lengths import FAR, INCH, TOLERANCE, Length, closer_than, in_inches, inches, over, touching
from wartable.geometry.measure import LOOSE
from wartable.geometry.shapes import Discs, Integers, Path, Point, bystanders, compass, discs_at, distance, toward
from wartable.rulesets.warlord import command, terrain
from wartable.rulesets.warlord import vocabulary as v
from wartable.rulesets.warlord.rules import abilities, core
from wartable.rulesets.warlord.units import is_routed, kit
from wartable.table.measured.faults import fault_refusal
from wartable.toolkit.singles import side_of, standing

LOOKOUT = 9 * INCH
AIMED_AT = INCH // 2
"""A figure that is sent this near to an enemy is meant to reach it."""
LONGEST_ADVANCE = 6 * INCH
"""How far a flyer may walk into contact from where it lands."""


class Walker:
    def __init__(self, state: State, figure: FigureId) -> None:
        record = state.figures[figure]
        self.state, self.figure, self.kit = state, figure, kit(state, figure)
        self.start, self.radius, self.aloft = record.at, record.radius, record.aloft
        self.disc = state.bases[figure : figure + 1]
        speed, entangled = self.kit.game.speeds["flying" if self.aloft else self.kit.gait], self.kit.has(v.ENTANGLED)
        pace = speed.by_armor[self.kit.profile.armor - 1] + self.kit.game.hero_extra_move * (
            self.kit.profile.type == "hero"
        )
        self.reach: Length = inches(pace) // (1 + entangled)
        self.timid = state.setup.options["strict-command"] == "on" and not (
            command.in_command(state, figure) or is_routed(state, figure) or "master" in state.units[figure].marks
        )
        self.bonus: Length = 0 if entangled or self.timid else inches(speed.charge)

    @property
    def longest(self) -> Length:
        return self.reach + self.bonus

    @cached_property
    def clearance(self) -> Integers:
        return self._clearance(aloft=self.aloft)

    def _clearance(self, *, aloft: bool) -> Integers:
        state = self.state
        table = clearances(len(state.units), 0, 0)
        table[[f.id for f in state.figures if f.aloft != aloft], ON_THE_WAY] = IGNORED
        table[standing(state, side_of(state, self.figure))] = IGNORED
        return table

    def _course(self, clearance: Integers, bases: Discs) -> Course:
        state, terms = self.state, terrain.going(self.state, self.kit, aloft=self.aloft)
        table = state.setup.scenario.table
        return Course(table, bases, clearance, state.ground, terms, around=self.disc, horizon=self.longest + LOOKOUT)

    @cached_property
    def course(self) -> Course:
        return self._course(self.clearance, self.state.bases)

    @cached_property
    def _foes(self) -> list[FigureId]:
        """Those whom it could fight by touching them. A flyer lands to do it."""
        return [
            enemy
            for enemy in terrain.enemies(self.state, self.figure)
            if self.aloft or not self.state.figures[enemy].aloft
        ]

    def _gaps_at(self, point: Point) -> list[Length]:
        gaps: list[Length] = measure.gaps(
            self.state.bases.take(self._foes, axis=0), discs_at([point], [self.radius])
        ).tolist()
        return gaps

    def met(self, path: Path) -> list[FigureId]:
        """The enemies that it is touching at the end of a path."""
        return (
            [foe for foe, gap in zip(self._foes, self._gaps_at(path[-1]), strict=True) if touching(gap)] if path else []
        )

    def lands(self, path: Path) -> bool:
        if not self.aloft:
            return False
        met = [self.state.figures[foe].aloft for foe in self.met(path)]
        return not any(met) and (bool(met) or "landing" in self.state.units[self.figure].marks)

    def is_charge(self, path: Path) -> bool:
        state = self.state
        if len(path) != 1 or not self.bonus:
            return False
        fresh = [foe for foe in self.met(path) if foe not in terrain.contacts(state, self.figure)]
        # C30: a storm slows a charge, but only bad ground forbids one.
        return any(terrain.faces(state, self.figure, foe) for foe in fresh) and (
            self.aloft or not state.ground.touched(self.disc, [path])[0] @ state.ground.having("slow")
        )

    def cost(self, path: Path) -> Length:
        return round(self.course.costs(self.disc, [path])[0])

    def reasons(self, path: Path) -> tuple[Reason, ...]:
        hooks = (v.FLIES if self.aloft else v.MOUNTED, v.ENTANGLED)
        found = [reason for hook in hooks for reason in self.kit.ask(hook).reasons]
        if self.kit.has(v.JUMPS) and not self.aloft:
            ground = self.state.ground
            crossed = ground.touched(self.disc, [path])[0] & ground.having("obstacle")
            heights = [piece.height for piece, met in zip(ground.pieces, crossed, strict=True) if met]
            if any(height <= terrain.HIGHEST_JUMP for height in heights):
                found += self.kit.ask(v.JUMPS).reasons
            elif heights:
                found.append(abilities.JUMP.unmet("needs an obstacle of 4 in or less"))
        return tuple(found)

    def refusal(self, path: Path) -> Refusal | None:
        state, name, cost = self.state, self.state.figures[self.figure].name, self.cost(path)
        if over(cost, self.reach) and (over(cost, self.longest) or not self.is_charge(path)):
            charge = f", or {in_inches(self.longest)} in a straight charge" if self.bonus else ""
            return Refusal(
                f"That is {in_inches(cost)}; {name} can go {in_inches(self.reach)}{charge}.",
                core.MOVEMENT.name,
                self.figure,
            )
        if fault := self.course.path_fault(self.disc, [path]):
            return fault_refusal(state, fault, [self.figure], self.clearance, core.MOVEMENT.name, "the table")
        if self.lands(path) and (why := self.why_not_land(path)):
            return Refusal(f"{name} {why}.", abilities.FLYING.name, self.figure)
        if self.timid and closer_than(
            min(self._gaps_at(path[-1]), default=FAR), min(self._gaps_at(self.start), default=FAR)
        ):
            return Refusal(
                f"{name} is out of command, and will go no nearer the enemy.", core.COMMAND.name, self.figure
            )
        return None

    def why_not_land(self, path: Path) -> str:
        """Empty if it can land at the end of a path, or where it is if the path is empty."""
        spot = self._touchdown(path)
        if spot is None:
            return "must land 1 in from any figure on the ground"
        if not terrain.is_open_to_the_sky(self.state, spot, self.radius):
            return "cannot land indoors, or within 1 in of a forest"
        if self.met(path) and not self._can_advance(spot, path[-1]):
            return "must land 1 in away, and has no clear way into contact from there"
        return ""

    def _touchdown(self, path: Path) -> Point | None:
        """Where it lands, an inch from everyone on the ground. To fight, it lands short and walks the rest."""
        state = self.state
        spots = [path[-1] if path else self.start]
        if self.met(path):
            behind = (self.start, *path)[-2]
            spots = [toward(path[-1], behind, back) for back in range(INCH, LONGEST_ADVANCE + 1, INCH // 4)]
        grounded = [figure for figure in terrain.everyone(state) if not state.figures[figure].aloft]
        if not grounded:
            return spots[0]
        gaps = measure.gaps(discs_at(spots, [self.radius] * len(spots)), state.bases.take(grounded, axis=0)).tolist()
        return next((spot for spot, gap in zip(spots, gaps, strict=True) if not closer_than(gap, INCH)), None)

    def _can_advance(self, spot: Point, end: Point) -> bool:
        state = self.state
        disc = self.disc.copy()
        disc[0, :2] = spot
        terms = terrain.going(state, self.kit)
        table = state.setup.scenario.table
        clearance = self._clearance(aloft=False)
        course = Course(table, state.bases, clearance, state.ground, terms, around=disc, horizon=LOOKOUT)
        return not course.path_fault(disc, [(end,)])

    def path_toward(self, goal: Point, bases: Discs) -> Path:
        others = bystanders(bases, self.figure)
        for path in self._ways(self.state.setup.scenario.table.nearest(goal, self.radius), bases):
            if (
                path
                and measure.gap(discs_at(path[-1:], [self.radius]), others) >= -TOLERANCE
                and not self.refusal(path)
            ):
                return path
        return ()

    def _ways(self, goal: Point, bases: Discs) -> Iterator[Path]:
        """Paths to try, best first: a charge, a walk into contact, and a walk as far as it can go."""
        state, clearance = self.state, self.clearance.copy()
        clearance[:, AT_THE_END] = 0
        clearance[self.figure] = IGNORED
        course = self._course(clearance, bases)
        gap, foe = min(zip(self._gaps_at(goal), self._foes, strict=True), default=(FAR, 0))
        if (
            gap < AIMED_AT
            and state.gaps(self.figure)[foe] <= self.longest + TOLERANCE
            and not is_routed(state, self.figure)
        ):
            enemy = state.figures[foe]
            apart = enemy.radius + self.radius
            spots = sorted(compass(enemy.at, apart, 12), key=lambda spot: distance(spot, self.start))[:6]
            yield from ((spot,) for spot in (toward(enemy.at, self.start, apart), *spots) if spot != self.start)
            yield from (
                planner.close_in(course, self.disc, bases[foe : foe + 1], self.reach, LOOSE, must_touch=True) or ()
            )
        if self.kit.gait == "foot" and not self.aloft and state.ground.having("door").any():
            goal = self._by_the_door(goal)
        for reach in (self.reach, self.reach - 2 * INCH):
            yield from (
                planner.march(course, self.disc, (goal[0] - self.start[0], goal[1] - self.start[1]), reach, LOOSE) or ()
            )

    def _by_the_door(self, goal: Point) -> Point:
        """The planner looks only a little way ahead, so a way through a building is taken from the whole table."""
        state = self.state
        if terrain.stands_in(state, self.figure, "indoors") == bool(terrain.pieces_near(state, goal, 10, "indoors")):
            return goal
        waypoint, far = terrain.way_to(state, goal).follow(self.start, self.reach)
        return waypoint if self.reach < far < FAR else goal
