"""A battle at the moment when somebody must decide. Playing, simulating and looking ahead all run on it."""

import gc
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

from wartable.dice.sources import DiceSource
from wartable.engine.answers import Advice, Answer, Input
from wartable.engine.events import Event
from wartable.engine.play import NO_OPTIONS, Bot, Pause, Play, PlayOptions
from wartable.engine.prompts import Prompt
from wartable.engine.sides import Side
from wartable.engine.state import State, Underway
from wartable.engine.steps import Step
from wartable.errors import IllegalAnswerError

Watcher = Callable[[Step, Play], None]
"""Is shown each step once it has run to its end."""

_GREEDY: set[Bot] = set()


def never_looks_ahead(bot: Bot) -> Bot:
    """A battle between two such bots is spared a copy of the state for each step."""
    _GREEDY.add(bot)
    return bot


def known_to(side: Side, tape: Sequence[Input], secrets: Sequence[tuple[int, Side]]) -> Sequence[Input]:
    """The tape up to the other side's first secret."""
    return tape[: next((index for index, teller in secrets if teller != side), len(tape))]


class Position:
    """The state before a step, and the `tape` of answers and dice that the step has had so far.

    A new position runs steps, with `bots` answering for their sides, until a question is left over or the battle ends.
    After that it never changes: `answered` and `fork` each give another.
    """

    def __init__(
        self,
        checkpoint: State,
        dice: DiceSource,
        bots: Mapping[Side, Bot],
        tape: Sequence[Input] = (),
        options: PlayOptions = NO_OPTIONS,
        *,
        watch: Watcher | None = None,
        in_place: bool = False,
        kind: type[Play] = Play,
    ) -> None:
        """With `in_place` the steps change the checkpoint itself. That suits only a battle in which nobody is asked.

        A real table has its own `kind` of play.
        """
        self._dice = dice
        self._bots = bots
        self._options = options
        self.prompt: Prompt[Any] | None = None
        """What must be answered now; None once the battle is over."""
        looks_ahead = not (in_place and all(any(bot is each for each in _GREEDY) for bot in bots.values()))
        while True:
            self.checkpoint = checkpoint
            self.play = kind(checkpoint if in_place else checkpoint.copy(), dice, bots, tape, options)
            """The step that is under way."""
            if not checkpoint.agenda:
                return
            if looks_ahead:
                before = checkpoint.copy() if in_place else checkpoint
                self.state.underway = Underway(before, self.play.tape, self.play.secrets)
            try:
                step = self.play.run_step()
            except Pause as pause:
                self.prompt = pause.prompt
                return
            checkpoint = self.play.state
            checkpoint.underway = None
            if watch:
                watch(step, self.play)
            tape = ()

    @property
    def state(self) -> State:
        """The table as it stands. For reading only."""
        return self.play.state

    def answered(self, answer: Answer, watch: Watcher | None = None) -> "Position":
        """The position at the next decision, once this one is answered so."""
        if self.prompt is None:
            raise IllegalAnswerError("The battle is over.")
        if refusal := self.prompt.check(answer):
            raise IllegalAnswerError(str(refusal))
        tape = [*self.play.tape, self.play.entry(self.prompt, Advice(answer))]
        return Position(self.checkpoint, self._dice, self._bots, tape, self._options, watch=watch, kind=type(self.play))

    def fork(
        self, side: Side, dice: DiceSource, bots: Mapping[Side, Bot], options: PlayOptions = NO_OPTIONS
    ) -> "Position":
        """This position as `side` knows it, to be played on with other dice and other players.

        Dice that have been rolled stand. A secret answer of the other side's is forgotten, and so is asked for again.
        A deck has no order to hide, since each card is drawn from those that are left.
        """
        known = known_to(side, self.play.tape, self.play.secrets)
        return Position(self.checkpoint, dice, bots, known, options, kind=type(self.play))


@contextmanager
def _uncollected() -> Iterator[None]:
    """Holds off Python's cycle collector, whose passes cost a tenth of a battle between bots."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


@_uncollected()
def play_out(state: State, dice: DiceSource, bots: Mapping[Side, Bot], watch: Watcher | None = None) -> list[Event]:
    """Fight a battle between two bots to its end, in `state` itself and with no text."""
    events: list[Event] = []

    def collect(step: Step, play: Play) -> None:
        events.extend(play.events)
        if watch:
            watch(step, play)

    Position(state, dice, bots, watch=collect, in_place=True)
    return events
