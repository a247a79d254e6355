"""The opponent's leanings. They are drawn once for a battle, and no order, reason or card names them."""

from typing import NamedTuple

from wartable.engine.play import Luck
from wartable.engine.sides import Side
from wartable.engine.state import State
from wartable.table.asked.survey import noted


class Temperament(NamedTuple):
    """`caution` scales what it minds its own losses, and `greed` what it thinks the mission's goals are worth."""

    name: str
    caution: float = 1
    greed: float = 1


TEMPERAMENTS = (
    Temperament("steady"),
    Temperament("bold", caution=0.7, greed=0.8),
    Temperament("wary", caution=1.3),
    Temperament("greedy", greed=1.6),
)
"""Saves hold a place in this list, so add only to its end."""


def temperament_of(state: State, side: Side) -> Temperament:
    """A side is steady until its first answer, with which its temperament is drawn."""
    drawn = noted(state, f"temperament {side}")
    return TEMPERAMENTS[drawn - 1 if 0 < drawn <= len(TEMPERAMENTS) else 0]


def draw(state: State, side: Side, luck: Luck) -> dict[str, int]:
    """The note that gives a side its temperament, if it has none yet."""
    name = f"temperament {side}"
    return {} if noted(state, name) else {name: 1 + luck(len(TEMPERAMENTS))}
