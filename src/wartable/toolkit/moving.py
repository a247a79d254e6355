"""Telling of a unit's moves and arrivals."""

from typing import Any

from msgspec.structs import replace

from wartable.engine.play import Play
from wartable.engine.records import GONE, UnitId
from wartable.engine.rules import Reason
from wartable.table import table_of
from wartable.table.orders import PlaceOrder, Travel


def tell_move(
    play: Play, unit: UnitId, travel: Travel, template: str, reasons: tuple[Reason, ...] = (), **values: Any
) -> None:
    """Nothing is told if nobody moved. The template may use `{unit}` and `{far}`."""
    if travel.moved:
        record = play.state.units[unit]
        values |= {"unit": record.name, "far": travel.far}
        play.tell(template, record.controller, paths=travel.paths, reasons=reasons, **values)


def bring_on(play: Play, order: PlaceOrder, template: str, reasons: tuple[Reason, ...] = ()) -> None:
    """Its player sets a unit down. The template may use `{unit}`."""
    record = play.state.units[order.unit]
    paths = table_of(play.state).place(play, order)
    play.tell(template, record.controller, paths=paths, reasons=reasons, unit=record.name)


def deploy(play: Play, order: PlaceOrder, rule: str, reasons: tuple[Reason, ...] = ()) -> bool:
    """Its player sets a unit down in its side's zone, by that `rule`. If there is no room, it takes no part."""
    state = play.state
    record = state.units[order.unit]
    side = record.controller
    title = f"Deploy {record.name}"
    order = replace(order, topic="deploy", title=title, zone=side, area="the deployment zone", rule=rule)
    if not table_of(state).can_do(order):
        state.withdraw(record.figures, GONE)
        play.tell("{unit} found no room to deploy, and took no part.", side, unit=record.name)
        return False
    bring_on(play, order, "{unit} deployed.", reasons)
    return True
