"""Choosing from an army book, and what a list remembers of it."""

import json
from random import Random

import pytest

from tests.books.marsh import marsh_book, newer_book, saved
from wartable import ArmyError, Battle, load_army
from wartable.armies.books import as_text, built, choices_of, open_book, rules_for
from wartable.armies.generating import generate_army
from wartable.armies.loading import read_army
from wartable.armies.moving import moved
from wartable.armies.report import report
from wartable.armies.writing import as_toml
from wartable.engine.books import Choice, Choices, Edit

RULES = "age-of-fantasy"
TEXT = json.dumps(marsh_book())
BOOK = open_book(RULES, TEXT, "book")
NEWER = open_book(RULES, json.dumps(newer_book()), "book")
RULESET = rules_for([BOOK])


def chosen(name, *edits):
    """An edit is `combine`, `separate`, `section/option` to take that, or `-section/option` to drop it."""
    choice = Choice("a", (next(purchase for purchase in BOOK.units if purchase.name == name),))
    for edit in edits:
        action = edit if "/" not in edit else "drop" if edit.startswith("-") else "take"
        choice, _ = BOOK.edited(RULESET, choice, Edit("a", action, *edit.lstrip("-").split("/")))
    return choice


def bought(name, *edits):
    army = built(Choices(units=(chosen(name, *edits),)), [BOOK])
    assert report(army, {}).problems == []
    return army.units[0]


def kit(unit):
    weapons = [" ".join([f"{w.count}x {w.name}", *map(str, w.special)]) for w in unit.weapons]
    return ", ".join([*weapons, *map(str, unit.special)])


def imported(*units):
    return read_army(saved(*units), books={"book": TEXT})


@pytest.mark.parametrize(
    ("name", "edits", "points", "has"),
    [
        ("Reeve", ["arms/Eel Spear"], 70, "1x Eel Spear AP(1), Hero, Tough(3)"),
        ("Reeve", ["mount/Fen Pony", "mount/Great Heron"], 170, "1x Cudgel, 1x Beak, Hero, Tough(9), Flying"),
        ("Reeve", ["mount/Fen Pony", "tack/Barding"], 90, "1x Cudgel, Hero, Tough(3), Fast, Impact(1)"),
        ("Reeve", ["gifts/Lore", "gifts/Strider"], 100, "1x Cudgel, Hero, Tough(3), Caster(2), Strider"),
        ("Cutters", ["all/Pike", "one/Hook"], 135, "9x Pike, 1x Hook"),
        ("Cutters", ["few/Spade", "few/Spade"], 120, "8x Peat Knife, 2x Spade"),
        ("Cutters", ["few/Spade", "all/Pike"], 135, "1x Spade, 9x Pike"),
        ("Cutters", ["command/Banner", "command/Sergeant"], 130, "10x Peat Knife, Sergeant, Banner"),
        ("Cutters", ["paint/Woad"], 125, "10x Peat Knife, Furious"),
        ("Fowlers", ["arrows/Barbs", "arrows/Bodkins"], 105, "5x Dirk, 5x Bow AP(1)"),
        ("Fowlers", ["craft/Scout", "craft/Strider"], 110, "5x Bow, 5x Dirk, Scout, Strider"),
        ("Fowlers", ["cloaks/Fast", "cloaks/Stealth"], 105, "5x Bow, 5x Dirk, Stealth"),
        ("Fowlers", ["pet/Hawk", "kit/Net", "kit/Snare"], 115, "5x Bow, 5x Dirk, 1x Hawk, 1x Net, 1x Snare"),
        ("Fowlers", ["horn/Gaff", "horn/Flail"], 100, "5x Bow, 5x Dirk, 1x Flail"),
        ("Bog Trolls", ["any/Anchor"] * 3 + ["-any/Anchor"], 190, "1x Log, 2x Anchor AP(2), Tough(3), Regeneration"),
        ("Mother Toad", ["brood/Spit"] * 2, 330, "1x Tongue AP(1), 2x Spit, Tough(12), Fear(2)"),
        ("Mother Toad", ["hide/Regeneration"], 320, "1x Tongue AP(1), Tough(12), Fear(2), Regeneration"),
        ("Cutters", ["all/Pike", "combine", "one/Hook", "one/Hook"], 270, "18x Pike, 2x Hook"),
        ("Cutters", ["command/Banner", "combine", "paint/Woad"], 265, "20x Peat Knife, Banner, Furious"),
        ("Cutters", ["combine", "paint/Woad", "separate"], 125, "10x Peat Knife, Furious"),
    ],
)
def test_each_kind_of_section_gives_its_kit_at_its_price(name, edits, points, has):
    unit = bought(name, *edits)
    assert (unit.points, kit(unit)) == (points, has)


