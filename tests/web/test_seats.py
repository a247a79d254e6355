import pytest
from litestar.exceptions import WebSocketDisconnect

from tests.web.serving import NEW, serve, start
from wartable.web.guard import Guard

ELSEWHERE = "http://games.test"


@pytest.fixture
def links(client):
    red = start(client, seats=["human", "friend"], seed=1)
    return {"red": red} | {role: f"/api/battles/{k}" for role, k in client.get(red).json()["controls"]["links"].items()}


def act(client, link, action, **body):
    return client.post(f"{link}/{action}", json={"position": client.get(link).json()["view"]["position"], **body})


def turn(client, links):
    side = client.get(links["watch"]).json()["view"]["awaiting"]
    return links[side], links["red" if side == "blue" else "blue"]


def test_a_link_plays_only_its_own_seat(client, links):
    mover, waiter = turn(client, links)
    for link in (waiter, links["watch"]):
        assert client.get(link).json()["view"]["prompt"] is None
        assert act(client, link, "delegate").status_code == client.get(f"{link}/hint").status_code == 403
    assert act(client, mover, "delegate").status_code == 200


def test_an_undo_past_the_other_players_answer_needs_their_consent(client, links):
    first, second = turn(client, links)
    before = client.get(first).json()["view"]
    assert act(client, first, "delegate").json()["controls"]["undo"] == "free"
    act(client, second, "delegate")
    for agreed in (False, True):
        assert act(client, first, "undo").json()["view"]["position"] == 2
        assert act(client, first, "consent", agreed=True).status_code == 403
        act(client, second, "consent", agreed=agreed)
    after = client.get(first).json()["view"]
    assert (after["prompt"], after["markers"]) == (before["prompt"], before["markers"])
    assert any(line["text"].startswith("Undo:") for line in after["lines"])


def test_what_both_seats_send_at_once_all_counts(client, links):
    mover, waiter = turn(client, links)
    side = client.get(waiter).json()["controls"]["role"]
    assert client.post(f"{waiter}/habits", json={"orders": {side: ["casualties"]}}).status_code == 200
    assert client.post(f"{mover}/habits", json={"orders": {side: []}}).status_code == 403
    assert [client.post(f"{mover}/delegate", json={"position": 0}).status_code for _ in range(2)] == [200, 409]
    assert [o["topic"] for o in client.get(waiter).json()["controls"]["orders"] if o["given"]] == ["casualties"]


def test_a_guest_reaches_only_the_battle_and_seat_of_their_link(links, tmp_path):
    guard = Guard(loopback_only=False)
    with serve(tmp_path, guard, ELSEWHERE) as guest:
        assert guest.get(links["blue"].removeprefix("/api")).status_code == 200
        controls = guest.get(links["blue"]).json()["controls"]
        assert (list(controls["links"]), controls["may_umpire"]) == (["watch"], False)
        assert act(guest, links["blue"], "umpire", edit={"figure": 0, "wounds": 0}).status_code == 403
        for page in ("/", "/armies", "/api/openapi.json", "/api/rules/warlord", "/host/guess"):
            assert guest.get(page).status_code == guest.get(page, headers={"Host": "localhost"}).status_code == 403
        assert guest.post("/api/battles", json=NEW).status_code == 403
        assert "Your battles" in guest.get(f"/host/{guard.host_key}").text


def test_a_socket_tells_of_each_change_but_not_to_another_site(client, links):
    address = f"ws://127.0.0.1{links['watch']}/changes"
    with client.websocket_connect(address) as socket:
        assert socket.receive_text() == "changed"
        act(client, turn(client, links)[0], "delegate")
        assert socket.receive_text() == "changed"
    with pytest.raises(WebSocketDisconnect), client.websocket_connect(address, headers={"Origin": ELSEWHERE}):
        pass
