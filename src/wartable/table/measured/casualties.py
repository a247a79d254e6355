"""A player's choice of casualties from a unit that must stay in one piece."""

from collections.abc import Collection, Sequence

import numpy as np

from wartable.engine.prompts import Pick, Refusal
from wartable.engine.records import FigureId, UnitId
from wartable.engine.state import State
from wartable.engine.words import counted
from wartable.geometry import measure
from wartable.geometry.lengths import Length, over


def casualty_prompt(
    state: State,
    unit: UnitId,
    among: Sequence[FigureId],
    count: int,
    attacker: UnitId | None,
    link: Length,
    gone: Collection[FigureId],
    kept: Collection[FigureId],
) -> Pick:
    record = state.units[unit]
    rest = [figure for figure in record.figures if figure not in gone]
    discs = state.bases.take(rest, axis=0)
    gaps = [0] * len(rest) if attacker is None else measure.gaps(discs, state.discs(attacker)).tolist()
    preference = sorted(map(rest.index, among), key=lambda i: (rest[i] in kept, -gaps[i], -i))
    suggested = tuple(rest[i] for i in measure.peel(discs, np.array(preference), count, link))

    def widest_gap(picked: Sequence[FigureId]) -> Length:
        return measure.spread(state.bases.take([figure for figure in rest if figure not in picked], axis=0))[0]

    def judge(picked: tuple[FigureId, ...]) -> Refusal | None:
        if picked != suggested and over(widest_gap(picked), max(link, widest_gap(suggested))):
            return Refusal("That would break the unit in two, and there is a way not to.", "Coherency")
        return None

    return Pick(
        side=record.controller,
        topic="casualties",
        title=f"{record.name}: remove {counted(count, 'model')}",
        hint="Any of its models may fall, even those that were out of reach.",
        unit=unit,
        among=among,
        count=count,
        suggested=suggested,
        judge=judge,
    )
