"""A real table's card, as it is shown: the orders to carry out, and what Wartable takes to be so."""

from msgspec import Struct

from wartable.engine.answers import Value
from wartable.engine.records import UnitId
from wartable.engine.sides import Side
from wartable.table.asked.cards import Check
from wartable.table.asked.question import Form, Option, Question


class QuestionView(Struct):
    """See `Question`. A `related` one matters only once another under its heading has been changed."""

    name: str
    form: Form
    heading: str
    label: str
    unit: UnitId | None
    options: list[Option]
    most: int | None
    usual: Value
    rare: bool
    when: tuple[str, int | None] | None
    related: bool


class CardView(Struct):
    """If it has orders, the last is `ordered_by` that side."""

    questions: list[QuestionView]
    ordered_by: Side | None


def card_view(card: Check) -> CardView:
    questions = [_question_view(question, related=False) for question in card.questions]
    questions += [_question_view(question, related=True) for question, _ in card.related]
    sides = [question.deed.side for question in card.questions if question.deed and not question.deed.quiet]
    return CardView(questions, sides[-1] if sides else None)


def _question_view(question: Question, *, related: bool) -> QuestionView:
    return QuestionView(
        name=question.name,
        form=question.form,
        heading=question.heading,
        label=question.label,
        unit=question.unit,
        options=list(question.options),
        most=question.most,
        usual=question.usual,
        rare=question.rare,
        when=question.when,
        related=related,
    )
