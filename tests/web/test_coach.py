import json
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.web import skirmishes
from tests.web.serving import serve, start
from wartable import bots
from wartable.battles import reviewing


def links_of(client, battle):
    keys = client.get(battle.route).json()["controls"]["links"]
    return {role: f"/api/battles/{key}" for role, key in keys.items()}


def log_of(battle):
    return [line["text"] for line in battle.view["lines"]]


@pytest.fixture
def over(stage):
    return stage(skirmishes.AGE_OF_FANTASY, seats=["random", "tactician"])


def review_of(client, battle):
    reply = client.post(f"{battle.route}/review", json={"position": battle.view["position"]})
    return [json.loads(line) for line in reply.text.splitlines()]


def test_only_the_side_to_play_is_coached_and_the_other_is_told(client, stage):
    battle = stage(skirmishes.AGE_OF_FANTASY).until("activate")
    links = links_of(client, battle)
    at = {"position": battle.view["position"]}
    counsel, again = (client.post(f"{links['red']}/coach", json=at).json() for _ in range(2))
    assert counsel == again
    order = at | {"parts": counsel["orders"][0]["parts"]}
    for role in ("blue", "watch"):
        assert client.post(f"{links[role]}/coach", json=at).status_code == 403
        assert client.post(f"{links[role]}/order", json=order).status_code == 403
    assert client.post(f"{links['red']}/order", json=at | {"parts": []}).status_code == 400
    assert [client.post(f"{links['red']}/order", json=order).status_code for _ in range(2)] == [200, 409]
    battle.act("undo")
    battle.act("undo")
    assert log_of(battle).count("Red asks the coach.") == 1


def test_against_the_computer_the_log_does_not_mention_the_coach(stage):
    battle = stage(skirmishes.AGE_OF_FANTASY, seats=["human", "drill"]).until("activate")
    before = log_of(battle)
    assert battle.act("coach")["orders"]
    assert log_of(battle) == before


@pytest.mark.long
def test_a_review_reports_its_progress_is_kept_and_can_be_played_on_from(client, over, tmp_path, monkeypatch):
    *progress, last = review_of(client, over)
    assert 0 < progress[0]["done"] < progress[-1]["done"] < 1
    monkeypatch.setattr(reviewing, "weigh", None)
    with serve(tmp_path) as restarted:
        assert review_of(restarted, over) == [last]

    before = over.view
    mistake = last["review"]["mistakes"][0]
    asked = {"position": before["position"], "record": mistake["record"], "place": mistake["place"], "id": "a" * 24}
    assert client.post(f"{links_of(client, over)['watch']}/branches", json=asked).status_code == 403
    [key] = {client.post(f"{over.route}/branches", json=asked).json()["key"] for _ in range(2)}
    view = client.get(f"/api/battles/{key}").json()["view"]
    assert (view["phase"], view["prompt"]["side"]) == (mistake["phase"], mistake["side"])
    assert over.view == before


def test_a_battle_under_way_is_not_reviewed(stage):
    battle = stage(skirmishes.AGE_OF_FANTASY)
    assert "once it is over" in battle.act("review")["error"]
    assert "once it is over" in battle.act("branches", record=1, place=0)["error"]


def test_the_server_answers_others_while_a_bot_thinks(client, monkeypatch):
    thinking, done = threading.Event(), threading.Event()

    def slow(state, prompt, luck):
        thinking.set()
        assert done.wait(60)
        return bots.strategist(state, prompt, luck)

    monkeypatch.setitem(bots.BOTS, "slow", slow)
    done.set()
    route = start(client, seats=["human", "slow"], seed=1)
    done.clear()
    thinking.clear()
    with ThreadPoolExecutor() as pool:
        at = {"position": client.get(route).json()["view"]["position"], "whole_phase": True}
        answer = pool.submit(client.post, f"{route}/delegate", json=at)
        assert thinking.wait(60)
        assert "Computer, hardest: strategist" in client.get("/setup").text
        done.set()
        assert answer.result().status_code == 200
