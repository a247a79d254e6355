"""A battle that is played prompt by prompt."""

import operator
import os
from collections.abc import Mapping, Sequence
from functools import reduce
from typing import Any, NamedTuple

import msgspec
from msgspec import Raw

from wartable.battles import history, saves
from wartable.battles.history import Record
from wartable.battles.opening import opening_state
from wartable.battles.saves import Save
from wartable.bots import find_bot
from wartable.dice.sources import source_for
from wartable.engine.answers import Advice, Answer, Input
from wartable.engine.army import Army
from wartable.engine.events import Line
from wartable.engine.play import Pause, Play, StaleTapeError
from wartable.engine.prompts import Prompt
from wartable.engine.records import Result
from wartable.engine.setup import Setup
from wartable.engine.sides import SIDES, Side
from wartable.engine.state import State
from wartable.errors import IllegalAnswerError, SaveError, SetupError
from wartable.packs import ruleset_of
from wartable.rulesets import find_ruleset

HUMAN = "human"
LARGEST_SEED = 2**63 - 1

_RESTARTED = Line("The rules have changed since this battle was saved, so its unfinished step starts again.")


class _Moment(NamedTuple):
    """A prompt that the battle can be taken back to."""

    checkpoint: State
    tape: tuple[Input, ...]
    records: int
    side: Side


