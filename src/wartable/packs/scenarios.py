"""Makes scenarios from a pack's `[[scenario]]` tables."""

from collections.abc import Mapping, Sequence
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from wartable.engine.army import Name
from wartable.engine.mission import Mission
from wartable.engine.pack_schema import Text
from wartable.engine.ruleset import RuleSet
from wartable.engine.setup import Scenario
from wartable.errors import SetupError, suggestion
from wartable.files.fields import FieldError, Place
from wartable.geometry.lengths import in_inches, inches
from wartable.geometry.shapes import Piece, Point, Rect
from wartable.geometry.zones import overlap
from wartable.missions.checks import MOST_MARKERS, Setting, mistakes
from wartable.toolkit.resizing import resized
from wartable.toolkit.zone_entries import MOST_CORNERS, MOST_SHAPES, ZoneEntry, zone_from
from wartable.toolkit.zone_plans import deployed

MOST_PIECES = 60

_Inches = Annotated[float, Meta(ge=0, le=1000)]
_Spot = tuple[_Inches, _Inches]


class _Fixed(Struct, frozen=True):
    kind: Name
    box: tuple[_Inches, _Inches, _Inches, _Inches] | None = None
    outline: tuple[_Spot, ...] = ()


class ScenarioEntry(Struct, frozen=True, kw_only=True):
    """What it leaves out is kept from the scenario of the same name, or the one that it is `like`, or the first."""

    name: Name
    title: Name | None = None
    text: Text | None = None
    like: Name | None = None
    table: _Spot | None = None
    zone_depth: _Inches | None = None
    deployment: Name | None = None
    zones: tuple[ZoneEntry, ZoneEntry] | None = None
    markers: tuple[_Spot, ...] | None = None
    pieces: tuple[_Fixed, ...] = ()
    pairs: dict[str, Annotated[int, Meta(ge=0, le=12)]] | None = None
    terms: dict[str, Annotated[int, Meta(ge=1, le=1000)]] = {}
    mission: Mission | None = None


def scenario_from(ruleset: RuleSet, entry: ScenarioEntry, place: Place) -> Scenario:
    name = entry.name.casefold().replace(" ", "-")
    try:
        model = ruleset.scenario(
            entry.like or next((each.name for each in ruleset.scenarios if each.name == name), None)
        )
        if entry.table or entry.zone_depth:
            size = _point(entry.table) if entry.table else (model.table.right, model.table.bottom)
            model = resized(model, size, None if entry.zone_depth is None else inches(entry.zone_depth))
    except SetupError as error:
        raise FieldError(place, str(error)) from None
    model = _with_zones(ruleset, replace(model, mission=entry.mission or model.mission), entry, place)
    scattered = {each.piece.kind: each for scenario in ruleset.scenarios for each in scenario.scatter}
    kinds = terrain_kinds(ruleset)
    terms = {
        term for scenario in ruleset.scenarios for term in scenario.terms if term in model.terms or term == "prize"
    }
    wanted = (("pairs", entry.pairs or (), scattered), ("pieces", [piece.kind for piece in entry.pieces], kinds))
    for key, words, known in (*wanted, ("terms", entry.terms, terms)):
        if unknown := [word for word in words if word not in known]:
            raise FieldError((*place, key), f"there is no {unknown[0]}: {suggestion(unknown[0], sorted(known))}")
    markers = model.markers if entry.markers is None else tuple(map(_point, entry.markers))
    pieces = tuple(_piece(kinds[each.kind], each, (*place, "pieces", i)) for i, each in enumerate(entry.pieces))
    _check_on_table(model.table, [(point,) for point in markers], MOST_MARKERS, (*place, "markers"))
    _check_on_table(model.table, [piece.outline for piece in pieces], MOST_PIECES, (*place, "pieces"))
    scenario = replace(
        model,
        name=name,
        title=entry.title or (model.title if model.name == name else entry.name),
        text=entry.text or (model.text if entry.mission is None else ""),
        markers=markers,
        pieces=(*model.pieces, *pieces),
        scatter=model.scatter
        if entry.pairs is None
        else tuple(replace(scattered[k], pairs=n) for k, n in entry.pairs.items()),
        terms=model.terms | entry.terms,
    )
    _check_mission(ruleset, scenario, (*place, "mission"))
    return scenario


