"""A battle with real miniatures, through the routes."""

import json
import re

import pytest

from tests.web.miniatures import RealBattle, as_assumed, terms
from tests.web.serving import serve, start
from wartable.rulesets import all_rulesets

GAMES = [ruleset.name for ruleset in all_rulesets()]
FANTASY = "age-of-fantasy"


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    with serve(tmp_path_factory.mktemp("data")) as client:
        yield client


@pytest.fixture
def real(client):
    def call(route, body):
        return (client.get(route) if body is None else client.post(route, json=body)).json()

    return lambda rules=FANTASY, **changes: RealBattle(call, rules, **changes)


def has_begun(view):
    return view["sheet"]["phase"]


def shows_no_place(view):
    points = [any(figure.get("at", ())) for figure in view["figures"]] + [line.get("paths") for line in view["lines"]]
    return not (any(points) or view["terrain"] or view["markers"])


@pytest.mark.long
@pytest.mark.parametrize("rules", GAMES)
def test_each_game_goes_through_a_round_with_no_places(real, client, rules):
    kinds = re.findall(r'name="terrain" value="(.+?)"', client.get(f"/setup?rules={rules}").text)
    battle = real(rules, real={"size": [60, 44], "terrain": kinds}).until(has_begun)
    phases = {battle.view["sheet"]["phase"]}
    for _ in range(20):
        battle.go_on()
        assert battle.view["prompt"]["kind"] in ("tell", "choose", "pick")
        assert shows_no_place(battle.view)
        phases.add(battle.view["sheet"]["phase"])
    assert phases <= {"", *battle.view["sheet"]["phases"]}
    assert "miniatures/page.js" in client.get(f"/battles/{battle.key}").text
    assert shows_no_place(client.get(f"{battle.route}/scenes/9").json())
    assert "<svg" not in client.get(f"{battle.route}/report").text
    assert client.get(f"{battle.route}/units/0/outlook").json()["gaps"] == {}
    assert client.get(f"{battle.route}/units/0/sight").json() == []
    brief = client.get(f"{battle.route}/brief").json()
    assert brief["pieces"] == []
    assert f"Terrain, set out as you like: {kinds[0].lower()}, " in json.dumps(brief)
    victim = next(figure for figure in battle.view["figures"] if figure.get("status") == "table")
    assert battle.correct("wounds", figure=victim["id"], by=-victim["wounds"]) is None
    assert battle.correct("wounds", figure=victim["id"], by=1) is None
    assert battle.view["figures"][victim["id"]]["status"] == "table"
    battle.go_on()


def test_the_players_are_asked_only_about_their_own_kinds_of_terrain(real):
    def headings(terrain):
        battle = real(seats=["human", "human"], real={"terrain": terrain}).until_topic("action")
        battle.choose("rush")
        return " ".join(question["heading"] for question in battle.view["prompt"]["card"]["questions"])

    assert "lava" in headings(["Lava"])
    assert "lava" not in headings(["Wood"])


def test_an_unknown_kind_of_terrain_is_named(client):
    reply = client.post("/api/battles", json=terms(FANTASY, real={"terrain": ["Wod"]}))
    assert "no terrain called Wod" in reply.json()["error"]


def test_the_log_does_not_tell_of_an_order_before_it_is_carried_out(real):
    battle = real()
    assert "Red placed objective 1." not in battle.log
    battle.go_on()
    assert "Red placed objective 1." in battle.log


def test_a_move_and_its_target_are_one_answer_and_one_undo(real):
    battle = real(seats=["human", "human"]).until_topic("activate")
    while "Pass Rangers" not in [choice["label"] for choice in battle.view["prompt"]["choices"]]:
        battle.go_on()
        battle.until_topic("activate")
    battle.choose(f"unit-{battle.unit('Pass Rangers')['id']}")
    battle.choose("advance")
    card = battle.view["prompt"]
    target = {"kind": "choose", "key": card["sequel"]["choices"][0]["key"]}
    battle.act("answer", answer=as_assumed(card), sequel={"topic": "target", "answer": target})
    assert battle.view["prompt"]["topic"] == "table"
    battle.act("undo")
    assert battle.view["prompt"] == card
    battle.act("answer", answer=as_assumed(card), sequel={"topic": "spell", "answer": target})
    assert battle.view["prompt"]["topic"] == "target"


