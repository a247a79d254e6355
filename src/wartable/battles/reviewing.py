"""The coach's review of a finished battle: how the chance of winning went, why, and the decisions that cost most.

The chance is judged at each lull. A choice is worth the chance after the order that was given, less that after the
tactician's, on the same dice. What is left of the change between two lulls is put down to the dice, if any were rolled.
"""

from collections.abc import Generator, Iterator, Sequence
from itertools import accumulate, takewhile
from typing import NamedTuple

from msgspec import Struct

from wartable.battles import coaching
from wartable.battles.battle import HUMAN, Battle
from wartable.battles.coaching import NoCoachError
from wartable.battles.history import Record
from wartable.battles.orders import Order, order_of
from wartable.battles.retracing import Footprint, Trail
from wartable.battles.undoing import is_roll
from wartable.bots.search import Weighed, chances, is_a_lull, is_searched, weigh
from wartable.bots.search.ideas import repeating
from wartable.engine.answers import Advice
from wartable.engine.position import Position
from wartable.engine.sides import SIDES, Side
from wartable.engine.state import State

COSTLIEST = 3
LOOKED_AT_AGAIN = 6
"""Of many decisions, some look costly only by the luck of their trials. So a side's worst are weighed afresh."""
LEAST_COST = 0.005
FIRST_LOOK = 0.75
"""About what share of the work is done before those are weighed afresh."""


class Swing(Struct):
    """Red's `chance` at a lull, and its change since the one before: Red's and Blue's `choices`, `dice`, and `other`.

    `other` is what neither explains. The battle can be looked back on at that `scene`.
    """

    chance: float
    turn: int
    scene: int
    choices: dict[Side, float]
    dice: float = 0
    other: float = 0


class Mistake(Struct):
    """The answer at that `place` of that `record` of the history began the order that was `played`.

    It was given after so many of the `swings`. Both orders have the chances of the `side` that gave it.
    """

    side: Side
    phase: str
    record: int
    place: int
    scene: int
    swings: int
    played: Order
    better: Order

    @property
    def cost(self) -> float:
        return self.better.chance - self.played.chance


class Review(Struct):
    """The `mistakes` are those of the `sides` that people played, or else of both: each side's costliest first.

    So many `decisions` were weighed, and so many steps `skipped`, because today's rules do not fit them.
    """

    swings: list[Swing]
    sides: list[Side]
    mistakes: list[Mistake]
    decisions: int
    skipped: int
    is_rough: bool


class _Decision(NamedTuple):
    footprint: Footprint
    place: int
    position: Position
    side: Side
    played: Order
    swings: int


def check(battle: Battle) -> None:
    coaching.check_table(battle.state)
    if battle.result is None:
        raise NoCoachError("The coach reviews a battle once it is over.")


def review(battle: Battle) -> Generator[float, None, Review]:
    """The work is done as the generator is run. It yields the share that is done, and then returns the review."""
    check(battle)
    return _Reviewer(Trail(battle), battle.state.copy()).run()


