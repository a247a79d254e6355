"""Our six spells (R13), for armies that bring none of their own."""

from wartable.engine.army import Special
from wartable.engine.events import counted
from wartable.engine.rules import SUPPLIED, Effect, Rule, when
from wartable.geometry.lengths import inches
from wartable.rulesets.age_of_fantasy import vocabulary as v
from wartable.rulesets.age_of_fantasy.profiles import FantasyArmy, FantasyProfile, Spell


def describe(spell: Spell, boon: str = "") -> str:
    """What a spell does. `boon` words the rule that it grants."""
    side = "friendly" if spell.friendly else "enemy"
    whom = f"One {side} unit" if spell.targets == 1 else f"Each of up to {spell.targets} {side} units"
    rules = f" with {', '.join(map(str, spell.special))}" if spell.special else ""
    effect = f"takes {counted(spell.hits, 'hit')}{rules}" if spell.hits else boon or f"has {spell.grants} for one use"
    return f"Costs {spell.cost}. {whom} in sight within {spell.range} in {effect}."


def _entry(spell: Spell, boon: str = "", *effects: Effect) -> tuple[Spell, Rule]:
    return spell, Rule(spell.name, text=describe(spell, boon), basis=SUPPLIED, kind="spell", effects=effects)


_GRIMOIRE = [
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
        "blocks at +1 the next time it is attacked",
        when(v.being_hurt).add(v.TO_BLOCK, +1),
    ),
    _entry(Spell("Skyfire", cost=3, range=18, hits=6, special=(Special("AP", 1),))),
]

SPELLS = tuple(spell for spell, _ in _GRIMOIRE)
RULES = tuple(rule for _, rule in _GRIMOIRE)


def known_spells(army: FantasyArmy, profile: FantasyProfile) -> tuple[Spell, ...]:
    if not profile.spells:
        return army.spells or SPELLS
    by_name = {spell.name: spell for spell in (*SPELLS, *army.spells)}
    return tuple(by_name[name] for name in profile.spells)
