"""The decorator that compiles a kernel and keeps it on disk."""

import hashlib
import inspect
import logging
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from numba.core import caching, event

Function = TypeVar("Function", bound=Callable[..., Any])


def kernel(function: Function) -> Function:
    """A kernel that Python calls. Where no folder can be written, it is compiled each time that Wartable starts."""
    compiled = numba.njit(error_model="numpy")(function)
    with suppress(RuntimeError):  # numba found no folder to write to
        compiled._cache = _HealingCache(function)
    return cast(Function, compiled)


def inner(function: Function) -> Function:
    """A kernel that only other kernels call. It needs no Python wrapper, which halves the time to compile it."""
    compiler = numba.njit(error_model="numpy", no_cpython_wrapper=True, no_cfunc_wrapper=True)
    return cast(Function, compiler(function))


class _HealingCache(caching.FunctionCache):  # type: ignore[misc]
    """numba's own notices a change only to the kernel's file, and fails on a damaged entry or a full disk."""

    def __init__(self, function: Callable[..., Any]) -> None:
        super().__init__(function)
        stamp = _stamp(Path(inspect.getfile(function)).parent)
        self._cache_file = caching.IndexDataCacheFile(self.cache_path, self._impl.filename_base, stamp)

    def load_overload(self, signature: Any, context: Any) -> Any:
        try:
            return super().load_overload(signature, context)
        except Exception:  # a damaged pickle can raise anything
            try:
                self.flush()
            except OSError:
                self.disable()
            return None

    def save_overload(self, signature: Any, compiled: Any) -> None:
        with suppress(OSError):
            super().save_overload(signature, compiled)


@cache
def _stamp(folder: Path) -> str:
    """A kernel holds the code of those that it calls, so it depends on every file beside it."""
    return hashlib.sha256(b"".join(file.read_bytes() for file in sorted(folder.glob("*.py")))).hexdigest()


@cache
def _announce() -> None:
    logging.getLogger("wartable").info("Compiling the geometry for this machine. This happens once.")


class _Announcer(event.Listener):  # type: ignore[misc]
    def on_start(self, _: object) -> None:
        _announce()

    def on_end(self, _: object) -> None:
        pass


event.register("numba:compile", _Announcer())
