"""Turns weapons, a target and a situation into dice. Play, the bots and the odds all get their dice here."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from wartable.dice.losses import Blows, solve_losses
from wartable.dice.mechanic import Die, Fold, Mechanic, Stage, Token, Tokens, Totals, at_least, needed
from wartable.dice.solver import Chances
from wartable.engine.events import counted
from wartable.engine.modifiers import NOBODY, Bearer, Reckoner, Reckoning, bearer, reckon, reckon_apart
from wartable.engine.odds import Forecast, Working
from wartable.engine.rules import Hook, Reason
from wartable.geometry.lengths import inches
from wartable.rulesets.age_of_fantasy import vocabulary as v
from wartable.rulesets.age_of_fantasy.troops import Arm, Arms, Guard, Muster, Troop

IMPACT_HITS_ON = 2
SHORTEST_SHROUDED = inches(6)
"""A target's rules shorten no range or charge to less than this."""

SPELL = v.Situation("spell")


class Attack(Struct, frozen=True, cache_hash=True):
    """The dice of one kind of weapon against one target. `count` is its attacks or, for a spell, its hits."""

    name: str
    count: int
    blows: Blows
    reasons: tuple[Reason, ...]


class Harm(NamedTuple):
    """What one hit goes on to do. `regenerates_on` is 0 if it cannot be regenerated.

    `rerolled` are the faces that must be rolled again if they block, and `extra_wounds` are for a failed 1 and 2.
    """

    blocked_on: int
    six_blocked_on: int
    rerolled: tuple[int, ...]
    extra_wounds: tuple[int, int]
    blast: int
    deadly: int
    regenerates_on: int
    wards: tuple[int, ...]


class Aim(NamedTuple):
    """The extra hits and the extra attacks are those of a 5, and of a 6."""

    hits_on: int
    extra_hits: tuple[int, int] = (0, 0)
    extra_attacks: tuple[int, int] = (0, 0)


class CappedBlast(Fold, frozen=True):
    """R8: the hits are multiplied, and the total cut to the target's models. The hardest to block are kept."""

    times: int
    models: int

    def apply(self, counts: tuple[int, ...]) -> Totals:
        kept, room = {}, self.models
        for token, count in zip(self.reads, counts, strict=True):
            kept[token] = min(count * self.times, room)
            room -= kept[token]
        return kept


def blast_is_capped(options: Mapping[str, str]) -> bool:
    return options["blast-cap"] == "total"


@lru_cache(maxsize=8192)
def weapon_attacks(arms: Arms, target: Guard, situation: v.Situation, capped: bool) -> tuple[Attack, ...]:
    """An attack for each kind of weapon, Deadly ones first (R3)."""
    groups: dict[tuple[object, Harm], tuple[dict[Aim, int], list[Reason], str]] = {}
    of_any_size = replace(target, models=0)
    for arm, count in arms:
        aim, harm, reasons = _numbers(arm, of_any_size, situation)
        aims, all_reasons, _ = groups.setdefault((arm.weapon, harm), ({}, [], arm.weapon.name))
        aims[aim] = aims.get(aim, 0) + count * arm.weapon.attacks
        all_reasons += reasons
    attacks = [
        Attack(name, sum(aims.values()), _blows(aims, harm, target.models, capped), tuple(dict.fromkeys(reasons)))
        for (_, harm), (aims, reasons, name) in groups.items()
    ]
    return deadly_first(attacks)


def deadly_first(attacks: Iterable[Attack]) -> tuple[Attack, ...]:
    return tuple(sorted(attacks, key=lambda attack: attack.blows.each is None))


@lru_cache(maxsize=4096)
def melee_attacks(
    attacker: Muster, fighters: tuple[int, ...], target: Muster, situation: v.Situation, capped: bool, counter: str
) -> tuple[Attack, ...]:
    """R4: Impact, then weapons. Counter denies Impact dice "per-unit" or "per-model", or is "ignored"."""
    weapons = weapon_attacks(attacker.melee_arms(fighters), target.guard, situation, capped)
    return (
        *_impacts(attacker, fighters, target, situation, counter),
        *weapons,
        *ravages(attacker, fighters, target.guard),
    )


