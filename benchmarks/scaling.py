"""How simulation scales: with a second core, with the number of battles, and with armies ten times the size.

python benchmarks/scaling.py
"""

import gc
import sys
import time
from pathlib import Path

from msgspec.structs import replace

import wartable
from wartable.analysis.simulation import Simulating
from wartable.analysis.studies import match_of
from wartable.battles.opening import opening_state
from wartable.bots import tactician
from wartable.dice.sources import SeededDice
from wartable.engine.army import Army
from wartable.engine.play import play_out
from wartable.packs import ruleset_of
from wartable.toolkit.scenarios import resized

ARMIES = Path(__file__).parent / "armies"
RED, BLUE = (wartable.load_army(ARMIES / name) for name in ("marchwardens-1500.txt", "mirefolk-1500.txt"))


def _seconds(battles: int, seed: int, jobs: int) -> float:
    start = time.perf_counter()
    wartable.simulate(RED, BLUE, battles=battles, seed=seed, jobs=jobs)
    return time.perf_counter() - start


def cores() -> None:
    """By the clock, with the time that workers take to start, which weighs more on a short run.

    One core and two take turns, since a shared machine's speed drifts.
    """
    for battles in (400, 1000):
        gains = sorted(_seconds(battles, battles + turn, 1) / _seconds(battles, battles + turn, 2) for turn in range(3))
        print(f"Two cores, {battles} battles: {gains[1]:.2f} times one ({gains[0]:.2f} to {gains[2]:.2f})")


def memory(battles: int = 2000) -> None:
    """Python's count of allocated blocks, in the process that both fights and counts."""
    blocks = []

    def note(trial: object) -> None:
        if study.battles % (battles // 4) == 0:
            gc.collect()
            blocks.append(sys.getallocatedblocks())

    army = wartable.load_army("highmark-750")
    study = Simulating(match_of(army, army, seed=1), battles)
    study.run(watch=note)
    print(f"Memory, after each quarter of {battles} battles:", *(f"{count / blocks[0]:.3f}" for count in blocks))


def tenfold(army: Army) -> Army:
    copies = (
        replace(u, name=f"{u.name} {n}", joins=u.joins and f"{u.joins} {n}") for n in range(10) for u in army.units
    )
    return replace(army, units=tuple(copies))


def size() -> None:
    """The table grows to ten times the area."""
    usual = ruleset_of(RED).scenario(None)
    large = resized(usual, (round(usual.table.width * 10**0.5), round(usual.table.depth * 10**0.5)))
    seconds = []
    for red, blue, scenario, battles in ((RED, BLUE, usual, 40), (tenfold(RED), tenfold(BLUE), large, 4)):
        for seed in range(battles + 1):
            if seed == 1:  # the first fills the caches
                start = time.process_time()
            state = opening_state(red, blue, scenario, seed=seed)
            play_out(state, SeededDice(seed), {"red": tactician, "blue": tactician})
        seconds.append((time.process_time() - start) / battles)
    print(
        f"Ten times the armies: {seconds[1] / seconds[0]:.1f} times the cost ({seconds[0]:.2f} s, {seconds[1]:.2f} s)"
    )


if __name__ == "__main__":
    wartable.simulate(RED, BLUE, battles=20)
    for part in (cores, memory, size):
        if part.__name__ in sys.argv[1:] or len(sys.argv) == 1:
            part()
