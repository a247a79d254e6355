"""The tactician's hero phase: which spells it casts on whom, and whom its general inspires."""

from typing import Any

from wartable.bots.choosing import best_of, choose_best, gap_between
from wartable.engine.answers import Advice, Chosen
from wartable.engine.prompts import Choose
from wartable.engine.records import UnitId
from wartable.engine.state import State
from wartable.geometry.lengths import FAR, inches
from wartable.geometry.shapes import toward
from wartable.rulesets.age_of_sigmar import vocabulary as v
from wartable.rulesets.age_of_sigmar.measured.moves import OpenMove
from wartable.rulesets.age_of_sigmar.profiles import Spell
from wartable.rulesets.age_of_sigmar.spells import casting
from wartable.rulesets.age_of_sigmar.tactics import appraisal, evaluation, manoeuvres
from wartable.rulesets.age_of_sigmar.units import troop
from wartable.toolkit import healing
from wartable.toolkit.enemies import enemy_units
from wartable.toolkit.options import options_of

LEAST_SHARE = 0.05
"""What a granted rule is worth, as a share of the unit, if that does not show in the unit's appraisal."""
SHIFT_SHARE = 0.02
"""What each inch is worth by which a unit is brought to the fight, or kept from it, as a share of that unit."""


def exposure(state: State, unit: UnitId) -> float:
    """What a unit is worth, by how soon it may be attacked."""
    gap = min((gap_between(state, unit, enemy) for enemy in enemy_units(state, unit)), default=FAR)
    return evaluation.valued(state, unit).worth / (1 + gap / inches(12))


def spell_gain(state: State, spell: Spell, target: UnitId) -> float:
    if spell.grants:
        rule = state.ruleset.rule(spell.grants.name), spell.grants.rating
        share = appraisal.change_by(state.ruleset, troop(state, target).profile, rule)
        return max(LEAST_SHARE, share) * exposure(state, target)
    if spell.heals:
        return healing.mean_healed(state, target) * evaluation.valued(state, target).wound
    if spell.moves:
        is_a_fighter = not troop(state, target).longest_range and not casting.is_wizard(state, target)
        return SHIFT_SHARE * spell.moves * exposure(state, target) * (1 if is_a_fighter else 0.2)
    victim = evaluation.valued(state, target)
    return evaluation.harm(victim, casting.harm(spell, victim.troop), options_of(state))


def hero_phase(state: State, prompt: Choose[Any]) -> Advice:
    def gain(step: Any) -> float:
        if not isinstance(step, casting.Cast):
            return 0.01 if step else 0
        spell = casting.spells_of(state, step.wizard)[step.spell]
        best = max(spell_gain(state, spell, target) for target in casting.targets_of(state, step.wizard, spell))
        return best * casting.chance_of(troop(state, step.wizard), spell.value)

    return choose_best(prompt, gain)


def inspire(state: State, prompt: Choose[UnitId]) -> Advice:
    def gain(unit: UnitId) -> float:
        return 0 if troop(state, unit).ask(v.IS_MIGHTY).value else exposure(state, unit)

    choice, _ = best_of(prompt, gain)
    return Advice(Chosen(choice.key), f"{choice.label} has the most to lose by a failed test.")


def spell_target(state: State, prompt: Choose[tuple[Spell, UnitId]]) -> Advice:
    return choose_best(prompt, lambda cast: spell_gain(state, *cast))


def shift(state: State, prompt: OpenMove) -> Advice:
    """A friend goes where it would have moved, and an enemy straight away from our nearest unit."""
    if state.units[prompt.unit].controller == prompt.side:
        return manoeuvres.move(state, prompt)
    ours = min(enemy_units(state, prompt.unit), key=lambda unit: gap_between(state, prompt.unit, unit))
    here = state.centre(prompt.unit)
    away = toward(here, state.centre(ours), -prompt.reach)
    return Advice(prompt.plan((away[0] - here[0], away[1] - here[1])), "That keeps it from the fight.")
