"""The route that gives a battle's goal, score and lessons."""

from litestar import Router, get
from litestar.di import NamedDependency

from wartable.battles.guidance import Guidance, guidance
from wartable.web.seats import Seat


@get("/guide", sync_to_thread=True)
def guide(seat: NamedDependency[Seat]) -> Guidance:
    """The goal, the score, who is playing and, in a guided battle, the lessons that fit this position."""
    with seat.battle() as battle:
        return guidance(battle, seat.sides(battle))


ROUTER = Router("/api/battles/{key:str}", tags=["Playing"], route_handlers=[guide])
