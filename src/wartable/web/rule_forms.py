"""The menus of the House rules form. They are made from the vocabulary that packs are checked against."""

from collections.abc import Iterator, Sequence
from typing import Literal

from msgspec import Struct

from wartable.armies.forms import Field, entry_fields
from wartable.battles.guides import guide_of
from wartable.engine.circumstances import WORDS, place
from wartable.engine.rules import Hook, NumberedCondition
from wartable.engine.ruleset import RuleSet
from wartable.engine.sentences import phrase
from wartable.packs.drafts import Draft, Sample, as_toml, drafts_in, gallery
from wartable.web.packs import KeptPack

_LABELS = {"in": "it stands…", "enemy-in": "the enemy stands…", "is": "it has…", "against": "the enemy has…"}


class ConditionWord(Struct, omit_defaults=True):
    """It takes a number, or one of its `choices`, which have labels; or nothing.

    A `defending` one turns the effect against its bearer's attacker.
    """

    word: str
    label: str
    group: str
    meaning: str
    takes_a_number: bool = False
    defending: bool = False
    choices: dict[str, str] = {}


class HookWord(Struct):
    """It starts from its usual `operation` and `amount`. One that is only on or off has no amount."""

    word: str
    group: str
    meaning: str
    operation: Literal["add", "replace"]
    amount: int | None
    is_length: bool


class KeptRule(Struct):
    """`toml` is its text in the `pack` of that id."""

    name: str
    pack: str
    pack_name: str
    toml: str


class OwnRule(Struct):
    """A rule of the player's that the menus can change, and what it does in words."""

    draft: Draft
    pitch: str
    kept: KeptRule


class RuleForm(Struct):
    """`fields` has those of a "rule", and of a "spell" if the game has any."""

    conditions: list[ConditionWord]
    hooks: list[HookWord]
    fields: dict[str, list[Field]]
    gallery: list[Sample]
    own: list[OwnRule]


def rule_form(ruleset: RuleSet, plain: RuleSet, packs: Sequence[KeptPack]) -> RuleForm:
    """The `ruleset` is under the packs in force, and the `plain` one under none."""
    fields = {heading: entry_fields(ruleset, entry) for heading, entry in ruleset.entries.items()}
    conditions = [*_circumstances(ruleset), *_conditions(ruleset)]
    own = [rule for pack in packs if pack.in_force for rule in _own_rules(ruleset, pack)]
    return RuleForm(conditions, list(_hooks(ruleset)), fields, gallery(plain), own)


def _own_rules(ruleset: RuleSet, pack: KeptPack) -> Iterator[OwnRule]:
    for draft in drafts_in(ruleset, pack.text):
        rule = ruleset.rule(draft.name)
        yield OwnRule(draft, rule.description, KeptRule(rule.name, pack.id, pack.name, as_toml(ruleset, draft)))


def _circumstances(ruleset: RuleSet) -> Iterator[ConditionWord]:
    words = ruleset.vocabulary
    new = [rule.name for rule in ruleset.rules if rule.is_keyword]
    keywords = [*new, *words.circumstances.keywords, *sorted(words.keywords.values())]
    choices = {
        "ground": {ground: place(ground) for ground in words.circumstances.grounds},
        "keyword": {keyword: keyword for keyword in keywords},
    }
    for name, word in WORDS.items():
        if words.circumstances.attack_hooks and choices[word.about]:
            yield ConditionWord(name, _LABELS[name], "Terrain and keywords", word.meaning, choices=choices[word.about])


def _conditions(ruleset: RuleSet) -> Iterator[ConditionWord]:
    meanings = guide_of(ruleset).conditions
    for name, word in sorted(ruleset.vocabulary.conditions.items(), key=lambda item: item[1].defending):
        group = "When it is attacked" if word.defending else "When it acts"
        takes_a_number = isinstance(word, NumberedCondition)
        label = name.replace("-", " ") + ("…" if takes_a_number else "")
        yield ConditionWord(name, label, group, meanings.get(name, ""), takes_a_number, word.defending)


def _hooks(ruleset: RuleSet) -> Iterator[HookWord]:
    circumstances = ruleset.circumstances
    common = (*circumstances.attack_hooks, *circumstances.own_hooks)
    groups: dict[str, Sequence[Hook]] = {
        "The dice of an attack": circumstances.attack_hooks,
        "Morale, moving and more": circumstances.own_hooks,
        "Other": [hook for _, hook in sorted(ruleset.vocabulary.hooks.items()) if hook not in common],
    }
    for group, hooks in groups.items():
        for hook in hooks:
            is_a_roll = hook.best is min
            amount = None if hook.is_switch else 4 if is_a_roll else 1
            operation: Literal["add", "replace"] = "add" if hook.is_signed else "replace"
            yield HookWord(hook.name, group, phrase(hook), operation, amount, hook.is_length)
