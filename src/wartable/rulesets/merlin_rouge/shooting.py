"""Who can shoot or breathe fire at whom, and with what dice."""

from collections.abc import Iterator
from functools import partial

from wartable.engine.odds import Forecast
from wartable.engine.play import Play
from wartable.engine.records import UnitId
from wartable.engine.rules import Reason
from wartable.engine.state import State
from wartable.engine.steps import Step, Steps
from wartable.rulesets.merlin_rouge import attacks, engagement, landing, marks, sequences, terrain
from wartable.rulesets.merlin_rouge import vocabulary as v
from wartable.rulesets.merlin_rouge.attacks import Attack
from wartable.rulesets.merlin_rouge.casualties import strike
from wartable.rulesets.merlin_rouge.fighters import is_stormy
from wartable.rulesets.merlin_rouge.units import Troop, troop
from wartable.table import table_of
from wartable.toolkit import ranges
from wartable.toolkit.enemies import enemy_units
from wartable.toolkit.reasons import not_applied


def hidden_by(state: State, target: UnitId, shooter: UnitId) -> tuple[Reason, ...]:
    """Why a unit cannot be made out; empty if it can."""
    reasons = troop(state, target).body.ask(v.HIDES).reasons
    if not reasons or marks.MOVED.is_on(state, target) or marks.SHOT.is_on(state, target):
        return ()
    return reasons if terrain.in_cover(state, target, shooter) else ()


def why_not_hidden(target: Troop, *, in_cover: bool) -> tuple[Reason, ...]:
    """Why a unit that can hide is being shot at all the same."""
    why = "needs a unit that has neither moved nor shot" if in_cover else "needs cover"
    return target.only_leader_has(v.HIDES) or not_applied(target.any_has(v.HIDES), why)


def is_spent(state: State, unit: UnitId) -> bool:
    """A unit that has Run or shot can neither shoot nor charge for the rest of the turn."""
    return marks.SHOT.is_on(state, unit) or marks.RAN.of(state, unit) > 0


def can_attack(state: State, unit: UnitId) -> bool:
    """Whether a unit is still free to shoot or to charge, unless a spell forbids it."""
    return marks.ACTIVE.is_on(state, unit) and not is_spent(state, unit) and not engagement.foes(state, unit)


def can_shoot(state: State, unit: UnitId) -> bool:
    return can_attack(state, unit) and not troop(state, unit).body.ask(v.CANNOT_SHOOT).value


def in_sight(state: State, unit: UnitId, *, fire: bool) -> Iterator[UnitId]:
    """The enemies that it could attack, if they were not hidden. Nobody shoots into a Combat."""
    models = troop(state, unit)
    reach = (
        sequences.fire_range(models) if fire else sequences.weapon_range(models, moved=marks.MOVED.is_on(state, unit))
    )
    if not reach or not can_shoot(state, unit):
        return
    table = table_of(state)
    for enemy in table.units_within(unit, enemy_units(state, unit), reach):
        if not engagement.foes(state, enemy) and table.in_range(unit, enemy, reach, terrain.SIGHT):
            yield enemy


class Shoot(Step, frozen=True):
    unit: UnitId
    target: UnitId
    fire: bool = False

    def dice(self, state: State) -> list[Attack]:
        models = troop(state, self.unit)
        target = troop(state, self.target)
        cover = terrain.in_cover(state, self.target, self.unit)
        if self.fire:
            found = attacks.breaths(models, target, stormy=is_stormy(state))
        else:
            inches = ranges.of_a_shot(state, self.unit, self.target)
            shot = sequences.Shot(marks.MOVED.is_on(state, self.unit), is_stormy(state), cover, inches)
            band = partial(table_of(state).range_band, self.unit, self.target, sight=terrain.SIGHT)
            found = sequences.volleys(state.setup.options, models, target, shot, band)
        if not target.any_has(v.HIDES):
            return found
        return [attack.noting(why_not_hidden(target, in_cover=cover)) for attack in found]

    def forecasts(self, state: State) -> list[Forecast]:
        names = state.units[self.unit].name, state.units[self.target].name
        return [landing.forecast(*names, "shoot", troop(state, self.target), self.dice(state))]

    def run(self, play: Play) -> Steps:
        template = "{unit} breathed fire on {target}" if self.fire else "{unit} shot at {target} with {source}"
        dice = self.dice(play.state)
        marks.SHOT.set(play.state, self.unit)
        strike(play, dice, template, self.unit, self.target)
        return ()


def each_shot(state: State, unit: UnitId, *, fire: bool) -> Iterator[Shoot]:
    targets = in_sight(state, unit, fire=fire)
    return (Shoot(unit, target, fire) for target in targets if not hidden_by(state, target, unit))


def shots(state: State, unit: UnitId, *, fire: bool) -> list[Shoot]:
    return list(each_shot(state, unit, fire=fire))
