from collections import Counter

import pytest
from playwright.sync_api import expect

WIZARD = """rules = "merlin-rouge"
name = "A wizard and his men"
[[unit]]
name = "Wizard"
profile = "Lord"
special = ["Magical(6)"]
spells = ["Wall of Flames", "Sorcerer's Strike", "Dispell"]
joins = "Guard"
[[unit]]
name = "Guard"
profile = "Men At Arms"
models = 12
"""


def lay_wall(player):
    x, y = player.centre(".template")
    player.drag((x - 20, y), (x + 40, y))
    player.click((x, y))
    return player.confirm()


@pytest.mark.long
def test_spells_are_aimed_cast_and_dispelled(player):
    player.start("merlin-rouge", "pitched-battle", 1, paste=WIZARD, blue="", blue_seat="human", own_dice=True)
    kind, done = player.awaiting(), Counter()
    assert player.page.is_hidden("#card")
    while kind != "nothing" and "Strike was dispelled" not in player.log:
        spell = f'[data-key^="cast-{"Sorcerer" if done["walls"] else "Wall"}"]'
        if kind == "dice" and "cast" in player.title:
            kind = player.type_dice(5)
        elif player.has(f"#prompt.red {spell}"):
            kind = player.press(spell)
        elif player.title.startswith(("A target for Sorcerer", "How many dice", "Dispell Sorcerer")):
            done["odds"] += "level 2: " in player.page.inner_text("#prompt")
            kind = player.press(".choice")
        elif player.has("#prompt.blue [data-key=none]"):
            kind = player.press("[data-key=none]")  # blue keeps its dice for Dispell
        elif kind == "aim":
            kind = lay_wall(player)
            done["walls"] += "Wall of Flames, until Red's next Activation" in player.page.inner_text("#notes")
        else:
            kind = player.delegate()
    assert done["walls"]
    assert done["odds"]
    assert "Sorcerer's Strike was dispelled" in player.log


RIDER = WIZARD.replace('joins = "Guard"', "mounted = true")


@pytest.mark.long
def test_a_player_orders_his_tests_and_backs_out_of_a_spell_on_his_own_men(player):
    player.start("merlin-rouge", "pitched-battle", 1, paste=RIDER, blue="")
    player.awaiting()
    while not player.title.startswith("Who tests to activate next?"):
        player.delegate()
    player.press("[data-key=unit-0]")
    assert "can activate 3 more" in player.title
    player.press("[data-key=unit-1]")
    player.press('[data-key^="cast-Sorcerer"]')
    assert "One of your own" in player.page.inner_text("#prompt")
    player.press("[data-key=back]")
    assert "Wizard has 6 casting dice" in player.title


def test_a_leader_is_given_a_horse_in_the_army_builder(player):
    page = player.page
    page.goto("/armies?rules=merlin-rouge")
    page.fill(".unit [data-key=models]", "1")
    page.select_option(".unit [data-key=profile]", "Captain")
    expect(page.locator(".unit .result")).to_contain_text("Influence", timeout=30_000)
    expect(page.locator(".unit .result")).not_to_contain_text("horse")
    page.check(".unit [data-key=mounted]")
    expect(page.locator(".unit .result")).to_contain_text("horse", timeout=30_000)
