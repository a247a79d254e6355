"""Rules that army books build from other rules' names: `Furious Aura`, `Bane in Melee`, `Enhanced Scurry Buff`."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial

from wartable.engine.army import Special
from wartable.engine.rules import RATING, SUPPLIED, Condition, Effect, Rule, always, when
from wartable.engine.ruleset import RuleSet
from wartable.engine.sentences import in_words
from wartable.errors import ArmyError
from wartable.geometry.lengths import inches
from wartable.rulesets.age_of_fantasy import vocabulary as v
from wartable.rulesets.age_of_fantasy.profiles import FantasyRule, Spell
from wartable.rulesets.age_of_fantasy.spells.grimoire import describe
from wartable.rulesets.age_of_fantasy.spells.limits import check_in_full, effects_of

_MOST_WORDS = 10

_BONUSES = {"Piercing": (v.ARMOUR_PIERCING, "1 more AP"), "Precision": (v.TO_HIT, "+1 to hit")}
_OCCASIONS: dict[str, tuple[tuple[Condition, ...], str]] = {
    "Attacks": ((v.attacking,), "when it attacks"),
    "Charge": ((v.charging,), "on the charge"),
    "Fighter": ((v.in_melee,), "in melee"),
    "Fighting": ((v.in_melee,), "in melee"),
    "Marksman": ((v.shooting, v.from_over(9)), "when it shoots from beyond 9 in"),
    "Shooter": ((v.shooting,), "when it shoots"),
    "Shooting": ((v.shooting,), "when it shoots"),
    "Warrior": ((v.far,), "in shots from beyond 9 in and charges from beyond 6 in"),
}

_OF_ONE_MODEL = (v.WOUNDS, v.JOINS_UP_TO, v.UNIQUE, v.SPLITS, v.SPAWNS, v.CASTS_TOGETHER, v.CONDUCTS, v.TOKENS_TO_LEND)
_DRAWBACKS = (v.STRIKES_LAST, v.CANNOT_MOVE, v.CANNOT_RUSH, v.CANNOT_SHOOT)
_DOUBLED = (v.MOVE, v.RANGE, v.TO_MORALE, v.PIERCING_TAKEN, v.WITHDRAWS, v.BLINKS)
_EASIER = (v.WARDS_ON, v.RALLIES_ON, v.REGENERATES_ON, v.SECOND_CHANCE_ON)
_NEXT_FACE = {
    v.EXTRA_HITS_ON_SIX: v.EXTRA_HITS_ON_FIVE,
    v.EXTRA_ATTACKS_ON_SIX: v.EXTRA_ATTACKS_ON_FIVE,
    v.REROLL_BLOCKED_SIXES: v.REROLL_BLOCKED_FIVES,
    v.WOUNDS_ON_ONE: v.WOUNDS_ON_TWO,
}


def derive(ruleset: RuleSet, name: str) -> Rule | None:
    """None if the name fits no pattern, or if the rule that it would make could not have its full effect."""
    if ruleset.numbers.derived_rules == "none" or len(name.split()) > _MOST_WORDS:
        return None
    for form, make in _FORMS.items():
        match = re.fullmatch(form.format("(.+)"), name, re.IGNORECASE)
        if match and ruleset.has(match[1]) and (base := ruleset.rule(match[1])).kind == "special":
            return make(ruleset, form.format(base.name), base)
    bonus, _, occasion = name.title().partition(" ")
    if bonus in _BONUSES and occasion in _OCCASIONS:
        hook, gain = _BONUSES[bonus]
        conditions, words = _OCCASIONS[occasion]
        return _rule(name.title(), f"It has {gain} {words}.", [when(*conditions).add(hook, 1)])
    return None


def _rule(name: str, text: str, effects: Iterable[Effect] = ()) -> FantasyRule:
    return FantasyRule(name, text=text, basis=SUPPLIED, effects=tuple(effects))


def _at_one(rule: Rule) -> list[Effect]:
    """A rule's effects at a rating of 1, since a derived name has no room for a rating."""
    return [
        replace(effect, value=inches(1) if effect.hook.is_length else 1) if effect.value is RATING else effect
        for effect in rule.effects
    ]


def _quoted(rule: Rule) -> str:
    return rule.label(1 if rule.rated else None)


def _aura(_ruleset: RuleSet, name: str, base: Rule) -> Rule | None:
    is_used_by_one = isinstance(base, FantasyRule) and (base.spell or base.ability)
    if is_used_by_one or (base.rated and not base.effects) or any(each.hook in _OF_ONE_MODEL for each in base.effects):
        return None
    aura = replace(_rule(name, f"It and its whole unit have {_quoted(base)}. {base.text}"), shared="any")
    if base.rated:  # so that it adds to a model's own rating
        return replace(aura, effects=_at_one(base), includes=base.includes)
    return replace(aura, includes=((base, None), *base.includes))


