"""Ctrl+C during a long run."""

import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress


@contextmanager
def until_interrupted() -> Iterator[threading.Event]:
    """The first Ctrl+C leaves the block quietly. Later ones are ignored, since a pool that is cut off in closing hangs.

    Compiled code turns an interrupt into another error, so a block that survives errors must watch the event too.
    """
    pressed = threading.Event()

    def interrupt(*_: object) -> None:
        if not pressed.is_set():
            pressed.set()
            raise KeyboardInterrupt

    on_main_thread = threading.current_thread() is threading.main_thread()
    ours = on_main_thread and signal.getsignal(signal.SIGINT) is signal.default_int_handler
    try:
        with suppress(KeyboardInterrupt):
            if ours:
                signal.signal(signal.SIGINT, interrupt)
            yield pressed
    finally:
        if ours:
            signal.signal(signal.SIGINT, signal.default_int_handler)
