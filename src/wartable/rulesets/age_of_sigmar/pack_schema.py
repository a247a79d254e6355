"""How packs write this game's spells."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated

from msgspec import Meta, structs

from wartable.engine.army import Special
from wartable.engine.pack_schema import RuleEntry, given
from wartable.engine.rules import HOUSE, Rule
from wartable.engine.ruleset import RuleSet
from wartable.engine.sentences import in_words
from wartable.rulesets.age_of_sigmar.army_list import checked_spell
from wartable.rulesets.age_of_sigmar.profiles import Spell, Value
from wartable.rulesets.age_of_sigmar.spells.grimoire import CommonSpell, describe


class SpellEntry(RuleEntry, frozen=True, kw_only=True):
    """Every wizard knows it. It deals `mortal_wounds`, or its effects last until the caster's next hero phase."""

    value: Annotated[int, Meta(ge=2, le=12)] | None = None
    range: Annotated[int, Meta(ge=0, le=1000)] | None = None
    friendly: bool | None = None
    mortal_wounds: Value | None = None

    def blank(self) -> Rule:
        return CommonSpell(self.name, text="", basis=HOUSE, spell=Spell(name=self.name, value=6))

    def completed(self, ruleset: RuleSet, rule: Rule) -> Sequence[Rule]:
        if not isinstance(rule, CommonSpell):
            return [rule]
        grants = Special(rule.name, 1 if rule.rated else None) if rule.effects and not self.mortal_wounds else None
        spell = structs.replace(rule.spell, name=rule.name, grants=grants, **given(self, "value", "range", "friendly"))
        spell = checked_spell(
            structs.replace(spell, mortal_wounds=None if grants else self.mortal_wounds or spell.mortal_wounds)
        )
        text = self.text or " ".join([describe(spell, "this"), *map(in_words, rule.effects if grants else ())])
        return [replace(rule, spell=spell, text=text)]
