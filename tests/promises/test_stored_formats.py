"""What the first release stored opens in this one. The files in format-1 must never be rewritten."""

import gzip
import json
import re
from pathlib import Path

import pytest

import wartable
from tests.web.serving import serve
from wartable import Battle, WartableError
from wartable.armies.loading import read_army
from wartable.battles import battle as battle_module
from wartable.battles import saves
from wartable.packs import read_pack, rules_under
from wartable.reports import battle as report

FOLDER = Path(__file__).parent / "format-1"
EXPECTED = json.loads((FOLDER / "expected.json").read_text(encoding="utf-8"))
EVERY_SET = pytest.mark.parametrize("rules", EXPECTED)


def stored(name):
    return gzip.decompress((FOLDER / f"{name}.gz").read_bytes())


@pytest.fixture(params=["as they are", "changed"])
def todays_rules(request, monkeypatch):
    if request.param == "changed":

        def changed(army):
            word = next(name for name in rules_under(army.rules, ()).vocabulary.hooks if name in ("to-hit", "move"))
            specials = [r.name for r in rules_under(army.rules, ()).rules if r.kind == "special" and r.effects]
            amendments = "".join(f'[[rule]]\nname = "{name}"\neffects = ["{word} +1"]\n' for name in specials[:3])
            return rules_under(army.rules, (*army.packs, read_pack(f'rules = "{army.rules}"\n{amendments}')))

        monkeypatch.setattr(battle_module, "ruleset_of", changed)


@EVERY_SET
@pytest.mark.usefixtures("todays_rules")
def test_a_finished_battle_keeps_its_story(rules):
    save = saves.decode(stored(f"{rules}.finished.json"), rules)
    battle = Battle.from_save(save)
    assert (battle.result.text, len(battle.lines)) == (EXPECTED[rules]["ending"], EXPECTED[rules]["lines"])
    assert "Turn 2" in report.as_html(save)


@EVERY_SET
@pytest.mark.usefixtures("todays_rules")
def test_a_half_played_battle_plays_on(rules):
    save = saves.decode(stored(f"{rules}.half.json"), rules)
    battle = Battle.from_save(save)
    assert battle.prompt.title == EXPECTED[rules]["prompt"] or "starts again" in str(battle.lines)
    battle.undo(past_rolls=True)
    while battle.prompt:
        battle.delegate()
    assert battle.lines[:20] == save.lines[:20]
    assert battle.result


@EVERY_SET
def test_an_army_file_reads_the_same(rules):
    army = wartable.load_army(FOLDER / f"{rules}.toml")
    assert (army.points, army.models) == (EXPECTED[rules]["points"], EXPECTED[rules]["models"])


def test_the_database_gives_up_its_battle_armies_and_pack(tmp_path):
    (tmp_path / "wartable.sqlite3").write_bytes(stored("wartable.sqlite3"))
    with serve(tmp_path) as client:
        home = client.get("/").text
        assert wartable.load_pack(FOLDER / "pack.toml").name.split("'")[0] in home
        battle = "/api" + re.search(r"/battles/\w+", home)[0]
        position = client.get(battle).json()["view"]["position"]
        assert client.post(f"{battle}/delegate", json={"position": position}).json()["view"]["position"] > position
        for rules, expected in EXPECTED.items():
            kept = re.search(r'"kept:(\w+)', client.get(f"/armies?rules={rules}").text)[1]
            assert (
                client.post("/api/armies/check", json={"kept": kept}).json()["report"]["models"] == expected["models"]
            )


@pytest.mark.parametrize(
    ("read", "content", "named"),
    [
        (read_army, (FOLDER / "warlord.toml").read_bytes(), "army format 2"),
        (read_pack, (FOLDER / "pack.toml").read_bytes(), "pack format 2"),
        (saves.decode, stored("warlord.half.json"), "save format 2"),
    ],
    ids=["army", "pack", "save"],
)
def test_a_later_format_is_refused_by_name(read, content, named):
    with pytest.raises(WartableError, match=named):
        read(content.replace(b"format = 1", b"format = 2").replace(b'"version":1', b'"version":2'), "later")
