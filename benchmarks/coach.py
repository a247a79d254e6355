"""Whether the coach's chances come true: what the positions that it calls 70%, and so on, go on to score.

python benchmarks/coach.py [BATTLES] [SET...]

Tacticians fight with any two bundled armies of a size, one battle in three in a mission picked at random. Up to twenty
positions of each battle are judged, from both sides.
"""

import sys
from collections import defaultdict
from collections.abc import Iterator
from random import Random
from statistics import fmean

from strategist import FIRST_SEED, score_of

from wartable.armies.stock import stock_armies
from wartable.battles.opening import opening_state
from wartable.bots import tactician
from wartable.bots.search import chances, is_a_lull
from wartable.dice.sources import SeededDice
from wartable.engine.play import Play
from wartable.engine.position import play_out
from wartable.engine.sides import SIDES
from wartable.engine.state import State
from wartable.engine.steps import Step
from wartable.rulesets import all_rulesets, find_ruleset

POSITIONS = 20

Call = tuple[float, float]
"""The chance that was given, and the score that came."""


def calls(rules: str, number: int) -> Iterator[Call]:
    random = Random(number)
    red = random.choice(armies := stock_armies(rules))
    blue = random.choice([army for army in armies if abs((army.points or 0) - (red.points or 0)) < 100])
    scenario = None if number % 3 else random.choice(find_ruleset(rules).scenarios)
    state = opening_state(red, blue, scenario, seed=FIRST_SEED + number)
    lulls: list[State] = []

    def watch(_: Step, play: Play) -> None:
        if play.state.agenda and is_a_lull(play.state):
            lulls.append(play.state.copy())

    play_out(state, SeededDice(FIRST_SEED + number), dict.fromkeys(SIDES, tactician), watch)
    score = score_of(state, "red")
    for chance in chances(random.sample(lulls, min(POSITIONS, len(lulls))), "red"):
        yield from ((chance, score), (1 - chance, 1 - score))


def row(name: str, found: list[Call]) -> str:
    scores = defaultdict(list)
    for chance, score in found:
        scores[round(10 * chance)].append(score)
    cells = (f"{10 * tenth}%: {fmean(each):.0%} of {len(each)}" for tenth, each in sorted(scores.items()) if tenth >= 5)
    return f"{name}: {', '.join(cells)}"


def main(count: str = "200", *names: str) -> None:
    """The tenths under a half are the same positions, seen from the other side."""
    everything: list[Call] = []
    for rules in names or [ruleset.name for ruleset in all_rulesets()]:
        found = [call for number in range(int(count)) for call in calls(rules, number)]
        everything += found
        print(row(rules, found), flush=True)
    print(row("all", everything))


if __name__ == "__main__":
    main(*sys.argv[1:])
