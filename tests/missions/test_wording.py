import pytest

from tests.missions.arena import BY_MARKERS, BY_POINTS, Stage, written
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
