import pytest

from tests.rulesets.warlord.arena import aim, creature, facing, figure, hero, odds, refusal, send, table, warband_move
from tests.staging import Run, at, box
from wartable.armies.loading import read_army
from wartable.armies.writing import as_toml
from wartable.rulesets.warlord import casualties, command
from wartable.rulesets.warlord.flying import PlanToLand, TakeOff
from wartable.rulesets.warlord.melee import Melee
from wartable.rulesets.warlord.movement import MoveFigures
from wartable.rulesets.warlord.shooting import Missiles, shots
from wartable.rulesets.warlord.spells.casting import OfferMagic
from wartable.rulesets.warlord.spells.minds import BreakControl
from wartable.rulesets.warlord.turn import EndTurn, RunForHome

WOOD = box(20, 32, 40, 40, "slow", "forest")


def test_constitution_makes_a_wound_minor_or_major():
    assert "a minor wound" in Run(facing(figure(), hero()), Melee(), dice=[1, 6, 3, 6, 6]).log
    run = Run(facing(figure(), hero()), Melee(), dice=[1, 6, 4, 6, 6])
    assert run.state.status(1) == "felled"


def felled_near(zone_y, owner_is_red):
    pair = [(figure(), 29, zone_y), (figure(), 31, zone_y)]
    fallen, far = (hero(), 30, zone_y), (figure(), 60, 5)
    state = table([*pair, fallen], [far]) if owner_is_red else table(pair, [fallen, far])
    Run(state, type("Fell", (), {"run": lambda _, play: casualties.fell(play, [2]) or ()})())
    return state


@pytest.mark.parametrize(("own", "fate"), [(True, "rescued"), (False, "captured")])
def test_two_figures_carry_the_senseless_off(own, fate):
    assert "Hero was" not in send(felled_near(33, own), {0: (29, 38)}).log
    assert f"Hero was {fate}" in send(felled_near(33, own), {0: (29, 38), 1: (31, 38)}).log


@pytest.mark.parametrize(("die", "left"), [(4, (3, 3)), (5, (2, 2)), (6, None)])
def test_the_roll_after_the_battle_is_written_back_to_the_army(die, left):
    state = felled_near(33, True)
    state.update(turn=12)
    Run(state, EndTurn(), dice=[die])
    army = read_army(as_toml(state.ruleset.survivors(state, "red")))
    assert next(((p.fighting, p.constitution) for p in army.units if p.name == "Hero"), None) == left


@pytest.mark.parametrize(("options", "strikes"), [({}, 2), ({"hero-strikes": "3"}, 3)])
def test_a_hero_has_more_strikes(options, strikes):
    run = Run(facing(hero(), figure(), options=options), Melee(), dice=[6] * (strikes + 1))
    assert run.log.count("Hero struck") == strikes


def test_a_creature_has_three_strikes_and_only_one_behind():
    state = table([(creature(), 30, 30)], [(figure(), 30, 28.775), (figure(), 30, 31.225)])
    run = Run(state, Melee(), dice=[6] * 4, strike=["unit-2"])
    assert [line.attack for line in run.lines][:3] == [(0, 2), (0, 1), (0, 1)]


@pytest.mark.parametrize("terror", [creature(), figure("Frightening Mount"), figure("Frightening Aspect")])
def test_a_fearsome_touch_forces_a_check(terror):
    state = facing(terror, figure(), 4)
    assert "routed" in send(state, {0: (30, state.figures[1].at[1] / 1000)}, dice=[4]).marks(1)


@pytest.mark.parametrize(("terror", "dice"), [(creature(), []), (figure("Frightening Mount"), [4, 1])])
def test_a_creature_fears_a_frightening_mount_but_no_creature(terror, dice):
    state = facing(terror, creature(), 4)
    assert ("routed" in send(state, {0: (30, state.figures[1].at[1] / 1000)}, dice=dice).marks(1)) == bool(dice)
    assert any("first touch" in each.label for each in odds(terror, creature(), attack="melee").outcomes) == bool(dice)


@pytest.mark.parametrize(("leader", "dice"), [(figure("Leader"), []), (creature("Leader", kind="Wyrm"), [1])])
def test_a_creature_checks_only_when_a_leader_of_its_kind_falls(leader, dice):
    state = table([(figure("Bow", missile=2), 30, 30)], [(leader, 30, 20), (creature(kind="Wyrm"), 30, 15)])
    run = Run(state, Missiles(), dice=[1, 6, *[6] * len(dice), *dice])
    assert state.status(1) != "table"
    assert len(run.needs("morale")) == len(dice)


def test_a_creature_heeds_only_its_own_kind():
    led = [(creature(), 30, 30), (figure("Leader"), 33, 30), (creature("Leader", name="Wyrm"), 27, 30)]
    assert not command.in_command(table(led, [(figure(), 30, 5)]), 0)
    assert command.in_command(table([*led, (creature("Leader", kind="Beast"), 30, 33)], [(figure(), 30, 5)]), 0)


