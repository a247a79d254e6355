import pytest

from tests.web.serving import serve
from tests.web.test_results import BAND, RUN, finished, start

GENERATED = {"rules": "age-of-fantasy", "generated": {"size": 500, "seed": 3, "edition": "3.5"}}


def test_a_generated_army_is_checked_like_any_other(client):
    checked = client.post("/api/armies/check", json=GENERATED).json()
    assert (checked["size"], checked["document"]["edition"], checked["report"]["problems"]) == (500, "3.5", [])
    refused = client.post("/api/armies/check", json=GENERATED | {"generated": {"size": 10**9}})
    assert "up to 20,000 points" in refused.json()["error"]


def test_a_gauntlet_is_kept_and_its_battles_open(tmp_path):
    gauntlet = {"more_foes": [GENERATED], "missions": ["old-shrine"], "other": BAND}
    with serve(tmp_path) as client:
        run = start(client, battles=1, gauntlet=gauntlet)
        found = finished(client, run)
        assert (found["done"], found["is_comparison"], found["error"]) == (2, True, "")
    with serve(tmp_path) as client:
        assert client.get(f"/api/runs/{run}").json() == found
        assert len(client.get(f"/api/runs/{run}/csv").text.splitlines()) == 5
        key = client.post(f"/api/runs/{run}/battles", json={"number": 2, "second": True}).json()["key"]
        battle = client.get(f"/api/battles/{key}").text
        assert client.post("/api/armies/check", json=GENERATED).json()["report"]["name"] in battle
        assert "The old shrine" in battle


@pytest.mark.long
def test_a_kept_mission_is_offered_and_fought_in_a_gauntlet_and_its_own_test_is_listed_by_its_verdict(client):
    text = 'rules = "age-of-fantasy"\n[[scenario]]\nname = "The mill"\nterms = { rounds = 1 }'
    mission = "kept:" + client.post("/api/missions", json={"rules": "age-of-fantasy", "text": text}).json()["id"]
    assert f'name="mission" value="{mission}"' in client.get("/simulate").text
    found = finished(client, start(client, battles=1, scenario=mission, gauntlet={"missions": [mission]}))
    assert (found["done"], found["terms"]["scenario"]) == (1, "The mill")
    finished(client, start(client, battles=1, scenario=mission, red=BAND, blue=BAND))
    assert client.get("/api/runs").json()[0]["summary"].startswith("Neither side is shown to be favoured.")


def test_a_foe_that_cannot_be_read_is_named_and_nothing_is_kept(client):
    foes = [{"text": "not a list", "origin": "club.txt"}]
    assert client.post("/api/runs", json=RUN | {"gauntlet": {"more_foes": foes}}).json()["error"].startswith("club.txt")
    assert client.get("/api/runs").json() == []
