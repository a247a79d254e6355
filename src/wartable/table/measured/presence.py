"""Which of a group's models are in which pieces of terrain."""

from collections.abc import Container, Sequence

from wartable.engine.records import FigureId
from wartable.geometry.shapes import Flags

Presence = list[tuple[int, int]]
"""A model's place in its group, and a piece that it is in, by model and then by piece. Most models are in none."""


def presence(flags: Flags) -> Presence:
    """Reads flags that have a row for each model and a column for each piece."""
    models, pieces = flags.nonzero()
    return list(zip(models.tolist(), pieces.tolist(), strict=True))


def those_in(figures: Sequence[FigureId], present: Presence, pieces: Container[int]) -> list[FigureId]:
    """Those of the group's figures that are in any of some pieces."""
    return list({figures[model]: None for model, piece in present if piece in pieces})
