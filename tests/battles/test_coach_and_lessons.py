"""The coach does not mark a newcomer down for doing as a lesson says."""

from itertools import pairwise

import pytest

from tests.battles.test_coach import finished, reviewed
from wartable.battles import gestures, playouts, quick_starts, reviewing
from wartable.battles.gestures import Gesture
from wartable.battles.playouts import PlayedOut
from wartable.geometry.lengths import inches
from wartable.geometry.shapes import toward
from wartable.rulesets import find_ruleset

pytestmark = pytest.mark.long


def unit(battle, name):
    return next(each.id for each in battle.state.units if each.name == name)


def drag(battle, name, goal, length, **aim):
    x, y = start = battle.state.centre(unit(battle, name))
    end = toward(start, goal, inches(length))
    gestures.commit(battle, Gesture(unit=unit(battle, name), shift=(end[0] - x, end[1] - y), **aim))


def shoot_from_the_well(battle):
    drag(battle, "Archers", battle.state.affairs.markers[0].at, 6, target=unit(battle, "Slingers"))


def close_with(name, enemy, length):
    return lambda battle: drag(battle, name, battle.state.centre(unit(battle, enemy)), length)


def advance_all_but_the_archer(battle):
    prompt = battle.prompt
    [archer] = battle.state.units[unit(battle, "Archer")].figures
    answer = prompt.stay
    for figure, reach in zip(prompt.figures, prompt.reaches(), strict=True):
        x, y = battle.state.figures[figure].at
        if figure != archer:
            answer = prompt.adjust(answer, {figure: (x, y - reach)})
    battle.answer(answer)


def charge_with_the_swords(battle):
    """The tactician's move is the lesson's: three figures charge, and the bows stay."""
    answer = battle.advice().answer
    assert [bool(path) for path in answer.paths] == [True, True, True, False, False]
    battle.answer(answer)


FIRST_LESSONS = {
    "age-of-fantasy": shoot_from_the_well,
    "age-of-sigmar": close_with("Knights", "Brutes", 9),
    "index-card": advance_all_but_the_archer,
    "merlin-rouge": close_with("Men at arms", "Brigands", 5),
    "warlord": charge_with_the_swords,
}


@pytest.mark.parametrize("rules", FIRST_LESSONS)
def test_the_first_lessons_move_is_not_listed_as_a_mistake(rules):
    battle = quick_starts.first_battle(find_ruleset(rules))
    FIRST_LESSONS[rules](battle)
    steps = len(battle.to_save().history)
    review = reviewed(finished(battle))
    assert not [mistake for mistake in review.mistakes if mistake.record < steps]
    assert sum(swing.choices["red"] for swing in review.swings) > -reviewing.LEAST_COST
    for before, swing in pairwise(review.swings):
        assert before.chance + swing.change == pytest.approx(swing.chance)


@pytest.mark.parametrize(
    ("ending", "listed", "charged"),
    [
        (None, [0.11], 0.14),
        (PlayedOut(0.9, 0.8, error=0.05), [0.11], 0.14),
        (PlayedOut(0.9, 0.84, error=0.01), [0.06], 0.06),
        (PlayedOut(0.9, 0.9, error=0.2), [], 0.14),
        (PlayedOut(0.9, 0.9, error=0.01), [], 0),
    ],
    ids=["too long", "borne out", "less", "in doubt", "refuted"],
)
def test_playing_on_to_the_end_has_the_last_word_on_a_cost(monkeypatch, ending, listed, charged):
    monkeypatch.setattr(playouts, "played_out", lambda *_: ending)
    battle = quick_starts.first_battle(find_ruleset("age-of-fantasy"))
    shoot_from_the_well(battle)
    review = reviewed(finished(battle))
    assert [mistake.cost for mistake in review.mistakes] == pytest.approx(listed, abs=0.02)
    assert -review.swings[1].choices["red"] == pytest.approx(charged, abs=0.02)
