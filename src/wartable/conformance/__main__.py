"""Runs the conformance kit from the command line."""

import argparse
import sys
from functools import partial

from wartable.analysis.workers import every_core, in_order
from wartable.conformance import ConformanceError, check_ruleset
from wartable.conformance.soak import soak_battle
from wartable.errors import WartableError
from wartable.rulesets import find_ruleset

parser = argparse.ArgumentParser("python -m wartable.conformance", description="Check a rule set by playing it.")
parser.add_argument("rule_set")
parser.add_argument("battles", type=int, nargs="?", default=24)
parser.add_argument("--soak", action="store_true", help="with random legal armies, options, scenarios and bots")
parser.add_argument(
    "--real",
    choices=("repeated", "contradicted"),
    help="soak a real table: repeat each battle with miniatures on a hidden table, or answer its questions at random",
)
parser.add_argument("--jobs", type=int, default=every_core(), help="how many processes soak")
given = parser.parse_args()
try:
    ruleset = find_ruleset(given.rule_set)
    if given.soak or given.real:
        battle = partial(soak_battle, ruleset.name, trial=given.real or "refereed")
        failures = 0
        for failure in filter(None, in_order(battle, given.battles, given.jobs)):
            print(failure, flush=True)
            failures += 1
        print(f"{ruleset.name}: {failures} of {given.battles} battles failed.")
        sys.exit(bool(failures))
    findings = check_ruleset(ruleset, given.battles)
except (ConformanceError, WartableError) as error:
    sys.exit(str(error))
played = f"{findings.battles} battles, {findings.prompts} prompts, {len(findings.mechanics)} different rolls"
print(f"Passed: {played}, and {findings.questions} questions about odds.")
