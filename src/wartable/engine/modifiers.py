"""Works a number out from the effects of every rule that bears on it, and keeps the reasons."""

from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from wartable.engine.rules import PENALTY, Effect, Hook, Rating, Reason, Rule
from wartable.geometry.lengths import INCH

Held = tuple[Rule, int | None]
"""A rule, and its rating if it has one."""


class Modifier(NamedTuple):
    effect: Effect
    value: int
    reason: Reason

    def carries(self, tag: str) -> bool:
        return tag == self.effect.tag or (tag == PENALTY and self.value < 0)


class Reckoning(NamedTuple):
    value: int
    reasons: tuple[Reason, ...] = ()


class Bearer:
    """The rules of one model, weapon or unit, indexed by hook. Make one with `bearer`; equal ones are shared."""

    __slots__ = ("acting", "defending", "ratings")

    def __init__(self, held: tuple[Held, ...]) -> None:
        self.ratings: dict[Rule, int | None] = {}
        for rule, rating in held:
            # Copies of a rule do not stack, but their ratings add.
            self.ratings[rule] = None if rating is None else (self.ratings.get(rule) or 0) + rating
        self.acting: dict[Hook, list[Modifier]] = defaultdict(list)
        self.defending: dict[Hook, list[Modifier]] = defaultdict(list)
        for rule, rating in self.ratings.items():
            for effect in (effect for effect in rule.effects if not effect.ratings or rating in effect.ratings):
                index = self.defending if effect.defending else self.acting
                value = (rating or 0) if isinstance(effect.value, Rating) else effect.value
                phrase = effect.hook.phrase.format(value, inches=value / INCH)
                index[effect.hook].append(Modifier(effect, value, rule.reason(phrase, rating)))

    def __contains__(self, rule: Rule) -> bool:
        return rule in self.ratings

    @property
    def held(self) -> tuple[Held, ...]:
        return tuple(self.ratings.items())


@lru_cache(maxsize=4096)
def bearer(held: tuple[Held, ...]) -> Bearer:
    return Bearer(held)


NOBODY = bearer(())


def reckon(hook: Hook, base: int, situation: object, actor: Bearer, defender: Bearer = NOBODY) -> Reckoning:
    """The hook's value after each stage: replace, add what is not cancelled, then clamp."""
    if hook not in actor.acting and hook not in defender.defending:
        return Reckoning(base)
    active = [
        modifier
        for modifier in (*actor.acting.get(hook, ()), *defender.defending.get(hook, ()))
        if all(condition.test(situation) for condition in modifier.effect.conditions)
    ]
    value, reasons = base, []
    if replacements := {modifier.value: modifier.reason for modifier in _doing("replace", active)}:
        value = hook.best(replacements)
        reasons.append(replacements[value])
    for addition in _doing("add", active):
        if cancel := next((c for c in _doing("cancel", active) if addition.carries(c.effect.tag)), None):
            reasons.append(Reason(cancel.reason.rule, cancel.reason.label, f"ignores {addition.reason.label}"))
        else:
            value += addition.value
            reasons.append(addition.reason)
    for floor in _doing("at_least", active):
        if value < floor.value:
            value = floor.value
            reasons.append(floor.reason)
    for ceiling in _doing("at_most", active):
        if value > ceiling.value:
            value = ceiling.value
            reasons.append(ceiling.reason)
    return Reckoning(value, tuple(reasons))


class Reckoner:
    """Reckons several hooks in one situation, and gathers the reasons."""

    def __init__(self, situation: object, actor: Bearer, defender: Bearer = NOBODY) -> None:
        self._context = (situation, actor, defender)
        self.reasons: list[Reason] = []

    def __call__(self, hook: Hook, base: int = 0) -> int:
        value, reasons = reckon(hook, base, *self._context)
        self.reasons += reasons
        return value


def _doing(operation: str, modifiers: Iterable[Modifier]) -> list[Modifier]:
    return [modifier for modifier in modifiers if modifier.effect.operation == operation]
