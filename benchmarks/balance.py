"""Checks `wartable balance` and the balanced packs, with the tactician on both sides and seeds that no fit has used.

python benchmarks/balance.py planted [--game SET] [-n BATTLES]   three prices are halved or doubled: are they found?
python benchmarks/balance.py abusive [-n BATTLES]                two abusive lists against the bundled armies
python benchmarks/balance.py types [-n BATTLES]                  Merlin Rouge's one-type armies against each other
python benchmarks/balance.py bundled [--game SET] [-n BATTLES]   the bundled armies against each other

`--listed` uses the authors' prices, and `--pack FILE` those of a file, in place of the balanced ones.
"""

import argparse
import time
from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import combinations
from pathlib import Path
from random import Random
from statistics import median

import wartable
from wartable.analysis.balancing import USUAL_BATTLES, Scope
from wartable.analysis.balancing.catalogues import Catalogue, catalogue_of
from wartable.analysis.balancing.stages import cost
from wartable.analysis.intervals import share
from wartable.armies.loading import read_army
from wartable.armies.refitting import refit
from wartable.armies.stock import stock_armies
from wartable.engine.army import Army, Pack
from wartable.engine.price_lists import Item
from wartable.packs import with_packs

ABUSIVE = {"merlin-rouge": "merlin-rouge-marksmen.toml", "warlord": "warlord-gas-toads.toml"}
TYPES_POINTS = 400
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
SMALLEST_PLANT = 0.2
"""A price that is planted is at least this share of the cost of the usual unit that pays it."""


def packs_for(game: str, given: argparse.Namespace) -> list[Pack]:
    return [] if given.listed else [wartable.load_pack(given.pack, game)]


def shown(total: float, battles: int) -> str:
    score = share(total, battles)
    return f"{score.value:.0%} ({score.interval[0]:.0%} to {score.interval[1]:.0%})"


def total_score(army: Army, foe: Army, battles: int, seed: int, jobs: int) -> float:
    found = wartable.simulate(army, foe, battles=battles, seed=seed, jobs=jobs, refit=True)
    assert not found.crashed, found.crashes
    return found.score * battles


def worth_planting(catalogue: Catalogue, random: Random) -> list[Item]:
    """Half of a price that is a small part of its unit's cost is no fault that a player would notice."""
    listed = {item.name: item.listed for item in catalogue.items}
    shares = defaultdict(list)
    for design in (catalogue.draw(random) for _ in range(1000)):
        for name in {name for term in catalogue.bill(design) for name in term}:
            shares[name].append(
                1 - cost(catalogue, {design: 1}, listed | {name: 0}) / cost(catalogue, {design: 1}, listed)
            )
    return [item for item in catalogue.items if item.listed > 1 and median(shares[item.name] or [0]) >= SMALLEST_PLANT]


def planted(given: argparse.Namespace) -> None:
    """The seed picks the prices, and which way each goes. The run is told nothing of them."""
    packs = packs_for(given.game, given)
    catalogue = catalogue_of(Scope(given.game, tuple(packs)))
    random = Random(given.seed)
    chosen = random.sample(worth_planting(catalogue, random), 3)
    factors = [0.5, 2, random.choice((0.5, 2))]
    plants = {item.name: round(item.listed * factor) for item, factor in zip(chosen, factors, strict=True)}
    print(
        "Planted:", ", ".join(f"{item.name} at {plants[item.name]}, not {item.listed}" for item in chosen), flush=True
    )
    packs.append(catalogue.pack(plants))
    found = wartable.balance(
        given.game,
        battles=given.n or USUAL_BATTLES,
        points=given.points,
        packs=packs,
        seed=given.seed,
        keep=given.keep,
        jobs=given.jobs,
    )
    right = {item.name: "too cheap" if plants[item.name] < item.listed else "too dear" for item in chosen}
    for price in found.prices:
        if price.name in plants or price.verdict:
            is_found = price.verdict == right.get(price.name)
            outcome = "found" if is_found else "MISSED" if price.name in plants else "false alarm"
            print(f"{outcome}: {price.name} at {price.listed} is worth {price.fair} {price.interval}")
    for item in (item for item in found.unpriced if item.name in plants):
        print(f"MISSED: {item.name} ({item.why})")
    print(f"{len(found.prices)} prices, from {found.battles} battles")


