"""Turns weapons, a target and a situation into dice. Play, the bots and the odds all get their dice here."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache, partial
from itertools import chain, groupby
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from wartable.dice import parries
from wartable.dice.losses import Blows, after_blows, solve_losses
from wartable.dice.mechanic import Mechanic, Stage, at_least, needed
from wartable.dice.solver import NOTHING, Chances
from wartable.engine.modifiers import NOBODY, Bearer, Reckoner, Reckoning, at_work, reckon, unmet
from wartable.engine.odds import Forecast, Working
from wartable.engine.rules import Hook, Reason
from wartable.engine.words import counted
from wartable.geometry.lengths import inches
from wartable.rulesets.age_of_fantasy import vocabulary as v
from wartable.rulesets.age_of_fantasy.attack_dice import Accuracy, Harm, blows_of, hits_of, mean_hits, saving
from wartable.rulesets.age_of_fantasy.grants import Use, uses
from wartable.rulesets.age_of_fantasy.rules.command import HERO
from wartable.rulesets.age_of_fantasy.troops import Arm, Arms, Fighter, Guard, Models, Troop
from wartable.toolkit.sequences import mean_harm

IMPACT_HITS_ON = 2
PARRIES_ON = 6
LASHES_ON = 4
SHORTEST_SHROUDED = inches(6)
"""A target's rules shorten no range or charge to less than this."""

SPELL = v.Situation("spell")

_IMPACT_HOOKS = (v.IMPACT_DICE, v.HEAVY_IMPACT_DICE)

_REROLLS = {4: v.REROLL_BLOCKED_FOURS, 5: v.REROLL_BLOCKED_FIVES, 6: v.REROLL_BLOCKED_SIXES}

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
        return replace(self, reasons=_explained((*reasons, *self.reasons)), on_hero=on_hero)

    def blows_on(self, target: Troop | Fighter) -> Blows:
        return replace(self.blows, last=(target.hero_wounds, self.on_hero.blows)) if self.on_hero else self.blows

    def working(self) -> Working:
        return Working.of(_summary(self), self.blows, self.reasons)


class _Numbers(NamedTuple):
    """What some attacks need and do, why, and the rules' effects that went into it."""

    aim: Accuracy | None
    harm: Harm
    reasons: tuple[Reason, ...]
    uses: frozenset[Use]


def blast_is_capped(options: Mapping[str, str]) -> bool:
    return options["blast-cap"] == "total"


def weapon_attacks(arms: Arms, target: Guard, situation: v.Situation, capped: bool) -> tuple[Attack, ...]:
    """An attack for each kind of weapon, Deadly ones first (R3)."""
    if not arms:
        return ()
    minds_size = target.lent or any(v.HITS_PER_HIT in arm.rules.acting for arm, _ in arms)
    return _weapon_attacks(arms, target if minds_size else _of_any_size(target), situation, capped)


@lru_cache(maxsize=4096)
def _of_any_size(target: Guard) -> Guard:
    """Only Blast cares how many models it hits, so other attacks are worked out once for every size of target."""
    if v.HITS_PER_HIT in target.rules.defending:
        return target
    return replace(target, models=0, hero=target.hero and _of_any_size(target.hero))


@lru_cache(maxsize=4096)
def _one_of(target: Guard) -> Guard:
    """All that the numbers of an attack depend on."""
    return replace(target, models=0, hero=None)


@lru_cache(maxsize=8192)
def _weapon_attacks(arms: Arms, target: Guard, situation: v.Situation, capped: bool) -> tuple[Attack, ...]:
    guards = [_one_of(guard) for guard in (target, target.hero) if guard]
    groups: dict[object, list[tuple[Arm, int]]] = {}
    for arm, count in arms:
        if can_attack(arm, situation):
            numbers = [_numbers(arm, guard, situation) for guard in guards]
            has_one_aim = numbers[0].harm.more_attacks or numbers[0].harm.backfire
            key = (arm.weapon, has_one_aim and numbers[0].aim, *(each.harm for each in numbers))
            groups.setdefault(key, []).append((arm, count))
    return deadly_first(_either(target, partial(_weapon_attack, group, situation, capped)) for group in groups.values())


def can_attack(arm: Arm, situation: v.Situation) -> bool:
    return situation.doing != "shooting" or not reckon(v.CANNOT_SHOOT, 0, situation, arm.rules).value


def _weapon_attack(arms: Sequence[tuple[Arm, int]], situation: v.Situation, capped: bool, target: Guard) -> Attack:
    """One attack for all the copies of a weapon whose hits do the same harm."""
    numbers = [_numbers(arm, _one_of(target), situation) for arm, _ in arms]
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


