"""Works a number out from the effects of every rule that bears on it, and keeps the reasons."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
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
    family: str

    def carries(self, tag: str) -> bool:
        return tag == self.effect.tag or (tag == PENALTY and self.value < 0)


class Reckoning(NamedTuple):
    value: int
    reasons: tuple[Reason, ...] = ()


class Bearer:
    """The rules of one model, weapon or unit, indexed by hook. Make one with `bearer`; equal ones are shared."""

    __slots__ = ("_by_name", "acting", "defending", "held", "ratings")

    def __init__(self, held: tuple[Held, ...]) -> None:
        self.held = tuple(_merged(held).items())
        self.ratings = dict(self.held)
        for rule, _ in self.held:
            for included, rating in rule.includes:
                self.ratings.setdefault(included, rating)
        self._by_name = {rule.name: rating for rule, rating in self.ratings.items()}
        self.acting: dict[Hook, list[Modifier]] = defaultdict(list)
        self.defending: dict[Hook, list[Modifier]] = defaultdict(list)
        for rule, rating in self.ratings.items():
            if rule.needs and rule.needs not in self._by_name:
                continue
            for effect in (effect for effect in rule.effects if not effect.ratings or rating in effect.ratings):
                index = self.defending if effect.defending else self.acting
                scale = INCH if effect.hook.is_length else 1
                value = (rating or 0) * scale if isinstance(effect.value, Rating) else effect.value
                phrase = effect.hook.phrase.format(value, inches=value / INCH)
                index[effect.hook].append(
                    Modifier(effect, value, rule.reason(phrase, rating), rule.family or rule.name)
                )

    def __contains__(self, rule: Rule) -> bool:
        """By name, so that a rule which a pack has changed is still that rule."""
        return rule.name in self._by_name

    def rating(self, rule: Rule) -> int:
        """0 if it has not the rule."""
        return self._by_name.get(rule.name) or 0


def _merged(held: Iterable[Held]) -> dict[Rule, int | None]:
    """Copies of a rule do not stack, but their ratings add."""
    ratings: dict[Rule, int | None] = {}
    for rule, rating in held:
        ratings[rule] = None if rating is None else (ratings.get(rule) or 0) + rating
    return ratings


@lru_cache(maxsize=4096)
def bearer(held: tuple[Held, ...]) -> Bearer:
    return Bearer(held)


NOBODY = bearer(())


def reckon(hook: Hook, base: int, situation: object, actor: Bearer, defender: Bearer = NOBODY) -> Reckoning:
    """The hook's value after each stage: replace, add what is not cancelled, then clamp."""
    if hook not in actor.acting and hook not in defender.defending:
        return Reckoning(base)
    active = _active(actor.acting.get(hook, ()), situation) + _active(defender.defending.get(hook, ()), situation)
    return _settled(hook, base, active)


def reckon_apart(hook: Hook, situation: object, defender: Bearer) -> list[Reckoning]:
    """For a target's hook on which each family of rules gets a roll of its own: the value that each gives."""
    families: dict[str, list[Modifier]] = defaultdict(list)
    for modifier in _active(defender.defending.get(hook, ()), situation):
        families[modifier.family].append(modifier)
    return [found for modifiers in families.values() if (found := _settled(hook, 0, modifiers)).value]


def _active(modifiers: Sequence[Modifier], situation: object) -> list[Modifier]:
    if not modifiers:
        return []
    found = [m for m in modifiers if all(condition.test(situation) for condition in m.effect.conditions)]
    if len(found) < 2:
        return found
    strongest: dict[str, str] = {}
    for addition in sorted(_doing("add", found), key=lambda modifier: -abs(modifier.value)):
        strongest.setdefault(addition.family, addition.reason.rule)
    return [m for m in found if m.effect.operation != "add" or strongest[m.family] == m.reason.rule]


def _settled(hook: Hook, base: int, active: list[Modifier]) -> Reckoning:
    if not active:
        return Reckoning(base)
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
    return Reckoning(value if value >= min(0, base) or hook.is_signed else min(0, base), tuple(reasons))


class Reckoner:
    """Reckons several hooks in one situation, and gathers the reasons."""

    def __init__(self, situation: object, actor: Bearer, defender: Bearer = NOBODY) -> None:
        self._situation, self._actor, self._defender = situation, actor, defender
        self.reasons: list[Reason] = []

    def __call__(self, hook: Hook, base: int = 0) -> int:
        if hook not in self._actor.acting and hook not in self._defender.defending:
            return base
        value, reasons = reckon(hook, base, self._situation, self._actor, self._defender)
        self.reasons += reasons
        return value


def _doing(operation: str, modifiers: Iterable[Modifier]) -> list[Modifier]:
    return [modifier for modifier in modifiers if modifier.effect.operation == operation]
