import pytest

from tests.web.serving import NEW, serve, start
from wartable.battles import saves
from wartable.web.database import Database
from wartable.web.library import Library

AN_ID = "0123456789abcdef01234567"
TABLE = {"rules": "age-of-fantasy", "layout": {"seed": 3, "size": [60, 40]}}
MAKERS = {
    "battle": ("/api/battles", NEW),
    "army": ("/api/armies", {"army": {"bundled": "highmark-750"}}),
    "pack": (
        "/api/packs",
        {"text": 'rules = "age-of-fantasy"\nname = "Club"\n[[rule]]\nname = "Keen"\neffects = ["to-hit +1"]'},
    ),
    "mission": (
        "/api/missions",
        {"rules": "age-of-fantasy", "text": 'rules = "age-of-fantasy"\nname = "Mill"\n[[scenario]]\nname = "mill"'},
    ),
    "table": ("/api/tables/kept", TABLE | {"name": "The ford"}),
    "run": ("/api/runs", {"red": NEW["red"], "blue": NEW["blue"], "battles": 1, "bots": ["drill", "drill"]}),
}


def listed(client, **sought):
    return client.get("/api/library", params=sought).json()["items"]


def names(client, **sought):
    return [item["name"] for item in listed(client, **sought)]


@pytest.mark.parametrize("kind", MAKERS)
def test_a_thing_is_renamed_copied_downloaded_deleted_and_restored(client, kind):
    path, body = MAKERS[kind]
    client.post(path, json=body).raise_for_status()
    (item,) = listed(client, kind=kind)
    route = f"/api/library/{item['id']}"
    assert client.get(item["link"]).status_code == 200
    assert client.post(f"{route}/rename", json={"name": " Friday\u202e  night "}).json()["name"] == "Friday night"
    assert client.post(f"{route}/rename", json={"name": " "}).status_code == 400
    for _ in range(2):
        client.post(f"{route}/copy", json={"id": AN_ID}).raise_for_status()
    assert names(client, words="NIGHT fri") == ["Friday night (copy)", "Friday night"]
    assert "friday-night" in client.get(f"{route}/file").headers["content-disposition"].lower()
    for _ in range(2):
        client.delete(route).raise_for_status()
    assert (names(client), names(client, deleted=True)) == (["Friday night (copy)"], ["Friday night"])
    client.post(f"{route}/restore").raise_for_status()
    assert (len(names(client)), names(client, deleted=True)) == (2, [])


def test_every_one_of_hundreds_is_reached_by_paging(client, tmp_path):
    database = Database(tmp_path)
    for number in range(230):
        Library(database).add("table", "warlord", f"Table {number}", "{}")
    database.close()
    pages = client.get("/api/library").json()["pages"]
    found = [name for page in range(1, pages + 1) for name in names(client, page=page)]
    assert sorted(found) == sorted(f"Table {number}" for number in range(230))
    assert names(client, rules="index-card") == []


def test_a_copied_battle_goes_its_own_way_and_a_deleted_one_says_so(client):
    battle = start(client)
    client.post(f"{battle}/delegate", json={"position": 0})
    route = f"/api/library/{listed(client)[0]['id']}"
    copy = "/api" + client.post(f"{route}/copy", json={}).json()["link"]
    client.post(f"{copy}/delegate", json={"position": 1})
    assert [client.get(each).json()["view"]["position"] for each in (battle, copy)] == [1, 2]
    assert saves.decode(client.get(f"{route}/file").content, "").position == 1
    assert "highmark-patrol-against" in client.get(f"{battle}/save").headers["content-disposition"].lower()
    client.delete(route)
    assert "has been deleted" in client.get(battle).json()["error"]
    client.post(f"{route}/restore")
    assert client.get(battle).status_code == 200


def test_a_kept_table_gives_a_battle_the_same_terrain(client):
    pieces = client.post("/api/tables", json=TABLE).json()["scenario"]["pieces"]
    kept = client.post("/api/tables/kept", json=TABLE | {"name": "The ford"}).json()
    assert "60 by 40 in" in kept["summary"]
    layout = client.get(f"/api/tables/kept/{kept['id']}").json()["layout"]
    assert client.get(start(client, layout=layout | {"seed": 99})).json()["view"]["terrain"] == pieces


@pytest.mark.parametrize(
    ("piece", "message"),
    [
        ({"name": "Bilding", "outline": [[0, 0], [900, 0], [0, 900]]}, "did you mean Building"),
        ({"name": "Building", "outline": [[0, 0], [1, 1], [2, 2]]}, "encloses nothing"),
        ({"name": "Building", "outline": [[0, 0], [99_000, 0], [0, 900]]}, "bigger than this table"),
    ],
)
def test_a_bad_piece_of_terrain_is_explained(client, piece, message):
    layout = {"seed": 1, "arranged": {"size": [72, 48], "pieces": [piece]}}
    assert message in client.post("/api/battles", json=NEW | {"layout": layout}).json()["error"]


def test_a_backup_made_while_the_server_runs_opens_as_a_data_folder(client, tmp_path_factory):
    for path, body in (MAKERS["army"], MAKERS["battle"]):
        client.post(path, json=body).raise_for_status()
    backup = client.get("/api/library/backup")
    assert 'filename="wartable.sqlite3"' in backup.headers["content-disposition"]
    folder = tmp_path_factory.mktemp("elsewhere")
    (folder / "wartable.sqlite3").write_bytes(backup.content)
    with serve(folder) as elsewhere:
        assert listed(elsewhere) == listed(client)
        (battle,) = listed(elsewhere, kind="battle")
        assert elsewhere.get(f"/api{battle['link']}").status_code == 200
