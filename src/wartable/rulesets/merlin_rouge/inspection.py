"""What a player is told about a unit: its reach, its targets, what it sees, and why an order is not offered."""

from collections.abc import Iterator
from typing import Any

from wartable.engine.inspection import Barred, Inspector, Prospect, Reach, Sighting
from wartable.engine.marks import clear
from wartable.engine.prompts import Choose, Refusal
from wartable.engine.records import Unit, UnitId
from wartable.engine.state import State
from wartable.geometry.lengths import FAR, Length, inches
from wartable.rulesets.merlin_rouge import charging, engagement, marks, melee, movement, sequences, shooting, terrain
from wartable.rulesets.merlin_rouge import vocabulary as v
from wartable.rulesets.merlin_rouge.rules import core
from wartable.rulesets.merlin_rouge.spells.casters import own_spells, why_not
from wartable.rulesets.merlin_rouge.units import troop
from wartable.table import table_of
from wartable.toolkit.phases import DONE
from wartable.toolkit.refusals import enemies_of, too_far, unoffered


class RougeInspector(Inspector):
    def reaches(self, state: State, unit: UnitId) -> Iterator[Reach]:
        if not troop(state, unit).body.ask(v.CANNOT_MOVE).value:
            yield Reach("Move", movement.pace(state, unit).value, "move")
        if not troop(state, unit).body.ask(v.CANNOT_CHARGE).value:
            yield Reach("Charge", charging.charge_range(state), "move")
        for each, _ in troop(state, unit).groups:
            if each.profile.missile:
                yield Reach(each.profile.weapon or "", inches(each.profile.missile.range), "range")
            if breath := each.ask(v.BREATHES).value:
                yield Reach("Breath", inches(breath), "range")

    def prospects(self, state: State, unit: UnitId) -> Iterator[Prospect]:
        marks.ACTIVE.set(state, unit)
        clear(state, unit, marks.MOVED, marks.SHOT, marks.RAN)
        for foe in engagement.foes(state, unit):
            yield Prospect("Fight", foe, [melee.forecast(state, unit, foe), melee.forecast(state, foe, unit)])
        for fire in (False, True):
            for shot in shooting.shots(state, unit, fire=fire):
                yield Prospect("Breathe fire on" if fire else "Shoot", shot.target, shot.forecasts(state))
        for charge in charging.charges(state, unit):
            yield Prospect("Charge", charge.target, charge.forecasts(state), charge.chance_in_words(state))

    def sighting(self, state: State, unit: UnitId, target: UnitId) -> Sighting:
        seeing = tuple(table_of(state).in_range(unit, target, FAR, terrain.SIGHT))
        cover = (core.COVER.reason(),) if terrain.in_cover(state, target, unit) else ()
        return Sighting(seeing, cover + shooting.hidden_by(state, target, unit))

    def barred(self, state: State, prompt: Choose[Any]) -> Iterator[Barred]:
        phase, _, question = prompt.topic.partition("-")
        if question == "unit" and phase in ("move", "shoot", "charge"):
            for unit in unoffered(prompt, state.units_of(prompt.side)):
                if phase != "shoot" or _range(state, unit.id):
                    yield Barred(unit.name, _why_idle(state, unit, phase))
        elif question == "deed" and phase != "move" and prompt.unit is not None:
            for enemy in unoffered(prompt, enemies_of(state, prompt.unit)):
                yield Barred(f"{phase.title()} {enemy.name}", _why_not(state, prompt.unit, enemy.id, phase))
        elif prompt.topic == "spell":
            caster = prompt.choices[0].value.caster
            for spell in own_spells(state, caster):
                if why := why_not(state, caster, spell):
                    yield Barred(spell.name, Refusal(f"It {why}.", spell.name))


def _range(state: State, unit: UnitId) -> Length:
    """The longest range of its weapons and its fire, whether or not it can use them now."""
    models = troop(state, unit)
    weapons = (each.profile.missile for each, _ in models.groups)
    return max([sequences.fire_range(models), *(inches(weapon.range) for weapon in weapons if weapon)])


def _rule_of(phase: str) -> str:
    return {"move": core.MOVEMENT, "shoot": core.SHOOTING, "charge": core.CHARGE}[phase].name


def _why_idle(state: State, unit: Unit, phase: str) -> Refusal:
    hook = {"move": v.CANNOT_MOVE, "shoot": v.CANNOT_SHOOT, "charge": v.CANNOT_CHARGE}[phase]
    if not marks.ACTIVE.is_on(state, unit.id):
        return Refusal("It did not activate.", core.ACTIVATION.name)
    if engagement.foes(state, unit.id):
        return Refusal("It is in Combat.", core.COMBAT.name)
    if reasons := troop(state, unit.id).body.ask(hook).reasons:
        return Refusal(f"It cannot {phase}.", reasons[0].rule)
    if DONE.is_on(state, unit.id):
        return Refusal("It has acted in this phase.", _rule_of(phase))
    if shooting.is_spent(state, unit.id):
        return Refusal(f"It {'ran' if marks.RAN.of(state, unit.id) else 'shot'} in this turn.", _rule_of(phase))
    if phase == "move" or not (enemies := enemies_of(state, unit.id)):
        return Refusal(f"It cannot {phase} in this turn.", _rule_of(phase))
    nearest = _why_not(state, unit.id, enemies[0].id, phase)
    return Refusal(f"The nearest enemy is {enemies[0].name}. {nearest.text}", nearest.rule)


def _why_not(state: State, unit: UnitId, enemy: UnitId, phase: str) -> Refusal:
    rule = _rule_of(phase)
    reach = _range(state, unit) if phase == "shoot" else charging.charge_range(state)
    if refusal := too_far(state, unit, enemy, reach, rule):
        return refusal
    if phase == "charge":
        found = charging.finds(state, unit, enemy, reach)
    else:
        found = bool(table_of(state).in_range(unit, enemy, reach, terrain.SIGHT))
    if not found:
        return Refusal("No model in range can see it.", rule)
    if phase == "charge":
        reasons = troop(state, unit).body.ask(v.TOO_AFRAID_TO_CHARGE).reasons
        return Refusal("The unit dares not charge.", reasons[0].rule if reasons else rule)
    if engagement.foes(state, enemy):
        return Refusal("It is in Combat.", rule)
    if hidden := shooting.hidden_by(state, enemy, unit):
        return Refusal("It cannot be made out.", hidden[0].rule)
    return Refusal("The weapon cannot be used after moving, or without its crew.", rule)
