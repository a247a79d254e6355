import pytest

from tests.rulesets.warlord.arena import aim, cast, facing, figure, refusal, table, warband_move, wizard
from tests.staging import Run, at, box
from wartable.engine.answers import Placed
from wartable.rulesets.warlord.shooting import Missiles, shots
from wartable.rulesets.warlord.spells.casting import OfferMagic
from wartable.rulesets.warlord.spells.teleportation import LeaveTheVoid
from wartable.rulesets.warlord.turn import EndTurn

GRAVEYARD = box(26, 16, 34, 23, "graveyard")


@pytest.mark.parametrize(("level", "need"), [("Novice", "1-2"), ("Intermediate", "1-3"), ("Advanced", "1-4")])
def test_a_failed_spell_costs_the_wizard_his_turn(level, need):
    state = facing(wizard("Aura of Fear", level=level), figure(), 10)
    assert cast(state, "Aura of Fear", [5]).needs("cast") == [need]
    assert warband_move(state, "red") is None


def test_a_wizard_casts_once_a_turn():
    state = facing(wizard("Evoke Storms"), figure(), 10)
    assert len(Run(state, OfferMagic("red", "movement"), OfferMagic("red", "movement"), dice=[1]).asked("spell")) == 1


@pytest.mark.parametrize(("dice", "shoots"), [([1, 1, 6], True), ([6], False)])
def test_only_a_failed_spell_costs_the_wizard_his_shot(dice, shoots):
    state = facing(figure("Wizard(Novice), Bow", missile=2, spells=["Aura of Fear"]), figure(), 10)
    run = Run(state, OfferMagic("red", "movement"), Missiles(), dice=dice, area=aim(30, 20))
    assert ("shot at" in run.log) == shoots


def test_teleportation_takes_whoever_touches_him():
    state = table([(wizard("Teleportation"), 30, 30), (figure(), 30.75, 30), (figure(), 28, 30)], [(figure(), 5, 5)])
    cast(state, "Teleportation", [1, 5], teleport=Placed((at(60, 5), at(61, 5))))
    assert [each.at for each in state.figures[:3]] == [at(60, 5), at(61, 5), at(28, 30)]


def test_a_six_loses_him_in_the_void_until_he_rolls_a_one():
    state = facing(wizard("Teleportation"), figure(), 20)
    cast(state, "Teleportation", [1, 6])
    assert Run(state, LeaveTheVoid("red"), dice=[2]).state.status(0) == "void"
    [prompt] = Run(state, LeaveTheVoid("red"), dice=[1]).asked("teleport")
    assert state.status(0) == "table"
    assert prompt.check(Placed((at(37, 30),)))


def test_aura_of_fear_catches_friends_too():
    state = table([(wizard("Aura of Fear"), 30, 30), (figure(), 32, 20)], [(figure(), 30, 19), (figure(), 30, 15)])
    run = cast(state, "Aura of Fear", [1, 4, 3], area=aim(30, 20))
    assert ["routed" in run.marks(number) for number in (1, 2, 3)] == [True, False, False]
    assert "out of range" in run.asked("area")[0].check(aim(30, 11)).text


def test_vines_halve_a_move_for_the_turn():
    state = facing(wizard("Phantasmal Vines"), figure(), 10)
    cast(state, "Phantasmal Vines", [1], area=aim(30, 20))
    assert warband_move(state, "blue").reaches() == [3000]
    Run(state, EndTurn(), until=object)
    assert warband_move(state, "blue").reaches() == [8000]


def test_a_storm_stops_missiles_and_halves_speed():
    state = table([(wizard("Evoke Storms"), 30, 30)], [(figure("Bow", missile=2), 30, 14)])
    assert shots(state, 1)
    cast(state, "Evoke Storms", [1], area=aim(30, 26))
    assert not shots(state, 1)
    assert refusal(state, (30, 26)) is None
    assert refusal(state, (30, 25.8))


@pytest.mark.parametrize(("gap", "reaches"), [(3.9, True), (4.1, False)])
def test_a_storm_halves_a_charge_but_does_not_forbid_it(gap, reaches):
    state = facing(wizard("Evoke Storms", armor=3), figure(), gap)
    cast(state, "Evoke Storms", [1], area=aim(30, 28))
    assert (refusal(state, (30, 30 - gap)) is None) == reaches


def test_fortitude_rallies_without_a_roll():
    state = table([(wizard("Evoke Fortitude"), 30, 30), (figure(), 30, 40)], [(figure(), 5, 5)])
    state.mark_unit(1, routed=2)
    assert "routed" not in Run(state, OfferMagic("red", "rally"), dice=[1]).marks(1)


@pytest.mark.parametrize(("die", "side"), [(3, "blue"), (4, "red")])
def test_mind_control_is_resisted_at_minus_one(die, side):
    state = facing(wizard("Mind Control"), figure("Leader"), 18)
    assert cast(state, "Mind Control", [1, die]).state.units[1].controller == side


@pytest.mark.parametrize(("die", "side"), [(3, "red"), (4, "blue")])
def test_zombies_rise_once_and_serve_the_enemy_if_the_spell_fails(die, side):
    state = facing(wizard("Summon Undead"), figure(), 20, terrain=[GRAVEYARD])
    cast(state, "Summon Undead", [die, 1, 2, 3])
    assert sum(unit.name.startswith("Zombie") for unit in state.units_of(side)) == 6
    state.mark_unit(0, cast=0, spent=0)
    assert not Run(state, OfferMagic("red", "movement")).prompts


def test_zombies_never_check_morale():
    state = facing(wizard("Summon Undead", "Aura of Fear"), figure(), 20, terrain=[GRAVEYARD])
    cast(state, "Summon Undead", [1, 1, 1, 1])
    x, y = state.figures[2].at
    assert "took no notice" in cast(state, "Aura of Fear", [1], area=aim(x / 1000, y / 1000)).log


def test_a_duel_goes_three_fireballs_a_round_and_both_may_fall():
    state = facing(wizard("Wizard's Duel"), wizard(level="Novice"), 10)
    run = cast(state, "Wizard's Duel", [1, 2, 2, 5, *[6] * 6, 1, 2, 1, 6, 2])
    assert "Wizard had 4 fireballs" in run.log
    assert (run.models(0), run.models(1)) == (0, 0)
