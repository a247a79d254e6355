"""Where the faces come from: the system, a seed, or a script."""

import hashlib
import secrets
import struct
from collections import deque
from collections.abc import Iterable
from typing import Protocol

Occasion = tuple[int, ...]
"""Numbers that tell one handful of a battle from every other."""


class DiceSource(Protocol):
    def faces(self, count: int, sides: int, occasion: Occasion) -> tuple[int, ...]: ...


class SystemDice:
    """The operating system's random source. There is no seed to leak."""

    def faces(self, count: int, sides: int, occasion: Occasion) -> tuple[int, ...]:
        return tuple(secrets.randbelow(sides) + 1 for _ in range(count))


class SeededDice:
    """Faces hashed from the seed and the occasion.

    It keeps no state, so a reloaded battle rolls what it would have rolled, on any platform.
    """

    def __init__(self, seed: int) -> None:
        self.seed = seed

    def faces(self, count: int, sides: int, occasion: Occasion) -> tuple[int, ...]:
        digest = hashlib.shake_128(repr((self.seed, occasion)).encode("ascii")).digest(8 * count)
        return tuple([number % sides + 1 for number in struct.unpack(f"<{count}Q", digest)])


class ScriptedDice:
    """Faces fixed in advance, for tests."""

    def __init__(self, script: Iterable[int]) -> None:
        self.left = deque(script)

    def faces(self, count: int, sides: int, occasion: Occasion) -> tuple[int, ...]:
        if count > len(self.left):
            raise LookupError(f"{count} dice are rolled, but the script has only {list(self.left)} left")
        return tuple(self.left.popleft() for _ in range(count))


def source_for(seed: int | None) -> DiceSource:
    return SystemDice() if seed is None else SeededDice(seed)
