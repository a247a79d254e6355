"""Where the tactician moves a unit: by what it could do from there, less what could be done to it."""

import math
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from wartable.bots.choosing import wariness
from wartable.engine.answers import Advice, Chosen
from wartable.engine.records import Marker, UnitId
from wartable.engine.sides import other
from wartable.engine.state import State, per_unit
from wartable.geometry.lengths import FAR, INCH
from wartable.geometry.shapes import GROUP, Discs, Point, centres, discs_at, middle, moved, toward
from wartable.rulesets.age_of_sigmar import aiming, charging, engagement, shooting, terrain, turn
from wartable.rulesets.age_of_sigmar.measured.moves import OpenMove
from wartable.rulesets.age_of_sigmar.tactics import evaluation
from wartable.rulesets.age_of_sigmar.units import numbers
from wartable.table.measured.distances import would_be_covered
from wartable.table.measured.ground import sight

CAUTION = 0.3
"""How much of the harm that could come to a unit is expected to: the enemy has other targets."""

PATIENCE = 1
"""The rounds for which it waits for the enemy to come to it."""

FORESIGHT = 0.4
MARKER_WORTH = 9
USUAL_RUN = 3.5 * INCH
IDEAS_WALKED = 3


class Body(NamedTuple):
    """A unit as a disc."""

    unit: UnitId
    valued: evaluation.Valued
    at: Point
    radius: float
    pace: float


@per_unit
def body(state: State, unit: UnitId) -> Body:
    figures = state.units[unit].figures
    valued = evaluation.valued(state, unit)
    radius = state.figures[figures[0]].radius * (1 + 0.9 * (math.sqrt(len(figures)) - 1))
    return Body(unit, valued, state.centre(unit), radius, valued.troop.move.mean * INCH)


class Threat:
    """What one unit could do to another with a volley and a charge. It supposes that the target is fresh by then."""

    def __init__(self, state: State, own: Body, foe: Body, *, sheltered: bool) -> None:
        self._state = state
        self._own = own
        self._foe = foe
        self._target = foe.valued._replace(in_cover=sheltered)
        self._options = evaluation.options_of(state)
        shoots = own.valued.troop.longest_range and not aiming.is_locked(state, foe.unit)
        self._range = own.valued.troop.longest_range if shoots else -1
        self._charge_range = numbers(state).charge_range * INCH
        self._volleys: dict[int, float] = {}

    @cached_property
    def _charge(self) -> float:
        dealt, taken = evaluation.fight(self._own.valued, self._target, self._options, charged=True, braced=True)
        shared = 0.5 if engagement.foes(self._state, self._foe.unit) else 1
        return max(0.0, dealt - 0.8 * shared * taken)

    def _volley(self, gap: float) -> float:
        """Gaps are taken in steps of 3 in."""
        far = math.ceil(gap / (3 * INCH)) * 3 - 2
        if far not in self._volleys:
            self._volleys[far] = evaluation.volley(self._own.valued.troop, self._target, far, self._options)
        return min(1.0, 0.4 + (self._range - gap) / (2 * self._own.radius)) * self._volleys[far]

    def gain(self, gap: float, *, sees: bool = True) -> float:
        gain = self._volley(gap) if sees and gap <= self._range else 0.0
        if gap <= self._charge_range and self._charge:
            gain += charging.chance_of_reaching(self._own.valued.troop, gap + INCH) * self._charge
        return gain


