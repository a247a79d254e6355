"""Moving in the open: each figure goes where the harm that it can expect to deal most outweighs the harm to it."""

import math
from typing import NamedTuple

import numpy as np

from wartable.bots.errands import Errand, errands, importance, need_of, rounds_to_spare
from wartable.engine.answers import Advice, Moved
from wartable.engine.records import FigureId
from wartable.engine.sides import other
from wartable.engine.state import State
from wartable.geometry.ground import Footing
from wartable.geometry.lengths import INCH, TOLERANCE
from wartable.geometry.shapes import OFF_TABLE, Floats, Path, Point, compass
from wartable.rulesets.index_card import marks, terrain
from wartable.rulesets.index_card.measured.ground import ENGAGED
from wartable.rulesets.index_card.measured.walking import CardMove, CardWalker
from wartable.rulesets.index_card.tactics import archery, evaluation, routes
from wartable.rulesets.index_card.units import kit, pace, shots
from wartable.table.measured.ground import pieces
from wartable.toolkit.singles import standing

CONTACT = 0.92 * INCH
"""The gap at which it stops to fight."""
THREAT = 1.0
"""What the fight that an enemy may bring on its own card counts for, beside one fought now."""
EVENS = 1.1
"""A foe this many of its moves away is as likely as not to come for a figure."""
DRIVE = 0.2
"""What a move toward a good fight counts for, beside the fight."""
DELAY = 0.75
"""What is left of a fight's appeal for each move that it takes to get there."""
VOLLEY = 0.5
"""What a shot now counts for, beside keeping it for later."""
MISSION = 0.5
"""What a move is worth, in grunts, toward an errand that is the whole of the mission."""
IN_GOOD_TIME = 4
"""A figure sets out on an errand with this many turns to spare."""
TRIFLE = 0.001
"""A gain too small to move for."""
TRIES = 3
"""How many of a figure's best spots it plans a path to."""

WAYPOINT = 1
"""The waypoint's place among a figure's spots."""

_RING = np.array(compass((0, 0), INCH, 12)) / INCH
_STAGES = np.array([0.2, 0.4, 0.6, 0.8, 1])[:, None, None]


def _apart(points: Floats, others: Floats) -> Floats:
    """From each of `points` to each of `others` (the last axis)."""
    across = points[..., None, 0] - others[:, 0]
    down = points[..., None, 1] - others[:, 1]
    found: Floats = np.sqrt(across * across + down * down)
    return found


class Heading(NamedTuple):
    """The next waypoint on a figure's way to something worth doing, and what a whole move that way is worth.

    `volley` is what it gains by staying to shoot. If it is on an errand of the mission, it has an `aim`.
    """

    waypoint: Point
    gain: float
    volley: float = 0
    aim: str = ""


