"""What a side should go for, read from the mission's clauses, so that a bot can play one that it has never seen."""

from collections.abc import Iterable, Iterator
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from wartable.engine.mission import Measure, Need, Score
from wartable.engine.records import UnitId
from wartable.engine.sides import SIDES, Side, other
from wartable.engine.state import State, per_battle, per_position
from wartable.missions import checks, exits, forces, marks, measures
from wartable.missions.current import is_for, kinds_of_marker, last_round, mission_of
from wartable.missions.scoreboard import open_cards, open_endings, open_scores
from wartable.table.regions import Region

Verb = Literal["hold", "reach", "block", "kill", "guard"]

TIE_BREAK = 0.2
"""What each comparison weighs, as a share of the one before it."""
ROUT = 0.3
"""What beating the enemy outright weighs, where the mission has other goals."""
DENIAL = 0.7
"""What spoiling the enemy's goal weighs, as a share of its worth to the enemy."""
FURTHEST = 6
"""The most payments of one clause that are counted on."""

_MARKS_READ = (
    marks.EXTRA_ROUNDS,
    *(marks.CHOSEN_ENDING.of_side(side) for side in SIDES),
    *(marks.named(side, who) for side in SIDES for who in ("named", "named-hero")),
)


class Goal(Struct, frozen=True):
    """To `hold` a marker, `reach` or `block` a region, or `kill` or `guard` some units.

    A region is reached by, or blocked against, the `units`; or it is the `marker` that must be brought there. Only the
    `units` can hold a marker, if any are given. The weights of a side's goals add up to 1. One that is
    `pressing` should not be left to the last round.
    """

    verb: Verb
    marker: int | None = None
    region: Region | None = None
    units: tuple[UnitId, ...] = ()
    weight: float = 1
    pressing: bool = False


@per_position
def goals(state: State, side: Side) -> list[Goal]:
    """A side's goals, the weightiest first. A marker that the side already holds is still a goal."""
    if state.ruleset.missions is None:
        return []
    inputs = _inputs(state)
    known: tuple[object, list[Goal]] | None = state.battle_memo.get((goals, side))
    if known is None or known[0] != inputs:
        state.battle_memo[goals, side] = known = inputs, _goals(state, side)
    return known[1]


@per_position
def _inputs(state: State) -> object:
    """All that goals depend on. Most moves and attacks leave it as it was, so they are seldom worked out again."""
    affairs = state.affairs
    progress = affairs.turn, affairs.markers, affairs.ledger, affairs.hands, affairs.attacker
    chosen = [affairs.marks.get(mark.name) for mark in _MARKS_READ]
    if _ignores_units(state):
        return progress, chosen
    return progress, chosen, [(unit.figures, unit.controller, state.status(unit.id)) for unit in state.units]


@per_battle
def _ignores_units(state: State) -> bool:
    mission = mission_of(state)
    are_plain = all(kind.who == "any" and kind.carried_by == "nobody" and not kind.left_by for kind in mission.markers)
    return are_plain and all(measure.count in ("markers", "score") for _, measure in checks.measures(mission))


def _goals(state: State, side: Side) -> list[Goal]:
    spoiling = [_against(state, goal, side) for goal in _wishes(state, other(side))]
    merged: dict[Goal, Goal] = {}
    for goal in (*_wishes(state, side), *_scaled(spoiling, DENIAL * sum(goal.weight for goal in spoiling))):
        key = replace(goal, weight=0, pressing=False)
        same = merged.get(key, key)
        merged[key] = replace(goal, weight=same.weight + goal.weight, pressing=same.pressing or goal.pressing)
    return sorted(_scaled(merged.values(), 1), key=lambda goal: -goal.weight)


def _pressed(found: Iterable[Goal], pressing: bool) -> list[Goal]:
    return [replace(goal, pressing=True) if pressing else goal for goal in found]


def _scaled(found: Iterable[Goal], total: float) -> list[Goal]:
    weighty = [goal for goal in found if goal.weight > 0]
    whole = sum(goal.weight for goal in weighty)
    return [replace(goal, weight=goal.weight * total / whole) for goal in weighty]


def _against(state: State, goal: Goal, side: Side) -> Goal:
    """What spoils a goal of the side's enemy."""
    if goal.marker is None:
        opposite: dict[Verb, Verb] = {"reach": "block", "block": "reach", "kill": "guard", "guard": "kill"}
        return replace(goal, verb=opposite[goal.verb])
    carrier = state.affairs.markers[goal.marker].carrier
    if carrier is not None and state.units[carrier].controller != side:
        return Goal("kill", units=(carrier,), weight=goal.weight)
    return replace(_taking(state, goal.marker, side), weight=goal.weight, pressing=goal.pressing)


