import pytest

from tests.rulesets.age_of_sigmar.arena import STANDARD, army, bow, facing, fighting, odds, table, unit, weapon
from tests.staging import Run, at, box, drawn
from wartable import ArmyError
from wartable.armies.report import report
from wartable.engine.answers import Moved
from wartable.engine.records import Marker
from wartable.rulesets.age_of_sigmar import charging, shooting
from wartable.rulesets.age_of_sigmar.charging import Charge
from wartable.rulesets.age_of_sigmar.melee import Combat
from wartable.rulesets.age_of_sigmar.morale import Battleshock, CheckLeadership
from wartable.rulesets.age_of_sigmar.movement import open_move
from wartable.rulesets.age_of_sigmar.phases import Phase
from wartable.rulesets.age_of_sigmar.shooting import Shoot
from wartable.rulesets.age_of_sigmar.spells.casting import Cast
from wartable.rulesets.age_of_sigmar.spells.hero_phase import HeroPhase, Inspire
from wartable.rulesets.age_of_sigmar.turn import BeginPhase, EndTurn, StartRound

WIZARD = unit("Wizard(1)")


def shoot(arm, target, dice, **particulars):
    return Run(facing(unit(weapons=[arm]), target, 6, **particulars), Shoot(0), dice=dice)


def refusal(state, *points):
    return drawn(open_move, state, 0, 9000).check(Moved((tuple(at(*p) for p in points),)))


def test_a_move_keeps_over_three_inches_from_the_enemy_unless_it_flies_over():
    assert refusal(facing(unit(), unit(), 6), (30, 28.1)) is None
    assert refusal(facing(unit(), unit(), 6), (30, 28))
    assert refusal(facing(unit(), unit(), 3.5), (30, 19.8))
    assert refusal(facing(unit("Fly"), unit(), 3.5), (30, 19.8)) is None


def test_a_run_adds_a_die_and_forfeits_shooting_and_charging():
    state = facing(unit(move="2D6", weapons=[bow()]), unit(), 6)
    run = Run(state, Phase("red", "movement"), dice=[1, 2, 4], move=["run"])
    assert [prompt.reach for prompt in run.asked("move")] == [3000, 7000]
    assert not shooting.shots(state, 0)
    assert not charging.charges(state, 0)


def test_a_charge_need_only_come_within_half_an_inch():
    assert "charged" in Run(facing(unit(), unit(), 7.5), Charge(0, 1), dice=[3, 4]).marks(0)
    assert "charged" not in Run(facing(unit(), unit(), 7.6), Charge(0, 1), dice=[3, 4]).marks(0)


def test_a_musician_rolls_a_failed_charge_again():
    assert "charged" in Run(facing(unit("Musician"), unit(), 7), Charge(0, 1), dice=[1, 1, 3, 4]).marks(0)


def test_rend_and_cover_change_the_save():
    assert shoot(bow(rend=-2), unit(save=3), [4, 4, 5], terrain=[box(20, 20, 40, 26, "cover")]).needs("save") == ["4+"]


def test_damage_spills_and_the_wounded_fall_first():
    state = facing(unit(weapons=[bow(damage="D3")]), unit(models=3, wounds=2), 6)
    state.wound(2, 1)
    Run(state, Shoot(0), dice=[4, 4, 2])
    assert sorted(figure.wounds for figure in state.figures[1:]) == [0, 1, 2]
    assert state.figures[2].wounds == 0


def test_rerolls_come_before_modifiers():
    assert Run(fighting(unit(weapons=[bow("Reroll Hits(failed)")]), unit()), Shoot(0), dice=[4]).wounds_lost(1) == 0


@pytest.mark.parametrize(
    ("rule", "dice", "damage"),
    [
        ("Reroll Hits(ones)", [1, 4, 4], 1),
        ("Reroll Hits(ones)", [2], 0),
        ("Reroll Hits(failed)", [3, 4, 4], 1),
        ("Reroll Wounds(ones)", [4, 1, 4], 1),
        ("Reroll Wounds(failed)", [4, 3, 3], 0),
        ("Extra Hits(2)", [6, 4, 4, 4], 3),
        ("Mortal On Hit(2)", [6, 4], 3),
        ("mortal on hit(d3, Instead)", [6, 3], 3),
        ("Mortal On Wound(2D6)", [4, 6, 2, 3], 6),
        ("Mortal On Wound(2, instead)", [4, 6], 2),
    ],
)
def test_weapon_abilities(rule, dice, damage):
    assert shoot(bow(rule), unit(wounds=9), dice).wounds_lost(1) == damage


@pytest.mark.parametrize(("special", "dice", "damage"), [((), [6, 1], 0), (("Natural Sixes",), [6, 1], 1)])
def test_minus_one_to_hit_switches_a_trigger_off_unless_it_is_natural(special, dice, damage):
    state = fighting(unit(weapons=[bow("Mortal On Hit(1)", *special)]), unit(wounds=9))
    assert Run(state, Shoot(0), dice=dice).wounds_lost(1) == damage


def test_a_ward_is_rolled_for_each_point():
    assert shoot(bow(damage=3), unit("Ward(5)", wounds=9), [4, 4, 5, 4, 6]).wounds_lost(1) == 1


