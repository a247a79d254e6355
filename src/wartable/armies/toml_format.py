"""Our own army format."""

import re
from collections.abc import Sequence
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


def recognises(text: str) -> bool:
    return _OURS.search(text) is not None


def read(text: str, packs: Sequence[Pack]) -> Army:
    return from_table(parse(text), packs, text)


def from_table(table: dict[str, Any], packs: Sequence[Pack], text: str = "") -> Army:
    """`text` is what the table was parsed from, for line numbers."""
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
        army: Army = read_record(ruleset, table, ruleset.army_type)
    except FieldError as error:
        raise ArmyError(f"{where(text, table, error.place)}{error}") from None
    return _linked(replace(army, rules=ruleset.name, edition=edition, notices=notices))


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
