"""How far each model may go and by what way, as orders for the table."""

import math
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Literal

from msgspec.structs import replace

from wartable.engine.modifiers import NOBODY, Reckoning, reckon
from wartable.engine.play import Play
from wartable.engine.records import UnitId
from wartable.engine.rules import Reason
from wartable.engine.sides import other
from wartable.engine.state import State, per_troop
from wartable.geometry.lengths import Length, inches, just_over, over
from wartable.rulesets.age_of_fantasy import grants, marks, terrain
from wartable.rulesets.age_of_fantasy import vocabulary as v
from wartable.rulesets.age_of_fantasy.casualties import LINK
from wartable.rulesets.age_of_fantasy.models import Models
from wartable.rulesets.age_of_fantasy.ranges import depends_on_staying_still, shortened
from wartable.rulesets.age_of_fantasy.rules.core import DIFFICULT, ELEVATED, MELEE
from wartable.rulesets.age_of_fantasy.units import models_of, with_marks_on_enemies
from wartable.table import table_of
from wartable.table.orders import Away, Berth, Formation, Limit, MoveOrder, Toward, Travel
from wartable.table.terrain import Cover, Gait
from wartable.toolkit.moving import tell_move

SPAN = inches(9)
KEEP_APART = Berth(inches(1), inches(1))
DIFFICULT_LIMIT = inches(6)

Action = Literal["advance", "rush", "charge"]

_SITUATIONS = {action: v.Situation(action) for action in ("advance", "rush", "charge")}


def _usual_pace(state: State, action: Action) -> Length:
    return inches(getattr(state.ruleset.numbers, action))


def allowance(state: State, unit: UnitId, action: Action) -> Reckoning:
    """How far the whole unit can go: the pace of its slowest model."""
    models = models_of(state, unit)
    return _slowed(models, models.least(v.MOVE, _usual_pace(state, action), _SITUATIONS[action]))


def farthest(state: State, unit: UnitId, action: Action) -> Length:
    """How far its quickest model can go."""
    return _farthest(state, models_of(state, unit), action)


def longest_charge(state: State, unit: UnitId) -> Length:
    """How far its quickest model can charge, with the help of any mark on an enemy."""
    return _farthest(state, with_marks_on_enemies(state, unit), "charge")


def _farthest(state: State, models: Models, action: Action) -> Length:
    return _slowed(models, models.most(v.MOVE, _usual_pace(state, action), _SITUATIONS[action])).value


def _slowed(models: Models, pace: Reckoning) -> Reckoning:
    """Limits a pace, if a rule makes the unit count as being in difficult terrain."""
    if v.IN_DIFFICULT not in models.rules.acting:
        return pace
    reasons = (*pace.reasons, *models.most(v.IN_DIFFICULT).reasons)
    if (spared := models.least(v.IGNORES_DIFFICULT)).value:
        return Reckoning(pace.value, (*reasons, *spared.reasons))
    return Reckoning(min(pace.value, DIFFICULT_LIMIT), (*reasons, DIFFICULT.reason("at most 6 in")))


def allowances(state: State, unit: UnitId, action: Action, target: UnitId | None = None) -> Sequence[Reckoning]:
    """How far each model can go. The rules of a charge's `target` may shorten that, and a mark on it add to it."""
    models = models_of(state, unit) if target is None else models_of(state, unit).against(models_of(state, target))
    paces: Sequence[Reckoning] = models.each(v.MOVE, _usual_pace(state, action), _SITUATIONS[action])
    if target is not None and v.MOVE in models_of(state, target).guard.rules.defending:
        paces = [_against(state, each, target) for each in paces]
    return [_slowed(models, each) for each in paces] if v.IN_DIFFICULT in models.rules.acting else paces


def charge_reach(state: State, unit: UnitId, target: UnitId) -> Reckoning:
    return max(allowances(state, unit, "charge", target), key=lambda each: each.value)


def _against(state: State, own: Reckoning, target: UnitId) -> Reckoning:
    against = reckon(v.MOVE, own.value, _SITUATIONS["charge"], NOBODY, models_of(state, target).guard.rules)
    return shortened(own, Reckoning(against.value, (*own.reasons, *against.reasons)))


def why_cannot_move(state: State, unit: UnitId) -> tuple[Reason, ...]:
    """Why a unit cannot move; empty if it can."""
    return models_of(state, unit).most(v.CANNOT_MOVE).reasons


def why_cannot_rush(state: State, unit: UnitId) -> tuple[Reason, ...]:
    """Why a unit can neither Rush nor Charge; empty if it can."""
    models = models_of(state, unit)
    return models.total(v.CANNOT_RUSH).reasons if models.has(v.CANNOT_RUSH) else ()


def clear_of_enemies(state: State, unit: UnitId, is_like_it: Callable[[Models], bool]) -> dict[UnitId, Berth]:
    """How far a unit that starts ahead of its army must keep from each enemy, except those that are like it."""
    gap = inches(state.ruleset.numbers.forward_gap)
    enemies = state.units_of(other(state.units[unit].controller)) if gap else ()
    berth = KEEP_APART._replace(stopping=just_over(gap))
    return {enemy.id: berth for enemy in enemies if not is_like_it(models_of(state, enemy.id))}


@per_troop
def formation(state: State, unit: UnitId) -> Formation:
    """A unit too big to stand within 9 in gets the room that it needs."""
    # The span of its bases, each with a little room, when they are packed into a loose circle.
    packed = 1.45 * math.sqrt(sum([(2 * state.figures[f].radius + 200) ** 2 for f in state.units[unit].figures]))
    return Formation(LINK, max(SPAN, round(packed)))


