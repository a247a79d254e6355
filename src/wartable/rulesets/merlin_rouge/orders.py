"""The orders that only this game gives to a table."""

from dataclasses import dataclass

from wartable.engine.records import FigureId, UnitId
from wartable.geometry.lengths import Length
from wartable.table.orders import MoveOrder, TemplateOrder


@dataclass(eq=False, kw_only=True)
class ShiftOrder(MoveOrder):
    """The unit stays in Combat with those that it is `held_by`, as the `rule` of that name demands."""

    held_by: tuple[UnitId, ...]
    rule: str


@dataclass(eq=False, kw_only=True)
class ThrowOrder(MoveOrder):
    """The unit flies straight, and stops short of whatever is in the way. Its travel `passed_through` any unit struck.

    The player of `side` picks the direction. If the throw is forced, it goes by a `bearing`, in degrees.
    """

    bearing: int = 0


@dataclass(eq=False, kw_only=True)
class WallOrder(TemplateOrder):
    """Lay a straight wall on no model, wholly within `reach` of the caster. Refusals cite the `rule`."""

    caster: FigureId
    reach: Length
    length: Length
    rule: str
