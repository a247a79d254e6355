"""What fights and frights are worth, in army points, by their exact odds."""

from collections.abc import Iterable
from functools import lru_cache

from wartable.bots.errands import importance
from wartable.engine.records import FigureId
from wartable.engine.sides import Side, other
from wartable.engine.state import State
from wartable.rulesets.warlord import attacks, morale, sequences, thralls
from wartable.rulesets.warlord.sequences import Fighter
from wartable.rulesets.warlord.strokes import Stroke
from wartable.rulesets.warlord.units import Kit, is_routed, kit
from wartable.toolkit.singles import side_of

ZOMBIE_WORTH = 12
ROUT_SHARE = 0.4
"""What routing a figure is worth, beside felling it."""


def value(state: State, figure: FigureId) -> float:
    """With any price that the mission puts on its head."""
    return _value_of(kit(state, figure)) * importance(state, other(side_of(state, figure)), figure)


def bounty(state: State, figure: FigureId, enemy: FigureId) -> float:
    """What the mission adds to the worth of one turn's blows at an enemy."""
    theirs = kit(state, enemy)
    price = value(state, enemy) - _value_of(theirs)
    return price and price * _fells(kit(state, figure), theirs, state.setup.options["hero-strikes"])


def _value_of(fighter: Kit) -> float:
    return fighter.worth or ZOMBIE_WORTH


@lru_cache(maxsize=4096)
def _fells(own: Kit, target: Kit, hero_strikes: str) -> float:
    """The chance that one turn's blows fell the target, face to face on level ground."""
    blows = sequences.blows(own, {"hero-strikes": hero_strikes})
    return attacks.felling_chance(tuple(sequences.strike(blow, Fighter(own), Fighter(target)) for blow in blows))


@lru_cache(maxsize=4096)
def exchange(own: Kit, theirs: Kit, hero_strikes: str, *, routed: bool, caution: float = 1) -> float:
    """What a round of melee gains. An enemy that is `routed` does not strike back."""
    reply = 0 if routed else _fells(theirs, own, hero_strikes) * _value_of(own)
    return _fells(own, theirs, hero_strikes) * _value_of(theirs) - caution * reply


def fight(state: State, figure: FigureId, enemy: FigureId, caution: float = 1) -> float:
    strikes = state.setup.options["hero-strikes"]
    return exchange(kit(state, figure), kit(state, enemy), strikes, routed=is_routed(state, enemy), caution=caution)


def stroke(state: State, blow: Stroke) -> float:
    return attacks.felling_chance((blow.attack(state),)) * value(state, blow.target)


def fright(state: State, side: Side, figures: Iterable[FigureId], penalty: int = 0) -> float:
    """What a side gains by making figures check morale."""
    steady = (f for f in figures if not is_routed(state, f))
    return sum(
        sign(state, side, f) * ROUT_SHARE * value(state, f) * morale.check_of(state, f, penalty).fails for f in steady
    )


def sign(state: State, side: Side, figure: FigureId) -> int:
    return -1 if thralls.is_friend(state, side, figure) else 1
