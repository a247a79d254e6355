"""What attacks are worth, in army points, by their exact odds."""

from collections.abc import Iterable
from functools import lru_cache

from wartable.dice.solver import mean
from wartable.engine.records import UnitId
from wartable.engine.state import State, per_position
from wartable.geometry.lengths import Length, inches, over, within
from wartable.rulesets.merlin_rouge import attacks, combat
from wartable.rulesets.merlin_rouge import vocabulary as v
from wartable.rulesets.merlin_rouge.attacks import Attack
from wartable.rulesets.merlin_rouge.troops import Troop, troop

LATER_ROUNDS = 1.2
"""The weight of the rounds of a Combat after the first, beside the first."""


@lru_cache(maxsize=4096)
def worth(models: Troop) -> float:
    return sum((kit.profile.points or 0) / kit.profile.models * count for kit, count in models.groups)


@lru_cache(maxsize=16384)
def harm_to(target: Troop, dice: tuple[Attack, ...]) -> float:
    """A wound on the rank and file also brings the leader's end, and the unit's flight, nearer."""
    body = target.body
    per_wound = (body.profile.points or 0) / body.profile.models / body.wounds
    return mean(attacks.losses(target, dice)) * (0.5 * per_wound + 0.5 * worth(target) / target.track.total)


def harm(state: State, target: UnitId, dice: Iterable[Attack]) -> float:
    return harm_to(troop(state, target), tuple(dice))


@per_position
def blows(state: State, unit: UnitId, target: UnitId, charged: bool = False) -> float:
    return harm(state, target, (each.attack(state, charged=charged) for each in combat.all_blows(state, unit, target)))


def exchange(state: State, unit: UnitId, target: UnitId) -> float:
    """What a charge gains, with the rounds that follow it."""
    reply = blows(state, target, unit)
    if "engaged" in state.units[target].marks:
        reply *= 0.4  # it has others to fight
    return blows(state, unit, target, True) - reply + LATER_ROUNDS * (blows(state, unit, target) - reply)


def missile_range(state: State, unit: UnitId) -> Length:
    weapon = troop(state, unit).body.profile.missile
    return inches(weapon.range) if weapon else 0


def volley(state: State, unit: UnitId, target: UnitId, gap: float) -> float:
    """Of a unit that stands still, with a clear shot."""
    kit, count = troop(state, unit).groups[-1]
    reach, victim = missile_range(state, unit), troop(state, target).body
    if not reach or not within(gap, reach):
        return 0.0
    situation = v.Situation("shooting", long_range=over(gap, reach / 2))
    return harm(state, target, [attacks.volley(kit, count, victim, situation, False)])
