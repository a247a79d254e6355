"""Puts lost figures into words, for the report and the coach's review."""

from collections import Counter
from collections.abc import Sequence

from wartable.engine.records import Figure, Snapshot
from wartable.engine.words import listed


def named(figures: Sequence[Figure], position: Snapshot) -> str:
    """By unit: "3 of the Spears and Wizard"."""
    counts = Counter(figure.unit for figure in figures)
    names = []
    for unit, count in counts.items():
        record = position.units[unit]
        names.append(record.name if count == record.strength else f"{count} of the {record.name}")
    return listed(names)
