"""What terrain does to sight, cover and movement. data/scenarios.toml gives each kind of piece its traits."""

from wartable.engine.records import UnitId
from wartable.engine.state import State
from wartable.table import table_of
from wartable.table.terrain import Cover, CoverRule, Gait, Sightlines

ROUGH = ("rough",)
OBSTACLES = ("obstacle",)
IMPASSABLE = ("impassable",)
FIRE = ("fire",)

SIGHT = Sightlines(solid=("blocking",), dense=("dense",), deep=("deep",), tangents=False)
COVER = CoverRule(terrain=("cover",), share="half", screens=Sightlines(low=OBSTACLES, units_block=False))

WALKING = Gait(barred=IMPASSABLE + FIRE, climbed=OBSTACLES, slow=ROUGH)
SURE_FOOTED = Gait(barred=IMPASSABLE + FIRE, no_stopping=OBSTACLES)
FLYING = Gait(barred=FIRE, no_stopping=IMPASSABLE + OBSTACLES, passes_units=True)


def in_rough(state: State, unit: UnitId) -> bool:
    """Whether at least half its models are in rough ground."""
    return 2 * len(table_of(state).standing_in(unit, ROUGH, "mostly")) >= len(state.units[unit].figures)


def in_cover(state: State, unit: UnitId, shooter: UnitId | None = None) -> bool:
    """An obstacle gives cover only against a `shooter` on its other side."""
    return table_of(state).cover(unit, COVER, shooter) is not Cover.OPEN
