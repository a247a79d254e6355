"""A figure as the rules see it."""

from functools import lru_cache
from typing import NamedTuple, cast

from wartable.engine.modifiers import Bearer, Held, Reckoning, bearer, reckon
from wartable.engine.records import Figure, FigureId, Unit
from wartable.engine.rules import Hook, Reason
from wartable.engine.ruleset import RuleSet
from wartable.engine.sides import Side
from wartable.engine.state import State, per_troop
from wartable.geometry.lengths import inches, millimetres
from wartable.rulesets.warlord import marks
from wartable.rulesets.warlord import vocabulary as v
from wartable.rulesets.warlord.profiles import BaseGame, Warrior
from wartable.toolkit import circumstances
from wartable.toolkit.lasting import lasting_on
from wartable.toolkit.lists import held

_ICONS = ("star", "wings", "beast", "horse", "crown", "bow", "spear", "sword")
"""A figure shows the first of these that fits it."""


class Kit(NamedTuple):
    profile: Warrior
    rules: Bearer
    game: BaseGame

    def ask(self, hook: Hook, base: int = 0) -> Reckoning:
        return _ask(self.rules, hook, base)

    def has(self, hook: Hook) -> bool:
        return _ask(self.rules, hook, 0).value > 0

    def breath(self, hook: Hook) -> tuple[Reason, ...]:
        """Why it has a breath of one kind; empty if it has none."""
        found = reckon(hook, 0, v.BREATHING, self.rules)
        return found.reasons if found.value else ()

    @property
    def is_creature(self) -> bool:
        return self.profile.type == "creature"

    @property
    def gait(self) -> str:
        """How it moves on the ground."""
        if self.is_creature:
            return "creature"
        return "mounted" if self.has(v.MOUNTED) else "foot"

    @property
    def kind(self) -> str:
        return self.profile.kind or self.profile.name

    @property
    def worth(self) -> float:
        """The points of one figure."""
        return (self.profile.points or 0) / self.profile.models

    @property
    def defence_in_words(self) -> str:
        """For a menu of targets."""
        profile = self.profile
        return f"Armor {profile.armor}" + (f", constitution {profile.constitution}" if profile.constitution else "")


@lru_cache(maxsize=8192)
def _ask(rules: Bearer, hook: Hook, base: int) -> Reckoning:
    return reckon(hook, base, v.AT_REST, rules)


@lru_cache(maxsize=1024)
def kit_of(ruleset: RuleSet, profile: Warrior, spells: tuple[Held, ...] = ()) -> Kit:
    core = tuple(
        (rule, None) for rule in ruleset.rules if rule.kind == "core" and rule.shared == "any" and rule.effects
    )
    rules = (*held(ruleset, profile.special), *spells, *core)
    keywords = (profile.type, "mounted") if _ask(bearer(rules), v.MOUNTED, 0).value else (profile.type,)
    return Kit(profile, circumstances.with_keywords(ruleset, rules, keywords), ruleset.numbers)


@per_troop
def kit(state: State, figure: FigureId) -> Kit:
    spells = tuple((state.ruleset.rule(effect.rule), None) for effect in lasting_on(state, figure))
    found = kit_of(state.ruleset, cast(Warrior, state.profile(state.figures[figure])), spells)
    if state.ruleset.named.grounds:
        return kit_of(state.ruleset, found.profile, spells + circumstances.ground_under(state, figure, [found.rules]))
    return found


def is_routed(state: State, figure: FigureId) -> bool:
    return marks.ROUTED.of(state, figure) > 0


def can_act(state: State, figure: FigureId) -> bool:
    """A figure cannot act if it is routed, if its spell has failed, or if it has just risen."""
    return not is_routed(state, figure) and not marks.SPENT.is_on(state, figure)


def worth(state: State, figure: FigureId) -> float:
    return kit(state, figure).worth


def recruit(number: FigureId, side: Side, fighter: Kit, index: int, member: int) -> tuple[Figure, Unit]:
    """Model `member` of a profile. Its pips show its armor."""
    profile = fighter.profile
    name = profile.name if profile.models == 1 else f"{profile.name} {member + 1}"
    claims = {
        "sword",
        {"creature": "beast", "hero": "crown"}.get(profile.type),
        *(rule.icon for rule, _ in fighter.rules.held),
    }
    icon = next(icon for icon in _ICONS if icon in claims)
    usual = {
        "creature": fighter.game.creature_base,
        "mounted": fighter.game.mounted_base,
        "foot": fighter.game.figure_base,
    }[fighter.gait]
    radius = (millimetres(profile.base) if profile.base else inches(usual)) // 2
    figure = Figure(
        number,
        name,
        side,
        number,
        index,
        member,
        icon,
        radius,
        1,
        1,
        pips=profile.armor - 1,
        facing=270 if side == "red" else 90,
    )
    return figure, Unit(number, name, side, side, (number,), 1, {marks.LEADER.name: 1} if fighter.has(v.LEADS) else {})
