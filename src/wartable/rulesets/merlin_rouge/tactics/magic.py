"""The tactician's casting: how it shares a caster's dice among his spells, and Dispell."""

import math

from wartable.bots.choosing import best_of, gap_between
from wartable.engine.answers import Advice, Aimed, Chosen
from wartable.engine.prompts import Choose
from wartable.engine.records import FigureId, UnitId
from wartable.engine.sides import other
from wartable.engine.state import State, per_position
from wartable.geometry.shapes import distance, toward
from wartable.rulesets.merlin_rouge import marks
from wartable.rulesets.merlin_rouge.measured.walls import LayWall
from wartable.rulesets.merlin_rouge.spells import casting_dice, displacement, enchantments
from wartable.rulesets.merlin_rouge.spells.casters import DISPELL, casters, dice_left, own_spells, targets, why_not
from wartable.rulesets.merlin_rouge.spells.casting import Attempt, Interruption
from wartable.rulesets.merlin_rouge.spells.casting_dice import TOP_LEVEL
from wartable.rulesets.merlin_rouge.spells.spell import RANGE, Spell
from wartable.rulesets.merlin_rouge.tactics import spell_worth
from wartable.rulesets.merlin_rouge.units import kit

DIE_WORTH = 0.05
"""A die is not rolled for less."""
DISPELL_WORTH = 12.0
"""Roughly what stopping a spell saves."""


def _targets(state: State, caster: FigureId, spell: Spell) -> list[UnitId]:
    """The legal targets on the side that the spell is meant for."""
    side = state.figures[caster].owner
    legal = targets(state, caster, spell)
    return [unit for unit in legal if spell.is_meant_for(side, state.units[unit].controller)]


@per_position
def _chances(state: State, caster: FigureId, spell: Spell) -> list[list[float]]:
    """The chance of each level, for each number of dice that the caster could give a spell."""
    own = kit(state, caster)
    counts = range(dice_left(state, caster) + 1)
    return [
        casting_dice.level_chances(own, spell, dice, state.setup.options) if dice >= spell.first else []
        for dice in counts
    ]


@per_position
def _gains(state: State, caster: FigureId, spell: Spell, target: UnitId | None) -> list[float]:
    """What a spell gains with each number of dice: on a target or, with none, on the best."""
    chances = _chances(state, caster, spell)
    if target is None:
        each = [_gains(state, caster, spell, unit) for unit in _targets(state, caster, spell)]
        return [max((gains[dice] for gains in each), default=-math.inf) for dice in range(len(chances))]
    levels = range(spell.first, min(len(chances) - 1, TOP_LEVEL) + 1)
    worths = [(level, spell_worth.worth(state, caster, spell, target, level)) for level in levels]
    return [
        sum([by_level[level] * worth for level, worth in worths]) - DIE_WORTH * dice if by_level else -math.inf
        for dice, by_level in enumerate(chances)
    ]


@per_position
def _open_spells(state: State, caster: FigureId) -> list[Spell]:
    return [spell for spell in own_spells(state, caster) if not why_not(state, caster, spell)]


def _shared(state: State, caster: FigureId, kept: list[float], without: Spell | None = None) -> list[float]:
    """The most that each number of dice gains, shared among his spells. Those that are `kept` are worth so much."""
    best = kept
    for spell in _open_spells(state, caster):
        if spell is not without and max(gains := _gains(state, caster, spell, None)) > 0:
            best = [
                max([best[dice], *(gains[given] + best[dice - given] for given in range(spell.first, dice + 1))])
                for dice in range(len(best))
            ]
    return best


@per_position
def _other_uses(state: State, caster: FigureId, spell: Spell) -> list[float]:
    return _shared(state, caster, _guard(state, caster), without=spell)


@per_position
def _guard(state: State, caster: FigureId) -> list[float]:
    """What each number of dice is worth if kept for Dispell, against a rival in range who has yet to cast."""
    figure = state.figures[caster]
    rivals = [state.figures[each] for each in casters(state) if state.figures[each].owner == other(figure.owner)]
    due = any(gap_between(state, figure.unit, r.unit) < RANGE and not marks.TESTED.is_on(state, r.unit) for r in rivals)
    if not due or DISPELL.name not in kit(state, caster).profile.spells:
        return [0.0] * (dice_left(state, caster) + 1)
    return [DISPELL_WORTH * sum(levels[DISPELL.first :]) for levels in _chances(state, caster, DISPELL)]


def best_value(state: State, attempt: Attempt) -> float:
    """What an attempt gains at best, less what its dice would have done on his other spells."""
    caster, spell, target, dice = attempt
    if target is not None and not spell.is_meant_for(state.figures[caster].owner, state.units[target].controller):
        return -math.inf
    gains = _gains(state, caster, spell, target)
    others = _other_uses(state, caster, spell)
    counts = [dice] if dice else range(spell.first, len(gains))
    return max((gains[count] + others[-1 - count] - others[-1] for count in counts), default=-math.inf)


def cast(state: State, prompt: Choose[Attempt | None]) -> Advice:
    """Each of the three questions is answered by the best attempt that is still open."""
    best, _ = best_of(prompt, lambda attempt: best_value(state, attempt) if attempt else 0.0)
    explains = prompt.topic == "spell" and best.value is not None
    return Advice(Chosen(best.key), f"{best.label} promises most for its dice." if explains else "")


def dispell(state: State, prompt: Interruption) -> Advice:
    """A caster Dispells with every die, unless he has yet to cast and can gain more with them than he would save."""
    attempt = prompt.choices[0].value
    caster, spell, target, _ = prompt.threat
    assert attempt is not None
    misaimed = not spell.is_meant_for(state.figures[caster].owner, state.units[target or 0].controller)
    if misaimed and spell not in (displacement.HAMMER_OF_THE_GODS, enchantments.CONTROL):
        return Advice(Chosen("none"), "That spell does us no harm.")
    if marks.TESTED.is_on(state, prompt.unit or 0):
        return Advice(Chosen(prompt.choices[0].key), "These dice have no other use.")
    instead = _shared(state, attempt.caster, [0.0] * (attempt.dice + 1))[-1]
    if instead > attempt.chance(state) * spell_worth.worth(state, caster, spell, target or 0, prompt.level):
        return Advice(Chosen("none"), "The dice are worth more on our own spells.")
    return Advice(Chosen(prompt.choices[0].key), "Stopping it is worth more than our own spells.")


def lay_wall(state: State, prompt: LayWall) -> Advice | None:
    """The wall goes across the way of the worst charge, as near the enemy as there is room."""
    caster = next(each for each in casters(state) if state.figures[each].at == prompt.inside.at)
    if (charge := spell_worth.worst_charge(state, caster)) is None:
        return None
    start = state.centre(charge.enemy)
    end = state.centre(charge.victim)
    for share in (0.35, 0.5, 0.65):
        x, y = toward(start, end, share * distance(start, end))
        across = x + start[1] - end[1], y + end[0] - start[0]
        answer = Aimed(toward((x, y), across, -prompt.length / 2), across)
        if not prompt.refusal(answer):
            return Advice(answer, f"Barring the way of {state.units[charge.enemy].name}.")
    return None
