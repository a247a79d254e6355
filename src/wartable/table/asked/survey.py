"""How the computer looks at a real table: it asks the players, as little as settles its choice.

Where it only advises a person, nobody is asked, and each question has its usual answer.
"""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple, TypeVar

from wartable.engine.answers import Chosen
from wartable.engine.prompts import Choice
from wartable.engine.records import UnitId
from wartable.engine.sides import other
from wartable.engine.state import State
from wartable.geometry.lengths import Length
from wartable.table.asked import places
from wartable.table.asked.answers import AskedTable
from wartable.table.asked.instructions import about
from wartable.table.asked.names import marker_name
from wartable.table.asked.notebook import Notebook, notebook_of
from wartable.table.asked.play import possibility
from wartable.table.asked.question import YES, Option, Question, Truth
from wartable.table.measured import distances
from wartable.table.questions import Table

Value = TypeVar("Value")

NONE = -1


class Claim(NamedTuple):
    """Something that a player can check with a tape measure. If it holds, the `choice` of that key is possible."""

    label: str
    holds: Callable[[Truth], bool]
    unit: UnitId | None = None
    choice: str = ""


def offered(choice: Choice[Any], label: str = "") -> Claim:
    """That the table allows a choice of the prompt in hand."""
    return Claim(label or choice.label, lambda truth: truth.offers(choice.key), choice.unit, choice.key)


def marker_within(state: State, unit: UnitId, marker: int, reach: Length) -> Claim:
    name = marker_name(state, state.affairs.markers[marker]).capitalize()
    return Claim(f"{name} is within {about(reach)}", lambda truth: _to_marker(truth, unit, marker) <= reach)


def unit_within(state: State, unit: UnitId, another: UnitId, reach: Length) -> Claim:
    label = f"It is within {about(reach)} of {state.units[another].name}"
    return Claim(label, lambda truth: truth.table.within(unit, another, reach), another)


def enemy_within(state: State, unit: UnitId, reach: Length) -> Claim:
    enemies = [enemy.id for enemy in state.units_of(other(state.units[unit].controller))]
    label = f"An enemy is within {about(reach)}"
    return Claim(label, lambda truth: bool(truth.table.units_within(unit, enemies, reach)))


def _to_marker(truth: Truth, unit: UnitId, marker: int) -> Length:
    return min(distances.from_point(truth.state, unit, truth.state.affairs.markers[marker].at))


def guessed(state: State, notes: Mapping[str, int] = {}) -> State:
    """A copy to think with. Its table gives what the players have said, or else the usual answer, and asks nothing."""
    notebook = notebook_of(state)
    twin = state.copy()
    twin.forget_the_table()
    twin.unit_memos = [dict(memo) for memo in state.unit_memos]
    twin.notebook = Notebook(notebook.facts, notebook.told, lambda _question, _state: None)
    twin.notebook.keep(notes)
    return twin


def noted(state: State, name: str) -> int:
    """What the computer last put under a name in the `notes` of its advice, or 0."""
    return notebook_of(state).noted(name)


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


def _key(state: State, title: str, options: Sequence[Option]) -> str:
    return f"survey {notebook_of(state).asked_by} {places.digest(repr((title, options)))}"


def _pick(state: State, title: str, options: Sequence[Option], measure: Callable[[Truth], int]) -> int:
    """One tap. The first option is the usual one."""
    notebook = notebook_of(state)
    question = Question(
        key=_key(state, title, options),
        kind="plain",
        form="one",
        heading=title,
        options=options,
        usual=(options[0].value,),
        measure=lambda truth: (measure(truth),),
    )
    return look(state, title, lambda _: notebook.answer(state, question))[0]


def first_true(state: State, title: str, claims: Sequence[Claim]) -> int | None:
    """The place of the first claim that holds."""
    if not claims:
        return None

    def measure(truth: Truth) -> int:
        return next((place for place, claim in enumerate(claims) if claim.holds(truth)), NONE)

    options = [Option(place, claim.label, claim.unit) for place, claim in enumerate(claims)]
    place = _pick(state, title, [*options, Option(NONE, "None of these" if claims[1:] else "No")], measure)
    if place == NONE:
        return None
    if claims[place].choice:
        vouch(state, claims[place].choice)
    return place


def those_true(state: State, title: str, claims: Sequence[Claim]) -> list[int]:
    """The places of all the claims that hold, asked as one question. Usually none does."""
    if not claims:
        return []
    notebook = notebook_of(state)
    options = [Option(place, claim.label, claim.unit) for place, claim in enumerate(claims)]
    question = Question(
        key=_key(state, title, options),
        kind="plain",
        form="some",
        heading=title,
        options=options,
        measure=lambda truth: tuple(place for place, claim in enumerate(claims) if claim.holds(truth)),
    )
    return sorted(look(state, title, lambda _: notebook.answer(state, question)))


def vouch(state: State, key: str) -> None:
    """The players have said that a choice of the prompt in hand is possible, so they are not asked again."""
    notebook = notebook_of(state)
    if notebook.survey:
        notebook.told[possibility(notebook.asked_by, Chosen(key))] = YES


def nearest_marker(state: State, unit: UnitId, among: Sequence[int]) -> int:
    """Of some markers, by their places in the list."""
    if len(among) == 1:
        return among[0]
    options = [Option(each, marker_name(state, state.affairs.markers[each]).capitalize()) for each in among]
    title = f"Which of these is nearest to {state.units[unit].name}?"
    return _pick(state, title, options, lambda truth: min(among, key=lambda each: _to_marker(truth, unit, each)))