class Skirmish:
    """One card's moves, planned a figure at a time. Its tables have a row for each friend and a column for each foe."""

    def __init__(self, state: State, prompt: CardMove) -> None:
        self.state = state
        self.prompt = prompt
        self.bases = state.bases.copy()
        side = prompt.side
        self.friends = standing(state, prompt.side)
        self.foes = standing(state, other(prompt.side))
        ours = [kit(state, f) for f in self.friends]
        theirs = [kit(state, foe) for foe in self.foes]
        raining = marks.RAIN.is_on(state)
        self.hitting = np.array([[evaluation.chance(own, foe, raining=raining) for foe in theirs] for own in ours])
        self.being_hit = np.array([[evaluation.chance(foe, own, raining=raining) for foe in theirs] for own in ours])
        self.prizes = np.array([evaluation.prize(state, foe) * importance(state, side, foe) for foe in self.foes])
        self.stakes = np.array(
            [evaluation.stake(state, friend) * importance(state, side, friend) for friend in self.friends]
        )
        self.duels = self.hitting * self.prizes - self.being_hit * self.stakes[:, None]
        self.frail = np.array([state.figures[foe].wounds == 1 for foe in self.foes])
        self.paces = np.array([max(INCH, pace(state, foe).value) for foe in self.foes])
        self.places = self.bases[self.foes, :2].astype(float)
        self.touching = self.bases[self.friends, 2:3] + self.bases[self.foes, 2]
        self.gaps = _apart(self.bases[self.friends, :2].astype(float), self.places) - self.touching
        self._weigh_the_friends()

    def _weigh_the_friends(self) -> None:
        """For each friend, sums up all the others: how likely a foe is to survive their blows, and to go for them."""
        misses = 1 - self.hitting * (self.gaps < ENGAGED - TOLERANCE)
        the_others = ~np.eye(len(self.friends), dtype=np.bool_)
        spared = np.where(the_others[..., None], misses, 1).prod(axis=1)
        lures = self._lure(self.gaps)
        # Every pair rolls both ways, but nobody dies twice: it pays to be one against many, not many against one.
        self.gains = self.hitting * self.prizes * np.where(self.frail, spared, 1)
        self.rival_lures = 1 + the_others @ lures
        self.rival_duels = the_others @ (lures * self.duels)

    def _heading(self, walker: CardWalker) -> Heading:
        """For the mission or for a fight, whichever gains more."""
        fight = self._heading_to_a_fight(walker)
        gains = {errand: self._worth(walker, errand) for errand in errands(self.state, walker.figure)}
        errand = max(gains, key=gains.__getitem__, default=None)
        if errand is None or gains[errand] <= fight.gain:
            return fight
        if not errand.gap(walker.start):
            return fight if errand.task in ("hunt", "escort") else Heading(errand.at, gains[errand] / 3, fight.volley)
        waypoint, far = routes.heading(walker, [errand.at])
        return Heading(waypoint, gains[errand], fight.volley, errand.aim) if far < math.inf else fight

    def _worth(self, walker: CardWalker, errand: Errand) -> float:
        if rounds_to_spare(self.state, errand, walker.start, routes.MOVES_A_TURN * walker.reach) > IN_GOOD_TIME:
            return 0
        if errand.task == "bring":
            return MISSION * importance(self.state, self.prompt.side, walker.figure)
        return MISSION * need_of(self.state, walker.figure, errand) * (0.3 if errand.task in ("hunt", "escort") else 1)

    def _heading_to_a_fight(self, walker: CardWalker) -> Heading:
        """The best fight for its distance or, for a shooter with nothing worth a shot, the best target."""
        state = self.state
        row = self.friends.index(walker.figure)
        gains = self.duels[row]
        if shots(state, walker.figure):
            if (target := archery.best_target(state, walker.figure)) is not None:
                return Heading(walker.start, 0, VOLLEY * archery.shots_at(state, walker.figure)[target])
            gains = np.array([VOLLEY * archery.shots_at(state, walker.figure)[foe] for foe in self.foes])
        appeal = gains * DELAY ** (self.gaps[row] / max(INCH, walker.reach))
        prey = int(appeal.argmax())
        if appeal[prey] <= 0 or self.gaps[row, prey] < ENGAGED:
            return Heading(walker.start, 0)
        waypoint, far = routes.heading(walker, [state.figures[self.foes[prey]].at])
        return Heading(waypoint, DRIVE * appeal[prey] + 2 * TRIFLE if far < math.inf else 0)

    def _spots(self, walker: CardWalker, heading: Heading) -> Floats:
        """Where it is, the waypoint, and the places that it can walk straight to: round about, and beside foes."""
        state = self.state
        row = self.friends.index(walker.figure)
        start = np.array(walker.start, dtype=float)
        gaps = self.gaps[row]
        touching = self.touching[row]
        table = state.setup.scenario.table
        near = gaps < walker.reach + ENGAGED
        spots = [start + _RING * 0.98 * walker.reach, start + _RING * 0.48 * walker.reach]
        if near.any():
            spots += _beside(self.places[near], touching[near] + CONTACT, start)
        corner = (table.right - walker.radius, table.bottom - walker.radius)
        ends = np.minimum(np.maximum(np.concatenate(spots), walker.radius), corner)
        lengths = np.hypot(*(ends - start).T)
        ends = ends[lengths <= walker.reach]
        lengths = lengths[lengths <= walker.reach]
        ways = start + (ends - start) * _STAGES
        discs = np.full((*ways.shape[:2], 4), (0, 0, walker.radius, OFF_TABLE))
        discs[..., :2] = ways
        footing = state.ground.footing(discs.reshape(-1, 4)).reshape(*ways.shape[:2], len(state.ground.pieces))
        slow = ((footing >= int(Footing.MOSTLY)) @ pieces(state, terrain.HEAVY_GROUND)).sum(axis=0) / len(_STAGES)
        barred = ((footing > 0) @ pieces(state, (*terrain.IMPASSABLE, *terrain.LOW_WALLS))).any(axis=0)
        if near.any():
            least = touching[near] + np.where(gaps[near] < ENGAGED - TOLERANCE, 0, CONTACT - INCH / 20)
            barred |= (_apart(ways, self.places[near]) < least).any(axis=(0, 2))
        others = self.bases[[f for f in self.friends if f != walker.figure]]
        barred |= (_apart(ends, others[:, :2].astype(float)) < others[:, 2] + walker.radius).any(axis=1)
        return np.vstack([start, heading.waypoint, ends[~barred & (lengths * (1 + slow) <= walker.reach)]])

    def _values(self, walker: CardWalker, heading: Heading, spots: Floats) -> Floats:
        """What the side expects from a figure's standing at each spot, the first of which is where it is."""
        state = self.state
        row = self.friends.index(walker.figure)
        gaps = _apart(spots, self.places) - self.touching[row]
        engaged = gaps < ENGAGED - TOLERANCE

        # A foe is likeliest to go for whoever is nearest, so the strong can screen the weak.
        lure = self._lure(gaps)
        coming = (lure * self.duels[row] + self.rival_duels[row]) / (lure + self.rival_lures[row])
        values: Floats = THREAT * coming.sum(axis=1)

        if engaged.any():
            if state.figures[walker.figure].wounds == 1:
                wounds = 1 - (1 - engaged * self.being_hit[row]).prod(axis=1)
            else:
                wounds = engaged @ self.being_hit[row]
            values += engaged @ self.gains[row] - wounds * self.stakes[row]

        left = np.hypot(*(spots - heading.waypoint).T)
        values -= heading.gain * left / max(left[0], INCH)
        values[0] += heading.volley
        return values

    def _lure(self, gaps: Floats) -> Floats:
        """The odds that each foe comes for a figure this far off, against its coming for nobody."""
        moves = np.maximum(gaps - ENGAGED, 0) / self.paces
        odds: Floats = np.exp(3 * (EVENS - moves))
        return odds

    def _path(self, walker: CardWalker, heading: Heading, spots: Floats) -> Path:
        """To the best spot that the walk bears out, since it may be stopped short. Empty if it is best to stay."""
        values = self._values(walker, heading, spots)
        best: tuple[float, Path] = values[0] + TRIFLE, ()
        for index in np.argsort(-values, kind="stable")[:TRIES]:
            if values[index] <= best[0] + TRIFLE:
                break
            spot = round(spots[index, 0]), round(spots[index, 1])
            path = walker.path_toward(spot, self.bases) if index == WAYPOINT else walker.straight_to(spot, self.bases)
            if path[-1:] == (spot,):
                best = max(best, (values[index], path))
            elif path:
                ends = np.array([walker.start, path[-1]], dtype=float)
                best = max(best, (self._values(walker, heading, ends)[1], path))
        return best[1]

    def _reason(self, figure: FigureId, aim: str) -> str:
        row = self.friends.index(figure)
        figures = self.state.figures
        name = figures[figure].name
        nearest = int(self.gaps[row].argmin())
        foe = figures[self.foes[nearest]].name
        engaged = int((self.gaps[row] < ENGAGED).sum())
        if engaged:
            return f"{name} takes on {engaged} at once." if engaged > 1 else f"{name} likes the odds against {foe}."
        if aim:
            return f"{name} moves {aim}."
        if self.gaps[row, nearest] > self.state.gaps(figure)[self.foes[nearest]] and self.duels[row, nearest] < 0:
            return f"{name} keeps away from a bad fight with {foe}."
        return f"{name} looks for a target." if shots(self.state, figure) else f"{name} looks for a better fight."

    def advice(self) -> Advice:
        """Those with most to gain go first, and each allows for the moves before it."""
        walkers = self.prompt.walkers
        plans = {}
        gains = {}
        for figure, walker in walkers.items():
            if walker.held_by:
                continue
            heading = self._heading(walker)
            plans[figure] = heading, self._spots(walker, heading)
            values = self._values(walker, *plans[figure])
            gains[figure] = values.max() - values[0]
        paths: dict[FigureId, Path] = {}
        for figure in sorted(gains, key=lambda figure: -gains[figure]):
            if len(paths) == self.prompt.most or gains[figure] <= TRIFLE:
                break
            if path := self._path(walkers[figure], *plans[figure]):
                row = self.friends.index(figure)
                paths[figure] = path
                self.bases[figure, :2] = path[-1]
                self.gaps[row] = _apart(np.array(path[-1], dtype=float), self.places) - self.touching[row]
                self._weigh_the_friends()
        answer = Moved(tuple(paths.get(figure, ()) for figure in walkers))
        first = next(iter(paths), None)
        return Advice(answer, "" if first is None else self._reason(first, plans[first][0].aim))


def _beside(foes: Floats, apart: Floats, start: Floats) -> list[Floats]:
    """Spots `apart` from foes' centres: on the way from `start`, all round, and in the angle between any two."""
    facing = foes + (start - foes) * (apart / _apart(start, foes))[:, None]
    around = (foes[:, None] + _RING * apart[:, None, None]).reshape(-1, 2)
    spans = _apart(foes, foes)
    one, another = np.nonzero((spans > 0) & (spans < 2 * apart[:, None]))
    along = foes[another] - foes[one]
    span = spans[one, another]
    across = along[:, ::-1] * (1, -1) * np.sqrt((apart[one] / span) ** 2 - 0.25)[:, None]
    return [facing, around, foes[one] + along / 2 + across]