@pytest.mark.parametrize(("traits", "dice", "broken"), [("door", [4], True), ("timber", [4, 4, 5], False)])
def test_a_creature_batters_doors_and_walls(traits, dice, broken):
    state = facing(creature(), figure(), 20, terrain=[box(29, 28.4, 31, 28.8, traits, "blocking")])
    Run(state, Melee(), dice=dice)
    assert (state.ground.pieces[0].kind == "wreckage") == broken


def test_a_creature_felled_by_long_reach_batters_nothing():
    state = facing(creature(), figure("Long Reach"), terrain=[box(31, 28.4, 33, 29.4, "door", "blocking")])
    Run(state, Melee(), dice=[1, 6, 6], strike="batter-0")
    assert state.status(0) == "felled"
    assert "door" in state.ground.pieces[0].traits


def test_a_ferocious_mount_strikes_at_its_own_value():
    run = Run(facing(hero("Ferocious Mount(1)"), figure("Horse")), Melee(), dice=[6] * 4)
    assert run.needs("hit")[:3] == ["1-3", "1-3", "1"]


@pytest.mark.parametrize(
    ("flyer", "inches"), [(creature("Flying", armor=5), 10), (figure("Winged Mount", armor=1), 16)]
)
def test_a_flyer_goes_by_armor_over_everything(flyer, inches):
    state = facing(flyer, figure(), 20, terrain=[box(33, 20, 36, 40, "impassable")])
    Run(state, TakeOff(0))
    assert refusal(state, (30 + inches, 30)) is None
    assert refusal(state, (30.1 + inches, 30))


def test_nobody_takes_off_or_lands_beside_a_forest():
    assert not warband_move(table([(creature("Flying"), 30, 31)], [(figure(), 30, 5)], terrain=[WOOD]), "red").asides
    state = table([(creature("Flying"), 30, 25)], [(figure(), 30, 5)], terrain=[WOOD])
    Run(state, TakeOff(0), PlanToLand(0))
    assert refusal(state, (30, 31)).rule == "Flying"
    assert "landed" in send(state, {0: (30, 29)}).log


def test_the_air_and_the_ground_do_not_fight_and_bows_reach_14_inches():
    state = facing(creature("Flying"), figure())
    state.pose(0, aloft=True)
    assert not Run(state, Melee()).lines
    state = facing(figure("Bow", missile=2), creature("Flying"), 15)
    assert shots(state, 0)
    state.pose(1, aloft=True)
    assert not shots(state, 0)


def breathe(kind, dice, gap=3):
    blue = [(figure(), 30, 28.775 - gap), (figure(), 31.5, 24), (figure(), 35, 26)]
    state = table([(creature(f"Breath({kind})"), 30, 30)], blue)
    state.mark_unit(0, began_engaged=not gap)
    return Run(state, Missiles(), dice=dice, breath=aim(30, 20))


@pytest.mark.parametrize("kind", ["Fire", "Ice"])
def test_fire_and_ice_frighten_those_in_the_cone(kind):
    run = breathe(kind, [1, 2])
    assert run.needs("morale") == ["1", "1"]
    assert ["routed" in run.marks(number) for number in (1, 2, 3)] == [False, True, False]
    engaged = breathe(kind, [], gap=0)
    assert not engaged.prompts
    assert "needs to begin the turn out of contact" in engaged.log


def test_gas_is_save_or_die_even_in_contact():
    run = breathe("Gas", [4, 3], gap=0)
    assert [run.models(number) for number in (1, 2, 3)] == [0, 1, 1]


def test_lightning_halves_armor_rounding_up():
    run = Run(facing(creature("Lightning"), figure(), 14), Missiles(), dice=[4, 3])
    assert (run.needs("save"), run.models(1)) == (["1-2"], 0)
    assert not Run(facing(creature("Lightning"), figure(), 14.1), Missiles()).lines


def test_crusher_halves_armor_rounding_down_for_one_strike():
    run = Run(facing(creature("Crusher"), figure()), Melee(), dice=[1, 1, 1, 1, 6, 6])
    assert run.needs("save") == ["1", "1-3"]


def test_a_jump_clears_an_obstacle():
    state = facing(creature("Jump"), figure(), 20, terrain=[box(20, 28, 40, 28.5, "obstacle", height=1)])
    assert "Jump" in send(state, {0: (30, 24)}).log
    assert state.figures[0].at == at(30, 24)


def test_a_controlled_mind_moves_for_the_enemy_until_it_breaks_free():
    state = facing(creature("Mind Control"), figure(), 14)
    run = Run(state, OfferMagic("red", "movement"), MoveFigures("red"), BreakControl(), dice=[3, 5])
    assert run.asked("move")[0].figures == [0, 1]
    assert state.units[1].controller == "red"
    assert Run(state, BreakControl(), dice=[4]).state.units[1].controller == "blue"


def test_control_ends_as_soon_as_the_controller_flees_the_field():
    state = table([(creature("Mind Control"), 30, 45)], [(figure(), 30, 35)])
    assert Run(state, OfferMagic("red", "movement"), dice=[3]).state.units[1].controller == "red"
    state.mark_unit(0, routed=1)
    assert Run(state, RunForHome("red")).state.units[1].controller == "blue"
