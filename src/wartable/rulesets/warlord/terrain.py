"""What terrain does to sight, cover and movement. Each kind of piece is given its traits in data/scenarios.toml."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from wartable.engine.records import FigureId
from wartable.engine.state import State, per_placing, per_terrain
from wartable.geometry.lengths import INCH, Length, inches
from wartable.rulesets.warlord import vocabulary as v
from wartable.rulesets.warlord.units import Kit
from wartable.table import table_of
from wartable.table.terrain import Cover, CoverRule, Gait, Sightlines, Tall, Terrain

HIGHEST_JUMP = inches(4)

STORM: Terrain = ("storm",)
BAD_GROUND: Terrain = ("slow",)
LOW_OBSTACLES: Terrain = (Tall("obstacle", up_to=HIGHEST_JUMP),)
HIGH_OBSTACLES: Terrain = (Tall("obstacle", over=HIGHEST_JUMP),)
BUILDINGS: Terrain = ("impassable", "door", "indoors")
NO_FLYING: dict[Terrain, Length] = {("forest",): INCH, ("indoors",): 0}
"""A flyer neither takes off nor lands within so far of such terrain."""

ALONG_THE_GROUND = Sightlines(solid=("blocking",), dense=("dense",))
_THROUGH_THE_AIR = Sightlines(solid=("blocking",), units_block=False)
_SHOT_ALONG_THE_GROUND = Sightlines(solid=("blocking", "storm"), dense=("dense",))
_SHOT_THROUGH_THE_AIR = Sightlines(solid=("blocking", "storm"), units_block=False)
_PAST_WALLS = Sightlines(solid=("blocking",), tangents=False, units_block=False)
COVER = CoverRule(terrain=("cover",), screens=Sightlines(low=("obstacle",), units_block=False))


@per_placing
def stands_in(state: State, figure: FigureId, trait: str) -> bool:
    return not state.figures[figure].aloft and bool(table_of(state).standing_in(figure, (trait,), "mostly"))


def is_open_to_the_sky(state: State, figure: FigureId) -> bool:
    """Whether a flyer could take off or land where it is."""
    table = table_of(state)
    return not any(table.pieces_near(figure, terrain, reach) for terrain, reach in NO_FLYING.items())


@per_terrain
def has_a_storm(state: State) -> bool:
    return any("storm" in piece.traits for piece in state.ground.pieces)


def seen_by(
    state: State, looker: FigureId, targets: Sequence[FigureId], reach: Length, *, missile: bool = False
) -> Iterator[FigureId]:
    """Nearest first. Figures block sight only along the ground, and a storm stops only a missile."""
    table = table_of(state)
    stormy = missile and has_a_storm(state)

    def is_seen(target: FigureId) -> bool:
        if stormy and (table.standing_in(looker, STORM) or table.standing_in(target, STORM)):
            return False
        if state.figures[looker].aloft or state.figures[target].aloft:
            lines = _SHOT_THROUGH_THE_AIR if stormy else _THROUGH_THE_AIR
        else:
            lines = _SHOT_ALONG_THE_GROUND if stormy else ALONG_THE_GROUND
        return bool(table.in_range(target, looker, reach, lines))

    return table.nearest_such(looker, table.units_within(looker, targets, reach), is_seen)


def unwalled(state: State, figure: FigureId, others: Sequence[FigureId]) -> list[FigureId]:
    """Those with no wall or door between them and a figure."""
    return table_of(state).seen_by(figure, others, _PAST_WALLS)


def in_cover(state: State, figure: FigureId, shooter: FigureId) -> bool:
    return not state.figures[figure].aloft and table_of(state).cover(figure, COVER, shooter) is not Cover.OPEN


@lru_cache(maxsize=1024)
def gait(fighter: Kit, *, aloft: bool = False) -> Gait:
    """Only figures on foot go through doors. C30: a figure that is already at half speed is not slowed again."""
    entangled = fighter.has(v.ENTANGLED)
    if aloft:
        return Gait(no_stopping=(*BUILDINGS, "obstacle"), slow=() if entangled else STORM)
    barred = ("impassable",) if fighter.gait == "foot" else BUILDINGS
    slow = () if entangled else (*BAD_GROUND, *STORM)
    if fighter.has(v.JUMPS):
        return Gait(barred, no_stopping=LOW_OBSTACLES, climbed=(*HIGH_OBSTACLES, "high"), slow=slow)
    return Gait(barred, climbed=("obstacle", "high"), slow=slow)
