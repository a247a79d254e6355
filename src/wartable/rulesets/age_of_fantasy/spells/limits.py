"""Which spells can be played."""

from wartable.engine.rules import Effect, Rule
from wartable.engine.ruleset import RuleSet
from wartable.errors import ArmyError
from wartable.rulesets.age_of_fantasy import vocabulary as v
from wartable.rulesets.age_of_fantasy.profiles import FantasyRule, Spell, with_parts

_NEVER_USED_UP = (
    v.WOUNDS,
    v.JOINS_UP_TO,
    v.UNIQUE,
    v.SPLITS,
    v.SPAWNS,
    v.LIMITED,
    v.STRAFES,
    v.DELAYS,
    v.REPELS_AMBUSH,
    v.ASSAULTS,
    v.AVENGED,
    v.CANNOT_RUSH,
    v.CASTS_TOGETHER,
    v.CONDUCTS,
    v.COORDINATES,
    v.HITS_ON_DYING,
    v.LASHING_DICE,
    v.MORE_ATTACKS,
    v.REDEPLOYS,
    v.RELAYS,
    v.RETURNS,
    v.SURPRISE_DICE,
    v.TOKENS_TO_LEND,
    v.VANISHES,
)
_GAINED_ONCE_GRANTED = ("", "near-terrain", "by-blinking")
_NEVER_LENT = (v.PICKS_A_MODEL, v.STRIKES_FIRST, v.STRIKES_LAST, v.IMPACT_DICE)
"""These are read before a mark on the target is."""
_NOT_IN_AN_ATTACK = (
    v.HEAVY_IMPACT_DICE,
    v.RAVAGE_DICE,
    v.MELEE_SCORE,
    v.TO_CAST,
    v.BRACE,
    v.PARRY_DICE,
    v.RETALIATES,
    v.MUST_ATTACK,
    v.IGNORES_DIFFICULT,
    v.IGNORES_TERRAIN,
    v.PASSES_UNITS,
)


def effects_of(rule: Rule) -> list[Effect]:
    return [effect for each in with_parts(rule) for effect in each.effects]


def check_spell(ruleset: RuleSet, spell: Spell) -> None:
    if bool(spell.hits) + bool(spell.grants) + spell.heals + bool(spell.forces) != 1:
        raise ArmyError(f"The spell {spell.name} needs one of hits, grants, heals and forces, and only one.")
    if spell.friendly and (spell.hits or spell.marks or spell.forces):
        harm = "deals hits" if spell.hits else "works against its target"
        raise ArmyError(f"The spell {spell.name} {harm}, so it cannot be friendly.")
    if spell.heals and not spell.friendly:
        raise ArmyError(f"The spell {spell.name} heals, so it must be friendly.")
    if spell.forces in ("move", "drain") and not spell.amount:
        raise ArmyError(f"The spell {spell.name} needs an amount: the inches moved, or the spell points lost.")
    if (spell.tests_morale or spell.once_a_round) and not spell.forces:
        raise ArmyError(f"The spell {spell.name} forces nothing, so it cannot have tests_morale or once_a_round.")
    if spell.grants:
        rule = ruleset.rule(spell.grants.name)
        takes_time = isinstance(rule, FantasyRule) and rule.gained not in _GAINED_ONCE_GRANTED
        effects = [] if takes_time else effects_of(rule)
        barred = (*_NEVER_USED_UP, *(_NEVER_LENT if spell.marks else ()))
        if not effects or any(effect.hook in barred or (spell.marks and effect.defending) for effect in effects):
            raise ArmyError(
                f"The spell {spell.name} cannot grant {spell.grants}: that rule is not used up by a roll or a move."
            )


def check_in_full(ruleset: RuleSet, spell: Spell) -> None:
    """A spell that is read from a book must also do all that it says."""
    check_spell(ruleset, spell)
    rule = spell.grants and ruleset.rule(spell.grants.name)
    hooks = {effect.hook for effect in effects_of(rule)} if rule else set()
    if spell.single and not (spell.hits or spell.forces == "drain"):
        raise ArmyError("Only hits, healing and a loss of spell points can be aimed at one model.")
    is_picked = isinstance(rule, FantasyRule) and (rule.gains or (rule.either and "a-die" not in rule.decided))
    is_unread = any(hook in _NOT_IN_AN_ATTACK or hook in ruleset.procedures or hook.of == "unit" for hook in hooks)
    if spell.marks and (is_picked or is_unread):
        raise ArmyError(f"{spell.grants} cannot be lent to an attacker.")
