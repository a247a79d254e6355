"""Makes the measured table's prompt for an order."""

from typing import Any, cast

from wartable.engine.prompts import Circle, Prompt
from wartable.engine.state import State, per_position
from wartable.geometry.measure import Coherency
from wartable.geometry.shapes import Rect
from wartable.table.measured.closing import Closing
from wartable.table.measured.ground import terms_of
from wartable.table.measured.placing import ContactPlace, EdgePlace, GroupPlace, forward
from wartable.table.measured.region_answers import marker_placing
from wartable.table.measured.returning import MarginPlace, RejoinPlace
from wartable.table.measured.straight_moves import StraightMove
from wartable.table.measured.unit_moves import UnitMove, clearance_for
from wartable.table.orders import MarkerOrder, MoveOrder, Order, PlaceOrder, Toward


@per_position
def prompt_for(state: State, order: Order) -> Prompt[Any]:
    if order.drawn_as:
        return order.drawn_as(state, order)
    if isinstance(order, MoveOrder) and order.straight:
        return StraightMove.of(state, order)
    if isinstance(order, MoveOrder):
        return (Closing if isinstance(order.goal, Toward) else UnitMove).of(state, order)
    if isinstance(order, PlaceOrder):
        return _placing(state, order)
    assert isinstance(order, MarkerOrder)
    return marker_placing(state, order)


def move_for(state: State, order: MoveOrder) -> UnitMove:
    return cast(UnitMove, prompt_for(state, order))


def placing_for(state: State, order: PlaceOrder) -> GroupPlace:
    return cast(GroupPlace, prompt_for(state, order))


def _placing(state: State, order: PlaceOrder) -> GroupPlace:
    record = state.units[order.unit]
    anchor = order.near and state.figures[order.near.figure]
    fields: dict[str, Any] = {
        "state": state,
        "side": order.side or record.controller,
        "topic": order.topic,
        "title": order.title,
        "hint": order.hint,
        "asides": order.asides,
        "unit": record.id,
        "figures": order.rejoining or record.figures,
        "radii": [state.figures[figure].radius for figure in order.rejoining or record.figures],
        "facing": forward(state, record.controller),
        "zone": _zone(state, order),
        "inside": Circle(anchor.at, anchor.radius + order.near.within) if anchor and order.near else None,
        "area": order.area,
        "rule": order.rule,
        "clearance": clearance_for(state, order),
        "terms": terms_of(state, order.gait),
        "coherency": Coherency(*order.formation),
    }
    if order.rejoining:
        fields["clearance"][record.id] = 0  # the rest of the unit is in the way, but needs no berth
        return RejoinPlace(**fields, standing=state.discs(record.id))
    if order.edge_depth:
        return MarginPlace(**fields, depth=order.edge_depth)
    if order.touching is not None:
        return ContactPlace(**fields, target=order.touching)
    return EdgePlace(**fields) if order.at_the_edge else GroupPlace(**fields)


def _zone(state: State, order: PlaceOrder) -> Rect:
    table = state.setup.scenario.table
    if order.zone is None:
        return table
    return state.affairs.zones[order.zone].grown(order.beyond, table)
