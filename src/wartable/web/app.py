"""Puts the routes together, with the guard and the error pages."""

import logging
from importlib.metadata import version
from pathlib import Path
from typing import Any

from litestar import Litestar, MediaType, Request, Response
from litestar.datastructures import MutableScopeHeaders, State
from litestar.di import Provide
from litestar.exceptions import HTTPException
from litestar.handlers import BaseRouteHandler
from litestar.openapi import OpenAPIConfig
from litestar.openapi.plugins import JsonRenderPlugin
from litestar.params import FromPath
from litestar.types import Message, Scope

from wartable.errors import WartableError
from wartable.web.database import Database, NotHereError, StoreError
from wartable.web.guard import Connection, Guard
from wartable.web.library import Library, OutdatedError
from wartable.web.pages import PAGES, render
from wartable.web.routes import (
    armies,
    books,
    coach,
    guide,
    house_rules,
    missions,
    odds,
    packs,
    play,
    rules,
    simulation,
    starting,
)
from wartable.web.routes import library as library_routes
from wartable.web.routes import tables as table_routes
from wartable.web.runs import Runs
from wartable.web.seats import NotYourSeatError, Seat, StalePositionError
from wartable.web.shelf import Shelf
from wartable.web.store import Store
from wartable.web.tables import Tables

LARGEST_BODY = 2_000_000

_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; frame-ancestors 'none'; base-uri 'none'; form-action 'self'",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
    "Referrer-Policy": "same-origin",
}
_STATUSES = {NotYourSeatError: 403, NotHereError: 404, StalePositionError: 409, OutdatedError: 409, StoreError: 507}


def services(folder: Path, guard: Guard) -> dict[str, Any]:
    """What the routes work with, each under the name of the argument that asks for it."""
    library = Library(Database(folder))
    store = Store(library)
    tables = Tables(library)
    shelf = Shelf(library)
    runs = Runs(library)
    return {
        "library": library,
        "store": store,
        "tables": tables,
        "shelf": shelf,
        "runs": runs,
        "sections": {section.kind: section for section in (store, tables, *shelf.sections, runs)},
        "guard": guard,
    }


def create_app(folder: Path, guard: Guard) -> Litestar:
    """Its `state` holds its `services`, and is all that ties it to the folder."""
    state = State(services(folder, guard))
    routes = (
        starting,
        table_routes,
        play,
        coach,
        guide,
        library_routes,
        rules,
        armies,
        books,
        odds,
        simulation,
        missions,
        packs,
        house_rules,
    )

    def service(name: str) -> Provide:
        return Provide(lambda: state[name], sync_to_thread=False)

    def seat(key: FromPath[str], scope: Scope) -> Seat:
        return Seat(state.store, state.store.ticket(key), state.guard.is_host(Connection(scope)))

    async def admit(connection: Connection, handler: BaseRouteHandler) -> None:
        await state.guard(connection, handler)

    def close() -> None:
        state.runs.stop()
        state.library.database.close()

    return Litestar(
        route_handlers=[*PAGES, *(each.ROUTER for each in routes)],
        state=state,
        dependencies={name: service(name) for name in state} | {"seat": Provide(seat, sync_to_thread=True)},
        guards=[admit],
        before_send=[_add_headers],
        on_shutdown=[close],
        exception_handlers={Exception: _explain},
        request_max_body_size=LARGEST_BODY,
        openapi_config=OpenAPIConfig(
            "Wartable",
            version("wartable"),
            path="/api",
            render_plugins=[JsonRenderPlugin()],
            use_handler_docstrings=True,
        ),
        logging_config=None,
    )


async def _add_headers(message: Message, _: Scope) -> None:
    if message["type"] == "http.response.start":
        headers = MutableScopeHeaders.from_message(message)
        for name, value in _HEADERS.items():
            headers.setdefault(name, value)


def _explain(request: Request[Any, Any, Any], error: Exception) -> Response[Any]:
    if isinstance(error, WartableError):
        status = _STATUSES.get(type(error), 400)
        message = str(error)
    elif isinstance(error, HTTPException) and error.status_code == 413:
        limit = request.route_handler.resolve_request_max_body_size() or LARGEST_BODY
        status = 413
        message = f"That is too big to send: this request takes at most {limit / 1e6:g} MB."
    elif isinstance(error, HTTPException):
        details = [f"{e.get('key')}: {e.get('message')}" for e in error.extra] if isinstance(error.extra, list) else []
        status = error.status_code
        message = "; ".join(details) or error.detail
    elif isinstance(error, RecursionError | UnicodeError):
        status = 400
        message = "The request is nested too deeply, or is not valid text."
    else:
        logging.getLogger("uvicorn.error").error("A request failed", exc_info=error)
        status = 500
        message = "Wartable went wrong. Everything is as it was before this request."
    if request.scope["path"].startswith("/api/"):
        return Response({"error": message}, status_code=status)
    page = render("error.html", message=message, is_host=request.app.state.guard.is_host(request))
    return Response(page, status_code=status, media_type=MediaType.HTML)
