"""Deploying and moving for a game with no special needs.

Units keep an inch from each other. Terrain with the trait "impassable" bars the way, and "slow" counts double.
"""

from wartable.engine.play import Play
from wartable.engine.records import UnitId
from wartable.geometry.lengths import INCH, Length
from wartable.table import table_of
from wartable.table.orders import Berth, MoveOrder, PlaceOrder
from wartable.table.terrain import Gait
from wartable.toolkit.moving import deploy

_BERTH = Berth(stopping=INCH)
_GAIT = Gait(barred=("impassable",), slow=("slow",))


def plain_placing(unit: UnitId) -> PlaceOrder:
    """Anywhere that the unit can stand. Its caller adds what is asked, and where."""
    return PlaceOrder(unit=unit, berth=_BERTH, gait=_GAIT, rule="Deployment")


def plain_deployment(play: Play, unit: UnitId) -> None:
    """Its player sets a unit down in their zone. The prompt's topic is "deploy"."""
    deploy(play, plain_placing(unit), "Deployment")


def plain_move(play: Play, unit: UnitId, reach: Length) -> None:
    """Its player moves a unit. The prompt's topic is "move"."""
    record = play.state.units[unit]
    order = MoveOrder(
        topic="move",
        title=f"Move {record.name}",
        unit=unit,
        berth=_BERTH,
        allowances=[reach] * len(record.figures),
        gaits=[_GAIT] * len(record.figures),
        action="a move",
    )
    travel = table_of(play.state).move(play, order)
    template = "{unit} moved {far:in}." if travel.moved else "{unit} stayed."
    play.tell(template, record.controller, tone="action", paths=travel.paths, unit=record.name, far=travel.far)
