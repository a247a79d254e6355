"""Turns weapons, a target and a situation into dice. Play, the bots and the odds all get their dice here."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

from msgspec import Struct

from wartable.dice.losses import Blows, solve_losses
from wartable.dice.mechanic import Fold, Mechanic, Stage, Token, Tokens, Totals, at_least, needed
from wartable.dice.solver import Chances
from wartable.engine.events import counted
from wartable.engine.modifiers import NOBODY, Bearer, Reckoner, Reckoning, reckon
from wartable.engine.odds import Forecast, Working
from wartable.engine.rules import Hook, Reason
from wartable.geometry.lengths import inches
from wartable.rulesets.age_of_fantasy import vocabulary as v
from wartable.rulesets.age_of_fantasy.troops import Arm, Arms, Guard, Muster, Troop

IMPACT_HITS_ON = 2
SPELL = v.Situation("spell")


class Attack(Struct, frozen=True, cache_hash=True):
    """The dice of one kind of weapon against one target. `count` is its attacks or, for a spell, its hits."""

    name: str
    count: int
    blows: Blows
    reasons: tuple[Reason, ...]


class Harm(NamedTuple):
    """What one hit goes on to do. `regenerates_on` is 0 if it cannot be regenerated."""

    blocked_on: int
    six_blocked_on: int
    sixes_rerolled: bool
    blast: int
    deadly: int
    regenerates_on: int


class Aim(NamedTuple):
    hits_on: int
    extra_on_six: int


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
    for arm, count in arms:
        aim, harm, reasons = _numbers(arm, target.rules, target.defense, situation)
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
    impacts = [attacker.each(v.IMPACT_DICE, 0, situation)[index] for index in fighters]
    dice = sum(impact.value for impact in impacts)
    if not dice:
        return weapons
    denials = [[reason for arm in arms for reason in ability(v.IMPACT_DENIED, arm)] for arms in target.arms]
    denials = [denial for denial in denials if denial][: {"ignored": 0, "per-unit": 1}.get(counter)]
    harm, reasons = _harm(NOBODY, target.rules, target.guard.defense, situation)  # R15: no rule of the attacker's
    reasons = tuple(dict.fromkeys(chain(*(impact.reasons for impact in impacts), *denials, reasons)))
    dice = max(0, dice - len(denials))
    return (Attack("Impact", dice, _blows({Aim(IMPACT_HITS_ON, 0): dice}, harm, 0, capped), reasons), *weapons)


@lru_cache(maxsize=1024)
def spell_attack(name: str, hits: int, rules: Bearer, target: Guard, capped: bool) -> Attack:
    harm, reasons = _harm(rules, target.rules, target.defense, SPELL)
    return Attack(
        name, hits, _blows({None: hits}, harm._replace(six_blocked_on=harm.blocked_on), target.models, capped), reasons
    )


def hazard_attack(name: str, dice: int, target: Guard) -> Attack:
    """Each 1 is a wound, with no block."""
    harm, _ = _harm(NOBODY, target.rules, target.defense, v.AT_REST)
    stages = (Stage("danger", (at_least(2, "die", fails=("wound",)),)), _regeneration(harm))
    mechanic = Mechanic((("die", dice),), stages, "lost" if harm.regenerates_on else "wound")
    return Attack(name, dice, Blows(mechanic), reckon(v.REGENERATES_ON, 0, v.AT_REST, NOBODY, target.rules).reasons)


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
    noun = "attack" if stages[0].name == "hit" else "hit"
    return f"{attack.name}: {', '.join([counted(attack.count, noun), *needs])}"


@lru_cache(maxsize=8192)
def _numbers(arm: Arm, defender: Bearer, defense: int, situation: v.Situation) -> tuple[Aim, Harm, tuple[Reason, ...]]:
    ask = Reckoner(situation, arm.rules, defender)
    hits_on = 6 if ask(v.ONLY_SIXES_HIT) else needed(ask(v.QUALITY, arm.quality), ask(v.TO_HIT))
    aim = Aim(hits_on, ask(v.EXTRA_HITS_ON_SIX))
    harm, reasons = _harm(arm.rules, defender, defense, situation)
    return aim, harm, (*ask.reasons, *reasons)


def _harm(attacker: Bearer, defender: Bearer, defense: int, situation: v.Situation) -> tuple[Harm, tuple[Reason, ...]]:
    ask = Reckoner(situation, attacker, defender)
    piercing, bonus = ask(v.ARMOUR_PIERCING), ask(v.TO_BLOCK)
    regenerates_on = ask(v.REGENERATES_ON)
    harm = Harm(
        blocked_on=needed(defense, bonus - piercing),
        six_blocked_on=needed(defense, bonus - ask(v.PIERCING_ON_SIX, piercing)),
        sixes_rerolled=bool(ask(v.REROLL_BLOCKED_SIXES)),
        blast=max(1, ask(v.HITS_PER_HIT, 1)),
        deadly=ask(v.WOUNDS_PER_WOUND),
        regenerates_on=regenerates_on and needed(regenerates_on, ask(v.TO_REGENERATE)),
    )
    return harm, tuple(ask.reasons)


def _blows(aims: Mapping[Aim, int] | Mapping[None, int], harm: Harm, models: int, capped: bool) -> Blows:
    """The mechanic itself. Dice with no aim hit without a roll."""
    hit, six = f"hit {harm.blocked_on}", f"hit {harm.six_blocked_on}"
    blocks = {six: harm.six_blocked_on, hit: harm.blocked_on}
    times = 1 if capped or harm.blast == 1 else min(harm.blast, models)
    start: list[tuple[Token, int]] = []
    hit_dice = []
    for aim, count in aims.items():
        if aim is None:
            start.append((hit, count * times))
            continue
        token = f"attack {aim.hits_on} {aim.extra_on_six}"
        start.append((token, count))
        on_six = (six, *[hit] * aim.extra_on_six)
        hit_dice.append(at_least(aim.hits_on, token, passes=(hit,) * times, six=on_six * times))
    stages: list[Stage | Fold] = [Stage("hit", tuple(hit_dice))]
    if capped and harm.blast > 1:
        stages.append(CappedBlast("Blast", tuple(blocks), models, harm.blast, models))
    stages += _blocking(blocks, harm)
    result = "lost" if harm.regenerates_on else "wound"
    if not harm.deadly:
        return Blows(Mechanic(tuple(start), (*stages, _regeneration(harm)), result))
    # R2: Deadly multiplies first, and each of the wounds is then regenerated by itself.
    each = Mechanic((("wound", harm.deadly),), (_regeneration(harm),), result)
    return Blows(Mechanic(tuple(start), tuple(stages), "wound"), each)


def _blocking(blocks: Mapping[Token, int], harm: Harm) -> list[Stage]:
    wound: Tokens = ("wound",)
    if not harm.sixes_rerolled:
        return [Stage("block", tuple(at_least(need, token, fails=wound) for token, need in blocks.items()))]
    first = tuple(at_least(need, token, fails=wound, six=(f"{token} again",)) for token, need in blocks.items())
    again = tuple(at_least(need, f"{token} again", fails=wound) for token, need in blocks.items())
    return [Stage("block", first), Stage("re-roll", again)]


def _regeneration(harm: Harm) -> Stage:
    return Stage(
        "regenerate", (at_least(harm.regenerates_on, "wound", fails=("lost",)),) if harm.regenerates_on else ()
    )
