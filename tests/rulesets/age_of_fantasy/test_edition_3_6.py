"""Edition 3.6: its core changes, its common rules and its books' rules, each beside what 3.5 does."""

from fractions import Fraction
from itertools import product
from math import prod

import pytest
from msgspec.structs import replace

from tests.rulesets.age_of_fantasy.arena import BOW, travelled, unit
from tests.rulesets.age_of_fantasy.editions import V35, V36, keys, step
from tests.rulesets.age_of_fantasy.test_editions import BROOD
from tests.staging import Run, at, box
from wartable import odds
from wartable.armies.loading import read_army
from wartable.armies.report import report
from wartable.battles.opening import opening_state
from wartable.engine.answers import Placed
from wartable.rulesets.age_of_fantasy import actions, melee, movement, shooting, terrain
from wartable.rulesets.age_of_fantasy.actions import Advance, Charge, ChooseAction, Hold, Rush
from wartable.rulesets.age_of_fantasy.deployment import SetDown
from wartable.rulesets.age_of_fantasy.melee import Consolidate, JudgeMelee
from wartable.rulesets.age_of_fantasy.morale import CheckMorale
from wartable.rulesets.age_of_fantasy.rules.reserves import DeployScouts
from wartable.rulesets.age_of_fantasy.shooting import Shoot
from wartable.rulesets.age_of_fantasy.spells.casting import Cast
from wartable.rulesets.age_of_fantasy.turn import Activate, EndActivation

STURDY = unit("Tough(30)")
ARCHER = unit(weapon=BOW)
SIX_SHOTS = '24", A6'
LAVA = box(29, 19, 31.4, 22, "dangerous")


def both(measure):
    return pytest.approx([measure(V35), measure(V36)])


# The worked cases: each gives what 3.5 does, and then 3.6.


def test_tired_sixes_set_off_no_rules():
    def wounds(edition):
        state = edition.facing(unit(weapon="A6, Rending, Surge"), STURDY, 0)
        state.mark_unit(0, fatigued=1)
        return melee.forecasts(state, 0, 1, "charge")[0].mean_wounds

    assert both(wounds) == [4 / 3, 1 / 2]


def test_parries_cancel_some_hits():
    assert V35.odds(unit(weapon="A4"), unit("Tough(3)", models=2)).mean_wounds == pytest.approx(1)
    parrying = unit("Tough(3)", models=2, weapon="A1, Parry(1)")
    assert V36.odds(unit(weapon="A4"), parrying).mean_wounds == pytest.approx(83 / 96)


@pytest.mark.parametrize(
    ("edition", "spear", "chance"),
    [(V35, "Counter", 95 / 192), (V36, "Counter, Brace(1)", 95 / 144), (V36, "Counter", 1385 / 1728)],
)
def test_how_often_impact_kills_a_spearman(edition, spear, chance):
    ram = 'Ram [1] Q4+ D4+ | 100pts | Impact(3)\nSling (6", A1)'
    assert edition.odds(ram, unit(weapon=f"A1, {spear}"), attack="melee", charging=True).wipe_out == pytest.approx(
        chance
    )


def test_dangerous_ground_tests_every_wound_that_the_unit_has_left():
    def dice(edition, troops, hurt=0):
        state = edition.facing(troops, unit(), 20)
        state.wound(0, hurt)
        return terrain.danger(state, 0, [0]).count

    assert [dice(edition, unit(models=10)) for edition in (V35, V36)] == [1, 10]
    assert [dice(edition, unit("Tough(12)"), 9) for edition in (V35, V36)] == [12, 3]
    assert Run(V36.facing(unit(models=3), unit(), 10, terrain=[LAVA]), Hold(0), dice=[1, 2, 1]).models(0) == 1


def test_most_models_are_enough_for_regeneration():
    led = unit("Regeneration", models=10, hero=unit("Hero", name="Chief"))
    # Of 24 shots, 6 wound on average; overkill is added back.
    found = [edition.odds(unit(weapon='24", A24'), led, with_hero=True) for edition in (V35, V36)]
    assert [each.mean_wounds + each.wasted for each in found] == pytest.approx([6, 4])


