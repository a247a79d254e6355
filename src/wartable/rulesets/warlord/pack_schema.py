"""How packs write this game's abilities and spells."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Annotated

from msgspec import Meta

from wartable.engine.pack_schema import Price, RuleEntry, given
from wartable.engine.rules import HOUSE, Rule
from wartable.engine.ruleset import RuleSet
from wartable.errors import PackError
from wartable.geometry.lengths import inches
from wartable.rulesets.warlord.rules.abilities import Ability, Takers
from wartable.rulesets.warlord.spells import areas
from wartable.rulesets.warlord.spells.spell import Spell, anywhere


class AbilityEntry(RuleEntry, frozen=True, kw_only=True):
    price: Price | None = None
    takers: Takers | None = None

    def blank(self) -> Rule:
        return Ability(self.name, text="", basis=HOUSE)

    def completed(self, ruleset: RuleSet, rule: Rule) -> Sequence[Rule]:
        if not isinstance(rule, Ability):
            return [rule]
        return [replace(rule, doubles=rule.doubles and self.price is None, **given(self, "price", "takers"))]


class SpellEntry(RuleEntry, frozen=True, kw_only=True):
    """Its effects lie for the turn on everyone in a circle. A `friendly` one is meant for the wizard's own side."""

    price: Price | None = None
    radius: Annotated[float, Meta(ge=1, le=12)] | None = None
    friendly: bool | None = None

    def blank(self) -> Rule:
        return Spell(self.name, text="", basis=HOUSE, useful=areas.has_foes, happen=areas.enchant)

    def completed(self, ruleset: RuleSet, rule: Rule) -> Sequence[Rule]:
        assert isinstance(rule, Spell)
        if rule.rated:
            raise PackError("a spell has no X. Write a number.")
        rule = replace(
            rule, radius=inches(self.radius) if self.radius else rule.radius, **given(self, "price", "friendly")
        )
        if self.effects:
            text = (
                self.text or f"Before moving, on everyone within {rule.radius / inches(1):g} in of a point: {rule.text}"
            )
            useful = partial(areas.has_subjects, friendly=rule.friendly)
            rule = replace(
                rule, text=text, possible=anywhere, useful=useful, happen=areas.enchant, timings=("movement",)
            )
        return [rule]
