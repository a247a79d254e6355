"""Our six spells (R13), for armies that bring none of their own."""

from functools import lru_cache

from wartable.engine.army import Special
from wartable.engine.modifiers import Bearer
from wartable.engine.rules import SUPPLIED, Effect, Rule, when
from wartable.engine.ruleset import RuleSet
from wartable.engine.words import counted
from wartable.geometry.lengths import inches
from wartable.rulesets.age_of_fantasy import vocabulary as v
from wartable.rulesets.age_of_fantasy.profiles import FantasyArmy, FantasyProfile, FantasyRule, Spell
from wartable.rulesets.age_of_fantasy.spells.enchantments import ENCHANTMENT


@lru_cache(maxsize=512)
def describe(spell: Spell, boon: str = "", ruleset: RuleSet | None = None) -> str:
    """What a spell does. `boon` words the rule that it grants; or the `ruleset` gives that rule's own text."""
    side = "friendly" if spell.friendly else "enemy"
    kind = "model" if spell.single or spell.heals else "unit"
    whom = f"one {side} {kind}" if spell.targets == 1 else f"each of up to {spell.targets} {side} {kind}s"
    if spell.hits:
        effect = f"takes {counted(spell.hits, 'hit')}"
        if spell.special:
            effect += f" with {', '.join(map(str, spell.special))}"
    elif spell.heals:
        effect = "gets D3 wounds back"
    elif spell.forces:
        effect = _forced(spell)
    else:
        effect = boon or (
            f"gives its next attacker {spell.grants}" if spell.marks else f"has {spell.grants} for one use"
        )
    sight = " in sight" if spell.needs_sight else ""
    text = f"{whom}{sight} within {spell.range} in {effect}."
    granted = _glossed(ruleset, spell.grants) if ruleset and spell.grants else ""
    if spell.cost:
        return f"Costs {spell.cost}. {text[0].upper()}{text[1:]}{granted}"
    roll = f", on a {spell.works_on}+" if spell.works_on > 1 else ""
    return f"Once an activation, before attacking{roll}: {text}{granted}"


def _glossed(ruleset: RuleSet, rule: Special) -> str:
    """The text of a granted rule. An Enchantment needs none, since its name says what it does."""
    return "" if rule.name.startswith(f"{ENCHANTMENT.name}(") else f" {rule.name}: {ruleset.rule(rule.name).whole_text}"


def _forced(spell: Spell) -> str:
    how_often = ", once a round" if spell.once_a_round else ""
    effects = {
        "fatigue": "is fatigued for the round",
        "move": f"is moved up to {spell.amount} in by the caster's player, in a straight line{how_often}",
        "drain": f"loses {counted(spell.amount, 'spell point')}",
        "danger": "takes a dangerous terrain test",
    }
    test = "tests morale, and if it fails, " if spell.tests_morale else ""
    return test + effects[spell.forces or ""]


def _entry(spell: Spell, boon: str = "", *effects: Effect) -> Rule:
    return FantasyRule(
        spell.name, text=describe(spell, boon), basis=SUPPLIED, kind="spell", effects=effects, spell=spell
    )


RULES = [
    _entry(Spell("Ember Dart", cost=1, range=18, hits=2)),
    _entry(
        Spell("Quickening", cost=1, targets=2, friendly=True, grants=Special("Quickening")),
        "goes 3 in farther the next time it Advances, Rushes or Charges",
        when(v.taking_a_move_action).add(v.MOVE, inches(3)),
    ),
    _entry(Spell("Thorn Spear", cost=2, hits=1, special=(Special("AP", 2), Special("Deadly", 3)))),
    _entry(
        Spell("Witchfog", cost=2, range=18, targets=2, grants=Special("Witchfog")),
        "makes its next attack at -1 to hit, and with 6 in less range",
        when(v.attacking).add(v.TO_HIT, -1),
        when(v.shooting).add(v.RANGE, inches(-6)),
    ),
    _entry(
        Spell("Oakskin", cost=3, targets=3, friendly=True, grants=Special("Oakskin")),
        "blocks at +1 the next time it is hit",
        when(v.being_hurt).add(v.TO_BLOCK, +1),
    ),
    _entry(Spell("Skyfire", cost=3, range=18, hits=6, special=(Special("AP", 1),))),
]


@lru_cache(maxsize=64)
def common_spells(ruleset: RuleSet) -> tuple[Spell, ...]:
    return tuple(r.spell for r in ruleset.rules if isinstance(r, FantasyRule) and r.spell and r.kind == "spell")


def known_spells(ruleset: RuleSet, army: FantasyArmy, profile: FantasyProfile) -> tuple[Spell, ...]:
    if not profile.spells:
        return army.spells or common_spells(ruleset)
    by_name = {spell.name: spell for spell in (*common_spells(ruleset), *army.spells)}
    return tuple(by_name[name] for name in profile.spells)


def powers(rules: Bearer) -> tuple[Spell, ...]:
    return tuple(rule.spell for rule in rules.ratings if isinstance(rule, FantasyRule) and rule.spell)
