"""What attacks are worth, by their exact odds and by what their victims can do.

The odds are remembered by the units' circumstances and not by the position, so a move does not undo them.
"""

import math
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple, cast

from wartable import missions
from wartable.engine.records import UnitId
from wartable.engine.sides import Side
from wartable.engine.state import State, per_battle, per_position, per_unit
from wartable.geometry.lengths import INCH, TOLERANCE, Length
from wartable.rulesets.merlin_rouge import attacks, charging, engagement, landing, melee, morale, sequences
from wartable.rulesets.merlin_rouge.attacks import Attack
from wartable.rulesets.merlin_rouge.fighters import Fighter, is_stormy
from wartable.rulesets.merlin_rouge.profiles import Company
from wartable.rulesets.merlin_rouge.sequences import Shot
from wartable.rulesets.merlin_rouge.tactics.appraisal import model_worth
from wartable.rulesets.merlin_rouge.units import Troop, kit, kit_of, troop
from wartable.toolkit.options import FrozenOptions, options_of
from wartable.toolkit.ranges import banded

ROUNDS = 4
"""How far ahead a Combat is followed."""
NEXT_ROUND = 0.75
"""The weight of a round of Combat, beside the one before it."""


@lru_cache(maxsize=4096)
def worth(models: Troop) -> float:
    """What some models are worth, however wounded."""
    return sum(model_worth(each) * count for each, count in models.groups)


@per_unit
def strength(state: State, unit: UnitId) -> float:
    """The worth of what is left of a unit, or 0 if it is gone. A wounded figure still has all its dice."""
    figures = [state.figures[figure] for figure in state.units[unit].figures]
    return sum(model_worth(kit(state, each.id)) * math.sqrt(each.wounds / each.full_wounds) for each in figures)


def army_worth(state: State, side: Side) -> float:
    """As it set out."""
    return _army_worths(state)[side]


@per_battle
def _army_worths(state: State) -> dict[Side, float]:
    return {
        side: sum(model_worth(kit_of(state.ruleset, cast(Company, each))) * each.models for each in army.units)
        for side, army in state.setup.armies.items()
    }


@lru_cache(maxsize=4096)
def _tolls(target: Troop, strength: int) -> list[float]:
    """What each number of wounds costs a unit that began with `strength` models, with the risk that it flees."""
    body = target.body
    whole = worth(target)
    each = model_worth(body)
    # A wound on the rank and file also brings the leader's end nearer.
    per_wound = 0.5 * each / body.wounds + 0.5 * whole / target.track.total
    tolls = [0.0]
    for lost in range(1, target.track.total):
        flees = morale.chance_of_flight(Fighter(target, strength), lost)
        followers = target.groups[-1][1] - target.track.kills(lost)
        tolls.append(min(whole, lost * per_wound + flees * each * followers))
    return [*tolls, whole]


@lru_cache(maxsize=16384)
def harm_to(target: Troop, dice: tuple[Attack, ...], strength: int = 0) -> float:
    chances = landing.losses(target, dice).tolist()
    return float(sum(chance * toll for chance, toll in zip(chances, _tolls(target, strength), strict=False)))


def harm(state: State, target: UnitId, dice: Iterable[Attack]) -> float:
    return harm_to(troop(state, target), tuple(dice), state.units[target].strength)


# Combat

side_in_combat = per_position(melee.in_combat)
foes = per_position(engagement.foes)


@lru_cache(maxsize=16384)
def _blows(options: FrozenOptions, own: Fighter, enemy: Fighter) -> float:
    return harm_to(enemy.troop, tuple(sequences.blows(dict(options), own, enemy)), enemy.strength)


def blows(state: State, unit: UnitId, target: UnitId, *, charged: bool = False) -> float:
    own = side_in_combat(state, unit)
    return _blows(options_of(state), own._replace(charged=True) if charged else own, side_in_combat(state, target))


def cost_of_rough(state: State, unit: UnitId, target: UnitId) -> float:
    """How much less a unit's blows are worth if it stands in rough ground."""
    own = side_in_combat(state, unit)
    enemy = side_in_combat(state, target)
    firm, rough = (_blows(options_of(state), own._replace(in_rough=each), enemy) for each in (False, True))
    return firm - rough


