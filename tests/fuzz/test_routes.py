"""No request, however it is damaged, is answered with a server error."""

import json
from random import Random
from urllib.parse import quote

import pytest

from tests.fuzz.mangling import ODD_WORDS, TRIES, mangled_bytes, mangled_tree
from tests.web.serving import NEW, serve, start
from wartable.web.runs import Runs

ARMY = {
    "rules": "warlord",
    "document": {"rules": "warlord", "units": [{"name": "A", "fighting": 3, "armor": 2, "morale": 3}]},
}
LAYOUT = {"seed": 1, "size": [60, 40], "shifts": {"0": [1, 2], "1": None}}
ARRANGED = {"size": [72, 48], "pieces": [{"name": "Building", "outline": [[0, 0], [4000, 0], [0, 4000]]}]}
QUESTION = {
    "attackers": ["A"],
    "target": "A",
    "attack": "melee",
    "distance": 6,
    "target_lost": 0,
    "options": {"hero-strikes": "3"},
}
PLACED = {"kind": "place", "points": [[30_000, 24_000]]}
BODIES = {
    "/api/battles": NEW | {"scenario": "open-battle", "layout": LAYOUT, "options": {"edition": "3.5"}, "seed": 1},
    "/api/tables": {"rules": "warlord", "scenario": "border-raid", "layout": LAYOUT},
    "/api/tables/kept": {"rules": "age-of-fantasy", "name": "A", "layout": LAYOUT | {"arranged": ARRANGED}},
    "/api/tables/read": {"file": "e30="},
    "/api/terms": {"red": ARMY, "blue": ARMY, "options": {"hero-strikes": "3"}},
    "/api/saves": {"file": "e30="},
    "/api/armies": {"army": ARMY, "id": "a"},
    "/api/armies/check": ARMY | {"text": "", "file": None, "kept": None, "books": {"b": "e30="}},
    "/api/odds": {"attackers": ARMY, "targets": ARMY, "question": QUESTION},
    "/api/packs": {"text": 'rules = "warlord"', "file": None},
    "/api/runs": {
        "red": ARMY,
        "blue": ARMY,
        "battles": 2,
        "bots": ["drill", "drill"],
        "vary": ["hero-strikes", "2", "3"],
    },
    "/answer": {"position": 0, "first_line": 0, "epoch": 0, "answer": PLACED},
    "/preview": {"position": 0, "point": [1, 1], "answer": PLACED, "goals": {"0": [1, 1]}, "legs": None},
    "/umpire": {"position": 0, "edit": {"figure": 0, "at": [1, 1], "wounds": None}},
    "/habits": {"orders": {"red": ["casualties"]}, "own_dice": False, "first_line": 0},
    "/consent": {"position": 0, "agreed": True},
}


@pytest.mark.parametrize("route", BODIES)
def test_bodies(route, tmp_path, monkeypatch):
    monkeypatch.setattr(Runs, "start", lambda *_: "not started")
    random, body, failed = Random(0), BODIES[route], []
    with serve(tmp_path) as client:
        path = route if route.startswith("/api") else start(client) + route
        for number in range(TRIES):
            damaged = json.dumps(mangled_tree(body, random)).encode()
            content = damaged if number % 5 else mangled_bytes(damaged, random)
            if client.post(path, content=content).status_code >= 500:
                failed.append(content)
    assert failed == []


def test_paths_and_queries(tmp_path):
    with serve(tmp_path) as client:
        battle = start(client)
        patterns = [f"{battle}/scenes/@", f"{battle}/units/@/outlook", f"{battle}/units/@/sight", f"{battle}?epoch=@"]
        patterns += [
            f"{battle}/survivors/@",
            f"{battle}?first_line=@",
            "/battles/@",
            "/?rules=@",
            "/setup?rules=@",
            "/rules?edition=@",
        ]
        patterns += ["/api/rules/@", "/api/forms/@", "/api/armies/@/cards", "/api/runs/@", "/static/@", "/host/@"]
        patterns += ["/api/library?page=@", "/api/library?words=@", "/api/library/@/file", "/api/tables/kept/@"]
        paths = [pattern.replace("@", quote(word, safe="")) for pattern in patterns for word in ODD_WORDS]
        assert [path for path in paths if client.get(path).status_code >= 500] == []
