"""Whether a mission is over, and who has won it."""

from collections.abc import Collection

from wartable.engine.mission import Comparison, Ending, Grade
from wartable.engine.records import Result
from wartable.engine.sides import SIDES, Side, other
from wartable.engine.state import State
from wartable.missions import marks, measures
from wartable.missions.current import is_for, mission_of, sides_of
from wartable.missions.scoring import applies_in_round, wording_of


def endings_for(state: State, side: Side) -> list[Ending]:
    """The endings by which the side can win."""
    chosen = marks.CHOSEN_ENDING.of_side(side).of(state)
    return [
        ending
        for index, ending in enumerate(mission_of(state).endings)
        if is_for(state, ending.side, side) and (not ending.optional or index == chosen)
    ]


def ending_met(state: State, occasions: Collection[str]) -> tuple[Ending, list[Side]] | None:
    """The first whose `when` is one of the `occasions` and which a side has met, and who has."""
    open_to = {side: endings_for(state, side) for side in SIDES}
    for ending in mission_of(state).endings:
        if ending.when in occasions and applies_in_round(ending, state.affairs.turn):
            able = [side for side in SIDES if ending in open_to[side]]
            if winners := [side for side in able if measures.are_met(state, ending.needs, side, "end" in occasions)]:
                return ending, winners
    return None


def result_of(state: State, ending: Ending, winners: list[Side]) -> Result:
    if len(winners) > 1:
        return Result(None, f"A draw: {ending.tie}.") if ending.tie else decided(state)
    [winner] = winners
    how = ending.text
    if not how and any(need.count == "enemy-beaten" for need in ending.needs):
        how = measures.how_beaten(state, other(winner), at_the_end=True)
    return _won(state, winner, ending.grade, f": {how or ending.name or 'it met its goal'}")


def decided(state: State) -> Result:
    """The result of a battle that no ending has settled."""
    mission = mission_of(state)
    wording = wording_of(state)
    for comparison in mission.decide:
        amounts = _amounts(state, comparison)
        winner, loser = sorted(SIDES, key=amounts.__getitem__, reverse=comparison.count != "losses")
        if amounts[winner] != amounts[loser]:
            return _won(state, winner, comparison.grade, wording.lead(comparison, amounts[winner], amounts[loser]))
    if winners := sides_of(state, mission.otherwise):
        attempt = "attack" if mission.otherwise == "defender" else "defence"
        return _won(state, winners[0], "plain", f": the {attempt} failed")
    if not mission.decide:
        return Result(None, "A draw: time ran out.")
    first = mission.decide[0]
    return Result(None, f"A draw{wording.level(first, _amounts(state, first)['red'])}.")


def _amounts(state: State, comparison: Comparison) -> dict[Side, float]:
    return {side: measures.value(state, comparison, side, at_the_end=True) for side in SIDES}


def _won(state: State, winner: Side, grade: Grade, how: str) -> Result:
    victory = "" if grade == "plain" else f" a {grade} victory"
    return Result(winner, f"{winner.title()} ({state.setup.armies[winner].name}) won{victory}{how}.")
