"""`wartable.odds` beside icepool on the same volleys, with every cache of dice and odds emptied before each timing.

python benchmarks/odds_speed.py
"""

import statistics
import sys
import time
from collections.abc import Callable
from functools import partial

import icepool
import yardstick

import wartable
from wartable.armies.loading import read_army
from wartable.engine.army import Entry

KEPT = (
    "wartable.rulesets",
    "wartable.packs.amending",
    "wartable.engine.modifiers",
    "wartable.rulesets.age_of_fantasy.units",
)
"""These hold no dice and no odds: only the rule set, and each model's rules as its army loads them."""
ROUNDS = 25
"""Ours and icepool's are timed in turn, as a machine's speed drifts. The figure is the median of the rounds' ratios."""


def cold(work: Callable[[], object], repeats: int = 9) -> float:
    """The median, in seconds."""
    times = []
    for _ in range(repeats):
        for name, module in list(sys.modules.items()):
            for value in vars(module).values() if name.startswith("wartable.") else ():
                if hasattr(value, "cache_clear") and getattr(value, "__module__", "") not in KEPT:
                    value.cache_clear()
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return statistics.median(times)


def unit(models: int, special: str, weapons: str) -> Entry:
    return read_army(f"Unit [{models}] Q4+ D4+ | 100pts | {special}\n{weapons}").unit("Unit")


def ours(attacks: int) -> Callable[[], wartable.Forecast]:
    """The yardstick's mix of weapons, against Tough(3) models with enough wounds to take it."""
    plain, piercing = attacks // 2, attacks * 3 // 20
    claws = f"Claw (A{attacks - plain - piercing}, Furious, Rending, AP(1))"
    weapons = f"Axe (A{plain // 10}, Furious), Maul (A{piercing}, AP(2)), {claws}"
    attacker, target = unit(1, "", f"10x {weapons}"), unit(attacks // 10, "Tough(3)", "Fist (A1)")
    return partial(wartable.odds, attacker, target, charging=True)


def theirs(attacks: int) -> icepool.Die:
    def one(piercing: int, *, furious: bool, rending: bool) -> icepool.Die:
        def unblocked(ap: int) -> icepool.Die:
            return (icepool.d6 < min(6, 4 + ap)).if_else(1, 0)

        six = unblocked(4 if rending else piercing) + (unblocked(piercing) if furious else 0)
        return icepool.d6.map(lambda face: six if face == 6 else unblocked(piercing) if face >= 4 else 0)

    plain, piercing = attacks // 2, attacks * 3 // 20
    wounds = plain @ one(0, furious=True, rending=False) + piercing @ one(2, furious=False, rending=False)
    wounds += (attacks - plain - piercing) @ one(1, furious=True, rending=True)
    return wounds.clip(0, attacks // 10 * 3) // 3


def main() -> None:
    for attacks in (20, 200):
        kills, exact = ours(attacks)().kills, theirs(attacks)
        assert all(abs(chance - exact.probability(count)) < 1e-12 for count, chance in enumerate(kills))
        rounds = [(cold(ours(attacks)), cold(partial(theirs, attacks))) for _ in range(ROUNDS)]
        gain, seconds = statistics.median(b / a for a, b in rounds), statistics.median(a for a, _ in rounds)
        print(f"{attacks} attacks: {gain:.1f} times icepool's speed ({seconds * 1000:.2f} ms)")
    block = unit(40, "", "40x Sword (A1)")
    fight = partial(wartable.odds, block, block, to_the_finish=True)
    cost = statistics.median(cold(fight) / yardstick.seconds() for _ in range(ROUNDS))
    print(f"40 against 40, to the finish: {cost:.2f} yardsticks")
    sizes = (50, 500, 5000)
    times = [
        cold(
            partial(
                wartable.odds,
                unit(1, "", f"10x Axe (A{n // 10}, Furious, Rending)"),
                unit(n // 10, "Tough(3)", "Fist (A1)"),
                charging=True,
            )
        )
        for n in sizes
    ]
    for size, less, more in zip(sizes[1:], times, times[1:], strict=False):
        print(f"{size} attacks cost {more / less:.1f} times what {size // 10} do")


if __name__ == "__main__":
    main()
