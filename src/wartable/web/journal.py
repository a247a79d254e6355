"""A battle's rows in the database, laid out so that an answer writes only what it changed.

They are the save that the battle arrived as, which is never written again; a row for each record of history since;
and a small head, with the rest of what can change.
"""

import sqlite3
from collections.abc import Sequence
from typing import NamedTuple

import msgspec
from msgspec import Raw, Struct
from msgspec.structs import asdict, replace

from wartable.battles import history, saves, soundness
from wartable.battles.history import Record
from wartable.battles.saves import Save
from wartable.engine.answers import Input
from wartable.engine.events import Line
from wartable.engine.records import Snapshot
from wartable.engine.sides import Side
from wartable.errors import SaveError
from wartable.web.library import Item, Library, OutdatedError

# A battle is over when its agenda is empty. The agenda is in its head, or else in the save that it arrived as.
_STEPS_LEFT = """
    SELECT CASE WHEN json_valid(document) THEN json_array_length(document, path) END
    FROM (SELECT CAST(coalesce(head, save) AS TEXT) AS document,
                 CASE WHEN head IS NULL THEN '$.agenda' ELSE '$[1].agenda' END AS path
          FROM heads JOIN first_saves USING (battle) WHERE battle = ?)"""


class Head(Struct, frozen=True):
    """Each field is the save's of that name. The `checkpoint` is left out when the history leads to it."""

    own_dice: bool
    table_rolls_for: tuple[Side, ...]
    orders: dict[Side, tuple[str, ...]]
    undo_wanted_by: Side | None
    undo_refused_to: Side | None
    position: int
    epoch: int
    checkpoint: Snapshot | None
    agenda: tuple[Raw, ...]
    steps_run: int
    tape: tuple[Input, ...]
    pending: tuple[Line, ...]
    metric: bool = False


class Stored(NamedTuple):
    """What the database holds of a battle. The `revision` rises with each write."""

    revision: int
    history: Sequence[Record]


class Change(NamedTuple):
    """The `records` take the place of all but the first `kept` of the history."""

    kept: int
    records: list[bytes]
    head: bytes


def begin(connection: sqlite3.Connection, battle_id: str, save: bytes) -> None:
    connection.execute("INSERT INTO first_saves VALUES (?, ?)", (battle_id, save))
    connection.execute("INSERT INTO heads VALUES (?, 0, NULL)", (battle_id,))


def revision(connection: sqlite3.Connection, battle_id: str) -> int:
    return int(connection.execute("SELECT revision FROM heads WHERE battle = ?", (battle_id,)).fetchone()[0])


def is_under_way(library: Library, battle: Item) -> bool:
    """Whether the battle has steps left, found without opening it. A damaged one counts as over."""
    with library.database.transaction() as connection:
        row = connection.execute(_STEPS_LEFT, (battle.id,)).fetchone()
    return bool(row and row[0])


def read(connection: sqlite3.Connection, battle_id: str) -> tuple[int, Save]:
    """Its revision, and the battle as it stands."""
    connection.execute("BEGIN")
    query = "SELECT revision, head, save FROM heads JOIN first_saves USING (battle) WHERE battle = ?"
    number, head, first = connection.execute(query, (battle_id,)).fetchone()
    save = saves.parse(first, "The stored battle")
    if head is None:
        return number, save
    rows = connection.execute("SELECT number, record FROM records WHERE battle = ? ORDER BY number", (battle_id,))
    try:
        return number, _joined(save, rows.fetchall(), head)
    except ValueError as error:
        raise SaveError(f"The stored battle is damaged ({error}).") from None


def _joined(first: Save, rows: list[tuple[int, bytes]], written_head: bytes) -> Save:
    length, head = msgspec.json.decode(written_head, type=tuple[int, Head])
    inherited = first.history[: rows[0][0] if rows else length]
    records = (*inherited, *(msgspec.json.decode(record, type=Record) for _, record in rows))
    if len(records) != length:
        raise ValueError("part of its history is missing")
    checkpoint = head.checkpoint or history.replayed(first.opening, records)
    soundness.check(first.scenario, first.opening, records, checkpoint)
    return replace(first, history=records, **asdict(replace(head, checkpoint=checkpoint)))


def change(stored: Stored, save: Save) -> Change:
    """What is to be written. It is read back first, so that nothing is stored that could not be opened."""
    kept = _shared(stored.history, save.history)
    before = history.replayed(save.opening, save.history[:kept])
    head = Head(**{name: getattr(save, name) for name in Head.__struct_fields__})
    if history.replayed(before, save.history[kept:]) == save.checkpoint:
        head = replace(head, checkpoint=None)
    try:
        records = [msgspec.json.encode(record) for record in save.history[kept:]]
        written_head = msgspec.json.encode((len(save.history), head))
        msgspec.json.decode(written_head, type=tuple[int, Head])
        read_back = [msgspec.json.decode(record, type=Record) for record in records]
        soundness.check(save.scenario, before, read_back, save.checkpoint)
    except ValueError as error:
        raise SaveError(f"That was not done, as the battle could not be opened again after it ({error}).") from None
    return Change(kept, records, written_head)


def _shared(old: Sequence[Record], new: Sequence[Record]) -> int:
    """How many records both histories begin with."""
    for number, (one, another) in enumerate(zip(old, new, strict=False)):
        if one is not another:
            return number
    return min(len(old), len(new))


def write(connection: sqlite3.Connection, battle_id: str, stored: Stored, made: Change) -> None:
    """Refused if anyone else has written since the battle was read."""
    statement = "UPDATE heads SET revision = revision + 1, head = ? WHERE battle = ? AND revision = ?"
    if not connection.execute(statement, (made.head, battle_id, stored.revision)).rowcount:
        raise OutdatedError("The battle has moved on since that was sent.")
    connection.execute("DELETE FROM records WHERE battle = ? AND number >= ?", (battle_id, made.kept))
    rows = [(battle_id, number, record) for number, record in enumerate(made.records, made.kept)]
    connection.executemany("INSERT INTO records VALUES (?, ?, ?)", rows)
