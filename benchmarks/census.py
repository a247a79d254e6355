"""How much of the Age of Fantasy 3.5.3 army books has its full effect, by a census of the rules that they name.

    python benchmarks/census.py PATH/TO/census_aof_3.5.3.json

The census gives, for each rule, how many base profiles and upgrade options have it, but not which. So each rule that is
missing is taken to spoil different ones, and the figures are the least that they can be. A rule counts if a list that
names it loads with nothing unmodelled, and a battle in which both sides have it is fought to its end by the bots.
"""

import json
import sys
from pathlib import Path

from wartable import Battle
from wartable.armies.loading import read_army
from wartable.packs import rules_under

UNITS = 739
EDITION = "3.5"

PLAYED_OTHERWISE = {
    "Warden Boost Aura": "the book has it reach three other units; it is played as any other Aura",
    "Unstoppable Mark": "the book has it mark four units, once in a battle; it is played as any other Mark",
}
"""These are made from their names, and the census words them differently."""

ARMY = """++ Census (v{edition}) [AOF 300pts] ++

Bearer [1] Q4+ D4+ | 100pts | Tough(3), {rule}
Bow (24", A2), Sword (A2)

Company [3] Q4+ D4+ | 100pts | {rule}
3x Spear (A1)
"""


def is_played(name: str) -> bool:
    ruleset = rules_under("age-of-fantasy", [], EDITION)
    if name in PLAYED_OTHERWISE or not ruleset.has(name):
        return False
    rule = ruleset.rule(name)
    army = read_army(ARMY.format(edition=EDITION, rule=rule.label(2 if rule.rated else None)))
    battle = Battle(army, army, seats=("tactician", "drill"), scenario="old-shrine", seed=1)
    return not army.unmodelled and battle.result is not None


def main(path: str) -> None:
    census = json.loads(Path(path).read_text(encoding="utf-8"))
    missing = [entry for entry in census if not is_played(entry["name"])]
    options = sum(entry["upgrade_options"] for entry in census)
    played = options - sum(entry["upgrade_options"] for entry in missing)
    print(f"Rule names: {len(census) - len(missing)} of {len(census)}")
    print(f"Units: at least {UNITS - sum(entry['base_units'] for entry in missing)} of {UNITS}")
    print(f"Rules on upgrade options: {played} of {options}, {played / options:.2%}")
    for entry in missing:
        print(f"  {entry['name']}: {PLAYED_OTHERWISE.get(entry['name'], 'not modelled')}")


if __name__ == "__main__":
    main(*sys.argv[1:])
