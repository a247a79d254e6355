"""The two sides of a battle."""

from typing import Literal

Side = Literal["red", "blue"]

SIDES: tuple[Side, Side] = ("red", "blue")


def other(side: Side) -> Side:
    return "blue" if side == "red" else "red"
