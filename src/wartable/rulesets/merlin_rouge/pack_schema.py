"""How packs write this game's special rules and spells."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Annotated, ClassVar, Literal

from msgspec import Meta

from wartable.engine.pack_schema import RuleEntry, Shift, given
from wartable.engine.play import Play
from wartable.engine.records import FigureId, UnitId
from wartable.engine.rules import HOUSE, Rule
from wartable.engine.ruleset import RuleSet
from wartable.engine.state import State
from wartable.geometry.lengths import inches
from wartable.rulesets.merlin_rouge import attacks
from wartable.rulesets.merlin_rouge.attacks import Attack
from wartable.rulesets.merlin_rouge.fighters import Fighter
from wartable.rulesets.merlin_rouge.profiles import Kind
from wartable.rulesets.merlin_rouge.rules.special import Upgrade
from wartable.rulesets.merlin_rouge.sequences import Options
from wartable.rulesets.merlin_rouge.spells.displacement import shift
from wartable.rulesets.merlin_rouge.spells.spell import Cast, Spell, enchant, inflict
from wartable.toolkit import healing

_Dice = Annotated[int, Meta(ge=0, le=10)]
_PriceOrDiscount = Annotated[int, Meta(ge=-100, le=10_000)]


class UpgradeEntry(RuleEntry, frozen=True, kw_only=True):
    """`price` is for each model of a unit, or for a lone figure if only those may buy it."""

    price: _PriceOrDiscount | None = None
    price_alone: _PriceOrDiscount | None = None
    only: tuple[Kind, ...] | None = None

    field_help: ClassVar[dict[str, str]] = {
        "price": "What it costs for each model of a unit. Usually 2.",
        "price_alone": "What it costs for a lone figure. Usually 5.",
    }

    def blank(self) -> Rule:
        if self.keyword and not self.effects:
            return Upgrade(self.name, text="", basis=HOUSE, prices=(0, 0))
        return Upgrade(self.name, text="", basis=HOUSE)

    def completed(self, ruleset: RuleSet, rule: Rule) -> Sequence[Rule]:
        if not isinstance(rule, Upgrade):
            return [rule]
        each, alone = rule.prices
        if self.price is not None:
            each, alone = (None, self.price) if each is None else (self.price, alone)
        prices = each, alone if self.price_alone is None else self.price_alone
        return [replace(rule, prices=prices, levels=rule.levels or (6 if rule.rated else 0), **given(self, "only"))]


def _hits(name: str, dice: tuple[int, int, int], level: int, target: Fighter, _options: Options) -> list[Attack]:
    return [attacks.hits(name, dice[level - 1], 3, target.troop)] if dice[level - 1] else []


def _happen(play: Play, cast: Cast) -> None:
    inflict(play, cast)
    spell = cast.spell
    if not play.state.units[cast.target].figures:
        return
    if spell.heals:
        healing.heal(play, cast.caster.unit, cast.target, spell.name)
    if spell.moves:
        shift(play, cast._replace(level=1), inches(spell.moves))  # at level 1, nobody goes into Combat or out of it
    if spell.effects:
        enchant(play, cast)


def _is_hurt(state: State, _caster: FigureId, unit: UnitId) -> bool:
    return healing.is_hurt(state, unit)


class SpellEntry(RuleEntry, frozen=True, kw_only=True):
    """`d3_hits` are by success level. Its effects lie on the target for the turn, with the level as X.

    It `heals` and `moves` alike at every level.
    """

    on: Literal["enemy", "friend", "any"] | None = None
    first: Annotated[int, Meta(ge=1, le=3)] | None = None
    schools: tuple[Literal["druid", "necromancer"], ...] | None = None
    d3_hits: tuple[_Dice, _Dice, _Dice] | None = None
    heals: bool | None = None
    moves: Shift | None = None

    field_help: ClassVar[dict[str, str]] = {
        "on": "Whom it is cast on. Usually an enemy.",
        "first": "The lowest level at which it works. Usually 1.",
        "schools": "Who may know it besides a Magical leader: druid, necromancer or both.",
        "d3_hits": "How many D3 of hits it deals at levels 1, 2 and 3: such as 1, 1, 2.",
        "heals": "It gives a friendly unit's worst hurt model D3 wounds back.",
        "moves": "The inches by which you may move the target, neither into Combat nor out of it.",
    }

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
        return [self._healing_or_moving(rule)]

    def _healing_or_moving(self, spell: Spell) -> Spell:
        spell = replace(spell, **given(self, "heals", "moves"))
        if not (self.heals or self.moves):
            return spell
        parts = [spell.text] if self.effects or self.d3_hits else []
        if spell.heals:
            parts.append(f"The target {healing.IN_WORDS}.")
            spell = replace(spell, on=self.on or "friend", either_side=False)
        if spell.moves:
            parts.append(f"The caster's player moves the target up to {spell.moves} in, neither into Combat nor out.")
        elif len(parts) == 1:  # it only heals
            spell = replace(spell, allows=_is_hurt, requires="a wounded friend within 16 in")
        return replace(spell, happen=_happen, text=self.text or " ".join(parts))
