"""The rarer rules of the 3.5 army books, and those that are made from their names."""

from types import SimpleNamespace

import pytest

from tests.packs import staging
from tests.rulesets.age_of_fantasy.arena import BOW, travelled, unit
from tests.rulesets.age_of_fantasy.editions import V35, keys, step
from tests.staging import Run, at, box
from wartable.bots import find_bot
from wartable.dice.sources import SeededDice
from wartable.engine.answers import Placed
from wartable.engine.position import play_out
from wartable.engine.records import Marker
from wartable.packs import rules_under
from wartable.rulesets.age_of_fantasy import actions, movement
from wartable.rulesets.age_of_fantasy.actions import Advance, Charge, ChooseAction, Hold, Rush
from wartable.rulesets.age_of_fantasy.deployment import Deploy
from wartable.rulesets.age_of_fantasy.melee import JudgeMelee
from wartable.rulesets.age_of_fantasy.morale import CheckMorale
from wartable.rulesets.age_of_fantasy.shooting import Shoot
from wartable.rulesets.age_of_fantasy.spells.casting import Cast
from wartable.rulesets.age_of_fantasy.turn import Activate, EndActivation, StartRound, TakeTurn

STURDY = unit("Tough(30)")
ARCHER = unit("Tough(9)", weapon=BOW)


def new_round(state, number=2, **answers):
    return Run(state, StartRound(number), until=TakeTurn, **answers)


# Attacks


def test_a_hazardous_weapon_pierces_and_backfires():
    run = V35.shoot(unit("Tough(3)", weapon='24", A3, Hazardous'), STURDY, [1, 1, 4, 5])
    assert (run.wounds_lost(0), run.wounds_lost(1)) == (2, 1)


def test_the_odds_know_of_a_target_that_makes_weapons_backfire():
    pack = staging.FANTASY.pack(staging.rule("if being-struck: backfires = 1"))
    unarmed = {"special": ["Knack"], "weapons": [{"name": "Sling", "range": 6}]}
    assert staging.FANTASY.odds(pack, {}, unarmed, attack="melee").own_wounds == pytest.approx((5 / 6, 1 / 6))


def test_the_odds_know_that_a_one_both_misses_and_backfires():
    found = V35.odds(unit(weapon="A1, Hazardous"), 'Post [1] Q4+ D4+ | 10pts\nSling (6", A1)', attack="melee")
    assert (found.chance("target_destroyed"), found.chance("attacker_destroyed")) == pytest.approx((5 / 12, 1 / 6))
    assert found.chance("draw") == pytest.approx(5 / 12)


def test_the_odds_of_a_volley_give_what_it_costs():
    assert V35.odds(unit("Tough(3)", weapon='24", A2, Hazardous'), STURDY).own_wounds == pytest.approx(
        (25 / 36, 10 / 36, 1 / 36)
    )


def test_both_sides_can_fall_together():
    found = V35.odds(unit(), 'Urchin [1] Q4+ D4+ | 10pts | Deathstrike(1)\nSling (6", A1)', attack="melee")
    assert [found.chance(key) for key in ("attacker_wins", "target_destroyed", "attacker_destroyed")] == pytest.approx(
        [1 / 8, 1 / 4, 1 / 8]
    )


def test_pierce_makes_an_unblocked_six_wound_twice():
    piercer = unit(weapon='24", A3, Pierce')
    assert V35.shoot(piercer, STURDY, [6, 6, 4, 1, 6, 1]).wounds_lost(1) == 3
    assert V35.odds(piercer, STURDY).mean_wounds == pytest.approx(1)


def test_a_bloodthirsty_fighter_attacks_again_for_each_one_to_block_but_only_once():
    assert V35.charge(unit("Bloodthirsty Fighter"), STURDY, [4, 1, 4, 1]).wounds_lost(1) == 2
    assert V35.odds(unit("Bloodthirsty Fighter"), STURDY).mean_wounds == pytest.approx(1 / 4 + 1 / 48)


@pytest.mark.parametrize(
    ("rules", "dice", "wounds"),
    [
        ("Retaliate(2), Tough(3)", [4, 1, 1, 1], 2),
        ("Deathstrike(2)", [4, 1, 1, 6], 1),
        ("Deathstrike(2), Tough(3)", [4, 1], 0),
    ],
)
def test_a_wounded_model_may_hit_back(rules, dice, wounds):
    assert V35.charge(unit("Tough(9)"), unit(rules), dice).wounds_lost(0) == wounds


