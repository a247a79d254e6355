"""The coach's review of a finished battle: how the chance of winning went, why, and the decisions that cost most.

The chance is judged at each lull. A choice is worth the chance after the order that was given, less that after the
tactician's, on the same dice. The dice are worth the chance that they left, less the average of rolling them afresh.
Both are measured, so what is left of the change between two lulls is the coach's own error, and is shown as such.
"""

from collections.abc import Generator, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import accumulate, takewhile
from typing import NamedTuple

from msgspec import Struct

from wartable.battles import coaching, playouts
from wartable.battles.battle import HUMAN, Battle
from wartable.battles.coaching import NoCoachError
from wartable.battles.guides import guide_of
from wartable.battles.history import UMPIRE, Record
from wartable.battles.orders import Order, order_of
from wartable.battles.retracing import Footprint, Trail
from wartable.battles.swings import Swing, TurningPoint, Verdict, largest, verdict, what_happened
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
LEAST_COST = 0.05
"""The coach cannot tell orders apart that are closer than this."""
REFUTED = 2
"""Playing on to the end overrules the coach if it finds a cost that is lower by so many standard errors."""
FIRST_LOOK = 0.6
"""About what share of the work is done before those are weighed afresh."""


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

    verdict: Verdict
    swings: list[Swing]
    turning_points: list[TurningPoint]
    sides: list[Side]
    mistakes: list[Mistake]
    decisions: int
    skipped: int
    caveat: str


class _Decision(NamedTuple):
    footprint: Footprint
    place: int
    position: Position
    side: Side
    played: Order
    swings: int


class _Cost(NamedTuple):
    """How far a decision fell short of the best order, and what it was `worth` beside the tactician's, to its side."""

    cost: float
    worth: float
    decision: _Decision


