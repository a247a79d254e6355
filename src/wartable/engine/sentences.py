"""Effects as rule packs write them: `if shooting and from-over(9): to-hit +1`."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from wartable.engine.circumstances import WORDS, Circumstances, Requirement, keyword_of
from wartable.engine.rules import (
    BONUS,
    PENALTY,
    RATING,
    Condition,
    Effect,
    Hook,
    NumberedCondition,
    Operation,
    Rating,
    Rule,
    ranges_in,
)
from wartable.engine.words import capital
from wartable.errors import PackError, suggestion
from wartable.geometry.lengths import INCH, inches

LARGEST = 100
_CONDITION = re.compile(r"(not )?([\w-]+(?: [a-z][\w-]*)*)(?: ?\( ?(\d{1,3}) ?\)| (\d{1,3}))?")
_REQUIREMENT = re.compile(
    r"(not )?(enemy[ -](?:is )?(?:in|on)|in|on|is|against)(?: ?\( ?([^()]+?) ?\)|[ -](?:an? |the )?([^()]+))"
)
_SAME_GROUND = {"forest": "wood", "woods": "wood", "ruin": "ruins", "rough ground": "rough", "marsh": "swamp"}
_CHANGE = re.compile(
    r"(?P<hook>[a-z][\w -]*?[a-z])"
    r"(?: ?(?P<sign>[-+=]|at least|at most) ?(?P<value>x|-?\d{1,9}(?:\.\d{1,3})?)(?:\+|\"| ?in\b)?"
    r"(?: as (?P<tag>[\w-]+))?"
    r"| ignores (?P<ignored>[\w-]+))?"
)
_OPERATIONS: dict[str, Operation] = {
    "+": "add",
    "-": "add",
    "=": "replace",
    "at least": "at_least",
    "at most": "at_most",
}


@dataclass(frozen=True)
class Vocabulary:
    """The words that effects are written in, by name. `keywords` are by their names in lower case."""

    conditions: dict[str, Condition | NumberedCondition]
    hooks: dict[str, Hook]
    tags: frozenset[str]
    circumstances: Circumstances
    keywords: dict[str, str]

    @classmethod
    def of(
        cls, words: Sequence[Condition | NumberedCondition | Hook], rules: Sequence[Rule], circumstances: Circumstances
    ) -> "Vocabulary":
        keywords = [*circumstances.keywords, *(keyword_of(rule) for rule in rules if rule.kind == "special")]
        return cls(
            {word.name: word for word in words if isinstance(word, Condition | NumberedCondition)},
            {word.name: word for word in words if isinstance(word, Hook)},
            frozenset({BONUS, PENALTY, *(effect.tag for rule in rules for effect in rule.effects if effect.tag)}),
            circumstances,
            {keyword.casefold(): keyword for keyword in keywords},
        )

    def with_keywords(self, names: Iterable[str]) -> "Vocabulary":
        return replace(self, keywords={name.casefold(): name for name in names} | self.keywords)

    def read_conditions(self, text: str) -> tuple[Condition, ...]:
        found: list[Condition] = []
        for part in _plain(text).removeprefix("if ").split(" and "):
            match = _CONDITION.fullmatch(part.strip())
            word = match and self.conditions.get(_hyphenated(match[2]))
            if not match or not word:
                found.append(self._read_requirement(part.strip()))
                continue
            amount = match[3] or match[4]
            if isinstance(word, NumberedCondition) != bool(amount):
                example = f"{word.name}(9)" if isinstance(word, NumberedCondition) else word.name
                raise PackError(f"write the condition {part} like {example}.")
            condition = word(int(amount)) if isinstance(word, NumberedCondition) else word
            found.append(~condition if match[1] else condition)
        return tuple(found)

    def _read_requirement(self, written: str) -> Requirement:
        match = _REQUIREMENT.fullmatch(written) if self.circumstances.attack_hooks else None
        if match is None:
            raise PackError(f"there is no condition called {written}: {suggestion(written, self.conditions)}")
        word = "enemy-in" if match[2].startswith("enemy") else "in" if match[2] == "on" else match[2]
        value = match[3] or match[4]
        if WORDS[word].about == "ground":
            known = {ground: ground for ground in self.circumstances.grounds}
            value = _SAME_GROUND.get(value, value)
        else:
            known = self.keywords
        if value in known:
            return Requirement.of(word, known[value], wanted=not match[1])
        if match[4]:
            offered = [*self.conditions, *(f"{word}({each})" for each in known.values())]
            raise PackError(f"there is no condition called {written}: {suggestion(written, offered)}")
        if WORDS[word].about == "ground":
            raise PackError(f"there is no terrain called {value} to stand in: {suggestion(value, known)}")
        raise PackError(
            f"there is no keyword called {value}. A new one is a [[rule]] with keyword = true. "
            f"Otherwise: {suggestion(value, known.values())}"
        )

    def checked(self, effect: Effect) -> Effect:
        """Refuses a condition that is not known at the time when the effect's hook is read."""
        attack_hooks = self.circumstances.attack_hooks
        for condition in effect.conditions:
            if isinstance(condition, Requirement) and not condition.of_enemy:
                allowed = (*attack_hooks, *self.circumstances.own_hooks)
            elif isinstance(condition, Requirement) or ranges_in([condition]):
                allowed = attack_hooks
            else:
                continue
            if effect.hook not in allowed:
                names = ", ".join(hook.name for hook in allowed)
                raise PackError(f"{effect.hook.name} cannot depend on {condition.name}. These can: {names}.")
        return effect

    def read_effect(self, sentence: str) -> Effect:
        return self.checked(self._read_effect(sentence))

    def _read_effect(self, sentence: str) -> Effect:
        start, _, change = _plain(sentence).rpartition(":")
        conditions = self.read_conditions(start) if start else ()
        match = _CHANGE.fullmatch(_hook_first(change.strip(" .")))
        if match is None:
            raise PackError(f"“{sentence}” is not an effect. Write one like “if shooting: to-hit +1”.")
        hook = self.hooks.get(_hyphenated(match["hook"]))
        if hook is None:
            raise PackError(
                f"there is nothing called “{match['hook']}” to change: {suggestion(match['hook'], self.hooks)}"
            )
        if tag := match["ignored"]:
            if tag not in self.tags:
                raise PackError(f"no modifier is tagged {tag}: {suggestion(tag, sorted(self.tags))}")
            return Effect(conditions, "cancel", hook, tag=tag)
        if hook.is_switch != (not match["sign"]):
            example = hook.name if hook.is_switch else f"{hook.name} +1, or {hook.name} = 3"
            raise PackError(f"{hook.name} is {'only on or off' if hook.is_switch else 'a number'}: write {example}.")
        if hook.is_switch:
            return Effect(conditions, "at_least", hook, 1)
        return Effect(
            conditions,
            _OPERATIONS[match["sign"]],
            hook,
            _value(hook, match["sign"], match["value"]),
            match["tag"] or "",
        )


