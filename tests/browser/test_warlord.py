import pytest
from playwright.sync_api import expect

DRAGON = """rules = "warlord"
name = "A dragon"
[[unit]]
name = "Dragon"
type = "creature"
fighting = 5
armor = 5
morale = 5
constitution = 4
special = ["Flying", "Breath(Gas)"]
"""


@pytest.mark.long
def test_a_dragon_flies(player):
    player.start("warlord", "border-raid", 1, paste=DRAGON, blue="frost-host", blue_seat="drill")
    kind = player.awaiting()
    while not player.has("button:text('take off')"):
        assert kind != "nothing"
        kind = player.delegate()
    player.press("button:text('take off')")
    dragon, prey = player.centre(".figure.red .base"), player.centre(".figure.blue .base")
    player.drag(dragon, (dragon[0], (dragon[1] + prey[1]) / 2))
    player.confirm()
    assert player.has(".figure.red .air")
    assert player.has(".figure.red .facing")


@pytest.mark.long
def test_a_dragon_on_the_ground_breathes_on_a_group(player):
    wingless = DRAGON.replace('"Flying", ', "")
    player.start("warlord", "border-raid", 1, paste=wingless, blue="frost-host", blue_seat="drill")
    kind, caught = player.awaiting(), 0
    while caught < 2:
        assert kind != "nothing"
        if player.has("[data-key^=breathe]"):
            kind = player.press("[data-key^=breathe]")
        elif kind == "aim":
            player.click(player.centre(".template"))
            caught = player.page.locator(".figure.blue.picked").count()
            kind = player.confirm()
        else:
            kind = player.delegate()
    expect(player.page.locator("#log")).to_contain_text("Dragon gassed")
