"""Who is ahead, read from a position with no rule code, so that it serves a live battle and a save alike."""

from collections.abc import Mapping, Sequence
from typing import Protocol

from wartable.battles.guides import Goal
from wartable.engine.records import ON_TABLE, Snapshot
from wartable.engine.sides import SIDES, Side, other

Score = dict[Side, int]


class Priced(Protocol):
    """An entry of an army's list."""

    @property
    def points(self) -> int | None: ...

    @property
    def models(self) -> int: ...


Lists = Mapping[Side, Sequence[Priced]]


def score(goal: Goal, position: Snapshot, lists: Lists) -> Score:
    """By every measure, more is better."""
    return {side: _score(goal, position, lists, side) for side in SIDES}


def written(goal: Goal, value: int) -> str:
    return f"{value}%" if goal.measure == "share" else str(value)


def _score(goal: Goal, position: Snapshot, lists: Lists, side: Side) -> int:
    enemies = [figure for figure in position.figures if figure.owner != side]
    destroyed = [f for f in enemies if f.status in goal.lost and goal.mark not in position.units[f.unit].marks]
    match goal.measure:
        case "objectives":
            return sum(marker.owner == side for marker in position.affairs.markers)
        case "mark":
            return position.affairs.marks.get(goal.mark.format(side=side), 0)
        case "figures":
            return sum(f.status == ON_TABLE and position.units[f.unit].controller == side for f in position.figures)
        case "share":
            return round(100 * len(destroyed) / max(1, len(enemies)))
        case "points":
            entries = [lists[other(side)][figure.profile] for figure in destroyed if figure.profile >= 0]
            return round(sum((entry.points or 0) / max(1, entry.models) for entry in entries))
