"""The database that release 1.0 made is migrated whole, or not at all."""

import gzip
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from tests.web.serving import serve
from wartable import SaveError
from wartable.battles import saves
from wartable.web import database
from wartable.web.database import BACKUP, Database


@pytest.fixture
def old(tmp_path):
    path = tmp_path / "wartable.sqlite3"
    path.write_bytes(gzip.decompress((Path(__file__).parent / "format-1/wartable.sqlite3.gz").read_bytes()))
    return path


def rows(path, query):
    with closing(sqlite3.connect(path)) as connection, connection:
        return connection.execute(query).fetchall()


def everything(path):
    with closing(sqlite3.connect(path)) as connection:
        return connection.execute("PRAGMA user_version").fetchone(), list(connection.iterdump())


def test_every_link_army_and_pack_comes_through_and_a_backup_is_left(old, tmp_path):
    before = everything(old)
    (*keys, save), *_ = rows(old, "SELECT id, red_key, blue_key, watch_key, save FROM battles")
    kept = rows(old, "SELECT id FROM battles UNION SELECT id FROM armies UNION SELECT id FROM packs")
    with serve(tmp_path) as client:
        items = client.get("/api/library").json()["items"]
        assert sorted((item["id"],) for item in items) == sorted(kept)
        assert all(item["rules"] and client.get(item["link"]).status_code == 200 for item in items)
        roles = [client.get(f"/api/battles/{key}").json()["controls"]["role"] for key in keys]
        assert roles == ["owner", "red", "blue", "watch"]
        battle = f"/api/battles/{keys[0]}"
        assert saves.decode(client.get(f"{battle}/save").content, "") == saves.decode(save, "")
        played = client.post(f"{battle}/delegate", json={"position": saves.decode(save, "").position}).json()
    with serve(tmp_path) as restarted:
        assert restarted.get(battle).json() == played
    assert rows(old, "PRAGMA user_version") == [(2,)]
    assert everything(tmp_path / BACKUP) == before


def test_a_migration_that_fails_at_its_last_step_changes_nothing(old, tmp_path, monkeypatch):
    before = everything(old)
    monkeypatch.setattr(database, "_FROM_VERSION_1", database._FROM_VERSION_1 + "DROP TABLE missing;")
    with pytest.raises(SaveError, match="left as it is"):
        Database(tmp_path)
    assert everything(old) == before


def test_one_damaged_battle_does_not_stop_the_migration(old, tmp_path):
    rows(old, "UPDATE battles SET save = substr(save, 1, 500)")
    with serve(tmp_path) as client:
        battle = client.get("/api/library?kind=battle").json()["items"][0]
        assert "cut short" in client.get(battle["link"]).text
