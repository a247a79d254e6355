"""A person casts an army book's spells."""

import json

import pytest

from tests.rulesets.age_of_fantasy.spellbook import ENEMY, FRIEND, ONCE

pytestmark = pytest.mark.long

SPELLS = {
    "Undertow": f'{ENEMY} must take a morale test; if it fails, you may move it up to 6" in a straight line.',
    "Keen Reeds": f"{FRIEND} gets AP(+2) on its weapons in melee {ONCE}",
    "Drizzle": "It rains.",
}
FOLK = {"quality": 4, "defense": 4, "cost": 60, "weapons": [{"name": "Pole", "attacks": 1}]}
BOOK = {
    "name": "Reed Folk",
    "versionString": "3.6.0",
    "upgradePackages": [],
    "units": [
        FOLK | {"id": "a", "name": "Witch", "rules": [{"name": "Caster", "rating": 2}]},
        FOLK | {"id": "b", "name": "Waders", "size": 3},
    ],
    "spells": [{"name": name, "threshold": 1, "effect": effect} for name, effect in SPELLS.items()],
}


@pytest.mark.parametrize("phone", [None, (390, 720)])
def test_a_person_enchants_a_friend_and_drags_an_enemy(visitor, address, phone):
    player = visitor(address, phone)
    battle = player.stage(json.dumps(BOOK)).until("activate")
    witch = battle.put("red", "Witch", 30, 34)
    enemy = battle.put("blue", "Waders", 30, 24)
    for side, name, y in (("red", "Waders", 44), ("blue", "Witch", 4)):
        battle.put(side, name, 60, y)
    battle.choose(f"unit-{witch}")
    battle.act("habits", own_dice=True)
    player.join(battle)
    player.press("button:has-text('Cast Keen Reeds')")
    player.press("[data-key=keep]")
    player.type_dice(6)
    assert "Witch got Enchantment(+2 AP in melee) for one use." in player.log
    player.press("button:has-text('Cast Undertow')")
    player.type_dice(6)
    player.type_dice(1)
    player.drag(player.unit(enemy), player.screen(26, 21))
    player.confirm()
    assert "The enemy moved Waders 5" in player.log
