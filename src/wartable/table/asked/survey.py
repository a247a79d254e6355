"""How the computer looks at a real table: it asks the players, as little as settles its choice.

Where it only advises a person, nobody is asked, and each question has its usual answer.
"""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from wartable.engine.answers import Chosen, Value
from wartable.engine.prompts import Choice
from wartable.engine.records import UnitId
from wartable.engine.sides import other
from wartable.engine.state import State
from wartable.engine.words import capital
from wartable.geometry.lengths import Length
from wartable.table.asked import places
from wartable.table.asked.instructions import about
from wartable.table.asked.names import marker_name
from wartable.table.asked.notebook import Notebook, notebook_of
from wartable.table.asked.play import possibility
from wartable.table.asked.question import YES, Option, Question, Truth
from wartable.table.measured import distances

NONE = -1


class Claim(NamedTuple):
    """Something that a player can check with a tape measure. If it holds, the `choice` of that key is possible."""

    label: str
    holds: Callable[[Truth], bool]
    unit: UnitId | None = None
    choice: str = ""


def offered(choice: Choice[Any], label: str = "") -> Claim:
    """The claim that the table allows a choice of the prompt in hand."""
    return Claim(label or choice.label, lambda truth: truth.offers(choice.key), choice.unit, choice.key)


def marker_within(state: State, unit: UnitId, marker: int, reach: Length) -> Claim:
    name = capital(marker_name(state, state.affairs.markers[marker]))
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
    twin.troop_memos = [dict(memo) for memo in state.troop_memos]
    twin.notebook = Notebook(notebook.facts, notebook.told, lambda _question, _state: None)
    twin.notebook.keep(notes)
    return twin


def noted(state: State, name: str) -> int:
    """What the computer last put under a name in the `notes` of its advice, or 0."""
    return notebook_of(state).noted(name)


def first_true(state: State, title: str, claims: Sequence[Claim]) -> int | None:
    """The place of the first claim that holds, for one tap. Usually that is the very first."""
    if not claims:
        return None

    def measure(truth: Truth) -> Value:
        return (next((place for place, claim in enumerate(claims) if claim.holds(truth)), NONE),)

    options = [*_options(claims), Option(NONE, "None of these" if claims[1:] else "No")]
    place = _ask(state, title, options, form="one", usual=(0,), measure=measure)[0]
    if place == NONE:
        return None
    if claims[place].choice:
        vouch(state, claims[place].choice)
    return place


def those_true(state: State, title: str, claims: Sequence[Claim]) -> list[int]:
    """The places of all the claims that hold, asked as one question. Usually none does."""

    def measure(truth: Truth) -> Value:
        return tuple(place for place, claim in enumerate(claims) if claim.holds(truth))

    return sorted(_ask(state, title, _options(claims), form="some", measure=measure)) if claims else []


def _options(claims: Sequence[Claim]) -> list[Option]:
    return [Option(place, claim.label, claim.unit) for place, claim in enumerate(claims)]


def _ask(state: State, title: str, options: Sequence[Option], **fields: Any) -> Value:
    """Puts a question to the players at once, on a card of its own."""
    notebook = notebook_of(state)
    key = f"survey {notebook.asked_by} {places.digest(repr((title, options)))}"
    question = Question(key=key, kind="plain", heading=title, options=options, **fields)
    if notebook.survey is None:
        return question.usual
    answer = notebook.answer(state, question)
    if question.name in notebook.doubts:
        notebook.survey(title, [notebook.doubts[question.name]])
    return answer


def vouch(state: State, key: str) -> None:
    """The players have said that a choice of the prompt in hand is possible, so they are not asked again."""
    notebook = notebook_of(state)
    if notebook.survey:
        notebook.told[possibility(notebook.asked_by, Chosen(key))] = YES
