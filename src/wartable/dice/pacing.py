"""Refuses a calculation that would take too long, by timing a sample of its steps.

Outside `limited`, as in play, nothing is timed or refused.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from itertools import accumulate
from time import thread_time
from typing import TypeVar

from wartable.errors import SetupError

Step = TypeVar("Step")

SAMPLE_SECONDS = 0.2
WARM_UP_SECONDS = 0.1
WARM_UP_COST = 8
"""The first steps fill caches, so they may be this many times as slow as the rest."""
HASTY_SECONDS = 0.4
"""An estimate made this early in a question may be twice too high."""
DECIDED_SECONDS = 1.7
"""A refusal should come before this. After it, someone has waited, and the work is given the benefit of the doubt."""
ERROR = 0.3
"""The share by which the work that is left may be misjudged, or the machine's speed may drift."""


class TooMuchWorkError(SetupError):
    """A question that would take longer than it is allowed."""


@dataclass
class _Allowance:
    """All the work since `repeat_began`, up to the end of the step in hand, is to be done `repeats` times over."""

    seconds: float
    advice: str
    started: float
    repeats: float = 1
    repeat_began: float = 0.0

    def check(self, now: float, ends: float) -> None:
        """Early on, the work must fit even if it was underrated. Later, it is refused only if it cannot fit."""
        spent = now - self.started
        left = ends - now
        if spent < DECIDED_SECONDS:
            fits = spent + left * (1 + ERROR) <= self.seconds * (1 + (HASTY_SECONDS / spent) ** 2)
        else:
            fits = spent + left * (1 - ERROR) <= self.seconds
        if not fits:
            raise TooMuchWorkError(
                f"That question needs {spent + left:,.0f} seconds of work or more, and odds must be sure to take"
                f" under {self.seconds:.0f}. {self.advice}"
            )


_allowance: ContextVar[_Allowance | None] = ContextVar("allowance", default=None)


@contextmanager
def limited(seconds: float, advice: str) -> Iterator[None]:
    """The seconds are this thread's time on a core, so other programs do not use them up."""
    token = _allowance.set(_Allowance(seconds, advice, thread_time()))
    try:
        yield
    finally:
        _allowance.reset(token)


def paced(
    steps: Sequence[Step], *, shrinking: bool = False, growing: bool = False, sizes: Sequence[float] | None = None
) -> Iterator[Step]:
    """The steps, unless their pace shows that they would end too late.

    `shrinking` steps cost less and less, down to nothing. `growing` steps are each no lighter than the last, so one
    that is slow can be refused, on behalf of all the rest, before it ends. So can steps with `sizes`, which are roughly
    in proportion to their costs. Those must come in an order in which the first few are a fair sample.
    """
    allowance = _allowance.get()
    if allowance is None or len(steps) < 2:
        yield from steps
        return
    repeats = allowance.repeats
    repeat_began = allowance.repeat_began
    count = len(steps)
    sums = list(accumulate(sizes, initial=0.0)) if sizes else None

    def work_left(done: int) -> float:
        return sums[-1] - sums[done] if sums else (count - done) ** (2 if shrinking else 1)

    began = sampled = since = thread_time()
    left_since = work_left(0)
    is_warm = False
    for done, step in enumerate(steps):
        now = thread_time()
        if done and now - sampled > (SAMPLE_SECONDS if is_warm else WARM_UP_SECONDS):
            left = work_left(done)
            pace = (now - since) / (left_since - left) / (1 if is_warm else WARM_UP_COST)
            # What came before these steps must be repeated too.
            allowance.check(now, repeat_began + (now - repeat_began + pace * left) * repeats)
            # Growing steps go by the latest sample, and others by all since the warm-up.
            if growing or not is_warm:
                since = now
                left_since = left
            sampled = now
            is_warm = True
        if growing:
            allowance.repeats = repeats * (count - done)
            allowance.repeat_began = now
        elif sums:
            allowance.repeats = repeats * min(sums[-1] / sums[done + 1], count / (done + 1))
            allowance.repeat_began = began
        yield step
    allowance.repeats = repeats
    allowance.repeat_began = repeat_began
