"""Gaps between bases, edge to edge, and whether a group of them holds together."""

from msgspec import Struct

from wartable.geometry import kernels
from wartable.geometry.lengths import FAR, Length, within
from wartable.geometry.shapes import Discs, Integers


class Coherency(Struct, frozen=True):
    """One chain with gaps of at most `link`, in which no two bases are more than `span` apart."""

    link: Length
    span: Length = FAR

    def holds(self, discs: Discs) -> bool:
        link, span = spread(discs)
        return within(link, self.link) and within(span, self.span)

    def no_worse_than(self, discs: Discs) -> "Coherency":
        """These limits, widened to what a group that has come apart can keep."""
        link, span = spread(discs)
        return Coherency(max(self.link, link), max(self.span, span))


LOOSE = Coherency(FAR)
"""For figures that need not keep together."""


def gaps(discs: Discs, others: Discs) -> Integers:
    """The gap from each of `discs` to the nearest of `others`."""
    return kernels.measure.gaps(discs, others)


def gap(discs: Discs, others: Discs) -> Length:
    """The gap between the nearest pair."""
    return min(gaps(discs, others).tolist(), default=FAR)


def group_gaps(discs: Discs, bases: Discs, groups: int, horizon: Length = FAR) -> list[Length]:
    """From `discs` to each group of `bases`; FAR for one that is not on the table. Exact only within `horizon`."""
    found: list[Length] = kernels.measure.group_gaps(discs, bases, groups, horizon).tolist()
    return found


def spread(discs: Discs) -> tuple[Length, Length]:
    """The widest gap in the tightest chain through all the bases, and the gap between the farthest pair."""
    return kernels.measure.spread(discs)


def peel(discs: Discs, preference: Integers, count: int, link: Length) -> list[int]:
    """The indexes of `count` bases to take away, as early in `preference` as leaves the rest in one chain."""
    taken: list[int] = kernels.measure.peel(discs, preference, count, link).tolist()
    return taken
