"""How the tactician scores against each bot with equal armies, changing colour every battle.

python benchmarks/bot_strength.py [BATTLES]
"""

import math
import sys

from wartable.armies.loading import bundled, bundled_army
from wartable.battles.opening import opening_state
from wartable.bots import BOTS
from wartable.dice.sources import SeededDice
from wartable.engine.play import play_out
from wartable.engine.ruleset import RuleSet
from wartable.engine.sides import SIDES, other
from wartable.rulesets import all_rulesets


def score(ruleset: RuleSet, opponent: str, battles: int) -> float:
    """A draw counts half."""
    armies = [army for army in map(bundled_army, bundled()) if army.rules == ruleset.name]
    total = 0.0
    for seed in range(battles):
        army, side = armies[seed // 2 % len(armies)], SIDES[seed % 2]
        state = opening_state(army, army, seed=seed)
        play_out(state, SeededDice(seed), {side: BOTS["tactician"], other(side): BOTS[opponent]})
        result = state.affairs.result
        total += 0.5 if result is None or result.winner is None else result.winner == side
    return total / battles


def main(battles: int = 200) -> None:
    for ruleset in all_rulesets():
        for opponent in ("random", "drill"):
            share = score(ruleset, opponent, battles)
            margin = 1.96 * math.sqrt(share * (1 - share) / battles)
            print(f"{ruleset.name}: the tactician scores {share:.0%} (within {margin:.0%}) against {opponent}")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:2]))
