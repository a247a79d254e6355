"""Which models can attack which units, and with what dice."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from wartable.engine.modifiers import Reckoner
from wartable.engine.odds import Forecast
from wartable.engine.records import FigureId, UnitId
from wartable.engine.state import State
from wartable.geometry.lengths import Length, inches
from wartable.rulesets.age_of_sigmar import attacks, engagement, marks, morale_tests, sequences, terrain
from wartable.rulesets.age_of_sigmar import vocabulary as v
from wartable.rulesets.age_of_sigmar.amounts import Amount
from wartable.rulesets.age_of_sigmar.attacks import Attack
from wartable.rulesets.age_of_sigmar.rules import core, house
from wartable.rulesets.age_of_sigmar.sequences import Fighter
from wartable.rulesets.age_of_sigmar.units import Arm, troop
from wartable.table import table_of
from wartable.toolkit import ranges
from wartable.toolkit.forecasts import with_test

Carriers = tuple[tuple[int, Arm], ...]
"""Models, by their place in the unit, each with a weapon."""


class Declaration(NamedTuple):
    """Some of a unit's weapons, all of them missiles or none, and the unit that they attack."""

    unit: UnitId
    target: UnitId
    carriers: Carriers

    @property
    def is_shot(self) -> bool:
        return self.carriers[0][1].weapon.missile

    @property
    def models(self) -> list[int]:
        return list(dict.fromkeys(model for model, _ in self.carriers))

    def attacks_to_divide(self, state: State) -> Amount:
        """The attacks that its only model makes, with all its copies of the weapon. 0 if it has several models."""
        if len(self.models) > 1:
            return Amount(0)
        now = situation(state, self.unit, self.target, shot=self.is_shot)
        arm = self.carriers[0][1]
        each = attacks.number_of_attacks(arm, Reckoner(now, arm.rules, troop(state, self.target).rules))
        copies = len(self.carriers)
        return Amount(copies * max(0, each.plus), copies * each.dice, each.sides)

    def attacks(self, state: State) -> list[Attack]:
        arms = tuple(Counter(arm for _, arm in self.carriers).items())
        now = situation(state, self.unit, self.target, shot=self.is_shot)
        found = attacks.weapon_attacks(arms, troop(state, self.target), now, state.setup.options)
        if now.target_in_cover or not terrain.any_in_cover(state, self.target):
            return found
        why = "lost by charging" if terrain.in_cover(state, self.target) else "needs every model in scenery"
        return [each._replace(reasons=(*each.reasons, core.COVER.unmet(why))) for each in found]

    def forecasts(self, state: State) -> list[Forecast]:
        names = state.units[self.unit].name, state.units[self.target].name
        target = troop(state, self.target)
        found = attacks.forecast(*names, "shoot" if self.is_shot else "strike", target, self.attacks(state))
        options = state.setup.options
        tested = fighter(state, self.target).under_test
        chances = (morale_tests.breaks(tested, lost, options) for lost in range(target.track.total))
        return [with_test(found, sequences.fate(options), chances)]


def fighter(state: State, unit: UnitId) -> Fighter:
    charged = marks.CHARGED.is_on(state, unit)
    return Fighter(troop(state, unit), terrain.in_cover(state, unit), charged, marks.BRACED.is_on(state, unit))


def is_locked(state: State, unit: UnitId) -> bool:
    """H7: whether a unit is locked in combat. Only those in that combat can shoot at it, and at a penalty."""
    return house.in_force(state.setup.options, "charges") and bool(engagement.foes(state, unit))


def situation(state: State, unit: UnitId, target: UnitId, *, shot: bool) -> v.Situation:
    into_combat = shot and is_locked(state, target)
    length = ranges.of_a_shot(state, unit, target) if shot else 0
    return sequences.situation(
        fighter(state, unit), fighter(state, target), shot=shot, into_combat=into_combat, inches=length
    )


def _within(state: State, unit: UnitId, target: UnitId, reach: Length, *, shot: bool) -> list[FigureId]:
    table = table_of(state)
    return table.in_range(unit, target, reach, terrain.SIGHT) if shot else table.models_within(unit, target, reach)


def _able(state: State, unit: UnitId, target: UnitId, arm: Arm) -> set[FigureId]:
    """The models that could use a weapon on the target, if they carried it. A shot needs sight too."""
    weapon = arm.weapon
    able = set(_within(state, unit, target, arm.reach, shot=weapon.missile))
    if able and weapon.min_range and table_of(state).closer_than(unit, target, inches(weapon.min_range)):
        able -= set(
            _within(state, unit, target, inches(weapon.min_range) - engagement.SMALLEST_GAP, shot=weapon.missile)
        )
    return able


def aim_at(state: State, unit: UnitId, target: UnitId, *, shot: bool) -> Declaration:
    """The unit attacks with every weapon that reaches."""
    figures = state.units[unit].figures
    models = troop(state, unit)
    able = {arm: _able(state, unit, target, arm) for arm, _ in models.all_arms(missile=shot)}
    carriers = (
        (index, arm) for index, arms in enumerate(models.arms) for arm in arms if figures[index] in able.get(arm, ())
    )
    return Declaration(unit, target, tuple(carriers))


def aims(state: State, unit: UnitId, targets: Sequence[UnitId], *, shot: bool) -> list[Declaration]:
    return [aim for target in targets if (aim := aim_at(state, unit, target, shot=shot)).carriers]
