"""The mechanics of editions 3.4 and 3.5."""

import json

import pytest

from tests.rulesets.age_of_fantasy import arena
from tests.rulesets.age_of_fantasy.arena import BOW, travelled, unit
from tests.staging import Run, at, box, drawn
from wartable import Battle, load_army
from wartable.armies.loading import read_army
from wartable.armies.report import report
from wartable.battles.opening import opening_state
from wartable.conformance.findings import Findings
from wartable.conformance.refereeing import referee
from wartable.engine.answers import Placed
from wartable.packs import rules_under
from wartable.rulesets.age_of_fantasy import actions, movement, shooting
from wartable.rulesets.age_of_fantasy.actions import Charge, ChooseAction, Rush
from wartable.rulesets.age_of_fantasy.deployment import SetDown
from wartable.rulesets.age_of_fantasy.melee import JudgeMelee
from wartable.rulesets.age_of_fantasy.morale import CheckMorale
from wartable.rulesets.age_of_fantasy.rules.reserves import DeployScouts, ambush_placing
from wartable.rulesets.age_of_fantasy.shooting import Shoot
from wartable.rulesets.age_of_fantasy.spells.casting import Cast
from wartable.rulesets.age_of_fantasy.turn import Activate, StartRound, TakeTurn

TODAY = {"edition": "3.5"}
STURDY = "Tough(9)"


def table(red, blue, **particulars):
    return arena.table(red, blue, options=TODAY, **particulars)


def facing(red, blue, gap, edition="3.5"):
    return arena.facing(red, blue, gap, options={"edition": edition})


def shoot(rules, target, dice, gap=10, edition="3.5", own=""):
    return Run(facing(unit(own, weapon=f"{BOW}, {rules}"), unit(target), gap, edition), Shoot(0), dice=dice)


def charge(red, blue, dice, gap=3, **answers):
    return Run(facing(red, blue, gap), Charge(0, 1), dice=dice, until=JudgeMelee, **{"reply": "decline"} | answers)


def step(dx, dy):
    return lambda prompt: prompt.plan(at(dx, dy))


@pytest.mark.parametrize(
    ("rules", "target", "dice", "wounds"),
    [
        ("Shred", STURDY, [4, 1], 2),
        ("Shred, Warbound, Warbound Boost", STURDY, [4, 2], 2),
        ("Shred, Warbound", STURDY, [4, 1], 3),
        ("Warbound Boost", STURDY, [4, 2], 1),
        ("Primal", STURDY, [6, 6, 1, 1], 2),
        ("Primal, Primal Boost", STURDY, [5, 4, 1, 1], 2),
        ("Ferocious, Ferocious Boost", STURDY, [5, 1, 1], 2),
        ("Bestial, Bestial Boost", STURDY, [4, 5, 1], 1),
        ("Bane", f"{STURDY}, Regeneration", [4, 6, 1], 1),
        ("Bane", f"{STURDY}, Plaguebound", [4, 1, 6], 0),
        ("", f"{STURDY}, Regeneration, Plaguebound, Resistance", [4, 1, 4, 5, 6], 0),
        ("", f"{STURDY}, Plaguebound, Plaguebound Boost Aura", [4, 1, 5], 0),
        ("Shred in Melee", STURDY, [4, 1], 1),
    ],
)
def test_what_the_dice_do(rules, target, dice, wounds):
    assert shoot(rules, target, dice).wounds_lost(1) == wounds


