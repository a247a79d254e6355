"""Moving in the open: each figure goes where the harm that it can expect to deal most outweighs the harm to it."""

import math
from typing import NamedTuple

import numpy as np

from wartable.engine.answers import Advice, Moved
from wartable.engine.records import FigureId
from wartable.engine.sides import other
from wartable.engine.state import State
from wartable.geometry.ground import Footing
from wartable.geometry.lengths import INCH, TOLERANCE
from wartable.geometry.shapes import OFF_TABLE, Floats, Path, Point, compass
from wartable.rulesets.index_card import terrain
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
TRIFLE = 0.001
"""A gain too small to move for."""
TRIES = 3
"""How many of a figure's best spots it plans a path to."""

_RING = np.array(compass((0, 0), INCH, 12)) / INCH
_STAGES = np.array([0.2, 0.4, 0.6, 0.8, 1])[:, None, None]


def _apart(points: Floats, others: Floats) -> Floats:
    """From each of `points` to each of `others` (the last axis)."""
    found: Floats = np.hypot(points[..., None, 0] - others[:, 0], points[..., None, 1] - others[:, 1])
    return found


class Errand(NamedTuple):
    """The next waypoint on a figure's way to something worth doing, and what a whole move that way is evaluation."""

    waypoint: Point
    gain: float


