"""A figure as the rules see it."""

from functools import lru_cache
from typing import NamedTuple, cast

from wartable.engine.modifiers import Bearer, Held, Reckoner, Reckoning, bearer
from wartable.engine.records import Figure, FigureId, Unit
from wartable.engine.rules import Hook, Reason
from wartable.engine.ruleset import RuleSet
from wartable.engine.sides import Side, other
from wartable.engine.state import State, per_unit
from wartable.geometry.lengths import Length, inches, millimetres
from wartable.rulesets.index_card import marks
from wartable.rulesets.index_card import vocabulary as v
from wartable.rulesets.index_card.profiles import ARMOUR_CLASS, Fighter
from wartable.toolkit.lasting import lasting_on
from wartable.toolkit.lists import held
from wartable.toolkit.singles import side_of, standing

RADIUS = inches(0.5)


class Kit(NamedTuple):
    profile: Fighter
    rules: Bearer

    def situation(self, *, shooting: bool = False, raining: bool = False) -> v.Situation:
        return v.Situation(shooting, self.profile.mounted, self.profile.type == "hero", raining)

    def ask(self, hook: Hook, base: int = 0, *, raining: bool = False) -> Reckoning:
        """A trait that does not apply says why. Weather that misses a figure is not worth a word."""
        ask = Reckoner(self.situation(raining=raining), self.rules)
        value = ask(hook, base)
        traits = {rule.name for rule in self.rules.ratings if rule.kind == "special"}
        return Reckoning(value, tuple(reason for reason in ask.reasons if reason.applied or reason.rule in traits))


@lru_cache(maxsize=1024)
def kit_of(ruleset: RuleSet, profile: Fighter, rolled: tuple[Held, ...] = ()) -> Kit:
    weather = tuple((rule, None) for rule in ruleset.rules if rule.kind != "special" and rule.effects)
    return Kit(profile, bearer((*held(ruleset, profile.special), *rolled, *weather)))


@per_unit
def kit(state: State, figure: FigureId) -> Kit:
    rolled = tuple((state.ruleset.rule(effect.rule), None) for effect in lasting_on(state, figure))
    return kit_of(state.ruleset, cast(Fighter, state.profile(state.figures[figure])), rolled)


@lru_cache(maxsize=4096)
def reckon(fighter: Kit, hook: Hook, base: int, raining: bool) -> Reckoning:
    return fighter.ask(hook, base, raining=raining)


def own(state: State, figure: FigureId, hook: Hook, base: int = 0) -> Reckoning:
    """A hook's value for a figure by itself, in today's weather."""
    return reckon(kit(state, figure), hook, base, marks.RAIN.is_on(state))


def pace(state: State, figure: FigureId) -> Reckoning:
    numbers = state.ruleset.numbers
    mounted = kit(state, figure).profile.mounted
    return own(state, figure, v.MOVE, inches(numbers.horse_move if mounted else numbers.foot_move))


def allowance(state: State, figure: FigureId) -> Length:
    return max(0, pace(state, figure).value)


def enemies(state: State, figure: FigureId) -> list[FigureId]:
    return standing(state, other(side_of(state, figure)))


def stands_fast(state: State, figure: FigureId) -> tuple[Reason, ...]:
    """Why a figure never leaves a melee; empty if it may."""
    return tuple(reason for reason in own(state, figure, v.STANDS_FAST).reasons if reason.applied)


def gives_ground(state: State, figure: FigureId) -> list[Reason]:
    """Why a figure that would stand fast in a melee does not do so outside one."""
    return [Reason(each.rule, each.label, "needs a melee", applied=False) for each in stands_fast(state, figure)]


def shots(state: State, figure: FigureId) -> int:
    return marks.SHOTS.of(state, figure)


def recruit(
    ruleset: RuleSet, number: FigureId, side: Side, profile: Fighter, index: int, member: int
) -> tuple[Figure, Unit]:
    """Model `member` of a profile. Its pips show its armour."""
    name = profile.name if profile.models == 1 else f"{profile.name} {member + 1}"
    rank = {"hero": "crown", "character": "chevron", "grunt": "sword"}[profile.type]
    icon = "horse" if profile.mounted else "bow" if profile.missile else rank
    radius = millimetres(profile.base / 2) if profile.base else RADIUS
    pips = ARMOUR_CLASS[profile.armour] - ARMOUR_CLASS["unarmoured"]
    starts_with = {marks.SHOTS.name: ruleset.numbers.shots} if profile.missile else {}
    if profile.leader and member == 0:
        starts_with[marks.LEADER.name] = 1
    return (
        Figure(number, name, side, number, index, member, icon, radius, profile.hits, profile.hits, pips=pips),
        Unit(number, name, side, side, (number,), 1, starts_with),
    )
