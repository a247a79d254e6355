"""Loads or compiles the geometry while the server is already answering, and tells the pages how that stands."""

import sys
from collections.abc import Callable
from typing import Literal

from wartable.armies.loading import bundled, bundled_army
from wartable.battles.battle import Battle

Stage = Literal["loading", "compiling", "ready"]

SWITCH_SECONDS = 0.0005
"""How long the compiler may keep a request waiting each time that it reads a file or the database."""


class WarmUp:
    """A process has one compiler, and so one of these."""

    def __init__(self) -> None:
        self._is_running = False
        self._has_compiled = False
        self._kernels_in_hand = 0

    @property
    def stage(self) -> Stage:
        if self._kernels_in_hand or (self._is_running and self._has_compiled):
            return "compiling"
        return "loading" if self._is_running else "ready"

    def run(self, work: Callable[[], object]) -> None:
        usual = sys.getswitchinterval()
        self._is_running = True
        self._has_compiled = False
        sys.setswitchinterval(SWITCH_SECONDS)
        try:
            self._follow_the_compiler()
            work()
        finally:
            sys.setswitchinterval(usual)
            self._is_running = False

    def _count(self, kernels: int) -> None:
        self._has_compiled = True
        self._kernels_in_hand += kernels

    def _follow_the_compiler(self) -> None:
        """Listens for good, since a later battle may need another kernel. Loading from the cache makes no event."""
        from numba.core import event  # slow to import, and the first page should not wait for it

        count = self._count

        class Counter(event.Listener):  # type: ignore[misc]
            def on_start(self, _: object) -> None:
                count(1)

            def on_end(self, _: object) -> None:
                count(-1)

        event.register("numba:compile", Counter())


WARM_UP = WarmUp()


def fight_a_battle() -> None:
    """One battle calls nearly every kernel."""
    army = bundled_army(next(iter(bundled())))
    Battle(army, army, seats=("tactician", "drill"), seed=0)
