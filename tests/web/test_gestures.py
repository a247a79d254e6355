"""A drag or a tap is planned by the server, and given as one answer."""

import pytest

from tests.web import skirmishes


def facing(battle, gap, name="Archers"):
    """Red's unit and Blue's, with their centres so far apart."""
    return battle.put("red", name, 30, 34), battle.put("blue", name, 30, 34 - gap)


def log(reply):
    return " ".join(line["text"] for line in reply["view"]["lines"])


def row_of(view, unit):
    """How far down the table a unit's first figure stands, in inches."""
    return view["figures"][view["units"][unit]["figures"][0]]["at"][1] / 1000


@pytest.mark.parametrize(
    ("far", "label"), [(4, "Advance 4 in"), (6.5, "Advance 6 in"), (9, "Rush 9 in"), (15, "Rush 12 in")]
)
def test_the_distance_chooses_the_pace_and_a_plan_changes_nothing(stage, far, label):
    battle = stage(skirmishes.AGE_OF_FANTASY).until("activate")
    archers, _ = facing(battle, 20)
    before = battle.view
    plan = battle.act("plan", gesture={"unit": archers, "shift": [0, round(-1000 * far)]})
    assert plan["label"] == label
    assert [(band["label"], band["length"]) for band in plan["bands"]] == [("Advance", 6000), ("Rush", 12000)]
    assert battle.view == before


def test_a_move_and_a_shot_are_one_request_and_one_undo(stage):
    battle = stage(skirmishes.AGE_OF_FANTASY, seats=["human", "drill"]).until("activate")
    archers, enemy = facing(battle, 20)
    assert enemy not in [target["unit"] for target in battle.act("plan", gesture={"unit": archers})["targets"]]
    before = battle.view
    gesture = {"unit": archers, "shift": [0, -5000], "target": enemy}
    plan = battle.act("plan", gesture=gesture)
    assert plan["label"] == "Advance 5 in and shoot Archers"
    assert len(plan["odds"]) == 1
    after = battle.act("gesture", gesture=gesture)["view"]
    assert [archers, enemy] in [line.get("attack") for line in after["lines"]]
    undone = battle.act("undo")["view"]
    assert (undone["prompt"], undone["figures"]) == (before["prompt"], before["figures"])


def test_a_move_with_no_dice_is_taken_back_freely_and_only_counts_once(stage):
    battle = stage(skirmishes.AGE_OF_SIGMAR + skirmishes.AGE_OF_SIGMAR.split("\n", 2)[2]).until("movement-unit")
    archers, _ = facing(battle, 20)
    gesture = {"position": battle.view["position"], "gesture": {"unit": archers, "shift": [0, -4000]}}
    reply = battle.act("gesture", **gesture)
    assert (reply["controls"]["undo"], reply["controls"]["undo_loses"]) == ("free", "1 answer by Red")
    assert "moved on" in battle.act("gesture", **gesture)["error"]
    assert row_of(battle.view, archers) == 30
    assert row_of(battle.act("undo")["view"], archers) == 34


def test_a_drop_charges_and_pointing_shoots(stage):
    battle = stage(skirmishes.AGE_OF_FANTASY).until("activate")
    archers, enemy = facing(battle, 9)
    assert battle.act("plan", gesture={"unit": archers, "target": enemy})["label"] == "Shoot Archers"
    drop = {"unit": archers, "shift": [0, -9000], "onto": enemy}
    assert battle.act("plan", gesture=drop)["label"] == "Charge Archers"
    assert "Archers charged" in log(battle.act("gesture", gesture=drop))


def test_a_drop_on_an_enemy_out_of_reach_is_a_move(stage):
    battle = stage(skirmishes.AGE_OF_FANTASY).until("activate")
    axemen, enemy = facing(battle, 20, "Axemen")
    assert battle.act("plan", gesture={"unit": axemen, "shift": [0, -20000], "onto": enemy})["label"] == "Rush 12 in"
    assert "cannot attack" in battle.act("gesture", gesture={"unit": axemen, "target": enemy})["error"]


def test_a_run_says_what_it_needs_and_goes_on_after_its_roll(stage):
    battle = stage(skirmishes.AGE_OF_SIGMAR).until("movement-unit")
    archers, _ = facing(battle, 20)
    gesture = {"unit": archers, "shift": [0, -10000]}
    plan = battle.act("plan", gesture=gesture)
    assert plan["label"] == "Run up to 10 in"
    assert "needs 4 or more on a die to get there (50%)" in plan["remarks"][0]
    before = len(battle.view["lines"])
    view = battle.act("gesture", gesture=gesture)["view"]
    [face] = next(line for line in view["lines"][before:] if "dice" in line)["dice"][0]["faces"]
    assert row_of(view, archers) == pytest.approx(34 - min(10, 6 + face), abs=0.05)


