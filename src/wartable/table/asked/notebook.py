"""What the players have said about their table, and what has only been assumed, while one step runs."""

from collections.abc import Callable, Hashable, Mapping
from typing import NamedTuple

from wartable.engine.answers import Value
from wartable.engine.records import Fact, UnitId
from wartable.engine.sides import Side
from wartable.engine.state import State, per_position
from wartable.geometry.lengths import FAR, Length
from wartable.table.asked import places
from wartable.table.asked.question import NO, YES, Question

Supposition = Callable[[Question, State], Value | None]
"""Gives an answer in place of the usual one, or passes with None."""

UNKNOWN = (-1, FAR)
_NOTE = "note"


class Doubt(NamedTuple):
    """A question that was given its usual answer, with the `state` in which it came up."""

    question: Question
    state: State


class Notebook:
    """`told` has the players' answers in this step, by name. `facts` has those that outlast it, by key."""

    def __init__(self, facts: Mapping[str, Fact], told: dict[str, Value], suppose: Supposition | None = None) -> None:
        self.facts = dict(facts)
        self.told = told
        self.doubts: dict[str, Doubt] = {}
        self.orders: list[Doubt] = []
        """Every order of the step so far, done or not."""
        self.survey: Callable[[str, list[Doubt]], None] | None = None
        """While the computer decides, this puts some doubts to the players at once, under a title."""
        self.announce: Callable[[str, Side], None] = lambda _words, _side: None
        """Puts a side's order in the log."""
        self.asked_by = ""
        """The name of the prompt that the computer is deciding."""
        self._suppose = suppose
        self._worded: dict[str, dict[Hashable, Question]] = {}

    def for_a_trial(self, facts: Mapping[str, Fact], suppose: Supposition | None) -> "Notebook":
        trial = Notebook(facts, self.told, suppose)
        trial._worded = self._worded
        return trial

    def worded(self, state: State) -> dict[Hashable, Question]:
        """Questions that have been made for the table as it now stands. A step's many trials share them."""
        return self._worded.setdefault(places.until_anyone_moves_or_falls(state), {})

    def answer(self, state: State, question: Question) -> Value:
        name = question.name
        if question.deed:
            self.orders.append(Doubt(question, state if self._suppose else state.copy()))
        if name in self.told:
            self._learn(question, self.told[name])
            return self.told[name]
        if (known := self._recall(question)) is not None:
            return known
        if self._suppose:
            supposed = self._suppose(question, state)
            return question.usual if supposed is None else supposed
        if name not in self.doubts:
            self.doubts[name] = self.orders[-1] if question.deed else Doubt(question, _copy_of(state))
        return self.doubts[name].question.usual

    def confirm(self, question: Question) -> None:
        """The usual answer is right."""
        self.doubts.pop(question.name, None)
        self.told[question.name] = question.usual
        self._learn(question, question.usual)

    def confirm_what_follows(self) -> None:
        """A later answer may have settled an earlier doubt."""
        for question, _ in list(self.doubts.values()):
            if question.gap and self._recall(question) == question.usual:
                self.confirm(question)

    def _recall(self, question: Question) -> Value | None:
        fact = self.facts.get(question.key)
        if fact and fact.stamp == question.stamp:
            return fact.answer
        if (gap := question.gap) is None:
            return None
        over, within = self.bounds(gap.pair, gap.stamp)
        return NO if over >= gap.needs else YES if gap.is_all and within <= gap.needs else None

    def bounds(self, pair: str, stamp: str | None = None) -> tuple[Length, Length]:
        """What a pair's distance is over, and within. With no `stamp`, it is how they last stood."""
        fact = self.facts.get(pair)
        return (fact.answer[0], fact.answer[1]) if fact and stamp in (None, fact.stamp) else UNKNOWN

    def last_answer(self, key: str) -> Value:
        """The last answer under a key. It may be out of date, but is a fair guess."""
        return self.facts[key].answer if key in self.facts else NO

    def _learn(self, question: Question, value: Value) -> None:
        gap = question.gap
        if question.stamp and not (gap and gap.is_all):
            self.facts[question.key] = Fact(value, question.stamp, question.about)
        if gap:
            self.narrow(gap.pair, gap.stamp, gap.about, gap.bounds(value))

    def narrow(self, pair: str, stamp: str, about: tuple[UnitId, ...], bounds: tuple[Length, Length]) -> None:
        """Adds new bounds to what is known of a distance. Where two answers contradict each other, the later stands."""
        over, within = self.bounds(pair, stamp)
        both = max(over, bounds[0]), min(within, bounds[1])
        if both != UNKNOWN:
            self.facts[pair] = Fact(both if both[0] < both[1] else bounds, stamp, about)

    def keep(self, notes: Mapping[str, int]) -> None:
        """The computer's notes last until it changes them. 0 rubs one out."""
        for name, number in notes.items():
            self.facts[f"{_NOTE} {name}"] = Fact((number,), _NOTE if number else "")

    def noted(self, name: str) -> int:
        return sum(self.last_answer(f"{_NOTE} {name}"))

    def forget(self, units: set[UnitId]) -> None:
        self.facts = {key: fact for key, fact in self.facts.items() if units.isdisjoint(fact.about)}

    def lasting_facts(self, state: State) -> dict[str, Fact]:
        """The facts that are still of some use after the step."""
        now = {_NOTE, places.until_anyone_moves(state), places.until_anyone_moves_or_falls(state)}
        now.update(map(places.until_it_moves, state.affairs.markers))
        return {
            key: fact
            for key, fact in self.facts.items()
            if (all(state.units[unit].figures for unit in fact.about) if fact.about else fact.stamp in now)
        }


def is_a_note(fact: Fact) -> bool:
    """Whether it is one of the computer's own, and not what a player said."""
    return fact.stamp == _NOTE


def notebook_of(state: State) -> Notebook:
    """The notebook of the step under way. Between steps it is a throwaway one, which notes no doubts."""
    notebook: Notebook | None = state.notebook
    return notebook or Notebook(state.affairs.facts, {}, lambda _question, _state: None)


@per_position
def _copy_of(state: State) -> State:
    return state.copy()
