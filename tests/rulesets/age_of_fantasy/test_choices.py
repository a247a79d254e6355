"""A person is offered every choice that the rules give, however useless or alike they look."""

from tests.rulesets.age_of_fantasy.arena import BOW, charge, facing, table, unit
from tests.staging import Run, at, box
from wartable.bots import tactician
from wartable.engine.answers import Picked, Placed
from wartable.engine.prompts import Choose
from wartable.rulesets.age_of_fantasy.actions import Charge, ChooseAction, actions
from wartable.rulesets.age_of_fantasy.melee import JudgeMelee
from wartable.rulesets.age_of_fantasy.rules.transport import DeployAboard
from wartable.rulesets.age_of_fantasy.shooting import Shoot
from wartable.rulesets.age_of_fantasy.spells.casting import Cast

TODAY = {"edition": "3.5"}
SNIPER = f"{BOW}, Sniper"


def riding(riders, gap):
    state = table([(unit("Transport(6)", name="Wagon"), 30, 30), riders], [(unit(defense=6), 30, 29 - gap)])
    Run(state, DeployAboard(1, 0))
    return state


def keys(state, unit):
    return [choice.key for choice in actions(state, unit)]


def test_riders_can_charge_out_for_up_to_six_inches():
    assert "charge-2" not in keys(riding(unit(models=3), 6.5), 1)
    state = riding(unit("Furious", models=3), 3)
    run = Run(state, ChooseAction(1), action="charge-2", dice=[6, 1, 1, 1, 1], until=JudgeMelee)
    assert ("Furious" in run.log, run.models(2)) == (True, 0)
    assert "short of contact" in run.asked("charge-out")[0].check(Placed((at(28, 28), at(29, 28), at(30, 28)))).text


def test_the_tactician_charges_out_at_a_weak_enemy():
    state = riding(unit(models=3, weapon="A3"), 3)
    prompt = Choose(side="red", topic="action", title="", unit=1, choices=actions(state, 1))
    assert tactician(state, prompt, min).answer.key == "charge-2"


def test_a_caster_can_cast_from_a_transport():
    state = riding(unit("Caster(2)"), 10)
    state.mark_figure(1, spell_points=1)
    assert Run(state, ChooseAction(1), action=["cast-1-0", "stay"], dice=[4, 1, 1]).models(2) == 0


def test_a_sniper_can_pick_any_model_in_cover_or_not():
    state = table([(unit(weapon=SNIPER), 32, 25)], [(unit(models=5), 30, 10)], terrain=[box(29, 9, 32.8, 11, "cover")])
    run = Run(state, Shoot(0), victim="figure-5", dice=[2, 3])
    assert run.offered("victim") == ["unit", *(f"figure-{figure}" for figure in range(1, 6))]
    assert (run.needs("block"), state.figures[5].wounds) == (["4+"], 0)


def test_each_sniper_picks_for_itself():
    state = facing(unit(weapon=SNIPER, models=3), unit(models=5), 10)
    Run(state, Shoot(0), victim=["figure-3", "figure-4", "unit"], dice=[2, 1, 2, 1, 1])
    assert state.units[1].figures == (5, 6, 7)


def test_each_takedown_picks_for_itself():
    attackers = unit(weapon="A1, Takedown", models=2)
    run = charge(attackers, unit(models=4), [4, 1, 4, 1], single_out=["figure-2", "figure-3"])
    assert run.state.units[1].figures == (4, 5)


def test_a_tired_unit_may_still_decline_to_strike_back():
    state = facing(unit(), unit(), 3)
    state.mark_unit(1, fatigued=1)
    assert "did not strike back" in Run(state, Charge(0, 1), dice=[1], reply="decline").log


def test_the_owner_picks_which_tough_model_is_wounded():
    state = facing(unit(weapon=BOW), unit("Tough(3)", models=3), 10)
    Run(state, Shoot(0), Shoot(0), dice=[4, 1, 4, 1], casualties=Picked((2,)))
    assert [figure.wounds for figure in state.figures[1:]] == [3, 1, 3]


def test_a_healer_picks_its_patient():
    state = facing(unit("Mend, Tough(3)", models=2), unit(), 20, options=TODAY)
    state.wound(0, 2)
    state.wound(1, 1)
    assert {"cast-0-0", "cast-1-0"} <= set(keys(state, 0))
    Run(state, Cast(0, 0), dice=[1], patient="figure-1")
    assert [figure.wounds for figure in state.figures[:2]] == [1, 3]


def test_a_sniper_that_shoots_at_the_unit_does_not_decide_for_one_with_other_victims_in_range():
    state = table([(unit(weapon='12", A1, Sniper', models=2), 30, 10)], [(unit(models=2), 42.5, 10)])
    run = Run(state, Shoot(0), victim=["unit", "figure-3"], dice=[2, 1, 1])
    assert [run.offered("victim", turn) for turn in (0, 1)] == [["unit", "figure-2"], ["unit", "figure-2", "figure-3"]]
    assert state.units[1].figures == (2,)


def test_a_sergeant_that_strikes_the_unit_does_not_decide_for_the_other_takedowns():
    attackers = unit("Sergeant", weapon="A1, Takedown", models=2)
    run = charge(attackers, unit(models=3), [4, 1, 1], single_out=["unit", "figure-3"])
    assert run.state.units[1].figures == (2, 4)


def test_a_caster_can_cast_after_boarding():
    state = table([(unit("Transport(6)"), 30, 30), (unit("Caster(2)"), 30, 34)], [(unit(), 30, 20)])
    state.mark_figure(1, spell_points=1)
    assert Run(state, ChooseAction(1), action="embark-0", spell="cast-1-0", dice=[4, 1, 1]).models(2) == 0


def test_a_spell_point_can_shift_the_roll_either_way():
    state = facing(unit("Caster(2)"), unit(), 10)
    state.mark_figure(0, spell_points=2)
    assert Run(state, Cast(0, 0), small_bid="reverse", dice=[4]).needs("cast") == ["5+"]
