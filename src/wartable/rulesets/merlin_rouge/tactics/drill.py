"""The drill: cast any one spell, with every die; shoot or charge the nearest enemy; otherwise walk at it.

A goal of the mission draws it off when that can wait no longer. Any prompt that is not listed gets its first candidate.
"""

from functools import partial
from typing import Any

from wartable.bots.choosing import gap_between
from wartable.bots.errands import is_a_race, is_carrying_home, plain_errand
from wartable.engine.answers import Advice, Chosen
from wartable.engine.prompts import Choose
from wartable.engine.records import UnitId
from wartable.engine.state import State
from wartable.engine.strategy import Tactic
from wartable.geometry.shapes import Point
from wartable.rulesets.merlin_rouge import engagement, shooting
from wartable.rulesets.merlin_rouge.spells.casters import targets
from wartable.rulesets.merlin_rouge.spells.casting import Attempt
from wartable.rulesets.merlin_rouge.spells.displacement import PORTAL
from wartable.table.measured.unit_moves import UnitMove
from wartable.toolkit.enemies import enemy_units


def nearest_enemy(state: State, unit: UnitId) -> UnitId | None:
    return min(enemy_units(state, unit), key=partial(gap_between, state, unit), default=None)


def shift_to(state: State, unit: UnitId, point: Point) -> Point:
    x, y = state.centre(unit)
    return point[0] - x, point[1] - y


def _move(state: State, prompt: UnitMove) -> Advice | None:
    unit = prompt.unit
    enemy = nearest_enemy(state, unit)
    errand = plain_errand(state, unit, prompt.reach)
    if not is_a_race(errand) and next(shooting.each_shot(state, unit, fire=False), None):
        return None
    if errand:
        return Advice(prompt.plan(shift_to(state, unit, errand.at)))
    return None if enemy is None else Advice(prompt.plan(shift_to(state, unit, state.centre(enemy))))


def _charge(state: State, prompt: Choose[Any]) -> Advice:
    is_busy = is_carrying_home(state, prompt.unit or 0)
    return Advice(Chosen(prompt.choices[-1].key)) if is_busy else _nearest(state, prompt)


def _nearest(state: State, prompt: Choose[Any]) -> Advice:
    return Advice(
        Chosen(min(prompt.choices[:-1], key=lambda choice: state.gaps(prompt.unit or 0)[choice.unit or 0]).key)
    )


def sensible_targets(state: State, attempt: Attempt) -> list[UnitId]:
    """Bots cast a spell only on the side that it is meant for, and pull nobody out of Combat."""
    side = state.figures[attempt.caster].owner
    spell = attempt.spell
    legal = targets(state, attempt.caster, spell) if attempt.target is None else [attempt.target]
    meant = [unit for unit in legal if spell.is_meant_for(side, state.units[unit].controller)]
    return [unit for unit in meant if not (spell is PORTAL and engagement.foes(state, unit))]


def _sensible(state: State, prompt: Choose[Attempt | None]) -> list[str]:
    return [choice.key for choice in prompt.choices if choice.value and sensible_targets(state, choice.value)]


def _spell(state: State, prompt: Choose[Attempt | None]) -> Advice:
    spells = _sensible(state, prompt)
    return Advice(Chosen(spells[state.steps_run % len(spells)] if spells else "none"))


def _spell_target(state: State, prompt: Choose[Attempt | None]) -> Advice:
    return Advice(Chosen(next(iter(_sensible(state, prompt)), prompt.choices[-1].key)))


DRILL: dict[str, Tactic] = {
    "spell": _spell,
    "spell-target": _spell_target,
    "move": _move,
    "shoot-deed": _nearest,
    "charge-deed": _charge,
}