@lru_cache(maxsize=2048)
def _gaits(models: Models, over_terrain: bool, through_units: bool) -> tuple[Gait, ...]:
    return tuple(
        (terrain.FLYING if over_terrain or flies.value else terrain.ON_FOOT)._replace(
            passes_units=through_units or bool(passes.value)
        )
        for flies, passes in zip(models.each(v.IGNORES_TERRAIN), models.each(v.PASSES_UNITS), strict=True)
    )


@per_troop
def _difficult_ground(state: State, unit: UnitId) -> Limit:
    ignoring = zip(state.units[unit].figures, models_of(state, unit).each(v.IGNORES_DIFFICULT), strict=True)
    slowed = tuple(figure for figure, ignores in ignoring if not ignores.value)
    return Limit(terrain.DIFFICULT, terrain.SLOPES, slowed, DIFFICULT_LIMIT, DIFFICULT.name)


def order(
    state: State,
    unit: UnitId,
    reach: Length | Sequence[Reckoning],
    *,
    over_terrain: bool = False,
    through_units: bool = False,
) -> MoveOrder:
    """A move by the usual rules, of one `reach` or of each model's own. Its caller adds what is asked, and why."""
    models = models_of(state, unit)
    reaches = [reach] * len(models.kits) if isinstance(reach, int) else [far if far > 0 else 0 for far, _ in reach]
    return MoveOrder(
        unit=unit,
        allowances=reaches,
        gaits=_gaits(models, over_terrain, through_units),
        berth=KEEP_APART,
        formation=formation(state, unit),
        limit=None if over_terrain else _difficult_ground(state, unit),
    )


def fighting_range(state: State) -> Length:
    return inches(state.ruleset.numbers.fighting_range)


def into_contact(state: State, move: MoveOrder, target: UnitId) -> MoveOrder:
    """Make a move end touching the target, with as many models in the fight as the shortest way would bring."""
    return replace(move, berth=Berth(), goal=Toward((target,), within=fighting_range(state), rule=MELEE.name))


def close_in(state: State, unit: UnitId, enemy: UnitId, reach: Length) -> Travel:
    return _force(state, unit, reach, Toward((enemy,), must_touch=False))


def back_off(state: State, unit: UnitId, enemy: UnitId, reach: Length) -> Travel:
    return _force(state, unit, reach, Away(enemy))


def _force(state: State, unit: UnitId, reach: Length, goal: Toward | Away) -> Travel:
    minor = not depends_on_staying_still(models_of(state, unit))
    move = replace(order(state, unit, reach), berth=Berth(), goal=goal, may_straggle=True, minor=minor)
    return table_of(state).force(move)


def terrain_reasons(state: State, move: MoveOrder, travel: Travel) -> tuple[Reason, ...]:
    """How terrain bore on a move, or which rule spared the unit from it."""
    if move.limit is None:
        return ()
    models = models_of(state, move.unit)
    reasons: list[Reason] = []
    if travel.entered(terrain.DIFFICULT + terrain.SLOPES):
        if not travel.was_limited():
            reasons += models.most(v.IGNORES_DIFFICULT).reasons
        elif over(max(move.allowances), DIFFICULT_LIMIT):
            reasons.append(DIFFICULT.reason("at most 6 in"))
    if travel.entered(terrain.OBSTACLES):
        reasons += models.most(v.IGNORES_TERRAIN).reasons or [ELEVATED.reason()]
    return tuple(reasons)


def remarks(move: MoveOrder, after: State, travel: Travel, *, hasty: bool = False) -> list[str]:
    """What a person should know before making a move."""
    found = [str(reason) for reason in terrain_reasons(after, move, travel)]
    tested = terrain.at_risk(after, move.unit, terrain.endangered(after, travel, hasty=hasty))
    if move.limit and (test := terrain.danger(after, move.unit, tested)):
        found.append(f"Dangerous terrain: {test.count} dice, and each 1 is a wound")
    if table_of(after).cover(move.unit, terrain.COVER) is Cover.INSIDE:
        found.append("Ends in cover")
    return found


def use_grants(state: State, unit: UnitId, travel: Travel, action: Action, target: UnitId | None) -> None:
    """Put in use the grants that had their effect on a move action."""
    if not state.affairs.lasting:
        return
    hooks = [v.MOVE, v.IN_DIFFICULT]
    if travel.entered(terrain.DIFFICULT + terrain.SLOPES):
        hooks.append(v.IGNORES_DIFFICULT)
    if travel.entered(terrain.OBSTACLES):
        hooks.append(v.IGNORES_TERRAIN)
    if travel.passed_through():
        hooks.append(v.PASSES_UNITS)
    grants.use_own(state, unit, *hooks, situation=_SITUATIONS[action])
    if target is not None:
        grants.use_marks(state, target, v.MOVE, situation=_SITUATIONS[action])
        grants.use_defences(state, target, v.MOVE, _SITUATIONS[action])


def note_move(
    play: Play, unit: UnitId, travel: Travel, template: str, reasons: tuple[Reason, ...] = (), **values: object
) -> None:
    """If anyone moved, the unit counts as having moved. The template may use `{unit}` and `{far}`."""
    if travel.moved:
        mark_moved(play.state, unit)
        tell_move(play, unit, travel, template, reasons, **values)


def mark_moved(state: State, unit: UnitId) -> None:
    marks.MOVED.set(state, unit)
    models = models_of(state, unit)
    if models.depends_on(v.unmoved_this_round):
        marks.MOVED_THIS_ROUND.set(state, unit)
    if models.has(v.PARTING_DICE) and marks.FOUGHT.is_on(state, unit):
        marks.LEFT_THE_FIGHT.set(state, unit)
