"""The order of a melee: who strikes when and with what, what is used up, and who then tests.

Play, the odds and the bots all read it here.
"""

from collections.abc import Mapping, Sequence
from functools import lru_cache, partial
from typing import Literal

from wartable.engine.modifiers import Reckoning
from wartable.engine.rules import Rule
from wartable.rulesets.age_of_fantasy import alternatives
from wartable.rulesets.age_of_fantasy import vocabulary as v
from wartable.rulesets.age_of_fantasy.attacks import (
    Attack,
    ability,
    blast_is_capped,
    melee_attacks,
    ravages,
    used_up,
    weapon_attacks,
)
from wartable.rulesets.age_of_fantasy.morale import MoraleTest, morale_test
from wartable.rulesets.age_of_fantasy.units import Arm, Fighter, Models
from wartable.toolkit.sequences import Losses, Melee, Role, Strike

Turn = Literal["charge", "counter", "reply"]

ORDER: tuple[tuple[Role, Turn], ...] = (("target", "counter"), ("attacker", "charge"), ("target", "reply"))
"""R4: the defender's weapons that strike first, then all the charger's blows, then the defender's others."""


def strikes_in(arm: Arm, turn: Turn) -> bool:
    return turn == "charge" or bool(ability(v.STRIKES_FIRST, arm)) == (turn == "counter")


def situation(own: Fighter, turn: Turn, charge_length: int) -> v.Situation:
    charging = turn == "charge"
    return v.Situation("melee", charging, fatigued=own.fatigued, inches=charge_length if charging else 0)


def blows(
    own: Models, models: tuple[int, ...], target: Models, turn: Turn, now: v.Situation, options: Mapping[str, str]
) -> tuple[Attack, ...]:
    """The attacks that some of a unit's models make in one turn of a melee."""
    if turn == "charge":
        return melee_attacks(own, models, target, now, blast_is_capped(options), options["counter-impact"])
    return _defenders_blows(own, models, target, turn, now, blast_is_capped(options))


@lru_cache(maxsize=8192)
def _defenders_blows(
    own: Models, models: tuple[int, ...], target: Models, turn: Turn, now: v.Situation, capped: bool
) -> tuple[Attack, ...]:
    arms = tuple((arm, count) for arm, count in own.melee_arms(models) if strikes_in(arm, turn))
    attacks = weapon_attacks(arms, target.guard, now, capped)
    if turn == "counter":
        return tuple(attack.citing(ability(v.STRIKES_FIRST, arms[0][0])) for attack in attacks)
    return (*attacks, *ravages(own, models, target.guard))


def having_struck(own: Fighter) -> Fighter:
    models = own.troop.models
    spent = dict.fromkeys(arm.weapon.name for arm, _ in models.melee_arms(range(len(models.kits))) if used_up(arm))
    return own._replace(troop=own.troop.with_models(models.without(spent))) if spent else own


@lru_cache(maxsize=4096)
def fear(models: Models) -> Reckoning:
    """What a unit adds to the wounds that it dealt."""
    each = models.each(v.MELEE_SCORE)
    return Reckoning(sum(model.value for model in each), tuple(reason for model in each for reason in model.reasons))


def melee(
    charger: Fighter, defender: Fighter, options: Mapping[str, str], charge_length: int = 0, most_fighting: int = 5000
) -> Melee[Fighter]:
    """With no table: both sides fight, each with all its models or else the `most_fighting`."""

    def attacks(turn: Turn, parts: Sequence[Rule], own: Fighter, enemy: Fighter) -> tuple[Attack, ...]:
        models = own.troop.models.having(parts) if parts else own.troop.models
        fighting = tuple(range(min(len(models.kits), most_fighting)))
        return blows(models, fighting, enemy.troop.models, turn, situation(own, turn, charge_length), options)

    order = []
    for role, turn in ORDER:
        own, enemy = (charger, defender) if role == "attacker" else (defender, charger)
        rolled = alternatives.outcomes(own.troop.models.against(enemy.troop.models), alternatives.IN_MELEE)
        order.append([Strike(role, [partial(attacks, turn, parts) for parts in rolled])])
    return Melee(charger, defender, order, test=_losers_test, score=_fear_of)


def _fear_of(unit: Fighter) -> int:
    return fear(unit.troop.models).value


def _losers_test(losses: Losses[Fighter]) -> MoraleTest:
    return morale_test(losses.left, lost_melee=True)
