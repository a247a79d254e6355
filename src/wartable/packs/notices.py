"""Words about a pack: what it holds, its rules that do nothing, and its prices for units that are not there."""

import re
import textwrap
from collections.abc import Iterator, Mapping, Sequence
from difflib import get_close_matches
from functools import lru_cache
from typing import Any

from wartable.engine.army import Army, Pack, unnumbered
from wartable.engine.ruleset import RuleSet
from wartable.files.decoding import one_line
from wartable.files.fields import folded
from wartable.files.toml_text import parse

_WORDING = {"name", "text", "basis"}
_TERMS = {"shared", "single", "only_if", "price", "price_alone", "only", "takers", "on", "first", "schools", "radius"}
"""Keys that say who may have a rule, and when, but not what it does."""

_BY_UNIT = ("unit-prices", "price-changes")
_ALIKE = 0.8
_MOST_NAMED = 5


def contents(pack: Pack) -> str:
    parts = []
    for heading, value in parse(pack.text).items():
        if isinstance(value, list) and all(isinstance(entry, dict) for entry in value):
            parts += [one_line(str(item)) for entry in value for key, item in entry.items() if key.casefold() == "name"]
        elif isinstance(value, dict):
            parts.append(re.sub("[-_]", " ", heading.casefold()))
    return textwrap.shorten(", ".join(parts), 300, placeholder="…") or "It changes nothing."


def idle_rules(ruleset: RuleSet, table: Mapping[str, Any]) -> Iterator[str]:
    """`table` is a pack that has been checked, and `ruleset` is as it was before that pack."""
    written = set()
    for entry in (each for key, entries in table.items() if key.casefold() in ruleset.entries for each in entries):
        given = {key.strip().casefold().replace("-", "_"): value for key, value in entry.items()}
        name = one_line(str(given["name"]))
        if not ruleset.has(name) and name.casefold() not in written:
            if {key for key, value in given.items() if value} <= _WORDING | _TERMS:
                yield (
                    f"{name} has text and no effect, so it does nothing in play. "
                    'Give it effects, such as effects = ["to-hit +1"].'
                )
        elif "text" in given and given.keys() <= _WORDING:
            yield f"{name} has new text and no new effect, so it plays as before."
        written.add(name.casefold())


def about_packs(army: Army) -> Iterator[str]:
    for pack in army.packs:
        notices = (*pack.notices, *stray_prices(pack, [unit.name for unit in army.units]))
        yield from (f"{pack.name}: {notice}" for notice in notices)


def stem(name: str) -> str:
    """A name in lower case, without the number that a repeat gets."""
    return unnumbered(name).casefold()


def stray_prices(pack: Pack, units: Sequence[str]) -> Iterator[str]:
    """A price list may cover several armies, so a name is queried if it looks like a slip, or if none of them fits."""
    priced = _priced(pack)
    names = {stem(unit): unit for unit in reversed(units)}
    unpriced = [name for name in names if name not in priced]
    slips = 0
    for name in (name for name in priced if name not in names):
        if close := get_close_matches(name, unpriced, n=1, cutoff=_ALIKE):
            slips += 1
            yield f"No unit is called {priced[name]}, so its price is not used: did you mean {names[close[0]]}?"
    if priced and not slips and len(unpriced) == len(names):
        listed = " or ".join(list(priced.values())[:_MOST_NAMED])
        yield f"No unit is called {listed}, so none of its unit prices is used."


@lru_cache(maxsize=64)
def _priced(pack: Pack) -> dict[str, str]:
    tables = (table for key, table in parse(pack.text).items() if folded(key) in _BY_UNIT)
    return {one_line(name).casefold(): one_line(name) for table in tables for name in table}
