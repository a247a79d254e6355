"""Parses TOML as people type it, and finds the line that a mistake is on."""

import json
import re
import tomllib
from typing import Any

from wartable.errors import ArmyError
from wartable.files.fields import Place, folded
from wartable.toolkit.lists import GROUPED_DIGITS

_TOML_LINE = re.compile(r"\s*(?:[\w-]+\s*=|\[|#|$)")
_SPACES = str.maketrans({"\xa0": " ", "\u202f": " ", "\u2009": " "})
_DOUBLE = '"\u201c\u201d\u201e\u00ab\u00bb'
_SINGLE = "'\u2018\u2019\u201a"
_VALUE_ENDS = r"(?= *(?:[,\]}#=]|$))"
_QUOTED = re.compile(
    r'"""(?s:.*?)(?:"""|\Z)'
    rf"|[{_DOUBLE}](?P<double>(?:\\.|[^\\\n])*?)[{_DOUBLE}]{_VALUE_ENDS}"
    rf"|[{_SINGLE}](?P<single>.*?)[{_SINGLE}]{_VALUE_ENDS}"
    rf"|[#{_DOUBLE}{_SINGLE}].*",
    re.MULTILINE,
)
_HEADER = re.compile(r"^[^\S\n]*(?P<open>\[\[?) *(?P<name>[\w-]+)(?P<inner>(?:\.[\w-]+)*) *(?=\])", re.MULTILINE)
_NAME = re.compile(r'^[^\S\n]*"?name"?[^\S\n]*=[^\S\n]*(?:"""(?s:.*?)""")?.*', re.IGNORECASE | re.MULTILINE)
_RULES = re.compile(r'^[^\S\n]*"?rules"?[^\S\n]*=.*', re.IGNORECASE | re.MULTILINE)
_LIST = re.compile(r" *\[")
_BRACKET = re.compile(r'"(?:[^"\\\n]|\\.)*+"|#.*|[\[\]{}]')
_SINGULARS = {"units": "unit", "spells": "spell", "rules": "rule", "troops": "troop", "scenarios": "scenario"}
_POINTS = re.compile(rf"^([^\S\n]*(?:points|limit) *= *)({GROUPED_DIGITS})(?= *(?:#|$))", re.IGNORECASE | re.MULTILINE)


def parse(text: str) -> dict[str, Any]:
    # TOML would take `limit = 2.000` for 2.
    text = _POINTS.sub(lambda match: match[1] + re.sub(r"\D", "", match[2]), _with_alike_headers(text))
    try:
        try:
            return _merged(tomllib.loads(text))
        except tomllib.TOMLDecodeError:
            return _merged(tomllib.loads(_repaired(text)))
    except RecursionError:
        raise ArmyError("its brackets are nested too deeply.") from None
    except ValueError as error:
        raise ArmyError(f"it is not valid TOML: {error}. Look there for a missing quote, comma or bracket.") from None


def _with_alike_headers(text: str) -> str:
    """`[[Unit]]`, `[[units]]` and `[[unit]]` make one list, in the order that they were written."""

    def usual(name: str) -> str:
        return _SINGULARS.get(name.casefold(), name.casefold())

    lists = {usual(match["name"]) for match in _HEADER.finditer(text) if match["open"] == "[[" and not match["inner"]}

    def respelled(match: re.Match[str]) -> str:
        if usual(match["name"]) not in lists or (match["open"] == "[" and not match["inner"]):
            return match[0]
        return f"{match['open']}{usual(match['name'])}{match['inner'].casefold()}"

    return _HEADER.sub(respelled, text)


def _merged(table: dict[str, Any]) -> dict[str, Any]:
    """`[Unit-Prices]` and `[unit_prices]` make one table."""
    merged: dict[str, Any] = {}
    spellings: dict[str, str] = {}
    for key, value in table.items():
        first = spellings.setdefault(folded(key), key)
        earlier = merged.get(first)
        if isinstance(earlier, dict) and isinstance(value, dict):
            merged[first] = earlier | value
        elif isinstance(earlier, list) and isinstance(value, list):
            merged[first] = earlier + value
        else:
            merged[key] = value
    return merged


