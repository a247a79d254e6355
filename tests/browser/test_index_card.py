import re

import pytest


def box_select(player, left, top, right, bottom):
    player.drag(player.screen(left, top), player.screen(right, bottom))


@pytest.mark.long
def test_a_siege_is_played_through_the_page(player):
    player.start("index-card", "siege", 1, red="barons-retinue", blue="castle-watch")
    # Each group goes where it is wanted: two of the Levy end up beside the ram, and the Billmen below a ladder.
    spots = {
        "Baron Hugh": (19, 18.6),
        "Squire": (22, 22),
        "Bowmen": (15.5, 22.5),
        "Billmen": (3.5, 19.3),
        "Levy": (12, 19.3),
    }
    while player.title.startswith("Deploy"):
        player.click(player.screen(*spots[player.title.removeprefix("Deploy ")]))
        kind = player.confirm()
    several = 0
    while kind != "nothing":
        if kind == "move" and player.title != "Move your heroes":
            assert re.fullmatch(r"\w+[♥♦]\d+ left", player.page.text_content("#card"))
            if "ram reached" in player.log or "Move up to 1" in player.title:
                box_select(player, 0.1, 11, 6, 23.9)
            else:
                box_select(player, 9.6, 10.2, 14.2, 21)
            if player.has(".figure.selected"):
                x, y = player.centre(".figure.selected .base")
                player.drag((x, y), (x, y - 3 * (player.screen(0, 1)[1] - player.screen(0, 0)[1])))
            if player.page.locator(".ghost").count() > 1:
                several += 1
                kind = player.confirm()
                continue
        if player.has("[data-key=always-nearest]"):
            kind = player.press("[data-key=always-nearest]")
        else:
            kind = player.delegate()
    assert several >= 3
    assert all(text in player.log for text in ("ram struck the gate", "Climbing", "shot at"))
    assert re.search("won|draw", player.title)
