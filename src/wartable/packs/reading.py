"""Reads a pack from a file or from pasted text."""

import os
from pathlib import Path

from msgspec.structs import replace

from wartable.engine.army import Pack
from wartable.errors import PackError, WartableError
from wartable.files.decoding import LARGEST_FILE, Decoded, decoded, one_line, tidy
from wartable.files.toml_text import parse
from wartable.packs import editions
from wartable.packs.amending import VERSION, amended
from wartable.packs.notices import idle_rules
from wartable.rulesets import all_rulesets, find_ruleset

LONGEST = 500_000
BALANCED = "balanced"


def load_pack(path: str | os.PathLike[str], rules: str | None = None) -> Pack:
    """Read a rule pack from a file, and check it. Or `load_pack("balanced", rules)` gives a game's measured prices."""
    if is_built_in(path):
        return balanced_pack(rules)
    try:
        with Path(path).open("rb") as file:
            data = file.read(LARGEST_FILE + 1)
    except OSError as error:
        raise PackError(f"{path}: it cannot be read ({error.strerror}).") from None
    return read_pack(data, str(path))


def is_built_in(path: str | os.PathLike[str]) -> bool:
    """A file of the same name comes first."""
    return str(path).casefold() == BALANCED and not Path(path).is_file()


def balanced_pack(rules: str | None) -> Pack:
    offered = [ruleset for ruleset in all_rulesets() if ruleset.balanced]
    if rules is None:
        raise PackError(
            f'Each game has balanced prices of its own. Name one: load_pack("{BALANCED}", "{offered[0].name}")'
        )
    ruleset = find_ruleset(rules)
    if ruleset.balanced is None:
        raise PackError(
            f"{ruleset.title} comes with no balanced prices, as {' and '.join(each.title for each in offered)} do. "
            "`wartable balance` measures some, for a game that has points."
        )
    return read_pack(ruleset.balanced.read_bytes(), BALANCED)


def read_pack(content: bytes | str, origin: str = "The pack") -> Pack:
    """Errors start with the `origin`."""
    try:
        raw, guesses = decoded(content) if isinstance(content, bytes) else Decoded(content)
        text = tidy(raw)
        if len(text) > LONGEST:
            raise PackError(f"it is over {LONGEST:,} characters long. Split it into several packs.")
        table = parse(text)
        heading = {key.casefold(): value for key, value in table.items()}
        version = heading.get("format", VERSION)
        if str(version).strip() not in (str(VERSION), f"{VERSION}.0"):
            raise PackError(
                f"it is in pack format {version}, and this Wartable reads format {VERSION}. Upgrade Wartable."
            )
        if "rules" not in heading:
            raise PackError(
                f'it does not name its rule set. Start it with a line like: rules = "{all_rulesets()[0].name}"'
            )
        ruleset = find_ruleset(str(heading["rules"]))
        edition = editions.nearest(ruleset, str(heading["edition"]))[0] if "edition" in heading else ""
        pack = Pack(one_line(str(heading.get("name", "")))[:200] or "House rules", ruleset.name, text, edition)
        amended(ruleset, [pack], edition)
    except WartableError as error:
        raise PackError(f"{origin}: {error}") from None
    return replace(pack, notices=(*guesses, *idle_rules(amended(ruleset, [], edition), table)))
