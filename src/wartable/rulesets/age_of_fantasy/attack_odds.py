"""The exact odds of some attacks on one unit."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import groupby

from wartable.dice import parries
from wartable.dice.losses import after_blows, solve_losses
from wartable.dice.solver import NOTHING, Chances
from wartable.engine.odds import Forecast, Working
from wartable.rulesets.age_of_fantasy.attack_dice import hits_of
from wartable.rulesets.age_of_fantasy.attacks import PARRIES_ON, Attack, summary
from wartable.rulesets.age_of_fantasy.troops import Troop


def losses(target: Troop, attacks: Iterable[Attack]) -> Chances:
    attacks = tuple(attacks)
    if any(attack.parry for attack in attacks):
        return _parried_losses(target, attacks)
    return solve_losses(target.track, tuple(attack.blows_on(target) for attack in attacks))


@lru_cache(maxsize=4096)
def _parried_losses(target: Troop, attacks: tuple[Attack, ...]) -> Chances:
    found = NOTHING
    for parry, together in groupby(attacks, lambda attack: attack.parry):
        blows = [attack.blows_on(target) for attack in together]
        if parry:
            found = parries.after_parries(target.track, found, list(map(hits_of, blows)), parry.dice, PARRIES_ON)
        else:
            for each in blows:
                found = after_blows(target.track, found, each)
    return found


def working(attacks: Sequence[Attack]) -> list[Working]:
    lines = [attack.working() for attack in attacks]
    on_hero = [attack.on_hero for attack in attacks[1:] if attack.on_hero]
    return lines + [Working(f"Once the hero is alone, {summary(attack)}") for attack in on_hero]


def forecast(attacker: str, defender: str, kind: str, target: Troop, attacks: tuple[Attack, ...]) -> Forecast:
    return Forecast.of(attacker, defender, kind, target.track, losses(target, attacks), working(attacks))
