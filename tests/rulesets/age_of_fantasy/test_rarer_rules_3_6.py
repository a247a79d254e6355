"""The rules of edition 3.6 that only a few books have, and the names that books give to common rules."""

import json

import pytest

from tests.rulesets.age_of_fantasy.arena import BOW, unit
from tests.rulesets.age_of_fantasy.editions import V35, V36, step
from tests.staging import Run, box
from wartable.armies.loading import read_army
from wartable.rulesets.age_of_fantasy.actions import Advance, Charge, ChooseAction
from wartable.rulesets.age_of_fantasy.melee import Consolidate, JudgeMelee
from wartable.rulesets.age_of_fantasy.morale import CheckMorale
from wartable.rulesets.age_of_fantasy.shooting import Shoot
from wartable.rulesets.age_of_fantasy.spells.casting import Cast
from wartable.rulesets.age_of_fantasy.turn import Activate, EndActivation, StartRound, TakeTurn

STURDY = unit("Tough(30)")
ARCHER = unit("Tough(9)", weapon=BOW)
COVER = box(20, 5, 40, 15, "cover")


@pytest.mark.parametrize(("rule", "gap", "need"), [("", 12, "2+"), ("Pierce", 12, "4+"), ("Pierce", 13, "5+")])
def test_pierce_ignores_every_bonus_to_block_and_bites_at_long_range(rule, gap, need):
    state = V36.facing(unit(weapon=f"{BOW}, {rule}"), unit("Shielded"), gap, terrain=[COVER])
    assert Run(state, Shoot(0), dice=[4, 6]).needs("block") == [need]


@pytest.mark.parametrize(("left", "need"), [(31.4, "5+"), (31.6, "4+")])
def test_demolish_pierces_those_who_keep_to_terrain(left, need):
    wrecker = unit(weapon=[f"{BOW}, Demolish", "A1, Demolish"])
    state = V36.facing(wrecker, STURDY, 0.5, terrain=[box(left, 5, 40, 10, "cover")])
    assert Run(state.copy(), Shoot(0), dice=[4, 6]).needs("block") == [need]
    assert V36.odds(wrecker, STURDY, cover=True).mean_wounds == pytest.approx(1 / 3)


def test_demolish_works_in_melee():
    state = V36.facing(unit(weapon="A1, Demolish"), STURDY, 3, terrain=[box(20, 0, 40, 10, "cover")])
    assert Run(state, Charge(0, 1), dice=[4, 6], reply="decline", until=JudgeMelee).needs("block") == ["5+"]


@pytest.mark.parametrize(("hurt", "dice", "wounds"), [(0, [4, 6, 1], 1), (15, [4, 6], 15)])
def test_decimate_rerolls_the_sixes_of_the_strong(hurt, dice, wounds):
    state = V36.facing(unit(weapon=f"{BOW}, Decimate"), STURDY, 5)
    state.wound(1, hurt)
    Run(state, Shoot(0), dice=dice)
    assert state.figures[1].wounds == 30 - wounds


@pytest.mark.parametrize(("shaken", "dice", "wounds"), [(0, [4, 5], 0), (1, [4, 5, 1], 1), (1, [4, 4], 0)])
def test_reap_rerolls_the_best_blocks_of_the_weary(shaken, dice, wounds):
    state = V36.facing(unit(weapon=f"{BOW}, Reap"), STURDY, 5)
    state.mark_unit(1, shaken=shaken)
    assert Run(state, Shoot(0), dice=dice).wounds_lost(1) == wounds


@pytest.mark.parametrize(
    ("rule", "dice", "tests"),
    [
        ("Scourge", [4, 1, 6], 1),
        ("Scourge", [4, 2], 0),
        ("Scourge, Lacerate", [4, 6, 1, 6], 1),
        ("Lacerate", [4, 1], 0),
    ],
)
def test_a_scourge_calls_for_a_test_with_wounds_that_kill_nobody(rule, dice, tests):
    state = V36.facing(unit(weapon=f"{BOW}, {rule}"), unit(models=6), 10)
    run = Run(state, Shoot(0), EndActivation(0), dice=dice)
    assert (run.models(1), len(run.needs("morale"))) == (5, tests)
    assert "morale_wounds" not in run.marks(1)


def test_a_scourge_counts_though_its_wound_is_regenerated():
    state = V36.facing(unit(weapon=f"{BOW}, Scourge"), unit("Tough(3), Regeneration"), 10)
    run = Run(state, Shoot(0), EndActivation(0), dice=[4, 1, 5, 1])
    assert (run.wounds_lost(1), run.marks(1)) == (0, {"shaken": 1})


@pytest.mark.parametrize(("block", "shaken"), [(1, [False, True]), (2, [True, False])])
def test_a_scourge_turns_a_melee(block, shaken):
    dice = [4, block, 4, 4, 2, 2, 1]
    flayer = unit("Tough(9)", weapon="A1, Scourge")
    run = V36.charge(flayer, unit("Tough(9)", weapon="A2"), dice, reply="strike", until=Consolidate)
    assert [run.wounds_lost(each) for each in (0, 1)] == [2, 1]
    assert ["shaken" in run.marks(each) for each in (0, 1)] == shaken


def test_the_odds_say_that_they_leave_a_scourge_out_of_morale():
    flayer = unit("Tough(3)", weapon="A2, Scourge")
    found = V36.odds(flayer, unit("Tough(3)"), attack="melee")
    assert (found.leaves_out, found.mean_wounds) == (("Scourge",), pytest.approx(1 / 2))
    assert {each.label.endswith("(without Scourge)") for each in found.outcomes} == {True}
    assert V36.odds(flayer, unit("Tough(3)"), attack="strike").leaves_out == ()


