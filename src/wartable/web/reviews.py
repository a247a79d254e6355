"""Keeps the coach's review of each battle, and reports on one that is being made."""

from collections.abc import Generator, Iterator

import msgspec
from msgspec import Struct

from wartable.battles.reviewing import Review
from wartable.errors import WartableError
from wartable.web.database import Database


class Progress(Struct, omit_defaults=True):
    """The share that is `done`. The last report has the `review`, or else an `error`."""

    done: float
    review: Review | None = None
    error: str = ""


def reports(database: Database, battle: str, position: int, work: Generator[float, None, Review]) -> Iterator[Progress]:
    """The work goes on only while somebody reads. It is not done at all if that position's review has been kept."""
    review = _kept(database, battle, position)
    try:
        while review is None:
            try:
                yield Progress(next(work))
            except StopIteration as finished:
                review = finished.value
                _keep(database, battle, position, finished.value)
    except WartableError as error:
        yield Progress(1, error=str(error))
    else:
        yield Progress(1, review)


def _kept(database: Database, battle: str, position: int) -> Review | None:
    with database.transaction() as connection:
        query = "SELECT review FROM reviews WHERE battle = ? AND position = ?"
        row = connection.execute(query, (battle, position)).fetchone()
    try:
        return msgspec.json.decode(row[0], type=Review) if row else None
    except ValueError:  # another release's, which can be made again
        return None


def _keep(database: Database, battle: str, position: int, review: Review) -> None:
    with database.transaction() as connection:
        row = battle, position, msgspec.json.encode(review)
        connection.execute("INSERT OR REPLACE INTO reviews VALUES (?, ?, ?)", row)
