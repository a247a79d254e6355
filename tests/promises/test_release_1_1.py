"""What release 1.1 stored opens in this one. The files in release-1.1 must never be rewritten.

Where they use balanced prices, those are made up: they stand for a pack that a later release has changed.
"""

import json
import lzma
import shutil
from pathlib import Path

import msgspec
import pytest

import wartable
from tests.promises.stored_names import names_in
from tests.promises.test_migrations import holds
from tests.web.serving import serve
from wartable import Battle, SaveError
from wartable.analysis.balancing import journal
from wartable.armies.books import built, choices_of, open_book
from wartable.armies.writing import as_toml
from wartable.battles import saves
from wartable.packs import read_pack
from wartable.packs.mission_files import read_scenario
from wartable.reports import battle as report
from wartable.rulesets import find_ruleset
from wartable.web.tables import read_table

FOLDER = Path(__file__).parent / "release-1.1"


def stored(name):
    return lzma.decompress((FOLDER / f"{name}.xz").read_bytes())


def plain(value):
    return json.loads(msgspec.json.encode(value))


EXPECTED = json.loads((FOLDER / "expected.json").read_text(encoding="utf-8"))
NAMES = json.loads(stored("names.json"))
SAVES = {rules: stored(f"saves/{rules}.jsonl").splitlines() for rules in NAMES}
EVERY_SET = pytest.mark.parametrize("rules", NAMES)


@EVERY_SET
def test_no_name_is_gone_and_no_step_needs_a_new_field(rules):
    then, now = NAMES[rules], names_in(find_ruleset(rules))
    named = then.keys() - {"required fields"}
    assert [name for kind in named for name in then[kind] if name not in now[kind]] == []
    required = [field for field in now["required fields"] if field.partition(".")[0] in then["steps"]]
    assert set(required) <= set(then["required fields"])


@EVERY_SET
def test_saves_on_the_screen_and_at_a_real_table_lose_nothing(rules):
    written = [json.loads(save) for save in SAVES[rules]]
    assert {(save["version"], save["real"]) for save in written} == {(3, False), (3, True)}
    for old, text in zip(written, SAVES[rules], strict=True):
        assert holds(plain(saves.decode(text, rules)), old | {"version": saves.VERSION})


@pytest.mark.long
@EVERY_SET
def test_each_save_has_a_report_and_plays_on_with_its_story(rules):
    for text in SAVES[rules]:
        save = saves.decode(text, rules)
        assert "<h1>" in report.as_html(save)
        battle = Battle.from_save(save)
        story = [line for step in save.history for line in step.lines]
        for _ in range(20):
            if battle.prompt:
                battle.answer(battle.advice("drill").answer)
        assert battle.lines[: len(story)] == story
        assert len(battle.lines) > len(story)


@pytest.fixture
def library(tmp_path):
    (tmp_path / "wartable.sqlite3").write_bytes(stored("wartable.sqlite3"))
    with serve(tmp_path) as client:
        yield client


def test_every_kind_of_thing_in_the_library_opens_and_downloads(library):
    items = library.get("/api/library").json()["items"]
    assert {item["kind"] for item in items} == {"battle", "army", "book", "pack", "mission", "table", "run"}
    for item in items:
        assert library.get(f"/api/library/{item['id']}/file").status_code == 200, item
    for item in {item["kind"]: item for item in items}.values():
        assert library.get(item["link"]).status_code == 200, item
    assert library.post(f"/api/library/{EXPECTED['deleted']}/restore").json()["deleted"] is None
    assert library.get(f"/api/odds/{EXPECTED['odds']}").json()["results"]
    assert library.get(f"/api/odds/{EXPECTED['odds']}/rules").status_code == 200


def test_its_battles_stand_where_they_did_and_go_on(library):
    for link, expected in EXPECTED["battles"].items():
        view = library.get(f"/api{link}").json()["view"]
        assert {"position": view["position"], "lines": len(view["lines"])} == expected
        at = {"position": view["position"]}
        if view["prompt"]:
            assert library.post(f"/api{link}/delegate", json=at).json()["view"]["position"] > view["position"]
        elif view["awaiting"] == "nothing":
            assert json.loads(library.post(f"/api{link}/review", json=at).text.splitlines()[-1])["review"]


def test_its_armies_cost_what_they_did(library):
    for army, expected in EXPECTED["armies"].items():
        assert holds(library.post("/api/armies/check", json={"kept": army}).json()["report"], expected)


def test_its_runs_of_every_kind_keep_their_findings(library):
    for run, battles in EXPECTED["runs"].items():
        found = library.get(f"/api/runs/{run}").json()
        assert (found["state"], found["done"], found["error"]) == ("finished", battles, "")
        kept = library.app.state.runs.find(run)
        assert holds(plain(kept.found), json.loads(kept.findings))
        assert kept.plan.study().asked == len(kept.outcomes) or not kept.plan.resumes


def test_a_battle_and_a_library_keep_the_balanced_prices_that_they_began_with(library):
    then = EXPECTED["balanced"]
    today = wartable.load_pack("balanced", "warlord")
    library.post("/api/packs/balanced/warlord", json={"in_force": True})
    assert library.post("/api/armies/check", json={"kept": then["army"]}).json()["report"]["points"] == then["points"]
    battle = Battle.from_save(saves.decode(library.get(f"/api/battles/{then['battle']}/save").content, ""))
    army = battle.state.setup.armies["red"]
    assert (army.points, army.packs[-1].name) == (then["points"], "Balanced prices")
    assert army.packs[-1].text != today.text


def test_packs_with_every_feature_are_read():
    texts = json.loads(stored("packs.json"))
    assert {read_pack(text).rules for text in texts} == NAMES.keys()


def test_missions_mean_what_they_did():
    for mission in json.loads(stored("missions.json")):
        assert holds(plain(read_scenario(mission["text"])), mission["scenario"])


def test_a_list_remembers_what_it_bought_from_its_book():
    army = wartable.load_army(FOLDER / "list-from-the-book.toml")
    again = built(choices_of(army), [open_book(army.rules, stored("book.json"), "The book")])
    assert (army.points, army.models) == (again.points, again.models) == (495, 14)
    assert [upgrade.option for upgrade in army.units[0].bought[0].upgrades] == ["Pike", "Woad"]


def test_an_army_keeps_a_house_rule_whose_pack_is_missing():
    assert 'special = ["Woodsmen"]' in as_toml(wartable.load_army(FOLDER / "army-with-a-house-rule.toml"))


def test_a_table_keeps_its_pieces():
    content = (FOLDER / "table.json").read_bytes()
    assert holds(plain(read_table(content)), json.loads(content))


def test_a_balance_run_goes_on_from_its_journal(tmp_path):
    file = Path(shutil.copy(FOLDER / "balance.jsonl", tmp_path))
    found = wartable.balance("warlord", battles=8, points=150, bots=("drill", "drill"), keep=file)
    assert (found.battles, found.seed) == (8, 1)
    assert file.read_bytes() == (FOLDER / "balance.jsonl").read_bytes()


def test_a_later_journal_is_refused_by_name(tmp_path):
    file = tmp_path / "later.jsonl"
    file.write_bytes((FOLDER / "balance.jsonl").read_bytes().replace(b'"version":1', b'"version":2'))
    with pytest.raises(SaveError, match="format 2"):
        journal.heading_of(file)