class _Reviewer:
    def __init__(self, trail: Trail, end: State) -> None:
        self.trail = trail
        self.end = end
        self.history = trail.save.history
        self.seats = trail.save.seats
        self.sides = [side for side in SIDES if self.seats[side] == HUMAN] or list(SIDES)
        self.scenes = list(accumulate((bool(record.lines) for record in self.history), initial=0))
        self.swings: list[Swing] = []
        self.costs: list[tuple[float, _Decision]] = []
        self.skipped = 0
        self.choices = dict.fromkeys(SIDES, 0.0)
        self.rolled = False
        self.expected: float | None = None
        """Red's chance after the order that was given, before any dice. These three are since the last lull."""
        self.covered = 0
        """How many of the answers to come belong to the last decision."""

    def run(self) -> Generator[float, None, Review]:
        for footprint in self.trail:
            state = footprint.before
            if state is None:
                self.skipped += 1
                self.covered = 0
            elif is_a_lull(state, self.swings[-1].turn if self.swings else 0):
                self._judge(state, footprint.number)
            for decision in self._decisions(footprint):
                self._weigh(decision)
                yield FIRST_LOOK * footprint.number / len(self.history)
            self.rolled = self.rolled or any(map(is_roll, footprint.record.inputs))
        if not self.swings:
            raise NoCoachError(
                "The coach cannot follow this battle: it ended at once, or the rules have changed since it was fought."
            )
        self._judge(self.end, len(self.history))
        mistakes = yield from self._mistakes()
        is_rough = self.trail.ruleset.strategy is None
        return Review(self.swings, self.sides, mistakes, len(self.costs), self.skipped, is_rough)

    def _judge(self, state: State, number: int) -> None:
        [chance] = chances([state], "red")
        swing = Swing(chance, state.affairs.turn, self.scenes[number], dict.fromkeys(SIDES, 0.0))
        if self.swings:
            swing.choices = self.choices
            rest = chance - self.swings[-1].chance - sum(self.choices.values())
            if self.rolled:
                swing.dice = rest if self.expected is None else chance - self.expected
            swing.other = rest - swing.dice
        self.swings.append(swing)
        self.choices = dict.fromkeys(SIDES, 0.0)
        self.rolled = False
        self.expected = None

    def _decisions(self, footprint: Footprint) -> Iterator[_Decision]:
        if footprint.before is None or not footprint.before.affairs.turn:
            return
        for place, entry in enumerate(footprint.record.inputs):
            if self.covered:
                self.covered -= 1
                continue
            if is_roll(entry):
                continue
            position = footprint.paused(place)
            prompt = position.prompt
            if prompt and self._is_weighed(prompt.side) and is_searched(position.state, prompt):
                played = order_of(position, _answers_from(self.history, footprint.number, place))
                self.covered = len(played.parts) - 1
                yield _Decision(footprint, place, position, prompt.side, played, len(self.swings))

    def _is_weighed(self, side: Side) -> bool:
        """The tactician is the measure, so its choices are worth nothing."""
        return side in self.sides or self.seats[side] != "tactician"

    def _weigh(self, decision: _Decision) -> None:
        weighed = _weighed(decision, look=0)
        given = next((each for each in weighed if each.is_given), None)
        usual = next((each for each in weighed if each.is_usual), None)
        if given and usual:
            self.choices[decision.side] += (given.chance - usual.chance) * (1 if decision.side == "red" else -1)
            if not self.rolled:
                self.expected = given.chance if decision.side == "red" else 1 - given.chance
            self.costs.append((weighed[0].chance - given.chance, decision))

    def _mistakes(self) -> Generator[float, None, list[Mistake]]:
        ranked = [decision for cost, decision in sorted(self.costs, key=lambda pair: -pair[0]) if cost >= LEAST_COST]
        suspects = [each for side in self.sides for each in [d for d in ranked if d.side == side][:LOOKED_AT_AGAIN]]
        found = []
        for number, decision in enumerate(suspects):
            yield FIRST_LOOK + (1 - FIRST_LOOK) * number / len(suspects)
            if (mistake := self._mistake(decision)) and mistake.cost >= LEAST_COST:
                found.append(mistake)
        found.sort(key=lambda mistake: -mistake.cost)
        return [each for side in self.sides for each in [m for m in found if m.side == side][:COSTLIEST]]

    def _mistake(self, decision: _Decision) -> Mistake | None:
        position = decision.position
        weighed = _weighed(decision, look=1)
        given = next((each for each in weighed if each.is_given), None)
        better = coaching.as_order(position, weighed[0])
        if given is None or better.parts == decision.played.parts:
            return None
        coaching.foresee_move(better, position)
        decision.played.chance = given.chance
        number = decision.footprint.number
        return Mistake(
            side=decision.side,
            phase=position.state.affairs.phase,
            record=number,
            place=decision.place,
            scene=self.scenes[number],
            swings=decision.swings,
            played=decision.played,
            better=better,
        )


def _weighed(decision: _Decision, look: int) -> list[Weighed]:
    state, prompt = decision.position.state, decision.position.prompt
    assert prompt is not None
    return weigh(state, prompt, coaching.luck_of(state, look), coaching.CLOSE_LOOK, repeating(decision.played.answers))


def _answers_from(history: Sequence[Record], number: int, place: int) -> Iterator[Advice]:
    """Everyone's answers, from the one at that place of that record up to the next die."""
    entries = (
        entry
        for index in range(number, len(history))
        for entry in history[index].inputs[place if index == number else 0 :]
    )
    return (entry for entry in takewhile(lambda entry: not is_roll(entry), entries) if isinstance(entry, Advice))
