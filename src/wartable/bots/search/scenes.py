"""A position as plain numbers. It has no names, so any army, pack or mission can be read."""

from typing import Any, NamedTuple

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from wartable import missions
from wartable.bots.errands import point_in
from wartable.engine.records import GONE, ON_TABLE, WAITING, Snapshot, UnitId
from wartable.engine.sides import SIDES
from wartable.engine.state import State, per_placing, per_troop
from wartable.engine.strategy import Lull, Prowess, Strategy
from wartable.geometry import measure
from wartable.geometry.lengths import FAR, INCH, Length
from wartable.geometry.shapes import Point, discs_at, distance
from wartable.missions import Goal, marks
from wartable.missions.current import kinds_of_marker
from wartable.table.measured.distances import cover
from wartable.table.measured.ground import sight
from wartable.table.terrain import Cover

Numbers = NDArray[np.float32]

HORIZON = 60
"""In inches: anything farther, or off the table, counts as this far."""
MARKS = 6


class Roster(NamedTuple):
    """What each unit can do when it is fresh. `melee` and `volley` have a row for each attacker."""

    prowess: list[Prowess]
    units: Numbers
    """The columns are a `Prowess` in inches, then its wounds, its models and its price."""
    melee: Numbers
    volley: Numbers


class Scene(NamedTuple):
    """Lengths are in inches. Red is side 0, and whatever is given by side has Red's first."""

    roster: Roster
    units: Numbers
    """Side, on the table, share of wounds left, of models left, in cover, room to the edge, and then its marks."""
    errands: Numbers
    """By unit: the mission's stake in its life, its weight in reaching somewhere, and how far off that is."""
    gaps: Numbers
    seen: NDArray[np.bool_]
    markers: Numbers
    """By marker and side: its weight, whether it is held, whether it scores early, and whether it stays held."""
    marker_gaps: Numbers
    """From each unit to within reach of each marker."""
    sides: Numbers
    """By side: is next up, has the initiative, points scored, and is the attacker."""
    clock: tuple[int, int, int]
    """This round, the last round, and the stage of the turn."""


def strategy_of(state: State) -> Strategy:
    assert state.ruleset.strategy is not None
    return state.ruleset.strategy


def roster_of(state: State) -> Roster:
    """It is worked out again only when figures are made in play."""
    key = roster_of, tuple([figure.profile for figure in state.figures])
    if key not in state.battle_memo:
        state.battle_memo[key] = _roster(_mustered(state))
    found: Roster = state.battle_memo[key]
    return found


def _mustered(state: State) -> State:
    """Every unit whole and off the table, with the marks that it began with."""
    figures, units = map(list[Any], state.ruleset.muster(state.ruleset, state.setup))
    made = [replace(each, wounds=each.full_wounds, status=WAITING, marks={}) for each in state.figures[len(figures) :]]
    for unit in state.units[len(units) :]:
        own = tuple(figure.id for figure in made if figure.unit == unit.id)
        units.append(replace(unit, figures=own, controller=unit.owner, marks={}))
    figures += made
    return State(state.ruleset, state.setup, Snapshot(tuple(figures), tuple(units), ()), ())


def _roster(state: State) -> Roster:
    strategy = strategy_of(state)
    prowess = [strategy.prowess(state, unit.id) for unit in state.units]
    rows = []
    for unit, own in zip(state.units, prowess, strict=True):
        profiles = [state.profile(state.figures[figure]) for figure in unit.figures]
        price = sum((profile.points or 0) / profile.models for profile in profiles)
        lengths = [length / INCH for length in (own.pace, own.stride, own.charge, min(own.range, HORIZON * INCH))]
        rows.append(
            (*lengths, own.wavers, own.magic, own.leads / INCH, state.wounds_left(unit.id), len(profiles), price)
        )
    harms = np.array(
        [
            [
                strategy.harm(state, one.id, another.id) if one.owner != another.owner else (0, 0)
                for another in state.units
            ]
            for one in state.units
        ],
        dtype=np.float32,
    )
    return Roster(prowess, np.array(rows, dtype=np.float32), harms[..., 0], harms[..., 1])


@per_troop
def left_of(state: State, unit: UnitId) -> tuple[float, float]:
    """The shares of its wounds and of its models that a unit has not lost."""
    rules = state.ruleset.missions
    whole = [figure for figure in state.figures if figure.unit == unit]
    left = [each for each in whole if not (rules.is_lost(state, each, False) if rules else each.status == GONE)]
    wounds = sum([max(figure.wounds, 0.5) for figure in left])
    return wounds / sum([figure.full_wounds for figure in whole]), len(left) / len(whole)


