"""A real table's card, as it is shown: the orders to carry out, and what Wartable takes to be so."""

from typing import Any

from msgspec import Struct

from wartable.battles.battle import Battle
from wartable.battles.chains import gestures_of
from wartable.engine.answers import Value
from wartable.engine.events import Event
from wartable.engine.position import Position
from wartable.engine.prompts import Choose, Prompt
from wartable.engine.records import UnitId
from wartable.engine.sides import Side
from wartable.engine.state import State
from wartable.table.asked.cards import Check
from wartable.table.asked.question import Form, Option, Question
from wartable.toolkit.gestures import Key

LONGEST_SEQUEL = 4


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


class Shortcut(Struct):
    """A plain order that can be given with the tap that picks a unit: the `key` of a choice at the next `topic`."""

    label: str
    topic: str
    key: str


def shortcuts(state: State, prompt: Prompt[Any]) -> list[Shortcut]:
    """They come from the game's gestures for staying and moving, where each of those takes just two choices."""
    gestures = gestures_of(state.ruleset)
    found = []
    for chain in filter(None, (gestures.stay, *gestures.paces)):
        match chain.links:
            case (Key() as pick, Key() as order, *rest) if pick.topic == prompt.topic and Key not in map(type, rest):
                found.append(Shortcut(chain.verb, order.topic, order.key))
            case _:
                return []
    return found


def card_view(card: Check) -> CardView:
    questions = [_question_view(question, related=False) for question in card.questions]
    questions += [_question_view(question, related=True) for question, _ in card.related]
    sides = [question.deed.side for question in card.questions if question.deed and not question.deed.quiet]
    return CardView(questions, sides[-1] if sides else None)


def sequel(battle: Battle) -> Position | None:
    """What is asked next if a unit's order goes as assumed, where that can share its card and so save a tap.

    That is a short check of the table, or a choice for the same unit, with no dice and no other action between.
    """
    card = battle.prompt
    if not isinstance(card, Check) or card.topic != "order" or card.unit is None:
        return None
    told: list[Event] = []
    after = battle.if_answered(next(card.candidates()), lambda _step, play: told.extend(play.events))
    news = [event.draft for event in (*told, *after.play.events)]
    if any(line.tone in ("action", "heading") or line.fallen for line in news):
        return None
    prompt = after.prompt
    if isinstance(prompt, Check):
        return after if prompt.topic == "table" and len(prompt.doubts) <= LONGEST_SEQUEL else None
    is_its_own = isinstance(prompt, Choose) and (prompt.side, prompt.unit) == (card.side, card.unit)
    return after if is_its_own else None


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
