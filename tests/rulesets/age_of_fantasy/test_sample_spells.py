"""Every wording of the real books' spells is read, changes play, and is cast by the tactician somewhere."""

import json
from itertools import product

import pytest
from msgspec.structs import replace

from tests.rulesets.age_of_fantasy.arena import unit
from tests.rulesets.age_of_fantasy.spellbook import knowing, reading
from tests.staging import Run, at, box
from wartable.dice.sources import SeededDice
from wartable.engine.answers import Advice
from wartable.engine.army import Special
from wartable.engine.position import play_out
from wartable.engine.records import Marker
from wartable.packs import rules_under
from wartable.rulesets.age_of_fantasy import marks
from wartable.rulesets.age_of_fantasy import vocabulary as v
from wartable.rulesets.age_of_fantasy.actions import Charge, Hold, Rush
from wartable.rulesets.age_of_fantasy.morale import CheckMorale
from wartable.rulesets.age_of_fantasy.shooting import Shoot
from wartable.rulesets.age_of_fantasy.spells.casting import Cast, OfferSpells
from wartable.rulesets.age_of_fantasy.tactics import magic
from wartable.rulesets.age_of_fantasy.turn import Activate, EndActivation

RULES = rules_under("age-of-fantasy", [], "3.5")
WEAPONS = ['12", A24, AP(1)', "A24, AP(1)"]
COVER = [box(20, 0, 50, 40, "cover")]
RALLY = "a round begins with the caster Shaken"
TRIALS = [
    Shoot(0),
    Shoot(1),
    Charge(0, 1),
    Charge(1, 0),
    Rush(0),
    Rush(1),
    Hold(1),
    Activate(0),
    CheckMorale(0, attacked=True),
    CheckMorale(1, attacked=True),
    Cast(1, 0),
    RALLY,
]


def staged(spell, gap):
    """A caster who has whatever rule the spell boosts, and an enemy on whom every weapon rule tells."""
    boosted = RULES.rule(spell.grants.name).needs if spell.grants else ""
    red = unit(f"Caster(3), Tough(30), {boosted}", weapon=WEAPONS, points=600)
    blue = unit("Caster(1), Tough(30), Regeneration", weapon=WEAPONS, models=3, defense=3, points=900)
    state = knowing(spell, [(red, 30, 11 + gap)], [(blue, 30, 10)], points=spell.cost, terrain=COVER)
    state.update(markers=(Marker(at(30, 9), 3000),))
    return state


def onward(_state, prompt, _luck):
    if prompt.topic in ("move", "reposition", "compel"):
        return Advice(prompt.plan(at(20, 0)))
    answers = list(prompt.candidates())
    keys = [getattr(answer, "key", "") for answer in answers]
    if prompt.topic == "spell":
        return Advice(answers[-1])
    return Advice(next((answers[keys.index(key)] for key in ("blink", "advance") if key in keys), answers[0]))


def story(state, step, seed=0):
    """The dice and the moves that follow from a step, without a word of the log."""
    state.agenda = [EndActivation(0), step]
    if step is RALLY:
        marks.SHAKEN.set(state, 0)
        state.agenda = v.ROUND_STARTS.responses(state)
    lines = [event.line() for event in play_out(state, SeededDice(seed), {"red": onward, "blue": onward})]
    dice = [[(handful.stage, handful.need, handful.faces) for handful in line.dice] for line in lines if line.dice]
    return dice, [(figure.at, figure.wounds) for figure in state.figures], marks.FATIGUED.holders(state)


def grant_tells(spell):
    """Some step goes otherwise than it does where the spell failed, and the grant is then gone."""
    for gap, step in product((9.5, 14, 5, 17.5), TRIALS):
        if gap > spell.range and not spell.friendly:
            continue
        with_it, without = (Run(staged(spell, gap), Cast(0, 0), dice=[die]).state for die in (6, 1))
        if story(with_it, step) != story(without, step) and not with_it.affairs.lasting:
            return True
    return False


def each_rule_tells(spell):
    """The spell's dice go otherwise without any one of its rules, and otherwise again without the spell."""
    sure = replace(spell, works_on=1)
    lesser = [replace(sure, special=tuple(set(spell.special) - {each})) for each in spell.special]
    lesser.append(replace(sure, hits=0, forces=None, grants=Special("Fast")))

    def differs(other):
        stories = ([story(staged(each, 5), Cast(0, 0), seed) for each in (sure, other)] for seed in range(40))
        return any(ours != theirs for ours, theirs in stories)

    return all(map(differs, lesser))


def is_cast(spell):
    """By a caster who can store no more points."""
    for gap in (5, 9.5, 14, 20):
        state = staged(spell, gap)
        marks.SPELL_POINTS.set(state, 0, to=6)
        prompts = Run(state, OfferSpells(0), spell="none").prompts
        if any(magic.spell(state, prompt).answer.key != "none" for prompt in prompts):
            return True
    return False


def fault(wording):
    spell = reading(wording["effect"], cost=wording["threshold"])
    if isinstance(spell, str):
        return spell
    if not (grant_tells if spell.grants else each_rule_tells)(spell):
        return "It changes nothing."
    return "" if is_cast(spell) else "The tactician never casts it."


@pytest.mark.long
def test_every_wording_has_its_effect_and_is_cast(samples):
    wordings = json.loads((samples / "army-books" / "spells.json").read_text(encoding="utf-8"))["spells"]
    faults = {wording["effect"]: why for wording in wordings if (why := fault(wording))}
    assert (len(wordings), faults) == (108, {})