@per_placing
def _ground(state: State, unit: UnitId) -> tuple[bool, float]:
    """Whether it is in cover, and how far from the nearest edge."""
    table = state.setup.scenario.table
    x, y = state.centre(unit)
    room = min(x, y, table.right - x, table.bottom - y) / INCH
    return cover(state, unit, strategy_of(state).cover, None) is Cover.INSIDE, room


@per_placing
def _gaps_to(state: State, unit: UnitId, points: tuple[Point, ...]) -> list[Length]:
    found: list[Length] = measure.gaps(discs_at(points, [0] * len(points)), state.discs(unit)).tolist()
    return found


def scene_of(state: State) -> Scene:
    strategy = strategy_of(state)
    roster = roster_of(state)
    lull = strategy.lull(state) or Lull(None)
    names = [*strategy.marks, *[""] * MARKS][:MARKS]
    count = len(state.units)
    points = tuple([marker.at for marker in state.affairs.markers])
    rows = []
    present = []
    gaps = np.full((count, count), FAR, dtype=np.float32)
    marker_gaps = np.full((count, len(points)), FAR, dtype=np.float32)
    for unit in state.units:
        if is_present := state.status(unit.id) == ON_TABLE:
            present.append(unit.id)
            gaps[unit.id] = state.gaps(unit.id)
            marker_gaps[unit.id] = _gaps_to(state, unit.id, points) if points else 0
        ground = _ground(state, unit.id) if is_present else (False, HORIZON)
        flags = [name in unit.marks for name in names]
        rows.append((unit.controller == "blue", is_present, *left_of(state, unit.id), *ground, *flags))
    marker_gaps -= np.array([marker.reach for marker in state.affairs.markers], dtype=np.float32)
    markers, errands = _mission(state)
    sides = [
        (
            lull.next_up == side,
            lull.first == side,
            sum([entry.points for entry in state.affairs.ledger if entry.side == side]),
            missions.role_of(state, side) == "attacker",
        )
        for side in SIDES
    ]
    return Scene(
        roster,
        np.array(rows, dtype=np.float32),
        errands,
        np.minimum(gaps / INCH, HORIZON),
        _seen(state, roster, present),
        markers,
        np.minimum(marker_gaps / INCH, HORIZON),
        np.array(sides, dtype=np.float32),
        (state.affairs.turn, missions.last_round(state), lull.stage),
    )


def _seen(state: State, roster: Roster, present: list[UnitId]) -> NDArray[np.bool_]:
    """Which enemies each shooter sees, judging from the middle of each unit."""
    seen = np.zeros((len(state.units),) * 2, dtype=np.bool_)
    if shooters := [unit for unit in present if roster.prowess[unit].range]:
        lines = sight(state, strategy_of(state).sight)
        discs = np.zeros((len(state.units), 4), dtype=np.int64)
        discs[present] = [(*state.centre(unit), INCH, unit) for unit in present]
        for side in SIDES:
            foes = [unit for unit in present if state.units[unit].controller != side]
            theirs = discs[foes]
            for unit in shooters:
                if foes and state.units[unit].controller == side:
                    seen[unit, foes] = lines.nearest_seen(theirs, discs[unit : unit + 1], FAR) < FAR
    return seen


def _mission(state: State) -> tuple[Numbers, Numbers]:
    markers = np.zeros((len(state.affairs.markers), len(SIDES), 4), dtype=np.float32)
    errands = np.zeros((len(state.units), 3), dtype=np.float32)
    for index, side in enumerate(SIDES):
        for goal in missions.goals(state, side):
            if goal.verb == "hold" and goal.marker is not None:
                marker = state.affairs.markers[goal.marker]
                kind = kinds_of_marker(state).get(marker.kind)
                markers[goal.marker, index] = (
                    goal.weight,
                    marker.owner == side,
                    goal.pressing,
                    bool(kind and kind.stays),
                )
            elif goal.verb == "guard" and goal.units:
                errands[list(goal.units), 0] += goal.weight / len(goal.units)
            elif goal.verb == "reach":
                for unit in goal.units:
                    errands[unit, 1:] = goal.weight / len(goal.units), _still_to_go(state, unit, goal)
    return markers, errands


def _still_to_go(state: State, unit: UnitId, goal: Goal) -> float:
    if state.status(unit) != ON_TABLE:
        return 0 if state.status(unit) == marks.EXITED else HORIZON
    there = goal.region and point_in(state, goal.region, state.centre(unit))
    return distance(state.centre(unit), there) / INCH if there else HORIZON
