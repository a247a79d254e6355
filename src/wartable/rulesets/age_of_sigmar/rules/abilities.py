"""The named abilities that an army file may use."""

from functools import partial

from wartable.engine.rules import (
    INTERPRETED,
    RATING,
    STATED,
    SUPPLIED,
    Basis,
    Clause,
    Effect,
    Rule,
    always,
    interpreted,
    supplied,
)
from wartable.engine.sharing import shared
from wartable.errors import ArmyError
from wartable.rulesets.age_of_sigmar import vocabulary as v
from wartable.rulesets.age_of_sigmar.amounts import amount


def _weapon(name: str, text: str, effect: Effect) -> Rule:
    return Rule(name, text=text, basis=SUPPLIED, effects=[effect], rated=effect.value is RATING)


def _unit(
    name: str,
    text: str,
    effect: Effect,
    basis: Basis = SUPPLIED,
    *clauses: Clause,
    single: bool = False,
    icon: str = "",
) -> Rule:
    rated = effect.value is RATING
    return Rule(
        name,
        text=text,
        basis=basis,
        clauses=clauses,
        effects=[effect],
        rated=rated,
        shared="any",
        single=single,
        icon=icon,
    )


def _mortal(name: str, roll: str, hooks: v.Mortals) -> Rule:
    text = (
        f"A roll of 6 or more to {roll} deals X mortal wounds as well. X may be dice, as in {name}(D3); with "
        f"{name}(2, instead), the attack ends there."
    )
    effects = [always.replace(hooks.flat, RATING)]
    variant = partial(_mortal_variant, name, text, hooks)
    return Rule(name, text=text, basis=SUPPLIED, effects=effects, rated=True, variant=variant)


@shared
def _mortal_variant(name: str, text: str, hooks: v.Mortals, words: str) -> Rule:
    written, *rest = (word.strip().casefold() for word in words.split(","))
    wounds = amount(written)
    if rest not in ([], ["instead"]) or wounds.plus < 0:
        raise ArmyError(f"{name}({words}): write it like {name}(2), {name}(D3) or {name}(D3, instead).")
    values = {
        hooks.flat: wounds.plus,
        hooks.d3 if wounds.sides == 3 else hooks.d6: wounds.dice,
        hooks.instead: len(rest),
    }
    effects = [always.replace(hook, value) for hook, value in values.items() if value]
    return Rule(f"{name}({', '.join([str(wounds), *rest])})", text=text, basis=SUPPLIED, effects=effects)


REROLL_HIT_ONES = _weapon("Reroll Hits(ones)", "A 1 to hit is rolled again.", always.grant(v.REROLL_HIT_ONES))
REROLL_HITS = _weapon(
    "Reroll Hits(failed)", "A die that misses, before modifiers, is rolled again.", always.grant(v.REROLL_HITS)
)
REROLL_WOUND_ONES = _weapon("Reroll Wounds(ones)", "A 1 to wound is rolled again.", always.grant(v.REROLL_WOUND_ONES))
REROLL_WOUNDS = _weapon(
    "Reroll Wounds(failed)",
    "A die that fails to wound, before modifiers, is rolled again.",
    always.grant(v.REROLL_WOUNDS),
)
EXTRA_HITS = _weapon("Extra Hits", "A roll of 6 or more to hit scores X more hits.", always.add(v.EXTRA_HITS, RATING))
MORTAL_ON_HIT = _mortal("Mortal On Hit", "hit", v.MORTALS_ON_HIT)
MORTAL_ON_WOUND = _mortal("Mortal On Wound", "wound", v.MORTALS_ON_WOUND)
NATURAL_SIXES = _weapon(
    "Natural Sixes",
    "What this weapon does on a 6, it does on a die that shows 6, whatever the modifiers.",
    always.grant(v.NATURAL_SIXES),
)

_MIGHTY = "It always tests on its unmodified Leadership."
_UNMODIFIED = interpreted("So nothing comes off for wounds, and it sacrifices nobody.")
HERO = _unit("Hero", _MIGHTY, always.grant(v.IS_MIGHTY), STATED, _UNMODIFIED, icon="chevron")
MONSTER = _unit("Monster", _MIGHTY, always.grant(v.IS_MIGHTY), STATED, _UNMODIFIED, icon="beast")
FLY = _unit("Fly", "It moves over models and scenery.", always.grant(v.FLIES), icon="wings")
GENERAL = _unit(
    "General", "It can use Inspiring Presence in its hero phase.", always.grant(v.COMMANDS), single=True, icon="crown"
)
WIZARD = _unit(
    "Wizard",
    "It can try X spells in its own hero phase, and to unbind X in the enemy's. It knows the common spells.",
    always.replace(v.CASTS, RATING),
    icon="star",
)
WARD = _unit(
    "Ward", "Each point of damage, mortal or not, is ignored on a roll of X or more.", always.replace(v.WARD, RATING)
)
SHIELD = _unit("Shield", "+1 to saves, which also makes it strike later.", always.add(v.TO_SAVE, +1), INTERPRETED)
BANNER = _unit("Banner", "+1 Bravery while its bearer lives.", always.add(v.BRAVERY, +1), single=True, icon="banner")
MUSICIAN = _unit(
    "Musician",
    "While this model lives, a failed charge is rolled again.",
    always.grant(v.REROLLS_CHARGES),
    single=True,
    icon="horn",
)
STUBBORN = _unit(
    "Stubborn",
    "Each model that it sacrifices counts as two.",
    always.grant(v.HALVES_BATTLESHOCK),
    STATED,
    supplied(
        "The name is ours, for the dwarves' rule. Without the house leadership, half as many flee from battleshock, "
        "rounded up."
    ),
)
