"""Joins a Dask cluster, and checks that it can do the work."""

import logging
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Executor
from contextlib import contextmanager
from importlib.metadata import version
from typing import Any

from wartable.errors import SetupError

PATIENCE = 10
"""Seconds to wait for a scheduler, or for its first worker."""


class ClusterLostError(SetupError):
    """A cluster that failed part of the way through. What it did before that is sound."""


@contextmanager
def cluster_at(address: str) -> Iterator[tuple[Executor, int, Callable[[], None]]]:
    """Gives the cluster's executor, how many jobs it does at once, and a check to call while waiting for it.

    The scheduler gives a lost worker's batches to another.
    """
    try:
        from distributed import Client, KilledWorker
    except ImportError:
        raise SetupError('A cluster needs Dask. Install it with: pip install "wartable[cluster]"') from None
    lost = ClusterLostError(f"The Dask scheduler at {address} stopped answering.")
    with _quiet("distributed", "distributed.client", "tornado.application", "asyncio"):
        try:
            client = Client(address, timeout=PATIENCE, set_as_default=False)
        except (OSError, ValueError, AssertionError) as error:
            raise SetupError(f"No Dask scheduler answers at {address} ({error}).") from None

        def check() -> None:
            if client.status != "running":
                raise lost
            if not _has_workers(client):
                raise ClusterLostError(f"The cluster at {address} has lost all its workers.")

        with client:
            try:
                _check_workers(client, address)
                yield client.get_executor(pure=False), max(4, sum(client.nthreads().values())), check
            except (KilledWorker, ImportError) as error:
                raise SetupError(f"The cluster's workers cannot fight. Each needs this Wartable ({error}).") from None
            except (CancelledError, OSError):
                raise lost from None
            except Exception:
                if client.status == "running":
                    raise
                raise lost from None


def _has_workers(client: Any) -> bool:
    try:
        client.wait_for_workers(1, timeout=PATIENCE)
    except TimeoutError:
        return False
    return True


def _check_workers(client: Any, address: str) -> None:
    if not _has_workers(client):
        raise SetupError(f"The cluster at {address} has no workers. Start some with: dask worker {address}")
    ours = version("wartable")
    for worker, theirs in client.run(version, "wartable").items():
        if theirs != ours:
            raise SetupError(
                f"The worker at {worker} has Wartable {theirs}, and this is {ours}, so their battles would differ."
                " Install the same one on every machine."
            )


@contextmanager
def _quiet(*names: str) -> Iterator[None]:
    """Dask logs a traceback for each line that drops. We say it once, in words."""
    levels = {logger: logger.level for logger in map(logging.getLogger, names)}
    for logger in levels:
        logger.setLevel(logging.CRITICAL + 1)
    try:
        yield
    finally:
        for logger, level in levels.items():
            logger.setLevel(level)