def _impacts(
    attacker: Muster, fighters: tuple[int, ...], target: Muster, situation: v.Situation, counter: str
) -> list[Attack]:
    found, denials = [], None
    for name, hook, piercing in (("Impact", v.IMPACT_DICE, 0), ("Heavy Impact", v.HEAVY_IMPACT_DICE, 1)):
        by_model = attacker.each(hook, 0, situation)
        impacts = [by_model[index] for index in fighters]
        if not (dice := sum(impact.value for impact in impacts)):
            continue
        if denials is None:
            reasons = ([reason for arm in arms for reason in ability(v.IMPACT_DENIED, arm)] for arms in target.arms)
            denials = [denial for denial in reasons if denial][: {"ignored": 0, "per-unit": 1}.get(counter)]
        harm, harming = _harm(NOBODY, target.guard, situation, piercing)  # R15: no rule of the attacker's
        cited = tuple(dict.fromkeys(chain(*(impact.reasons for impact in impacts), *denials, harming)))
        dice, denials = max(0, dice - len(denials)), denials[dice:]
        found.append(Attack(name, dice, _blows({Aim(IMPACT_HITS_ON): dice}, harm, 0, False), cited))
    return found


def ravages(attacker: Muster, fighters: tuple[int, ...], target: Guard) -> tuple[Attack, ...]:
    by_model = attacker.each(v.RAVAGE_DICE)
    each = [by_model[index] for index in fighters]
    if not (dice := sum(model.value for model in each)):
        return ()
    attack = _unblocked("Ravage", dice, Stage("ravage", (at_least(6, "die", passes=("wound",)),)), target)
    return (replace(attack, reasons=tuple(dict.fromkeys(chain(*(model.reasons for model in each), attack.reasons)))),)


@lru_cache(maxsize=1024)
def spell_attack(
    name: str, hits: int, rules: Bearer, target: Guard, capped: bool, rolls_for_sixes: bool = False
) -> Attack:
    harm, reasons = _harm(rules, target, SPELL)
    if not rolls_for_sixes:
        return Attack(
            name,
            hits,
            _blows({None: hits}, harm._replace(six_blocked_on=harm.blocked_on), target.models, capped),
            reasons,
        )
    extra = reckon(v.EXTRA_HITS_ON_SIX, 0, SPELL, rules)
    return Attack(
        name, hits, _blows({Aim(1, (0, extra.value)): hits}, harm, target.models, capped), (*extra.reasons, *reasons)
    )


def hazard_attack(name: str, dice: int, target: Guard) -> Attack:
    """Each 1 is a wound."""
    return _unblocked(name, dice, Stage("danger", (at_least(2, "die", fails=("wound",)),)), target)


def _unblocked(name: str, dice: int, wounding: Stage, target: Guard) -> Attack:
    harm, _ = _harm(NOBODY, target, v.AT_REST)
    stages, result = _saving(harm)
    saves = (
        reckon(v.REGENERATES_ON, 0, v.AT_REST, NOBODY, target.rules),
        *reckon_apart(v.WARDS_ON, v.AT_REST, target.rules),
    )
    reasons = tuple(reason for save in saves for reason in save.reasons)
    return Attack(name, dice, Blows(Mechanic((("die", dice),), (wounding, *stages), result)), reasons)


def shrouded(own: Reckoning, against: Reckoning) -> Reckoning:
    """A length as a target's rules leave it."""
    return Reckoning(max(against.value, min(own.value, SHORTEST_SHROUDED)), against.reasons)


@lru_cache(maxsize=4096)
def range_against(arm: Arm, target: Bearer) -> Reckoning:
    return shrouded(
        range_of(arm), reckon(v.RANGE, inches(arm.weapon.range), v.Situation("shooting"), arm.rules, target)
    )


@lru_cache(maxsize=4096)
def range_of(arm: Arm) -> Reckoning:
    return reckon(v.RANGE, inches(arm.weapon.range), v.Situation("shooting"), arm.rules)


