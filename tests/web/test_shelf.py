"""Nothing that a player makes on the Armies and House rules pages is lost."""

import base64
import json
from urllib.parse import unquote

import pytest

from wartable.armies.loading import read_army
from wartable.packs import read_pack
from wartable.web.database import Database
from wartable.web.library import Library

RULES = "age-of-fantasy"
KEEN = '[[rule]]\nname = "Keen"\neffects = ["to-hit +1"]'
UNIT = {"name": "Archers", "models": 5, "points": 100, "quality": 4, "defense": 4, "weapons": [{"name": "Knife"}]}


def document(name="Band", **unit):
    return {"document": {"rules": RULES, "name": name, "units": [UNIT | unit]}}


def ok(response):
    assert response.is_success, response.text
    return response.json() if response.content else None


def keep(client, army, **more):
    return ok(client.post("/api/armies", json={"army": army, **more}))["id"]


def check(client, army_id):
    return ok(client.post("/api/armies/check", json={"kept": army_id}))


def add_pack(client, text, **more):
    return ok(client.post("/api/packs", json={"text": f'rules = "{RULES}"\nname = "Ours"\n{text}', **more}))


def listed(client, kind):
    return ok(client.get(f"/api/library?kind={kind}"))["items"]


def test_a_second_pack_never_replaces_the_first_and_one_sent_twice_is_kept_once(client):
    add_pack(client, KEEN)
    add_pack(client, KEEN)
    second = add_pack(client, KEEN.replace("Keen", "Bold"))
    assert add_pack(client, KEEN.replace("Keen", "Bold"))["id"] == second["id"]
    assert {item["name"]: item["summary"] for item in listed(client, "pack")} == {"Ours": "Keen", "Ours (2)": "Bold"}
    assert "already" in second["notices"][0]
    assert not check(client, keep(client, document(special=["Keen", "Bold"])))["report"]["unmodelled"]


def test_a_pack_is_changed_only_from_its_latest_text(client):
    first = add_pack(client, KEEN)["id"]
    was = client.get(f"/api/library/{first}/file").text
    assert add_pack(client, KEEN.replace("+1", "+2"), id=first, was=was)["name"] == "Ours"
    assert client.post("/api/packs", json={"text": was.replace("+1", "+3"), "id": first, "was": was}).status_code == 409
    assert "+2" in client.get(f"/api/library/{first}/file").text


def test_a_pack_that_does_nothing_or_prices_nobody_says_so(client):
    added = add_pack(client, '[unit-prices]\n"Kestrel Knigts" = 5\n[[rule]]\nname = "Keen"\ntext = "It hits well."')
    assert "Keen has text and no effect" in added["notices"][0]
    assert "did you mean Kestrel Knights?" in added["notices"][1]
    assert "Keen has text and no effect" in client.get(f"/packs?rules={RULES}").text


def test_a_typed_price_is_kept_while_a_pack_prices_the_unit(client):
    pack = add_pack(client, "[unit-prices]\nArchers = 50")["id"]
    army = keep(client, document(points=123))
    found = check(client, army)
    assert (found["report"]["points"], found["document"]["units"][0]["points"]) == (250, 123)
    ok(client.post(f"/api/packs/{pack}", json={"in_force": False}))
    assert check(client, army)["report"]["points"] == 123


@pytest.mark.parametrize("how", ["switched off", "deleted", "rewritten"])
def test_an_army_whose_pack_is_gone_opens_plays_and_gets_its_rule_back(client, how):
    pack = add_pack(client, KEEN)["id"]
    army = keep(client, document(special=["Keen"]))
    if how == "switched off":
        ok(client.post(f"/api/packs/{pack}", json={"in_force": False}))
        assert ok(client.post("/api/armies/check", json=document(special=["Keen"])))["report"]["unmodelled"] == ["Keen"]
    elif how == "deleted":
        ok(client.delete(f"/api/packs/{pack}"))
    else:
        add_pack(client, KEEN.replace("Keen", "Bold"), id=pack)
    found = check(client, army)
    assert found["report"]["unmodelled"] == ["Keen"]
    source = {"document": found["document"] | {"name": "Mended"}}
    ok(client.post("/api/battles", json={"red": source, "blue": {"kept": army}, "seats": ["human", "human"]}))
    keep(client, source, id=army)
    add_pack(client, KEEN)
    assert check(client, army)["report"]["unmodelled"] == []


def test_an_army_kept_with_no_note_of_its_house_rules_opens_without_them(client, tmp_path):
    text = f'format = 1\nrules = "{RULES}"\n[[unit]]\nname = "A"\nquality = 4\ndefense = 4\nspecial = ["Keen(2)"]'
    item = Library(Database(tmp_path)).add("army", RULES, "Old", f"# A has no weapons.\n{text}")
    report = check(client, item.id)["report"]
    assert (report["unmodelled"], report["notices"]) == (["Keen"], ["A has no weapons."])


def test_a_kept_import_keeps_its_assumptions_and_is_reached_by_a_later_rule(client):
    army = keep(client, {"text": "Cannon [1] Q4+ D4+ | 50pts | Keen"})
    add_pack(client, KEEN)
    report = check(client, army)["report"]
    assert "Cannon has no weapons." in report["notices"]
    assert [rule["label"] for rule in report["units"][0]["card"]["special"]] == ["Keen"]


def test_an_army_sent_twice_is_kept_once_and_a_stale_one_is_refused(client):
    army = keep(client, document())
    assert keep(client, document()) == army
    for _ in range(2):
        keep(client, document(points=1), id=army, revision=1)
    assert client.post("/api/armies", json={"army": document(points=2), "id": army, "revision": 1}).status_code == 409
    assert [item["summary"] for item in listed(client, "army")] == ["1 points, 5 models: Archers"]


def test_renaming_and_copying_change_the_name_inside_the_file(client):
    name = 'The "Old" \\1 Guard'
    for item, read in ((keep(client, document()), read_army), (add_pack(client, KEEN)["id"], read_pack)):
        ok(client.post(f"/api/library/{item}/rename", json={"name": name}))
        copy = ok(client.post(f"/api/library/{item}/copy", json={}))["id"]
        assert read(client.get(f"/api/library/{item}/file").content).name == name
        assert read(client.get(f"/api/library/{copy}/file").content).name == f"{name} (copy)"
    assert client.get(f"/packs?rules={RULES}").text.count(" checked") == 1


def test_a_cyrillic_army_downloads_under_its_own_name(client):
    header = client.get(f"/api/armies/{keep(client, document('Дружина князя'))}/file").headers["content-disposition"]
    assert unquote(header).endswith("filename*=UTF-8''дружина-князя.toml")


def test_a_roster_that_passes_the_check_can_be_kept_printed_and_played(client):
    roster = json.dumps({"units": [UNIT | {"id": "a", "size": 5}], "notes": "x" * 1_600_000})
    source = {"file": base64.b64encode(roster.encode()).decode()}
    ok(client.post("/api/armies/check", json=source))
    assert "Archers" in client.get(f"/api/armies/{ok(client.post('/api/armies/trials', json=source))['id']}/cards").text
    ok(
        client.post(
            "/api/battles", json={"red": source, "blue": {"kept": keep(client, source)}, "seats": ["human"] * 2}
        )
    )
