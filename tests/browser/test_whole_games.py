"""Each game is played to its end by gestures, with a mouse and by touch. Nothing is left to the computer."""

import math
from collections import Counter

import pytest

from tests.browser.layout import PHONES, layout_faults
from tests.web import skirmishes

ARMIES = {
    "age-of-fantasy": skirmishes.AGE_OF_FANTASY,
    "age-of-sigmar": skirmishes.AGE_OF_SIGMAR,
    "index-card": skirmishes.INDEX_CARD,
    "merlin-rouge": skirmishes.merlin_rouge(2),
    "warlord": skirmishes.WARLORD,
}
SMALL = {"layout": {"seed": 1, "size": [36, 36]}}
TERMS = {
    "age-of-fantasy": {"scenario": "three-bridges"},
    "age-of-sigmar": SMALL,
    "merlin-rouge": SMALL,
    "warlord": SMALL,
}


class Attacker:
    """Goes straight for the enemy. `done` counts the kinds of gesture."""

    def __init__(self, player):
        self.player = player
        self.done = Counter()

    def play(self, check=lambda: None):
        while (kind := self.player.awaiting()) != "nothing":
            check()
            prompt = self.player.view["prompt"]
            getattr(self, "order" if "movable" in prompt else kind)(prompt)

    def in_view(self, spot):
        """The nearest spot of the screen that is on the table, and clear of its buttons."""
        box = self.player.page.locator("#table").bounding_box()
        x = min(max(spot[0], box["x"] + 10), box["x"] + box["width"] - 10)
        return x, min(max(spot[1], box["y"] + 10), box["y"] + box["height"] - 60)

    def drag_at_the_enemy(self, figure):
        """Returns whether that made a plan."""
        player, view = self.player, self.player.view
        here = view["figures"][figure]["at"]
        enemies = [f["at"] for f in view["figures"] if f.get("status") == "table" and f["owner"] == "blue"]
        x, y = min(enemies, key=lambda at: math.dist(at, here))
        player.drag(player.screen(here[0] / 1000, here[1] / 1000), self.in_view(player.screen(x / 1000, y / 1000)))
        return player.has("#prompt .primary:enabled")

    def order(self, prompt):
        player, unit = self.player, prompt["movable"][0]
        player.click(player.unit(unit))
        if not self.drag_at_the_enemy(player.view["units"][unit]["figures"][0]):
            return self.give_up()
        if player.has("text=to shoot it after this move"):
            player.click(player.centre(".targeted .base"))
        self.done[player.page.inner_text("#prompt .primary").split()[0]] += 1
        return player.confirm()

    def give_up(self):
        player = self.player
        if player.has("#prompt button:text('Cancel')"):
            player.press("#prompt button:text('Cancel')")
        return player.press("#prompt .idle:visible" if player.has("#prompt .idle:visible") else ".choice")

    def choose(self, prompt):
        player = self.player
        if player.has(".figure.offered"):
            player.click(player.centre(".figure.offered .base"))
            self.done["pointed"] += 1
            player.confirm()
        else:
            player.press("[data-key=pick]" if player.has("[data-key=pick]") else ".choice")

    def move(self, prompt):
        player = self.player
        if prompt.get("most"):
            player.press("text=Select all")
        if not player.has("#prompt .primary:enabled"):
            self.done["dragged"] += self.drag_at_the_enemy(prompt["figures"][0])
        player.confirm()

    def place(self, prompt):
        player, zone = self.player, prompt["zone"]
        for share in (0.5, 0.35, 0.65, 0.2, 0.8, 0.05, 0.95):
            x = zone["left"] + share * (zone["right"] - zone["left"])
            player.click(player.screen(x / 1000, (zone["top"] + zone["bottom"]) / 2000))
            if player.has("#prompt .primary:enabled"):
                break
        player.confirm()

    def pick(self, prompt):
        self.player.confirm()

    aim = pick


@pytest.mark.long
@pytest.mark.parametrize("by_touch", [False, True])
@pytest.mark.parametrize("rules", ARMIES)
def test_a_whole_game_is_played_by_gestures(visitor, address, rules, by_touch):
    phone = PHONES[list(ARMIES).index(rules) % len(PHONES)] if by_touch else None
    player = visitor(address, phone)
    player.open(ARMIES[rules], ARMIES[rules], **TERMS.get(rules, {}))

    def check():
        assert not (phone and layout_faults(player.page))

    attacker = Attacker(player)
    attacker.play(check)
    check()
    assert player.view["result"]["text"] == player.title
    assert sum(attacker.done[kind] for kind in ("dragged", "Advance", "Rush", "Move", "Run")), attacker.done
    assert player.has("#log .die")
