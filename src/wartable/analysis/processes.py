"""Processes that work for a server: one call at a time, until it is cancelled or the server is gone."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar

from wartable.errors import SetupError, WartableError

Result = TypeVar("Result")

POLL_SECONDS = 0.25
"""A cancelled call that ends within this keeps its process, which takes a second to replace."""


class CancelledError(WartableError):
    """Work that nobody waits for any more."""


class Processes:
    """Up to `most` processes, which are started when they are first needed, and kept for the next call."""

    def __init__(self, most: int) -> None:
        self._places = threading.Semaphore(most)
        self._idle: list[_Process] = []

    def call(self, work: Callable[[], Result], cancelled: threading.Event) -> Result:
        """`work` must be picklable."""

        def check() -> None:
            if cancelled.is_set():
                raise CancelledError("It was cancelled.")

        with self._places:
            check()
            process = self._take()
            try:
                process.pipe.send(work)
                while not process.pipe.poll(POLL_SECONDS):
                    check()
                result: Result | Exception = process.pipe.recv()
            except (EOFError, OSError):
                process.kill()
                raise SetupError("The work was cut short: Wartable is stopping, or memory ran out.") from None
            except BaseException:
                process.kill()
                raise
            self._idle.append(process)
        if isinstance(result, Exception):
            raise result
        return result

    def _take(self) -> "_Process":
        with suppress(IndexError):
            while not (process := self._idle.pop()).process.is_alive():
                process.kill()
            return process
        return _Process()


class _Process:
    def __init__(self) -> None:
        context = multiprocessing.get_context("spawn")
        self.pipe, theirs = context.Pipe()
        self.process = context.Process(target=_serve, args=(theirs,), daemon=True)
        self.process.start()
        theirs.close()

    def kill(self) -> None:
        self.process.kill()
        self.process.join()
        self.pipe.close()


def _serve(pipe: Any) -> None:
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Ctrl+C ends it at once, and with no traceback
    threading.Thread(target=_die_with_parent, daemon=True).start()
    with suppress(EOFError, OSError):
        while True:
            work = pipe.recv()
            try:
                result = work()
            except Exception as error:
                result = error
            pipe.send(result)


def _die_with_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent is not None
    parent.join()
    os._exit(1)
