"""A measured table that stands in for the miniatures. It answers a real table's cards, and carries out their orders.

The battle itself never sees it. Each label that the battle gives to a place is here matched with a true one.
"""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any

from msgspec.structs import replace

from wartable.conformance import by_hand
from wartable.dice.sources import SeededDice
from wartable.engine.answers import Advice, Chosen, Told, Value
from wartable.engine.play import Bot, Luck, Play
from wartable.engine.prompts import Prompt
from wartable.engine.records import Figure, Marker, Snapshot
from wartable.engine.sides import SIDES
from wartable.engine.state import State
from wartable.engine.steps import Step
from wartable.geometry.ground import Ground
from wartable.geometry.shapes import Piece, Point
from wartable.table import table_of
from wartable.table.asked import places
from wartable.table.asked.cards import Casualties, Check
from wartable.table.asked.notebook import Doubt
from wartable.table.asked.play import AskedPlay
from wartable.table.asked.question import Question, Truth
from wartable.table.measured.figure_moves import MeasuredFiguresTravel
from wartable.table.orders import Laid


class HiddenTable:
    """`hand` says where a person puts things. The computer's things go where its orders say."""

    def __init__(self, opening: State, hand: Bot) -> None:
        self._hand = hand
        self._setup = replace(opening.setup, real=False)
        self._after: dict[int, tuple[State, Any]] = {0: (opening, None)}
        """By an order's number: the true state that it left, and what came of it."""
        self._carried_out: dict[int, object] = {}
        self._outlines: dict[int, tuple[Point, ...]] = {}
        self._latest: tuple[object, State] | None = None
        self._battle_memo: dict[Any, Any] = {}
        self._grounds: dict[tuple[Piece, ...], tuple[Ground, dict[Any, Any]]] = {}

    def true_state(self, state: State) -> State:
        """The same battle, with every label changed for its place. It is shared: do not change it."""
        key = state.figures, state.units, state.affairs, state.ground
        if self._latest is None or self._latest[0] != key:
            self._latest = (list(state.figures), list(state.units), state.affairs, state.ground), self._measured(state)
        return self._latest[1]

    def _measured(self, state: State) -> State:
        latest = self._after[places.ORDERS.of(state)][0].figures
        figures = tuple(self._figure(figure, latest) for figure in state.figures)
        affairs = replace(state.affairs, markers=tuple(map(self._marker, state.affairs.markers)))
        true = State(state.ruleset, self._setup, Snapshot(figures, tuple(state.units), (), affairs), state.agenda)
        pieces = tuple(map(self._piece, state.ground.pieces))
        if pieces not in self._grounds:
            self._grounds[pieces] = Ground(pieces), {}
        true.ground, true.terrain_memo = self._grounds[pieces]
        true.battle_memo = self._battle_memo
        true.steps_run = state.steps_run
        return true

    def _figure(self, figure: Figure, latest: Sequence[Figure]) -> Figure:
        if not (order := places.order_of(figure.at)):
            return figure
        return replace(figure, at=self._after[order][0].figures[figure.id].at, facing=latest[figure.id].facing)

    def _marker(self, marker: Marker) -> Marker:
        if not (order := places.order_of(marker.at)):
            return marker
        after, part = self._after[order][0], marker.at[1]
        return replace(marker, at=after.affairs.markers[part].at if part >= 0 else after.figures[-1 - part].at)

    def _piece(self, piece: Piece) -> Piece:
        order = places.order_of(piece.outline[0])
        return replace(piece, outline=self._outlines[order]) if order else piece

    # Orders

    def catch_up(self, _step: Step | None, play: Play) -> None:
        """Carries out the orders that needed no card."""
        assert isinstance(play, AskedPlay)
        for order in play.notebook.orders:
            self._carry_out(order)

    def _carry_out(self, order: Doubt) -> Chosen | None:
        """Gives the aside that was taken instead, if one was. An order is done again if a correction has changed it."""
        question, before = order
        deed = question.deed
        assert deed
        as_given = question.name, getattr(deed.order, "loads", ())
        if self._carried_out.get(deed.number) == as_given:
            return None
        after = self.true_state(before).copy()

        def obey(state: State, prompt: Prompt[Any], _luck: Luck) -> Advice:
            return Advice(by_hand.carry_out(state, prompt, deed.ways or ()))

        play = Play(after, SeededDice(0), dict.fromkeys(SIDES, self._hand if deed.ways is None else obey))
        done = deed.carry_out(table_of(after), play)
        if isinstance(done, Step):
            return next(Chosen(aside.key) for aside in deed.asides if aside.value == done)
        if isinstance(done, MeasuredFiguresTravel):
            after = after.copy()
            done.make_on(after)
        if isinstance(done, Laid):
            done.leave("", "", ())
            self._outlines[deed.number] = after.ground.pieces[-1].outline
        self._after[deed.number] = after, done
        self._carried_out[deed.number] = as_given
        return None

    # Questions

    def answer(self, card: Check, play: AskedPlay) -> Told | Chosen:
        """After a correction it stops short of the next order, which may no longer stand."""
        shown = {question.name for question in card.questions}
        answers: dict[str, Value] = {}
        is_corrected = False
        for order in play.notebook.orders:
            if order.question.name in play.notebook.told:
                self._carry_out(order)
        for doubt in play.notebook.doubts.values():
            question = doubt.question
            if question.deed and is_corrected:
                break
            if question.deed and (aside := self._carry_out(doubt)):
                return aside
            if question.name in shown:
                answers[question.name] = self._measure(question, doubt.state, play)
                is_corrected |= answers[question.name] != question.usual
        return Told(answers | self._related(card, answers, play))

    def _related(self, card: Check, answers: dict[str, Value], play: AskedPlay) -> dict[str, Value]:
        headings = {each.heading for each in card.questions if answers.get(each.name, each.usual) != each.usual}
        reached = [(q, state) for q, state in card.related if places.ORDERS.of(state) in self._after]
        return {q.name: self._measure(q, state, play) for q, state in reached if q.heading in headings}

    def _measure(self, question: Question, state: State, play: AskedPlay) -> Value:
        true, done = self._after[question.after] if question.after else (self.true_state(state), None)
        return question.measure(Truth(table_of(true), true, self._marker, self._offers(play), done))

    def _offers(self, play: AskedPlay) -> Callable[[str], bool]:
        prompt = lru_cache(maxsize=1)(lambda: self.true_prompt(play))
        return lambda key: (asked := prompt()) is not None and not asked.check(Chosen(key))

    def true_prompt(self, play: AskedPlay) -> Prompt[Any] | None:
        """The prompt in hand as it truly is, if it would be asked at all."""
        self.catch_up(None, play)
        return play.prompt_if(lambda question, state: self._measure(question, state, play))

    def casualties(self, state: State, prompt: Casualties) -> Advice:
        """The players take off models that leave the unit in one piece."""
        assert state.notebook
        for order in state.notebook.orders:
            self._carry_out(order)
        return Advice(next(prompt.measured(table_of(self.true_state(state))).candidates()))
