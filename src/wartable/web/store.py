"""Keeps battles in the database, and the recently used ones in memory too."""

import secrets
import threading
from collections import OrderedDict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Literal, NamedTuple, get_args

from wartable.battles import saves
from wartable.battles.battle import Battle
from wartable.engine.sides import Side
from wartable.web import journal
from wartable.web.database import NotHereError
from wartable.web.journal import Stored
from wartable.web.library import File, Item, Library, Section, insert, touch

KEPT_IN_MEMORY = 64
LOCKS = 64

Role = Literal["owner", "red", "blue", "watch"]
ROLES: tuple[Role, ...] = get_args(Role)


class Ticket(NamedTuple):
    """What a link opens: a battle, in a role. The battle's id is the owner's key."""

    role: Role
    keys: dict[Role, str]
    host_role: Role

    @property
    def battle(self) -> str:
        return self.keys["owner"]


class Store(Section):
    """A battle's details hold the `key` that the host plays it by. Its content is in rows of its own: see `journal`."""

    kind = "battle"

    def __init__(self, library: Library) -> None:
        super().__init__(library)
        self._database = library.database
        self._recent: OrderedDict[str, tuple[Battle, Stored]] = OrderedDict()
        self._recent_lock = threading.Lock()
        self._locks = [threading.Lock() for _ in range(LOCKS)]
        self._listeners: set[tuple[str, Role, Callable[[], object]]] = set()

    def add(self, battle: Battle, host_role: Role = "owner", battle_id: str | None = None, name: str = "") -> str:
        """Returns the key of the role that the host plays it in. A `battle_id` that is sent twice adds one battle."""
        title = name or " against ".join(army.name for army in battle.state.setup.armies.values())
        return str(self._add(battle, host_role, title, battle_id).details["key"])

    def _add(self, battle: Battle, host_role: Role, name: str, battle_id: str | None = None) -> Item:
        keys = {role: secrets.token_hex(12) for role in ROLES}
        keys["owner"] = battle_id = battle_id or keys["owner"]
        content = saves.encode(battle.to_save())
        save = saves.parse(content, "The battle cannot be kept")
        read_back = Battle.from_save(save)
        rules = battle.state.setup.rules
        details = {"key": keys[host_role]}
        with self._database.transaction() as connection:
            is_new = insert(connection, battle_id, self.kind, rules, name, "", _status(battle, host_role), details)
            if is_new:
                connection.execute("INSERT INTO tickets VALUES (?, ?, ?, ?, ?)", (*keys.values(), host_role))
                journal.begin(connection, battle_id, content)
        if is_new:
            self._remember(battle_id, read_back, Stored(0, save.history))
        return self.library.item(battle_id, self.kind)

    def link(self, item: Item) -> str:
        return f"/battles/{item.details['key']}"

    def file(self, item: Item) -> File:
        """It needs no rule code, so even a battle that cannot go on can be downloaded."""
        with self._database.transaction() as connection:
            _, save = journal.read(connection, item.id)
        name = f"{item.name} {save.checkpoint.affairs.phase}".strip()
        return File(f"{name}.json", saves.encode(save), "application/json")

    def is_real(self, battle_id: str) -> bool:
        """Whether it is fought with miniatures. This runs no rule code, so it never waits for the geometry."""
        with self._database.transaction() as connection:
            _, save = journal.read(connection, battle_id)
        return save.real

    def copy(self, item: Item, name: str, item_id: str | None = None) -> Item:
        """The copy has links of its own."""
        battle, _ = self._read(item.id)
        return self._add(battle, self.ticket(item.id).host_role, name, item_id)

    def ticket(self, key: str) -> Ticket:
        query = """SELECT id, red_key, blue_key, watch_key, host_role, deleted FROM tickets JOIN items USING (id)
                   WHERE id = :key OR red_key = :key OR blue_key = :key OR watch_key = :key"""
        with self._database.transaction() as connection:
            row = connection.execute(query, {"key": key}).fetchone()
        if row is None:
            raise NotHereError("There is no such battle here.")
        *keys, host_role, deleted = row
        if deleted:
            raise NotHereError("That battle has been deleted. The host's library can bring it back.")
        return Ticket(ROLES[keys.index(key)], dict(zip(ROLES, keys, strict=True)), host_role)

    @contextmanager
    def open(self, battle_id: str) -> Iterator[Battle]:
        """A battle for one caller at a time. Whatever the caller changes is on disk when the block ends."""
        with self._locks[hash(battle_id) % LOCKS]:
            battle, stored = self._recall(battle_id) or self._read(battle_id)
            written = _fingerprint(battle)
            try:
                yield battle
                if _fingerprint(battle) != written:
                    stored = self._write(battle_id, battle, stored)
                    written = _fingerprint(battle)
                    self._announce(battle_id)
            finally:
                # A change that did not reach the disk is forgotten, so memory never runs ahead of it.
                if _fingerprint(battle) == written:
                    self._remember(battle_id, battle, stored)

    @contextmanager
    def listening(self, ticket: Ticket, listener: Callable[[], object]) -> Iterator[None]:
        """Within the block, the listener is called, from any thread, when the battle changes or others come or go."""
        entry = ticket.battle, ticket.role, listener
        others = self._listeners_to(ticket.battle)
        self._listeners.add(entry)
        try:
            for other in others:
                other()
            yield
        finally:
            self._listeners.discard(entry)
            self._announce(ticket.battle)

    def is_present(self, battle_id: str, side: Side) -> bool:
        """Whether someone who plays that side has the battle open."""
        return any(heard == battle_id and role in (side, "owner") for heard, role, _ in self._listeners.copy())

    def _listeners_to(self, battle_id: str) -> list[Callable[[], object]]:
        return [listener for heard, _, listener in self._listeners.copy() if heard == battle_id]

    def _announce(self, battle_id: str) -> None:
        for listener in self._listeners_to(battle_id):
            listener()

    def _remember(self, battle_id: str, battle: Battle, stored: Stored) -> None:
        with self._recent_lock:
            self._recent[battle_id] = battle, stored
            if len(self._recent) > KEPT_IN_MEMORY:
                self._recent.popitem(last=False)

    def _recall(self, battle_id: str) -> tuple[Battle, Stored] | None:
        """The battle in memory, unless another process has written a later one."""
        with self._recent_lock:
            recent = self._recent.pop(battle_id, None)
        with self._database.transaction() as connection:
            return recent if recent and recent[1].revision == journal.revision(connection, battle_id) else None

    def _read(self, battle_id: str) -> tuple[Battle, Stored]:
        with self._database.transaction() as connection:
            revision, save = journal.read(connection, battle_id)
        return Battle.from_save(save), Stored(revision, save.history)

    def _write(self, battle_id: str, battle: Battle, stored: Stored) -> Stored:
        save = battle.to_save()
        change = journal.change(stored, save)
        with self._database.transaction() as connection:
            journal.write(connection, battle_id, stored, change)
            (host_role,) = connection.execute("SELECT host_role FROM tickets WHERE id = ?", (battle_id,)).fetchone()
            touch(connection, battle_id, _status(battle, host_role))
        return Stored(stored.revision + 1, save.history)


def _fingerprint(battle: Battle) -> object:
    """A value that differs after any change to the battle."""
    return (
        battle.position,
        battle.epoch,
        battle.metric,
        battle.own_dice,
        battle.table_rolls_for,
        battle.orders,
        battle.undo_wanted_by,
        battle.undo_refused_to,
    )


def _status(battle: Battle, host_role: Role) -> str:
    """What the host's lists say of it. Against a friend, that includes whose turn it is."""
    state = battle.state
    parts = [state.ruleset.title, battle.result.text if battle.result else state.affairs.phase]
    if battle.prompt and host_role != "owner":
        parts.append("Your turn, against a friend" if battle.prompt.side == host_role else "Your friend's turn")
    return ". ".join(filter(None, parts))
