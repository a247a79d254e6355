"""Puts the routes together, with the guards and the error pages."""

import logging
from typing import Any
from urllib.parse import urlsplit

from litestar import Litestar, MediaType, Request, Response
from litestar.di import Provide
from litestar.exceptions import HTTPException, PermissionDeniedException

from wartable.errors import SaveError, WartableError
from wartable.web import armies, inspection, odds, packs, simulation
from wartable.web.api import API, StalePositionError
from wartable.web.pages import PAGES, render
from wartable.web.store import Store, UnknownBattleError

LARGEST_BODY = 2_000_000
LOOPBACK_NAMES = ("localhost", "127.0.0.1", "::1")

_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; frame-ancestors 'none'; base-uri 'none'; form-action 'self'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
}
_STATUSES = {UnknownBattleError: 404, StalePositionError: 409, SaveError: 500}

AnyRequest = Request[Any, Any, Any]


def create_app(store: Store, *, loopback_only: bool = True) -> Litestar:
    async def refuse_foreigners(request: AnyRequest) -> None:
        """Keeps other web sites from driving this server through the player's browser."""
        host, origin = request.headers.get("host", ""), request.headers.get("origin")
        if loopback_only and _hostname(host) not in LOOPBACK_NAMES:
            raise PermissionDeniedException("This server answers only to localhost.")
        if origin is not None and origin.partition("://")[2] != host:
            raise PermissionDeniedException("This server answers only to its own pages.")

    return Litestar(
        route_handlers=[
            API,
            *PAGES,
            *armies.ROUTES,
            *inspection.ROUTES,
            *odds.ROUTES,
            *packs.ROUTES,
            *simulation.ROUTES,
        ],
        dependencies={"store": Provide(lambda: store, sync_to_thread=False)},
        before_request=refuse_foreigners,
        exception_handlers={Exception: _explain},
        response_headers=_HEADERS,
        request_max_body_size=LARGEST_BODY,
        openapi_config=None,
        logging_config=None,
    )


def _hostname(host: str) -> str | None:
    try:
        return urlsplit(f"//{host}").hostname
    except ValueError:
        return None


def _explain(request: AnyRequest, error: Exception) -> Response[Any]:
    if isinstance(error, WartableError):
        status, message = _STATUSES.get(type(error), 400), str(error)
    elif isinstance(error, HTTPException):
        details = [f"{e.get('key')}: {e.get('message')}" for e in error.extra] if isinstance(error.extra, list) else []
        status, message = error.status_code, "; ".join(details) or error.detail
    else:
        logging.getLogger("uvicorn.error").error("A request failed", exc_info=error)
        status, message = 500, "Wartable went wrong. The battle is as it was before this request."
    if request.scope["path"].startswith("/api/"):
        return Response({"error": message}, status_code=status, headers=_HEADERS)
    return Response(
        render("error.html", message=message), status_code=status, media_type=MediaType.HTML, headers=_HEADERS
    )
