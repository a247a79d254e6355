"""The orders to lay a breath's cone and a spell's circle."""

from collections.abc import Sequence

from wartable.engine.records import FigureId
from wartable.geometry.lengths import Length, inches
from wartable.table.orders import TemplateOrder

CONE_LENGTH = inches(6)
CONE_WIDTHS = inches(2), inches(4)
CONE_IN_WORDS = "6 in long, widening from 2 in to 4 in. It passes no wall, and not between the air and the ground"


class ConeOrder(TemplateOrder, frozen=True, kw_only=True):
    """It starts at the front of the creature's base, and passes neither through walls nor between air and ground."""

    creature: FigureId
    kills: bool


class CircleOrder(TemplateOrder, frozen=True, kw_only=True):
    """Its centre must be within `reach` of the wizard. `sought` are the figures that the spell is meant for."""

    wizard: FigureId
    spell: str
    reach: Length
    radius: Length
    sought: Sequence[FigureId]
