"""A rule that did not apply says why, and a mutineer takes his rules with him."""

import pytest

from tests.rulesets.index_card.arena import card_move, figure, odds, send, table
from tests.staging import Run, box
from wartable.battles import umpiring
from wartable.battles.inspection import terrain_effects
from wartable.engine.modifiers import bearer
from wartable.engine.rules import STATED, SUPPLIED, Rule, when
from wartable.geometry.lengths import INCH
from wartable.rulesets.index_card import RULESET
from wartable.rulesets.index_card import vocabulary as v
from wartable.rulesets.index_card.attacks import attack
from wartable.rulesets.index_card.melee import Melee
from wartable.rulesets.index_card.morale import HALF, morale_test
from wartable.rulesets.index_card.movement import MoveFigures
from wartable.rulesets.index_card.rules.chance import Chance
from wartable.rulesets.index_card.shooting import Missiles, range_of
from wartable.rulesets.index_card.turn import DrawCard, EndTurn
from wartable.rulesets.index_card.units import kit_of

MAN, ARCHER = figure(), figure(missile=True)
FAR_AWAY = [(MAN, 12, 2)]


def unmet(lines):
    return [str(reason) for line in lines for reason in line.reasons if not reason.applied]


@pytest.mark.parametrize(
    ("trait", "mounted", "why"),
    [("Nimble", True, "Nimble: needs a figure on foot"), ("Equestrian", False, "Equestrian: needs a horse")],
)
def test_a_trait_for_another_way_of_moving_says_so_and_rain_does_not(trait, mounted, why):
    state = table([(figure(trait, mounted=mounted), 12, 12)], FAR_AWAY)
    state.mark(rain=1)
    assert unmet(send(state, {0: (12, 14)}).lines) == [why]


def test_a_character_does_not_change_morale_in_play_or_in_the_odds():
    state = table([(figure("Coward"), 12, 12), (MAN, 14, 12)], FAR_AWAY)
    state.wound(1, 1)
    run = Run(state, EndTurn(), dice=[4], until=DrawCard)
    assert "held firm" in run.log
    assert unmet(run.lines) == ["Coward: needs a hero"]
    assert unmet(odds(MAN, figure("Coward"), attack="morale").working[:1]) == ["Coward: needs a hero"]


def test_a_wrathful_figure_that_is_shot_falls_back():
    run = Run(table([(ARCHER, 12, 20)], [(figure("Wrathful"), 12, 12)]), Missiles(), dice=[6, 6])
    assert "fell back 3 in" in run.log
    assert unmet(run.lines) == ["Wrathful: needs a melee"]


def test_the_odds_say_why_there_is_no_shot():
    assert unmet(odds(ARCHER, MAN, moved=True).working) == ["Missiles: needs a figure that has not moved"]


def test_any_shooter_may_be_resupplied():
    state = table([(ARCHER, 10, 20), (ARCHER, 14, 20)], FAR_AWAY)
    state.mark_unit(1, shots=2)
    assert Run(state, Chance("red"), dice=[3]).offered("resupply") == ["unit-1", "unit-0"]


def test_a_hero_who_mutinies_moves_on_his_new_sides_faces_and_sways_its_morale():
    red = [(figure(type="hero", leader=True), 4, 20), (figure("Drunk", type="hero"), 12, 20)]
    state = table(red, [(MAN, x, 2) for x in (4, 8, 12, 16)])
    Run(state, Chance("red"), dice=[5])
    assert card_move(state, "blue", None).figures == [1]
    for number in (3, 4, 5):
        state.wound(number, 1)
    assert Run(state, EndTurn(), dice=[6, 3], until=DrawCard).needs("morale") == ["4+", "3+"]


def test_a_figure_that_an_umpire_moves_away_stops_fighting():
    state = table([(MAN, 12, 12)], [(MAN, 12, 11)])
    assert Run(state, Melee(), dice=[1, 1]).lines
    umpiring.apply(state, umpiring.Edit(0, at=(12_000, 20_000)))
    assert not Run(state, Melee()).lines


@pytest.mark.parametrize(
    ("name", "ours"),
    [("Melee", "natural 6"), ("Morale", "loses"), ("Rainstorm", "next ace"), ("Ram", "carry"), ("Coward", "hero")],
)
def test_what_we_add_to_a_stated_rule_is_a_clause_of_its_own(name, ours):
    rule = RULESET.rule(name)
    assert ours not in rule.text
    assert any(ours in clause.text for clause in rule.clauses)


