"""Play, the odds and the tactician read one order of striking, and one leadership test."""

import pytest
import tomli_w

import wartable
from tests.rulesets.age_of_sigmar.arena import army, fighting, odds, unit, weapon
from tests.staging import Run, at, box
from wartable.armies.loading import read_army
from wartable.battles.opening import opening_state
from wartable.packs import read_pack
from wartable.rulesets.age_of_sigmar.melee import Combat
from wartable.rulesets.age_of_sigmar.morale import CheckLeadership
from wartable.rulesets.age_of_sigmar.tactics import evaluation
from wartable.toolkit.options import options_of

SURE = weapon(hit=1, wound=1, rend=-6)


@pytest.mark.parametrize(
    ("our_save", "options", "we_fall"),
    [
        (6, {}, False),
        (5, {}, True),
        (5, {"initiative-ties": "alternate"}, False),
        (3, {"house-initiative": "off"}, False),
    ],
)
def test_all_three_know_whether_the_enemy_lives_to_strike(our_save, options, we_fall):
    ours = unit(save=our_save, weapons=[SURE])
    theirs = unit(save=5, weapons=[SURE])
    assert odds(ours, theirs, attack="melee", options=options).chance("attacker_destroyed") == pytest.approx(
        int(we_fall)
    )
    state = fighting(ours, theirs, options=options)
    sides = evaluation.valued(state, 0), evaluation.valued(state, 1)
    _, taken = evaluation.fight(*sides, options_of(state), charged=False, braced=False)
    assert (taken > 0.01) == we_fall
    assert Run(state, Combat("red"), dice=[6] * (4 if we_fall else 2)).models(0) == (0 if we_fall else 1)


@pytest.mark.parametrize(("cover", "needs"), [(False, 5), (True, 7)])
def test_a_packs_bravery_in_cover_counts_in_play_and_in_the_odds(cover, needs):
    pack = read_pack('rules = "age-of-sigmar"\n[[rule]]\nname = "Woodwise"\neffects = ["if in-cover: bravery +2"]')
    written = {"rules": "age-of-sigmar", "unit": [unit("Woodwise", wounds=5)]}
    red = read_army(tomli_w.dumps(written), packs=[pack])
    state = opening_state(red, army(unit()), seed=0)
    state.set_terrain([box(0, 0, 9, 9, "cover")] if cover else [])
    state.place([0, 1], [at(5, 5), at(30, 30)])
    state.mark_unit(0, hurt=2)
    assert f"needed {needs} or less" in Run(state, CheckLeadership("red"), dice=[1, 1]).log
    found = wartable.odds(red.unit("Troops"), red.unit("Troops"), attack="morale", cover=cover, target_lost=2)
    assert f"holds on {needs} or less" in found.working[0].text