def _either(target: Guard, attack: Callable[[Guard], Attack]) -> Attack:
    """An attack on a unit, with what it becomes once the unit's hero is alone."""
    if target.hero is None:
        return attack(target)
    alone = HERO.reason("alone now, so it defends as itself")
    return replace(attack(target), on_hero=attack(target.hero).citing((alone,)))


def deadly_first(attacks: Iterable[Attack]) -> tuple[Attack, ...]:
    return tuple(sorted(attacks, key=lambda attack: attack.blows.each is None))


@lru_cache(maxsize=4096)
def melee_attacks(
    attacker: Models, fighters: tuple[int, ...], target: Models, situation: v.Situation, capped: bool, counter: str
) -> tuple[Attack, ...]:
    """R4: Impact, then weapons. Counter denies Impact dice "per-unit" or "per-model", or is "ignored"."""
    weapons = melee_weapons(attacker.melee_arms(fighters), target, situation, capped)
    return with_impact(attacker, fighters, target, situation, counter, weapons)


def with_impact(
    attacker: Models,
    fighters: tuple[int, ...],
    target: Models,
    situation: v.Situation,
    counter: str,
    weapons: tuple[Attack, ...],
) -> tuple[Attack, ...]:
    """A charger's `weapons`, with its Impact and its Ravage."""
    first = impacts(attacker, fighters, target, situation, counter)
    if weapons and not first:
        weapons = (weapons[0].citing(_why_no_impact(attacker, situation)), *weapons[1:])
    return (*first, *with_ravage(attacker, fighters, target.guard, situation, weapons))


def melee_weapons(arms: Arms, target: Models, situation: v.Situation, capped: bool) -> tuple[Attack, ...]:
    return _parried(weapon_attacks(arms, target.guard, situation, capped), target, "weapons")


def _parried(attacks: tuple[Attack, ...], target: Models, kind: str) -> tuple[Attack, ...]:
    """Parries cancel hits in order, so the weapons whose hits do most harm go first."""
    dice, reasons = target.parries
    if not dice or not attacks:
        return attacks
    toughness = target.kits[-1].wounds
    first, *others = deadly_first(sorted(attacks, key=lambda attack: -_harm_of_a_hit(attack.blows, toughness)))
    return tuple(replace(attack, parry=Parry(dice, kind)) for attack in (first.citing(reasons), *others))


def _harm_of_a_hit(blows: Blows, toughness: int) -> float:
    return mean_harm((blows,), toughness) / (mean_hits(blows) or 1)


def impacts(
    attacker: Models, fighters: tuple[int, ...], target: Models, situation: v.Situation, counter: str
) -> tuple[Attack, ...]:
    if not _has_impact(attacker):
        return ()
    denials = [] if counter == "ignored" else [denial for arms in target.arms if (denial := _denial(arms))]
    if counter == "per-unit":
        denials = denials[:1]
    if target.has(v.BRACE):
        braced = target.total(v.BRACE, v.Situation("melee", fatigued=situation.target_fatigued))
        denials += [list(braced.reasons)] * braced.value
    found = []
    for name, hook, piercing in (("Impact", v.IMPACT_DICE, 0), ("Heavy Impact", v.HEAVY_IMPACT_DICE, 1)):
        dice, reasons, used = _dice_by_model(attacker, fighters, hook, situation)
        if dice:
            hitting = partial(_impact, name, max(0, dice - len(denials)), piercing, situation, used)
            found.append(_either(target.guard, hitting).citing(tuple(dict.fromkeys(chain(reasons, *denials)))))
            denials = denials[dice:]
    return _parried(tuple(found), target, "Impact")


@lru_cache(maxsize=2048)
def _has_impact(attacker: Models) -> bool:
    return any(hook in rules.acting for rules in attacker.model_rules.values() for hook in _IMPACT_HOOKS)


def _denial(arms: Iterable[Arm]) -> list[Reason]:
    return [reason for arm in arms for reason in ability(v.IMPACT_DENIED, arm)]


@lru_cache(maxsize=4096)
def _impact(name: str, dice: int, piercing: int, situation: v.Situation, used: frozenset[Use], target: Guard) -> Attack:
    numbers = _harm(NOBODY, target, situation, piercing)  # R15: no rule of the attacker's
    blows = blows_of({Accuracy(IMPACT_HITS_ON): dice}, numbers.harm, 0, False)
    return Attack(name, dice, blows, numbers.reasons, used | numbers.uses)


def surprise_attack(name: str, dice: int, target: Guard) -> Attack:
    return _impact(name, dice, 1, v.AT_REST, frozenset(), target)


