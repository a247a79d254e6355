"""How simulation scales: with a second core, with the number of battles, and with armies ten times the size.

python benchmarks/scaling.py
"""

import gc
import os
import sys
import time
from pathlib import Path
from statistics import mean, median

from msgspec.structs import replace

import wartable
from wartable.analysis.simulation import Simulating
from wartable.analysis.studies import match_of
from wartable.battles.opening import opening_state
from wartable.bots import tactician
from wartable.dice.sources import SeededDice
from wartable.engine.army import Army
from wartable.engine.position import play_out
from wartable.engine.setup import Scenario
from wartable.packs import ruleset_of
from wartable.toolkit.resizing import resized

ARMIES = Path(__file__).parent / "armies"
RED, BLUE = (wartable.load_army(ARMIES / name) for name in ("marchwardens-1500.txt", "mirefolk-1500.txt"))


def _run(seed: int, jobs: int) -> tuple[float, float]:
    """Seconds by the clock, and the cores that were kept busy. Windows does not count the workers' share."""
    start, before = time.perf_counter(), sum(os.times()[:4])
    wartable.simulate(RED, BLUE, battles=400, seed=seed, jobs=jobs)
    seconds = time.perf_counter() - start
    return seconds, (sum(os.times()[:4]) - before) / seconds


def cores(rounds: int = 7) -> None:
    """With the time that workers take to start. One core and two take turns, since a shared machine's speed drifts."""
    runs = [(*_run(seed, 1), *_run(seed, 2)) for seed in range(rounds)]
    gains, busy = [one / two for one, _, two, _ in runs], median(busy for *_, busy in runs)
    print(f"Two cores: {median(gains):.2f} times one ({min(gains):.2f} to {max(gains):.2f}), with {busy:.2f} kept busy")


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


def _cost(red: Army, blue: Army, scenario: Scenario, seeds: range) -> float:
    start = time.process_time()
    for seed in seeds:
        state = opening_state(red, blue, scenario, seed=seed)
        play_out(state, SeededDice(seed), {"red": tactician, "blue": tactician})
    return (time.process_time() - start) / len(seeds)


def size(rounds: int = 15) -> None:
    """The table grows to ten times the area. Ten usual battles and a great one take turns."""
    usual = ruleset_of(RED).scenario(None)
    large = resized(usual, (round(usual.table.width * 10**0.5), round(usual.table.depth * 10**0.5)))
    red, blue = tenfold(RED), tenfold(BLUE)
    costs = [
        (_cost(RED, BLUE, usual, range(10 * n, 10 * n + 10)), _cost(red, blue, large, range(n, n + 1)))
        for n in range(rounds + 1)
    ]
    small, great = map(mean, zip(*costs[1:], strict=True))  # the first round fills the caches
    print(f"Ten times the armies: {great / small:.1f} times the cost ({small:.2f} s, {great:.2f} s)")


if __name__ == "__main__":
    wartable.simulate(RED, BLUE, battles=20)
    for part in (cores, memory, size):
        if part.__name__ in sys.argv[1:] or len(sys.argv) == 1:
            part()
