"""The tactician's use of spells."""

from typing import Any

from wartable.engine.answers import Advice, Chosen
from wartable.engine.prompts import Choose
from wartable.engine.records import FigureId, UnitId
from wartable.engine.sides import other
from wartable.engine.state import State
from wartable.geometry.lengths import inches
from wartable.rulesets.age_of_fantasy import vocabulary as v
from wartable.rulesets.age_of_fantasy.profiles import Spell
from wartable.rulesets.age_of_fantasy.spells import casters, casting
from wartable.rulesets.age_of_fantasy.tactics import evaluation
from wartable.rulesets.age_of_fantasy.tactics.outlook import rounds_left
from wartable.rulesets.age_of_fantasy.units import troop
from wartable.toolkit.lasting import lasting_on

POINT_WORTH = 9
"""What a spell should gain, in army points, for each spell point that could have been kept."""
BOON_SHARE = 0.07
"""What a one-use rule is worth to a unit that is about to need it, as a share of that unit."""


def _worth_on(state: State, spell: Spell, target: UnitId) -> float:
    unit = troop(state, target)
    if spell.heals:
        worst_hurt = max(kit.wounds - left for kit, left in zip(unit.models.kits, unit.wounds, strict=True))
        return evaluation.worth(unit) * min(2, worst_hurt) / unit.track.total
    if spell.grants is None:
        attack = casters.hits_of(state.ruleset, state.setup.options, spell, unit)
        return evaluation.points_dealt(unit, evaluation.wounds_dealt(unit, [attack]))
    if any(effect.rule == spell.grants.name for effect in lasting_on(state, target)):
        return 0
    gaps = state.gaps(target)
    nearest = min((gaps[enemy.id] for enemy in state.units_of(other(state.units[target].controller))), default=0)
    hastens = any(effect.hook is v.MOVE for effect in state.ruleset.rule(spell.grants.name).effects)
    boon = evaluation.worth(unit) * BOON_SHARE * (0.5 if hastens else 1)
    if nearest > inches(12) and rounds_left(state) > 1 if hastens else nearest <= inches(18):
        return boon
    return 0 if spell.cost else 0.01 * boon


def best_spell(state: State, prompt: Choose[Any], *, last_chance: bool) -> Advice | None:
    """The spell that gains most, if any gains more than its points are worth keeping."""
    best = 0.0
    advice = None
    for choice in prompt.unproved:
        if isinstance(cast := choice.value, casting.Cast):
            spell = casters.spells_of(state, cast.caster)[cast.spell]
            worths = [_worth_on(state, spell, target) for target in casters.targets_of(state, cast.caster, spell)]
            price = 0 if last_chance and _points_would_be_lost(state, cast.caster) else POINT_WORTH * spell.cost
            if (gain := sum(sorted(worths, reverse=True)[: spell.targets]) - price) > best:
                best = gain
                advice = Advice(Chosen(choice.key), f"{spell.name} does the most for its cost." if spell.cost else "")
    return advice


def _points_would_be_lost(state: State, caster: FigureId) -> bool:
    next_round = casters.points(state, caster) + casters.casters(state).get(caster, 0)
    return next_round > casting.MOST_POINTS or not rounds_left(state)


def spell(state: State, prompt: Choose[Any]) -> Advice:
    return best_spell(state, prompt, last_chance=True) or Advice(Chosen("none"))


def spell_target(state: State, prompt: Choose[tuple[Spell, UnitId] | None]) -> Advice:
    best = max(prompt.choices, key=lambda choice: _worth_on(state, *choice.value) if choice.value else -1)
    return Advice(Chosen(best.key))


def bid(_state: State, prompt: Choose[int]) -> Advice:
    """A point is worth a sixth of a dear spell. It gives no reason: bids are secret."""
    return Advice(Chosen(prompt.choices[1].key))


def small_bid(state: State, _prompt: Choose[int]) -> Advice:
    return Advice(Chosen("keep" if rounds_left(state) else "give"))
