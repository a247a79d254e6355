"""The tactician's spells and powers."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from wartable.bots.choosing import choose_best, priced
from wartable.dice.solver import mean, solve
from wartable.engine.answers import Advice, Aimed, Chosen
from wartable.engine.prompts import Choose
from wartable.engine.records import FigureId
from wartable.engine.sides import Side
from wartable.engine.state import State
from wartable.geometry.lengths import inches
from wartable.rulesets.warlord import (
    attacks,
    contact,
    marks,
    morale,
    sequences,
    shooting,
)
from wartable.rulesets.warlord.measured.templates import Area, Cone, draw_circle, draw_cone
from wartable.rulesets.warlord.offers import NOT_NOW, Offer
from wartable.rulesets.warlord.shooting import Breath
from wartable.rulesets.warlord.spells import areas, casting, conjuring, healing, minds
from wartable.rulesets.warlord.spells.spell import RANGE, Spell
from wartable.rulesets.warlord.strokes import Stroke
from wartable.rulesets.warlord.tactics import evaluation
from wartable.rulesets.warlord.tactics.worth import ROUT_SHARE
from wartable.rulesets.warlord.units import kit
from wartable.toolkit.singles import side_of

TRIFLE = 0.01
"""A power must gain more than this to be used."""
HINDERED_SHARE = 0.07
"""What hindering a figure for a turn is worth, beside felling it."""


def _area_gain(state: State, prompt: Area, answer: Aimed, spell: Spell) -> float:
    caught = prompt.caught(answer)
    side = prompt.side
    if spell.happen is areas.AURA_OF_FEAR.happen:
        return evaluation.fright(state, side, caught)
    if spell.happen is areas.EVOKE_FORTITUDE.happen:
        return sum(ROUT_SHARE * evaluation.value(state, figure) for figure in caught if figure in prompt.sought)
    if spell.happen is areas.EVOKE_STORMS.happen:
        return sum(evaluation.sign(state, side, f) * (0.5 + 1.5 * kit(state, f).profile.missile) for f in caught)
    if spell.pack and (spell.effects or spell.hits or spell.moves):
        return house_gain(state, prompt.unit or 0, spell, caught)
    yet_to_move = (f for f in caught if not marks.MOVED.is_on(state, f) and not contact.contacts(state, f))
    return hindrance(state, side, yet_to_move)


def house_gain(state: State, wizard: FigureId, spell: Spell, caught: Sequence[FigureId]) -> float:
    """What a pack's spell gains on some figures."""
    side = side_of(state, wizard)
    gain = hindrance(state, side, caught) * (bool(spell.effects) + bool(spell.moves)) * (-1 if spell.friendly else 1)
    for figure in caught if spell.hits else ():
        hit = sequences.shot("spell", kit(state, wizard), kit(state, figure), in_cover=False)
        falls = attacks.felling_chance((hit,) * spell.hits)
        gain += evaluation.sign(state, side, figure) * falls * evaluation.value(state, figure)
    return gain


def hindrance(state: State, side: Side, figures: Iterable[FigureId]) -> float:
    return sum(evaluation.sign(state, side, f) * HINDERED_SHARE * evaluation.value(state, f) for f in figures)


def _best_area(state: State, prompt: Area, spell: Spell) -> tuple[float, Aimed]:
    gains = [(_area_gain(state, prompt, answer, spell), answer) for answer in prompt.candidates()]
    return max(gains, key=lambda pair: pair[0])


def duel_gain(state: State, wizard: FigureId, rival: FigureId) -> float:
    theirs, ours = attacks.duel_odds(kit(state, wizard), kit(state, rival))
    sign = evaluation.sign(state, side_of(state, wizard), rival)
    return sign * theirs * evaluation.value(state, rival) - ours * evaluation.value(state, wizard)


def mind_gain(state: State, master: FigureId, victim: FigureId, *, by_spell: bool) -> float:
    if by_spell:
        chance = morale.check_of(state, victim, minds.SPELL_PENALTY).fails
    else:
        chance = attacks.chance_to_pass(minds.seizing(kit(state, master)))
    return 0.3 * chance * evaluation.value(state, victim)