@pytest.mark.parametrize(
    ("name", "edits", "why"),
    [
        ("Cutters", ["one/Hook"], "It needs Pike"),
        ("Cutters", ["few/Spade"] * 3, "No more"),
        ("Cutters", ["combine", "command/Banner", "command/Banner"], "only one Banner"),
        ("Bog Trolls", ["any/Anchor"] * 4, "It needs Log"),
        ("Reeve", ["gifts/Lore"] * 2, "No more"),
        ("Reeve", ["tack/Barding"], "It needs Fen Pony"),
        ("Reeve", ["combine"], "single model"),
        ("Reeve", ["paint/Woad"], "no such upgrade"),
        ("Mother Toad", ["brood/Spit", "brood/Spawn Pool", "brood/Spit"], "No more"),
    ],
)
def test_what_the_book_does_not_allow_is_refused(name, edits, why):
    before = chosen(name, *edits[:-1])
    with pytest.raises(ArmyError, match=why):
        chosen(name, *edits)
    offers = {f"{s.id}/{offer.id}": offer for s in BOOK.sections(RULESET, before) for offer in s.offers}
    assert edits[-1] not in offers or why in offers[edits[-1]].refusal


def test_a_pick_goes_with_what_it_needed():
    choice, notes = BOOK.edited(RULESET, chosen("Cutters", "all/Pike", "one/Hook"), Edit("a", "drop", "all", "Pike"))
    assert (choice.bought[0].upgrades, notes) == ((), ["Hook is dropped: it needs Pike."])


def test_each_spawn_that_is_bought_brings_its_unit():
    army = built(Choices(units=(chosen("Mother Toad", *["brood/Spawn Pool"] * 2),)), [BOOK])
    assert [(unit.models, unit.spawned_by) for unit in army.units[1:]] == [(3, "Mother Toad")] * 2


HALF = {"combined": True, "joinToUnit": "0"}


@pytest.mark.parametrize(
    ("units", "problem"),
    [
        (
            [("Reeve", ["mount/Fen Pony", "mount/Great Heron"])],
            "Reeve: “Upgrade with one” allows 1 pick, and it has 2: Fen Pony, Great Heron.",
        ),
        ([("Reeve", ["gifts/Strider"] * 2)], "Reeve: “Upgrade with any” allows 1 pick of Strider, and it has 2."),
        ([("Reeve", ["paint/Woad"])], "Reeve: the book does not offer it Woad."),
        ([("Cutters", ["one/Hook"])], "Cutters: Hook needs Pike, and it has none left."),
        ([("Cutters", ["paint/Woad"]), ("Cutters", [], HALF)], "Woad” is for every model, so both halves"),
        ([("Cutters", []), ("Fowlers", [], HALF)], "Cutters: it is combined with Fowlers"),
        ([("Reeve", []), ("Reeve", [], HALF)], "Reeve: single models cannot be combined."),
        ([("Cutters", []), ("Cutters", [], HALF), ("Cutters", [], HALF)], "more than two units"),
        ([("Fowlers", [], {"customName": name}) for name in "ABCD"], "4 units of Fowlers; 2000 points allow 3."),
    ],
)
def test_an_illegal_choice_is_named_in_an_import_and_in_the_file_that_it_becomes(units, problem):
    army = imported(*units)
    [found] = report(army, {}).problems
    assert problem in found
    assert report(read_army(as_toml(army)), {}).problems == [found]


def levy():
    return imported(
        ("Cutters", ["all/Pike", "paint/Woad", "command/Banner"]),
        ("Cutters", ["all/Pike", "paint/Woad"], HALF),
        ("Reeve", ["gifts/Lore"], {"joinToUnit": "0", "customName": "Old Tam"}),
        ("Bog Trolls", []),
        ("Bog Trolls", []),
        ("Mother Toad", ["brood/Spawn Pool"]),
    )


def test_a_list_remembers_its_choices_and_the_builder_makes_what_the_importer_did():
    army = levy()
    again = built(choices_of(read_army(as_toml(army))), [BOOK])
    assert (again.units, again.spells, again.name, again.limit) == (army.units, army.spells, "The levy", 2000)
    assert moved(army, [BOOK]).changes == []


def test_a_list_is_moved_to_a_newer_book_with_a_note_of_what_changed():
    _, army, changes = moved(levy(), [NEWER])
    assert [unit.joins for unit in army.units[:2]] == [None, "Cutters"]
    assert changes == [
        "The book was Marsh Folk 3.5.3, and is now Marsh Folk 3.5.4.",
        "The army cost 1090 points, and now costs 740.",
        "Cutters: “Upgrade all models with: Woad” is no longer offered, and is left out; points 305 → 295; "
        "Quality 4+ → 3+; loses Furious.",
        "Bog Trolls: it is no longer in the book, and is left out.",
        "Bog Trolls (2): it is no longer in the book, and is left out.",
    ]


