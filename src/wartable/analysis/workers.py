"""Spreads numbered jobs over this process, a pool of processes or a Dask cluster. Results come in order."""

import atexit
import gc
import multiprocessing
import os
import pickle
import signal
import threading
import time
from collections import deque
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future, ProcessPoolExecutor, wait
from contextlib import ExitStack, contextmanager
from functools import cached_property, lru_cache
from multiprocessing import connection
from typing import Any, TypeVar

from wartable.analysis.clusters import cluster_at
from wartable.errors import SetupError

Outcome = TypeVar("Outcome")

MOST_JOBS = 61
"""Windows allows no more in one pool."""
FEW = 8
"""Up to this many jobs are done here, since they would be over before a worker had started."""
POOL_BATCH = 2
CLUSTER_BATCH = 8
AHEAD = 32
"""At most this many jobs for each worker are under way or waiting to be read, which keeps memory flat."""
POLL_SECONDS = 0.5
GRACE_SECONDS = 1
"""How long a worker may go on with a battle that nobody will read."""


def every_core() -> int:
    return min(os.cpu_count() or 1, MOST_JOBS)


def in_order(
    job: Callable[[int], Outcome],
    count: int,
    jobs: int = 1,
    cluster: str | None = None,
    stop: threading.Event | None = None,
) -> Generator[Outcome, None, None]:
    """`job(1)` to `job(count)`, by workers that are hired for this alone."""
    with Crew(jobs, cluster, stop) as crew:
        yield from crew.in_order(job, count)


class Crew(ExitStack):
    """Workers that stay for one job after another. They are hired when they are first needed.

    A worker takes seconds to start, so this process is one of the `jobs`, unless it is a server with pages to answer.
    With a `stop`, even a few go to a worker, so that nothing more need be waited for once it is set.
    """

    def __init__(self, jobs: int = 1, cluster: str | None = None, stop: threading.Event | None = None) -> None:
        if not 1 <= jobs <= MOST_JOBS:
            raise SetupError(f"The number of jobs is from 1 to {MOST_JOBS}.")
        super().__init__()
        self._jobs = jobs
        self._cluster = cluster
        self._stop = stop
        self._helping = not cluster and threading.current_thread() is threading.main_thread()

    @property
    def stopped(self) -> bool:
        return self._stop is not None and self._stop.is_set()

    @cached_property
    def _hired(self) -> tuple[Executor, int, Callable[[], None]]:
        workers = cluster_at(self._cluster) if self._cluster else _pool(max(1, self._jobs - self._helping))
        return self.enter_context(workers)

    def in_order(self, job: Callable[[int], Outcome], count: int) -> Iterator[Outcome]:
        """`job(1)` to `job(count)`. The job must be picklable, and depend on nothing but its number."""
        numbers = range(1, count + 1)
        if not self._cluster and self._stop is None and (self._jobs == 1 or count <= FEW):
            yield from map(job, numbers)
            return
        packed = _packed(job)
        size = CLUSTER_BATCH if self._cluster else POOL_BATCH
        batches = (numbers[start : start + size] for start in range(0, count, size))
        executor, workers, check = self._hired
        waiting: deque[Future[list[Outcome]]] = deque()
        batch = next(batches, None)
        while (batch or waiting) and not self.stopped:
            if waiting and waiting[0].done():
                yield from waiting.popleft().result()
            elif batch and len(waiting) * size < AHEAD * workers:
                # Each worker needs a batch in hand and another to go on with.
                if self._helping and sum(not future.done() for future in waiting) >= 2 * workers:
                    waiting.append(_finished([job(number) for number in batch]))
                else:
                    waiting.append(executor.submit(_batch, packed, batch))
                batch = next(batches, None)
            elif not wait([waiting[0]], POLL_SECONDS).done:
                check()


def _packed(job: Callable[[int], object]) -> bytes:
    try:
        return pickle.dumps(job)
    except (pickle.PicklingError, AttributeError) as error:
        raise SetupError(
            f"To be sent to other processes, a bot must be defined at the top of a module: {error}"
        ) from None


def _finished(outcomes: list[Outcome]) -> Future[list[Outcome]]:
    future: Future[list[Outcome]] = Future()
    future.set_result(outcomes)
    return future


def _batch(packed: bytes, numbers: range) -> list[Any]:
    return [_unpacked(packed)(number) for number in numbers if not _closing.is_set()]


_closing = threading.Event()
"""In a pool's worker, set once nobody will read its results."""


def _join_pool(lifeline: Any) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    atexit.register(gc.freeze)  # or it spends a second collecting its caches while the parent waits
    threading.Thread(target=_leave_pool, args=(lifeline,), daemon=True).start()


def _leave_pool(lifeline: Any) -> None:
    """The parent holds the pipe's other end, which closes when the run is over or the parent is killed."""
    connection.wait([lifeline])
    _closing.set()
    time.sleep(GRACE_SECONDS)
    os._exit(1)


_unpacked = lru_cache(maxsize=4)(pickle.loads)
"""A worker keeps one copy of the armies, so that what the rules remember about them is found again at once."""


@contextmanager
def _pool(jobs: int) -> Iterator[tuple[Executor, int, Callable[[], None]]]:
    """Workers are spawned, as on Windows, everywhere. Ctrl+C is left to the parent."""
    context = multiprocessing.get_context("spawn")
    lifeline, held = context.Pipe(duplex=False)
    pool = ProcessPoolExecutor(jobs, context, initializer=_join_pool, initargs=(lifeline,))
    try:
        yield pool, jobs, lambda: None
    except BrokenExecutor:
        raise SetupError(
            "A worker process died: memory may be short, so try fewer jobs. A script that asks for several jobs must"
            ' do so under `if __name__ == "__main__":`.'
        ) from None
    finally:
        held.close()
        pool.shutdown(cancel_futures=True)
        lifeline.close()
