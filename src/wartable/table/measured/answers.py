"""Answers the rules' questions by measuring."""

from collections.abc import Collection, Iterable, Sequence
from typing import cast

from wartable.engine.answers import Aimed
from wartable.engine.odds import Forecast
from wartable.engine.play import Play
from wartable.engine.prompts import Aim, Pick, Place
from wartable.engine.records import FigureId, Marker, UnitId
from wartable.engine.state import State
from wartable.engine.steps import Step
from wartable.geometry.lengths import FAR, TOLERANCE, Length, closer_than, in_inches, touching, within
from wartable.geometry.shapes import Path, Piece, discs_at
from wartable.table.measured import distances
from wartable.table.measured.casualties import casualty_prompt
from wartable.table.measured.edges import MeasuredEdges
from wartable.table.measured.figure_answers import MeasuredFigures
from wartable.table.measured.ground import pieces
from wartable.table.measured.heading_answers import MeasuredHeadings, is_in_front
from wartable.table.measured.placing import set_down
from wartable.table.measured.prompting import move_for, placing_for, prompt_for
from wartable.table.measured.region_answers import MeasuredRegions
from wartable.table.measured.unit_moves import UnitMove
from wartable.table.orders import Formation, Laid, MarkerOrder, MoveOrder, Order, PlaceOrder, TemplateOrder, Travel
from wartable.table.questions import Table, Who
from wartable.table.terrain import Cover, CoverRule, Extent, Sightlines, Terrain

_NOWHERE = (0, 0)
"""Where a figure is until it is first set down. No base can stand there, at the table's very corner."""


