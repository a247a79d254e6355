"""What a player is told about a unit: its reach, its targets, what it sees, and why an order is not offered."""

from collections.abc import Iterator
from typing import Any

from wartable.engine.inspection import Barred, Inspector, Prospect, Reach, Sighting
from wartable.engine.prompts import Choose, Refusal
from wartable.engine.records import UnitId
from wartable.engine.state import State
from wartable.geometry.lengths import FAR
from wartable.rulesets.age_of_fantasy import actions, marks, movement, shooting, terrain
from wartable.rulesets.age_of_fantasy import vocabulary as v
from wartable.rulesets.age_of_fantasy.models import reasons_for
from wartable.rulesets.age_of_fantasy.ranges import range_of
from wartable.rulesets.age_of_fantasy.rules import core
from wartable.rulesets.age_of_fantasy.spells import casters, casting
from wartable.rulesets.age_of_fantasy.units import models_of, must_attack_nearest
from wartable.table import table_of
from wartable.table.terrain import Cover
from wartable.toolkit import refusals
from wartable.toolkit.refusals import enemies_of, unoffered


class FantasyInspector(Inspector):
    def reaches(self, state: State, unit: UnitId) -> Iterator[Reach]:
        if not movement.why_cannot_move(state, unit):
            paces: tuple[movement.Action, ...] = ("advance", "rush", "charge")
            for action in paces[:1] if movement.why_cannot_rush(state, unit) else paces:
                yield Reach(action.title(), max(0, movement.farthest(state, unit, action)), "move")
        for arm in models_of(state, unit).ranged:
            yield Reach(arm.weapon.name, range_of(arm).value, "range")

    def prospects(self, state: State, unit: UnitId) -> Iterator[Prospect]:
        marks.MOVED.clear(state, unit)
        volleys = [volley for options in shooting.volleys(state, unit).values() for volley in options]
        for enemy in enemies_of(state, unit):
            if arms := tuple(arm for volley in volleys if volley.target == enemy.id for arm in volley.arms):
                yield Prospect("Shoot", enemy.id, shooting.Volley(unit, enemy.id, arms).forecasts(state))
        for choice in actions.actions(state, unit):
            if isinstance(choice.value, actions.Charge) and choice.odds:
                yield Prospect("Charge", choice.value.target, list(choice.odds()))

    def sighting(self, state: State, unit: UnitId, target: UnitId) -> Sighting:
        table = table_of(state)
        seeing = tuple(table.in_range(unit, target, FAR, terrain.SIGHT))
        in_the_open = table.cover(target, terrain.COVER, unit) is Cover.OPEN
        return Sighting(seeing, () if in_the_open else (core.COVER.reason(),))

    def barred(self, state: State, prompt: Choose[Any]) -> Iterator[Barred]:
        if prompt.topic == "activate":
            for unit in unoffered(prompt, state.units_of(prompt.side)):
                if marks.ACTIVATED.is_on(state, unit.id):
                    yield Barred(unit.name, Refusal("It has acted in this round.", core.ACTIVATION.name))
        elif (
            prompt.topic == "action"
            and prompt.unit is not None
            and prompt.choices[0].key.startswith(("hold", "advance", "rush", "charge"))
        ):
            yield from _barred_moves(state, prompt, prompt.unit)
            yield from _barred_spells(state, prompt, prompt.unit)
        elif prompt.topic == "target" and prompt.unit is not None:
            yield from _barred_targets(state, prompt, prompt.unit)


def _barred_moves(state: State, prompt: Choose[Any], unit: UnitId) -> Iterator[Barred]:
    if reasons := movement.why_cannot_move(state, unit):
        yield Barred("Advance, Rush or Charge", Refusal("It cannot move.", reasons[0].rule))
        return
    offered = {choice.key for choice in prompt.choices}
    if must_attack_nearest(state, unit) and not offered & {"advance", "rush"}:
        rule = models_of(state, unit).most(v.MUST_ATTACK).reasons[0].rule
        yield Barred("Any other order", Refusal("It must attack the nearest enemy that it can.", rule))
        return
    if reasons := movement.why_cannot_rush(state, unit):
        yield Barred("Rush or Charge", Refusal("It can only Hold or Advance.", reasons[0].rule))
        return
    for key in ("hold", "advance"):
        if key not in offered:
            yield Barred(key.title(), Refusal("The unit has come apart, and must regroup.", core.COHERENCY.name))
    reach = movement.farthest(state, unit, "charge")
    for enemy in enemies_of(state, unit):
        if f"charge-{enemy.id}" not in offered:
            too_far = refusals.too_far(state, unit, enemy.id, reach, core.MOVEMENT.name)
            blocked = Refusal("Terrain or other units leave no way in that is short enough.", core.MOVEMENT.name)
            yield Barred(f"Charge {enemy.name}", too_far or blocked)
            if too_far:
                return


def _barred_spells(state: State, prompt: Choose[Any], unit: UnitId) -> Iterator[Barred]:
    offered = {choice.key for choice in prompt.choices}
    for caster in (state.figures[figure] for figure in state.units[unit].figures if casters.is_caster(state, figure)):
        for index, spell in enumerate(casters.spells_of(state, caster.id)):
            if f"cast-{caster.id}-{index}" in offered:
                continue
            if spell.cost > casters.spendable_points(state, caster.id):
                text = f"It costs {spell.cost}, and {caster.name} has {casters.spendable_points(state, caster.id)}."
            elif not casters.targets_of(state, caster.id, spell):
                whom = "target with spell points" if spell.forces == "drain" else "target"
                text = f"No {whom} is {'in sight ' if spell.needs_sight else ''}within {spell.range} in."
            else:
                text = "It has been tried already."
            yield Barred(f"Cast {spell.name}", Refusal(text, casting.CASTER.name))


def _barred_targets(state: State, prompt: Choose[Any], unit: UnitId) -> Iterator[Barred]:
    arm = prompt.choices[0].value.arms[0][0]
    if v.STRAFES in arm.rules.acting:
        refusal = Refusal("The unit did not move through it.", reasons_for(v.STRAFES, arm)[0].rule)
        yield from (Barred(f"Shoot {enemy.name}", refusal) for enemy in unoffered(prompt, enemies_of(state, unit)))
        return
    possible = {volley.target for volley in shooting.volleys(state, unit)[arm.weapon]}
    for enemy in unoffered(prompt, enemies_of(state, unit)):
        text = "The unit has split its fire already." if enemy.id in possible else "No model in range can see it."
        too_far = refusals.too_far(state, unit, enemy.id, range_of(arm).value, core.SHOOTING.name)
        yield Barred(f"Shoot {enemy.name}", too_far or Refusal(text, core.SHOOTING.name))
