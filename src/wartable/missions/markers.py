"""Puts a mission's markers on the table, brings late ones on, and lets their holders move them."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from wartable.dice.mechanic import total
from wartable.engine.mission import Markers
from wartable.engine.play import Play
from wartable.engine.records import Marker
from wartable.engine.rules import Reason
from wartable.engine.sides import SIDES, Side, other
from wartable.engine.state import State
from wartable.engine.steps import Step, Steps
from wartable.engine.words import capital, plural
from wartable.geometry.lengths import Length, in_inches, inches
from wartable.missions import forces
from wartable.missions.checks import points_taken
from wartable.missions.current import is_for, kinds_of_marker, mission_of, rules_of, sides_of
from wartable.table import table_of
from wartable.table.orders import MarkerOrder, Shift
from wartable.table.regions import Region
from wartable.toolkit.roll_offs import roll_off


def change(state: State, index: int, **fields: Any) -> None:
    markers = list(state.affairs.markers)
    markers[index] = replace(markers[index], **fields)
    state.update(markers=tuple(markers))


def of_kind(state: State, kind: Markers) -> list[int]:
    return [index for index, marker in enumerate(state.affairs.markers) if marker.kind == kind.name]


def title_of(state: State, index: int) -> str:
    """ "objective 2", or "the relic" if there is only one."""
    return title_among(state.affairs.markers, index)


def title_among(markers: Sequence[Marker], index: int) -> str:
    name = markers[index].kind
    is_alone = name != "objective" and sum(marker.kind == name for marker in markers) == 1
    return f"the {name}" if is_alone else f"{name} {index + 1}"


def _reach(state: State, kind: Markers) -> Length:
    return inches(kind.reach or rules_of(state).reach)


def _as_new(kind: Markers) -> dict[str, str]:
    """The fields of a marker that has just been put down."""
    return {"kind": kind.name, "status": "due" if kind.arrives > 1 else "hidden" if kind.hidden else ""}


def fixed_markers(state: State) -> tuple[Marker, ...]:
    """The markers that lie on the scenario's own points."""
    points = state.setup.scenario.markers
    mission = mission_of(state)
    kinds = [
        kind
        for kind, count in zip(mission.markers, points_taken(mission, len(points)), strict=True)
        for _ in range(count)
    ]
    markers = (
        replace(Marker(at, _reach(state, kind)), **_as_new(kind)) for at, kind in zip(points, kinds, strict=False)
    )
    return tuple(markers)


def set_markers(play: Play) -> Steps:
    """Puts down the markers that need not wait for the sides to have their zones."""
    state = play.state
    state.update(markers=fixed_markers(state))
    steps: list[Step] = []
    for kind in mission_of(state).markers:
        if kind.owner != "nobody" or of_kind(state, kind):
            continue
        if kind.placed == "quarters" or (kind.placed == "centre" and not kind.within):
            first = len(state.affairs.markers)
            table_of(state).set_out_markers(kind.placed, _reach(state, kind))
            for index in range(first, len(state.affairs.markers)):
                change(state, index, **_as_new(kind))
        else:
            count = _count(play, kind)
            side = roll_off(play, "to place the first" if count > 1 else "to place it")
            steps += [PlaceObjective(other(side) if turn % 2 else side, kind.name) for turn in range(count)]
    return steps