@pytest.mark.parametrize(
    ("rules", "target", "gap", "needs"),
    [
        ("Crack", "", 5, ("4+", "6")),
        ("AP(1)", "Fortified", 5, ("4+", "4+")),
        ("", "Fortified", 5, ("4+", "4+")),
        ("AP(1), Unstoppable", "Fortified, Evasive", 5, ("4+", "5+")),
        ("Shatter", "Tough(3)", 5, ("4+", "6")),
        ("Tear", "Tough(6)", 5, ("4+", "4+")),
        ("Disintegrate", "Armor(3)", 5, ("4+", "5+")),
        ("Havocbound", "Sturdy, Changebound", 9, ("4+", "4+")),
        ("Havocbound", "Changebound", 9.5, ("5+", "5+")),
        ("Havocbound, Havocbound Boost", "Changebound, Changebound Boost", 12, ("5+", "5+")),
        ("Precise", "Artillery, Shielded", 12, ("5+", "3+")),
    ],
)
def test_what_the_dice_need(rules, target, gap, needs):
    run = shoot(rules, target, [6, 6], gap)
    assert (*run.needs("hit"), *run.needs("block")) == needs


@pytest.mark.parametrize(("edition", "need"), [("classic", "5+"), ("3.4", "4+")])
def test_stealth_works_only_from_afar_since_3_4(edition, need):
    assert shoot("", "Stealth", [1], 6, edition).needs("hit") == [need]


def test_the_length_of_a_charge_counts():
    assert charge(unit(), unit("Changebound"), [1], gap=10).needs("hit") == ["5+"]
    assert charge(unit(), unit("Changebound"), [1], gap=9).needs("hit") == ["4+"]


def test_a_veil_shortens_shots_and_charges_but_not_below_six_inches():
    assert not shooting.volleys(facing(unit(weapon=BOW), unit("Wild Veil"), 21), 0)
    assert shooting.volleys(facing(unit(weapon='9", A1'), unit("Ranged Shrouding"), 6), 0)
    assert movement.charge_reach(facing(unit("Lustbound"), unit("Melee Shrouding"), 9), 0, 1).value == 11_000


def test_heavy_impact_pierces_and_ravage_is_not_blocked():
    run = charge(unit("Heavy Impact(1), Ravage(2)"), unit(STURDY), [2, 4, 1, 6, 5])
    assert run.wounds_lost(1) == 2


def test_an_aura_reaches_the_unit_while_its_hero_lives():
    state = facing(unit(models=2, hero=unit("Hero, Furious Aura, Swift Aura", name="Chief"), special="Slow"), unit(), 3)
    assert movement.allowance(state, 0, "rush").value == 12_000
    state.wound(0, 1)
    assert movement.allowance(state, 0, "rush").value == 8_000


@pytest.mark.parametrize(("die", "needs"), [(3, ["4+", "5+"]), (4, ["3+", "4+"])])
def test_an_unpredictable_fighter_rolls_for_its_bonus(die, needs):
    run = charge(unit("Unpredictable Fighter"), unit(), [die, 6, 6])
    assert run.needs("hit") + run.needs("block") == needs
    assert not run.state.affairs.lasting
    assert arena.odds(unit("Unpredictable Fighter"), unit()).mean_wounds == pytest.approx(1 / 3)


def test_a_versatile_unit_picks_its_bonus_as_it_activates():
    run = Run(facing(unit("Versatile Attack", weapon=BOW), unit(), 12), Activate(0), dice=[1], effect="effect-1")
    assert run.needs("hit") == ["3+"]


def test_a_limited_weapon_is_used_once_and_can_be_kept():
    assert not shooting.volleys(shoot("Limited", "", [1]).state, 0)
    assert not charge(unit(weapon="A1, Limited"), unit(), [], limited="keep").state.affairs.lasting
    assert charge(unit(weapon="A1, Limited"), unit(), [1]).state.affairs.lasting[0].until == "used up"


def test_takedown_picks_a_model_in_melee():
    run = charge(
        unit(weapon="A1, Takedown"), unit(models=3, hero=unit("Hero", name="Chief")), [4, 1], single_out="figure-1"
    )
    assert run.state.figures[1].wounds == 0


