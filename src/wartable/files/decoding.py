"""Turns a file's bytes into text, however it was saved."""

import codecs
import re

from charset_normalizer import from_bytes

from wartable.errors import ArmyError

LARGEST_FILE = 20_000_000

_MARKS = ((codecs.BOM_UTF8, "utf-8-sig"), (codecs.BOM_UTF16_LE, "utf-16"), (codecs.BOM_UTF16_BE, "utf-16"))
_LINE_ENDS = re.compile("\r\n?|[\x85\u2028\u2029]")
_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ufeff\ud800-\udfff]")


def decode(data: bytes) -> str:
    if len(data) > LARGEST_FILE:
        raise ArmyError("it is over 20 MB, which is far more than any army list.")
    for encoding in _likely_encodings(data):
        try:
            return data.decode(encoding)
        except UnicodeDecodeError:
            continue
    guess = from_bytes(data[:100_000]).best()
    if guess is None:
        raise ArmyError("it is not text. Give an army list saved as a text file.")
    return data.decode(guess.encoding, errors="replace")


def _likely_encodings(data: bytes) -> tuple[str, ...]:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return (encoding,)
    start = data[:1000]
    if 4 * start.count(0) > len(start):
        return ("utf-16-le" if start[1::2].count(0) > start[::2].count(0) else "utf-16-be",)
    return "utf-8", "cp1252"


def tidy(text: str) -> str:
    """One kind of line end, and no control characters to reach a terminal."""
    return _CONTROLS.sub("", _LINE_ENDS.sub("\n", text))
