"""Which models can attack which units, and with what dice. Shooting and melee declare their targets alike."""

from collections import Counter
from collections.abc import Collection, Sequence
from functools import partial
from typing import NamedTuple

from wartable.engine.odds import Forecast
from wartable.engine.play import Play
from wartable.engine.prompts import Choice, Choose
from wartable.engine.records import UnitId
from wartable.engine.state import State
from wartable.geometry import measure
from wartable.geometry.lengths import closer_than, in_inches, inches, within
from wartable.rulesets.age_of_sigmar import attacks, engagement, nerve, terrain
from wartable.rulesets.age_of_sigmar import vocabulary as v
from wartable.rulesets.age_of_sigmar.attacks import Attack
from wartable.rulesets.age_of_sigmar.profiles import Weapon
from wartable.rulesets.age_of_sigmar.rules import house
from wartable.rulesets.age_of_sigmar.troops import Arm, troop
from wartable.toolkit.verdicts import with_test

Carriers = tuple[tuple[int, Arm], ...]
"""Models, by their place in the unit, each with a weapon."""


class Aim(NamedTuple):
    unit: UnitId
    target: UnitId
    carriers: Carriers

    @property
    def is_shot(self) -> bool:
        return self.carriers[0][1].weapon.missile

    def attacks(self, state: State) -> list[Attack]:
        arms = tuple(Counter(arm for _, arm in self.carriers).items())
        now = situation(state, self.unit, self.target, shot=self.is_shot)
        return attacks.weapon_attacks(arms, troop(state, self.target), now, state.setup.options)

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


def declare(play: Play, possible: Sequence[Aim]) -> list[Aim]:
    """A target for each weapon, and then for those of its carriers who cannot reach that one."""
    declared: list[Aim] = []
    for weapon in dict.fromkeys(arm.weapon for aim in possible for _, arm in aim.carriers):
        busy: set[int] = set()
        while options := _options(possible, weapon, busy):
            chosen = play.choose(_target_choice(play.state, weapon, options, again=bool(busy)))
            if chosen is None:
                break
            declared.append(chosen)
            busy |= {index for index, _ in chosen.carriers}
    return declared


def _options(possible: Sequence[Aim], weapon: Weapon, busy: Collection[int]) -> list[Aim]:
    narrowed = (
        aim._replace(carriers=tuple((i, arm) for i, arm in aim.carriers if arm.weapon == weapon and i not in busy))
        for aim in possible
    )
    return [aim for aim in narrowed if aim.carriers]


def _target_choice(state: State, weapon: Weapon, options: Sequence[Aim], *, again: bool) -> Choose[Aim | None]:
    record, choices = state.units[options[0].unit], list[Choice[Aim | None]]()
    for aim in options:
        name, note = (
            state.units[aim.target].name,
            f"{len(aim.carriers)} reach, at {in_inches(state.gaps(record.id)[aim.target])}",
        )
        label = f"Shoot {name}" if weapon.missile else f"Strike {name}"
        choices.append(Choice(f"unit-{aim.target}", label, aim, note, aim.target, partial(aim.forecasts, state)))
    if weapon.missile:
        choices.append(Choice("none", "Hold fire", None))
    title = f"{record.name}: a target for {'the other ' * again}{weapon.name}"
    return Choose(side=record.controller, topic="target", title=title, unit=record.id, choices=choices)
