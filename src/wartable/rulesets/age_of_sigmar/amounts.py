"""The numbers on a warscroll, which may be dice (`2D6`, `D3+1`) and may follow a damage table (`4/3/2`)."""

import re
from functools import lru_cache
from typing import NamedTuple

from wartable.errors import ArmyError

NOTHING = "-"
"""How a warscroll writes no Save, and no Rend."""

_AMOUNT = re.compile(r"(?:(\d{0,2})d([36])(?:\+(\d{1,2}))?|([-+]?\d{1,3})(?:\.0)?)(?:\+|\"|″|in)?", re.IGNORECASE)


class Amount(NamedTuple):
    """`plus`, and so many `dice` of 3 or 6 `sides`."""

    plus: int
    dice: int = 0
    sides: int = 6

    @property
    def mean(self) -> float:
        return self.plus + self.dice * (self.sides + 1) / 2

    @property
    def most(self) -> int:
        return self.plus + self.dice * self.sides

    def __str__(self) -> str:
        if not self.dice:
            return str(self.plus)
        dice = f"D{self.sides}" if self.dice == 1 else f"{self.dice}D{self.sides}"
        return f"{dice}{self.plus:+}" if self.plus else dice


@lru_cache(maxsize=1024)
def amount(text: str) -> Amount:
    """Reads one number or roll. A `+` or an inch mark after it is ignored.

    >>> str(amount("2d6")), amount("D3+1").mean, amount("4+").plus
    ('2D6', 3.0, 4)
    """
    match = _AMOUNT.fullmatch("".join(text.split()).replace("\u2212", "-").replace("\u2013", "-"))
    if match is None or (match[1] and not int(match[1])):
        raise ArmyError(f"{text} is not a number or a roll: write it like 2, D3, 2D6 or D6+1.")
    count, sides, bonus, number = match.groups()
    return Amount(int(number)) if number else Amount(int(bonus or 0), int(count or 1), int(sides))


def in_band(value: str, band: int) -> str:
    """A value's entry for one band of the damage table. A single entry serves every band.

    >>> in_band("12/10/8", 1), in_band("D3", 1)
    ('10', 'D3')
    """
    entries = value.split("/")
    return entries[min(band, len(entries) - 1)]


class _Limits(NamedTuple):
    """`none` is what a dash stands for, where one is allowed."""

    least: int
    most: int
    dice: bool = False
    none: str = ""


_LIMITS = {
    "move": _Limits(0, 100, dice=True, none="0"),
    "wounds": _Limits(1, 200),
    "bravery": _Limits(1, 20),
    "save": _Limits(1, 7, none=NOTHING),
    "range": _Limits(0, 1000, dice=True),
    "attacks": _Limits(0, 200, dice=True),
    "hit": _Limits(1, 6),
    "wound": _Limits(1, 6),
    "rend": _Limits(-6, 0, none="0"),
    "damage": _Limits(0, 60, dice=True),
    "mortal_wounds": _Limits(0, 100, dice=True),
}


def spelled(key: str, written: str, bands: int) -> str:
    """A characteristic, checked and written in the usual way."""
    entries = [entry.strip() for entry in written.split("/")]
    limits = _LIMITS[key]
    found = []
    if len(entries) not in (1, bands):
        raise ArmyError(f"{key} has {len(entries)} values, and the damage table's bands number {bands}.")
    for entry in entries:
        if limits.none and entry in (NOTHING, "\u2013", "\u2014"):
            found.append(limits.none)
            continue
        value = amount(entry)
        if (value.dice and not limits.dice) or not limits.least <= value.plus <= value.most <= limits.most:
            raise ArmyError(
                f"{key} must be {'' if limits.dice else 'a number '}from {limits.least} to {limits.most}, not {entry}."
            )
        found.append(str(value))
    return "/".join(found)
