"""Battles between random legal armies, with random options, scenarios and bots, under the referee's checks."""

from random import Random

from wartable.battles.opening import opening_state
from wartable.bots import BOTS
from wartable.conformance.findings import Findings
from wartable.conformance.recruiting import random_army
from wartable.conformance.refereeing import referee
from wartable.rulesets import find_ruleset


def soak_battle(rules: str, number: int) -> str | None:
    """What went wrong in the battle of that number, if anything did."""
    ruleset = find_ruleset(rules)
    random = Random(number)
    options = {option.name: random.choice(option.values) for option in ruleset.options}
    edition = random.choice([*ruleset.editions] or [""])
    options |= {"edition": edition} if edition else {}
    try:
        red, blue = (random_army(rules, random, edition, options) for _ in range(2))
        state = opening_state(red, blue, random.choice(ruleset.scenarios).name, options, number)
        referee(state, (random.choice(list(BOTS)), random.choice(list(BOTS))), number, Findings())
    except Exception as error:
        return f"{rules}, battle {number}: {type(error).__name__}: {error}"
    return None
