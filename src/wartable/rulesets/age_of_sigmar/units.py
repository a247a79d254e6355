"""A unit as the rules see it. Nothing here needs a table, so the same troops serve play, the bots and the odds."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple, cast

from wartable.dice.losses import Track
from wartable.engine.modifiers import Bearer, Held, Reckoner, Reckoning, bearer
from wartable.engine.records import UnitId
from wartable.engine.rules import Hook, Reason
from wartable.engine.ruleset import RuleSet
from wartable.engine.state import State, per_troop
from wartable.geometry.lengths import Length, closer_than, inches, within
from wartable.rulesets.age_of_sigmar import vocabulary as v
from wartable.rulesets.age_of_sigmar.amounts import NOTHING, Amount, amount, in_band
from wartable.rulesets.age_of_sigmar.profiles import Numbers, Warscroll, Weapon
from wartable.toolkit import circumstances
from wartable.toolkit.kits import in_common, loads, own, short_of
from wartable.toolkit.lasting import lasting_on
from wartable.toolkit.lists import held

NO_SAVE = 7


class Kit(NamedTuple):
    """One model's own rules and weapons."""

    rules: Bearer
    weapons: tuple[Weapon, ...]


@lru_cache(maxsize=1024)
def kits(ruleset: RuleSet, profile: Warscroll) -> tuple[Kit, ...]:
    dealt = loads(ruleset, profile, [(weapon.count, weapon.missile) for weapon in profile.weapons])
    return tuple(Kit(bearer(rules), tuple(profile.weapons[i] for i in weapons)) for rules, weapons in dealt)


class Arm(NamedTuple):
    """A weapon in one model's hands, at a band of its damage table, with the rules of both.

    A model that divides its attacks between targets makes only a `share` of them at each.
    """

    weapon: Weapon
    band: int
    rules: Bearer
    share: int | None = None

    def value(self, written: str) -> Amount:
        return amount(in_band(written, self.band))

    @property
    def reach(self) -> Length:
        return _reach(self.weapon.range, self.band)

    def carries_to(self, distance: Length) -> bool:
        return within(distance, self.reach) and not closer_than(distance, inches(self.weapon.min_range))


@lru_cache(maxsize=1024)
def _reach(written: str, band: int) -> Length:
    return inches(amount(in_band(written, band)).mean)


Arms = tuple[tuple[Arm, int], ...]


class Guard(NamedTuple):
    """All that an attack needs to know of its target."""

    rules: Bearer
    save: int


@dataclass(frozen=True, eq=False)
class Troop:
    """A unit's living models, and the wounds that each has left. Make one with `troop_of`; equal ones are shared."""

    ruleset: RuleSet
    profile: Warscroll
    kits: tuple[Kit, ...]
    wounds: tuple[int, ...]
    granted: tuple[Held, ...]
    situation: v.Situation
    """The conditions of the unit's own rules are tested against this."""

    def situated(self, situation: v.Situation) -> "Troop":
        return _situated(self, situation)

    def on(self, ground: tuple[Held, ...]) -> "Troop":
        """The same troop, standing in some terrain."""
        return _troop(self.ruleset, self.profile, self.kits, self.wounds, (*self.granted, *ground), self.situation)

    @cached_property
    def rules(self) -> Bearer:
        models = [kit.rules for kit in self.kits]
        keywords = circumstances.keywords(self.ruleset, models)
        return bearer((*in_common(self.ruleset, models), *self.granted, *keywords), short_of(models))

    @cached_property
    def lost_rules(self) -> dict[Hook, tuple[Reason, ...]]:
        """The unit's rules that went with the models who had them, by the hooks that they bore on."""
        found: dict[Hook, tuple[Reason, ...]] = {}
        for rule, rating in in_common(self.ruleset, [kit.rules for kit in kits(self.ruleset, self.profile)]):
            if rule.shared == "any" and rule not in self.rules:
                for hook in dict.fromkeys(effect.hook for effect in rule.effects):
                    found[hook] = (*found.get(hook, ()), rule.unmet("its bearer has fallen", rating))
        return found

    def ask(self, hook: Hook, base: int = 0) -> Reckoning:
        """A hook's value for the unit. The reasons include rules that did not apply, so test the value and not them."""
        return _ask(self, hook, base)

    def band(self, wounds_left: int) -> int:
        return max(0, sum(start <= self.profile.wounds - wounds_left for start in self.profile.bands) - 1)

    @cached_property
    def move(self) -> Amount:
        return amount(in_band(self.profile.move, self.band(min(self.wounds))))

    @cached_property
    def guard(self) -> Guard:
        save = in_band(self.profile.save, self.band(min(self.wounds)))
        return Guard(self.rules, NO_SAVE if save == NOTHING else amount(save).plus)

    @cached_property
    def arms(self) -> tuple[tuple[Arm, ...], ...]:
        """The weapons of each model."""
        models = list(zip(self.kits, map(self.band, self.wounds), strict=True))
        too_few = short_of([kit.rules for kit in self.kits])
        made = {
            (kit, band): tuple(
                Arm(
                    weapon,
                    band,
                    bearer((*own(kit.rules), *self.rules.held, *held(self.ruleset, weapon.special)), too_few),
                )
                for weapon in kit.weapons
            )
            for kit, band in set(models)
        }
        return tuple(made[model] for model in models)

    def all_arms(self, *, missile: bool, most: int | None = None) -> Arms:
        """Each weapon of one kind, and how many carry it. With `most`, only so many of the first models count."""
        return _all_arms(self, missile, most)

    @cached_property
    def longest_range(self) -> Length:
        return max((arm.reach for arm, _ in self.all_arms(missile=True)), default=0)

    @cached_property
    def casualty_order(self) -> list[int]:
        """The wounded fall first, and then those at the back, where the plainest models are."""
        return sorted(range(len(self.wounds)), key=lambda index: (self.wounds[index], -index))

    @cached_property
    def track(self) -> Track:
        return Track.of(self.wounds[index] for index in self.casualty_order)

    def after(self, lost: int) -> "Troop":
        return _after(self, lost)