def test_a_list_that_cannot_be_moved_says_why():
    with pytest.raises(ArmyError, match="remembers no choices"):
        moved(load_army("highmark-750"), [BOOK])
    other = open_book(RULES, json.dumps(marsh_book() | {"uid": "hill", "name": "Hill Folk"}), "book")
    with pytest.raises(ArmyError, match=r"needs the army book Marsh Folk 3\.5\.3"):
        moved(levy(), [other])


def test_a_list_exports_as_army_forges_text():
    assert as_text(levy()).split("\n\n") == [
        "++ The levy - Marsh Folk (v3.5.3) [AOF 1090pts] [4 Units] ++",
        "Old Tam [1] Q4+ D4+ | 95pts | Hero, Tough(3), Caster(2)\nCudgel (A3)\n| Joined to:\n"
        "Cutters [20] Q4+ D4+ | 305pts | Banner, 20x Furious\n20x Pike (A1)",
        "2x Bog Trolls [3] Q4+ D4+ | 170pts | Tough(3), 3x Regeneration\n3x Log (A3)",
        "Mother Toad [1] Q4+ D4+ | 350pts | Tough(12), Fear(2), Spawn(Toadlings [3])\nTongue (A6, AP(1))\n",
    ]


def what_fights(army):
    return sorted((u.models, u.points, kit(u), bool(u.joins)) for u in army.units)


@pytest.mark.parametrize("name", ["highmark-1500", "gloamwood-1500"])
def test_the_text_reads_back_to_the_same_units(name):
    army = load_army(name)
    assert what_fights(read_army(as_text(army))) == what_fights(army)


def test_a_generated_list_is_legal_near_its_size_and_the_same_for_a_seed():
    one, again, other = (generate_army(RULES, 1500, seed, book=("book", TEXT)) for seed in (1, 1, 2))
    assert one == again != other
    for army in (one, other):
        assert (report(army, {}).problems, moved(army, [BOOK]).changes) == ([], [])
        assert 1450 <= army.points <= army.limit == 1500
        assert any(unit.joins for unit in army.units)
    with pytest.raises(ArmyError, match="No legal army from Marsh Folk"):
        generate_army(RULES, 40, book=("book", TEXT))


def sample_books(samples):
    files = [*samples.glob("army-books/*.json"), *samples.glob("army-forge/book_aof_3*.json")]
    return sorted(file for file in files if not file.name.startswith(("saved", "spells")))


def test_real_saved_lists_are_legal_but_for_the_one_that_is_not(samples):
    found = {}
    for file in samples.glob("army-books/saved-*.json"):
        army = load_army(file, books=[file.with_name(file.name.split("-", 2)[2])])
        assert army.points == json.loads(file.read_text())["listPoints"]
        found[file.stem] = report(army, {}).problems
    assert [problem.count("allows 1 pick") for problem in found.pop("saved-illegal-high-elves")] == [1, 1, 1]
    assert list(found.values()) == [[], [], []]
    for file in samples.glob("army-forge/tts*.json"):
        assert not any(unit.illegal for unit in load_army(file).units)


@pytest.mark.long
def test_whatever_the_real_books_offer_leaves_a_legal_unit(samples):
    random = Random(0)
    for file in sample_books(samples):
        book = open_book(RULES, file.read_bytes(), file.name)
        for purchase in book.units:
            choice = Choice("a", (purchase,))
            for _ in range(4):
                sections = book.sections(RULESET, choice)
                edits = [Edit("a", "take", s.id, o.id) for s in sections for o in s.offers if not o.refusal]
                choice = book.edited(RULESET, choice, random.choice(edits))[0] if edits else choice
            assert built(Choices(units=(choice,)), [book]).units[0].illegal == ()


@pytest.mark.long
def test_a_list_generated_from_each_real_book_is_legal_and_fights(samples):
    armies = [generate_army(RULES, 1000, 1, book=(f.name, f.read_bytes())) for f in sample_books(samples)]
    armies = [read_army(as_toml(army)) for army in armies]
    assert [(report(army, {}).problems, army.points >= 950) for army in armies] == [([], True)] * 10
    for red, blue in zip(armies[::2], armies[1::2], strict=True):
        battle = Battle(red, blue, seats=("drill", "drill"), seed=1)
        assert battle.prompt is None
        assert any("wound" in str(line) for line in battle.lines)
