"""A player's own mission: a pack that holds one scenario and nothing else, as the editor and the library have it."""

import json
import re
from functools import lru_cache
from typing import Any, NamedTuple

from wartable.engine.setup import Scenario
from wartable.errors import PackError
from wartable.files.toml_text import parse, renamed
from wartable.packs.mission_files import pack_text, read_scenario
from wartable.packs.reading import read_pack

_HEADING = ("format", "rules", "name", "edition", "scenario")
_SCENARIO = re.compile(r"^[^\S\n]*\[\[ *scenarios? *\]\].*", re.IGNORECASE | re.MULTILINE)
_TITLE = re.compile(r'^[^\S\n]*"?title"?[^\S\n]*=[^\S\n]*(?:"""(?s:.*?)""")?.*', re.IGNORECASE | re.MULTILINE)


class OwnMission(NamedTuple):
    rules: str
    text: str
    scenario: Scenario


@lru_cache(maxsize=32)
def read_mission(content: bytes | str, rules: str, origin: str = "The mission") -> OwnMission:
    pack = read_pack(content, origin)
    if pack.rules != rules:
        raise PackError(f"{origin}: it is for {pack.rules}. Open it on that game's page.")
    parts = {key.casefold(): value for key, value in parse(pack.text).items()}
    if parts.keys() - _HEADING or len(parts.get("scenario", ())) > 1:
        raise PackError(f"{origin}: it holds more than one mission's [[scenario]]. Add such a pack under House rules.")
    return OwnMission(rules, pack.text, read_scenario(pack.text, origin))


def written(rules: str, table: dict[str, Any]) -> str:
    """The pack of a `[[scenario]]` table, which takes its name from its title. It is not checked."""
    title = str(table.get("title", "")).strip() or "My mission"
    name = "-".join(re.findall(r"\w+", title.casefold().replace("'", ""))) or "mission"
    rest = {key: value for key, value in table.items() if key not in ("name", "title") and value != ""}
    try:
        return pack_text(rules, {"name": name, "title": title, **rest})
    except (TypeError, ValueError):
        raise PackError("The mission is not in the shape of a pack's [[scenario]] table.") from None


def retitled(text: str, title: str) -> str:
    """Changes the mission's title and nothing else, so that its author's comments stay."""
    line = f"title = {json.dumps(title, ensure_ascii=False)}"
    changed, found = _TITLE.subn(lambda _: line, renamed(text, title), count=1)
    return changed if found else _SCENARIO.sub(lambda header: f"{header[0]}\n{line}", changed, count=1)
