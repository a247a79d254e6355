"""A cache for things that are told apart by identity."""

from collections.abc import Callable, Hashable
from functools import lru_cache, wraps
from threading import Lock
from typing import Any, TypeVar, cast
from weakref import WeakValueDictionary

Maker = TypeVar("Maker", bound=Callable[..., Any])

REMEMBERED = 4096


def shared(make: Maker) -> Maker:
    """Equal arguments give the same object, for as long as anything holds it.

    A plain cache makes a second one when it has forgotten the first, or when two threads ask at once. Models that are
    alike would then roll apart, and a seed would give another battle.
    """
    living: WeakValueDictionary[Hashable, Any] = WeakValueDictionary()
    lock = Lock()

    @lru_cache(REMEMBERED)
    @wraps(make)
    def one(*given: Hashable, **named: Hashable) -> Any:
        made = make(*given, **named)
        with lock:
            return living.setdefault((given, *named.items()), made)

    return cast(Maker, one)
