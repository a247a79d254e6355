"""Time per battle between two tacticians on one core, in yardsticks taken in the same run.

python benchmarks/battle_speed.py [BATTLES]
"""

import statistics
import sys
import time
from pathlib import Path

import yardstick

from wartable import load_army
from wartable.battles.opening import opening_state
from wartable.bots import tactician
from wartable.dice.sources import SeededDice
from wartable.engine.army import Army
from wartable.engine.position import play_out

ARMIES = Path(__file__).parent / "armies"
BATCH = 10
"""A shared machine's speed drifts, so the yardstick is taken again after this many battles."""
MATCHES = [
    ("marchwardens-1500.txt", "mirefolk-1500.txt"),
    ("index-card.toml", "index-card.toml"),
    ("merlin-rouge.toml", "merlin-rouge.toml"),
    ("warlord.toml", "warlord.toml"),
    ("age-of-sigmar.toml", "age-of-sigmar.toml"),
]


def seconds_per_battle(red: Army, blue: Army, seeds: range) -> float:
    """Setting up and scattering the terrain are timed too."""
    start = time.process_time()
    for seed in seeds:
        play_out(opening_state(red, blue, seed=seed), SeededDice(seed), {"red": tactician, "blue": tactician})
    return (time.process_time() - start) / len(seeds)


def main(battles: int = 200) -> None:
    for names in MATCHES:
        red, blue = (load_army(ARMIES / name) for name in names)
        seconds_per_battle(red, blue, range(1))  # loads the compiled geometry
        batches = [range(first, first + BATCH) for first in range(1, battles + 1, BATCH)]
        timings = [(seconds_per_battle(red, blue, seeds), yardstick.seconds()) for seeds in batches]
        seconds, yard = map(statistics.fmean, zip(*timings, strict=True))
        print(f"{' against '.join(names)}: {seconds / yard:.2f} yardsticks a battle ({seconds:.3f} s / {yard:.3f} s)")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:2]))