def at_their_limits(game: str, packs: Sequence[Pack]) -> list[Army]:
    armies = [with_packs(army, packs) for army in stock_armies(game)]
    return [refit(army, army.limit or 0).army for army in armies]


def abusive(given: argparse.Namespace) -> None:
    """`-n` battles against each bundled army. All are refitted to one limit, which dear units may not fill."""
    battles = given.n or 40
    for game in [given.game] if given.game else ABUSIVE:
        packs = packs_for(game, given)
        foes = at_their_limits(game, packs)
        army = wartable.load_army(Path(__file__).with_name("abusive") / ABUSIVE[game], packs=packs)
        army = refit(army, foes[0].limit or 0).army
        foes = [refit(foe, army.points or 0).army for foe in foes] if given.even else foes
        totals = [total_score(army, foe, battles, given.seed + place, given.jobs) for place, foe in enumerate(foes)]
        print(f"{army.name}, {army.models} models, {army.points} points: {shown(sum(totals), battles * len(foes))}")
        for foe, total in zip(foes, totals, strict=True):
            print(f"  against {foe.name}, {foe.points} points: {total / battles:.0%}", flush=True)


def one_type(profile: str, models: int, special: str, packs: Sequence[Pack]) -> Army:
    """A Captain, and units of one type. Their number, and then their size, comes as near to the points as it can."""
    head = f'rules = "merlin-rouge"\nname = "{profile} {special}"\n[[unit]]\nname = "Captain"\nprofile = "Captain"\n'

    def army(sizes: Sequence[int]) -> Army:
        rule = f'special = "{special}"\n' if special else ""
        units = (f'[[unit]]\nname = "Unit"\nprofile = "{profile}"\nmodels = {size}\n{rule}' for size in sizes)
        return read_army(head + "".join(units), packs=packs)

    def miss(sizes: Sequence[int]) -> int:
        return abs((army(sizes).points or 0) - TYPES_POINTS)

    count = min(range(1, 13), key=lambda count: miss([models] * count))
    totals = range(4 * count, 12 * count + 1) if models > 4 else [models * count]
    return army(min(([(total + place) // count for place in range(count)] for total in totals), key=miss))


def league(armies: Sequence[Army], battles: int, given: argparse.Namespace) -> None:
    totals: Counter[Army] = Counter()
    for number, (one, another) in enumerate(combinations(armies, 2)):
        total = total_score(one, another, battles, given.seed + number, given.jobs)
        totals.update({one: total, another: battles - total})
    for army, total in totals.most_common():
        print(f"{army.name.strip()}, {army.points} points: {shown(total, battles * (len(armies) - 1))}")


def types(given: argparse.Namespace) -> None:
    """`-n` battles for each pair."""
    packs = packs_for("merlin-rouge", given)
    league([one_type(*each, packs) for each in TYPES], given.n or 8, given)


def bundled(given: argparse.Namespace) -> None:
    """`-n` battles for each pair."""
    league(at_their_limits(given.game, packs_for(given.game, given)), given.n or 30, given)


def main() -> None:
    checks = {check.__name__: check for check in (planted, abusive, types, bundled)}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("check", choices=checks)
    parser.add_argument("--game", choices=ABUSIVE)
    parser.add_argument("-n", type=int)
    parser.add_argument("--listed", action="store_true")
    parser.add_argument("--even", action="store_true", help="cut the foes to what an abusive list has spent")
    parser.add_argument("--pack", default="balanced")
    parser.add_argument("--seed", type=int, default=1000)
    parser.add_argument("--jobs", type=int, default=1)
    parser.add_argument("--points", type=int, help="of the planted run's armies")
    parser.add_argument("--keep", type=Path, help="a file for the planted run's battles, so that it can be resumed")
    given = parser.parse_args()
    if given.check != "abusive":
        given.game = given.game or "warlord"
    checks[given.check](given)
    print(f"{time.process_time():.0f} s of processor time in this process")


if __name__ == "__main__":
    main()
