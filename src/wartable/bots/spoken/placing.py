"""Setting markers and units down on a real table, in any game."""

from collections.abc import Iterator

from wartable.bots.spoken.errands import at_the_enemy, errands
from wartable.bots.spoken.wishes import first_allowed, going
from wartable.engine.answers import Advice, Way
from wartable.engine.records import UnitId
from wartable.engine.sides import Side, other
from wartable.engine.state import State
from wartable.engine.strategy import Tactic
from wartable.geometry.lengths import INCH, Length
from wartable.geometry.shapes import Point, toward
from wartable.missions import goals
from wartable.table.asked.cards import Direct
from wartable.table.asked.survey import guessed
from wartable.table.figures import GroupOrder
from wartable.table.measured.placing import forward
from wartable.table.measured.region_answers import area_of

WORTH_A_PLACE = 0.03
"""The least share of the mission that a unit leaves the line of battle for."""
TRIES = 5
"""How many places along a line are offered, if each is called impossible."""


def at_point(point: Point) -> Way:
    """The way to a point, rounded to whole inches."""
    return Way("place", at=(round(point[0] / INCH) * INCH, round(point[1] / INCH) * INCH))


def _outward(first: int, spacing: Length) -> list[Length]:
    """Steps along a line from its middle, to each side in turn."""
    return [spacing * ((place + 1) // 2) * (-1) ** place for place in range(first, first + TRIES)]


def _objective(state: State, prompt: Direct) -> Advice | None:
    table = state.setup.scenario.table
    one, another = (zone.centre for zone in state.setup.scenario.zones)
    x, y = table.centre
    is_across = abs(one[1] - another[1]) >= abs(one[0] - another[0])
    steps = _outward(len(state.affairs.markers), (table.width if is_across else table.depth) // 6)
    spots = [table.nearest((x + step, y) if is_across else (x, y + step), 3 * INCH) for step in steps]
    return first_allowed(prompt, (going(at_point(spot), "The middle line favours neither side.") for spot in spots))


def _own_marker(state: State, prompt: Direct) -> Advice | None:
    return first_allowed(prompt, [going(at_point(_home(state, prompt.side)), "It is easiest to guard there.")])


def _move_marker(state: State, prompt: Direct) -> Advice | None:
    regions = [goal.region for goal in goals(guessed(state), prompt.side) if goal.region and goal.marker is not None]
    areas = filter(None, (area_of(state, region) for region in regions))
    orders = [going(at_point(area.centre), "That is where it must be brought.") for area in areas]
    home = going(at_point(_home(state, prompt.side)), "It is safer on our side of the table.")
    return first_allowed(prompt, [*orders, home])


def _home(state: State, side: Side) -> Point:
    return state.affairs.zones[side].centre


def _deploying(prompt: Direct) -> UnitId:
    return prompt.order.figures[0] if isinstance(prompt.order, GroupOrder) else prompt.unit or 0


def _line_of_battle(state: State, side: Side, place: int, spacing: Length) -> Iterator[Advice]:
    """Along the front of the zone, from its middle outward, starting with the `place` that is next."""
    zone = state.affairs.zones[side]
    x, y = zone.nearest(_home(state, other(side)), INCH)
    ahead_x, ahead_y = forward(state, side)
    for step in _outward(place, spacing):
        dx, dy = toward((0, 0), (-ahead_y, ahead_x), step)
        yield going(at_point(zone.nearest((x + dx, y + dy), INCH)), "In line with its friends, it can be supported.")


def deploy(state: State, prompt: Direct, spacing: Length = 6 * INCH) -> Advice | None:
    """Each unit takes the goal that has the fewest friends bound for it. With no such goals, the army forms a line."""
    unit = _deploying(prompt)
    found = [errand for errand in errands(guessed(state), unit) if errand.way.to != "unit"]
    orders = [errand.order(unit) for errand in found if errand.share >= WORTH_A_PLACE]
    groups = {state.figures[each.figures[-1]].profile for each in state.units_of(prompt.side)}
    line = _line_of_battle(state, prompt.side, len(groups), spacing)
    return first_allowed(prompt, [*orders, *line])


def arrive(state: State, prompt: Direct) -> Advice | None:
    """Places a unit that comes on in the midst of the battle."""
    unit = _deploying(prompt)
    orders = [errand.order(unit) for errand in errands(guessed(state), unit)]
    return first_allowed(prompt, [*orders, at_the_enemy(unit)])


def send_home(state: State, prompt: Direct) -> Advice | None:
    """Sends an enemy that is in our power back to its own zone."""
    home = at_point(_home(state, other(prompt.side)))
    return first_allowed(prompt, [going(home, "Back there, it is out of the way.")])


PLACING: dict[str, Tactic] = {
    "objective": _objective,
    "own-marker": _own_marker,
    "move-marker": _move_marker,
    "drop-marker": _move_marker,
    "deploy": deploy,
}
