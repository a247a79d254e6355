"""The one SQLite file that holds battles, armies and rule packs."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from wartable.errors import SaveError, WartableError

VERSION = 2

_SCHEMA = f"""
CREATE TABLE IF NOT EXISTS battles (
    id TEXT PRIMARY KEY, red_key TEXT UNIQUE NOT NULL, blue_key TEXT UNIQUE NOT NULL, watch_key TEXT UNIQUE NOT NULL,
    host_role TEXT NOT NULL, title TEXT NOT NULL, status TEXT NOT NULL, updated REAL NOT NULL, save BLOB NOT NULL
);
CREATE TABLE IF NOT EXISTS items (
    id TEXT PRIMARY KEY, kind TEXT NOT NULL, rules TEXT NOT NULL, name TEXT NOT NULL, summary TEXT NOT NULL,
    created REAL NOT NULL, updated REAL NOT NULL, deleted REAL, revision INTEGER NOT NULL, details TEXT NOT NULL,
    content TEXT NOT NULL
);
PRAGMA user_version = {VERSION};
"""


class NotHereError(WartableError):
    """Nothing is kept under that id."""


class StoreError(SaveError):
    """The database cannot be read or written."""


class Database:
    def __init__(self, folder: Path) -> None:
        self._path = folder / "wartable.sqlite3"
        try:
            folder.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise SaveError(f"{folder}: nothing can be kept there ({error.strerror}). Give another --data.") from None
        with self.transaction() as connection:
            if (version := connection.execute("PRAGMA user_version").fetchone()[0]) > VERSION:
                raise SaveError(
                    f"{self._path} is in format {version}; this Wartable reads {VERSION}. Upgrade Wartable."
                )
            connection.execute("PRAGMA journal_mode = WAL")
            connection.executescript(_SCHEMA)
            if version == 1:
                _move_into_the_library(connection)

    @contextmanager
    def transaction(self) -> Iterator[sqlite3.Connection]:
        """What the block wrote is on the disk when it ends, or else none of it is."""
        try:
            with closing(sqlite3.connect(self._path, timeout=30)) as connection, connection:
                connection.execute("PRAGMA synchronous = FULL")
                yield connection
        except sqlite3.Error as error:
            advice = "Free some space." if "full" in str(error) else "It is left as it is; --data names another folder."
            raise StoreError(f"{self._path} cannot be used ({error}). {advice}") from None


def _move_into_the_library(connection: sqlite3.Connection) -> None:
    """Version 1 kept armies and packs in tables of their own."""
    connection.executescript("""
        BEGIN;
        INSERT INTO items
            SELECT id, 'army', rules, name, '', updated, updated, NULL, 1, json_object('points', points), text
            FROM armies;
        INSERT INTO items
            SELECT id, 'pack', rules, name, '', strftime('%s') + rowid / 1e6, strftime('%s') + 0, NULL, 1,
                json_object('in_force', in_force), text
            FROM packs;
        DROP TABLE armies;
        DROP TABLE packs;
        COMMIT;
    """)