class Outlook:
    def __init__(self, state: State, unit: UnitId) -> None:
        self.state = state
        self.own = body(state, unit)
        self.berth = float(engagement.berth(state))
        self.side = state.units[unit].controller
        self.foes = [body(state, enemy.id) for enemy in state.units_of(other(self.side))]
        self.rounds_left = turn.rounds(state) - state.affairs.turn
        # Markers bring the armies together, so only a battle without them can become a stand-off.
        self.winning = turn.share_lost(state, other(self.side)) > turn.share_lost(state, self.side)
        self.caution = CAUTION * (1 if state.affairs.markers else wariness(state, PATIENCE, winning=self.winning))
        self.needs = [(marker, self._need(marker)) for marker in state.affairs.markers]
        self.ours = [Threat(state, self.own, foe, sheltered=foe.valued.in_cover) for foe in self.foes]
        self.theirs: dict[bool, list[tuple[int, Threat]]] = {}
        self.reach = max(6.0 * INCH, self.own.valued.troop.longest_range - 2 * self.own.radius)
        self.prizes = [self._prize(threat, self.reach) for threat in self.ours] if self.rounds_left else []

    def _prize(self, threat: Threat, gap: float) -> float:
        return 0.05 * self.own.valued.worth + threat.gain(gap)

    def _threats(self, sheltered: bool) -> list[tuple[int, Threat]]:
        """Those of the foes that are free to act, by their places among the foes."""
        state = self.state
        if sheltered not in self.theirs:
            self.theirs[sheltered] = [
                (index, Threat(state, foe, self.own, sheltered=sheltered))
                for index, foe in enumerate(self.foes)
                if not engagement.foes(state, foe.unit) and not shooting.is_spent(state, foe.unit)
            ]
        return self.theirs[sheltered]

    def score(self, point: Point, *, acts: bool, sheltered: bool) -> float:
        radius = self.own.radius
        gaps = [max(self.berth, math.dist(point, foe.at) - radius - foe.radius) for foe in self.foes]
        now = self._now(point, gaps) if acts else 0.0
        later = self._later(gaps) if self.rounds_left else 0.0
        dangers = [threat.gain(self._struck_from(self.foes[i], gaps[i])) for i, threat in self._threats(sheltered)]
        worst = max(dangers, default=0.0)
        danger = worst + 0.3 * (sum(dangers) - worst)
        return now + FORESIGHT * later - self.caution * danger + self._holding(point)

    def _now(self, point: Point, gaps: list[float]) -> float:
        """The best attack that the unit could make in this turn."""
        in_range = min(gaps, default=FAR) <= self.own.valued.troop.longest_range
        seen = self._seen_from(point) if in_range else [FAR] * len(gaps)
        gains = [threat.gain(gap, sees=at < FAR) for threat, gap, at in zip(self.ours, gaps, seen, strict=True)]
        return max(gains, default=0.0)

    def _later(self, gaps: list[float]) -> float:
        """The best attack that it could go on to make, less for each turn that it would take to get there."""
        pace = max(self.own.pace + USUAL_RUN / 2, 1)
        best = 0.0
        for threat, gap, prize in zip(self.ours, gaps, self.prizes, strict=True):
            if gap < self.reach:
                gain = self._prize(threat, gap)
            else:
                turns = (gap - self.reach) / pace
                gain = prize * 0.6**turns * (1 if turns < self.rounds_left else 0.3)
            best = max(best, gain)
        return best

    def _struck_from(self, foe: Body, gap: float) -> float:
        """How near a foe can come. Troops who must close with shooters gain nothing by putting off the volleys."""
        nearest = max(self.berth, gap - foe.pace)
        if self.winning or self.own.valued.troop.longest_range or not foe.valued.troop.longest_range:
            return nearest
        return min(nearest, max(self.berth, foe.valued.troop.longest_range - 2 * foe.radius))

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

    def _need(self, marker: Marker) -> float:
        """How much this unit is wanted at a marker, from 1 down."""
        count = len(self.own.valued.troop.kits)
        ours = turn.models_near(self.state, self.side, marker)
        theirs = turn.models_near(self.state, other(self.side), marker)
        if math.dist(self.own.at, marker.at) < marker.reach:
            ours -= count
        if ours > theirs or (marker.owner == self.side and not theirs):
            return 0.15
        return 1 if ours + count > theirs else 0.4

    def _holding(self, point: Point) -> float:
        own = self.own
        best = 0.0
        for marker, need in self.needs:
            turns = max(0.0, math.dist(point, marker.at) - marker.reach + own.radius / 2) / (own.pace + USUAL_RUN)
            best = max(best, MARKER_WORTH * need * (1 if not turns else 0.7 * 0.5**turns))
        return best

    def goals(self) -> Iterator[tuple[Point, str]]:
        own = self.own
        state = self.state
        for index, marker in enumerate(state.affairs.markers):
            yield marker.at, f"to take objective {index + 1}"
        for foe in sorted(self.foes, key=lambda foe: math.dist(own.at, foe.at))[:3]:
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


def _stay_or_retreat(state: State, prompt: OpenMove, foes: list[UnitId]) -> Advice:
    own = evaluation.valued(state, prompt.unit)
    options = evaluation.options_of(state)
    fights = [
        evaluation.fight(own, evaluation.valued(state, foe), options, charged=False, braced=False) for foe in foes
    ]
    taken = sum(taken / len(engagement.foes(state, foe)) for foe, (_, taken) in zip(foes, fights, strict=True))
    if taken > 2 * max(dealt for dealt, _ in fights) + 1:
        here = state.centre(prompt.unit)
        there = middle([state.centre(foe) for foe in foes])
        x, y = toward(here, there, -prompt.reach)
        if any((answer := prompt.plan((x - here[0], y - here[1]))).paths):
            return Advice(answer, "This fight would cost far more than it gains.")
    return Advice(prompt.stay)


def move(state: State, prompt: OpenMove) -> Advice:
    if foes := engagement.foes(state, prompt.unit):
        return _stay_or_retreat(state, prompt, foes)
    view = Outlook(state, prompt.unit)
    here = view.own.at
    acts = not shooting.is_spent(state, prompt.unit)

    def promise(goal: Point, aim: str, reach: float, acts: bool) -> float:
        stop = toward(here, goal, min(reach, math.dist(here, goal)))
        return view.score(
            state.setup.scenario.table.nearest(stop, 3 * INCH), acts=acts, sheltered=aim == "to take cover"
        )

    ideas = sorted(((promise(*idea, prompt.reach, acts), *idea) for idea in view.goals()), reverse=True)
    best = view.score(here, acts=acts, sheltered=view.own.valued.in_cover)
    advice = Advice(prompt.stay)
    for hoped, goal, aim in ideas[:IDEAS_WALKED]:
        if hoped <= best:
            break
        answer = prompt.plan((goal[0] - here[0], goal[1] - here[1]))
        after = moved(prompt.discs, answer.paths)
        score = view.score(middle(centres(after)), acts=acts, sheltered=would_be_covered(state, after, terrain.COVER))
        if score > best:
            best = score
            advice = Advice(answer, f"Moving {aim}.")
    if prompt.asides and any(
        promise(goal, aim, prompt.reach + USUAL_RUN, False) > 0.02 + max(best, ideas[0][0]) for _, goal, aim in ideas
    ):
        return Advice(Chosen("run"))
    return advice
