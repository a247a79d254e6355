"""Plays whole volleys, melees and morale tests many times, and compares what happens with what the odds say."""

import math
import zlib
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from wartable.analysis.odds import odds
from wartable.battles.opening import opening_state
from wartable.conformance.findings import ConformanceError
from wartable.conformance.questions import Question, questions
from wartable.dice.sources import DiceSource, Occasion, SeededDice
from wartable.engine.army import Entry
from wartable.engine.odds import Forecast, Query, mean_of
from wartable.engine.ruleset import RuleSet
from wartable.engine.state import State
from wartable.errors import WartableError
from wartable.geometry.lengths import inches
from wartable.rulesets import find_ruleset
from wartable.toolkit.rehearsals import Rehearsal

PLAYS = (16, 32, 64, 256, 1024)
"""A question is played so many times in all, going on to the next number only while it looks wrong."""
FEWEST_TESTS = 256
"""A morale test tells little, and is quick to play. One with no more throws than this is played with each of them."""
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


class _EveryThrow:
    """Dice that count through all the ways in which a play can go, as an odometer does."""

    def __init__(self) -> None:
        self._dice: list[tuple[int, int]] = []
        """The face and the sides of each die of this play."""
        self._rolled = 0

    def faces(self, count: int, sides: int, occasion: Occasion) -> tuple[int, ...]:
        self._rolled += count
        self._dice += [(1, sides)] * (self._rolled - len(self._dice))
        return tuple(face for face, _ in self._dice[self._rolled - count : self._rolled])

    @property
    def one_in(self) -> int:
        """How rare this play's throw is."""
        return math.prod(sides for _, sides in self._dice)

    def turn(self) -> bool:
        """Go on to the next throw, if there is one."""
        self._rolled = 0
        while self._dice:
            face, sides = self._dice.pop()
            if face < sides:
                self._dice.append((face + 1, sides))
                return True
        return False


def check_play_against_odds(ruleset: RuleSet, seed: int = 0, about: str = "") -> int:
    """Returns how many questions were compared. `about` keeps only those that have these words."""
    compared = 0
    for question in questions(ruleset, seed, about) if ruleset.rehearse else ():
        compared += _compare(question)
    return compared


def _compare(question: Question) -> bool:
    """False if the odds have no whole answer to compare."""
    red, blue = question.red, question.blue
    try:
        forecast = odds(Entry(red, red.units[0]), Entry(blue, blue.units[0]), **question.asked)
    except WartableError:
        return False
    if forecast.leaves_out:
        return False
    opening = _bare_table(question)
    exact = _every_way(opening, question) if question.asked["attack"] == "morale" else None
    fault = _exactly(forecast, exact) if exact else _by_sample(forecast, opening, question)
    if fault:
        raise ConformanceError(
            f"Play and the odds disagree on {fault}. It was {question.about}, {question.asked}, with "
            f"{red.units[0]} against {blue.units[0]}"
        )
    return True


def _every_way(opening: State, question: Question) -> dict[str, dict[int, float]] | None:
    """The chance in play of each number of each measure. None if there are too many throws to try them all."""
    found: dict[str, dict[int, float]] = defaultdict(lambda: defaultdict(float))
    dice = _EveryThrow()
    while True:
        numbers = _play(opening, question, dice)
        if dice.one_in > FEWEST_TESTS:
            return None
        for name, number in numbers.items():
            found[name][number] += 1 / dice.one_in
        if not dice.turn():
            return found


def _exactly(forecast: Forecast, played: dict[str, dict[int, float]]) -> str | None:
    for name, chances in _measures(forecast, played):
        for number in range(max(len(chances), max(played[name]) + 1)):
            chance = chances[number] if number < len(chances) else 0
            if not math.isclose(played[name][number], chance, abs_tol=1e-9):
                return f"{name}: the chance of {number} is {played[name][number]:.3f} in play, against {chance:.3f}"
    return None


def _by_sample(forecast: Forecast, opening: State, question: Question) -> str | None:
    seen: dict[str, list[int]] = {}
    played = 0
    first = zlib.crc32(question.about.encode())  # or one run of odd dice would make every question look wrong
    for plays in (FEWEST_TESTS, PLAYS[-1]) if question.asked["attack"] == "morale" else PLAYS:
        for seed in range(first + played, first + plays):
            for name, number in _play(opening, question, SeededDice(seed)).items():
                seen.setdefault(name, []).append(number)
        played = plays
        error, measure = max((each.error(seen[each.name]), each) for each in _measures(forecast, seen))
        if error < SUSPECT:
            break
        if error > WRONG:
            mean = sum(seen[measure.name]) / plays
            return f"{measure.name}: {mean:.3f} in {plays} plays, against {mean_of(measure.chances):.3f}"
    return None


def _bare_table(question: Question) -> State:
    scenario = replace(find_ruleset(question.red.rules).scenario(None), scatter=())
    state = opening_state(question.red, question.blue, scenario, question.asked["options"], seed=0)
    bare = State(state.ruleset, state.setup, replace(state.snapshot(), terrain=()), ())
    north, south = sorted(state.setup.scenario.zones, key=lambda zone: (zone.top, zone.left))
    bare.update(turn=1, zones={"red": south, "blue": north})
    return bare


def _play(opening: State, question: Question, dice: DiceSource) -> dict[str, int]:
    state = opening.copy()
    red, blue = (Entry(army, army.units[0]) for army in state.setup.armies.values())
    query = replace(Query(attacker=red, target=blue, **question.asked), distance=inches(question.asked["distance"]))
    attackers = [unit.id for unit in state.units if unit.owner == "red"]
    target = next(unit.id for unit in state.units if unit.owner == "blue")
    stage = Rehearsal(state, query, attackers, target, dice)
    assert state.ruleset.rehearse
    outcomes = {key: int(happened) for key, happened in state.ruleset.rehearse(stage).items()}
    return {"wounds": stage.wounds_lost([target]), "own wounds": stage.wounds_lost(attackers)} | outcomes


def _measures(forecast: Forecast, names: Iterable[str]) -> Iterator[_Measure]:
    known = {"wounds": forecast.wounds, "own wounds": forecast.own_wounds or (1.0,)}
    for name in names:
        chance = forecast.chance(name)
        yield _Measure(name, known.get(name, (1 - chance, chance)))
