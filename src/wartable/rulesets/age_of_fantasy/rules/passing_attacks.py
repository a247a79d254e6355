"""Attacks that come with a move: on first activating, on passing through the enemy, and on leaving a melee."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from wartable.engine.play import Play
from wartable.engine.records import UnitId
from wartable.engine.rules import Hook, Trigger
from wartable.engine.state import State
from wartable.engine.steps import Step, Steps
from wartable.geometry.lengths import inches
from wartable.rulesets.age_of_fantasy import grants, marks, terrain
from wartable.rulesets.age_of_fantasy import vocabulary as v
from wartable.rulesets.age_of_fantasy.melee_dice import surprise_attack, wounding_dice
from wartable.rulesets.age_of_fantasy.rules.abilities import attack_with, pick_target
from wartable.rulesets.age_of_fantasy.units import any_model_has, models_of
from wartable.table import table_of
from wartable.toolkit.enemies import enemy_units

SURPRISE_REACH = inches(6)
PARTING_REACH = inches(3)


def _slash(play: Play, unit: UnitId, targets: Sequence[UnitId], hook: Hook) -> Steps:
    """Every model rolls the dice that a hook gives it, at one of the targets."""
    models = models_of(play.state, unit)
    name = models.most(hook).reasons[0].rule
    target = pick_target(play, unit, targets, f"A target for {name}")
    everyone = tuple(range(len(models.kits)))
    return attack_with(
        play, unit, target, wounding_dice(name, models, everyone, hook, models_of(play.state, target).guard)
    )


class Surprise(Step, frozen=True):
    unit: UnitId

    def run(self, play: Play) -> Steps:
        state = play.state
        marks.HAS_ACTED.set(state, self.unit)
        targets = table_of(state).seen_by(self.unit, enemy_units(state, self.unit), terrain.SIGHT, SURPRISE_REACH)
        if not targets:
            return ()
        dice, reasons = models_of(state, self.unit).total(v.SURPRISE_DICE)
        grants.use_own(state, self.unit, v.SURPRISE_DICE)
        target = pick_target(play, self.unit, targets, f"A target for {reasons[0].rule}")
        attack = surprise_attack(reasons[0].rule, dice, models_of(state, target).guard)
        return attack_with(play, self.unit, target, [attack.citing(reasons)])


class Cross(Step, frozen=True):
    unit: UnitId
    crossed: tuple[UnitId, ...]

    def run(self, play: Play) -> Steps:
        targets = [unit for unit in self.crossed if play.state.units[unit].figures]
        is_able = targets and any_model_has(play.state, self.unit, v.CROSSING_DICE)
        return _slash(play, self.unit, targets, v.CROSSING_DICE) if is_able else ()


class Part(Step, frozen=True):
    """A parting attack, by a unit that has backed off, followed up or moved away since its melee."""

    unit: UnitId

    def run(self, play: Play) -> Steps:
        state = play.state
        if not marks.LEFT_THE_FIGHT.is_on(state, self.unit) or not any_model_has(state, self.unit, v.PARTING_DICE):
            return ()
        if not (targets := table_of(state).units_within(self.unit, enemy_units(state, self.unit), PARTING_REACH)):
            return ()
        marks.PARTED.set(state, self.unit)
        return _slash(play, self.unit, targets, v.PARTING_DICE)


def _surprise(state: State, unit: UnitId) -> Iterator[Step]:
    if any_model_has(state, unit, v.SURPRISE_DICE) and not marks.HAS_ACTED.is_on(state, unit):
        yield Surprise(unit)


def _crossing(state: State, unit: UnitId) -> Iterator[Callable[[tuple[UnitId, ...]], Step]]:
    if any_model_has(state, unit, v.CROSSING_DICE):
        yield partial(Cross, unit)


def _parting(state: State, unit: UnitId) -> Iterator[Step]:
    is_free = not marks.PARTED.is_on(state, unit) and not marks.SHAKEN.is_on(state, unit)
    if is_free and any_model_has(state, unit, v.PARTING_DICE):
        yield Part(unit)


PROCEDURES: dict[Hook, Sequence[Trigger]] = {
    v.SURPRISE_DICE: [v.ACTIVATING.trigger(_surprise)],
    v.CROSSING_DICE: [v.CROSSING.trigger(_crossing)],
    v.PARTING_DICE: [v.HAS_FOUGHT.trigger(_parting)],
}
