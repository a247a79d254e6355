"""Turns a mission's goals into places for one unit to go, and into units to kill or guard, for any game's bots."""

import math
from collections.abc import Iterator
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from wartable.engine.records import ON_TABLE, UnitId
from wartable.engine.sides import Side, other
from wartable.engine.state import State, per_position
from wartable.geometry.lengths import INCH, Length
from wartable.geometry.shapes import Point, distance
from wartable.missions import Goal, forces, goals, last_round
from wartable.missions.current import kinds_of_marker
from wartable.missions.holding import models_at
from wartable.missions.markers import title_of
from wartable.table import table_of
from wartable.table.measured.region_answers import area_of
from wartable.table.regions import Region

PRICE = 12
"""What a unit's life gains in importance, if the whole mission rides on it."""
MOST_IMPORTANT = 4
AT_HAND = 5 * INCH
"""How near a hunter or an escort need come."""
HUNT = 0.6
ESCORT = 0.3
"""What it is worth to be near a unit that must die or live, beside the goal itself."""
SPARE_HANDS = 0.25
"""What a marker is worth to a unit when enough of its friends are nearer."""


class Errand(Struct, frozen=True):
    """To be within `reach` of a point. Its `weight` is a share of the mission, and its `aim` follows "Moving".

    A unit is to `hold` a marker, `enter` a region, `bring` a marker that it carries, or `hunt` or `escort` a unit.
    """

    task: Literal["hold", "enter", "bring", "hunt", "escort"]
    at: Point
    reach: Length
    weight: float
    pressing: bool
    aim: str
    marker: int | None = None
    region: Region | None = None

    def gap(self, point: Point) -> float:
        return max(0.0, distance(point, self.at) - self.reach)


