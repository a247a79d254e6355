"""Pays a mission's scoring clauses, and keeps the ledger."""

from collections.abc import Collection

from wartable.engine.mission import Ending, Happening, Measure, Score
from wartable.engine.play import Play
from wartable.engine.records import Scored
from wartable.engine.sides import SIDES, Side
from wartable.engine.state import State, per_battle
from wartable.missions import checks, marks, measures
from wartable.missions.current import is_for, mission_of, rules_of
from wartable.missions.wording import Wording


def note(state: State, side: Side, event: Happening) -> None:
    """A game reports something that a side has done, in case the mission counts it."""
    if event in _events_counted(state):
        tally = marks.tally(side, event)
        tally.add(state)
        tally.about(state.affairs.turn).add(state)


@per_battle
def _events_counted(state: State) -> set[Happening]:
    return {measure.event for _, measure in checks.measures(mission_of(state)) if measure.count == "events"}


def wording_of(state: State) -> Wording:
    return Wording(mission_of(state), rules_of(state))


def applies_in_round(clause: Score | Ending, number: int) -> bool:
    return clause.first_round <= number <= (clause.last_round or number)


def is_spent(state: State, index: int, side: Side) -> bool:
    """Whether a clause that pays only once has paid."""
    clause = mission_of(state).scores[index]
    if clause.when in ("round", "turn"):
        return False
    paid = {entry.side for entry in state.affairs.ledger if entry.clause == index}
    return bool(paid) if clause.when == "first" else side in paid


def points_due(state: State, clause: Score, side: Side, at_the_end: bool = False) -> int:
    """What it would pay now."""
    number = state.affairs.turn
    if not (is_for(state, clause.side, side) and applies_in_round(clause, number)):
        return 0
    if not measures.are_met(state, clause.needs, side, at_the_end):
        return 0
    times = measures.value(state, clause.per, side, at_the_end) if clause.per else 1
    points = round(clause.points * times * (number if clause.times_round else 1))
    return min(points, clause.most or points)


def score(play: Play, occasions: Collection[str], sides: Collection[Side] = SIDES) -> None:
    """Pays the clauses whose `when` is one of the `occasions`. Sides that are first together are both paid."""
    state = play.state
    for index, clause in enumerate(mission_of(state).scores):
        if clause.when in occasions:
            unpaid = [side for side in sides if not is_spent(state, index, side)]
            for side, points in [(side, points_due(state, clause, side, clause.when == "end")) for side in unpaid]:
                pay(play, side, points, clause, index)


def pay(play: Play, side: Side, points: int, clause: Score, index: int | None = None) -> None:
    if not points:
        return
    state = play.state
    amount = measures.value(state, clause.per, side, clause.when == "end") if clause.per else 0
    reason = wording_of(state).reason(clause, amount)
    marks.SCORE.of_side(side).add(state, amount=points)
    state.update(ledger=(*state.affairs.ledger, Scored(state.affairs.turn, side, points, reason, index)))
    if clause.quiet:
        return
    is_usual = state.setup.scenario.mission is None  # another may name its markers, and score other things too
    if is_usual and clause.per == Measure(count="markers") and points == amount:
        play.tell("{who:side} scored {held:objective}.", side, who=side, held=points)
    else:
        play.tell("{who:side} scored {points:point}: {reason}.", side, who=side, points=points, reason=reason)


def total(state: State, side: Side) -> int:
    """A side's score, with what the battle's end would add if it came now."""
    scores = enumerate(mission_of(state).scores)
    unpaid = [clause for index, clause in scores if clause.when == "end" and not is_spent(state, index, side)]
    return marks.SCORE.of_side(side).of(state) + sum(points_due(state, clause, side) for clause in unpaid)
