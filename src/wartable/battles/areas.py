"""The parts of the table that a diagram names: the zones, the exits, and the ground that a mission counts."""

from collections.abc import Iterable, Iterator, Mapping

from msgspec import Struct

from wartable.engine.mission import Exit, Measure
from wartable.engine.setup import Scenario
from wartable.engine.sides import SIDES, Side, other
from wartable.geometry.lengths import inches
from wartable.geometry.shapes import Point
from wartable.geometry.zones import Zone
from wartable.table.measured.region_answers import area_on
from wartable.table.regions import Region
from wartable.table.zones import edge_names

_LABEL_MARGIN = inches(5)


class Area(Struct):
    """A part of the table, with its `name` written `at` a point inside it, and the `side` that has it, if one does."""

    name: str
    zone: Zone
    at: Point
    side: Side | None = None


def zone_names(scenario: Scenario) -> list[str]:
    """What the zones are called until Red and Blue have taken them."""
    if _has_roles(scenario):
        return ["Attacker", "Defender"]
    return [f"{name.title()} side" for name in edge_names(scenario)]


def exits(scenario: Scenario, taken: Mapping[Side, Zone]) -> list[Area]:
    """Where units may leave the table. Until the zones are `taken`, the exits go by the zones' names."""
    ways_out = scenario.mission.exits if scenario.mission else ()
    return _areas(scenario, taken, "exit", [(way_out.side, way_out) for way_out in ways_out])


def goals(scenario: Scenario, taken: Mapping[Side, Zone], counted: Iterable[tuple[str, Measure]]) -> list[Area]:
    """Where a side must have forces or markers, to score or to win. Each measure is `counted` for a side or a party."""
    return _areas(scenario, taken, "goal", [(party, each) for party, each in counted if each.where != "table"])


def standing_measures(scenario: Scenario) -> Iterator[tuple[str, Measure]]:
    """All that its mission counts, and for whom, apart from its cards and the goals that a side may choose."""
    if mission := scenario.mission:
        for score in mission.scores:
            yield from ((score.side, measure) for measure in (*score.needs, score.per) if measure)
        for ending in mission.endings:
            yield from ((ending.side, need) for need in ending.needs if not ending.optional)
        yield from (("both", comparison) for comparison in mission.decide)


def _areas(
    scenario: Scenario, taken: Mapping[Side, Zone], word: str, clauses: Iterable[tuple[str, Exit | Measure]]
) -> list[Area]:
    zones = taken or dict(zip(SIDES, scenario.zones, strict=True))
    users: dict[Zone, set[Side]] = {}
    for party, clause in clauses:
        for side, zone in zones.items():
            is_barred = party in (other(side), "defender" if zone == scenario.zones[0] else "attacker")
            if not is_barred and (area := area_on(scenario, zones, Region(clause.where, side, inches(clause.within)))):
                users.setdefault(area, set()).add(side)
    names = dict(zip(SIDES, map(str.title, SIDES) if taken else zone_names(scenario), strict=True))
    return [
        Area(
            word.title() if more else f"{names[side]}'s {word}",
            area,
            _label_spot(area),
            side if taken and not more else None,
        )
        for area, (side, *more) in users.items()
    ]


def _has_roles(scenario: Scenario) -> bool:
    return scenario.mission is not None and scenario.mission.attacker != "nobody"


def named_zones(scenario: Scenario, taken: Mapping[Side, Zone]) -> list[Area]:
    owners = {zone: side for side, zone in taken.items()}
    areas = []
    for name, zone in zip(zone_names(scenario), scenario.zones, strict=True):
        if side := owners.get(zone):
            name = f"{side.title()} ({name.lower()})" if _has_roles(scenario) else side.title()
        areas.append(Area(name, zone, zone.nearest(zone.centre, _LABEL_MARGIN) if zone.rings else zone.centre, side))
    return areas


def _label_spot(area: Zone) -> Point:
    """A place for its name away from its middle, where a zone may have its own name or a marker may lie."""
    x, y = area.centre
    if area.rings:
        return area.nearest((x, area.top), _LABEL_MARGIN // 2)
    return (x, area.top + area.depth // 5) if area.depth > area.width else (area.left + area.width // 5, y)