def test_an_amplifier_works_on_a_casters_staff():
    caster = unit("Caster(1)", weapon=["A1", "A1, Spell Amplifier"])
    state = V36.facing(caster, unit(), 10)
    state.mark_figure(0, spell_points=1)
    assert Run(state, Cast(0, 0), dice=[1]).needs("cast") == ["3+"]
    assert "works on 3+" in V36.odds(caster, unit(), attack="cast").working[0].text


@pytest.mark.parametrize(
    ("rule", "roll", "need", "part"),
    [("Precision Target(1)", "hit", "3+", "Sighted"), ("Piercing Target(1)", "block", "5+", "Weak Spot")],
)
def test_a_marked_target_stays_easier_to_hit_or_to_pierce(rule, roll, need, part):
    state = V36.facing(unit(rule, weapon=BOW), STURDY, 10)
    run = Run(state, ChooseAction(0), Shoot(0), action=["ability-0-0", "hold"], dice=[4, 6, 4, 6])
    assert run.needs(roll) == [need, need]
    assert part in run.log


def test_shatter_now_needs_a_six():
    shatterer = unit(weapon=f"{BOW}, Shatter")
    assert [each.shoot(shatterer, unit("Tough(3)", defense=2), [6, 6]).needs("block") for each in (V35, V36)] == [
        ["4+"],
        ["5+"],
    ]


def test_ignored_wounds_now_give_dice_that_wound():
    troll = unit("Regeneration, Regenerative Strength")
    run = V36.charge(unit("Tough(9)", weapon="A2"), troll, [4, 4, 1, 1, 5, 6, 4, 3, 1], reply="strike")
    assert (run.needs("ravage"), run.wounds_lost(0)) == (["4+"], 1)


def test_an_expert_uses_its_pick_at_any_distance():
    state = V36.facing(unit("Versatile Expert", weapon=BOW), STURDY, 5)
    assert Run(state, Activate(0), dice=[4, 6], effect="effect-0").needs("block") == ["5+"]


@pytest.mark.parametrize(("own", "target", "need"), [("", "Grounded Evasion", "5+"), ("Grounded Precision", "", "3+")])
def test_the_grounded_are_better_near_terrain(own, target, need):
    state = V36.facing(unit(own, weapon=BOW), unit(target), 10, terrain=[box(31, 5, 40, 25, "difficult")])
    assert Run(state, Activate(0), dice=[1]).needs("hit") == [need]


@pytest.mark.parametrize(("own", "target", "need"), [("Piercing Growth", "", "5+"), ("", "Defensive Growth", "3+")])
def test_growth_tells_after_two_rounds(own, target, need):
    state = V36.facing(unit(own, weapon=BOW), unit(target), 20)
    for number in (1, 2):
        Run(state, StartRound(number), until=TakeTurn)
    assert Run(state, Shoot(0), dice=[4, 6]).needs("block") == [need]


def test_a_wave_step_is_a_move_that_the_ground_can_hurt():
    state = V36.facing(unit("Wave-Step, Tough(2)"), unit(), 11, terrain=[box(29, 19, 31.4, 21, "dangerous")])
    assert Run(state, Activate(0), dice=[6, 1, 2], reposition=step(0, -3), until=ChooseAction).wounds_lost(0) == 1


def test_the_entrenched_are_dug_in_again_once_the_round_is_over():
    state = V36.facing(unit("Entrenched"), ARCHER, 15)
    assert Run(state, Advance(0), EndActivation(0), Shoot(1), dice=[1], move=step(3, 0)).needs("hit") == ["4+"]
    state.mark_unit(0, moved_this_round=0)
    assert Run(state, Shoot(1), dice=[1]).needs("hit") == ["5+"]


def test_a_great_banner_helps_once_and_only_against_an_attack():
    tests = (CheckMorale(0), CheckMorale(0, attacked=True), CheckMorale(0, attacked=True))
    run = Run(V36.facing(unit("Great Banner"), unit(), 9), Cast(0, 0), *tests, dice=[6, 6, 6])
    assert run.needs("morale") == ["4+", "3+", "4+"]


def test_a_piercing_debuff_blunts_one_attack():
    state = V36.facing(unit("Piercing Debuff"), unit(weapon=f"{BOW}, AP(1)"), 9)
    assert Run(state, Cast(0, 0), Shoot(1), Shoot(1), dice=[4, 6, 4, 6]).needs("block") == ["4+", "5+"]


def test_a_books_own_name_for_a_common_rule_is_played_as_that_rule():
    rules = [{"name": name} for name in ("Mistborn", "Enhanced Mistborn Aura", "Fen Lore")]
    book = {
        "uid": "fen",
        "name": "Fen Folk",
        "versionString": "3.6.0",
        "upgradePackages": [],
        "units": [{"id": "a", "name": "Mistborn Seer", "quality": 4, "defense": 4, "cost": 50, "rules": rules}],
        "spells": [{"name": "Fog", "effect": 'Pick one friendly unit within 12", which gets Mistborn once.'}],
        "specialRules": [
            {"name": "Mistborn", "originalName": "Screened"},
            {"name": "Fen Lore", "originalName": "Marsh Lore"},
            {"name": "Strider", "originalName": "Flying"},
        ],
    }
    army = read_army(json.dumps(book))
    [seer] = army.units
    assert (seer.name, army.unmodelled, army.spells[0].grants.name) == ("Mistborn Seer", ["Fen Lore"], "Screened")
    assert [each.name for each in seer.special] == ["Screened", "Enhanced Screened Aura"]
    assert [each for each in army.notices if "played as" in each] == [
        "Mistborn is played as Screened, since its book says that they are one rule."
    ]
