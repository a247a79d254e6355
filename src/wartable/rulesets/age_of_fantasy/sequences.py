"""The order of a melee: who strikes when and with what, what is used up, and who then tests.

Play, the odds and the bots all read it here.
"""

from collections.abc import Mapping, Sequence
from functools import lru_cache, partial
from typing import Literal

from wartable.engine.modifiers import Reckoning
from wartable.engine.rules import Rule
from wartable.rulesets.age_of_fantasy import alternatives, recoil
from wartable.rulesets.age_of_fantasy import vocabulary as v
from wartable.rulesets.age_of_fantasy.attacks import Attack, blast_is_capped
from wartable.rulesets.age_of_fantasy.melee_dice import impacts, melee_weapons, with_impact, with_ravage
from wartable.rulesets.age_of_fantasy.models import Arm, Arms, Models, reasons_for, used_up
from wartable.rulesets.age_of_fantasy.morale import MoraleTest, morale_test, toll
from wartable.rulesets.age_of_fantasy.troops import Fighter, with_target_if_needed
from wartable.toolkit.sequences import Losses, Melee, Role, Strike

Turn = Literal["impact", "counter", "charge", "reply", "last"]
Order = tuple[tuple[Role, Turn], ...]

ORDER: Order = (("target", "counter"), ("attacker", "charge"), ("target", "reply"))
"""R4: the defender's weapons that strike first, then all the charger's blows, then the defender's others."""

_CHARGERS_TURNS = ("impact", "charge", "last")


def order(charger: Models) -> Order:
    """An edition may put Impact ahead of it all, and a rule some of the charger's weapons behind."""
    first: Order = (("attacker", "impact"),) if charger.ruleset.numbers.impact_first else ()
    last: Order = (("attacker", "last"),) if charger.has(v.STRIKES_LAST) else ()
    return (*first, *ORDER, *last)


def strikes_in(arm: Arm, turn: Turn, fatigued: bool) -> bool:
    if turn in _CHARGERS_TURNS:
        return turn == ("last" if reasons_for(v.STRIKES_LAST, arm) else "charge")
    return bool(reasons_for(v.STRIKES_FIRST, arm, fatigued=fatigued)) == (turn == "counter")


def situation(own: Fighter, enemy: Fighter, turn: Turn, charge_length: int) -> v.Situation:
    charging = turn in _CHARGERS_TURNS
    now = v.Situation("melee", charging, fatigued=own.fatigued, inches=charge_length if charging else 0)
    return with_target_if_needed(now, own.troop.models, enemy)


def blows(
    own: Models, models: tuple[int, ...], target: Models, turn: Turn, now: v.Situation, options: Mapping[str, str]
) -> tuple[Attack, ...]:
    """The attacks that some of a unit's models make in one turn of a melee."""
    if turn == "counter" and not own.has(v.STRIKES_FIRST):
        return ()
    return _blows(own, models, target, turn, now, blast_is_capped(options), options["counter-impact"])


@lru_cache(maxsize=12288)
def _blows(
    own: Models, models: tuple[int, ...], target: Models, turn: Turn, now: v.Situation, capped: bool, counter: str
) -> tuple[Attack, ...]:
    if turn == "impact":
        return impacts(own, models, target, now, counter)
    arms = _striking(own, models, turn, now.fatigued)
    attacks = melee_weapons(arms, target, now, capped)
    impact_first = own.ruleset.numbers.impact_first
    if turn == "charge" and not impact_first:
        return with_impact(own, models, target, now, counter, attacks)
    if turn in ("counter", "last") and arms:
        hook = v.STRIKES_FIRST if turn == "counter" else v.STRIKES_LAST
        attacks = tuple(attack.citing(reasons_for(hook, arms[0][0])) for attack in attacks)
    leads = impact_first and _striking(own, models, "counter", now.fatigued)
    if turn in ("charge", "counter" if leads else "reply"):
        return with_ravage(own, models, target.guard, now, attacks)
    return attacks


@lru_cache(maxsize=8192)
def _striking(own: Models, models: tuple[int, ...], turn: Turn, fatigued: bool) -> Arms:
    return tuple((arm, count) for arm, count in own.melee_arms(models) if strikes_in(arm, turn, fatigued))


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
        now = situation(own, enemy, turn, charge_length)
        return blows(models, fighting, enemy.troop.models, turn, now, options)

    ours = charger.troop.models
    theirs = defender.troop.models
    strikes = []
    for role, turn in order(ours):
        own, enemy = (ours, theirs) if role == "attacker" else (theirs, ours)
        rolled = [()] if turn == "impact" else alternatives.outcomes(own.against(enemy), alternatives.IN_MELEE)
        ways = [partial(attacks, turn, parts) for parts in rolled]
        strikes.append([Strike(role, ways, tangle=recoil.tangle(own, enemy))])
    if charge_length > v.FAR_CHARGE and theirs.depends_on(v.far):
        defender = defender._replace(from_afar=True)
    pays = ours.has(v.STANDS_AT_A_COST) or theirs.has(v.STANDS_AT_A_COST)
    return Melee(charger, defender, strikes, test=_losers_test, score=_fear_of, toll=toll if pays else None)


def _fear_of(unit: Fighter) -> int:
    return fear(unit.troop.models).value


def _losers_test(losses: Losses[Fighter]) -> MoraleTest:
    test = morale_test(losses.left, lost_melee=True)
    return test._replace(fails=0) if test.stands else test
