"""The checks that every rule set must pass, by random play with its bundled armies.

python -m wartable.conformance RULE_SET [BATTLES] [--soak [--first NUMBER] [--trial TRIAL]]
"""

from collections.abc import Iterator, Mapping
from itertools import cycle, islice, product

from wartable.armies.stock import stock_armies
from wartable.battles.opening import opening_state
from wartable.conformance.agreement import check_play_against_odds
from wartable.conformance.dice import check_agreement
from wartable.conformance.findings import ConformanceError, Findings
from wartable.conformance.real_table import Match
from wartable.conformance.refereeing import referee
from wartable.conformance.reloading import check_reloading
from wartable.engine.army import Army
from wartable.engine.ruleset import RuleSet

__all__ = ["ConformanceError", "check_ruleset"]

_PLAYERS = (
    ("random", "random"),
    ("random", "drill"),
    ("tactician", "random"),
    ("drill", "tactician"),
    ("drill", "random"),
)

OVERTIME = 10
"""While some rare rule has yet to take effect, play goes on, for up to this many times the battles asked for."""


def matches(ruleset: RuleSet) -> Iterator[tuple[Army, Army, str]]:
    """Every pair of bundled armies, and the scenarios in turn, without end."""
    armies = stock_armies(ruleset.name)
    pairs = [(armies[i], armies[(i + apart) % len(armies)]) for apart, i in product(range(len(armies)), repeat=2)]
    for index, (red, blue) in enumerate(cycle(pairs)):
        yield red, blue, ruleset.scenarios[(index + index // len(pairs)) % len(ruleset.scenarios)].name


def _reloaded_matches(ruleset: RuleSet) -> Iterator[tuple[Army, Army, str]]:
    """Each scenario once. The armies take turns against the smallest, which plays both sides once all have had one."""
    armies = stock_armies(ruleset.name)
    smallest = min(armies, key=lambda army: army.models)
    for index, scenario in enumerate(ruleset.scenarios):
        yield armies[index] if index < len(armies) else smallest, smallest, scenario.name


def check_ruleset(ruleset: RuleSet, battles: int = 24, options: Mapping[str, str] | None = None) -> Findings:
    """Raise `ConformanceError` at the first failure; it names the seed, which gives the same battle again."""
    findings = Findings()
    # A core rule with no effects of its own is the flow of play, which every battle shows.
    wanted = [rule.name for rule in ruleset.listed_rules if rule.kind != "core" or rule.effects]
    for seed, (red, blue, scenario) in enumerate(islice(matches(ruleset), OVERTIME * battles)):
        if seed >= battles and all(name in findings.cited for name in wanted):
            break
        referee(opening_state(red, blue, scenario, options, seed), _PLAYERS[seed % len(_PLAYERS)], seed, findings)
    if idle := [name for name in wanted if name not in findings.cited]:
        raise ConformanceError(f"In {findings.battles} battles, these rules never took effect: {', '.join(idle)}.")
    for seed, (red, blue, scenario) in enumerate(_reloaded_matches(ruleset)):
        check_reloading(Match(red, blue, seed, scenario, dict(options or {})))
    check_agreement(list(findings.mechanics))
    findings.questions = check_play_against_odds(ruleset)
    return findings
