"""A test for each of the 22 house rules."""

import pytest

from tests.rulesets.age_of_sigmar.arena import bow, facing, fighting, table, unit
from tests.staging import Run, at, box
from wartable.engine.answers import Moved
from wartable.rulesets.age_of_sigmar import aiming, charging, engagement, shooting
from wartable.rulesets.age_of_sigmar.charging import Charge
from wartable.rulesets.age_of_sigmar.melee import Combat
from wartable.rulesets.age_of_sigmar.morale import CheckLeadership, Rally, Rout
from wartable.rulesets.age_of_sigmar.phases import MoveUnit, Phase
from wartable.rulesets.age_of_sigmar.shooting import Shoot
from wartable.rulesets.age_of_sigmar.spells.hero_phase import HeroPhase, Inspire
from wartable.rulesets.age_of_sigmar.turn import BeginPhase, StartTurn

ARCHER = unit(weapons=[bow()])


def between(red, **particulars):
    """One enemy 4 in to the north, and one 8 in to the east."""
    return table([(red, 30, 29)], [(unit(name="Near"), 30, 24), (unit(name="Far"), 39, 29)], **particulars)


def offered(state):
    return [choice.key for choice in charging.charges(state, 0)]


def wounded(red, wounds, **particulars):
    state = facing(red, unit(), 6, **particulars)
    state.mark_unit(0, hurt=wounds)
    return state


def routing(red, gap=6):
    state = facing(red, unit(), gap)
    state.mark_unit(0, routing=1)
    return state


def strikers(run):
    return [line.attack[0] for line in run.lines if line.attack]


def test_h1_a_focused_charge_must_reach_its_own_target():
    assert offered(between(unit())) == ["charge-1", "charge-2", "disordered"]
    assert "not enough" in Run(between(unit()), Charge(0, 2), dice=[3, 4]).log
    assert engagement.foes(Run(between(unit()), Charge(0, 2), dice=[4, 4]).state, 0) == [2]


def test_h2_a_focused_charge_brings_every_model_that_it_can():
    run = Run(facing(unit(models=3), unit(models=3), 2), Charge(0, 1), dice=[3, 3])
    [prompt] = run.asked("charge-move")
    assert prompt.brought(prompt.shortest) == 3
    lazy = Moved(((at(30, 25),), (at(31, 26.5),), ()))
    assert prompt.check(lazy).rule == "Focused Charge"


@pytest.mark.parametrize(("switch", "keys"), [("off", ["charge-2"]), ("on", ["charge-2", "disordered"])])
def test_h3_a_unit_that_shot_charges_only_what_it_shot(switch, keys):
    state = between(ARCHER, options={"disordered-after-shooting": switch})
    Run(state, Shoot(0), dice=[1], target="unit-2")
    assert offered(state) == keys


def test_h4_a_disordered_charge_engages_every_unit_that_it_reaches():
    state = table([(unit(models=4), 30, 29)], [(unit(), 30, 24), (unit(), 33, 24)])
    run = Run(state, Charge(0), dice=[3, 2])
    assert engagement.foes(state, 0) == [1, 2]
    assert not run.asked("charge-move")


def test_h5_a_bystander_does_not_fight_and_may_charge():
    state = table([(unit(), 31.2, 24.5), (unit(), 30, 25)], [(unit(), 30, 24)], locked=[(1, 2)])
    assert "charge-2" in offered(state)
    assert strikers(Run(state, Combat("red"), dice=[1, 1])) == [1, 2]


def test_h6_an_engaged_unit_is_locked_until_it_retreats():
    state = fighting(ARCHER, unit())
    assert not offered(state)
    run = Run(state, MoveUnit(0, 5000), move=lambda prompt: prompt.plan(at(0, 5)))
    assert run.asked("move")[0].check(Moved(((at(30, 27),),)))
    assert not engagement.foes(state, 0)
    assert not shooting.shots(state, 0)


