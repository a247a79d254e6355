"""Turns weapons, a target and a situation into dice. Play, the bots and the odds all get their dice here."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache, partial
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from wartable.dice.losses import Blows
from wartable.dice.mechanic import Mechanic, Stage, at_least
from wartable.engine.modifiers import NOBODY, Bearer, Reckoner, reckon
from wartable.engine.odds import Working
from wartable.engine.rules import Reason
from wartable.engine.words import counted
from wartable.rulesets.age_of_fantasy import vocabulary as v
from wartable.rulesets.age_of_fantasy.attack_dice import Accuracy, blows_of, saving
from wartable.rulesets.age_of_fantasy.attack_numbers import hit_numbers, saves_needed, tidied, weapon_numbers
from wartable.rulesets.age_of_fantasy.grants import Use, uses
from wartable.rulesets.age_of_fantasy.models import Arm, Arms, Guard
from wartable.rulesets.age_of_fantasy.rules.command import HERO
from wartable.rulesets.age_of_fantasy.troops import Fighter, Troop

PARRIES_ON = 6

SPELL = v.Situation("spell")


_STAGE_VERBS = {
    "hit": "hit",
    "ravage": "wound",
    "danger": "safe",
    "block": "blocked",
    "regenerate": "regenerated",
    "ward": "warded off",
}


class Parry(NamedTuple):
    """The dice that a target has against all the attacks of one `kind` that fall together."""

    dice: int
    kind: str


class Attack(Struct, frozen=True, cache_hash=True):
    """The dice of one kind of weapon against one target. `count` is its attacks or, for a spell, its hits.

    It `uses` the effects of some rules. `on_hero` takes its place once only a joined hero is left of the target.
    Each 1 to hit costs its own unit the `backfire`, and each 1 to block counts as `morale_wounds` on its target.
    """

    name: str
    count: int
    blows: Blows
    reasons: tuple[Reason, ...]
    uses: frozenset[Use] = frozenset()
    on_hero: "Attack | None" = None
    backfire: int = 0
    parry: Parry | None = None
    morale_wounds: int = 0

    def citing(self, reasons: tuple[Reason, ...]) -> "Attack":
        if not reasons:
            return self
        on_hero = self.on_hero and self.on_hero.citing(reasons)
        return replace(self, reasons=tidied((*reasons, *self.reasons)), on_hero=on_hero)

    def blows_on(self, target: Troop | Fighter) -> Blows:
        return replace(self.blows, last=(target.hero_wounds, self.on_hero.blows)) if self.on_hero else self.blows

    def working(self) -> Working:
        return Working.of(summary(self), self.blows, self.reasons)


def blast_is_capped(options: Mapping[str, str]) -> bool:
    return options["blast-cap"] == "total"


def weapon_attacks(arms: Arms, target: Guard, situation: v.Situation, capped: bool) -> tuple[Attack, ...]:
    """An attack for each kind of weapon, Deadly ones first (R3)."""
    if not arms:
        return ()
    size_matters = target.lent or any(v.HITS_PER_HIT in arm.rules.acting for arm, _ in arms)
    return _weapon_attacks(arms, target if size_matters else _of_any_size(target), situation, capped)


@lru_cache(maxsize=4096)
def _of_any_size(target: Guard) -> Guard:
    """Only Blast cares how many models it hits, so other attacks are worked out once for every size of target."""
    if v.HITS_PER_HIT in target.rules.defending:
        return target
    return replace(target, models=0, hero=target.hero and _of_any_size(target.hero))


@lru_cache(maxsize=4096)
def _one_of(target: Guard) -> Guard:
    """A target without its size or its hero, on which the numbers of an attack do not depend."""
    return replace(target, models=0, hero=None)


@lru_cache(maxsize=8192)
def _weapon_attacks(arms: Arms, target: Guard, situation: v.Situation, capped: bool) -> tuple[Attack, ...]:
    guards = [_one_of(guard) for guard in (target, target.hero) if guard]
    groups: dict[object, list[tuple[Arm, int]]] = {}
    for arm, count in arms:
        if can_attack(arm, situation):
            numbers = [weapon_numbers(arm, guard, situation) for guard in guards]
            has_one_aim = numbers[0].harm.more_attacks or numbers[0].harm.backfire
            key = (arm.weapon, has_one_aim and numbers[0].aim, *(each.harm for each in numbers))
            groups.setdefault(key, []).append((arm, count))
    return deadly_first(
        with_lone_hero(target, partial(_weapon_attack, group, situation, capped)) for group in groups.values()
    )


def can_attack(arm: Arm, situation: v.Situation) -> bool:
    return situation.doing != "shooting" or not reckon(v.CANNOT_SHOOT, 0, situation, arm.rules).value


def _weapon_attack(arms: Sequence[tuple[Arm, int]], situation: v.Situation, capped: bool, target: Guard) -> Attack:
    """One attack for all the copies of a weapon whose hits do the same harm."""
    numbers = [weapon_numbers(arm, _one_of(target), situation) for arm, _ in arms]
    aims: dict[Accuracy | None, int] = {}
    for each, (arm, count) in zip(numbers, arms, strict=True):
        aims[each.aim] = aims.get(each.aim, 0) + count * arm.weapon.attacks
    return Attack(
        arms[0][0].weapon.name,
        sum(aims.values()),
        blows_of(aims, numbers[0].harm, target.models, capped),
        tuple(dict.fromkeys(reason for each in numbers for reason in each.reasons)),
        frozenset().union(*(each.uses for each in numbers)),
        backfire=numbers[0].harm.backfire,
        morale_wounds=numbers[0].harm.morale_wounds,
    )


def with_lone_hero(target: Guard, attack: Callable[[Guard], Attack]) -> Attack:
    """An attack on a unit, with what it becomes once the unit's hero is alone."""
    if target.hero is None:
        return attack(target)
    alone = HERO.reason("alone now, so it defends as itself")
    return replace(attack(target), on_hero=attack(target.hero).citing((alone,)))