@lru_cache(maxsize=4096)
def ability(hook: Hook, arm: Arm) -> tuple[Reason, ...]:
    """Why an arm has an on-or-off hook; empty if it has not."""
    return reckon(hook, 0, v.Situation("shooting" if arm.weapon.range else "melee"), arm.rules).reasons


def losses(target: Troop, attacks: Iterable[Attack]) -> Chances:
    return solve_losses(target.track, tuple(attack.blows for attack in attacks))


def working(attacks: Iterable[Attack]) -> list[Working]:
    return [Working.of(_summary(attack), attack.blows, attack.reasons) for attack in attacks]


def forecast(attacker: str, defender: str, kind: str, target: Troop, attacks: tuple[Attack, ...]) -> Forecast:
    return Forecast.of(attacker, defender, kind, target.track, losses(target, attacks), working(attacks))


def _summary(attack: Attack) -> str:
    stages = [stage for stage in attack.blows.mechanic.stages if isinstance(stage, Stage) and stage.dice]
    needs = [
        f"{s.name} on {' or '.join(dict.fromkeys(die.need for die in s.dice))}" for s in stages if s.name != "re-roll"
    ]
    noun = "attack" if stages[0].name in ("hit", "ravage") else "hit"
    return f"{attack.name}: {', '.join([counted(attack.count, noun), *needs])}"


@lru_cache(maxsize=8192)
def _numbers(arm: Arm, target: Guard, situation: v.Situation) -> tuple[Aim, Harm, tuple[Reason, ...]]:
    defense = reckon(v.DEFENSE, target.defense, situation, NOBODY, target.rules).value
    situation = replace(situation, target_tough=target.tough, target_defense=defense)
    rules = bearer((*arm.rules.held, *target.lent)) if target.lent else arm.rules
    ask = Reckoner(situation, rules, target.rules)
    hits_on = 6 if ask(v.ONLY_SIXES_HIT) else needed(ask(v.QUALITY, arm.quality), ask(v.TO_HIT))
    extra_hits = ask(v.EXTRA_HITS_ON_FIVE), ask(v.EXTRA_HITS_ON_SIX)
    aim = Aim(hits_on, extra_hits, (ask(v.EXTRA_ATTACKS_ON_FIVE), ask(v.EXTRA_ATTACKS_ON_SIX)))
    harm, reasons = _harm(rules, target, situation)
    return aim, harm, (*ask.reasons, *reasons)


def _harm(
    attacker: Bearer, target: Guard, situation: v.Situation, piercing: int = 0
) -> tuple[Harm, tuple[Reason, ...]]:
    armour = reckon(v.DEFENSE, target.defense, situation, NOBODY, target.rules)
    if (situation.target_tough, situation.target_defense) != (target.tough, armour.value):
        situation = replace(situation, target_tough=target.tough, target_defense=armour.value)
    ask = Reckoner(situation, attacker, target.rules)
    piercing, bonus = ask(v.ARMOUR_PIERCING, piercing), ask(v.TO_BLOCK)
    regenerates_on = ask(v.REGENERATES_ON)
    on_six = ask(v.PIERCING_ON_SIX, piercing) + ask(v.MORE_PIERCING_ON_SIX)
    blunted = ask(v.PIERCING_TAKEN) if on_six else 0
    wards = reckon_apart(v.WARDS_ON, situation, target.rules)
    harm = Harm(
        blocked_on=needed(armour.value, bonus - max(0, piercing + blunted)),
        six_blocked_on=needed(armour.value, bonus - max(0, on_six + blunted)),
        rerolled=(5,) * ask(v.REROLL_BLOCKED_FIVES) + (6,) * ask(v.REROLL_BLOCKED_SIXES),
        extra_wounds=(ask(v.WOUNDS_ON_ONE), ask(v.WOUNDS_ON_TWO)),
        blast=max(1, ask(v.HITS_PER_HIT, 1)),
        deadly=ask(v.WOUNDS_PER_WOUND),
        regenerates_on=needed(regenerates_on, ask(v.TO_REGENERATE))
        if regenerates_on and not ask(v.IGNORES_REGENERATION)
        else 0,
        wards=tuple(needed(ward.value) for ward in wards),
    )
    return harm, (*armour.reasons, *ask.reasons, *(reason for ward in wards for reason in ward.reasons))


