"""Who is in melee with whom, where figures act singly. The players say whom each figure meets when it moves."""

from collections.abc import Collection, Sequence

from wartable.engine.records import Fact, FigureId
from wartable.engine.state import State, per_layout
from wartable.table.asked import places
from wartable.table.asked.notebook import notebook_of

_KEY = "meets "


def note(state: State, figure: FigureId, met: Sequence[FigureId], among: Collection[FigureId]) -> None:
    """Call it once the figure has moved. Of those `among`, it now meets just these."""
    asked_about = f"{sum(1 << each for each in among):x}"
    notebook_of(state).facts[f"{_KEY}{figure}"] = Fact(tuple(met), asked_about, (figure,))
    state.forget_the_table()


def is_a_contact(key: str) -> bool:
    """Whether the fact with that key says whom a figure meets."""
    return key.startswith(_KEY)


def have_met(state: State, one: FigureId, another: FigureId) -> bool | None:
    """Whether two figures meet, by what was said of the later to move. None if that was not asked about the other."""
    said = _said(state)
    if one not in said or another not in said:
        return None
    if said[one][0] < said[another][0]:
        one, another = another, one
    _, asked_about, met = said[one]
    return another in met if asked_about >> another & 1 else None


@per_layout
def _said(state: State) -> dict[FigureId, tuple[int, int, tuple[int, ...]]]:
    """For each figure: when it moved, the bits of those that it was asked about, and those that it met."""
    facts = [fact for key, fact in notebook_of(state).facts.items() if is_a_contact(key)]
    return {
        fact.about[0]: (places.order_of(state.figures[fact.about[0]].at), int(fact.stamp, 16), fact.answer)
        for fact in facts
    }
