"""What the spells of army books do in play."""

import pytest
from msgspec.structs import replace

from tests.rulesets.age_of_fantasy.arena import BOW, travelled, unit
from tests.rulesets.age_of_fantasy.spellbook import ENEMY, FRIEND, ONCE, knowing
from tests.staging import Run, at, box, drawn
from wartable.engine.answers import Moved
from wartable.engine.records import Lasting, Marker
from wartable.rulesets.age_of_fantasy import marks
from wartable.rulesets.age_of_fantasy.actions import Advance, Charge, Hold, Rush, action_move, actions
from wartable.rulesets.age_of_fantasy.melee import forecasts
from wartable.rulesets.age_of_fantasy.shooting import Shoot, volleys
from wartable.rulesets.age_of_fantasy.spells.casters import points
from wartable.rulesets.age_of_fantasy.spells.casting import Cast, OfferSpells
from wartable.rulesets.age_of_fantasy.spells.spell_points import GainSpellPoints
from wartable.rulesets.age_of_fantasy.tactics import magic
from wartable.rulesets.age_of_fantasy.tactics.drill import DRILL
from wartable.rulesets.age_of_fantasy.turn import EndActivation
from wartable.toolkit.lasting import UNTIL_USED, bestow

WITCH = unit("Caster(3), Tough(9)", name="Witch", weapon=['12", A1', "A1"])
FOE = unit("Tough(3)", name="Foe")
TIRES = f"{ENEMY} must take a morale test. If it fails, it is fatigued."
MOVES = f'{ENEMY} must take a morale test; if it fails, you may move it up to 6" in a straight line.'
DRAINS = f"{ENEMY} loses 2 spell tokens. Note that the target may not spend those spell tokens to prevent this effect."
WALL = [box(20, 14, 50, 16, "blocking")]


def duel(words, red=WITCH, blue=FOE, gap=10, **particulars):
    return knowing(words, [(red, 30, 11 + gap)], [(blue, 30, 10)], **particulars)


def bewitched(words, **particulars):
    state = duel(words, **particulars)
    Run(state, Cast(0, 0), dice=[4])
    assert state.affairs.lasting
    return state


def marked(boon, **particulars):
    return bewitched(f"{ENEMY} friendly units get {boon} against {ONCE}", **particulars)


def keys(state):
    return [choice.key for choice in actions(state, 0)]


def test_a_rule_that_needs_a_six_gets_its_dice_without_the_note():
    run = Run(duel(f"{ENEMY} takes 2 hits with Surge."), Cast(0, 0), dice=[4, 1, 6, 1, 1, 6])
    assert run.wounds_lost(1) == 2


def test_a_spell_picks_only_a_model_that_is_itself_in_range():
    state = duel('Pick one enemy model within 10", which takes 2 hits.', blue=unit(models=5), gap=9.7)
    run = Run(state, Cast(0, 0), dice=[4, 1, 1])
    assert (run.offered("single-out"), run.models(1)) == (["figure-1", "figure-2", "figure-3"], 4)


@pytest.mark.parametrize(("die", "tired"), [(3, True), (4, False)])
def test_a_failed_test_tires_a_unit_and_does_not_shake_it(die, tired):
    run = Run(duel(TIRES), Cast(0, 0), dice=[4, die])
    assert (marks.FATIGUED.is_on(run.state, 1), marks.SHAKEN.is_on(run.state, 1)) == (tired, False)
    assert ("Foe became fatigued" if tired else "resisted") in run.log


def test_the_casters_player_moves_the_enemy_in_a_straight_line():
    state = duel(MOVES, blue=unit(models=3), terrain=[box(20, 5, 50, 6, "dangerous")])
    refusals = []

    def south(prompt):
        straight = prompt.plan(at(0, -20))
        refusals.append(prompt.check(Moved((*straight.paths[:2], (at(32.3, 4.2),)))).text)
        return straight

    run = Run(state, Cast(0, 0), dice=[4, 1, 6, 6, 6], compel=south)
    assert run.asked("compel")[0].side == "red"
    assert refusals == ["The whole unit must go in one straight line."]
    assert (travelled(state, 1, 30, 10), run.needs("danger")) == (6, ["2+"])


def test_a_forced_move_stops_short_of_what_is_in_its_way():
    state = duel(MOVES, terrain=[box(20, 5, 50, 6.5, "impassable")])
    Run(state, Cast(0, 0), dice=[4, 1], compel=lambda prompt: prompt.plan(at(0, -6)))
    assert travelled(state, 1, 30, 10) == pytest.approx(3, abs=0.3)


def test_a_unit_is_moved_once_a_round_if_the_spell_says_so():
    words = f"{MOVES} Units may only be moved once per round in this way."
    state = knowing(words, [(WITCH, 30, 20), (WITCH, 35, 20)], [(FOE, 30, 10)], "3.6")
    marks.SPELL_POINTS.set(state, 1, to=1)
    Run(state, Cast(0, 0), dice=[4, 1], compel=lambda prompt: prompt.plan(at(2, 0)))
    assert not Run(state, OfferSpells(1)).prompts
    assert Run(state, GainSpellPoints(), OfferSpells(1), spell="none").offered("spell") == ["cast-1-0", "none"]


