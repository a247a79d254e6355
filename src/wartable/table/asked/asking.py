"""What all the parts of a real table share: asking a question, and giving an order."""

from collections.abc import Callable, Hashable, Sequence
from typing import Any, NamedTuple

from wartable.engine.answers import Chosen, Value, Way
from wartable.engine.play import Play
from wartable.engine.records import FigureId, UnitId
from wartable.engine.sides import Side
from wartable.engine.state import State
from wartable.engine.steps import Step
from wartable.table.asked import places
from wartable.table.asked.cards import Direct
from wartable.table.asked.names import figure_options, figures_of, name_of, unit_of
from wartable.table.asked.notebook import notebook_of
from wartable.table.asked.play import AskedPlay, possibility
from wartable.table.asked.question import NO, YES, Deed, Question, Truth, yes_if
from wartable.table.orders import Order
from wartable.table.questions import Model, Table, Who


class Direction(NamedTuple):
    """Which way the computer sends its order, and why. A person's order has no `ways`, and may have asides."""

    ways: tuple[Way, ...] | None = None
    reason: str = ""
    refusal: str = ""


FORCED = Direction(())
"""Nobody chooses."""

_ORDER = "order "


def is_about_an_order(name: str) -> bool:
    """Whether the question of that name is an order, or a report on one."""
    return name.startswith(_ORDER)


class Asking:
    def __init__(self, state: State) -> None:
        self._state = state
        self._notebook = notebook_of(state)

    def _ask(self, question: Question) -> Value:
        return self._notebook.answer(self._state, question)

    def _ask_again(self, make: Callable[..., Question], *arguments: Hashable) -> Value:
        """As `_ask`, for a question that a step asks by the hundred: it is worded only once."""
        worded = self._notebook.worded(self._state)
        key = make, arguments
        if key not in worded:
            worded[key] = make(self, *arguments)
        return self._notebook.answer(self._state, worded[key])

    def _those(self, figures: Sequence[FigureId], question: Question) -> list[FigureId]:
        answer = self._ask(question) if figures else ()
        return [figure for figure in figures if figure in answer]

    def _which_models(
        self,
        who: Who,
        key: str,
        heading: str,
        measure: Callable[[Truth], list[FigureId]],
        *,
        all_are: bool = False,
        blind: bool = False,
    ) -> list[FigureId]:
        """Asks which of a unit's models are somewhere. Unless it seems that `all_are`, it guesses the last answer."""
        state = self._state
        unit = unit_of(state, who)
        figures = figures_of(state, who)
        earlier = figures if all_are else self._notebook.last_answer(key)
        question = Question(
            key=key,
            stamp=places.until_they_move(state, unit),
            about=(unit,),
            kind="plain",
            form="some",
            heading=heading,
            label=name_of(state, who),
            unit=unit,
            options=figure_options(state, figures),
            usual=tuple(figure for figure in figures if figure in earlier),
            blind=blind,
            measure=lambda truth: tuple(measure(truth)),
        )
        return self._those(figures, question)

    def _is_so(
        self, who: Who, key: str, heading: str, measure: Callable[[Table], bool], usual: Value = NO, note: str = ""
    ) -> bool:
        """Asks yes or no about where a unit stands. The `note` follows its name."""
        state = self._state
        unit = unit_of(state, who)
        question = Question(
            key=key,
            stamp=places.until_they_move(state, unit),
            about=(unit,),
            kind="plain",
            heading=heading,
            label=name_of(state, who) + note,
            unit=unit,
            usual=usual,
            measure=lambda truth: yes_if(measure(truth.table)),
        )
        return bool(self._ask(question))

    def _key(self, who: Who) -> str:
        """Names a unit or a model in a question's key. A unit's only model goes by the unit's name."""
        unit = unit_of(self._state, who)
        if isinstance(who, Model) and self._state.units[unit].figures != (who.figure,):
            return f"{unit}.{who.figure}"
        return str(unit)

    def _pair(self, one: Who, another: Who) -> tuple[str, str, tuple[UnitId, ...]]:
        """The key of the distance between them, its stamp, and their units."""
        state = self._state
        units = tuple(sorted((unit_of(state, one), unit_of(state, another))))
        return "-".join(sorted((self._key(one), self._key(another)))), places.until_they_move(state, *units), units

    def _is_possible(self, what: str, heading: str, measure: Callable[[Table], bool], *, rare: bool) -> bool:
        question = Question(
            key=f"can {places.digest(what)}",
            stamp=places.until_anyone_moves_or_falls(self._state),
            kind="hopeful",
            heading=heading,
            label=what,
            usual=YES,
            rare=rare,
            measure=lambda truth: yes_if(measure(truth.table)),
        )
        return bool(self._ask(question))

    # Orders

    def _direction(self, play: Play, order: Order, side: Side) -> Direction | Step:
        assert isinstance(play, AskedPlay)
        if not play.is_computer(side):
            return Direction()
        unit = getattr(order, "unit", None)
        prompt = Direct(side=side, topic=order.topic, title=order.title, unit=unit, asides=order.asides, order=order)
        answer = play.ask_or_detour(prompt)
        if isinstance(answer, Step):
            return answer
        advice = play.last_answer
        return Direction(answer.ways, advice.reason, possibility(advice.to, answer) if answer.ways else "")

    def _directed(self, play: Play, order: Order, side: Side) -> Direction:
        """As `_direction`, for an order with no asides."""
        direction = self._direction(play, order, side)
        assert isinstance(direction, Direction)
        return direction

    def _name_of_order(self, words: str) -> str:
        return f"{_ORDER}{places.ORDERS.of(self._state) + 1} {places.digest(words)}"

    def _detour(self, play: Play, order: Order, words: str) -> Step | None:
        """The aside that a person has taken, in place of carrying an order out."""
        assert isinstance(play, AskedPlay)
        advice = play.answered.get(self._name_of_order(words))
        key = advice.answer.key if advice and isinstance(advice.answer, Chosen) else None
        return next((aside.value for aside in order.asides if aside.key == key), None)

    def _give(
        self,
        order: Order,
        side: Side,
        words: str,
        direction: Direction,
        carry_out: Callable[[Table, Play], Any],
        *,
        quiet: bool = False,
    ) -> "Given":
        state = self._state
        name = self._name_of_order(words)
        number = places.ORDERS.of(state) + 1
        asides = order.asides if direction.ways is None else ()
        deed = Deed(number, side, order, carry_out, quiet, asides, *direction)
        self._ask(Question(key=name, kind="report", form="order", heading=words, deed=deed, measure=lambda _: ()))
        if quiet or direction.refusal:
            self._notebook.announce(words, side)
        places.ORDERS.set(state, to=number)
        return Given(state, name, number)


class Given(NamedTuple):
    """An order that has been given, which the players report on."""

    state: State
    name: str
    number: int

    def ask(self, what: str, **fields: Any) -> Value:
        """The `fields` are those of a `Question`. Unless they give another kind, it is always shown."""
        question = Question(key=self.about(what), after=self.number, **{"kind": "report", **fields})
        return notebook_of(self.state).answer(self.state, question)

    def about(self, what: str) -> str:
        return f"{self.name} {what}"

    def shift(self, figures: Sequence[FigureId], *, walked_off: bool = True) -> None:
        """Notes that figures have moved. Unless they `walked_off`, what was said of them is kept as a fair guess."""
        state = self.state
        state.place(figures, [places.of_figure(self.number, figure) for figure in figures])
        if walked_off:
            notebook_of(state).forget({state.figures[figure].unit for figure in figures})
