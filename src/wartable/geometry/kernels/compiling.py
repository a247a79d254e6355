"""The decorator that compiles a kernel and keeps it on disk."""

import logging
from collections.abc import Callable
from functools import cache
from typing import Any, TypeVar, cast

import numba
from numba.core import event

Function = TypeVar("Function", bound=Callable[..., Any])


def kernel(function: Function) -> Function:
    """A kernel that Python calls.

    numba notices a change only to the kernel's own file: after editing one that others call, delete this folder's
    `__pycache__`.
    """
    return cast(Function, numba.njit(cache=True, error_model="numpy")(function))


def inner(function: Function) -> Function:
    """A kernel that only other kernels call. It needs no Python wrapper, which halves the time to compile it."""
    compiler = numba.njit(error_model="numpy", no_cpython_wrapper=True, no_cfunc_wrapper=True)
    return cast(Function, compiler(function))


@cache
def _announce() -> None:
    logging.getLogger("wartable").info("Compiling the geometry for this machine. This happens once.")


class _Announcer(event.Listener):  # type: ignore[misc]
    def on_start(self, _: object) -> None:
        _announce()

    def on_end(self, _: object) -> None:
        pass


event.register("numba:compile", _Announcer())