def test_a_flyer_strafes_a_unit_that_it_passes_through():
    state = facing(unit("Flying", weapon="A1, Strafing"), unit(), 3)
    assert Run(state.copy(), Rush(0), dice=[4, 1], move=step(0, -9)).models(1) == 0
    assert "Strafing" not in Run(state, Rush(0), move=step(9, 0)).log


def test_a_player_is_told_why_an_enemy_cannot_be_strafed():
    state = table([(unit("Flying", weapon="A1, Strafing"), 30, 14)], [(unit(), 30, 10), (unit(name="Others"), 40, 10)])
    [prompt] = Run(state, Rush(0), move=step(0, -9), target="none").asked("target")
    [barred] = state.ruleset.inspector.barred(state, prompt)
    assert barred.label == "Shoot Others"
    assert barred.refusal.text == "The unit did not move through it."


def test_quick_shot_fires_after_a_rush():
    assert Run(facing(unit("Quick Shot", weapon=BOW), unit(), 12), Rush(0), dice=[1], move=step(9, 0)).needs("hit")


def test_an_ethereal_unit_is_placed_through_anything_once():
    run = Run(facing(unit("Ethereal"), unit(), 1.5), ChooseAction(0), action=["blink", "hold"], reposition=step(0, -6))
    assert run.state.figures[0].at == at(30, 6.5)
    assert "blink" not in run.offered("action", 1)


def test_a_bound_is_a_d3_and_one():
    state = facing(unit("Bounding"), unit(), 20)
    Run(state, Activate(0), dice=[3], reposition=step(9, 0))
    assert travelled(state, 0, 30, 31) == pytest.approx(3, abs=0.01)


def test_harassers_move_after_attacking_once_a_round():
    run = Run(facing(unit("Harassing", weapon=BOW), unit(), 12), Shoot(0), Shoot(0), dice=[1, 1], reposition=step(0, 9))
    assert [prompt.reach for prompt in run.asked("reposition")] == [3000]


def test_scouts_deploy_ahead_and_a_vanguard_steps_out():
    state = table([unit("Scout"), unit("Vanguard")], [(unit(), 30, 5)])
    state.withdraw([0], "scouting")
    run = Run(state, DeployScouts(), SetDown(1))
    assert [prompt.zone.top for prompt in run.asked("deploy")] == [24_000, 36_000]
    assert run.asked("reposition")[0].reach == 9000


@pytest.mark.parametrize(
    ("own", "enemy", "nearest"), [("Ambush", "", 9), ("Infiltrate", "", 3), ("Infiltrate", "Repel Ambushers", 12)]
)
def test_how_near_an_ambush_may_come(own, enemy, nearest):
    prompt = drawn(ambush_placing, table([unit(own)], [(unit(enemy), 30, 10)]), 0)
    assert prompt.check(Placed((at(30, 11 + nearest),)))
    assert not prompt.check(Placed((at(30, 11.1 + nearest),)))


def test_the_steadfast_may_rally_as_a_round_begins():
    state = facing(unit("Steadfast"), unit(), 20)
    state.mark_unit(0, shaken=1)
    assert "shaken" not in Run(state, StartRound(2), dice=[4], until=TakeTurn).marks(0)


@pytest.mark.parametrize(("attacked", "need"), [(True, "3+"), (False, "4+")])
def test_hold_the_line_helps_only_against_attacks(attacked, need):
    assert Run(facing(unit("Hold the Line"), unit(), 20), CheckMorale(0, attacked=attacked), dice=[6]).needs(
        "morale"
    ) == [need]


def test_a_delayed_action_passes_to_an_enemy_with_more_units():
    state = table([(unit("Delayed Action"), 30, 40)], [(unit(), 30, 5), (unit(), 40, 5)])
    run = Run(state, TakeTurn("red"), activate=["delay-0"], until=Activate)
    assert [prompt.side for prompt in run.asked("activate")] == ["red", "blue"]


