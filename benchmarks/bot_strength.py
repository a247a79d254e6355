"""How the tactician scores with equal armies against each bot, and against itself.

python benchmarks/bot_strength.py [BATTLES] [SET...]
"""

import math
import sys

import wartable
from wartable.analysis.intervals import share
from wartable.analysis.workers import every_core
from wartable.armies.stock import stock_armies
from wartable.rulesets import all_rulesets

Z_999 = 3.2905


def score(rules: str, opponent: str, battles: int) -> tuple[float, int]:
    """Points and battles. Each bundled army fights itself, for an equal share of the battles."""
    armies = stock_armies(rules)
    each = 2 * math.ceil(battles / len(armies) / 2)
    bots = ("tactician", opponent)
    jobs = every_core()
    runs = [wartable.simulate(a, a, battles=each, bots=bots, seed=seed, jobs=jobs) for seed, a in enumerate(armies)]
    if crashes := [crash for run in runs for crash in run.crashes]:
        sys.exit(f"A battle crashed: {crashes[0]}")
    return sum(run.score * run.battles for run in runs), sum(run.battles for run in runs)


def main(battles: str = "400", *names: str) -> None:
    for rules in names or [ruleset.name for ruleset in all_rulesets()]:
        for opponent, level in (("random", "95%"), ("drill", "95%"), ("tactician", "99.9%")):
            points, fought = score(rules, opponent, int(battles))
            found = share(points, fought) if level == "95%" else share(points, fought, Z_999)
            low, high = found.interval
            print(f"{rules} against {opponent}: {found.value:.1%} of {fought} ({level}: {low:.1%} to {high:.1%})")


if __name__ == "__main__":
    main(*sys.argv[1:])
