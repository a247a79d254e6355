"""The save file: one versioned JSON document. Reading one runs no rule code."""

import os
import secrets
from pathlib import Path

import msgspec
from msgspec import Raw, Struct
from msgspec.structs import replace

from wartable.battles import soundness
from wartable.battles.history import Record
from wartable.engine.answers import Input
from wartable.engine.army import Army
from wartable.engine.events import Line
from wartable.engine.records import Snapshot
from wartable.engine.ruleset import RuleSet
from wartable.engine.setup import Scenario, Setup
from wartable.engine.sides import SIDES, Side
from wartable.errors import ArmyError, SaveError
from wartable.files import decoding
from wartable.rulesets import find_ruleset

FORMAT = "wartable-battle"
VERSION = 3
"""Format 3 adds steps and fields to format 1, each with a default. No release writes a format 2."""
READABLE = (1, VERSION)
LARGEST_FILE = 20_000_000


class _Heading(Struct):
    format: str = ""
    version: int = 0


class Save(Struct, frozen=True, kw_only=True):
    """`armies` and `agenda` stay raw, since only their rule set can read them, and only to play on.

    The position is the `checkpoint`, and the `tape` of the step that was under way; `pending` is that step's log.
    """

    format: str = FORMAT
    version: int = VERSION
    rules: str
    options: dict[str, str]
    scenario: Scenario
    real: bool = False
    metric: bool = False
    armies: dict[Side, Raw]
    seats: dict[Side, str]
    seed: int | None
    own_dice: bool
    table_rolls_for: tuple[Side, ...] = ()
    orders: dict[Side, tuple[str, ...]]
    undo_wanted_by: Side | None
    undo_refused_to: Side | None = None
    position: int
    epoch: int
    opening: Snapshot
    history: tuple[Record, ...]
    checkpoint: Snapshot
    agenda: tuple[Raw, ...]
    steps_run: int
    tape: tuple[Input, ...]
    pending: tuple[Line, ...]

    @property
    def lines(self) -> list[Line]:
        return [*(line for step in self.history for line in step.lines), *self.pending]


def armies_of(save: Save) -> dict[Side, Army]:
    """As today's rule set reads them."""
    army_type = find_ruleset(save.rules).army_type
    return {side: msgspec.json.decode(save.armies[side], type=army_type) for side in SIDES}


def setup_of(save: Save, ruleset: RuleSet, armies: dict[Side, Army]) -> Setup:
    return Setup(save.rules, ruleset.chosen_options(save.options), save.scenario, armies, save.real)


def encode(save: Save) -> bytes:
    return msgspec.json.encode(save)


def decode(data: bytes, origin: str) -> Save:
    """Reads a file's bytes, in whatever encoding an editor left them."""
    if len(data) > LARGEST_FILE:
        raise SaveError(f"{origin}: it is over 20 MB, which is too big for a saved battle.")
    try:
        text = decoding.decode(data)
    except ArmyError:
        raise SaveError(f"{origin}: this is not a saved battle, as it is not text.") from None
    return parse(text.encode(errors="replace"), origin)


def parse(data: bytes, origin: str) -> Save:
    """Reads JSON in UTF-8, of any size."""
    try:
        heading = msgspec.json.decode(data, type=_Heading)
    except (ValueError, RecursionError) as error:
        raise SaveError(f"{origin}: {_why_unreadable(data, error)}.") from None
    if heading.format != FORMAT:
        raise SaveError(f"{origin}: this is not a battle saved by Wartable.")
    if heading.version not in READABLE:
        known = " and ".join(map(str, READABLE))
        raise SaveError(
            f"{origin}: it is in save format {heading.version}; this Wartable reads {known}. Upgrade Wartable."
        )
    try:
        save = msgspec.json.decode(data, type=Save)
        soundness.check(save.scenario, save.opening, save.history, save.checkpoint)
    except (ValueError, RecursionError) as error:
        raise SaveError(f"{origin}: the save is damaged ({error}).") from None
    return replace(save, version=VERSION)


def _why_unreadable(data: bytes, error: Exception) -> str:
    if not data.strip():
        return "it is empty, so this is not a saved battle"
    if FORMAT.encode() not in data:
        return "this is not a saved battle"
    if "truncated" in str(error):
        return f"the save was cut short, after {len(data):,} bytes"
    return f"the save is damaged ({error})"


def read(path: str | os.PathLike[str]) -> Save:
    try:
        with Path(path).open("rb") as file:
            return decode(file.read(LARGEST_FILE + 1), str(path))
    except OSError as error:
        raise SaveError(f"{path}: it cannot be read ({error.strerror}).") from None


def write(content: bytes, path: str | os.PathLike[str]) -> None:
    """A failure leaves any earlier file whole."""
    target = Path(path)
    scratch = target.parent / f".wartable-{secrets.token_hex(4)}.tmp"
    try:
        with scratch.open("xb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        scratch.replace(target)
    except OSError as error:
        if scratch.exists():
            scratch.unlink()
        raise SaveError(f"{path}: it cannot be written ({error.strerror}).") from None
