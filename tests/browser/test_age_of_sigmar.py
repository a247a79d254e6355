import pytest

MILITIA = """rules = "age-of-sigmar"
name = "Militia"
[[unit]]
name = "Militia"
models = 10
move = 8
bravery = 6
save = "6+"
weapons = [{ name = "Club", hit = "4+", wound = "4+" }]
"""


@pytest.mark.long
def test_a_unit_charges_fails_a_leadership_test_and_rallies(player):
    player.start("age-of-sigmar", "clash-of-arms", 2, paste=MILITIA, blue="", blue_seat="drill", own_dice=True)
    kind = player.awaiting()
    while "Militia charged" not in player.log:
        assert kind != "nothing"
        if player.has("[data-key^=charge-] .forecast"):
            kind = player.press("[data-key^=charge-]")
        elif kind == "dice" and "leadership" in player.title:
            kind = player.type_dice(1)
        else:
            kind = player.confirm() if "charge" in player.title.lower() and kind == "move" else player.delegate()
    while "Militia rallied" not in player.log:
        assert kind != "nothing"
        if kind == "dice" and "leadership" in player.title:
            kind = player.type_dice(1 if "Militia broke" in player.log else 6)
        elif kind == "dice" and "charge" in player.title:
            kind = player.type_dice(1)  # routers who are caught turn to fight, and never get to rally
        elif player.has("[data-key=sacrifice-0], [data-key=walk]"):
            kind = player.press("[data-key=sacrifice-0], [data-key=walk]")
        else:
            kind = player.delegate()
    assert "Militia broke" in player.log


ARCHERS = """rules = "age-of-sigmar"
name = "Archers"
[[unit]]
name = "Left"
models = 6
move = 4
bravery = 1
wounds = 3
weapons = [{ name = "Bow", missile = true, range = 60, hit = "2+", wound = "2+" }]
[[unit]]
name = "Right"
models = 6
move = 4
bravery = 1
wounds = 3
weapons = [{ name = "Bow", missile = true, range = 60, hit = "2+", wound = "2+" }]
"""


@pytest.mark.long
def test_a_player_splits_a_volley_and_steers_a_rout(player):
    player.start("age-of-sigmar", "clash-of-arms", 4, paste=ARCHERS, blue="", blue_seat="drill")
    split = steered = False
    while not (split and steered):
        if not split and player.has("[data-key=split]"):
            player.press("[data-key=split]")
            player.press("[data-key^=unit-]")
            player.press("[data-key=models-1]")
            assert player.title.startswith("Pick 1 of")
            player.confirm()
            assert "a target for the other Bow" in player.title
            split = True
        elif not steered and player.title.endswith("flee"):
            assert "from its own edge" in player.page.inner_text("#prompt")
            player.confirm()
            assert "fled 4 in" in player.log
            steered = True
        else:
            assert player.delegate() != "nothing", "the battle ended first"
