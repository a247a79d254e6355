from collections import Counter

import pytest
from playwright.sync_api import expect

from tests.staging import NASTY

LIST = f"""++ {NASTY} [AOF 700pts] ++

Seer [1] Q4+ D5+ | 80pts | Hero, Tough(3), Caster(2), Second Sight
Staff (A2)
| Joined to:
Archers [10] Q4+ D5+ | 180pts | Relentless
10x Bow (24", A1), 10x Knife (A1)

{NASTY} [10] Q4+ D4+ | 200pts | Banner, Furious
10x Axe (A1, AP(1))

Riders [5] Q3+ D3+ | 240pts | Fast, Impact(1)
5x Lance (A2, Lance)"""


def choose(player, done):
    if "activate" in player.title:
        done["unit clicked on the table"] += 1
        player.click(player.centre(".figure.offered .base"))
        return player.press("#prompt button:text-matches('^(All orders|Go on with)')")
    for key in ("charge", "cast", "advance"):
        if player.has(f"[data-key^={key}]"):
            done[key] += 1
            return player.press(f"[data-key^={key}]")
    done["odds seen"] += player.has(".choice .forecast .bars")
    return player.press(".choice")


def place(player, done):
    zone = player.page.locator(".allowed rect").bounding_box()
    for share in (0.5, 0.25, 0.75, 0.1, 0.9):
        player.click((zone["x"] + zone["width"] * share, zone["y"] + zone["height"] / 2))
        if player.page.is_enabled("#prompt .primary"):
            break
    done["placed"] += 1
    return player.confirm()


def move(player, done):
    if "charge" not in player.title:
        player.drag(player.centre(".figure.active .base"), player.screen(36, 22))
        done["dragged with path and distance"] += player.has(".path") and " in of " in player.page.text_content(
            ".marks"
        )
    return player.confirm()


def pick(player, done):
    done["casualties"] += 1
    return player.confirm()


@pytest.mark.long
def test_a_whole_game_from_a_pasted_list(player):
    player.start("age-of-fantasy", "open-battle", 3, paste=LIST, blue="gloamwood-750")
    done, kind = Counter(), player.awaiting()
    while kind != "nothing":
        kind = {"choose": choose, "place": place, "move": move, "pick": pick}[kind](player, done)
    assert len(+done) == 8, done
    assert "on objectives" in player.title
    assert player.has("#log .die")
    assert player.has("#log .reasons .rule")
    assert NASTY in player.log
    assert not player.has("img[src=x]")
    player.page.goto(player.page.get_attribute("text=Read the report", "href"))
    assert NASTY in player.page.inner_text("h1")
    assert not player.has("img")
    player.page.goto("/")
    assert NASTY in player.page.inner_text(".battles")


def test_a_pasted_list_shows_what_is_not_modelled(player):
    player.page.goto("/setup?rules=age-of-fantasy")
    player.page.select_option("[name=red-army]", "")
    player.page.fill("[name=red-text]", LIST)
    expect(player.page.locator(".red .report .warning").first).to_contain_text("Second Sight")


def advancing(player):
    player.start("age-of-fantasy", "three-bridges", 1, red="highmark-750", blue="gloamwood-750")
    player.press("text=Finish deployment for me")
    while "activate" not in player.title:
        player.delegate()
    player.press(".choice:has-text('Spear Guard')")
    player.press("[data-key=advance]")


def test_one_figure_dragged_too_far_is_refused_with_the_rule_and_the_distance(player):
    advancing(player)
    player.page.check("text=One figure")
    player.drag(player.centre(".figure.active .base"), player.screen(36, 24))
    assert "an Advance allows 7 in" in player.page.inner_text(".verdict")
    assert player.page.is_disabled("#prompt .primary")
    player.page.click(".verdict .rule")
    expect(player.page.locator("dialog")).to_contain_text("supplied")


def test_an_order_can_be_taken_back_and_survives_a_reload_on_a_phone(player):
    advancing(player)
    player.press("text=← Back")
    player.page.set_viewport_size({"width": 375, "height": 700})
    player.page.reload()
    player.awaiting()
    assert player.title == "Orders for Spear Guard"
    assert player.page.evaluate("document.documentElement.scrollWidth") == 375


def test_the_computers_turn_is_acted_out(player):
    advancing(player)
    player.page.select_option("#speed", "1")
    player.page.click("text=Finish round 1 for me")
    player.page.click("text=Yes, finish it")
    expect(player.page.locator("#caption")).to_be_visible()
    player.press("text=Skip ahead")
    assert "Round 2" in player.log
