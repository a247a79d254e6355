"""What figures, fights and frights are worth, by their exact odds. The unit is of the size of an army point."""

from collections.abc import Iterable
from functools import lru_cache

from wartable.bots.errands import importance
from wartable.engine.records import GONE, FigureId, UnitId
from wartable.engine.sides import Side, other
from wartable.engine.state import State, per_unit
from wartable.missions.marks import EXITED
from wartable.rulesets.warlord import attacks, morale, sequences, thralls
from wartable.rulesets.warlord import vocabulary as v
from wartable.rulesets.warlord.profiles import ZOMBIE
from wartable.rulesets.warlord.sequences import Fighter
from wartable.rulesets.warlord.strokes import Stroke
from wartable.rulesets.warlord.tactics.appraisal import ROUT_SHARE, worth
from wartable.rulesets.warlord.units import Kit, is_routed, kit, kit_of
from wartable.toolkit import ranges
from wartable.toolkit.singles import side_of, standing

IN_THE_VOID = 0.3
"""What is left of a figure's worth while it is lost there."""


@per_unit
def _whole(state: State, figure: FigureId) -> float:
    return worth(kit(state, figure), state.setup.options["hero-strikes"])


def strength(state: State, unit: UnitId) -> float:
    """What a figure is worth to whoever controls it: less if it is routed, and nothing if it has fallen or left."""
    status = state.status(unit)
    if status in (GONE, v.FELLED, EXITED):
        return 0
    if status == v.VOID:
        return IN_THE_VOID * _whole(state, unit)
    return _whole(state, unit) * (1 - ROUT_SHARE if is_routed(state, unit) else 1)


def upper_hand(state: State, side: Side) -> float:
    """A side's strength on the table, as a multiple of its enemy's."""
    ours, theirs = (sum(strength(state, each) for each in standing(state, who)) for who in (side, other(side)))
    return ours / max(theirs, 1)


def zombie_worth(state: State) -> float:
    return worth(kit_of(state.ruleset, ZOMBIE), state.setup.options["hero-strikes"])


def value(state: State, figure: FigureId) -> float:
    """A figure's worth, with any price that the mission puts on its head."""
    return _whole(state, figure) * importance(state, other(side_of(state, figure)), figure)


def bounty(state: State, figure: FigureId, enemy: FigureId) -> float:
    """What the mission adds to the worth of one turn's blows at an enemy."""
    price = value(state, enemy) - _whole(state, enemy)
    if not price:
        return 0.0
    return price * _fells(kit(state, figure), kit(state, enemy), state.setup.options["hero-strikes"])


@lru_cache(maxsize=4096)
def _fells(own: Kit, target: Kit, hero_strikes: str) -> float:
    """The chance that one turn's blows fell the target, face to face on level ground."""
    blows = sequences.blows(own, {"hero-strikes": hero_strikes})
    return attacks.felling_chance(tuple(sequences.strike(blow, Fighter(own), Fighter(target)) for blow in blows))


@lru_cache(maxsize=4096)
def exchange(own: Kit, theirs: Kit, hero_strikes: str, *, routed: bool, caution: float = 1) -> float:
    """What a round of melee gains. An enemy that is `routed` does not strike back."""
    reply = 0 if routed else _fells(theirs, own, hero_strikes) * worth(own, hero_strikes)
    return _fells(own, theirs, hero_strikes) * worth(theirs, hero_strikes) - caution * reply


def fight(state: State, figure: FigureId, enemy: FigureId, caution: float = 1) -> float:
    strikes = state.setup.options["hero-strikes"]
    return exchange(kit(state, figure), kit(state, enemy), strikes, routed=is_routed(state, enemy), caution=caution)


def stroke(state: State, blow: Stroke) -> float:
    return attacks.felling_chance((blow.attack(state),)) * value(state, blow.target)


def shot(state: State, shooter: FigureId, target: FigureId, to_beat: float) -> float:
    """Cover is slow to judge, so a shot that could not be worth `to_beat` even in the open is given as 0."""
    at_best = _in_the_open(kit(state, shooter), kit(state, target), ranges.of_a_shot(state, shooter, target))
    return stroke(state, Stroke(shooter, target, "shot")) if at_best * value(state, target) > to_beat else 0


@lru_cache(maxsize=4096)
def _in_the_open(own: Kit, target: Kit, inches: int) -> float:
    """The chance that a shot fells the target, on whichever side it is weaker."""
    sides = (
        sequences.shot("shot", own, target, in_cover=False, from_the_front=f, inches=inches) for f in (True, False)
    )
    return max(attacks.felling_chance((each,)) for each in sides)


def fright(state: State, side: Side, figures: Iterable[FigureId], penalty: int = 0) -> float:
    """What a side gains by making figures check morale."""
    steady = (f for f in figures if not is_routed(state, f))
    return sum(
        sign(state, side, f) * ROUT_SHARE * value(state, f) * morale.check_of(state, f, penalty).fails for f in steady
    )


def sign(state: State, side: Side, figure: FigureId) -> int:
    return -1 if thralls.is_friend(state, side, figure) else 1
