"""Works a number out from the effects of every rule that bears on it, and keeps the reasons."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from wartable.engine.rules import PENALTY, RATING, Condition, Effect, Hook, Rating, Reason, Rule
from wartable.geometry.lengths import INCH

Held = tuple[Rule, int | None]
"""A rule, and its rating if it has one."""


class Modifier(NamedTuple):
    effect: Effect
    value: int
    reason: Reason
    rule: Rule

    @property
    def family(self) -> str:
        return self.rule.family or self.rule.name

    def carries(self, tag: str) -> bool:
        return tag == self.effect.tag or (tag == PENALTY and self.value < 0)


class Reckoning(NamedTuple):
    value: int
    reasons: tuple[Reason, ...] = ()


class Bearer:
    """The rules of one model, weapon or unit, indexed by hook. Make one with `bearer`; equal ones are shared.

    A unit is `short_of` the rules that some of its models have, but not enough of them. They do nothing.
    """

    __slots__ = ("_by_name", "acting", "defending", "held", "idle", "ratings")

    def __init__(self, held: tuple[Held, ...], short_of: tuple[Held, ...] = ()) -> None:
        self.held = tuple(_merged(held).items())
        self.ratings = dict(self.held)
        for rule, _ in self.held:
            for included, rating in rule.includes:
                self.ratings.setdefault(included, rating)
        self._by_name = {rule.name: rating for rule, rating in self.ratings.items()}
        self.acting: dict[Hook, list[Modifier]] = defaultdict(list)
        self.defending: dict[Hook, list[Modifier]] = defaultdict(list)
        self.idle: dict[Hook, list[Modifier]] = defaultdict(list)
        """Modifiers that cannot apply, each with the reason."""
        for rule, rating in self.ratings.items():
            if rule.needs and rule.needs not in self._by_name:
                self._add_idle(rule, rating, f"needs {rule.needs}")
                continue
            for modifier in _modifiers(rule, rating):
                index = self.defending if modifier.effect.defending else self.acting
                index[modifier.effect.hook].append(modifier)
        for rule, rating in short_of:
            if rule not in self:
                self._add_idle(rule, rating, f"needs {rule.shared} of the models to have it")

    def _add_idle(self, rule: Rule, rating: int | None, why: str) -> None:
        for modifier in _modifiers(rule, rating):
            self.idle[modifier.effect.hook].append(modifier._replace(reason=rule.unmet(why, rating)))

    def __contains__(self, rule: Rule) -> bool:
        """By name, so that a rule which a pack has changed is still that rule."""
        return rule.name in self._by_name

    def rating(self, rule: Rule) -> int:
        """0 if it has not the rule."""
        return self._by_name.get(rule.name) or 0


def _modifiers(rule: Rule, rating: int | None) -> Iterator[Modifier]:
    for effect in rule.effects:
        if not effect.ratings or rating in effect.ratings:
            scale = INCH if effect.hook.is_length else 1
            value = (rating or 0) * scale if isinstance(effect.value, Rating) else effect.value
            phrase = effect.hook.phrase.format(value, inches=value / INCH)
            yield Modifier(effect, value, rule.reason(phrase, rating), rule)


def _merged(held: Iterable[Held]) -> dict[Rule, int | None]:
    """Copies of a rule do not stack. Their ratings add, unless the lower is the better, as with a roll to beat."""
    ratings: dict[Rule, int | None] = {}
    for rule, rating in held:
        earlier = ratings.get(rule)
        if rating is None or earlier is None:
            ratings[rule] = rating
        elif any(e.value is RATING and e.operation == "replace" and e.hook.best is min for e in rule.effects):
            ratings[rule] = min(earlier, rating)
        else:
            ratings[rule] = earlier + rating
    return ratings


@lru_cache(maxsize=4096)
def bearer(held: tuple[Held, ...], short_of: tuple[Held, ...] = ()) -> Bearer:
    return Bearer(held, short_of)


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


def unmet(hook: Hook, situation: object, actor: Bearer, defender: Bearer = NOBODY) -> list[Reason]:
    """Why each rule that bears on a hook in this kind of roll does not apply. Core rules are nobody's, so left out."""
    modifiers = [
        *actor.acting.get(hook, ()),
        *defender.defending.get(hook, ()),
        *(each for each in actor.idle.get(hook, ()) if not each.effect.defending),
        *(each for each in defender.idle.get(hook, ()) if each.effect.defending),
    ]
    at_work: set[str] = set()
    found: dict[str, Reason] = {}
    for modifier in modifiers:
        reason = modifier.reason
        failed = [condition for condition in modifier.effect.conditions if not condition.test(situation)]
        if not failed and reason.applied:
            at_work.add(modifier.family)
        elif modifier.rule.kind != "core" and all(each.needs and each.arises(situation) for each in failed):
            found.setdefault(modifier.rule.name, _needing(reason, failed) if reason.applied else reason)
    families = {modifier.rule.name: modifier.family for modifier in modifiers}
    return [reason for name, reason in found.items() if families[name] not in at_work]


def _needing(reason: Reason, failed: Iterable[Condition]) -> Reason:
    needs = " and ".join(condition.needs for condition in failed)
    return Reason(reason.rule, reason.label, f"needs {needs}", applied=False)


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
    """Reckons several hooks in one situation, and gathers the reasons, with those of rules that did not apply."""

    def __init__(self, situation: object, actor: Bearer, defender: Bearer = NOBODY) -> None:
        self._situation, self._actor, self._defender = situation, actor, defender
        self.reasons: list[Reason] = []

    def __call__(self, hook: Hook, base: int = 0) -> int:
        actor, defender = self._actor, self._defender
        if not (hook in actor.acting or hook in defender.defending or hook in actor.idle or hook in defender.idle):
            return base
        value, reasons = reckon(hook, base, self._situation, actor, defender)
        self.reasons += reasons
        self.reasons += [each for each in unmet(hook, self._situation, actor, defender) if each not in self.reasons]
        return value


def _doing(operation: str, modifiers: Iterable[Modifier]) -> list[Modifier]:
    return [modifier for modifier in modifiers if modifier.effect.operation == operation]
