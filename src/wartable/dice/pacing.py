"""Refuses a sum that would take too long, by timing a sample of its steps.

Outside `limited`, as in play, nothing is timed or refused.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from time import thread_time
from typing import TypeVar

from wartable.errors import SetupError

Step = TypeVar("Step")

SAMPLE_SECONDS = 0.4


class TooMuchWorkError(SetupError):
    """A question that would take longer than it is allowed."""


@dataclass
class _Allowance:
    """`repeats` is how many sums are still to do that are no lighter than the one in hand, which is one of them.

    That one began at `repeat_began`.
    """

    seconds: float
    advice: str
    started: float
    repeats: int = 1
    repeat_began: float = 0.0

    def check(self, ends: float, doubt: float) -> None:
        """`doubt` is the share by which the estimate may be too high."""
        if (needed := ends - self.started) > self.seconds * (1 + doubt):
            raise TooMuchWorkError(
                f"That question needs {needed:,.0f} seconds of work or more, and odds must take under"
                f" {self.seconds:.0f}. {self.advice}"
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


def paced(steps: Sequence[Step], *, shrinking: bool = False, growing: bool = False) -> Iterator[Step]:
    """The steps, unless the pace of the latest sample shows that they would end too late.

    `shrinking` steps cost less and less, down to nothing. `growing` steps are each no lighter than the last, so one
    that is slow can be refused, on behalf of all the rest, before it ends.
    """
    allowance = _allowance.get()
    if allowance is None or len(steps) < 2:
        yield from steps
        return
    repeats = allowance.repeats
    repeat_began = allowance.repeat_began
    power = 2 if shrinking else 1
    began = sampled = thread_time()
    left_before = len(steps) ** power
    for done, step in enumerate(steps):
        now = thread_time()
        if done and now - sampled > SAMPLE_SECONDS:
            left = (len(steps) - done) ** power
            # What came before these steps must be repeated too.
            seconds = now - repeat_began + (now - sampled) * left / (left_before - left)
            # The first steps fill caches, so an early estimate counts for less.
            allowance.check(repeat_began + seconds * repeats, doubt=(SAMPLE_SECONDS / (now - began)) ** 2)
            sampled = now
            left_before = left
        allowance.repeats = repeats * (len(steps) - done) if growing else repeats
        allowance.repeat_began = now if growing else repeat_began
        yield step
    allowance.repeats = repeats
    allowance.repeat_began = repeat_began
