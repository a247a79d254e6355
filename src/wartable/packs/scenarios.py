"""Makes scenarios from a pack's `[[scenario]]` tables."""

from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from wartable.engine.army import Name
from wartable.engine.pack_schema import Text
from wartable.engine.ruleset import RuleSet
from wartable.engine.setup import Scatter, Scenario
from wartable.errors import SetupError, suggestion
from wartable.files.fields import FieldError, Place
from wartable.geometry.lengths import inches
from wartable.geometry.shapes import Piece
from wartable.toolkit.scenarios import resized

_Inches = Annotated[float, Meta(ge=0, le=1000)]


class _Fixed(Struct, frozen=True):
    kind: Name
    box: tuple[_Inches, _Inches, _Inches, _Inches]


class ScenarioEntry(Struct, frozen=True, kw_only=True):
    """What it leaves out is kept from the scenario of the same name, or the one that it is `like`, or the first."""

    name: Name
    title: Name | None = None
    text: Text | None = None
    like: Name | None = None
    table: tuple[_Inches, _Inches] | None = None
    zone_depth: _Inches | None = None
    markers: tuple[tuple[_Inches, _Inches], ...] | None = None
    pieces: tuple[_Fixed, ...] = ()
    pairs: dict[str, Annotated[int, Meta(ge=0, le=12)]] | None = None
    terms: dict[str, Annotated[int, Meta(ge=1, le=1000)]] = {}


def scenario_from(ruleset: RuleSet, entry: ScenarioEntry, place: Place) -> Scenario:
    name = entry.name.casefold().replace(" ", "-")
    try:
        model = ruleset.scenario(
            entry.like or next((each.name for each in ruleset.scenarios if each.name == name), None)
        )
        if entry.table or entry.zone_depth:
            size = (
                (inches(entry.table[0]), inches(entry.table[1]))
                if entry.table
                else (model.table.right, model.table.bottom)
            )
            model = resized(model, size, None if entry.zone_depth is None else inches(entry.zone_depth))
    except SetupError as error:
        raise FieldError(place, str(error)) from None
    scattered = {each.piece.kind: each for scenario in ruleset.scenarios for each in scenario.scatter}
    terms = {
        term for scenario in ruleset.scenarios for term in scenario.terms if term in model.terms or term == "prize"
    }
    wanted = [("pairs", kind, scattered) for kind in entry.pairs or ()] + [
        ("pieces", p.kind, scattered) for p in entry.pieces
    ]
    for key, word, known in (*wanted, *(("terms", term, terms) for term in entry.terms)):
        if word not in known:
            raise FieldError((*place, key), f"there is no {word}: {suggestion(word, sorted(known))}")
    markers = model.markers if entry.markers is None else tuple((inches(x), inches(y)) for x, y in entry.markers)
    pieces = tuple(_piece(scattered[each.kind], each) for each in entry.pieces)
    points = [*markers, *(corner for piece in pieces for corner in piece.outline)]
    if len(markers) > 12 or len(pieces) > 60 or not all(map(model.table.holds, points)):
        raise FieldError(place, "it may have up to 12 markers and 60 pieces, and they must lie on the table.")
    return replace(
        model,
        name=name,
        title=entry.title or (model.title if model.name == name else entry.name),
        text=entry.text or model.text,
        markers=markers,
        pieces=(*model.pieces, *pieces),
        scatter=model.scatter
        if entry.pairs is None
        else tuple(replace(scattered[k], pairs=n) for k, n in entry.pairs.items()),
        terms=model.terms | entry.terms,
    )


def _piece(kind: Scatter, fixed: _Fixed) -> Piece:
    left, top, right, bottom = map(inches, fixed.box)
    return replace(kind.piece, outline=((left, top), (right, top), (right, bottom), (left, bottom)))
