"""A figure as the rules see it."""

from functools import lru_cache
from typing import NamedTuple, cast

from wartable.engine.modifiers import Bearer, Held, Reckoner, Reckoning
from wartable.engine.records import Figure, FigureId, Unit
from wartable.engine.rules import Hook, Reason
from wartable.engine.ruleset import RuleSet
from wartable.engine.sides import Side
from wartable.engine.state import State, per_troop
from wartable.geometry.lengths import Length, inches, millimetres
from wartable.rulesets.index_card import marks
from wartable.rulesets.index_card import vocabulary as v
from wartable.rulesets.index_card.profiles import ARMOUR_CLASS, Fighter
from wartable.toolkit import circumstances
from wartable.toolkit.lasting import lasting_on
from wartable.toolkit.lists import held
from wartable.toolkit.reasons import not_applied

RADIUS = inches(0.5)


class Kit(NamedTuple):
    """A figure's profile, and the rules that bear on it: its trait and the weather."""

    profile: Fighter
    rules: Bearer

    def situation(self, doing: v.Doing, *, raining: bool, inches: int = 0) -> v.Situation:
        return v.Situation(doing, self.profile.mounted, self.profile.type == "hero", raining, inches)


@lru_cache(maxsize=1024)
def kit_of(ruleset: RuleSet, profile: Fighter, rolled: tuple[Held, ...] = ()) -> Kit:
    weather = tuple((rule, None) for rule in ruleset.rules if rule.kind != "special" and rule.effects)
    rules = (*held(ruleset, profile.special), *rolled, *weather)
    keywords = (profile.type, "mounted") if profile.mounted else (profile.type,)
    return Kit(profile, circumstances.with_keywords(ruleset, rules, keywords))


@per_troop
def kit(state: State, figure: FigureId) -> Kit:
    rolled = tuple((state.ruleset.rule(effect.rule), None) for effect in lasting_on(state, figure))
    found = kit_of(state.ruleset, cast(Fighter, state.profile(state.figures[figure])), rolled)
    if state.ruleset.named.grounds:
        return kit_of(state.ruleset, found.profile, rolled + circumstances.ground_under(state, figure, [found.rules]))
    return found


@lru_cache(maxsize=4096)
def reckon(fighter: Kit, hook: Hook, base: int = 0, doing: v.Doing = "other", *, raining: bool) -> Reckoning:
    """A hook's value for a figure by itself. A trait that does not apply says why, but the weather does not."""
    ask = Reckoner(fighter.situation(doing, raining=raining), fighter.rules)
    value = ask(hook, base)
    traits = {rule.name for rule in fighter.rules.ratings if rule.kind == "special"}
    return Reckoning(value, tuple(reason for reason in ask.reasons if reason.applied or reason.rule in traits))


def pace(state: State, figure: FigureId) -> Reckoning:
    numbers = state.ruleset.numbers
    fighter = kit(state, figure)
    usual = numbers.horse_move if fighter.profile.mounted else numbers.foot_move
    return reckon(fighter, v.MOVE, inches(usual), raining=marks.RAIN.is_on(state))


def allowance(state: State, figure: FigureId) -> Length:
    return max(0, pace(state, figure).value)


def stands_fast(state: State, figure: FigureId) -> tuple[Reason, ...]:
    """Why a figure never leaves a melee; empty if it may."""
    found = reckon(kit(state, figure), v.STANDS_FAST, doing="melee", raining=marks.RAIN.is_on(state))
    return tuple(reason for reason in found.reasons if reason.applied)


def gives_ground(state: State, figure: FigureId) -> tuple[Reason, ...]:
    """Why a figure that would stand fast in a melee does not do so outside one."""
    return not_applied(stands_fast(state, figure), "needs a melee")


def shots(state: State, figure: FigureId) -> int:
    return marks.SHOTS.of(state, figure)


def _icon(profile: Fighter) -> str:
    if profile.mounted:
        return "horse"
    if profile.missile:
        return "bow"
    return {"hero": "crown", "character": "chevron", "grunt": "sword"}[profile.type]


def recruit(
    ruleset: RuleSet, number: FigureId, side: Side, profile: Fighter, index: int, member: int
) -> tuple[Figure, Unit]:
    """Makes one figure of a list's entry, and the unit that holds its marks. The pips on its base show its armour."""
    name = profile.name if profile.models == 1 else f"{profile.name} {member + 1}"
    icon = _icon(profile)
    radius = millimetres(profile.base / 2) if profile.base else RADIUS
    pips = ARMOUR_CLASS[profile.armour] - ARMOUR_CLASS["unarmoured"]
    starts_with = {marks.SHOTS.name: ruleset.numbers.shots} if profile.missile else {}
    if profile.leader and member == 0:
        starts_with[marks.LEADER.name] = 1
    return (
        Figure(number, name, side, number, index, member, icon, radius, profile.hits, profile.hits, pips=pips),
        Unit(number, name, side, side, (number,), 1, starts_with),
    )
