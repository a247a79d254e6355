"""The player's own armies and rule packs, kept as the text of their files."""

import secrets
import time
from functools import lru_cache
from typing import NamedTuple

from wartable.armies.writing import as_toml
from wartable.engine.army import Army, Pack
from wartable.engine.ruleset import RuleSet
from wartable.packs import read_pack, rules_under
from wartable.web.database import Database, NotHereError

_read_pack = lru_cache(maxsize=64)(read_pack)


class KeptArmy(NamedTuple):
    id: str
    name: str
    points: int | None


class KeptPack(NamedTuple):
    """One that is `in_force` bears on every new battle, question and army of its rule set."""

    id: str
    name: str
    in_force: bool
    text: str

    @property
    def pack(self) -> Pack:
        return _read_pack(self.text, self.name)


class Shelf:
    def __init__(self, database: Database) -> None:
        self._database = database

    def armies(self, rules: str) -> list[KeptArmy]:
        with self._database.transaction() as connection:
            query = "SELECT id, name, points FROM armies WHERE rules = ? ORDER BY updated DESC"
            return [KeptArmy(*row) for row in connection.execute(query, (rules,))]

    def army_file(self, army_id: str) -> tuple[str, str]:
        """Its rule set, and its text."""
        with self._database.transaction() as connection:
            row = connection.execute("SELECT rules, text FROM armies WHERE id = ?", (army_id,)).fetchone()
        if row is None:
            raise NotHereError("There is no such army here.")
        return row[0], row[1]

    def keep_army(self, army: Army, army_id: str | None = None) -> str:
        army_id = army_id or secrets.token_hex(8)
        row = (army_id, army.rules, army.name, army.points, time.time(), as_toml(army))
        self._change("INSERT OR REPLACE INTO armies VALUES (?, ?, ?, ?, ?, ?)", *row)
        return army_id

    def discard_army(self, army_id: str) -> None:
        self._change("DELETE FROM armies WHERE id = ?", army_id)

    def packs(self, rules: str) -> list[KeptPack]:
        with self._database.transaction() as connection:
            query = "SELECT id, name, in_force, text FROM packs WHERE rules = ? ORDER BY rowid"
            return [KeptPack(*row) for row in connection.execute(query, (rules,))]

    def in_force(self, rules: str) -> list[Pack]:
        return [kept.pack for kept in self.packs(rules) if kept.in_force]

    def ruleset(self, rules: str, edition: str = "") -> RuleSet:
        return rules_under(rules, self.in_force(rules), edition)

    def keep_pack(self, pack: Pack) -> None:
        """It takes the place of one of the same name, and is in force, unless it clashes with the others."""
        rules_under(pack.rules, [*(other for other in self.in_force(pack.rules) if other.name != pack.name), pack])
        row = (secrets.token_hex(8), pack.rules, pack.name, pack.text)
        self._change("INSERT OR REPLACE INTO packs VALUES (?, ?, ?, 1, ?)", *row)

    def enforce_pack(self, pack_id: str, in_force: bool) -> None:
        self._change("UPDATE packs SET in_force = ? WHERE id = ?", in_force, pack_id)

    def discard_pack(self, pack_id: str) -> None:
        self._change("DELETE FROM packs WHERE id = ?", pack_id)

    def _change(self, statement: str, *values: object) -> None:
        with self._database.transaction() as connection:
            connection.execute(statement, values)
