"""What the host and a friend are told: where to connect, who is here, and whose turn it is."""

import socket
import sys
from types import SimpleNamespace

import psutil
import pytest

from tests.web.serving import serve, start
from wartable.battles.quick_starts import ready_made
from wartable.rulesets import all_rulesets
from wartable.web import addresses
from wartable.web.guard import Guard


@pytest.mark.parametrize(
    ("host", "own", "wanted"),
    [
        ("0.0.0.0", ["172.20.48.1", "192.168.56.1", "169.254.3.4", "10.0.0.7"], "10.0.0.7"),
        ("0.0.0.0", ["10.8.0.6", "192.168.1.23"], "192.168.1.23"),
        ("0.0.0.0", ["fd00::6"], "study"),
        ("10.8.0.6", ["192.168.1.23"], "10.8.0.6"),
        ("fd00::6", [], "[fd00::6]"),
    ],
)
def test_a_guests_link_has_the_address_on_the_home_network(monkeypatch, host, own, wanted):
    monkeypatch.setattr(socket, "gethostname", lambda: "study")
    adapters = {"lo": ["127.0.0.1", "::1"], "unplugged": ["192.168.0.9"], "wifi": own}
    entries = {name: list(map(adapter_entry, each)) for name, each in adapters.items()}
    statuses = {name: SimpleNamespace(isup=name != "unplugged") for name in adapters}
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: entries)
    monkeypatch.setattr(psutil, "net_if_stats", lambda: statuses)
    assert addresses.for_guests(host) == wanted


def adapter_entry(address):
    return SimpleNamespace(address=address, family=socket.AF_INET6 if ":" in address else socket.AF_INET)


def test_the_advice_names_the_command_that_this_user_has(monkeypatch, tmp_path):
    monkeypatch.setattr(sys, "prefix", str(tmp_path / ".venv"))
    assert addresses.command_for_guests() == "wartable serve --host 0.0.0.0"
    (tmp_path / "run.py").touch()
    assert addresses.command_for_guests().endswith(" run.py serve --host 0.0.0.0")


def test_the_set_up_page_says_whether_a_friend_could_come(client, tmp_path):
    assert "serve --host 0.0.0.0" in client.get("/setup").text
    guard = Guard(loopback_only=False, address="games.test")
    with serve(tmp_path, guard) as host:
        host.get(f"/host/{guard.host_key}", follow_redirects=False)
        assert "you get a link to send" in host.get("/setup").text


def seats(client, **terms):
    red = start(client, seats=["human", "friend"], seed=1, **terms)
    links = client.get(red).json()["controls"]["links"]
    return {"red": red} | {role: f"/api/battles/{key}" for role, key in links.items()}


def test_the_one_who_waits_hears_the_other_come_and_go(client):
    links = seats(client)
    side = client.get(links["watch"]).json()["view"]["awaiting"]
    mover, waiter = links[side], links["red" if side == "blue" else "blue"]

    def opened(link):
        return client.websocket_connect(f"ws://127.0.0.1{link}/changes")

    def is_here(link):
        return client.get(link).json()["controls"]["awaited_is_here"]

    with opened(links["watch"]), opened(waiter) as waiting:
        waiting.receive_text()
        assert not is_here(waiter)
        with opened(mover):
            waiting.receive_text()
            assert (is_here(waiter), is_here(mover)) == (True, False)
        waiting.receive_text()
        assert not is_here(waiter)


@pytest.mark.parametrize("rules", [ruleset.name for ruleset in all_rulesets()])
def test_each_player_is_greeted_until_they_act_and_the_library_says_whose_turn_it_is(client, rules):
    army = {"bundled": ready_made(rules)[0][0]}
    links = seats(client, red=army, blue=army)
    greeted = ["red", "blue"]
    while greeted:
        view = client.get(links["watch"]).json()["view"]
        side = view["awaiting"]
        (battle,) = client.get("/api/library").json()["items"]
        assert battle["summary"].endswith("Your turn, against a friend" if side == "red" else "Your friend's turn")
        tips = [tip["text"] for tip in client.get(f"{links[side]}/guide").json()["tips"]]
        assert [text.startswith(f"You are {side.title()}") for text in tips] == ([True] if side in greeted else [])
        client.post(f"{links[side]}/delegate", json={"position": view["position"], "whole_phase": True})
        greeted = [each for each in greeted if each != side]