def set_owned_markers(play: Play) -> Steps:
    """Puts down markers with owners, once the sides have zones. Fixed ones are shared out in the zones' order."""
    state = play.state
    steps: list[Step] = []
    for kind in mission_of(state).markers:
        if kind.owner == "nobody" or kind.left_by:
            continue
        owners = sorted(sides_of(state, kind.owner), key=lambda side: _zone_number(state, side))
        if fixed := of_kind(state, kind):
            for place, index in enumerate(fixed):
                change(state, index, home=owners[place * len(owners) // len(fixed)])
        else:
            steps += [PlaceObjective(side, kind.name) for _ in range(_count(play, kind)) for side in owners]
    return steps


def _zone_number(state: State, side: Side) -> int:
    return state.setup.scenario.zones.index(state.affairs.zones[side])


def _count(play: Play, kind: Markers) -> int:
    if not kind.plus_d3:
        return kind.count
    rolled = play.roll(total(plural(kind.name), divided_by=2))
    count = rolled.result + kind.count
    template = "There will be {count} {things}, if they fit: a D3 of {d3}" + (", plus {more}." if kind.count else ".")
    things = plural(kind.name) if count > 1 else kind.name
    play.tell(template, dice=rolled.handfuls, count=count, things=things, d3=rolled.result, more=kind.count)
    return count


class PlaceObjective(Step, frozen=True):
    side: Side
    kind: str = "objective"

    def run(self, play: Play) -> Steps:
        state = play.state
        kind = kinds_of_marker(state)[self.kind]
        order = self._order(state, kind)
        if not table_of(state).can_do(order):
            where = "between the zones" if kind.placed == "between" else _region(kind, self.side).in_words()
            why = f"markers lie {where}, over {in_inches(order.spacing)} apart"
            reasons = (Reason(order.rule, order.rule, why),) if order.rule else ()
            play.tell(
                "There was no room for another {name}, so it was left out.", self.side, reasons=reasons, name=kind.name
            )
            return ()
        table_of(state).place_marker(play, order)
        index = len(state.affairs.markers) - 1
        change(state, index, home=None if kind.owner == "nobody" else self.side, **_as_new(kind))
        has_others = kind.count > 1 or kind.plus_d3 or kind.owner == "each"
        name = f"{kind.name} {index + 1}" if has_others else title_of(state, index)
        play.tell("{who:side} placed {marker}.", self.side, who=self.side, marker=name)
        return ()

    def _order(self, state: State, kind: Markers) -> MarkerOrder:
        is_owned = kind.owner != "nobody"
        order = MarkerOrder(
            side=self.side,
            topic="own-marker" if is_owned else "objective",
            title=f"Place {'your' if is_owned else 'an' if kind.name[0] in 'aeiou' else 'a'} {kind.name}",
            name=kind.name,
            reach=_reach(state, kind),
            spacing=inches(kind.spacing),
            rule=rules_of(state).marker_rule,
            barred=rules_of(state).barred,
            region=_region(kind, self.side),
            margin=inches(kind.margin),
        )
        limits = [_region(kind, self.side).in_words()]
        if kind.spacing and (state.affairs.markers or kind.count != 1 or kind.plus_d3):
            limits.append(f"over {in_inches(order.spacing)} from the others")
        if kind.margin:
            limits.append(f"over {in_inches(order.margin)} from {order.kept_from}")
        hint = capital(", ".join(limits))
        afterwards = "" if state.affairs.zones else " Sides are chosen afterwards."
        return replace(order, hint=f"{hint}.{afterwards}")


def _region(kind: Markers, side: Side) -> Region:
    return Region("between" if kind.placed == "quarters" else kind.placed, side, inches(kind.within))


def attach_markers(state: State) -> None:
    """A marker that a unit will leave when it falls goes about with it, unseen."""
    for kind in mission_of(state).markers:
        for side in sides_of(state, kind.owner) if kind.left_by else ():
            for unit in forces.units_in(forces.figures_meant(state, side, kind.left_by or "any"))[: kind.count or 1]:
                marker = Marker((0, 0), _reach(state, kind), kind=kind.name, home=side, status="due")
                state.update(markers=(*state.affairs.markers, marker))
                state.hand_marker(len(state.affairs.markers) - 1, unit)


def land_markers(play: Play) -> None:
    """Late markers come into play. Where only some are real, a lot picks those of each owner."""
    state = play.state
    for kind in mission_of(state).markers:
        if kind.arrives != state.affairs.turn or kind.left_by:
            continue
        for home in (None, *SIDES):
            markers = state.affairs.markers
            due = [
                index for index in of_kind(state, kind) if (markers[index].home, markers[index].status) == (home, "due")
            ]
            real = due if kind.hidden or not kind.real else _by_lot(play, due, kind.real)
            for index in due:
                change(state, index, status="gone" if index not in real else "hidden" if kind.hidden else "")
            for index in real:
                play.tell("Now {marker} came into play.", home, marker=title_of(state, index))


def _by_lot(play: Play, markers: Sequence[int], count: int) -> list[int]:
    left = list(markers)
    drawn: list[int] = []
    while len(drawn) < count < len(markers):
        names = [title_of(play.state, index) for index in left]
        drawn.append(left.pop(play.throw(1, len(left), "the marker that comes", names=names)[0] - 1))
    return drawn or left


def moves_due(state: State) -> list[Step]:
    kinds = kinds_of_marker(state)
    return [
        MoveMarker(marker.owner, index)
        for index, marker in enumerate(state.affairs.markers)
        if marker.owner and not marker.status and marker.carrier is None and marker.kind in kinds
        if is_for(state, kinds[marker.kind].moved_by, marker.owner)
    ]


class MoveMarker(Step, frozen=True):
    side: Side
    marker: int

    def run(self, play: Play) -> Steps:
        state = play.state
        far = inches(kinds_of_marker(state)[state.affairs.markers[self.marker].kind].moves)
        name = title_of(state, self.marker)
        hint = f"Up to {in_inches(far)}. It stays yours until the enemy comes within its reach."
        if shift(play, self.side, Shift(self.marker, far), "move-marker", f"Move {name}", hint):
            play.tell("{who:side} moved {marker}.", self.side, who=self.side, marker=name)
        return ()


def shift(play: Play, side: Side, moved: Shift, topic: str, title: str, hint: str) -> bool:
    """A player puts a marker somewhere near where it lies, if there is such a place."""
    state = play.state
    order = MarkerOrder(
        side=side,
        topic=topic,
        title=title,
        hint=hint,
        reach=state.affairs.markers[moved.marker].reach,
        spacing=0,
        rule=rules_of(state).marker_rule,
        barred=rules_of(state).barred,
        region=Region("table", side),
        moved=moved,
    )
    if is_possible := table_of(state).can_do(order):
        table_of(state).place_marker(play, order)
    return is_possible
