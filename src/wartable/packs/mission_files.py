"""A scenario and its mission as a pack of their own: written out, and read back."""

from typing import Any

import msgspec

from wartable.engine.ruleset import RuleSet
from wartable.engine.setup import Scenario
from wartable.errors import PackError
from wartable.files.toml_text import parse
from wartable.files.toml_writing import assignments
from wartable.geometry.lengths import INCH
from wartable.geometry.shapes import Point
from wartable.packs.amending import VERSION, amended
from wartable.packs.reading import read_pack
from wartable.rulesets import find_ruleset
from wartable.toolkit.zone_entries import entry_of


def read_scenario(content: bytes | str, origin: str = "The mission") -> Scenario:
    """The last scenario of a pack. A mistake raises `PackError`, with its line and a suggestion."""
    pack = read_pack(content, origin)
    written = next((each for key, each in parse(pack.text).items() if key.casefold() == "scenario"), None)
    if not written:
        raise PackError(f"{origin}: it has no scenario. Add one, under [[scenario]].")
    name = next(str(value) for key, value in written[-1].items() if key.strip().casefold() == "name")
    return amended(find_ruleset(pack.rules), [pack], pack.edition).scenario("-".join(name.split()))


def scenario_table(ruleset: RuleSet, scenario: Scenario) -> dict[str, Any]:
    """As plain data, in the shape of a pack's `[[scenario]]`. It leans on no other scenario but the game's first."""
    table = {
        "name": scenario.name,
        "title": scenario.title,
        "text": scenario.text,
        "like": ruleset.scenarios[0].name,
        "table": _inches((scenario.table.right, scenario.table.bottom)),
        "zones": [entry_of(zone) for zone in scenario.zones],
        "markers": [_inches(point) for point in scenario.markers],
        "pieces": [{"kind": piece.kind, "outline": [*map(_inches, piece.outline)]} for piece in scenario.pieces],
        "pairs": {each.piece.kind: each.pairs for each in scenario.scatter},
        "terms": scenario.terms,
        "mission": msgspec.json.decode(msgspec.json.encode(scenario.mission)),
    }
    return {key: value for key, value in table.items() if value or key == "pairs"}


def pack_text(rules: str, table: dict[str, Any]) -> str:
    """A pack that holds one scenario, given as `scenario_table` gives it."""
    scenario = dict(table)
    mission = dict(scenario.pop("mission", None) or {})
    deck = mission.pop("deck", None)
    heading = {"format": VERSION, "rules": rules, "name": scenario.get("title") or scenario.get("name", "")}
    parts = [assignments(heading), f"[[scenario]]\n{assignments(scenario)}"]
    if "mission" in table:
        parts.append(f"[scenario.mission]\n{assignments(mission)}")
    if deck:
        parts.append(f"[scenario.mission.deck]\n{assignments(deck)}")
    return "\n".join(parts)


def _inches(point: Point) -> list[float]:
    return [length / INCH if length % INCH else length // INCH for length in point]