@pytest.mark.parametrize(
    ("edition", "hero", "gap", "shaken", "need"),
    [(V35, 9, 5, 0, "5+"), (V36, 9, 5, 0, "3+"), (V36, 9, 6.5, 0, "5+"), (V36, 6, 5, 0, "5+"), (V36, 9, 5, 1, "5+")],
)
def test_a_great_hero_lends_its_quality_to_friends_nearby(edition, hero, gap, shaken, need):
    giant = unit(f"Hero, Tough({hero})", quality=3, name="Giant")
    state = edition.table([(unit(quality=5), 30, 30), (giant, 31 + gap, 30)], [(unit(), 30, 5)])
    state.mark_unit(1, shaken=shaken)
    assert Run(state, CheckMorale(0), dice=[6]).needs("morale") == [need]


@pytest.mark.parametrize(
    ("attacker", "target", "asked", "wounds"),
    [
        (unit(weapon=SIX_SHOTS), unit("Artillery, Tough(30)"), {"distance": 15}, [1 / 2, 1]),
        (unit(weapon=SIX_SHOTS), unit("Artillery, Tough(30)"), {"distance": 10}, [1 / 2, 3 / 2]),
        (unit("Sergeant", quality=3), STURDY, {}, [5 / 12, 4 / 9]),
        (unit("Warbound", weapon="A6"), STURDY, {"charging": True, "distance": 5}, [2, 3 / 2]),
        (unit("Warbound", weapon="A6"), STURDY, {"charging": True, "distance": 7}, [2, 2]),
        (unit(weapon="A6"), unit("Changebound, Tough(30)"), {"charging": True, "distance": 7}, [3 / 2, 1]),
        (unit(weapon="A6, Destructive", quality=3), unit("Tough(30)", defense=3), {}, [11 / 6, 2]),
        (unit(weapon="A6, Destructive", quality=3), unit("Tough(30)", defense=3), {"target_lost": 15}, [11 / 6, 4 / 3]),
        (unit("Bestial, Bestial Boost", weapon='24", A12'), STURDY, {"distance": 5}, [7 / 2, 4]),
    ],
)
def test_the_mean_wounds_of_each_edition(attacker, target, asked, wounds):
    assert both(lambda edition: edition.odds(attacker, target, **asked).mean_wounds) == wounds


# A list as Army Forge exports it

LIST = """++ Fen Folk - Fen Folk (v3.6.0) [AOF 400pts] [6 Units] ++

Old Heron [1] Q4+ D5+ | 40pts | Unique Hero, Tough(3)
Staff (A2)
| Joined to:
Reed Guard [10] Q4+ D4+ | 100pts | 10x Strider
10x Club (A1, Parry(1))

Eel Chief [1] Q4+ D4+ | 40pts | Hero, Tough(3)
Gaff (A1)
| Joined to:
Bog Trolls [3] Q4+ D4+ | 100pts | 3x Regeneration, Tough(3)
3x Fist (A1)

Drillmaster [1] Q4+ D2+ | 20pts | Sergeant, Tough(3)
Cane (A1)

Lobber [1] Q4+ D4+ | 40pts | Tough(3)
Mud Pot (24", A1, Indirect), Rot Knife (A1, Disintegrate)

Darter [1] Q4+ D4+ | 60pts | Strider
Dart (12", A1, Assault)
"""


def test_a_list_of_this_edition_is_played_in_full():
    army = read_army(LIST)
    assert (army.edition, army.unmodelled, report(army, {}).activations) == ("3.6", [], 5)

    def wounds(attacker, target, **asked):
        return odds(army.unit(attacker), army.unit(target), **asked).mean_wounds

    assert wounds("Darter", "Lobber", attack="strike") == pytest.approx(1 / 4)
    assert wounds("Darter", "Reed Guard", attack="strike") == pytest.approx(5 / 24)
    assert wounds("Darter", "Bog Trolls", with_hero=True) == pytest.approx(1 / 6)
    assert wounds("Drillmaster", "Lobber") == pytest.approx(1 / 3)
    assert wounds("Lobber", "Darter", moved=True) == pytest.approx(1 / 4)
    assert wounds("Lobber", "Bog Trolls", attack="strike") == pytest.approx(5 / 12)
    assert wounds("Lobber", "Drillmaster", attack="strike") == pytest.approx(1 / 4)


