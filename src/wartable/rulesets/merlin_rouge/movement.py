"""How far a unit may go and by what way, and how it is set down."""

from collections.abc import Sequence
from functools import lru_cache
from typing import TypedDict

from wartable.engine.modifiers import Reckoning
from wartable.engine.play import Play
from wartable.engine.records import UnitId
from wartable.engine.rules import Reason
from wartable.engine.state import State, per_troop
from wartable.geometry.lengths import Length, inches
from wartable.rulesets.merlin_rouge import terrain
from wartable.rulesets.merlin_rouge import vocabulary as v
from wartable.rulesets.merlin_rouge.profiles import KEEP_FROM_ENEMY, LINK
from wartable.rulesets.merlin_rouge.rules.core import ROUGH_GROUND
from wartable.rulesets.merlin_rouge.units import Kit, Troop, troop
from wartable.table.orders import Berth, Formation, Travel
from wartable.table.terrain import Gait
from wartable.toolkit.enemies import enemy_units
from wartable.toolkit.moving import tell_move
from wartable.toolkit.reasons import not_applied

TOGETHER = Formation(LINK)


@lru_cache(maxsize=2048)
def own_pace(kit: Kit) -> Reckoning:
    weapon = kit.profile.missile
    base = kit.ask(v.OWN_MOVE, inches(kit.game.cannon_move if weapon and weapon.crewed else kit.profile.troop.move))
    changed = kit.ask(v.MOVE, base.value)
    halved = kit.ask(v.HALF_MOVE)
    length = changed.value // 2 if halved.value else changed.value
    return Reckoning(length, (*base.reasons, *changed.reasons, *halved.reasons))


@per_troop
def pace(state: State, unit: UnitId) -> Reckoning:
    """A unit goes as fast as its slowest model."""
    models = troop(state, unit)
    slowest = min((own_pace(kit) for kit, _ in models.groups), key=lambda found: found.value)
    wasted = [reason for reason in models.any_has(v.MOVE) if reason not in slowest.reasons]
    return Reckoning(slowest.value, slowest.reasons + not_applied(wasted, "the unit keeps to its slowest model"))


def gait_of(models: Troop) -> Gait:
    if models.all_have(v.FLIES):
        return terrain.FLYING
    return terrain.SURE_FOOTED if models.all_have(v.SURE_FOOTED) else terrain.WALKING


def ground_reasons(models: Troop, travel: Travel) -> tuple[Reason, ...]:
    """How the ground bore on a move, or which rule spared the unit from it."""
    if flying := models.all_have(v.FLIES):
        return flying
    reasons = models.only_some_have(v.FLIES)
    if not travel.entered(terrain.ROUGH + terrain.OBSTACLES):
        return reasons
    if agile := models.all_have(v.SURE_FOOTED):
        return reasons + agile
    reasons += models.only_some_have(v.SURE_FOOTED)
    if travel.entered(terrain.ROUGH):
        reasons += (ROUGH_GROUND.reason("each inch costs two"),)
    return reasons


def tell_travel(play: Play, unit: UnitId, travel: Travel, template: str, reasons: tuple[Reason, ...] = ()) -> None:
    """The template may use `{unit}` and `{far}`. A move in which nobody moved is told too."""
    if travel.moved:
        tell_move(play, unit, travel, template, reasons)
    else:
        record = play.state.units[unit]
        play.tell("{unit} did not move.", record.controller, unit=record.name)


def clear_of_enemies(state: State, unit: UnitId, gap: Length = KEEP_FROM_ENEMY) -> dict[UnitId, Berth]:
    return dict.fromkeys(enemy_units(state, unit), Berth(gap, gap))


class Moving(TypedDict):
    unit: UnitId
    allowances: Sequence[Length]
    gaits: Sequence[Gait]
    formation: Formation
    may_straggle: bool


def moving(state: State, unit: UnitId, reach: Length, gait: Gait | None = None) -> Moving:
    """The fields that every order to move a unit has. It goes by its own gait, unless another is given."""
    count = len(state.units[unit].figures)
    gaits = [gait or gait_of(troop(state, unit))] * count
    return Moving(unit=unit, allowances=[reach] * count, gaits=gaits, formation=TOGETHER, may_straggle=True)


class Placing(TypedDict):
    unit: UnitId
    berths: dict[UnitId, Berth]
    gait: Gait
    formation: Formation


def placing(state: State, unit: UnitId, gap: Length = KEEP_FROM_ENEMY) -> Placing:
    """The fields of an order to set a unit down `gap` or more from enemies."""
    return Placing(unit=unit, berths=clear_of_enemies(state, unit, gap), gait=terrain.WALKING, formation=TOGETHER)
