"""A unit's living models: the rules and weapons of each, and what they share. Nothing here needs a table."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

from msgspec import Struct
from msgspec.structs import replace

from wartable.engine.modifiers import Bearer, Held, Reckoning, bearer, reckon
from wartable.engine.rules import Condition, Hook, Reason, Rule
from wartable.engine.ruleset import RuleSet
from wartable.engine.sharing import shared
from wartable.rulesets.age_of_fantasy import vocabulary as v
from wartable.rulesets.age_of_fantasy.profiles import FantasyProfile, FantasyRule, Weapon
from wartable.toolkit import circumstances
from wartable.toolkit.kits import in_common, loads, own, short_of
from wartable.toolkit.lists import held


@dataclass(frozen=True, eq=False)
class Kit:
    """One model's rules and weapons. Models that are alike share one."""

    profile: FantasyProfile
    rules: Bearer
    weapons: tuple[Weapon, ...]

    @cached_property
    def wounds(self) -> int:
        return max(1, reckon(v.WOUNDS, 1, v.AT_REST, self.rules).value)

    @cached_property
    def is_hero(self) -> bool:
        return reckon(v.JOINS_UP_TO, 0, v.AT_REST, self.rules).value > 0

    @cached_property
    def own_defences(self) -> tuple[Held, ...]:
        """Its defensive rules that are worded for one model, such as Armor."""
        return tuple((rule, rating) for rule, rating in own(self.rules) if any(e.defending for e in rule.effects))


@shared
def _kit(profile: FantasyProfile, rules: Bearer, weapons: tuple[Weapon, ...]) -> Kit:
    return Kit(profile, rules, weapons)


@lru_cache(maxsize=1024)
def kits(ruleset: RuleSet, profile: FantasyProfile) -> tuple[Kit, ...]:
    """A kit for each model."""
    dealt = loads(ruleset, profile, [(weapon.count, weapon.range > 0) for weapon in profile.weapons])
    made = {load: _kit(profile, bearer(load[0]), tuple(profile.weapons[i] for i in load[1])) for load in set(dealt)}
    return tuple(made[load] for load in dealt)


class Arm(Struct, frozen=True, cache_hash=True):
    """A weapon in one model's hands, with the rules of both."""

    weapon: Weapon
    quality: int
    rules: Bearer

    def against(self, target: "Guard") -> "Arm":
        """The same weapon, with the rules that marks on the target give to its attackers."""
        return replace(self, rules=bearer((*self.rules.held, *target.lent))) if target.lent else self


class Guard(Struct, frozen=True, cache_hash=True):
    """All that an attack needs to know of its target."""

    rules: Bearer
    defense: int
    models: int
    tough: int
    lent: tuple[Held, ...]
    """The rules that marks on the target give to whoever attacks it."""
    hero: "Guard | None" = None
    """How a joined hero defends once the rest of his unit is dead, if that is different."""


Arms = tuple[tuple[Arm, int], ...]
"""Each kind of arm that attacks, with the number of its copies."""


