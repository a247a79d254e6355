"""The library: everything that a player keeps, named, dated and searchable. What is deleted can be brought back."""

import secrets
import sqlite3
import time
from collections.abc import Mapping
from typing import Any, ClassVar, Literal, NamedTuple

import msgspec
from msgspec import Struct

from wartable.errors import WartableError
from wartable.web.database import Database, NotHereError

Kind = Literal["battle", "army", "book", "pack", "mission", "table", "run"]

LONGEST_NAME = 200
_COLUMNS = "id, kind, rules, name, summary, created, updated, deleted, revision, details"


class OutdatedError(WartableError):
    """A write that was made from an older version than the one that is kept."""


class Item(Struct, frozen=True):
    """One kept thing, without its content. `revision` rises with each change; `details` are its kind's own."""

    id: str
    kind: Kind
    rules: str
    name: str
    summary: str
    created: float
    updated: float
    deleted: float | None
    revision: int
    details: dict[str, Any]


class File(NamedTuple):
    name: str
    content: bytes
    media_type: str


class Library:
    def __init__(self, database: Database) -> None:
        self.database = database

    def add(
        self,
        kind: Kind,
        rules: str,
        name: str,
        content: str,
        *,
        summary: str = "",
        details: Mapping[str, Any] | None = None,
        item_id: str | None = None,
    ) -> Item:
        """A request that names its `item_id` can be sent twice, and adds one thing."""
        item_id = item_id or secrets.token_hex(8)
        with self.database.transaction() as connection:
            insert(connection, item_id, kind, rules, name, content, summary, details or {})
            return _item(connection, item_id, kind)

    def item(self, item_id: str, kind: Kind | None = None) -> Item:
        """The item, even if it has been deleted."""
        with self.database.transaction() as connection:
            return _item(connection, item_id, kind)

    def present(self, item_id: str, kind: Kind | None = None) -> Item:
        """The item, unless it has been deleted."""
        item = self.item(item_id, kind)
        if item.deleted:
            raise NotHereError(f"{item.name} has been deleted. The library can bring it back.")
        return item

    def content(self, item_id: str, kind: Kind | None = None) -> str:
        with self.database.transaction() as connection:
            _item(connection, item_id, kind)
            return str(connection.execute("SELECT content FROM items WHERE id = ?", (item_id,)).fetchone()[0])

    def find(
        self, kind: Kind | None = None, rules: str | None = None, words: str = "", *, deleted: bool = False
    ) -> list[Item]:
        """The latest first. Each of the `words` is in the name or the summary, in any letter case."""
        query = f"""SELECT {_COLUMNS} FROM items
                    WHERE kind = coalesce(?, kind) AND rules = coalesce(?, rules) AND (deleted IS NOT NULL) = ?
                    ORDER BY coalesce(deleted, updated) DESC"""
        with self.database.transaction() as connection:
            items = [_from_row(row) for row in connection.execute(query, (kind, rules, deleted))]
        wanted = words.casefold().split()
        return [item for item in items if all(word in f"{item.name} {item.summary}".casefold() for word in wanted)]

    def change(
        self,
        item_id: str,
        *,
        revision: int | None = None,
        name: str | None = None,
        content: str | None = None,
        summary: str | None = None,
        details: Mapping[str, Any] | None = None,
    ) -> Item:
        """What is not given stays. With a `revision`, the change is refused if a later one is kept."""
        statement = """UPDATE items SET name = coalesce(?, name), content = coalesce(?, content),
                           summary = coalesce(?, summary), details = json_patch(details, ?),
                           updated = ?, revision = revision + 1
                       WHERE id = ? AND revision = coalesce(?, revision)"""
        values = (name, content, summary, _json(details or {}), time.time(), item_id, revision)
        with self.database.transaction() as connection:
            changed = connection.execute(statement, values).rowcount
            item = _item(connection, item_id)
        if not changed:
            raise OutdatedError(f"{item.name} has been changed somewhere else since it was opened here.")
        return item

    def delete(self, item_id: str) -> None:
        with self.database.transaction() as connection:
            connection.execute("UPDATE items SET deleted = coalesce(deleted, ?) WHERE id = ?", (time.time(), item_id))

    def restore(self, item_id: str) -> None:
        with self.database.transaction() as connection:
            connection.execute("UPDATE items SET deleted = NULL WHERE id = ?", (item_id,))


class Section:
    """The things of one kind. It knows what to do with their content, which the library does not read."""

    kind: ClassVar[Kind]

    def __init__(self, library: Library) -> None:
        self.library = library

    def link(self, item: Item) -> str:
        """The page that opens it."""
        raise NotImplementedError

    def file(self, item: Item) -> File:
        raise NotImplementedError

    def rename(self, item: Item, name: str) -> Item:
        return self.library.change(item.id, name=name)

    def copy(self, item: Item, name: str, item_id: str | None = None) -> Item:
        content = self.library.content(item.id)
        return self.library.add(
            self.kind, item.rules, name, content, summary=item.summary, details=item.details, item_id=item_id
        )

    def delete(self, item: Item) -> None:
        self.library.delete(item.id)

    def restore(self, item: Item) -> None:
        self.library.restore(item.id)


def insert(
    connection: sqlite3.Connection,
    item_id: str,
    kind: Kind,
    rules: str,
    name: str,
    content: str,
    summary: str,
    details: Mapping[str, Any],
) -> bool:
    """Adds an item within the caller's transaction. False if that id was there already."""
    now = time.time()
    row = (item_id, kind, rules, name, summary, now, now, None, 1, _json(details), content)
    return connection.execute("INSERT OR IGNORE INTO items VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", row).rowcount > 0


def touch(connection: sqlite3.Connection, item_id: str, summary: str) -> None:
    """Notes, within the caller's transaction, that an item has changed."""
    statement = "UPDATE items SET summary = ?, updated = ?, revision = revision + 1 WHERE id = ?"
    connection.execute(statement, (summary, time.time(), item_id))


def _json(details: Mapping[str, Any]) -> str:
    return msgspec.json.encode(details).decode()


def _from_row(row: tuple[Any, ...]) -> Item:
    return Item(*row[:-1], msgspec.json.decode(row[-1]))  # type: ignore[call-arg]


def _item(connection: sqlite3.Connection, item_id: str, kind: Kind | None = None) -> Item:
    query = f"SELECT {_COLUMNS} FROM items WHERE id = ? AND kind = coalesce(?, kind)"
    row = connection.execute(query, (item_id, kind)).fetchone()
    if row is None:
        raise NotHereError(f"There is no such {kind or 'thing'} here.")
    return _from_row(row)
