"""The prompts for a unit's move, its charge and its piling in."""

from dataclasses import dataclass

from wartable.engine.answers import Moved
from wartable.engine.lazy import cached_property
from wartable.engine.prompts import Refusal
from wartable.engine.records import UnitId
from wartable.geometry import measure, planner
from wartable.geometry.lengths import Length, closer_than, in_inches, over, within
from wartable.geometry.planner import Paths
from wartable.geometry.shapes import Point, moved
from wartable.rulesets.age_of_sigmar import engagement
from wartable.rulesets.age_of_sigmar.engagement import BASED
from wartable.rulesets.age_of_sigmar.measured import basing
from wartable.rulesets.age_of_sigmar.rules import core, house
from wartable.table.measured.closing import Closing
from wartable.table.measured.unit_moves import UnitMove


@dataclass(kw_only=True)
class OpenMove(UnitMove):
    """A unit that moves at all must end wholly clear of the enemy, counting the models that stay where they are."""

    @cached_property
    def _too_near(self) -> list[UnitId]:
        """The enemies that it starts too near to. The course keeps it clear of all others."""
        return engagement.enemies_within(self.state, self.unit, engagement.berth(self.state))

    def _is_clear(self, paths: Paths) -> bool:
        if not self._too_near:
            return True
        ends = moved(self.discs, paths)
        berth = engagement.berth(self.state)
        return all(over(measure.gap(ends, self.state.discs(enemy)), berth) for enemy in self._too_near)

    def refusal(self, answer: Moved) -> Refusal | None:
        if (refusal := super().refusal(answer)) or not any(answer.paths) or self._is_clear(answer.paths):
            return refusal
        text = f"Every model must end over {in_inches(engagement.berth(self.state))} from the enemy."
        return Refusal(text, core.MOVEMENT.name)

    def plan(self, shift: Point) -> Moved:
        answer = super().plan(shift)
        return answer if self._is_clear(answer.paths) else self.stay


@dataclass(kw_only=True)
class _Approach(Closing):
    """A move toward the enemy that need not touch a base."""

    def closed(self, lean: Point | None, reach: Length | None = None) -> Moved | None:
        reach = self.reach if reach is None else reach
        found = planner.close_in(
            self.course, self.discs, self.targets, reach, self.coherency, must_touch=False, lean=lean
        )
        return Moved(found) if found else None

    def refusal(self, answer: Moved) -> Refusal | None:
        return UnitMove.refusal(self, answer)

    def only_answer(self) -> Moved | None:
        return None


@dataclass(kw_only=True)
class ChargeMove(_Approach):
    """Some model must end within half an inch of a target."""

    @cached_property
    def shortest(self) -> Moved | None:
        """None if the charge fails."""
        if not within(measure.gap(self.discs, self.targets), self.reach + BASED):
            return None
        found = self.closed(None)
        return self.improved(found) if found and self.brought(found) else None

    def improved(self, way: Moved) -> Moved:
        return way

    def refusal(self, answer: Moved) -> Refusal | None:
        if (refusal := super().refusal(answer)) or self.brought(answer):
            return refusal
        text = f"The nearest model would stop {in_inches(min(self.gaps(answer)))} away; it needs {in_inches(BASED)}."
        return Refusal(text, core.CHARGING.name)


@dataclass(kw_only=True)
class FocusedCharge(ChargeMove):
    """H2: it must bring as many models to contact as the shortest way does, and base as many of the enemy's."""

    def pairs(self, answer: Moved, gap: Length = BASED) -> int:
        """How many enemy models are based, counting no more than there are chargers to base them."""
        gaps = measure.gaps(self.targets, moved(self.discs, answer.paths)).tolist()
        return min(self.brought(answer), sum(within(each, gap) for each in gaps))

    def improved(self, way: Moved) -> Moved:
        if self.pairs(way, 0) >= min(self.brought(way), len(self.targets)):
            return way
        paths = basing.spread_over(self.course, self.discs, self.targets, self.reach, self.coherency)
        if not paths or UnitMove.refusal(self, Moved(paths)):
            return way
        return max(way, Moved(paths), key=lambda each: (self.pairs(each), self.pairs(each, 0)))

    def refusal(self, answer: Moved) -> Refusal | None:
        if (refusal := super().refusal(answer)) or not self.shortest or answer == self.shortest:
            return refusal
        if self.brought(answer) < self.brought(self.shortest):
            text = f"That brings {self.brought(answer)} into contact, and {self.brought(self.shortest)} can be."
            return Refusal(text, house.FOCUSED_CHARGE.name)
        if self.pairs(answer) < self.pairs(self.shortest):
            text = f"That reaches {self.pairs(answer)} of the enemy's models, and {self.pairs(self.shortest)} can be."
            return Refusal(text, house.FOCUSED_CHARGE.name)
        return None


@dataclass(kw_only=True)
class PileIn(_Approach):
    """No model may end farther from the enemy."""

    @cached_property
    def _gaps_before(self) -> list[Length]:
        return self.gaps(self.stay)

    @property
    def is_possible(self) -> bool:
        """Whether any model can get closer."""
        return any(map(closer_than, self.gaps(self.forced()), self._gaps_before))

    @cached_property
    def shortest(self) -> Moved | None:
        ways = (self.closed(None, reach) for reach in (self.reach, self.reach // 3))
        return next((way for way in ways if way and not self.refusal(way)), self.stay)

    def refusal(self, answer: Moved) -> Refusal | None:
        if refusal := super().refusal(answer):
            return refusal
        for figure, before, after in zip(self.figures, self._gaps_before, self.gaps(answer), strict=True):
            if over(after, before):
                return Refusal("A model that piles in cannot end farther from the enemy.", core.COMBAT.name, figure)
        return None
