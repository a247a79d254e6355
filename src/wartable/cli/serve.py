"""`wartable serve`: the table in the browser."""

from pathlib import Path
from typing import Annotated

import typer

USUAL_PORT = 8642


def serve(
    host: Annotated[str, typer.Option(help="The address to listen on.")] = "127.0.0.1",
    port: Annotated[
        int | None, typer.Option(min=0, max=65535, help=f"By default {USUAL_PORT}, or any free one.")
    ] = None,
    data: Annotated[Path | None, typer.Option(metavar="DIR", help="Where the library is kept.")] = None,
    no_browser: Annotated[bool, typer.Option("--no-browser", help="Do not open the page.")] = False,
) -> None:
    """Serve the table, and open it in your browser."""
    from wartable.web.server import run  # slow to import, and no other command needs it

    run(host, (USUAL_PORT, 0) if port is None else (port,), data, open_browser=not no_browser)
