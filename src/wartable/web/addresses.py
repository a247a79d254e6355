"""How a guest's device can reach this computer."""

import socket
import sys
from ipaddress import IPv4Address
from pathlib import Path

import psutil

EVERY_ADDRESS = ("0.0.0.0", "::")


def for_guests(host: str) -> str:
    """What goes in a guest's link when the server listens on `host`.

    A number is better than this computer's name, which most phones cannot look up.
    """
    if host not in EVERY_ADDRESS:
        return in_url(host)
    reachable = [address for address in _own_addresses() if not address.is_loopback and not address.is_link_local]
    return str(max(reachable, key=_like_a_home_network)) if reachable and host == "0.0.0.0" else socket.gethostname()


def _own_addresses() -> list[IPv4Address]:
    """Those of the network adapters. Looking up this computer's name would give only a loopback address on Debian."""
    try:
        adapters = psutil.net_if_addrs()
        unplugged = {name for name, status in psutil.net_if_stats().items() if not status.isup}
    except OSError:
        return []
    entries = [entry for name in adapters if name not in unplugged for entry in adapters[name]]
    return [IPv4Address(entry.address) for entry in entries if entry.family == socket.AF_INET]


def _like_a_home_network(address: IPv4Address) -> tuple[bool, bool]:
    """An address that ends in 1 is usually on a network that this computer runs for its virtual machines."""
    return not str(address).endswith(".1"), str(address).startswith("192.168.")


def in_url(host: str) -> str:
    return f"[{host}]" if ":" in host else host


def command_for_guests() -> str:
    """What to type so that guests can come. Someone who starts with run.py has no `wartable` on their path."""
    program = "wartable"
    if (Path(sys.prefix).parent / "run.py").is_file():
        program = "py run.py" if sys.platform == "win32" else "python3 run.py"
    return f"{program} serve --host 0.0.0.0"