def test_a_correction_is_logged_keeps_the_answers_of_the_step_and_is_undone_first(real):
    battle = real(seats=["human", "human"]).until_topic("action")
    battle.choose("rush")
    card = battle.view["prompt"]
    troll = battle.unit("Root Trolls")["figures"][0]
    assert battle.correct("wounds", figure=troll, by=-1) is None
    assert "Correction: one of the Root Trolls was left with 2 wounds." in battle.log
    assert battle.view["prompt"] == card
    assert battle.act("undo") is None
    assert battle.view["figures"][troll]["wounds"] == 3


def test_marks_and_objectives_can_be_corrected(real):
    battle = real(seats=["human", "human"]).until_topic("activate")
    unit = battle.view["prompt"]["choices"][0]["unit"]
    assert battle.correct("tally", mark="activated", holder=unit, by=1) is None
    assert unit not in [choice["unit"] for choice in battle.view["prompt"]["choices"]]
    assert unit not in battle.view["sheet"]["yet_to_act"]

    def spell_points():
        return next(entry for entry in battle.view["sheet"]["units"][0]["entries"] if entry["mark"] == "spell_points")

    assert battle.correct("tally", mark="spell_points", holder=spell_points()["holder"], by=-3) is None
    assert spell_points()["value"] == 0
    assert "from 0 to 6" in battle.correct("tally", mark="spell_points", holder=spell_points()["holder"], by=-1)
    assert "no entry called carrier" in battle.correct("tally", mark="carrier", holder=0, by=1)
    assert "no figure number 999" in battle.correct("wounds", figure=999, by=1)
    assert "keeps no positions" in battle.act("umpire", edit={"figure": 0, "at": [5000, 5000]})
    assert battle.correct("holder", marker=1, side="blue") is None
    assert battle.view["sheet"]["holders"][:2] == [None, "blue"]


def test_a_score_can_be_corrected_and_the_ledger_says_so(real, client):
    battle = real("age-of-sigmar", scenario="three-beacons")
    assert battle.view["sheet"]["has_points"]
    assert "not yet been given a point" in battle.correct("points", side="red", by=-1)
    assert battle.correct("points", side="red", by=1) is None
    standing = client.get(f"{battle.route}/guide").json()["standing"]
    assert (standing["values"]["red"], standing["ledger"][0]["text"]) == (1, "a correction")


def test_an_effect_can_be_ended(real):
    battle = real("age-of-sigmar").until(lambda view: any(unit["effects"] for unit in view["sheet"]["units"]))
    index, unit = next((index, unit) for index, unit in enumerate(battle.view["sheet"]["units"]) if unit["effects"])
    [effect] = unit["effects"]
    assert battle.correct("effect", unit=index, source=effect["source"]) is None
    assert battle.view["sheet"]["units"][index]["effects"] == []


def test_an_answer_that_was_remembered_can_be_asked_again(real):
    battle = real(seats=["human", "human"]).until_topic("action")
    unit = battle.view["prompt"]["unit"]
    battle.choose("check-table")
    hopes = [each for each in battle.view["prompt"]["card"]["questions"] if each["form"] == "yes" and each["usual"]]
    battle.act("answer", answer={"kind": "tell", "answers": {each["name"]: [] for each in hopes}})

    def can_charge():
        return any(choice["key"].startswith("charge") for choice in battle.view["prompt"]["choices"])

    assert not can_charge()
    assert battle.correct("ask-again", unit=unit) is None
    assert battle.until_topic("action").view["prompt"]["unit"] == unit
    assert can_charge()


@pytest.mark.parametrize("rules", ["warlord", "merlin-rouge"])
def test_who_is_in_melee_can_be_corrected(real, rules):
    battle = real(rules, seats=["human", "human"]).until(has_begun)
    enemy = battle.view["units"][-1]["id"]
    for is_in in (True, False):
        assert battle.correct("melee", unit=1, enemy=enemy, is_in=is_in) is None
        assert battle.view["sheet"]["units"][enemy]["foes"] == ([1] if is_in else [])


