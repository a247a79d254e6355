"""Turns a file's bytes into text, however it was saved."""

import math
import re
from contextlib import suppress
from typing import NamedTuple

from charset_normalizer import from_bytes

from wartable.errors import ArmyError

LARGEST_FILE = 20_000_000

_UNICODE = ("utf_8", "utf_16", "utf_16_le", "utf_16_be")
_CODE_PAGES = {"cp1252": "Windows-1252 (Western European)", "cp1251": "Windows-1251 (Cyrillic)"}
_PAGE = 1000
_PLAIN_STRETCH = re.compile(rb"(?<=[ -~\s]{6})(?:[ -~\s]{2}(?=[ -~\s]{6}))++")
_LINE_ENDS = re.compile("\r\n?|[\x85\u2028\u2029]")
_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u200b\u200e\u200f\u202a-\u202e\u2066-\u2069\ufeff\ud800-\udfff]")


class Decoded(NamedTuple):
    """A file's text, with a notice if its encoding had to be guessed."""

    text: str
    notices: tuple[str, ...] = ()


def decoded(data: bytes) -> Decoded:
    if len(data) > LARGEST_FILE:
        raise ArmyError("it is over 20 MB, which is far more than any army list.")
    if b"\0" not in data:
        with suppress(UnicodeDecodeError):
            return Decoded(data.decode("utf-8-sig"))
    # charset-normalizer expects a page of prose, and a list is mostly ASCII. So it is shown only the stretches
    # around the other bytes, repeated to fill a page.
    sample = _PLAIN_STRETCH.sub(b"", data)
    sample *= 1 + _PAGE // (1 + len(sample))
    readings = from_bytes(
        sample, cp_isolation=[*_UNICODE, *_CODE_PAGES], threshold=math.inf, preemptive_behaviour=False
    )
    reading = readings.best()
    if reading is None:
        raise ArmyError("it is not text. Give an army list saved as a text file.")
    text = data.decode(reading.encoding, errors="replace").removeprefix("\ufeff")
    if reading.encoding not in _CODE_PAGES:
        return Decoded(text)
    title = next(title for page, title in _CODE_PAGES.items() if page in reading.could_be_from_charset)
    guess = f"The file's encoding was guessed to be {title}."
    return Decoded(text, (f"{guess} If a name looks wrong, save the file as UTF-8.",))


def decode(data: bytes) -> str:
    return decoded(data).text


def tidy(text: str) -> str:
    """One kind of line end, and no characters that steer a terminal or reverse the text after them."""
    return _CONTROLS.sub("", _LINE_ENDS.sub("\n", text))


def one_line(text: str) -> str:
    return " ".join(tidy(text).split())
