"""The coach, real tables, missions, house rules and searches: no damaged request is answered with a server error."""

import json
from base64 import b64encode
from random import Random
from urllib.parse import quote

import pytest

from tests.fuzz.mangling import ODD_WORDS, TRIES, mangled_bytes, mangled_text, mangled_tree
from tests.promises.test_release_1_1 import stored
from tests.web import skirmishes
from tests.web.miniatures import RealBattle
from tests.web.serving import NEW, serve
from tests.web.test_house_rules import WOODSMEN
from wartable.rulesets import all_rulesets
from wartable.web.runs import Runs

pytestmark = pytest.mark.long

GAMES = [ruleset.name for ruleset in all_rulesets()]
FEW = TRIES // 4


class Fuzzer:
    """`failed` has one request for each place where the server went wrong."""

    def __init__(self, client, log):
        self.client = client
        self.failed = {}
        self._log = log
        self._random = Random(0)

    def call(self, route, body=None):
        reply = self.client.get(route) if body is None else self.client.post(route, content=json.dumps(body))
        if reply.status_code >= 500:
            place = self._log.text.rpartition('  File "')[2]
            self.failed.setdefault(place, f"{route} {json.dumps(body)[:600]}")
        return reply.json() if "json" in reply.headers.get("content-type", "") and reply.content else {}

    def damaged(self, tree, tries=TRIES):
        return (mangled_tree(tree, self._random) for _ in range(tries))

    def try_damaged(self, route, body, tries=TRIES):
        """The body itself must be taken, or the damage would never get past the first check."""
        assert "error" not in (sound := self.call(route, body)), sound
        for damaged in self.damaged(body, tries):
            self.call(route, damaged)


@pytest.fixture
def fuzzer(tmp_path, caplog, monkeypatch):
    monkeypatch.setattr(Runs, "_resume", lambda *_: None)
    (tmp_path / "wartable.sqlite3").write_bytes(stored("wartable.sqlite3"))
    with serve(tmp_path) as client:
        for pack in client.get("/api/library?kind=pack").json()["items"]:
            client.post(f"/api/packs/{pack['id']}", json={"in_force": False})
        fuzzer = Fuzzer(client, caplog)
        yield fuzzer
    assert not fuzzer.failed, "\n".join(f"{place}{request}\n" for place, request in fuzzer.failed.items())


def test_orders_and_gestures(fuzzer):
    battle = skirmishes.Skirmish(fuzzer.call, skirmishes.AGE_OF_FANTASY).until("activate")
    parts = battle.act("coach")["orders"][0]["parts"]
    gesture = {"unit": 0, "shift": [1000, 1000], "onto": None, "target": 2}
    for action, body in (("order", {"parts": parts}), *((each, {"gesture": gesture}) for each in ("plan", "gesture"))):
        for damaged in fuzzer.damaged(body):
            position = fuzzer.call(battle.route)["view"]["position"]
            if view := fuzzer.call(f"{battle.route}/{action}", damaged | {"position": position}).get("view"):
                fuzzer.call(f"{battle.route}/undo", {"position": view["position"]})


def test_playing_on_from_a_finished_battle(fuzzer):
    battle = skirmishes.Skirmish(fuzzer.call, skirmishes.AGE_OF_FANTASY, seats=["random", "drill"])
    at = {"position": battle.view["position"]}
    started = [
        fuzzer.call(f"{battle.route}/branches", at | {"record": record, "place": place}).get("key")
        for record in (-1, *range(0, FEW, 2), 2**63 - 1)
        for place in (-1, 0, 1)
    ]
    assert any(started)
    for damaged in fuzzer.damaged(at | {"record": 1, "place": 0, "id": "a" * 24, "first_line": 0}, FEW):
        fuzzer.call(f"{battle.route}/branches", damaged)
    for action in ("coach", "review"):
        for damaged in fuzzer.damaged({"position": -1, "first_line": 0, "epoch": 0}, FEW):
            fuzzer.call(f"{battle.route}/{action}", damaged)


