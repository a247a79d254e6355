"""A small army book of our own, in Army Forge's shape, with every kind of upgrade section."""

import json


def rule(name, rating=None):
    return {"name": name, "rating": rating}


def weapon(name, attacks=1, *rules, count=1, reach=0):
    return {"name": name, "count": count, "range": reach, "attacks": attacks, "specialRules": list(rules)}


def item(name, *content):
    return {"name": name, "content": list(content)}


def scope(written):
    """`"up to 3"`, `"exactly 1"`, `"any"` or `"all"`."""
    kind, _, value = written.rpartition(" ")
    return {"type": kind, "value": int(value)} if value.isdigit() else {"type": written}


def section(uid, label, *options, affects="", select="", targets=()):
    """Each option is its price, and then what it gives. Its id is the name of the first of those."""
    return {
        "uid": uid,
        "label": label,
        "variant": label.split()[0].lower(),
        "targets": list(targets),
        "affects": scope(affects) if affects else None,
        "select": scope(select) if select else None,
        "options": [{"uid": gains[0]["name"], "cost": cost, "gains": gains} for cost, *gains in options],
    }


def unit(name, size, cost, rules, weapons, *sections):
    stats = {"quality": 4, "defense": 4, "bases": {"round": "25"}}
    return {"id": name, "name": name, "size": size, "cost": cost, "rules": rules, "weapons": weapons, **stats}, sections


def _units():
    one = "exactly 1"
    yield unit(
        "Reeve",
        1,
        60,
        [rule("Hero"), rule("Tough", 3)],
        [weapon("Cudgel", 3)],
        section("arms", "Replace Cudgel", (10, weapon("Eel Spear", 3, rule("AP", 1))), targets=["Cudgel"]),
        section(
            "mount",
            "Upgrade with one",
            (25, item("Fen Pony", rule("Fast"))),
            (110, item("Great Heron", weapon("Beak", 4), rule("Flying"), rule("Tough", 6))),
            select=one,
        ),
        section("tack", "Upgrade Fen Pony with", (5, item("Barding", rule("Impact", 1))), targets=["Fen Pony"]),
        section("gifts", "Upgrade with any", (35, item("Lore", rule("Caster", 2))), (5, rule("Strider")), select="any"),
    )
    yield unit(
        "Cutters",
        10,
        110,
        [],
        [weapon("Peat Knife", count=10)],
        section("all", "Replace all Peat Knives", (20, weapon("Pike")), affects="all", targets=["Peat Knives"]),
        section("one", "Replace one Pike", (5, weapon("Hook", 2)), affects=one, targets=["Pike"]),
        section(
            "few", "Replace up to two Peat Knives", (5, weapon("Spade")), affects="up to 2", targets=["Peat Knives"]
        ),
        section(
            "command",
            "Upgrade up to three models with one",
            (5, rule("Sergeant")),
            (10, rule("Musician")),
            (15, rule("Banner")),
            affects="up to 3",
            select=one,
        ),
        section("paint", "Upgrade all models with", (15, item("Woad", rule("Furious"))), affects="all"),
    )
    yield unit(
        "Fowlers",
        5,
        95,
        [],
        [weapon("Bow", count=5, reach=24), weapon("Dirk", count=5)],
        section(
            "arrows",
            "Upgrade all Bows with one",
            (10, item("Bodkins", rule("AP", 1))),
            (15, item("Barbs", rule("Rending"))),
            affects="all",
            select=one,
            targets=["Bows"],
        ),
        section(
            "craft",
            "Upgrade all models with any",
            (10, rule("Scout")),
            (5, rule("Strider")),
            affects="all",
            select="any",
        ),
        section(
            "cloaks",
            "Upgrade all models with one",
            (10, rule("Stealth")),
            (20, rule("Fast")),
            affects="all",
            select=one,
        ),
        section("pet", "Upgrade one model with", (10, weapon("Hawk", 2, reach=12)), affects=one),
        section(
            "kit", "Upgrade one model with any", (5, weapon("Net")), (5, weapon("Snare")), affects=one, select="any"
        ),
        section(
            "horn", "Upgrade one model with one", (5, weapon("Gaff")), (5, weapon("Flail")), affects=one, select=one
        ),
    )
    yield unit(
        "Bog Trolls",
        3,
        170,
        [rule("Tough", 3), rule("Regeneration")],
        [weapon("Log", 3, count=3)],
        section("any", "Replace any Log", (10, weapon("Anchor", 2, rule("AP", 2))), affects="any", targets=["Log"]),
    )
    yield unit(
        "Mother Toad",
        1,
        290,
        [rule("Tough", 12), rule("Fear", 2)],
        [weapon("Tongue", 6, rule("AP", 1))],
        section(
            "brood",
            "Upgrade with up to two",
            (60, item("Spawn Pool", rule("Spawn", "Toadlings [3]"))),
            (20, weapon("Spit", 2, reach=12)),
            select="up to 2",
        ),
        section("hide", "Upgrade with", (30, rule("Regeneration"))),
    )
    yield unit("Toadlings", 3, 45, [], [weapon("Nip", count=3)])


def marsh_book(version="3.5.3"):
    units = list(_units())
    return {
        "uid": "marsh",
        "name": "Marsh Folk",
        "versionString": version,
        "gameSystemId": 4,
        "units": [each | {"upgrades": [each["id"]]} for each, _ in units],
        "upgradePackages": [{"uid": each["id"], "sections": list(sections)} for each, sections in units],
        "spells": [
            {"name": "Midges", "threshold": 1, "effect": 'Pick one enemy unit within 18", which takes 2 hits.'},
        ],
    }


def newer_book():
    """Cutters are dearer and better; Woad is gone; pikes have other ids; Bog Trolls are gone."""
    book = marsh_book("3.5.4")
    book["units"][1] |= {"cost": 120, "quality": 3}
    sections = book["upgradePackages"][1]["sections"]
    sections.pop()
    sections[0]["uid"] = "all-anew"
    sections[0]["options"][0]["uid"] = "pike-anew"
    del book["units"][3]
    return book


def saved(*units):
    """A saved list. Each unit is its name, its picks as `section/option`, and any other fields."""
    listed = [
        {
            "id": name,
            "armyId": "marsh",
            "selectionId": str(place),
            "selectedUpgrades": [dict(zip(("upgradeId", "optionId"), pick.split("/"), strict=True)) for pick in picks],
        }
        | dict(*fields)
        for place, (name, picks, *fields) in enumerate(units)
    ]
    versions = [{"armyId": "marsh", "version": "3.5.3"}]
    return json.dumps({"armyVersions": versions, "list": {"name": "The levy", "pointsLimit": 2000, "units": listed}})
