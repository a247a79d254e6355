import pytest

from tests.rulesets.merlin_rouge.arena import facing, odds, table, unit
from tests.staging import Run, at, box
from wartable.engine.answers import Placed
from wartable.rulesets.merlin_rouge.charging import Charge, charges
from wartable.rulesets.merlin_rouge.deployment import OfferAmbush, ambushes
from wartable.rulesets.merlin_rouge.melee import Combat
from wartable.rulesets.merlin_rouge.phases import BeginPhase, deeds
from wartable.rulesets.merlin_rouge.shooting import Shoot, shots
from wartable.rulesets.merlin_rouge.turn import EndTurn, StartTurn

BILLMAN, LEVY, KNIGHTS = unit("Retinue Billmen"), unit("Levy", models=12), unit("Men At Arms", models=4)
BRUTE = unit("Monster", "Brute")


def fight(attacker, target, dice, *, charged=False, **particulars):
    """`dice` are the attacker's and the saves against them; every die of the reply misses."""
    state = facing(attacker, target, 0, **particulars)
    state.mark_unit(0, charged=charged)
    return Run(state, Combat("red"), dice=[*dice, *[1] * len(state.units[1].figures)])


def test_the_phase_is_combat_while_units_fight():
    assert fight(unit("Retinue Billmen"), LEVY, [1]).state.affairs.phase.endswith(": Combat")


def test_executioner_on_men_at_arms():
    assert odds(unit("Retinue Billmen", "Executioner"), KNIGHTS).wounds[1] == pytest.approx(7 / 36)


@pytest.mark.parametrize(("option", "needs"), [("that-hit", ["3+", "4+"]), ("all-hits", ["4+"])])
def test_which_saves_a_six_worsens(option, needs):
    attacker = unit("Retinue Billmen", "Executioner", 2)
    assert fight(attacker, KNIGHTS, [4, 6, 6, 6], options={"sixes-modify": option}).needs("save") == needs


def test_poison_on_the_invulnerable():
    found = odds(unit("Retinue Billmen", "Poisoned Weapon"), unit("Levy", "Invulnerable", 4))
    assert found.kills == pytest.approx((13 / 18, 2 / 9, 1 / 18))


def test_a_charging_brute_ignores_shields():
    assert odds(BRUTE, unit("Spearmen", models=12), charging=True).mean_wounds == pytest.approx(7 / 3)


def test_a_brute_that_gains_a_die_rolls_d6_plus_one():
    found = odds(unit("Captain", "Brute, Legendary(1)"), LEVY, charging=True)
    assert found.mean_wounds == pytest.approx(4.5 * 2 / 3)
    assert found.wounds[7] == pytest.approx(1 / 6 * (2 / 3) ** 7)


@pytest.mark.parametrize(
    ("attacker", "target", "charged", "dice", "lost"),
    [
        (unit("Solo", "Assassin"), LEVY, False, [6, 1, 5, 1, 1, 1], 3),
        (unit("Retinue Billmen", "Brutal"), LEVY, True, [3, 1], 1),
        (unit("Retinue Billmen", "Brutal"), LEVY, False, [3], 0),
        (unit("Retinue Billmen", "Master Combatant"), LEVY, False, [1, 4, 1], 1),
        (unit("Retinue Billmen", "Master Combatant"), LEVY, False, [1, 1], 0),
        (unit("Retinue Billmen", "Poisoned Weapon"), LEVY, False, [4, 1], 2),
        (unit("Captain", "Legendary(2)"), LEVY, False, [3, 3, 3, 3, 1, 1, 1, 1], 4),
        (BRUTE, KNIGHTS, False, [4, 3, 3, 3, 4], 1),
        (unit("Monster", "Behemoth"), KNIGHTS, True, [1, 1, 3, 3, 4, 5], 1),
        (BILLMAN, unit("Levy", "Heavily Armoured"), False, [4, 5], 0),
        (BILLMAN, unit("Men At Arms", "Lightly Armoured"), False, [4, 3], 1),
        (BILLMAN, unit("Levy", "Invulnerable"), False, [4, 1, 5], 0),
        (unit("Monster", "Behemoth"), unit("Levy", "Wraith"), False, [1, 3, 4], 0),
        (BILLMAN, unit("Light cavalry"), False, [4, 5], 1),
        (BILLMAN, unit("Light cavalry", "Elite Cavalry"), False, [4, 5], 0),
    ],
)
def test_rules_of_combat(attacker, target, charged, dice, lost):
    assert fight(attacker, target, dice, charged=charged).wounds_lost(1) == lost


