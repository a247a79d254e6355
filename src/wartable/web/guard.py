"""Who may ask for what. The host may do anything; a guest reaches only the battle or result that their link names."""

import re
import secrets
from socket import gethostname
from typing import Any
from urllib.parse import urlsplit

from litestar.connection import ASGIConnection
from litestar.exceptions import PermissionDeniedException
from litestar.handlers import BaseRouteHandler

LOOPBACK_NAMES = ("localhost", "127.0.0.1", "::1")
COOKIE = "wartable-host"

_FOR_GUESTS = re.compile(r"/(static|host|battles|api/battles|odds|runs)/.+|/api/odds/\w+(/rules)?|/api/warm-up")

Connection = ASGIConnection[Any, Any, Any, Any]


class Guard:
    """The host is whoever is at this machine, or has opened the link with the `host_key`.

    Guests reach this machine by its `address`, which is empty if they cannot.
    """

    def __init__(self, *, loopback_only: bool, address: str = "") -> None:
        self.loopback_only = loopback_only
        self.address = "" if loopback_only else address or gethostname()
        self.host_key = secrets.token_hex(16)

    async def __call__(self, connection: Connection, _: BaseRouteHandler) -> None:
        """Also keeps other web sites from driving this server through the player's browser."""
        host = connection.headers.get("host", "")
        origin = connection.headers.get("origin")
        if self.loopback_only and _hostname(host) not in LOOPBACK_NAMES:
            raise PermissionDeniedException("This server answers only to localhost.")
        if origin is not None and origin.partition("://")[2] != host:
            raise PermissionDeniedException("This server answers only to its own pages.")
        if not self.is_host(connection) and not _FOR_GUESTS.fullmatch(connection.scope["path"]):
            raise PermissionDeniedException("Guests come by a link to a battle or a result. Ask the host for yours.")

    def is_host(self, connection: Connection) -> bool:
        headers = connection.headers
        client = connection.client
        relayed = "x-forwarded-for" in headers or "forwarded" in headers
        here = self.loopback_only or (client is not None and client.host in LOOPBACK_NAMES)
        local = here and not relayed and _hostname(headers.get("host", "")) in LOOPBACK_NAMES
        return local or self.is_key(connection.cookies.get(COOKIE, ""))

    def is_key(self, text: str) -> bool:
        return secrets.compare_digest(text.encode(errors="replace"), self.host_key.encode())


def _hostname(host: str) -> str | None:
    try:
        return urlsplit(f"//{host}").hostname
    except ValueError:
        return None
