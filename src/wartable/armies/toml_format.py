"""Our own army format."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import Any

from msgspec.structs import replace

from wartable.engine.army import Army, Pack, distinct
from wartable.errors import ArmyError, SetupError, suggestion
from wartable.files.fields import FieldError, read_record
from wartable.files.toml_text import parse, where
from wartable.packs import editions, rules_under
from wartable.rulesets import all_rulesets, find_ruleset

VERSION = 1
"""Files may state it as `format`; one that does not is version 1."""

_OURS = re.compile(r"^[^\S\n]*(?:rules[^\S\n]*=|\[\[[^\S\n]*units?[^\S\n]*\]\])", re.IGNORECASE | re.MULTILINE)
_REMARKS = re.compile(r"((?:# \S.*\n)+)(?<=\.\n)format = 1\nrules = ")
"""Release 1.0 wrote an army's assumptions as comments above these two lines, wrapped at this width:"""
_REMARK_WIDTH = 116


def recognises(text: str) -> bool:
    return _OURS.search(text) is not None


def read(text: str, packs: Sequence[Pack], *, forgiving: bool = False) -> Army:
    table = parse(text)
    if remarks := _REMARKS.match(text):
        table.setdefault("assumptions", _unwrapped(remarks[1]))
    return from_table(table, packs, text, forgiving=forgiving)


def _unwrapped(comments: str) -> list[str]:
    """A line ends an assumption if it ends a sentence, or had room for the next word."""
    lines = [line.removeprefix("# ") for line in comments.splitlines()]
    found = lines[:1]
    for before, line in pairwise(lines):
        if before.endswith(".") and (len(before) + 1 + len(line.split()[0]) <= _REMARK_WIDTH or line[0].isupper()):
            found.append(line)
        else:
            found[-1] += line if before.endswith("-") else f" {line}"
    return found


def _names_in(value: Any, key: str = "") -> Iterator[str]:
    """Every rule and spell that a parsed file names."""
    if isinstance(value, dict):
        for inner, item in value.items():
            yield from _names_in(item, inner)
    elif isinstance(value, list):
        for item in value:
            yield from _names_in(item, key)
    elif isinstance(value, str) and key in ("special", "spells", "grants"):
        yield re.sub(r"^\d+x |\(\d+\)$", "", value)


def from_table(table: dict[str, Any], packs: Sequence[Pack], text: str = "", *, forgiving: bool = False) -> Army:
    """`text` is what the table was parsed from, for line numbers. If `forgiving`, any unknown rule is a house rule."""
    keys = {key.casefold(): key for key in table}
    version = table.pop(keys.get("format", ""), VERSION)
    if str(version).strip() not in (str(VERSION), f"{VERSION}.0"):
        raise ArmyError(f"it is in army format {version}, and this Wartable reads format {VERSION}. Upgrade Wartable.")
    if "rules" not in keys:
        raise ArmyError(f'it does not name its rule set. Start it with a line like: rules = "{all_rulesets()[0].name}"')
    try:
        base = find_ruleset(str(table[keys["rules"]]))
    except SetupError as error:
        raise ArmyError(str(error)) from None
    edition, notices = editions.nearest(base, str(table.get(keys.get("edition", ""), "")))
    ruleset = rules_under(base.name, packs, edition)
    try:
        key = next((key for key in table if key.casefold().replace("-", "_") == "house_rules"), "")
        house_rules = read_record(ruleset, table.get(key, []), tuple[str, ...], (key,))
        if forgiving:
            house_rules = (*house_rules, *_names_in(table))
        army: Army = read_record(ruleset, table, ruleset.army_type, house_rules=house_rules)
    except FieldError as error:
        raise ArmyError(f"{where(text, table, error.place)}{error}") from None
    army = replace(army, rules=ruleset.name, edition=edition, house_rules=house_rules)
    return _linked(assuming(army, (*army.assumptions, *notices)))


def assuming(army: Army, assumptions: Iterable[str]) -> Army:
    unique = tuple(dict.fromkeys(assumptions))
    return replace(army, assumptions=unique, notices=unique)


def _linked(army: Army) -> Army:
    """With repeated names told apart, and each `joins` spelled as its unit is."""
    names = distinct(profile.name for profile in army.units)
    known = {name.casefold(): name for name in names}
    units = []
    for name, profile in zip(names, army.units, strict=True):
        if profile.joins and profile.joins.casefold() not in known:
            raise ArmyError(
                f"{name} joins {profile.joins}, which is not in the list: {suggestion(profile.joins, names)}"
            )
        units.append(replace(profile, name=name, joins=profile.joins and known[profile.joins.casefold()]))
    return replace(army, units=tuple(units))