@lru_cache(maxsize=4096)
def _why_no_impact(attacker: Models, situation: v.Situation) -> tuple[Reason, ...]:
    reasons = []
    for rules in attacker.model_rules.values():
        for hook in _IMPACT_HOOKS:
            reasons += unmet(hook, situation, rules)
            found = reckon(hook, 0, situation, rules)
            if found.reasons and not found.value:
                own, *_, cause = found.reasons
                reasons.append(Reason(own.rule, own.label, f"lost to {cause.label}", applied=False))
    return tuple(dict.fromkeys(reasons))


@lru_cache(maxsize=4096)
def _dice_by_model(
    attacker: Models, fighters: tuple[int, ...], hook: Hook, situation: v.Situation
) -> tuple[int, tuple[Reason, ...], frozenset[Use]]:
    """The dice that a hook gives to the fighting models between them."""
    by_model = attacker.each(hook, 0, situation)
    if not (dice := sum(by_model[index].value for index in fighters)):
        return 0, (), frozenset()
    kits = dict.fromkeys(attacker.kits[index] for index in fighters)
    modifiers = [each for kit in kits for each in at_work(hook, 0, situation, attacker.model_rules[kit])]
    return dice, tuple(dict.fromkeys(each.reason for each in modifiers)), uses(modifiers)


def with_ravage(
    attacker: Models, fighters: tuple[int, ...], target: Guard, situation: v.Situation, weapons: tuple[Attack, ...]
) -> tuple[Attack, ...]:
    if not attacker.has(v.RAVAGE_DICE) and not attacker.has(v.LASHING_DICE):
        return weapons
    ravage = (
        *wounding_dice("Ravage", attacker, fighters, v.RAVAGE_DICE, target, situation),
        *wounding_dice("Raw strength", attacker, fighters, v.LASHING_DICE, target, situation),
    )
    return (*ravage, *weapons) if attacker.ruleset.numbers.impact_first else (*weapons, *ravage)


def wounding_dice(
    name: str, attacker: Models, models: tuple[int, ...], hook: Hook, target: Guard, situation: v.Situation = v.AT_REST
) -> tuple[Attack, ...]:
    """The dice that a hook gives some models, of which each 6, or each 4+, is a wound that cannot be blocked."""
    dice, reasons, used = _dice_by_model(attacker, models, hook, situation)
    if not dice:
        return ()
    wounding = Stage("ravage", (at_least(LASHES_ON if hook is v.LASHING_DICE else 6, "die", passes=("wound",)),))
    return (_either(target, partial(_unblocked, name, dice, wounding, used)).citing(reasons),)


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
    _, harm, reasons, used = _harm(rules, target, situation)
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
    """Wounds that cannot be blocked, though they can be regenerated."""
    ask = Reckoner(v.AT_REST, NOBODY, target.rules)
    stages, result = saving(*_saves(ask))
    return Attack(
        name, wounds, Blows(Mechanic((("wound", wounds),), stages, result)), tuple(ask.reasons), uses(ask.at_work)
    )


@lru_cache(maxsize=1024)
def hazard_attack(name: str, dice: int, target: Guard) -> Attack:
    """Dice of which each 1 is a wound that cannot be blocked."""
    return _unblocked(name, dice, Stage("danger", (at_least(2, "die", fails=("wound",)),)), frozenset(), target)


def _unblocked(name: str, dice: int, wounding: Stage, used: frozenset[Use], target: Guard) -> Attack:
    ask = Reckoner(v.AT_REST, NOBODY, target.rules)
    stages, result = saving(*_saves(ask))
    blows = Blows(Mechanic((("die", dice),), (wounding, *stages), result))
    return Attack(name, dice, blows, tuple(ask.reasons), used | uses(ask.at_work))


def shrouded(own: Reckoning, against: Reckoning) -> Reckoning:
    """A length as a target's rules leave it."""
    return Reckoning(max(against.value, min(own.value, SHORTEST_SHROUDED)), against.reasons)


@lru_cache(maxsize=4096)
def range_against(arm: Arm, target: Guard) -> Reckoning:
    arm = arm.against(target)
    return shrouded(
        range_of(arm), reckon(v.RANGE, inches(arm.weapon.range), v.Situation("shooting"), arm.rules, target.rules)
    )


@lru_cache(maxsize=4096)
def range_of(arm: Arm) -> Reckoning:
    return reckon(v.RANGE, inches(arm.weapon.range), v.Situation("shooting"), arm.rules)


