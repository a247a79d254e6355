"""How packs write this game's special rules and spells."""

from collections.abc import Sequence
from dataclasses import fields, replace
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct, structs

from wartable.engine.army import Special
from wartable.engine.pack_schema import RuleEntry, Text, given
from wartable.engine.rules import HOUSE, Rule
from wartable.engine.ruleset import RuleSet
from wartable.engine.sentences import in_words
from wartable.errors import PackError
from wartable.rulesets.age_of_fantasy.profiles import FantasyRule, Force, Inches, Spell
from wartable.rulesets.age_of_fantasy.spells.grimoire import describe
from wartable.rulesets.age_of_fantasy.spells.limits import check_spell

_DECIDED = {
    "by-choice": "As it activates, pick one for that activation.",
    "by-a-die-in-melee": "Whenever it strikes, a die picks one: the first on 1 to 3.",
    "by-a-die-when-shooting": "Whenever it shoots, a die picks one: the first on 1 to 3.",
}


def _recast(rule: Rule, **changes: Any) -> FantasyRule:
    return FantasyRule(**{field.name: getattr(rule, field.name) for field in fields(rule)} | changes)


class Power(Struct, frozen=True, kw_only=True):
    """A spell that costs nothing and needs no Caster. With `works_on` 1 there is no roll."""

    range: Inches = 12
    works_on: Annotated[int, Meta(ge=1, le=6)] = 1
    friendly: bool = False
    hits: Annotated[int, Meta(ge=0, le=100)] = 0
    special: tuple[Special, ...] = ()
    grants: Special | None = None
    marks: bool = False
    heals: bool = False
    single: bool = False
    rolls_for_sixes: bool = False
    forces: Force | None = None
    amount: Annotated[int, Meta(ge=0, le=99)] = 0
    tests_morale: bool = False
    once_a_round: bool = False


class FantasyEntry(RuleEntry, frozen=True, kw_only=True):
    """`either` is two effects, of which one is `decided` on at a time."""

    either: tuple[Text, Text] | None = None
    decided: Literal["by-choice", "by-a-die-in-melee", "by-a-die-when-shooting"] | None = None
    power: Power | None = None

    def completed(self, ruleset: RuleSet, rule: Rule) -> Sequence[Rule]:
        rule = _recast(rule, **given(self, "decided"))
        if self.power:
            rule = replace(rule, spell=Spell(rule.name, 0, **structs.asdict(self.power)))
        if rule.spell and rule.kind == "special":
            spell = structs.replace(rule.spell, name=rule.name)
            check_spell(ruleset, spell)
            rule = replace(rule, spell=spell, text=self.text or describe(spell, ruleset=ruleset))
        effects = (
            [ruleset.vocabulary.read_effect(each) for each in self.either]
            if self.either
            else [part.effects[0] for part in rule.either]
        )
        parts = tuple(
            Rule(
                f"{rule.name} {letter}",
                text=in_words(effect),
                basis=rule.basis,
                kind="part",
                effects=[effect],
                needs=rule.name,
            )
            for letter, effect in zip("AB", effects, strict=False)
        )
        text = " Or: ".join(part.text for part in parts)
        return [
            replace(rule, either=parts, text=self.text or f"{_DECIDED[rule.decided]} {text}") if parts else rule,
            *parts,
        ]


class SpellEntry(RuleEntry, frozen=True, kw_only=True):
    """Casters whose army has no spells of its own know it. It deals `hits`, or its effects are granted for one use."""

    cost: Annotated[int, Meta(ge=1, le=6)] | None = None
    range: Inches | None = None
    targets: Annotated[int, Meta(ge=1, le=6)] | None = None
    friendly: bool | None = None
    hits: Annotated[int, Meta(ge=0, le=100)] | None = None
    special: tuple[Special, ...] | None = None

    def blank(self) -> Rule:
        return FantasyRule(self.name, text="", basis=HOUSE, kind="spell", spell=Spell(self.name, 2))

    def completed(self, ruleset: RuleSet, rule: Rule) -> Sequence[Rule]:
        if not isinstance(rule, FantasyRule) or rule.spell is None:
            raise PackError(f"{rule.name} is not a spell.")
        changes = given(self, "cost", "range", "targets", "friendly", "hits", "special") | (
            {"hits": 0} if self.effects else {}
        )
        spell = structs.replace(rule.spell, name=rule.name, **changes)
        spell = structs.replace(spell, grants=Special(rule.name) if rule.effects and not spell.hits else None)
        check_spell(replace(ruleset, rules=[*ruleset.rules, rule]), spell)
        boon = f"has this for one use: {' '.join(map(in_words, rule.effects)).removesuffix('.')}"
        return [replace(rule, spell=spell, text=self.text or describe(spell, boon))]
