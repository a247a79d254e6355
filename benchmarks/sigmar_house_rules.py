"""What each group of Age of Sigmar house rules changes, as rows for docs/age-of-sigmar-measured.md.

python benchmarks/sigmar_house_rules.py [PAIRS] [SCENARIO]
"""

import sys
from pathlib import Path

from msgspec.structs import replace

from wartable import load_army, load_pack
from wartable.analysis.comparison import Comparing
from wartable.analysis.studies import match_of
from wartable.analysis.workers import every_core

GROUPS = ("house-charges", "house-initiative", "house-leadership")
MATCHES = (("deepdelve-hold", "mire-horde"), ("dawn-crusade", "barrow-legion"))
FORMS = {"turns": ".1f", "losses": ".0%", "score": ".0%"}
LONG_GAME = Path(__file__).with_name("to-the-last.toml")


def main(pairs: str = "300", scenario: str = "clash-of-arms") -> None:
    for names in MATCHES:
        red, blue = (load_army(name, packs=[load_pack(LONG_GAME)]) for name in names)
        standard = match_of(red, blue, scenario=scenario, options=dict.fromkeys(GROUPS, "off"), seed=1)
        print(f"\n{red.name} against {blue.name}")
        for groups in (*([group] for group in GROUPS), GROUPS):
            housed = replace(standard, options=standard.options | dict.fromkeys(groups, "on"))
            found = Comparing(standard, housed, ("off", "on"), int(pairs)).run(every_core())
            cells = []
            for measure, form in FORMS.items():
                change = found.changes[measure]
                low, high = change.difference.interval
                cell = f"{change.first:{form}} → {change.second:{form}} ({low:+{form}} to {high:+{form}})"
                cells.append(f"**{cell}**" if change.shown else cell)
            print(
                f"| {groups[0] if len(groups) == 1 else 'all three'} | {' | '.join(cells)} |",
                *found.crashes,
                flush=True,
            )


if __name__ == "__main__":
    main(*sys.argv[1:3])