def test_a_buff_and_a_mark_each_last_for_one_use():
    state = facing(unit("Precision Shooter Buff, Precision Shooting Mark", weapon=BOW), unit(), 12)
    assert Run(state, Cast(0, 0), Shoot(0), Cast(0, 1), Shoot(0), Shoot(0), dice=[1] * 3).needs("hit") == [
        "3+",
        "3+",
        "4+",
    ]
    assert not [choice for choice in actions.actions(state, 0) if choice.key.startswith("cast")]


def test_a_breath_needs_a_two_and_mend_gives_wounds_back():
    assert Run(facing(unit("Breath Attack"), unit(models=3), 5), Cast(0, 0), dice=[2, 4, 4, 5]).models(1) == 1
    state = facing(unit("Mend, Tough(6)"), unit(), 20)
    state.wound(0, 4)
    assert Run(state, Cast(0, 0), dice=[5]).wounds_lost(0) == 1


def test_a_caster_may_bid_several_points():
    state = facing(unit("Caster(4)"), unit(), 12)
    state.mark_figure(0, spell_points=4)
    assert Run(state, Cast(0, 0), dice=[1], small_bid="give-2").needs("cast") == ["2+"]


BROOD = """rules = "age-of-fantasy"
edition = 3.5
[[unit]]
name = "Ooze"
quality = 4
defense = 6
special = ["{}"]
weapons = [{{ name = "Slap" }}]
[[unit]]
name = "Oozelings"
models = 2
quality = 5
defense = 6
spawned_by = "ooze"
"""


@pytest.mark.parametrize(("rule", "first", "dice"), [("Split", Charge(2, 0), [6, 1]), ("Spawn", ChooseAction(0), [])])
def test_a_brood_comes_forth_from_its_parent(rule, first, dice):
    army = read_army(BROOD.format(rule))
    state = opening_state(army, army, "three-bridges", seed=0)
    state.set_terrain([])
    state.update(zones=dict(zip(("red", "blue"), state.setup.scenario.zones, strict=True)))
    state.place([0, 3], [at(30, 30), at(30, 26)])
    assert "Oozelings came forth" in Run(state, first, dice=dice, action=["spawn-1"]).log
    assert report(army, {}).activations == 1


def test_a_second_unique_unit_is_a_problem():
    assert "Unique" in report(read_army("2x " + unit("Unique")), {}).problems[0]


@pytest.mark.parametrize(
    ("version", "rules", "edition", "notice"),
    [
        (" (v3.4.1)", "", "3.4", "as it states"),
        (" (v3.6.0)", "", "3.6", "as it states"),
        (" (v3.7.0)", "", "3.6", "for edition 3.7"),
        (" (v3.1.0)", "", "classic", "for edition 3.1"),
        ("", "Primal", "3.5", "cover it best"),
        ("", "Furious", "classic", "states no edition"),
    ],
)
def test_an_import_gets_its_edition_and_the_player_is_told(version, rules, edition, notice):
    army = read_army(f"++ Ours{version} [AOF 100pts] ++\n\n{unit(rules)}")
    assert army.edition == edition
    assert notice in army.notices[0]


def test_armies_meet_under_the_later_edition_unless_told_otherwise():
    old, new = read_army(unit()), read_army(unit("Primal"))
    assert opening_state(old, new).setup.options["edition"] == "3.5"
    assert opening_state(old, new, options={"edition": "classic"}).setup.armies["blue"].unmodelled == ["Primal"]


@pytest.mark.long
@pytest.mark.parametrize("edition", ["3.5", "3.6"])
def test_battles_with_every_rule_end_in_legal_positions(edition):
    ruleset = rules_under("age-of-fantasy", [], edition)
    rules = [r.label(2 if r.rated else None) for r in ruleset.rules if r.kind == "special"]
    findings = Findings()
    for seed in range(24):
        mixes = [", ".join(rules[(seed * 3 + index) % 48 :: 48]) for index in range(5)]
        units = (unit(mix, models=1 + i % 2 * 2, weapon=[BOW, "A2"]) for i, mix in enumerate(mixes))
        army = read_army(f"++ All (v{edition}) [AOF 500pts] ++\n\n" + "\n\n".join(units))
        state = opening_state(army, army, "old-shrine", {"edition": edition}, seed)
        referee(state, ("tactician", "random"), seed, findings)
    assert len(findings.cited) > 120


