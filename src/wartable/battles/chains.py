"""Follows a gesture's chain of answers through the prompts, in a look ahead or in the battle itself."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from typing import Any

import msgspec

from wartable.engine.answers import Answer, Chosen, Moved, Thrown
from wartable.engine.position import Position
from wartable.engine.prompts import Choice, Choose, Move, Prompt, Roll
from wartable.engine.records import UnitId
from wartable.engine.ruleset import RuleSet
from wartable.engine.state import State
from wartable.geometry import measure
from wartable.geometry.lengths import INCH
from wartable.geometry.shapes import Point, moved
from wartable.toolkit.gestures import Close, Follow, Gestures, Key, Link

_MOST_ROLLS = 6
"""A chain that meets more rolls than this has run on into somebody else's business."""


def gestures_of(ruleset: RuleSet) -> Gestures:
    """Those in the package of the rule set's opening step, if it has any."""
    return _gestures_beside(type(ruleset.opening).__module__)


@cache
def _gestures_beside(module: str) -> Gestures:
    package = module.rpartition(".")[0]
    if not package or find_spec(f"{package}.gestures") is None:
        return Gestures()
    found: Gestures = import_module(f"{package}.gestures").GESTURES
    return found


@dataclass
class ChainRun:
    """One unit's way along some links. `done` counts those that are behind it. It never outlasts its `phase`."""

    links: tuple[Link, ...]
    unit: UnitId
    shift: Point = (0, 0)
    target: UnitId | None = None
    done: int = 0
    phase: str | None = None

    @property
    def is_finished(self) -> bool:
        return self.done == len(self.links)

    def link_for(self, prompt: Prompt[Any] | None, state: State) -> Link | None:
        """The link that a prompt is for, which is then behind it. None if the prompt is no part of the chain."""
        if prompt is None or prompt.side != state.units[self.unit].controller or prompt.unit not in (None, self.unit):
            return None
        if self.phase not in (None, state.affairs.phase):
            return None
        self.phase = state.affairs.phase
        last = self.links[self.done - 1] if self.done else None
        first = self.done - 1 if isinstance(last, Key) and last.repeats else self.done
        for index in range(first, len(self.links)):
            if self.links[index].topic == prompt.topic:
                self.done = index + 1
                return self.links[index]
        return None

    def choice(self, link: Key, prompt: Prompt[Any]) -> Choice[Any] | None:
        key = link.key.format(unit=self.unit, target=self.target)
        offered = (*prompt.asides, *(prompt.choices if isinstance(prompt, Choose) else ()))
        return next((choice for choice in offered if choice.key == key), None)

    def answer(self, link: Link, prompt: Prompt[Any], state: State) -> Answer | None:
        """None if the prompt does not offer what the link wants."""
        if isinstance(link, Key):
            choice = self.choice(link, prompt)
            return Chosen(choice.key) if choice else None
        if not isinstance(prompt, Move):
            return None
        if isinstance(link, Follow):
            return prompt.plan(self.shift) if any(self.shift) else next(prompt.candidates())
        way_in = next(prompt.candidates())
        return way_in if self._meets_target(prompt, way_in, state) else None

    def _meets_target(self, prompt: Move, answer: Moved, state: State) -> bool:
        if self.target is None or not state.units[self.target].figures:
            return False
        ends = moved(state.bases.take(prompt.figures, axis=0), answer.paths)
        return measure.gap(ends, state.discs(self.target)) <= INCH


@dataclass
class Branch:
    """A position in a look ahead. It remembers where each answer leads, since many chains start alike."""

    position: Position
    _after: dict[bytes, "Branch"] = field(default_factory=dict)

    def after(self, answer: Answer) -> "Branch":
        key = msgspec.json.encode(answer)
        if key not in self._after:
            self._after[key] = Branch(self.position.answered(answer))
        return self._after[key]


@dataclass(frozen=True)
class Stop:
    """A prompt that a chain would answer, at the `branch`. `rolls` are those that came before it."""

    branch: Branch
    prompt: Prompt[Any]
    link: Link
    answer: Answer
    choice: Choice[Any] | None
    rolls: tuple[Roll, ...]

    @property
    def names_target(self) -> bool:
        return isinstance(self.link, Close) or (isinstance(self.link, Key) and "{target}" in self.link.key)


def foresee(branch: Branch, run: ChainRun, face: int | None = None) -> Iterator[Stop]:
    """The prompts that a run would answer if every die showed the `face`, or else its highest."""
    rolls: tuple[Roll, ...] = ()
    while True:
        prompt = branch.position.prompt
        state = branch.position.state
        if isinstance(prompt, Roll) and not run.is_finished and len(rolls) < _MOST_ROLLS:
            rolls += (prompt,)
            branch = branch.after(Thrown(prompt.sides, (min(face or prompt.sides, prompt.sides),) * prompt.count))
            continue
        link = run.link_for(prompt, state)
        if prompt is None or link is None or (answer := run.answer(link, prompt, state)) is None:
            return
        yield Stop(branch, prompt, link, answer, run.choice(link, prompt) if isinstance(link, Key) else None, rolls)
        if run.is_finished and not (isinstance(link, Key) and link.repeats):
            return
        branch = branch.after(answer)
