"""Output. Users' text is printed as it is: never as markup, and never with control characters."""

import io
import logging
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial

import msgspec
from rich import box
from rich.console import Console, RenderableType
from rich.progress import MofNCompleteColumn, Progress
from rich.table import Table
from rich.text import Text

from wartable.engine.events import Line
from wartable.files.decoding import tidy

BAR_WIDTH = 30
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


def table(headings: Sequence[str], rows: Iterable[Sequence[object]], title: str = "") -> Table:
    result = Table(box=box.SIMPLE_HEAD, title=plain(title, "bold") if title else None, title_justify="left")
    for heading in headings:
        result.add_column(plain(heading), overflow="fold")
    for row in rows:
        result.add_row(*(cell if isinstance(cell, Text) else plain("" if cell is None else cell) for cell in row))
    return result


def bar(share: float, mark: float | None = None) -> str:
    drawn = "█" * round(BAR_WIDTH * share)
    if mark is None:
        return drawn
    place = min(round(BAR_WIDTH * mark), BAR_WIDTH - 1)
    return f"{drawn[:place]:{place}}|{drawn[place + 1 :]}"


def bars(heading: str, shares: Iterable[tuple[str, float]]) -> Table:
    return table([heading, "Chance", ""], ((label, f"{share:6.1%}", bar(share)) for label, share in shares))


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
