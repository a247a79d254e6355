from collections import Counter

import pytest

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
