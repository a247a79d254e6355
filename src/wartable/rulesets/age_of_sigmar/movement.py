"""How far a unit may go, and by what way: its move, a charge, and piling in."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from wartable.dice.mechanic import total
from wartable.engine.answers import Moved
from wartable.engine.odds import Forecast
from wartable.engine.play import Play
from wartable.engine.prompts import Refusal
from wartable.engine.records import UnitId
from wartable.engine.rules import Reason
from wartable.engine.sides import other
from wartable.engine.state import State
from wartable.geometry import measure, planner
from wartable.geometry.course import IGNORED, ON_THE_WAY
from wartable.geometry.lengths import INCH, TOLERANCE, Length, in_inches, inches, over, within
from wartable.geometry.measure import Coherency
from wartable.geometry.planner import Paths
from wartable.geometry.shapes import Discs, Point, moved
from wartable.rulesets.age_of_sigmar import basing, engagement, terrain
from wartable.rulesets.age_of_sigmar import vocabulary as v
from wartable.rulesets.age_of_sigmar.casualties import LINK
from wartable.rulesets.age_of_sigmar.rules import core, house
from wartable.rulesets.age_of_sigmar.troops import numbers, troop
from wartable.table.measured.group_moves import GroupMove, brushing_past, follow, keeping_apart

COHERENCY = Coherency(LINK)
BASED = INCH // 2
"""This near counts as contact (H1)."""

_JUST_OVER = 2 * TOLERANCE + 1


def roll_move(play: Play, unit: UnitId) -> Length:
    """A unit's Move, rolled if it is dice."""
    models, record = troop(play.state, unit), play.state.units[unit]
    far = models.move.plus
    if models.move.dice:
        rolled = play.roll(total("Move", models.move.dice, divided_by=6 // models.move.sides))
        far += rolled.result
        play.tell("{unit} had a Move of {far} in.", record.controller, dice=rolled.handfuls, unit=record.name, far=far)
    return max(0, models.ask(v.MOVE, inches(far)).value)


def roll_run(play: Play, unit: UnitId) -> Length:
    record, rolled = play.state.units[unit], play.roll(total("run"))
    play.tell("{unit} ran.", record.controller, dice=rolled.handfuls, unit=record.name)
    return inches(rolled.result)


def _enemies(state: State, unit: UnitId) -> list[UnitId]:
    return [enemy.id for enemy in state.units_of(other(state.units[unit].controller))]


def discs_of(state: State, units: Sequence[UnitId]) -> Discs:
    return state.bases.take([figure for unit in units for figure in state.units[unit].figures], axis=0)


def _particulars(state: State, unit: UnitId, shunned: Sequence[UnitId], berth: tuple[Length, Length]) -> dict[str, Any]:
    """For a move that keeps a `berth` from the `shunned` units: on the way, and at the end."""
    clearance = keeping_apart(state, unit, 0)
    clearance[list(shunned)] = berth
    flies = troop(state, unit).ask(v.FLIES).value
    if flies:
        clearance[:, ON_THE_WAY] = IGNORED
    return {
        "state": state,
        "side": state.units[unit].controller,
        "unit": unit,
        "figures": state.units[unit].figures,
        "clearance": brushing_past(state, unit, clearance),
        "terms": terrain.in_flight(state) if flies else terrain.on_foot(state),
        "coherency": COHERENCY,
    }


@dataclass(kw_only=True)
class UnitMove(GroupMove):
    """`then` gives the odds that would follow it."""

    unit: UnitId
    then: Callable[[State], list[Forecast]] = lambda _: []

    def remarks(self, answer: Moved) -> list[str]:
        return ["Ends in cover"] * terrain.shelters(self.state, moved(self.discs, answer.paths))

    def forecasts(self, answer: Moved) -> list[Forecast]:
        return self.then(self.outcome(answer))


@dataclass(kw_only=True)
class OpenMove(UnitMove):
    """A unit that moves at all must end wholly clear of the enemy."""

    def is_clear(self, paths: Paths) -> bool:
        enemies = discs_of(self.state, _enemies(self.state, self.unit))
        return over(measure.gap(moved(self.discs, paths), enemies), engagement.berth(self.state))

    def refusal(self, answer: Moved) -> Refusal | None:
        if (refusal := super().refusal(answer)) or not any(answer.paths) or self.is_clear(answer.paths):
            return refusal
        text = f"Every model must end over {in_inches(engagement.berth(self.state))} from the enemy."
        return Refusal(text, core.MOVEMENT.name)

    def plan(self, shift: Point) -> Moved:
        answer = super().plan(shift)
        return answer if self.is_clear(answer.paths) else self.stay

    def remarks(self, answer: Moved) -> list[str]:
        retreats = any(answer.paths) and bool(engagement.foes(self.state, self.unit))
        return ["A retreat: it will not shoot or charge this turn"] * retreats + super().remarks(answer)


def clear_of_enemies(state: State, unit: UnitId) -> dict[str, Any]:
    """The fields of an `OpenMove` that the unit and the table settle."""
    berth = engagement.berth(state) + _JUST_OVER
    return _particulars(state, unit, _enemies(state, unit), (berth, berth))


def open_move(state: State, unit: UnitId, reach: Length, **particulars: Any) -> OpenMove:
    return OpenMove(**clear_of_enemies(state, unit), reach=reach, **particulars)


@dataclass(kw_only=True)
class Closing(UnitMove):
    """A move toward the models of the `targets`."""

    targets: Sequence[UnitId]

    @cached_property
    def target_discs(self) -> Discs:
        return discs_of(self.state, self.targets)

    def gaps(self, paths: Paths) -> list[Length]:
        gaps: list[Length] = measure.gaps(moved(self.discs, paths), self.target_discs).tolist()
        return gaps

    def closed(self, reach: Length, lean: Point | None = None) -> Moved | None:
        found = planner.close_in(
            self.course, self.discs, self.target_discs, reach, self.coherency, must_touch=False, lean=lean
        )
        return Moved(found) if found else None

    def plan(self, shift: Point) -> Moved:
        x, y = self.state.centre(self.unit)
        leaning = self.closed(self.reach, (x + shift[0], y + shift[1]))
        return leaning if leaning and not self.refusal(leaning) else next(self.candidates())


@dataclass(kw_only=True)
class ChargeMove(Closing):
    """A `focused` one must bring as many models to contact as the shortest way does, and base as many (H2)."""

    focused: bool = False

    def based(self, answer: Moved) -> int:
        return sum(within(gap, BASED) for gap in self.gaps(answer.paths))

    def pairs(self, answer: Moved, gap: Length = BASED) -> int:
        """How many enemy models are based, counting no more than there are chargers to base them."""
        gaps = measure.gaps(self.target_discs, moved(self.discs, answer.paths)).tolist()
        return min(self.based(answer), sum(within(each, gap) for each in gaps))

    @cached_property
    def shortest(self) -> Moved | None:
        """None if the charge fails."""
        if not within(measure.gap(self.discs, self.target_discs), self.reach + BASED):
            return None
        found = self.closed(self.reach)
        if not found or not self.based(found):
            return None
        if self.focused and self.pairs(found, 0) < min(self.based(found), len(self.target_discs)):
            paths = basing.spread_over(self.course, self.discs, self.target_discs, self.reach, self.coherency)
            if paths and not super().refusal(spread := Moved(paths)):
                return max(found, spread, key=lambda way: (self.pairs(way), self.pairs(way, 0)))
        return found

    def refusal(self, answer: Moved) -> Refusal | None:
        if refusal := super().refusal(answer):
            return refusal
        if not (based := self.based(answer)):
            text = f"The nearest model would stop {in_inches(min(self.gaps(answer.paths)))} away; it needs 0.5 in."
            return Refusal(text, core.CHARGING.name)
        if not self.focused or not self.shortest:
            return None
        if based < self.based(self.shortest):
            text = f"That brings {based} into contact, and {self.based(self.shortest)} can be."
            return Refusal(text, house.FOCUSED_CHARGE.name)
        if self.pairs(answer) < self.pairs(self.shortest):
            text = f"That bases {self.pairs(answer)} of the enemy's models, and {self.pairs(self.shortest)} can be."
            return Refusal(text, house.FOCUSED_CHARGE.name)
        return None

    def candidates(self) -> Iterator[Moved]:
        if self.shortest:
            yield self.shortest


def charge_move(state: State, unit: UnitId, targets: Sequence[UnitId], reach: Length, **particulars: Any) -> ChargeMove:
    housed = house.in_force(state.setup.options, "charges")
    shunned = [enemy for enemy in _enemies(state, unit) if housed and enemy not in targets]
    usual = _particulars(state, unit, shunned, (0, BASED + _JUST_OVER))
    return ChargeMove(**usual, topic="charge-move", action="this charge", targets=targets, reach=reach, **particulars)


@dataclass(kw_only=True)
class PileIn(Closing):
    """No model may end farther from the enemy."""

    def refusal(self, answer: Moved) -> Refusal | None:
        if refusal := super().refusal(answer):
            return refusal
        for figure, before, after in zip(
            self.figures, self.gaps(self.stay.paths), self.gaps(answer.paths), strict=True
        ):
            if over(after, before):
                return Refusal("A model that piles in cannot end farther from the enemy.", core.COMBAT.name, figure)
        return None

    @cached_property
    def closest(self) -> Moved:
        ways = (self.closed(reach) for reach in (self.reach, self.reach // 3))
        return next((way for way in ways if way and not self.refusal(way)), self.stay)

    def candidates(self) -> Iterator[Moved]:
        yield self.closest


def pile_in(state: State, unit: UnitId, targets: Sequence[UnitId], **particulars: Any) -> PileIn:
    usual = _particulars(state, unit, (), (0, 0))
    usual["coherency"] = COHERENCY.no_worse_than(state.discs(unit))
    title, reach = f"{state.units[unit].name}: pile in", inches(numbers(state).pile_in)
    return PileIn(
        **usual, topic="pile-in", title=title, action="piling in", targets=targets, reach=reach, **particulars
    )


def make_move(play: Play, unit: UnitId, paths: Paths, template: str, reasons: tuple[Reason, ...] = ()) -> None:
    """Move the figures and log it. The template may use `{unit}` and `{far}`."""
    state, record = play.state, play.state.units[unit]
    reasons += troop(state, unit).ask(v.FLIES).reasons
    walked, far = follow(state, record.figures, paths)
    if walked:
        play.tell(template, record.controller, paths=walked, reasons=reasons, unit=record.name, far=far)
