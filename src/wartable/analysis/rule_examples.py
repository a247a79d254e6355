"""Shows what a draft house rule does: it looks among the bundled armies for a question whose odds the rule changes."""

import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import chain, product
from typing import Any, Literal, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from wartable.analysis.odds import ADVICE, Situation, forecast
from wartable.armies import giving
from wartable.armies.stock import stock_armies
from wartable.dice.pacing import limited
from wartable.engine.army import Army, Entry, Pack
from wartable.engine.circumstances import place
from wartable.engine.odds import Forecast
from wartable.engine.ruleset import RuleSet
from wartable.errors import WartableError
from wartable.files.decoding import one_line
from wartable.packs import Terms, drafts, ruleset_of, settled, with_packs
from wartable.packs.drafts import Draft, DraftEffect

SEARCH_SECONDS = 1.0
"""The search gives up after this long on one core."""
ARMIES = 3
NOTICEABLE = 0.0005

_TRIED = "The rule on trial"

Role = Literal["attacker", "target"]

_QUESTIONS: tuple[dict[str, Any], ...] = (
    {"attack": "strike"},
    {"attack": "shoot"},
    {"attack": "strike", "charging": True},
    {"attack": "shoot", "cover": True},
    {"attack": "shoot", "moved": True},
    {"attack": "shoot", "distance": 13},
    {"attack": "morale"},
    {"attack": "morale", "cover": True},
    {"attack": "morale", "target_lost": 4},
)
_MELEE = {"attack": "melee", "charging": True}
_VERBS = {"strike": "striking", "shoot": "shooting at", "melee": "fighting"}


class Figure(Struct, frozen=True):
    """A mean, or a chance, `without` the rule and with it. A spell has no `without`."""

    label: str
    without: float | None
    with_it: float
    is_chance: bool = False


class Example(Struct, frozen=True):
    question: str
    figures: list[Figure]


class _Unit(NamedTuple):
    """One of a bundled army's units: as it is, as the rule's bearer, and as its enemy."""

    plain: Entry
    bearer: Entry
    enemy: Entry


def examples(ruleset: RuleSet, packs: Sequence[Pack], draft: Draft) -> list[Example]:
    """What a sound draft does under the `packs` in force. One that changes no dice, such as a move, has no example."""
    pieces = [drafts.as_toml(ruleset, draft)]
    if draft.effects:
        pieces.append(drafts.as_toml(ruleset, Draft(_TRIED, effects=draft.effects)))
    tried = [*packs, drafts.as_pack(ruleset, *pieces)]
    armies = [with_packs(army, tried) for army in stock_armies(ruleset.name)[:ARMIES]]
    if not armies:
        return []
    terms = settled(armies)
    found = [_casting(terms, one_line(draft.name))] if draft.kind == "spell" else []
    found += [_difference(terms, draft.effects)] if draft.effects else []
    return [each for each in found if each]


def _ask(terms: Terms, attacker: Entry, target: Entry, question: dict[str, Any]) -> Forecast | None:
    with suppress(WartableError), limited(SEARCH_SECONDS, ADVICE):
        return forecast(terms, [attacker], target, Situation(**question))
    return None


def _casting(terms: Terms, name: str) -> Example | None:
    spell = terms.ruleset.rule(name)
    target = Entry(terms.armies[-1], max(terms.armies[-1].units, key=lambda unit: unit.models))
    for army in terms.armies:
        for caster in giving.may_have(army, spell):
            taught = giving.given(army, spell.name, [caster.name]).unit(caster.name)
            if (found := _ask(terms, taught, target, {"attack": "cast", "spell": spell.name})) and found.levels:
                figures = [Figure("It works", None, sum(found.levels[found.first_level or 1 :]), is_chance=True)]
                if not found.mean_wounds:
                    return Example(f"{caster.name} casting it, unopposed", figures)
                figures.append(Figure("Wounds dealt, on average", None, found.mean_wounds))
                return Example(f"{caster.name} casting it at {target.profile.name}, unopposed", figures)
    return None


def _difference(terms: Terms, effects: Sequence[DraftEffect]) -> Example | None:
    units = [unit for army in terms.armies for unit in _units(army, effects)]
    few = _a_fighter_and_a_shooter(terms, units)
    give_up = time.thread_time() + SEARCH_SECONDS
    for effect in effects:
        defending = terms.ruleset.vocabulary.read_effect(str(effect)).defending
        for ours, theirs, role, question in _trials(units, few, "target" if defending else "attacker"):
            question = question | _setting(effect, role, question["attack"])
            if figures := _compared(terms, ours, theirs, role, question):
                return Example(_in_words(ours, theirs, role, question), figures)
            if time.thread_time() > give_up:
                return None
    return None


