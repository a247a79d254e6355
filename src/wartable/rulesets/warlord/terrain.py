"""Contact, facing, sight and the going. The traits are given to each kind of piece in data/scenarios.toml."""

import math
from collections.abc import Sequence

import numpy as np

from wartable.engine.records import FigureId
from wartable.engine.sides import SIDES, other
from wartable.engine.state import State, per_position, per_terrain, per_unit
from wartable.geometry.course import terms
from wartable.geometry.fields import Field, grid_discs
from wartable.geometry.ground import Footing
from wartable.geometry.lengths import FAR, INCH, Length, inches, touching
from wartable.geometry.shapes import Flags, Floats, Integers, Point, bearing, discs_at
from wartable.geometry.sight import Opacity, Sight
from wartable.rulesets.warlord import vocabulary as v
from wartable.rulesets.warlord.units import Kit
from wartable.toolkit.singles import side_of, standing

HIGHEST_JUMP = inches(4)


def is_in_front(state: State, figure: FigureId, point: Point) -> bool:
    record = state.figures[figure]
    return abs((bearing(record.at, point) - (record.facing or 0) + 180) % 360 - 180) <= 90


def faces(state: State, figure: FigureId, another: FigureId) -> bool:
    return is_in_front(state, figure, state.figures[another].at)


def everyone(state: State) -> list[FigureId]:
    return [figure for side in SIDES for figure in standing(state, side)]


def enemies(state: State, figure: FigureId) -> list[FigureId]:
    return standing(state, other(side_of(state, figure)))


def on_one_level(state: State, figure: FigureId, another: FigureId) -> bool:
    """Whether both are in the air, or both on the ground."""
    return state.figures[figure].aloft == state.figures[another].aloft


@per_position
def contacts(state: State, figure: FigureId) -> list[FigureId]:
    """The enemies that a figure is touching. The air and the ground do not meet (C12)."""
    gaps, aloft = state.gaps(figure), state.figures[figure].aloft
    return [enemy for enemy in enemies(state, figure) if touching(gaps[enemy]) and state.figures[enemy].aloft == aloft]


@per_unit
def _inside(state: State, figure: FigureId) -> Flags:
    found: Flags = state.ground.footing(state.bases[figure : figure + 1])[0] >= int(Footing.MOSTLY)
    return found


def stands_in(state: State, figure: FigureId, trait: str) -> bool:
    return not state.figures[figure].aloft and bool(_inside(state, figure) @ state.ground.having(trait))


def pieces_near(state: State, at: Point, radius: Length, *traits: str) -> list[int]:
    near = (state.ground.footing(discs_at([at], [radius]))[0] > 0) & state.ground.having(*traits)
    found: list[int] = np.flatnonzero(near).tolist()
    return found


def is_open_to_the_sky(state: State, at: Point, radius: Length) -> bool:
    """Whether a flyer could take off or land there."""
    return not pieces_near(state, at, radius + INCH, "forest") and not pieces_near(state, at, radius, "indoors")


def seen_by(
    state: State, looker: FigureId, targets: Sequence[FigureId], reach: Length, *, missile: bool = False
) -> list[FigureId]:
    """Nearest first. Figures block sight only along the ground, and a storm stops only a missile."""
    ground, bases, gaps = state.ground, state.bases, state.gaps(looker)
    solid = ground.having("blocking", "storm") if missile else ground.having("blocking")
    storms = (ground.footing(bases) > 0) @ ground.having("storm") if missile and ground.having("storm").any() else None
    near = [t for t in targets if gaps[t] <= reach + INCH and (storms is None or not (storms[t] or storms[looker]))]
    seen = []
    for high in (False, True):
        group = [t for t in near if (state.figures[t].aloft or state.figures[looker].aloft) == high]
        if group:
            opacity = solid * int(Opacity.SOLID) + ground.having("dense") * (0 if high else int(Opacity.DENSE))
            sight = Sight(bases[:0] if high else bases, ground, opacity)
            found = sight.nearest_seen(bases.take(group, axis=0), bases[looker : looker + 1], reach).tolist()
            seen += [target for target, gap in zip(group, found, strict=True) if gap < FAR]
    return sorted(seen, key=gaps.__getitem__)


def in_cover(state: State, figure: FigureId, shooter: FigureId) -> bool:
    if state.figures[figure].aloft or stands_in(state, figure, "cover"):
        return not state.figures[figure].aloft
    walls = Sight(state.bases[:0], state.ground, state.ground.having("obstacle") * int(Opacity.LOW))
    return bool(walls.screened(state.bases[shooter : shooter + 1], state.bases[figure : figure + 1])[0])


def closed_to(state: State, gait: str) -> Flags:
    """Only figures on foot go through doors."""
    return state.ground.having("impassable") if gait == "foot" else state.ground.having("impassable", "door", "indoors")


@per_terrain
def _terms_memo(_state: State) -> dict[tuple[str, bool, bool], Integers]:
    return {}


def going(state: State, fighter: Kit, *, aloft: bool = False) -> Integers:
    """C30: a figure that is already at half speed is not slowed again."""
    ground, memo = state.ground, _terms_memo(state)
    key = gait, jumps, entangled = "flying" if aloft else fighter.gait, fighter.has(v.JUMPS), fighter.has(v.ENTANGLED)
    if key not in memo:
        slow = None if entangled else ground.having("storm") if aloft else ground.having("slow", "storm")
        if aloft:
            memo[key] = terms(ground, no_stopping=ground.having("impassable", "door", "indoors", "obstacle"), slow=slow)
        else:
            cleared = ground.having("obstacle") & np.array(
                [jumps and p.height <= HIGHEST_JUMP for p in ground.pieces], dtype=np.bool_
            )
            climbed = ground.having("obstacle", "high") & ~cleared
            memo[key] = terms(ground, barred=closed_to(state, gait), climbed=climbed, no_stopping=cleared, slow=slow)
    return memo[key]


@per_terrain
def _walls(state: State) -> Floats:
    footing = state.ground.footing(
        grid_discs(state.setup.scenario.table, inches(state.ruleset.numbers.figure_base / 2) + 100)
    )
    return np.where((footing > 0) @ state.ground.having("impassable"), math.inf, 1.0)


@per_position
def way_to(state: State, goal: Point) -> Field:
    """For a figure on foot: the way round walls and through doors."""
    return Field(state.setup.scenario.table, _walls(state), [goal])


def unwalled(state: State, figure: FigureId, others: Sequence[FigureId]) -> list[FigureId]:
    """Those with no wall or door between them and a figure."""
    sight = Sight(state.bases[:0], state.ground, state.ground.having("blocking") * int(Opacity.SOLID))
    gaps = sight.nearest_seen(
        state.bases.take(others, axis=0), state.bases[figure : figure + 1], FAR, tangents=False
    ).tolist()
    return [another for another, gap in zip(others, gaps, strict=True) if gap < FAR]
