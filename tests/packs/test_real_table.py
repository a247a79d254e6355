"""A pack's conditions and spells, in whole battles with miniatures."""

import pytest

from tests.packs.staging import CARD, CASTERS, GAMES, SIGMAR, TOUGH, rule
from wartable.conformance.real_table import Match, against_drill, differences, on_both_tables
from wartable.table.asked.cards import Check

pytestmark = [pytest.mark.long, pytest.mark.parametrize("game", GAMES, ids=str)]

KNACK = rule("if in(wood): to-hit +1", "if enemy-in(hill): to-hit -1", "if within(9): to-hit +1")
NO_COMMON_SPELLS = '[[spell]]\nname = "Arcane Bolt"\nrange = 0\n[[spell]]\nname = "Mystic Shield"\nvalue = 12'


def match(game, seed, spell="moves = 6"):
    knack = {"special": ["Knack"]}
    units = [game.bow | {"special": [*game.bow.get("special", ()), "Knack"], "models": 2}, knack | {"models": 3}]
    if game is CARD:
        army = game.army(game.pack(KNACK), *units)
    else:
        pack = game.pack(KNACK, f'[[spell]]\nname = "Charm"\n{spell}', NO_COMMON_SPELLS if game is SIGMAR else "")
        army = game.army(pack, CASTERS[game.rules], TOUGH[game.rules], *units)
    return Match(army, army, seed)


def test_a_battle_ends_as_it_does_on_the_screen(game):
    assert not differences(*on_both_tables(match(game, 1)))


def test_the_computer_plays_and_the_players_are_asked_who_stands_where(game):
    positions = [position for position, _ in against_drill(match(game, 2), "red")]
    assert positions[-1].state.affairs.result
    cards = [position.prompt for position in positions if isinstance(position.prompt, Check)]
    headings = {question.heading for card in cards for question, _ in card.doubts}
    assert "Standing mostly in the hill" in headings
