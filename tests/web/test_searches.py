"""Runs that search: they can be stopped and go on, and what they make can be kept."""

import time

import pytest

from tests.analysis.test_improving import BAND
from tests.books.marsh import marsh_book
from tests.books.test_routes_and_commands import give
from tests.web.serving import serve
from tests.web.test_results import finished
from wartable import improve
from wartable.armies.loading import read_army

BANDS = {"red": {"text": BAND}, "blue": {"text": BAND}, "bots": ["drill", "drill"], "seed": 2}
IMPROVE = BANDS | {"battles": 48, "gauntlet": {"improve": True}}


def after_some_battles(client, run):
    while not client.get(f"/api/runs/{run}").json()["done"]:
        time.sleep(0.02)


@pytest.mark.long
def test_a_search_that_is_stopped_and_restarted_ends_as_it_would_have_and_its_list_can_be_kept(tmp_path):
    with serve(tmp_path) as client:
        run = client.post("/api/runs", json=IMPROVE).json()["id"]
        after_some_battles(client, run)
        client.post(f"/api/runs/{run}/stop")
        stopped = finished(client, run)
        assert (stopped["state"], stopped["can_go_on"]) == ("stopped", True)
    with serve(tmp_path) as client:
        for _ in range(2):
            assert client.post(f"/api/runs/{run}/go-on").status_code == 204
        assert client.get(f"/api/runs/{run}").json()["done"] >= stopped["done"]
        ended = finished(client, run)
        assert (ended["state"], ended["made"], ended["can_go_on"]) == ("finished", "army", False)
        army = read_army(BAND)
        unbroken = improve(army, [army], battles=48, bots=("drill", "drill"), seed=2)
        assert client.get(f"/api/runs/{run}/result").text == unbroken.army
        assert len(client.get(f"/api/runs/{run}/csv").text.splitlines()) == 1 + unbroken.battles
        first, second = (client.post(f"/api/runs/{run}/keep").json() for _ in range(2))
        assert (first, first["name"]) == (second, "Band, improved")
        assert client.post(f"/api/runs/{run}/battles", json={"number": 1, "second": True}).status_code == 201
        assert "of the check" in client.post(f"/api/runs/{run}/battles", json={"number": 40}).text


def test_a_search_buys_from_the_book_that_its_army_was_built_from(client):
    book = give(client, marsh_book()).json()["id"]
    source = {"rules": "age-of-fantasy", "generated": {"size": 750, "book": book}}
    run = client.post("/api/runs", json=IMPROVE | {"red": source, "blue": source}).json()["id"]
    client.post(f"/api/runs/{run}/stop")
    finished(client, run)
    assert "Marsh Folk" in client.app.state.runs.find(run).found.scope


def test_a_game_with_no_points_cannot_be_balanced(client):
    refusal = client.post("/api/runs/balance", json={"rules": "index-card"})
    assert (refusal.status_code, "has no points" in refusal.text) == (400, True)
    assert client.get("/api/runs").json() == []
