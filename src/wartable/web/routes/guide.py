"""The routes that give a battle's brief, goal, score and lessons."""

from litestar import Router, get
from litestar.di import NamedDependency

from wartable.battles.briefs import Brief, brief
from wartable.battles.guidance import Guidance, guidance
from wartable.web.seats import Seat


@get("/guide", sync_to_thread=True)
def guide(seat: NamedDependency[Seat]) -> Guidance:
    """The goal, the score, who is playing and, in a guided battle, the lessons that fit this position."""
    with seat.battle() as battle:
        return guidance(battle, seat.sides(battle))


@get("/brief", sync_to_thread=True)
def battle_brief(seat: NamedDependency[Seat]) -> Brief:
    """The battle's scenario in words, and what a diagram of it needs."""
    with seat.battle() as battle:
        state = battle.state
        return brief(state.ruleset, state.setup.scenario, state.affairs.zones)


ROUTER = Router("/api/battles/{key:str}", tags=["Playing"], route_handlers=[guide, battle_brief])