def test_the_odds_count_the_hits_back():
    found = V35.odds(unit("Tough(9)"), 'Urchin [1] Q4+ D4+ | 10pts | Retaliate(2)\nSling (6", A1)', attack="melee")
    assert found.own_wounds == pytest.approx((13 / 16, 1 / 8, 1 / 16))


def test_a_takedown_strike_is_made_once():
    run = V35.charge(unit("Takedown Strike"), STURDY, [2, 5, 1])
    assert run.wounds_lost(1) == 3
    assert Run(run.state, Charge(0, 1), dice=[1], reply="decline", until=JudgeMelee).needs("hit") == ["4+"]


def test_an_unwieldy_charger_strikes_last():
    run = V35.charge(unit("Unwieldy"), unit(), [1, 1], reply="strike")
    assert [line.attack for line in run.lines if line.attack] == [(1, 0), (0, 1)]


def test_an_instinctive_unit_must_attack_the_nearest_enemy():
    state = V35.table([(unit("Instinctive", weapon=[BOW, "A1"]), 30, 20)], [(unit(), 40, 12), (unit(), 30, 12)])
    assert keys(actions.actions(state, 0)) == ["hold", "charge-2"]
    run = Run(state, Hold(0), dice=[3, 1])
    assert (run.models(1), run.models(2), run.asked("target")) == (1, 0, [])


def test_mobile_artillery_is_better_while_it_stays():
    state = V35.facing(unit("Mobile Artillery", weapon=BOW), ARCHER, 12)
    run = Run(state, Hold(0), Shoot(1), Advance(0), Shoot(1), dice=[1] * 4, move=step(2, 0))
    assert run.needs("hit") == ["3+", "6", "4+", "4+"]


def test_an_unpredictable_unit_rolls_for_shots_and_blows():
    assert V35.shoot(unit("Unpredictable", weapon=BOW), unit(), [4, 1]).needs("hit") == ["3+"]
    assert V35.charge(unit("Unpredictable"), unit(), [3, 4, 6]).needs("block") == ["5+"]


@pytest.mark.parametrize(("die", "needs"), [(2, ["5+", "4+"]), (1, ["4+", "5+"])])
def test_reckless_piercing_may_help_the_enemy(die, needs):
    state = V35.facing(unit("Reckless Piercing Aura", weapon=BOW), ARCHER, 20)
    assert Run(state, Activate(0), Shoot(1), dice=[die, 4, 6, 4, 6]).needs("block") == needs


def test_attacks_that_come_with_a_move():
    crossing = V35.facing(unit("Flying, Crossing Attack(2)"), STURDY, 3)
    assert Run(crossing, Rush(0), dice=[6, 5], move=step(0, -9)).wounds_lost(1) == 1
    assert V35.charge(unit("Retreating Strike(2)"), STURDY, [1, 6, 6], until=()).wounds_lost(1) == 2
    surprise = V35.facing(unit("Surprise Attack(2)"), STURDY, 5)
    assert Run(surprise, Activate(0), Activate(0), dice=[2, 1, 4]).wounds_lost(1) == 1


def test_a_storm_breaks_once():
    state = V35.facing(unit("Storm of Change"), STURDY, 10)
    run = Run(state, ChooseAction(0), action=["ability-0-0", "hold"], dice=[2, 1, 6, 1, 2, 6, 6, 6, 3])
    assert run.wounds_lost(1) == 4
    state.update(turn=2)
    assert "ability-0-0" not in keys(actions.actions(state, 0))


def test_a_spotters_token_is_spent_by_a_friend():
    state = V35.table([(unit("Piercing Spotter"), 20, 30), (ARCHER, 30, 30)], [(STURDY, 30, 10)])
    run = Run(state, Advance(0), Shoot(1), Shoot(1), dice=[4, 4, 6, 4, 6], move=step(1, 0))
    assert run.needs("block") == ["5+", "4+"]


@pytest.mark.parametrize(("rule", "needs"), [("Precision Tag(2)", ["2+", "4+"]), ("Precision Target(2)", ["2+", "2+"])])
def test_tags_are_spent_and_a_target_stays_marked(rule, needs):
    state = V35.facing(unit(rule, weapon=BOW), STURDY, 10)
    assert Run(state, ChooseAction(0), Shoot(0), action=["ability-0-0", "hold"], dice=[1, 1]).needs("hit") == needs


