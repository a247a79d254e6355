"""How each Merlin Rouge troop type fares against the others, at equal points, with the tactician on both sides.

python benchmarks/merlin_rouge_balance.py [BATTLES_FOR_EACH_PAIR]
"""

import sys
from collections import Counter
from itertools import combinations

from wartable.armies.loading import read_army
from wartable.battles.opening import opening_state
from wartable.bots import tactician
from wartable.dice.sources import SeededDice
from wartable.engine.army import Army
from wartable.engine.position import play_out

POINTS = 400
TYPES = [
    ("Levy", 8, ""),
    ("Spearmen", 8, ""),
    ("Retinue Billmen", 6, ""),
    ("Men At Arms", 6, ""),
    ("Retinue Archers", 8, ""),
    ("Mercenary Archers", 8, ""),
    ("Light cavalry", 5, ""),
    ("Mounted Men At Arms", 5, ""),
    ("Cannon crew", 4, ""),
    ("Monster", 1, "Brute"),
    ("Monster", 1, "Behemoth"),
    ("Levy", 4, "Breathe Fire"),
]


def army_of(profile: str, models: int, special: str) -> Army:
    """A Captain, and as many units of one type as come nearest to POINTS."""
    head = f'rules = "merlin-rouge"\nname = "{profile} {special}"\n[[unit]]\nname = "Captain"\nprofile = "Captain"\n'
    unit = f'[[unit]]\nname = "Unit"\nprofile = "{profile}"\nmodels = {models}\n'
    unit += f'special = "{special}"\n' if special else ""
    return min((read_army(head + unit * count) for count in range(1, 9)), key=lambda a: abs((a.points or 0) - POINTS))


def main(battles: int = 8) -> None:
    armies, scores = [army_of(*each) for each in TYPES], Counter[Army]()
    for number, pair in enumerate(combinations(armies, 2)):
        for seed in range(number * battles, (number + 1) * battles):
            red, blue = pair[:: 1 if seed % 2 else -1]
            state = opening_state(red, blue, seed=seed)
            play_out(state, SeededDice(seed), {"red": tactician, "blue": tactician})
            winner = state.affairs.result and state.affairs.result.winner
            scores.update({red: 1, blue: 1} if winner is None else {red if winner == "red" else blue: 2})
    for army, score in scores.most_common():
        print(f"{army.name} ({army.points} points): {score / (2 * battles * (len(armies) - 1)):.0%}")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:2]))
