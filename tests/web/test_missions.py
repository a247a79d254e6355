"""The mission editor's routes, and what a battle shows of its mission."""

import base64
import re

import pytest
from msgspec import inspect

from tests.web import skirmishes
from tests.web.serving import NEW
from tests.web.test_results import BAND, finished
from wartable.engine import mission as records
from wartable.rulesets import all_rulesets, find_ruleset
from wartable.web.mission_forms import mission_forms

RULES = "age-of-fantasy"
FORMS = mission_forms(find_ruleset(RULES).missions)
AN_ID = "0123456789abcdef01234567"
HOLD = {"markers": [{}], "scores": [{"per": {"count": "markers"}}], "decide": [{"count": "score"}]}
PLAN = {"title": "The ford", "table": [72, 48], "markers": [[36, 24]], "pairs": {}, "mission": HOLD}


def check(client, rules=RULES, **draft):
    return client.post("/api/missions/check", json={"rules": rules, **draft}).json()


def pack(client, **changes):
    checked = check(client, plan=PLAN | changes)
    assert not checked["problem"]
    return checked["text"]


def keep(client, text, **origin):
    return client.post("/api/missions", json={"rules": RULES, "text": text, **origin})


@pytest.fixture
def play(client, stage):
    """A small battle for a mission of the player's own, at Red's first prompt of a topic."""

    def play(mission, topic="activate", **changes):
        kept = keep(client, pack(client, mission=HOLD | mission, **changes)).json()
        return stage(skirmishes.AGE_OF_FANTASY, scenario=f"kept:{kept['id']}").until(topic)

    return play


def next_round(skirmish):
    heading = skirmish.view["heading"]
    while (view := skirmish.view)["heading"] == heading:
        skirmish.idle(view["prompt"])
    return view


def test_the_ready_made_relic_finds_room_beside_a_marker_at_the_centre(play):
    relic = FORMS.starters["markers"]["A relic to carry"]
    assert [marker["kind"] for marker in play({"markers": [{}, relic]}).view["markers"]] == ["objective", "relic"]


def test_every_field_of_a_mission_has_a_control():
    for name, form in FORMS.records.items():
        fields = {field.name for field in inspect.type_info(getattr(records, name)).fields}
        assert fields - {field.key for field in form} <= {"armies"}, name


@pytest.mark.parametrize("ruleset", all_rulesets(), ids=lambda ruleset: ruleset.name)
def test_the_forms_speak_each_games_own_words_and_offer_only_what_it_has(ruleset):
    rules = ruleset.missions
    forms = mission_forms(rules)
    fields = [field for form in forms.records.values() for field in form]
    words = [part.about for part in forms.parts] + [name for names in forms.starters.values() for name in names]
    words += [field.label for field in fields] + [label for field in fields for _, label in field.choices]
    times = set(re.findall(r"\$?\b(?:round|turn)", " ".join(words).lower()))
    assert times == ({"round", "turn"} if rules.sides_take_turns else {rules.round})
    assert {event for field in fields if field.key == "event" for event, _ in field.choices} == set(rules.events)


@pytest.mark.parametrize(("rules", "does"), [("index-card", True), ("warlord", True), (RULES, False)])
def test_a_plain_mission_ends_when_a_side_is_beaten_if_the_game_usually_does(client, rules, does):
    mission = client.get("/api/missions/kit", params={"rules": rules}).json()["blank"]["mission"]
    assert ("enemy-beaten" in str(mission.get("endings"))) == does


@pytest.mark.long
@pytest.mark.parametrize("ruleset", all_rulesets(), ids=lambda ruleset: ruleset.name)
def test_every_scenario_can_be_the_start_of_a_mission(client, ruleset):
    plans = [client.get("/api/missions/kit", params={"rules": ruleset.name}).json()["blank"]]
    for scenario in ruleset.scenarios:
        plans.append(client.get("/api/missions/copy", params={"rules": ruleset.name, "scenario": scenario.name}).json())
    for plan in plans:
        checked = check(client, ruleset.name, plan=plan)
        assert checked["problem"] == ""
        assert (checked["plan"]["mission"], checked["plan"]["zones"]) == (plan["mission"], plan["zones"])


def test_a_mistake_is_told_by_its_line_in_a_pack_and_by_its_control_in_the_forms(client):
    checked = check(client, plan=PLAN | {"mission": HOLD | {"exits": [{"side": "attacker"}]}})
    assert checked["mistake"]["path"] == "mission.exits.0.side"
    assert "“Who attacks: Red”" in checked["mistake"]["text"]
    line = next(number for number, line in enumerate(checked["text"].splitlines(), 1) if "attacker" in line)
    typed = check(client, text=checked["text"])
    assert (f"line {line}," in typed["problem"], typed["mistake"]) == (True, None)
    assert keep(client, checked["text"]).status_code == 400
    assert client.get("/api/library").json()["items"] == []


def test_a_file_opens_however_it_was_saved_but_only_for_its_own_game(client):
    file = base64.b64encode(pack(client).replace("\n", "\r\n").encode("utf-16")).decode()
    assert check(client, file=file)["brief"]["title"] == "The ford"
    assert "Open it on that game's page" in check(client, "warlord", file=file)["problem"]


