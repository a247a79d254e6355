"""Moves, placings and templates on a real table: an order in words, and the players' report of what came of it."""

from collections.abc import Callable
from typing import Any

from wartable.engine.events import UpTo
from wartable.engine.odds import Forecast
from wartable.engine.play import Play
from wartable.engine.records import ON_TABLE, FigureId, UnitId
from wartable.engine.state import State
from wartable.engine.steps import Step
from wartable.engine.words import listed
from wartable.geometry.lengths import Length, in_inches, over
from wartable.geometry.shapes import Path, Piece
from wartable.table.asked import instructions, places
from wartable.table.asked.asking import FORCED, Asking, Direction, Given
from wartable.table.asked.cards import THE_WAY_IN, is_free_move
from wartable.table.asked.names import figure_options, such_pieces, terrain_name, unit_options
from wartable.table.asked.question import YES, yes_if
from wartable.table.orders import Laid, MarkerOrder, MoveOrder, Order, PlaceOrder, TemplateOrder, Toward, Travel
from wartable.table.questions import Table
from wartable.table.terrain import Terrain


def unseen_paths(figures: tuple[FigureId, ...], given: Given) -> tuple[tuple[FigureId, Path], ...]:
    """Paths that tell the log who moved, and no more."""
    return tuple((figure, (places.label(given.number),)) for figure in figures)


class AskedOrders(Asking):
    def can_do(self, order: Order) -> bool:
        state = self._state

        def measure(table: Table) -> bool:
            return table.can_do(order)

        if not isinstance(order, MoveOrder):
            return self._is_possible(order.title, "There is room", measure, rare=not _is_cramped(order))
        name = state.units[order.unit].name
        reach = in_inches(max(order.allowances))
        if not isinstance(order.goal, Toward):
            return self._is_possible(f"{name}, going {reach}", "Has a clear way", measure, rare=False)
        if not order.goal.must_touch:
            return True
        targets = listed([state.units[unit].name for unit in order.goal.units], "or")
        shunned = [state.units[unit].name for unit, berth in order.berths.items() if berth.stopping]
        clear = f", keeping clear of {'other enemies' if shunned[2:] else listed(shunned)}" if shunned else ""
        what = f"{name} can reach {targets}{clear}"
        return self._is_possible(f"{what} ({reach})", THE_WAY_IN, measure, rare=False)

    def foresee(self, order: MoveOrder) -> list[Forecast]:
        after = self._supposed()
        return order.odds(after, _Travel(order, type(self)(after), after, None, has_moved=True))

    def supposing(self, order: PlaceOrder) -> State:
        after = self._supposed()
        figures = after.units[order.unit].figures
        after.place(figures, [places.label(places.ORDERS.of(after) + 1)] * len(figures))
        return after

    def _supposed(self) -> State:
        after = self._state.copy()
        after.notebook = None
        after.forget_the_table()
        return after

    def move(self, play: Play, order: MoveOrder) -> Travel:
        direction = self._directed(play, order, order.side or self._state.units[order.unit].controller)
        return self._move(order, direction, lambda table, hand: table.move(hand, order))

    def move_or_detour(self, play: Play, order: MoveOrder) -> Travel | Step:
        direction = self._direction(play, order, order.side or self._state.units[order.unit].controller)
        if isinstance(direction, Step):
            return direction
        detour = self._detour(play, order, instructions.for_move(self._state, order, ()))
        return detour or self._move(order, direction, lambda table, hand: table.move_or_detour(hand, order))

    def force(self, order: MoveOrder) -> Travel:
        return self._move(order, FORCED, lambda table, _hand: table.force(order))

    def _move(self, order: MoveOrder, direction: Direction, carry_out: Callable[[Table, Play], Any]) -> Travel:
        state = self._state
        record = state.units[order.unit]
        before = state.copy()
        ways = direction.ways
        if ways is not None and direction is not FORCED and is_free_move(order) and (not ways or ways[0].to == "stay"):
            return _Travel(order, type(self)(before), before, None, has_moved=False)
        words = instructions.for_move(state, order, ways or ())
        given = self._give(order, order.side or record.controller, words, direction, carry_out, quiet=order.minor)
        moved = order.minor or given.ask(
            "moved",
            heading="Moved at all",
            label=record.name,
            unit=order.unit,
            usual=YES,
            rare=True,
            measure=lambda truth: yes_if(truth.done.moved),
        )
        if moved:
            given.shift(record.figures, walked_off=order.goal is None or _must_touch(order))
        if isinstance(order.goal, Toward) and order.goal.must_touch:
            pair, stamp, units = self._pair(order.unit, order.goal.units[0])
            self._notebook.narrow(pair, "a guess" if order.goal.units[1:] else stamp, units, (-1, order.goal.within))
        return _Travel(order, type(self)(before), before, given, has_moved=bool(moved))

    def place(self, play: Play, order: PlaceOrder) -> tuple[tuple[FigureId, Path], ...]:
        state = self._state
        record = state.units[order.unit]
        side = order.side or record.controller
        direction = self._directed(play, order, side)
        words = instructions.for_placing(state, order, direction.ways or ())
        given = self._give(order, side, words, direction, lambda table, hand: table.place(hand, order))
        figures = order.rejoining or record.figures
        given.shift(figures, walked_off=not order.rejoining)
        if order.touching is not None:
            self._notebook.narrow(*self._pair(order.unit, order.touching), (-1, 0))
        return unseen_paths(figures, given)

    def place_marker(self, play: Play, order: MarkerOrder) -> None:
        state = self._state
        direction = self._directed(play, order, order.side)
        words = instructions.for_marker(state, order, direction.ways or ())
        given = self._give(order, order.side, words, direction, lambda table, hand: table.place_marker(hand, order))
        index = order.moved.marker if order.moved else len(state.affairs.markers)
        state.update(markers=order.carried_out(state.affairs.markers, places.label(given.number, index)))

    def lay(self, play: Play, order: TemplateOrder) -> Laid:
        direction = self._directed(play, order, order.side)
        words = instructions.for_template(self._state, order, direction.ways or ())
        given = self._give(order, order.side, words, direction, lambda table, hand: table.lay(hand, order))
        aimed = [way.target for way in direction.ways or () if way.to == "unit"]
        return _Laid(given, aimed)

    def has_stood(self, figure: FigureId) -> bool:
        return places.order_of(self._state.figures[figure].at) > 0


