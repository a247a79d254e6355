"""Our own army format."""

import re
import tomllib
from typing import Any

from msgspec.structs import replace

from wartable.armies.fields import FieldError, Place, read_record
from wartable.engine.army import Army, distinct
from wartable.engine.ruleset import RuleSet
from wartable.errors import ArmyError, SetupError, suggestion
from wartable.rulesets import all_rulesets, find_ruleset

VERSION = 1
"""Files may state it as `format`; one that does not is version 1."""

_OURS = re.compile(r"^[^\S\n]*(?:rules[^\S\n]*=|\[\[[^\S\n]*units?[^\S\n]*\]\])", re.IGNORECASE | re.MULTILINE)
_TOML_LINE = re.compile(r"\s*(?:[\w-]+\s*=|\[|#|$)")
_TYPOGRAPHY = str.maketrans({"\u201c": '"', "\u201d": '"', "\u201e": '"', "\xa0": " ", "\u202f": " "})


def recognises(text: str) -> bool:
    return _OURS.search(text) is not None


def read(text: str) -> tuple[RuleSet, Army]:
    table = _parse(text)
    keys = {key.casefold(): key for key in table}
    version = table.pop(keys.get("format", ""), VERSION)
    if version != VERSION:
        raise ArmyError(f"it is in army format {version}, and this Wartable reads format {VERSION}. Upgrade Wartable.")
    if "rules" not in keys:
        raise ArmyError(f'it does not name its rule set. Start it with a line like: rules = "{all_rulesets()[0].name}"')
    try:
        ruleset = find_ruleset(str(table[keys["rules"]]))
    except SetupError as error:
        raise ArmyError(str(error)) from None
    try:
        army: Army = read_record(ruleset, table, ruleset.army_type)
    except FieldError as error:
        raise ArmyError(f"{_where(text, table, error.place)}{error}") from None
    return ruleset, _linked(replace(army, rules=ruleset.name))


def _parse(text: str) -> dict[str, Any]:
    try:
        try:
            return tomllib.loads(text)
        except tomllib.TOMLDecodeError:
            return tomllib.loads(_repaired(text))
    except RecursionError:
        raise ArmyError("its brackets are nested too deeply.") from None
    except ValueError as error:
        raise ArmyError(f"it is not valid TOML: {error}. Look there for a missing quote, comma or bracket.") from None


def _repaired(text: str) -> str:
    """Without a title, a code fence, or a word processor's changes. Every line keeps its number."""
    lines = text.translate(_TYPOGRAPHY).split("\n")
    fences = [index for index, line in enumerate(lines) if line.lstrip().startswith("```")]
    start = next((i for i, line in enumerate(lines) if line.strip() and _TOML_LINE.match(line)), 0)
    end = next((index for index in fences if index > start), len(lines))
    kept = "\n".join([""] * start + lines[start:end])
    kept = re.sub(r"= ?(true|false)\b", lambda match: match[0].lower(), kept, flags=re.IGNORECASE)
    kept = re.sub(r"\[\[ ?(\w+) ?\]\]", lambda match: match[0].lower(), kept)
    return re.sub(r"= ?(\d)\+", r"= \1", kept)


def _where(text: str, table: dict[str, Any], place: Place) -> str:
    """A place in words, with its line as near as a search finds it: `line 9, Spearmen, quality: `."""
    words: list[str] = []
    value: Any = table
    for depth, step in enumerate(place):
        value = value if isinstance(step, int) and not isinstance(value, list) else value[step]
        if isinstance(step, str):
            words.append(step)
        elif isinstance(value, dict):
            name = next((str(item) for key, item in value.items() if key.casefold() == "name"), None)
            words[-1] = name[:60] if name else f"{place[depth - 1]} {step + 1}"
    if line := _line(text, place):
        words.insert(0, f"line {line}")
    return f"{', '.join(words)}: " if words else ""


def _line(text: str, place: Place) -> int | None:
    start, rest = 0, place
    if len(place) > 1 and isinstance(place[1], int):
        headers = list(re.finditer(rf"\[\[ ?{re.escape(str(place[0]))} ?\]\]", text, re.IGNORECASE))
        if place[1] >= len(headers):
            return None
        start, rest = headers[place[1]].start(), place[2:]
    if rest and (key := re.compile(rf"^[ \t]*{re.escape(str(rest[0]))} *=", re.MULTILINE).search(text, start)):
        start = key.start()
    return text.count("\n", 0, start) + 1 if place else None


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