@dataclass(frozen=True, eq=False)
class Models:
    """The living models of a unit, whatever their wounds. Make one through `troop_of`; equal ones are shared."""

    ruleset: RuleSet
    kits: tuple[Kit, ...]
    granted: tuple[Held, ...]
    lent: tuple[Held, ...]
    spent: tuple[str, ...]
    """The names of the Limited or Takedown weapons that are out of use. A plain weapon of the same name is not."""

    @cached_property
    def rules(self) -> Bearer:
        """What the unit has as a whole: the core rules, its lasting effects, and what its models share."""
        return bearer((*in_common(self.ruleset, [kit.rules for kit in self.kits]), *self.granted, *self.keywords))

    @cached_property
    def keywords(self) -> tuple[Held, ...]:
        return circumstances.keywords(self.ruleset, [kit.rules for kit in self.kits])

    @cached_property
    def model_rules(self) -> dict[Kit, Bearer]:
        """What bears on each kind of model: its own rules and the unit's."""
        return {kit: bearer((*own(kit.rules), *self.rules.held)) for kit in dict.fromkeys(self.kits)}

    @cached_property
    def arms(self) -> tuple[tuple[Arm, ...], ...]:
        """The weapons that each model can use."""
        by_kit = {kit: tuple(self._arms_in_use(kit)) for kit in self.model_rules}
        return tuple(by_kit[kit] for kit in self.kits)

    def _arms_in_use(self, kit: Kit) -> Iterator[Arm]:
        for weapon in _weapons(kit.weapons, self.model_rules[kit]):
            rules = bearer((*self.model_rules[kit].held, *held(self.ruleset, weapon.special)))
            if weapon.name not in self.spent or not _calls_for_a_choice(rules):
                yield Arm(weapon, kit.profile.quality, rules)

    @cached_property
    def ranged(self) -> dict[Arm, list[int]]:
        """Each ranged arm, with the index of the model that carries each copy."""
        carriers: dict[Arm, list[int]] = {}
        for index, arms in enumerate(self.arms):
            for arm in arms:
                if arm.weapon.range and v.STRAFES not in arm.rules.acting:
                    carriers.setdefault(arm, []).append(index)
        return carriers

    @cached_property
    def guard(self) -> Guard:
        """A joined hero defends as the rank and file do, for as long as any of them lives."""
        ranks = [kit for kit in self.kits if not kit.is_hero] or self.kits
        wounds = sorted(kit.wounds for kit in self.kits)
        commonest = Counter(kit.own_defences for kit in ranks).most_common(1)[0][0]
        rules = bearer((*commonest, *self.rules.held), short_of([kit.rules for kit in self.kits]))
        middle_toughness = wounds[(len(wounds) - 1) // 2]
        guard = Guard(rules, ranks[0].profile.defense, len(wounds), middle_toughness, self.lent)
        if len(ranks) == len(self.kits):
            return guard
        hero = self.only([index for index, kit in enumerate(self.kits) if kit.is_hero])
        alone = hero.guard
        is_alike = (alone.defense, _defences(alone.rules)) == (guard.defense, _defences(guard.rules))
        if is_alike and hero.keywords == self.keywords:
            return guard
        return replace(guard, hero=replace(guard, rules=alone.rules, defense=alone.defense))

    @cached_property
    def strafing(self) -> Arms:
        return tuple(Counter(arm for arms in self.arms for arm in arms if v.STRAFES in arm.rules.acting).items())

    @cached_property
    def has_choice_weapons(self) -> bool:
        return any(_calls_for_a_choice(arm.rules) for arms in self.arms for arm in arms)

    @cached_property
    def alternatives(self) -> list[FantasyRule]:
        return [rule for rule in self.fantasy_rules if rule.either]

    @cached_property
    def fantasy_rules(self) -> list[FantasyRule]:
        """Its models' rules that may have a spell, an ability, a weapon, alternatives or gains."""
        rules = dict.fromkeys(rule for each in self.model_rules.values() for rule in each.ratings)
        return [rule for rule in rules if isinstance(rule, FantasyRule)]

    def gaining(self, gained: str) -> list[FantasyRule]:
        """Its rules whose effects are gained in one way."""
        return [rule for rule in self.fantasy_rules if rule.gained == gained]

    @cached_property
    def words(self) -> frozenset[Hook | str]:
        """The hooks and the names of the conditions that its rules, its weapons' and the marks on it are written in."""
        return frozenset().union(*map(words_of, self.bearers))

    @property
    def bearers(self) -> set[Bearer]:
        return {*self.model_rules.values(), *(arm.rules for arms in self.arms for arm in arms), bearer(self.lent)}

    def has(self, hook: Hook) -> bool:
        """Whether any rule of the unit or its weapons changes a hook."""
        return hook in self.ruleset.hooks_in_use and hook in self.words

    def depends_on(self, *conditions: Condition) -> bool:
        """Whether any rule of the unit, or any mark on it, has one of these conditions."""
        return _depends_on(self, conditions)

    @cached_property
    def answers_blows(self) -> bool:
        return self.has(v.PARRY_DICE) or self.has(v.RETALIATES) or self.has(v.HITS_ON_DYING)

    @cached_property
    def backfires(self) -> bool:
        return self.has(v.BACKFIRES)

    @cached_property
    def depends_on_target(self) -> bool:
        """Whether its attacks, or attacks on it, depend on the target's strength, fatigue or ground."""
        return self.has(v.BRACE) or self.depends_on(v.target_strong, v.target_weary, v.target_near_terrain, v.fresh)

    def best(self, kit: Kit, hook: Hook, situation: v.Situation = v.AT_REST) -> Reckoning:
        """The highest value of a hook for one kind of model, counting its weapons' rules."""
        bearers = (self.model_rules[kit], *(arm.rules for arm in self.arms[self.kits.index(kit)]))
        return max((reckon(hook, 0, situation, each) for each in bearers), key=lambda reckoning: reckoning.value)

    def total(self, hook: Hook, situation: v.Situation = v.AT_REST) -> Reckoning:
        """A hook's sum over the models, each with the best that it or any of its weapons has."""
        best = {kit: self.best(kit, hook, situation).value for kit in self.model_rules}
        bearers = dict.fromkeys((*self.model_rules.values(), *(arm.rules for arms in self.arms for arm in arms)))
        reasons = dict.fromkeys(reason for each in bearers for reason in reckon(hook, 0, situation, each).reasons)
        return Reckoning(sum(best[kit] for kit in self.kits), tuple(reasons))

    @cached_property
    def parries(self) -> Reckoning:
        return self.total(v.PARRY_DICE, v.Situation("melee")) if self.has(v.PARRY_DICE) else Reckoning(0)

    def having(self, rules: Sequence[Rule]) -> "Models":
        return shared_models(
            self.ruleset, self.kits, (*self.granted, *((rule, None) for rule in rules)), self.lent, self.spent
        )

    def against(self, target: "Models") -> "Models":
        """The same models, with the rules that marks on the target give to its attackers."""
        if not target.lent:
            return self
        return shared_models(self.ruleset, self.kits, (*self.granted, *target.lent), self.lent, self.spent)

    def without(self, weapons: Iterable[str]) -> "Models":
        return shared_models(self.ruleset, self.kits, self.granted, self.lent, (*self.spent, *weapons))

    def only(self, models: Iterable[int]) -> "Models":
        return shared_models(
            self.ruleset, tuple(self.kits[index] for index in models), self.granted, self.lent, self.spent
        )

    def melee_arms(self, fighters: Iterable[int]) -> Arms:
        return _melee_arms(self, tuple(fighters))

    def each(self, hook: Hook, base: int = 0, situation: v.Situation = v.AT_REST) -> tuple[Reckoning, ...]:
        """A hook's value for each model."""
        return _each(self, hook, base, situation)

    def least(self, hook: Hook, base: int = 0, situation: v.Situation = v.AT_REST) -> Reckoning:
        return _least(self, hook, base, situation)

    def most(self, hook: Hook, base: int = 0, situation: v.Situation = v.AT_REST) -> Reckoning:
        return _most(self, hook, base, situation)


@lru_cache(maxsize=8192)
def _depends_on(models: Models, conditions: tuple[Condition, ...]) -> bool:
    return any(each.name in models.words for each in _in_use(models.ruleset, conditions))


@lru_cache(maxsize=256)
def _in_use(ruleset: RuleSet, conditions: tuple[Condition, ...]) -> list[Condition]:
    names = {
        each.name.removeprefix("not ")
        for rule in ruleset.rules
        for effect in rule.effects
        for each in effect.conditions
    }
    return [condition for condition in conditions if condition.name in names]


@lru_cache(maxsize=4096)
def words_of(rules: Bearer) -> frozenset[Hook | str]:
    """The hooks, and the names of the conditions, that some rules or their alternatives are written in."""
    parts = (part for rule in rules.ratings if isinstance(rule, FantasyRule) for part in rule.either)
    effects = [effect for rule in (*rules.ratings, *parts) for effect in rule.effects]
    conditions = (condition.name.removeprefix("not ") for effect in effects for condition in effect.conditions)
    return frozenset((*conditions, *(effect.hook for effect in effects)))


@lru_cache(maxsize=4096)
def _weapons(carried: tuple[Weapon, ...], rules: Bearer) -> tuple[Weapon, ...]:
    """A model's weapons as its rules leave them, and any that its rules give it."""
    weapons = list(carried)
    melee = [weapon for weapon in weapons if not weapon.range]
    if melee and (more := reckon(v.MORE_ATTACKS, 0, v.AT_REST, rules).value):
        best = max(melee, key=lambda weapon: sum(special.rating or 1 for special in weapon.special))
        weapons[weapons.index(best)] = replace(best, attacks=best.attacks + more)
    for rule, rating in rules.ratings.items():
        if isinstance(rule, FantasyRule) and rule.weapon:
            weapons.append(replace(rule.weapon, attacks=rating or rule.weapon.attacks))
    return tuple(weapons)


def _calls_for_a_choice(weapon: Bearer) -> bool:
    return v.LIMITED in weapon.acting or v.PICKS_A_MODEL in weapon.acting


def _defences(rules: Bearer) -> set[Reason]:
    return {modifier.reason for modifiers in rules.defending.values() for modifier in modifiers}


@lru_cache(maxsize=8192)
def _melee_arms(models: Models, fighters: tuple[int, ...]) -> Arms:
    carried = [arm for index in fighters for arm in models.arms[index]]
    arms = Counter(arm for arm in carried if not arm.weapon.range)
    if models.has(v.ASSAULTS):
        thrown = (arm for arm in carried if arm.weapon.range and v.ASSAULTS in arm.rules.acting)
        arms.update(replace(arm, weapon=replace(arm.weapon, range=0)) for arm in thrown)
    return tuple((arm, count) for arm, count in arms.items() if v.STRAFES not in arm.rules.acting)


@lru_cache(maxsize=8192)
def _each(models: Models, hook: Hook, base: int, situation: v.Situation) -> tuple[Reckoning, ...]:
    by_kit = {kit: reckon(hook, base, situation, rules) for kit, rules in models.model_rules.items()}
    return tuple(by_kit[kit] for kit in models.kits)


@lru_cache(maxsize=8192)
def _least(models: Models, hook: Hook, base: int, situation: v.Situation) -> Reckoning:
    return min(models.each(hook, base, situation), key=lambda reckoning: reckoning.value)


@lru_cache(maxsize=8192)
def _most(models: Models, hook: Hook, base: int, situation: v.Situation) -> Reckoning:
    return max(models.each(hook, base, situation), key=lambda reckoning: reckoning.value)


shared_models = lru_cache(maxsize=2048)(Models)


@lru_cache(maxsize=4096)
def reasons_for(hook: Hook, arm: Arm, *, moved: bool = False, fatigued: bool = False) -> tuple[Reason, ...]:
    """The rules that give a weapon an on-or-off hook. It is empty if none does."""
    situation = v.Situation("shooting" if arm.weapon.range else "melee", moved=moved, fatigued=fatigued)
    return reckon(hook, 0, situation, arm.rules).reasons


def used_up(arm: Arm) -> tuple[Reason, ...]:
    """Why a weapon is gone once it has been used; empty if it is not."""
    return reasons_for(v.LIMITED, arm)
