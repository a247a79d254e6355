"""Whether each bundled mission is fair, and how the tactician scores against the drill over each game's missions.

python benchmarks/missions.py [--battles N] [--duels N] [--record FILE] [SET or MISSION...]

Each battle is added to the record as it ends, so a run that is stopped goes on from there. A mission that has changed
is fought again. After a change to the rules or the bots, start a new record.
"""

import argparse
import hashlib
import math
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path
from statistics import mean

import msgspec

from wartable import missions
from wartable.analysis.intervals import share
from wartable.armies.loading import bundled_army
from wartable.battles.opening import opening_state
from wartable.bots import drill, tactician
from wartable.dice.sources import SeededDice
from wartable.engine.position import play_out
from wartable.engine.setup import Scenario
from wartable.engine.sides import SIDES, Side, other
from wartable.rulesets import all_rulesets

MOST_DRAWS = 0.5
MOST_FOR_A_ROLE = 0.75
LEAST_AGAINST_DRILL = 0.6


class Outcome(msgspec.Struct, array_like=True):
    """`first` is the attacker or, where there are no roles, the side that had the first of the suggested armies."""

    key: str
    winner: Side | None
    first: Side

    def score(self, side: Side) -> float:
        return 0.5 if self.winner is None else float(self.winner == side)


def fight(key: str, scenario: Scenario, seed: int, drilled: Side | None) -> Outcome:
    """The armies change colours from seed to seed, unless Red always attacks."""
    assert scenario.mission is not None
    first = "red" if scenario.mission.attacker == "red" else SIDES[seed % 2]
    armies = dict(zip((first, other(first)), map(bundled_army, scenario.mission.armies), strict=True))
    state = opening_state(armies["red"], armies["blue"], scenario, seed=seed)
    play_out(state, SeededDice(seed), {side: drill if side == drilled else tactician for side in SIDES})
    assert state.affairs.result is not None
    attackers = (side for side in SIDES if missions.role_of(state, side) == "attacker")
    return Outcome(key, state.affairs.result.winner, next(attackers, first))


class Record:
    def __init__(self, path: Path) -> None:
        self._path = path
        lines = path.read_bytes().splitlines() if path.exists() else []
        self._known = {each.key: each for each in (msgspec.json.decode(line, type=Outcome) for line in lines)}

    def outcome(self, scenario: Scenario, seed: int, drilled: Side | None = None) -> Outcome:
        key = f"{scenario.name} {_digest(scenario)} {seed} {drilled}"
        if key not in self._known:
            self._known[key] = fight(key, scenario, seed, drilled)
            with self._path.open("ab") as file:
                file.write(msgspec.json.encode(self._known[key]) + b"\n")
        return self._known[key]


def _digest(scenario: Scenario) -> str:
    """A hash of the scenario without its wording, so that it changes only when play would."""
    assert scenario.mission is not None
    mission = msgspec.structs.replace(scenario.mission, aim="", source="", caution="", score_name="")
    played = msgspec.structs.replace(scenario, title="", text="", mission=mission)
    return hashlib.sha256(msgspec.json.encode(played)).hexdigest()[:8]


def is_fair(record: Record, scenario: Scenario, battles: int) -> bool:
    """Prints its figures. An uneven mission passes if it warns the players of that."""
    assert scenario.mission is not None
    outcomes = [record.outcome(scenario, seed) for seed in range(battles)]
    draws = mean(each.winner is None for each in outcomes)
    first = mean(each.score(each.first) for each in outcomes)
    red = mean(each.score("red") for each in outcomes)
    is_even = draws <= MOST_DRAWS and max(first, 1 - first, red, 1 - red) <= MOST_FOR_A_ROLE
    role = "first army" if scenario.mission.attacker == "nobody" else "attacker"
    verdict = "" if is_even else ": uneven, and says so" if scenario.mission.caution else ": UNEVEN"
    print(f"  {scenario.name}: {draws:.0%} of {battles} drawn, {role} {first:.0%}, Red {red:.0%}{verdict}", flush=True)
    return is_even or bool(scenario.mission.caution)


def beats_the_drill(record: Record, scenarios: Sequence[Scenario], duels: int) -> bool:
    """The bots fight each seed twice, changing sides."""
    seeds = range(math.ceil(duels / len(scenarios) / 2))
    scores = []
    for scenario in scenarios:
        own = [record.outcome(scenario, seed, side).score(other(side)) for seed in seeds for side in SIDES]
        print(f"  {scenario.name}: the tactician scored {sum(own):g} of {len(own)} against the drill", flush=True)
        scores += own
    found = share(sum(scores), len(scores))
    low, high = found.interval
    print(f"  Against the drill: {found.value:.1%} of {len(scores)} (95%: {low:.0%} to {high:.0%})", flush=True)
    return found.value >= LEAST_AGAINST_DRILL


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("names", nargs="*", help="rule sets or missions; all of them by default")
    parser.add_argument("--battles", type=int, default=100, help="between two tacticians, for each mission")
    parser.add_argument("--duels", type=int, default=200, help="against the drill, for each rule set")
    parser.add_argument("--record", type=Path, default=Path(tempfile.gettempdir(), "wartable-missions.jsonl"))
    given = parser.parse_args()
    record = Record(given.record)
    passed = []
    for ruleset in all_rulesets():
        written = [scenario for scenario in ruleset.scenarios if scenario.mission and scenario.mission.armies]
        if chosen := [each for each in written if not given.names or {ruleset.name, each.name} & set(given.names)]:
            print(ruleset.title, flush=True)
            passed += [beats_the_drill(record, chosen, given.duels)] if given.duels else []
            passed += [is_fair(record, scenario, given.battles) for scenario in chosen if given.battles]
    if not passed:
        sys.exit("There was nothing to measure. Check the names.")
    sys.exit(0 if all(passed) else "Some figures miss their limits.")


if __name__ == "__main__":
    main()