# Standing firm, and growing


def test_no_retreat_costs_wounds_that_nothing_ignores():
    state = V35.facing(unit("No Retreat Aura, Regeneration", models=4), unit(), 20)
    run = Run(state, CheckMorale(0, lost_melee=True), dice=[1, 1, 3, 4, 6])
    assert (run.models(0), run.marks(0)) == (2, {})


def test_the_odds_count_what_no_retreat_costs():
    post = 'Post [1] Q4+ D4+ | 10pts | No Retreat, Tough(2)\nSling (6", A1)'
    for found in (V35.odds(unit(), post, attack="melee"), V35.odds(unit(weapon=BOW), post)):
        assert found.wounds == pytest.approx((3 / 4, 3 / 16, 1 / 16))
        assert found.chance("target_routs") == found.chance("target_shaken") == 0


def test_a_versatile_defence_lasts_until_the_next_activation():
    state = V35.facing(unit("Versatile Defense Aura"), ARCHER, 20)
    steps = (Activate(0), EndActivation(0), Shoot(1)) * 2
    run = Run(state, *steps, dice=[6] * 4, stance=["effect-0", "effect-1"])
    assert (run.needs("hit"), run.needs("block")) == (["4+", "5+"], ["3+", "4+"])


def test_a_frenzy_grows_with_each_kill_up_to_two():
    state = V35.table(
        [(unit("Precision Frenzy", weapon=BOW, quality=5), 30, 25)], [(unit(), x, 10) for x in (20, 25, 30, 35)]
    )
    assert Run(state, *[Shoot(0)] * 4, dice=[6, 1] * 4).needs("hit") == ["5+", "4+", "3+", "3+"]


def test_growth_comes_every_second_round():
    state = V35.facing(unit("Precision Growth", weapon=BOW), STURDY, 20)
    needs = [Run(new_round(state, number).state, Shoot(0), dice=[1]).needs("hit")[0] for number in (1, 2, 3, 4)]
    assert needs == ["4+", "3+", "3+", "2+"]


def test_vengeance_marks_the_killer():
    state = V35.table([(ARCHER, 30, 25)], [(unit("Vengeance", models=2), 30, 10), (ARCHER, 40, 10)])
    run = Run(state, Shoot(0), Shoot(0), Shoot(2), dice=[4, 1, 4, 1, 1], target=["unit-1", "unit-1"])
    assert run.needs("hit")[-1] == "2+"


def test_ignored_wounds_give_more_attacks():
    run = V35.charge(
        unit("Tough(9)", weapon="A2"),
        unit("Regeneration, Regenerative Strength"),
        [4, 4, 1, 1, 5, 6, 1, 1, 1],
        reply="strike",
    )
    assert "3 attacks" in run.log


@pytest.mark.parametrize(("left", "need", "pace"), [(31.4, "3+", 16_000), (31.6, "4+", 12_000)])
def test_the_grounded_are_better_near_terrain(left, need, pace):
    state = V35.facing(
        ARCHER, unit("Grounded Reinforcement Aura, Grounded Speed"), 10, terrain=[box(left, 5, 40, 15, "difficult")]
    )
    assert Run(state, Activate(0), dice=[4, 6]).needs("block") == [need]
    assert movement.allowance(state, 1, "rush").value == pace


def test_each_feat_is_used_once():
    state = V35.facing(unit("Precision Feat", weapon=BOW), unit("Protection Feat, Tough(3)"), 10)
    run = Run(state, *[Shoot(0)] * 3, dice=[1, 3, 1, 5, 4, 1], feat=["keep", "keep", "use", "use"])
    assert (run.needs("hit"), run.wounds_lost(1), len(run.asked("feat"))) == (["4+", "3+", "4+"], 1, 4)
    state = V35.facing(unit("Speed Feat Aura"), unit(), 30)
    run = Run(
        state,
        ChooseAction(0),
        EndActivation(0),
        ChooseAction(0),
        action=["feat-Speed Feat", "rush", "rush"],
        move=step(9, 0),
    )
    assert [prompt.reach for prompt in run.asked("move")] == [16_000, 12_000]


# Moving and coming back


