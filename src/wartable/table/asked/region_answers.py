"""Asks the players who, and what, is in a part of their table."""

from typing import Literal

from wartable.engine.records import FigureId, Marker, UnitId
from wartable.engine.words import capital
from wartable.geometry.lengths import Length
from wartable.table.asked import places
from wartable.table.asked.asking import FORCED, Asking
from wartable.table.asked.names import marker_name
from wartable.table.asked.question import Question, yes_if
from wartable.table.orders import Order
from wartable.table.regions import Region

_PATTERNS = {
    "centre": (1, "Set a marker down at the centre of the table."),
    "quarters": (
        4,
        "Set a marker down in the middle of each quarter of the ground between the deployment zones, "
        "numbered north-west, north-east, south-west, south-east.",
    ),
}


class AskedRegions(Asking):
    def models_in(self, unit: UnitId, region: Region) -> list[FigureId]:
        key = f"region {unit} {region.where} {region.side} {region.within}"
        heading = f"At least partly {region.by_name}"
        return self._which_models(unit, key, heading, lambda truth: truth.table.models_in(unit, region), blind=True)

    def marker_in(self, marker: Marker, region: Region) -> bool:
        name = marker_name(self._state, marker)
        question = Question(
            key=f"region {name} {region.where} {region.side} {region.within}",
            stamp=places.until_it_moves(marker),
            kind="plain",
            heading=f"Lying {region.by_name}",
            label=capital(name),
            measure=lambda truth: yes_if(truth.table.marker_in(truth.marker(marker), region)),
        )
        return bool(self._ask(question))

    def set_out_markers(self, pattern: Literal["centre", "quarters"], reach: Length) -> None:
        state = self._state
        count, words = _PATTERNS[pattern]
        given = self._give(Order(), "red", words, FORCED, lambda table, _hand: table.set_out_markers(pattern, reach))
        first = len(state.affairs.markers)
        markers = [Marker(places.label(given.number, first + part), reach) for part in range(count)]
        state.update(markers=(*state.affairs.markers, *markers))