def point_in(state: State, region: Region, start: Point) -> Point | None:
    """The point nearest to `start` that is well inside a region."""
    area = area_of(state, region)
    return area.nearest(start, min(INCH, area.width // 2, area.depth // 2)) if area else None


@per_position
def errands(state: State, unit: UnitId) -> list[Errand]:
    """A unit's errands, the weightiest first. A unit that carries a marker somewhere has no other."""
    side = state.units[unit].controller
    here = state.centre(unit) if state.status(unit) == ON_TABLE else state.affairs.zones[side].centre
    found: dict[tuple[str, Point], Errand] = {}
    for goal in goals(state, side):
        for errand in _errands_for(state, goal, unit, here):
            if same := found.get((errand.task, errand.at)):
                errand = replace(same, weight=same.weight + errand.weight, pressing=same.pressing or errand.pressing)
            found[errand.task, errand.at] = errand
    bringing = [errand for errand in found.values() if errand.task == "bring"]
    return sorted(bringing or found.values(), key=lambda errand: -errand.weight)


def _errands_for(state: State, goal: Goal, unit: UnitId, here: Point) -> Iterator[Errand]:
    if goal.verb == "hold":
        if goal.marker is not None and (unit in goal.units or not goal.units):
            marker = state.affairs.markers[goal.marker]
            aim = f"to take {title_of(state, goal.marker)}"
            yield Errand("hold", marker.at, marker.reach, goal.weight, goal.pressing, aim, goal.marker)
    elif goal.region is None:
        if _singles_out(state, goal) and unit not in goal.units:
            yield from _keeping_near(state, goal, here)
    elif goal.verb == "block" and goal.pressing:
        yield from _keeping_near(state, goal, here)
    elif (goal.verb == "block" or unit in goal.units) and (at := point_in(state, goal.region, here)):
        where = goal.region.by_name
        if goal.marker is None:
            yield Errand("enter", at, INCH, goal.weight, goal.pressing, f"to be {where}", region=goal.region)
        else:
            aim = f"to bring {title_of(state, goal.marker)} {where}"
            yield Errand("bring", at, INCH, goal.weight, True, aim, region=goal.region)


def _keeping_near(state: State, goal: Goal, here: Point) -> Iterator[Errand]:
    """The errand of keeping near the nearest of the goal's units."""
    if units := [unit for unit in goal.units if state.status(unit) == ON_TABLE]:
        unit = min(units, key=lambda unit: distance(here, state.centre(unit)))
        name = state.units[unit].name
        if goal.verb == "guard":
            yield Errand("escort", state.centre(unit), AT_HAND, ESCORT * goal.weight, True, f"to guard {name}")
        else:
            yield Errand("hunt", state.centre(unit), AT_HAND, HUNT * goal.weight, True, f"to stop {name}")


def _singles_out(state: State, goal: Goal) -> bool:
    """Whether it is about some of a side's units, and not its whole army."""
    return bool(goal.units) and len(goal.units) < len(_on_table(state, state.units[goal.units[0]].controller))


@per_position
def _on_table(state: State, side: Side) -> list[UnitId]:
    return [unit.id for unit in state.units_of(side)]


@per_position
def prices(state: State, side: Side) -> dict[UnitId, float]:
    """The `importance` of each unit whose life the mission turns on."""
    shares: dict[UnitId, float] = {}
    for goal in goals(state, side):
        for unit in goal.units if goal.verb in ("kill", "guard") and _singles_out(state, goal) else ():
            shares[unit] = shares.get(unit, 0) + goal.weight / len(goal.units)
    return {unit: min(MOST_IMPORTANT, 1 + PRICE * share) for unit, share in shares.items()}


def importance(state: State, side: Side, unit: UnitId) -> float:
    """How many times its usual worth a friend's life or an enemy's death has for a side, because of the mission."""
    return prices(state, side).get(unit, 1)


def is_carrying_home(state: State, unit: UnitId) -> bool:
    is_carrier = any(marker.carrier == unit for marker in state.affairs.markers)
    return is_carrier and any(errand.task == "bring" for errand in errands(state, unit))


def rounds_to_spare(state: State, errand: Errand, here: Point, stride: float) -> float:
    """How long a unit that goes a `stride` a round can put an errand off. One that is pressing cannot wait."""
    left = last_round(state) - state.affairs.turn
    return 0 if errand.pressing else max(0, left - errand.gap(here) / max(stride, 1))


def models_there(state: State, side: Side, errand: Errand) -> int:
    """How many of the side's models are at the errand's marker, or in its region."""
    if errand.marker is not None:
        return _models_at(state, side, errand.marker)
    return _models_in(state, side, errand.region) if errand.region else 0


@per_position
def _models_at(state: State, side: Side, marker: int) -> int:
    return sum(models_at(state, side, state.affairs.markers[marker]).values())


@per_position
def _models_in(state: State, side: Side, region: Region) -> int:
    table = table_of(state)
    return sum(len(table.models_in(unit, region)) for unit in _on_table(state, side) if forces.is_fit(state, unit))


def is_settled(state: State, side: Side, errand: Errand) -> bool:
    """Whether it is for a marker that the side holds, and would go on holding with nobody there."""
    marker = None if errand.marker is None else state.affairs.markers[errand.marker]
    return marker is not None and marker.owner == side and kinds_of_marker(state)[marker.kind].stays


def need_of(state: State, unit: UnitId, errand: Errand) -> float:
    """An errand's weight for a unit. It is less if the marker is safe, or enough of the army is nearer to it."""
    if errand.task != "hold":
        return errand.weight
    side = state.units[unit].controller
    own = distance(state.centre(unit), errand.at)
    friends, enemies = (
        [distance(state.centre(each), errand.at) for each in _on_table(state, who)] for who in (side, other(side))
    )
    rivals = sum(far < errand.reach + 2 * AT_HAND for far in enemies)
    crew = 0 if is_settled(state, side, errand) and not rivals else math.ceil(errand.weight * len(friends))
    return errand.weight * (1 if sum(far < own for far in friends) < crew else SPARE_HANDS)


def plain_errand(state: State, unit: UnitId, stride: float = 0) -> Errand | None:
    """The drill's pick: the nearest errand still to be done. With a `stride`, it puts off what can wait."""
    side = state.units[unit].controller
    here = state.centre(unit)
    due = [
        errand
        for errand in errands(state, unit)
        if errand.task != "escort" and not is_settled(state, side, errand)
        if rounds_to_spare(state, errand, here, stride) <= 1 or not stride
    ]
    return min(due, key=lambda errand: distance(here, errand.at), default=None)


def is_a_race(errand: Errand | None) -> bool:
    """Whether a unit should give up a shot to get on with it."""
    return errand is not None and errand.task in ("enter", "bring")