@pytest.mark.parametrize(("action", "reach"), [(Advance, 3000), (Rush, 6000)])
def test_a_teleport_is_longer_after_a_rush(action, reach):
    assert Run(V35.facing(unit("Teleport"), unit(), 20), action(0)).asked("reposition")[0].reach == reach


def test_a_boosted_wave_step_is_two_d3():
    state = V35.facing(unit("Wave-Step, Wave-Step Boost Aura"), unit(), 20)
    Run(state, Activate(0), dice=[6, 3], reposition=step(9, 0))
    assert travelled(state, 0, 30, 31) == pytest.approx(5, abs=0.01)


def test_artillery_can_be_hauled():
    state = V35.table(
        [(unit("Re-Position Artillery"), 30, 30), (unit("Artillery", name="Gun"), 35, 30)], [(unit(), 30, 5)]
    )
    Run(state, ChooseAction(0), action=["ability-0-0", "hold"], reposition=step(20, 0))
    assert travelled(state, 1, 35, 30) == pytest.approx(9, abs=0.01)


def test_the_dead_rise_in_coherency():
    state = V35.facing(unit("Reanimation Aura, Tough(2)", models=3), unit(), 20)
    for figure, wounds in enumerate((2, 2, 1)):
        state.wound(figure, wounds)
    run = Run(state, Activate(0), dice=[5, 6, 5, 5, 4], until=ChooseAction)
    assert [figure.wounds for figure in state.figures[:3]] == [2, 1, 2]
    assert (run.models(0), state.status(0)) == (3, "table")
    assert run.asked("rejoin")[0].check(Placed((at(50, 40), at(51.1, 40))))


def test_reinforcements_come_once_near_an_edge():
    state = V35.facing(unit("Reinforcement", models=2), unit(), 20)
    state.mark_unit(0, shaken=1, aim_tokens=2, single_aim_tokens=2)
    state.wound(0, 1)
    run = new_round(state)
    assert (run.models(0), run.marks(0)) == (2, {"last_to_fall": 2, "returned": 1, "arrived": 1})
    assert "from the nearest edge" in run.asked("reinforcements")[0].check(Placed((at(30, 30), at(31.1, 30)))).text
    state.mark_unit(0, shaken=1)
    assert not new_round(state, 3).prompts


def test_a_unit_can_go_back_into_ambush():
    state = V35.facing(unit("Ambush Re-Deployment"), unit(), 20)
    assert Run(state, EndActivation(0)).state.status(0) == "reserve"
    assert "sprang an ambush" in new_round(state).log
    assert not Run(state, EndActivation(0)).prompts


def test_two_units_can_deploy_again():
    state = V35.table([(unit("Re-Deployment"), 10, 40), (unit(), 20, 40), (unit(), 30, 40)], [(unit(), 30, 5)])
    assert [prompt.unit for prompt in Run(state, Deploy("red")).asked("deploy")] == [0, 1]


def test_coordination_does_not_chain():
    state = V35.table([(unit("Coordinate"), x, 40) for x in (10, 20, 30)], [(unit(), 30, 5)])
    run = Run(state, EndActivation(0))
    assert (run.offered("coordinate"), len(run.asked("coordinate"))) == (["unit-1", "none"], 1)
    assert ["activated" in run.marks(each) for each in range(3)] == [True, True, False]


# Magic and powers


def test_a_group_casts_through_one_model_and_its_points_lapse():
    state = V35.facing(unit("Caster Group", models=3), STURDY, 10)
    new_round(state)
    assert {key.split("-")[1] for key in keys(actions.actions(state, 0)) if key.startswith("cast")} == {"0"}
    state.wound(0, 1)
    Run(state, *state.ruleset.edited(SimpleNamespace(state=state), 0))
    assert state.figures[1].marks["spell_points"] == 3
    assert new_round(state, 3).state.figures[1].marks["spell_points"] == 2


def test_a_caster_borrows_tokens_and_casts_through_a_conduit():
    red = [(unit("Caster(1)"), 30, 35), (unit("Spell Accumulator(2), Spell Conduit", name="Idol"), 30, 25)]
    state = V35.table(red, [(STURDY, 30, 10)])
    new_round(state)
    run = Run(state, ChooseAction(0), action=["cast-0-5-1", "hold"], dice=[3, *[1] * 6])
    assert "cast-0-5" not in run.offered("action")
    assert (run.wounds_lost(2), state.figures[1].marks) == (6, {})
    assert "Spell Accumulator(2): 2 from Idol" in run.log


