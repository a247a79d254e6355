"""The orders that only this game gives to a table."""

from wartable.engine.records import FigureId, UnitId
from wartable.geometry.lengths import Length
from wartable.table.orders import MoveOrder, TemplateOrder


class ShiftOrder(MoveOrder, frozen=True, kw_only=True):
    """The unit stays in Combat with those that it is `held_by`, as the `rule` of that name demands."""

    held_by: tuple[UnitId, ...]
    rule: str


class ThrowOrder(MoveOrder, frozen=True, kw_only=True):
    """The unit flies straight, and stops short of whatever is in the way. Its travel `passed_through` any unit struck.

    The player of `side` picks the direction. If the throw is forced, it goes by a `bearing`, in degrees.
    """

    bearing: int = 0


class WallOrder(TemplateOrder, frozen=True, kw_only=True):
    """Lay a straight wall on no model, wholly within `reach` of the caster. Refusals cite the `rule`."""

    caster: FigureId
    reach: Length
    length: Length
    rule: str