@lru_cache(maxsize=4096)
def ability(hook: Hook, arm: Arm, *, moved: bool = False, fatigued: bool = False) -> tuple[Reason, ...]:
    """Why an arm has an on-or-off hook; empty if it has not."""
    situation = v.Situation("shooting" if arm.weapon.range else "melee", moved=moved, fatigued=fatigued)
    return reckon(hook, 0, situation, arm.rules).reasons


def used_up(arm: Arm) -> tuple[Reason, ...]:
    """Why a weapon is gone once it has been used; empty if it is not."""
    return ability(v.LIMITED, arm)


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
    return lines + [Working(f"Once the hero is alone, {_summary(attack)}") for attack in on_hero]


def forecast(attacker: str, defender: str, kind: str, target: Troop, attacks: tuple[Attack, ...]) -> Forecast:
    return Forecast.of(attacker, defender, kind, target.track, losses(target, attacks), working(attacks))


def _summary(attack: Attack) -> str:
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


@lru_cache(maxsize=8192)
def _numbers(arm: Arm, target: Guard, situation: v.Situation) -> _Numbers:
    situation = _against(target, situation)
    rules = arm.against(target).rules
    if arm.weapon.range and situation.inches > arm.weapon.range // 2:
        situation = replace(situation, long_shot=True)
    ask = Reckoner(situation, rules, target.rules)
    hits_on = 6 if ask(v.ONLY_SIXES_HIT) else needed(ask(v.QUALITY, arm.quality), ask(v.TO_HIT))
    extra_hits = ask(v.EXTRA_HITS_ON_FIVE), ask(v.EXTRA_HITS_ON_SIX)
    aim = Accuracy(hits_on, extra_hits, (ask(v.EXTRA_ATTACKS_ON_FIVE), ask(v.EXTRA_ATTACKS_ON_SIX)))
    _, harm, reasons, used = _harm(rules, target, situation)
    return _Numbers(aim, harm, _explained((*ask.reasons, *reasons)), used | uses(ask.at_work))


def _explained(reasons: Sequence[Reason]) -> tuple[Reason, ...]:
    """A rule that had some effect on an attack need not say what its other effects wanted."""
    applied = {reason.rule for reason in reasons if reason.applied}
    return tuple(reason for reason in reasons if reason.applied or reason.rule not in applied)


@lru_cache(maxsize=4096)
def _against(target: Guard, situation: v.Situation) -> v.Situation:
    defense = reckon(v.DEFENSE, target.defense, situation, NOBODY, target.rules).value
    return replace(situation, target_tough=target.tough, target_defense=defense)


@lru_cache(maxsize=8192)
def _harm(attacker: Bearer, target: Guard, situation: v.Situation, piercing: int = 0) -> _Numbers:
    ask = Reckoner(_against(target, situation), attacker, target.rules)
    defense = ask(v.DEFENSE, target.defense)
    piercing = ask(v.ARMOUR_PIERCING, piercing)
    bonus = ask(v.TO_BLOCK)
    on_six = ask(v.PIERCING_ON_SIX, piercing) + ask(v.MORE_PIERCING_ON_SIX)
    blunted = ask(v.PIERCING_TAKEN) if on_six else 0
    harm = Harm(
        needed(defense, bonus - max(0, piercing + blunted)),
        needed(defense, bonus - max(0, on_six + blunted)),
        tuple(face for face, hook in _REROLLS.items() if ask(hook)),
        (ask(v.WOUNDS_ON_ONE), ask(v.WOUNDS_ON_TWO)),
        max(1, ask(v.HITS_PER_HIT, 1)),
        ask(v.WOUNDS_PER_WOUND),
        *_saves(ask),
        ask(v.ATTACKS_ON_BLOCKED_ONE),
        ask(v.BACKFIRES),
        ask(v.WOUNDS_ON_SIX),
        ask(v.MORALE_WOUNDS_ON_ONE),
    )
    if harm.backfire and max(harm.blast, harm.deadly) > 1 and ask(v.BACKFIRES_IN_FULL):
        harm = harm._replace(backfire=harm.backfire * max(harm.blast, harm.deadly))
    return _Numbers(None, harm, tuple(ask.reasons), uses(ask.at_work))


def _saves(ask: Reckoner) -> tuple[int, tuple[int, ...]]:
    """What Regeneration needs, or 0 if there is none, and what each ward needs."""
    regenerates_on = ask(v.REGENERATES_ON)
    if regenerates_on:
        regenerates_on = 0 if ask(v.IGNORES_REGENERATION) else needed(regenerates_on, ask(v.TO_REGENERATE))
    return regenerates_on, tuple(map(needed, ask.apart(v.WARDS_ON)))
