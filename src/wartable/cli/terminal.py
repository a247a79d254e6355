"""Output. Users' text is printed as it is: never as markup, and never with control characters."""

import io
import logging
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from typing import NamedTuple

import msgspec
from rich import box
from rich.console import Console, RenderableType
from rich.progress import MofNCompleteColumn, Progress
from rich.table import Table
from rich.text import Text

from wartable.engine.events import Line
from wartable.files.decoding import tidy

LONGEST_BAR = 30
SHORTEST_BAR = 10
_GUTTER = 3
_COLOURS = {"red": "red", "blue": "bright_blue", None: ""}


class _Notices(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        notice(record.getMessage())


def prepare() -> None:
    """Survive a console that cannot show every character, and pass the library's notices on."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    logger = logging.getLogger("wartable")
    logger.setLevel(logging.INFO)
    logger.handlers = [_Notices()]
    logger.propagate = False


def plain(text: object, style: str = "") -> Text:
    return Text(tidy(str(text)), style)


def show(*things: RenderableType) -> None:
    console = Console(highlight=False)
    for thing in things:
        console.print(plain(thing) if isinstance(thing, str) else thing)


def show_unwrapped(text: str) -> None:
    """For text that will be copied."""
    Console(highlight=False).print(plain(text), soft_wrap=True)


def notice(text: str, style: str = "yellow") -> None:
    Console(stderr=True, highlight=False).print(plain(text, style), soft_wrap=True)


def show_json(value: object) -> None:
    """Always UTF-8, whatever the console's encoding."""
    sys.stdout.flush()
    sys.stdout.buffer.write(msgspec.json.encode(value) + b"\n")
    sys.stdout.buffer.flush()


class Bar(NamedTuple):
    """It is filled to a `share` of its width. A `mark` is a share to compare it with."""

    share: float
    mark: float | None = None

    def drawn(self, width: int) -> Text:
        filled = "█" * min(width, round(width * self.share))
        if self.mark is None:
            return Text(filled)
        place = min(round(width * self.mark), width - 1)
        return Text(f"{filled[:place]:{place}}|{filled[place + 1 :]}")


def _cell(value: object) -> Text:
    return value if isinstance(value, Text) else plain("" if value is None else value)


def table(headings: Sequence[str], rows: Iterable[Sequence[object]], title: str = "") -> Table:
    result = Table(box=box.SIMPLE_HEAD, title=plain(title, "bold") if title else None, title_justify="left")
    for heading in headings:
        result.add_column(plain(heading), overflow="fold")
    for row in rows:
        result.add_row(*map(_cell, row))
    return result


def chart(headings: Sequence[str], rows: Iterable[tuple[Sequence[object], Bar]]) -> Table:
    """A table with a bar after each row. The bars take the room that the words leave, and never wrap."""
    rows = list(rows)
    columns = zip(headings, *(cells for cells, _ in rows), strict=True)
    taken = sum(max(_cell(cell).cell_len for cell in column) + _GUTTER for column in columns)
    width = max(SHORTEST_BAR, min(LONGEST_BAR, Console().width - taken - _GUTTER - 1))
    result = table([*headings, ""], ((*cells, bar.drawn(width)) for cells, bar in rows))
    result.columns[-1].no_wrap = True
    return result


def bars(heading: str, shares: Iterable[tuple[str, float]]) -> Table:
    return chart([heading, "Chance"], (((label, f"{share:6.1%}"), Bar(share)) for label, share in shares))


def show_log(lines: Iterable[Line]) -> None:
    text = Text()
    for line in lines:
        colour = _COLOURS[line.side]
        if line.tone == "heading":
            text.append(plain(f"\n{line}\n", f"bold underline {colour}"))
        elif line.tone == "action":
            text.append(plain(f"{line}\n", f"bold {colour}"))
        else:
            text.append(plain(f"  {line}\n", "dim italic" if line.tone == "thought" else ""))
    Console(highlight=False).print(text, soft_wrap=True, end="")


@contextmanager
def progress(label: str, total: int) -> Iterator[Callable[[], None]]:
    """Gives a function that counts one more done. The bar shows only on a terminal."""
    console = Console(stderr=True)
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    with Progress(*columns, console=console, transient=True, disable=not console.is_terminal) as bar:
        yield partial(bar.advance, bar.add_task(label, total=total))
