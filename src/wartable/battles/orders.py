"""One unit's order as a chain of answers: how far the chain goes, what it looks like on the table, and playing it."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from msgspec import Struct

from wartable.battles.battle import Battle
from wartable.bots.search.ideas import mid_sentence
from wartable.engine.answers import Advice, Aimed, Answer, Chosen, Moved
from wartable.engine.position import Position
from wartable.engine.prompts import Aim, Choice, Choose, Move, Prompt, Roll
from wartable.engine.records import FigureId, UnitId
from wartable.engine.state import State
from wartable.engine.words import capital, counted
from wartable.geometry.lengths import in_inches
from wartable.geometry.shapes import Point


class Part(Struct):
    """One answer of an order, to a prompt of this `topic`."""

    topic: str
    answer: Answer


class Order(Struct, kw_only=True):
    """The `chance` is of winning after it. The tactician's `is_usual`.

    Its `parts` end at the first die. Where that is short of what the `label` says, the `note` tells, and the `move`
    is only how it might go.
    The table shows it by its `unit`, its `targets`, the `move` of its `figures`, and the `outline` that it aims.
    """

    label: str
    chance: float = 0
    is_usual: bool = False
    parts: list[Part] = []
    note: str = ""
    unit: UnitId | None = None
    targets: list[UnitId] = []
    figures: Sequence[FigureId] = ()
    move: Moved | None = None
    outline: Sequence[Point] = ()

    @property
    def answers(self) -> list[Answer]:
        return [part.answer for part in self.parts]


class _Link(NamedTuple):
    prompt: Prompt[Any]
    answer: Answer
    choice: Choice[Any] | None
    after: Position


def order_of(position: Position, plan: Iterable[Advice], purpose: str = "") -> Order:
    """As much of a plan as is one unit's order. The position is one that stops before any die."""
    links = list(_links(position, plan))
    order = Order(label=purpose, unit=_subject(links[0].prompt, links[0].choice) if links else None)
    for prompt, answer, choice, _ in links:
        order.parts.append(Part(prompt.topic, answer))
        if choice and choice.unit is not None and choice.unit != order.unit:
            order.targets.append(choice.unit)
        elif isinstance(prompt, Move) and isinstance(answer, Moved):
            order.figures = prompt.figures
            order.move = answer
        elif isinstance(prompt, Aim) and isinstance(answer, Aimed):
            order.outline = list(prompt.outline(answer))
    name = "" if order.unit is None else position.state.units[order.unit].name
    deeds = [deed for link in links if (deed := _in_words(link, position.state))]
    words = ", ".join([*deeds[:1], *(deed.removeprefix("move ") for deed in deeds[1:])])
    order.label = purpose or (f"{name}: {words}" if name and words else name or capital(words))
    if purpose and not order.move and links and _leads_to_dice(links[-1].after.prompt):
        if any(deed.casefold() not in purpose.casefold() for deed in deeds):
            order.note = f"First: {words}"
        elif not order.targets:
            order.note = "The dice come first"
    return order


def _leads_to_dice(prompt: Prompt[Any] | None) -> bool:
    """A secret answer, such as a blind bid, is given for the roll that follows it."""
    return isinstance(prompt, Roll) or (prompt is not None and prompt.secret)


def _in_words(link: _Link, state: State) -> str:
    """To follow the unit's name. Picking the unit itself goes without saying."""
    prompt, answer, choice, _ = link
    if choice:
        label = choice.label.partition(":")[0]
        if prompt.unit is None and choice.unit is not None and label.startswith(state.units[choice.unit].name):
            return ""
        if prompt.topic.endswith("target") and choice.unit is not None and label == state.units[choice.unit].name:
            return f"target {label}"
        return mid_sentence(state, label)
    if isinstance(prompt, Move) and isinstance(answer, Moved):
        movers = sum(map(bool, answer.paths))
        if not movers:
            return "stay put"
        return f"move {counted(movers, 'figure') if prompt.most else in_inches(round(prompt.cost(answer), -2))}"
    return ""


def _links(position: Position, plan: Iterable[Advice]) -> Iterator[_Link]:
    first = position.prompt
    phase = position.state.affairs.phase
    unit = None
    for number, advice in enumerate(plan):
        prompt = position.prompt
        if first is None or prompt is None or isinstance(prompt, Roll) or prompt.check(advice.answer):
            return
        goes_on = prompt.side == first.side and unit is not None and prompt.unit == unit
        if number and not (goes_on and position.state.affairs.phase == phase):
            return
        choice = choice_of(prompt, advice.answer)
        unit = _subject(prompt, choice)
        position = position.answered(advice.answer)
        yield _Link(prompt, advice.answer, choice, position)


def choice_of(prompt: Prompt[Any], answer: Answer) -> Choice[Any] | None:
    offered = (*prompt.asides, *(prompt.unproved if isinstance(prompt, Choose) else ()))
    return next((choice for choice in offered if answer == Chosen(choice.key)), None)


def _subject(prompt: Prompt[Any], choice: Choice[Any] | None) -> UnitId | None:
    return choice.unit if prompt.unit is None and choice else prompt.unit


def play(battle: Battle, parts: Sequence[Part]) -> None:
    """One undo takes it back. It passes over what a standing order has answered, and stops at any other surprise."""
    side = battle.prompt.side if battle.prompt else None
    battle.answer(parts[0].answer)
    for part in parts[1:]:
        prompt = battle.prompt
        if prompt is None or prompt.side != side:
            return
        if prompt.topic == part.topic and not prompt.check(part.answer):
            battle.answer(part.answer, joined=True)
        elif part.topic not in battle.orders.get(prompt.side, ()):
            return
