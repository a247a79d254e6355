"""What the players are told of a scenario before they start: its words, and what a diagram of it needs."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any

from msgspec import Struct

from wartable.engine.mission import Exit, Measure
from wartable.engine.ruleset import RuleSet
from wartable.engine.setup import Scenario
from wartable.engine.sides import SIDES, Side, other
from wartable.engine.words import listed
from wartable.geometry.lengths import INCH, inches
from wartable.geometry.shapes import Piece, Point, Rect
from wartable.geometry.zones import Zone
from wartable.missions.checks import points_taken
from wartable.missions.current import mission_for, rules_for
from wartable.missions.wording import Wording, mission_in_words
from wartable.table.asked import places
from wartable.table.measured.region_answers import area_on, marker_spots
from wartable.table.regions import Region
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
    """`armies` names the two bundled armies that suit it, if it has any."""

    title: str
    text: str
    passages: list[Passage]
    table: Rect
    zones: list[Area]
    exits: list[Area]
    goals: list[Area]
    markers: tuple[Point, ...]
    pieces: tuple[Piece, ...]
    armies: tuple[str, ...]


def brief(ruleset: RuleSet, scenario: Scenario, taken: Mapping[Side, Zone] | None = None) -> Brief:
    """Once the zones are `taken`, they go by their sides' names."""
    table = scenario.table
    zones = _zones(scenario, taken or {})
    setting = [
        f"The table is {table.width / INCH:g} by {table.depth / INCH:g} in, with north at the top.",
        *(f"{area.name}: deploy {zone_in_words(area.zone, table)}." for area in zones),
        *(f"Marker {number}: at {point_in_words(at, table)}." for number, at in enumerate(scenario.markers, 1)),
    ]
    own = [piece for piece in scenario.pieces if places.order_of(piece.outline[0])]
    if own:
        setting.append(f"Terrain, set out as you like: {listed([piece.name.lower() for piece in own])}.")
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
        goals=goals(scenario, taken or {}, standing_measures(scenario)),
        markers=_markers(scenario),
        pieces=tuple(piece for piece in scenario.pieces if piece not in own),
        armies=mission.armies if mission else (),
    )


def zone_names(scenario: Scenario) -> list[str]:
    """For a time when neither is Red's or Blue's."""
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
            _aside(area),
            side if taken and not more else None,
        )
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
        areas.append(Area(name, zone, zone.nearest(zone.centre, _LABEL_MARGIN) if zone.rings else zone.centre, side))
    return areas


def _aside(area: Zone) -> Point:
    """A place for its name away from its middle, where a zone may have its own name or a marker may lie."""
    x, y = area.centre
    if area.rings:
        return area.nearest((x, area.top), _LABEL_MARGIN // 2)
    return (x, area.top + area.depth // 5) if area.depth > area.width else (area.left + area.width // 5, y)


def _markers(scenario: Scenario) -> tuple[Point, ...]:
    """Those on the scenario's points, and then those that the mission sets out with nobody choosing where."""
    spots = list(scenario.markers)
    if mission := scenario.mission:
        for kind, fixed in zip(mission.markers, points_taken(mission, len(spots)), strict=True):
            is_set_out = kind.owner == "nobody" and not fixed
            if is_set_out and (kind.placed == "quarters" or (kind.placed == "centre" and not kind.within)):
                spots += marker_spots(scenario, kind.placed)
    return tuple(spots)
