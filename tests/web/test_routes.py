import sqlite3
from contextlib import closing

import pytest
from litestar.testing import TestClient

from wartable import SaveError
from wartable.web.app import create_app
from wartable.web.store import Store

NEW = {"red": {"bundled": "highmark-750"}, "blue": {"bundled": "gloamwood-750"}, "seats": ["human", "human"]}


def serve(folder):
    return TestClient(create_app(Store(folder)), base_url="http://127.0.0.1")


@pytest.fixture
def client(tmp_path):
    with serve(tmp_path) as client:
        yield client


@pytest.fixture
def battle(client):
    return f"/api/battles/{client.post('/api/battles', json=NEW).json()['id']}"


def test_an_answer_sent_twice_counts_once(client, battle):
    assert [client.post(f"{battle}/delegate", json={"position": 0}).status_code for _ in range(2)] == [200, 409]
    assert client.get(battle).json()["position"] == 1


def test_a_battle_outlives_its_server(client, battle, tmp_path):
    view = client.post(f"{battle}/delegate", json={"position": 0}).json()
    with serve(tmp_path) as restarted:
        assert restarted.get(battle).json() == view | {"can_undo": False}
        assert "Highmark Patrol against Gloamwood Raiders" in restarted.get("/").text


def test_an_answer_that_cannot_be_stored_does_not_count(client, battle, monkeypatch):
    def full_disk(*_):
        raise SaveError("the disk is full")

    monkeypatch.setattr(Store, "_write", full_disk)
    assert client.post(f"{battle}/delegate", json={"position": 0}).json() == {"error": "the disk is full"}
    assert client.get(battle).json()["position"] == 0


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
        Store(tmp_path)
