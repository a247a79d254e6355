"""Typed marks: the flags and counters that a rule set keeps on a unit, on a figure, or on the battle.

Saves hold each mark as its name and a whole number, so both are part of the format. An absent mark is 0.
"""

from dataclasses import dataclass
from typing import Literal, Self

from wartable.engine.records import Marks
from wartable.engine.sides import SIDES, Side
from wartable.engine.state import State


@dataclass(frozen=True, slots=True)
class Mark:
    """Its methods take the id of the unit or figure that holds it. A mark of the battle needs none."""

    name: str
    held_by: Literal["unit", "figure", "battle"] = "unit"

    def about(self, subject: int) -> Self:
        """One of a family of marks, such as one for each spell or each enemy."""
        return type(self)(f"{self.name}_{subject}", self.held_by)

    def of_side(self, side: Side) -> Self:
        return type(self)(f"{side}_{self.name}", self.held_by)

    def subjects(self, state: State, holder: int = 0) -> list[int]:
        """The subjects that the holder has a mark of this family `about`."""
        start = f"{self.name}_"
        return sorted([int(name.removeprefix(start)) for name in self._marks(state, holder) if name.startswith(start)])

    def holders(self, state: State) -> list[int]:
        """The units or figures on which it is set."""
        name = self.name
        return [each.id for each in (state.units if self.held_by == "unit" else state.figures) if name in each.marks]

    def clear(self, state: State, holder: int = 0) -> None:
        self._write(state, holder, 0)

    def _marks(self, state: State, holder: int) -> Marks:
        if self.held_by == "unit":
            return state.units[holder].marks
        return state.figures[holder].marks if self.held_by == "figure" else state.affairs.marks

    def _write(self, state: State, holder: int, number: int) -> None:
        if self._marks(state, holder).get(self.name, 0) == number:
            return
        if self.held_by == "unit":
            state.mark_unit(holder, **{self.name: number})
        elif self.held_by == "figure":
            state.mark_figure(holder, **{self.name: number})
        else:
            state.mark(**{self.name: number})


@dataclass(frozen=True, slots=True)
class Flag(Mark):
    def is_on(self, state: State, holder: int = 0) -> bool:
        if self.held_by == "unit":  # the commonest question of a battle, so it is answered without a further call
            return self.name in state.units[holder].marks
        return self.name in self._marks(state, holder)

    def set(self, state: State, holder: int = 0, *, to: bool = True) -> None:
        self._write(state, holder, int(to))


@dataclass(frozen=True, slots=True)
class Count(Mark):
    def of(self, state: State, holder: int = 0) -> int:
        return self._marks(state, holder).get(self.name, 0)

    def set(self, state: State, holder: int = 0, *, to: int) -> None:
        self._write(state, holder, to)

    def add(self, state: State, holder: int = 0, *, amount: int = 1) -> None:
        self._write(state, holder, self.of(state, holder) + amount)


@dataclass(frozen=True, slots=True)
class Reference(Mark):
    """The id of a unit, a figure or a piece, or None. It is stored plus one, since ids start at 0."""

    def of(self, state: State, holder: int = 0) -> int | None:
        stored = self._marks(state, holder).get(self.name)
        return stored - 1 if stored else None

    def set(self, state: State, holder: int = 0, *, to: int) -> None:
        self._write(state, holder, to + 1)


@dataclass(frozen=True, slots=True)
class SideMark(Mark):
    """A side, which is red until it is set."""

    def of(self, state: State, holder: int = 0) -> Side:
        return SIDES[self._marks(state, holder).get(self.name, 0)]

    def set(self, state: State, holder: int = 0, *, to: Side) -> None:
        self._write(state, holder, SIDES.index(to))


def clear(state: State, holder: int, *marks: Mark) -> None:
    for mark in marks:
        if mark.held_by != "unit" or mark.name in state.units[holder].marks:
            mark.clear(state, holder)
