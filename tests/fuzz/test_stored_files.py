"""Books, lists from them, price lists, tables, journals and saves of missions and real tables, all damaged."""

import json

import msgspec
import pytest

import wartable
from tests.fuzz.mangling import TRIES, failures, mangled_bytes, mangled_text, mangled_tree
from tests.fuzz.test_parsers import ARMIES, use_army
from tests.promises.test_release_1_1 import EVERY_SET, FOLDER, SAVES, stored
from wartable import Battle, WartableError
from wartable.armies.books import open_book
from wartable.armies.generating import generate_army
from wartable.armies.loading import read_army
from wartable.armies.moving import moved
from wartable.armies.writing import as_table
from wartable.battles import saves, views
from wartable.battles.layouts import laid_out
from wartable.packs import read_pack, with_packs
from wartable.reports import battle as report
from wartable.rulesets import find_ruleset
from wartable.web.tables import read_table

pytestmark = pytest.mark.long

BOOK = stored("book.json")


@EVERY_SET
def test_saves_at_a_real_table(rules):
    def use(tree):
        save = saves.decode(json.dumps(tree).encode(), "")
        report.as_html(save)
        msgspec.json.encode(views.view(Battle.from_save(save)))

    tree = json.loads(SAVES[rules][-1])
    assert tree["real"]
    assert failures(mangled_tree, tree | {"history": tree["history"][:6]}, use, WartableError) == {}


def test_the_mission_in_a_save():
    tree = json.loads(SAVES["warlord"][0])

    def use(scenario):
        save = saves.decode(json.dumps(tree | {"scenario": scenario, "history": []}).encode(), "")
        report.as_html(save)
        msgspec.json.encode(views.view(Battle.from_save(save)))

    assert failures(mangled_tree, tree["scenario"], use, WartableError) == {}


def test_generating_from_a_book():
    def use(tree):
        generate_army("age-of-fantasy", 500, 1, book=("The book", json.dumps(tree)))

    assert failures(mangled_tree, json.loads(BOOK), use, WartableError, TRIES // 10) == {}


def test_a_list_from_a_book():
    def use(tree):
        use_army(army := read_army(json.dumps(tree)))
        moved(army, [open_book("age-of-fantasy", BOOK, "The book")])

    tree = as_table(wartable.load_army(FOLDER / "list-from-the-book.toml"))
    assert failures(mangled_tree, tree, use, WartableError) == {}


def test_an_army_with_a_house_rule():
    text = (FOLDER / "army-with-a-house-rule.toml").read_text(encoding="utf-8")
    assert failures(mangled_text, text, lambda text: use_army(read_army(text)), WartableError) == {}


@pytest.mark.parametrize("rules", ["merlin-rouge", "warlord"])
def test_price_lists(rules):
    def use(text):
        with_packs(ARMIES[rules], [read_pack(text)])

    assert failures(mangled_text, wartable.load_pack("balanced", rules).text, use, WartableError) == {}


def test_tables():
    def use(content):
        table = read_table(content)
        ruleset = find_ruleset(table.rules)
        laid_out(ruleset.scenario(table.scenario), table.layout, ruleset.scenarios)

    content = (FOLDER / "table.json").read_bytes()
    assert failures(mangled_tree, json.loads(content), lambda tree: use(json.dumps(tree).encode()), WartableError) == {}
    assert failures(mangled_bytes, content, use, WartableError) == {}


def test_a_balance_journal(tmp_path):
    heading, first, *rest = (FOLDER / "balance.jsonl").read_text(encoding="utf-8").splitlines()
    file = tmp_path / "journal"

    def use(line):
        file.write_text("\n".join([heading, line, first, *rest]), encoding="utf-8")
        wartable.balance("warlord", battles=3, points=150, bots=("drill", "drill"), keep=file)

    damage = failures(mangled_tree, json.loads(first), lambda tree: use(json.dumps(tree)), WartableError, TRIES // 4)
    assert damage == {}
    assert failures(mangled_text, first, use, WartableError) == {}
