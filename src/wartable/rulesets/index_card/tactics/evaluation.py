"""What figures are worth, and what a blow is expected to cost them. The unit is a grunt in light armour."""

from functools import lru_cache

from wartable import missions
from wartable.dice.solver import mean, solve
from wartable.engine.records import GONE, FigureId, UnitId
from wartable.engine.sides import Side, other
from wartable.engine.state import State, per_position
from wartable.missions.marks import EXITED
from wartable.rulesets.index_card import marks
from wartable.rulesets.index_card.attacks import attack
from wartable.rulesets.index_card.profiles import REINFORCEMENT
from wartable.rulesets.index_card.units import Kit, kit, kit_of, shots
from wartable.toolkit.singles import side_of, standing

PROWESS = 0.4
"""A friend's worth grows as this power of its prowess."""
MENACE = 0.25
"""A foe's worth grows as this lower power, since morale counts heads and a force can break with its best alive."""
LEADER = 0.7
"""What a leader adds to his own worth, since his fall is -1 to morale."""
CAUTION = 1.05
"""How many of the enemy's losses one of its own is worth at the start."""
HASTE = 0.8
"""How much of that caution is gone by the last turn."""
RACE = 0.5
"""Caution grows as this power of how far behind a side is: even trades suit the side that is ahead."""


@lru_cache(maxsize=4096)
def chance(attacker: Kit, target: Kit, *, shooting: bool = False, raining: bool = False, inches: int = 0) -> float:
    """The chance that one die wounds."""
    return mean(solve(attack(attacker, target, shooting=shooting, raining=raining, inches=inches).mechanic))


def prowess(state: State, figure: FigureId) -> float:
    """The grunts that it would kill by hand before it fell."""
    own = kit(state, figure)
    grunt = kit_of(state.ruleset, REINFORCEMENT)
    return state.figures[figure].wounds * chance(own, grunt) / max(chance(grunt, own), 0.01)


def quiver(state: State, figure: FigureId) -> float:
    """The grunts that its remaining shots would kill."""
    return shots(state, figure) * chance(kit(state, figure), kit_of(state.ruleset, REINFORCEMENT), shooting=True)


def _whole(state: State, figure: FigureId, power: float) -> float:
    whole: float = prowess(state, figure) ** power + quiver(state, figure)
    return whole + LEADER if marks.LEADER.is_on(state, figure) else whole


def strength(state: State, unit: UnitId) -> float:
    """What a figure is worth with the wounds and shots that it has left, and nothing if it has fallen or left."""
    return 0 if state.status(unit) in (GONE, EXITED) else _whole(state, unit, PROWESS)


@per_position
def _wound(state: State, figure: FigureId, power: float) -> float:
    return _whole(state, figure, power) / state.figures[figure].wounds


@per_position
def _caution(state: State, side: Side) -> float:
    ours, theirs = (len(standing(state, who)) / state.setup.armies[who].models for who in (side, other(side)))
    race: float = (theirs / ours) ** RACE
    return race * (CAUTION - HASTE * (state.affairs.turn / missions.last_round(state)) ** 2)


def prize(state: State, foe: FigureId) -> float:
    """What a side gains by one wound on a foe."""
    return _wound(state, foe, MENACE)


def stake(state: State, friend: FigureId) -> float:
    """What a side loses by one wound on a friend."""
    return _wound(state, friend, PROWESS) * _caution(state, side_of(state, friend))
