"""The home page, and the routes behind its quick ways to start."""

import re
import subprocess
import sys

import pytest

from tests.web.serving import serve, start
from wartable.web.guard import Guard


@pytest.fixture
def host(tmp_path):
    with serve(tmp_path) as client:
        yield client


def play_to_the_end(client, battle):
    view = client.get(battle).json()["view"]
    while not view["result"]:
        view = client.post(f"{battle}/delegate", json={"position": view["position"]}).json()["view"]


def test_battles_under_way_come_before_the_games_and_finished_ones_after(host):
    under_way = start(host)
    played = "/api/battles/" + host.post("/api/first-battles", json={"rules": "index-card"}).json()["key"]
    play_to_the_end(host, played)
    watched = start(host, seats=["drill", "drill"])
    before, _, after = host.get("/").text.partition('class="boxes"')
    assert ["/api" + link for link in re.findall(r"/battles/\w+", before)] == [under_way]
    assert ["/api" + link for link in re.findall(r"/battles/\w+", after)] == [watched, played]


def test_a_link_of_the_first_release_that_names_an_army_still_leads_to_the_set_up_form(host):
    reply = host.get("/?rules=warlord&red=kept:abc", follow_redirects=False)
    assert reply.headers["location"] == "/setup?rules=warlord&red=kept:abc"


def test_the_home_page_and_its_pictures_load_no_compiler(tmp_path):
    script = f"""
import sys
from pathlib import Path
from tests.web.serving import serve
with serve(Path({str(tmp_path)!r})) as client:
    assert client.get("/").status_code == 200
    pictures = client.get("/api/pictures").json()
assert [{{base[0] for base in picture["bases"]}} for picture in pictures.values()] == [{{"red", "blue"}}] * 5
assert "numba" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", script], check=True)


@pytest.mark.parametrize(
    ("asked", "cause"),
    [
        ({"rules": "warlrod"}, "did you mean warlord"),
        ({"rules": "warlord", "opponent": "human"}, "no bot called human"),
    ],
)
def test_a_bad_quick_start_is_refused_by_name(host, asked, cause):
    assert cause in host.post("/api/quick-starts", json=asked).json()["error"]


def test_a_guest_gets_the_goal_but_cannot_start_a_battle(tmp_path):
    with serve(tmp_path) as host:
        key = host.post("/api/quick-starts", json={"rules": "index-card", "opponent": "random"}).json()["key"]
        link = host.get(f"/api/battles/{key}").json()["controls"]["links"]["watch"]
    with serve(tmp_path, Guard(loopback_only=False)) as guest:
        goal = guest.get(f"/api/battles/{link}/guide").json()["goal"]
        assert goal["short"] == "Break the enemy"
        assert goal["players"]["blue"].endswith("the computer (easy)")
        assert guest.post("/api/first-battles", json={"rules": "index-card"}).status_code == 403


def test_the_way_to_play_is_kept_in_another_game_before_any_script_has_run(host):
    page = host.get("/setup?rules=warlord&with=friend").text
    assert 'href="/setup?rules=index-card&amp;with=friend"' in page