_troop = lru_cache(maxsize=4096)(Troop)


@lru_cache(maxsize=8192)
def _situated(models: Troop, situation: v.Situation) -> Troop:
    return _troop(models.ruleset, models.profile, models.kits, models.wounds, models.granted, situation)


@lru_cache(maxsize=8192)
def _all_arms(models: Troop, missile: bool, most: int | None) -> Arms:
    return tuple(Counter(arm for arms in models.arms[:most] for arm in arms if arm.weapon.missile == missile).items())


@lru_cache(maxsize=16384)
def _after(models: Troop, lost: int) -> Troop:
    left = models.track.left(lost, models.casualty_order)
    kept = [models.kits[index] for index in left]
    return _troop(models.ruleset, models.profile, tuple(kept), tuple(left.values()), models.granted, models.situation)


@lru_cache(maxsize=16384)
def _ask(models: Troop, hook: Hook, base: int) -> Reckoning:
    ask = Reckoner(models.situation, models.rules)
    value = ask(hook, base)
    return Reckoning(value, (*ask.reasons, *models.lost_rules.get(hook, ())))


def troop_of(
    ruleset: RuleSet, profile: Warscroll, models: Sequence[Kit], wounds: Sequence[int], granted: tuple[Held, ...] = ()
) -> Troop:
    return _troop(ruleset, profile, tuple(models), tuple(wounds), granted, v.AT_REST)


def whole(ruleset: RuleSet, profile: Warscroll) -> Troop:
    return troop_of(ruleset, profile, kits(ruleset, profile), [profile.wounds] * profile.models)


@per_troop
def troop(state: State, unit: UnitId) -> Troop:
    """Its models are in the order of the unit's figures."""
    figures = [state.figures[figure] for figure in state.units[unit].figures]
    profile = cast(Warscroll, state.profile(figures[0]))
    granted = tuple((state.ruleset.rule(effect.rule), effect.rating) for effect in lasting_on(state, unit))
    members = tuple([figure.member for figure in figures])
    found = _survivors(state.ruleset, profile, members, tuple([figure.wounds for figure in figures]), granted)
    if state.ruleset.named.grounds:
        rules = {found.rules, *(arm.rules for arms in found.arms for arm in arms)}
        return found.on(circumstances.ground_under(state, unit, rules))
    return found


@lru_cache(maxsize=4096)
def _survivors(
    ruleset: RuleSet, profile: Warscroll, members: tuple[int, ...], wounds: tuple[int, ...], granted: tuple[Held, ...]
) -> Troop:
    dealt = kits(ruleset, profile)
    return troop_of(ruleset, profile, [dealt[member] for member in members], wounds, granted)


def numbers(state: State) -> Numbers:
    return cast(Numbers, state.ruleset.numbers)
