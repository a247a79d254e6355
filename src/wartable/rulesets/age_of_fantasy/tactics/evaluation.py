"""What attacks are worth, in army points, by their exact odds."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import NamedTuple

from wartable.dice.solver import mean, solve
from wartable.geometry.lengths import INCH, Length
from wartable.rulesets.age_of_fantasy import units
from wartable.rulesets.age_of_fantasy import vocabulary as v
from wartable.rulesets.age_of_fantasy.attacks import Attack, ability, losses, melee_attacks, range_of, weapon_attacks
from wartable.rulesets.age_of_fantasy.morale import morale_test
from wartable.rulesets.age_of_fantasy.units import Kit, Models, Troop

RANGE_BAND = 6 * INCH
"""Distances are rounded up to this, so that appraisals repeat and are remembered."""

USUAL_FIGHTERS = 14
"""About as many models as get within reach of one enemy."""


class Rules(NamedTuple):
    """The options that bear on dice."""

    blast_capped: bool
    counter_impact: str

    @classmethod
    def of(cls, options: Mapping[str, str]) -> "Rules":
        return cls(options["blast-cap"] == "total", options["counter-impact"])


def _model_worth(kit: Kit) -> float:
    profile = kit.profile
    if profile.points:
        return profile.points / profile.models
    attacks = sum(weapon.attacks * (2 if weapon.range else 1) for weapon in kit.weapons)
    return (7 - profile.quality) * attacks + 2 * (7 - profile.defense) * kit.wounds


@lru_cache(maxsize=4096)
def worth(troop: Troop) -> float:
    """What is left of a unit's price."""
    return sum(_model_worth(kit) * left / kit.wounds for kit, left in zip(troop.models.kits, troop.wounds, strict=True))


def wounds_dealt(target: Troop, attacks: Iterable[Attack]) -> float:
    return mean(losses(target, attacks))


def points_dealt(target: Troop, wounds: float) -> float:
    """Finishing a unit off is worth a little more than wounding a fresh one."""
    share = min(1.0, wounds / target.track.total)
    return worth(target) * share * (1 + 0.4 * share)


@lru_cache(maxsize=16384)
def _mean_wounds(attacks: tuple[Attack, ...], toughest: int) -> float:
    return sum(
        mean(solve(a.blows.mechanic)) * (min(toughest, mean(solve(a.blows.each))) if a.blows.each else 1)
        for a in attacks
    )


def _toughness(target: Models) -> int:
    return target.kits[-1].wounds


@lru_cache(maxsize=16384)
def longest_range(models: Models) -> Length:
    return max((range_of(arm).value for arm in models.ranged), default=0)


@lru_cache(maxsize=4096)
def shoots_blind(models: Models) -> bool:
    return any(ability(v.NEEDS_NO_SIGHT, arm) for arm in models.ranged)


@lru_cache(maxsize=32768)
def volley_wounds(shooter: Models, target: Models, bands: int, moved: bool, cover: bool, rules: Rules) -> float:
    """The mean of a volley by every model, at `bands` times RANGE_BAND, before overkill."""
    arms = tuple((arm, len(by)) for arm, by in shooter.ranged.items() if range_of(arm).value > (bands - 1) * RANGE_BAND)
    situation = v.Situation("shooting", moved=moved, inches=bands * RANGE_BAND // INCH, in_cover=cover)
    return _mean_wounds(weapon_attacks(arms, target.guard, situation, rules.blast_capped), _toughness(target))


@lru_cache(maxsize=32768)
def melee_wounds(attacker: Models, target: Models, charging: bool, fatigued: bool, rules: Rules) -> float:
    """The mean of a unit's blows, before overkill."""
    fighters = tuple(range(min(len(attacker.kits), USUAL_FIGHTERS)))
    situation = v.Situation("melee", charging=charging, fatigued=fatigued)
    return _mean_wounds(melee_attacks(attacker, fighters, target, situation, *rules), _toughness(target))


def _breaks(models: Troop, shaken: bool) -> float:
    return morale_test(units.Fighter(models, 1, shaken=shaken)).fails


@lru_cache(maxsize=4096)
def _fear(models: Models) -> int:
    return sum(model.value for model in models.each(v.MELEE_SCORE))


@lru_cache(maxsize=4096)
def _strikes_first(models: Models) -> bool:
    return any(ability(v.STRIKES_FIRST, arm) for arm in models.arms[-1])


class Fighter(NamedTuple):
    """A unit going into a melee. `full` is the wounds that it had at the start of the battle."""

    troop: Troop
    full: int
    fatigued: bool
    shaken: bool


class Exchange(NamedTuple):
    """A melee's mean wounds each way; the chance that the defender is put out of the way; the net points gained."""

    dealt: float
    taken: float
    clears: float
    gain: float


@lru_cache(maxsize=32768)
def exchange(charger: Fighter, defender: Fighter, rules: Rules) -> Exchange:
    ours, theirs = charger.troop, defender.troop
    blows = melee_wounds(ours.models, theirs.models, True, charger.fatigued, rules)
    reply = melee_wounds(theirs.models, ours.models, False, defender.fatigued, rules)
    if _strikes_first(theirs.models):
        taken = min(reply, ours.track.total)
        dealt = min(blows * _still_fighting(ours, taken), theirs.track.total)
    else:
        dealt = min(blows, theirs.track.total)
        taken = min(reply * _still_fighting(theirs, dealt), ours.track.total)
    margin = dealt + _fear(ours.models) - taken - _fear(theirs.models)
    spread = 1 + (dealt + taken) ** 0.5
    wins, loses = (min(1.0, max(0.0, 0.42 + 0.45 * sign * margin / spread)) for sign in (1, -1))
    they_break = wins * _breaks(theirs, defender.shaken)
    we_break = loses * _breaks(ours, False)
    gain = points_dealt(theirs, dealt) + they_break * _cost_of_breaking(defender, dealt)
    loss = points_dealt(ours, taken) + we_break * _cost_of_breaking(charger, taken)
    return Exchange(dealt, taken, max(they_break, (dealt / theirs.track.total) ** 2), gain - 0.8 * loss)


def _still_fighting(troop: Troop, lost: float) -> float:
    """The share of a unit's blows that survive its losses."""
    models = len(troop.wounds)
    if models == 1:
        return 1 - (lost / troop.track.total) ** 3
    return min(models * (1 - lost / troop.track.total), USUAL_FIGHTERS) / min(models, USUAL_FIGHTERS)


def _cost_of_breaking(fighter: Fighter, lost: float) -> float:
    left = fighter.troop.track.total - lost
    return worth(fighter.troop) * left / fighter.troop.track.total * (1 if 2 * left <= fighter.full else 0.3)