def test_drained_points_cannot_be_spent_against_the_spell():
    state = duel(DRAINS, blue=unit("Caster(3)"), edition="3.6", points=1)
    assert "cast-0-0" not in keys(state.copy()), "there is nothing to drain"
    marks.SPELL_POINTS.set(state, 1, to=3)
    run = Run(state, Cast(0, 0), dice=[5], small_bid="give")
    assert run.offered("small-bid") == ["keep", "give", "reverse"]
    assert (run.needs("cast"), points(state, 1)) == (["5+"], 0)
    assert "lost 2 spell points" in run.log


def test_a_spell_can_force_a_dangerous_terrain_test_at_once():
    run = Run(duel(f"{ENEMY} must immediately take a Dangerous Terrain test."), Cast(0, 0), dice=[4, 1, 1, 2])
    assert run.wounds_lost(1) == 2


def test_a_spell_that_forces_something_is_reported_to_the_mission(monkeypatch):
    noted = []
    monkeypatch.setattr("wartable.missions.note", lambda _, *deed: noted.append(deed))
    Run(duel(f"{ENEMY} must immediately take a Dangerous Terrain test."), Cast(0, 0), dice=[4, 2, 2, 2])
    assert noted == [("red", "spell")]


def test_a_casting_penalty_spoils_one_roll():
    state = duel(f"{ENEMY} takes 1 hit.")
    bestow(state, Lasting(0, "Enchantment(-3 to cast)", "Hex", UNTIL_USED))
    assert "17%" in next(choice.note for choice in actions(state, 0) if choice.key == "cast-0-0")
    run = Run(state, Cast(0, 0), Cast(0, 0), dice=[5, 3])
    assert run.needs("cast") == ["6", "4+"]
    assert "-3 to cast" in run.log


@pytest.mark.parametrize(("special", "reach"), [("", 6000), ("Strider", 12000)])
def test_difficult_terrain_by_a_spell_slows_one_move(special, reach):
    state = bewitched(f"{ENEMY} counts as being in Difficult Terrain {ONCE}", blue=unit(special))
    assert drawn(action_move, state, 1, "rush").reach == reach
    assert any(choice.key == "charge-0" for choice in actions(state, 1)) == bool(special)
    assert "Mired" in Run(state, Rush(1), EndActivation(1), move=lambda prompt: prompt.plan(at(3, 0))).log
    assert drawn(action_move, state, 1, "rush").reach == 12000


@pytest.mark.parametrize("action", [Hold(1), Advance(1)])
def test_dangerous_terrain_by_a_spell_tests_one_activation(action):
    state = bewitched(f"{ENEMY} counts as being in Dangerous Terrain {ONCE}")
    run = Run(state, action, action, dice=[1, 2, 6])
    assert run.wounds_lost(1) == 1
    assert "Imperilled" in run.log


@pytest.mark.parametrize(("words", "block"), [("gets AP(+2)", "6"), ("loses AP(2)", "4+")])
def test_a_modifier_of_any_size_lasts_one_volley(words, block):
    state = bewitched(f"{FRIEND} {words} when shooting {ONCE}", red=unit("Caster(1)", weapon=f"{BOW}, AP(1)"))
    assert Run(state, Shoot(0), Shoot(0), dice=[4, 6, 4, 6]).needs("block") == [block, "5+"]


def test_a_mark_lengthens_a_charge_at_its_target_alone():
    words = f"{ENEMY} friendly units get Rapid Charge against {ONCE}"
    state = knowing(words, [(WITCH, 30, 25)], [(FOE, 30, 10), (FOE, 45, 25)])
    Run(state, Cast(0, 0), dice=[4], spell_target="unit-1")
    assert [key for key in keys(state) if key.startswith("charge")] == ["charge-1"]
    assert "Rapid Charge" in Run(state, Charge(0, 1), dice=[1, 1]).log
    assert not state.affairs.lasting


def test_a_mark_lengthens_one_volley():
    state = marked('+6" range when shooting', gap=14)
    assert "+6 in of range" in Run(state, Shoot(0), dice=[1]).log
    assert not volleys(state, 0)


def test_a_mark_lets_its_target_alone_be_shot_after_a_rush():
    words = f"{ENEMY} friendly units get Quick Shot against {ONCE}"
    state = knowing(words, [(WITCH, 30, 20)], [(FOE, 30, 10), (FOE, 35, 10)])
    Run(state, Cast(0, 0), dice=[4], spell_target="unit-2")
    run = Run(state, Rush(0), Rush(0), dice=[1])
    assert [run.offered("target")] == [["unit-2", "none"]]
    assert "Quick Shot" in run.log


