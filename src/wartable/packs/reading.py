"""Reads a pack from a file or from pasted text."""

import os
from pathlib import Path

from wartable.engine.army import Pack
from wartable.errors import PackError, WartableError
from wartable.files.decoding import LARGEST_FILE, decode, tidy
from wartable.files.toml_text import parse
from wartable.packs.amending import amended
from wartable.rulesets import find_ruleset


def load_pack(path: str | os.PathLike[str]) -> Pack:
    """Read a rule pack from a file, and check it."""
    try:
        with Path(path).open("rb") as file:
            data = file.read(LARGEST_FILE + 1)
    except OSError as error:
        raise PackError(f"{path}: it cannot be read ({error.strerror}).") from None
    return read_pack(data, str(path))


def read_pack(content: bytes | str, origin: str = "The pack") -> Pack:
    """Errors start with the `origin`."""
    try:
        text = tidy(decode(content) if isinstance(content, bytes) else content)
        table = parse(text)
        ruleset = find_ruleset(str(table.get("rules", "")))
        pack = Pack(str(table.get("name", "House rules")), ruleset.name, text)
        amended(ruleset, [pack])
    except WartableError as error:
        raise PackError(f"{origin}: {error}") from None
    return pack
