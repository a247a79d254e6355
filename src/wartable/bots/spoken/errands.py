"""Where the mission would have a unit go."""

from collections.abc import Iterator
from typing import NamedTuple

from wartable.bots.spoken.temperament import temperament_of
from wartable.bots.spoken.wishes import going
from wartable.engine.answers import Advice, Way
from wartable.engine.records import ON_TABLE, UnitId
from wartable.engine.sides import Side, other
from wartable.engine.state import State
from wartable.engine.words import capital
from wartable.geometry.lengths import INCH
from wartable.missions import Goal, goals
from wartable.table import table_of
from wartable.table.asked.names import marker_name
from wartable.table.asked.sendings import reaches, sending, sent_to
from wartable.table.measured.region_answers import area_of

HELD = 0.5
"""What is left of a marker's worth once it is ours."""
THEIRS = 1.2
"""What taking one from the enemy is worth, beside taking one that is nobody's."""
FRIEND_THERE = 0.3
FRIEND_COMING = 0.65
"""What is left of it for each friend who is there, or on the way."""
FEW = 3
"""So many units are a quarry to be hunted; more are simply the enemy."""


class Errand(NamedTuple):
    """Somewhere to go, and why. Its `share` is how much of the mission rides on it."""

    share: float
    way: Way
    reason: str

    @property
    def marker(self) -> int | None:
        return self.way.target if self.way.to == "marker" else None

    def order(self, unit: UnitId, arrives: int = 0) -> Advice:
        return going(self.way, self.reason, sending(unit, self.marker, arrives))


def is_at(guess: State, unit: UnitId, marker: int) -> bool:
    """Whether a unit is at a marker, as far as is known. Any `guess` is a state from `survey.guessed`."""
    if guess.status(unit) != ON_TABLE:
        return False
    if reaches(guess, unit) == marker:
        return True
    return bool(table_of(guess).at_marker(unit, guess.affairs.markers[marker]))


def errands(guess: State, unit: UnitId) -> list[Errand]:
    """A unit's errands, the best first."""
    side = guess.units[unit].controller
    greed = temperament_of(guess, side).greed
    found = [errand for goal in goals(guess, side) for errand in _errands_for(guess, unit, goal)]
    return sorted((each._replace(share=each.share * greed) for each in found), key=lambda each: -each.share)


def _errands_for(guess: State, unit: UnitId, goal: Goal) -> Iterator[Errand]:
    if goal.verb == "hold" and goal.marker is not None and (not goal.units or unit in goal.units):
        yield _holding(guess, unit, goal.marker, goal.weight)
    elif goal.region and (area := area_of(guess, goal.region)):
        home = guess.affairs.zones[guess.units[unit].controller].centre
        way = Way("place", at=area.nearest(home, min(3 * INCH, area.width // 2, area.depth // 2)))
        if goal.verb == "block":
            yield Errand(goal.weight / FEW, way, "The enemy must be kept from there.")
        elif unit in goal.units:
            yield Errand(goal.weight, way, f"The mission needs it {goal.region.by_name}.")
        elif goal.marker is not None and not goal.units:
            yield _holding(guess, unit, goal.marker, goal.weight)
    elif goal.verb == "kill" and _is_quarry(guess, goal):
        for quarry in (each for each in goal.units if guess.status(each) == ON_TABLE):
            reason = f"The mission calls for an attack on {guess.units[quarry].name}."
            yield Errand(goal.weight / len(goal.units), Way("unit", quarry), reason)


def _holding(guess: State, unit: UnitId, index: int, share: float) -> Errand:
    side = guess.units[unit].controller
    marker = guess.affairs.markers[index]
    name = capital(marker_name(guess, marker))
    for friend in (each.id for each in guess.units_of(side) if each.id != unit):
        if is_at(guess, friend, index):
            share *= FRIEND_THERE
        elif sent_to(guess, friend) == index:
            share *= FRIEND_COMING
    if marker.owner == side:
        return Errand(share * HELD, Way("marker", index), f"{name} is ours, and needs a guard.")
    if marker.owner:
        return Errand(share * THEIRS, Way("marker", index), f"{name} must be taken from the enemy.")
    return Errand(share, Way("marker", index), f"{name} is there for the taking.")


def _is_quarry(guess: State, goal: Goal) -> bool:
    if not 0 < len(goal.units) <= FEW:
        return False
    return len(goal.units) < len(guess.units_of(guess.units[goal.units[0]].controller))


def bounty(guess: State, side: Side, enemy: UnitId) -> float:
    """What harm to an enemy is worth to the mission, beside harm to any other."""
    wanted = [goal for goal in goals(guess, side) if goal.verb == "kill" and enemy in goal.units]
    share = sum(goal.weight / len(goal.units) for goal in wanted if _is_quarry(guess, goal))
    return 1 + share * len(guess.units_of(other(side))) * temperament_of(guess, side).greed


def marching_orders(guess: State, unit: UnitId) -> Iterator[Advice]:
    """On with its errand; failing that, on any other; and failing those, at the enemy."""
    bound_for = sent_to(guess, unit)
    for errand in sorted(errands(guess, unit), key=lambda each: bound_for is None or each.marker != bound_for):
        is_same = bound_for is not None and errand.marker == bound_for
        yield errand.order(unit, guess.affairs.turn if is_same and reaches(guess, unit) == bound_for else 0)
    yield at_the_enemy(unit)


def at_the_enemy(unit: UnitId) -> Advice:
    return going(Way("nearest"), "It is looking for a fight.", sending(unit, None))
