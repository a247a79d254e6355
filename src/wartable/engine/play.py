"""Runs one step at a time, reading its answers and dice from a tape.

A step that needs a person's answer is abandoned with `Pause`. Once the answer is on the tape, the step runs again from
a copy of the state taken before it began. So steps must be deterministic: no clock, globals or set order.
"""

from collections.abc import Callable, Mapping, Sequence
from itertools import count as counter
from typing import Any, TypeVar, cast

from msgspec import Struct

from wartable.dice import roller
from wartable.dice.mechanic import Die, Mechanic, Stage
from wartable.dice.roller import Faces, Handful, Rolled
from wartable.dice.sources import DiceSource
from wartable.engine.answers import Advice, Chosen, Input, Thrown
from wartable.engine.dice_requests import Purpose, Request, dice_in_words
from wartable.engine.events import Event, Line, PlayingCard, Toll, Tone
from wartable.engine.prompts import Choose, Prompt, Reply, Roll
from wartable.engine.records import FigureId, UnitId
from wartable.engine.rules import Reason
from wartable.engine.sides import SIDES, Side
from wartable.engine.state import State
from wartable.engine.steps import Step
from wartable.errors import IllegalAnswerError
from wartable.geometry.shapes import Path

Value = TypeVar("Value")

Luck = Callable[[int], int]
"""Gives a number below its argument, at random. It is apart from the dice, so using it changes no roll."""

Bot = Callable[[State, Prompt[Any], Luck], Advice]


class Pause(Exception):  # noqa: N818 - it is not an error
    def __init__(self, prompt: Prompt[Any]) -> None:
        self.prompt = prompt


class StaleTapeError(Exception):
    """The tape was made under rules that asked or rolled something else."""


class PlayOptions(Struct, frozen=True):
    """How the people at the table like to play.

    Standing `orders` leave a side's prompts of one topic to a bot. The `throwers` are asked for the face of every
    die: each for their own rolls, and the first for any other. But the table rolls for the sides in `table_rolls_for`.
    """

    orders: Mapping[tuple[Side, str], Bot] = {}
    throwers: tuple[Side, ...] = ()
    table_rolls_for: tuple[Side, ...] = ()


NO_OPTIONS = PlayOptions()


