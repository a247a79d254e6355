"""Keeps a run's battles in a file, a line for each, so that a run that was stopped can go on."""

from collections.abc import Iterator
from pathlib import Path

import msgspec
from msgspec import Struct

from wartable.analysis.balancing.stages import Fight
from wartable.analysis.trials import Crash
from wartable.errors import SaveError

FORMAT = "wartable-balance"
VERSION = 1


class Heading(Struct, frozen=True):
    """The first line. `settings` is a digest of all else that the battles depend on."""

    format: str
    settings: str
    seed: int
    version: int = VERSION


class _Line(Struct, omit_defaults=True):
    fight: Fight | None = None
    crash: Crash | None = None


def heading_of(path: Path) -> Heading | None:
    """None if there is nothing in the file yet."""
    try:
        with path.open("rb") as file:
            first = file.readline(1000)
        heading = msgspec.json.decode(first, type=Heading) if first else None
    except FileNotFoundError:
        return None
    except OSError as error:
        raise SaveError(f"{path}: it cannot be read ({error.strerror}).") from None
    except (msgspec.DecodeError, UnicodeDecodeError):
        heading = Heading("", "", 0)
    if heading and heading.format != FORMAT:
        raise SaveError(f"{path} does not hold the battles of a balance run, and is left as it is. Give a new name.")
    if heading and heading.version != VERSION:
        raise SaveError(f"{path} is in format {heading.version}; this Wartable reads {VERSION}. Upgrade Wartable.")
    return heading


def kept(path: Path) -> Iterator[Fight | Crash]:
    """In order, from the first. A line that was cut short is passed over, and so is a battle that is there twice."""
    if heading_of(path) is None:
        return
    wanted = 1
    with path.open("rb") as file:
        for text in file:
            try:
                line = msgspec.json.decode(text, type=_Line)
            except (msgspec.DecodeError, UnicodeDecodeError):
                continue
            if (outcome := line.fight or line.crash) and outcome.number == wanted:
                wanted += 1
                yield outcome


def begin(path: Path, heading: Heading) -> None:
    if heading_of(path) is None:
        _append(path, msgspec.json.encode(heading))


def keep(path: Path, outcome: Fight | Crash) -> None:
    """Each starts its own line, so one that was cut short spoils no other."""
    line = _Line(fight=outcome) if isinstance(outcome, Fight) else _Line(crash=outcome)
    _append(path, b"\n" + msgspec.json.encode(line))


def _append(path: Path, text: bytes) -> None:
    try:
        with path.open("ab") as file:
            file.write(text)
    except OSError as error:
        raise SaveError(f"{path}: it cannot be written ({error.strerror}).") from None
