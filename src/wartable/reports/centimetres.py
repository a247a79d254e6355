"""Rewrites the lengths in a text, which are in inches, as centimetres. The pages do the same in `lengths.js`."""

import re
from collections.abc import Iterable

_WRITTEN = re.compile(r"(?<![\w+-])(\d+(?:\.\d+)?) in\b(?! (?:all|an?|the|each|every|turn|reserve|melee|\d+)\b)")
_FIRST_OF_TWO = re.compile(r"(?<![\w+-])(\d+(?:\.\d+)?)(?= (?:by|to|or) \d+(?:\.\d+)? in\b(?! (?:all|an?|the)\b))")
_BONUS = re.compile(r"(?<=[+-])(\d+(?:\.\d+)?) in(?= (?:of|farther|more)\b)")
_ROLLED = re.compile(r"\b(\d*D\d+) in\b(?! (?:all|an?|the|each|every)\b)")


def _converted(inches: re.Match[str]) -> str:
    return f"{round(float(inches[1]) * 2.54, 1):g} cm"


def in_centimetres(text: str, names: Iterable[str] = ()) -> str:
    """The `names` are left as they were typed.

    >>> in_centimetres("On a table of 72 by 48 in, it rolled 7 in all and ran 6 in.")
    'On a table of 182.9 cm by 121.9 cm, it rolled 7 in all and ran 15.2 cm.'
    >>> in_centimetres("The 6 in heels gang ran 6 in.", ["The 6 in heels gang"])
    'The 6 in heels gang ran 15.2 cm.'
    """
    kept = sorted({name for name in names if in_centimetres(name) != name})
    if kept:
        return kept[0].join(in_centimetres(part, kept[1:]) for part in text.split(kept[0]))
    text = _FIRST_OF_TWO.sub(r"\1 in", text)
    text = _BONUS.sub(_converted, _WRITTEN.sub(_converted, text))
    return _ROLLED.sub("\\1 \N{MULTIPLICATION SIGN} 2.5 cm", text)
