"""Plans a Focused charge, in which each model goes to the nearest enemy model that is not yet based (H2)."""

import numpy as np

from wartable.geometry import measure, planner
from wartable.geometry.course import Course
from wartable.geometry.lengths import TOLERANCE, Length
from wartable.geometry.measure import LOOSE, Coherency
from wartable.geometry.planner import Paths
from wartable.geometry.shapes import Discs, Integers, Path, moved

SPOTS_ROUND_A_BASE = 24
TRIES_FOR_A_MODEL = 6
"""A spot that is near enough as the crow flies may be too far by the way round, so only so many are tried."""

_ANGLES = np.linspace(0, 2 * np.pi, SPOTS_ROUND_A_BASE, endpoint=False)


def spread_over(course: Course, discs: Discs, targets: Discs, reach: Length, coherency: Coherency) -> Paths | None:
    """Models with no enemy of their own close up. If that breaks coherency, the last pairs are undone one by one."""
    pairings = _pair_off(course, discs, targets, reach, coherency.link)
    while pairings:
        paths = [pairings.get(model, ()) for model in range(len(discs))]
        rest = planner.close_in(course, moved(discs, paths), targets, reach, coherency, must_touch=False)
        if rest:
            return tuple(path or closing for path, closing in zip(paths, rest, strict=True))
        pairings.popitem()
    return None


def _spots_in_contact(charger: Discs, targets: Discs) -> tuple[Discs, Integers]:
    """Where a charger's base would touch a target and overlap none, and which target each spot touches."""
    touched = np.repeat(np.arange(len(targets)), SPOTS_ROUND_A_BASE)
    angles = np.tile(_ANGLES, len(targets))
    apart = targets[touched, 2] + charger[0, 2] + 1
    spots = np.repeat(charger, len(touched), axis=0)
    spots[:, 0] = np.rint(targets[touched, 0] + apart * np.cos(angles))
    spots[:, 1] = np.rint(targets[touched, 1] + apart * np.sin(angles))
    free = measure.gaps(spots, targets) >= 0
    return spots[free], touched[free]


def _pair_off(course: Course, discs: Discs, targets: Discs, reach: Length, link: Length) -> dict[int, Path]:
    """A path for each model that gets an enemy of its own, the shortest first. Each ends beside an earlier one."""
    spots, touched = _spots_in_contact(discs[:1], targets)
    distances = np.hypot(discs[:, None, 0] - spots[:, 0], discs[:, None, 1] - spots[:, 1])
    distances[distances > reach] = np.inf
    tries = np.zeros(len(discs), dtype=np.int64)
    beside = np.zeros(len(spots), dtype=np.bool_)
    pairings: dict[int, Path] = {}
    while True:
        open_to = np.where(beside, distances, np.inf) if pairings else distances
        if not np.isfinite(open_to).any():
            return pairings
        model, spot = divmod(int(open_to.argmin()), len(spots))
        if path := _way_to(course, discs[model : model + 1], spots[spot : spot + 1], reach):
            pairings[model] = path
            gaps = measure.gaps(spots, spots[spot : spot + 1])
            beside |= gaps <= link
            distances[model] = np.inf
            distances[:, (gaps < -TOLERANCE // 2) | (touched == touched[spot])] = np.inf
        else:
            distances[model, spot] = np.inf
            tries[model] += 1
            distances[tries == TRIES_FOR_A_MODEL] = np.inf


def _way_to(course: Course, disc: Discs, spot: Discs, reach: Length) -> Path | None:
    x, y = spot[0, :2].tolist()
    [path] = planner.march(course, disc, (x - int(disc[0, 0]), y - int(disc[0, 1])), reach, LOOSE) or [()]
    return path if path[-1:] == ((x, y),) else None
