"""What a place is worth to a unit: what it could do from there, less what could be done to it."""

import math
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from wartable import missions
from wartable.bots.choosing import wariness
from wartable.bots.errands import Errand, errands, importance, is_settled, models_there, rounds_to_spare
from wartable.engine.records import UnitId
from wartable.engine.sides import other
from wartable.engine.state import State, per_unit
from wartable.geometry.lengths import FAR, INCH
from wartable.geometry.shapes import GROUP, Discs, Point, discs_at, toward, veering
from wartable.rulesets.age_of_sigmar import engagement, shooting, terrain
from wartable.rulesets.age_of_sigmar.tactics import evaluation
from wartable.rulesets.age_of_sigmar.tactics.threats import Threat, threat
from wartable.rulesets.age_of_sigmar.units import numbers
from wartable.table.measured.ground import sight
from wartable.toolkit.options import options_of

CAUTION = 0.3
"""The share of the possible harm that a unit expects to take, since the enemy has other targets."""

PATIENCE = 1
"""The rounds for which it waits for the enemy to come to it."""

FORESIGHT = 0.4
"""The weight of a later attack beside one in this turn."""
MARKER_WORTH = 9
USUAL_MARKERS = 4
"""An errand that is a quarter of the mission is worth one marker."""
MOST_MARKERS = 3
"""No errand is worth more than this many markers."""
USUAL_RUN = 3.5 * INCH


class Body(NamedTuple):
    """A unit as a disc."""

    unit: UnitId
    valued: evaluation.Valued
    at: Point
    radius: float
    pace: float


class Danger(NamedTuple):
    """A foe that is free to act, by its `place` among the foes. It is taken to attack from no more than `farthest`."""

    place: int
    threat: Threat
    pace: float
    farthest: float


@per_unit
def body(state: State, unit: UnitId) -> Body:
    figures = state.units[unit].figures
    valued = evaluation.valued(state, unit)
    radius = state.figures[figures[0]].radius * (1 + 0.9 * (math.sqrt(len(figures)) - 1))
    return Body(unit, valued, state.centre(unit), radius, valued.troop.move.mean * INCH)


