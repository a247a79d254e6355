"""What an army's printed cards say."""

import json
import re

import pytest
from markupsafe import Markup

from tests.books.marsh import marsh_book, saved
from wartable import load_army
from wartable.armies.report import report
from wartable.battles.quick_starts import ready_made
from wartable.reports import cards
from wartable.rulesets import all_rulesets


def printed(army):
    return Markup(re.sub("<style>.*</style>", "", cards.as_html(army, {}), flags=re.DOTALL)).striptags()


def from_the_book(folder, *units, limit=2000):
    (folder / "book.json").write_text(json.dumps(marsh_book()))
    (folder / "list.json").write_text(saved(*units).replace("2000", str(limit)))
    return load_army(folder / "list.json", books=[folder / "book.json"])


@pytest.mark.parametrize("rules", [ruleset.name for ruleset in all_rulesets()])
def test_each_spell_that_can_be_cast_is_printed_once_with_its_text(rules):
    army = load_army(ready_made(rules)[0][0])
    page = cards.as_html(army, {})
    assert all(page.count(f"<b>{Markup.escape(spell)}.</b>") == 1 for spell in report(army, {}).spells)


def test_an_organiser_can_check_a_list_from_its_print(tmp_path):
    hero = ("Reeve", ["gifts/Lore"], {"joinToUnit": "0"})
    text = printed(from_the_book(tmp_path, ("Cutters", ["paint/Woad"]), ("Fowlers", []), hero))
    assert "(3.5 rules) · Marsh Folk 3.5.3 · 315 of 2000 points" in text
    assert "It breaks no list rule." in text
    assert re.search("Reeve.*Joins Cutters Upgrades: Lore.*Cutters.*Upgrades: Woad.*Fowlers.*Spells", text)


def test_a_books_spells_are_left_out_if_nobody_casts(tmp_path):
    assert "Spells" not in printed(from_the_book(tmp_path, ("Cutters", [])))


def test_a_unit_that_is_too_dear_with_its_hero_is_named_with_him(tmp_path):
    text = printed(from_the_book(tmp_path, ("Cutters", []), ("Reeve", [], {"joinToUnit": "0"}), limit=400))
    assert "Reeve with Cutters costs 170 points; no unit may cost over 140." in text
    assert "It breaks no list rule." not in text
