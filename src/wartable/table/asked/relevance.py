"""Finds the doubts that could change a result, by running the step again with other answers."""

from collections.abc import Callable, Collection, Hashable, Sequence
from enum import Enum, auto

from wartable.engine.answers import Value
from wartable.engine.state import State
from wartable.table.asked.notebook import Doubt, Supposition
from wartable.table.asked.question import NO, Question


class Effect(Enum):
    NONE = auto()
    CHANGED = auto()
    REFUTED = auto()
    """A player has made a choice that would then have been illegal, and so has answered already."""


Trial = Callable[[Supposition], Effect]

MOST_OTHERS = 4
"""How many of a question's other answers are tried."""


def plain_that_matter(doubts: Sequence[Doubt], trial: Trial) -> list[Question]:
    """The questions to show: all those under a heading, if other answers for one side's units would matter."""
    groups: dict[Hashable, list[Question]] = {}
    for question, state in doubts:
        side = None if question.unit is None else state.units[question.unit].controller
        groups.setdefault((question.heading, side, bool(question.usual)), []).append(question)
    known = {question.name for question, _ in doubts}
    headings = {question.heading for question, state in doubts if question.blind and _counts_exactly(state)}
    for group in groups.values():
        if group[0].heading not in headings and any(_matters(other, known, trial) for other in _others(group)):
            headings.add(group[0].heading)
    return [question for question, _ in doubts if question.heading in headings]


def _counts_exactly(state: State) -> bool:
    """Trials suppose that all are somewhere, or none, and so would miss a need such as "one, and no more"."""
    mission = state.setup.scenario.mission
    return mission is not None and mission.has_a_ceiling


def _matters(answers: dict[str, Value], known: Collection[str], trial: Trial) -> bool:
    """Other answers may lead to further questions, and matter only if those are answered yes, or else all no."""
    further: list[Question] = []

    def is_further(question: Question) -> bool:
        return question.kind == "plain" and question.form != "one" and question.name not in known

    def noting(question: Question, _state: State) -> Value | None:
        if is_further(question):
            further.append(question)
        return answers.get(question.name)

    def denying(question: Question, _state: State) -> Value | None:
        return NO if is_further(question) else answers.get(question.name)

    if trial(noting) is not Effect.NONE:
        return True
    granted = {each.name: other for each in further if not each.usual for other in each.others()}
    if granted and trial(_giving(answers | granted)) is not Effect.NONE:
        return True
    return any(each.usual for each in further) and trial(denying) is not Effect.NONE


def _others(group: Sequence[Question]) -> list[dict[str, Value]]:
    others = {question.name: question.others()[:MOST_OTHERS] for question in group}
    most = max(map(len, others.values()))
    return [{name: values[turn] for name, values in others.items() if values[turn:]} for turn in range(most)]


def hopes_that_matter(hopes: Sequence[Question], trial: Trial) -> tuple[list[Question], list[Question]]:
    """The hopeful questions to show, and those that a player's choice has confirmed."""
    shown = []
    confirmed = []
    needed = _needed([], hopes, trial) if hopes else []
    for question in needed:
        effect = trial(_giving({question.name: NO}))
        is_certain = effect is Effect.REFUTED
        if effect is Effect.NONE:  # another would do in its place
            effect = trial(_denying([each for each in needed if each is not question]))
        if effect is not Effect.REFUTED or _number_matters(question, trial):
            shown.append(question)
        elif is_certain and question.form == "yes":
            confirmed.append(question)
    return shown, confirmed


def _needed(kept: Sequence[Question], hopes: Sequence[Question], trial: Trial) -> list[Question]:
    """Few of the `hopes` that, with those `kept`, give the result even if every other is false. It halves the list."""
    if trial(_denying(kept)) is Effect.NONE:
        return []
    return _split(kept, hopes, trial)


def _split(kept: Sequence[Question], hopes: Sequence[Question], trial: Trial) -> list[Question]:
    if len(hopes) == 1:
        return list(hopes)
    early, late = hopes[: len(hopes) // 2], hopes[len(hopes) // 2 :]
    of_late = _needed([*kept, *early], late, trial)
    of_early = _needed([*kept, *of_late], early, trial) if of_late else _split(kept, early, trial)
    return of_early + of_late


def _number_matters(question: Question, trial: Trial) -> bool:
    if question.form != "some" or len(question.usual) < 2:
        return False
    parts = question.usual[:1], question.usual[-1:]
    return any(trial(_giving({question.name: part})) is not Effect.NONE for part in parts)


def _giving(answers: dict[str, Value]) -> Supposition:
    return lambda question, _state: answers.get(question.name)


def _denying(kept: Sequence[Question]) -> Supposition:
    names = {question.name for question in kept}
    return lambda question, _state: NO if question.kind == "hopeful" and question.name not in names else None
