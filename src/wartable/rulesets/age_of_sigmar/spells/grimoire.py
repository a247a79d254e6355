"""The two common spells, and which spells a wizard knows."""

from dataclasses import dataclass, field

from wartable.engine.army import Special
from wartable.engine.rules import RATING, SUPPLIED, Kind, Rule, always
from wartable.engine.ruleset import RuleSet
from wartable.rulesets.age_of_sigmar import vocabulary as v
from wartable.rulesets.age_of_sigmar.profiles import SigmarArmy, Spell, Warscroll
from wartable.toolkit import healing


@dataclass(frozen=True, eq=False, slots=True)
class CommonSpell(Rule):
    """One that every wizard knows."""

    kind: Kind = "spell"
    spell: Spell = field(kw_only=True)


def describe(spell: Spell, boon: str = "") -> str:
    whom = "The caster, or a friendly unit" if spell.friendly else "An enemy unit"
    if spell.mortal_wounds:
        effect = f"takes {spell.mortal_wounds} mortal wounds"
    elif spell.heals:
        effect = healing.IN_WORDS
    elif spell.moves:
        effect = f"is moved up to {spell.moves} in by the caster's player, neither into a combat nor out of one"
    else:
        effect = f"has {boon or spell.grants} until the caster's next hero phase"
    return f"Cast on {spell.value} or more, with two dice. {whom} in sight within {spell.range} in {effect}."


_BOLT = Spell(name="Arcane Bolt", value=5, mortal_wounds="D3")
_SHIELD = Spell(name="Mystic Shield", value=6, friendly=True, grants=Special("Mystic Shield", 1))
ARCANE_BOLT = CommonSpell(_BOLT.name, text=describe(_BOLT), basis=SUPPLIED, spell=_BOLT)
MYSTIC_SHIELD = CommonSpell(
    _SHIELD.name,
    text=f"{describe(_SHIELD, '+1 to saves')} Those of different wizards add up.",
    basis=SUPPLIED,
    spell=_SHIELD,
    effects=[always.add(v.TO_SAVE, RATING)],
)


def known_spells(ruleset: RuleSet, army: SigmarArmy, profile: Warscroll) -> list[Spell]:
    common = [rule.spell for rule in ruleset.rules if isinstance(rule, CommonSpell)]
    own = [spell for spell in army.spells if spell.name in profile.spells]
    return list({spell.name: spell for spell in (*common, *own)}.values())
