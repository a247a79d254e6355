"""Puts lost figures into words, for the report and the coach's review."""

from collections import Counter
from collections.abc import Sequence

from wartable.engine.records import Figure, Snapshot, Unit
from wartable.engine.words import listed


def named(figures: Sequence[Figure], position: Snapshot) -> str:
    """By unit: "Wizard, 3 of the Spears and all 4 of the Lancers".

    Lone figures come first, where they cannot be read as a part of the count before them.
    """
    counts = Counter(figure.unit for figure in figures)
    records = sorted((position.units[unit] for unit in counts), key=lambda record: record.strength > 1)
    return listed([_part(record, counts[record.id]) for record in records])


def _part(unit: Unit, count: int) -> str:
    if count != unit.strength:
        return f"{count} of the {unit.name}"
    if count == 1:
        return unit.name
    return f"{'both' if count == 2 else f'all {count}'} of the {unit.name}"
