"""A unit as the rules see it: its models with their wounds, and its state in a fight. Nothing here needs a table."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from wartable.dice.losses import Track
from wartable.engine.modifiers import Held
from wartable.engine.ruleset import RuleSet
from wartable.rulesets.age_of_fantasy import vocabulary as v
from wartable.rulesets.age_of_fantasy.models import Kit, Models, shared_models


@dataclass(frozen=True, eq=False)
class Troop:
    """A unit's living models, and the wounds that each has left."""

    models: Models
    wounds: tuple[int, ...]

    @cached_property
    def standings(self) -> list[tuple[bool, bool, int, int]]:
        """Ranks the models as casualties. The lowest falls first, and among equals the owner picks.

        Heroes come last, Tough models after plain ones, and the most wounded first.
        """
        each = zip(self.models.kits, self.wounds, strict=True)
        return [(kit.is_hero, kit.wounds > 1, left - kit.wounds, kit.wounds) for kit, left in each]

    @cached_property
    def hero_wounds(self) -> int:
        return sum(left for kit, left in zip(self.models.kits, self.wounds, strict=True) if kit.is_hero)

    @cached_property
    def casualty_order(self) -> list[int]:
        return sorted(range(len(self.wounds)), key=lambda index: (self.standings[index], -index))

    @cached_property
    def track(self) -> Track:
        return Track.of(self.wounds[index] for index in self.casualty_order)

    def after(self, lost: int) -> "Troop":
        """What is left of it once it has lost some wounds, in the usual order."""
        return _after(self, lost)

    def with_models(self, models: Models) -> "Troop":
        """The same models with the same wounds, under other rules."""
        return _troop(models, self.wounds)

    def on(self, ground: tuple[Held, ...]) -> "Troop":
        """The same troop, standing in some terrain."""
        return self.with_models(self.models.having([rule for rule, _ in ground])) if ground else self

    def alone(self, index: int) -> "Troop":
        return _troop(self.models.only([index]), (self.wounds[index],))


_troop = lru_cache(maxsize=4096)(Troop)


@lru_cache(maxsize=4096)
def _after(before: Troop, lost: int) -> Troop:
    left = before.track.left(lost, before.casualty_order)
    return _troop(before.models.only(left), tuple(left.values()))


def troop_of(
    ruleset: RuleSet,
    models: Sequence[Kit],
    wounds: Sequence[int] | None = None,
    granted: tuple[Held, ...] = (),
    lent: tuple[Held, ...] = (),
    spent: tuple[str, ...] = (),
) -> Troop:
    """With no `wounds`, the models are unhurt."""
    left = tuple(kit.wounds for kit in models) if wounds is None else tuple(wounds)
    return _troop(shared_models(ruleset, tuple(models), granted, lent, spent), left)


class Fighter(NamedTuple):
    """A troop with all else that a melee or a morale test needs to know. It began with `strength` models.

    It may have been attacked `from_afar`, and be `led` by a great hero nearby, for whom there is a Quality and a name.
    """

    troop: Troop
    strength: int
    fatigued: bool = False
    shaken: bool = False
    in_cover: bool = False
    from_afar: bool = False
    led: tuple[int, str] | None = None
    near_terrain: bool = False

    @property
    def track(self) -> Track:
        return self.troop.track

    @property
    def hero_wounds(self) -> int:
        return self.troop.hero_wounds

    @property
    def is_halved(self) -> bool:
        if self.strength > 1:
            return 2 * len(self.troop.wounds) <= self.strength
        return 2 * self.troop.wounds[0] <= self.troop.models.kits[0].wounds

    def after(self, lost: int) -> "Fighter":
        return self._replace(troop=self.troop.after(lost)) if lost else self


def with_target_if_needed(situation: v.Situation, own: Models, target: Fighter) -> v.Situation:
    """Adds the target's strength, fatigue and ground to a situation, if a rule of either side depends on them."""
    if own.depends_on_target or target.troop.models.depends_on_target:
        return with_target(situation, target)
    return situation


def with_target(situation: v.Situation, target: Fighter) -> v.Situation:
    """Adds the target's strength, fatigue and ground to a situation. A target in cover counts as near terrain."""
    is_near = target.near_terrain or target.in_cover
    return replace(
        situation, target_halved=target.is_halved, target_fatigued=target.fatigued, target_near_terrain=is_near
    )
