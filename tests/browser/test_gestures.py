"""Pointing at what you want, and slips that cost nothing."""

import re
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.browser.test_warlord import DRAGON
from tests.web import skirmishes
from tests.web.serving import running

pytestmark = pytest.mark.long


def archers_facing(player, gap):
    battle = player.stage(skirmishes.AGE_OF_FANTASY).until("activate")
    own, enemy = battle.put("red", "Archers", 30, 34), battle.put("blue", "Archers", 30, 34 - gap)
    player.join(battle)
    return own, enemy


def attacks(battle_view):
    return [line["attack"] for line in battle_view["lines"] if "attack" in line]


@pytest.mark.parametrize("phone", [None, (390, 720)])
def test_a_move_and_a_shot_take_three_actions(visitor, address, phone):
    player = visitor(address, phone)
    own, enemy = archers_facing(player, 20)
    player.drag(player.unit(own), player.screen(30, 29))
    assert player.page.locator(".band-name").all_text_contents() == ["Advance 6 in", "Rush 12 in"]
    assert re.search(r"Shoot: [\d.]+ wounds", player.page.text_content(f".label[data-unit='{enemy}']"))
    player.click(player.unit(enemy))
    assert player.has(".verdict .forecast .bars")
    assert not attacks(player.view)
    player.confirm()
    assert "Archers advanced" in player.log
    assert [own, enemy] in attacks(player.view)
    assert player.actions == 3


@pytest.mark.parametrize("phone", [None, (390, 720)])
def test_a_charge_takes_two_actions(visitor, address, phone):
    player = visitor(address, phone)
    own, enemy = archers_facing(player, 9)
    player.drag(player.unit(own), player.unit(enemy))
    assert player.page.inner_text("#prompt .primary") == "Charge Archers"
    player.confirm()
    assert "Archers charged" in player.log
    assert player.actions == 2


@pytest.mark.parametrize("army", [skirmishes.INDEX_CARD, skirmishes.WARLORD], ids=["index-card", "warlord"])
def test_a_move_and_a_volley_take_three_actions(player, army):
    battle = player.stage(army).until("move")
    archer, guard = battle.put("red", "Archer", 12, 20), battle.put("red", "Guards 1", 16, 20)
    battle.put("blue", "Archer", 12, 14)
    player.join(battle)
    player.drag(player.unit(guard), player.screen(18, 20))
    player.confirm()
    assert battle.view["figures"][battle.view["units"][guard]["figures"][0]]["at"][0] > 17_000
    if (prompt := battle.view["prompt"])["kind"] == "move":
        battle.act("answer", answer=prompt["suggested"])  # Blue stands still
        player.join(battle)
    player.press("[data-key=nearest]")
    if battle.view["prompt"]["topic"] == "volley":
        battle.choose("hold")
    assert archer in [attacker for attacker, _ in attacks(battle.view)]
    assert player.actions == 3


def test_a_move_phase_of_six_units_takes_at_most_thirteen_actions(player):
    battle = player.stage(skirmishes.merlin_rouge(6), skirmishes.merlin_rouge(1))
    battle.act("habits", own_dice=True)
    while (prompt := battle.view["prompt"])["topic"] != "move-unit" or prompt["side"] != "red":
        if prompt["kind"] == "dice" and prompt["count"] == 2:  # so that every unit activates
            battle.act("answer", answer={"kind": "dice", "sides": 6, "faces": [6, 5]})
        else:
            battle.act("delegate")
    battle.act("habits", own_dice=False)
    assert len(prompt["movable"]) == 6
    for number in range(1, 7):
        battle.put("red", f"Band {number}", 6 * number, 22)
    player.join(battle)
    phase = player.view["phase"]
    for number, unit in enumerate(prompt["movable"], 1):
        player.drag(player.unit(unit), player.screen(6 * number, 25))
        player.confirm()
    if player.view["phase"] == phase:
        player.press("[data-key=end]")
    assert player.view["phase"] != phase
    assert all(f"Band {number} moved" in player.log for number in range(1, 7))
    assert player.actions <= 13


def test_hovering_explains_an_enemy_with_the_odds_of_a_shot(player):
    own, enemy = archers_facing(player, 15)
    player.click(player.unit(own))
    player.page.mouse.move(*player.unit(enemy))
    expect(player.page.locator("#tip")).to_contain_text(re.compile(r"3 of 3 models.*Shoot Archers.*[\d.]+ wounds"))


def test_a_click_on_a_target_only_looks(player):
    own, enemy = archers_facing(player, 15)
    player.press(f"[data-key=unit-{own}]")
    player.press("[data-key=hold]")
    position = player.view["position"]
    player.page.mouse.dblclick(*player.unit(enemy))
    expect(player.page.locator("#unit h3")).to_contain_text("Archers")
    assert player.view["position"] == position
    player.confirm()
    assert [own, enemy] in attacks(player.view)
    assert "Archers" in player.page.text_content("#unit")


