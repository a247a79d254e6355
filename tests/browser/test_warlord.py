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
special = ["Flying", "Breath(Fire)"]
"""


def test_a_dragon_flies_lands_and_breathes_on_a_group(player):
    player.start("warlord", "border-raid", 1, paste=DRAGON, blue="frost-host", blue_seat="drill")
    kind, caught = player.awaiting(), 0
    while caught < 2:
        assert kind != "nothing"
        if player.has("button:text('take off')") and "took off" not in player.log:
            kind = player.press("button:text('take off')")
            dragon, prey = player.centre(".figure.red .base"), player.centre(".figure.blue .base")
            player.drag(dragon, (dragon[0], (dragon[1] + prey[1]) / 2))
            kind = player.confirm()
            assert player.has(".figure.red .air")
            assert player.has(".figure.red .facing")
        elif player.has("button:text('land after moving')") and "landed" not in player.log:
            player.press("button:text('land after moving')")
            kind = player.confirm()
        elif player.has("[data-key^=breathe]"):
            kind = player.press("[data-key^=breathe]")
        elif kind == "aim":
            player.click(player.centre(".template"))
            caught = player.page.locator(".figure.blue.picked").count()
            kind = player.confirm()
        else:
            kind = player.delegate()
    expect(player.page.locator("#log")).to_contain_text("Breath(Fire)")