def _narrowed(condition: Condition, ruleset: RuleSet, name: str, base: Rule) -> Rule | None:
    hooks = [effect.hook for effect in base.effects]
    if not hooks or any(hook in (*ruleset.procedures, *_OF_ONE_MODEL) or hook.of == "unit" for hook in hooks):
        return None
    effects = (replace(effect, conditions=(condition, *effect.conditions)) for effect in _at_one(base))
    text = f"It has {_quoted(base)}{name.removeprefix(base.name).lower()}. {base.text}"
    family = "" if base.rated else base.family or base.name
    return replace(_rule(name, text, effects), shared=base.shared, needs=base.needs, family=family)


def _power(ruleset: RuleSet, name: str, base: Rule, *, friendly: bool = False, marks: bool = False) -> Rule | None:
    granted = Special(base.name, 1 if base.rated else None)
    spell = Spell(name, 0, 12 if friendly else 18, friendly=friendly, grants=granted, marks=marks, works_on=1)
    try:
        check_in_full(ruleset, spell)
    except ArmyError:
        return None
    return replace(_rule(name, describe(spell, ruleset=ruleset)), spell=spell)


def _debuff(ruleset: RuleSet, name: str, base: Rule) -> Rule | None:
    """Only a drawback has a Debuff. For a bonus the name would mean its opposite, which cannot be guessed."""

    def is_a_drawback(effect: Effect) -> bool:
        return effect.hook in _DRAWBACKS or (
            isinstance(effect.value, int) and effect.value < 0 and not effect.defending
        )

    return _power(ruleset, name, base) if all(map(is_a_drawback, effects_of(base))) else None


def _enhanced(ruleset: RuleSet, name: str, base: Rule) -> Rule | None:
    return _stronger(ruleset, name, base) if ruleset.numbers.derived_rules == "enhanced" else None


def _stronger(ruleset: RuleSet, name: str, base: Rule) -> Rule | None:
    """A rule that works only from afar then works at any distance. Any other gets a better number."""
    lifted = f"With {base.name}: what that does only from afar, it does at any distance."
    if isinstance(base, FantasyRule) and base.either:
        parts = [
            replace(part, name=part.name.replace(base.name, name), effects=effects, needs=part.name)
            for part in base.either
            if (effects := _lifted(part))
        ]
        rule = replace(_rule(name, lifted), includes=[(replace(p, text=lifted), None) for p in parts])
    elif effects := _lifted(base):
        rule = _rule(name, lifted, effects)
    else:
        effects = [better for effect in base.effects for better in _bettered(ruleset, effect)]
        leaps = any(effect.hook is v.LEAP_DICE for effect in effects)
        words = "It rolls two D3 for the distance." if leaps else " ".join(map(in_words, effects))
        rule = _rule(name, f"A better {base.name}, for a model that has that. {words}", effects)
    if base.rated or not (rule.effects or rule.includes):
        return None
    return replace(rule, needs=base.name, family=base.family or base.name, shared=base.shared)


def _lifted(rule: Rule) -> list[Effect]:
    found = []
    for effect in rule.effects:
        kept = tuple(each for each in effect.conditions if each is not v.far and not v.from_over.numbers_in([each]))
        if kept != effect.conditions:
            found.append(replace(effect, conditions=kept))
    return found


def _bettered(ruleset: RuleSet, effect: Effect) -> Iterator[Effect]:
    hook = effect.hook
    if not isinstance(effect.value, int) or effect.operation == "cancel":
        return
    if hook in _DOUBLED:
        yield replace(effect, value=2 * effect.value)
    elif hook in _EASIER:
        yield replace(effect, value=max(2, effect.value - 1))
    elif hook is v.LEAPS:
        yield from (replace(effect, value=effect.value + inches(3)), always.replace(v.LEAP_DICE, 2))
    elif hook in _NEXT_FACE:
        needs_distance = ruleset.numbers.derived_rules == "boosts" and hook is not v.EXTRA_ATTACKS_ON_SIX
        distance = [v.from_over(9)] if needs_distance else []
        yield replace(effect, hook=_NEXT_FACE[hook], conditions=(*effect.conditions, *distance))


_FORMS: dict[str, Callable[[RuleSet, str, Rule], Rule | None]] = {
    "{} Aura": _aura,
    "{} Buff": partial(_power, friendly=True),
    "{} Debuff": _debuff,
    "{} Mark": partial(_power, marks=True),
    "{} in Melee": partial(_narrowed, v.in_melee),
    "{} when Shooting": partial(_narrowed, v.shooting),
    "{} Boost": _stronger,
    "Enhanced {}": _enhanced,
}
"""The outermost come first: `Enhanced Scurry Aura` is an aura."""
