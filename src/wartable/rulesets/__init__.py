"""Finds the installed rule sets. Each has a folder here, or lives in a package of its own."""

from functools import cache
from importlib.metadata import EntryPoint, entry_points

from wartable.engine.ruleset import RuleSet
from wartable.errors import SetupError, suggestion


@cache
def _installed() -> dict[str, EntryPoint]:
    return {point.name: point for point in sorted(entry_points(group="wartable.rulesets"), key=lambda p: p.name)}


@cache
def find_ruleset(name: str) -> RuleSet:
    point = _installed().get(name.strip().casefold().replace(" ", "-"))
    if point is None:
        raise SetupError(f"There is no rule set called {name}: {suggestion(name, _installed())}")
    ruleset: RuleSet = point.load()
    return ruleset


def all_rulesets() -> list[RuleSet]:
    return [find_ruleset(name) for name in _installed()]
