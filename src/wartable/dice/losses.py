"""How wounds land on a line of figures, rolled or solved."""

from bisect import bisect_right
from collections.abc import Callable, Iterable
from functools import lru_cache
from itertools import accumulate, pairwise

import numpy as np
from msgspec import Struct

from wartable.dice.mechanic import Mechanic
from wartable.dice.pacing import paced
from wartable.dice.roller import Rolled
from wartable.dice.solver import NOTHING, Chances, capped, solve, together


class Blows(Struct, frozen=True, cache_hash=True):
    """One weapon's dice.

    With no `each`, the mechanic's result is wounds, which pass from one figure to the next. Otherwise it is a number
    of blows: each does `each` wounds to a single figure, and what that figure cannot take is wasted.

    Where the last of a unit defends differently, the `last` blows are rolled once it is down to so many wounds.
    """

    mechanic: Mechanic
    each: Mechanic | None = None
    last: "tuple[int, Blows] | None" = None

    def against(self, wounds_left: int) -> "Blows":
        return self.last[1] if self.last and wounds_left <= self.last[0] else self


class Track(Struct, frozen=True, cache_hash=True):
    """The wounds that a unit can lose, in the order it loses them. A figure falls at each of the `ends`."""

    ends: tuple[int, ...]

    @classmethod
    def of(cls, wounds_left: Iterable[int]) -> "Track":
        return cls(tuple(accumulate(wounds_left)))

    @property
    def total(self) -> int:
        return self.ends[-1] if self.ends else 0

    def kills(self, lost: int) -> int:
        return bisect_right(self.ends, lost)

    def after(self, lost: int) -> "Track":
        """What is left to lose."""
        return Track(tuple(end - lost for end in self.ends if end > lost))

    def left(self, lost: int, order: Iterable[int]) -> dict[int, int]:
        """The wounds of each figure that still stands, by its number. `order` gives the numbers in order of loss."""
        spans = zip(order, pairwise((0, *self.ends)), strict=True)
        return dict(sorted((figure, end - max(start, lost)) for figure, (start, end) in spans if end > lost))

    def after_blow(self, lost: int, wounds: int) -> int:
        """Wounds lost once a blow has fallen on the next figure alone."""
        return lost if lost >= self.total else min(lost + wounds, self.ends[self.kills(lost)])

    def kill_chances(self, losses: Chances) -> Chances:
        return np.bincount(np.searchsorted(self.ends, np.arange(len(losses)), "right"), losses).astype(np.float64)


def roll_losses(track: Track, lost: int, blows: Blows, roll: Callable[[Mechanic], Rolled]) -> tuple[int, list[Rolled]]:
    """Wounds lost in all, once `blows` are added to those already `lost`, and every roll that it took."""
    blows = blows.against(track.total - lost)
    rolls = [roll(blows.mechanic)]
    if blows.each is None:
        return min(lost + rolls[0].result, track.total), rolls
    for _ in range(rolls[0].result):
        if lost < track.total:
            rolls.append(roll(blows.each))
            lost = track.after_blow(lost, rolls[-1].result)
    return lost, rolls


@lru_cache(maxsize=8192)
def solve_losses(track: Track, attack: tuple[Blows, ...]) -> Chances:
    """The chance of each number of wounds lost to all the blows in turn. The array is shared: do not change it."""
    losses = NOTHING
    for blows in attack:
        losses = after_blows(track, losses, blows)
    return losses


def after_blows(track: Track, losses: Chances, blows: Blows) -> Chances:
    """The chances of the wounds lost in all, from those of the `losses` so far."""
    if blows.last and len(losses) > (turn := max(0, track.total - blows.last[0])):
        late = after_blows(track, losses * (np.arange(len(losses)) >= turn), blows.last[1])
        early = after_blows(track, losses[:turn], blows) if turn else 0 * NOTHING
        size = max(len(early), len(late))
        return np.pad(early, (0, size - len(early))) + np.pad(late, (0, size - len(late)))
    if blows.each is None:
        return capped(together(losses, solve(blows.mechanic)), track.total)
    return _after_single_blows(track, losses, solve(blows.mechanic), solve(blows.each))


def _after_single_blows(track: Track, losses: Chances, counts: Chances, sizes: Chances) -> Chances:
    size = min(track.total, len(losses) - 1 + (len(counts) - 1) * (len(sizes) - 1)) + 1
    lost = np.arange(size)
    next_end = np.array([*track.ends, track.total])[np.searchsorted(track.ends, lost, "right")]
    landing = np.minimum(lost[:, None] + np.arange(len(sizes)), np.minimum(next_end, size - 1)[:, None]).ravel()
    losses = np.pad(losses, (0, size - len(losses)))
    result: Chances = counts[0] * losses
    for chance in paced(counts[1:].tolist()):
        losses = np.bincount(landing, weights=np.outer(losses, sizes).ravel(), minlength=size).astype(np.float64)
        result += chance * losses
    return result[: np.flatnonzero(result).max(initial=0) + 1]
