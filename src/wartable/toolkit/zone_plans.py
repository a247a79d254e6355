"""Reads a rule set's deployments from its TOML data, and lays one on a scenario's table."""

import re
from importlib.resources.abc import Traversable

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from wartable.engine.ruleset import RuleSet
from wartable.engine.setup import Deployment, Scenario
from wartable.errors import SetupError
from wartable.geometry.lengths import inches
from wartable.geometry.shapes import Rect
from wartable.geometry.zones import Zone, scaled, turned
from wartable.toolkit.zone_entries import ZoneEntry, zone_from


class _Deployment(Struct, forbid_unknown_fields=True):
    title: str
    family: str
    text: str
    zones: list[ZoneEntry]


class _File(Struct, forbid_unknown_fields=True):
    table: tuple[float, float]
    deployment: list[_Deployment]


def read_deployments(file: Traversable) -> list[Deployment]:
    data = msgspec.toml.decode(file.read_bytes(), type=_File)
    drawn_on = Rect(0, 0, *map(inches, data.table))

    def deployment(entry: _Deployment) -> Deployment:
        def zones(table: Rect) -> tuple[Zone, Zone]:
            first, *second = (rescaled(zone_from(zone, drawn_on), drawn_on, table) for zone in entry.zones)
            return first, second[0] if second else turned(first, table)

        name = re.sub(r"[^a-z0-9]+", "-", entry.title.casefold().replace("'", ""))
        return Deployment(name, entry.title, entry.family, entry.text, zones)

    return [deployment(entry) for entry in data.deployment]


def deployed(ruleset: RuleSet, scenario: Scenario, name: str | None) -> Scenario:
    """With the zones of the set's deployment of that name, if there is a name. An attacker gets the larger."""
    if not name:
        return scenario
    deployment = ruleset.deployment(name)
    first, second = deployment.zones(scenario.table)
    has_attacker = scenario.mission is not None and scenario.mission.attacker != "nobody"
    zones = (second, first) if has_attacker and second.area > first.area else (first, second)
    return replace(scenario, zones=zones, deployment=deployment.title)


def rescaled(zone: Zone, old: Rect, table: Rect) -> Zone:
    if found := scaled(zone, old, table):
        return found
    raise SetupError("On a table of that size, nothing is left of a deployment zone. Take a larger table.")
