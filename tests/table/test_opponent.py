"""The computer at a real table: its questions, its orders and their reasons, and its temperament."""

import pytest

from tests.rulesets.age_of_fantasy.arena import army, unit
from wartable import Battle
from wartable.armies.stock import stock_armies
from wartable.bots.spoken.temperament import TEMPERAMENTS, temperament_of
from wartable.conformance.real_table import Match, Tireless, against_drill
from wartable.engine.answers import Chosen, Told
from wartable.rulesets import all_rulesets
from wartable.table.asked.cards import NOT_POSSIBLE, Check
from wartable.table.asked.survey import NONE

EVERY_SET = pytest.mark.parametrize("rules", [ruleset.name for ruleset in all_rulesets()])


def smallest(rules):
    return min(stock_armies(rules), key=lambda each: (each.points or 0, each.models))


def computers_orders(prompt, side="blue"):
    questions = prompt.questions if isinstance(prompt, Check) else []
    return [each for each in questions if each.deed and each.deed.side == side and each.deed.ways]


def play_until(battle, found):
    while not found(battle.prompt):
        battle.answer(next(battle.prompt.candidates()))
    return battle.prompt


def first_question(seed=1):
    """Blue's Ogres are about to act, on a table with three objectives."""
    red = army(unit(name="Pikes", models=14), unit(name="Scouts", models=3, defense=6))
    battle = Battle(red, army(unit(name="Ogres", models=10)), seed=seed, scenario="three-bridges", table="real")
    play_until(battle, lambda prompt: prompt.topic == "survey")
    return battle


def claims(battle):
    [question] = battle.prompt.questions
    return [option.label for option in question.options]


def tap(battle, words):
    [question] = battle.prompt.questions
    value = next((option.value for option in question.options if words in option.label), NONE)
    battle.answer(Told({question.name: (value,)}))
    [order] = computers_orders(battle.prompt)
    return order.heading


def test_one_tap_settles_an_action():
    assert "into contact with Scouts" in tap(first_question(), "charge Scouts")
    assert "toward objective 3" in tap(first_question(), "Objective 3")
    assert "toward objective 1" in tap(first_question(), "None")


@pytest.mark.parametrize(("words", "guessed"), [("Objective 3", ["Within 3 in of objective 3"]), ("None", [])])
def test_the_count_guesses_that_it_reached_an_objective_that_was_in_reach(words, guessed):
    battle = first_question()
    tap(battle, words)
    card = play_until(battle, lambda prompt: any(each.blind for each in getattr(prompt, "questions", ())))
    assert [(each.heading, each.label) for each in card.questions if each.usual] == [(at, "Ogres") for at in guessed]
    assert "Look at your table" in card.hint


def test_the_next_best_order_follows_a_refusal():
    battle = first_question()
    orders = [tap(battle, "Objective 3")]
    for _ in range(3):
        battle.answer(Chosen(NOT_POSSIBLE))
        orders += [order.heading for order in computers_orders(battle.prompt)]
    goals = ["objective 3", "objective 1", "objective 2", "the nearest enemy"]
    assert [goal in order for goal, order in zip(goals, orders, strict=True)] == [True] * 4


def test_a_charge_that_is_not_possible_is_not_asked_about_again():
    battle = first_question()
    tap(battle, "charge Scouts")
    battle.answer(Chosen(NOT_POSSIBLE))
    assert "Objective 1 is within 14 in" in claims(battle)
    assert not any("Scouts" in claim for claim in claims(battle))


def test_the_seed_draws_a_temperament_that_changes_what_it_wants():
    battles = [first_question(seed) for seed in range(12)]
    wants = {temperament_of(battle.state, "blue").name: claims(battle) for battle in battles}
    assert wants.keys() == {each.name for each in TEMPERAMENTS}
    assert wants["bold"][1] == "It can charge Pikes (12 in)"
    assert wants["greedy"][1] == "Objective 1 is within 14 in"


def test_a_temperament_survives_a_save_and_is_never_told(tmp_path):
    battles = (first_question(seed) for seed in range(12))
    battle = next(each for each in battles if temperament_of(each.state, "blue").name == "greedy")
    battle.save(tmp_path / "battle.json")
    resumed = Battle.load(tmp_path / "battle.json")
    assert temperament_of(resumed.state, "blue").name == "greedy"
    assert claims(resumed) == claims(battle)
    assert not any("greed" in str(line) for line in resumed.lines)


@EVERY_SET
def test_its_first_move_has_a_reason(rules):
    battle = Battle(smallest(rules), smallest(rules), seed=1, table="real")
    card = play_until(battle, lambda prompt: any(each.deed.order.topic == "move" for each in computers_orders(prompt)))
    assert card.hint.endswith(".")
    assert "Any way" not in card.hint


@pytest.mark.long
@EVERY_SET
def test_every_order_of_a_whole_battle_has_a_reason(rules):
    turns = against_drill(Match(smallest(rules), smallest(rules), seed=2), "blue", Tireless)
    reasons = [order.deed.reason for position, _ in turns for order in computers_orders(position.prompt)]
    assert len(reasons) > 5
    assert all(reasons)