def test_a_heros_buff_is_relayed():
    def targets(rules):
        red = [(unit("Hero, Furious Buff, Extended Buff Range"), 10, 30), (unit(rules), 30, 30), (unit(), 15, 30)]
        return Run(V35.table(red, [(unit(), 30, 5)]), Cast(0, 0)).offered("spell-target")

    assert ["unit-1" in targets(rules) for rules in ("Extended Buff Range", "")] == [True, False]


def test_forced_tests_and_debuffs():
    def run(rule, *steps, **answers):
        return Run(V35.facing(unit(rule), unit("Tough(2)"), 10), Cast(0, 0), *steps, **answers)

    assert run("Mind Control", dice=[1], compel=step(6, 0)).state.figures[1].at == at(36, 10)
    assert "fatigued" in run("Fatigue Debuff", dice=[1]).marks(1)
    assert run("Dangerous Terrain Debuff", Hold(1), dice=[1, 2]).wounds_lost(1) == 1
    assert movement.allowance(run("Difficult Terrain Debuff").state, 1, "rush").value == 6000


# Names that make rules


@pytest.mark.parametrize(
    ("own", "dice", "needs"),
    [
        ("Thrust Aura, Precise when Shooting Aura", [6, 6], ("3+", "4+")),
        ("Precise in Melee, AP when Shooting", [6, 6], ("4+", "5+")),
        ("Buccaneer, Buccaneer Boost Aura, Piercing Attacks", [6, 6], ("3+", "5+")),
    ],
)
def test_a_rule_that_no_book_has_yet_used_is_read_from_its_name(own, dice, needs):
    run = V35.shoot(unit(own, weapon=BOW), unit(), dice, 5)
    assert (*run.needs("hit"), *run.needs("block")) == needs


@pytest.mark.parametrize("power", ["Good Shot Buff", "Precise Mark"])
def test_a_buff_or_a_mark_is_read_from_its_name(power):
    state = V35.facing(unit(power, weapon=BOW), STURDY, 10)
    assert Run(state, Cast(0, 0), Shoot(0), Shoot(0), dice=[1, 1]).needs("hit") == ["3+", "4+"]


@pytest.mark.parametrize(
    ("own", "gap", "dice", "wounds"),
    [
        ("Destroyer, Destroyer Boost", 10, [4, 2], 2),
        ("Destroyer, Destroyer Boost", 9, [4, 2], 1),
        ("Lucky, Lucky Boost", 10, [5, 2, 2], 2),
    ],
)
def test_a_boost_adds_the_next_face_from_afar(own, gap, dice, wounds):
    assert V35.shoot(unit(own, weapon=BOW), STURDY, dice, gap).wounds_lost(1) == wounds


@pytest.mark.parametrize(
    "name",
    [
        "Tough Aura",
        "Mend Aura",
        "Hero Buff",
        "Fast Debuff",
        "Stealth Mark",
        "Ambush Boost",
        "Nonsense Aura",
        "Enhanced Scurry",
    ],
)
def test_a_name_whose_rule_could_not_work_stays_unmodelled(name):
    assert not rules_under("age-of-fantasy", [], "3.5").has(name)


def test_the_early_editions_make_no_rules_from_names():
    assert not rules_under("age-of-fantasy", [], "3.4").has("Furious Aura")


@pytest.mark.parametrize("bot", ["tactician", "drill"])
@pytest.mark.parametrize(
    "rule",
    [
        "Precision Spotter",
        "Piercing Tag(2)",
        "Storm of War",
        "Precision Feat",
        "Reckless Piercing",
        "Mind Control",
        "Coordinate",
    ],
)
def test_the_bots_use_what_calls_for_a_choice(bot, rule):
    state = V35.table([(unit(rule, weapon=BOW), 30, 20), (ARCHER, 35, 22)], [(STURDY, 30, 10)])
    state.update(turn=4, markers=(Marker(at(30, 20), 3000), Marker(at(30, 10), 3000)))
    state.agenda = [EndActivation(0), Activate(0)]
    events = play_out(state, SeededDice(1), {"red": find_bot(bot), "blue": find_bot(bot)})
    assert rule.partition("(")[0] in {reason.rule for event in events for reason in event.line().reasons}
