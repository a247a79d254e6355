"""Play, the odds and the tactician read one account of each attack and test."""

import pytest

import wartable
from tests.rulesets.merlin_rouge.arena import army, facing, odds, table, unit
from tests.staging import Run, box
from wartable.packs import read_pack
from wartable.rulesets.merlin_rouge import marks
from wartable.rulesets.merlin_rouge.activation import ActivateNext
from wartable.rulesets.merlin_rouge.tactics import evaluation

LEVY = unit("Levy", models=4)


def pack(effect):
    return [read_pack(f'rules = "merlin-rouge"\n[[rule]]\nname = "Odd"\neffects = ["{effect}"]\n')]


@pytest.mark.parametrize("cover", [False, True])
def test_a_packs_morale_in_cover_counts_in_play_and_in_the_odds(cover):
    packs = pack("if in-cover: morale +2")
    stubborn = unit("Levy", "Odd", 4)
    state = table(
        [(stubborn, 20, 20)], [(LEVY, 20, 5)], terrain=[box(15, 15, 30, 25, "cover")] if cover else [], packs=packs
    )
    Run(state, ActivateNext("red"), dice=[3, 3])
    assert marks.IDLE.is_on(state, 0) != cover
    levy = army(stubborn, packs=packs).unit("Levy")
    found = wartable.odds(levy, levy, attack="morale", cover=cover)
    assert found.chance("target_flees") == pytest.approx((6 if cover else 15) / 36)


def test_a_unit_that_may_not_shoot_does_no_harm_in_the_odds():
    archers = army(unit("Retinue Archers", "Odd", 4), packs=pack("cannot-shoot")).unit("Retinue Archers")
    found = wartable.odds(archers, archers, attack="shoot")
    assert found.mean_wounds == 0
    assert found.working[0].text == "It cannot shoot"


def test_a_melee_counts_models_and_not_wounds():
    found = odds(unit("Captain"), unit("Lord"), attack="melee", to_the_finish=True)
    assert found.falls_at == (3,)
    assert found.kills[1] == pytest.approx(found.wounds[3])
    assert found.own_kills[1] == pytest.approx(found.own_wounds[2])


def test_the_tactician_expects_less_of_its_archers_in_a_storm():
    state = facing(unit("Retinue Archers", models=4), LEVY, 6)
    fair = evaluation.volleys(state, 0, 1).at(6000)
    marks.STORM_FROM.set(state, to=state.affairs.turn)
    marks.STORM_UNTIL.set(state, to=state.affairs.turn)
    assert 0 < evaluation.volleys(state, 0, 1).at(6000) < fair / 2
