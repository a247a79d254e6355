"""Runs the conformance kit, or the soak, from the command line."""

import argparse
import sys
from functools import partial

from wartable.analysis.workers import every_core, in_order
from wartable.conformance import ConformanceError, check_ruleset
from wartable.conformance.mixing import TRIALS
from wartable.conformance.soak import soak_from, tally
from wartable.errors import WartableError
from wartable.rulesets import find_ruleset


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser("python -m wartable.conformance", description="Check a rule set by playing it.")
    parser.add_argument("rule_set")
    parser.add_argument("battles", type=int, nargs="?", default=24)
    parser.add_argument("--soak", action="store_true", help="with a mix of armies, missions, packs, bots and tables")
    parser.add_argument("--first", type=int, metavar="NUMBER", help="soak from the battle of this number")
    parser.add_argument("--trial", choices=TRIALS, help="soak with every battle tried in this one way")
    parser.add_argument("--jobs", type=int, default=every_core(), help="how many processes soak")
    return parser


def _soak(rules: str, given: argparse.Namespace) -> int:
    """Returns how many battles failed. A battle that is fought alone shows where it failed, too."""
    kinds = []
    failures = 0
    first = 1 if given.first is None else given.first
    for fought in in_order(partial(soak_from, first, rules, given.trial), given.battles, given.jobs):
        kinds.append(fought.kind)
        if fought.failure:
            failures += 1
            print(fought.trace if given.battles == 1 else fought.failure, flush=True)
    print(*tally(kinds), f"{rules}: {failures} of {len(kinds)} battles failed.", sep="\n")
    return failures


def main() -> None:
    given = _parser().parse_args()
    try:
        ruleset = find_ruleset(given.rule_set)
        if given.soak or given.trial or given.first is not None:
            sys.exit(bool(_soak(ruleset.name, given)))
        findings = check_ruleset(ruleset, given.battles)
    except (ConformanceError, WartableError) as error:
        sys.exit(str(error))
    played = f"{findings.battles} battles, {findings.prompts} prompts, {len(findings.mechanics)} different rolls"
    print(f"Passed: {played}, and {findings.questions} questions about odds.")


if __name__ == "__main__":
    main()
