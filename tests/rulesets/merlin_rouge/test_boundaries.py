"""Rules that must hold for a joined leader, a monster's several dice, a breath, and a unit that another moves."""

from collections import Counter

import pytest

import wartable
from tests.rulesets.merlin_rouge.arena import army, facing, odds, resolve, table, unit
from tests.staging import Run, at, box
from wartable.armies.report import report
from wartable.battles import umpiring
from wartable.battles.umpiring import Edit
from wartable.dice.sources import ScriptedDice
from wartable.engine.play import Play
from wartable.rulesets.merlin_rouge import charging, engagement, landing, melee, sequences
from wartable.rulesets.merlin_rouge.melee import Combat
from wartable.rulesets.merlin_rouge.phases import BeginPhase, MoveUnit, Phase, deeds
from wartable.rulesets.merlin_rouge.shooting import Shoot, shots
from wartable.rulesets.merlin_rouge.tactics import evaluation
from wartable.rulesets.merlin_rouge.units import troop

BILLMAN, ARCHER, LEVY = unit("Retinue Billmen"), unit("Retinue Archers"), unit("Levy", models=8)
WIZARD = (unit("Solo", "Magical(6)"), 20, 25)


def led(special, models=4):
    return unit("Lord", special, joins="Levy") + unit("Levy", models=models)


@pytest.mark.parametrize(
    ("special", "kills"),
    [("", 5 / 6), (", Poisoned Weapon", 1), (", Brute", 1), (", Behemoth", 1)],
)
def test_fire_carries_its_breathers_rules(special, kills):
    target = unit("Spearmen", models=40)
    found = odds(unit("Solo", f"Breathe Fire{special}"), target, attack="shoot", distance=5)
    assert found.mean_kills == pytest.approx(10.5 * kills)


def test_poisoned_fire_in_play_and_a_leader_breathes_beside_his_unit():
    breathers = unit("Captain", "Breathe Fire, Poisoned Weapon", joins="Levy") + unit("Levy", "Breathe Fire", 4)
    state = facing(breathers, unit("Men At Arms", models=8), 5)
    assert Run(state, Shoot(0, 1, fire=True), dice=[1, 1, 1, 1, 6, 6] * 2).wounds_lost(1) == 3


def test_a_confused_monster_rolls_all_its_dice():
    beast = unit("Monster", "Behemoth")
    assert len(odds(unit("Solo", "Magical(6)", spells=["Blinding Confusion"]), beast, attack="cast").wounds) == 7
    state = table([WIZARD], [(beast, 20, 15)])
    assert resolve(state, "Blinding Confusion", 3, 1, [3, 3, 3, 3, 5, 5, 6]).wounds_lost(1) == 2


def test_a_confused_leader_counts_in_the_odds():
    wizard = unit("Solo", "Magical(6)", spells=["Blinding Confusion"])
    red, blue = army(wizard), army(led("", 12))
    found = wartable.odds(red.unit("Solo"), blue.unit("Levy"), attack="cast", with_hero=True)
    assert len(found.wounds) - 1 == 12 + 3


@pytest.mark.parametrize("dice", [[3, 1], [1, 1]])
def test_enrage_does_not_follow_or_precede_master_combatant(dice):
    state = table([WIZARD, (unit("Levy", "Master Combatant"), 20, 16)], [(BILLMAN, 20, 15)])
    resolve(state, "Enrage", 2, 1)
    assert "Enrage(2): a Master Combatant's re-roll is final" in Run(state, Combat("red"), dice=[*dice, 1]).log


def test_hits_that_reach_a_leader_meet_his_own_saves():
    state = facing(unit("Retinue Billmen", models=5), led("Invulnerable, Heavily Armoured", 2), 0)
    fight = Run(state, Combat("red"), dice=[*[4] * 5, 6, 1, 1, 2, 1, 5, *[1] * 5])
    assert (fight.needs("leader's save"), fight.needs("leader's further save")) == (["2+"], ["5+"])
    assert fight.wounds_lost(1) == 2
    assert "for the leader" in fight.log


