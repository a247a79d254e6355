import sys
import time

import httpx
import pytest
from litestar.exceptions import WebSocketDisconnect

from tests.web.serving import NEW, running, serve, start
from tests.web.skirmishes import BARE, INDEX_CARD
from wartable.web import claim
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
        cut_short = guest.get(links["blue"].removeprefix("/api")[:-3]).text
        assert "check that you have all of it" in cut_short
        assert "Back to the start" not in cut_short
        assert guest.post("/api/battles", json=NEW).status_code == 403
        assert "Battles under way" in guest.get(f"/host/{guard.host_key}").text


def test_a_guest_gets_neither_the_save_nor_the_seed_until_the_battle_is_over(client, tmp_path):
    army = {"text": INDEX_CARD}
    seed = 987_654_321
    owner = start(client, red=army, blue=army, seats=["human", "drill"], seed=seed, layout=BARE)
    handed_out = [f"/api/battles/{key}" for key in client.get(owner).json()["controls"]["links"].values()]

    def secrets_given(visitor, link):
        offered = visitor.get(link).json()["controls"]["may_download"]
        return [offered, *(str(seed) in visitor.get(f"{link}/{file}").text for file in ("save", "report"))]

    with serve(tmp_path, Guard(loopback_only=False), ELSEWHERE) as guest:
        assert all(secrets_given(guest, owner))
        for link in handed_out:
            assert all(secrets_given(client, link))
            assert not any(secrets_given(guest, link))
            assert [guest.get(f"{link}/{file}").status_code for file in ("save", "report")] == [403, 200]
        while act(client, owner, "delegate", whole_phase=True).json()["view"]["prompt"]:
            pass
        assert [secrets_given(guest, link) for link in handed_out] == [[True] * 3] * 2


def test_a_socket_tells_of_each_change_but_not_to_another_site(client, links):
    address = f"ws://127.0.0.1{links['watch']}/changes"
    with client.websocket_connect(address) as socket:
        assert socket.receive_text() == "changed"
        act(client, turn(client, links)[0], "delegate")
        assert socket.receive_text() == "changed"
    with pytest.raises(WebSocketDisconnect), client.websocket_connect(address, headers={"Origin": ELSEWHERE}):
        pass


def test_a_seats_link_gives_no_more_at_the_hosts_machine(client, links):
    red, blue = (client.get(links[side]).json()["controls"] for side in ("red", "blue"))
    assert (red["may_umpire"], list(red["links"])) == (True, ["blue", "watch"])
    assert (blue["may_umpire"], list(blue["links"])) == (False, ["watch"])
    assert act(client, links["blue"], "umpire", edit={"figure": 0, "wounds": 0}).status_code == 403
    assert client.post(f"{links['blue']}/habits", json={"own_dice": True}).status_code == 403


def with_own_cards(client):
    """Red's and Blue's links, once some turns are played and the next card is asked for."""
    army = {"bundled": "barons-retinue"}
    red = start(client, red=army, blue=army, seats=["human", "friend"], seed=1, own_dice=True)
    links = {"red": red, "blue": f"/api/battles/{client.get(red).json()['controls']['links']['blue']}"}
    while True:
        view = client.get(red).json()["view"]
        if view["phase"] == "Turn 2" and view["prompt"] and view["prompt"]["title"] == "Draw a card":
            return links
        act(client, links[view["awaiting"]], "delegate").raise_for_status()


@pytest.mark.parametrize(("typist", "other"), [("blue", "red"), ("red", "blue")])
def test_a_mistyped_card_is_all_that_its_undo_takes_back(client, typist, other):
    links = with_own_cards(client)
    before = client.get(links[typist]).json()["view"]
    cards = before["prompt"]["names"]
    card = next(name for name in cards if name[0] in "789")
    act(client, links[typist], "answer", answer={"kind": "dice", "sides": len(cards), "faces": [cards.index(card) + 1]})

    act(client, links[typist], "undo")
    assert client.get(links[other]).json()["controls"]["undo_loses"] == f"the card {card}"
    act(client, links[other], "consent", agreed=False)
    assert [client.get(links[side]).json()["controls"]["undo_refused"] for side in (typist, other)] == [True, False]

    act(client, links[typist], "undo")
    assert not act(client, links[typist], "consent", agreed=False).json()["controls"]["undo_refused"]

    act(client, links[typist], "undo")
    act(client, links[other], "consent", agreed=True)
    after = client.get(links[typist]).json()["view"]
    assert (after["prompt"]["names"], after["figures"]) == (cards, before["figures"])


def test_finishing_a_phase_stops_for_the_players_own_card(client):
    army = {"bundled": "barons-retinue"}
    battle = start(client, red=army, blue=army, seats=["human", "drill"], seed=1, own_dice=True)
    view = client.get(battle).json()["view"]
    typed = 0
    while typed < 4:
        view = act(client, battle, "delegate", whole_phase=True).json()["view"]
        assert sum(bool(line.get("card")) for line in view["lines"]) == typed
        if view["prompt"]["kind"] == "dice":
            typed += view["prompt"]["title"] == "Draw a card"
            act(client, battle, "delegate")


@pytest.mark.skipif(sys.platform == "darwin", reason="macOS has only one loopback address")
def test_a_guest_at_another_address_plays_a_seat(tmp_path):
    with (
        running(tmp_path, host="127.0.0.2") as address,
        httpx.Client(base_url=address, timeout=120, trust_env=False) as host,
        httpx.Client(base_url=address, timeout=120, transport=httpx.HTTPTransport(local_address="127.0.0.2")) as guest,
    ):
        while not (tmp_path / claim.ADDRESS).exists() or not (link := (tmp_path / claim.ADDRESS).read_text().strip()):
            time.sleep(0.05)
        host.get(link)
        red = start(host, seats=["human", "friend"], seed=1)
        blue = f"/api/battles/{host.get(red).json()['controls']['links']['blue']}"
        while host.get(red).json()["view"]["awaiting"] == "red":
            assert act(guest, blue, "delegate").status_code == 403
            act(host, red, "delegate")
        played = act(guest, blue, "delegate").json()
        assert played["view"]["position"] == host.get(red).json()["view"]["position"] > 0
        assert (played["controls"]["may_umpire"], list(played["controls"]["links"])) == (False, ["watch"])
        assert guest.get("/library").status_code == guest.get("/api/library").status_code == 403
