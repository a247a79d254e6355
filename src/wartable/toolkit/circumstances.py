"""Finds the circumstances that a unit holds: the terrain that it stands in, and its keywords."""

from collections.abc import Collection, Iterable, Sequence
from functools import lru_cache

from wartable.engine.circumstances import circumstance, keyword_of, requirements
from wartable.engine.modifiers import Bearer, Held, bearer
from wartable.engine.records import ON_TABLE, UnitId
from wartable.engine.ruleset import RuleSet
from wartable.engine.state import State, per_placing
from wartable.table import table_of
from wartable.table.terrain import OfKind


def keywords(ruleset: RuleSet, models: Sequence[Bearer], by_profile: Collection[str] = ()) -> tuple[Held, ...]:
    """The keywords that most of some models have or that their profile gives them, if some rule names them."""
    given = {keyword.casefold() for keyword in by_profile}
    return tuple(
        (circumstance("keyword", keyword), None)
        for keyword in ruleset.named.keywords
        if keyword in given or 2 * sum(keyword in _keywords_of(model) for model in models) > len(models)
    )


def with_keywords(ruleset: RuleSet, rules: tuple[Held, ...], by_profile: Collection[str]) -> Bearer:
    """The rules of one model that fights by itself."""
    plain = bearer(rules)
    return bearer((*rules, *keywords(ruleset, [plain], by_profile))) if ruleset.named.keywords else plain


@lru_cache(maxsize=1024)
def _keywords_of(model: Bearer) -> frozenset[str]:
    return frozenset(keyword_of(rule).casefold() for rule in model.ratings if rule.kind == "special")


def standing_in(ground: str) -> tuple[Held, ...]:
    """The circumstance of standing in a kind of terrain, if any. The odds are told it, and ask no table."""
    return ((circumstance("ground", ground), None),) if ground else ()


def ground_under(state: State, unit: UnitId, rules: Iterable[Bearer]) -> tuple[Held, ...]:
    """The table is asked only about the terrain that the unit's own `rules` name, or that an enemy's might."""
    if state.status(unit) != ON_TABLE or state.figures[state.units[unit].figures[0]].aloft:
        return ()
    named = state.ruleset.named
    minded = named.enemy_grounds.union(*map(_own_grounds, rules))
    grounds = [ground for ground in named.grounds if ground in minded and _is_in(state, unit, ground)]
    return tuple((circumstance("ground", ground), None) for ground in grounds)


@lru_cache(maxsize=1024)
def _own_grounds(rules: Bearer) -> frozenset[str]:
    return frozenset(each.value for rule in rules.ratings for each in requirements(rule) if each.word == "in")


@per_placing
def _is_in(state: State, unit: UnitId, ground: str) -> bool:
    inside = table_of(state).standing_in(unit, (OfKind(ground),), "mostly")
    return 2 * len(inside) > len(state.units[unit].figures)
