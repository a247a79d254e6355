"""The order of a combat and the situation of each attack: who strikes when, with what, and who then tests.

Play, the odds and the bots all read it here.
"""

from collections.abc import Mapping
from functools import lru_cache
from itertools import groupby, zip_longest
from typing import NamedTuple, TypeVar

from wartable.dice.losses import Track
from wartable.engine.modifiers import NOBODY, reckon
from wartable.geometry.lengths import Length
from wartable.rulesets.age_of_sigmar import attacks, morale_tests
from wartable.rulesets.age_of_sigmar import vocabulary as v
from wartable.rulesets.age_of_sigmar.attacks import Attack
from wartable.rulesets.age_of_sigmar.rules import house
from wartable.rulesets.age_of_sigmar.units import NO_SAVE, Guard, Troop
from wartable.toolkit import ranges
from wartable.toolkit.sequences import Fate, Losses, Melee, Role, Strike

Name = TypeVar("Name")


class Fighter(NamedTuple):
    """A unit in a fight. It is `in_scenery` if all its models are, and `braced` if it was fresh when it was charged."""

    troop: Troop
    in_scenery: bool = False
    charged: bool = False
    braced: bool = False

    @property
    def track(self) -> Track:
        return self.troop.track

    def after(self, lost: int) -> "Fighter":
        return self._replace(troop=self.troop.after(lost))

    def has_cover(self, *, shot: bool) -> bool:
        """Scenery is no help in the combat that the unit charged into."""
        return self.in_scenery and (shot or not self.charged)

    @property
    def under_test(self) -> Troop:
        """The unit as it takes a leadership or battleshock test, where a pack's rule may ask for cover or a charge."""
        return self.troop.situated(v.Situation("test", self.charged, target_in_cover=self.in_scenery))

    @property
    def save(self) -> int:
        """What it needs to save in combat, before Rend."""
        return _save_in_combat(self.troop.guard, self.has_cover(shot=False))

    @property
    def step(self) -> int:
        """H9 and H10: the lowest step strikes first. The worse a save, the lower its step."""
        quicker = 1 if self.charged or self.braced else 0
        return NO_SAVE - self.save - quicker

    @property
    def why_it_strikes_then(self) -> str:
        armour = "has no save" if self.save >= NO_SAVE else f"saves on {max(1, self.save)}+"
        if self.charged:
            return f"{armour}, and strikes one place sooner for charging"
        return f"{armour}, and strikes one place sooner for being braced" if self.braced else armour


@lru_cache(maxsize=1024)
def _save_in_combat(guard: Guard, in_cover: bool) -> int:
    now = v.Situation("melee", target_in_cover=in_cover)
    return min(NO_SAVE, guard.save - reckon(v.TO_SAVE, 0, now, NOBODY, guard.rules).value)


def situation(own: Fighter, target: Fighter, *, shot: bool, into_combat: bool = False, inches: int = 0) -> v.Situation:
    return v.Situation("shooting" if shot else "melee", own.charged, into_combat, target.has_cover(shot=shot), inches)


def volley(own: Fighter, target: Fighter, distance: Length, options: Mapping[str, str]) -> list[Attack]:
    """The shots of a unit whose models all see the target at this distance."""
    arms = tuple((arm, count) for arm, count in own.troop.all_arms(missile=True) if arm.carries_to(distance))
    now = situation(own, target, shot=True, inches=ranges.banded(own.troop.ruleset.ranges, distance))
    return attacks.weapon_attacks(arms, target.troop, now, options)


def blows(own: Fighter, target: Fighter, options: Mapping[str, str], most_fighting: int | None = None) -> list[Attack]:
    """The blows of a unit whose models are all in reach, or else the `most_fighting` of them."""
    arms = own.troop.all_arms(missile=False, most=most_fighting)
    return attacks.weapon_attacks(arms, target.troop, situation(own, target, shot=False), options)


def ranks(fighters: Mapping[Name, Fighter]) -> list[tuple[Name, ...]]:
    """Those who share each step, the first to strike first."""
    steps = {name: fighter.step for name, fighter in fighters.items()}
    return [tuple(tied) for _, tied in groupby(sorted(steps, key=steps.__getitem__), key=steps.__getitem__)]


def strike_order(
    active: Mapping[Name, Fighter], passive: Mapping[Name, Fighter], options: Mapping[str, str]
) -> list[tuple[Name, ...]]:
    """The groups that strike together in one combat. It is the turn of the `active` units' side."""
    everyone = {**active, **passive}
    if not house.in_force(options, "initiative"):
        ties = [tuple(everyone)]
    elif options["initiative-ties"] == "alternate":
        ties = ranks(everyone)
    else:
        return ranks(everyone)
    order: list[tuple[Name, ...]] = []
    for tied in ties:
        pairs = zip_longest([name for name in tied if name in active], [name for name in tied if name in passive])
        order += [(name,) for pair in pairs for name in pair if name is not None]
    return order


def fate(options: Mapping[str, str]) -> Fate:
    """What becomes of a unit that fails its test."""
    return "routs" if house.in_force(options, "leadership") else "wavers"


class _Test(NamedTuple):
    fails: float
    fate: Fate


def melee(
    attacker: Fighter, target: Fighter, options: Mapping[str, str], most_fighting: int | None = None
) -> Melee[Fighter]:
    """One combat phase between two units, in the attacker's turn, with no table."""

    def way(own: Fighter, enemy: Fighter) -> list[Attack]:
        return blows(own, enemy, options, most_fighting)

    def test(losses: Losses[Fighter]) -> _Test:
        return _Test(morale_tests.breaks(losses.before.under_test, losses.wounds, options), fate(options))

    active: dict[Role, Fighter] = {"attacker": attacker}
    passive: dict[Role, Fighter] = {"target": target}
    order = [[Strike(role, [way]) for role in group] for group in strike_order(active, passive, options)]
    return Melee(attacker, target, order, test, flight=_battleshock if fate(options) == "wavers" else None)


def _battleshock(losses: Losses[Fighter]) -> list[float]:
    return morale_tests.fleeing_chances(losses.left.under_test, losses.models)
