"""A unit as the rules see it: its rank and file, and the leader who may be with them. Nothing here needs a table."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple, cast

from wartable.dice.losses import Track
from wartable.engine.modifiers import Bearer, Held, Reckoning, reckon
from wartable.engine.records import FigureId, UnitId
from wartable.engine.rules import Hook, Reason
from wartable.engine.ruleset import RuleSet
from wartable.engine.state import State, per_troop
from wartable.rulesets.merlin_rouge import vocabulary as v
from wartable.rulesets.merlin_rouge.profiles import BaseGame, Company
from wartable.toolkit import circumstances
from wartable.toolkit.lasting import lasting_on
from wartable.toolkit.lists import held
from wartable.toolkit.reasons import not_applied


class Kit(NamedTuple):
    """One model of an entry, with the spells that are on its unit."""

    profile: Company
    rules: Bearer
    game: BaseGame

    def ask(self, hook: Hook, base: int = 0) -> Reckoning:
        return _ask(self.rules, hook, base)

    @property
    def wounds(self) -> int:
        return max(1, self.ask(v.WOUNDS, self.profile.troop.wounds).value + self.ask(v.EXTRA_WOUNDS).value)


@lru_cache(maxsize=8192)
def _ask(rules: Bearer, hook: Hook, base: int) -> Reckoning:
    return reckon(hook, base, v.AT_REST, rules)


@lru_cache(maxsize=2048)
def kit_of(ruleset: RuleSet, profile: Company, spells: tuple[Held, ...] = ()) -> Kit:
    # Storm is weather, so it is on everyone, and its own condition says when it blows.
    ambient = tuple(
        (rule, None) for rule in ruleset.rules if rule.effects and (rule.kind == "core" or rule.shared == "any")
    )
    rules = (*held(ruleset, profile.special), *spells, *ambient)
    keywords = (profile.troop.kind, "cavalry") if profile.troop.is_cavalry else (profile.troop.kind,)
    return Kit(profile, circumstances.with_keywords(ruleset, rules, keywords), ruleset.numbers)


class Troop(NamedTuple):
    """Each kind of model and how many there are, the leader first; and their wounds, in order of loss."""

    groups: tuple[tuple[Kit, int], ...]
    track: Track

    @property
    def body(self) -> Kit:
        """The rank and file, or a lone figure."""
        return self.groups[-1][0]

    @property
    def head(self) -> Kit:
        """The leader if there is one, and otherwise the `body`."""
        return self.groups[0][0]

    @property
    def models(self) -> int:
        return sum(count for _, count in self.groups)

    def after(self, lost: int) -> "Troop":
        """The rank and file fall first."""
        kits = [kit for kit, count in self.groups for _ in range(count)]
        left = self.track.left(lost, reversed(range(len(kits))))
        return troop_of([kits[index] for index in left], list(left.values()))

    def any_has(self, hook: Hook) -> tuple[Reason, ...]:
        return tuple(dict.fromkeys(reason for kit, _ in self.groups for reason in kit.ask(hook).reasons))

    def all_have(self, hook: Hook) -> tuple[Reason, ...]:
        return self.any_has(hook) if all(kit.ask(hook).value for kit, _ in self.groups) else ()

    def only_some_have(self, hook: Hook) -> tuple[Reason, ...]:
        """Why a rule that every model needs does not apply."""
        return () if self.all_have(hook) else not_applied(self.any_has(hook), "needs both leader and unit to have it")

    def only_leader_has(self, hook: Hook) -> tuple[Reason, ...]:
        """Why a rule that goes by the rank and file does not apply."""
        if self.body.ask(hook).value:
            return ()
        return not_applied(self.any_has(hook), "needs the rank and file to have it")


def troop_of(kits: Sequence[Kit], wounds: Sequence[int]) -> Troop:
    return Troop(tuple((kit, kits.count(kit)) for kit in dict.fromkeys(kits)), Track.of(reversed(wounds)))


def kit(state: State, figure: FigureId) -> Kit:
    record = state.figures[figure]
    spells = tuple((state.ruleset.rule(effect.rule), effect.rating) for effect in lasting_on(state, record.unit))
    found = kit_of(state.ruleset, cast(Company, state.profile(record)), spells)
    if state.ruleset.named.grounds:
        ground = circumstances.ground_under(state, record.unit, [found.rules])
        return kit_of(state.ruleset, found.profile, spells + ground)
    return found


@per_troop
def troop(state: State, unit: UnitId) -> Troop:
    return some_of(state, state.units[unit].figures)


def some_of(state: State, members: Sequence[FigureId]) -> Troop:
    """Takes figures of one unit in the reverse of the order that they fall in: the leader first, the wounded last."""
    figures = [state.figures[figure] for figure in members]
    leading = figures[0].profile
    figures.sort(key=lambda figure: (figure.profile != leading, -figure.wounds))
    kits = {figure.profile: kit(state, figure.id) for figure in (figures[0], figures[-1])}
    return troop_of([kits[figure.profile] for figure in figures], [figure.wounds for figure in figures])


def attached_leader(state: State, unit: UnitId) -> FigureId | None:
    return state.units[unit].figures[0] if len(troop(state, unit).groups) > 1 else None