class Outlook:
    """Scores the places where one unit might end its move."""

    def __init__(self, state: State, unit: UnitId) -> None:
        self.state = state
        self.own = own = body(state, unit)
        self.berth = float(engagement.berth(state))
        self.side = state.units[unit].controller
        self.foes = [body(state, enemy.id) for enemy in state.units_of(other(self.side))]
        self.engaged = [bool(engagement.foes(state, foe.unit)) for foe in self.foes]
        self.rounds_left = missions.last_round(state) - state.affairs.turn
        self.winning = missions.is_ahead(state, self.side)
        self.needs = [(errand, self._need(errand)) for errand in errands(state, unit)]
        # Markers bring the armies together, so only a battle without them can become a stand-off.
        self.caution = CAUTION * (1 if state.affairs.markers else wariness(state, PATIENCE, winning=self.winning))
        self.caution *= importance(state, self.side, unit)
        self.prices = [importance(state, self.side, foe.unit) for foe in self.foes]
        self.options = options_of(state)
        self.charge_range = numbers(state).charge_range * INCH
        self.ours = [
            threat(own.valued, own.radius, foe.valued, engaged, self.charge_range, self.options)
            for foe, engaged in zip(self.foes, self.engaged, strict=True)
        ]
        self.theirs: dict[bool, list[Danger]] = {}
        self.reach = max(6.0 * INCH, own.valued.troop.longest_range - 2 * own.radius)
        self.least_prize = 0.05 * own.valued.worth
        self.prizes = [self.least_prize + each.gain(self.reach) for each in self.ours] if self.rounds_left else []

    def score(self, point: Point, *, acts: bool, sheltered: bool, to_beat: float = -math.inf) -> float:
        """What a place is worth. One that could not beat `to_beat` even if it were safe scores just `to_beat`."""
        radius = self.own.radius
        gaps = [max(self.berth, math.dist(point, foe.at) - radius - foe.radius) for foe in self.foes]
        gain = self._now(point, gaps) if acts else 0.0
        if self.rounds_left:
            gain += FORESIGHT * self._later(gaps)
        if self.needs:
            gain += self._holding(point)
        return to_beat if gain <= to_beat else gain - self.caution * self._danger(gaps, sheltered)

    def _now(self, point: Point, gaps: list[float]) -> float:
        """The best attack that the unit could make in this turn."""
        in_range = min(gaps, default=FAR) <= self.own.valued.troop.longest_range
        seen = self._seen_from(point) if in_range else [FAR] * len(gaps)
        best = 0.0
        for ours, price, gap, seen_at in zip(self.ours, self.prices, gaps, seen, strict=True):
            if gap <= ours.reach:
                best = max(best, price * ours.gain(gap, sees=seen_at < FAR))
        return best

    def _later(self, gaps: list[float]) -> float:
        """The best attack that it could go on to make, less for each turn that it would take to get there."""
        pace = self.own.pace + USUAL_RUN / 2
        best = 0.0
        for ours, gap, prize in zip(self.ours, gaps, self.prizes, strict=True):
            if gap < self.reach:
                best = max(best, self.least_prize + ours.gain(gap))
            elif prize > best:
                turns = (gap - self.reach) / pace
                best = max(best, prize * 0.6**turns * (1 if turns < self.rounds_left else 0.3))
        return best

    def _danger(self, gaps: list[float], sheltered: bool) -> float:
        """The worst that one foe could do to it, and a share of what the others could."""
        if sheltered not in self.theirs:
            self.theirs[sheltered] = list(self._dangers(sheltered))
        harms = [0.0]
        for index, theirs, pace, farthest in self.theirs[sheltered]:
            gap = min(gaps[index] - pace, farthest)
            if gap <= theirs.reach:
                harms.append(theirs.gain(max(self.berth, gap)))
        worst = max(harms)
        return worst + 0.3 * (sum(harms) - worst)

    def _dangers(self, sheltered: bool) -> Iterator[Danger]:
        """The foes that could attack. Fighters gain nothing by putting off a volley, so they count as in range."""
        target = self.own.valued._replace(in_cover=sheltered)
        must_close = not self.winning and not target.troop.longest_range
        for index, foe in enumerate(self.foes):
            if not self.engaged[index] and not shooting.is_spent(self.state, foe.unit):
                theirs = threat(foe.valued, foe.radius, target, False, self.charge_range, self.options)
                its_range = foe.valued.troop.longest_range
                yield Danger(index, theirs, foe.pace, its_range - 2 * foe.radius if must_close and its_range else FAR)

    @cached_property
    def _foes_as_discs(self) -> Discs:
        discs = discs_at([foe.at for foe in self.foes], [int(foe.radius) for foe in self.foes])
        discs[:, GROUP] = [foe.unit for foe in self.foes]
        return discs

    def _seen_from(self, point: Point) -> list[int]:
        here = discs_at([point], [INCH])
        here[:, GROUP] = self.own.unit
        seen: list[int] = sight(self.state, terrain.SIGHT).nearest_seen(self._foes_as_discs, here, FAR).tolist()
        return seen

    def _need(self, errand: Errand) -> float:
        """What it is worth for this unit to see to it."""
        worth = MARKER_WORTH * min(MOST_MARKERS, USUAL_MARKERS * errand.weight)
        if errand.task not in ("hold", "enter"):
            return worth
        count = len(self.own.valued.troop.kits)
        ours = models_there(self.state, self.side, errand)
        theirs = models_there(self.state, other(self.side), errand)
        if not errand.gap(self.own.at):
            ours -= count
        is_won = ours > theirs or (is_settled(self.state, self.side, errand) and not theirs)
        if errand.task == "enter" and errand.pressing:
            return worth
        worth *= math.pow(0.5, max(0, rounds_to_spare(self.state, errand, self.own.at, self.own.pace) - 1))
        return worth * (0.15 if is_won else 1 if ours + count > theirs else 0.4)

    def _holding(self, point: Point) -> float:
        own = self.own
        best = 0.0
        for errand, need in self.needs:
            margin = 0 if errand.region else own.radius / 2
            turns = max(0.0, math.dist(point, errand.at) - errand.reach + margin) / (own.pace + USUAL_RUN)
            best = max(best, need * (1 if not turns else 0.7 * 0.5**turns))
        return best

    def goals(self) -> Iterator[tuple[Point, str]]:
        own = self.own
        state = self.state
        for errand, _ in self.needs:
            yield errand.at, errand.aim
        nearest = sorted(self.foes, key=lambda foe: math.dist(own.at, foe.at))[:3]
        for foe in nearest[:1]:
            for degrees in (60, -60):
                yield veering(own.at, foe.at, degrees, own.pace), f"to work round {state.units[foe.unit].name}"
        for foe in nearest:
            name = state.units[foe.unit].name
            apart = own.radius + foe.radius
            yield toward(foe.at, own.at, apart + 3 * INCH), f"to get at {name}"
            if reach := own.valued.troop.longest_range:
                yield toward(foe.at, own.at, apart + max(3 * INCH, reach - 2 * own.radius)), f"to shoot at {name}"
            # Whoever breaks near an edge runs off it.
            back = toward(own.at, foe.at, -own.pace)
            if self.winning or state.setup.scenario.table.nearest(back, round(own.pace + own.radius)) == back:
                yield toward(own.at, foe.at, -12 * INCH), f"to keep away from {name}"
        for piece in state.ground.pieces:
            if "cover" in piece.traits and math.dist(own.at, piece.centre) <= own.pace:
                yield piece.centre, "to take cover"
