"""Reads a rule set's scenarios and kinds of terrain from its TOML data, where lengths are in inches."""

from importlib.resources.abc import Traversable
from typing import Any

import msgspec
from msgspec import Struct

from wartable.engine.mission import Mission
from wartable.engine.setup import Scatter, Scenario
from wartable.geometry.lengths import inches
from wartable.geometry.shapes import Piece, Point, Rect
from wartable.toolkit.zone_entries import ZoneEntry, zone_from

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
