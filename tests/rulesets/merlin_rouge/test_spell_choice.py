"""For each spell, a position that calls for it. The caster also knows the others that a bundled caster has with it."""

import pytest

from tests.rulesets.merlin_rouge.arena import table, unit
from tests.staging import Run
from wartable.bots import tactician
from wartable.rulesets import find_ruleset
from wartable.rulesets.merlin_rouge.spells.casting import CastSpells, ResolveSpell

SPELLS = [rule.name for rule in find_ruleset("merlin-rouge").rules if rule.kind == "spell" and rule.name != "Dispell"]


def caster(school, *spells):
    return unit("Solo", f"{school}(6)", spells=[*spells, "Dispell"]), 20, 30


WIZARD = caster("Magical", "Sorcerer's Strike", "Hammer of the Gods", "Blind", "Wall of Flames", "Portal")
STORM_CALLER = caster("Magical", "Storm", "Blinding Confusion", "Sorcerer's Strike")
NECROMANCER = caster("Necromancer", "Raise Undead", "Crush Soul", "Terror Mortis", "Control", "Terrify")
DRUID = caster("Druid", "Petrify", "Protect", "Enrage", "Embolden", "Winds of Change")
CHIEF = caster("Druid", "Blast", "Bloodlust", "Unrelenting Fury")

GUARD = unit("Men At Arms", models=8)
BILLS = unit("Retinue Billmen", models=12)
ARCHERS = unit("Retinue Archers", "Master Archer", 12)
LEVY = unit("Levy", models=12)


def combat(caster, ours, theirs):
    return [caster, (ours, 24, 26)], [(theirs, 24, 25)]


POSITIONS = {
    "Blast": ([CHIEF], [(LEVY, 20, 29)]),
    "Blind": ([WIZARD], [(ARCHERS, 14, 20)]),
    "Blinding Confusion": combat(
        STORM_CALLER, GUARD, unit("Retinue Billmen", "Master Combatant, Lightly Armoured", 12)
    ),
    "Bloodlust": combat(CHIEF, BILLS, GUARD),
    "Control": combat(NECROMANCER, ARCHERS, unit("Men At Arms", "Executioner, Poisoned Weapon", 12)),
    "Crush Soul": combat(NECROMANCER, GUARD, unit("Lord")),
    "Embolden": combat(DRUID, LEVY, GUARD),
    "Enrage": combat(DRUID, unit("Retinue Billmen", "Wraith", 12), unit("Cannon crew", "Heavily Armoured", 12)),
    "Hammer of the Gods": ([WIZARD], [(unit("Captain", "Invulnerable"), 20, 14), (ARCHERS, 14, 10)]),
    "Petrify": ([DRUID], [(ARCHERS, 14, 20)]),
    "Portal": ([WIZARD, (GUARD, 16, 44)], [(unit("Cannon crew", models=4), 20, 10)]),
    "Protect": combat(DRUID, GUARD, GUARD),
    "Raise Undead": ([NECROMANCER, unit("Levy", "Undead", 8)], [(GUARD, 20, 16)]),
    "Sorcerer's Strike": combat(WIZARD, GUARD, unit("Retinue Archers", models=4)),
    "Storm": ([STORM_CALLER], [(ARCHERS, 14, 8)]),
    "Terrify": ([NECROMANCER], [(ARCHERS, 14, 20)]),
    "Terror Mortis": combat(NECROMANCER, GUARD, unit("Levy", models=6)),
    "Unrelenting Fury": combat(CHIEF, unit("Men At Arms", models=4), LEVY),
    "Wall of Flames": ([WIZARD, (ARCHERS, 14, 27)], [(unit("Levy", "Brutal, Master Combatant", 12), 14, 20)]),
    "Winds of Change": ([DRUID, (GUARD, 16, 27)], [(LEVY, 14, 12)]),
}


def advised(state):
    return lambda prompt: tactician(state, prompt, None).answer


@pytest.mark.parametrize("spell", SPELLS)
def test_the_tactician_casts_each_spell_when_the_position_calls_for_it(spell):
    """It rolls all six dice, on one spell or several. They fail, so the position stays as it is."""
    state = table(*POSITIONS[spell])
    state.mark_figure(0, dice=6)
    answer = advised(state)
    run = Run(state, CastSpells(0), dice=[2] * 6, spell=answer, spell_target=answer, spell_dice=answer)
    assert f"cast {spell}" in run.log


def test_the_tactician_shares_its_dice_among_spells_that_work_at_level_one():
    state = table([DRUID, (GUARD, 24, 30)], [(ARCHERS, 14, 20)])
    state.mark_figure(0, dice=6)
    answer = advised(state)
    run = Run(state, CastSpells(0), dice=[2] * 6, spell=answer, spell_target=answer, spell_dice=answer)
    assert "cast Petrify" in run.log
    assert "cast Protect" in run.log


def test_the_tactician_takes_its_archers_out_of_combat_by_a_portal():
    state = table(*combat(caster("Magical", "Portal"), ARCHERS, GUARD))
    state.mark_figure(0, dice=6)
    answer = advised(state)
    Run(state, CastSpells(0), dice=[5] * 6, spell=answer, spell_target=answer, spell_dice=answer, portal=answer)
    assert state.gaps(1)[2] > 6_000


def test_the_tactician_lays_its_flames_between_a_charger_and_his_victim():
    state = table(
        [(WIZARD[0], 26, 28), (unit("Retinue Archers", "Master Archer", 6), 28, 22)],
        [(unit("Mounted Men At Arms", models=4), 28, 16.5)],
    )
    Run(state, ResolveSpell(0, "Wall of Flames", 0, 2), dice=[3, 4], wall=advised(state))
    [wall] = state.ground.pieces
    xs, ys = zip(*wall.outline, strict=True)
    assert min(xs) < 28_000 < 32_000 < max(xs)
    assert 16_500 < min(ys) < max(ys) < 22_000