@pytest.mark.parametrize("house", ["on", "off"])
def test_a_charge_goes_on_after_its_roll(stage, house):
    battle = stage(skirmishes.AGE_OF_SIGMAR, options={"house-charges": house}).until("movement-unit")
    archers, enemy = facing(battle, 4.2)
    battle.until("charge-unit")
    plan = battle.act("plan", gesture={"unit": archers, "onto": enemy})
    assert (plan["label"], bool(plan["odds"])) == ("Charge Archers", True)
    before = len(battle.view["lines"])
    lines = battle.act("gesture", gesture={"unit": archers, "onto": enemy})["view"]["lines"][before:]
    rolled = sum(next(line for line in lines if "dice" in line)["dice"][0]["faces"])
    assert any("paths" in line for line in lines) == (rolled >= 3)


def test_with_your_own_dice_a_gesture_stops_at_the_roll(stage):
    battle = stage(skirmishes.AGE_OF_SIGMAR).until("movement-unit")
    archers, _ = facing(battle, 20)
    battle.act("habits", own_dice=True)
    view = battle.act("gesture", gesture={"unit": archers, "shift": [0, -10000]})["view"]
    assert (view["prompt"]["kind"], row_of(view, archers)) == ("dice", 34)


def test_a_gesture_for_the_wrong_unit_is_refused(stage):
    battle = stage(skirmishes.AGE_OF_FANTASY).until("activate")
    archers, enemy = facing(battle, 20)
    assert battle.view["prompt"]["movable"] == [archers, battle.unit("red", "Axemen")]
    for unit in (enemy, 99, -1):
        assert "cannot be given an order" in battle.act("gesture", gesture={"unit": unit})["error"]
    for target in (archers, 99):
        assert "no enemy" in battle.act("plan", gesture={"unit": archers, "target": target})["error"]


def test_a_phase_that_the_computer_finishes_is_one_undo(stage):
    battle = stage(skirmishes.AGE_OF_FANTASY, seats=["human", "drill"]).until("activate")
    before = battle.view
    assert battle.act("delegate", whole_phase=True)["view"]["phase"] != before["phase"]
    assert battle.act("undo")["view"]["figures"] == before["figures"]


@pytest.mark.parametrize("x", [5.5, 6, 6.5, 9.5, 10])
def test_a_drag_to_the_top_of_the_wall_takes_a_ladder(stage, x):
    battle = stage(skirmishes.INDEX_CARD, scenario="siege", layout=None).until("move", lambda p: len(p["figures"]) > 1)
    archer = battle.put("red", "Archer", 9.5, 13.8)
    sketch = {"answer": battle.view["prompt"]["suggested"], "goals": {archer: [round(1000 * x), 8700]}}
    [path] = filter(None, battle.act("preview", **sketch)["answer"]["paths"])
    end_x, end_y = path[-1]
    assert 7300 <= end_x <= 8700
    assert end_y < 13000


def test_an_objective_too_near_another_is_refused_with_the_distance(stage):
    battle = stage(skirmishes.AGE_OF_FANTASY, scenario="open-battle")
    battle.act("answer", answer={"kind": "place", "points": [[36000, 24000]]})
    assert "1 in from another marker" in battle.act("preview", point=[37000, 24000])["refusal"]["text"]


@pytest.mark.parametrize(
    ("army", "topic", "heading"),
    [
        (skirmishes.AGE_OF_SIGMAR, "movement-unit", "Round 1 of 5: Red's movement phase"),
        (skirmishes.merlin_rouge(2), "move-unit", "Turn 1 of 8: Move"),
        (skirmishes.WARLORD, "move", "Turn 1 of 12"),
    ],
    ids=["age-of-sigmar", "merlin-rouge", "warlord"],
)
def test_the_heading_counts_the_rounds_and_the_notes_do_not_repeat_the_header(stage, army, topic, heading):
    view = stage(army).until(topic).view
    assert view["heading"] == heading
    assert not [note for note in view["notes"] if note.startswith(("Red", "Blue", "Turn", "Round"))]


@pytest.mark.parametrize(
    ("army", "scenario", "name"),
    [(skirmishes.INDEX_CARD, "siege", "Banner"), (skirmishes.WARLORD, "haunted-chapel", "Prize")],
    ids=["index-card", "warlord"],
)
def test_a_prize_has_its_own_games_name(stage, army, scenario, name):
    view = stage(army, scenario=scenario, layout=None).view
    notes = zip(view["markers"], view["marker_notes"], strict=True)
    assert [note["title"] for marker, note in notes if marker["kind"] == "prize"] == [name]
