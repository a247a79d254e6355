"""How packs write this game's spells."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated, ClassVar

from msgspec import Meta, structs

from wartable.engine.army import Special
from wartable.engine.pack_schema import RuleEntry, Shift, given
from wartable.engine.rules import HOUSE, Rule
from wartable.engine.ruleset import RuleSet
from wartable.engine.sentences import in_words
from wartable.errors import PackError
from wartable.rulesets.age_of_sigmar.army_list import checked_spell
from wartable.rulesets.age_of_sigmar.profiles import Spell, Value
from wartable.rulesets.age_of_sigmar.spells.grimoire import CommonSpell, describe


class SpellEntry(RuleEntry, frozen=True, kw_only=True):
    """Every wizard knows it.

    It deals `mortal_wounds`, `heals` or `moves`; or else its effects last until the caster's next hero phase.
    """

    value: Annotated[int, Meta(ge=2, le=12)] | None = None
    range: Annotated[int, Meta(ge=0, le=1000)] | None = None
    friendly: bool | None = None
    mortal_wounds: Value | None = None
    heals: bool | None = None
    moves: Shift | None = None

    field_help: ClassVar[dict[str, str]] = {key: text for key, text in Spell.field_help.items() if key != "grants"} | {
        "value": "The total that two dice must reach. Usually 6.",
        "range": "How far it reaches, in inches. Usually 18.",
    }

    def blank(self) -> Rule:
        return CommonSpell(self.name, text="", basis=HOUSE, spell=Spell(name=self.name, value=6))

    def completed(self, ruleset: RuleSet, rule: Rule) -> Sequence[Rule]:
        if not isinstance(rule, CommonSpell):
            return [rule]
        spell = rule.spell
        deeds = given(self, "mortal_wounds", "heals", "moves")
        if self.effects and (self.heals or self.moves):
            raise PackError("a spell does one thing: give it mortal_wounds, heals, moves or effects.")
        if any(deeds.values()) or rule.effects:
            spell = structs.replace(spell, mortal_wounds=None, heals=False, moves=0)
        grants = Special(rule.name, 1 if rule.rated else None) if rule.effects and not any(deeds.values()) else None
        terms = ({"friendly": True} if self.heals else {}) | given(self, "value", "range", "friendly")
        spell = checked_spell(structs.replace(spell, name=rule.name, grants=grants, **deeds, **terms))
        text = self.text or " ".join([describe(spell, "this"), *map(in_words, rule.effects if grants else ())])
        return [replace(rule, spell=spell, text=text)]
