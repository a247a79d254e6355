"""How packs write this game's abilities and spells."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Annotated, ClassVar

from msgspec import Meta

from wartable.engine.pack_schema import Price, RuleEntry, Shift, given
from wartable.engine.rules import HOUSE, Rule
from wartable.engine.ruleset import RuleSet
from wartable.engine.words import counted
from wartable.errors import PackError
from wartable.geometry.lengths import inches
from wartable.rulesets.warlord.rules.abilities import Ability, Takers
from wartable.rulesets.warlord.spells import areas, healing
from wartable.rulesets.warlord.spells.spell import Spell, anywhere


class AbilityEntry(RuleEntry, frozen=True, kw_only=True):
    """Wings add their `percent` to the figure's price, unless they are given a `price`."""

    price: Price | None = None
    percent: Annotated[int, Meta(ge=0, le=1000)] | None = None
    takers: Takers | None = None

    field_help: ClassVar[dict[str, str]] = {
        "price": "What it costs for each figure. Usually nothing.",
        "takers": "Who may have it. Usually anyone.",
    }

    def blank(self) -> Rule:
        return Ability(self.name, text="", basis=HOUSE)

    def completed(self, ruleset: RuleSet, rule: Rule) -> Sequence[Rule]:
        if not isinstance(rule, Ability):
            return [rule]
        if self.percent is not None and (self.price is not None or not rule.doubles):
            raise PackError("only wings have a percent, and then they have no price.")
        doubles = rule.doubles and self.price is None
        return [replace(rule, doubles=doubles, **given(self, "price", "percent", "takers"))]


class SpellEntry(RuleEntry, frozen=True, kw_only=True):
    """Its `hits` fall on everyone in a circle, it `moves` them back, and its effects lie on them for the turn.

    A `friendly` one is meant for the wizard's own side. One that `heals` has no circle.
    """

    price: Price | None = None
    radius: Annotated[float, Meta(ge=1, le=12)] | None = None
    friendly: bool | None = None
    hits: Annotated[int, Meta(ge=0, le=6)] | None = None
    heals: bool | None = None
    moves: Shift | None = None

    field_help: ClassVar[dict[str, str]] = {
        "price": "What it costs a wizard. Usually 15.",
        "radius": "Of the circle that it covers, in inches. Usually 3.",
        "friendly": "It is meant for friends, though it catches everyone.",
        "hits": "The hits that each figure in the circle takes. They are saved as usual.",
        "heals": "A friend who lies senseless gets up beside the wizard.",
        "moves": "The inches that each figure in the circle runs from its nearest enemy.",
    }

    def blank(self) -> Rule:
        return Spell(self.name, text="", basis=HOUSE, useful=areas.has_foes, happen=areas.enchant)

    def completed(self, ruleset: RuleSet, rule: Rule) -> Sequence[Rule]:
        assert isinstance(rule, Spell)
        if rule.rated:
            raise PackError("a spell has no X. Write a number.")
        rule = replace(
            rule,
            radius=inches(self.radius) if self.radius else rule.radius,
            **given(self, "price", "friendly", "hits", "moves"),
        )
        if self.heals:
            return [self._healing(rule)]
        if self.effects or self.hits or self.moves:
            deeds = _deeds(rule, bool(self.effects))
            text = self.text or f"Before moving, on everyone within {rule.radius / inches(1):g} in of a point: {deeds}"
            useful = partial(areas.has_subjects, friendly=rule.friendly)
            rule = replace(
                rule, text=text, possible=anywhere, useful=useful, happen=areas.enchant, timings=("movement",)
            )
        return [rule]

    def _healing(self, spell: Spell) -> Spell:
        if self.effects or self.hits or self.moves:
            raise PackError("a spell that heals does nothing else.")
        return replace(
            spell,
            text=self.text or healing.TEXT,
            effects=(),
            possible=healing.has_a_patient,
            needs=healing.NEEDS,
            useful=anywhere,
            happen=healing.heal,
            timings=("movement",),
        )


def _deeds(spell: Spell, has_new_effects: bool) -> str:
    parts = []
    if spell.hits:
        parts.append(f"Each takes {counted(spell.hits, 'hit')}, saved as usual.")
    if spell.moves:
        parts.append(f"Each runs {spell.moves} in from its nearest enemy.")
    return " ".join([*parts, spell.text] if has_new_effects else parts)
