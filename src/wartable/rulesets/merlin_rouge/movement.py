"""How far a unit may go and by what way, and setting units down."""

from dataclasses import dataclass
from typing import Any

from wartable.engine.answers import Moved
from wartable.engine.modifiers import Reckoning
from wartable.engine.play import Play
from wartable.engine.records import UnitId
from wartable.engine.rules import Reason
from wartable.engine.sides import other
from wartable.engine.state import State
from wartable.geometry.course import IGNORED, ON_THE_WAY
from wartable.geometry.lengths import Length, inches
from wartable.geometry.measure import Coherency
from wartable.geometry.planner import Paths
from wartable.geometry.shapes import Integers
from wartable.rulesets.merlin_rouge import terrain
from wartable.rulesets.merlin_rouge import vocabulary as v
from wartable.rulesets.merlin_rouge.profiles import KEEP_FROM_ENEMY, LINK
from wartable.rulesets.merlin_rouge.rules.core import ROUGH_GROUND
from wartable.rulesets.merlin_rouge.units import Kit, troop
from wartable.table.measured.group_moves import GroupMove, brushing_past, follow, keeping_apart
from wartable.toolkit.deployment import unit_particulars

TOGETHER = Coherency(LINK)


def own_pace(kit: Kit) -> Reckoning:
    weapon = kit.profile.missile
    base = kit.ask(v.OWN_MOVE, inches(kit.game.cannon_move if weapon and weapon.crewed else kit.profile.troop.move))
    moved, halved = kit.ask(v.MOVE, base.value), kit.ask(v.HALF_MOVE)
    return Reckoning(moved.value // (1 + halved.value), (*base.reasons, *moved.reasons, *halved.reasons))


def pace(state: State, unit: UnitId) -> Reckoning:
    """A unit goes as fast as its slowest model."""
    return min((own_pace(kit) for kit, _ in troop(state, unit).groups), key=lambda found: found.value)


def clear_of_enemies(state: State, unit: UnitId, gap: Length) -> Integers:
    clearance = keeping_apart(state, unit, 0)
    clearance[[enemy.id for enemy in state.units_of(other(state.units[unit].controller))]] = gap
    return clearance


@dataclass(kw_only=True)
class UnitMove(GroupMove):
    unit: UnitId

    def reasons(self, paths: Paths) -> tuple[Reason, ...]:
        """How the ground bore on a move, or which rule spared the unit from it."""
        ground, models = self.state.ground, troop(self.state, self.unit)
        touched = ground.touched(self.discs, paths).sum(axis=0) > 0
        if flying := models.all_have(v.FLIES):
            return flying
        reasons = models.only_some_have(v.FLIES)
        if touched @ ground.having("rough", "obstacle"):
            if agile := models.all_have(v.SURE_FOOTED):
                return reasons + agile
            reasons += models.only_some_have(v.SURE_FOOTED)
        if touched @ ground.having("rough"):
            reasons += (ROUGH_GROUND.reason("each inch costs two"),)
        return reasons

    def remarks(self, answer: Moved) -> list[str]:
        return [str(reason) for reason in self.reasons(answer.paths)]


def unit_move(
    state: State,
    unit: UnitId,
    reach: Length,
    *,
    gap: Length = KEEP_FROM_ENEMY,
    kind: type[UnitMove] = UnitMove,
    **particulars: Any,
) -> UnitMove:
    """`gap` is how far it keeps from enemies."""
    models, record = troop(state, unit), state.units[unit]
    clearance = brushing_past(state, unit, clear_of_enemies(state, unit, gap))
    gait = "flying" if models.all_have(v.FLIES) else "sure-footed" if models.all_have(v.SURE_FOOTED) else "walking"
    if gait == "flying":
        clearance[:, ON_THE_WAY] = IGNORED
    usual: dict[str, Any] = {
        "side": record.controller,
        "topic": "",
        "title": "",
        "action": "this move",
        "clearance": clearance,
        "terms": terrain.going(state)[gait],
        "coherency": TOGETHER.no_worse_than(state.discs(unit)),
    }
    return kind(state=state, unit=unit, figures=record.figures, reach=reach, **(usual | particulars))


def make_move(play: Play, unit: UnitId, paths: Paths, template: str, reasons: tuple[Reason, ...] = ()) -> None:
    """The template may use `{unit}` and `{far}`."""
    state, record = play.state, play.state.units[unit]
    walked, far = follow(state, record.figures, paths)
    if walked:
        play.tell(template, record.controller, paths=walked, reasons=reasons, unit=record.name, far=far)


def placing(state: State, unit: UnitId, *, gap: Length = KEEP_FROM_ENEMY, **particulars: Any) -> dict[str, Any]:
    """The fields of a prompt to set a unit down `gap` or more from enemies."""
    usual = {
        "clearance": clear_of_enemies(state, unit, gap),
        "terms": terrain.going(state)["walking"],
        "coherency": TOGETHER,
    }
    return unit_particulars(state, unit) | usual | particulars
