"""The `wartable` command. Each module here is a subcommand, or a family of them.

They are imported only once `main` has begun, so that it can answer Ctrl+C and set numpy's threads.
"""

import os
import sys
from importlib import import_module
from typing import Any

from wartable.errors import WartableError

BAD_INPUT = 2
INTERRUPTED = 130

BLAS_THREADS = ("OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS")
"""Our matrices are small. On busy cores, several threads take many times as long over them as one."""


def main(arguments: list[str] | None = None) -> None:
    for variable in BLAS_THREADS:
        os.environ.setdefault(variable, "1")
    try:
        _run(arguments)
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)


def _run(arguments: list[str] | None) -> None:
    from wartable.analysis.interrupts import held_back

    with held_back():  # an import that is cut short can fail with any error
        from wartable.cli import commands, terminal

    terminal.prepare()
    try:
        commands.app(arguments, prog_name="wartable")
    except WartableError as error:
        terminal.notice(str(error), "red")
        sys.exit(BAD_INPUT)


def __getattr__(name: str) -> Any:
    if name != "app":
        raise AttributeError(name)
    return import_module(f"{__name__}.commands").app
