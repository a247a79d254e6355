"""A battle that is played prompt by prompt."""

import os
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import msgspec
from msgspec import Raw
from msgspec.structs import replace

from wartable.battles import history, maps, saves, umpiring, undoing
from wartable.battles.corrections import Correction
from wartable.battles.history import Record
from wartable.battles.opening import opening_state
from wartable.battles.saves import Save
from wartable.bots import Player, find_bot, name_of, tactician
from wartable.dice.sources import SystemDice, source_for
from wartable.engine.answers import Advice, Answer, Input, Thrown, Told
from wartable.engine.army import Army
from wartable.engine.events import Line
from wartable.engine.play import Bot, Play, PlayOptions, StaleTapeError
from wartable.engine.position import Position, Watcher
from wartable.engine.prompts import Prompt, Roll
from wartable.engine.records import Result
from wartable.engine.setup import Scenario
from wartable.engine.sides import SIDES, Side
from wartable.engine.state import State
from wartable.engine.steps import Step
from wartable.errors import IllegalAnswerError, SaveError, SetupError, WartableError, suggestion
from wartable.packs import ruleset_of
from wartable.table.asked.cards import Check
from wartable.table.asked.play import AskedPlay

HUMAN = "human"
SCREEN = "screen"
REAL = "real"
TABLES = (SCREEN, REAL)
CASUALTIES = "casualties"
"""At a real table the players take models off for themselves, so at first they are not asked which."""
LARGEST_SEED = 2**63 - 1

_RESTARTED = Line("The rules have changed since this battle was saved, so its unfinished step starts again.")


