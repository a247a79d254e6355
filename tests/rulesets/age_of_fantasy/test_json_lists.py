import json

import pytest

from wartable import ArmyError, load_army
from wartable.armies.loading import read_army
from wartable.armies.report import report
from wartable.armies.writing import as_toml


def rule(name, rating=None):
    return {"name": name, "rating": rating, "type": "ArmyBookRule"}


def weapon(name, count=1, attacks=1, *rules):
    return {"name": name, "count": count, "range": 0, "attacks": attacks, "specialRules": rules}


def section(uid, gains, cost, **fields):
    option = {
        "uid": f"{uid}1",
        "cost": 999,
        "costs": [{"unitId": u, "cost": cost} for u in ("chief", "folk")],
        "gains": gains,
    }
    return {"uid": uid, "variant": "upgrade", "options": [option]} | fields


STEED = {
    "name": "Elk",
    "bases": {"round": "90x40"},
    "content": [rule("Tough", "3"), rule("Fast"), weapon("Antlers", 1, 2)],
}
SECTIONS = [
    section("mount", [STEED], 60),
    section(
        "pikes",
        [weapon("Pike", 1, 1, rule("Counter"))],
        10,
        variant="replace",
        targets=["Axes"],
        affects={"type": "all"},
    ),
    section("maul", [weapon("Maul", 1, 2)], 5, variant="replace", targets=["Pike"], affects={"type": "any"}),
    section(
        "flag",
        [{"name": "Flag", "content": [rule("Banner"), rule("Moonlit")]}],
        5,
        affects={"type": "up to", "value": 3},
    ),
]
USUAL = {"quality": 4, "defense": 4, "bases": {"round": "32"}}
BOOK = {
    "uid": "ours",
    "name": "Elk Folk",
    "versionString": "3.5.3",
    "units": [
        {
            "id": "chief",
            "name": "Chief",
            "size": 1,
            "cost": 50,
            "rules": [rule("Hero"), rule("Tough", 3), rule("Caster", 2)],
            **USUAL,
        },
        {
            "id": "folk",
            "name": "Folk",
            "size": 5,
            "cost": 70,
            "rules": [rule("Split", "Wisps [4]")],
            "weapons": [weapon("Axe", 5)],
            **USUAL,
        },
        {"id": "wisps", "name": "Wisps", "size": 2, "cost": 30, "weapons": [weapon("Spark", 2)], **USUAL},
    ],
    "upgradePackages": [{"sections": SECTIONS}],
    "spells": [
        {
            "name": "Spike",
            "threshold": 1,
            "effect": 'Pick one enemy model within 24", which takes 2 hits with AP(1) and Shred.',
        },
        {
            "name": "Gloom",
            "threshold": 2,
            "effect": 'Pick up to two enemy units within 18", which get -1 to defense rolls once.',
        },
        {"name": "Rain", "threshold": 3, "effect": "It rains."},
    ],
}


def picked(unit, selection, *upgrades, **fields):
    chosen = [{"upgradeId": uid, "optionId": f"{uid}1"} for uid in upgrades]
    return {"id": unit, "armyId": "ours", "selectionId": selection, "selectedUpgrades": chosen} | fields


SAVED = {
    "armyId": "ours",
    "armyName": "Elk Folk",
    "list": {
        "name": "The herd",
        "units": [
            picked("chief", "a", "mount", joinToUnit="c"),
            picked("folk", "b", "maul", "maul", "pikes", "flag", combined=True),
            picked("folk", "c", combined=True, joinToUnit="b"),
        ],
    },
}