def test_the_odds_and_the_bots_count_a_leaders_own_saves():
    guard = unit("Men At Arms", models=12)
    deaths, worths = [], []
    for special in ("", "Invulnerable, Heavily Armoured"):
        red, blue = army(guard).unit("Men At Arms"), army(led(special)).unit("Levy")
        deaths.append([wartable.odds(red, blue, attack=kind, with_hero=True).wipe_out for kind in ("strike", "melee")])
        state = facing(guard, led(special), 0)
        worths.append(evaluation.blows(state, 0, 1) / evaluation.worth(troop(state, 1)))
    assert deaths[1][0] < deaths[0][0] / 2
    assert deaths[1][1] == pytest.approx(deaths[1][0])
    assert worths[1] < worths[0]


@pytest.mark.parametrize(
    ("special", "option"), [("Poisoned Weapon", "that-hit"), ("Executioner", "that-hit"), ("Executioner", "all-hits")]
)
def test_the_odds_of_reaching_a_leader_are_those_of_every_way_the_dice_can_fall(special, option):
    state = facing(unit("Levy", special, 2), led("", 1), 0, options={"sixes-modify": option})
    [rank] = sequences.ranks(troop(state, 0))
    attack, target = melee.Blows(0, rank, 1).attack(state), troop(state, 1)
    chances, scripts = Counter(), [[]]
    while scripts:
        script = scripts.pop()
        try:
            landed = landing.roll(Play(state, ScriptedDice(script), {}).roll, attack, target, 0)
        except LookupError:
            scripts += [[*script, face] for face in range(1, 7)]
        else:
            chances[landed.casualties] += 6 ** -len(script)
    assert landing.losses(target, [attack]).tolist() == pytest.approx([chances[lost] for lost in range(len(chances))])


def test_a_mounted_leader_is_cavalry():
    rider = unit("Captain", "Elite Cavalry", mounted=True)
    assert (army(rider).points, report(army(rider), {}).problems) == (39 + 4 + 5, [])
    saves = [odds(BILLMAN, each).wounds[1] for each in (rider, unit("Captain", mounted=True))]
    assert saves == pytest.approx([1 / 2 * 2 / 6, 1 / 2 * 3 / 6])
    assert Run(facing(rider, LEVY, 20), MoveUnit(0)).prompts[0].reach == 10_000


def test_who_cannot_be_mounted():
    problems = report(army(unit("Captain", "Brutal", mounted=True), unit("Levy", models=4, mounted=True)), {}).problems
    assert problems == [
        "Captain: Brutal is only for those on foot.",
        "Levy: only a leader or a Solo can be given a horse.",
    ]


def test_an_enemys_wind_is_not_its_victims_own_move():
    state = table([WIZARD], [(unit("Mercenary Archers"), 20, 15)])
    assert "drifted" in resolve(state, "Winds of Change", 2, 1, [6], winds=lambda prompt: prompt.plan(at(2, 0))).log
    assert shots(state, 1, fire=False)


def test_a_controlled_unit_does_not_breathe_for_its_owner_in_the_move_phase():
    state = table([WIZARD], [(unit("Solo", "Breathe Fire"), 20, 20)])
    resolve(state, "Control", 3, 1)
    Run(state, BeginPhase("blue", "Move"), until=Phase, control=lambda prompt: prompt.stay)
    assert not deeds(state, 1, "Move")
    assert shots(state, 1, fire=True)


@pytest.mark.parametrize(("special", "chance"), [("", 1 / 36), ("Reckless", 16 / 216)])
def test_the_chance_of_the_longest_charge(special, chance):
    assert charging.Charge(0, 1).chance_of_reaching(facing(unit("Levy", special), LEVY, 12)) == pytest.approx(chance)


