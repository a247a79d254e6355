import io
import json
import zipfile
from xml.etree import ElementTree

import pytest

from wartable import ArmyError, Battle, load_army
from wartable.armies.loading import read_army
from wartable.armies.writing import as_toml


def profile(kind, name, **cells):
    written = [{"name": key.replace("_", " "), "$text": text} for key, text in cells.items()]
    return {"typeName": kind, "name": name, "characteristics": written}


def arm(name, number=1, attacks="1", damage="1", **cells):
    usual = {
        "Type": "Melee",
        "Range": '1"',
        "Attacks": attacks,
        "To_Hit": "4+",
        "To_Wound": "4_",
        "Rend": "-",
        "Damage": damage,
    }
    return {"name": name, "number": number, "type": "upgrade", "profiles": [profile("Weapon", name, **usual | cells)]}


def cost(points):
    return [{"name": "pts", "value": points}]


PIKES = {
    "name": "Marsh Pikes",
    "type": "unit",
    "profiles": [
        profile("Unit", "Marsh Pikes", Move='5"', Wounds="1", Bravery="6", Save="-"),
        profile("Unit Abilities", "Hedge of Points", Ability_Details="Prose."),
    ],
    "selections": [
        {"name": "10 Marsh Pikes", "number": 2, "type": "upgrade", "costs": cost(200)},
        arm("Pike"),
        arm("Billhook"),
        arm("Great Maul", damage="3"),
        {"name": "Standard Bearer"},
    ],
}
WYRM = {
    "name": "Marsh Wyrm",
    "type": "model",
    "costs": cost(300),
    "categories": [{"name": "MONSTER"}, {"name": "Behemoth"}],
    "profiles": [
        profile("Unit", "Marsh Wyrm", Move="*", Wounds="10", Bravery="", Save="4+"),
        profile("Wyrm Wounds", "5+", Move='6"', Jaw_Attacks="D3"),
        profile("Wyrm Wounds", "00-04", Move='2D6"', Jaw_Attacks="4"),
    ],
    "selections": [arm("Jaws", attacks="*"), arm("Spit", Type="Missile", Range='6"-18"'), {"name": "General"}],
}


def roster(*selections, game="Age of Sigmar"):
    forces = [{"selections": [*selections, {"name": "Marsh Host", "costs": cost(40)}]}]
    return {"name": "Ours", "gameSystemName": game, "forces": forces}


def as_xml(node, tag="roster"):
    element = ElementTree.Element(tag)
    for key, value in node.items():
        if isinstance(value, list):
            ElementTree.SubElement(element, key).extend(as_xml(each, key[:-1]) for each in value)
        elif key == "$text":
            element.text = value
        else:
            element.set(key, str(value))
    return element


def zipped(content):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("list.ros", content)
    return buffer.getvalue()


XML = ElementTree.tostring(as_xml(roster(PIKES, WYRM)))


def test_xml_zip_and_json_read_alike_and_convert():
    army = read_army(XML)
    assert army == read_army(zipped(XML)) == read_army(json.dumps({"roster": roster(PIKES, WYRM)}))
    assert (army.models, army.points) == (21, 540)
    assert read_army(as_toml(army)).units == army.units


def test_no_model_gets_every_alternative_and_the_guess_is_told():
    army = read_army(XML)
    assert {w.name: w.count for w in army.units[0].weapons} == {"Great Maul": 4, "Pike": 8, "Billhook": 8}
    assert any("4x Great Maul" in notice for notice in army.notices)
    assert army.unmodelled == ["Hedge of Points"]


@pytest.mark.parametrize("modes", [("Mortar: Shell", "Mortar: Canister"), ("Mortar (1 Barrel)", "Mortar (2 Barrels)")])
def test_a_lone_model_uses_one_mode_of_a_weapon(modes):
    engine = WYRM | {"selections": [*(arm(mode, Type="Missile") for mode in modes), arm("Ramrod")]}
    army = read_army(json.dumps({"roster": roster(engine)}))
    assert [weapon.name for weapon in army.units[0].weapons] == [modes[0], "Ramrod"]
    assert f"Marsh Wyrm: it is taken to carry 1x {modes[0]}, 1x Ramrod." in army.notices


def test_a_weapon_whose_name_starts_with_a_number_is_not_a_block_of_models():
    pikes = PIKES | {"selections": [PIKES["selections"][0], arm("2 Hand Axes")]}
    wyrm = WYRM | {"selections": [arm("2 Great Claws")]}
    assert [each.models for each in read_army(json.dumps({"roster": roster(pikes, wyrm)})).units] == [20, 1]


def test_giving_every_model_several_weapons_is_told_as_a_guess():
    herd = PIKES | {"selections": [PIKES["selections"][0], arm("Fangs"), arm("Goad")]}
    notices = read_army(json.dumps({"roster": roster(herd, WYRM)})).notices
    assert "Marsh Pikes: it is taken to carry 20x Fangs, 20x Goad." in notices
    assert "Marsh Wyrm: it is taken to carry 1x Jaws, 1x Spit." in notices


def test_a_damage_table_is_sorted_and_matched_and_a_gap_is_named():
    army = read_army(XML)
    wyrm = army.units[1]
    assert (wyrm.bands, wyrm.move, wyrm.weapons[0].attacks) == ((0, 5), "2D6/6", "4/D3")
    assert (wyrm.weapons[1].min_range, wyrm.weapons[1].range) == (6, "18")
    assert "Marsh Wyrm: Bravery is missing in the roster; it is given 7." in army.notices


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (lambda: ElementTree.tostring(as_xml(roster(game="Star Marines"))), "is for Star Marines"),
        (lambda: zipped(b" " * 30_000_000), "unzips to over 20 MB"),
        (lambda: zipped(XML)[:-30], "cannot be opened"),
        (lambda: b'<?xml version="1.0"?><!DOCTYPE r [<!ENTITY a "aa">]><roster>&a;</roster>', "entities"),
        (lambda: XML[:-40], "not valid XML"),
        (lambda: b"<roster>" + b"<a>" * 5000 + b"</a>" * 5000 + b"</roster>", "nested"),
        (lambda: b'{"roster":' + b"[" * 100_000, "nested"),
        (lambda: b"<catalogue/>", "catalogue"),
    ],
)
def test_what_is_not_a_usable_roster_is_refused(content, message):
    with pytest.raises(ArmyError, match=message):
        read_army(content())


@pytest.mark.parametrize(
    ("name", "units", "models", "points"),
    [
        ("aos2-gitz-squigs.ros", 13, 115, 1990),
        ("aos2-stormcast.ros", 10, 35, 2000),
        ("aos2-khorne.rosz", 13, 53, 1840),
        ("aos2-skaven.rosz", 8, 105, 1970),
        ("aos3-khorne.ros", 14, 64, 1980),
        ("aos3-soulblight.rosz", 10, 117, 1995),
        ("aos3-nighthaunt.rosz", 6, 33, 1965),
        ("aos3-cities-wide.rosz", 93, 376, 12965),
        ("aos3-seraphon-wide.rosz", 33, 75, 5460),
        ("aos4-belakor.rosz", 7, 49, 1680),
        ("aos4-stormcast-min.json", 2, 4, 290),
        ("aos4-stormcast-min.ros", 2, 4, 290),
    ],
)
def test_a_real_roster_loads_converts_and_fights(samples, name, units, models, points):
    army = load_army(samples / "battlescribe" / name)
    assert (len(army.units), army.models, army.points) == (units, models, points)
    assert read_army(as_toml(army)).units == army.units
    if points <= 2000:
        assert Battle(army, army, seats=("tactician", "drill"), seed=1).result