@per_position
def _wishes(state: State, side: Side) -> list[Goal]:
    mission = mission_of(state)
    found: list[Goal] = []
    for ending in open_endings(state, side):
        is_rout = all(need.count == "enemy-beaten" for need in ending.needs)
        weighed = _scaled(_for_needs(state, ending.needs, side), ROUT if is_rout else 1)
        found += _pressed(weighed, ending.when != "end")
    for rank, comparison in enumerate(mission.decide):
        more = _for_measure(state, comparison, side)
        found += _scaled(_reversed(state, more, side) if comparison.count == "losses" else more, TIE_BREAK**rank)
    return found


def _for_needs(state: State, needs: Iterable[Need], side: Side) -> Iterator[Goal]:
    for need in needs:
        found = _for_measure(state, need, side)
        wants_less = need.at_most is not None and not need.at_least
        yield from _scaled(_reversed(state, found, side) if wants_less else found, 1)


def _reversed(state: State, found: Iterable[Goal], side: Side) -> list[Goal]:
    return [_against(state, goal, side) for goal in found]


def _for_points(state: State, side: Side) -> Iterator[Goal]:
    """The goals that score points. Each weighs the points that it is likely to bring."""
    for clause in open_cards(state, side):
        yield from _pressed(_for_clause(state, clause, side, clause.points), pressing=True)
    for clause in open_scores(state, side):
        last = clause.last_round or last_round(state)
        rounds = range(max(state.affairs.turn, clause.first_round, 1), last + 1)[:FURTHEST]
        rounds = {"round": rounds, "turn": rounds, "end": rounds[-1:]}.get(clause.when, rounds[:1])
        points = clause.points * (sum(rounds) if clause.times_round else len(rounds))
        yield from _pressed(_for_clause(state, clause, side, points), clause.when != "end")


def _for_clause(state: State, clause: Score, side: Side, points: float) -> list[Goal]:
    if clause.per is None:
        return _scaled(_for_needs(state, [n for n in clause.needs if n.count != "score"], side), points)
    found = [] if clause.per.count == "score" else _for_measure(state, clause.per, side)
    return [replace(goal, weight=goal.weight * points) for goal in found]


def _for_measure(state: State, measure: Measure, side: Side) -> list[Goal]:
    """The goals that make a measure grow. Each weighs as much as it could add."""
    match measure.count:
        case "score":
            return list(_for_points(state, side))
        case "markers":
            indexes = measures.markers_meant(state, measure, side)
            return [goal for index in indexes for goal in _for_marker(state, index, measure, side)]
        case "events" if measure.event == "seizure":
            return _for_measure(state, Measure(count="markers"), side)
        case "events" | "enemy-beaten":
            return _for_measure(state, Measure(count="kills"), side)
    whose = measures.subject(measure, side)
    figures = forces.fighting_for(state, whose, measure.who)
    units = tuple(forces.units_in(figures))
    amount = measures.amount_of(state, figures, measure, whose)
    if measure.count != "forces":
        return [Goal("kill", units=units, weight=amount)] if units else []
    if measure.exited:
        return _scaled(_ways_out(state, whose, units), amount)
    if measure.marker:
        indexes = [i for i in measures.markers_meant(state, measure, side) if _is_in_play(state, i)]
        return _scaled((Goal("hold", index) for index in indexes), amount)
    region = measures.region_of(measure, side)
    return [Goal("reach" if region else "guard", region=region, units=units, weight=amount)] if units else []


def _ways_out(state: State, side: Side, units: tuple[UnitId, ...]) -> Iterator[Goal]:
    for way_out in mission_of(state).exits:
        allowed = tuple(unit for unit in exits.units_allowed(state, way_out, side) if unit in units)
        if allowed and is_for(state, way_out.side, side):
            yield Goal("reach", region=exits.region_of(way_out, side), units=allowed)


def _is_in_play(state: State, index: int) -> bool:
    return state.affairs.markers[index].status in ("", "hidden", "due")


def _taking(state: State, index: int, side: Side) -> Goal:
    """What gets the side a marker, or keeps it."""
    marker = state.affairs.markers[index]
    if marker.carrier is not None:
        return Goal("guard" if state.units[marker.carrier].controller == side else "kill", units=(marker.carrier,))
    who = kinds_of_marker(state)[marker.kind].who
    return Goal(
        "hold", index, units=() if who == "any" else tuple(forces.units_in(forces.fighting_for(state, side, who)))
    )


def _for_marker(state: State, index: int, measure: Measure, side: Side) -> list[Goal]:
    marker = state.affairs.markers[index]
    kind = kinds_of_marker(state)[marker.kind]
    if not _is_in_play(state, index) or kind.hold == "never":
        return []
    found = [_taking(state, index, side)]
    carriers = () if marker.carrier is None else (marker.carrier,)
    if marker.owner == side and measure.state == "carried-off":
        found += [replace(goal, marker=index, weight=2) for goal in _ways_out(state, side, carriers)]
    elif marker.owner == side and (region := measures.region_of(measure, side)):
        found += [Goal("reach", index, region, carriers, weight=2)] if carriers or kind.moves else []
    is_a_race = kind.fragile or kind.hidden or bool(kind.moves) or kind.carried_by != "nobody"
    return _pressed(_scaled(found, 1), is_a_race)
