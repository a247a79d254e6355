"""How packs write this game's special rules and spells."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Annotated, Literal

from msgspec import Meta

from wartable.engine.pack_schema import Price, RuleEntry, given
from wartable.engine.play import Play
from wartable.engine.rules import HOUSE, Rule
from wartable.engine.ruleset import RuleSet
from wartable.rulesets.merlin_rouge import attacks
from wartable.rulesets.merlin_rouge.attacks import Attack
from wartable.rulesets.merlin_rouge.fighters import Fighter
from wartable.rulesets.merlin_rouge.profiles import Kind
from wartable.rulesets.merlin_rouge.rules.special import Upgrade
from wartable.rulesets.merlin_rouge.sequences import Options
from wartable.rulesets.merlin_rouge.spells.spell import Cast, Spell, enchant, inflict

_Dice = Annotated[int, Meta(ge=0, le=10)]


class UpgradeEntry(RuleEntry, frozen=True, kw_only=True):
    """`price` is for each model of a unit, or for a lone figure if only those may buy it."""

    price: Price | None = None
    price_alone: Price | None = None
    only: tuple[Kind, ...] | None = None

    def blank(self) -> Rule:
        return Upgrade(self.name, text="", basis=HOUSE)

    def completed(self, ruleset: RuleSet, rule: Rule) -> Sequence[Rule]:
        if not isinstance(rule, Upgrade):
            return [rule]
        each, alone = rule.prices
        if self.price is not None:
            each, alone = (None, self.price) if each is None else (self.price, alone)
        prices = each, alone if self.price_alone is None else self.price_alone
        return [replace(rule, prices=prices, levels=rule.levels or 6 * rule.rated, **given(self, "only"))]


def _hits(name: str, dice: tuple[int, int, int], level: int, target: Fighter, _options: Options) -> list[Attack]:
    return [attacks.hits(name, dice[level - 1], 3, target.troop)] if dice[level - 1] else []


def _happen(play: Play, cast: Cast) -> None:
    inflict(play, cast)
    if cast.spell.effects and play.state.units[cast.target].figures:
        enchant(play, cast)


class SpellEntry(RuleEntry, frozen=True, kw_only=True):
    """`d3_hits` are by success level. Its effects lie on the target for the turn, with the level as X."""

    on: Literal["enemy", "friend", "any"] | None = None
    first: Annotated[int, Meta(ge=1, le=3)] | None = None
    schools: tuple[Literal["druid", "necromancer"], ...] | None = None
    d3_hits: tuple[_Dice, _Dice, _Dice] | None = None

    def blank(self) -> Rule:
        return Spell(self.name, text="", basis=HOUSE, happen=_happen)

    def completed(self, ruleset: RuleSet, rule: Rule) -> Sequence[Rule]:
        assert isinstance(rule, Spell)
        rule = replace(rule, rated=False, **given(self, "on", "first"))
        if self.on is not None:
            rule = replace(rule, either_side=False)
        if self.schools is not None:
            rule = replace(rule, schools=tuple(school.title() for school in self.schools))
        if self.effects:
            rule = replace(rule, happen=_happen)
        if self.d3_hits:
            hits = f"By level: {', '.join(f'{dice}D3' if dice else 'no' for dice in self.d3_hits)} hits."
            text = self.text or (f"{hits} {rule.text}" if self.effects else hits)
            rule = replace(rule, harm=partial(_hits, rule.name, self.d3_hits), happen=_happen, text=text)
        return [rule]
