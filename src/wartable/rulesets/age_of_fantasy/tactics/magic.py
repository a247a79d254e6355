"""The tactician's use of spells."""

from typing import Any

from wartable.engine.answers import Advice, Chosen
from wartable.engine.prompts import Choose
from wartable.engine.records import UnitId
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
    models = troop(state, target)
    if spell.heals:
        return (
            evaluation.worth(models)
            * min(2, max(k.wounds - w for k, w in zip(models.models.kits, models.wounds, strict=True)))
            / models.track.total
        )
    if spell.grants is None:
        attack = casters.hits_of(state.ruleset, state.setup.options, spell, models)
        return evaluation.points_dealt(models, evaluation.wounds_dealt(models, [attack]))
    if any(effect.rule == spell.grants.name for effect in lasting_on(state, target)):
        return 0
    record = state.units[target]
    gaps = state.gaps(target)
    nearest = min((gaps[enemy.id] for enemy in state.units_of(other(record.controller))), default=0)
    hastens = any(effect.hook is v.MOVE for effect in state.ruleset.rule(spell.grants.name).effects)
    needed = nearest > inches(12) and rounds_left(state) > 1 if hastens else nearest <= inches(18)
    return evaluation.worth(models) * BOON_SHARE * (0.5 if hastens else 1) * (needed or 0.01 * (not spell.cost))


def best_spell(state: State, prompt: Choose[Any], *, last_chance: bool) -> Advice | None:
    """The spell that gains most, if any gains more than its points are worth keeping."""
    best = 0.0
    advice = None
    for choice in prompt.choices:
        if isinstance(cast := choice.value, casting.Cast):
            spell = casters.spells_of(state, cast.caster)[cast.spell]
            caster = state.figures[cast.caster]
            worths = sorted(
                (_worth_on(state, spell, t) for t in casters.targets_of(state, caster.id, spell)), reverse=True
            )
            overflowing = (
                casters.points(state, caster.id) + casters.casters(state).get(caster.id, 0) > casting.MOST_POINTS
            )
            price = 0 if last_chance and (overflowing or not rounds_left(state)) else POINT_WORTH * spell.cost
            if (gain := sum(worths[: spell.targets]) - price) > best:
                best = gain
                advice = Advice(Chosen(choice.key), f"{spell.name} does the most for its cost." * bool(spell.cost))
    return advice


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