@dataclass
class _Stretch:
    """What has happened since the last lull. It `is_broken` by an umpire's edit, or a step that had to be skipped."""

    choices: dict[Side, float] = field(default_factory=lambda: dict.fromkeys(SIDES, 0.0))
    first_roll: tuple[Footprint, int] | None = None
    chosen_since: float = 0
    """What the choices after the first roll added to Red's chance."""
    is_broken: bool = False

    def note_roll(self, footprint: Footprint) -> None:
        rolls = (place for place, entry in enumerate(footprint.record.inputs) if is_roll(entry))
        if self.first_roll is None and (place := next(rolls, None)) is not None:
            self.first_roll = footprint, place

    def note_choice(self, decision: _Decision, worth: float) -> None:
        change = _for_red(decision.side, worth)
        self.choices[decision.side] += change
        if self.first_roll:
            footprint, place = self.first_roll
            if (footprint.number, place) < (decision.footprint.number, decision.place):
                self.chosen_since += change

    def luck(self, chance: float) -> float:
        """What the dice added, if the stretch left Red with this chance."""
        if self.first_roll is None or self.is_broken:
            return 0
        footprint, place = self.first_roll
        assert footprint.before is not None
        return chance - playouts.average_chance(footprint.before, footprint.record.inputs[:place]) - self.chosen_since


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
        self.lulls: list[int] = []
        """The number of the record that follows each swing."""
        self.costs: list[_Cost] = []
        self.skipped = 0
        self.stretch = _Stretch()
        self.covered = 0
        """How many of the answers to come belong to the last decision."""

    def run(self) -> Generator[float, None, Review]:
        for footprint in self.trail:
            state = footprint.before
            if state is None:
                self.skipped += 1
                self.covered = 0
                self.stretch.is_broken = True
            elif is_a_lull(state, self.swings[-1].turn if self.swings else 0):
                self._judge(state, footprint.number)
                yield FIRST_LOOK * footprint.number / len(self.history)
            self.stretch.note_roll(footprint)
            for decision in self._decisions(footprint):
                self._weigh(decision)
                yield FIRST_LOOK * footprint.number / len(self.history)
        if not self.swings:
            raise NoCoachError(
                "The coach cannot follow this battle: it ended at once, or the rules have changed since it was fought."
            )
        self._judge(self.end, len(self.history))
        mistakes = yield from self._mistakes()
        result = self.end.affairs.result
        return Review(
            verdict=verdict(self.swings, result.winner if result else None, guide_of(self.trail.ruleset).round.lower()),
            swings=self.swings,
            turning_points=[self._turning_point(index) for index in largest(self.swings)],
            sides=self.sides,
            mistakes=mistakes,
            decisions=len(self.costs),
            skipped=self.skipped,
            caveat=coaching.caveat(self.end),
        )

    def _judge(self, state: State, number: int) -> None:
        [chance] = chances([state], "red")
        swing = Swing(chance, state.affairs.turn, self.scenes[number], dict.fromkeys(SIDES, 0.0))
        if self.swings:
            self.stretch.is_broken |= any(record.step == UMPIRE for record in self.history[self.lulls[-1] : number])
            swing.choices = self.stretch.choices
            swing.dice = self.stretch.luck(chance)
            swing.other = chance - self.swings[-1].chance - sum(swing.choices.values()) - swing.dice
        self.swings.append(swing)
        self.lulls.append(number)
        self.stretch = _Stretch()

    def _turning_point(self, index: int) -> TurningPoint:
        lines = [line for record in self.history[self.lulls[index - 1] : self.lulls[index]] for line in record.lines]
        return TurningPoint(index, self.swings[index].cause, what_happened(lines, self.end.snapshot()))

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
            worth = given.chance - usual.chance
            self.stretch.note_choice(decision, worth)
            self.costs.append(_Cost(weighed[0].chance - given.chance, worth, decision))

    def _mistakes(self) -> Generator[float, None, list[Mistake]]:
        ranked = sorted((each for each in self.costs if each.cost >= LEAST_COST), key=lambda each: -each.cost)
        suspects = [
            each for side in self.sides for each in [c for c in ranked if c.decision.side == side][:LOOKED_AT_AGAIN]
        ]
        found = []
        for number, suspect in enumerate(suspects):
            yield FIRST_LOOK + (1 - FIRST_LOOK) * number / len(suspects)
            if mistake := self._mistake(suspect):
                found.append(mistake)
        found.sort(key=lambda mistake: -mistake.cost)
        return [each for side in self.sides for each in [m for m in found if m.side == side][:COSTLIEST]]

    def _mistake(self, suspect: _Cost) -> Mistake | None:
        """Fresh dice show up a cost that was luck. Only playing on to the end shows up one that was misjudged."""
        decision = suspect.decision
        position = decision.position
        weighed = _weighed(decision, look=1)
        given = next((each for each in weighed if each.is_given), None)
        if given is None or (cost := weighed[0].chance - given.chance) < LEAST_COST:
            return None
        better = coaching.as_order(position, weighed[0])
        if better.parts == decision.played.parts:
            return None
        decision.played.chance = given.chance
        number = decision.footprint.number
        ending = playouts.played_out(weighed[0].ends, given.ends, decision.side, len(self.history) - number)
        if ending and ending.cost + REFUTED * ending.error < cost:
            still_costs = ending.cost >= max(LEAST_COST, ending.error)
            self._forgive(suspect, ending.cost if still_costs else 0)
            if not still_costs:
                return None
            better.chance = ending.better
            decision.played.chance = ending.played
        elif ending and ending.cost <= 0:
            return None
        coaching.foresee_move(better, position)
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

    def _forgive(self, suspect: _Cost, cost: float) -> None:
        """What a side was charged for a decision, beyond its real `cost`, was the coach's error."""
        decision = suspect.decision
        if decision.swings:
            excess = _for_red(decision.side, min(0, suspect.worth + cost))
            self.swings[decision.swings].choices[decision.side] -= excess
            self.swings[decision.swings].other += excess


def _for_red(side: Side, gain: float) -> float:
    return gain if side == "red" else -gain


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
