"""Works a number out from the effects of every rule that bears on it, and keeps the reasons."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from wartable.engine.circumstances import Requirement
from wartable.engine.rules import BONUS, OWN, PENALTY, RATING, Condition, Effect, Hook, Rating, Reason, Rule
from wartable.engine.sharing import shared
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
        is_a_penalty = self.value < 0 and self.effect.tag != OWN
        return tag == self.effect.tag or (tag == PENALTY and is_a_penalty) or (tag == BONUS and self.value > 0)


class Reckoning(NamedTuple):
    value: int
    reasons: tuple[Reason, ...] = ()


class Bearer:
    """The rules of one model, weapon or unit, indexed by hook. Make one with `bearer`; equal ones are shared.

    A unit is `short_of` the rules that some of its models have, but not enough of them. They do nothing.
    """

    __slots__ = ("__weakref__", "_by_name", "acting", "defending", "held", "idle", "minds_enemy", "ratings")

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
        self.minds_enemy = False
        """Whether any of its modifiers turns on who its enemy is, or where."""
        for rule, rating in self.ratings.items():
            if rule.needs and rule.needs not in self._by_name:
                if rule.kind != "part":
                    self._add_idle(rule, rating, f"needs {rule.needs}")
                continue
            for modifier in _modifiers(rule, rating):
                self._add(modifier)
        for rule, rating in short_of:
            if rule not in self:
                self._add_idle(rule, rating, f"needs {rule.shared} of the models to have it")

    def _add(self, modifier: Modifier) -> None:
        effect = modifier.effect
        if required := [each for each in effect.conditions if isinstance(each, Requirement)]:
            if lacking := [each for each in required if not each.of_enemy and not each.is_met(self._by_name)]:
                self.idle[effect.hook].append(modifier._replace(reason=_needing(modifier.reason, lacking)))
                return
            self.minds_enemy |= any(each.of_enemy for each in required)
        index = self.defending if effect.defending else self.acting
        index[effect.hook].append(modifier)

    def fails(self, effect: Effect) -> list[Condition]:
        """What an enemy's effect requires of it, and it does not meet."""
        return [
            each
            for each in effect.conditions
            if isinstance(each, Requirement) and each.of_enemy and not each.is_met(self._by_name)
        ]

    def _add_idle(self, rule: Rule, rating: int | None, why: str) -> None:
        for modifier in _modifiers(rule, rating):
            self.idle[modifier.effect.hook].append(modifier._replace(reason=rule.unmet(why, rating)))

    def __contains__(self, rule: Rule) -> bool:
        """By name, so that a rule which a pack has changed is still that rule."""
        return rule.name in self._by_name

    def rating(self, rule: Rule) -> int:
        """0 if it lacks the rule."""
        return self._by_name.get(rule.name) or 0


def _modifiers(rule: Rule, rating: int | None) -> Iterator[Modifier]:
    for effect in rule.effects:
        if not effect.ratings or rating in effect.ratings:
            scale = INCH if effect.hook.is_length else 1
            value = (rating or 0) * scale if isinstance(effect.value, Rating) else effect.value
            phrase = effect.hook.phrase.format(value, inches=value / INCH)
            yield Modifier(effect, value, rule.reason(phrase, rating), rule)


def stacked(rule: Rule, rating: int, another: int) -> int:
    """Two ratings of one rule add, unless each is a roll to beat: then the better counts."""
    sets_a_roll = (
        each.value is RATING and each.operation == "replace" and each.hook.best is min for each in rule.effects
    )
    return min(rating, another) if any(sets_a_roll) else rating + another


def _merged(held: Iterable[Held]) -> dict[Rule, int | None]:
    """Copies of a rule count once."""
    ratings: dict[Rule, int | None] = {}
    for rule, rating in held:
        earlier = ratings.get(rule)
        ratings[rule] = rating if rating is None or earlier is None else stacked(rule, earlier, rating)
    return ratings


@shared
def bearer(held: tuple[Held, ...], short_of: tuple[Held, ...] = ()) -> Bearer:
    return Bearer(held, short_of)


NOBODY = bearer(())


def reckon(hook: Hook, base: int, situation: object, actor: Bearer, defender: Bearer = NOBODY) -> Reckoning:
    """The hook's value after each stage: replace, add what is not cancelled, then clamp."""
    if hook not in actor.acting and hook not in defender.defending:
        return Reckoning(base)
    value, modifiers = _settled(hook, base, _active(_bearing(hook, actor, defender), situation))
    return Reckoning(value, tuple(modifier.reason for modifier in modifiers))


def at_work(hook: Hook, base: int, situation: object, actor: Bearer, defender: Bearer = NOBODY) -> list[Modifier]:
    """The modifiers that have their effect on a hook."""
    return _settled(hook, base, _active(_bearing(hook, actor, defender), situation))[1]


