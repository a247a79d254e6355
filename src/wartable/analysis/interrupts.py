"""Ctrl+C during a long run."""

import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager


class Interrupt:
    """The first press raises `KeyboardInterrupt`. Later ones are ignored: a pool cut off in closing hangs."""

    def __init__(self) -> None:
        self.pressed = self._held = False

    def press(self, *_: object) -> None:
        if not self.pressed:
            self.pressed = True
            if not self._held:
                raise KeyboardInterrupt

    @contextmanager
    def held(self) -> Iterator[None]:
        """A press takes effect only at the end of this block."""
        self._held = True
        try:
            yield
        finally:
            self._held = False
        if self.pressed:
            raise KeyboardInterrupt


@contextmanager
def until_interrupted() -> Iterator[Interrupt]:
    """Ctrl+C leaves the block quietly.

    Compiled code and locks can turn a press into another error, so a block that survives errors must watch `pressed`.
    """
    interrupt = Interrupt()
    on_main_thread = threading.current_thread() is threading.main_thread()
    ours = on_main_thread and signal.getsignal(signal.SIGINT) is signal.default_int_handler
    try:
        if ours:
            signal.signal(signal.SIGINT, interrupt.press)
        yield interrupt
    except KeyboardInterrupt:
        pass
    except Exception:
        if not interrupt.pressed:
            raise
    finally:
        if ours:
            signal.signal(signal.SIGINT, signal.default_int_handler)


@contextmanager
def held_back() -> Iterator[None]:
    """Ctrl+C raises `KeyboardInterrupt` only once the block has ended."""
    with until_interrupted() as interrupt, interrupt.held():
        yield
    if interrupt.pressed:
        raise KeyboardInterrupt
