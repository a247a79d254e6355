"""Turns weapons, a target and a situation into dice. Play, the bots and the odds all get their dice here."""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from wartable.dice.losses import Blows, solve_losses
from wartable.dice.mechanic import Die, Mechanic, Stage, Token, Tokens, at_least
from wartable.engine.modifiers import NOBODY, Reckoner, reckon
from wartable.engine.odds import Forecast, Working
from wartable.engine.rules import Hook, Reason
from wartable.engine.words import counted
from wartable.rulesets.age_of_sigmar import vocabulary as v
from wartable.rulesets.age_of_sigmar.amounts import Amount
from wartable.rulesets.age_of_sigmar.rules.core import DAMAGE_TABLE
from wartable.rulesets.age_of_sigmar.units import Arm, Arms, Guard, Troop
from wartable.toolkit.reasons import not_applied


class Attack(NamedTuple):
    """One weapon's dice. The mechanic's result is the damage that the target takes."""

    name: str
    summary: str
    mechanic: Mechanic
    reasons: tuple[Reason, ...]

    def blows_on(self, _target: object) -> Blows:
        return Blows(self.mechanic)

    def working(self) -> Working:
        return Working.of(f"{self.name}: {self.summary}", Blows(self.mechanic), self.reasons)


class _Roll(NamedTuple):
    """The roll to hit, to wound or to save.

    `again` is the highest face that is rolled again, and `six` is the lowest face that counts as a 6.
    """

    name: str
    number: int
    modifier: int
    again: int
    ones_fail: bool
    six: int = 7

    @property
    def need(self) -> int:
        return max(2 if self.ones_fail else 1, self.number - self.modifier)

    @property
    def in_words(self) -> str:
        return f"{self.need}+ to {self.name}" if self.need <= 6 else f"cannot {self.name}"

    def stages(self, token: Token, passes: Tokens, fails: Tokens = (), on_six: Tokens = ()) -> list[Stage]:
        """The roll and any re-roll. A die makes the tokens `passes`, `fails` or `on_six`."""
        faces = tuple(fails if face < self.need else on_six if face >= self.six else passes for face in range(1, 7))
        need = f"{self.need}+" if self.need < 6 else "6" if self.need == 6 else "none"
        good = tuple(range(self.need, 7))
        defends = self.name == "save"
        if not self.again:
            return [Stage(self.name, (Die(token, faces, need, good),), defends)]
        first = tuple((f"{token} again",) if face <= self.again else made for face, made in enumerate(faces, start=1))
        return [
            Stage(self.name, (Die(token, first, need, tuple(face for face in good if face > self.again)),), defends),
            Stage(f"{self.name} again", (Die(f"{token} again", faces, need, good),), defends),
        ]


def ones_fail(options: Mapping[str, str]) -> bool:
    return options["rules-of-one"] == "on"


def _tokens(token: Token, value: Amount) -> Tokens:
    return (token,) * max(0, value.plus) + (f"{token} D{value.sides}",) * value.dice


def _amount_stage(name: str, token: Token) -> Stage:
    """Turns the dice of `_tokens` into more of the token."""
    dice = (Die(f"{token} D{sides}", tuple((token,) * face for face in range(1, sides + 1))) for sides in (3, 6))
    return Stage(name, tuple(dice))


def _mortals(ask: Reckoner, hooks: v.Mortals, otherwise: Tokens) -> Tokens:
    mortal = ("damage",) * ask(hooks.flat) + ("damage D3",) * ask(hooks.d3) + ("damage D6",) * ask(hooks.d6)
    return mortal if ask(hooks.instead) else mortal + otherwise


def _ending(ask: Reckoner) -> tuple[list[Stage], Token]:
    """The damage dice and any ward, and the token that is left."""
    stages = [_amount_stage("damage", "damage")]
    if ward := ask(v.WARD):
        return [*stages, Stage("ward", (at_least(ward, "damage", fails=("lost",)),), defends=True)], "lost"
    return stages, "damage"


def number_of_attacks(arm: Arm, ask: Reckoner) -> Amount:
    """The number of attacks that one model makes."""
    written = arm.value(arm.weapon.attacks)
    whole = written._replace(plus=ask(v.ATTACKS, written.plus))
    return whole if arm.share is None else Amount(arm.share)


def _on_a_six(roll: _Roll, reasons: Iterable[Reason]) -> list[Reason]:
    """The reasons of the rules that need a 6. If a penalty puts that out of reach, they say so."""
    if roll.six <= 6:
        return list(reasons)
    why = f"needs a 6, and the roll to {roll.name} is at {roll.modifier}"
    return list(not_applied(reasons, why))


