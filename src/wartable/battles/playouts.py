"""Has two tacticians play on from a moment of a battle, many times over, to check the coach's figures."""

from collections.abc import Sequence
from statistics import fmean, stdev
from typing import NamedTuple

from wartable.bots import tactician
from wartable.bots.search import chances, is_a_lull
from wartable.bots.search.trials import MOST_STEPS
from wartable.dice.sources import SeededDice
from wartable.engine.answers import Input
from wartable.engine.play import Bot, Play
from wartable.engine.position import play_out
from wartable.engine.sides import SIDES, Side
from wartable.engine.state import State

TACTICIANS: dict[Side, Bot] = dict.fromkeys(SIDES, tactician)
FIRST_SEED = 2**40
"""Far from any seed that a battle is likely to have, so that no trial repeats the real dice."""

TRIALS = (4, 8, 16, 32)
"""An average gets more trials until it is `CLOSE_ENOUGH`, or has run its `AVERAGING_STEPS`."""
CLOSE_ENOUGH = 0.015
AVERAGING_STEPS = 250

FEWEST_ENDINGS = 16
MOST_ENDINGS = 48
ENDING_STEPS = 4000
"""The steps that may go on comparing two orders. That is enough in a small battle, or late in a large one."""


class PlayedOut(NamedTuple):
    """What a side scored after each of two orders, and the standard `error` of the difference."""

    better: float
    played: float
    error: float

    @property
    def cost(self) -> float:
        return self.better - self.played


def average_chance(checkpoint: State, tape: Sequence[Input]) -> float:
    """Red's chance at the next lull, on average, if the dice from the end of the tape on are rolled afresh."""
    found: list[float] = []
    steps = 0
    for trials in TRIALS:
        ends = [_next_lull(checkpoint, tape, FIRST_SEED + trial) for trial in range(len(found), trials)]
        found += chances(ends, "red")
        steps += sum(end.steps_run - checkpoint.steps_run for end in ends)
        if stdev(found) / trials**0.5 < CLOSE_ENOUGH or steps > AVERAGING_STEPS:
            break
    return fmean(found)


def _next_lull(checkpoint: State, tape: Sequence[Input], seed: int) -> State:
    state = checkpoint.copy()
    for step in range(MOST_STEPS):
        Play(state, SeededDice(seed), TACTICIANS, () if step else tape).run_step()
        if is_a_lull(state, checkpoint.affairs.turn):
            break
    return state


def played_out(better: Sequence[State], played: Sequence[State], side: Side, length: int) -> PlayedOut | None:
    """Fights the battle to its end from where each order's trials stopped.

    None if that would take too long. The real battle went on for so many steps, its `length`, and an ending is
    seldom under half as long.
    """
    allowance = ENDING_STEPS / FEWEST_ENDINGS
    if length > allowance:
        return None
    scores: list[list[float]] = []
    steps = 0
    while len(scores) < MOST_ENDINGS and steps < ENDING_STEPS:
        states = [starts[len(scores) % len(starts)].copy() for starts in (better, played)]
        for state in states:
            begun = state.steps_run
            play_out(state, SeededDice(FIRST_SEED + len(scores)), TACTICIANS)
            steps += state.steps_run - begun
        scores.append(chances(states, side))
        if len(scores) < FEWEST_ENDINGS and steps > allowance * (len(scores) + 1):
            return None
    gaps = [first - second for first, second in scores]
    # As if one more ending had differed, since a run of equal results does not prove that they always are.
    variance = stdev(gaps) ** 2 + 1 / len(gaps)
    return PlayedOut(
        fmean(each[0] for each in scores), fmean(each[1] for each in scores), (variance / len(gaps)) ** 0.5
    )
