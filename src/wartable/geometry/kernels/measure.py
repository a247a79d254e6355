"""Kernels for `geometry.measure`."""

import numpy as np

from wartable.geometry.kernels.compiling import inner, kernel
from wartable.geometry.kernels.lines import box_round, disc_gap
from wartable.geometry.lengths import FAR, TOLERANCE
from wartable.geometry.shapes import Discs, Flags, Integers


@kernel
def gaps(discs: Discs, others: Discs) -> Integers:
    found = np.empty(len(discs), np.int64)
    for i in range(len(discs)):
        nearest = float(FAR)
        for j in range(len(others)):
            nearest = min(nearest, disc_gap(discs, i, others, j))
        found[i] = round(nearest)
    return found


@kernel
def group_gaps(discs: Discs, bases: Discs, groups: int, horizon: int) -> Integers:
    left, top, right, bottom = box_round(discs)
    found = np.empty(groups, np.int64)
    found[:] = FAR
    for j in range(len(bases)):
        group = bases[j, 3]
        least = max(left - bases[j, 0], bases[j, 0] - right, top - bases[j, 1], bases[j, 1] - bottom) - bases[j, 2]
        if group >= 0 and least <= horizon:
            nearest = float(found[group])
            for i in range(len(discs)):
                nearest = min(nearest, disc_gap(discs, i, bases, j))
            found[group] = round(nearest)
    return found


@inner
def widest_link(discs: Discs, absent: Flags) -> float:
    """The longest edge of a minimum spanning tree, by Prim's method."""
    joined = absent.copy()
    nearest = np.empty(len(discs))
    nearest[:] = FAR
    widest = 0.0
    for turn in range(len(discs)):
        best = -1
        for i in range(len(discs)):
            if not joined[i] and (best < 0 or nearest[i] < nearest[best]):
                best = i
        if best < 0:
            break
        joined[best] = True
        if turn > 0:
            widest = max(widest, nearest[best])
        for i in range(len(discs)):
            if not joined[i]:
                nearest[i] = min(nearest[i], disc_gap(discs, i, discs, best))
    return widest


@kernel
def spread(discs: Discs) -> tuple[int, int]:
    span = 0.0
    for i in range(len(discs)):
        for j in range(i):
            span = max(span, disc_gap(discs, i, discs, j))
    return round(widest_link(discs, np.zeros(len(discs), np.bool_))), round(span)


@kernel
def peel(discs: Discs, preference: Integers, count: int, link: int) -> Integers:
    absent = np.zeros(len(discs), np.bool_)
    taken = np.empty(count, np.int64)
    for turn in range(count):
        allowed = max(float(link + TOLERANCE), widest_link(discs, absent))
        choice = -1
        for i in preference:
            if absent[i]:
                continue
            absent[i] = True
            holds = widest_link(discs, absent) <= allowed
            absent[i] = False
            if holds or choice < 0:
                choice = i
            if holds:
                break
        absent[choice] = True
        taken[turn] = choice
    return taken
