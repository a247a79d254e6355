"""Answers the questions about single figures by measuring."""

from collections.abc import Sequence
from typing import cast

from wartable.engine.answers import Moved
from wartable.engine.play import Play
from wartable.engine.prompts import Circle
from wartable.engine.records import FigureId, Marker
from wartable.engine.sides import Side
from wartable.engine.state import State, per_layout, per_position
from wartable.engine.steps import Step
from wartable.geometry.course import AT_THE_END, IGNORED, clearances
from wartable.geometry.lengths import FAR, Length, within
from wartable.geometry.measure import Coherency
from wartable.geometry.shapes import Path, distance, nearest_on
from wartable.table.figures import Engagement, FigureQuestions, FiguresOrder, FiguresTravel, GroupOrder
from wartable.table.measured import heights
from wartable.table.measured.figure_moves import FiguresMove
from wartable.table.measured.ground import pieces, sight, terms_of
from wartable.table.measured.placing import GroupPlace, forward, set_down
from wartable.table.measured.prompting import prompt_for
from wartable.table.measured.walkers import Walker
from wartable.table.terrain import Sightlines, Terrain


class MeasuredFigures(FigureQuestions):
    __slots__ = ()

    _state: State

    def move_figures(self, play: Play, order: FiguresOrder) -> FiguresTravel | Step:
        move = _move_for(self._state, order)
        answer = play.ask_or_detour(move)
        return answer if isinstance(answer, Step) else move.travel(answer)

    def drive_back(self, order: FiguresOrder, enemy: FigureId) -> FiguresTravel:
        move = _move_for(self._state, order)
        return move.travel(Moved(tuple(walker.away_from(enemy) for walker in move.walkers.values())))

    def can_meet(self, order: FiguresOrder, figure: FigureId, enemy: FigureId) -> bool:
        state = self._state
        walker = _move_for(state, order).walkers[figure]
        path = walker.path_toward(state.figures[enemy].at, state.bases)
        return bool(path) and enemy in walker.met(path)

    def engagements(self, rule: Engagement) -> dict[FigureId, list[FigureId]]:
        return heights.engagements(self._state, rule)

    def figures_seen(
        self, looker: FigureId, among: Sequence[FigureId], sight: Sightlines, reach: Length = FAR
    ) -> list[FigureId]:
        return _seen(self._state, looker, tuple(among), sight, reach)

    def has_room(self, order: GroupOrder) -> bool:
        return _placing_for(self._state, order).possible

    def place_figures(self, play: Play, order: GroupOrder) -> tuple[tuple[FigureId, Path], ...]:
        return set_down(self._state, order.figures, play.ask(_placing_for(self._state, order)))

    def leave_marker(self, figure: FigureId, reach: Length, owner: Side | None, kind: str) -> None:
        state = self._state
        state.update(markers=(*state.affairs.markers, Marker(state.figures[figure].at, reach, owner, kind)))

    def marker_is_near(self, marker: Marker, terrain: Terrain, reach: Length) -> bool:
        state = self._state
        outlines = (state.ground.pieces[index].outline for index in pieces(state, terrain).nonzero()[0])
        return any(within(distance(marker.at, nearest_on(outline, marker.at)), reach) for outline in outlines)

    def marker_is_in_zone(self, marker: Marker, side: Side) -> bool:
        return self._state.affairs.zones[side].holds(marker.at)


@per_layout
def _seen(
    state: State, looker: FigureId, among: tuple[FigureId, ...], lines: Sightlines, reach: Length
) -> list[FigureId]:
    bases = state.bases
    gaps = sight(state, lines).nearest_seen(
        bases.take(among, axis=0), bases[looker : looker + 1], reach, tangents=lines.tangents
    )
    return [figure for figure, gap in zip(among, gaps.tolist(), strict=True) if gap < FAR]


def _move_for(state: State, order: FiguresOrder) -> FiguresMove[Walker]:
    return cast("FiguresMove[Walker]", prompt_for(state, order))


@per_position
def _placing_for(state: State, order: GroupOrder) -> GroupPlace:
    return cast(GroupPlace, order.drawn_as(state, order)) if order.drawn_as else group_placing(state, order)


def group_placing(state: State, order: GroupOrder) -> GroupPlace:
    side = state.units[order.figures[0]].controller
    clearance = clearances(len(state.units), 0, 0)
    clearance[[unit.id for unit in state.units if unit.controller != side], AT_THE_END] = order.from_enemy
    clearance[list(order.figures)] = IGNORED
    return GroupPlace(
        state=state,
        side=side,
        topic=order.topic,
        title=order.title,
        hint=order.hint,
        figures=order.figures,
        radii=[state.figures[figure].radius for figure in order.figures],
        facing=forward(state, side),
        zone=state.affairs.zones[order.zone] if order.zone else state.setup.scenario.table,
        inside=_circle(state, order),
        area=order.area,
        rule=order.rule,
        clearance=clearance,
        terms=terms_of(state, order.gait),
        coherency=Coherency(*order.formation),
    )


def _circle(state: State, order: GroupOrder) -> Circle | None:
    if order.near:
        anchor = state.figures[order.near.figure]
        return Circle(anchor.at, anchor.radius + order.near.within)
    if order.about is not None:
        piece = state.ground.pieces[order.about]
        return Circle(piece.centre, round(max(distance(piece.centre, corner) for corner in piece.outline)))
    return None