def deadly_first(attacks: Iterable[Attack]) -> tuple[Attack, ...]:
    return tuple(sorted(attacks, key=lambda attack: attack.blows.each is None))


@lru_cache(maxsize=1024)
def spell_attack(
    name: str,
    hits: int,
    rules: Bearer,
    target: Guard,
    capped: bool,
    rolls_for_sixes: bool = False,
    situation: v.Situation = SPELL,
) -> Attack:
    """Hits that need no roll. In another `situation`, they are not a spell's."""
    _, harm, reasons, used = hit_numbers(rules, target, situation)
    if not rolls_for_sixes:
        harm = harm._replace(six_blocked_on=harm.blocked_on, six_wounds=0)
        blows = blows_of({None: hits}, harm, target.models, capped)
        return Attack(name, hits, blows, reasons, used, morale_wounds=harm.morale_wounds)
    extra = reckon(v.EXTRA_HITS_ON_SIX, 0, situation, rules)
    blows = blows_of({Accuracy(1, (0, extra.value)): hits}, harm, target.models, capped)
    reasons = (*extra.reasons, *reasons)
    return Attack(name, hits, blows, reasons, used, backfire=harm.backfire, morale_wounds=harm.morale_wounds)


@lru_cache(maxsize=1024)
def sure_wounds(name: str, wounds: int, target: Guard) -> Attack:
    """Wounds that need no roll and cannot be blocked, though they can be regenerated."""
    ask = Reckoner(v.AT_REST, NOBODY, target.rules)
    stages, result = saving(*saves_needed(ask))
    return Attack(
        name, wounds, Blows(Mechanic((("wound", wounds),), stages, result)), tuple(ask.reasons), uses(ask.at_work)
    )


@lru_cache(maxsize=1024)
def hazard_attack(name: str, dice: int, target: Guard) -> Attack:
    """Dice of which each 1 is a wound that cannot be blocked."""
    return unblockable(name, dice, Stage("danger", (at_least(2, "die", fails=("wound",)),)), frozenset(), target)


def unblockable(name: str, dice: int, wounding: Stage, used: frozenset[Use], target: Guard) -> Attack:
    """Dice that wound by one stage, after which only Regeneration and wards can save the target."""
    ask = Reckoner(v.AT_REST, NOBODY, target.rules)
    stages, result = saving(*saves_needed(ask))
    blows = Blows(Mechanic((("die", dice),), (wounding, *stages), result))
    return Attack(name, dice, blows, tuple(ask.reasons), used | uses(ask.at_work))


def summary(attack: Attack) -> str:
    stages = [stage for stage in attack.blows.mechanic.stages if isinstance(stage, Stage) and stage.dice]
    noun = "attack" if stages[0].name in ("hit", "ravage") else "hit"
    shown = {
        stage.name + stage.dice[0].token: stage for stage in stages if stage.name not in ("re-roll", "extra attack")
    }
    needs = [_need_in_words(stage) for stage in shown.values()]
    if attack.parry:
        needs.insert(1, f"parried on {PARRIES_ON} by up to {attack.parry.dice} of the target's dice")
    return f"{attack.name}: {', '.join([counted(attack.count, noun), *needs])}"


def _need_in_words(stage: Stage) -> str:
    needs = list(dict.fromkeys(die.need for die in stage.dice))
    if stage.name == "block" and len(needs) > 1:
        after_a_six, usual = needs
        return f"blocked on {usual} (a 6 to hit is blocked only on {after_a_six})"
    by_model = ", by model" if len(needs) > 1 else ""
    return f"{_STAGE_VERBS[stage.name]} on {' or '.join(needs)}{by_model}"
