"""Army books in the library, and at the command line."""

import json
from base64 import b64encode
from random import Random

import pytest
from typer.testing import CliRunner

from tests.books.marsh import marsh_book, newer_book, saved
from tests.fuzz.mangling import TRIES, mangled_tree
from tests.web.serving import serve
from wartable import load_army
from wartable.cli import app

RULES = "age-of-fantasy"
LEVY = saved(("Cutters", ["paint/Woad"]))


@pytest.fixture
def client(tmp_path):
    with serve(tmp_path) as client:
        yield client


def give(client, book, encoding="utf-8"):
    content = b64encode(json.dumps(book).encode(encoding)).decode()
    return client.post("/api/books", json={"rules": RULES, "name": "marsh.json", "file": content})


def test_a_book_is_given_once_and_then_serves_saved_lists_and_generated_ones(client):
    assert "api/army-books/marsh" in client.post("/api/armies/check", json={"text": LEVY}).json()["error"]
    book = give(client, marsh_book()).json()
    assert give(client, marsh_book(), "utf-16").json() == book
    give(client, newer_book())
    assert [each["name"] for each in client.get("/api/books").json()] == ["Marsh Folk 3.5.4", "Marsh Folk 3.5.3"]
    assert client.post("/api/armies/check", json={"text": LEVY}).json()["report"]["points"] == 125
    generated = {"rules": RULES, "generated": {"size": 1000, "book": book["id"]}}
    assert client.post("/api/armies/check", json=generated).json()["document"]["books"] == [book["title"]]
    assert client.get(f"/api/library/{book['id']}/file").json()["uid"] == "marsh"


def test_what_is_no_book_is_refused_by_its_files_name(client):
    assert give(client, json.loads(LEVY)).json()["error"].startswith("marsh.json: what was given as a book is not")
    assert "It looks like a saved list" in give(client, json.loads(LEVY)).json()["error"]
    assert "no units" in give(client, marsh_book() | {"units": []}).json()["error"]
    assert client.get("/api/books").json() == []


def test_a_book_past_its_limits_is_told_them(client):
    book = marsh_book()
    assert "the most is 2,000" in give(client, book | {"upgradePackages": [{}] * 2001}).json()["error"]
    book["upgradePackages"][0]["sections"][0]["options"] *= 501
    assert "Reeve is offered over 500 upgrades" in give(client, book).json()["error"]


def test_a_kept_list_opens_in_its_own_version_or_else_in_the_latest(client):
    old = give(client, marsh_book()).json()
    give(client, newer_book())
    opening = {"rules": RULES, "army": {"kept": client.post("/api/armies", json={"army": {"text": LEVY}}).json()["id"]}}
    assert client.post("/api/lists/open", json=opening).json()["changes"] == []
    client.delete(f"/api/library/{old['id']}")
    assert "is now Marsh Folk 3.5.4" in client.post("/api/lists/open", json=opening).json()["changes"][0]


def test_an_edit_from_an_outdated_tab_is_refused(client):
    give(client, marsh_book())
    choices = client.post("/api/lists/open", json={"rules": RULES, "army": {"text": LEVY}}).json()["choices"]
    request = {"rules": RULES, "choices": choices, "keep": {"id": "levy", "revision": 1}}
    edits = [
        None,
        {"key": "0", "action": "combine"},
        {"key": "0", "action": "take", "section": "all", "option": "Pike"},
    ]
    replies = [client.post("/api/lists/build", json=request | {"edit": edit}) for edit in edits]
    assert [reply.status_code for reply in replies] == [200, 200, 409]
    assert client.post("/api/armies/check", json={"kept": "levy"}).json()["report"]["points"] == 250


@pytest.mark.long
def test_no_damaged_book_or_choice_is_answered_with_a_server_error(client):
    random = Random(0)
    give(client, marsh_book())
    choices = client.post("/api/lists/open", json={"rules": RULES, "army": {"text": LEVY}}).json()["choices"]
    body = {"rules": RULES, "choices": choices, "shown": "0", "edit": {"key": "0", "action": "combine"}}
    for _ in range(TRIES):
        for route, sound in (("build", body), ("open", {"rules": RULES, "choices": choices})):
            damaged = json.dumps(mangled_tree(sound, random))
            assert client.post(f"/api/lists/{route}", content=damaged).status_code < 500, damaged
        assert give(client, mangled_tree(marsh_book(), random)).status_code < 500


def test_the_commands_move_a_list_and_export_it(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, text in {"levy": LEVY, "old": json.dumps(marsh_book()), "new": json.dumps(newer_book())}.items():
        (tmp_path / name).write_text(text)
    moving = CliRunner().invoke(app, ["army", "move", "levy", "--book", "old", "--to", "new", "-o", "moved.toml"])
    assert "cost 125 points, and now costs 120" in moving.stdout
    assert load_army("moved.toml").points == 120
    assert "Cutters [10] Q3+ D4+ | 120pts" in CliRunner().invoke(app, ["army", "export", "moved.toml"]).stdout
