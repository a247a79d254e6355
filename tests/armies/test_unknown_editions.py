"""A list from an edition that is not known is warned of wherever its numbers appear."""

import pytest
from msgspec.structs import replace

from wartable import Battle
from wartable.analysis.surveys import Question, survey
from wartable.armies import toml_format
from wartable.armies.loading import read_army
from wartable.armies.report import report
from wartable.armies.writing import as_toml
from wartable.battles.views import view
from wartable.packs import editions
from wartable.reports import cards

LIST = "++ Fen Folk (v{}) [AOF 100pts] ++\n\nWaders [2] Q4+ D4+ | 100pts | Strider\n2x Club (A1)"
WARNING = "Fen Folk is for edition 3.7, but is played by the 3.6 rules. They differ, so these numbers may be wrong."


@pytest.fixture(scope="module")
def army():
    return read_army(LIST.format("3.7.0"))


def test_a_known_edition_gets_no_warning():
    assert editions.warnings([read_army(LIST.format("3.6.0")), read_army(LIST.format("3.5.3"))]) == ()


def test_the_report_the_cards_and_the_odds_warn(army):
    assert report(army, {}).warnings == (WARNING,)
    assert WARNING in cards.as_html(army, {})
    assert survey(army, army, Question()).terms.warnings == (WARNING,)


def test_a_battle_warns(army):
    assert view(Battle(army, army, seats=("human", "human"), seed=1)).warnings == (WARNING,)


def test_the_warning_is_kept_with_the_list(army):
    assert editions.warnings([read_army(as_toml(army))]) == (WARNING,)


def test_a_3_6_list_that_was_stored_as_3_5_warns_until_it_is_given_its_edition():
    notice = "This list is for edition 3.6.0. It is played by the 3.5 rules, which differ in places."
    stored = toml_format.assuming(read_army(LIST.format("3.5.3")), [notice])
    assert "for edition 3.6.0, but is played by the 3.5 rules" in editions.warnings([stored])[0]
    assert editions.warnings([replace(stored, edition="3.6")]) == ()
