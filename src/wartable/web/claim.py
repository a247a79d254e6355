"""One server to a data folder. The lock is SQLite's, so the system frees it however the server ends."""

import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from wartable.errors import SaveError
from wartable.web.database import make_folder

LOCK = "server.lock"
ADDRESS = "server.address"
SECONDS_TO_START = 30


@contextmanager
def claimed(folder: Path) -> Iterator[str | None]:
    """Gives the address of the server that has the folder; or None, and then it is ours until the block ends."""
    make_folder(folder)
    try:
        lock = sqlite3.connect(folder / LOCK, timeout=0)
    except sqlite3.Error as error:
        raise SaveError(f"{folder}: nothing can be kept there ({error}). Give another --data.") from None
    with closing(lock):
        yield _take_or_find(lock, folder)


def publish(folder: Path, address: str) -> None:
    """Notes the address for a second server to find. A full disk is no error: the battles can still be read."""
    with suppress(OSError):
        (folder / ADDRESS).touch(mode=0o600)
        (folder / ADDRESS).write_text(f"{address}\n", encoding="utf-8")


def _take_or_find(lock: sqlite3.Connection, folder: Path) -> str | None:
    deadline = time.monotonic() + SECONDS_TO_START
    while not _take(lock, folder):
        # This gives a server that has only just taken the lock time to remove the last one's address.
        time.sleep(0.2)
        with suppress(OSError):
            if (address := (folder / ADDRESS).read_text(encoding="utf-8")).endswith("\n"):
                return address.strip()
        if time.monotonic() > deadline:
            raise SaveError(f"Another Wartable is using {folder}. Stop it, or give another --data.")
    with suppress(OSError):
        (folder / ADDRESS).unlink()
    return None


def _take(lock: sqlite3.Connection, folder: Path) -> bool:
    try:
        lock.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE;")
    except sqlite3.Error as error:
        if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
            return False
        raise SaveError(f"{folder / LOCK} cannot be used ({error}). Remove it, or give another --data.") from None
    return True
