import pytest

from tests.rulesets.age_of_fantasy.arena import BOW, charge, facing, table, unit
from tests.staging import Run, box
from wartable.rulesets.age_of_fantasy.actions import Charge
from wartable.rulesets.age_of_fantasy.melee import JudgeMelee, fighters
from wartable.rulesets.age_of_fantasy.morale import CheckMorale
from wartable.rulesets.age_of_fantasy.shooting import Shoot
from wartable.rulesets.age_of_fantasy.turn import EndActivation

FIVE = unit(models=5)
OGRE = unit("Tough(6)")


def test_the_extra_hit_from_furious_does_not_rend():
    assert charge(unit("Furious", weapon="A1, Rending"), FIVE, dice=[6, 5, 5]).wounds_lost(1) == 1


def test_furious_and_lance_do_nothing_when_striking_back():
    fight = charge(OGRE, unit("Furious", weapon="A1, Lance"), dice=[1, 6, 4], reply="strike")
    assert fight.needs("block") == ["4+"]


def test_a_lance_pierces_on_the_charge():
    assert charge(unit(weapon="A1, Lance"), FIVE, dice=[4, 5]).wounds_lost(1) == 1


def test_impact_hits_on_two_and_comes_before_weapons():
    fight = charge(unit("Impact(2)", weapon="A1, AP(2)"), FIVE, dice=[2, 1, 3, 4, 6])
    assert (fight.needs("hit"), fight.needs("block")) == (["2+", "4+"], ["4+", "6"])


def test_counter_strikes_first_and_can_end_the_charge():
    fight = charge(unit(), unit(weapon="A1, Counter"), dice=[4, 1], reply="strike")
    assert (fight.models(0), fight.models(1)) == (0, 1)


@pytest.mark.parametrize(("option", "dice"), [("per-unit", 3), ("per-model", 2)])
def test_counter_denies_impact_dice(option, dice):
    pikes = unit(weapon="A1, Counter", models=2)
    fight = charge(unit("Impact(4)"), pikes, dice=[1] * (dice + 1), options={"counter-impact": option})
    assert f"Impact: {dice} attacks" in fight.log


def test_casualties_do_not_strike_back():
    fight = charge(unit("Tough(6)", weapon="A2"), unit(models=3), dice=[4, 4, 1, 1, 1], reply="strike")
    assert "Weapon: 1 attack, 0 wounds" in fight.log


def test_defenders_close_in_and_only_those_within_two_inches_fight():
    state = table([(OGRE, 24, 10)], [(FIVE, 30, 10)])
    fight = Run(state, Charge(0, 1), dice=[1], reply="decline", until=JudgeMelee)
    assert "closed in" in fight.log
    assert len(fighters(state, 1, 0)) == 5
    held = table([(OGRE, 24, 10)], [(unit("Immobile", models=5), 30, 10)])
    Run(held, Charge(0, 1), dice=[1], reply="decline", until=JudgeMelee)
    assert len(fighters(held, 1, 0)) == 2


def test_striking_tires_a_unit_and_declining_does_not():
    assert "fatigued" in charge(OGRE, OGRE, dice=[1, 1], reply="strike", until=()).marks(1)
    fight = charge(OGRE, OGRE, dice=[1], until=())
    assert ("fatigued" in fight.marks(0), "fatigued" in fight.marks(1)) == (True, False)


@pytest.mark.parametrize("mark", ["fatigued", "shaken"])
def test_a_tired_unit_hits_only_on_sixes_and_since_3_4_has_no_impact(mark):
    state = facing(unit("Impact(3), Sergeant", weapon="A1, Reliable"), OGRE, 3, options={"edition": "3.4"})
    state.mark_unit(0, **{mark: 1})
    assert Run(state, Charge(0, 1), dice=[5], reply="decline", until=JudgeMelee).needs("hit") == ["6"]


def test_a_drawn_melee_has_no_test_and_the_charger_backs_off_an_inch():
    fight = charge(OGRE, OGRE, dice=[1], until=())
    assert "drawn" in fight.log
    assert fight.state.gaps(0)[1] == pytest.approx(1000, abs=5)


def test_fear_adds_up_and_wins_a_melee():
    fight = charge(unit("Fear(1)", models=2), OGRE, dice=[1, 1, 3], until=())
    assert "won the melee, 2 to 0" in fight.log
    assert "shaken" in fight.marks(1)


def test_only_wounds_really_lost_count_toward_the_result():
    fight = charge(
        unit("Tough(6)", weapon="A1, Deadly(6)"), unit(models=3), dice=[4, 1, 4, 4, 1, 1, 6], reply="strike", until=()
    )
    assert "won the melee, 2 to 1" in fight.log


def test_a_loser_at_half_strength_routs_and_the_winner_follows_up():
    fight = charge(unit(), unit(models=2), dice=[4, 1, 3], until=(), follow_up=lambda prompt: prompt.plan((9000, 0)))
    assert fight.models(1) == 0
    assert "followed up 3 in" in fight.log


@pytest.mark.parametrize(
    ("tested", "dice", "holds"),
    [
        (FIVE, [3], False),
        (FIVE, [4], True),
        (unit("Banner", models=5), [3], True),
        (unit("Banner", models=5, quality=2), [1], False),
        (unit(models=5, quality=6, hero=unit("Hero", name="Chief", quality=3)), [3], True),
        (unit("Fearless", models=5), [1, 4], True),
        (unit("Fearless, Banner", models=5), [1, 3], False),
        (unit(models=5, hero=unit("Hero, Fearless", name="Chief")), [1], False),
    ],
)
def test_morale(tested, dice, holds):
    assert ("shaken" not in Run(facing(tested, FIVE, 9), CheckMorale(0), dice=dice).marks(0)) == holds


def test_a_shaken_unit_fails_without_a_roll():
    state = facing(unit("Tough(6)"), FIVE, 9)
    state.wound(0, 3)
    state.mark_unit(0, shaken=1)
    assert Run(state, CheckMorale(0, lost_melee=True)).models(0) == 0


def test_shooting_forces_a_test_only_at_half_strength_and_never_routs():
    state = facing(unit(weapon=BOW), unit(models=4), 10)
    assert "morale" not in Run(state, Shoot(0), EndActivation(0), dice=[4, 1]).log
    volley = Run(state, Shoot(0), EndActivation(0), dice=[4, 1, 1])
    assert (volley.models(1), "shaken" in volley.marks(1)) == (2, True)


def test_a_charger_halved_by_dangerous_ground_takes_no_test_if_it_wins_its_melee():
    state = facing(unit("Tough(2), Fear(1)"), unit(), 3, terrain=[box(20, 12, 40, 13, "dangerous")])
    run = Run(state, Charge(0, 1), EndActivation(0), dice=[1, 6, 1, 6], reply="decline")
    assert (run.wounds_lost(0), len(run.needs("morale")), "shaken" in run.marks(0)) == (1, 1, False)
