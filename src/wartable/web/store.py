"""Keeps battles in the database, and the recently used ones in memory too."""

import secrets
import threading
import time
from collections import OrderedDict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Literal, NamedTuple, get_args

from wartable.battles import saves
from wartable.battles.battle import Battle
from wartable.web.database import Database, NotHereError

KEPT_IN_MEMORY = 64
LOCKS = 64

Role = Literal["owner", "red", "blue", "watch"]
ROLES: tuple[Role, ...] = get_args(Role)


class Ticket(NamedTuple):
    """What a link opens: a battle, in a role. The battle's id is the owner's key."""

    role: Role
    keys: dict[Role, str]

    @property
    def battle(self) -> str:
        return self.keys["owner"]


class Listing(NamedTuple):
    key: str
    title: str
    status: str


class Store:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._recent: OrderedDict[str, Battle] = OrderedDict()
        self._recent_lock = threading.Lock()
        self._locks = [threading.Lock() for _ in range(LOCKS)]
        self._listeners: set[tuple[str, Callable[[], object]]] = set()

    def add(self, battle: Battle, host_role: Role = "owner") -> str:
        """Returns the key of the role that the host plays it in."""
        keys = {role: secrets.token_hex(12) for role in ROLES}
        with self._database.transaction() as connection:
            row = (*keys.values(), host_role, *_summary(battle))
            connection.execute("INSERT INTO battles VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", row)
        self._remember(keys["owner"], battle)
        return keys[host_role]

    def ticket(self, key: str) -> Ticket:
        query = """SELECT id, red_key, blue_key, watch_key FROM battles
                   WHERE id = :key OR red_key = :key OR blue_key = :key OR watch_key = :key"""
        with self._database.transaction() as connection:
            row = connection.execute(query, {"key": key}).fetchone()
        if row is None:
            raise NotHereError("There is no such battle here.")
        return Ticket(ROLES[row.index(key)], dict(zip(ROLES, row, strict=True)))

    def listings(self) -> list[Listing]:
        """The latest first."""
        query = """SELECT CASE host_role WHEN 'red' THEN red_key WHEN 'blue' THEN blue_key ELSE id END, title, status
                   FROM battles ORDER BY updated DESC LIMIT 200"""
        with self._database.transaction() as connection:
            return [Listing(*row) for row in connection.execute(query)]

    @contextmanager
    def open(self, battle_id: str) -> Iterator[Battle]:
        """A battle for one caller at a time. Whatever the caller changes is on disk when the block ends."""
        with self._locks[hash(battle_id) % LOCKS]:
            with self._recent_lock:
                battle = self._recent.pop(battle_id, None)
            battle = battle or self._read(battle_id)
            stored = _revision(battle)
            try:
                yield battle
                if _revision(battle) != stored:
                    self._write(battle_id, battle)
                    stored = _revision(battle)
                    self._announce(battle_id)
            finally:
                # A change that did not reach the disk is forgotten, so memory never runs ahead of it.
                if _revision(battle) == stored:
                    self._remember(battle_id, battle)

    @contextmanager
    def listening(self, battle_id: str, listener: Callable[[], object]) -> Iterator[None]:
        """Within the block, the listener is called, from any thread, after each change to the battle."""
        self._listeners.add((battle_id, listener))
        try:
            yield
        finally:
            self._listeners.discard((battle_id, listener))

    def _announce(self, battle_id: str) -> None:
        for heard, listener in self._listeners.copy():
            if heard == battle_id:
                listener()

    def _remember(self, battle_id: str, battle: Battle) -> None:
        with self._recent_lock:
            self._recent[battle_id] = battle
            if len(self._recent) > KEPT_IN_MEMORY:
                self._recent.popitem(last=False)

    def _read(self, battle_id: str) -> Battle:
        with self._database.transaction() as connection:
            (save,) = connection.execute("SELECT save FROM battles WHERE id = ?", (battle_id,)).fetchone()
        return Battle.from_save(saves.decode(save, "The stored battle"))

    def _write(self, battle_id: str, battle: Battle) -> None:
        with self._database.transaction() as connection:
            change = "UPDATE battles SET title = ?, status = ?, updated = ?, save = ? WHERE id = ?"
            connection.execute(change, (*_summary(battle), battle_id))


def _revision(battle: Battle) -> object:
    return battle.position, battle.own_dice, battle.orders, battle.undo_wanted_by


def _summary(battle: Battle) -> tuple[str, str, float, bytes]:
    state = battle.state
    title = " against ".join(army.name for army in state.setup.armies.values())
    status = f"{state.ruleset.title}. {battle.result.text if battle.result else state.affairs.phase}"
    return title, status, time.time(), saves.encode(battle.to_save())
