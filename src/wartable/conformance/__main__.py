"""Runs the conformance kit from the command line."""

import sys

from wartable.conformance import ConformanceError, check_ruleset
from wartable.errors import WartableError
from wartable.rulesets import find_ruleset

if len(sys.argv) not in (2, 3) or not all(count.isdecimal() for count in sys.argv[2:]):
    sys.exit("Usage: python -m wartable.conformance RULE_SET [BATTLES]")
try:
    findings = check_ruleset(find_ruleset(sys.argv[1]), *map(int, sys.argv[2:]))  # type: ignore[arg-type]
except (ConformanceError, WartableError) as error:
    sys.exit(str(error))
print(f"Passed: {findings.battles} battles, {findings.prompts} prompts, {len(findings.mechanics)} different rolls.")
