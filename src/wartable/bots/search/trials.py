"""Plays one order out by the real rules, as far as the next lull, with dice of the search's own."""

import math
from collections.abc import Sequence
from functools import cached_property
from random import Random
from statistics import fmean
from typing import Any

from wartable.bots.greedy import tactician
from wartable.bots.search.ideas import label_of
from wartable.bots.search.value import is_a_lull
from wartable.engine.answers import Advice, Answer, Input
from wartable.engine.play import Luck, Play
from wartable.engine.position import known_to
from wartable.engine.prompts import Prompt
from wartable.engine.sides import Side, other
from wartable.engine.state import State
from wartable.engine.strategy import Idea

MOST_STEPS = 60
"""The most steps that one trial runs."""
GOLDEN = (math.sqrt(5) - 1) / 2

Occasion = tuple[int, str, int | None, bytes]
"""Tells one prompt of a battle from the others."""


def occasion_of(state: State, prompt: Prompt[Any]) -> Occasion:
    return state.steps_run, prompt.topic, prompt.unit, state.bases.tobytes()


class EvenDice:
    """Each die is fair. But the faces are spread evenly over a large handful, and each die's over the trials.

    So a few trials come as near to the mean as many would by chance. Every order gets the same dice in turn.
    """

    def __init__(self, seed: int, trial: int) -> None:
        self._seed = seed
        self._offset = int(f"{trial:08b}"[::-1], 2) / 256  # 0, then 1/2, 1/4, 3/4 and so on
        self.thrown = False

    @cached_property
    def _random(self) -> Random:
        return Random(self._seed)

    def faces(self, count: int, sides: int, occasion: object) -> tuple[int, ...]:
        self.thrown = self.thrown or count > 0
        if count <= 3:  # they may be added up, so each has its own luck
            shares = [self._random.random() for _ in range(count)]
        else:
            start = self._random.random()
            shares = [start + GOLDEN * index for index in range(count)]
        return tuple([int((share + self._offset) % 1 * sides) + 1 for share in shares])


class Trials:
    """The trials of one idea. All but the first begin at the step that throws the first die."""

    def __init__(self, state: State, side: Side, idea: Idea, seed: int) -> None:
        assert state.underway is not None
        checkpoint, tape, secrets = state.underway
        self.side = side
        self.idea = idea
        self.plan: dict[Occasion, Advice] = {}
        self.ends: list[State] = []
        self.chances: list[float] = []
        self.steps = 0
        self._seed = seed
        self._start: tuple[State, Sequence[Input]] = checkpoint, known_to(side, tape, secrets)
        self._is_certain = True
        self._is_planning = True
        self._asked: list[tuple[Prompt[Any], Advice, str]] = []

    @property
    def chance(self) -> float:
        mean = fmean(self.chances)
        return mean / (mean + (1 - mean) * math.exp(self.idea.misgiving))

    @property
    def answer(self) -> Answer:
        return next(iter(self.plan.values())).answer

    @property
    def label(self) -> str:
        return self.idea.label or label_of(self._start[0], self._asked)

    def cost_of(self, count: int) -> int:
        """About how many steps it takes to have so many trials."""
        return 0 if self._is_certain else (count - len(self.ends)) * self.steps // len(self.ends)

    def run(self, count: int) -> None:
        """Runs trials until there have been so many. An idea that throws no dice needs only one."""
        while len(self.ends) < count and not (self.ends and self._is_certain):
            self.ends.append(self._trial(EvenDice(self._seed, len(self.ends))))

    def _trial(self, dice: EvenDice) -> State:
        def ours(state: State, prompt: Prompt[Any], luck: Luck) -> Advice:
            advice = self.idea.tactic(state, prompt)
            # The first trial showed the idea to be legal, but other dice may rule out the rest of it.
            if advice is None or (self.ends and prompt.check(advice.answer)):
                advice = tactician(state, prompt, luck)
            if self._is_planning and not dice.thrown:
                self.plan.setdefault(occasion_of(state, prompt), advice)
                self._asked.append((prompt, advice, "" if prompt.unit is None else state.units[prompt.unit].name))
            return advice

        def theirs(state: State, prompt: Prompt[Any], luck: Luck) -> Advice:
            self._is_planning = self._is_planning and not self.plan
            return tactician(state, prompt, luck)

        checkpoint, tape = self._start
        state = checkpoint.copy()
        turn = state.affairs.turn
        bots = {self.side: ours, other(self.side): theirs}
        for _ in range(MOST_STEPS):
            play = Play(state, dice, bots, tape)
            play.run_step()
            self.steps += 1
            if self._is_certain and dice.thrown:
                self._is_certain = self._is_planning = False
                self._start = checkpoint, _until_a_die(play.tape, len(tape))
            if not state.agenda or is_a_lull(state, turn):
                break
            checkpoint = state.copy() if self._is_certain else checkpoint
            tape = ()
        return state


def _until_a_die(tape: Sequence[Input], known: int) -> Sequence[Input]:
    """The first `known` entries stand, dice or not."""
    return tape[: next((at for at in range(known, len(tape)) if not isinstance(tape[at], Advice)), known)]