@pytest.mark.parametrize(("switch", "targets"), [("off", [2]), ("on", [2, 3])])
def test_h7_only_those_in_a_combat_shoot_into_it_at_minus_one(switch, targets):
    red, blue = [(ARCHER, 30, 25), (ARCHER, 20, 30)], [(unit(), 30, 24), (unit(), 40, 30)]
    state = table(red, blue, locked=[(0, 2)], options={"shoot-out-of-combat": switch})
    assert [aim.target for aim in shooting.shots(state, 0)] == targets
    assert [aim.target for aim in shooting.shots(state, 1)] == [3]
    assert Run(state, Shoot(0), dice=[4]).needs("hit") == ["5+"]


def test_h8_the_active_player_picks_each_combat_and_it_is_finished():
    red, blue = [(unit(save=4), 10, 25), (unit(save=4), 30, 25)], [(unit(), 10, 24), (unit(), 30, 24)]
    run = Run(table(red, blue, locked=[(0, 2), (1, 3)]), Combat("red"), dice=[1] * 4, combat="unit-1")
    assert strikers(run) == [3, 1, 2, 0]
    assert [prompt.side for prompt in run.asked("combat")] == ["red"]


def test_h9_the_worst_modified_save_strikes_first():
    assert strikers(Run(fighting(unit("Shield", save=5), unit(save=5)), Combat("red"), dice=[1, 1])) == [1, 0]
    sheltered = fighting(unit(save=5), unit(save=5), terrain=[box(20, 24.5, 40, 30, "cover")])
    assert strikers(Run(sheltered, Combat("red"), dice=[1, 1])) == [1, 0]


def test_h9_equals_strike_together_or_in_turn():
    together = Run(fighting(unit(), unit()), Combat("red"), dice=[4] * 4)
    assert (together.models(0), together.models(1)) == (0, 0)
    in_turn = Run(fighting(unit(), unit(), options={"initiative-ties": "alternate"}), Combat("red"), dice=[4, 4])
    assert (in_turn.models(0), in_turn.models(1)) == (1, 0)


@pytest.mark.parametrize(("ran", "steps"), [(True, [2, 2]), (False, [2, 1])])
def test_h10_a_charger_and_a_fresh_defender_are_a_step_quicker(ran, steps):
    state = facing(unit(save=4), unit(save=5), 4)
    state.mark_unit(1, winded=ran)
    Run(state, BeginPhase("red", "charge"), dice=[3, 3], until=CheckLeadership)
    assert [aiming.fighter(state, each).step for each in (0, 1)] == steps


@pytest.mark.parametrize(
    ("troops", "number"), [(unit("Banner", models=20, bravery=5), 7), (unit(models=10, bravery=10), 9)]
)
def test_h11_leadership_is_modified_bravery_up_to_ten(troops, number):
    assert f"needed {number} or less" in Run(wounded(troops, 1), CheckLeadership("red"), dice=[1, 1]).log


def test_h12_mortal_wounds_in_the_hero_phase_force_a_test():
    state = facing(unit("Wizard(1)"), unit(models=6), 6)
    run = Run(state, BeginPhase("red", "hero"), dice=[3, 3, 2, 3, 3], hero=["cast-0-Arcane Bolt"], until=BeginPhase)
    assert "Troops broke. It rolled 6 for leadership, and needed 5 or less." in run.log
    assert run.asked("test")[0].choices[0].value[1].chance == pytest.approx(5 / 18)


@pytest.mark.parametrize(("switch", "holds"), [("off", False), ("on", True)])
def test_h12_a_double_one_passes_only_by_option(switch, holds):
    state = wounded(unit(wounds=9), 6, options={"double-one-passes": switch})
    assert ("held" in Run(state, CheckLeadership("red"), dice=[1, 1]).log) == holds


def test_h13_each_sacrifice_adds_one_up_to_nine():
    run = Run(wounded(unit(models=9, bravery=6), 3), CheckLeadership("red"), dice=[2, 3], test="sacrifice-2")
    assert "Troops held. It rolled 5 for leadership, and needed 5 or less." in run.log
    assert run.models(0) == 7
    assert run.asked("test")[0].choices[-1].label == "Sacrifice 6 models"
    assert run.asked("test")[0].choices[-1].note.startswith("needs 9 or less")


