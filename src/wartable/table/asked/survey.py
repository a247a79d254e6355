"""How the computer looks at a real table: it asks the players, as little as settles its choice.

Where it only advises a person, nobody is asked, and each question has its usual answer.
"""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from wartable.engine.answers import Chosen
from wartable.engine.prompts import Choice
from wartable.engine.records import UnitId
from wartable.engine.state import State
from wartable.geometry.lengths import FAR, Length
from wartable.table.asked import places
from wartable.table.asked.answers import AskedTable
from wartable.table.asked.instructions import about
from wartable.table.asked.names import marker_name
from wartable.table.asked.notebook import notebook_of
from wartable.table.asked.play import possibility
from wartable.table.asked.question import YES, Option, Question, Truth
from wartable.table.measured import distances
from wartable.table.questions import Table

Value = TypeVar("Value")

NONE = -1


def look(state: State, title: str, questions: Callable[[Table], Value]) -> Value:
    """What some of the table's own `questions` come to, once the players have answered them on one card."""
    notebook = notebook_of(state)
    earlier = notebook.doubts
    notebook.doubts = {}
    found = questions(AskedTable(state))
    raised = notebook.doubts
    notebook.doubts = raised | earlier
    if raised and notebook.survey:
        notebook.survey(title, list(raised.values()))
    return found


def _pick(state: State, title: str, key: str, options: Sequence[Option], **fields: Any) -> int:
    """One tap. Unless the `fields` say otherwise, the first option is the usual one."""
    fields = {"usual": (options[0].value,), **fields}
    question = Question(key=key, kind="plain", form="one", heading=title, options=options, **fields)
    notebook = notebook_of(state)
    answer = look(state, title, lambda _: notebook.answer(state, question))
    return answer[0]


def first_possible(state: State, title: str, wanted: Sequence[Choice[Value]], otherwise: str) -> Choice[Value] | None:
    """The first of some choices of the prompt in hand that the table allows. `otherwise` is the label for none."""
    if not wanted:
        return None
    notebook = notebook_of(state)

    def measure(truth: Truth) -> tuple[int]:
        return (next((place for place, choice in enumerate(wanted) if truth.offers(choice.key)), NONE),)

    options = [Option(place, choice.label, choice.unit) for place, choice in enumerate(wanted)]
    key = f"first {notebook.asked_by} {places.digest(repr([choice.key for choice in wanted]))}"
    place = _pick(state, title, key, [*options, Option(NONE, otherwise)], measure=measure)
    if place == NONE:
        return None
    if notebook.survey:
        notebook.told[possibility(notebook.asked_by, Chosen(wanted[place].key))] = YES
    return wanted[place]


def nearest_enemy(state: State, unit: UnitId, limits: Sequence[Length]) -> Length:
    """The first of some rising limits that the nearest enemy is within, or FAR."""
    side = state.units[unit].controller
    enemies = [each.id for each in state.units if each.controller != side and each.figures]

    def measure(truth: Truth) -> tuple[int]:
        return (min((truth.table.range_band(unit, enemy, limits) for enemy in enemies), default=FAR),)

    title = f"How far is {state.units[unit].name} from the nearest enemy?"
    stamp = places.until_anyone_moves_or_falls(state)
    return _pick(state, title, f"enemy {unit} {list(limits)}", _bands(limits), stamp=stamp, measure=measure)


def to_marker(state: State, unit: UnitId, marker: int, limits: Sequence[Length]) -> Length:
    """The first of some rising limits that a marker is within, or FAR."""
    record = state.affairs.markers[marker]

    def measure(truth: Truth) -> tuple[int]:
        gap = min(distances.from_point(truth.state, unit, truth.marker(record).at))
        return (next((limit for limit in limits if gap <= limit), FAR),)

    title = f"How far is {state.units[unit].name} from {marker_name(state, record)}?"
    key = f"marker {unit} {record.at} {list(limits)}"
    stamp = places.until_they_move(state, unit)
    return _pick(state, title, key, _bands(limits), stamp=stamp, about=(unit,), measure=measure)


def nearest_marker(state: State, unit: UnitId, among: Sequence[int]) -> int:
    """Of some markers, by their places in the list."""
    if len(among) == 1:
        return among[0]
    markers = state.affairs.markers

    def measure(truth: Truth) -> tuple[int]:
        return (
            min(among, key=lambda each: min(distances.from_point(truth.state, unit, truth.marker(markers[each]).at))),
        )

    options = [Option(each, marker_name(state, markers[each]).capitalize()) for each in among]
    title = f"Which of these is nearest to {state.units[unit].name}?"
    key = f"markers {unit} {[markers[each].at for each in among]}"
    return _pick(state, title, key, options, stamp=places.until_they_move(state, unit), about=(unit,), measure=measure)


def _bands(limits: Sequence[Length]) -> list[Option]:
    return [*(Option(limit, f"Within {about(limit)}") for limit in limits), Option(FAR, "Farther")]
