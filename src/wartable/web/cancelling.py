"""Heavy work for a request. It is done in another process, and given up when the connection closes."""

import asyncio
import threading
from collections.abc import Callable
from typing import Any, TypeVar

from litestar import Request

from wartable.analysis.processes import Processes
from wartable.analysis.workers import every_core

Result = TypeVar("Result")

PROCESSES = Processes(min(4, every_core()))


async def while_connected(request: Request[Any, Any, Any], work: Callable[[threading.Event], Result]) -> Result:
    """The work is told when nobody waits for it any more."""
    cancelled = threading.Event()

    async def listen() -> None:
        while (await request.receive())["type"] != "http.disconnect":
            pass
        cancelled.set()

    listening = asyncio.create_task(listen())
    try:
        return await asyncio.to_thread(work, cancelled)
    finally:
        cancelled.set()
        listening.cancel()
