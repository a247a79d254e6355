import sqlite3
import subprocess
import sys
from base64 import b64encode
from contextlib import closing

import httpx
import pytest
from msgspec.structs import replace

from tests.web.serving import command, running, serve, start
from wartable import Battle, SaveError, load_army
from wartable.battles import saves
from wartable.web.database import Database
from wartable.web.library import Library, OutdatedError
from wartable.web.store import Store


@pytest.fixture
def stores(tmp_path):
    """Two that share a folder and nothing else, as two servers would."""
    with closing(Database(tmp_path)) as one, closing(Database(tmp_path)) as another:
        yield Store(Library(one)), Store(Library(another))


def new_battle():
    army = load_army("barons-retinue")
    return Battle(army, army, seats=("human", "human"), seed=1)


def encoded(store, key):
    with store.open(key) as battle:
        return saves.encode(battle.to_save())


def test_what_is_stored_is_the_battle_after_any_answer_or_undo(stores):
    writer, reader = stores
    twin = new_battle()
    for _ in range(4):
        twin.delegate()
    key = writer.add(twin)
    for change in "uuaaaauaaaaaaaaaaaaauuua":
        with writer.open(key) as battle:
            for each in (battle, twin):
                if change == "a":
                    each.delegate()
                else:
                    each.undo(past_rolls=True)
        assert encoded(reader, key) == saves.encode(twin.to_save())


def test_an_answer_adds_its_own_steps_and_rewrites_no_others(client, tmp_path):
    battle = start(client)

    def answer(position):
        client.post(f"{battle}/delegate", json={"position": position}).raise_for_status()

    for position in range(20):
        answer(position)
    with closing(sqlite3.connect(tmp_path / "wartable.sqlite3", isolation_level=None)) as database:
        database.execute("CREATE TABLE written (bytes INTEGER)")
        for table, column in (("first_saves", "save"), ("heads", "head"), ("records", "record")):
            for event in ("INSERT", "UPDATE"):
                note = f"INSERT INTO written VALUES (length(NEW.{column}))"
                database.execute(f"CREATE TRIGGER {table}_{event} AFTER {event} ON {table} BEGIN {note}; END")
        answer(20)
        [written] = database.execute("SELECT sum(bytes) FROM written").fetchone()
    assert 0 < written < len(client.get(f"{battle}/save").content) / 10


def test_a_write_from_an_older_battle_is_refused(stores):
    one, another = stores
    key = one.add(new_battle())

    def answer_on_both():
        with one.open(key) as slow:
            with another.open(key) as quick:
                quick.delegate()
                quick.delegate()
            slow.delegate()

    with pytest.raises(OutdatedError):
        answer_on_both()
    with one.open(key) as battle:
        assert battle.position == 2


def test_two_servers_on_one_folder_lose_no_answer(client, tmp_path):
    battle = start(client)
    with serve(tmp_path) as second:
        for position in range(6):
            first, late = (client, second) if position % 2 else (second, client)
            sent = [each.post(f"{battle}/delegate", json={"position": position}).status_code for each in (first, late)]
            assert sent == [200, 409]
        assert second.get(battle).json() == client.get(battle).json()


def test_a_second_wartable_opens_the_running_one_but_not_a_killed_one(tmp_path):
    with running(tmp_path) as address:
        second = subprocess.run(command(tmp_path), capture_output=True, text=True, timeout=120, check=True)
        assert f"already running on this data folder, at {address}" in second.stdout
    with running(tmp_path) as address:
        assert httpx.get(f"{address}api/library", trust_env=False, timeout=60).status_code == 200


def test_a_battle_that_could_not_be_opened_again_is_not_stored(stores, monkeypatch):
    writer, reader = stores
    key = writer.add(new_battle())
    before = encoded(reader, key)

    def damaged(battle, to_save=Battle.to_save):
        save = to_save(battle)
        figures = (replace(save.checkpoint.figures[0], wounds=99), *save.checkpoint.figures[1:])
        return replace(save, checkpoint=replace(save.checkpoint, figures=figures))

    with monkeypatch.context() as patch:
        patch.setattr(Battle, "to_save", damaged)
        with pytest.raises(SaveError, match="could not be opened again"), writer.open(key) as battle:
            battle.delegate()
        with pytest.raises(SaveError, match="cannot be kept"):
            writer.add(new_battle())
    assert encoded(writer, key) == encoded(reader, key) == before


def test_a_stored_battle_is_not_held_to_the_size_of_a_file(stores, monkeypatch):
    writer, reader = stores
    monkeypatch.setattr(saves, "LARGEST_FILE", 100)
    assert len(encoded(reader, writer.add(new_battle()))) > 100


def test_a_missing_record_is_named_as_damage(client, tmp_path):
    battle = start(client)
    for position in range(3):
        client.post(f"{battle}/delegate", json={"position": position})
    with closing(sqlite3.connect(tmp_path / "wartable.sqlite3")) as database, database:
        database.execute("DELETE FROM records WHERE number = (SELECT max(number) FROM records)")
    with serve(tmp_path) as restarted:
        assert "part of its history is missing" in restarted.get(battle).json()["error"]


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no limit on the size of a process's files")
def test_a_server_that_starts_on_a_full_disk_shows_and_downloads_battles(tmp_path):
    import resource

    with serve(tmp_path) as client:
        battle = start(client)
        client.post(f"{battle}/delegate", json={"position": 0})
        save = client.get(f"{battle}/save").content
    with (
        running(tmp_path, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0))) as address,
        httpx.Client(base_url=address, timeout=120, trust_env=False) as full,
    ):
        refused = full.post(f"{battle}/delegate", json={"position": 1})
        assert (refused.status_code, "Free some space" in refused.json()["error"]) == (507, True)
        assert "Highmark Patrol" in full.get("/").text
        assert full.get(battle).json()["view"]["position"] == 1
        assert full.get(f"{battle}/save").content == save


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be"])
def test_a_save_reads_the_same_in_any_encoding(client, encoding):
    clean = client.get(f"{start(client)}/save").content
    key = client.post("/api/saves", json={"file": b64encode(clean.decode().encode(encoding)).decode()}).json()["key"]
    assert client.get(f"/api/battles/{key}/save").content == clean


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda save: save[:2000], "cut short, after 2,000 bytes"),
        (lambda save: save.replace(b'"seats":', b'"seats"', 1), "damaged .*malformed"),
        (lambda save: save.replace(b'"epoch":0', b'"epoch":"x"'), "damaged .*epoch"),
        (lambda _: b"", "empty"),
        (lambda _: b'rules = "warlord"', "not a saved battle"),
    ],
)
def test_a_damaged_save_names_its_cause(damage, cause):
    with pytest.raises(SaveError, match=cause):
        saves.decode(damage(saves.encode(new_battle().to_save())), "That file")
