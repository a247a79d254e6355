"""The clever method against the obvious one: every sequence of faces, put through the roller."""

from collections import Counter

import numpy as np
import pytest

from wartable.dice.losses import Blows, Track, roll_losses, solve_losses
from wartable.dice.mechanic import Die, Fold, Mechanic, Stage, at_least, successes, total
from wartable.dice.roller import Faces, roll
from wartable.dice.solver import solve
from wartable.dice.sources import ScriptedDice, SeededDice


class Cancelling(Fold, frozen=True):
    def apply(self, counts):
        return {"level": max(0, counts[0] - counts[1])}


COIN = Stage("coin", (Die("level", ((), ("won",))),))
CANCELLED = Mechanic(
    (("die", 3),),
    (
        Stage("cast", (Die("die", (("one",), (), ("good",), ("good", "good"))),)),
        Cancelling("ones", ("good", "one"), None),
        COIN,
    ),
    "won",
)
CHAINED = Mechanic(
    (("a", 2), ("b", 1)),
    (
        Stage("hit", (at_least(2, "a", passes=("b",), sides=3),)),
        Stage("save", (at_least(3, "b", fails=("c", "c"), sides=3),)),
    ),
    "c",
)


def enumerated(play):
    """The chance of each result of `play`, which is given a function that throws dice."""
    chances, waiting = Counter(), [((), 1.0)]
    while waiting:
        faces, chance = waiting.pop()
        script, asked = ScriptedDice(faces), []

        def throw(_stage, die, count, script=script, asked=asked):
            asked.append(len(die.faces))
            return Faces(script.faces(count, len(die.faces), ()))

        try:
            chances[play(throw)] += chance
        except LookupError:
            waiting += [((*faces, face + 1), chance / asked[-1]) for face in range(asked[-1])]
    return [chances[result] for result in range(max(chances) + 1)]


@pytest.mark.parametrize("mechanic", [CANCELLED, CHAINED, successes("hit", 3, 5), total("D3", 2, divided_by=2)])
def test_the_solver_matches_every_way_the_dice_can_fall(mechanic):
    expected = enumerated(lambda throw: roll(mechanic, throw).result)
    assert list(np.trim_zeros(solve(mechanic), "b")) == pytest.approx(expected, abs=1e-12)


def test_losses_match_every_way_the_dice_can_fall():
    track, attack = Track.of([1, 3, 2]), (Blows(successes("hit", 2, 4), total("D3", sides=3)), Blows(CHAINED))

    def play(throw):
        lost = 0
        for blows in attack:
            lost, _ = roll_losses(track, lost, blows, lambda mechanic: roll(mechanic, throw))
        return lost

    assert list(solve_losses(track, attack)) == pytest.approx(enumerated(play), abs=1e-12)


def test_five_thousand_dice_still_sum_to_one():
    assert solve(successes("hit", 5000, 4)).sum() == pytest.approx(1, abs=1e-9)


def test_seeded_dice_are_fair_and_depend_only_on_seed_and_occasion():
    faces = SeededDice(7).faces(6000, 6, (1, 2))
    assert faces == SeededDice(7).faces(6000, 6, (1, 2)) != SeededDice(7).faces(6000, 6, (2, 1))
    assert all(880 < faces.count(face) < 1120 for face in range(1, 7))