# The core rules


def test_models_fight_from_three_inches():
    column = unit(models=15)
    assert [len(melee.fighters(each.facing(column, unit(models=5), 0), 0, 1)) for each in (V35, V36)] == [10, 15]


def test_impact_comes_before_counter():
    run = V36.charge(
        unit("Impact(1), Tough(3)"), unit("Tough(3)", weapon="A1, Counter"), [2, 1, 4, 1, 1], reply="strike"
    )
    assert [line.attack for line in run.lines if line.attack] == [(0, 1), (1, 0), (0, 1)]


def test_a_tired_unit_has_no_counter_brace_ravage_or_dodge():
    state = V36.facing(
        unit("Impact(1), Tough(3)"), unit("Ravage(1), Dodge, Tough(3)", weapon="A1, Counter, Brace(1)"), 3
    )
    fresh = Run(state.copy(), Charge(0, 1), dice=[1, 1, 1], until=JudgeMelee)
    assert (fresh.needs("ravage"), fresh.needs("hit")) == (["6"], ["4+", "5+"])
    state.mark_unit(1, fatigued=1)
    tired = Run(state, Charge(0, 1), dice=[1, 1, 1], until=JudgeMelee)
    assert (tired.needs("ravage"), tired.needs("hit")) == ([], ["2+", "4+", "6"])


def test_wounds_from_the_ground_count_toward_losing_a_melee():
    def log(edition, dice):
        state = edition.facing(unit("Tough(3)"), unit(), 10, terrain=[LAVA])
        return Run(state, Charge(0, 1), dice=dice, reply="decline", until=Consolidate).log

    assert "drawn" in log(V35, [1, 2, 2, 1])
    assert "won the melee, 1 to 0" in log(V36, [1, 2, 2, 1, 6])


@pytest.mark.parametrize(("action", "inches", "dice"), [(Rush, 6, []), (Advance, 8, [6])])
def test_unstable_ground_is_dangerous_to_any_long_move(action, inches, dice):
    state = V36.facing(unit("Fast"), unit(), 20, terrain=[box(20, 27, 40, 29, "treacherous")])
    assert len(Run(state, action(0), dice=dice, move=step(0, -inches)).needs("danger")) == len(dice)


@pytest.mark.parametrize(("inches", "warned"), [(6, False), (7, True)])
def test_a_planned_move_over_unstable_ground_is_warned_of(inches, warned):
    state = V36.facing(unit(), unit(), 20, terrain=[box(20, 27, 40, 29, "treacherous")])
    found = []

    def weigh_and_stay(prompt):
        found.extend(terrain.endangered(state, prompt.travel(step(0, -inches)(prompt)), hasty=True))
        return prompt.stay

    Run(state, Rush(0), move=weigh_and_stay)
    assert bool(found) == warned


def test_force_organisation_caps_the_models():
    army = read_army(f"++ Horde (v3.6.0) [AOF 750pts] ++\n\n{unit('Tough(3)', models=17)}")
    assert "51 models, counting Tough; 750 points allow 50" in " ".join(report(replace(army, limit=750), {}).problems)


# Weapons and defences


