"""Servers for tests: the app in this process, or the real command in another."""

import re
import subprocess
import sys
from contextlib import contextmanager

from litestar.testing import TestClient

from wartable.web.app import create_app, services
from wartable.web.guard import Guard

NEW = {"red": {"bundled": "highmark-750"}, "blue": {"bundled": "gloamwood-750"}, "seats": ["human", "human"]}

_idle_apps = []


@contextmanager
def serve(folder, guard=None, address="http://127.0.0.1"):
    """Registering the routes takes longer than most tests, so an app that is idle is used again, with new services."""
    guard = guard or Guard(loopback_only=True)
    if _idle_apps:
        app = _idle_apps.pop()
        app.state.update(services(folder, guard))
    else:
        app = create_app(folder, guard)
    with TestClient(app, base_url=address) as client:
        yield client
    _idle_apps.append(app)


def start(client, **changes):
    """The route of a new battle."""
    return f"/api/battles/{client.post('/api/battles', json=NEW | changes).json()['key']}"


def command(folder, port=0, host="127.0.0.1"):
    flags = ["--host", host, "--port", str(port), "--no-browser", "--data", folder]
    return [sys.executable, "-m", "wartable", "serve", *flags]


@contextmanager
def running(folder, port=0, host="127.0.0.1", **process):
    """Gives the server's address. It is killed outright when the block ends."""
    with subprocess.Popen(command(folder, port, host), stdout=subprocess.PIPE, text=True, **process) as server:
        try:
            yield re.search(r"http://\S+", server.stdout.readline())[0]
        finally:
            server.kill()
