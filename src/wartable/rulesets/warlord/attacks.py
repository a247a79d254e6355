"""The dice of every strike, shot and check. Play, the bots and the odds all get them here."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from typing import Literal, NamedTuple

from msgspec.structs import replace

from wartable.dice.losses import Blows, Track, solve_losses
from wartable.dice.mechanic import Mechanic, Stage, at_most, total
from wartable.dice.solver import solve
from wartable.engine.modifiers import NOBODY, Reckoner
from wartable.engine.odds import Forecast, Working
from wartable.engine.rules import Reason
from wartable.engine.words import counted
from wartable.rulesets.warlord import vocabulary as v
from wartable.rulesets.warlord.units import Kit

FIREBALL_HITS_ON = 3
FIREBALLS_A_ROUND = 3
ONE_FIGURE = Track.of([1])

Blow = Literal["strike", "crusher", "mount", "shot", "lightning", "gas", "fireball", "spell"]
SURE_HITS = ("gas", "spell")

_STAGES_IN_WORDS = {
    "hit": ("hitting on {}", "which cannot hit"),
    "save": ("saved on {}", "with no save"),
    "constitution": ("only a minor wound on {}", "never a minor wound"),
}
"""Each stage's words: with the faces that it needs, and if no face will do."""


class Attack(NamedTuple):
    """Its mechanic's result is the number of hits that would fell the target."""

    mechanic: Mechanic
    reasons: tuple[Reason, ...]


class Flurry(NamedTuple):
    """One attack, made so many `times` at one target."""

    name: str
    attack: Attack
    times: int

    def blows_on(self, _target: object = None, /) -> Blows:
        mechanic = self.attack.mechanic
        return Blows(replace(mechanic, start=tuple((token, count * self.times) for token, count in mechanic.start)))

    def working(self) -> Working:
        blows = self.blows_on()
        [(_, count)] = blows.mechanic.start
        words = [counted(count, "attack")]
        for stage in blows.mechanic.stages:
            if isinstance(stage, Stage):
                usual, impossible = _STAGES_IN_WORDS[stage.name]
                need = stage.dice[0].need
                words.append(impossible if need == "none" else usual.format(need))
        return Working.of(", ".join(words), blows, self.attack.reasons)


@lru_cache(maxsize=64)
def check(name: str, value: int) -> Mechanic:
    """One die, which passes at or under a value."""
    return Mechanic((("die", 1),), (Stage(name, (at_most(value, "die", passes=("passed",)),)),), "passed")


def chance_to_pass(mechanic: Mechanic) -> float:
    return 1 - float(solve(mechanic)[0])


@lru_cache(maxsize=8192)
def attack(blow: Blow, attacker: Kit, target: Kit, situation: v.Situation, dice: int = 1) -> Attack:
    ask = Reckoner(situation, NOBODY if blow in ("fireball", "spell") else attacker.rules, target.rules)
    own = attacker.profile
    armor = target.profile.armor
    if blow == "lightning":
        value = ask(v.LIGHTNING)
        armor = (armor + 1) // 2
    elif blow == "crusher":
        value = own.fighting
        armor //= 1 + ask(v.CRUSHES)
    elif blow == "mount":
        value = ask(v.MOUNT_STRIKES)
    elif blow == "gas":
        value = ask(v.BREATH_KILLS)
    elif blow == "spell":
        value = 0
    else:
        value = {"strike": own.fighting, "shot": own.missile, "fireball": FIREBALL_HITS_ON}[blow]
    stages = [] if blow in SURE_HITS else [Stage("hit", (at_most(ask(v.TO_HIT, value), "die", passes=("hit",)),))]
    # C22: the shield is added after any halving.
    stages.append(Stage("save", (at_most(ask(v.TO_SAVE, armor), "hit", fails=("wound",)),), defends=True))
    if constitution := target.profile.constitution:
        stages.append(Stage("constitution", (at_most(constitution, "wound", fails=("major",)),), defends=True))
    start = "hit" if blow in SURE_HITS else "die"
    mechanic = Mechanic(((start, dice),), tuple(stages), "major" if constitution else "wound")
    return Attack(mechanic, tuple(ask.reasons))


@lru_cache(maxsize=8192)
def felling_chance(dice: tuple[Attack, ...]) -> float:
    return 1 - float(solve_losses(ONE_FIGURE, tuple(Blows(each.mechanic) for each in dice))[0])


def forecast(attacker: str, target: str, kind: str, dice: Sequence[Attack]) -> Forecast:
    losses = solve_losses(ONE_FIGURE, tuple(Blows(each.mechanic) for each in dice))
    working = [Flurry(kind, each, times).working() for each, times in Counter(dice).items()]
    return Forecast.of(attacker, target, kind, ONE_FIGURE, losses, working)


def fireballs(wizard: Kit) -> Mechanic:
    """How many a wizard has for a duel."""
    return total("fireballs", wizard.ask(v.WIZARD_LEVEL).value)


def duel_round(wizard: Kit, rival: Kit, left: int) -> Attack:
    return attack("fireball", wizard, rival, v.AT_REST, min(FIREBALLS_A_ROUND, left))


def _lasts(attacker: Kit, target: Kit, rounds: int) -> list[float]:
    """The chance that the target is still up after 0, 1, 2 and more rounds of the attacker's fire."""
    chances = [0.0] * (rounds + 1)
    for supply, still_up in enumerate(solve(fireballs(attacker)).tolist()):
        for done in range(rounds + 1):
            chances[done] += still_up
            volley = duel_round(attacker, target, max(0, supply - FIREBALLS_A_ROUND * done))
            still_up *= 1 - felling_chance((volley,))
    return chances


@lru_cache(maxsize=256)
def duel_odds(wizard: Kit, rival: Kit) -> tuple[float, float]:
    """The chances that the rival falls and that the wizard does. Both may."""
    # The two streams of fire are independent, and a round is fought only if both are up as it starts.
    rounds = 2 * max(each.ask(v.WIZARD_LEVEL).value for each in (wizard, rival))
    theirs = _lasts(wizard, rival, rounds)
    ours = _lasts(rival, wizard, rounds)
    return (
        sum(ours[done] * (theirs[done] - theirs[done + 1]) for done in range(rounds)),
        sum(theirs[done] * (ours[done] - ours[done + 1]) for done in range(rounds)),
    )
