"""The tactician with armies of one arm, which tempt a wary bot to keep away."""

import wartable
from tests.rulesets.age_of_sigmar.arena import army, unit

BOW = {"name": "Bow", "missile": True, "range": 18, "attacks": 1, "hit": 4, "wound": 4}
KNIFE = {"name": "Knife", "range": 1, "attacks": 1, "hit": 5, "wound": 5}
SWORD = {"name": "Sword", "range": 1, "attacks": 2, "hit": 4, "wound": 4}


def host(*weapons):
    return army(*[unit(models=10, save=4, points=120, weapons=list(weapons))] * 4)


def test_two_armies_of_archers_come_into_range():
    archers = host(BOW, KNIFE)
    assert min(losses.value for losses in wartable.simulate(archers, archers, battles=10, seed=1).losses) > 0.1


def test_swordsmen_close_with_archers():
    found = wartable.simulate(host(SWORD), host(BOW, KNIFE), battles=20, seed=1, bots=("tactician", "drill"))
    assert found.losses[1].value > 0.35