def _straightened(match: re.Match[str]) -> str:
    if match["double"] is not None:
        return f'"{match["double"]}"'
    if match["single"] is not None:
        return json.dumps(match["single"], ensure_ascii=False)
    return match[0]


def _repaired(text: str) -> str:
    """Drops a title and a code fence, and undoes a word processor's changes. Every line keeps its number."""
    lines = text.translate(_SPACES).split("\n")
    fences = [index for index, line in enumerate(lines) if line.lstrip().startswith("```")]
    start = next((i for i, line in enumerate(lines) if line.strip() and _TOML_LINE.match(line)), 0)
    end = next((index for index in fences if index > start), len(lines))
    kept = "\n".join([""] * start + lines[start:end])
    kept = re.sub(r"= ?(true|false)\b", lambda match: match[0].lower(), kept, flags=re.IGNORECASE)
    kept = _QUOTED.sub(_straightened, kept)
    return re.sub(r"= ?(\d)\+", r"= \1", kept)


def renamed(text: str, name: str) -> str:
    """An army's or a pack's file with another `name`, and nothing else changed."""
    first_table = _HEADER.search(text)
    heading = text[: first_table.start()] if first_table else text
    line = f"name = {json.dumps(name, ensure_ascii=False)}"
    changed, found = _NAME.subn(lambda _: line, heading, count=1)
    if not found:
        changed = _RULES.sub(lambda rules: f"{rules[0]}\n{line}", heading, count=1)
    return changed + text[len(heading) :]


def where(text: str, table: dict[str, Any], place: Place) -> str:
    """A place in words, with its line as near as a search finds it: `line 9, Spearmen, quality: `."""
    words: list[str] = []
    value: Any = table
    for depth, step in enumerate(place):
        if isinstance(value, dict):
            value = value.get(step, value if isinstance(step, int) else None)
        elif isinstance(value, list) and isinstance(step, int):
            value = value[step]
        if isinstance(step, str):
            words.append(step)
        elif isinstance(value, dict):
            name = next((str(item) for key, item in value.items() if key.casefold() == "name"), None)
            words[-1] = name[:60] if name else f"{place[depth - 1]} {step + 1}"
    if text and (line := _line(text, place)):
        words.insert(0, f"line {line}")
    return f"{', '.join(words)}: " if words else ""


def _line(text: str, place: Place) -> int | None:
    start = 0
    for step, following in zip(place, (*place[1:], None), strict=False):
        if isinstance(step, int):
            continue
        name = re.escape(step).replace("_", "[-_]")
        header = re.compile(rf"\[\[ ?(?:[\w-]+\.){'+' if start else '{0}'}{name}s? ?\]\]", re.IGNORECASE)
        key = re.compile(rf"(?:^|[{{,.[])[ \t]*\"?({name})\"? *[=.\]]", re.MULTILINE | re.IGNORECASE)
        headers = list(header.finditer(text, start))
        found = key.search(text, start)
        listed_inline = start and found and headers and found.start(1) < headers[0].start()
        if isinstance(following, int) and following < len(headers) and not listed_inline:
            start = headers[following].end()
        elif found and isinstance(following, int):
            tables = _inline_tables(text, found.end())
            if following >= len(tables):
                start = found.start(1)
                break
            start = tables[following]
        elif found:
            start = found.start(1)
    return text.count("\n", 0, start) + 1 if place else None


def _inline_tables(text: str, start: int) -> list[int]:
    """Where each table begins, in the list that is written from `start`."""
    starts: list[int] = []
    depth = 0
    if not _LIST.match(text, start):
        return starts
    for token in _BRACKET.finditer(text, start):
        if token[0] == "{" and depth == 1:
            starts.append(token.start())
        depth += (token[0] in ("[", "{")) - (token[0] in ("]", "}"))
        if not depth:
            break
    return starts
