"""Runs the web app on a socket."""

import socket
import threading
import webbrowser
from collections.abc import Sequence
from pathlib import Path

import uvicorn
from platformdirs import user_data_path

from wartable.errors import SetupError
from wartable.web import addresses, claim, warm_up
from wartable.web.app import create_app
from wartable.web.guard import LOOPBACK_NAMES, Guard

LARGEST_MESSAGE = 1024
"""In bytes, on a WebSocket. A client has nothing to say there."""


def run(host: str, ports: Sequence[int], data: Path | None, *, open_browser: bool) -> None:
    """Serve on the first of `ports` that is free, until interrupted; or open the server that has the folder."""
    folder = data or user_data_path("wartable", appauthor=False)
    with claim.claimed(folder) as running:
        if running is None:
            _serve(host, ports, folder, open_browser=open_browser)
            return
    print(f"Wartable is already running on this data folder, at {running}")
    print("For another --host or --port, stop that one first. For a second Wartable, give another --data.")
    if open_browser:
        webbrowser.open(running)


def _serve(host: str, ports: Sequence[int], folder: Path, *, open_browser: bool) -> None:
    guard = Guard(loopback_only=host in LOOPBACK_NAMES, address=addresses.for_guests(host))
    app = create_app(folder, guard)
    with _listen(host, ports) as listener:
        shown = "localhost" if host in addresses.EVERY_ADDRESS else addresses.in_url(host)
        port = listener.getsockname()[1]
        address = f"http://{shown}:{port}/"
        print(f"Wartable is at {address} (Ctrl+C stops it)", flush=True)
        if not guard.loopback_only:
            address += f"host/{guard.host_key}"
            print(f"On a phone of your own, open http://{guard.address}:{port}/host/{guard.host_key}")
            print("Keep that link to yourself. A friend gets theirs from the battle, and reaches no more.", flush=True)
        claim.publish(folder, address)
        threading.Thread(target=warm_up.WARM_UP.run, args=(warm_up.fight_a_battle,), daemon=True).start()
        if open_browser:
            threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()
        uvicorn.Server(
            uvicorn.Config(
                app, ws_max_size=LARGEST_MESSAGE, proxy_headers=False, timeout_graceful_shutdown=3, log_level="warning"
            )
        ).run([listener])


def _listen(host: str, ports: Sequence[int]) -> socket.socket:
    failure = None
    for port in ports:
        try:
            return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
        except OSError as error:
            failure = error.strerror
    raise SetupError(f"Wartable cannot listen on {host}, port {ports[0]}: {failure}. Try another --host or --port.")
