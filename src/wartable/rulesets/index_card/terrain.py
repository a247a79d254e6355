"""What terrain does to sight, movement and melee. Each kind of piece is given its traits in data/scenarios.toml."""

from wartable.engine.records import FigureId
from wartable.engine.rules import Reason
from wartable.engine.state import State
from wartable.geometry.lengths import INCH
from wartable.rulesets.index_card.rules import core
from wartable.rulesets.index_card.units import kit
from wartable.table import table_of
from wartable.table.figures import Engagement, Levels, Walk
from wartable.table.terrain import Gait, Sightlines, Terrain

IMPASSABLE: Terrain = ("impassable",)
LOW_WALLS: Terrain = ("low",)
EDGES: Terrain = (*LOW_WALLS, "ledge")
"""A figure goes over these only by a hop or a jump."""
HEAVY_GROUND: Terrain = ("slow", "river")
LEVELS = Levels(raised=("raised",), ramps=("ramp",))
OFF_THE_GROUND: Terrain = (*LEVELS.raised, *LEVELS.ramps)
SLOW: Terrain = (*HEAVY_GROUND, *LEVELS.ramps)
GATE: Terrain = ("gate",)
GATEHOUSE: Terrain = ("gatehouse",)

SIGHT = Sightlines(solid=("blocking",), dense=("dense",), tangents=False)
"""Sight runs from centre to centre, past terrain and every other figure."""

ENGAGED = Engagement(closer_than=INCH, height=INCH, levels=LEVELS)

_HALF_SPEED = (("river", core.RIVERS), ("ramp", core.CLIMBING), ("hill", core.HILLS))


def closed_to(*, mounted: bool) -> Terrain:
    """What a figure cannot enter in any way."""
    return (*IMPASSABLE, *OFF_THE_GROUND) if mounted else IMPASSABLE


def walking(*, mounted: bool) -> Gait:
    return Gait(barred=(*closed_to(mounted=mounted), *EDGES), no_stopping=EDGES, slow=SLOW)


def gait(state: State, figure: FigureId) -> Gait:
    return walking(mounted=kit(state, figure).profile.mounted)


def reasons(walk: Walk) -> list[Reason]:
    """The rules of the terrain that slowed a move."""
    found = [rule.reason("half speed") for trait, rule in _HALF_SPEED if walk.entered((trait,))]
    if walk.entered(("dense",)) and walk.entered(("slow",)):
        found.append(core.WOODS.reason("half speed"))
    if walk.entered(LOW_WALLS):
        found.append(core.LOW_WALLS.reason("a whole move"))
    return found


def engagements(state: State) -> dict[FigureId, list[FigureId]]:
    """Each engaged figure's enemies."""
    return table_of(state).engagements(ENGAGED)


def is_on_the_ground(state: State, figure: FigureId) -> bool:
    return not table_of(state).standing_in(figure, OFF_THE_GROUND, "mostly")