def test_a_saved_list_is_resolved_by_its_book():
    army = read_army(json.dumps(SAVED), books={"book": json.dumps(BOOK)})
    chief, folk, wisps = army.units
    assert (chief.points, chief.joins, chief.base, str(chief.special[1])) == (110, "Folk", 60, "Tough(6)")
    assert (folk.models, folk.points, folk.unmodelled) == (10, 165, ("Moonlit",))
    assert {w.name: w.count for w in folk.weapons} == {"Pike": 3, "Maul": 2, "Axe": 5}
    assert (wisps.models, wisps.spawned_by, wisps.points) == (4, "Folk", 0)
    assert [(spell.name, spell.hits, str(spell.grants)) for spell in army.spells] == [
        ("Spike", 2, "None"),
        ("Gloom", 0, "Exposed"),
    ]
    assert "left out: Rain" in " ".join(army.notices)
    again = read_army(as_toml(army))
    assert (again.units, again.spells, again.edition) == (army.units, army.spells, "3.5")


def test_a_book_alone_is_one_of_each_unit():
    assert [unit.name for unit in read_army(json.dumps(BOOK)).units][:3] == ["Chief", "Folk", "Wisps"]


def test_two_upgrades_without_ids_both_survive():
    gains = [{"option": {"cost": 5, "gains": [rule(name)]}} for name in ("Fast", "Strider")]
    [chief] = read_army(json.dumps({"units": [BOOK["units"][0] | {"loadout": [], "selectedUpgrades": gains}]})).units
    assert ([special.name for special in chief.special][-2:], chief.points) == (["Fast", "Strider"], 60)


@pytest.mark.parametrize(
    ("tree", "books", "message"),
    [
        (SAVED, [], "needs the army book Elk Folk"),
        (SAVED, [BOOK | {"upgradePackages": []}], "an upgrade of Chief is not in Elk Folk"),
        (SAVED, [SAVED], "not an Army Forge army book"),
        ({"units": [{"name": "Odd", "quality": "good"}]}, [], "quality"),
        ({"rules": []}, [], "glossary"),
    ],
)
def test_what_cannot_be_resolved_says_why(tree, books, message):
    with pytest.raises(ArmyError, match=message):
        read_army(json.dumps(tree), books={f"book {index}": json.dumps(book) for index, book in enumerate(books)})


@pytest.mark.parametrize(
    ("name", "figures"),
    [
        ("tts_aof_wood_elves_m2", (5, 20, 1200)),
        ("tts_aof_wood_elves_m4", (11, 48, 2425)),
        ("tts_aof_wood_elves_m6", (15, 62, 3780)),
        ("tts_gf_campaign_combined", (8, 44, 2865)),
        ("tts_gf_tutorial", (5, 30, 1000)),
        ("saved_aof_3.5.3_havoc_dwarves", (4, 23, 750)),
        ("book_aof_3.5.3_havoc_dwarves", (21,)),
        ("book_aof_3.5.3_beastmen", (20,)),
        ("book_aof_3.5.0_wood_elves", (28,)),
        ("saved_gf_2023_dao", "needs the army book DAO Union"),
        ("book_aof_2.x_high_elves_legacy", "second-edition"),
        ("rules_aof_3.5.0_common", "not an army"),
    ],
)
def test_real_exports(samples, name, figures):
    path, books = samples / f"army-forge/{name}.json", [samples / "army-forge/book_aof_3.5.3_havoc_dwarves.json"]
    if isinstance(figures, str):
        with pytest.raises(ArmyError, match=figures):
            load_army(path, books=books)
        return
    army = load_army(path, books=books)
    assert (report(army, {}).activations, army.models, army.points)[: len(figures)] == figures
    assert read_army(as_toml(army)).units == army.units


@pytest.mark.parametrize(("second", "bearers"), [([], None), ([rule("Caster", 2)], 2)])
def test_a_combined_unit_has_one_bearer_of_a_single_rule_for_each_half_that_has_it(second, bearers):
    half = {"id": "folk", "name": "Folk", "size": 5, "combined": True, "weapons": [weapon("Axe", 5)], **USUAL}
    halves = [
        half | {"selectionId": "a", "rules": [rule("Caster", 2)]},
        half | {"selectionId": "b", "joinToUnit": "a", "rules": second},
    ]
    (folk,) = read_army(json.dumps({"units": halves})).units
    assert [(special.name, special.count) for special in folk.special] == [("Caster", bearers)]
