"""Special rules and numbers as army lists write them."""

import re
from collections.abc import Iterable

from wartable.engine.army import MOST_MODELS, Special
from wartable.engine.modifiers import Held
from wartable.engine.rules import Reason
from wartable.engine.ruleset import RuleSet
from wartable.errors import ArmyError

_SPECIAL = re.compile(r"(?:(\d{1,4}) ?[x\u00d7] )?([^()]*[^() ]) ?(?:\( ?\+?(\d{1,3}) ?\))?", re.IGNORECASE)

GROUPED_DIGITS = r"(?:[1-9]\d{0,2}(?:[, '\u2019]\d{3}){1,2}|[1-9]\d?\.\d{3})"
"""Thousands as different countries write them: 1,500, 1.500, 1 500 and 1'500."""

_NUMBER = re.compile(
    rf"(?:(?P<grouped>{GROUPED_DIGITS})|(?P<plain>[-+]?\d{{1,12}}(?:\.\d+|,\d\d?)?))"
    r" ?(?:\+|\"|\u2033|\u201d|''|in|mm|pts?|points)?",
    re.IGNORECASE,
)


def parse_number(text: str, *, whole: bool = True) -> float | None:
    """`02`, `4+`, `24"`, `12,5` or `1,500pts`. `1.500` is in thousands only where a `whole` number is due."""
    match = _NUMBER.fullmatch(" ".join(text.replace("\u2212", "-").split()))
    if match is None:
        return None
    if match["grouped"] and (whole or "." not in match["grouped"]):
        return float(re.sub(r"\D", "", match["grouped"]))
    return float((match["plain"] or match["grouped"]).replace(",", "."))


def at_commas(text: str) -> list[str]:
    """The parts of `Hero, Tough(3)`. A comma inside brackets parts nothing."""
    return [part.strip() for part in re.findall(r"(?:\([^()]*\)|[^,;])+", text) if part.strip()]


def parse_special(text: str) -> Special:
    """`Name`, `Name(3)` or `Name(+3)`, perhaps after a count: `2x Name`."""
    match = _SPECIAL.fullmatch(" ".join(text.split()))
    if match is None:
        raise ArmyError(f"{text} is not a special rule: write each one by itself, like Name or Name(3).")
    count, name, rating = match.groups()
    if count and not 1 <= int(count) <= MOST_MODELS:
        raise ArmyError(f"{text}: the count must be from 1 to {MOST_MODELS}.")
    return Special(name, int(rating) if rating else None, int(count) if count else None)


def can_be_written(special: Special) -> bool:
    """Whether an army file would read it back as it is."""
    written = str(special)
    fits = len(written) <= 200 and at_commas(written) == [written] and _SPECIAL.fullmatch(written)
    return bool(fits) and not re.match(r"\d+ ?[x\u00d7] ", special.name, re.I) and parse_special(written) == special


def held(ruleset: RuleSet, specials: Iterable[Special]) -> tuple[Held, ...]:
    return tuple((ruleset.rule(special.name), special.rating) for special in specials)


def labels(specials: Iterable[Special]) -> tuple[Reason, ...]:
    return tuple(Reason(special.name, str(special)) for special in specials)