@pytest.mark.parametrize(
    ("rules", "target", "gap", "needs"),
    [
        ("Fracture", "", 5, ("4+", "6")),
        ("Puncture", "Armor(3)", 5, ("4+", "5+")),
        ("Disintegrate", "Armor(3)", 5, ("4+", "3+")),
        ("Slayer", "Tough(3)", 5, ("4+", "6")),
        ("Imprecise, Unstoppable", "Evasive", 5, ("5+", "4+")),
        ("Havocbound", "Screened", 9, ("4+", "4+")),
        ("Havocbound", "Screened", 10, ("5+", "5+")),
        ("Havocbound, Enhanced Havocbound", "Changebound, Enhanced Changebound Aura", 5, ("5+", "5+")),
        ("Enhanced Havocbound", "Enhanced Screened", 5, ("4+", "4+")),
        ("AP(2)", "Warden, Enhanced Warden", 5, ("4+", "4+")),
        ("Great Sergeant", "Sturdy", 10, ("4+", "5+")),
        ("Artillery", "Entrenched", 13, ("4+", "4+")),
        ("Precision Marksman, Piercing Shooter", "", 10, ("3+", "5+")),
    ],
)
def test_what_the_dice_need(rules, target, gap, needs):
    run = V36.shoot(unit(weapon=f"{BOW}, {rules}"), unit(target), [6, 6], gap)
    assert (*run.needs("hit"), *run.needs("block")) == needs


@pytest.mark.parametrize(
    ("rules", "target", "gap", "dice", "wounds"),
    [
        ("Smash", "Tough(3)", 12, [4, 6], 0),
        ("Smash", "Tough(3)", 12.5, [4, 6, 1], 1),
        ("Obliterate", "Tough(3), Regeneration", 5, [4, 4, 1], 1),
        ("Fragment", "Tough(3)", 5, [4, 4, 1], 1),
        ("Fragment", "Tough(3), Armor(3)", 5, [4, 4], 0),
        ("Anti-Regen", "Regeneration", 5, [4, 1], 1),
        ("", "Angelic Blessing", 10, [4, 1, 6], 0),
        ("", "Angelic Blessing", 5, [4, 1], 1),
        ("", "Protected, Enhanced Protected", 5, [4, 1, 5], 0),
        ("Vicious, Enhanced Vicious", "", 5, [4, 5, 1], 1),
        ("Violent, Enhanced Violent", "Tough(3)", 5, [4, 1], 2),
    ],
)
def test_what_the_dice_do(rules, target, gap, dice, wounds):
    assert V36.shoot(unit(weapon=f"{BOW}, {rules}"), unit(target), dice, gap).wounds_lost(1) == wounds


def test_purge_pierces_the_weary():
    state = V36.facing(unit(weapon=f"{BOW}, Purge"), unit(), 5)
    assert Run(state.copy(), Shoot(0), dice=[4, 6]).needs("block") == ["4+"]
    state.mark_unit(1, shaken=1)
    assert Run(state, Shoot(0), dice=[4, 6]).needs("block") == ["6"]


def test_a_hazardous_blast_backfires_in_full():
    assert V36.shoot(unit("Tough(6)", weapon=f"{BOW}, Hazardous, Blast(3)"), unit(), [1]).wounds_lost(0) == 3


def test_one_roll_parries_all_the_weapons_and_the_worst_hit_first():
    guards = unit("Tough(9)", models=2, weapon="A1, Parry(1)")
    run = V36.charge(unit(weapon=["A2", "A1, AP(2)"]), guards, [4, 4, 4, 6, 1, 1, 1])
    assert (run.needs("parry"), run.needs("block"), run.wounds_lost(1)) == (["6"], ["4+"], 2)
    assert "Parry: 1 hit cancelled" in run.log


def test_impact_is_parried_by_dice_of_its_own_and_ravage_is_not():
    run = V36.charge(unit("Impact(1), Ravage(1)"), unit("Tough(9)", weapon="A1, Parry(1)"), [2, 6, 6, 4, 6])
    assert (len(run.needs("parry")), run.wounds_lost(1)) == (2, 1)