def test_an_umpires_move_ends_a_combat_and_starts_one():
    state = facing(BILLMAN, BILLMAN, 0)
    umpiring.apply(state, Edit(0, at=at(40, 44)))
    assert not Run(state, Combat("red")).lines
    assert "engaged" not in state.units[1].marks
    umpiring.apply(state, Edit(0, at=at(20, 11)))
    assert engagement.foes(state, 0) == [1]


def test_an_umpires_wound_leaves_the_survivors_in_combat():
    state = facing(BILLMAN, LEVY, 0)
    for figure in (1, 2, 3):
        umpiring.apply(state, Edit(figure, wounds=0))
    assert engagement.foes(state, 0) == [1]


def test_one_model_that_the_umpire_moves_away_neither_strikes_nor_falls():
    state = facing(unit("Levy", models=2), unit("Retinue Billmen", models=2), 0)
    umpiring.apply(state, Edit(1, at=at(40, 44)))
    Run(state, Combat("red"), dice=[1, 4, 4, 1, 1])
    assert (state.units[0].figures, engagement.foes(state, 0)) == ((1,), [])


@pytest.mark.parametrize(
    ("attacker", "target", "attack", "why"),
    [
        (unit("Levy", "Brutal"), LEVY, "strike", "Brutal: needs a charge"),
        (ARCHER, unit("Levy", "Camouflage"), "shoot", "Camouflage: needs cover"),
        (unit("Solo", "Breathe Fire, Sharpshooter"), LEVY, "shoot", "Sharpshooter: needs a roll to hit"),
        (
            unit("Solo", "Magical(6)", spells=["Terror Mortis"]),
            unit("Levy", "Fearless"),
            "cast",
            "Fearless: does not spare a unit this test",
        ),
        (
            unit("Solo", "Magical(6)", spells=["Crush Soul"]),
            unit("Levy", "Invulnerable"),
            "cast",
            "Invulnerable: no save is allowed",
        ),
    ],
)
def test_the_working_says_why_a_rule_did_not_apply(attacker, target, attack, why):
    working = odds(attacker, target, attack=attack, distance=5).working
    assert {str(reason) for line in working for reason in line.reasons if not reason.applied} == {why}


def test_the_log_says_why_a_rule_did_not_apply():
    state = table([WIZARD, (unit("Levy", "Brutal"), 20, 16)], [(BILLMAN, 20, 15)])
    resolve(state, "Protect", 1, 1)
    log = Run(state, Combat("red"), dice=[1, 1]).log
    assert "Brutal: needs a charge" in log
    assert "Protect(1): needs a ranged attack" in log

    state = facing(ARCHER, unit("Levy", "Camouflage"), 10, terrain=[box(15, 5, 30, 11, "cover")])
    state.mark_unit(1, moved=1)
    assert "Camouflage: needs a unit that has neither moved nor shot" in Run(state, Shoot(0, 1), dice=[1]).log

    state = facing(led("Flying, Reckless"), LEVY, 11)
    assert "Flying: needs both" in Run(state, MoveUnit(0), move=lambda prompt: prompt.plan(at(1, 0))).log
    assert "Reckless: needs the rank and file" in Run(state, charging.Charge(0, 1), dice=[1, 1]).log


@pytest.mark.parametrize(("name", "ours"), [("Terror Mortis", "Fearless"), ("Raise Undead", "wholly within")])
def test_our_clauses_are_apart_from_the_authors(name, ours):
    rule = facing(BILLMAN, BILLMAN, 5).ruleset.rule(name)
    assert ours not in rule.text
    assert [clause.basis for clause in rule.clauses if ours in clause.text] == ["interpreted"]


def test_a_wounded_model_falls_before_its_comrades_are_hurt():
    state = facing(unit("Solo"), unit("Levy", "Legendary(1)", models=3), 6)
    state.wound(1, 1)
    assert troop(state, 1).track.ends == (1, 3, 5)
    resolve(state, "Sorcerer's Strike", 3, 1, [1])
    assert [figure.wounds for figure in state.figures[1:]] == [0, 2, 2]
