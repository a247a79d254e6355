"""What an attack costs its maker: Hazardous weapons, Retaliate and Deathstrike. Play, odds and bots read it here."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import groupby, product
from math import prod

from msgspec.structs import replace

from wartable.dice.fights import Grid, both_sides
from wartable.dice.mechanic import successes
from wartable.dice.pacing import paced
from wartable.dice.solver import NOTHING, Chances, solve
from wartable.engine.modifiers import NOBODY
from wartable.rulesets.age_of_fantasy import vocabulary as v
from wartable.rulesets.age_of_fantasy.attack_dice import given_ones, mean_hits
from wartable.rulesets.age_of_fantasy.attack_odds import losses
from wartable.rulesets.age_of_fantasy.attacks import PARRIES_ON, Attack, spell_attack, sure_wounds
from wartable.rulesets.age_of_fantasy.models import Models
from wartable.rulesets.age_of_fantasy.troops import Fighter, Troop
from wartable.toolkit.sequences import Tangle, mean_harm

BACKFIRE = "Its own weapons"


def hits_back(struck: Troop, left: Sequence[int], striker: Models) -> tuple[Attack, ...]:
    """The hits that Retaliate and Deathstrike deal to the striker. `left` has the wounds that each model has left."""
    models = struck.models
    if not (models.has(v.RETALIATES) or models.has(v.HITS_ON_DYING)):
        return ()
    each = zip(struck.wounds, left, models.each(v.RETALIATES), models.each(v.HITS_ON_DYING), strict=True)
    answers = []
    for before, after, for_a_wound, for_a_death in each:
        answers += [for_a_wound] * (before - after)
        if not after:
            answers.append(for_a_death)
    if not (hits := sum(answer.value for answer in answers)):
        return ()
    reasons = tuple(dict.fromkeys(reason for answer in answers for reason in answer.reasons))
    return (spell_attack(reasons[0].rule, hits, NOBODY, striker.guard, False, situation=v.AT_REST).citing(reasons),)


def backfire(wounds: int, striker: Models) -> tuple[Attack, ...]:
    return (sure_wounds(BACKFIRE, wounds, striker.guard),) if wounds else ()


def tangle(own: Models, enemy: Models) -> Tangle[Fighter] | None:
    """How to solve one unit's blows at another, or None if its weapons can simply be solved one after another."""
    return _TANGLE if enemy.answers_blows or own.backfires or enemy.backfires or own.depends_on_target else None


def _cost(own: Troop, enemy: Troop, backfired: int, dealt: int) -> tuple[Attack, ...]:
    left = enemy.track.left(dealt, enemy.casualty_order)
    wounds = [left.get(index, 0) for index in range(len(enemy.wounds))]
    return (*backfire(backfired, own.models), *hits_back(enemy, wounds, own.models))


def _chances(own: Fighter, enemy: Fighter, attacks: Sequence[Attack]) -> Grid:
    """A 1 both misses and backfires, so the odds are solved for each number of 1s in turn."""
    if not any(attack.backfire for attack in attacks) and not _cost(own.troop, enemy.troop, 0, enemy.track.total):
        return losses(enemy.troop, attacks)[None]
    return both_sides((own.track.total, enemy.track.total), _cases(own.troop, enemy.troop, attacks))


def own_losses(own: Fighter, enemy: Fighter, attacks: Sequence[Attack], *, in_melee: bool) -> Chances:
    """The chances of what some attacks cost their own unit. Only blows are answered."""
    answers = in_melee and _cost(own.troop, enemy.troop, 0, enemy.track.total)
    if not answers and not any(attack.backfire for attack in attacks):
        return NOTHING
    if in_melee:
        found: Chances = _chances(own, enemy, attacks).sum(axis=1)
        return found
    return both_sides((own.track.total, 0), _backfire_cases(own.troop, attacks))[:, 0]


def _backfire_cases(own: Troop, attacks: Sequence[Attack]) -> Iterator[tuple[Chances, int]]:
    """As `_cases`, but the target's losses are not counted."""
    for ways in paced(list(product(*map(_by_ones, attacks)))):
        chances, backfired, _ = zip(*ways, strict=True)
        yield prod(chances) * losses(own, backfire(sum(backfired), own.models)), 0


def _cases(own: Troop, enemy: Troop, attacks: Sequence[Attack]) -> Iterator[tuple[Chances, int]]:
    for ways in paced(list(product(*map(_by_ones, attacks)))):
        chances, backfired, given = zip(*ways, strict=True)
        for dealt, chance in enumerate(losses(enemy, given)):
            yield prod(chances) * chance * losses(own, _cost(own, enemy, sum(backfired), dealt)), dealt


@lru_cache(maxsize=1024)
def _by_ones(attack: Attack) -> list[tuple[float, int, Attack]]:
    """For each number of 1s to hit that matters: its chance, the wounds that it costs, and the dice that are left."""
    if not attack.backfire:
        return [(1.0, 0, attack)]

    def given(each: Attack, ones: int) -> Attack:
        return replace(each, blows=given_ones(each.blows, ones), on_hero=each.on_hero and given(each.on_hero, ones))

    chances = solve(successes("", attack.count, 6)).tolist()
    return [(chance, ones * attack.backfire, given(attack, ones)) for ones, chance in enumerate(chances)]


def _means(own: Fighter, enemy: Fighter, attacks: Sequence[Attack]) -> tuple[float, float]:
    dealt = 0.0
    for parry, together in groupby(attacks, lambda attack: attack.parry):
        blows = tuple(attack.blows for attack in together)
        hits = sum(map(mean_hits, blows)) if parry else 0
        parried = min(1, parry.dice / hits) * (7 - PARRIES_ON) / 6 if parry and hits else 0
        dealt += (1 - parried) * mean_harm(blows, enemy.track.ends[0])
    backfired = sum(attack.count * attack.backfire for attack in attacks) / 6
    answers = _cost(own.troop, enemy.troop, 0, min(round(dealt), enemy.track.total))
    return backfired + mean_harm(tuple(attack.blows for attack in answers), 1), dealt


_TANGLE = Tangle(_chances, _means)
