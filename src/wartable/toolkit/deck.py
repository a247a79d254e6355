"""A deck of 52 cards. The state keeps only which have been drawn, so there is no order to leak."""

from typing import NamedTuple

from wartable.engine.marks import Count
from wartable.engine.play import Play
from wartable.engine.state import State

RANKS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
SUITS = "♥♦♠♣"

_DRAWN = Count("drawn", "battle")
"""A bit for each card, by its place in the deck."""


class DeckCard(NamedTuple):
    rank: str
    suit: str

    @property
    def is_red(self) -> bool:
        return self.suit in SUITS[:2]

    def __str__(self) -> str:
        return self.rank + self.suit


DECK = [DeckCard(rank, suit) for suit in SUITS for rank in RANKS]


def cards_left(state: State) -> list[DeckCard]:
    drawn = _DRAWN.of(state)
    return [card for index, card in enumerate(DECK) if not drawn >> index & 1]


def draw(play: Play) -> DeckCard:
    """One of the cards left. An empty deck is made whole again first."""
    state = play.state
    if not cards_left(state):
        _DRAWN.clear(state)
        play.tell("The deck was shuffled.")
    left = cards_left(state)
    card = left[play.throw(1, len(left), "a card", names=left)[0] - 1]
    _DRAWN.add(state, amount=1 << DECK.index(card))
    return card
