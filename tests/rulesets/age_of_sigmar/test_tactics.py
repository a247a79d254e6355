"""The tactician: armies of one arm, which tempt a wary bot to keep away, and its rarer charges and spells."""

import pytest

import wartable
from tests.rulesets.age_of_sigmar.arena import army, bow, table, unit
from tests.staging import Run
from wartable.bots import tactician
from wartable.rulesets.age_of_sigmar.phases import DeclareCharge
from wartable.rulesets.age_of_sigmar.spells.hero_phase import HeroPhase

BOW = {"name": "Bow", "missile": True, "range": 18, "attacks": 1, "hit": 4, "wound": 4}
KNIFE = {"name": "Knife", "range": 1, "attacks": 1, "hit": 5, "wound": 5}
SWORD = {"name": "Sword", "range": 1, "attacks": 2, "hit": 4, "wound": 4}


def host(*weapons):
    return army(*[unit(models=10, save=4, points=120, weapons=list(weapons))] * 4)


@pytest.mark.long
def test_two_armies_of_archers_come_into_range():
    archers = host(BOW, KNIFE)
    assert min(losses.value for losses in wartable.simulate(archers, archers, battles=10, seed=1).losses) > 0.1


@pytest.mark.long
def test_swordsmen_close_with_archers():
    found = wartable.simulate(host(SWORD), host(BOW, KNIFE), battles=20, seed=1, bots=("tactician", "drill"))
    assert found.losses[1].value > 0.35


def choice_of_the_tactician(state, step):
    prompt = Run(state, step, hero="end", charge="none").prompts[0]
    return tactician(state, prompt, None).answer.key


@pytest.mark.parametrize(("second", "key"), [(36, "disordered"), (42, "charge-1")])
def test_a_disordered_charge_is_made_to_catch_two_units_of_archers(second, key):
    archers = unit(weapons=[bow(attacks=6)], wounds=2)
    swordsmen = unit(models=6, weapons=[SWORD])
    state = table([(swordsmen, 30, 28)], [(archers, 29, 24), (archers | {"name": "Others"}, second, 24)])
    assert choice_of_the_tactician(state, DeclareCharge(0)) == key


@pytest.mark.parametrize(
    ("fields", "gap"),
    [
        ({"grants": "Ward(3)", "friendly": True}, 20),
        ({"grants": "Reroll Hits(failed)", "friendly": True}, 20),
        ({"mortal_wounds": "D6"}, 6),
    ],
    ids=str,
)
def test_a_harder_spell_is_cast_if_it_does_more(fields, gap):
    wizard = unit("Wizard(1)", weapons=[KNIFE | {"attacks": 12}], save=6, wounds=5, spells=["Own"])
    spells = [{"name": "Own", "value": 7} | fields]
    state = table([(wizard, 30, 30)], [(unit("Monster", wounds=12, bravery=10), 30, 29 - gap)], spells=spells)
    assert choice_of_the_tactician(state, HeroPhase("red")) == "cast-0-Own"
