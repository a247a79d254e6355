"""What attacks are worth, as a share of an army out of 100, by their exact odds."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from wartable.dice.losses import solve_losses
from wartable.engine.records import UnitId
from wartable.engine.state import State, per_battle, per_unit
from wartable.geometry.lengths import INCH
from wartable.rulesets.age_of_sigmar import attacks, melee, morale_tests, terrain
from wartable.rulesets.age_of_sigmar import vocabulary as v
from wartable.rulesets.age_of_sigmar.attacks import Attack
from wartable.rulesets.age_of_sigmar.rules import house
from wartable.rulesets.age_of_sigmar.units import Troop, troop
from wartable.table.measured.edges import room_to_run

BY_MODELS = 0.55
"""Victory goes by models lost; points stand for what a unit may yet do."""

USUAL_FIGHTERS = 12
Options = tuple[tuple[str, str], ...]


class Fighter(NamedTuple):
    """`wound` is what each of its wounds is worth, and `rout` the share of it that a failed test costs."""

    troop: Troop
    wound: float
    rout: float
    in_cover: bool

    @property
    def worth(self) -> float:
        return self.wound * self.troop.track.total


@per_battle
def options_of(state: State) -> Options:
    return tuple(state.setup.options.items())


@per_unit
def fighter(state: State, unit: UnitId) -> Fighter:
    models, army = troop(state, unit), state.setup.armies[state.units[unit].owner]
    profile = models.profile
    price = (profile.points or 0) / army.points if army.points else 1 / len(army.units)
    wound = 100 * (BY_MODELS / army.models + (1 - BY_MODELS) * price / profile.models) / profile.wounds
    if not house.in_force(state.setup.options, "leadership"):
        rout = 1 / (1 + len(models.kits) / 2)
    else:
        moves = room_to_run(state, unit) / INCH / max(1, models.move.mean)
        rout = 1.0 if moves < 1 else 0.55 if moves < 2 else 0.35
    return Fighter(models, wound, rout, terrain.in_cover(state, unit))


@lru_cache(maxsize=32768)
def _toll(target: Troop, dice: tuple[Attack, ...], options: Options) -> tuple[float, float]:
    """The mean wounds lost, and the mean wounds left that then break."""
    chances = [
        (lost, p) for lost, p in enumerate(solve_losses(target.track, attacks.as_blows(dice)).tolist()) if p > 0.01
    ]
    broken = sum(p * _breaks(target, lost, options) * (target.track.total - lost) for lost, p in chances)
    return sum(lost * p for lost, p in chances), broken


@lru_cache(maxsize=32768)
def _breaks(target: Troop, lost: int, options: Options) -> float:
    return morale_tests.breaks(target, lost, dict(options))


def harm(target: Fighter, dice: Iterable[Attack], options: Options) -> float:
    lost, broken = _toll(target.troop, tuple(dice), options)
    return target.wound * (lost + target.rout * broken)


@lru_cache(maxsize=32768)
def volley(shooter: Troop, target: Fighter, inches: int, options: Options) -> float:
    arms = tuple(
        each for each in shooter.all_arms(missile=True) if each[0].weapon.min_range <= inches <= each[0].reach / INCH
    )
    situation = v.Situation("shooting", target_in_cover=target.in_cover)
    return harm(target, attacks.weapon_attacks(arms, target.troop, situation, dict(options)), options)


@lru_cache(maxsize=16384)
def _blows(own: Troop, target: Fighter, charged: bool, options: Options) -> tuple[Attack, ...]:
    arms = own.all_arms(missile=False, models=range(min(USUAL_FIGHTERS, len(own.kits))))
    situation = v.Situation("melee", charged, target_in_cover=target.in_cover)
    return tuple(attacks.weapon_attacks(arms, target.troop, situation, dict(options)))


@lru_cache(maxsize=32768)
def fight(own: Fighter, enemy: Fighter, charging: bool, options: Options) -> tuple[float, float]:
    """What a round of combat in our turn deals, and what it costs."""
    own = own._replace(in_cover=own.in_cover and not charging)
    ours, theirs = _blows(own.troop, enemy, charging, options), _blows(enemy.troop, own, False, options)
    dealt, taken = harm(enemy, ours, options), harm(own, theirs, options)
    steps = [melee.initiative(each.troop, in_cover=each.in_cover, quick=False) for each in (own, enemy)]
    lead = steps[0] - steps[1] if house.in_force(dict(options), "initiative") else -1
    if lead < 0:
        taken *= 1 - _toll(enemy.troop, ours, options)[0] / max(enemy.troop.track.total, 1)
    elif lead > 0:
        dealt *= 1 - _toll(own.troop, theirs, options)[0] / max(own.troop.track.total, 1)
    return dealt, taken
