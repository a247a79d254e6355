"""How packs write this game's special rules and spells."""

from collections.abc import Sequence
from dataclasses import fields, replace
from typing import Annotated, Any, ClassVar, Literal

from msgspec import Meta, Struct, structs

from wartable.engine.army import Special
from wartable.engine.pack_schema import RuleEntry, Shift, Text, given
from wartable.engine.rules import HOUSE, RATING, Effect, Rule
from wartable.engine.ruleset import RuleSet
from wartable.engine.sentences import in_words
from wartable.errors import PackError
from wartable.rulesets.age_of_fantasy import alternatives, patterns
from wartable.rulesets.age_of_fantasy import vocabulary as v
from wartable.rulesets.age_of_fantasy.profiles import Ability, FantasyRule, Force, Inches, Spell, Weapon
from wartable.rulesets.age_of_fantasy.rules import abilities, gains
from wartable.rulesets.age_of_fantasy.spells.grimoire import describe
from wartable.rulesets.age_of_fantasy.spells.limits import check_spell

_DECIDED = {
    "by-choice": "As it activates, pick one for that activation.",
    "by-a-die-in-melee": "Whenever it strikes, a die picks one: the first on 1 to 3.",
    "by-a-die-when-shooting": "Whenever it shoots, a die picks one: the first on 1 to 3.",
    "by-a-die": "Whenever it attacks, a die picks one: the first on 1 to 3.",
    "by-a-gamble": "As it activates, it may let a die pick one for the round: the first on a 1.",
    "by-a-lasting-choice": "As it deploys or activates, pick one until it next activates.",
}
_GAINED = {
    "by-kills": "For each unit that it destroys, up to two.",
    "by-rounds": "For every two rounds that it begins on the table and not Shaken, up to four.",
    "by-wounds-ignored": "X is the number of wounds that it has ignored.",
    "by-blinking": "For the rest of an activation in which it is placed.",
    "near-terrain": "While most of its models are within 1 in of terrain.",
    "once": "Once in a battle, at will.",
}


def _recast(rule: Rule, **changes: Any) -> FantasyRule:
    return FantasyRule(**{field.name: getattr(rule, field.name) for field in fields(rule)} | changes)


def _pick_in_words(effect: Effect) -> str:
    """As a choice, "-1 to block" would read as the chooser's own loss."""
    words = in_words(effect)
    if effect.hook is v.ARMOUR_PIERCING and effect.operation == "add" and not effect.defending:
        return words.replace(effect.hook.phrase.format(effect.value), f"{effect.value} more AP")
    return words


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
    """`either` is two effects, of which one is `decided` on at a time. `gains` are effects that are `gained` in play.

    A rule is `rated` if its `ability` or its `weapon` takes an X. One that is `derived` is made from its name.
    """

    either: tuple[Text, Text] | None = None
    decided: (
        Literal[
            "by-choice", "by-a-lasting-choice", "by-a-die", "by-a-die-in-melee", "by-a-die-when-shooting", "by-a-gamble"
        ]
        | None
    ) = None
    gains: Annotated[tuple[Text, ...], Meta(min_length=1)] | None = None
    gained: Literal["by-kills", "by-rounds", "by-wounds-ignored", "by-blinking", "near-terrain", "once"] | None = None
    power: Power | None = None
    ability: Ability | None = None
    weapon: Weapon | None = None
    rated: bool | None = None
    derived: bool = False

    def completed(self, ruleset: RuleSet, rule: Rule) -> Sequence[Rule]:
        if self.derived:
            return self._derived(ruleset)
        rule = _recast(rule, **given(self, "decided", "gained", "ability", "weapon", "rated"))
        if self.rated is not None and not (rule.ability or rule.weapon):
            raise PackError("only a rule with an ability or a weapon says whether it is rated.")
        if rule.ability:
            rule = replace(rule, triggers=abilities.TRIGGERS)
        rule = self._with_gains(ruleset, rule)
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
                text=_pick_in_words(effect),
                basis=rule.basis,
                kind="part",
                effects=[effect],
                triggers=alternatives.TRIGGERS.get(rule.decided, ()),
                needs=rule.name,
                family=rule.name,
            )
            for letter, effect in zip("AB", effects, strict=False)
        )
        text = " Or: ".join(part.text for part in parts)
        return [
            replace(rule, either=parts, text=self.text or f"{_DECIDED[rule.decided]} {text}") if parts else rule,
            *parts,
            *rule.gains,
        ]

    def _derived(self, ruleset: RuleSet) -> Sequence[Rule]:
        rule = patterns.derive(ruleset, self.name)
        if rule is None:
            raise PackError(f"{self.name} cannot be made from its name.")
        listed = {each.name for each in ruleset.rules}
        return [rule, *(each for each, _ in rule.includes if each.kind == "part" or each.name not in listed)]

    def _with_gains(self, ruleset: RuleSet, rule: FantasyRule) -> FantasyRule:
        kept = rule.gains[0].effects if rule.gains else ()
        effects = [ruleset.vocabulary.read_effect(each) for each in self.gains] if self.gains else kept
        if bool(effects) != bool(rule.gained):
            raise PackError('gains and gained go together: write, for example, gained = "by-kills".')
        if not effects:
            return rule
        text = " ".join(map(in_words, effects))
        part = Rule(
            rule.name,
            text=text,
            basis=rule.basis,
            kind="part",
            effects=effects,
            triggers=gains.TRIGGERS.get(rule.gained, ()),
            rated=any(effect.value is RATING for effect in effects),
            needs=rule.name,
        )
        parts = tuple(replace(part, name=f"{rule.name} {stage}") for stage in gains.STAGES[rule.gained].values())
        return replace(rule, gains=parts, text=rule.text or f"{_GAINED[rule.gained]} {text}")


