"""Plays whole volleys, melees and morale tests many times, and compares what happens with what the odds say."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from wartable.analysis.odds import odds
from wartable.battles.opening import opening_state
from wartable.conformance.findings import ConformanceError
from wartable.conformance.questions import Question, questions
from wartable.dice.sources import SeededDice
from wartable.engine.army import Entry
from wartable.engine.odds import Forecast, Query, mean_of
from wartable.engine.ruleset import RuleSet
from wartable.engine.state import State
from wartable.errors import WartableError
from wartable.geometry.lengths import inches
from wartable.toolkit.rehearsals import Rehearsal

PLAYS = (16, 64, 256, 1024)
"""A question is played so many times in all, going on to the next number only while it looks wrong."""
FEWEST_TESTS = 256
"""A morale test tells little, and is quick to play."""
SUSPECT = 1.5
WRONG = 5.0
"""In standard errors."""


class _Measure(NamedTuple):
    """Something that one play gives a number for, and the chance of each number by the odds."""

    name: str
    chances: Sequence[float]

    def error(self, seen: Sequence[int]) -> float:
        """How many standard errors the mean is out. A number that cannot come up is endlessly so."""
        if any(each >= len(self.chances) or self.chances[each] < 1e-12 for each in seen):
            return math.inf
        mean = mean_of(self.chances)
        variance = sum(chance * (number - mean) ** 2 for number, chance in enumerate(self.chances))
        slack = len(self.chances) / len(seen)  # one rare result proves nothing
        return max(0.0, abs(sum(seen) / len(seen) - mean) - slack / 2) / math.sqrt(max(variance, 1e-9) / len(seen))


def check_play_against_odds(ruleset: RuleSet, seed: int = 0, about: str = "") -> int:
    """Returns how many questions were compared. `about` keeps only those that have these words."""
    compared = 0
    for question in questions(ruleset, seed, about) if ruleset.rehearse else ():
        compared += _compare(question)
    return compared


def _compare(question: Question) -> bool:
    red, blue = question.red, question.blue
    try:
        forecast = odds(Entry(red, red.units[0]), Entry(blue, blue.units[0]), **question.asked)
    except WartableError:
        return False
    opening = _bare_table(question)
    seen: dict[str, list[int]] = {}
    played = 0
    for plays in (FEWEST_TESTS, PLAYS[-1]) if question.asked["attack"] == "morale" else PLAYS:
        for seed in range(played, plays):
            for name, number in _play(opening, question, seed).items():
                seen.setdefault(name, []).append(number)
        played = plays
        error, measure = max((each.error(seen[each.name]), each) for each in _measures(forecast, seen))
        if error < SUSPECT:
            return True
        if error > WRONG:
            raise ConformanceError(
                f"Play and the odds disagree on {measure.name}: {sum(seen[measure.name]) / plays:.3f} in {plays} "
                f"plays, against {mean_of(measure.chances):.3f}. It was {question.about}, {question.asked}, with "
                f"{red.units[0]} against {blue.units[0]}"
            )
    return True


def _bare_table(question: Question) -> State:
    state = opening_state(question.red, question.blue, options=question.asked["options"], seed=0)
    bare = State(state.ruleset, state.setup, replace(state.snapshot(), terrain=()), ())
    north, south = sorted(state.setup.scenario.zones, key=lambda zone: (zone.top, zone.left))
    bare.update(turn=1, zones={"red": south, "blue": north})
    return bare


def _play(opening: State, question: Question, seed: int) -> dict[str, int]:
    state = opening.copy()
    red, blue = (Entry(army, army.units[0]) for army in state.setup.armies.values())
    query = replace(Query(attacker=red, target=blue, **question.asked), distance=inches(question.asked["distance"]))
    attackers = [unit.id for unit in state.units if unit.owner == "red"]
    target = next(unit.id for unit in state.units if unit.owner == "blue")
    stage = Rehearsal(state, query, attackers, target, SeededDice(seed))
    assert state.ruleset.rehearse
    outcomes = {key: int(happened) for key, happened in state.ruleset.rehearse(stage).items()}
    return {"wounds": stage.wounds_lost([target]), "own wounds": stage.wounds_lost(attackers)} | outcomes


def _measures(forecast: Forecast, seen: dict[str, list[int]]) -> Iterator[_Measure]:
    known = {"wounds": forecast.wounds, "own wounds": forecast.own_wounds or (1.0,)}
    for name in seen:
        chance = forecast.chance(name)
        yield _Measure(name, known.get(name, (1 - chance, chance)))
