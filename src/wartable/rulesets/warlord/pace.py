"""How far a figure may move, and where a flyer may land."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from wartable.engine.records import FigureId
from wartable.engine.state import State
from wartable.geometry.lengths import INCH, Length, inches
from wartable.rulesets.warlord import command, contact, marks, terrain
from wartable.rulesets.warlord import vocabulary as v
from wartable.rulesets.warlord.units import Kit, is_routed, kit
from wartable.table import table_of

# In halves of a move, which is how missile weapons count it
HALF_A_MOVE = 1
A_WHOLE_MOVE = 2
A_CHARGE = 3

LANDING_ROOM = INCH
TOO_CROWDED = "must land 1 in from any figure on the ground"
NO_OPEN_SKY = "cannot land indoors, or within 1 in of a forest"


class Pace(NamedTuple):
    """A figure goes as far as its `move`, and a charge adds its `bonus`. A `timid` one goes no nearer the enemy."""

    move: Length
    bonus: Length
    timid: bool = False

    @property
    def charge(self) -> Length:
        return self.move + self.bonus


@lru_cache(maxsize=1024)
def usual_pace(fighter: Kit, *, aloft: bool) -> Pace:
    speed = fighter.game.speeds["flying" if aloft else fighter.gait]
    move = speed.by_armor[fighter.profile.armor - 1]
    if fighter.profile.type == "hero":
        move += fighter.game.hero_extra_move
    if fighter.has(v.ENTANGLED):
        return Pace(inches(move) // 2, bonus=0)
    return Pace(inches(move), inches(speed.charge))


def pace_of(state: State, figure: FigureId) -> Pace:
    usual = usual_pace(kit(state, figure), aloft=state.figures[figure].aloft)
    return Pace(usual.move, bonus=0, timid=True) if _is_timid(state, figure) else usual


def _is_timid(state: State, figure: FigureId) -> bool:
    if state.setup.options["strict-command"] == "off":
        return False
    is_driven = is_routed(state, figure) or marks.MASTER.of(state, figure) is not None
    return not is_driven and not command.in_command(state, figure)


def on_the_ground(state: State) -> list[FigureId]:
    return [figure for figure in contact.everyone(state) if not state.figures[figure].aloft]


def lands(state: State, figure: FigureId, met: Sequence[FigureId]) -> bool:
    """Whether a figure comes down at the end of its move: to fight on the ground, or because it meant to."""
    if not state.figures[figure].aloft:
        return False
    return not any(state.figures[foe].aloft for foe in met) if met else marks.LANDING.is_on(state, figure)


def why_not_land(state: State, flyer: FigureId) -> str:
    """Why a flyer cannot land where it is; empty if it can."""
    table = table_of(state)
    if any(table.closer_than(flyer, figure, LANDING_ROOM) for figure in on_the_ground(state)):
        return TOO_CROWDED
    return "" if terrain.is_open_to_the_sky(state, flyer) else NO_OPEN_SKY
