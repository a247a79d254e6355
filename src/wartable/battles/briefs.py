"""What the players are told of a scenario before they start: its words, and what a diagram of it needs."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from msgspec import Struct

from wartable.engine.ruleset import RuleSet
from wartable.engine.setup import Scenario
from wartable.engine.sides import SIDES, Side
from wartable.geometry.lengths import INCH, inches
from wartable.geometry.shapes import Piece, Point, Rect
from wartable.geometry.zones import Zone
from wartable.missions.current import mission_for, rules_for
from wartable.missions.exits import region_of
from wartable.missions.wording import Wording, mission_in_words
from wartable.table.measured.region_answers import area_on
from wartable.table.zones import edge_names, point_in_words, zone_in_words

_LABEL_MARGIN = inches(5)


class Passage(Struct):
    heading: str
    lines: list[str]


class Area(Struct):
    """A part of the table, with its `name` written `at` a point inside it, and the `side` that has it, if one does."""

    name: str
    zone: Zone
    at: Point
    side: Side | None = None


class Brief(Struct):
    title: str
    text: str
    passages: list[Passage]
    table: Rect
    zones: list[Area]
    exits: list[Area]
    markers: tuple[Point, ...]
    pieces: tuple[Piece, ...]


def brief(ruleset: RuleSet, scenario: Scenario, taken: Mapping[Side, Zone] | None = None) -> Brief:
    """Once the zones are `taken`, they go by their sides' names."""
    table = scenario.table
    zones = _zones(scenario, taken or {})
    setting = [
        f"The table is {table.width / INCH:g} by {table.depth / INCH:g} in, with north at the top.",
        *(f"{area.name}: deploy {zone_in_words(area.zone, table)}." for area in zones),
        *(f"Marker {number}: at {point_in_words(at, table)}." for number, at in enumerate(scenario.markers, 1)),
    ]
    mission = scenario.mission
    passages = [
        Passage("The mission", mission_in_words(ruleset, scenario) if ruleset.missions else []),
        Passage(f"The table: {scenario.deployment}" if scenario.deployment else "The table", setting),
        Passage("Good to know", [note for note in (mission.caution, mission.source) if note] if mission else []),
    ]
    return Brief(
        title=scenario.title,
        text=scenario.text,
        passages=[passage for passage in passages if passage.lines],
        table=table,
        zones=zones,
        exits=exits(scenario, taken or {}),
        markers=scenario.markers,
        pieces=scenario.pieces,
    )


def zone_names(scenario: Scenario) -> list[str]:
    """For a time when neither is Red's or Blue's."""
    if _has_roles(scenario):
        return ["Attacker", "Defender"]
    return [f"{name.title()} side" for name in edge_names(scenario)]


def exits(scenario: Scenario, taken: Mapping[Side, Zone]) -> list[Area]:
    """Where units may leave the table. Until the zones are `taken`, the exits go by the zones' names."""
    zones = taken or dict(zip(SIDES, scenario.zones, strict=True))
    users: dict[Zone, set[Side]] = {}
    for way_out in scenario.mission.exits if scenario.mission else ():
        for side, zone in zones.items():
            is_barred = way_out.side == ("defender" if zone == scenario.zones[0] else "attacker")
            if not is_barred and (area := area_on(scenario, zones, region_of(way_out, side))):
                users.setdefault(area, set()).add(side)
    names = dict(zip(SIDES, map(str.title, SIDES) if taken else zone_names(scenario), strict=True))
    return [
        _area("Exit", area) if more else _area(f"{names[side]}'s exit", area, side if taken else None)
        for area, (side, *more) in users.items()
    ]


def clauses_in_words(ruleset: RuleSet, scenario: Scenario) -> dict[str, str]:
    """Each clause of its mission by its path, such as `scores.0.needs.1`."""
    mission = mission_for(ruleset, scenario)
    wording = Wording(mission, rules_for(ruleset))
    lists: list[tuple[str, Sequence[Any], Callable[[Any], str]]] = [
        ("markers", mission.markers, wording.markers),
        ("reserves", mission.reserves, wording.reserve),
        ("exits", mission.exits, wording.exit),
        ("scores", mission.scores, wording.score),
        ("endings", mission.endings, wording.ending),
        ("decide", mission.decide, lambda comparison: f"You win if {wording.comparison(comparison)}."),
        ("deck.cards", mission.deck.cards if mission.deck else (), wording.card),
    ]
    sentences = {}
    for key, clauses, word in lists:
        for index, clause in enumerate(clauses):
            sentences[f"{key}.{index}"] = word(clause)
            for number, need in enumerate(getattr(clause, "needs", ())):
                sentences[f"{key}.{index}.needs.{number}"] = f"If {wording.need(need)}"
    return sentences


def _has_roles(scenario: Scenario) -> bool:
    return scenario.mission is not None and scenario.mission.attacker != "nobody"


def _zones(scenario: Scenario, taken: Mapping[Side, Zone]) -> list[Area]:
    owners = {zone: side for side, zone in taken.items()}
    areas = []
    for name, zone in zip(zone_names(scenario), scenario.zones, strict=True):
        if side := owners.get(zone):
            name = f"{side.title()} ({name.lower()})" if _has_roles(scenario) else side.title()
        areas.append(_area(name, zone, side))
    return areas


def _area(name: str, zone: Zone, side: Side | None = None) -> Area:
    return Area(name, zone, zone.nearest(zone.centre, _LABEL_MARGIN) if zone.rings else zone.centre, side)