@lru_cache(maxsize=16384)
def _fight(
    options: FrozenOptions, rounds: int, allies: tuple[Fighter, ...], charger: Fighter | None, target: Fighter
) -> float:
    """What some units gain over the next rounds against one enemy, as each side wears the other down."""
    ours = (*allies, charger) if charger else allies
    first = (*allies, charger._replace(charged=True)) if charger else allies
    own = sum(worth(unit.troop) for unit in ours)
    theirs = worth(target.troop)
    reply = max((_blows(options, target, unit) for unit in ours), default=0)
    dealt = taken = gain = 0.0
    for later in range(rounds):
        if dealt >= theirs or taken >= own:
            break
        struck = sum(_blows(options, unit, target) * _vigour(unit, taken / own) for unit in (ours if later else first))
        deals = min(struck, theirs - dealt)
        takes = min(reply * _vigour(target, dealt / theirs), own - taken)
        dealt += deals
        taken += takes
        gain += (deals - takes) * NEXT_ROUND**later
    return gain


def _vigour(unit: Fighter, share_lost: float) -> float:
    """A lone figure keeps all its dice until it falls."""
    return 1.0 if unit.troop.models == 1 else 1 - share_lost


def exchange(state: State, unit: UnitId, target: UnitId) -> float:
    """What a charge adds to any Combat that the target is in, with the shots that it stops on both sides."""
    allies = tuple([side_in_combat(state, ally) for ally in foes(state, target) if ally != unit])
    rounds = min(ROUNDS, missions.last_round(state) - state.affairs.turn + 1)
    return _exchange(options_of(state), rounds, allies, side_in_combat(state, unit), side_in_combat(state, target))


@lru_cache(maxsize=16384)
def _exchange(
    options: FrozenOptions, rounds: int, allies: tuple[Fighter, ...], charger: Fighter, target: Fighter
) -> float:
    def long_shot(own: Fighter, enemy: Fighter) -> float:
        return _volleys(options, own.troop, enemy.troop, enemy.strength, False, False).at_longest

    gain = _fight(options, rounds, allies, charger, target) - _fight(options, rounds, allies, None, target)
    silenced = 0 if allies else long_shot(target, charger)
    return gain + silenced - long_shot(charger, target)


def reaches(models: Troop, gap: Length) -> float:
    """The chance that a charge gets home. Only whole inches are rolled, so the gap is rounded up."""
    return charging.chance_of_going(models, max(0, -(-gap // INCH)) * INCH)


# Shooting


class Band(NamedTuple):
    """What a volley is worth up to some range."""

    limit: Length
    in_the_open: float
    in_cover: float


class Volleys(NamedTuple):
    """What one unit's shots at another are worth, from the nearest band outward."""

    bands: tuple[Band, ...]

    def band(self, gap: float) -> Band | None:
        for band in self.bands:
            if gap <= band.limit + TOLERANCE:
                return band
        return None

    def at(self, gap: float) -> float:
        """With a clear shot."""
        band = self.band(gap)
        return band.in_the_open if band else 0.0

    @property
    def at_longest(self) -> float:
        return self.bands[-1].in_the_open if self.bands else 0.0


NO_VOLLEYS = Volleys(())


def volleys(state: State, unit: UnitId, target: UnitId, *, moved: bool = False) -> Volleys:
    if not missile_range(state, unit) or foes(state, target):
        return NO_VOLLEYS
    return _volleys(
        options_of(state),
        troop(state, unit),
        troop(state, target),
        state.units[target].strength,
        moved,
        is_stormy(state),
        state.ruleset.ranges,
    )


@lru_cache(maxsize=16384)
def _volleys(
    options: FrozenOptions,
    models: Troop,
    target: Troop,
    strength: int,
    moved: bool,
    stormy: bool,
    ranges: tuple[int, ...] = (),
) -> Volleys:
    """`ranges` are those that house rules name."""

    def worth_at(limit: Length, *, cover: bool) -> float:
        shot = Shot(moved, stormy, cover, banded(ranges, limit))
        dice = sequences.volleys(dict(options), models, target, shot, sequences.band_at(limit))
        return harm_to(target, tuple(dice), strength)

    weapons = [weapon for _, _, weapon in sequences.shooters(models, moved=moved)]
    limits = sorted({limit for weapon in weapons for limit in sequences.range_bands(weapon)})
    if ranges and limits:
        limits = sorted({*limits, *(each * INCH for each in ranges if each * INCH < limits[-1])})
    return Volleys(tuple(Band(limit, worth_at(limit, cover=False), worth_at(limit, cover=True)) for limit in limits))


@per_unit
def missile_range(state: State, unit: UnitId) -> Length:
    return sequences.weapon_range(troop(state, unit))


@per_unit
def fire_range(state: State, unit: UnitId) -> Length:
    return sequences.fire_range(troop(state, unit))


@per_position
def flames(state: State, unit: UnitId, target: UnitId) -> float:
    return harm(state, target, attacks.breaths(troop(state, unit), troop(state, target)))
