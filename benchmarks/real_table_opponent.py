"""How the opponent of a real table scores against `drill`, with its orders carried out on a hidden measured table.

python benchmarks/real_table_opponent.py [--battles 200] [--first-seed 0] [--keep FILE] [SET...]

Each set's two smallest bundled armies take turns to fight themselves, and each seed is played from both sides. With
--keep, every battle is added to the file as it ends, and a later run goes on from there.
"""

import argparse
import json
import time
from pathlib import Path
from typing import NamedTuple

from wartable.analysis.intervals import share
from wartable.armies.stock import stock_armies
from wartable.bots.spoken.temperament import temperament_of
from wartable.conformance.real_table import Match, Tireless, against_drill
from wartable.engine.army import Army
from wartable.engine.sides import SIDES, Side
from wartable.rulesets import all_rulesets
from wartable.table.asked.cards import Check
from wartable.table.asked.play import AskedPlay


class Fought(NamedTuple):
    """`questions` are those that the opponent asked in order to decide, and `orders` the cards that it gave."""

    rules: str
    seed: int
    side: str
    army: str
    temperament: str
    score: float
    questions: int
    orders: int


def fight(army: Army, seed: int, side: Side) -> Fought:
    questions = 0
    orders = set()
    kind = Tireless if army.rules == "warlord" else AskedPlay  # sifting its shots takes two thirds of the time
    for position, _ in against_drill(Match(army, army, seed), side, kind):
        if isinstance(card := position.prompt, Check):
            questions += len(card.questions) if card.topic == "survey" else 0
            deeds = [question.deed for question in card.questions if question.deed]
            orders |= {deed.number for deed in deeds if deed.side == side and deed.refusal}
    state = position.state
    assert state.affairs.result
    winner = state.affairs.result.winner
    score = 0.5 if winner is None else float(winner == side)
    return Fought(army.rules, seed, side, army.name, temperament_of(state, side).name, score, questions, len(orders))


def summary(battles: list[Fought]) -> str:
    found = share(sum(each.score for each in battles), len(battles))
    low, high = found.interval
    asked = sum(each.questions for each in battles) / sum(each.orders for each in battles)
    return f"{found.value:.1%} of {len(battles)} (95%: {low:.1%} to {high:.1%}), {asked:.2f} questions an order"


def measure(rules: str, battles: int, first_seed: int, keep: Path | None) -> None:
    armies = sorted(stock_armies(rules), key=lambda army: army.models)[:2]
    lines = keep.read_text().splitlines() if keep and keep.exists() else []
    kept = {each[:3]: each for each in (Fought(*json.loads(line)) for line in lines)}
    fought: list[Fought] = []
    for number in range(battles):
        seed = first_seed + number // 2
        side = SIDES[number % 2]
        if (battle := kept.get((rules, seed, side))) is None:
            battle = fight(armies[seed % 2], seed, side)
            if keep:
                with keep.open("a") as file:
                    print(json.dumps(battle), file=file)
        fought.append(battle)
        if len(fought) % 20 == 0 or len(fought) == battles:
            print(f"{rules}: {summary(fought)}; {time.process_time():.0f} s so far", flush=True)
    for field in ("army", "temperament"):
        for name in sorted({getattr(each, field) for each in fought}):
            print(f"  {name}: {summary([each for each in fought if getattr(each, field) == name])}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("sets", nargs="*", default=[ruleset.name for ruleset in all_rulesets()])
    parser.add_argument("--battles", type=int, default=200)
    parser.add_argument("--first-seed", type=int, default=0)
    parser.add_argument("--keep", type=Path)
    asked = parser.parse_args()
    for rules in asked.sets:
        measure(rules, asked.battles, asked.first_seed, asked.keep)


if __name__ == "__main__":
    main()
