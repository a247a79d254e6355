"""Lines of sight between bases, past terrain and other bases."""

from enum import IntFlag

from wartable.geometry import kernels
from wartable.geometry.ground import Ground
from wartable.geometry.lengths import Length
from wartable.geometry.shapes import Discs, Flags, Integers


class Opacity(IntFlag):
    """What a piece does to a line of sight."""

    SOLID = 1
    """No line crosses it."""
    DENSE = 2
    """Seen into and out of, but not through."""
    VANTAGE = 4
    """A line from or to a figure on it passes over one obstacle."""
    LOW = 8
    """Seen over, but it screens whoever is behind it."""
    DEEP = 16
    """A line is blocked once it has run more than 3 in through such pieces."""


class Sight:
    """What can be seen on a table. The groups of the two figures at the ends of a line never block it."""

    def __init__(self, bases: Discs, ground: Ground, opacity: Integers) -> None:
        self._table = (bases, ground.edges, ground.boxes, opacity)

    def nearest_seen(self, lookers: Discs, targets: Discs, reach: Length, *, tangents: bool = True) -> Integers:
        """For each looker, the gap to the nearest target within `reach` that it sees, or FAR.

        A target is seen along the line between the centres or, with `tangents`, along either outer tangent.
        """
        return kernels.sight.nearest_seen(lookers, targets, reach, tangents, *self._table)

    def screened(self, lookers: Discs, targets: Discs) -> Flags:
        """For each target, whether something stands between its centre and that of every looker."""
        return kernels.sight.screened(lookers, targets, *self._table)