class Battle:
    """Each of the `seats`, red's first, is "human", a bot's name or a function. Bots play until a human must answer.

    With `own_dice`, a human is also asked for the face of every die and card. With `table="real"` the battle is
    fought with miniatures: nobody is asked for a position, and a prompt's first candidate is its usual answer.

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
        seats: tuple[Player, Player] = (HUMAN, "tactician"),
        scenario: str | Scenario | None = None,
        deployment: str | None = None,
        table: str = SCREEN,
        options: Mapping[str, str] | None = None,
        seed: int | None = None,
        own_dice: bool = False,
    ) -> None:
        check_seed(seed)
        if isinstance(seats, str) or len(seats) != len(SIDES):
            raise SetupError('Give two seats, Red\'s first, such as seats=("human", "tactician").')
        if table not in TABLES:
            raise SetupError(f"There is no kind of table called {table}: {suggestion(table, TABLES)}")
        opening = opening_state(red, blue, scenario, options, seed, deployment, real=table == REAL)
        self._seat(opening, dict(zip(SIDES, seats, strict=True)), seed)
        self.own_dice = own_dice
        self._play_on(())

    def _seat(self, checkpoint: State, seats: dict[Side, Player], seed: int | None) -> None:
        self.seats = {side: name_of(seat) for side, seat in seats.items()}
        self.position = 0
        """Rises with every answer and every undo, so that an answer can name the prompt that it is for."""
        self.epoch = 0
        """Rises whenever lines are taken off the log."""
        self.orders: dict[Side, tuple[str, ...]] = {}
        self.table_rolls_for: tuple[Side, ...] = ()
        """The sides that leave their dice to the table, although the battle has `own_dice`."""
        self.metric = False
        """Whether the players at a real table measure in centimetres. Its page and its report then do too."""
        self.undo_wanted_by: Side | None = None
        self.undo_refused_to: Side | None = None
        """The side whose request for an undo was refused, until it next answers or asks."""
        self.prompt: Prompt[Any] | None = None
        """What a human must answer now; None once the battle is over."""
        self.state = checkpoint
        """The table as it stands. For reading only."""
        self._bots = {side: find_bot(seat) for side, seat in seats.items() if seat != HUMAN}
        if checkpoint.setup.real and CASUALTIES in checkpoint.ruleset.interruptions:
            self.orders = {side: (CASUALTIES,) for side, seat in seats.items() if seat == HUMAN}
        self._seed = seed
        self._opening = checkpoint.snapshot()
        self._history: list[Record] = []
        self._checkpoint = checkpoint

    @property
    def result(self) -> Result | None:
        return self.state.affairs.result

    @property
    def lines(self) -> list[Line]:
        """The log so far. `str` of a line gives it as text."""
        return [*(line for step in self._history for line in step.lines), *self._pending]

    @property
    def agenda(self) -> tuple[Step, ...]:
        """The steps to come, with the one under way last."""
        return tuple(self._checkpoint.agenda)

    def advice(self, bot: Player = "tactician") -> Advice:
        """How a bot would answer the prompt, and why."""
        return find_bot(bot)(self.state, self._asked(), self._now.play.luck_of_decision())

    def answer(self, answer: Answer, *, by: Side | None = None, joined: bool = False) -> None:
        """Answer the prompt and play on. An illegal answer raises `IllegalAnswerError`, and changes nothing.

        Either side may give a roll, or say how a real table stands. That is credited to the side that it is `by`, or
        else to the side that was asked. An undo takes a `joined` answer back together with the one before it.
        """
        self._give(Advice(answer, joined=joined), by)

    def delegate(self, *, by: Side | None = None, joined: bool = False) -> None:
        """Have the tactician answer the prompt."""
        self._give(replace(self.advice(), joined=joined), by)

    def look_ahead(self, side: Side) -> Position:
        """The battle as `side` knows it, in which to try answers. Nobody else answers, and it stops before any die."""
        return self._now.fork(side, SystemDice(), {}, PlayOptions(throwers=(side,)))

    def fork(self, side: Side, seed: int | None = None) -> Position:
        """The battle as `side` knows it, to be played on with other dice. Whoever holds it answers for both sides."""
        check_seed(seed)
        return self._now.fork(side, source_for(seed), {})

    def if_answered(self, answer: Answer, watch: Watcher | None = None) -> Position:
        """What a legal answer would lead to, with the computer playing on. It stops before any die."""
        play = self._now.play
        tape = (*play.tape, play.entry(self._asked(), Advice(answer)))
        options = PlayOptions(self._standing_orders(), throwers=SIDES)
        dice = source_for(self._seed)
        return Position(self._checkpoint, dice, self._bots, tape, options, watch=watch, kind=type(play))

    def _standing_orders(self) -> dict[tuple[Side, str], Bot]:
        return {(side, topic): tactician for side, topics in self.orders.items() for topic in topics}

    def _asked(self) -> Prompt[Any]:
        if self.prompt is None:
            raise IllegalAnswerError("The battle is over.")
        return self.prompt

    def _give(self, advice: Advice, by: Side | None) -> None:
        prompt = self._asked()
        if refusal := prompt.check(advice.answer):
            raise IllegalAnswerError(str(refusal))
        side = by if by and prompt.answered_by in (Thrown, Told) else prompt.side
        if side == self.undo_refused_to:
            self.undo_refused_to = None
        tape = self._now.play.tape
        is_refuted = isinstance(prompt, Check) and prompt.refutes_a_choice(advice.answer)
        if is_refuted and (point := undoing.retraction(self._history, tape, side)):
            self._go_back(point)
        else:
            self._move_on((*tape, self._now.play.entry(prompt, replace(advice, by=side))))

    def _move_on(self, tape: Sequence[Input]) -> None:
        self.position += 1
        self.undo_wanted_by = None
        done, shown = len(self._history), self._pending
        self._play_on(tape)
        now = self._history[done].lines if self._history[done:] else self._pending
        if self.state.setup.real and list(now[: len(shown)]) != shown:  # a correction has changed what was told
            self.epoch += 1

    def _play_on(self, tape: Sequence[Input], notices: Sequence[Line] = ()) -> None:
        """Run steps until one needs a human. The first reads `tape`, and its log begins with the `notices`."""
        options = PlayOptions(self._standing_orders(), self._throwers(tape), self.table_rolls_for)
        self._pending = list(notices)

        def record(step: Step, play: Play) -> None:
            self._record(type(step).__name__, play, self._pending)
            self._pending = []

        dice = source_for(self._seed)
        kind = AskedPlay if self._checkpoint.setup.real else Play
        try:
            self._now = Position(self._checkpoint, dice, self._bots, tape, options, watch=record, kind=kind)
        except StaleTapeError:
            self._play_on((), [_RESTARTED])
            return
        self.state = self._now.state
        self.prompt = self._now.prompt
        self._pending += [event.line() for event in self._now.play.events]

    def _throwers(self, tape: Sequence[Input]) -> tuple[Side, ...]:
        """The people who roll their own dice, starting with whoever answered last."""
        if not self.own_dice:
            return ()
        last = undoing.last_answer(self._history, tape, None)
        people = [side for side in SIDES if side not in self._bots]
        return tuple(sorted(people, key=lambda side: last is not None and side != last.side))

    def _record(self, name: str, play: Play, notices: Iterable[Line] = ()) -> None:
        lines = [*notices, *(event.line() for event in play.events)]
        self._history.append(history.record(name, play.tape, lines, self._checkpoint, play.state))
        self._checkpoint = play.state

    # Ways to play

    def set_orders(self, side: Side, topics: Iterable[str]) -> None:
        """From now on the tactician answers a side's small prompts of these topics."""
        known = self.state.ruleset.interruptions
        topics = tuple(dict.fromkeys(topics))
        for topic in topics:
            if topic not in known:
                raise SetupError(f"There is no standing order called {topic}: {suggestion(topic, known)}")
        self.orders = self.orders | {side: topics}
        if self.prompt and self.prompt.side == side and self.prompt.topic in topics:
            self._move_on(self._now.play.tape)

    def set_own_dice(self, own_dice: bool, table_rolls_for: Iterable[Side] = ()) -> None:
        self.own_dice = own_dice
        self.table_rolls_for = tuple(side for side in SIDES if side in table_rolls_for)
        if isinstance(self.prompt, Roll) and (not own_dice or self.prompt.roller in self.table_rolls_for):
            self._move_on(self._now.play.tape)

    def note_coaching(self) -> None:
        """Between two people, the log says that the side to play has asked the coach."""
        side = self._asked().side
        notice = Record(history.COACH, lines=(Line(f"{side.title()} asks the coach.", side, "thought"),))
        if not self._bots and self._history[-1:] != [notice]:
            self._history.append(notice)
            self.epoch += 1

    def last_answer(self, side: Side | None = None) -> undoing.UndoPoint | None:
        """What `undo` would take back."""
        return undoing.last_answer(self._history, self._now.play.tape, side)

    def lost_by_undo(self, side: Side | None = None) -> str:
        """Says in words all that `undo` would take back."""
        point = self.last_answer(side)
        under_way = Record("", tuple(self._now.play.tape), tuple(self._pending))
        return undoing.losses([*self._history, under_way], point) if point else ""

    def undo(self, side: Side | None = None, *, past_rolls: bool = False) -> None:
        """Take back a side's last answer, or else anyone's.

        Once a die has been rolled or the other side has answered, that takes `past_rolls`, and the log says so.
        """
        point = self.last_answer(side)
        if point is None or not (point.free or past_rolls):
            why = "dice have been rolled or the other side has acted" if point else "nothing has been answered"
            raise IllegalAnswerError(f"Nothing can be taken back: {why}.")
        self._go_back(point)

    def _go_back(self, point: undoing.UndoPoint) -> None:
        kept = self._history[: point.record]
        dropped = self._history[point.record :]
        if dropped:
            snapshot = history.replayed(self._opening, kept)
            setup = self._checkpoint.setup
            self._checkpoint = history.restored(
                self.state.ruleset, setup, snapshot, dropped[0].agenda, dropped[0].steps_run
            )
        self._history = [*kept, *undoing.undo_notices(dropped, point)]
        self.epoch += 1
        self.undo_refused_to = None
        self._move_on(point.tape)

    def umpire(self, edit: umpiring.Edit) -> None:
        """Move, wound, heal or remove a figure, whatever the rules say. The question in hand is then asked afresh."""
        self._asked()
        if self.state.setup.real:
            self.correct(umpiring.as_correction(self.state, edit))
            return
        if any(undoing.is_roll(entry) for entry in self._now.play.tape):
            raise IllegalAnswerError("Dice have been rolled for this step. Finish it, and then make the edit.")
        self._record(history.UMPIRE, umpiring.apply(self._checkpoint.copy(), edit))
        self.epoch += 1
        self._move_on(())

    def correct(self, correction: Correction) -> None:
        """Put the record right, at a real table. The answers and dice of the step in hand stand, if they still fit."""
        self._asked()
        if not self.state.setup.real:
            raise IllegalAnswerError("Corrections are for a real table. On the screen, use the umpire's hand.")
        tape = [correction.replayed(entry) for entry in self._now.play.tape]
        self._record(history.UMPIRE, umpiring.correct(self._checkpoint.copy(), correction, tape))
        self.epoch += 1
        self._move_on(tape)

    # Looking back

    @property
    def scenes(self) -> int:
        """How many steps have left something in the log."""
        return sum(bool(step.lines) for step in self._history)

    def scene(self, number: int) -> tuple[State, list[Line]]:
        """The table and the log after that many scenes."""
        told = [index for index, step in enumerate(self._history) if step.lines]
        records = self._history[: told[number]] if 0 <= number < len(told) else self._history
        state = State(self.state.ruleset, self.state.setup, history.replayed(self._opening, records), ())
        return state, [line for step in records for line in step.lines]

    def _repr_svg_(self) -> str | None:
        return None if self.state.setup.real else maps.draw(self.state.setup.scenario, self.state.snapshot())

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
    def load(cls, path: str | os.PathLike[str], *, bots: Iterable[Bot] = ()) -> "Battle":
        """A save holds no code, so any function that had a seat is given again in `bots`."""
        return cls.from_save(saves.read(path), bots)

    def to_save(self) -> Save:
        state = self._checkpoint
        setup = self._checkpoint.setup
        return Save(
            rules=setup.rules,
            options=setup.options,
            scenario=setup.scenario,
            real=setup.real,
            metric=self.metric,
            armies={side: Raw(msgspec.json.encode(army)) for side, army in setup.armies.items()},
            seats=self.seats,
            seed=self._seed,
            own_dice=self.own_dice,
            table_rolls_for=self.table_rolls_for,
            orders=self.orders,
            undo_wanted_by=self.undo_wanted_by,
            undo_refused_to=self.undo_refused_to,
            position=self.position,
            epoch=self.epoch,
            opening=self._opening,
            history=tuple(self._history),
            checkpoint=state.snapshot(),
            agenda=history.written_agenda(state),
            steps_run=state.steps_run,
            tape=tuple(self._now.play.tape),
            pending=tuple(self._pending),
        )

    @classmethod
    def from_save(cls, save: Save, bots: Iterable[Bot] = ()) -> "Battle":
        """Play continues under today's rules."""
        battle = cls.__new__(cls)
        own: dict[str, Player] = {name_of(bot): bot for bot in bots}
        try:
            armies = saves.armies_of(save)
            ruleset = ruleset_of(armies["red"])
            setup = saves.setup_of(save, ruleset, armies)
            state = history.restored(ruleset, setup, save.checkpoint, save.agenda, save.steps_run)
            battle._seat(state, {side: own.get(save.seats[side], save.seats[side]) for side in SIDES}, save.seed)
            battle.position = save.position
            battle._opening = save.opening
            battle._history = list(save.history)
            battle.own_dice = save.own_dice
            battle.metric = save.metric
            battle.orders = save.orders
            battle.epoch = save.epoch
            battle.undo_wanted_by = save.undo_wanted_by
            battle.table_rolls_for = save.table_rolls_for
            battle.undo_refused_to = save.undo_refused_to
            figures = (*save.opening.figures, *state.figures, *(f for step in save.history for f in step.figures))
            for profile in set(map(state.profile, figures)):
                ruleset.card(ruleset, profile)
            ruleset.notes(state)
            battle._play_on(save.tape)
        except WartableError:
            raise
        except Exception as error:  # rule code trusts its state, so damage can raise anything
            raise SaveError(f"The save is damaged, so the battle cannot go on ({error!r}).") from error
        return battle


def check_seed(seed: int | None) -> None:
    if seed is not None and not 0 <= seed <= LARGEST_SEED:
        raise SetupError(f"A seed is a whole number from 0 to {LARGEST_SEED}.")
