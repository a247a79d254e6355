import pytest

from tests.missions.arena import BY_MARKERS, BY_POINTS, Stage, written
from wartable import missions
from wartable.engine.events import UpTo, word
from wartable.errors import PackError
from wartable.missions.wording import mission_in_words
from wartable.rulesets import find_ruleset
from wartable.table.asked.survey import marker_within

ONE_CARD = 'deck = { hand = 1, cards = [{ name = "Raid", per = { count = "kills" } }] }'


@pytest.mark.parametrize(
    ("lines", "words"),
    [
        ((ONE_CARD, BY_POINTS), "1 card lies face up"),
        (('markers = [{ count = 1, hold = "most", who = "dearest" }]', BY_MARKERS), "has more of the dearest unit"),
    ],
)
def test_a_mission_is_put_in_good_english(lines, words):
    assert words in " ".join(mission_in_words(find_ruleset("age-of-fantasy"), written(*lines)))


def test_a_marker_keeps_the_capitals_of_its_name_on_a_real_tables_card():
    stage = Stage('markers = [{ name = "Iron Crown" }]', BY_MARKERS, markers=[(36, 24)])
    assert marker_within(stage.state, 0, 0, 3000).label == "The Iron Crown is within 3 in"


def test_a_battle_of_cards_is_as_long_as_its_decks():
    ruleset = find_ruleset("index-card")
    [length, *_] = mission_in_words(ruleset, ruleset.scenario("open-field"))
    assert length == "The battle lasts until the deck has run out 3 times, at one card a turn."


@pytest.mark.parametrize(("rules", "time"), [("age-of-fantasy", "any round"), ("age-of-sigmar", "your turn")])
def test_only_a_side_with_a_turn_of_its_own_scores_in_it(rules, time):
    scenario = written('scores = [{ when = "turn" }]', BY_POINTS, rules=rules)
    assert f"As {time} ends: 1 point." in mission_in_words(find_ruleset(rules), scenario)


def test_a_mistake_is_told_in_the_games_word_for_a_round():
    with pytest.raises(PackError, match="Choose an earlier turn"):
        written("scores = [{ first_round = 50 }]", BY_POINTS, rules="warlord")


def test_a_move_that_nobody_measured_never_goes_up_up():
    assert word("It followed up {far:in}.", far=UpTo(3000)) == "It followed up by at most 3 in."
    assert word("It followed up {far:in}.", far=3000) == "It followed up 3 in."
    assert word("It ran {far:in}.", far=UpTo(3000)) == "It ran up to 3 in."


def holding_a_chest():
    lines = 'markers = [{ name = "chest" }]', 'scores = [{ per = { count = "markers" } }]', BY_POINTS
    scenario = written(*lines, scenario="markers = [[36, 24]]\nterms = { rounds = 20 }")
    return Stage(scenario=scenario, red=[(36, 24)])


def test_the_log_calls_a_marker_that_scores_by_its_own_name():
    assert "Red scored 1 point: 1 chest held." in holding_a_chest().end(1).log


def test_the_ledger_of_a_long_battle_tells_a_run_of_like_payments_once():
    stage = holding_a_chest()
    for number in (*range(1, 12), 13):
        stage.end(number)
    entries = [(each.round, each.points, each.text) for each in missions.standing(stage.state).ledger]
    assert entries == [(1, 11, "1 chest held, in each of rounds 1 to 11"), (13, 1, "1 chest held")]
