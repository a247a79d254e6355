"""Spending six shots well. They ignore armour, so they are for whoever would be dearest to kill by hand."""

import math

from wartable import missions
from wartable.bots.errands import importance
from wartable.engine.records import FigureId
from wartable.engine.sides import other
from wartable.engine.state import State, per_position
from wartable.geometry.lengths import inches
from wartable.rulesets.index_card import marks, shooting, siege
from wartable.rulesets.index_card.tactics import evaluation
from wartable.rulesets.index_card.units import kit
from wartable.toolkit.ranges import banded
from wartable.toolkit.singles import side_of, standing

TOUGHNESS = 0.8
"""A target's appeal grows as this power of its prowess."""
LEADER = 2.2
"""A leader's appeal is this many times that of a figure like him."""
QUIVER = 4
"""The appeal is multiplied by this for each friend that the target's own shots would kill."""
CHOOSY = 0.7
"""It keeps a shot that is worth less than this share of one at the best target on the table."""
PRESSED = inches(8)
"""With an enemy this near, there may be no later shot."""


@per_position
def _appeal(state: State, target: FigureId) -> float:
    leader = LEADER if marks.LEADER.is_on(state, target) else 1
    whole = (
        leader
        * math.pow(evaluation.prowess(state, target), TOUGHNESS)
        * math.pow(QUIVER, evaluation.quiver(state, target))
    )
    return importance(state, other(side_of(state, target)), target) * whole / state.figures[target].wounds


@per_position
def shots_at(state: State, shooter: FigureId) -> dict[FigureId, float]:
    """What a shot at each enemy is worth, seen or not."""
    foes = standing(state, other(side_of(state, shooter)))
    own = kit(state, shooter)
    raining = marks.RAIN.is_on(state)
    ranges = state.ruleset.ranges

    def chance(foe: FigureId) -> float:
        inches = banded(ranges, state.gaps(shooter)[foe]) if ranges else 0
        return evaluation.chance(own, kit(state, foe), shooting=True, raining=raining, inches=inches)

    return {foe: chance(foe) * _appeal(state, foe) for foe in foes}


def _can_wait(state: State, shooter: FigureId) -> bool:
    """Whether a shooter can hope for a better target: not in a siege, late in the battle, or with a foe near."""
    if siege.is_siege(state) or 2 * state.affairs.turn > missions.last_round(state):
        return False
    return all(state.gaps(shooter)[foe] > PRESSED for foe in shots_at(state, shooter))


def best_target(state: State, shooter: FigureId) -> FigureId | None:
    """Whom to shoot from where it stands, if anyone is worth it."""
    if not (seen := shooting.targets(state, shooter)):
        return None
    values = shots_at(state, shooter)
    best = max(seen, key=values.__getitem__)
    return None if values[best] < CHOOSY * max(values.values()) and _can_wait(state, shooter) else best
