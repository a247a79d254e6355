"""How the table looks to one unit: what it would gain, deal and suffer by standing at a point."""

import math
from collections.abc import Sequence
from itertools import compress

import numpy as np
from msgspec import Struct
from msgspec.structs import replace

from wartable import missions
from wartable.bots.errands import Errand, errands, is_settled, prices
from wartable.engine.lazy import cached_property
from wartable.engine.records import ON_TABLE, UnitId
from wartable.engine.sides import Side, other
from wartable.engine.state import State, per_battle, per_placing, per_position, per_troop, per_unit
from wartable.geometry import measure
from wartable.geometry.lengths import FAR, INCH, Length
from wartable.geometry.shapes import Point, discs_at, dots
from wartable.geometry.sight import Sight
from wartable.rulesets.age_of_fantasy import marks, movement, terrain
from wartable.rulesets.age_of_fantasy import vocabulary as v
from wartable.rulesets.age_of_fantasy.tactics import evaluation
from wartable.rulesets.age_of_fantasy.tactics.evaluation import RANGE_BAND
from wartable.rulesets.age_of_fantasy.troops import Fighter, Troop, troop_of
from wartable.rulesets.age_of_fantasy.units import fighter, kits_by_figure, troop
from wartable.table import table_of
from wartable.table.measured.ground import piece_numbers, sight
from wartable.table.terrain import Cover
from wartable.toolkit.options import options_of

MARKER_SHARE = 0.3
"""What holding a marker at the end is worth, as a share of an army."""
USUAL_MARKERS = 4
"""An errand that is a quarter of the mission is worth one marker."""
MOST_MARKERS = 2
"""No errand is worth more than this many markers."""
CAUTION = 0.3
"""The share of the possible harm that a unit expects to take, since the enemy has other targets."""
FORESIGHT = 0.35
"""The weight of next round's attack beside this round's."""
MOST_HUNTED = 3
"""A unit looks for next round's charge only among this many of the nearest enemies."""
MOST_WATCHED = 10
"""In a large battle, a unit considers only this many friends and this many enemies."""


class Body(Struct, frozen=True):
    """A unit as a disc, with the facts that do not change until it moves or is hurt."""

    unit: UnitId
    troop: Troop
    at: Point
    radius: float
    pace: Length
    stride: Length
    range: Length


@per_battle
def _marker_worth(state: State) -> float:
    return MARKER_SHARE * evaluation.worth(troop_of(state.ruleset, kits_by_figure(state))) / 2


@per_unit
def body(state: State, unit: UnitId) -> Body:
    return replace(_body_at_origin(state, unit), at=state.centre(unit))


@per_troop
def _body_at_origin(state: State, unit: UnitId) -> Body:
    own = troop(state, unit)
    figures = state.units[unit].figures
    radius = state.figures[figures[-1]].radius * (1 + 1.1 * (math.sqrt(len(figures)) - 1))
    pace = stride = 0 if own.models.gaining("by-blinking") else own.models.least(v.BLINKS).value
    if not movement.why_cannot_move(state, unit):
        pace += movement.allowance(state, unit, "advance" if movement.why_cannot_rush(state, unit) else "rush").value
        stride += movement.allowance(state, unit, "advance").value
    return Body(unit, own, (0, 0), radius, pace, stride, evaluation.longest_range(own.models))


@per_placing
def gaps_to(state: State, unit: UnitId, points: tuple[Point, ...]) -> list[Length]:
    gaps: list[Length] = measure.gaps(dots(points), state.discs(unit)).tolist()
    return gaps


def errands_reached(state: State, unit: UnitId, errands: Sequence[Errand]) -> list[bool]:
    gaps = gaps_to(state, unit, tuple([errand.at for errand in errands]))
    return [gap <= errand.reach for errand, gap in zip(errands, gaps, strict=True)]


def in_cover(state: State, unit: UnitId) -> bool:
    return table_of(state).cover(unit, terrain.COVER) is Cover.INSIDE


def rested(state: State, unit: UnitId) -> Fighter:
    """A unit as it will fight in a later round, when it is no longer tired."""
    return fighter(state, unit) if marks.SHAKEN.is_on(state, unit) else _fresh(state, unit)


@per_troop
def _fresh(state: State, unit: UnitId) -> Fighter:
    return Fighter(troop(state, unit), state.units[unit].strength)


def rounds_left(state: State) -> int:
    """After this one."""
    return missions.last_round(state) - state.affairs.turn


