"""How the strategist scores against the tactician, and how long it thinks.

python benchmarks/strategist.py [BATTLES] [SET...]

Each of a set's bundled armies fights itself in the usual scenario, and each seed is fought from both sides. Training
uses none of those armies. The "set" `statue` is `kings-muster` against a tactician that never moves.
"""

import statistics
import sys
import time
from collections.abc import Iterator
from typing import Any

import yardstick

from wartable.analysis.intervals import share
from wartable.armies.loading import bundled_army
from wartable.armies.stock import stock_armies
from wartable.battles.opening import opening_state
from wartable.bots import strategist, tactician
from wartable.dice.sources import SeededDice
from wartable.engine.answers import Advice
from wartable.engine.play import Bot, Luck
from wartable.engine.position import play_out
from wartable.engine.prompts import Move, Prompt
from wartable.engine.sides import SIDES, Side, other
from wartable.engine.state import State
from wartable.rulesets import all_rulesets

STATUE = "statue"
FIRST_SEED = 1_000_000
"""Tuning used lower ones."""


def statue(state: State, prompt: Prompt[Any], luck: Luck) -> Advice:
    """It still shoots, casts and charges."""
    if isinstance(prompt, Move) and prompt.topic == "move":
        return Advice(prompt.plan((0, 0)))
    return tactician(state, prompt, luck)


def timed(seconds: list[float]) -> Bot:
    """The strategist. Only a search is timed, and not an answer that an earlier one has settled."""

    def bot(state: State, prompt: Prompt[Any], luck: Luck) -> Advice:
        plan = state.battle_memo.get(strategist)
        start = time.process_time()
        advice = strategist(state, prompt, luck)
        if state.battle_memo.get(strategist) is not plan:
            seconds.append(time.process_time() - start)
        return advice

    return bot


def battles(name: str, bot: Bot, count: int, first_seed: int = FIRST_SEED) -> Iterator[tuple[State, Side]]:
    """The end of each, and the side that `bot` had."""
    armies = [bundled_army("kings-muster")] if name == STATUE else stock_armies(name)
    for number in range(count):
        army = armies[number // 2 % len(armies)]
        side = SIDES[number % 2]
        seed = first_seed + number // 2
        state = opening_state(army, army, seed=seed)
        play_out(state, SeededDice(seed), {side: bot, other(side): statue if name == STATUE else tactician})
        yield state, side


def score_of(end: State, side: Side) -> float:
    assert end.affairs.result
    return {side: 1, None: 0.5, other(side): 0}[end.affairs.result.winner]


def main(count: str = "200", *names: str) -> None:
    for name in names or [*(ruleset.name for ruleset in all_rulesets()), STATUE]:
        seconds: list[float] = []
        found = share(sum(score_of(*end) for end in battles(name, timed(seconds), int(count))), int(count))
        low, high = found.interval
        median = statistics.median(seconds)
        unit = yardstick.seconds()
        print(
            f"{name}: {found.value:.1%} of {count} ({low:.0%} to {high:.0%}); a search takes a median of {median:.3f} s"
            f" ({median / unit:.2f} yardsticks), and at most {max(seconds):.1f} s",
            flush=True,
        )


if __name__ == "__main__":
    main(*sys.argv[1:])
