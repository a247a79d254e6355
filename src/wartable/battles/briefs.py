"""What the players are told of a scenario before they start: its words, and what a diagram of it needs."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from msgspec import Struct

from wartable.battles.areas import Area, exits, goals, named_zones, standing_measures
from wartable.engine.ruleset import RuleSet
from wartable.engine.setup import Scenario
from wartable.engine.sides import Side
from wartable.engine.words import listed
from wartable.geometry.lengths import INCH
from wartable.geometry.shapes import Piece, Point, Rect
from wartable.geometry.zones import Zone
from wartable.missions.checks import points_taken
from wartable.missions.current import mission_for, rules_for
from wartable.missions.wording import Wording, mission_in_words
from wartable.table.asked import places
from wartable.table.measured.region_answers import marker_spots
from wartable.table.zones import point_in_words, zone_in_words


class Passage(Struct):
    heading: str
    lines: list[str]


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
    zones = named_zones(scenario, taken or {})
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


def _markers(scenario: Scenario) -> tuple[Point, ...]:
    """Those on the scenario's points, and then those that the mission sets out with nobody choosing where."""
    spots = list(scenario.markers)
    if mission := scenario.mission:
        for kind, fixed in zip(mission.markers, points_taken(mission, len(spots)), strict=True):
            is_set_out = kind.owner == "nobody" and not fixed
            if is_set_out and (kind.placed == "quarters" or (kind.placed == "centre" and not kind.within)):
                spots += marker_spots(scenario, kind.placed)
    return tuple(spots)
