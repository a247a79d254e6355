"""What a player meets before things are ready: a page whose scripts are on their way, and a server that compiles."""

import socket
import threading
from contextlib import contextmanager

import pytest
import uvicorn
from numba.core import event
from playwright.sync_api import expect

from tests.web.miniatures import terms
from tests.web.serving import NEW
from wartable.battles import quick_starts
from wartable.web import pages
from wartable.web.app import create_app
from wartable.web.guard import Guard
from wartable.web.warm_up import WarmUp

pytestmark = pytest.mark.long
PATIENCE = 60_000


@contextmanager
def held_back(page, path, pattern):
    """Opens a page. Its requests that fit the pattern are answered only when the block ends."""
    held = []
    page.set_default_timeout(PATIENCE)
    page.route(pattern, lambda route: held.append(route))
    page.goto(path, wait_until="commit")
    page.wait_for_selector("footer, #battle", state="attached")
    while not held:
        page.wait_for_timeout(20)
    yield
    for route in held:
        route.continue_()
    page.unroute(pattern)


def test_early_clicks_start_one_battle_against_the_opponent_that_was_chosen_early(player):
    page = player.page
    page.add_init_script("localStorage.setItem('quick opponent', 'random')")
    started = []
    page.on("request", lambda request: request.url.endswith("quick-starts") and started.append(request.post_data_json))
    with held_back(page, "/", "**/pages/home.js"):
        page.focus("#opponent")
        page.keyboard.press("ArrowUp")
        chosen = page.input_value("#opponent")
        page.dblclick("[data-quick=warlord]")
    page.wait_for_url("**/battles/*")
    assert started == [{"rules": "warlord", "opponent": chosen}]

    with held_back(page, page.url, "**/api/battles/*"):
        page.click("#open-menu")
    expect(page.locator("dialog[open]")).to_be_visible(timeout=PATIENCE)


def test_a_page_that_waits_for_the_server_before_it_listens_loses_no_key(player):
    page = player.page
    with held_back(page, "/simulate?rules=warlord", "**/api/guests"):
        page.fill("[name=battles]", "2")
        page.press("[name=battles]", "Enter")
    page.wait_for_url("**/runs/*")
    assert page.request.get(f"/api/runs/{page.url.rpartition('/')[2]}").json()["asked"] == 2


def test_a_form_that_is_sent_early_and_a_box_that_is_ticked_early_both_count(player):
    page = player.page
    with held_back(page, "/packs?rules=index-card", "**/pages/packs.js"):
        page.fill("#pack textarea", 'rules = "index-card"\nname = "Early birds"')
        page.click("text=Check it and put it in force")
    pack = page.locator(".pack[data-name='Early birds']")
    expect(pack.locator("input")).to_be_checked(timeout=PATIENCE)

    route = f"**/api/packs/{pack.get_attribute('data-pack')}"
    with page.expect_response(route) as reply, held_back(page, page.url, "**/pages/packs.js"):
        pack.locator("input").click()
    assert reply.value.request.post_data_json == {"in_force": False}


@pytest.fixture
def own_address(tmp_path):
    """Of a server in this process."""
    server = uvicorn.Server(uvicorn.Config(create_app(tmp_path, Guard(loopback_only=True)), log_level="warning"))
    with socket.create_server(("127.0.0.1", 0)) as listener:
        thread = threading.Thread(target=server.run, args=([listener],))
        thread.start()
        yield f"http://127.0.0.1:{listener.getsockname()[1]}"
        server.should_exit = True
        thread.join()


@contextmanager
def slow_compiler(monkeypatch):
    """A warm-up that compiles until the block ends. A quick start waits for it, as it would for a kernel."""
    begun = threading.Event()
    ended = threading.Event()
    quick_battle = quick_starts.quick_battle

    def compile_slowly():
        with event.trigger_event("numba:compile"):
            begun.set()
            ended.wait()

    monkeypatch.setattr(quick_starts, "quick_battle", lambda *terms: ended.wait() and quick_battle(*terms))
    monkeypatch.setattr(pages, "WARM_UP", WarmUp())
    threading.Thread(target=pages.WARM_UP.run, args=(compile_slowly,)).start()
    begun.wait()
    try:
        yield
    finally:
        ended.set()


def test_while_the_server_compiles_the_pages_say_so_and_then_go_on_by_themselves(own_address, visitor, monkeypatch):
    starter, returner, reader = (visitor(own_address).page for _ in range(3))
    old, real = (reader.request.post("/api/battles", data=each).json()["key"] for each in (NEW, terms("warlord")))
    with slow_compiler(monkeypatch):
        starter.goto("/")
        starter.click("[data-quick=warlord]")
        expect(starter.locator("#compiling")).to_be_visible()
        returner.goto(f"/battles/{old}")
        expect(returner.locator("main")).to_contain_text("Your battle will open here by itself.")
        assert 'id="battle"' in reader.request.get(f"/battles/{real}").text()
        reader.goto("/rules")
        expect(reader.locator("#compiling")).to_contain_text("Compiling for this computer.")
    for page in (starter, returner):
        page.wait_for_selector("#battle[data-awaiting]")
    for page in (starter, returner, reader):
        expect(page.locator("#compiling")).to_be_hidden(timeout=PATIENCE)
