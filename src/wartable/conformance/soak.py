"""Fights a numbered battle of the soak's mix, on the screen's table or a real one, and says how it went."""

import traceback
from collections import Counter, deque
from collections.abc import Callable, Iterator, Sequence
from random import Random
from typing import NamedTuple

from wartable.conformance.findings import Findings
from wartable.conformance.mixing import Kind, random_kind, random_match
from wartable.conformance.real_table import Match, Tireless, against_drill, at_random, check_repeating
from wartable.conformance.refereeing import referee
from wartable.conformance.reloading import check_reloading
from wartable.engine.sides import SIDES
from wartable.rulesets import find_ruleset

_PLAIN_BOTS = ("drill", "tactician")
_BOTS = ("random", *_PLAIN_BOTS)


class Fought(NamedTuple):
    """If the battle went wrong, `failure` says how in a line, and `trace` says where."""

    kind: Kind
    failure: str = ""
    trace: str = ""


def _played(match: Match, random: Random) -> None:
    players = random.choice(_PLAIN_BOTS), random.choice(_PLAIN_BOTS)
    referee(match.opening(real=False), players, match.seed, Findings(), prompts=False)


def _refereed(match: Match, random: Random) -> None:
    players = random.choice(_BOTS), random.choice(_BOTS)
    referee(match.opening(real=False), players, match.seed, Findings())


def _strategist(match: Match, random: Random) -> None:
    red, blue = random.sample(("strategist", random.choice(_PLAIN_BOTS)), 2)
    referee(match.opening(real=False), (red, blue), match.seed, Findings(), prompts=False)


_TRIALS: dict[str, Callable[[Match, Random], object]] = {
    "played": _played,
    "refereed": _refereed,
    "strategist": _strategist,
    "reloaded": lambda match, _: check_reloading(match),
    "repeated": lambda match, random: check_repeating(match, random.choice(_PLAIN_BOTS)),
    "contradicted": lambda match, random: at_random(match, random.choice((None, *SIDES))),
    "opponent": lambda match, random: deque(against_drill(match, random.choice(SIDES), Tireless), maxlen=0),
}


def soak_battle(rules: str, number: int, trial: str | None = None) -> Fought:
    """The same number gives the same battle. A `trial` takes the place of the one that the number would have."""
    ruleset = find_ruleset(rules)
    random = Random(f"{rules} {number}")
    kind = random_kind(ruleset, random)
    kind = kind._replace(trial=trial or kind.trial)
    try:
        _TRIALS[kind.trial](random_match(ruleset, kind, number, random), random)
    except Exception as error:
        failure = f"{rules}, battle {number}, {kind.trial}: {type(error).__name__}: {error}"
        return Fought(kind, failure, traceback.format_exc())
    return Fought(kind)


def soak_from(first: int, rules: str, trial: str | None, count: int) -> Fought:
    """The battle that is so many into a run, counting from 1."""
    return soak_battle(rules, first + count - 1, trial)


def tally(kinds: Sequence[Kind]) -> Iterator[str]:
    """A line for each way in which battles differ, with how many there were of each kind."""
    for field in Kind._fields:
        counts = Counter(filter(None, (getattr(kind, field) for kind in kinds)))
        if counts:
            yield f"{field}: {', '.join(f'{count} {name}' for name, count in counts.most_common())}"