def _bearing(hook: Hook, actor: Bearer, defender: Bearer) -> list[Modifier]:
    found = [*actor.acting.get(hook, ()), *defender.defending.get(hook, ())]
    if actor.minds_enemy or defender.minds_enemy:
        return [each for each in found if not _wrong_enemy(each.effect, actor, defender)]
    return found


def _wrong_enemy(effect: Effect, actor: Bearer, defender: Bearer) -> list[Condition]:
    return (actor if effect.defending else defender).fails(effect)


def unmet(hook: Hook, situation: object, actor: Bearer, defender: Bearer = NOBODY) -> list[Reason]:
    """Why each rule that bears on a hook in this kind of roll does not apply. Core rules are nobody's, so left out."""
    modifiers = [
        *actor.acting.get(hook, ()),
        *defender.defending.get(hook, ()),
        *(each for each in actor.idle.get(hook, ()) if not each.effect.defending),
        *(each for each in defender.idle.get(hook, ()) if each.effect.defending),
    ]
    if all(modifier.rule.kind == "core" for modifier in modifiers):
        return []
    applied: set[str] = set()
    found: dict[str, Reason] = {}
    for modifier in modifiers:
        reason = modifier.reason
        failed = [condition for condition in modifier.effect.conditions if not condition.test(situation)]
        if actor.minds_enemy or defender.minds_enemy:
            failed += _wrong_enemy(modifier.effect, actor, defender)
        if not failed and reason.applied:
            applied.add(modifier.family)
        elif modifier.rule.kind != "core" and all(each.needs and each.arises(situation) for each in failed):
            found.setdefault(modifier.rule.name, _needing(reason, failed) if reason.applied else reason)
    families = {modifier.rule.name: modifier.family for modifier in modifiers}
    return [reason for name, reason in found.items() if families[name] not in applied]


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


def _settled(hook: Hook, base: int, active: list[Modifier]) -> tuple[int, list[Modifier]]:
    """The value, and the modifiers that made it so."""
    if not active:
        return base, []
    value = base
    used = []
    if replacements := {modifier.value: modifier for modifier in _doing("replace", active)}:
        value = hook.best(replacements)
        used.append(replacements[value])
    for addition in _doing("add", active):
        if cancel := next((c for c in _doing("cancel", active) if addition.carries(c.effect.tag)), None):
            ignores = Reason(cancel.reason.rule, cancel.reason.label, f"ignores {addition.reason.label}")
            used.append(cancel._replace(reason=ignores))
        else:
            value += addition.value
            used.append(addition)
    for floor in _doing("at_least", active):
        if value < floor.value:
            value = floor.value
            used.append(floor)
    for ceiling in _doing("at_most", active):
        if value > ceiling.value:
            value = ceiling.value
            used.append(ceiling)
    return value if value >= min(0, base) or hook.is_signed else min(0, base), used


class Reckoner:
    """Reckons several hooks in one situation.

    It gathers the modifiers that were `at_work`, and the `reasons` both for them and for rules that did not apply.
    """

    def __init__(self, situation: object, actor: Bearer, defender: Bearer = NOBODY) -> None:
        self._situation = situation
        self._actor = actor
        self._defender = defender
        self.reasons: list[Reason] = []
        self.at_work: list[Modifier] = []

    def __call__(self, hook: Hook, base: int = 0) -> int:
        actor = self._actor
        defender = self._defender
        if not (hook in actor.acting or hook in defender.defending or hook in actor.idle or hook in defender.idle):
            return base
        value = self._settle(hook, base, _active(_bearing(hook, actor, defender), self._situation))
        self._explain_unmet(hook)
        return value

    def apart(self, hook: Hook) -> list[int]:
        """For a hook on which each family of rules gets a roll of its own: the value that each gives."""
        families: dict[str, list[Modifier]] = defaultdict(list)
        for modifier in _active(_bearing(hook, self._actor, self._defender), self._situation):
            families[modifier.family].append(modifier)
        values = [self._settle(hook, 0, modifiers) for modifiers in families.values()]
        self._explain_unmet(hook)
        return [value for value in values if value]

    def _settle(self, hook: Hook, base: int, active: list[Modifier]) -> int:
        value, modifiers = _settled(hook, base, active)
        self.at_work += modifiers
        self.reasons += [modifier.reason for modifier in modifiers]
        return value

    def _explain_unmet(self, hook: Hook) -> None:
        reasons = unmet(hook, self._situation, self._actor, self._defender)
        self.reasons += [reason for reason in reasons if reason not in self.reasons]


def _doing(operation: str, modifiers: Iterable[Modifier]) -> list[Modifier]:
    return [modifier for modifier in modifiers if modifier.effect.operation == operation]
