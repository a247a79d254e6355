"""Mission cards: dealt face up as a round starts, and scored as it ends. The deck has no order to leak."""

from wartable.engine.mission import Deck
from wartable.engine.play import Play
from wartable.engine.prompts import Choice, Choose
from wartable.engine.records import Hand
from wartable.engine.sides import SIDES, Side
from wartable.engine.state import State
from wartable.missions.current import mission_of
from wartable.missions.scoring import pay, points_due, wording_of


def _pile(deck: Deck, side: Side) -> str:
    return "shared" if deck.shared else side


def _hand(state: State, pile: str) -> Hand:
    return state.affairs.hands.get(pile, Hand())


def _set_hand(state: State, pile: str, hand: Hand) -> None:
    state.update(hands=state.affairs.hands | {pile: hand})


def cards_of(state: State, side: Side) -> tuple[int, ...]:
    """The cards that the side may score, by their places in the deck."""
    deck = mission_of(state).deck
    return _hand(state, _pile(deck, side)).cards if deck else ()


def deal(play: Play, deck: Deck) -> None:
    state = play.state
    for side in (None,) if deck.shared else SIDES:
        pile = side or "shared"
        while len((hand := _hand(state, pile)).cards) < min(deck.hand, len(deck.cards)):
            unseen = [card for card in range(len(deck.cards)) if card not in hand.cards]
            spent = hand.spent if len(hand.spent) < len(unseen) else ()
            left = [card for card in unseen if card not in spent]
            names = [deck.cards[card].name for card in left]
            face = play.throw(1, len(left), "a mission card", names=names)[0] if len(left) > 1 else 1
            drawn = left[face - 1]
            _set_hand(state, pile, Hand((*hand.cards, drawn), spent))
            template = "{who:side} drew {name}" if side else "Both sides may score {name}"
            play.tell(template, side, who=side, name=wording_of(state).card(deck.cards[drawn]))


def _spend(state: State, pile: str, card: int) -> None:
    hand = _hand(state, pile)
    if card in hand.cards:
        _set_hand(state, pile, Hand(tuple(each for each in hand.cards if each != card), (*hand.spent, card)))


def score_cards(play: Play, deck: Deck) -> None:
    """Both sides may score the same shared card."""
    state = play.state
    scored = []
    for side in SIDES:
        due = {card: points_due(state, deck.cards[card], side) for card in cards_of(state, side)}
        best = sorted(due, key=due.__getitem__, reverse=True)[: deck.limit]
        scored += [(side, card, due[card]) for card in best if due[card]]
    for side, card, points in scored:
        pay(play, side, points, deck.cards[card])
        _spend(state, _pile(deck, side), card)


def offer_redraws(play: Play, deck: Deck) -> None:
    state = play.state
    wording = wording_of(state)
    for side in SIDES:
        choices: list[Choice[int | None]] = [Choice("keep", "Keep them all", None)]
        for card in cards_of(state, side):
            clause = deck.cards[card]
            choices.append(Choice(f"card-{card}", f"Throw away {clause.name}", card, wording.payment(clause)))
        hint = f"You draw another as the next {wording.rules.round} starts."
        thrown = play.choose(Choose(side=side, topic="redraw", title="Throw a card away?", hint=hint, choices=choices))
        if thrown is not None:
            _spend(state, _pile(deck, side), thrown)
            play.tell("{who:side} threw away {name}.", side, who=side, name=deck.cards[thrown].name)
