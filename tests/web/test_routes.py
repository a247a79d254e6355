import sqlite3
from base64 import b64encode
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import httpx
import pytest

from tests.web.serving import NEW, running, serve, start
from wartable import SaveError, load_army
from wartable.armies.writing import as_toml
from wartable.web.database import Database, StoreError
from wartable.web.store import Store


@pytest.fixture
def battle(client):
    return start(client)


def test_an_answer_sent_twice_counts_once(client, battle):
    assert [client.post(f"{battle}/delegate", json={"position": 0}).status_code for _ in range(2)] == [200, 409]
    assert client.get(battle).json()["view"]["position"] == 1


def test_a_report_is_in_centimetres_for_whoever_asks(client, battle):
    assert "within 30.5 cm" in client.get(f"{battle}/report?metric=true").text
    assert "within 12 in" in client.get(f"{battle}/report").text


def test_a_battle_outlives_its_server(client, battle, tmp_path):
    view = client.post(f"{battle}/delegate", json={"position": 0}).json()
    with serve(tmp_path) as restarted:
        assert restarted.get(battle).json() == view
        assert "Highmark Patrol against Gloamwood Raiders" in restarted.get("/").text


def test_an_answer_that_cannot_be_stored_does_not_count(client, battle, monkeypatch):
    def full_disk(*_):
        raise StoreError("the disk is full")

    monkeypatch.setattr(Store, "_write", full_disk)
    assert client.post(f"{battle}/delegate", json={"position": 0}).json() == {"error": "the disk is full"}
    assert client.get(battle).json()["view"]["position"] == 0


def test_an_illegal_answer_gets_its_reason(client, battle):
    refused = client.post(f"{battle}/answer", json={"position": 0, "answer": {"kind": "place", "points": [[1, 1]]}})
    assert (refused.status_code, refused.json()["error"]) == (
        400,
        "Objectives: A marker must lie between the deployment zones.",
    )


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"red": {"bundled": "../pyproject.toml"}}, "no bundled army"),
        ({"blue": {"text": "hello"}}, "Blue's list: this is not an army list"),
        ({"seats": ["human", "genius"]}, "no bot called genius"),
        ({"seed": "x"}, "seed"),
        ({"seats": ["friend", "drill"]}, "take the other seat"),
        ({"layout": {"seed": 1, "size": [5, 48]}}, "from 20 in to 240 in"),
    ],
)
def test_a_bad_set_up_is_explained(client, change, message):
    refused = client.post("/api/battles", json=NEW | change)
    assert refused.status_code == 400
    assert message in refused.json()["error"]


@pytest.mark.parametrize("headers", [{"Host": "example.test"}, {"Origin": "http://example.test"}])
def test_other_sites_are_refused(client, headers):
    assert client.post("/api/battles", json=NEW, headers=headers).status_code == 403


def test_scripts_have_their_type_and_nothing_else_is_served(client):
    assert client.get("/static/battle.js").headers["content-type"].startswith("text/javascript")
    assert [client.get(f"/static/{path}").status_code for path in ("%2e%2e/app.py", "table", "types.d.ts")] == [404] * 3
    assert client.get("/battles/unknown").status_code == 404


def test_a_store_from_a_later_release_is_refused(tmp_path):
    with closing(sqlite3.connect(tmp_path / "wartable.sqlite3")) as database:
        database.execute("PRAGMA user_version = 9")
    with pytest.raises(SaveError, match="format 9"):
        Database(tmp_path)


def test_a_damaged_store_is_named_and_left_as_it_is(tmp_path):
    (tmp_path / "wartable.sqlite3").write_bytes(b"not a database" * 100)
    with pytest.raises(SaveError, match=r"wartable.sqlite3 cannot be used.*left as it is"):
        Database(tmp_path)
    assert (tmp_path / "wartable.sqlite3").read_bytes() == b"not a database" * 100


def test_a_full_store_says_so_and_keeps_what_it_had(client, battle, tmp_path, monkeypatch):
    connect = sqlite3.connect

    def cramped(*arguments, **named):
        connection = connect(*arguments, **named)
        connection.execute("PRAGMA max_page_count = 1")
        return connection

    monkeypatch.setattr(sqlite3, "connect", cramped)
    with serve(tmp_path) as full:
        refused = full.post("/api/battles", json=NEW)
        assert (refused.status_code, "Free some space" in refused.json()["error"]) == (507, True)
        assert full.get(battle).status_code == 200


def test_a_save_is_downloaded_and_uploaded(client, battle):
    view = client.post(f"{battle}/delegate", json={"position": 0}).json()["view"]
    key = client.post("/api/saves", json={"file": b64encode(client.get(f"{battle}/save").content).decode()}).json()[
        "key"
    ]
    assert client.get(f"/api/battles/{key}").json()["view"] == view


def test_terrain_is_laid_out_as_the_players_leave_it(client):
    layout = {"seed": 3, "size": [60, 40]}
    pieces = client.post("/api/tables", json={"rules": "age-of-fantasy", "layout": layout}).json()["scenario"]["pieces"]
    view = client.get(start(client, layout=layout | {"shifts": {"0": None, "1": [-999_000, 0]}})).json()["view"]
    assert (view["table"]["right"], view["terrain"][1:]) == (60_000, pieces[2:])
    assert min(x for x, _ in view["terrain"][0]["outline"]) == 0


def test_a_big_body_is_refused_and_pages_have_their_policy(client, battle):
    assert client.post(f"{battle}/answer", content=b" " * 2_000_001).status_code == 413
    assert "default-src 'self'" in client.get("/").headers["content-security-policy"]
    assert client.get(f"{battle}/report").headers["content-security-policy"].startswith("default-src 'none'")


@pytest.mark.long
def test_fifty_battles_at_once_lose_no_answer(tmp_path):
    def play(address):
        with httpx.Client(base_url=address, timeout=120, trust_env=False) as player:
            route = start(player)
            return route, [player.post(f"{route}/delegate", json={"position": n}).json() for n in range(6)][-1]

    with running(tmp_path) as address, ThreadPoolExecutor(50) as players:
        battles = dict(players.map(play, [address] * 50))
    assert [sitting["view"]["position"] for sitting in battles.values()] == [6] * 50
    with serve(tmp_path) as restarted:
        assert {route: restarted.get(route).json() for route in battles} == battles


def test_a_big_roster_starts_a_battle_and_a_refusal_names_the_limit(client, battle):
    roster = ("#" + "x" * 79 + "\n") * 20_000 + as_toml(load_army("highmark-750"))
    source = {"file": b64encode(roster.encode()).decode()}
    assert client.post("/api/armies/check", json=source).status_code == 200
    assert client.post("/api/battles", json=NEW | {"red": source}).status_code == 201
    assert "at most 2 MB" in client.post(f"{battle}/answer", content=b" " * 2_000_001).json()["error"]


def test_set_up_names_the_edition_that_overrules_a_list(client):
    def army(edition):
        unit = {"name": "A", "quality": 4, "defense": 4}
        return {"document": {"rules": "age-of-fantasy", "edition": edition, "units": [unit]}}

    pairing = {"red": army("classic"), "blue": army("3.5")}
    terms = client.post("/api/terms", json=pairing).json()
    assert terms == {"edition": "3.5", "packs": [], "overruled": {"red": "classic"}}
    assert client.get(f"{start(client, **pairing)}/save").json()["options"]["edition"] == "3.5"
