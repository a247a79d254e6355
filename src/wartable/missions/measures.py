"""Works out a mission's measures, and tests them."""

from collections.abc import Iterable

from wartable.engine.mission import Measure, Need
from wartable.engine.records import ON_TABLE, Figure, Marker
from wartable.engine.sides import Side, other
from wartable.engine.state import State
from wartable.geometry.lengths import inches
from wartable.missions import forces, marks
from wartable.missions.current import kinds_of_marker, rules_of
from wartable.table import table_of
from wartable.table.regions import Region


def value(state: State, measure: Measure, side: Side, at_the_end: bool = False) -> float:
    """Some games count more as lost or beaten `at_the_end` of the battle."""
    match measure.count:
        case "markers":
            found = [state.affairs.markers[index] for index in markers_meant(state, measure, side)]
            counted = [marker for marker in found if _counts(state, marker, measure, side)]
            return sum(state.affairs.turn - m.since + 1 for m in counted) if measure.by == "rounds" else len(counted)
        case "forces":
            whose = subject(measure, side)
            return amount_of(state, _present(state, measure, side), measure, whose)
        case "kills" | "losses":
            whose = subject(measure, side)
            return amount_of(state, _lost(state, measure, whose, at_the_end), measure, whose)
        case "events":
            tally = marks.tally(side, measure.event)
            return (tally.about(state.affairs.turn) if measure.this_round else tally).of(state)
        case "score":
            return marks.SCORE.of_side(side).of(state)
        case "enemy-beaten":
            return bool(how_beaten(state, other(side), at_the_end))


def are_met(state: State, needs: Iterable[Need], side: Side, at_the_end: bool = False) -> bool:
    return all(_is_met(state, need, side, at_the_end) for need in needs)


def _is_met(state: State, need: Need, side: Side, at_the_end: bool) -> bool:
    amount = value(state, need, side, at_the_end)
    if need.more_than_enemy and amount <= value(state, need, other(side), at_the_end):
        return False
    if need.at_least is None and need.at_most is None:
        return amount > 0
    return amount >= (need.at_least or 0) and (need.at_most is None or amount <= need.at_most)


def subject(measure: Measure, side: Side) -> Side:
    """Whose models it counts."""
    return other(side) if measure.count == "kills" or measure.whose == "enemy" else side


def region_of(measure: Measure, side: Side) -> Region | None:
    return None if measure.where == "table" else Region(measure.where, side, inches(measure.within))


def how_beaten(state: State, side: Side, at_the_end: bool) -> str:
    """A side is not beaten for having nothing on the table, if the mission keeps or has taken some of it off."""
    if not state.units_of(side) and (state.units_of(side, marks.HELD_BACK) or state.units_of(side, marks.EXITED)):
        return ""
    return rules_of(state).beaten(state, side, at_the_end)


def markers_meant(state: State, measure: Measure, side: Side) -> list[int]:
    """The markers that a measure is about, by their places in the list, whatever their state."""
    kinds = kinds_of_marker(state)
    home = {"own": side, "enemy": other(side)}.get(measure.whose) if measure.count == "markers" else None
    return [
        index
        for index, marker in enumerate(state.affairs.markers)
        if marker.kind in kinds
        and measure.marker in ("", marker.kind)
        and measure.number in (0, index + 1)
        and home in (None, marker.home)
    ]


def _counts(state: State, marker: Marker, measure: Measure, side: Side) -> bool:
    is_held = marker.owner == side and marker.status in ("", "carried-off")
    match measure.state:
        case "held":
            is_so = is_held
        case "kept":
            is_so = is_held and marker.since < state.affairs.turn
        case "carried":
            is_so = is_held and marker.carrier is not None
        case "intact":
            is_so = marker.is_intact
        case "revealed":
            is_so = not marker.status
        case "destroyed" | "carried-off":
            is_so = marker.owner == side and marker.status == measure.state
    region = region_of(measure, side)
    return is_so and (region is None or lies_in(state, marker, region))


def lies_in(state: State, marker: Marker, region: Region) -> bool:
    """A marker that is carried is wherever any of its carriers is."""
    table = table_of(state)
    if marker.carrier is None:
        return table.marker_in(marker, region)
    return state.status(marker.carrier) == ON_TABLE and bool(table.models_in(marker.carrier, region))


def _present(state: State, measure: Measure, side: Side) -> list[Figure]:
    figures = forces.fighting_for(state, subject(measure, side), measure.who, _status(measure))
    region = region_of(measure, side)
    if measure.exited or not (region or measure.marker):
        return figures
    table = table_of(state)
    units = [unit for unit in forces.units_in(figures) if forces.is_fit(state, unit)]
    if region:
        inside = {figure for unit in units for figure in table.models_in(unit, region)}
        figures = [figure for figure in figures if figure.id in inside]
    if measure.marker:
        markers = [m for m in state.affairs.markers if m.kind == measure.marker and m.is_intact]
        near = {figure for unit in units for marker in markers for figure in table.at_marker(unit, marker)}
        figures = [figure for figure in figures if figure.id in near]
    return figures


def _status(measure: Measure) -> str:
    return marks.EXITED if measure.exited else ON_TABLE


def _lost(state: State, measure: Measure, whose: Side, at_the_end: bool) -> list[Figure]:
    """Where units are counted, only the figures of those that have none left."""
    figures = forces.figures_meant(state, whose, measure.who)
    lost = [figure for figure in figures if forces.is_lost(state, figure, at_the_end)]
    if measure.by == "number":
        living = {figure.unit for figure in figures if not forces.is_lost(state, figure, at_the_end)}
        lost = [figure for figure in lost if figure.unit not in living]
    return [figure for figure in lost if not (measure.this_round and marks.LOST_EARLIER.is_on(state, figure.id))]


def amount_of(state: State, figures: list[Figure], measure: Measure, whose: Side) -> float:
    match measure.by:
        case "models":
            return len(figures)
        case "points":
            return round(sum(rules_of(state).worth(state, figure) for figure in figures))
        case "share":
            return 100 * (len(figures) / max(1, len(forces.figures_meant(state, whose, measure.who))))
    return len(forces.units_in(figures))
