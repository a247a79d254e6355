import os
import re
import shutil
import subprocess
import sys

import pytest
from playwright.sync_api import Error, sync_playwright

from tests.browser.player import Player

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]


@pytest.fixture(scope="session")
def chromium():
    found = map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))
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
    command = [
        sys.executable,
        "-m",
        "wartable",
        "serve",
        "--port",
        "0",
        "--no-browser",
        "--data",
        tmp_path_factory.mktemp("data"),
    ]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield re.search(r"http://\S+", server.stdout.readline())[0]
        finally:
            server.terminate()


@pytest.fixture
def player(chromium, address):
    """Someone at the page, with animations off. The test fails if the page reports an error."""
    with chromium.new_context(
        viewport={"width": 1360, "height": 820}, reduced_motion="reduce", base_url=address
    ) as context:
        player = Player(context.new_page())
        yield player
        assert not player.errors