@per_position
def on_table(state: State, side: Side) -> list[UnitId]:
    return [unit.id for unit in state.units_of(side)]


def nearest(state: State, unit: UnitId, side: Side) -> list[UnitId]:
    """The units of a side that a unit takes into account. One that is off the table takes them all."""
    found = on_table(state, side)
    if len(found) <= MOST_WATCHED or state.status(unit) != ON_TABLE:
        return found
    return sorted(found, key=state.gaps(unit).__getitem__)[:MOST_WATCHED]


class Foe(Struct, frozen=True):
    body: Body
    acts_again: bool
    in_cover: bool
    threat: float
    """What its charge would cost us."""
    prize: float
    """What our charge would gain."""


class Outlook:
    def __init__(self, state: State, unit: UnitId) -> None:
        self.state = state
        self.options = options_of(state)
        self.side: Side = state.units[unit].controller
        self.own = body(state, unit)
        self.left = rounds_left(state)
        self.prices = prices(state, self.side)
        ours = rested(state, unit)
        enemies = nearest(state, unit, other(self.side))
        bodies = [body(state, enemy) for enemy in enemies]
        by_distance = sorted(bodies, key=lambda foe: math.dist(self.own.at, foe.at))
        prey = [foe.unit for foe in by_distance[:MOST_HUNTED]] if state.status(unit) == ON_TABLE else enemies
        self.foes = [self._foe(ours, foe, foe.unit in prey) for foe in bodies]
        self.errands = errands(state, unit)
        self.caution = CAUTION * self.prices.get(unit, 1)
        self.needs = self._needs()
        self._volleys: dict[tuple[UnitId, UnitId, int, bool, bool], float] = {}

    def _foe(self, ours: Fighter, foe: Body, is_prey: bool) -> Foe:
        state = self.state
        enemy = foe.unit
        theirs = rested(state, enemy)
        acts = not theirs.shaken and (self.left > 0 or not marks.ACTIVATED.is_on(state, enemy))
        threat = 0.0
        if acts and self._could_meet(foe):
            threat = max(0.0, evaluation.exchange(theirs, ours, self.options, 0).gain)
        prize = max(0.0, evaluation.exchange(ours, theirs, self.options, 0).gain) if self.left and is_prey else 0.0
        prize *= self.prices.get(enemy, 1)
        return Foe(foe, acts, bool(self.own.range) and in_cover(state, enemy), threat, prize)

    def _could_meet(self, foe: Body) -> bool:
        """Whether it could charge some place that our unit can get to, which from off the table is anywhere."""
        own = self.own
        gap = math.dist(own.at, foe.at) - own.radius - foe.radius
        return gap <= own.pace + foe.pace + 2 * INCH or self.state.status(own.unit) != ON_TABLE

    @cached_property
    def is_near_unstable_ground(self) -> bool:
        """Whether the unit is within an Advance of ground that is dangerous only to a Rush."""
        if not (treacherous := piece_numbers(self.state, terrain.UNSTABLE)):
            return False
        around = discs_at([self.own.at], [round(self.own.radius + self.own.stride)])
        return not treacherous.isdisjoint(self.state.ground.footing(around).nonzero()[1].tolist())

    @cached_property
    def _sight(self) -> Sight:
        return sight(self.state, terrain.SIGHT)

    def _needs(self) -> list[float]:
        """What each errand is worth to this unit, given who else is near it."""
        state = self.state
        points = tuple([errand.at for errand in self.errands])
        friends = [
            (gaps_to(state, friend, points), marks.ACTIVATED.is_on(state, friend))
            for friend in nearest(state, self.own.unit, self.side)
            if friend != self.own.unit and not marks.SHAKEN.is_on(state, friend)
        ]
        foes = [(gaps_to(state, foe.body.unit, points), foe.body.pace if foe.acts_again else 0) for foe in self.foes]
        own_gaps = gaps_to(state, self.own.unit, points)
        needs = []
        worth = _marker_worth(state)
        for index, errand in enumerate(self.errands):
            need = worth * min(MOST_MARKERS, USUAL_MARKERS * errand.weight)
            need *= 1.0 if not self.left else 0.75 if self.left == 1 or errand.pressing else 0.5
            rivals = [gaps for gaps, pace in foes if gaps[index] <= errand.reach + pace]
            if is_settled(state, self.side, errand):
                need *= 0.8 if rivals else 0.25 if self.left else 0.02
            for gaps, has_acted in friends if errand.region is None else ():
                if gaps[index] <= errand.reach:
                    need *= (0.4 if rivals else 0.1) if has_acted else 0.7
                elif self.left and gaps[index] < own_gaps[index]:
                    need *= 0.75
            needs.append(need)
        return needs

    def met_by(self, unit: UnitId) -> list[float]:
        """The needs of the errands that a unit is in place for."""
        return list(compress(self.needs, errands_reached(self.state, unit, self.errands)))

    def holding(self, point: Point) -> tuple[float, int]:
        """The worth of the best errand that a point does or is on the way to, and its index."""
        best = 0.0
        which = -1
        near = 0.7 * self.own.radius
        far = 0.8 * self.own.pace * self.left
        for index, errand in enumerate(self.errands):
            if self.needs[index] <= best:
                continue
            gap = math.dist(point, errand.at) - near - errand.reach
            if gap <= 0:
                value = self.needs[index]
            elif gap < far:
                value = self.needs[index] * (0.85 - 0.55 * gap / far)
            else:
                continue
            if value > best:
                best = value
                which = index
        return best, which

    def footing(self, point: Point, *, sheltered: bool = False, ignoring: UnitId | None = None) -> float:
        """Next round's best attack from a point, less the harm that may come to a unit there first."""
        own = self.own
        radius = own.radius
        pace = own.pace
        shoots = own.range > 0
        shot = own.range + own.stride
        worst_danger = all_danger = best_prospect = 0.0
        for foe in self.foes:
            enemy = foe.body
            if enemy.unit == ignoring:
                continue
            gap = math.dist(point, enemy.at) - radius - enemy.radius
            if foe.acts_again:
                danger = foe.threat if gap <= enemy.pace else 0.0
                if enemy.range and gap <= enemy.range + enemy.stride:
                    danger = max(danger, 0.5 * self._volley(enemy, own, gap, False, sheltered))
                all_danger += danger
                if danger > worst_danger:
                    worst_danger = danger
            if self.left and (foe.prize or shoots):
                prospect = foe.prize if gap <= pace else 0.7 * foe.prize * (pace / gap) ** 2
                if shoots:
                    nearness = 1 if gap <= shot else (shot / gap) ** 2
                    prospect = max(prospect, nearness * self._volley(own, enemy, gap, False, foe.in_cover))
                if prospect > best_prospect:
                    best_prospect = prospect
        return FORESIGHT * best_prospect - self.caution * (0.7 * worst_danger + 0.3 * all_danger)

    def _volley(self, shooter: Body, target: Body, gap: float, moved: bool, cover: bool) -> float:
        """From `gap` away, or from the end of the shooter's range if that is nearer."""
        bands = math.ceil((shooter.range if gap > shooter.range else gap) / RANGE_BAND) if gap > 0 else 1
        key = shooter.unit, target.unit, bands, moved, cover
        if (worth := self._volleys.get(key)) is None:
            wounds = evaluation.volley_wounds(
                shooter.troop.models, target.troop.models, bands, moved, cover, self.options
            )
            price = 1 if target is self.own else self.prices.get(target.unit, 1)
            self._volleys[key] = worth = price * evaluation.points_dealt(target.troop, wounds)
        return worth

    def firing(self, point: Point, *, moved: bool) -> tuple[float, UnitId | None]:
        """The best volley from a point, judging sight from the middle of each unit, and its target."""
        own = self.own
        if not own.range:
            return 0.0, None
        farthest = own.range + own.radius
        gaps = [math.dist(point, foe.body.at) - foe.body.radius for foe in self.foes]
        near = [(foe, max(1.0, gap)) for foe, gap in zip(self.foes, gaps, strict=True) if gap <= farthest]
        if not near:
            return 0.0, None
        seen = [0] * len(near)
        if not evaluation.shoots_blind(own.troop.models, moved):
            others = np.array([(*foe.body.at, int(foe.body.radius), foe.body.unit) for foe, _ in near])
            seen = self._sight.nearest_seen(others, np.array([(*point, INCH, own.unit)]), FAR).tolist()
        best = 0.0
        target = None
        for (foe, gap), seen_at in zip(near, seen, strict=True):
            share = min(1.0, (farthest - gap) / (1.5 * own.radius))
            value = share * self._volley(own, foe.body, gap, moved, foe.in_cover) if seen_at < FAR else 0
            if value > best:
                best = value
                target = foe.body.unit
        return best, target
