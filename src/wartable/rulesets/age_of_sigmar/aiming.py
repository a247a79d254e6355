"""Which models can attack which units, and with what dice."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from wartable.engine.modifiers import Reckoner
from wartable.engine.odds import Forecast
from wartable.engine.records import UnitId
from wartable.engine.state import State
from wartable.geometry import measure
from wartable.geometry.lengths import closer_than, inches, within
from wartable.rulesets.age_of_sigmar import attacks, engagement, nerve, terrain
from wartable.rulesets.age_of_sigmar import vocabulary as v
from wartable.rulesets.age_of_sigmar.attacks import Attack
from wartable.rulesets.age_of_sigmar.rules import core, house
from wartable.rulesets.age_of_sigmar.troops import Arm, troop
from wartable.toolkit.forecasts import with_test

Carriers = tuple[tuple[int, Arm], ...]
"""Models, by their place in the unit, each with a weapon."""


class Aim(NamedTuple):
    unit: UnitId
    target: UnitId
    carriers: Carriers

    @property
    def is_shot(self) -> bool:
        return self.carriers[0][1].weapon.missile

    @property
    def models(self) -> list[int]:
        return list(dict.fromkeys(model for model, _ in self.carriers))

    def attacks_to_divide(self, state: State) -> int:
        """How many attacks its only model makes: 0 if it has several models, or dice give the number."""
        if len(self.models) > 1:
            return 0
        now = situation(state, self.unit, self.target, shot=self.is_shot)
        arm = self.carriers[0][1]
        number = attacks.number_of_attacks(arm, Reckoner(now, arm.rules, troop(state, self.target).rules))
        return 0 if number.dice else number.plus

    def attacks(self, state: State) -> list[Attack]:
        arms = tuple(Counter(arm for _, arm in self.carriers).items())
        now = situation(state, self.unit, self.target, shot=self.is_shot)
        found = attacks.weapon_attacks(arms, troop(state, self.target), now, state.setup.options)
        if now.target_in_cover or not terrain.sheltered_models(state, self.target):
            return found
        why = "lost by charging" if terrain.in_cover(state, self.target) else "needs every model in scenery"
        return [each._replace(reasons=(*each.reasons, core.COVER.unmet(why))) for each in found]

    def forecasts(self, state: State) -> list[Forecast]:
        names, target = (state.units[self.unit].name, state.units[self.target].name), troop(state, self.target)
        found = attacks.forecast(*names, "shoot" if self.is_shot else "strike", target, self.attacks(state))
        options = state.setup.options
        chances = (nerve.breaks(target, lost, options) for lost in range(target.track.total))
        return [with_test(found, "routs" if house.in_force(options, "leadership") else "wavers", chances)]


def has_cover(state: State, unit: UnitId, *, shot: bool) -> bool:
    return terrain.in_cover(state, unit) and (shot or "charged" not in state.units[unit].marks)


def situation(state: State, unit: UnitId, target: UnitId, *, shot: bool) -> v.Situation:
    into_combat = shot and house.in_force(state.setup.options, "charges") and bool(engagement.foes(state, target))
    charged = "charged" in state.units[unit].marks
    return v.Situation("shooting" if shot else "melee", charged, into_combat, has_cover(state, target, shot=shot))


def aim_at(state: State, unit: UnitId, target: UnitId, *, shot: bool) -> Aim:
    """With every weapon that reaches. A shot needs sight too."""
    gaps = (
        terrain.seen_at(state, unit, target) if shot else measure.gaps(state.discs(unit), state.discs(target)).tolist()
    )
    carriers = (
        (index, arm)
        for index, arms in enumerate(troop(state, unit).arms)
        for arm in arms
        if arm.weapon.missile == shot
        and within(gaps[index], arm.reach)
        and not closer_than(gaps[index], inches(arm.weapon.min_range))
    )
    return Aim(unit, target, tuple(carriers))


def aims(state: State, unit: UnitId, targets: Sequence[UnitId], *, shot: bool) -> list[Aim]:
    return [aim for target in targets if (aim := aim_at(state, unit, target, shot=shot)).carriers]
