"""Reads a rule set's scenarios and kinds of terrain from its TOML data, where lengths are in inches."""

from importlib.resources.abc import Traversable
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from wartable.engine.mission import Mission
from wartable.engine.setup import Scatter, Scenario
from wartable.errors import SetupError
from wartable.geometry.lengths import INCH, Length, in_inches, inches
from wartable.geometry.shapes import Piece, Point, Rect
from wartable.geometry.zones import Zone, turned
from wartable.toolkit.zone_entries import ZoneEntry, zone_from
from wartable.toolkit.zone_plans import rescaled

SMALLEST_TABLE = inches(20)
LARGEST_TABLE = inches(240)
_Pair = tuple[float, float]
_Box = tuple[float, float, float, float]


class _Kind(Struct, forbid_unknown_fields=True):
    name: str
    traits: tuple[str, ...] = ()
    height: float = 0
    shape: str = "blob"
    length: _Pair = (6, 8)
    width: _Pair = (4, 6)


class _Fixed(Struct, forbid_unknown_fields=True):
    kind: str
    outline: tuple[_Pair, ...] = ()
    line: tuple[_Pair, ...] = ()
    box: _Box | None = None


class _Scenario(Struct, forbid_unknown_fields=True):
    name: str
    title: str
    text: str
    table: _Pair
    zones: tuple[ZoneEntry, ZoneEntry]
    markers: tuple[_Pair, ...] = ()
    pieces: tuple[_Fixed, ...] = ()
    pairs: dict[str, int] = {}
    terms: dict[str, int] = {}
    mission: Mission | None = None


class _File(Struct, forbid_unknown_fields=True):
    terrain: dict[str, _Kind]
    scenario: list[_Scenario]

    def piece(self, kind: str, outline: tuple[Point, ...]) -> Piece:
        found = self.terrain[kind]
        return Piece(kind, found.name, outline, found.traits, inches(found.height))

    def scatter(self, kind: str, pairs: int) -> Scatter:
        found = self.terrain[kind]
        return Scatter(self.piece(kind, ()), pairs, found.shape, _point(found.length), _point(found.width))


def _read(file: Traversable) -> _File:
    return msgspec.convert(_filled_in(msgspec.toml.decode(file.read_bytes())), _File)


def read_scatter(file: Traversable, kind: str) -> Scatter:
    """One pair of a kind of terrain."""
    return _read(file).scatter(kind, 1)


def read_scenarios(file: Traversable) -> list[Scenario]:
    data = _read(file)
    return [
        Scenario(
            name=scenario.name,
            title=scenario.title,
            text=scenario.text,
            table=table,
            zones=(zone_from(scenario.zones[0], table), zone_from(scenario.zones[1], table)),
            markers=tuple(map(_point, scenario.markers)),
            pieces=tuple(data.piece(fixed.kind, _outline(fixed)) for fixed in scenario.pieces),
            scatter=tuple(data.scatter(kind, pairs) for kind, pairs in scenario.pairs.items()),
            terms=scenario.terms,
            mission=scenario.mission,
        )
        for scenario in data.scenario
        for table in [_rect((0, 0, *scenario.table))]
    ]


def _filled_in(table: dict[str, Any]) -> dict[str, Any]:
    """A scenario keeps what it leaves out from an earlier one that it is `like`, and so does its mission."""
    by_name: dict[str, Any] = {}
    for written in table["scenario"]:
        scenario = dict(written)
        mission = scenario.get("mission", {})
        if "like" in mission:
            scenario["mission"] = by_name[mission.pop("like")]["mission"] | mission
        model = by_name[scenario.pop("like")] if "like" in scenario else {}
        by_name[scenario["name"]] = model | scenario
    return table | {"scenario": list(by_name.values())}


def resized(scenario: Scenario, size: Point, zone_depth: Length | None = None) -> Scenario:
    """On a table of another size. Its markers keep their places in proportion, and terrain its density."""
    table = Rect(0, 0, *size)
    old = scenario.table
    if table != old and scenario.pieces:
        raise SetupError(f"{scenario.title} has fixed terrain, so its table cannot change size.")
    if not all(SMALLEST_TABLE <= length <= LARGEST_TABLE for length in size):
        raise SetupError(f"Each side of a table is from {in_inches(SMALLEST_TABLE)} to {in_inches(LARGEST_TABLE)}.")

    def zone(was: Zone) -> Zone:
        if not zone_depth and not _are_lines(scenario):
            return rescaled(was, old, table)
        along_the_top = was.width >= was.depth
        extent, usual = (table.depth, was.depth) if along_the_top else (table.width, was.width)
        depth = zone_depth or min(
            extent // 3, max(usual, usual * extent // (old.depth if along_the_top else old.width))
        )
        if not 3 * INCH <= depth <= extent // 2 - 3 * INCH:
            raise SetupError(f"On this table a zone is from 3 in to {in_inches(extent // 2 - 3 * INCH)} deep.")
        if along_the_top:
            return Zone(0, 0, table.right, depth) if was.top == 0 else Zone(0, extent - depth, table.right, extent)
        return Zone(0, 0, depth, table.bottom) if was.left == 0 else Zone(extent - depth, 0, extent, table.bottom)

    share = table.width * table.depth / (old.width * old.depth)
    return replace(
        scenario,
        table=table,
        zones=(zone(scenario.zones[0]), zone(scenario.zones[1])),
        markers=tuple((x * table.right // old.right, y * table.bottom // old.bottom) for x, y in scenario.markers),
        scatter=tuple(replace(each, pairs=round(each.pairs * share)) for each in scenario.scatter),
    )


def _are_lines(scenario: Scenario) -> bool:
    """Whether the zones are like boxes, longer than they are deep, that face each other from opposite edges."""
    one, another = scenario.zones
    on_edge = one.top == 0 or another.top == 0 if one.width > one.depth else one.left == 0 or another.left == 0
    return on_edge and not one.rings and one.width != one.depth and another == turned(one, scenario.table)


def _point(pair: _Pair) -> Point:
    return inches(pair[0]), inches(pair[1])


def _rect(box: _Box) -> Rect:
    return Rect(*map(inches, box))


def _outline(fixed: _Fixed) -> tuple[Point, ...]:
    if fixed.box is None:
        # A line is an outline with no inside: there, and back again.
        return tuple(map(_point, fixed.outline or (*fixed.line, *fixed.line[-2:0:-1])))
    left, top, right, bottom = map(inches, fixed.box)
    return (left, top), (right, top), (right, bottom), (left, bottom)