def test_the_census_is_covered(samples):
    census = json.loads((samples / "army-forge/census_aof_3.5.3.json").read_text(encoding="utf-8"))
    census = census if isinstance(census, list) else census["rules"]
    assert [rule["name"] for rule in census if not rules_under("age-of-fantasy", [], "3.5").has(rule["name"])] == []


@pytest.mark.parametrize(
    "name", ["text_aof_3.5.3_four_books.txt", "tts_aof_wood_elves_m4.json", "saved_aof_3.5.3_havoc_dwarves.json"]
)
def test_a_real_list_fights_to_the_end(samples, name):
    army = load_army(samples / "army-forge" / name, books=[samples / "army-forge/book_aof_3.5.3_havoc_dwarves.json"])
    assert Battle(army, army, seats=("tactician", "drill"), seed=1).result


def test_under_primal_boost_only_a_five_that_hits_gives_an_attack():
    newt = unit("Primal, Primal Boost", weapon=BOW, quality=6)
    assert arena.odds(newt, unit("Tough(3)")).mean_wounds == pytest.approx(7 / 72)


def test_of_two_armor_ratings_the_better_counts():
    rider = unit("Tough(9), Shell(Armor(5)), Toad(Armor(3), Fast)", defense=6)
    assert arena.odds(unit(weapon=BOW), rider).mean_wounds == pytest.approx(1 / 6)


@pytest.mark.parametrize(("edition", "asked"), [("classic", ["blue"]), ("3.4", [])])
def test_giving_a_spell_point_needs_sight_only_since_3_4(edition, asked):
    red, blue = [(unit("Caster(1)"), 30, 30)], [(unit(), 30, 22), (unit("Caster(2)", name="Rival"), 40, 30)]
    wall = box(34, 27, 36, 33, "impassable", "blocking")
    state = arena.table(red, blue, terrain=[wall], options={"edition": edition})
    state.mark_figure(0, spell_points=1)
    state.mark_figure(2, spell_points=2)
    assert [prompt.side for prompt in Run(state, Cast(0, 0), dice=[1]).asked("small-bid")] == asked


def test_an_impact_of_nothing_is_not_said_to_be_lost():
    state = facing(unit("Impact(0)"), unit(), 3, "3.4")
    assert "lost to" not in Run(state, Charge(0, 1), dice=[1], reply="decline", until=JudgeMelee).log


def test_fatigue_cancels_impact_only_since_3_4():
    def tired(edition, dice):
        state = facing(unit("Impact(3)"), unit(), 3, edition)
        state.mark_unit(0, fatigued=1)
        return Run(state, Charge(0, 1), dice=dice, reply="decline", until=JudgeMelee)

    assert tired("classic", [1, 1, 1, 1]).needs("hit") == ["2+", "6"]
    assert "Impact(3): lost to Fatigue" in tired("3.4", [1]).log


def test_a_rule_whose_condition_failed_says_so_in_the_log_and_in_the_working():
    assert "Entrenched: needs over 12 in" in shoot("", "Entrenched", [1], 12, "classic").log
    [line] = arena.odds(unit("Furious", weapon=BOW), unit("Entrenched"), distance=12).working
    assert list(map(str, line.reasons)) == ["Entrenched: needs over 12 in"]
    [line] = arena.odds(unit("Furious, Impact(1), Primal Boost"), unit("Entrenched")).working
    assert {str(reason) for reason in line.reasons} == {
        "Furious: needs a charge",
        "Impact(1): needs a charge",
        "Primal Boost: needs Primal",
    }