@pytest.mark.parametrize("rules", GAMES)
def test_corrections_and_cards_at_a_real_table(fuzzer, rules):
    battle = RealBattle(fuzzer.call, rules, seats=["human", "human"])
    marks = [
        entry.mark.name for ruleset in all_rulesets() if ruleset.name == rules for entry in ruleset.record_sheet.entries
    ]
    enemy = len(battle.view["units"]) - 1
    corrections = [
        {"kind": "wounds", "figure": 1, "by": -1},
        {"kind": "effect", "unit": 0, "source": "A"},
        {"kind": "melee", "unit": 0, "enemy": enemy, "is_in": True},
        {"kind": "ask-again", "unit": 0},
        {"kind": "holder", "marker": 0, "side": "red"},
        {"kind": "points", "side": "red", "by": 1},
        {"kind": "names", "names": {"0": "A"}},
        *({"kind": "tally", "mark": mark, "holder": 0, "by": 1} for mark in marks),
    ]
    for correction in corrections:
        for given in (correction, *fuzzer.damaged(correction, FEW // 5)):
            battle.act("correct", correction=given)
        if (prompt := battle.view["prompt"]) and prompt["kind"] == "tell":
            for answers in fuzzer.damaged({each["name"]: each["usual"] for each in prompt["card"]["questions"]}, 2):
                battle.act("answer", answer={"kind": "tell", "answers": answers})
        battle.act("delegate")
    assert any(line.startswith("Correction") for line in battle.log)


@pytest.mark.parametrize("rules", GAMES)
def test_missions(fuzzer, rules):
    random = Random(0)
    scenario = next(ruleset for ruleset in all_rulesets() if ruleset.name == rules).scenarios[-1].name
    plan = fuzzer.call(f"/api/missions/copy?rules={rules}&scenario={scenario}")
    text = fuzzer.call("/api/missions/check", {"rules": rules, "plan": plan})["text"]
    drafts = [{"plan": damaged} for damaged in fuzzer.damaged(plan, 2 * FEW)]
    drafts += [{"text": mangled_text(text, random)} for _ in range(FEW)]
    drafts += [{"file": b64encode(mangled_bytes(text.encode("utf-16"), random)).decode()} for _ in range(FEW // 5)]
    for draft in drafts:
        checked = fuzzer.call("/api/missions/check", draft | {"rules": rules})
        if checked.get("plan") and (
            kept := fuzzer.call("/api/missions", {"rules": rules, "text": checked["text"]}).get("id")
        ):
            fuzzer.call("/api/tables", {"rules": rules, "scenario": f"kept:{kept}", "layout": {"seed": 1}})


BAND = {"text": skirmishes.WARLORD}
RUN = {"red": BAND, "blue": BAND, "battles": 48, "bots": ["drill", "drill"], "seed": 1}
GIFT = {"army": BAND, "rule": "Flying", "units": ["Archer"]}
BODIES = {
    "/api/battles": NEW | {"real": {"size": [48, 48], "terrain": [], "metric": True}, "table_rolls_for": ["red"]},
    "/api/quick-starts": {"rules": "index-card", "opponent": "drill"},
    "/api/first-battles": {"rules": "index-card"},
    "/api/armies/trials": BAND | {"rules": "warlord", "origin": "A"},
    "/api/odds": {"attackers": BAND, "targets": BAND, "link": True}
    | {"question": {"attackers": ["Archer"], "target": "Guards", "attacker_in": "wood", "target_in": "hill"}},
    "/api/runs/check": RUN | {"refit": True, "deployment": None, "mission": None, "id": "a" * 24},
    "/api/briefs": {"rules": "warlord", "scenario": "border-raid", "deployment": None, "size": [48, 48]},
    "/api/missions/zones": {"rules": "age-of-fantasy", "deployment": "side-battle", "size": [48, 48], "attacks": True},
    "/api/house-rules/preview": {"rules": "warlord", "draft": WOODSMEN},
    "/api/house-rules": {"rules": "warlord", "draft": WOODSMEN, "pack": "", "in_place_of": ""},
    "/api/house-rules/takers": GIFT,
    "/api/house-rules/gifts": GIFT,
    "/api/armies/check": {"rules": "warlord", "generated": {"size": 200, "seed": 1, "edition": "", "book": ""}},
    "/api/runs": RUN | {"gauntlet": {"more_foes": [BAND], "missions": ["border-raid"], "improve": True, "book": ""}},
    "/api/runs/balance": {"rules": "warlord", "battles": 2000, "points": 200, "suspects": [BAND], "bot": "drill"}
    | {"scenario": None, "deployment": None, "options": {"hero-strikes": "3"}, "seed": 1, "book": ""},
}


@pytest.mark.parametrize("route", BODIES)
def test_bodies(fuzzer, route):
    fuzzer.try_damaged(route, BODIES[route], 2 * FEW)


def test_paths_and_queries(fuzzer):
    run = fuzzer.call("/api/runs", BODIES["/api/runs"])["id"]
    gets = ["/api/missions/kit?rules=@", "/api/missions/copy?rules=warlord&scenario=@", "/api/missions/kept/@"]
    gets += ["/api/missions/fairness/@", "/api/books/@", "/api/books?rules=@", "/api/house-rules/form?rules=@"]
    gets += ["/api/runs/@/result", "/api/armies/@/text", "/books?rules=@"]
    gets += ["/api/odds/@", "/api/odds/@/question", "/api/odds/@/rules", "/odds/@", "/runs/@", "/runs/@/result"]
    gets += ["/api/battles/@/brief", "/api/battles/@/guide", "/api/packs/examples?rules=@", "/api/pictures?rules=@"]
    gets += ["/api/runs?rules=@", "/api/library?kind=@", "/library?rules=@", "/missions?rules=@"]
    posts = [
        "/api/runs/@/stop",
        "/api/library/@/restore",
        "/api/runs/@/go-on",
        "/api/runs/@/keep",
        "/api/packs/balanced/@",
    ]
    for word in (run, "index-card", *(quote(word, safe="") for word in ODD_WORDS[::3])):
        for path in gets:
            fuzzer.call(path.replace("@", word))
        for path in posts:
            fuzzer.call(path.replace("@", word), {"in_force": True})
    for damaged in fuzzer.damaged({"number": 1, "second": True}, FEW):
        fuzzer.call(f"/api/runs/{run}/battles", damaged)


def test_renaming_copying_and_deleting_every_kind_of_thing(fuzzer):
    for item in {each["kind"]: each for each in fuzzer.call("/api/library")["items"]}.values():
        route = f"/api/library/{item['id']}"
        for name in Random(item["kind"]).choices([*ODD_WORDS, "a" * 5000, "\ud800", "\\", "'''"], k=FEW // 2):
            fuzzer.call(f"{route}/rename", {"name": name})
            assert fuzzer.client.get(f"{route}/file").status_code == 200
        fuzzer.try_damaged(f"{route}/copy", {"id": item["kind"].encode().hex().ljust(24, "0")}, 2)
        assert fuzzer.client.delete(route).status_code == 200
        fuzzer.try_damaged(f"{route}/restore", {}, 0)


TOO_MANY = ["x"] * 501
PAST_THE_LIMITS = [
    ("/api/runs", RUN | {"gauntlet": {"missions": TOO_MANY}}, "<= 100"),
    ("/api/runs", RUN | {"gauntlet": {"more_foes": [BAND] * 50, "improve": True}}, "1 to 50 foes"),
    ("/api/runs/balance", {"rules": "warlord", "suspects": [BAND] * 21}, "<= 20"),
    ("/api/runs/balance", {"rules": "warlord", "points": 10**9}, "armies of a balance run have from"),
    ("/api/house-rules/gifts", GIFT | {"units": TOO_MANY}, "<= 500"),
    ("/api/battles", NEW | {"real": {"terrain": TOO_MANY}}, "<= 500"),
    ("/api/missions/check", {"rules": "warlord", "text": "#" * 2_000_000}, "at most 2 MB"),
    ("/api/missions", {"rules": "warlord", "text": "#" * 500_001}, "over 500,000 characters"),
]


def test_a_request_past_a_limit_is_told_the_limit(fuzzer):
    for route, body, limit in PAST_THE_LIMITS:
        assert limit in fuzzer.call(route, body)["error"]
