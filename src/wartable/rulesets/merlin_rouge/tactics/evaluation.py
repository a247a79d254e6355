"""What attacks are worth, in army points, by their exact odds."""

from collections.abc import Iterable
from functools import lru_cache

from wartable.engine.records import UnitId
from wartable.engine.state import State, per_position, per_unit
from wartable.geometry.lengths import INCH, Length, inches, over, within
from wartable.rulesets.merlin_rouge import attacks, charging, engagement, landing, melee, morale, sequences
from wartable.rulesets.merlin_rouge import vocabulary as v
from wartable.rulesets.merlin_rouge.attacks import Attack
from wartable.rulesets.merlin_rouge.fighters import Fighter
from wartable.rulesets.merlin_rouge.turn import last_turn
from wartable.rulesets.merlin_rouge.units import Troop, troop

ROUNDS = 4
"""How far ahead a Combat is followed."""
NEXT_ROUND = 0.75
"""The weight of a round of Combat, beside the one before it."""


@lru_cache(maxsize=4096)
def worth(models: Troop) -> float:
    return sum((kit.profile.points or 0) / kit.profile.models * count for kit, count in models.groups)


@lru_cache(maxsize=4096)
def _tolls(target: Troop, strength: int) -> list[float]:
    """What each number of wounds costs a unit that began with `strength` models, with the risk that it flees."""
    body, whole = target.body, worth(target)
    each = (body.profile.points or 0) / body.profile.models
    # A wound on the rank and file also brings the leader's end nearer.
    per_wound = 0.5 * each / body.wounds + 0.5 * whole / target.track.total
    flees = 0 if body.ask(v.IGNORES_LOSSES).value else morale.morale_test(Fighter(target, strength)).fails
    tolls = [0.0]
    for lost in range(1, target.track.total):
        left = target.after(lost)
        fleeing = flees * each * left.groups[-1][1] if morale.losses_test(Fighter(left, strength)) else 0
        tolls.append(min(whole, lost * per_wound + fleeing))
    return [*tolls, whole]


@lru_cache(maxsize=16384)
def harm_to(target: Troop, dice: tuple[Attack, ...], strength: int = 0) -> float:
    chances = landing.losses(target, dice).tolist()
    return float(sum(chance * toll for chance, toll in zip(chances, _tolls(target, strength), strict=False)))


def harm(state: State, target: UnitId, dice: Iterable[Attack]) -> float:
    return harm_to(troop(state, target), tuple(dice), state.units[target].strength)


@per_position
def blows(state: State, unit: UnitId, target: UnitId, charged: bool = False) -> float:
    own = melee.in_combat(state, unit)
    own = own._replace(charged=charged or own.charged)
    return harm(state, target, sequences.blows(state.setup.options, own, melee.in_combat(state, target)))


def _fight(state: State, ours: list[UnitId], target: UnitId, charger: UnitId | None) -> float:
    """What some units gain over the next rounds against one enemy, as each side wears the other down."""
    if not ours:
        return 0.0
    own, theirs = sum(worth(troop(state, unit)) for unit in ours), worth(troop(state, target))
    reply = max(blows(state, target, unit) for unit in ours)
    dealt = taken = gain = 0.0
    for later in range(min(ROUNDS, last_turn(state) - state.affairs.turn + 1)):
        if dealt >= theirs or taken >= own:
            break
        struck = sum(
            blows(state, unit, target, unit == charger and not later) * _vigour(state, unit, taken / own)
            for unit in ours
        )
        deals = min(struck, theirs - dealt)
        takes = min(reply * _vigour(state, target, dealt / theirs), own - taken)
        dealt, taken, gain = dealt + deals, taken + takes, gain + (deals - takes) * NEXT_ROUND**later
    return gain


def _vigour(state: State, unit: UnitId, share_lost: float) -> float:
    """A lone figure keeps all its dice until it falls."""
    return 1.0 if troop(state, unit).models == 1 else 1 - share_lost


@per_position
def exchange(state: State, unit: UnitId, target: UnitId) -> float:
    """What a charge adds to any Combat that the target is in, with the shots that it stops on both sides."""
    allies = [ally for ally in engagement.foes(state, target) if ally != unit]
    gain = _fight(state, [*allies, unit], target, unit) - _fight(state, allies, target, None)
    silenced = 0 if allies else volley(state, target, unit, missile_range(state, target))
    return gain + silenced - volley(state, unit, target, missile_range(state, unit))


def reaches(state: State, unit: UnitId, gap: Length) -> float:
    """The chance that a charge gets home. Only whole inches are rolled, so the gap is rounded up."""
    return _reaches(state, unit, max(0, -(-gap // INCH)))


@per_position
def _reaches(state: State, unit: UnitId, whole_inches: int) -> float:
    return charging.chance_of_going(troop(state, unit), whole_inches * INCH)


@per_unit
def fire_range(state: State, unit: UnitId) -> Length:
    return inches(max(kit.ask(v.BREATHES).value for kit, _ in troop(state, unit).groups))


@per_position
def flames(state: State, unit: UnitId, target: UnitId) -> float:
    return harm(state, target, attacks.breaths(troop(state, unit), troop(state, target)))


@per_unit
def missile_range(state: State, unit: UnitId) -> Length:
    weapon = troop(state, unit).body.profile.missile
    return inches(weapon.range) if weapon else 0


def volley(
    state: State, unit: UnitId, target: UnitId, gap: float, *, moved: bool = False, cover: bool = False
) -> float:
    """With a clear shot."""
    reach = missile_range(state, unit)
    if not reach or not within(gap, reach):
        return 0.0
    return _volley(state, unit, target, over(gap, reach / 2), moved, cover)


@per_position
def _volley(state: State, unit: UnitId, target: UnitId, long_range: bool, moved: bool, cover: bool) -> float:
    kit, count = troop(state, unit).groups[-1]
    if moved and kit.profile.missile and kit.profile.missile.must_stand:
        return 0.0
    situation = v.Situation("shooting", moved=moved, long_range=long_range, target_in_cover=cover)
    taint_all = attacks.sixes_taint_all(state.setup.options)
    return harm(state, target, [attacks.volley(kit, count, troop(state, target), situation, taint_all)])
