"""The prompts of a real table: a card for the players to confirm, and the computer's choice of a way."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from wartable.engine.answers import Answer, Chosen, Directed, Told, Value, Way
from wartable.engine.prompts import Pick, Prompt, Refusal
from wartable.table.asked.notebook import Doubt
from wartable.table.asked.question import NO, YES, Question
from wartable.table.figures import FiguresOrder
from wartable.table.orders import MoveOrder, Order
from wartable.table.questions import Table

NOT_POSSIBLE = "not-possible"
CHECK_TABLE = "check-table"
"""The keys of two asides: to refuse the computer's order, and to see all that a menu takes for granted."""
THE_WAY_IN = "The way in"
"""The heading of the question whether a charge reaches."""


@dataclass(kw_only=True)
class Check(Prompt[Told]):
    """Carry out the orders among the `doubts`, and confirm or correct the rest. What is left unanswered comes again.

    The `related` doubts do not matter yet, but would if one of the others were corrected.
    """

    answered_by = Told

    doubts: Sequence[Doubt]
    related: Sequence[Doubt] = ()

    @property
    def questions(self) -> list[Question]:
        return [doubt.question for doubt in self.doubts]

    def refutes_a_choice(self, answer: Answer) -> bool:
        """Whether it refuses a move that can go no other way, such as a charge. The computer must then choose again."""
        orders = [question.deed.order for question in self.questions if question.deed and question.deed.refusal]
        is_bound = bool(orders) and isinstance(orders[-1], MoveOrder) and not is_free_move(orders[-1])
        return is_bound and answer == Chosen(NOT_POSSIBLE)

    def falls_short(self) -> Told | None:
        """The answer that its charge does not reach, if it asks that."""
        answers = {question.name: NO for question in self.questions if question.heading == THE_WAY_IN}
        return Told(answers) if answers else None

    def refusal(self, answer: Told) -> Refusal | None:
        known = {question.name: question for question, _ in (*self.doubts, *self.related)}
        if not answer.answers.keys() <= known.keys():
            return Refusal("That answers a question which is not on this card.")
        if not any(question.name in answer.answers for question in self.questions):
            return Refusal("Answer at least one of the card's questions.")
        return next(filter(None, (_fault(known[name], value) for name, value in answer.answers.items())), None)

    def candidates(self) -> Iterator[Told]:
        usual = {question.name: question.usual for question in self.questions}
        yield Told(usual)
        for question in self.questions:
            others = question.others()
            if question.form == "some":
                others = [*others, *((option.value,) for option in question.options[:3])]
            for other in dict.fromkeys(other[: question.most] for other in others):
                if other != question.usual:
                    yield Told(usual | {question.name: other})


def _fault(question: Question, value: Value) -> Refusal | None:
    if question.form in ("order", "yes"):
        return None if value in (YES, NO) else Refusal(f"“{question.heading}” takes yes or no.")
    if len(set(value)) < len(value) or not set(value) <= {option.value for option in question.options}:
        return Refusal(f"That is not one of the answers to “{question.heading}”")
    if question.form == "one" and not value:
        return Refusal(f"Choose one answer to “{question.heading}”")
    if question.most is not None and len(value) > question.most:
        return Refusal(f"That is {len(value)} figures, and only {question.most} may move.")
    return None


@dataclass(kw_only=True)
class Direct(Prompt[Directed]):
    """Only the computer is asked this: which way its `order` goes. The players may have `refused` some answers."""

    answered_by = Directed

    order: Order
    refused: Callable[[Directed], bool] = lambda _: False

    @property
    def stay(self) -> Directed | None:
        """The answer that gives no order, where nothing has to move."""
        return Directed(()) if is_free_move(self.order) or isinstance(self.order, FiguresOrder) else None

    def refusal(self, answer: Directed) -> Refusal | None:
        if answer.ways and self.refused(answer):
            return Refusal("The players have said that it is not possible.")
        order = self.order
        if not isinstance(order, FiguresOrder):
            return Refusal("Give one way.") if len(answer.ways) > 1 else None
        figures = {way.figure for way in answer.ways}
        if not len(figures) == len(answer.ways) <= order.most or not figures <= order.allowances.keys():
            return Refusal(f"Give one way each to at most {order.most} of the figures that can move.")
        return None

    def candidates(self) -> Iterator[Directed]:
        """With no way, a unit stays, and anything else is left to the players' good sense."""
        order = self.order
        if isinstance(order, FiguresOrder):
            ways = tuple(Way("nearest", figure=figure) for figure in list(order.allowances)[: order.most])
        else:
            ways = (Way("nearest" if is_free_move(order) else "best"),)
        if not self.refusal(Directed(ways)):
            yield Directed(ways)
        yield Directed(())


@dataclass(kw_only=True)
class Casualties(Pick):
    """`measured` is the same pick on a table that knows where the models stand."""

    measured: Callable[[Table], Pick]


def is_free_move(order: Order) -> bool:
    """Whether the unit may go anywhere, or stay."""
    return isinstance(order, MoveOrder) and order.goal is None and not order.told