def test_the_agile_fight_as_well_in_rough_ground():
    assert (
        fight(unit("Retinue Billmen", "Agile"), LEVY, [1], terrain=[box(0, 0, 48, 48, "rough")]).needs("hit")[0] == "4+"
    )


@pytest.mark.parametrize(("special", "wounds", "radius"), [("Brute", 5, 1000), ("Behemoth", 8, 1500)])
def test_monsters_have_their_own_wounds_and_bases(special, wounds, radius):
    [monster, _] = facing(unit("Monster", special), BILLMAN, 9).figures
    assert (monster.wounds, monster.radius) == (wounds, radius)


@pytest.mark.parametrize(
    ("shooter", "dice", "lost"),
    [
        (unit("Solo", "Elven Marksman", weapon="Bow"), [3, 4, 4, 1, 1, 1], 2),
        (unit("Retinue Archers", "Master Archer"), [1, 4, 1], 1),
        (unit("Retinue Archers", "Rapid Fire"), [6, 6, 1, 1], 2),
        (unit("Retinue Archers", "Sharpshooter", 2), [4, 6, 3, 3], 1),
        (unit("Retinue Archers", "Poisoned Weapon"), [4, 1], 2),
    ],
)
def test_rules_of_shooting(shooter, dice, lost):
    assert Run(facing(shooter, KNIGHTS, 10), Shoot(0, 1), dice=dice).wounds_lost(1) == lost


def test_fire_is_3d6_hits_once_a_turn_in_any_of_three_phases():
    state = facing(unit("Solo", "Breathe Fire"), KNIGHTS, 8)
    assert all(
        "breathe-1" in [choice.key for choice in deeds(state, 0, phase)] for phase in ("Move", "Shoot", "Charge")
    )
    assert Run(state, Shoot(0, 1, fire=True), dice=[1, 1, 1, 3, 4, 4]).wounds_lost(1) == 1
    assert not shots(state, 0, fire=True)
    assert not charges(state, 0)


def test_camouflage_hides_a_still_unit_in_cover():
    state = facing(unit("Retinue Archers"), unit("Levy", "Camouflage"), 10, terrain=[box(15, 5, 30, 11, "cover")])
    assert "could not make out" in Run(state, BeginPhase("red", "Shoot")).log
    state.mark_unit(1, shot=1)
    assert shots(state, 0, fire=False)


@pytest.mark.parametrize(
    ("special", "dice", "charges_home"),
    [
        ("", [1, 4], False),
        ("", [3, 3, 6, 6], True),
        ("Fearless", [6, 6], True),
        ("Undead", [6, 6], True),
        ("Reckless", [1, 4, 4], True),
    ],
)
def test_charging_the_terrifying(special, dice, charges_home):
    charge = Run(facing(unit("Retinue Billmen", special), unit("Levy", "Terrifying"), 8), Charge(0, 1), dice=dice)
    assert ("charged" in charge.marks(0)) == charges_home


def test_the_fearless_take_no_test_for_losses():
    state = table([(unit("Levy", "Fearless", 4), 20, 40), (KNIGHTS, 20, 44)], [(LEVY, 2, 2)])
    for figure in range(3):
        state.wound(figure, 1)
    state.mark_unit(0, bloodied=1)
    assert "needed no Morale Test" in Run(state, EndTurn(), until=StartTurn).log


def lying_in_wait():
    return table([unit("Retinue Archers", "Ambush")], [(unit("Levy"), 24, 15)])


def test_an_ambush_waits_for_turn_two():
    state = lying_in_wait()
    state.update(turn=1)
    assert not ambushes(state, "red")


@pytest.mark.parametrize(
    ("roll", "side", "anywhere"), [(1, "blue", False), (2, "red", False), (5, "red", False), (6, "red", True)]
)
def test_the_ambush_roll_says_who_places_it_and_where(roll, side, anywhere):
    state = lying_in_wait()
    prompt = Run(state, OfferAmbush(0), dice=[roll]).prompts[-1]
    assert prompt.side == side
    assert [prompt.check(Placed((at(*spot),))) is None for spot in ((24, 0.6), (24, 24.1), (24, 23))] == [
        True,
        anywhere,
        False,
    ]
    assert not deeds(state, 0, "Move")
    assert {"active", "moved"} <= set(state.units[0].marks)