def test_a_card_on_which_nobody_moves_leaves_a_line():
    state = table([(MAN, 12, 12)], FAR_AWAY)
    assert send(state, {}).log == "Red moved nobody."
    assert Run(state, MoveFigures("red", None)).log == "Red had no hero who could move."


def test_every_piece_of_the_castle_but_the_yard_is_explained():
    state = table([(MAN, 12, 20)], FAR_AWAY, scenario="siege")
    effects = zip(state.ground.pieces, terrain_effects(state), strict=True)
    assert [piece.name for piece, reasons in effects if not reasons] == ["Courtyard"]


def bearing(effect):
    """A figure in medium armour, with a trait such as a pack could add."""
    trait = Rule("Knack", text="", basis=STATED, effects=[effect])
    return kit_of(RULESET, figure(armour="medium"))._replace(rules=bearer(((trait, None),)))


def test_a_rule_about_rain_changes_a_blow_or_says_why_not():
    muddy = bearing(when(v.raining).add(v.TO_HIT, +1))
    assert "hitting on 5+" in attack(muddy, muddy).summary
    assert unmet([attack(muddy, muddy)]) == ["Knack: needs rain"]
    assert "hitting on 4+" in attack(muddy, muddy, raining=True).summary


@pytest.mark.parametrize(("condition", "reach"), [(v.shooting, 15), (v.in_melee, 12)])
def test_range_is_a_matter_of_shooting(condition, reach):
    shooter = bearing(when(condition).add(v.RANGE, 3 * INCH))
    assert range_of(shooter, {"missile-range": "12"}).value == reach * INCH


def test_a_fall_is_not_a_melee():
    tough = bearing(when(v.in_melee, v.being_hit).add(v.TO_WOUND_ROLL, +1))
    assert "under 4" in attack(tough, tough).summary
    assert "under 5" in attack(None, tough).summary


@pytest.mark.parametrize("condition", [v.shooting, v.in_melee, v.being_hit])
def test_a_morale_test_is_not_an_attack(condition):
    assert morale_test(HALF, [bearing(when(condition).add(v.TO_MORALE, +1))]) == morale_test(HALF, [])


def test_ground_that_shortens_a_fall_back_is_named():
    state = table([(MAN, 12, 13)], [(MAN, 12, 11.5)], terrain=[box(0, 0, 24, 24, "slow", "hill")])
    assert "Hills: half speed" in Run(state, Melee(), dice=[6, 5, 1]).log


def test_rain_is_named_when_it_puts_a_target_out_of_range():
    state = table([(ARCHER, 12, 20)], [(MAN, 16, 20), (MAN, 12, 2)])
    state.mark(rain=1)
    [prompt] = Run(state, Missiles(), volley="pick", target="none").asked("target")
    assert [barred.refusal.rule for barred in RULESET.inspector.barred(state, prompt)] == ["Rainstorm"]


def test_out_of_ammo_says_why_it_did_nothing():
    state = table([(ARCHER, 12, 20), (MAN, 2, 20)], FAR_AWAY)
    assert unmet(Run(state, Chance("red"), dice=[1]).lines) == ["Out of Ammo: needs a figure that has shot"]
    Run(state, Missiles(), dice=[1])
    state.wound(0, 1)
    assert unmet(Run(state, Chance("red"), dice=[1]).lines) == ["Out of Ammo: needs the last to shoot to be in action"]


def test_the_odds_of_morale_say_that_an_unrolled_trait_is_left_out():
    found = odds(MAN, figure("Random", type="hero"), attack="morale")
    assert "not been rolled" in str(found.working[-1])


@pytest.mark.parametrize(
    ("name", "ours"),
    [
        ("Draw", "Nobody moves on an ace"),
        ("Missiles", "at any range"),
        ("Shocked", "very next card"),
        ("Falls", "stays where it lands"),
        ("Gatehouse", "starts again"),
        ("Reinforcements", "side of the wall"),
    ],
)
def test_what_the_card_does_not_even_imply_is_marked_as_supplied(name, ours):
    assert [clause.basis for clause in RULESET.rule(name).clauses if ours in clause.text] == [SUPPLIED]