class Battle:
    """Each of the `seats`, red's first, is "human" or a bot's name. Bots play until a human must answer.

    >>> from wartable import load_army
    >>> battle = Battle(load_army("highmark-750"), load_army("gloamwood-750"), seats=("human", "drill"), seed=1)
    >>> while battle.prompt:
    ...     battle.answer(battle.advice().answer)
    >>> battle.result.winner in ("red", "blue", None)
    True
    """

    def __init__(
        self,
        red: Army,
        blue: Army,
        *,
        seats: tuple[str, str] = (HUMAN, "tactician"),
        scenario: str | None = None,
        options: Mapping[str, str] | None = None,
        seed: int | None = None,
    ) -> None:
        if seed is not None and not 0 <= seed <= LARGEST_SEED:
            raise SetupError(f"A seed is a whole number from 0 to {LARGEST_SEED}.")
        self._seat(opening_state(red, blue, scenario, options, seed), dict(zip(SIDES, seats, strict=True)), seed)
        self._play_on(())

    def _seat(self, checkpoint: State, seats: dict[Side, str], seed: int | None) -> None:
        self.seats = seats
        self.position = 0
        """Rises with every answer and every undo, so that an answer can name the prompt that it is for."""
        self.prompt: Prompt[Any] | None = None
        """What a human must answer now; None once the battle is over."""
        self.state = checkpoint
        """The table as it stands. For reading only."""
        self._bots = {side: find_bot(seat) for side, seat in seats.items() if seat != HUMAN}
        self._seed = seed
        self._opening = checkpoint.snapshot()
        self._history: list[Record] = []
        self._checkpoint = checkpoint
        self._earlier: list[_Moment] = []

    @property
    def result(self) -> Result | None:
        return self.state.affairs.result

    @property
    def lines(self) -> list[Line]:
        """The log so far. `str` of a line gives it as text."""
        return [*(line for step in self._history for line in step.lines), *self._pending]

    def advice(self, bot: str = "tactician") -> Advice:
        """How a bot would answer the prompt, and why."""
        return find_bot(bot)(self.state, self._asked(), self._play.luck)

    def answer(self, answer: Answer) -> None:
        """Answer the prompt and play on. An illegal answer raises `IllegalAnswerError`, and changes nothing."""
        self._give(Advice(answer))

    def delegate(self) -> None:
        """Have the tactician answer the prompt."""
        self._give(self.advice())

    @property
    def can_undo(self) -> bool:
        return bool(self._earlier)

    def undo(self) -> None:
        """Take back the last answer. That is possible until a die is rolled or the other side answers."""
        if not self._earlier:
            raise IllegalAnswerError("Nothing can be taken back: dice have been rolled or the other side has acted.")
        moment = self._earlier.pop()
        self._checkpoint = moment.checkpoint
        del self._history[moment.records :]
        self.position += 1
        self._play_on(moment.tape)

    def _asked(self) -> Prompt[Any]:
        if self.prompt is None:
            raise IllegalAnswerError("The battle is over.")
        return self.prompt

    def _give(self, advice: Advice) -> None:
        prompt = self._asked()
        if refusal := prompt.check(advice.answer):
            raise IllegalAnswerError(str(refusal))
        moment = _Moment(self._checkpoint, tuple(self._play.tape), len(self._history), prompt.side)
        self.position += 1
        self._play_on((*moment.tape, advice))
        since = [*(entry for step in self._history[moment.records :] for entry in step.inputs), *self._play.tape]
        later = since[len(moment.tape) + 1 :]
        if self.prompt is None or self.prompt.side != moment.side or later:
            self._earlier.clear()
        else:
            self._earlier.append(moment)

    def _play_on(self, tape: Sequence[Input]) -> None:
        """Run steps until one needs a human. The first reads `tape`."""
        dice, notices = source_for(self._seed), []
        while True:
            self._play = play = Play(self._checkpoint.copy(), dice, self._bots, tape)
            self.state, self.prompt, self._pending = play.state, None, []
            if not play.state.agenda:
                return
            try:
                step = play.run_step()
            except StaleTapeError:
                tape, notices = (), [_RESTARTED]
                continue
            except Pause as pause:
                self.prompt, self._pending = pause.prompt, [*notices, *(event.line() for event in play.events)]
                return
            lines = [*notices, *(event.line() for event in play.events)]
            self._history.append(history.record(type(step).__name__, play.tape, lines, self._checkpoint, play.state))
            self._checkpoint, tape, notices = play.state, (), []

    def survivors(self, side: Side) -> Army:
        """In a game whose battles leave their mark, a side's army as it will be for the next one."""
        ruleset = self.state.ruleset
        if ruleset.survivors is None:
            raise SetupError(f"In {ruleset.title}, an army is the same after a battle as before it.")
        if self.result is None:
            raise SetupError("The battle is not over.")
        army = ruleset.survivors(self.state, side)
        if not army.units:
            raise SetupError(f"Nobody is left of {army.name}.")
        return army

    def save(self, path: str | os.PathLike[str]) -> None:
        saves.write(saves.encode(self.to_save()), path)

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> "Battle":
        return cls.from_save(saves.read(path))

    def to_save(self) -> Save:
        state, setup = self._checkpoint, self._checkpoint.setup
        return Save(
            rules=setup.rules,
            options=setup.options,
            scenario=setup.scenario,
            armies={side: Raw(msgspec.json.encode(army)) for side, army in setup.armies.items()},
            seats=self.seats,
            seed=self._seed,
            position=self.position,
            opening=self._opening,
            history=tuple(self._history),
            checkpoint=state.snapshot(),
            agenda=tuple(Raw(msgspec.json.encode(step)) for step in state.agenda),
            steps_run=state.steps_run,
            tape=tuple(self._play.tape),
            pending=tuple(self._pending),
        )

    @classmethod
    def from_save(cls, save: Save) -> "Battle":
        """Play continues under today's rules."""
        army_type = find_ruleset(save.rules).army_type
        battle = cls.__new__(cls)
        try:
            armies = {side: msgspec.json.decode(save.armies[side], type=army_type) for side in SIDES}
            ruleset = ruleset_of(armies["red"])
            steps = msgspec.json.Decoder(reduce(operator.or_, ruleset.steps))
            setup = Setup(save.rules, ruleset.chosen_options(save.options), save.scenario, armies)
            state = State(ruleset, setup, save.checkpoint, [steps.decode(step) for step in save.agenda])
            state.steps_run = save.steps_run
            battle._seat(state, save.seats, save.seed)
            battle.position, battle._opening, battle._history = save.position, save.opening, list(save.history)
            battle._play_on(save.tape)
        except (ValueError, LookupError) as error:
            raise SaveError(f"The save is damaged, so the battle cannot go on ({error!r}).") from error
        return battle