def test_the_odds_of_a_parry_agree_with_counting_every_case():
    """A Deadly blow and two Rending ones, against three Tough(2) models that have two dice between them."""
    expected = [Fraction(0)] * 7
    for deadly, *rending in product(
        ((4, Fraction(1, 2)), (0, Fraction(1, 2))),
        *[((6, Fraction(1, 6)), (4, Fraction(1, 3)), (0, Fraction(1, 2)))] * 2,
    ):
        hits = [
            (need, size)
            for (need, _), size in zip((deadly, *sorted(rending, reverse=True)), (2, 1, 1), strict=True)
            if need
        ]
        for parries in product((Fraction(1, 6), Fraction(5, 6)), repeat=min(2, len(hits))):
            landed = hits[parries.count(Fraction(1, 6)) :]
            for wounding in product((True, False), repeat=len(landed)):
                chance = deadly[1] * rending[0][1] * rending[1][1] * prod(parries)
                chance *= prod(
                    Fraction(need - 1 if hurts else 7 - need, 6)
                    for (need, _), hurts in zip(landed, wounding, strict=True)
                )
                expected[sum(size for (_, size), hurts in zip(landed, wounding, strict=True) if hurts)] += chance
    found = V36.odds(unit(weapon=["A2, Rending", "A1, Deadly(2)"]), unit("Tough(2), 2x Parry(1)", models=3))
    assert found.wounds == pytest.approx([float(each) for each in expected[:5]])


def test_an_assault_weapon_shoots_and_strikes():
    darter = unit(weapon='12", A1, Assault')
    assert V36.shoot(darter, unit(), [4, 1]).models(1) == V36.charge(darter, unit(), [4, 1]).models(1) == 0


def test_a_cumbersome_engine_cannot_rush_or_shoot_on_the_move():
    state = V36.facing(unit(weapon=f"{BOW}, Cumbersome"), unit(), 10)
    assert keys(actions.actions(state, 0)) == ["hold", "advance"]
    assert not Run(state.copy(), Advance(0), move=step(3, 0)).needs("hit")
    assert Run(state, Hold(0), dice=[1]).needs("hit") == ["4+"]


def test_artillery_loses_its_cover_for_the_round_in_which_it_moves():
    state = V36.facing(unit("Artillery"), ARCHER, 15)
    assert Run(state, Shoot(1), Advance(0), Shoot(1), dice=[1, 1], move=step(3, 0)).needs("hit") == ["5+", "4+"]


@pytest.mark.parametrize(("own", "moved", "shoots"), [("", 0, True), ("", 1, False), ("Quick Throw", 1, True)])
def test_indirect_fire_needs_a_hold(own, moved, shoots):
    state = V36.facing(unit(own, weapon=f"{BOW}, Indirect"), unit(), 10, terrain=[box(20, 14, 40, 16, "blocking")])
    state.mark_unit(0, moved=moved)
    assert bool(shooting.volleys(state, 0)) == shoots


def test_takedown_strike_has_as_many_attacks_as_its_rating():
    assert V36.charge(unit("Takedown Strike(2)"), STURDY, [2, 2, 1, 1, 1]).wounds_lost(1) == 6


def test_an_enhanced_versatile_warrior_uses_its_pick_at_any_distance():
    state = V36.facing(unit("Vinci Tech, Enhanced Vinci Tech", weapon=BOW), unit(), 5)
    run = Run(state, Activate(0), dice=[6, 6], effect="effect-1")
    assert (len(run.asked("effect")), run.needs("hit"), run.needs("block")) == (1, ["3+"], ["4+"])


# Morale, movement and tokens


@pytest.mark.parametrize(
    ("rules", "gap", "need"), [("Valiant", 10, "3+"), ("Valiant", 9, "4+"), ("Valiant, Enhanced Valiant", 9, "3+")]
)
def test_the_valiant_stand_better_against_far_shots(rules, gap, need):
    state = V36.facing(ARCHER, unit(f"{rules}, Tough(2)"), gap)
    assert Run(state, Shoot(0), EndActivation(0), dice=[4, 1, 6]).needs("morale") == [need]


@pytest.mark.parametrize(("gap", "need"), [(7, "3+"), (6, "4+")])
def test_the_valiant_stand_better_against_long_charges(gap, need):
    assert V36.charge(unit(), unit("Hold the Line, Tough(9)"), [4, 1, 6], gap, Consolidate).needs("morale") == [need]


@pytest.mark.parametrize(("attacked", "need"), [(True, "3+"), (False, "4+")])
def test_a_banner_helps_only_against_attacks(attacked, need):
    assert Run(V36.facing(unit("Banner"), unit(), 9), CheckMorale(0, attacked=attacked), dice=[6]).needs("morale") == [
        need
    ]