def terrain_kinds(ruleset: RuleSet) -> Mapping[str, Piece]:
    """A piece of each kind that the set's scenarios have, fixed or scattered."""
    fixed = {piece.kind: piece for scenario in ruleset.scenarios for piece in scenario.pieces}
    return fixed | {each.piece.kind: each.piece for scenario in ruleset.scenarios for each in scenario.scatter}


def _with_zones(ruleset: RuleSet, model: Scenario, entry: ScenarioEntry, place: Place) -> Scenario:
    key = "zones" if entry.zones else "deployment"
    try:
        if entry.zones is None:
            return deployed(ruleset, model, entry.deployment)
        shapes = [shape for zone in entry.zones for shape in zone if not isinstance(shape, float)]
        if max(map(len, entry.zones)) > MOST_SHAPES:
            raise SetupError(f"A zone has at most {MOST_SHAPES} shapes.")
        if any(shape.polygon is not None and not 3 <= len(shape.polygon) <= MOST_CORNERS for shape in shapes):
            raise SetupError(f"A polygon has from 3 to {MOST_CORNERS} corners.")
        first, second = (zone_from(zone, model.table) for zone in entry.zones)
        if overlap(first, second):
            raise SetupError("The two zones overlap. Make one of them smaller.")
    except SetupError as error:
        raise FieldError((*place, key), str(error)) from None
    return replace(model, zones=(first, second), deployment="")


def _check_on_table(table: Rect, outlines: Sequence[Sequence[Point]], most: int, place: Place) -> None:
    noun = str(place[-1]).removesuffix("s")
    if len(outlines) > most:
        raise FieldError(place, f"a scenario may have up to {most} {noun}s. Take some away.")
    for index, outline in enumerate(outlines):
        if not all(map(table.holds, outline)):
            size = f"{in_inches(table.width)} wide and {in_inches(table.depth)} deep"
            raise FieldError((*place, index), f"{noun} {index + 1} must lie on the table, which is {size}.")


def _check_mission(ruleset: RuleSet, scenario: Scenario, place: Place) -> None:
    if scenario.mission is None:
        return
    rules = ruleset.missions
    if rules is None:
        raise FieldError(place, f"{ruleset.title} has its own ways to win, and plays no missions.")
    rounds = scenario.terms[rules.length] * rules.rounds_each
    setting = Setting(len(scenario.markers), rounds, rules.events, rules.round)
    if mistake := next(mistakes(scenario.mission, setting), None):
        raise FieldError((*place, *mistake.place), mistake.text)
    bundled = sorted(file.name.removesuffix(".toml") for file in ruleset.bundled_armies.iterdir())
    for army in scenario.mission.armies:
        if army not in bundled:
            raise FieldError((*place, "armies"), f"no bundled army is called {army}: {suggestion(army, bundled)}")


def _point(spot: _Spot) -> Point:
    return inches(spot[0]), inches(spot[1])


def _piece(kind: Piece, fixed: _Fixed, place: Place) -> Piece:
    if fixed.box and not fixed.outline:
        left, top, right, bottom = map(inches, fixed.box)
        return replace(kind, outline=((left, top), (right, top), (right, bottom), (left, bottom)))
    if fixed.box or not 2 <= len(fixed.outline) <= MOST_CORNERS:
        raise FieldError(place, f"a piece has either a box, or an outline of up to {MOST_CORNERS} corners.")
    return replace(kind, outline=tuple(map(_point, fixed.outline)))
