"""What the players are shown of a mission on the table: how each marker stands, and which units it singles out."""

from collections.abc import Iterator

from msgspec import Struct

from wartable.battles.guides import guide_of
from wartable.engine.mission import Markers, Measure, Who
from wartable.engine.records import Marker, UnitId
from wartable.engine.ruleset import Badge
from wartable.engine.setup import Scenario
from wartable.engine.sides import SIDES, Side
from wartable.engine.state import State
from wartable.engine.words import capital
from wartable.missions import forces, marks, measures
from wartable.missions.current import kinds_of_marker, mission_of
from wartable.missions.markers import title_of
from wartable.missions.scoreboard import open_cards, open_endings, open_scores
from wartable.missions.scoring import wording_of

_AWAY = {marks.HELD_BACK: Badge("In reserve", ""), marks.EXITED: Badge("Got away", "")}
_SINGLED_OUT: dict[Who, Badge] = {
    "leader": Badge("Counts as the leader", "♛"),
    "dearest": Badge("The dearest unit", "⚑"),
    "named": Badge("The enemy's quarry", "⚑"),
    "named-hero": Badge("The enemy's quarry", "⚑"),
}


class MarkerNote(Struct, frozen=True):
    """Its `number` is drawn on it and its `caption` under it, if it `shows`. The rest is for someone who asks."""

    shows: bool
    number: int | None
    caption: str
    title: str
    news: str = ""
    rule: str = ""


def shows(marker: Marker) -> bool:
    """Whether a marker is drawn: not if it has left the battle, or a unit has yet to leave it where it falls."""
    if marker.status == "due":
        return marker.carrier is None
    return marker.status not in ("carried-off", "sprung", "gone")


def is_objective(scenario: Scenario, marker: Marker) -> bool:
    """Whether it is one that a mission numbers, and no token of the game's own, such as a body or a ram."""
    kinds = scenario.mission.markers if scenario.mission else ()
    return marker.kind == "objective" or any(kind.name == marker.kind for kind in kinds)


def marker_notes(state: State) -> list[MarkerNote]:
    kinds = kinds_of_marker(state) if state.ruleset.missions else {}
    names = guide_of(state.ruleset).markers
    notes = []
    for index, marker in enumerate(state.affairs.markers):
        if not is_objective(state.setup.scenario, marker):
            name = names.get(marker.kind, marker.kind)
            notes.append(MarkerNote(True, None, name, name))
        elif marker.kind in kinds:
            notes.append(_of_the_mission(state, index, kinds[marker.kind]))
        else:
            notes.append(MarkerNote(True, index + 1, "", f"Objective {index + 1}", _holding(marker)))
    return notes


def _of_the_mission(state: State, index: int, kind: Markers) -> MarkerNote:
    marker = state.affairs.markers[index]
    wording = wording_of(state)
    title = title_of(state, index)
    name = "" if kind.name == "objective" else kind.name
    if marker.home and kind.owner == "each":
        name = f"{marker.home.title()}'s {name}".strip()
    news = "" if kind.hold == "never" else _holding(marker)
    aside = ""
    if marker.status == "due":
        aside = f"{wording.rules.round} {kind.arrives}"
        news = f"It {'may come' if kind.real else 'comes'} into play in {aside}."
    elif marker.status == "hidden":
        name += "?"
        news = "Nobody knows yet what it is."
    elif marker.status == "destroyed":
        aside = "destroyed"
        news = f"{str(marker.owner).title()} destroyed it."
    elif marker.carrier is not None:
        news = f"Carried by {state.units[marker.carrier].name}."
    caption = ": ".join(filter(None, (name, aside)))
    return MarkerNote(shows(marker), index + 1, caption, capital(title), news, wording.markers(kind))


def _holding(marker: Marker) -> str:
    return f"Held by {marker.owner.title()}." if marker.owner else "Nobody holds it."


def open_measures(state: State) -> Iterator[tuple[Side, Measure]]:
    """All that can still score or win for each side, with the cards in its hand and the goal that it chose."""
    for side in SIDES if state.ruleset.missions else ():
        for score in (*open_scores(state, side), *open_cards(state, side)):
            yield from ((side, measure) for measure in (*score.needs, score.per) if measure)
        yield from ((side, need) for ending in open_endings(state, side) for need in ending.needs)
        yield from ((side, comparison) for comparison in mission_of(state).decide)


def mission_badges(state: State) -> dict[UnitId, list[Badge]]:
    """For units that the mission keeps away or singles out, and for those that carry its markers."""
    if state.ruleset.missions is None:
        return {}
    found = [(unit.id, _AWAY[status]) for unit in state.units if (status := state.status(unit.id)) in _AWAY]
    for side, who in _singled_out(state):
        found += [(unit, _SINGLED_OUT[who]) for unit in forces.units_in(forces.figures_meant(state, side, who))]
    for index, marker in enumerate(state.affairs.markers):
        if marker.carrier is not None and not marker.status:
            found.append((marker.carrier, Badge(f"Carries {title_of(state, index)}", "")))
    badges: dict[UnitId, list[Badge]] = {}
    for unit, badge in dict.fromkeys(found):
        badges.setdefault(unit, []).append(badge)
    return badges


def _singled_out(state: State) -> list[tuple[Side, Who]]:
    meant = [(measures.subject(measure, side), measure.who) for side, measure in open_measures(state)]
    for side in SIDES:
        meant += [(side, who) for who in forces.meant_by_exits_and_markers(state, side)]
    return [(side, who) for side, who in dict.fromkeys(meant) if who in _SINGLED_OUT]