@pytest.mark.parametrize("keyword", ["Hero", "Monster"])
def test_h14_heroes_and_monsters_test_unmodified(keyword):
    run = Run(wounded(unit(keyword, wounds=5, models=2), 4), CheckLeadership("red"), dice=[3, 4])
    assert "Troops held. It rolled 7 for leadership, and needed 7 or less." in run.log
    assert not run.asked("test")


@pytest.mark.parametrize(("choice", "dice", "ends"), [("walk", [], 30), ("run", [4], 34)])
def test_h15_a_rout_goes_toward_its_own_edge_through_friends(choice, dice, ends):
    state = table([(unit(), 30, 25), (unit(models=9), 26, 27)], [(unit(), 30, 24)], locked=[(0, 2)])
    Run(state, Rout(0), dice=dice, rout=choice)
    assert state.figures[0].at == at(30, ends)
    assert not engagement.foes(state, 0)


@pytest.mark.parametrize(
    ("state", "fate"),
    [
        (lambda: table([(unit(), 30, 43)], [(unit(), 30, 24)]), "fled the field"),
        (lambda: fighting(unit(move=2), unit()), "could not get away"),
        (lambda: facing(unit(move=0), unit(), 9), "could not get away"),
    ],
)
def test_h16_a_rout_that_leaves_the_table_or_cannot_get_clear_is_destroyed(state, fate):
    run = Run(state(), Rout(0))
    assert fate in run.log
    assert run.models(0) == 0


@pytest.mark.parametrize(("dice", "ends"), [([3, 4], 31), ([4, 4], 36)])
def test_h17_a_routing_unit_that_is_wounded_tests_unmodified_and_does_not_rally(dice, ends):
    state = routing(unit(models=5))
    state.mark_unit(0, hurt=4)
    assert "routing" in Run(state, CheckLeadership("blue"), dice=dice).marks(0)
    assert state.figures[0].at == at(30, ends)


@pytest.mark.parametrize(("dice", "foes"), [([3, 4], [0]), ([4, 4], [])])
def test_h18_a_routing_unit_that_is_charged_fights_or_is_destroyed(dice, foes):
    run = Run(routing(unit()), Charge(1, 0), dice=[3, 3, *dice])
    assert engagement.foes(run.state, 1) == foes
    assert run.models(0) == len(foes)


def test_h19_a_routing_unit_does_nothing_in_its_hero_phase_but_still_unbinds():
    state = table([(unit("General", "Wizard(1)"), 30, 30)], [(unit("Wizard(1)"), 30, 24)])
    state.mark_unit(0, routing=1)
    assert not Run(state, HeroPhase("red")).prompts
    assert "unbound Arcane Bolt" in Run(state, HeroPhase("blue"), dice=[3, 3, 4, 3]).log


def test_h20_a_rallied_unit_acts_as_usual():
    state = routing(ARCHER)
    state.mark_unit(0, retreated=1)
    run = Run(state, Rally(0), Phase("red", "shooting"), dice=[3, 4, 1])
    assert "rallied" in run.log
    assert strikers(run) == [0]


@pytest.mark.parametrize(("choice", "dice"), [("sacrifice-0", [4, 4]), ("decline", [])])
def test_h21_a_failed_rally_is_another_retreat_and_its_move(choice, dice):
    run = Run(routing(unit()), BeginPhase("red", "movement"), dice=dice, rally=choice, until=BeginPhase)
    assert run.state.figures[0].at == at(30, 36)
    assert not run.asked("move")


def test_h22_inspiring_presence_gives_an_unmodified_test_until_the_next_hero_phase():
    state = wounded(unit("General", models=5), 4)
    assert "needed 7 or less" in Run(state, Inspire(0), CheckLeadership("red"), dice=[3, 4]).log
    assert Run(state, StartTurn("blue"), until=BeginPhase).state.affairs.lasting
    assert not Run(state, StartTurn("red"), until=BeginPhase).state.affairs.lasting


def test_h22_each_stubborn_sacrifice_counts_twice():
    run = Run(wounded(unit("Stubborn", models=9), 4), CheckLeadership("red"), dice=[3, 4], test="sacrifice-2")
    assert "Troops held. It rolled 7 for leadership, and needed 7 or less." in run.log
