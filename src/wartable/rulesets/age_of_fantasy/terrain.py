"""What terrain does to sight, cover and safety. The traits are given to each kind of piece in data/scenarios.toml."""

from collections.abc import Sequence

import numpy as np

from wartable.engine.play import Play, Steps
from wartable.engine.records import FigureId, UnitId
from wartable.engine.state import State, per_position, per_terrain, per_unit
from wartable.geometry.ground import Footing
from wartable.geometry.lengths import inches
from wartable.geometry.shapes import Discs, Flags, Integers, Path
from wartable.geometry.sight import Opacity, Sight
from wartable.rulesets.age_of_fantasy import grants
from wartable.rulesets.age_of_fantasy import vocabulary as v
from wartable.rulesets.age_of_fantasy.attacks import hazard_attack
from wartable.rulesets.age_of_fantasy.casualties import roll_attacks, suffer
from wartable.rulesets.age_of_fantasy.rules.core import DANGEROUS
from wartable.rulesets.age_of_fantasy.troops import muster, troop

STEP_HEIGHT = inches(1)
CLIMB_HEIGHT = inches(3)

_OPACITY = {"blocking": Opacity.SOLID, "dense": Opacity.DENSE, "vantage": Opacity.VANTAGE, "cover": Opacity.LOW}


@per_terrain
def impassable(state: State) -> Flags:
    too_high = ["elevated" in piece.traits and piece.height > CLIMB_HEIGHT for piece in state.ground.pieces]
    return state.ground.having("impassable") | np.array(too_high, dtype=np.bool_)


@per_terrain
def climbable(state: State) -> Flags:
    found = ["elevated" in piece.traits and STEP_HEIGHT < piece.height <= CLIMB_HEIGHT for piece in state.ground.pieces]
    return np.array(found, dtype=np.bool_)


@per_terrain
def _opacity(state: State) -> Integers:
    flags = [sum(_OPACITY.get(trait, 0) for trait in piece.traits) for piece in state.ground.pieces]
    # A piece that blocks sight needs no second way to screen.
    return np.array(
        [flag & ~Opacity.LOW if flag & (Opacity.SOLID | Opacity.DENSE) else flag for flag in flags], np.int64
    )


def sight(state: State) -> Sight:
    return Sight(state.bases, state.ground, _opacity(state))


@per_unit
def footing(state: State, unit: UnitId) -> Integers:
    return state.ground.footing(state.discs(unit))


@per_unit
def _sheltered(state: State, unit: UnitId) -> Flags:
    standing = footing(state, unit)
    enough = Footing.MOSTLY if len(standing) == 1 else Footing.WHOLLY
    return (standing >= int(enough)) @ state.ground.having("cover")


@per_unit
def in_cover(state: State, unit: UnitId) -> bool:
    return _most(_sheltered(state, unit))


@per_position
def is_screened(state: State, unit: UnitId, shooter: UnitId) -> bool:
    """Whether it has cover only by counting the models that are behind something."""
    if in_cover(state, unit):
        return False
    return _most(_sheltered(state, unit) | sight(state).screened(state.discs(shooter), state.discs(unit)))


def lone_cover(state: State, figure: FigureId, shooter: UnitId) -> tuple[bool, bool]:
    """Whether a model taken by itself is in cover and, failing that, whether it is screened."""
    disc = state.bases[figure : figure + 1]
    inside = bool((state.ground.footing(disc)[0] >= int(Footing.MOSTLY)) @ state.ground.having("cover"))
    return inside, not inside and bool(sight(state).screened(state.discs(shooter), disc)[0])


def _most(flags: Flags) -> bool:
    return 2 * int(np.count_nonzero(flags)) > len(flags)


def perils(state: State, *, hasty: bool) -> Flags:
    """The pieces that are dangerous to cross. Treacherous ground is so only to the `hasty`."""
    return state.ground.having("dangerous", "treacherous") if hasty else state.ground.having("dangerous")


def endangered(state: State, unit: UnitId, discs: Discs, paths: Sequence[Path], *, hasty: bool) -> list[int]:
    """The models that start on dangerous ground or cross it."""
    ground = state.ground
    found = (ground.footing(discs) > 0) @ ground.having("dangerous")
    if any(paths):
        found |= ground.touched(discs, paths) @ perils(state, hasty=hasty)
    return [index for index, at_risk in enumerate(found.tolist()) if at_risk]


def brave_danger(play: Play, unit: UnitId, models: Sequence[int], *, avoidable: bool = True) -> Steps:
    """A dangerous terrain test for some of a unit's models."""
    if not models:
        return ()
    state = play.state
    record, target = state.units[unit], troop(state, unit)
    ignoring = muster(state, unit).each(v.IGNORES_TERRAIN)
    dice = sum(target.muster.kits[i].wounds for i in models if not (avoidable and ignoring[i].value))
    if not dice:
        play.tell(
            "{unit} ignored the dangerous ground.",
            record.controller,
            reasons=ignoring[models[0]].reasons,
            unit=record.name,
        )
        grants.use_own(state, unit, v.IGNORES_TERRAIN)
        return ()
    attack = hazard_attack(DANGEROUS.name, dice, target.muster.guard)
    lost = roll_attacks(play, [attack], target, "{weapon} cost {unit} {wounds:wound}.", (unit, unit), unit=record.name)
    grants.spend(state)
    if lost:
        state.mark_unit(unit, hurt=1)
    return suffer(play, unit, lost)