@pytest.mark.parametrize(
    ("rules", "inches"), [("Scurry", 14), ("Scurry, Enhanced Scurry Aura", 16), ("Enhanced Scurry", 12)]
)
def test_an_enhanced_rule_replaces_its_base(rules, inches):
    assert movement.allowance(V36.facing(unit(rules), unit(), 9), 0, "rush").value == 1000 * inches


def test_scouts_and_vanguards_keep_nine_inches_from_other_enemies():
    state = V36.table([unit("Scout"), unit("Vanguard")], [(unit(), 30, 20)])
    state.withdraw([0], "scouting")
    run = Run(state, DeployScouts(), SetDown(1), deploy=[None, Placed((at(30, 37),))], reposition=step(0, -9))
    scouting = run.asked("deploy")[0]
    assert scouting.zone.top == 27_000
    assert scouting.check(Placed((at(33, 28),)))
    assert 30_000 < state.figures[1].at[1] < 31_000


def test_a_bound_is_a_move_that_the_ground_can_hurt():
    state = V36.facing(unit("Bounding, Tough(2)"), unit(), 12, terrain=[LAVA])
    assert Run(state, Activate(0), dice=[6, 1, 2], reposition=step(0, -4), until=ChooseAction).wounds_lost(0) == 1


def test_an_ethereal_unit_is_slower_only_once_it_has_been_placed():
    state = V36.facing(unit("Ethereal"), unit(), 20)
    assert movement.allowance(state, 0, "rush").value == 12_000
    Run(state, ChooseAction(0), action=["blink", "rush"], reposition=step(6, 0), move=step(20, 0))
    assert travelled(state, 0, 30, 31) == pytest.approx(12, abs=0.01)


def test_a_brood_holds_no_marker_as_it_arrives():
    army = read_army(BROOD.format("Spawn").replace("3.5", "3.6"))
    state = opening_state(army, army, "three-bridges", seed=0)
    state.update(zones=dict(zip(("red", "blue"), state.setup.scenario.zones, strict=True)))
    state.set_terrain([])
    state.place([0], [at(30, 30)])
    assert "arrived" in Run(state, ChooseAction(0), action=["spawn-1"]).marks(1)


def test_tags_go_on_one_unit_or_on_several_and_are_spent_singly():
    state = V36.table([(unit("Precision Tag(3)", weapon=BOW), 30, 20)], [(unit(), 30, 10), (unit(), 40, 10)])
    spread = Run(
        state.copy(), ChooseAction(0), action="ability-0-0", ability_target=["unit-1", "unit-2"], until=ChooseAction
    )
    assert [spread.marks(each)["aim_tokens"] for each in (1, 2)] == [1, 1]
    run = Run(
        state, ChooseAction(0), action=["ability-0-0", "hold"], ability_target="unit-1", target="unit-1", dice=[1]
    )
    assert (run.offered("tokens"), run.needs("hit"), run.marks(1)["aim_tokens"]) == (["spend-1", "keep"], ["3+"], 2)


def test_precision_target_marks_as_many_units_as_its_rating():
    state = V36.table([(unit("Precision Target(2)", weapon=BOW), 30, 20)], [(unit(), 30, 10), (unit(), 40, 10)])
    run = Run(
        state, ChooseAction(0), Shoot(0), action=["ability-0-0", "hold"], target=["unit-1", "unit-2"], dice=[1, 1]
    )
    assert run.needs("hit") == ["3+", "3+"]


def test_an_amplifier_helps_a_spell_and_a_drain_takes_points():
    state = V36.facing(unit("Caster(1), Spell Amplifier, Spell Drain"), unit("Caster(3)", name="Rival"), 10)
    state.mark_figure(0, spell_points=1)
    state.mark_figure(1, spell_points=3)
    run = Run(state, Cast(0, 0), Cast(0, 6), dice=[1, 1])
    assert (run.needs("cast"), state.figures[1].marks["spell_points"]) == (["3+"], 1)