def _how_many(models: int, attacks: Amount) -> str:
    if not attacks.dice:
        return counted(models * max(0, attacks.plus), "attack")
    return f"{attacks} attacks" if models == 1 else f"{attacks} attacks from each of {models} models"


def _saved(save: _Roll, rend: int) -> str:
    words = save.in_words if save.need <= 6 else "no save"
    return f"{words} after Rend {rend}" if rend and save.number <= 6 else words


def _warded(target: Guard, situation: v.Situation) -> str:
    ward = reckon(v.WARD, 0, situation, NOBODY, target.rules).value
    return f", {ward}+ to ignore each point" if ward else ""


@lru_cache(maxsize=8192)
def attack(arm: Arm, count: int, target: Guard, situation: v.Situation, ones_fail: bool) -> Attack:
    weapon = arm.weapon
    ask = Reckoner(situation, arm.rules, target.rules)

    def roll(name: str, written: str, modifier: Hook, ones: Hook, failed: Hook) -> _Roll:
        number = arm.value(written).plus
        shift = ask(modifier)
        again = number - 1 if ask(failed) else ask(ones)
        return _Roll(name, number, shift, again, ones_fail, 6 if natural else 6 - shift)

    natural = ask(v.NATURAL_SIXES)
    attacks = number_of_attacks(arm, ask)
    damage = arm.value(weapon.damage)
    damage = damage._replace(plus=ask(v.DAMAGE, damage.plus))
    hit = roll("hit", weapon.hit, v.TO_HIT, v.REROLL_HIT_ONES, v.REROLL_HITS)
    wound = roll("wound", weapon.wound, v.TO_WOUND, v.REROLL_WOUND_ONES, v.REROLL_WOUNDS)
    rend = min(0, ask(v.REND, arm.value(weapon.rend).plus))
    save = _Roll("save", target.save, ask(v.TO_SAVE) + rend, ask(v.REROLL_SAVE_ONES), ones_fail)
    dealt = _tokens("damage", damage)
    wounded = ("wounded",) if save.need <= 6 else dealt
    ending, result = _ending(ask)
    ask_hit = Reckoner(situation, arm.rules, target.rules)
    ask_wound = Reckoner(situation, arm.rules, target.rules)
    hits = ("hit",) * (1 + ask_hit(v.EXTRA_HITS))
    stages = [
        _amount_stage("attacks", "attack"),
        *hit.stages("attack", ("hit",), (), _mortals(ask_hit, v.MORTALS_ON_HIT, hits)),
        *wound.stages("hit", wounded, (), _mortals(ask_wound, v.MORTALS_ON_WOUND, wounded)),
        *save.stages("wounded", (), dealt),
        *ending,
    ]
    start = (("attack", count * max(0, attacks.plus)), (f"attack D{attacks.sides}", count * attacks.dice))
    worn = (DAMAGE_TABLE.reason(f"weakened by its wounds, to row {arm.band + 1}"),) if arm.band else ()
    summary = (
        f"{_how_many(count, attacks)}, {hit.in_words}, {wound.in_words}, {_saved(save, rend)}, {damage} damage each"
    )
    summary += _warded(target, situation)
    reasons = (*worn, *ask.reasons, *_on_a_six(hit, ask_hit.reasons), *_on_a_six(wound, ask_wound.reasons))
    return Attack(weapon.name, summary, Mechanic(start, tuple(stages), result), reasons)


def weapon_attacks(arms: Arms, target: Troop, situation: v.Situation, options: Mapping[str, str]) -> list[Attack]:
    return [attack(arm, count, target.guard, situation, ones_fail(options)) for arm, count in arms]


@lru_cache(maxsize=512)
def mortal_wounds(name: str, wounds: Amount, target: Guard) -> Attack:
    ask = Reckoner(v.AT_REST, NOBODY, target.rules)
    ending, result = _ending(ask)
    start = (("damage", wounds.plus), (f"damage D{wounds.sides}", wounds.dice))
    return Attack(
        name,
        f"{wounds} mortal wounds, with no save{_warded(target, v.AT_REST)}",
        Mechanic(start, tuple(ending), result),
        tuple(ask.reasons),
    )


def as_blows(attacks: Iterable[Attack]) -> tuple[Blows, ...]:
    return tuple(Blows(each.mechanic) for each in attacks)


def forecast(attacker: str, defender: str, kind: str, target: Troop, attacks: Sequence[Attack]) -> Forecast:
    losses = solve_losses(target.track, as_blows(attacks))
    return Forecast.of(attacker, defender, kind, target.track, losses, [each.working() for each in attacks])