def test_a_model_is_singled_out_on_the_table(player):
    snipers = skirmishes.AGE_OF_FANTASY.replace("range = 18,", 'range = 18, special = ["Sniper"],')
    battle = player.stage(snipers).until("activate")
    own, enemy = battle.put("red", "Archers", 30, 34), battle.put("blue", "Archers", 30, 22)
    player.join(battle)
    player.click(player.unit(own))
    player.click(player.unit(enemy))
    player.confirm()
    view = player.view
    assert view["prompt"]["topic"] == "victim"
    figure = view["units"][enemy]["figures"][-1]
    player.click(player.screen(*(length / 1000 for length in view["figures"][figure]["at"])))
    assert player.page.get_attribute(".choice.pointed", "data-key") == f"figure-{figure}"
    assert player.view["position"] == view["position"]
    with player.page.expect_request("**/answer") as sent:
        player.confirm()
    assert sent.value.post_data_json["answer"]["key"] == f"figure-{figure}"
    assert player.view["position"] == view["position"] + 1


def test_a_phase_names_its_own_gestures_and_puts_its_units_before_its_asides(player):
    battle = player.stage(skirmishes.AGE_OF_SIGMAR, seats=["human", "drill"]).until("movement-unit")
    battle.put("red", "Archers", 30, 34)
    battle.put("blue", "Archers", 30, 22)
    player.join(battle)
    page = player.page
    assert page.inner_text(".phase") == "Round 1 of 5: Red's movement phase"
    assert player.has("text=Finish this phase for me")
    assert player.centre(".choices .choice")[1] < player.centre("[data-key=pile-in-always]")[1]
    player.press("[data-key=pile-in-always]")
    assert "Red chose to be asked at every pile-in" in player.log
    assert "Drag a lit unit" in page.inner_text(".verdict")
    player.press("[data-key=end]")
    assert page.inner_text(".verdict") == "Pick a lit unit, and then an enemy."
    player.click(player.unit(battle.unit("red", "Archers")))
    player.click(player.unit(battle.unit("blue", "Archers")))
    assert re.search(r"wounds; \d+% to kill at least one", page.inner_text(".verdict"))


def test_a_double_click_answers_one_question(player):
    player.join(player.stage(skirmishes.AGE_OF_FANTASY).until("activate"))
    mouse, position = player.page.mouse, player.view["position"]
    spot = player.centre("[data-key^=unit-]:last-of-type")
    mouse.click(*spot)
    player.awaiting()
    assert player.page.evaluate("([x, y]) => document.elementFromPoint(x, y).closest('.choice') !== null", spot)
    mouse.down(click_count=2)
    mouse.up(click_count=2)
    player.awaiting()
    assert player.view["position"] == position + 1


def test_doing_nothing_is_never_the_gold_button(player):
    own, _ = archers_facing(player, 20)
    player.click(player.unit(own))
    assert player.page.inner_text("#prompt .idle") == "Hold"
    assert not player.has("#prompt .primary:enabled")
    player.press("text=All orders")
    player.press("[data-key=advance]")
    player.page.keyboard.press("Enter")
    assert player.awaiting() == "move"
    assert player.page.inner_text("#prompt .idle") == "Stay put"
    player.click(player.unit(player.view["units"][-1]["id"]))
    assert player.page.inner_text("#prompt .primary:enabled").startswith("Move ")


def test_finishing_a_round_asks_first(player):
    player.join(player.stage(skirmishes.AGE_OF_FANTASY, seats=["human", "drill"]).until("activate"))
    position = player.view["position"]
    player.page.click("text=Finish round 1 for me")
    player.page.click("dialog >> text=Cancel")
    player.awaiting()
    assert player.view["position"] == position


def test_an_aside_keeps_the_planned_moves(player):
    battle = player.stage(DRAGON + skirmishes.WARLORD.split("\n", 2)[2], skirmishes.WARLORD).until("move")
    archer = battle.put("red", "Archer", 20, 18)
    player.join(battle)
    player.drag(player.unit(archer), player.screen(22, 18))
    player.press("[data-key^=take-off]")
    assert player.has(".figure .air")
    assert player.has(f".ghost[data-unit='{archer}']")


def test_a_plan_outlasts_the_server_going_away(visitor, tmp_path):
    with running(tmp_path) as address:
        player = visitor(address)
        own, _ = archers_facing(player, 20)
        player.drag(player.unit(own), player.screen(30, 29))
    player.confirm()
    expect(player.page.locator("#prompt [role=alert]")).to_contain_text("not answering")
    with running(tmp_path, urlsplit(address).port):
        expect(player.page.locator("#prompt [role=alert]")).to_have_count(0, timeout=60_000)
        player.errors.clear()  # the browser notes each failed try at the socket
        player.awaiting()
        player.confirm()
        assert "Archers advanced" in player.log
        player.page.close()
