"""Keeps battles in SQLite, and the recently used ones in memory too."""

import secrets
import sqlite3
import threading
import time
from collections import OrderedDict
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import NamedTuple

from wartable.battles import saves
from wartable.battles.battle import Battle
from wartable.errors import SaveError, WartableError

VERSION = 1
KEPT_IN_MEMORY = 64
LOCKS = 64

_SCHEMA = f"""
CREATE TABLE IF NOT EXISTS battles (
    id TEXT PRIMARY KEY, title TEXT NOT NULL, status TEXT NOT NULL, updated REAL NOT NULL, save BLOB NOT NULL
);
PRAGMA user_version = {VERSION};
"""


class UnknownBattleError(WartableError):
    """No battle has that id."""


class Listing(NamedTuple):
    id: str
    title: str
    status: str


class Store:
    def __init__(self, folder: Path) -> None:
        self._path = folder / "wartable.sqlite3"
        self._recent: OrderedDict[str, Battle] = OrderedDict()
        self._recent_lock = threading.Lock()
        self._locks = [threading.Lock() for _ in range(LOCKS)]
        try:
            folder.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise SaveError(
                f"{folder}: battles cannot be kept there ({error.strerror}). Give another --data."
            ) from None
        with self.database() as database:
            if (version := database.execute("PRAGMA user_version").fetchone()[0]) > VERSION:
                raise SaveError(
                    f"{self._path} is in format {version}; this Wartable reads {VERSION}. Upgrade Wartable."
                )
            database.execute("PRAGMA journal_mode = WAL")
            database.executescript(_SCHEMA)

    @contextmanager
    def database(self) -> Iterator[sqlite3.Connection]:
        try:
            with closing(sqlite3.connect(self._path, timeout=30)) as database, database:
                yield database
        except sqlite3.Error as error:
            raise SaveError(f"{self._path}: the store of battles cannot be used ({error}).") from None

    def add(self, battle: Battle) -> str:
        battle_id = secrets.token_hex(12)
        self._write(battle_id, battle)
        self._remember(battle_id, battle)
        return battle_id

    def listings(self) -> list[Listing]:
        """The latest first."""
        with self.database() as database:
            rows = database.execute("SELECT id, title, status FROM battles ORDER BY updated DESC LIMIT 50")
            return [Listing(*row) for row in rows]

    @contextmanager
    def open(self, battle_id: str) -> Iterator[Battle]:
        """A battle for one caller at a time. Whatever the caller changes is on disk when the block ends."""
        with self._locks[hash(battle_id) % LOCKS]:
            with self._recent_lock:
                battle = self._recent.pop(battle_id, None)
            battle = battle or self._read(battle_id)
            position = battle.position
            try:
                yield battle
                if battle.position != position:
                    self._write(battle_id, battle)
                    position = battle.position
            finally:
                # A change that did not reach the disk is forgotten, so memory never runs ahead of it.
                if battle.position == position:
                    self._remember(battle_id, battle)

    def _remember(self, battle_id: str, battle: Battle) -> None:
        with self._recent_lock:
            self._recent[battle_id] = battle
            if len(self._recent) > KEPT_IN_MEMORY:
                self._recent.popitem(last=False)

    def _read(self, battle_id: str) -> Battle:
        with self.database() as database:
            row = database.execute("SELECT save FROM battles WHERE id = ?", (battle_id,)).fetchone()
        if row is None:
            raise UnknownBattleError("There is no such battle here.")
        return Battle.from_save(saves.decode(row[0], "The stored battle"))

    def _write(self, battle_id: str, battle: Battle) -> None:
        title = " against ".join(army.name for army in battle.state.setup.armies.values())
        status = battle.result.text if battle.result else battle.state.affairs.phase
        row = (battle_id, title, status, time.time(), saves.encode(battle.to_save()))
        with self.database() as database:
            database.execute("INSERT OR REPLACE INTO battles VALUES (?, ?, ?, ?, ?)", row)
