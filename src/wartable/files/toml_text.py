"""Parses TOML as people type it, and finds the line that a mistake is on."""

import re
import tomllib
from typing import Any

from wartable.errors import ArmyError
from wartable.files.fields import Place

_TOML_LINE = re.compile(r"\s*(?:[\w-]+\s*=|\[|#|$)")
_TYPOGRAPHY = str.maketrans({"\u201c": '"', "\u201d": '"', "\u201e": '"', "\xa0": " ", "\u202f": " "})


def parse(text: str) -> dict[str, Any]:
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
        name = re.escape(str(step)).replace("_", "[-_]")
        headers = list(re.finditer(rf"\[\[ ?{name} ?\]\]", text, re.IGNORECASE)) if not start else []
        key = re.compile(rf"(?:^|[{{,.[])[ \t]*\"?({name})\"? *[=.\]]", re.MULTILINE | re.IGNORECASE)
        if isinstance(following, int) and following < len(headers):
            start = headers[following].end()
        elif isinstance(step, str) and (found := key.search(text, start)):
            start = found.start(1)
            if isinstance(following, int):
                break
    return text.count("\n", 0, start) + 1 if place else None