def _spell_gain(state: State, wizard: FigureId, spell: Spell) -> float:
    works = attacks.chance_to_pass(casting.casting(kit(state, wizard)))
    if spell.happen is conjuring.SUMMON_UNDEAD.happen:
        return (2 * works - 1) * mean(solve(conjuring.ZOMBIES)) * evaluation.zombie_worth(state)
    if spell.happen is healing.heal:
        return works * max(evaluation.value(state, body) for body in healing.patients(state, wizard))
    if spell.happen is conjuring.WIZARDS_DUEL.happen:
        return works * max(duel_gain(state, wizard, rival) for rival in conjuring.rivals(state, wizard))
    if spell.happen is conjuring.TELEPORTATION.happen:
        gaps = state.gaps(wizard)
        hunted = any(
            gaps[foe] < inches(4) and evaluation.fight(state, wizard, foe) < 0 for foe in contact.enemies(state, wizard)
        )
        return works * evaluation.value(state, wizard) * (0.25 if hunted else -1)
    if spell.happen is minds.MIND_CONTROL.happen:
        victims = minds.victims(state, wizard, RANGE)
        return works * max(mind_gain(state, wizard, victim, by_spell=True) for victim in victims)
    return works * _best_area(state, draw_circle(state, areas.area(state, wizard, spell)), spell)[0]


def _best_offer(prompt: Offer, gain: Callable[[Any], float]) -> Advice:
    gains = [(choice, gain(choice.value)) for choice in (*prompt.promising, NOT_NOW)]
    best, most = max(gains, key=lambda pair: pair[1])
    return Advice(Chosen(best.key), priced(best.label, most) if best.value else "")


def spell(state: State, prompt: Offer) -> Advice:
    def gain(step: Any) -> float:
        if isinstance(step, casting.Cast):
            return _spell_gain(state, step.wizard, casting.spells_of(state.ruleset)[step.spell])
        if isinstance(step, minds.SeizeMind):
            victims = minds.victims(state, step.creature, minds.CREATURE_RANGE)
            return max(mind_gain(state, step.creature, victim, by_spell=False) for victim in victims)
        return 0.5

    return _best_offer(prompt, gain)


def aim_area(state: State, prompt: Area) -> Advice:
    return Advice(_best_area(state, prompt, casting.spells_of(state.ruleset)[prompt.spell])[1])


def rival(state: State, prompt: Choose[FigureId]) -> Advice:
    return choose_best(prompt, lambda each: duel_gain(state, prompt.unit or 0, each))


def patient(state: State, prompt: Choose[FigureId]) -> Advice:
    return choose_best(prompt, lambda body: evaluation.value(state, body))


def mind(state: State, prompt: Choose[FigureId]) -> Advice:
    master = prompt.unit or 0
    by_spell = marks.CAST.is_on(state, master)
    return choose_best(prompt, lambda victim: mind_gain(state, master, victim, by_spell=by_spell))


def _best_cone(state: State, cone: Cone) -> tuple[float, Aimed]:
    side = side_of(state, cone.unit)

    def gain(answer: Aimed) -> float:
        if not cone.kills:
            return evaluation.fright(state, side, cone.caught(answer), shooting.BREATH_PENALTY)
        return sum(
            evaluation.sign(state, side, f) * evaluation.stroke(state, Stroke(cone.unit, f, "gas"))
            for f in cone.caught(answer)
        )

    return max(((gain(answer), answer) for answer in cone.candidates()), key=lambda pair: pair[0])


def power(state: State, prompt: Offer) -> Advice:
    def gain(use: Stroke | Breath | None) -> float:
        if isinstance(use, Breath):
            return _best_cone(state, draw_cone(state, use.order(state)))[0]
        return TRIFLE if use is None else evaluation.stroke(state, use)

    return _best_offer(prompt, gain)


def aim_breath(state: State, prompt: Cone) -> Advice:
    return Advice(_best_cone(state, prompt)[1])
