"""The tactician's spells and powers."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from wartable.bots.choosing import choose_best, priced
from wartable.bots.errands import Errand, errands, need_of, rounds_to_spare
from wartable.dice.solver import mean, solve
from wartable.engine.answers import Advice, Aimed, Chosen
from wartable.engine.prompts import Choose
from wartable.engine.records import FigureId
from wartable.engine.sides import Side
from wartable.engine.state import State
from wartable.geometry.lengths import inches
from wartable.geometry.shapes import Point, distance
from wartable.rulesets.warlord import (
    attacks,
    contact,
    marks,
    morale,
    sequences,
    shooting,
)
from wartable.rulesets.warlord import vocabulary as v
from wartable.rulesets.warlord.measured.templates import Area, Cone, draw_circle, draw_cone
from wartable.rulesets.warlord.offers import NOT_NOW, Offer
from wartable.rulesets.warlord.pace import pace_of
from wartable.rulesets.warlord.shooting import Breath
from wartable.rulesets.warlord.spells import areas, casting, duel, healing, minds, teleportation, undead
from wartable.rulesets.warlord.spells.spell import RANGE, Spell
from wartable.rulesets.warlord.strokes import Stroke
from wartable.rulesets.warlord.tactics import evaluation
from wartable.rulesets.warlord.tactics.appraisal import ROUT_SHARE
from wartable.rulesets.warlord.units import kit
from wartable.toolkit.singles import enemy_figures, side_of

TRIFLE = 0.01
"""A power must gain more than this to be used."""
HINDERED_SHARE = 0.07
"""What hindering a figure for a turn is worth, beside felling it."""
HOARDED = 0.5
"""What a spell is worth if it is kept for later in the turn, when its subjects may be gone."""
DUELLIST = 0.5
"""The share of a wizard's worth that lies in his spells. He does not count the duel's part as at risk in a duel."""
OUT_OF_HARM = inches(10)
"""How far from every enemy a wizard must be, where a spell takes him out of his way."""
WORTH_GOING = 0.08
"""The least share of the mission for which a figure gives up a fight."""
IN_GOOD_TIME = 2
"""A figure sets out on an errand with this many turns to spare."""


def _area_gain(state: State, prompt: Area, answer: Aimed, spell: Spell) -> float:
    caught = prompt.caught(answer)
    side = prompt.side
    if spell.happen is areas.AURA_OF_FEAR.happen:
        return evaluation.fright(state, side, caught)
    if spell.happen is areas.EVOKE_FORTITUDE.happen:
        return sum(ROUT_SHARE * evaluation.value(state, figure) for figure in caught if figure in prompt.sought)
    if spell.happen is areas.EVOKE_STORMS.happen:
        return sum(evaluation.sign(state, side, f) * (0.5 + 1.5 * kit(state, f).profile.missile) for f in caught)
    has_new_effects = spell.effects and spell.effects != areas.PHANTASMAL_VINES.effects
    if spell.pack and (has_new_effects or spell.hits or spell.moves):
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
    stake = evaluation.value(state, wizard)
    stake -= DUELLIST * evaluation.strength(state, wizard) / max(1, len(kit(state, wizard).profile.spells))
    return sign * theirs * evaluation.value(state, rival) - ours * stake


def summoning_gain(state: State, wizard: FigureId) -> float:
    """The dead may rise for the enemy. That gamble suits a side that is losing, and not one that is winning."""
    works = attacks.chance_to_pass(casting.casting(kit(state, wizard)))
    risk = (1 - works) * evaluation.upper_hand(state, side_of(state, wizard))
    return (works - risk) * mean(solve(undead.ZOMBIES)) * evaluation.zombie_worth(state)


def is_out_of_harm(state: State, wizard: FigureId, at: Point) -> bool:
    return all(distance(at, state.figures[foe].at) > OUT_OF_HARM for foe in enemy_figures(state, wizard))


def lure(state: State, wizard: FigureId) -> Point | None:
    """The nearest graveyard or rival that he has a spell for, and would cast it on if it were in range."""
    known = [spell.happen for spell in casting.known_spells(state, wizard)]
    places = []
    if undead.SUMMON_UNDEAD.happen in known and summoning_gain(state, wizard) > 0:
        yards = ((number, piece) for number, piece in enumerate(state.ground.pieces) if "graveyard" in piece.traits)
        places += [piece.centre for number, piece in yards if not marks.EMPTIED.about(number).is_on(state)]
    if duel.WIZARDS_DUEL.happen in known:
        rivals = (foe for foe in enemy_figures(state, wizard) if kit(state, foe).has(v.WIZARD_LEVEL))
        places += [state.figures[each].at for each in rivals if duel_gain(state, wizard, each) > 0]
    here = state.figures[wizard].at
    return min(places, key=lambda place: distance(here, place), default=None)


def far_errand(state: State, wizard: FigureId) -> Errand | None:
    """Unguarded ground that the mission wants now, and that he is too far from to walk to."""
    here = state.figures[wizard].at
    stride = pace_of(state, wizard).move
    for errand in errands(state, wizard):
        spare = rounds_to_spare(state, errand, errand.at, stride)
        is_due = errand.task in ("hold", "enter") and spare <= IN_GOOD_TIME
        is_far = errand.gap(here) > max(2, 1 + spare) * stride
        if (
            is_due
            and is_far
            and need_of(state, wizard, errand) > WORTH_GOING
            and is_out_of_harm(state, wizard, errand.at)
        ):
            return errand
    return None


def mind_gain(state: State, master: FigureId, victim: FigureId, *, by_spell: bool) -> float:
    if by_spell:
        chance = morale.check_of(state, victim, minds.SPELL_PENALTY).fails
    else:
        chance = attacks.chance_to_pass(minds.seizing(kit(state, master)))
    return 0.3 * chance * evaluation.value(state, victim)


def _spell_gain(state: State, wizard: FigureId, spell: Spell) -> float:
    works = attacks.chance_to_pass(casting.casting(kit(state, wizard)))
    if spell.happen is undead.SUMMON_UNDEAD.happen:
        return summoning_gain(state, wizard)
    if spell.happen is healing.heal:
        return works * max(evaluation.value(state, body) for body in healing.patients(state, wizard))
    if spell.happen is duel.WIZARDS_DUEL.happen:
        return works * max(duel_gain(state, wizard, rival) for rival in duel.rivals(state, wizard))
    if spell.happen is teleportation.TELEPORTATION.happen:
        gaps = state.gaps(wizard)
        hunted = any(
            gaps[foe] < inches(4) and evaluation.fight(state, wizard, foe) < 0 for foe in enemy_figures(state, wizard)
        )
        return works * evaluation.value(state, wizard) * (0.25 if hunted or far_errand(state, wizard) else -1)
    if spell.happen is minds.MIND_CONTROL.happen:
        victims = minds.victims(state, wizard, RANGE)
        return works * max(mind_gain(state, wizard, victim, by_spell=True) for victim in victims)
    return works * _best_area(state, draw_circle(state, areas.area(state, wizard, spell)), spell)[0]


def _best_offer(prompt: Offer, gain: Callable[[Any], float]) -> Advice:
    gains = [(choice, gain(choice.value)) for choice in (*prompt.promising, NOT_NOW)]
    best, most = max(gains, key=lambda pair: pair[1])
    return Advice(Chosen(best.key), priced(best.label, most) if best.value else "")


def _gain_by_waiting(state: State, prompt: casting.MagicOffer) -> float:
    """A wizard has one spell a turn, and the one that rallies comes last."""
    wizard = prompt.unit or 0
    known = casting.known_spells(state, wizard) if prompt.timing != "rally" else []
    later = (each for each in known if each.timings == ("rally",) and each.useful(state, wizard))
    return HOARDED * max((_spell_gain(state, wizard, each) for each in later), default=0)


def spell(state: State, prompt: casting.MagicOffer) -> Advice:
    def gain(step: Any) -> float:
        if isinstance(step, casting.Cast):
            return _spell_gain(state, step.wizard, casting.spells_of(state.ruleset)[step.spell])
        if isinstance(step, minds.SeizeMind):
            victims = minds.victims(state, step.creature, minds.CREATURE_RANGE)
            return max(mind_gain(state, step.creature, victim, by_spell=False) for victim in victims)
        return max(0.5, _gain_by_waiting(state, prompt)) if prompt.promising else 0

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

    def gain(figure: FigureId) -> float:
        if not cone.kills:
            return evaluation.fright(state, side, [figure], shooting.BREATH_PENALTY)
        return evaluation.sign(state, side, figure) * evaluation.stroke(state, Stroke(cone.unit, figure, "gas"))

    catches = [(cone.caught(answer), answer) for answer in cone.candidates()]
    gains = {figure: gain(figure) for figure in {figure for caught, _ in catches for figure in caught}}
    totals = ((sum(gains[figure] for figure in caught), answer) for caught, answer in catches)
    return max(totals, key=lambda pair: pair[0])


def power(state: State, prompt: Offer) -> Advice:
    def gain(use: Stroke | Breath | None) -> float:
        if isinstance(use, Breath):
            return _best_cone(state, draw_cone(state, use.order(state)))[0]
        return TRIFLE if use is None else evaluation.stroke(state, use)

    return _best_offer(prompt, gain)


def aim_breath(state: State, prompt: Cone) -> Advice:
    return Advice(_best_cone(state, prompt)[1])
