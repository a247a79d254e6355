"""What attacks are worth, by their exact odds. A point here is one of appraised worth, and not of a listed price."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from wartable.dice.losses import Track
from wartable.dice.solver import mean
from wartable.engine.records import UnitId
from wartable.engine.state import State, per_troop
from wartable.geometry.lengths import INCH, Length
from wartable.rulesets.age_of_fantasy import sequences, units
from wartable.rulesets.age_of_fantasy import vocabulary as v
from wartable.rulesets.age_of_fantasy.attack_odds import losses
from wartable.rulesets.age_of_fantasy.attacks import Attack, blast_is_capped, weapon_attacks
from wartable.rulesets.age_of_fantasy.models import Models, reasons_for
from wartable.rulesets.age_of_fantasy.morale import MoraleTest, morale_test
from wartable.rulesets.age_of_fantasy.ranges import depends_on_distance, range_against, range_of
from wartable.rulesets.age_of_fantasy.tactics.appraisal import appraise
from wartable.rulesets.age_of_fantasy.troops import Fighter, Troop
from wartable.toolkit.options import FrozenOptions
from wartable.toolkit.sequences import expected_losses, mean_harm, still_fighting

RANGE_BAND = 6 * INCH
"""Distances are rounded up to this, so that questions repeat and are remembered."""

SHAKEN_SHARE = 0.3
"""What being Shaken costs a unit, as a share of its worth."""

USUAL_FIGHTERS = 14
"""About as many models as get within reach of one enemy."""


@lru_cache(maxsize=4096)
def worth(troop: Troop) -> float:
    """What is left of a unit's worth, of which each model has an equal share."""
    ruleset = troop.models.ruleset
    models = zip(troop.models.kits, troop.wounds, strict=True)
    return sum(appraise(ruleset, kit.profile) / kit.profile.models * left / kit.wounds for kit, left in models)


@per_troop
def strength(state: State, unit: UnitId) -> float:
    """The worth of what is left of a unit, on the table or off it, and 0 if it is gone."""
    return worth(units.troop(state, unit)) if state.units[unit].figures else 0.0


def wounds_dealt(target: Troop, attacks: Iterable[Attack]) -> float:
    return mean(losses(target, attacks))


def points_dealt(target: Troop, wounds: float) -> float:
    """Finishing a unit off is worth a little more than wounding a fresh one."""
    share = min(1.0, wounds / target.track.total)
    return worth(target) * share * (1 + 0.4 * share)


@lru_cache(maxsize=16384)
def longest_range(models: Models) -> Length:
    return max((range_of(arm).value for arm in models.ranged), default=0)


@lru_cache(maxsize=4096)
def shoots_blind(models: Models, moved: bool) -> bool:
    return any(reasons_for(v.NEEDS_NO_SIGHT, arm, moved=moved) for arm in models.ranged)


@lru_cache(maxsize=32768)
def volley_wounds(
    shooter: Models, target: Models, bands: int, moved: bool, cover: bool, options: FrozenOptions
) -> float:
    """The mean of a volley by every model, at `bands` times RANGE_BAND, before overkill."""
    nearest = (bands - 1) * RANGE_BAND
    arms = tuple(
        (arm, len(by)) for arm, by in shooter.ranged.items() if range_against(arm, target.guard).value > nearest
    )
    length = bands * RANGE_BAND // INCH if depends_on_distance(shooter) or depends_on_distance(target) else 1
    situation = v.Situation("shooting", moved=moved, inches=length, in_cover=cover)
    attacks = weapon_attacks(arms, target.guard, situation, blast_is_capped(dict(options)))
    return mean_harm(tuple([attack.blows for attack in attacks]), target.kits[-1].wounds)


class Exchange(NamedTuple):
    """A melee's mean wounds each way; the chance that the defender is put out of the way; the net points gained."""

    dealt: float
    taken: float
    clears: float
    gain: float


@lru_cache(maxsize=32768)
def exchange(charger: Fighter, defender: Fighter, options: FrozenOptions, charge_length: int) -> Exchange:
    taken, dealt = expected_losses(
        sequences.melee(charger, defender, dict(options), charge_length, USUAL_FIGHTERS), _still_fighting
    )
    ours = charger.troop
    theirs = defender.troop
    margin = dealt + sequences.fear(ours.models).value - taken - sequences.fear(theirs.models).value
    lead = 0.45 * margin / (1 + (dealt + taken) ** 0.5)
    they_break, their_loss = _breaking(defender, dealt, _chance(0.42 + lead))
    _, our_loss = _breaking(charger, taken, _chance(0.42 - lead))
    gain = points_dealt(theirs, dealt) + their_loss
    loss = points_dealt(ours, taken) + our_loss
    return Exchange(dealt, taken, max(they_break, (dealt / theirs.track.total) ** 2), gain - 0.8 * loss)


def _chance(estimate: float) -> float:
    return min(1.0, max(0.0, estimate))


def _still_fighting(track: Track, lost: float) -> float:
    """The share of a unit's blows that survive its losses. A big unit loses its rear ranks first."""
    models = len(track.ends)
    if models == 1:
        return still_fighting(track, lost)
    return min(models * still_fighting(track, lost), USUAL_FIGHTERS) / min(models, USUAL_FIGHTERS)


def _breaking(fighter: Fighter, lost: float, loses: float) -> tuple[float, float]:
    """For a unit that `loses` the melee so often: the chance that it fails its test, and the points that this costs."""
    wounds = fighter.track.total
    if not loses:
        return 0.0, 0.0
    test = _losers_test(fighter, min(int(lost), wounds - 1))
    left = worth(fighter.troop) * (wounds - lost) / wounds
    if test.stands:
        return 0.0, loses * test.fails * left / 2
    return loses * test.fails, loses * test.fails * left * (1 if test.fate == "routs" else SHAKEN_SHARE)


@lru_cache(maxsize=8192)
def _losers_test(fighter: Fighter, lost: int) -> MoraleTest:
    return morale_test(fighter.after(lost), lost_melee=True)