def test_keeping_twice_keeps_one_and_never_overwrites_a_newer_mission(client):
    first = [keep(client, pack(client), id=AN_ID).json() for _ in range(2)][-1]
    keep(client, pack(client, title="The bridge"), id=AN_ID, revision=first["revision"]).raise_for_status()
    assert keep(client, pack(client, title="The mill"), id=AN_ID, revision=first["revision"]).status_code == 409
    assert [item["name"] for item in client.get("/api/library").json()["items"]] == ["The bridge"]


def test_a_battle_outlives_its_mission_and_a_downloaded_mission_is_a_pack(client):
    keep(client, pack(client, title="<b>The ford</b>"), id=AN_ID)
    assert "<b>The ford" not in client.get(f"/setup?rules={RULES}").text
    battle = NEW | {"scenario": f"kept:{AN_ID}", "deployment": "spearhead"}
    key = client.post("/api/battles", json=battle).json()["key"]
    client.post("/api/packs", json={"text": client.get(f"/api/library/{AN_ID}/file").text}).raise_for_status()
    client.delete(f"/api/library/{AN_ID}")
    brief = client.get(f"/api/battles/{key}/brief").json()
    assert (brief["title"], brief["passages"][1]["heading"]) == ("<b>The ford</b>", "The table: Spearhead")
    assert "has been deleted" in client.post("/api/battles", json=battle).json()["error"]


def test_a_brief_has_the_markers_that_nobody_places_and_the_ground_that_scores(client):
    def brief(scenario):
        return client.post("/api/briefs", json={"rules": RULES, "scenario": scenario}).json()

    assert brief("seize-ground")["markers"] == [[18000, 18000], [54000, 18000], [18000, 30000], [54000, 30000]]
    assert [area["name"] for area in brief("vip-escort")["goals"]] == ["Defender's goal"]


def test_the_score_says_how_each_point_was_won_on_the_table_and_in_the_report(client, play):
    skirmish = play({"scores": [{"name": "The <ford>", "points": 2, "per": {"count": "markers"}}]})
    skirmish.put("red", "Axemen", 35, 24)
    assert next_round(skirmish)["marker_notes"][0]["news"] == "Held by Red."
    standing = client.get(f"{skirmish.route}/guide").json()["standing"]
    assert [(each["round"], each["side"], each["points"]) for each in standing["ledger"]] == [(1, "red", 2)]
    assert standing["open"]["blue"][0].startswith("The <ford>")
    report = client.get(f"{skirmish.route}/report").text
    assert "<td>The &lt;ford&gt;</td><td><b>+2</b></td>" in report
    assert "Still open to Blue" in report


def test_each_marker_says_how_it_stands(play):
    kinds = [
        {"name": "relic", "count": 1, "carried_by": "both"},
        {"name": "idol", "count": 1, "fragile": True},
        {"name": "cache", "count": 1, "hidden": True},
        {"name": "star", "count": 1, "arrives": 3},
        {"name": "crown", "owner": "each", "left_by": "leader"},
    ]
    skirmish = play({"markers": kinds}, markers=[[10, 24], [30, 24], [50, 24], [65, 24]])
    axemen = skirmish.put("red", "Axemen", 9, 24)
    skirmish.put("red", "Archers", 29, 24)
    view = next_round(skirmish)
    assert [(note["caption"], note["news"]) for note in view["marker_notes"] if note["shows"]] == [
        ("relic", "Carried by Axemen."),
        ("idol: destroyed", "Red destroyed it."),
        ("cache?", "Nobody knows yet what it is."),
        ("star: round 3", "It comes into play in round 3."),
    ]
    assert "Carries the relic" in [badge["label"] for badge in view["units"][axemen]["badges"]]


def test_units_that_are_held_back_or_singled_out_say_so(play):
    mission = {"reserves": [{"share": 50}], "decide": [{"count": "score"}, {"count": "kills", "who": "named"}]}
    view = play(mission, "action").view
    for side in ("red", "blue"):
        labels = [badge["label"] for unit in view["units"] if unit["side"] == side for badge in unit["badges"]]
        assert (labels.count("In reserve"), labels.count("The enemy's quarry")) == (1, 1)


@pytest.mark.long
def test_a_mission_that_the_defender_cannot_lose_is_called_one_sided(client):
    never = {"needs": [{"count": "enemy-beaten"}]}  # not in one round
    mission = {"attacker": "red", "markers": [{}], "endings": [never], "otherwise": "defender"}
    text = pack(client, mission=mission, terms={"rounds": 1})
    run = client.post("/api/runs", json={"red": BAND, "blue": BAND, "battles": 8, "mission": text}).json()["id"]
    assert "The defender scores 100%" in str(finished(client, run))
    sheet = client.get(f"/api/missions/fairness/{run}").json()["sheet"]
    assert "It is one-sided: the defender scores 100%" in sheet
    assert "0% of the battles are drawn" in sheet
