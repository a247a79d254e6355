"""A path as a row of bases a twentieth of an inch apart, for rules that stop a move part of the way along."""

from itertools import accumulate

import numpy as np

from wartable.geometry.lengths import INCH, Length
from wartable.geometry.shapes import OFF_TABLE, Discs, Flags, Path, Point, distance

STEP = INCH // 20


class Trail:
    """`discs[0]` is the start, `discs[i]` is `i` STEPs along, and the last is the end."""

    def __init__(self, start: Point, path: Path, radius: Length) -> None:
        points = (start, *path)
        self._path = path
        self._marks = [0.0, *accumulate(map(distance, points, path))]
        along = np.arange(0, self._marks[-1] + STEP, STEP)
        self.discs: Discs = np.empty((len(along), 4), dtype=np.int64)
        for axis in (0, 1):
            self.discs[:, axis] = start[axis] + np.rint(
                np.interp(along, self._marks, [p[axis] - start[axis] for p in points])
            )
        self.discs[:, 2:] = radius, OFF_TABLE

    @property
    def last(self) -> int:
        return len(self.discs) - 1

    def first(self, flags: Flags) -> int | None:
        """The first index at which something holds."""
        index = int(flags.argmax())
        return index if flags[index] else None

    def until(self, index: int) -> Path:
        """The path, cut short at an index."""
        if index >= self.last:
            return self._path
        passed = tuple(point for point, mark in zip(self._path, self._marks[1:], strict=True) if mark < index * STEP)
        return (*passed, (int(self.discs[index, 0]), int(self.discs[index, 1]))) if index > 0 else ()
