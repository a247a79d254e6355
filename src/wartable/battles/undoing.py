"""Finds the answer that an undo takes back. It reads only the history, so undo outlives a reload."""

from collections.abc import Sequence
from typing import NamedTuple

from wartable.battles.history import NOTICES, UMPIRE, UNDO, Record
from wartable.engine.answers import Advice, Chosen, Input, Thrown, Told
from wartable.engine.events import Line
from wartable.engine.sides import SIDES, Side
from wartable.engine.words import counted, listed
from wartable.table.asked.play import possibility
from wartable.table.asked.question import NO


class UndoPoint(NamedTuple):
    """The step to run again, as an index of the history, and what was on its tape before the answer.

    It is `free` if nothing has been learnt since: no die has been rolled, and nobody else has answered.
    """

    record: int
    tape: tuple[Input, ...]
    side: Side | None
    free: bool


def is_roll(entry: Input) -> bool:
    return isinstance(entry, Thrown) or isinstance(entry.answer, Thrown)


def last_answer(history: Sequence[Record], tape: Sequence[Input], side: Side | None) -> UndoPoint | None:
    """`tape` is that of the step under way. An umpire's edit counts as an answer of everyone's."""
    free = True
    for index in range(len(history), -1, -1):
        if index < len(history) and history[index].step == UMPIRE:
            return UndoPoint(index, (), None, free=False)
        inputs = history[index].inputs if index < len(history) else tape
        for place, entry in reversed(list(enumerate(inputs))):
            if isinstance(entry, Advice) and entry.by and side in (entry.by, None):
                if entry.joined:
                    continue
                return UndoPoint(index, tuple(inputs[:place]), entry.by, free and not is_roll(entry))
            free = False
    return None


def retraction(history: Sequence[Record], tape: Sequence[Input], by: Side) -> UndoPoint | None:
    """Where the computer last chose, with a tape that rules that choice out. None if dice have been rolled since."""
    for index in range(len(history), -1, -1):
        inputs = history[index].inputs if index < len(history) else tape
        for place, entry in reversed(list(enumerate(inputs))):
            if isinstance(entry, Thrown) or is_roll(entry):
                return None
            if isinstance(entry.answer, Chosen) and not entry.by:
                ruled_out = Advice(Told({possibility(entry.to, entry.answer): NO}), by=by)
                return UndoPoint(index, (*inputs[:place], ruled_out), by, free=True)
    return None


def losses(history: Sequence[Record], point: UndoPoint) -> str:
    """What going back to the point drops, in words. The last record is that of the step under way."""
    dropped = history[point.record :]
    inputs = [entry for record in dropped for entry in record.inputs][len(point.tape) :]
    answers = [entry.by for entry in inputs if isinstance(entry, Advice) and not (is_roll(entry) or entry.joined)]
    cards = [line.card.face for record in dropped for line in record.lines if line.card]
    rolls = sum(map(is_roll, inputs)) - len(cards)
    parts = [f"{counted(answers.count(side), 'answer')} by {side.title()}" for side in SIDES if side in answers]
    if point.side is None:
        parts.insert(0, "the umpire's edit")
    if rolls > 0:
        parts.append(counted(rolls, "roll"))
    if cards:
        parts.append(f"the {'card' if len(cards) == 1 else 'cards'} {' '.join(cards)}")
    return listed(parts)


def undo_notices(dropped: Sequence[Record], point: UndoPoint) -> list[Record]:
    """What stays in the log when records are dropped: every undo that was not free, and each use of the coach."""
    earlier = [record for record in dropped if record.step in NOTICES]
    if point.free:
        return earlier
    text = (
        f"Undo: {point.side.title()} took an answer back, with the dice and replies that followed it."
        if point.side
        else "Undo: the umpire's edit was taken back, with all that followed it."
    )
    return [*earlier, Record(UNDO, lines=(Line(text, point.side, "action"),))]
