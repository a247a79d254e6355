"""The one SQLite file that holds the library and its battles."""

import sqlite3
import tempfile
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from wartable.errors import SaveError, WartableError

VERSION = 2
BACKUP = "wartable-format-1.sqlite3"

_SCHEMA = """
CREATE TABLE items (
    id TEXT PRIMARY KEY, kind TEXT NOT NULL, rules TEXT NOT NULL, name TEXT NOT NULL, summary TEXT NOT NULL,
    created REAL NOT NULL, updated REAL NOT NULL, deleted REAL, revision INTEGER NOT NULL, details TEXT NOT NULL,
    content TEXT NOT NULL
);
CREATE TABLE tickets (
    id TEXT PRIMARY KEY, red_key TEXT UNIQUE NOT NULL, blue_key TEXT UNIQUE NOT NULL, watch_key TEXT UNIQUE NOT NULL,
    host_role TEXT NOT NULL
);
CREATE TABLE first_saves (battle TEXT PRIMARY KEY, save BLOB NOT NULL);
CREATE TABLE heads (battle TEXT PRIMARY KEY, revision INTEGER NOT NULL, head BLOB);
CREATE TABLE records (
    battle TEXT NOT NULL, number INTEGER NOT NULL, record BLOB NOT NULL, PRIMARY KEY (battle, number)
) WITHOUT ROWID;
CREATE TABLE reviews (battle TEXT PRIMARY KEY, position INTEGER NOT NULL, review BLOB NOT NULL);
CREATE TABLE odds_links (key TEXT PRIMARY KEY, digest TEXT UNIQUE NOT NULL, link BLOB NOT NULL);
"""

_FROM_VERSION_1 = """
INSERT INTO items
    SELECT id, 'army', rules, name, '', updated, updated, NULL, 1, json_object('points', points), text FROM armies;
INSERT INTO items
    SELECT id, 'pack', rules, name, '', strftime('%s') - 1 + rowid / 1e6, strftime('%s') + 0, NULL, 1,
        json_object('in_force', in_force), text
    FROM packs;
INSERT INTO items
    SELECT id, 'battle',
        CASE WHEN json_valid(CAST(save AS TEXT)) THEN coalesce(json_extract(CAST(save AS TEXT), '$.rules'), '')
            ELSE '' END,
        title, status, updated, updated, NULL, 1,
        json_object('key', CASE host_role WHEN 'red' THEN red_key WHEN 'blue' THEN blue_key ELSE id END), ''
    FROM battles;
INSERT INTO tickets SELECT id, red_key, blue_key, watch_key, host_role FROM battles;
INSERT INTO first_saves SELECT id, save FROM battles;
INSERT INTO heads SELECT id, 0, NULL FROM battles;
DROP TABLE armies;
DROP TABLE packs;
DROP TABLE battles;
"""


class NotHereError(WartableError):
    """Nothing is kept under that id."""


class StoreError(SaveError):
    """The database cannot be read or written."""


class Database:
    """Threads take turns at one connection. Closing it would copy the write-ahead log into the file each time."""

    def __init__(self, folder: Path) -> None:
        self._path = folder / "wartable.sqlite3"
        self._lock = threading.RLock()
        self._connection: sqlite3.Connection | None = None
        make_folder(folder)
        try:
            self._bring_up_to_date()
        except SaveError:
            self.close()
            raise

    @contextmanager
    def transaction(self) -> Iterator[sqlite3.Connection]:
        """What the block wrote is on the disk when it ends, or else none of it is."""
        try:
            with self._lock:
                self._connection = self._connection or self._connect()
                with self._connection:
                    yield self._connection
        except sqlite3.Error as error:
            raise StoreError(self._explain(error)) from None

    def copy(self) -> bytes:
        """The whole database as one file. The file on the disk lacks whatever is still in its write-ahead log."""
        try:
            with tempfile.TemporaryDirectory() as folder:
                path = Path(folder, self._path.name)
                with closing(sqlite3.connect(path)) as copy, self._lock:
                    self._connection = self._connection or self._connect()
                    self._connection.backup(copy)
                return path.read_bytes()
        except (OSError, sqlite3.Error) as error:
            raise StoreError(f"No backup could be made ({error}). The library is as it was.") from None

    def close(self) -> None:
        """A later transaction opens the file again."""
        with self._lock:
            if self._connection:
                self._connection.close()
            self._connection = None

    def _connect(self, locking: str = "NORMAL") -> sqlite3.Connection:
        connection = sqlite3.connect(self._path, timeout=30, check_same_thread=False)
        try:
            connection.executescript(f"PRAGMA locking_mode = {locking}; PRAGMA synchronous = FULL;")
        except sqlite3.Error as error:
            connection.close()
            # A full disk has no room for the log's shared index. A connection that shares nothing needs none.
            if locking == "NORMAL" and _cause(error).startswith("SQLITE_IOERR_SHM"):
                return self._connect("EXCLUSIVE")
            raise
        return connection

    def _bring_up_to_date(self) -> None:
        with self.transaction() as connection:
            (version,) = connection.execute("PRAGMA user_version").fetchone()
            if version > VERSION:
                raise SaveError(
                    f"{self._path} is in format {version}; this Wartable reads {VERSION}. Upgrade Wartable."
                )
            if version == VERSION:
                return
            script = _SCHEMA
            if version == 1:
                with closing(sqlite3.connect(self._path.with_name(BACKUP))) as backup:
                    connection.backup(backup)
                script += _FROM_VERSION_1
            connection.execute("PRAGMA journal_mode = WAL")
            connection.executescript(f"BEGIN IMMEDIATE; {script} PRAGMA user_version = {VERSION}; COMMIT;")

    def _explain(self, error: sqlite3.Error) -> str:
        if _cause(error).startswith(("SQLITE_FULL", "SQLITE_IOERR_WRITE", "SQLITE_IOERR_SHMSIZE")):
            return (
                f"That was not kept: the disk that holds {self._path.parent} is full, or takes no more. "
                "Free some space, and try again. Everything that was kept before is safe."
            )
        return f"{self._path} cannot be used ({error}). It is left as it is; --data names another folder."


def make_folder(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise SaveError(f"{folder}: nothing can be kept there ({error.strerror}). Give another --data.") from None


def _cause(error: sqlite3.Error) -> str:
    """Errors that Python raises itself have no name."""
    return getattr(error, "sqlite_errorname", "")
