"""Makes rules from a pack's `[[rule]]` and `[[spell]]` tables."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from wartable.engine.pack_schema import RuleEntry
from wartable.engine.rules import HOUSE, RATING, Effect, Rule, Sharing
from wartable.engine.ruleset import RuleSet
from wartable.engine.sentences import Vocabulary, in_words
from wartable.errors import ArmyError, PackError, suggestion
from wartable.files.fields import FieldError, Place
from wartable.toolkit.lists import at_commas, parse_special

Rules = dict[str, Rule]
"""By name in lower case."""

_WHO_NEEDS_IT = {"all": "Every model needs it.", "most": "Most models need it."}
_A_KEYWORD = "A keyword. It does nothing by itself, but other rules can name it."


def made(ruleset: RuleSet, words: Vocabulary, rules: Rules, entry: RuleEntry, place: Place) -> Sequence[Rule]:
    """The entry's rule, and any that it brings along."""

    def known(key: str, name: str) -> Rule:
        if name.casefold() not in rules:
            raise FieldError(
                (*place, key), f"there is no rule called {name}: {suggestion(name, (r.name for r in rules.values()))}"
            )
        return rules[name.casefold()]

    earlier = rules.get(entry.name.casefold())
    if earlier is None and not _is_a_name(entry.name):
        raise FieldError(
            (*place, "name"), "a new rule's name has no brackets or commas. For a rating, use X in an effect."
        )
    rule = earlier or entry.blank()
    if earlier and (earlier.kind == "spell") != (entry.blank().kind == "spell"):
        heading = "spell" if earlier.kind == "spell" else "rule"
        raise FieldError(
            (*place, "name"), f"{earlier.name} is there already. To change it, write it under [[{heading}]]."
        )
    if entry.like:
        rule = _like(known("like", entry.like), rule, entry, place)
    rule = replace(rule, text=rule.whole_text, clauses=())  # all of it takes the pack's basis
    if entry.effects is not None:
        effects = tuple(_effects(words, entry.effects, (*place, "effects")))
        shared: Sharing = "all" if any(effect.defending or effect.hook.of == "unit" for effect in effects) else "bearer"
        rated = any(effect.value is RATING for effect in effects) or (rule.rated and bool(rule.triggers or earlier))
        rule = replace(
            rule, effects=effects, rated=rated, text="", shared=rule.shared if earlier or entry.like else shared
        )
    if entry.only_if:
        rule = _narrowed(words, rule, entry.only_if, (*place, "only_if"))
    if entry.includes is not None:
        named = [parse_special(part) for written in entry.includes for part in at_commas(written)]
        rule = replace(rule, includes=_included([(known("includes", s.name), s.rating) for s in named], place))
    if entry.keyword is not None:
        rule = replace(rule, is_keyword=entry.keyword)
    if entry.boosts:
        boosted = known("boosts", entry.boosts)
        rule = replace(rule, needs=boosted.name, family=boosted.family or boosted.name, shared=boosted.shared)
    if (rule.shared, entry.shared) == ("all", "most"):
        rule = replace(rule, text=rule.text.replace(_WHO_NEEDS_IT["all"], _WHO_NEEDS_IT["most"]))
    rule = replace(
        rule, shared=entry.shared or rule.shared, single=rule.single if entry.single is None else entry.single
    )
    rule = replace(rule, text=entry.text or rule.text or _worded(rule), basis=entry.basis or HOUSE)
    try:
        found = entry.completed(ruleset, rule)
    except (PackError, ArmyError) as error:
        raise FieldError(place, str(error)) from None
    if not found[0].text:
        raise FieldError(place, 'it does nothing. Give it effects, such as effects = ["to-hit +1"].')
    return found


def _is_a_name(name: str) -> bool:
    return not set(name) & set("(),") and parse_special(name).name == name


def _like(model: Rule, rule: Rule, entry: RuleEntry, place: Place) -> Rule:
    if model.kind != rule.kind:
        raise FieldError((*place, "like"), f"{model.name} is a {model.kind} rule, so {entry.name} cannot be like it.")
    if model.triggers:
        raise FieldError(
            (*place, "like"), f'{model.name} is a procedure, and cannot be copied. Write includes = ["{model.name}"].'
        )
    return replace(model, name=rule.name, variant=None, family=model.family or model.name if entry.only_if else "")


def _effects(words: Vocabulary, sentences: Sequence[str], place: Place) -> Iterator[Effect]:
    for sentence in sentences:
        try:
            yield words.read_effect(sentence)
        except PackError as error:
            raise FieldError(place, str(error)) from None


def _narrowed(words: Vocabulary, rule: Rule, written: str, place: Place) -> Rule:
    try:
        conditions = words.read_conditions(written)
        effects = [words.checked(replace(each, conditions=(*conditions, *each.conditions))) for each in rule.effects]
    except PackError as error:
        raise FieldError(place, str(error)) from None
    when = " and ".join(condition.in_words for condition in conditions)
    return replace(rule, effects=effects, text=rule.text and f"Only when {when}: {rule.text[0].lower()}{rule.text[1:]}")


def _included(held: Sequence[tuple[Rule, int | None]], place: Place) -> tuple[tuple[Rule, int | None], ...]:
    for rule, rating in held:
        if rule.rated != (rating is not None):
            raise FieldError((*place, "includes"), f"write it like {rule.label(1 if rule.rated else None)}.")
    return (*held, *(deeper for rule, _ in held for deeper in rule.includes))


def _worded(rule: Rule) -> str:
    whom = "It and its whole unit have" if rule.shared == "any" else "It has"
    included = [f"{whom} {each.label(rating)}. {each.text}" for each, rating in rule.includes]
    parts = [*included, *map(in_words, rule.effects)]
    if rule.shared in _WHO_NEEDS_IT and rule.effects:
        return " ".join([*parts, _WHO_NEEDS_IT[rule.shared]])
    return " ".join(parts) or (_A_KEYWORD if rule.is_keyword else "")


def relinked(rules: Mapping[str, Rule]) -> list[Rule]:
    """The rules, with each one's `includes` pointing to the latest version of what it includes."""
    return [
        replace(rule, includes=[(rules[each.name.casefold()], rating) for each, rating in rule.includes])
        if rule.includes
        else rule
        for rule in rules.values()
    ]
