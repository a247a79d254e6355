"""What a player may ask about the table."""

from collections.abc import Iterator
from typing import Any

from wartable.engine.inspection import Barred, Inspector, Prospect, Reach, Sighting
from wartable.engine.marks import clear
from wartable.engine.prompts import Choose, Refusal
from wartable.engine.records import UnitId
from wartable.engine.state import State
from wartable.geometry.lengths import FAR, inches
from wartable.rulesets.age_of_sigmar import charging, engagement, marks, melee, shooting, terrain
from wartable.rulesets.age_of_sigmar.rules import core, house
from wartable.rulesets.age_of_sigmar.spells import casting
from wartable.rulesets.age_of_sigmar.units import numbers, troop
from wartable.table import table_of
from wartable.toolkit.phases import DONE
from wartable.toolkit.refusals import enemies_of, too_far, unoffered


class SigmarInspector(Inspector):
    def reaches(self, state: State, unit: UnitId) -> Iterator[Reach]:
        models = troop(state, unit)
        yield Reach("Move", inches(models.move.mean), "move")
        for arm, _ in models.all_arms(missile=True):
            yield Reach(arm.weapon.name, arm.reach, "range")

    def prospects(self, state: State, unit: UnitId) -> Iterator[Prospect]:
        clear(state, unit, marks.RAN, marks.RETREATED, marks.SHOT)
        for aim in shooting.shots(state, unit):
            yield Prospect("Shoot", aim.target, aim.forecasts(state))
        for choice in charging.charges(state, unit):
            if choice.unit is not None and choice.odds:
                yield Prospect("Charge", choice.unit, list(choice.odds()), choice.note)
        foes = engagement.foes(state, unit)
        near = engagement.enemies_within(state, unit, engagement.berth(state))
        for foe in engagement.opponents(state, unit):
            if foe in foes or foe in near:
                yield Prospect("Fight", foe, melee.blow_forecasts(state, unit, [foe]))

    def sighting(self, state: State, unit: UnitId, target: UnitId) -> Sighting:
        cover = (core.COVER.reason(),) if terrain.in_cover(state, target) else ()
        return Sighting(tuple(table_of(state).in_range(unit, target, FAR, terrain.SIGHT)), cover)

    def barred(self, state: State, prompt: Choose[Any]) -> Iterator[Barred]:
        if prompt.topic == "hero":
            for unit in state.units_of(prompt.side):
                yield from _barred_spells(state, unit.id)
        elif prompt.topic in ("shooting-unit", "charge-unit"):
            for unit in unoffered(prompt, state.units_of(prompt.side)):
                if DONE.is_on(state, unit.id):
                    continue
                if refusal := _why_idle(state, unit.id, prompt.topic == "charge-unit"):
                    yield Barred(unit.name, refusal)
        elif prompt.topic == "charge" and prompt.unit is not None and house.in_force(state.setup.options, "charges"):
            for enemy in unoffered(prompt, enemies_of(state, prompt.unit)):
                refusal = too_far(state, prompt.unit, enemy.id, inches(numbers(state).charge_range), core.CHARGING.name)
                yield Barred(
                    f"Charge {enemy.name}", refusal or Refusal("It shot at another unit.", house.FOCUSED_CHARGE.name)
                )


def _barred_spells(state: State, unit: UnitId) -> Iterator[Barred]:
    for spell in casting.spells_of(state, unit).values() if casting.is_wizard(state, unit) else ():
        if why := casting.why_not(state, unit, spell):
            yield Barred(f"{state.units[unit].name}: cast {spell.name}", Refusal(why, core.MAGIC.name))


def _why_idle(state: State, unit: UnitId, charge: bool) -> Refusal | None:
    reach = inches(numbers(state).charge_range) if charge else troop(state, unit).longest_range
    if not reach:
        return None
    if marks.ROUTING.is_on(state, unit):
        return Refusal("It is routing.", house.ROUTING.name)
    if shooting.is_spent(state, unit):
        return Refusal("It ran or retreated.", core.MOVEMENT.name)
    if charge and engagement.foes(state, unit):
        return Refusal("It is in combat already.", core.CHARGING.name)
    rule = core.CHARGING if charge else core.SHOOTING
    unseen = Refusal("What it shot at is gone." if charge else "No enemy that it may shoot at is in sight.", rule.name)
    return too_far(state, unit, enemies_of(state, unit)[0].id, reach, rule.name) or unseen
