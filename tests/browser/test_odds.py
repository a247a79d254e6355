import json
import re
import socket
import threading
from contextlib import contextmanager
from urllib.parse import quote

import pytest
import uvicorn
from playwright.sync_api import expect

from wartable.web.app import create_app
from wartable.web.guard import Guard

pytestmark = pytest.mark.long


expect.set_options(timeout=30_000)

ODDS = "/odds?rules=age-of-fantasy"
LINK = re.compile(r"/odds/[0-9a-f]+$")
PACK = 'rules = "age-of-fantasy"\nname = "Club night"\n[[rule]]\nname = "Furious"\neffects = ["to-hit +2"]'
BAND = "Band [10] Q4+ D4+ | 100pts | Furious\n10x Club (A1)"


@contextmanager
def on_two_addresses(folder):
    """One server that takes guests, listening only on this machine. Gives the host's address and the guest's."""
    try:
        listeners = [socket.create_server((host, 0)) for host in ("127.0.0.2", "127.0.0.1")]
    except OSError:
        pytest.skip("this machine has no second loopback address")
    guest, host = ("http://{}:{}".format(*each.getsockname()) for each in listeners)
    server = uvicorn.Server(uvicorn.Config(create_app(folder, Guard(loopback_only=False)), log_level="warning"))
    thread = threading.Thread(target=server.run, args=(listeners,))
    thread.start()
    try:
        yield host, guest
    finally:
        server.should_exit = True
        thread.join()


def paste(page, side, text):
    page.select_option(f"[name={side}-army]", "")
    page.fill(f"[name={side}-text]", text)


def test_a_link_gives_a_guest_the_same_numbers_after_the_packs_have_changed(visitor, tmp_path):
    with on_two_addresses(tmp_path) as (host_address, guest_address):
        host, guest = visitor(host_address).page, visitor(guest_address).page
        host.goto(ODDS)
        paste(host, "red", BAND)
        host.select_option("[name=attack]", "charge")
        host.select_option("[name=target]", index=1)
        expect(host.locator("#answer h2")).to_contain_text("Band on")
        expect(host.locator(".working")).to_contain_text("Furious")
        path, figures = LINK.search(host.url)[0], host.text_content(".figures")
        assert host.request.post("/api/packs", data={"text": PACK}).ok
        guest.goto(path)
        expect(guest.locator(".figures")).to_have_text(figures)
        expect(guest.locator(".terms")).to_contain_text("no house rules")
        guest.locator(".working >> text=Furious").first.click()
        expect(guest.locator("dialog h3")).to_contain_text("Furious")
        assert "Club night" not in guest.content()
        assert guest.request.get(ODDS).status == 403
        host.reload()
        expect(host.locator(".figures")).to_have_text(figures)
        expect(host.locator("[name=red-text]")).to_have_value(BAND)
        host.click("#linked button")
        expect(host.locator(".terms")).to_contain_text("house rules: Club night")
        expect(host.locator(".figures")).not_to_have_text(figures)


def test_a_quick_profile_comes_back_as_a_profile(visitor, address):
    page, other = visitor(address).page, visitor(address).page
    page.goto(ODDS)
    page.select_option("[name=red-army]", "quick:")
    page.fill(".quick [data-key=range]", "17")
    expect(page.locator("#answer .grid tr")).to_have_count(2)
    expect(page.locator("#answer .grid")).to_contain_text("shoot")
    other.goto(page.url)
    expect(other.locator(".quick [data-key=range]")).to_have_value("17")


def test_a_link_from_the_first_release_still_asks_its_question(player):
    question = {"attackers": ["Kestrel Knights"], "target": "Tuskers", "attack": "strike", "options": {}}
    question |= {"distance": 6, "attacker_lost": 0, "target_lost": 0, "charging": True}
    asked = {"attackers": {"bundled": "highmark-750"}, "targets": {"bundled": "gloamwood-750"}, "question": question}
    player.page.goto(f"{ODDS}#{quote(json.dumps(asked))}")
    expect(player.page.locator("#answer h2")).to_have_text("Kestrel Knights on Tuskers strike")


@pytest.mark.parametrize("path", ["odds", "simulate"])
def test_unsent_text_survives_leaving_the_page(player, path):
    page = player.page
    page.goto(f"/{path}?rules=age-of-fantasy")
    paste(page, "blue", "Half a li")
    page.click(".masthead >> text=Armies")
    page.click(f".masthead >> text={path.title()}")
    expect(page.locator("[name=blue-text]")).to_have_value("Half a li")
    again = page.context.new_page()
    page.close()
    again.goto(f"/{path}?rules=age-of-fantasy&red=highmark-1500")
    expect(again.locator("[name=blue-text]")).to_have_value("Half a li")
    expect(again.locator("[name=red-army]")).to_have_value("highmark-1500")


def test_back_returns_from_a_square_to_the_grid(player):
    page = player.page
    page.goto(ODDS)
    page.locator(".grid button").first.click()
    pair = page.text_content("#answer h2")
    page.go_back()
    expect(page.locator(".grid")).to_be_visible()
    page.go_forward()
    expect(page.locator("#answer h2")).to_have_text(pair)


def test_the_morale_of_a_whole_side_is_given_once(player):
    player.page.goto("/odds?rules=index-card")
    player.page.select_option("[name=attack]", "morale")
    expect(player.page.locator(".outcomes tr")).to_contain_text(["half strength", "a third"])
    expect(player.page.locator(".outcomes tr")).to_have_count(2)


def test_a_heavy_question_can_be_cancelled(player):
    page = player.page
    page.goto(ODDS)
    for side in ("red", "blue"):
        paste(page, side, "Horde [110] Q4+ D4+ | 100pts |\n110x Club (A1)")
    expect(page.locator("#answer h2")).to_contain_text("Horde on Horde")
    page.select_option("[name=attack]", "finish")
    page.click("#waiting button")
    expect(page.locator("#answer")).to_contain_text("Cancelled")
    page.select_option("[name=attack]", "strike")
    expect(page.locator("#answer h2")).to_contain_text("Horde on Horde")


def test_a_spell_is_offered_only_where_there_are_spells_and_gives_its_chance(player):
    page = player.page
    page.goto("/odds?rules=index-card")
    assert "A spell" not in page.text_content("[name=attack]")
    page.goto("/odds?rules=merlin-rouge")
    page.select_option("[name=attack]", label="A spell")
    expect(page.locator("#answer select")).to_contain_text("Chance that the spell works")
    page.locator(".grid button").first.click()
    expect(page.locator(".figures div").first).to_have_text(re.compile(r"%the spell works"))
