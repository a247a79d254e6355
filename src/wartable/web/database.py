"""The one SQLite file that holds battles, armies and rule packs."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from wartable.errors import SaveError, WartableError

VERSION = 1

_SCHEMA = f"""
CREATE TABLE IF NOT EXISTS battles (
    id TEXT PRIMARY KEY, red_key TEXT UNIQUE NOT NULL, blue_key TEXT UNIQUE NOT NULL, watch_key TEXT UNIQUE NOT NULL,
    host_role TEXT NOT NULL, title TEXT NOT NULL, status TEXT NOT NULL, updated REAL NOT NULL, save BLOB NOT NULL
);
CREATE TABLE IF NOT EXISTS armies (
    id TEXT PRIMARY KEY, rules TEXT NOT NULL, name TEXT NOT NULL, points INTEGER, updated REAL NOT NULL,
    text TEXT NOT NULL
);
CREATE TABLE IF NOT EXISTS packs (
    id TEXT PRIMARY KEY, rules TEXT NOT NULL, name TEXT NOT NULL, in_force INTEGER NOT NULL, text TEXT NOT NULL,
    UNIQUE (rules, name)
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
