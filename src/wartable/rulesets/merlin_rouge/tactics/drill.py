"""The drill: cast any one spell, with every die; shoot or charge the nearest enemy; otherwise walk at it.

Any prompt that is not listed gets its first candidate.
"""

from typing import Any

from wartable.engine.answers import Advice, Chosen
from wartable.engine.prompts import Choose
from wartable.engine.records import UnitId
from wartable.engine.ruleset import Tactic
from wartable.engine.sides import other
from wartable.engine.state import State
from wartable.geometry.shapes import Point
from wartable.rulesets.merlin_rouge import shooting
from wartable.rulesets.merlin_rouge.movement import UnitMove


def nearest_enemy(state: State, unit: UnitId) -> UnitId | None:
    enemies = [enemy.id for enemy in state.units_of(other(state.units[unit].controller))]
    return min(enemies, key=state.gaps(unit).__getitem__, default=None)


def shift_to(state: State, unit: UnitId, point: Point) -> Point:
    x, y = state.centre(unit)
    return point[0] - x, point[1] - y


def _move(state: State, prompt: UnitMove) -> Advice | None:
    enemy = nearest_enemy(state, prompt.unit)
    if enemy is None or shooting.shots(state, prompt.unit, fire=False):
        return None
    return Advice(prompt.plan(shift_to(state, prompt.unit, state.centre(enemy))))


def _nearest(state: State, prompt: Choose[Any]) -> Advice:
    return Advice(
        Chosen(min(prompt.choices[:-1], key=lambda choice: state.gaps(prompt.unit or 0)[choice.unit or 0]).key)
    )


def _spell(state: State, prompt: Choose[Any]) -> Advice:
    spells = prompt.choices[:-1]
    return Advice(Chosen(spells[state.steps_run % len(spells)].key))


DRILL: dict[str, Tactic] = {"spell": _spell, "move": _move, "shoot-deed": _nearest, "charge-deed": _nearest}
