"""Battles between random legal armies, with random options and scenarios: under the referee, or on a real table."""

from collections.abc import Callable
from random import Random

from wartable.armies.stock import stock_armies
from wartable.bots import BOTS
from wartable.conformance.findings import ConformanceError, Findings
from wartable.conformance.real_table import Match, at_random, differences, on_both_tables
from wartable.conformance.recruiting import random_army
from wartable.conformance.refereeing import referee
from wartable.rulesets import find_ruleset

BUNDLED_EVERY = 10
"""On a real table, one battle in so many is between bundled armies, which are larger and so slower."""

Trial = Callable[[Match, Random], object]


def _refereed(match: Match, random: Random) -> None:
    referee(match.opening(real=False), (random.choice(list(BOTS)), random.choice(list(BOTS))), match.seed, Findings())


def _repeated(match: Match, random: Random) -> None:
    if found := differences(*on_both_tables(match, random.choice(("drill", "tactician")))):
        raise ConformanceError("; ".join(found))


def _contradicted(match: Match, random: Random) -> None:
    if at_random(match, random.choice((None, "red", "blue"))).affairs.result is None:
        raise ConformanceError("It ended with no result.")


TRIALS: dict[str, Trial] = {"refereed": _refereed, "repeated": _repeated, "contradicted": _contradicted}


def random_match(rules: str, number: int, random: Random, *, bundled: bool = False) -> Match:
    ruleset = find_ruleset(rules)
    options = {option.name: random.choice(option.values) for option in ruleset.options}
    edition = random.choice([*ruleset.editions] or [""])
    options |= {"edition": edition} if edition else {}
    if bundled:
        red, blue = random.choices(stock_armies(rules), k=2)
        options = {}
    else:
        red, blue = (random_army(rules, random, edition, options) for _ in range(2))
    return Match(red, blue, number, random.choice(ruleset.scenarios).name, options)


def soak_battle(rules: str, number: int, trial: str = "refereed") -> str | None:
    """What went wrong in the battle of that number, if anything did."""
    random = Random(number)
    try:
        bundled = trial != "refereed" and number % BUNDLED_EVERY == 0
        TRIALS[trial](random_match(rules, number, random, bundled=bundled), random)
    except Exception as error:
        return f"{rules}, battle {number}: {type(error).__name__}: {error}"
    return None
