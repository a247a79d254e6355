"""The variations of a list are legal, within its points, and all different."""

import json
from collections import Counter
from random import Random

import pytest

from tests.books.marsh import marsh_book, newer_book
from wartable import SetupError, load_army
from wartable.armies.books import built, choices_of, open_book
from wartable.armies.differences import differences
from wartable.armies.generating import generate_army
from wartable.armies.loading import read_army
from wartable.armies.report import report
from wartable.armies.variations import Variations, book_for
from wartable.armies.workshop import Workshop, spent
from wartable.armies.writing import as_toml
from wartable.packs import read_pack

MARSH = json.dumps(marsh_book())
BOOK = open_book("age-of-fantasy", MARSH, "marsh.json")


def descendants(army, book=None, generations=3):
    variations = Variations(army, Random(1), book=book)
    found = [army]
    for _ in range(generations):
        found += variations.of(found[-1], 4)
    assert len(found) == 1 + 4 * generations
    return found[1:]


@pytest.mark.parametrize("name", ["highmark-750", "barrow-legion", "barons-retinue", "kings-muster", "dragon-lords"])
def test_each_is_a_legal_file_within_the_limit_that_differs_in_words(name):
    army = load_army(name)
    varied = descendants(army)
    for each in varied:
        again = read_army(as_toml(each))
        assert spent(again) == spent(each) <= (army.limit or army.models)
        assert report(again, {}).problems == []
    assert len({differences(army, each) for each in varied} - {()}) == len(varied)


def test_with_no_points_nothing_is_had_for_free():
    def stores(army):
        keys = ("type", "armour", "mounted", "missile")
        return Counter((key, getattr(unit, key)) for unit in army.units for key in keys for _ in range(unit.models))

    army = load_army("barons-retinue")
    assert all(stores(each) == stores(army) for each in descendants(army))


def test_resizing_again_and_again_gives_no_free_weapons():
    army = read_army("Band [10] Q4+ D4+ | 100pts |\n9x Club (A1), Maul (A3)")
    workshop = Workshop(army, 100)
    few = workshop.resized(army.units[0], 2)
    assert (few.points, [weapon.count for weapon in few.weapons]) == (20, [2, 1])
    assert workshop.resized(few, 10) == army.units[0]


def test_a_unit_that_a_pack_prices_by_name_is_given_nothing():
    pack = read_pack('rules = "warlord"\nname = "Ours"\n[unit-prices]\nSwordsmen = 20')
    army = load_army("dragon-lords", packs=[pack])
    swordsmen = {
        (u.fighting, u.armor, u.special)
        for each in descendants(army)
        for u in each.units
        if "Swordsmen" in u.name.split()[:1]
    }
    assert swordsmen == {(3, 3, army.unit("Swordsmen").profile.special)}


def test_with_a_book_each_is_what_the_book_gives_for_its_choices():
    army = generate_army("age-of-fantasy", 750, 1, book=("marsh.json", MARSH))
    varied = descendants(army, BOOK)
    for each in varied:
        rebuilt = built(choices_of(each), [BOOK])
        assert (rebuilt.points, rebuilt.models, report(rebuilt, {}).problems) == (each.points, each.models, [])
    assert {unit.bought for each in varied for unit in each.units} - {unit.bought for unit in army.units}


def test_another_version_of_the_book_is_refused():
    army = generate_army("age-of-fantasy", 750, 1, book=("marsh.json", MARSH))
    assert book_for(army, [BOOK]) is BOOK
    assert book_for(load_army("highmark-750"), [BOOK], foes=[army]) is None
    with pytest.raises(SetupError, match="Move the army to that version first"):
        book_for(army, [open_book("age-of-fantasy", json.dumps(newer_book()), "newer.json")])
