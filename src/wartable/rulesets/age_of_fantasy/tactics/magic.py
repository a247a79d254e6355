"""The tactician's use of spells."""

from typing import Any

from wartable.engine.answers import Advice, Chosen, Moved
from wartable.engine.prompts import Choose
from wartable.engine.records import FigureId, UnitId
from wartable.engine.state import State
from wartable.geometry.shapes import centres, middle, moved
from wartable.rulesets.age_of_fantasy import vocabulary as v
from wartable.rulesets.age_of_fantasy.profiles import Spell
from wartable.rulesets.age_of_fantasy.spells import casters, casting, spell_points
from wartable.rulesets.age_of_fantasy.tactics.outlook import Outlook, rounds_left
from wartable.rulesets.age_of_fantasy.tactics.spell_worth import POINT_WORTH, standing, worth_on
from wartable.table.measured.unit_moves import UnitMove


def best_spell(state: State, prompt: Choose[Any], *, last_chance: bool) -> Advice | None:
    """The spell that gains most, if any gains more than its points are worth keeping."""
    best = 0.0
    advice = None
    for choice in prompt.unproved:
        if isinstance(cast := choice.value, casting.Cast):
            spell = casters.spells_of(state, cast.caster)[cast.spell]
            worths = [worth_on(state, spell, target) for target in casters.targets_of(state, cast.origin, spell)]
            price = 0 if last_chance and _points_would_be_lost(state, cast.caster) else POINT_WORTH * spell.cost
            likelier = 1 if cast.conduit is None else 4 / 3
            if (gain := likelier * sum(sorted(worths, reverse=True)[: spell.targets]) - price) > best:
                best = gain
                advice = Advice(Chosen(choice.key), f"{spell.name} does the most for its cost." if spell.cost else "")
    return advice


def _points_would_be_lost(state: State, caster: FigureId) -> bool:
    next_round = casters.points(state, caster) + casters.casters(state).get(caster, 0)
    lapse = caster in casters.bearers(state)[v.CASTS_TOGETHER]
    return lapse or next_round > spell_points.MOST_POINTS or not rounds_left(state)


def spell(state: State, prompt: Choose[Any]) -> Advice:
    return best_spell(state, prompt, last_chance=True) or Advice(Chosen("none"))


def spell_target(state: State, prompt: Choose[tuple[Spell, UnitId] | None]) -> Advice:
    best = max(prompt.choices, key=lambda choice: worth_on(state, *choice.value) if choice.value else -1)
    return Advice(Chosen(best.key))


def compel(state: State, prompt: UnitMove) -> Advice:
    """Put an enemy where it is worst off."""
    view = Outlook(state, prompt.unit)

    def worth_to_them(answer: Moved) -> float:
        return standing(view, middle(centres(moved(prompt.discs, answer.paths))))

    return Advice(min(prompt.candidates(), key=worth_to_them))


def bid(_state: State, prompt: Choose[int]) -> Advice:
    """A point is worth a sixth of a dear spell. It gives no reason: bids are secret."""
    return Advice(Chosen(prompt.choices[1].key))


def small_bid(state: State, _prompt: Choose[int]) -> Advice:
    return Advice(Chosen("keep" if rounds_left(state) else "give"))
