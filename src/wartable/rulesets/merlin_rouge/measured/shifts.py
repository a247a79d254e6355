"""Where a weak Winds of Change may shift a unit that is in Combat."""

from collections.abc import Iterator
from dataclasses import dataclass

from wartable.engine.answers import Moved
from wartable.engine.prompts import Refusal
from wartable.geometry.lengths import closer_than
from wartable.geometry.shapes import Point
from wartable.rulesets.merlin_rouge.orders import ShiftOrder
from wartable.rulesets.merlin_rouge.profiles import KEEP_FROM_ENEMY
from wartable.table.measured.unit_moves import UnitMove


@dataclass(kw_only=True)
class Shift(UnitMove):
    """A move that leaves a unit in Combat with all the same enemies."""

    order: ShiftOrder

    def refusal(self, answer: Moved) -> Refusal | None:
        if refusal := super().refusal(answer):
            return refusal
        before = self.state.gaps(self.unit)
        after = self.outcome(answer).gaps(self.unit)
        for foe in self.order.held_by:
            if after[foe] > before[foe] and not closer_than(after[foe], KEEP_FROM_ENEMY):
                text = f"Below level 3, it must stay within 1 in of {self.state.units[foe].name}."
                return Refusal(text, self.order.rule)
        return None

    def plan(self, shift: Point) -> Moved:
        answer = super().plan(shift)
        return self.stay if self.refusal(answer) else answer

    def candidates(self) -> Iterator[Moved]:
        return (answer for answer in (self.stay, *super().candidates()) if not self.refusal(answer))