class MeasuredTable(MeasuredHeadings, MeasuredEdges, MeasuredFigures, MeasuredRegions, Table):
    __slots__ = ("_state",)

    def __init__(self, state: State) -> None:
        self._state = state

    def within(self, one: Who, another: Who, limit: Length) -> bool:
        return within(distances.gap(self._state, one, another), limit)

    def closer_than(self, one: Who, another: Who, limit: Length) -> bool:
        return closer_than(distances.gap(self._state, one, another), limit)

    def units_within(self, one: Who, among: Iterable[UnitId], limit: Length) -> list[UnitId]:
        gaps = distances.gaps(self._state, one)
        return [unit for unit in among if gaps[unit] <= limit + TOLERANCE]

    def models_within(self, unit: UnitId, another: Who, limit: Length) -> list[FigureId]:
        return self._no_farther(unit, distances.each_gap(self._state, unit, another), limit)

    def _no_farther(self, who: Who, gaps: Sequence[Length], limit: Length) -> list[FigureId]:
        most = min(limit + TOLERANCE, FAR - 1)
        return [figure for figure, gap in zip(distances.figures(self._state, who), gaps, strict=True) if gap <= most]

    def nearest_first(self, one: Who, among: Iterable[UnitId]) -> list[UnitId]:
        return sorted(among, key=distances.gaps(self._state, one).__getitem__)

    def in_contact(self, one: Who, another: Who) -> bool:
        return touching(distances.gap(self._state, one, another))

    def at_marker(self, unit: UnitId, marker: Marker) -> list[FigureId]:
        if not within(distances.units_from_point(self._state, marker.at)[unit], marker.reach):
            return []
        return self._no_farther(unit, distances.from_point(self._state, unit, marker.at), marker.reach)

    def range_band(self, one: Who, another: Who, limits: Sequence[Length], sight: Sightlines | None = None) -> Length:
        if not limits:
            return FAR
        state = self._state
        gap = min(distances.each_seen(state, one, another, sight)) if sight else distances.gap(state, one, another)
        return next((limit for limit in limits if within(gap, limit)), FAR)

    def distance_in_words(self, one: Who, another: Who) -> str:
        return in_inches(distances.gap(self._state, one, another))

    def in_range(self, shooter: Who, target: Who, reach: Length, sight: Sightlines) -> list[FigureId]:
        return self._no_farther(shooter, distances.each_seen(self._state, shooter, target, sight, reach), reach)

    def seen_by(self, looker: Who, among: Sequence[UnitId], sight: Sightlines, reach: Length = FAR) -> list[UnitId]:
        return [unit for unit in self.units_within(looker, among, reach) if self.in_range(looker, unit, reach, sight)]

    def cover(self, target: Who, rule: CoverRule, shooter: Who | None = None) -> Cover:
        return distances.cover(self._state, target, rule, shooter)

    def in_front(self, figure: FigureId, another: FigureId) -> bool:
        return is_in_front(self._state.figures[figure], self._state.figures[another].at)

    def standing_in(self, who: Who, terrain: Terrain, extent: Extent = "partly") -> list[FigureId]:
        return distances.standing_in(self._state, who, terrain, extent)

    def pieces_near(self, figure: FigureId, terrain: Terrain, reach: Length) -> list[int]:
        state = self._state
        record = state.figures[figure]
        near = state.ground.footing(discs_at([record.at], [record.radius + reach]))[0] > 0
        found: list[int] = (near & pieces(state, terrain)).nonzero()[0].tolist()
        return found

    def mostly_near(self, unit: UnitId, terrain: Terrain, reach: Length) -> bool:
        figures = self._state.units[unit].figures
        return 2 * sum(bool(self.pieces_near(figure, terrain, reach)) for figure in figures) > len(figures)

    def holds_formation(self, unit: UnitId, formation: Formation) -> bool:
        return distances.holds_formation(self._state, unit, formation)

    def can_do(self, order: Order) -> bool:
        prompt = prompt_for(self._state, order)
        return prompt.is_possible if isinstance(prompt, UnitMove) else next(prompt.candidates(), None) is not None

    def foresee(self, order: MoveOrder) -> list[Forecast]:
        move = move_for(self._state, order)
        return move.forecasts(next(move.candidates()))

    def casualty_choice(
        self,
        unit: UnitId,
        among: Sequence[FigureId],
        count: int,
        attacker: UnitId | None,
        link: Length,
        gone: Collection[FigureId] = (),
        kept: Collection[FigureId] = (),
    ) -> Pick:
        return casualty_prompt(self._state, unit, among, count, attacker, link, gone, kept)

    def supposing(self, order: PlaceOrder) -> State:
        placing = placing_for(self._state, order)
        after = self._state.copy()
        set_down(after, placing.figures, next(placing.candidates()))
        return after

    def move(self, play: Play, order: MoveOrder) -> Travel:
        move = move_for(self._state, order)
        return move.travel(play.ask(move)).make()

    def move_or_detour(self, play: Play, order: MoveOrder) -> Travel | Step:
        move = move_for(self._state, order)
        answer = play.ask_or_detour(move)
        return answer if isinstance(answer, Step) else move.travel(answer).make()

    def force(self, order: MoveOrder) -> Travel:
        move = move_for(self._state, order)
        return move.travel(move.forced()).make()

    def place(self, play: Play, order: PlaceOrder) -> tuple[tuple[FigureId, Path], ...]:
        placing = placing_for(self._state, order)
        return set_down(self._state, placing.figures, play.ask(placing))

    def place_marker(self, play: Play, order: MarkerOrder) -> None:
        [point] = play.ask(cast(Place, prompt_for(self._state, order))).points
        self._state.update(markers=order.carried_out(self._state.affairs.markers, point))

    def lay(self, play: Play, order: TemplateOrder) -> Laid:
        template = cast(Aim, prompt_for(self._state, order))
        return _Laid(self._state, template, play.ask(template))

    def has_stood(self, figure: FigureId) -> bool:
        return self._state.figures[figure].at != _NOWHERE


class _Laid(Laid):
    def __init__(self, state: State, template: Aim, answer: Aimed) -> None:
        self._state = state
        self._outline = tuple(template.outline(answer))
        self.under = list(template.caught(answer))

    def leave(self, kind: str, name: str, traits: tuple[str, ...]) -> None:
        self._state.set_terrain([*self._state.ground.pieces, Piece(kind, name, self._outline, traits)])
