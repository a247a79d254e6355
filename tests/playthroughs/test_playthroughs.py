"""Seeded battles, recorded as a digest of every die, path and line. A change that only moves code leaves them alone.

After a change that is meant to alter play, record a set again: python -m tests.playthroughs.test_playthroughs SET
"""

import hashlib
import sys
from dataclasses import replace
from itertools import islice
from pathlib import Path
from random import Random

import msgspec
import pytest

from wartable.battles.opening import opening_state
from wartable.bots import find_bot
from wartable.conformance import matches
from wartable.conformance.recruiting import random_army
from wartable.dice.sources import SeededDice
from wartable.engine.position import play_out
from wartable.rulesets import find_ruleset

FOLDER = Path(__file__).parent
BOTS = [("tactician", "drill"), ("random", "tactician"), ("drill", "random")]
BUNDLED = 6
GENERATED = 18


def openings(rules):
    ruleset = find_ruleset(rules)
    ruleset = replace(ruleset, scenarios=[scenario for scenario in ruleset.scenarios if scenario.mission is None])
    for seed, (red, blue, scenario) in enumerate(islice(matches(ruleset), 1, 1 + BUNDLED)):
        yield seed, opening_state(red, blue, scenario, seed=seed)
    for seed in range(BUNDLED, BUNDLED + GENERATED):
        random = Random(seed)
        options = {option.name: random.choice(option.values) for option in ruleset.options}
        edition = random.choice([*ruleset.editions] or [""])
        options |= {"edition": edition} if edition else {}
        red, blue = (random_army(rules, random, edition, options) for _ in range(2))
        yield seed, opening_state(red, blue, random.choice(ruleset.scenarios).name, options, seed)


def played(rules):
    for seed, state in openings(rules):
        red, blue = BOTS[seed % len(BOTS)]
        events = play_out(state, SeededDice(seed), {"red": find_bot(red), "blue": find_bot(blue)})
        story = msgspec.json.encode([event.line() for event in events])
        digest = hashlib.sha256(story).hexdigest()[:12]
        yield f"{seed:2} {red} against {blue}: {len(events)} lines, {digest}. {state.affairs.result.text}"


@pytest.mark.long
@pytest.mark.parametrize("recording", sorted(FOLDER.glob("*.txt")), ids=lambda path: path.stem)
def test_seeded_battles_go_as_recorded(recording):
    assert list(played(recording.stem)) == recording.read_text(encoding="utf-8").splitlines()


if __name__ == "__main__":
    for name in sys.argv[1:]:
        (FOLDER / f"{name}.txt").write_text("".join(f"{line}\n" for line in played(name)), encoding="utf-8")
