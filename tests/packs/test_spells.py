"""A pack's spells that harm, heal or move."""

import pytest

from tests.packs.staging import CARD, CASTERS, FANTASY, ROUGE, SIGMAR, TOUGH, WARLORD
from tests.staging import Run, at
from wartable import PackError
from wartable.bots import find_bot
from wartable.dice.sources import ScriptedDice
from wartable.engine.answers import Aimed
from wartable.engine.play import Play
from wartable.rulesets.age_of_fantasy.spells import casting as fantasy
from wartable.rulesets.age_of_fantasy.spells import spell_points
from wartable.rulesets.age_of_sigmar.spells import casting as sigmar
from wartable.rulesets.age_of_sigmar.spells import hero_phase
from wartable.rulesets.merlin_rouge.marks import CASTING_DICE
from wartable.rulesets.merlin_rouge.spells.casting import CastSpells, ResolveSpell
from wartable.rulesets.warlord import carrying
from wartable.rulesets.warlord.spells import casting as warlord

FRIEND, ENEMY = 1, 2
GAMES_OF_UNITS = pytest.mark.parametrize("game", [FANTASY, SIGMAR, ROUGE], ids=str)


def charm(game, *keys):
    return game.pack("\n".join(['[[spell]]\nname = "Charm"', *keys]))


def table(game, *keys):
    tough = TOUGH[game.rules]
    return game.table(charm(game, *keys), [(CASTERS[game.rules], 10, 28), (tough, 16, 28)], [(tough, 10, 20)])


def cast(game, state, target, dice=(), **answers):
    """The spell works."""
    if game is FANTASY:
        return Run(state, spell_points.GainSpellPoints(), fantasy.Cast(0, 0), dice=[6, *dice], **answers)
    if game is SIGMAR:
        return Run(state, sigmar.Cast(0, "Charm"), dice=[6, 6, *dice], spell_target=f"unit-{target}", **answers)
    if game is ROUGE:
        return Run(state, ResolveSpell(0, "Charm", target, 1), dice=dice, **answers)
    return Run(state, warlord.Cast(0, "Charm"), dice=[1, *dice], area=Aimed(at(10, 20), at(10, 20)), **answers)


@GAMES_OF_UNITS
@pytest.mark.parametrize(("lost", "die", "left"), [(2, 1, 2), (1, 6, 3)])
def test_a_spell_heals_no_more_than_was_lost(game, lost, die, left):
    state = table(game, "heals = true")
    state.wound(FRIEND, lost)
    assert "got 1 wound back" in cast(game, state, FRIEND, [die]).log
    assert state.figures[FRIEND].wounds == left


@pytest.mark.parametrize(("game", "topic"), [(FANTASY, "compel"), (SIGMAR, "shift"), (ROUGE, "winds")])
def test_the_casters_player_moves_an_enemy(game, topic):
    state = table(game, "moves = 5")
    run = cast(game, state, ENEMY, **{topic: lambda prompt: prompt.plan(at(0, -9))})
    assert run.asked(topic)[0].side == "red"
    assert state.figures[ENEMY].at == pytest.approx(at(10, 15), abs=50)


def test_a_warlord_spell_hits_everyone_in_its_circle():
    run = cast(WARLORD, table(WARLORD, "hits = 2"), ENEMY, [2, 3, 6])
    assert run.needs("save") == ["1-2", "1-2"]
    assert "fell senseless" in run.log
    odds = WARLORD.odds(charm(WARLORD, "hits = 2"), CASTERS["warlord"], {}, attack="cast")
    assert odds.mean_kills == pytest.approx(odds.levels[1] * (1 - (2 / 6) ** 2))


def test_a_warlord_spell_drives_figures_back():
    state = table(WARLORD, "moves = 5")
    assert "Charm" in str(cast(WARLORD, state, ENEMY).lines[-1])
    assert state.figures[ENEMY].at == pytest.approx(at(10, 15), abs=50)


def test_a_warlord_spell_wakes_the_senseless():
    state = table(WARLORD, "heals = true")
    spell = warlord.spells_of(state.ruleset)["Charm"]
    carrying.lay_out(state, ENEMY)
    assert warlord.why_not(state, 0, spell, "movement") == "needs a friend who lies senseless"
    carrying.lay_out(state, FRIEND)
    assert "was healed" in cast(WARLORD, state, FRIEND).log
    assert state.gaps(0)[FRIEND] <= at(3, 0)[0]
    assert list(carrying.bodies(state).values()) == [ENEMY]


@pytest.mark.parametrize(
    ("game", "keys", "told"),
    [
        (SIGMAR, "heals = true", "back"),
        (SIGMAR, "moves = 6", "was carried 6"),
        (ROUGE, "heals = true", "back"),
        (ROUGE, "moves = 6", "drifted 6"),
        (WARLORD, "heals = true", "was healed"),
        (WARLORD, "moves = 6", "ran 6"),
        (WARLORD, "hits = 1", "blasted"),
    ],
)
def test_the_tactician_casts_it(game, keys, told):
    caster = {"special": ["Wizard(3)"]} if game is SIGMAR else CASTERS[game.rules]
    tough = TOUGH[game.rules]
    enemy = tough | {"wounds": 9} if game is SIGMAR else tough
    state = game.table(charm(game, keys), [(caster, 10, 28), (tough, 16, 28)], [(enemy, 10, 20)])
    if game is WARLORD:
        carrying.lay_out(state, FRIEND)
        state.agenda = [warlord.OfferMagic("red", "movement")]
    else:
        state.wound(FRIEND, 2)
        state.agenda = [hero_phase.HeroPhase("red") if game is SIGMAR else CastSpells(0)]
    if game is ROUGE:
        CASTING_DICE.set(state, 0, to=2)
    dice = ScriptedDice([1 if game is WARLORD else 3 if game is SIGMAR else 6] * 20)
    lines = []
    while state.agenda:
        play = Play(state, dice, dict.fromkeys(("red", "blue"), find_bot("tactician")))
        play.run_step()
        lines += [str(event.line()) for event in play.events]
    assert told in "\n".join(lines)


@pytest.mark.parametrize("game", [FANTASY, SIGMAR, WARLORD], ids=str)
def test_a_spell_that_heals_does_nothing_else(game):
    with pytest.raises(PackError, match=r"one thing|only one|nothing else"):
        charm(game, "heals = true", "moves = 3")


def test_the_index_card_rules_have_no_spells():
    with pytest.raises(PackError, match="Index Card Rules has no spells"):
        charm(CARD, "heals = true")