@pytest.mark.parametrize(("switch", "lost"), [("off", 0), ("on", 1)])
def test_a_one_fails_only_under_the_rules_of_one(switch, lost):
    assert shoot(bow(), unit("Shield", save=2), [4, 4, 1], options={"rules-of-one": switch}).wounds_lost(1) == lost


def test_a_damage_table_is_read_at_the_moment_of_use():
    state = facing(unit(wounds=9, bands=[0, 3], weapons=[bow(attacks="3/1")]), unit(), 6)
    state.wound(0, 3)
    assert "Damage table: weakened by its wounds, to row 2" in Run(state, Shoot(0), dice=[1]).log


@pytest.mark.parametrize(("dice", "lost"), [([2, 2], 0), ([3, 3, 3, 4], 0), ([3, 3, 3, 3, 2], 2)])
def test_a_spell_needs_its_value_and_is_unbound_by_a_higher_roll(dice, lost):
    assert (
        Run(facing(WIZARD, unit("Wizard(1)", wounds=5), 18), Cast(0, "Arcane Bolt"), dice=dice).wounds_lost(1) == lost
    )


def test_mystic_shields_add_up():
    state = table(
        [(unit("Wizard(1)", name=name), x, 30) for name, x in (("A", 30), ("B", 32))], [(unit(weapons=[bow()]), 30, 24)]
    )
    run = Run(state, Cast(0, "Mystic Shield"), Cast(1, "Mystic Shield"), Shoot(2), dice=[3] * 4 + [4, 4, 5])
    assert run.needs("save") == ["5+"]


def test_a_wizard_has_only_so_many_casts():
    assert len(Run(facing(WIZARD, unit(), 6), HeroPhase("red"), dice=[1, 1]).asked("hero")) == 1


def test_without_house_charges_a_charge_is_aimed_after_the_roll():
    state = table([(unit(), 30, 29)], [(unit(), 30, 24), (unit(), 39, 29)], options=STANDARD)
    assert Run(state, Charge(0), dice=[4, 4]).offered("charge-at") == ["charge-1", "charge-2"]


def test_without_house_charges_anyone_within_three_inches_fights_and_shoots_freely():
    state = facing(unit(weapons=[bow(), weapon()]), unit(), 3, options={"house-charges": "off"})
    assert Run(state, Combat("red"), Shoot(0), dice=[1, 1, 1]).needs("hit") == ["4+"] * 3


def test_without_house_initiative_the_active_player_strikes_first():
    run = Run(fighting(unit(save=2), unit(), options={"house-initiative": "off"}), Combat("red"), dice=[4, 4])
    assert (run.models(0), run.models(1)) == (1, 0)


@pytest.mark.parametrize(("special", "left"), [((), 6), (("Stubborn",), 7), (("Banner",), 7)])
def test_without_house_leadership_models_flee_from_battleshock(special, left):
    state = facing(unit(*special, models=9), unit(), 6, options={"house-leadership": "off"})
    state.mark_unit(0, hurt=4, slain=4)
    assert Run(state, CheckLeadership("red"), Battleshock("red"), dice=[6]).models(0) == left


def test_an_inspired_unit_takes_no_battleshock():
    state = facing(unit("General", models=9), unit(), 6, options=STANDARD)
    state.mark_unit(0, slain=9)
    assert Run(state, Inspire(0), Battleshock("red")).models(0) == 9


def test_the_winner_of_the_roll_off_says_who_goes_first():
    run = Run(facing(unit(), unit(), 6), StartRound(), dice=[3, 3, 2, 5], priority="second", until=BeginPhase)
    assert "Red's turn" in run.log


def test_the_smaller_share_of_losses_wins():
    state = facing(unit(models=4), unit(models=2), 6)
    state.wound(0, 1)
    state.wound(4, 1)
    state.update(turn=5)
    assert "Red (Unnamed army) won a minor victory" in Run(state, EndTurn("blue")).log


def test_a_beacon_goes_to_more_models_and_scores():
    state = facing(unit(models=2), unit(), 2, scenario="three-beacons")
    state.update(markers=(Marker(at(30, 25), 6000),))
    assert "Red scored 1 objective" in Run(state, EndTurn("red"), until=object).log


def test_the_worked_mean():
    arm = weapon(attacks=2, hit=3, rend=-1, damage=2)
    assert odds(unit(models=10, weapons=[arm]), unit(models=40, save=4)).mean_wounds == pytest.approx(80 / 9)


def test_odds_give_the_chance_that_a_unit_breaks():
    assert odds(unit(), unit(models=6), attack="morale", target_lost=2).chance("target_routs") == pytest.approx(13 / 18)
    assert odds(unit(), unit(models=6)).chance("target_routs") == pytest.approx(1 / 4 * 21 / 36)


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"weapons": [weapon(rend=1)]}, "Blade: rend must be a number from -6 to 0"),
        ({"weapons": [weapon(attacks="3/2")]}, "bands number 1"),
        ({"move": "fast"}, "not a number or a roll"),
        ({"weapons": [weapon("Mortal On Hit(2, maybe)")]}, "write it like"),
    ],
)
def test_a_bad_warscroll_is_refused(fields, message):
    with pytest.raises(ArmyError, match=message):
        army(unit(**fields))


def test_matched_play_limits_are_checked_only_with_a_points_limit():
    assert not report(army(unit()), {}).problems
    assert len(report(army(unit(), limit=1000), {}).problems) == 2