def _must_touch(order: MoveOrder) -> bool:
    return isinstance(order.goal, Toward) and order.goal.must_touch


def _is_cramped(order: Order) -> bool:
    return isinstance(order, PlaceOrder) and order.touching is not None


class _Travel(Travel):
    """With no order `given`, the move is only supposed, or was not made. It then crosses nothing."""

    def __init__(self, order: MoveOrder, table: Any, before: State, given: Given | None, *, has_moved: bool) -> None:
        self._order = order
        self._table_before: Table = table
        self._before = before
        self._given = given
        self.moved = before.units[order.unit].figures if has_moved else ()
        self.far = UpTo(max(order.allowances))
        self.paths = unseen_paths(self.moved, given) if given else ()

    def started_in(self, terrain: Terrain) -> list[FigureId]:
        return self._table_before.standing_in(self._order.unit, terrain)

    def entered(self, terrain: Terrain) -> list[FigureId]:
        state = self._before
        if self._given is None or not self.moved or not such_pieces(state, terrain):
            return []
        answer = self._given.ask(
            f"entered {such_pieces(state, terrain)}",
            kind="plain",
            form="some",
            heading=f"Moved in {terrain_name(state, terrain)}",
            label=state.units[self._order.unit].name,
            unit=self._order.unit,
            options=figure_options(state, self.moved),
            measure=lambda truth: tuple(truth.done.entered(terrain)),
        )
        return sorted(answer)

    def entered_going_over(self, terrain: Terrain, length: Length) -> list[FigureId]:
        if self._given is None or not over(self.far, length) or not (entered := self.entered(terrain)):
            return []
        went_over = self._given.ask(
            f"went over {length}",
            kind="plain",
            heading=f"Went over {in_inches(length)}",
            label=self._before.units[self._order.unit].name,
            unit=self._order.unit,
            usual=YES,
            measure=lambda truth: yes_if(truth.done.entered_going_over(terrain, length)),
        )
        return entered if went_over else []

    def passed_through(self) -> list[UnitId]:
        state = self._before
        unit = self._order.unit
        others = [each.id for each in state.units if each.id != unit and state.status(each.id) == ON_TABLE]
        if self._given is None or not others:
            return []
        answer = self._given.ask(
            "through",
            kind="plain",
            form="some",
            heading=f"In the path of {state.units[unit].name}",
            options=unit_options(state, others),
            measure=lambda truth: tuple(truth.done.passed_through()),
        )
        return list(answer)

    def was_limited(self) -> bool:
        limit = self._order.limit
        return limit is not None and any(model in limit.models for model in self.entered(limit.terrain + limit.slopes))


class _Laid(Laid):
    def __init__(self, given: Given, aimed_at: list[UnitId]) -> None:
        self._given = given
        state = given.state
        everyone = [figure for figure in state.figures if figure.status == ON_TABLE]
        answer = given.ask(
            "under",
            kind="plain",
            form="some",
            heading="Caught by it",
            options=figure_options(state, [figure.id for figure in everyone]),
            usual=tuple(figure.id for figure in everyone if figure.unit in aimed_at),
            measure=lambda truth: tuple(truth.done.under),
        )
        self.under = list(answer)

    def leave(self, kind: str, name: str, traits: tuple[str, ...]) -> None:
        state = self._given.state
        state.set_terrain([*state.ground.pieces, Piece(kind, name, places.outline(self._given.number), traits)])
