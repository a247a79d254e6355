"""The dice of every strike, shot and check. Play, the bots and the odds all get them here."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Literal, NamedTuple

import numpy as np
from msgspec.structs import replace

from wartable.dice.losses import Blows, Track, solve_losses
from wartable.dice.mechanic import Mechanic, Stage, at_most, total
from wartable.dice.solver import solve
from wartable.engine.modifiers import NOBODY, Reckoner
from wartable.engine.odds import Forecast, Working
from wartable.engine.rules import Reason
from wartable.rulesets.warlord import vocabulary as v
from wartable.rulesets.warlord.units import Kit

FIREBALL_HITS_ON = 3
FIREBALLS_A_ROUND = 3
ONE_FIGURE = Track.of([1])

Blow = Literal["strike", "crusher", "mount", "shot", "lightning", "gas", "fireball"]


class Attack(NamedTuple):
    """Its mechanic's result is the number of hits that would fell the target."""

    mechanic: Mechanic
    reasons: tuple[Reason, ...]


@lru_cache(maxsize=64)
def check(name: str, value: int) -> Mechanic:
    return Mechanic((("die", 1),), (Stage(name, (at_most(value, "die", passes=("passed",)),)),), "passed")


def morale_check(fighter: Kit, penalty: int = 0) -> Mechanic | None:
    """None for a figure that never checks: it passes with no die."""
    return None if fighter.has(v.NEVER_CHECKS) else check("morale", fighter.profile.morale - penalty)


@lru_cache(maxsize=1024)
def failing_chance(fighter: Kit, penalty: int = 0) -> float:
    """The chance that it fails a morale check."""
    mechanic = morale_check(fighter, penalty)
    return 0.0 if mechanic is None else float(solve(mechanic)[0])


@lru_cache(maxsize=8192)
def attack(blow: Blow, attacker: Kit, target: Kit, situation: v.Situation, dice: int = 1) -> Attack:
    ask = Reckoner(situation, NOBODY if blow == "fireball" else attacker.rules, target.rules)
    armor, own = target.profile.armor, attacker.profile
    if blow == "lightning":
        value, armor = ask(v.LIGHTNING), -(-armor // 2)
    elif blow == "crusher":
        value, armor = own.fighting, armor // (1 + ask(v.CRUSHES))
    elif blow == "mount":
        value = ask(v.MOUNT_STRIKES)
    elif blow == "gas":
        value = ask(v.BREATH_KILLS)
    else:
        value = {"strike": own.fighting, "shot": own.missile, "fireball": FIREBALL_HITS_ON}[blow]
    stages = [] if blow == "gas" else [Stage("hit", (at_most(ask(v.TO_HIT, value), "die", passes=("hit",)),))]
    # C22: the shield is added after any halving.
    stages.append(Stage("save", (at_most(ask(v.TO_SAVE, armor), "hit", fails=("wound",)),)))
    if constitution := target.profile.constitution:
        stages.append(Stage("constitution", (at_most(constitution, "wound", fails=("major",)),)))
    mechanic = Mechanic(
        (("hit" if blow == "gas" else "die", dice),), tuple(stages), "major" if constitution else "wound"
    )
    return Attack(mechanic, tuple(ask.reasons))


def rank(fighter: Kit, on_high_ground: bool) -> int:
    if fighter.is_creature:
        return 4 if fighter.has(v.FLIES) else 3
    return 2 if on_high_ground else int(fighter.has(v.MOUNTED))


def has_elevation(own_rank: int, enemy_rank: int) -> bool:
    return own_rank > enemy_rank or own_rank == enemy_rank >= 3


def strikes(fighter: Kit, options: Mapping[str, str]) -> list[Blow]:
    """A figure's blows in one melee phase. Crusher only helps, so it is always used."""
    count = {"figure": 1, "hero": int(options["hero-strikes"]), "creature": 3}[fighter.profile.type]
    own: list[Blow] = ["crusher" if fighter.has(v.CRUSHES) and index == 0 else "strike" for index in range(count)]
    return [*own, "mount"] if fighter.has(v.MOUNT_STRIKES) else own


def has_reach(fighter: Kit, blow: Blow) -> bool:
    """Whether a blow comes first on the first turn of contact. A mount's never does."""
    return blow != "mount" and fighter.has(v.STRIKES_FIRST)


@lru_cache(maxsize=8192)
def felling_chance(dice: tuple[Attack, ...]) -> float:
    return 1 - float(solve_losses(ONE_FIGURE, tuple(Blows(each.mechanic) for each in dice))[0])


def working(dice: Sequence[Attack]) -> list[Working]:
    def together(mechanic: Mechanic, times: int) -> Blows:
        return Blows(replace(mechanic, start=tuple((token, count * times) for token, count in mechanic.start)))

    counts = Counter(dice).items()
    return [Working.of(_summary(each.mechanic, n), together(each.mechanic, n), each.reasons) for each, n in counts]


def forecast(attacker: str, target: str, kind: str, dice: Iterable[Attack]) -> Forecast:
    dice = tuple(dice)
    losses = solve_losses(ONE_FIGURE, tuple(Blows(each.mechanic) for each in dice))
    return Forecast.of(attacker, target, kind, ONE_FIGURE, losses, working(dice))


def _summary(mechanic: Mechanic, times: int) -> str:
    needs = [(stage.name, stage.dice[0].need) for stage in mechanic.stages if isinstance(stage, Stage)]
    return f"{times * mechanic.start[0][1]} x " + ", ".join(
        f"no {name}" if need == "none" else f"{name} on {need}" for name, need in needs
    )


def fireballs(wizard: Kit) -> Mechanic:
    """How many a wizard has for a duel."""
    return total("fireballs", wizard.ask(v.WIZARD_LEVEL).value)


def duel_round(wizard: Kit, rival: Kit, left: int) -> Attack:
    return attack("fireball", wizard, rival, v.AT_REST, min(FIREBALLS_A_ROUND, left))


@lru_cache(maxsize=256)
def duel_odds(wizard: Kit, rival: Kit) -> tuple[float, float]:
    """The chances that the rival falls and that the wizard does. Both may."""

    def lasts(attacker: Kit, target: Kit, rounds: int) -> list[float]:
        """The chance that the target is still up after 0, 1, 2... rounds of the attacker's fire."""
        chances = np.zeros(rounds + 1)
        for supply, chance in enumerate(solve(fireballs(attacker)).tolist()):
            volleys = [
                duel_round(attacker, target, max(0, supply - FIREBALLS_A_ROUND * done)) for done in range(rounds)
            ]
            chances += chance * np.cumprod([1, *(1 - felling_chance((volley,)) for volley in volleys)])
        found: list[float] = chances.tolist()
        return found

    # The two streams of fire are independent, and a round is fought only if both are up as it starts.
    rounds = 2 * max(each.ask(v.WIZARD_LEVEL).value for each in (wizard, rival))
    theirs, ours = lasts(wizard, rival, rounds), lasts(rival, wizard, rounds)
    return (
        sum(ours[done] * (theirs[done] - theirs[done + 1]) for done in range(rounds)),
        sum(theirs[done] * (ours[done] - ours[done + 1]) for done in range(rounds)),
    )
