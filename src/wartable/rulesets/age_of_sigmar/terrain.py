"""What scenery does to movement, sight and saves. The traits are given to each kind of piece in data/scenarios.toml."""

from wartable.engine.records import UnitId
from wartable.engine.state import State
from wartable.table import table_of
from wartable.table.terrain import Cover, CoverRule, Gait, Sightlines

SIGHT = Sightlines(solid=("blocking",), dense=("dense",))
COVER = CoverRule(terrain=("cover",), share="all", inside="mostly")

ON_FOOT = Gait(barred=("impassable",), climbed=("climbed",))
FLYING = Gait(no_stopping=("impassable",), passes_units=True)


def in_cover(state: State, unit: UnitId) -> bool:
    return table_of(state).cover(unit, COVER) is Cover.INSIDE


def any_in_cover(state: State, unit: UnitId) -> bool:
    return bool(table_of(state).standing_in(unit, COVER.terrain, COVER.inside))