def test_orders_use_the_names_that_figures_are_given(real, client):
    battle = real("warlord")
    assert "would be called Watcher" in battle.correct("names", names={0: "Watcher"})
    assert battle.correct("names", names={0: " Gold  <b>crown "}) is None
    assert any("Set Gold <b>crown down" in each["heading"] for each in battle.view["prompt"]["card"]["questions"])
    assert "Gold &lt;b&gt;crown" in client.get(f"{battle.route}/report").text
    assert "acts singly" in real().correct("names", names={0: "Mob"})


def test_a_named_figure_keeps_its_name_as_it_deploys_and_moves(real):
    battle = real("warlord", seats=["human", "human"])
    assert battle.correct("names", names={0: "Goldie"}) is None
    battle.until(lambda view: view["prompt"]["title"] == "Move your figures" and view["prompt"]["side"] == "red")
    assert "Goldie deployed." in battle.log
    order = battle.view["prompt"]["card"]["questions"][0]["heading"]
    assert "Goldie" in order
    assert "Griffon Queen" not in order


def test_the_set_up_tells_of_the_terrain_that_a_spell_needs(real, client):
    battle = real("warlord", real={"terrain": ["Hill"]})
    assert "set out as you like: hill and graveyard." in client.get(f"{battle.route}/brief").text


def test_the_report_gives_lengths_as_the_battle_measures_them(real, client):
    battle = real("warlord", real={"size": [50, 40], "metric": True}).until(has_begun)
    report = client.get(f"{battle.route}/report").text
    assert "The table is 127 cm by 101.6 cm" in report
    assert not re.search(r"\d in\b", report)
    assert json.loads(client.get(f"{battle.route}/save").text)["metric"]

    watcher = client.get(battle.route).json()["controls"]["links"]["watch"]
    refused = client.post(f"/api/battles/{watcher}/habits", json={"metric": False})
    assert "only for watching" in refused.json()["error"]
    client.post(f"{battle.route}/habits", json={"metric": False})
    assert "The table is 50 by 40 in" in client.get(f"{battle.route}/report").text


def test_a_charge_that_is_not_possible_after_its_dice_falls_short(real):
    def is_the_computers_charge(view):
        card = view["prompt"].get("card", {})
        return card.get("ordered_by") == "blue" and any(each["heading"] == "The way in" for each in card["questions"])

    battle = real("age-of-sigmar").until(is_the_computers_charge)
    charger = battle.view["units"][battle.view["prompt"]["unit"]]["name"]
    battle.choose("not-possible")
    assert any(line.startswith(f"{charger} rolled") and line.endswith("not enough.") for line in battle.log)
    assert battle.view["prompt"]["title"] != f"{charger}: charge"


def test_on_two_phones_either_player_checks_the_table_and_corrects_but_a_watcher_does_not(real, client):
    battle = real(seats=["human", "human"]).until_topic("table")
    links = client.get(battle.route).json()["controls"]["links"]
    friend = f"/api/battles/{links['red' if battle.view['prompt']['side'] == 'blue' else 'blue']}"
    watcher = f"/api/battles/{links['watch']}"
    view = client.get(friend).json()["view"]
    assert client.get(watcher).json()["view"]["prompt"] is None
    answered = client.post(
        f"{friend}/answer", json={"position": view["position"], "answer": as_assumed(view["prompt"])}
    )
    correction = {"kind": "holder", "marker": 0, "side": "red"}
    request = {"position": answered.json()["view"]["position"], "correction": correction}
    assert "only for watching" in client.post(f"{watcher}/correct", json=request).json()["error"]
    assert client.post(f"{friend}/correct", json=request).status_code == 200


def test_the_screens_table_takes_no_corrections(client):
    request = {"position": 0, "correction": {"kind": "wounds", "figure": 0, "by": -1}}
    assert "for a real table" in client.post(f"{start(client)}/correct", json=request).json()["error"]