def test_a_mark_lets_its_target_be_shot_unseen():
    state = marked("Indirect on their weapons", edition="3.6", terrain=WALL)
    assert "Indirect" in Run(state, Shoot(0), dice=[1]).log
    assert not volleys(state, 0)


@pytest.mark.parametrize(
    "words", [f"{ENEMY} friendly units get Unpredictable Fighter against", f"{FRIEND} gets Unpredictable Fighter"]
)
def test_a_gamble_that_is_lent_or_granted_is_rolled_once(words):
    state = bewitched(f"{words} {ONCE}", gap=0.001)
    assert forecasts(state, 0, 1, "charge")[0].mean_wounds == pytest.approx(1 / 3)
    assert Run(state, Charge(0, 1), dice=[4, 1, 1]).needs("hit") == ["3+", "4+"]
    assert not state.affairs.lasting


@pytest.mark.parametrize(("edition", "asks", "castable"), [("3.5", 0, False), ("3.6", 0, True), ("3.6", 1, False)])
def test_from_3_6_a_spell_needs_sight_only_if_it_asks(edition, asks, castable):
    words = f'Pick one enemy unit within 15"{" in line of sight" if asks else ""}, which takes 1 hit.'
    assert ("cast-0-0" in keys(duel(words, edition=edition, terrain=WALL))) == castable


@pytest.mark.parametrize(("edition", "need"), [("3.5", "4+"), ("3.6", "3+")])
def test_from_3_6_a_helper_needs_no_sight(edition, need):
    red = [(WITCH, 30, 12), (WITCH, 30, 20)]
    state = knowing(f"{ENEMY} takes 1 hit.", red, [(FOE, 30, 5)], edition, points=1, terrain=WALL)
    marks.SPELL_POINTS.set(state, 1, to=1)
    assert Run(state, Cast(0, 0), dice=[1], small_bid="give").needs("cast") == [need]


@pytest.mark.parametrize(("edition", "offers"), [("3.5", 1), ("3.6", 0)])
def test_from_3_6_a_caster_who_casts_before_moving_cannot_after(edition, offers):
    state = duel(f"{ENEMY} takes 1 hit.", red=unit("Caster(3)"), edition=edition)
    army = state.setup.armies["red"]
    state.setup.armies["red"] = replace(army, spells=(*army.spells, replace(army.spells[0], name="Second")))
    assert len(Run(state, Cast(0, 0), Advance(0), dice=[1], spell="none").asked("spell")) == offers


def tactician_casts(state):
    run = Run(state, OfferSpells(0), spell="none")
    return any(magic.spell(state, prompt).answer.key != "none" for prompt in run.prompts)


BRUTES = unit("Caster(1), Tough(9)", weapon="A12")
FLYERS = unit("Tough(9), Flying", weapon="A12")
STURDY = unit("Caster(1), Tough(9), Sturdy", weapon="A12")
ARCHERS = unit("Caster(1), Tough(18)", weapon=['9", A24', "A1"])


@pytest.mark.parametrize(
    ("words", "helps", "wasted"),
    [
        (TIRES, {"red": BRUTES, "blue": BRUTES}, {"red": BRUTES, "blue": BRUTES, "gap": 14}),
        (f"{ENEMY} gets -3 to casting rolls {ONCE}", {"blue": WITCH}, {}),
        (f"{ENEMY} counts as being in Difficult Terrain {ONCE}", {"blue": BRUTES}, {"blue": BRUTES, "gap": 3}),
        (f"{ENEMY} counts as being in Dangerous Terrain {ONCE}", {"blue": BRUTES}, {"blue": FLYERS}),
        (f"{ENEMY} friendly units get Rapid Charge against {ONCE}", {"red": BRUTES, "gap": 14}, {"red": BRUTES}),
        (f"{ENEMY} friendly units get Quick Shot against {ONCE}", {"red": ARCHERS}, {"red": BRUTES}),
        (f"{FRIEND} gets Bane when Shooting {ONCE}", {"red": ARCHERS}, {"red": BRUTES}),
        (f"{FRIEND} gets Sturdy Boost {ONCE}", {"red": STURDY}, {"red": BRUTES}),
    ],
)
def test_the_tactician_casts_a_spell_only_where_it_helps(words, helps, wasted):
    assert (tactician_casts(duel(words, **helps)), tactician_casts(duel(words, **wasted))) == (True, False)


def test_the_tactician_drains_a_caster():
    state = duel(DRAINS, blue=WITCH)
    marks.SPELL_POINTS.set(state, 1, to=2)
    assert tactician_casts(state)


@pytest.mark.parametrize("tactic", [magic.compel, DRILL["compel"]])
def test_the_bots_drag_an_enemy_off_an_objective(tactic):
    state = duel(MOVES)
    state.update(turn=4, markers=(Marker(at(30, 9), 3000),))
    assert tactician_casts(state)
    Run(state, Cast(0, 0), dice=[4, 1], compel=lambda prompt: tactic(state, prompt).answer)
    assert travelled(state, 1, 30, 9) > 3.5