def _blows(aims: Mapping[Aim, int] | Mapping[None, int], harm: Harm, models: int, capped: bool) -> Blows:
    """Dice with no aim hit without a roll. Only Blast cares how many models the target has."""
    return _mechanic(tuple(aims.items()), harm, models if harm.blast > 1 else 0, capped)


@lru_cache(maxsize=8192)
def _mechanic(aims: tuple[tuple[Aim | None, int], ...], harm: Harm, models: int, capped: bool) -> Blows:
    hit, six = f"hit {harm.blocked_on}", f"hit {harm.six_blocked_on}"
    blocks = {six: harm.six_blocked_on, hit: harm.blocked_on}
    times = 1 if capped or harm.blast == 1 else min(harm.blast, models)
    start: list[tuple[Token, int]] = []
    hit_dice, extra_dice = [], []
    for index, (aim, count) in enumerate(aims):
        if aim is None:
            start.append((hit, count * times))
            continue
        start.append((f"attack {index}", count))
        die = at_least(
            aim.hits_on, f"extra {index}", passes=(hit,) * times, six=(six, *[hit] * aim.extra_hits[1]) * times
        )
        faces = (*die.faces[:4], die.faces[4] * (1 + aim.extra_hits[0]), die.faces[5])
        again = (
            *faces[:4],
            *(face + (die.token,) * more for face, more in zip(faces[4:], aim.extra_attacks, strict=True)),
        )
        hit_dice.append(Die(f"attack {index}", again, die.need, die.good))
        extra_dice += [Die(die.token, faces, die.need, die.good)] * any(aim.extra_attacks)
    stages: list[Stage | Fold] = [
        Stage("hit", tuple(hit_dice)),
        *[Stage("extra attack", tuple(extra_dice))] * bool(extra_dice),
    ]
    if capped and harm.blast > 1:
        stages.append(CappedBlast("Blast", tuple(blocks), models, harm.blast, models))
    stages += _blocking(blocks, harm)
    saving, result = _saving(harm)
    if not harm.deadly:
        return Blows(Mechanic(tuple(start), (*stages, *saving), result))
    # R2: Deadly multiplies first, and each of the wounds is then regenerated by itself.
    return Blows(Mechanic(tuple(start), tuple(stages), "wound"), Mechanic((("wound", harm.deadly),), saving, result))


def _blocking(blocks: Mapping[Token, int], harm: Harm) -> list[Stage]:
    def die(token: Token, need: int, rerolled: tuple[int, ...]) -> Die:
        plain, extra = at_least(need, token, fails=("wound",)), (*harm.extra_wounds, 0, 0, 0, 0)
        faces: list[Tokens] = [made * (1 + more) for made, more in zip(plain.faces, extra, strict=True)]
        for face in (face for face in rerolled if face >= need):
            faces[face - 1] = (f"{token} again",)
        return Die(token, tuple(faces), plain.need, plain.good)

    stages = [Stage("block", tuple(die(token, need, harm.rerolled) for token, need in blocks.items()))]
    if harm.rerolled:
        stages.append(Stage("re-roll", tuple(die(f"{token} again", need, ()) for token, need in blocks.items())))
    return stages


def _saving(harm: Harm) -> tuple[tuple[Stage, ...], Token]:
    """Regeneration and each ward in turn, and the token that gets past them all."""
    token, stages = "wound", []
    for name, need in (
        *[("regenerate", harm.regenerates_on)] * bool(harm.regenerates_on),
        *(("ward", n) for n in harm.wards),
    ):
        stages.append(Stage(name, (at_least(need, token, fails=(f"{token} taken",)),)))
        token = f"{token} taken"
    return tuple(stages), token
