"""Special rules as army lists write them."""

import re
from collections.abc import Iterable

from wartable.engine.army import MOST_MODELS, Special
from wartable.engine.modifiers import Held
from wartable.engine.rules import Reason
from wartable.engine.ruleset import RuleSet
from wartable.errors import ArmyError

_SPECIAL = re.compile(r"(?:(\d{1,4}) ?[x\u00d7] )?([^()]*[^() ]) ?(?:\( ?\+?(\d{1,3}) ?\))?", re.IGNORECASE)


def parse_special(text: str) -> Special:
    """`Name`, `Name(3)` or `Name(+3)`, perhaps after a count: `2x Name`."""
    match = _SPECIAL.fullmatch(" ".join(text.split()))
    if match is None:
        raise ArmyError(f"{text} is not a special rule: write each one by itself, like Name or Name(3).")
    count, name, rating = match.groups()
    if count and not 1 <= int(count) <= MOST_MODELS:
        raise ArmyError(f"{text}: the count must be from 1 to {MOST_MODELS}.")
    return Special(name, int(rating) if rating else None, int(count) if count else None)


def held(ruleset: RuleSet, specials: Iterable[Special]) -> tuple[Held, ...]:
    return tuple((ruleset.rule(special.name), special.rating) for special in specials)


def labels(specials: Iterable[Special]) -> tuple[Reason, ...]:
    return tuple(Reason(special.name, str(special)) for special in specials)