class Skirmish:
    """One card's moves, planned a figure at a time. Its tables have a row for each friend and a column for each foe."""

    def __init__(self, state: State, prompt: CardMove) -> None:
        self.state, self.prompt, self.bases = state, prompt, state.bases.copy()
        self.friends, self.foes = standing(state, prompt.side), standing(state, other(prompt.side))
        ours, theirs = [kit(state, f) for f in self.friends], [kit(state, foe) for foe in self.foes]
        self.hitting = np.array([[evaluation.chance(own, foe) for foe in theirs] for own in ours])
        self.being_hit = np.array([[evaluation.chance(foe, own) for foe in theirs] for own in ours])
        self.prizes = np.array([evaluation.prize(state, foe) for foe in self.foes])
        self.stakes = np.array([evaluation.stake(state, friend) for friend in self.friends])
        self.duels = self.hitting * self.prizes - self.being_hit * self.stakes[:, None]
        self.frail = np.array([state.figures[foe].wounds == 1 for foe in self.foes])
        self.paces = np.array([max(INCH, pace(state, foe).value) for foe in self.foes])
        self.places = self.bases[self.foes, :2].astype(float)
        self.touching = self.bases[self.friends, 2:3] + self.bases[self.foes, 2]
        self.gaps = _apart(self.bases[self.friends, :2].astype(float), self.places) - self.touching

    def _errand(self, walker: CardWalker) -> Errand:
        """The best fight for its distance or, for a shooter with nothing worth a shot, the best target."""
        state, row = self.state, self.friends.index(walker.figure)
        gains = self.duels[row]
        if shots(state, walker.figure):
            if archery.mark(state, walker.figure) is not None:
                return Errand(walker.start, 0)
            gains = np.array([VOLLEY * archery.shots_at(state, walker.figure)[foe] for foe in self.foes])
        appeal = gains * DELAY ** (self.gaps[row] / max(INCH, walker.reach))
        prey = int(appeal.argmax())
        if appeal[prey] <= 0 or self.gaps[row, prey] < ENGAGED:
            return Errand(walker.start, 0)
        waypoint, far = routes.heading(walker, [state.figures[self.foes[prey]].at])
        return Errand(waypoint, DRIVE * appeal[prey] + 2 * TRIFLE if far < math.inf else 0)

    def _spots(self, walker: CardWalker, errand: Errand) -> Floats:
        """Where it is, the waypoint, and the places that it can walk straight to: round about, and beside foes."""
        state, row, start = self.state, self.friends.index(walker.figure), np.array(walker.start, dtype=float)
        gaps, touching, table = self.gaps[row], self.touching[row], state.setup.scenario.table
        near = gaps < walker.reach + ENGAGED
        spots = [start + _RING * 0.98 * walker.reach, start + _RING * 0.48 * walker.reach]
        if near.any():
            spots += _beside(self.places[near], touching[near] + CONTACT, start)
        ends = np.concatenate(spots).clip(walker.radius, (table.right - walker.radius, table.bottom - walker.radius))
        lengths = np.hypot(*(ends - start).T)
        ends, lengths = ends[lengths <= walker.reach], lengths[lengths <= walker.reach]
        ways = start + (ends - start) * _STAGES
        discs = np.full((*ways.shape[:2], 4), (0, 0, walker.radius, OFF_TABLE))
        discs[..., :2] = ways
        footing = state.ground.footing(discs.reshape(-1, 4)).reshape(*ways.shape[:2], len(state.ground.pieces))
        slow = ((footing >= int(Footing.MOSTLY)) @ pieces(state, terrain.HEAVY_GROUND)).mean(axis=0)
        barred = ((footing > 0) @ pieces(state, (*terrain.IMPASSABLE, *terrain.LOW_WALLS))).any(axis=0)
        least = touching + np.where(gaps < ENGAGED - TOLERANCE, 0, CONTACT - INCH / 20)
        barred |= (_apart(ways, self.places) < least).any(axis=(0, 2))
        others = self.bases[[f for f in self.friends if f != walker.figure]]
        barred |= (_apart(ends, others[:, :2].astype(float)) < others[:, 2] + walker.radius).any(axis=1)
        return np.vstack([start, errand.waypoint, ends[~barred & (lengths * (1 + slow) <= walker.reach)]])

    def _values(self, walker: CardWalker, errand: Errand, spots: Floats) -> Floats:
        """What the side expects from a figure's standing at each spot, the first of which is where it is."""
        state, row = self.state, self.friends.index(walker.figure)
        gaps = _apart(spots, self.places) - self.touching[row]
        engaged, others = gaps < ENGAGED - TOLERANCE, self.gaps.copy()
        others[row] = math.inf
        helping = others < ENGAGED - TOLERANCE

        # Every pair rolls both ways, but nobody dies twice: it pays to be one against many, not many against one.
        spared = np.where(self.frail, (1 - self.hitting * helping).prod(axis=0), 1)
        wounds = engaged @ self.being_hit[row]
        if state.figures[walker.figure].wounds == 1:
            wounds = 1 - (1 - engaged * self.being_hit[row]).prod(axis=1)
        values: Floats = engaged @ (self.hitting[row] * self.prizes * spared) - wounds * self.stakes[row]

        # A foe is likeliest to go for whoever is nearest, so the strong can screen the weak.
        lure, lures = self._lure(gaps), self._lure(others)
        coming = (lure * self.duels[row] + (lures * self.duels).sum(axis=0)) / (1 + lure + lures.sum(axis=0))
        values += THREAT * coming.sum(axis=1)

        left = np.hypot(*(spots - errand.waypoint).T)
        values -= errand.gain * left / max(left[0], INCH)
        if (target := archery.mark(state, walker.figure)) is not None:
            values[0] += VOLLEY * archery.shots_at(state, walker.figure)[target]
        return values

    def _lure(self, gaps: Floats) -> Floats:
        """The odds that each foe comes for a figure this far off, against its coming for nobody."""
        moves = (gaps - ENGAGED).clip(0) / self.paces
        odds: Floats = np.exp(3 * (EVENS - moves))
        return odds

    def _path(self, walker: CardWalker, errand: Errand, spots: Floats) -> Path:
        """To the best spot that the walk bears out, since it may be stopped short. Empty if it is best to stay."""
        values = self._values(walker, errand, spots)
        best: tuple[float, Path] = values[0] + TRIFLE, ()
        for index in np.argsort(-values, kind="stable")[:TRIES]:
            if values[index] <= best[0] + TRIFLE:
                break
            if path := walker.path_toward((round(spots[index, 0]), round(spots[index, 1])), self.bases):
                best = max(
                    best, (self._values(walker, errand, np.array([walker.start, path[-1]], dtype=float))[1], path)
                )
        return best[1]

    def _reason(self, figure: FigureId) -> str:
        row, figures = self.friends.index(figure), self.state.figures
        name, nearest = figures[figure].name, int(self.gaps[row].argmin())
        foe, engaged = figures[self.foes[nearest]].name, int((self.gaps[row] < ENGAGED).sum())
        if engaged:
            return f"{name} takes on {engaged} at once." if engaged > 1 else f"{name} likes the odds against {foe}."
        if self.gaps[row, nearest] > self.state.gaps(figure)[self.foes[nearest]] and self.duels[row, nearest] < 0:
            return f"{name} keeps away from a bad fight with {foe}."
        return f"{name} looks for a target." if shots(self.state, figure) else f"{name} looks for a better fight."

    def advice(self) -> Advice:
        """Those with most to gain go first, and each allows for the moves before it."""
        walkers, plans, gains = self.prompt.walkers, {}, {}
        for figure, walker in walkers.items():
            if walker.held_by:
                continue
            errand = self._errand(walker)
            plans[figure] = errand, self._spots(walker, errand)
            values = self._values(walker, *plans[figure])
            gains[figure] = values.max() - values[0]
        paths: dict[FigureId, Path] = {}
        for figure in sorted(gains, key=lambda figure: -gains[figure]):
            if len(paths) == self.prompt.most or gains[figure] <= TRIFLE:
                break
            if path := self._path(walkers[figure], *plans[figure]):
                row = self.friends.index(figure)
                paths[figure], self.bases[figure, :2] = path, path[-1]
                self.gaps[row] = _apart(np.array(path[-1], dtype=float), self.places) - self.touching[row]
        answer = Moved(tuple(paths.get(figure, ()) for figure in walkers))
        return Advice(answer, self._reason(next(iter(paths))) if paths else "")


def _beside(foes: Floats, apart: Floats, start: Floats) -> list[Floats]:
    """Spots `apart` from foes' centres: on the way from `start`, all round, and in the angle between any two."""
    facing = foes + (start - foes) * (apart / _apart(start, foes))[:, None]
    around = (foes[:, None] + _RING * apart[:, None, None]).reshape(-1, 2)
    spans = _apart(foes, foes)
    one, another = np.nonzero((spans > 0) & (spans < 2 * apart[:, None]))
    along, span = foes[another] - foes[one], spans[one, another]
    across = along[:, ::-1] * (1, -1) * np.sqrt((apart[one] / span) ** 2 - 0.25)[:, None]
    return [facing, around, foes[one] + along / 2 + across]