def _plain(text: str) -> str:
    return " ".join(text.casefold().replace("\u2212", "-").replace("\u2013", "-").split())


def _hyphenated(words: str) -> str:
    return re.sub("[ _]", "-", words)


def _hook_first(change: str) -> str:
    """Rulebooks write `+1 to hit`."""
    return re.sub(r"^([-+](?:\d+|x)) ([a-z][a-z -]*)$", r"\2 \1", change)


def _value(hook: Hook, sign: str, written: str) -> int | Rating:
    if written == "x":
        if sign == "-":
            raise PackError("X can be added or set, but not taken away.")
        return RATING
    number = float(written) * (-1 if sign == "-" else 1)
    if abs(number) > LARGEST or (not hook.is_length and not number.is_integer()):
        raise PackError(
            f"{hook.name} takes {'inches' if hook.is_length else 'a whole number'} up to {LARGEST}, not {written}."
        )
    if number < 0 and sign != "-" and not hook.is_signed:
        raise PackError(f"{hook.name} cannot be below 0.")
    return inches(number) if hook.is_length else int(number)


def phrase(hook: Hook, value: int | Rating = RATING) -> str:
    """What a change to a hook does, in words."""
    if isinstance(value, Rating):
        return re.sub(r"\{[^}]*\}", lambda field: "+X" if "+" in field[0] else "X", hook.phrase)
    return hook.phrase.format(value, inches=value / INCH)


def in_words(effect: Effect) -> str:
    """A sentence for an effect, to stand as the text of a rule whose author gave none."""
    hook = effect.hook
    when = " and ".join(condition.in_words for condition in effect.conditions)
    change = f"ignores any {effect.tag} on {hook.name}" if effect.operation == "cancel" else phrase(hook, effect.value)
    return f"When {when}: {change}." if when else f"{capital(change)}."
