"""The terrain of a table, laid out as flat arrays, and which pieces a base stands in or a path touches."""

from collections.abc import Sequence
from enum import IntEnum
from itertools import pairwise

import numpy as np

from wartable.geometry import kernels
from wartable.geometry.shapes import Discs, Flags, Floats, Integers, Path, Piece, legs_of, signed_area


class Footing(IntEnum):
    """How far a base is inside a piece."""

    OUTSIDE = 0
    PARTLY = 1
    MOSTLY = 2
    WHOLLY = 3


class Ground:
    """Terrain pieces, with the arrays that kernels read.

    `edges` has a row for each side of each piece (from x, y, to x, y), all wound the same way. `boxes` has a row for
    each piece: left, top, right, bottom, and the range of its rows in `edges`.
    """

    def __init__(self, pieces: Sequence[Piece]) -> None:
        self.pieces = tuple(pieces)
        edges: list[tuple[int, ...]] = []
        boxes = []
        for piece in pieces:
            outline = piece.outline if signed_area(piece.outline) > 0 else piece.outline[::-1]
            xs, ys = zip(*outline, strict=True)
            boxes.append((min(xs), min(ys), max(xs), max(ys), len(edges), len(edges) + len(outline)))
            edges += [(*a, *b) for a, b in pairwise((*outline, outline[0]))]
        self.edges = np.array(edges, dtype=np.float64).reshape(-1, 4)
        self.boxes = np.array(boxes, dtype=np.int64).reshape(-1, 6)
        self._having: dict[tuple[str, ...], Flags] = {}

    def having(self, *traits: str) -> Flags:
        """For each piece, whether it has any of the traits. The array is shared: do not change it."""
        if traits not in self._having:
            found = [any(trait in piece.traits for trait in traits) for piece in self.pieces]
            self._having[traits] = np.array(found, dtype=np.bool_)
        return self._having[traits]

    def footing(self, discs: Discs) -> Integers:
        """A `Footing` for each base (rows) in each piece (columns)."""
        return kernels.ground.footing(discs, self.edges, self.boxes)

    def touched(self, discs: Discs, paths: Sequence[Path]) -> Flags:
        """Whether any part of each base (rows) moves in each piece (columns)."""
        return self.touched_along(legs_of(discs, paths), len(discs))

    def touched_along(self, legs: Floats, figures: int) -> Flags:
        """The same, for a caller that has the paths' legs already."""
        return kernels.ground.touched(legs, figures, self.edges, self.boxes)
