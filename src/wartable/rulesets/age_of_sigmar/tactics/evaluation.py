"""What attacks are worth, as a share of an army out of 100, by their exact odds."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple, cast

from wartable.dice.losses import Blows, solve_losses
from wartable.engine.army import Profile
from wartable.engine.records import UnitId
from wartable.engine.sides import Side
from wartable.engine.state import State, per_battle, per_unit
from wartable.geometry.lengths import INCH
from wartable.rulesets.age_of_sigmar import attacks, morale_tests, sequences, terrain
from wartable.rulesets.age_of_sigmar.attacks import Attack
from wartable.rulesets.age_of_sigmar.profiles import SigmarArmy
from wartable.rulesets.age_of_sigmar.rules import house
from wartable.rulesets.age_of_sigmar.sequences import Fighter
from wartable.rulesets.age_of_sigmar.tactics.appraisal import appraise
from wartable.rulesets.age_of_sigmar.units import Troop, troop
from wartable.table.measured.edges import room_to_run
from wartable.toolkit.options import FrozenOptions

BY_MODELS = 0.55
"""Victory goes by models lost; the rest of a unit's worth is what it may yet do."""

USUAL_FIGHTERS = 12


class Valued(NamedTuple):
    """`wound` is what each of a unit's wounds is worth, and `rout` the share of it that a failed test costs."""

    troop: Troop
    wound: float
    rout: float
    in_cover: bool

    @property
    def worth(self) -> float:
        return self.wound * self.troop.track.total

    def cost_of(self, lost: float, broken: float) -> float:
        """What it costs to lose some wounds, and to have some more break."""
        return self.wound * (lost + self.rout * broken)


@per_battle
def _wounds_worth(state: State) -> dict[tuple[Side, Profile], float]:
    found: dict[tuple[Side, Profile], float] = {}
    for side, army in state.setup.armies.items():
        profiles = cast(SigmarArmy, army).units
        whole_army = sum(appraise(state.ruleset, profile) for profile in profiles)
        for profile in profiles:
            ability = appraise(state.ruleset, profile) / whole_army
            share = BY_MODELS / army.models + (1 - BY_MODELS) * ability / profile.models
            found[side, profile] = 100 * share / profile.wounds
    return found


@per_unit
def strength(state: State, unit: UnitId) -> float:
    """The appraised worth of what is left of a unit, and 0 if it is gone. It is not a share of its army."""
    if not state.units[unit].figures:
        return 0.0
    models = troop(state, unit)
    profile = models.profile
    return appraise(state.ruleset, profile) * sum(models.wounds) / (profile.models * profile.wounds)


@per_unit
def valued(state: State, unit: UnitId) -> Valued:
    models = troop(state, unit)
    wound = _wounds_worth(state)[state.units[unit].owner, models.profile]
    if not house.in_force(state.setup.options, "leadership"):
        rout = 1 / (1 + len(models.kits) / 2)
    elif state.setup.real:
        rout = 0.35
    else:
        moves = room_to_run(state, unit) / INCH / max(1, models.move.mean)
        rout = 1.0 if moves < 1 else 0.55 if moves < 2 else 0.35
    in_cover = terrain.in_cover(state, unit)
    return Valued(Fighter(models, in_cover).under_test, wound, rout, in_cover)


@lru_cache(maxsize=32768)
def _toll(target: Troop, dice: tuple[Blows, ...], options: FrozenOptions) -> tuple[float, float]:
    """The mean wounds lost, and the mean wounds left that then break."""
    chances = [(lost, p) for lost, p in enumerate(solve_losses(target.track, dice).tolist()) if p > 0.01]
    broken = sum(p * _breaks(target, lost, options) * (target.track.total - lost) for lost, p in chances)
    return sum(lost * p for lost, p in chances), broken


@lru_cache(maxsize=32768)
def _breaks(target: Troop, lost: int, options: FrozenOptions) -> float:
    return morale_tests.breaks(target, lost, dict(options))


def harm(target: Valued, dice: Iterable[Attack], options: FrozenOptions) -> float:
    return target.cost_of(*_toll(target.troop, attacks.as_blows(dice), options))


@lru_cache(maxsize=32768)
def volley(shooter: Troop, target: Valued, inches: int, options: FrozenOptions) -> float:
    shots = sequences.volley(Fighter(shooter), Fighter(target.troop, target.in_cover), inches * INCH, dict(options))
    return harm(target, shots, options)


@lru_cache(maxsize=32768)
def fight(own: Valued, enemy: Valued, options: FrozenOptions, *, charged: bool, braced: bool) -> tuple[float, float]:
    """What a round of combat in our turn deals, and what it costs. Earlier casualties thin a side's blows."""
    attacker = Fighter(own.troop, own.in_cover, charged=charged)
    target = Fighter(enemy.troop, enemy.in_cover, braced=braced)
    gains: dict[str, float] = {}
    vigour = {"attacker": 1.0, "target": 1.0}
    for group in _combat(attacker, target, options):
        before = vigour.copy()
        for role, dice in group:
            victim, its_role = (enemy, "target") if role == "attacker" else (own, "attacker")
            lost, broken = _toll(victim.troop, dice, options)
            gains[role] = before[role] * victim.cost_of(lost, broken)
            vigour[its_role] = 1 - lost / victim.troop.track.total
    return gains["attacker"], gains["target"]


@lru_cache(maxsize=16384)
def _combat(attacker: Fighter, target: Fighter, options: FrozenOptions) -> list[list[tuple[str, tuple[Blows, ...]]]]:
    """The groups that strike together, each with its dice."""
    rules = dict(options)
    order = sequences.strike_order({"attacker": attacker}, {"target": target}, rules)
    dice = {
        "attacker": attacks.as_blows(sequences.blows(attacker, target, rules, USUAL_FIGHTERS)),
        "target": attacks.as_blows(sequences.blows(target, attacker, rules, USUAL_FIGHTERS)),
    }
    return [[(role, dice[role]) for role in group] for group in order]
