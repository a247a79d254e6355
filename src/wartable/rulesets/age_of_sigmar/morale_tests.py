"""The numbers of a leadership test and of battleshock, for play, the bots and the odds alike."""

import math
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from wartable.dice.mechanic import total
from wartable.dice.solver import solve
from wartable.engine.rules import Reason
from wartable.rulesets.age_of_sigmar import vocabulary as v
from wartable.rulesets.age_of_sigmar.rules import core, house
from wartable.rulesets.age_of_sigmar.units import Troop
from wartable.toolkit.reasons import not_applied

TWO_DICE = total("leadership", 2)
MODELS_A_POINT = 10


class LeadershipTest(NamedTuple):
    """It passes on `target` or less. `sacrifice` is what each model removed would add: 0 if none may be."""

    target: int
    sacrifice: int
    ceiling: int
    rerolled: bool
    double_one_passes: bool
    reasons: tuple[Reason, ...]

    def with_sacrifice(self, models: int) -> "LeadershipTest":
        return self._replace(target=min(self.ceiling, self.target + models * self.sacrifice)) if models else self

    def passed_by(self, roll: int) -> bool:
        return roll <= self.target or (roll == 2 and self.double_one_passes)

    @property
    def chance(self) -> float:
        once = _chance_of_at_most(max(2, self.target) if self.double_one_passes else self.target)
        return once + (1 - once) * once if self.rerolled else once


@lru_cache(maxsize=1024)
def _chance_of_at_most(target: int) -> float:
    return float(sum(solve(TWO_DICE).tolist()[: max(0, target + 1)]))


@lru_cache(maxsize=4096)
def bravery(models: Troop) -> tuple[int, tuple[Reason, ...]]:
    value, reasons = models.ask(v.BRAVERY, models.profile.bravery)
    crowd = len(models.kits) // MODELS_A_POINT
    shock = models.ask(v.TO_BATTLESHOCK)
    if crowd:
        reasons = (
            *reasons,
            Reason(house.LEADERSHIP.name, "Numbers", f"+{crowd} Bravery for {len(models.kits)} models"),
        )
    return value + crowd - shock.value, (*reasons, *shock.reasons)


def leadership_test(
    models: Troop, wounds: int, options: Mapping[str, str], *, unmodified: bool = False
) -> LeadershipTest:
    """The test that a unit takes after so many `wounds` in a phase (H11 to H14, and H22)."""
    numbers = models.ruleset.numbers
    value, reasons = bravery(models)
    value = min(numbers.highest_leadership, value)
    mighty = models.ask(v.IS_MIGHTY)
    inspired = models.ask(v.IGNORES_BATTLESHOCK)
    rerolls = models.ask(v.REROLLS_BATTLESHOCK)
    reasons = (*reasons, *mighty.reasons, *inspired.reasons, *rerolls.reasons)
    double_one = options["double-one-passes"] == "on"
    if unmodified or mighty.value or inspired.value:
        idle = not_applied(models.ask(v.HALVES_BATTLESHOCK).reasons, "no sacrifice in an unmodified test")
        cited = (house.LEADERSHIP.reason(str(value)), *reasons, *idle)
        return LeadershipTest(value, 0, value, bool(rerolls.value), double_one, cited)
    cited = (house.LEADERSHIP.reason(f"{value}, less {wounds} for wounds" if wounds else str(value)), *reasons)
    rate = 1 + models.ask(v.HALVES_BATTLESHOCK).value
    return LeadershipTest(value - wounds, rate, numbers.highest_by_sacrifice, bool(rerolls.value), double_one, cited)


def sacrifices(models: Troop, test: LeadershipTest) -> range:
    """The numbers of models that may be removed: up to the ceiling, and never the last model."""
    if not test.sacrifice:
        return range(1)
    to_the_ceiling = max(0, math.ceil((test.ceiling - test.target) / test.sacrifice))
    return range(min(len(models.kits) - 1, to_the_ceiling) + 1)


def fleeing(models: Troop, slain: int, die: int) -> int:
    """How many leave after a battleshock roll."""
    return _fleeing_on_each(models, slain, [die])[0]


def _fleeing_on_each(models: Troop, slain: int, dice: Sequence[int]) -> list[int]:
    if not slain or models.ask(v.IGNORES_BATTLESHOCK).value:
        return [0] * len(dice)
    safe = bravery(models)[0] - slain
    divisor = 1 + models.ask(v.HALVES_BATTLESHOCK).value
    extra = models.ask(v.EXTRA_FLEE).value
    return [min(len(models.kits), math.ceil((die - safe) / divisor) + extra) if die > safe else 0 for die in dice]


def fleeing_chances(models: Troop, slain: int) -> list[float]:
    """The chances that 0, 1, 2 or more models flee."""
    counts = _fleeing_on_each(models, slain, range(1, 7))
    once = [0.0] * (max(counts) + 1)
    for count in set(counts):
        once[count] = counts.count(count) / 6
    if not models.ask(v.REROLLS_BATTLESHOCK).value:
        return once
    again = [(1 - once[0]) * chance for chance in once]
    return [once[0] + again[0], *again[1:]]


def battleshock_reasons(models: Troop, slain: int) -> tuple[Reason, ...]:
    value, reasons = bravery(models)
    hooks = (v.IGNORES_BATTLESHOCK, v.HALVES_BATTLESHOCK, v.REROLLS_BATTLESHOCK, v.EXTRA_FLEE)
    others = (reason for hook in hooks for reason in models.ask(hook).reasons)
    return core.BATTLESHOCK.reason(f"a die plus {slain} for models lost, against Bravery {value}"), *reasons, *others


def breaks(before: Troop, lost: int, options: Mapping[str, str]) -> float:
    """The chance that these wounds rout a unit, with no sacrifice; or, in the standard game, that any of it flees."""
    if not 0 < lost < before.track.total:
        return 0.0
    if house.in_force(options, "leadership"):
        return 1 - leadership_test(before.after(lost), lost, options).chance
    return 1 - fleeing_chances(before.after(lost), before.track.kills(lost))[0]
