"""What the review says decided a battle."""

import pytest

from tests.rulesets.age_of_fantasy.arena import table, unit
from wartable.battles.swings import Swing, largest, verdict, what_happened
from wartable.engine.events import Line

NOT_SURE = "The coach misjudged parts of this battle, so it is not sure what decided it."


def course(start, *changes):
    """A round for each change, which gives Red's gain by its causes."""
    swings = [Swing(start, 1, 0, {"red": 0, "blue": 0})]
    for change in changes:
        choices = {side: change.get(side, 0) for side in ("red", "blue")}
        chance = swings[-1].chance + sum(change.values())
        swings.append(Swing(chance, len(swings) + 1, 0, choices, change.get("dice", 0), change.get("other", 0)))
    return swings


@pytest.mark.parametrize(
    ("swings", "winner", "headline"),
    [
        (course(0.5, {"dice": 0.45, "other": 0.05}), "red", "Red won, mainly because it had the better of the dice."),
        (course(0.5, {"red": -0.6, "dice": 0.1}), "blue", "Blue won, mainly because Red made mistakes."),
        (course(0.5, {"blue": -0.3, "other": -0.2}), "blue", "Blue won, probably because it gave good orders."),
        (course(0.1, {"dice": -0.1}), "blue", "Blue won, mainly because it began with the upper hand."),
        (course(0.4, {}, {"other": 0.3}, {"other": 0.3}), "red", "Red won, and was ahead from round 2 on."),
        (course(0.6, {"other": 0.4}), "red", "Red won, and was ahead throughout."),
        (course(0.4, {}, {"other": 0.6}), "red", "Red won, at the very end."),
        (course(0.5, {"dice": 0.2, "red": -0.2}), None, "The battle was drawn."),
    ],
)
def test_the_headline_names_a_cause_only_if_it_outweighs_what_is_unexplained(swings, winner, headline):
    assert verdict(swings, winner, "round").headline == headline


def test_each_cause_gets_a_sentence():
    assert verdict(course(0.7, {"red": -0.9, "dice": 0.2}), "blue", "round").findings == [
        "Red began as the favourite.",
        "The dice favoured Red.",
        "Red's orders were worse than the tactician's.",
    ]


def test_a_cause_that_is_lost_in_the_coachs_own_error_is_not_claimed():
    assert verdict(course(0.5, {"red": 0.15, "dice": 0.15, "other": -0.8}), "blue", "round").findings[1:] == [
        "The dice favoured neither side clearly.",
        "Red's orders were not clearly better or worse than the tactician's.",
        NOT_SURE,
    ]


def test_the_turning_points_are_the_largest_swings_in_order_with_their_causes():
    swings = course(0.5, {"dice": 0.1}, {"dice": 0.06}, {"red": -0.3, "dice": 0.1}, {"red": -0.3, "other": 0.45})
    assert [(index, swings[index].cause) for index in largest(swings)] == [(1, "dice"), (3, "red"), (4, "other")]
    assert largest(course(0.97, {"dice": 0.03})) == []


def test_a_turning_point_tells_the_heaviest_blow_and_the_losses():
    end = table([(unit(name="Ogre"), 30, 30)], [(unit(name="Guard"), 30, 22)]).snapshot()
    charge = Line("Ogre charged 7 in into Guard.")
    blow = Line("Ogre struck Guard with Club: 3 attacks, 1 wound.", attack=(0, 1), harm=1)
    death = Line("That was the end of Guard.", fallen=(1,))
    assert what_happened([charge, blow, death], end) == "Ogre struck Guard with Club. Blue lost Guard."
    assert what_happened([charge, blow], end) == blow.text
    assert what_happened([], end) == ""