class SpellEntry(RuleEntry, frozen=True, kw_only=True):
    """Casters whose army has no spells of its own know it.

    It deals `hits`, `heals` a friend or `moves` an enemy; or else its effects are granted for one use.
    """

    cost: Annotated[int, Meta(ge=1, le=6)] | None = None
    range: Inches | None = None
    targets: Annotated[int, Meta(ge=1, le=6)] | None = None
    friendly: bool | None = None
    hits: Annotated[int, Meta(ge=0, le=100)] | None = None
    special: tuple[Special, ...] | None = None
    heals: bool | None = None
    moves: Shift | None = None

    field_help: ClassVar[dict[str, str]] = {
        "cost": "The spell tokens that it takes to cast. Usually 2.",
        "range": "How far it reaches, in inches. Usually 12.",
        "friendly": "It is cast on friends, and not on enemies.",
        "hits": "The hits that it deals to an enemy.",
        "heals": "It gives a friendly model D3 wounds back.",
        "moves": "The inches by which you may move an enemy unit.",
    }

    def blank(self) -> Rule:
        return FantasyRule(self.name, text="", basis=HOUSE, kind="spell", spell=Spell(self.name, 2))

    def completed(self, ruleset: RuleSet, rule: Rule) -> Sequence[Rule]:
        if not isinstance(rule, FantasyRule) or rule.spell is None:
            raise PackError(f"{rule.name} is not a spell.")
        changes = given(self, "cost", "range", "targets", "friendly", "hits", "special", "heals")
        if sum(map(bool, (self.hits or self.effects, self.heals, self.moves))) > 1:
            raise PackError("a spell does one thing: give it hits, heals, moves or effects.")
        if self.effects or self.heals or self.moves:
            changes["hits"] = 0
        if self.heals:
            changes.setdefault("friendly", True)
        if self.moves is not None:
            changes |= {"forces": "move" if self.moves else None, "amount": self.moves}
        spell = structs.replace(rule.spell, name=rule.name, **changes)
        if spell.heals or spell.forces:
            rule = replace(rule, effects=())
        spell = structs.replace(spell, grants=Special(rule.name) if rule.effects and not spell.hits else None)
        check_spell(replace(ruleset, rules=[*ruleset.rules, rule]), spell)
        boon = f"has this for one use: {' '.join(map(in_words, rule.effects)).removesuffix('.')}"
        return [replace(rule, spell=spell, text=self.text or describe(spell, boon))]