class Play:
    """What a step sees: the state, and ways to ask, roll and tell."""

    __slots__ = ("_bots", "_cursor", "_dice", "_draws", "_options", "_step", "events", "secrets", "state", "tape")

    def __init__(
        self,
        state: State,
        dice: DiceSource,
        bots: Mapping[Side, Bot],
        tape: Sequence[Input] = (),
        options: PlayOptions = NO_OPTIONS,
    ) -> None:
        self.state = state
        self.tape = list(tape)
        self.events: list[Event] = []
        self.secrets: list[tuple[int, Side]] = []
        """Where on the tape each answer is that is still a secret, and whose it is."""
        self._dice = dice
        self._bots = bots
        self._options = options
        self._cursor = 0
        self._draws = 0
        self._step: Step | None = None

    def run_step(self) -> Step:
        """Run the next step of the agenda, and return it."""
        state = self.state
        self._step = step = state.agenda.pop()
        state.agenda.extend(reversed(step.run(self)))
        if self._cursor < len(self.tape):
            raise StaleTapeError
        state.steps_run += 1
        return step

    def ask(self, prompt: Prompt[Reply]) -> Reply:
        if (only := prompt.only_answer()) is not None:
            return only
        if self._cursor < len(self.tape):
            advice = self.tape[self._cursor]
            if not isinstance(advice, Advice) or prompt.check(advice.answer):
                raise StaleTapeError
        elif bot := self._bots.get(prompt.side) or self._options.orders.get((prompt.side, prompt.topic)):
            advice = bot(self.state, prompt, self.luck_of_decision())
            if refusal := prompt.check(advice.answer):
                raise IllegalAnswerError(f"The bot's answer to “{prompt.title}” was refused. {refusal}")
            self.tape.append(advice)
        else:
            raise Pause(prompt)
        if prompt.secret:
            self.secrets.append((self._cursor, prompt.side))
        self._cursor += 1
        if advice.reason:
            self.tell("{reason}", prompt.side, tone="thought", reason=advice.reason)
        return cast(Reply, advice.answer)

    def entry(self, _prompt: Prompt[Any], advice: Advice, /) -> Advice:
        """A person's answer to the prompt at which this step paused, as it goes on the tape."""
        return advice

    def ask_or_detour(self, prompt: Prompt[Reply]) -> Reply | Step:
        """For a prompt with `asides`: its answer, or the step of the aside that was taken instead."""
        answer: object = self.ask(prompt)
        aside = prompt.aside(answer) if isinstance(answer, Chosen) else None
        return aside.value if aside else cast(Reply, answer)

    def choose(self, prompt: Choose[Value]) -> Value:
        return prompt.value_of(self.ask(prompt))

    def roll(
        self,
        mechanic: Mechanic,
        by: UnitId | Side | None = None,
        at: UnitId | None = None,
        using: str = "",
        need: str = "",
    ) -> Rolled:
        """A roll `by` a unit, perhaps `at` another, `using` a weapon or a spell. People who roll dice are told so."""
        return self.roll_together(mechanic, [Purpose(by, at, using, need)])[0]

    def roll_together(self, mechanic: Mechanic, purposes: Sequence[Purpose]) -> list[Rolled]:
        """One roll for each of several purposes, all by one side. Their dice are asked for at once."""
        earlier: list[Handful] = []

        def throw(stage: Stage, die: Die, count: int) -> Faces:
            sides = len(die.faces)
            if not self._has_throw(count, sides, die.is_d3):
                fair = self._fair(count, sides)
                if self._options.throwers:
                    request = Request(stage, die, count, purposes, earlier)
                    if asked := self._thrower(request.side(self.state)):
                        raise Pause(request.prompt(self.state, asked, fair))
                self.tape.append(Thrown(sides, fair))
            thrown = self._next_throw(count, sides, die.is_d3)
            if self._options.throwers:
                earlier.append(roller.handful_of(stage, die, *thrown))
            return thrown

        return roller.roll_together(mechanic, len(purposes), throw)

    def throw(
        self, count: int, sides: int, purpose: str = "", need: str = "", names: Sequence[object] = ()
    ) -> tuple[int, ...]:
        """Bare faces, for what has no odds worth asking about.

        With no `purpose` it is a lot, which the table draws even for people who roll their own dice.
        """
        if not self._has_throw(count, sides):
            fair = self._fair(count, sides)
            if purpose and self._options.throwers and (asked := self._thrower(None)):
                raise Pause(_request(asked, sides, fair, f"{purpose} {need}".strip(), names))
            self.tape.append(Thrown(sides, fair))
        return self._next_throw(count, sides).faces

    def _has_throw(self, _count: int, _sides: int, _halved: bool = False, /) -> bool:
        """Whether the next dice are on the tape already."""
        return self._cursor < len(self.tape)

    def _fair(self, count: int, sides: int) -> tuple[int, ...]:
        return self._dice.faces(count, sides, (self.state.steps_run, self._cursor))

    def _next_throw(self, count: int, sides: int, halved: bool = False) -> Faces:
        """A die that is `halved` may have been given as a D3."""
        self.secrets.clear()
        entry = self.tape[self._cursor]
        thrown = entry.answer if isinstance(entry, Advice) else entry
        if not isinstance(thrown, Thrown) or len(thrown.faces) != count:
            raise StaleTapeError
        if halved and thrown.sides == 3:
            thrown = Thrown(sides, tuple([2 * face for face in thrown.faces]))
        if sides == 3 and thrown.sides == 6:  # as release 1.0 threw every D3
            thrown = Thrown(sides, tuple([(face + 1) // 2 for face in thrown.faces]))
        if thrown.sides != sides or (count and not 1 <= min(thrown.faces) <= max(thrown.faces) <= sides):
            raise StaleTapeError
        self._cursor += 1
        return Faces(thrown.faces, thrown.counted)

    def _thrower(self, side: Side | None) -> Side | None:
        """Who is asked for a side's dice, unless the table rolls them."""
        options = self._options
        side = side or acting_side(self._step, self.state)
        if side in options.table_rolls_for or len(options.table_rolls_for) == len(SIDES):
            return None
        return side if side in options.throwers else options.throwers[0]

    def luck(self, below: int) -> int:
        """The next draw of the step's own luck."""
        self._draws += 1
        return self._dice.faces(1, below, (self.state.steps_run, -self._draws, below))[0] - 1

    def luck_of_decision(self) -> Luck:
        """The luck of the decision in hand. Each draw is new, but the same decision always has the same draws."""
        decision = (self.state.steps_run, self._cursor)
        draws = counter()

        def draw(below: int) -> int:
            occasion = (*decision, below, earlier) if (earlier := next(draws)) else (*decision, below)
            return self._dice.faces(1, below, occasion)[0] - 1

        return draw

    def tell(
        self,
        template: str,
        side: Side | None = None,
        /,
        *,
        tone: Tone = "plain",
        dice: tuple[Handful, ...] = (),
        reasons: tuple[Reason, ...] = (),
        paths: tuple[tuple[FigureId, Path], ...] = (),
        attack: tuple[UnitId, UnitId] | None = None,
        fallen: tuple[FigureId, ...] = (),
        card: PlayingCard | None = None,
        tolls: tuple[Toll, ...] = (),
        **values: object,
    ) -> None:
        """Add a line to the log. See `Event` for the template."""
        self.events.append(Event(Line(template, side, tone, dice, reasons, paths, attack, fallen, card), values, tolls))


def acting_side(step: Step | None, state: State) -> Side | None:
    """Whose step it is, by the fields that steps use for a side, a unit or a figure."""
    for name in step.__struct_fields__ if step else ():
        value = getattr(step, name)
        if name in ("side", "active") and value:
            return cast(Side, value)
        if name in ("unit", "charger") and isinstance(value, int):
            return state.units[value].controller
        if name in ("figure", "caster", "creature") and isinstance(value, int):
            return state.units[state.figures[value].unit].controller
    return None


def _request(side: Side, sides: int, fair: tuple[int, ...], purpose: str, names: Sequence[object]) -> Roll:
    title = f"Draw {purpose}" if names else f"Roll {dice_in_words(len(fair), sides)}: {purpose}"
    return Roll(side=side, topic="dice", title=title, count=len(fair), sides=sides, fair=fair, names=[*map(str, names)])
