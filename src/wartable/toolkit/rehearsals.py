"""Playing out a question about odds on a bare table, so that the conformance kit can compare the two."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from wartable.dice.sources import DiceSource
from wartable.engine.answers import Advice, Answer, Chosen
from wartable.engine.odds import Query
from wartable.engine.play import Luck, Play
from wartable.engine.prompts import Prompt
from wartable.engine.records import UnitId
from wartable.engine.sides import SIDES
from wartable.engine.state import State
from wartable.engine.steps import Step
from wartable.geometry.lengths import Length
from wartable.table.measured.lining_up import line_up

Answers = Mapping[str, str | Callable[[Any], Answer]]
"""By a prompt's topic: a choice's key, or a function of the prompt. Any other prompt gets its first candidate."""


class Rehearsal:
    """The query's attacker is red's entry, and its target is blue's. Nobody else is on the table.

    Where figures fight singly there are several `attackers`, and otherwise one.
    """

    MOST_ROUNDS = 300
    """A fight to the finish that lasts so long is one that cannot end."""

    def __init__(self, state: State, query: Query, attackers: list[UnitId], target: UnitId, dice: DiceSource) -> None:
        self.state = state
        self.query = query
        self.attackers = attackers
        self.target = target
        self._dice = dice

    def line_up(self, gap: Length, cover: Iterable[str] = ("cover",)) -> None:
        """Stand the two sides face to face. If the query says so, the target is inside terrain of these traits."""
        line_up(self.state, self.attackers, self.target, gap, tuple(cover) if self.query.cover else ())

    def play(self, *steps: Step, answers: Answers | None = None, until: tuple[type[Step], ...] = ()) -> None:
        """Run steps and all that follow from them, stopping before any step of the kinds `until`."""

        def answer(_state: State, prompt: Prompt[Any], _luck: Luck) -> Advice:
            given = (answers or {}).get(prompt.topic)
            if given is None:
                return Advice(next(prompt.candidates()))
            return Advice(Chosen(given) if isinstance(given, str) else given(prompt))

        state = self.state
        state.agenda = list(reversed(steps))
        while state.agenda and not isinstance(state.agenda[-1], until):
            Play(state, self._dice, dict.fromkeys(SIDES, answer)).run_step()

    def stands(self, unit: UnitId) -> bool:
        return bool(self.state.units[unit].figures)

    def wounds_lost(self, units: list[UnitId]) -> int:
        return sum(figure.full_wounds - figure.wounds for figure in self.state.figures if figure.unit in units)

    def wounds_left(self, unit: UnitId) -> int:
        """Models that have fled still have theirs."""
        return sum(figure.wounds for figure in self.state.figures if figure.unit == unit)
