import os
import shutil

import pytest
from playwright.sync_api import Error, sync_playwright

from tests.browser.player import Player, Toucher
from tests.web.serving import running

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]


@pytest.fixture(scope="session")
def chromium():
    """The headless shell is preferred: with no windows to build, it takes less time over each visitor."""
    found = map(shutil.which, ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"))
    path = os.environ.get("WARTABLE_CHROMIUM") or next(filter(None, found), None)
    with sync_playwright() as playwright:
        try:
            browser = playwright.chromium.launch(executable_path=path, args=QUIET)
        except Error:
            if os.environ.get("CI"):
                raise
            pytest.skip("browser tests need Chromium: put it on PATH, or set WARTABLE_CHROMIUM to Chrome or Edge")
        yield browser
        browser.close()


@pytest.fixture(scope="session")
def address(chromium, tmp_path_factory):
    with running(tmp_path_factory.mktemp("data")) as address:
        yield address


@pytest.fixture
def visitor(chromium):
    """Makes someone at a browser of their own, with animations off. The test fails if a page reports an error."""
    players = []

    def visitor(address, phone=None):
        """A `phone` is the width and height of a touch screen."""
        width, height = phone or (1360, 820)
        context = chromium.new_context(
            viewport={"width": width, "height": height},
            has_touch=bool(phone),
            is_mobile=bool(phone),
            reduced_motion="reduce",
            base_url=address,
        )
        players.append((Toucher if phone else Player)(context.new_page()))
        return players[-1]

    yield visitor
    errors = [error for player in players for error in player.errors]
    for player in players:
        player.page.context.close()
    assert not errors


@pytest.fixture
def player(visitor, address):
    return visitor(address)