def _units(army: Army, effects: Sequence[DraftEffect]) -> Iterator[_Unit]:
    """Each side is given any new keyword that the rule asks of it, which no bundled unit would have."""
    ruleset = ruleset_of(army)
    names = [unit.name for unit in army.units]

    def with_keywords(word: str) -> Army:
        found = army
        for each in (condition for effect in effects for condition in effect.conditions):
            if each.word == word and not each.negated and ruleset.has(each.value):
                rule = ruleset.rule(each.value)
                found = giving.given(found, rule.name, names) if rule.pack and not rule.rated else found
        return found

    plain = with_keywords("is")
    enemies = with_keywords("against")
    for bearer in giving.given(plain, _TRIED, names).units:
        own = replace(plain, units=tuple(bearer if unit.name == bearer.name else unit for unit in plain.units))
        yield _Unit(plain.unit(bearer.name), Entry(own, bearer), enemies.unit(bearer.name))


def _a_fighter_and_a_shooter(terms: Terms, units: Sequence[_Unit]) -> list[_Unit]:
    """Ordinary troops, where there are any."""
    found: dict[str, _Unit] = {}
    for unit in sorted(units, key=lambda unit: unit.plain.profile.models == 1):
        if (usual := _ask(terms, unit.plain, unit.plain, {})) and usual.mean_wounds:
            found.setdefault(usual.attack, unit)
        if len(found) == 2:
            break
    return [found[attack] for attack in ("strike", "shoot") if attack in found]


def _trials(
    units: Sequence[_Unit], few: Sequence[_Unit], role: Role
) -> Iterator[tuple[_Unit, _Unit, Role, dict[str, Any]]]:
    """The likeliest first: each has the bearer, its enemy, the bearer's role, and the question."""
    for question in _QUESTIONS:
        for ours, theirs in product(few, few[::-1]):
            yield ours, theirs, "target" if question["attack"] == "morale" else role, question
    for ours, theirs in zip(few[:1], few[-1:], strict=True):
        yield ours, theirs, "attacker", _MELEE
        yield ours, theirs, "target", _MELEE
    for unit in units:
        yield unit, unit, "target", {"attack": "morale"}
        for ours, theirs in chain(product(few, [unit]), product([unit], few[-1:])):
            yield from ((ours, theirs, role, question) for question in _QUESTIONS[:2])


def _setting(effect: DraftEffect, role: Role, attack: str) -> dict[str, Any]:
    """The terrain and the distance that an effect asks for."""
    roles = {"in": role, "enemy-in": "target" if role == "attacker" else "attacker"}
    setting: dict[str, Any] = {}
    for each in effect.conditions:
        if each.word in roles and not each.negated:
            setting[f"{roles[each.word]}_in"] = each.value
        elif each.word in ("from-over", "within") and attack != "morale":
            setting["distance"] = int(each.value) + ((each.word == "from-over") != each.negated)
    return setting


def _compared(terms: Terms, ours: _Unit, theirs: _Unit, role: Role, question: dict[str, Any]) -> list[Figure]:
    """The first few figures that the rule changes."""
    without, with_it = (
        _ask(terms, own, theirs.enemy, question) if role == "attacker" else _ask(terms, theirs.enemy, own, question)
        for own in (ours.plain, ours.bearer)
    )
    if not without or not with_it:
        return []
    figures = [Figure("Wounds dealt, on average", without.mean_wounds, with_it.mean_wounds)]
    labels = {outcome.key: outcome.label for outcome in (*without.outcomes, *with_it.outcomes)}
    figures += [Figure(label, without.chance(key), with_it.chance(key), True) for key, label in labels.items()]
    return [each for each in figures if abs(each.with_it - (each.without or 0)) > NOTICEABLE][:3]


def _in_words(ours: _Unit, theirs: _Unit, role: Role, question: dict[str, Any]) -> str:
    def side(its_role: str, *states: str) -> str:
        unit = ours if its_role == role else theirs
        notes = ["with the rule"] if its_role == role else []
        notes += [f"given {each}" for each in _given_keywords(unit)] if its_role != role else []
        notes += [place(ground)] if (ground := question.get(f"{its_role}_in")) else []
        notes += [state for state in states if state]
        return unit.plain.profile.name + (f" ({', '.join(notes)})" if notes else "")

    target = side("target", "in cover" if question.get("cover") else "")
    if question["attack"] == "morale":
        lost = question.get("target_lost")
        return f"A morale test for {target}" + (f", after losing {lost} wounds" if lost else "")
    attacker = side(
        "attacker", "charging" if question.get("charging") else "after a move" if question.get("moved") else ""
    )
    distance = f", from {question.get('distance', Situation().distance):g} in" if question["attack"] == "shoot" else ""
    return f"{attacker} {_VERBS[question['attack']]} {target}{distance}"


def _given_keywords(unit: _Unit) -> list[str]:
    return [special.name for special in unit.enemy.profile.special if special not in unit.plain.profile.special]
