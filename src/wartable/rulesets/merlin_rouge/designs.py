"""Makes up units for generated armies. Each has only rules that it can use; the list check weeds out any clash."""

from collections.abc import Sequence
from random import Random
from typing import Any

from wartable.engine.ruleset import Role, RuleSet
from wartable.rulesets.merlin_rouge.profiles import TroopType
from wartable.rulesets.merlin_rouge.rules.special import DRUID, MAGICAL, NECROMANCER
from wartable.rulesets.merlin_rouge.spells.casters import DISPELL
from wartable.rulesets.merlin_rouge.spells.spell import Spell

Unit = dict[str, Any]

_FOR_ANYONE = ("Agile", "Fearless", "Heavily Armoured", "Invulnerable", "Poisoned Weapon")
_FOR_FIGHTERS = (*_FOR_ANYONE, "Executioner", "Master Combatant", "Reckless", "Terrifying")
_FOR_FOOT = (*_FOR_FIGHTERS, "Brutal", "Undead", "Wraith")
_FOR_RAIDERS = (*_FOR_FOOT, "Ambush", "Flying")
_FOR_RIDERS = (*_FOR_FIGHTERS, "Elite Cavalry", "Flying")
_FOR_GUNS = ("Master Archer", "Camouflage")
_FOR_ARCHERS = (*_FOR_GUNS, "Rapid Fire", "Sharpshooter", "Poisoned Weapon", "Lightly Armoured", "Agile")
_FOR_MONSTERS = ("Breathe Fire", "Flying", "Heavily Armoured", "Invulnerable", "Poisoned Weapon", "Master Combatant")

_EPITHETS = {
    "Ambush": "Lurking",
    "Breathe Fire": "Fire-breathing",
    "Camouflage": "Hidden",
    "Elite Cavalry": "Elite",
    "Executioner": "Grim",
    "Heavily Armoured": "Ironclad",
    "Lightly Armoured": "Ragged",
    "Master Archer": "Master",
    "Master Combatant": "Veteran",
    "Poisoned Weapon": "Venomous",
    "Rapid Fire": "Quick",
    "Sharpshooter": "Keen-eyed",
    "Wraith": "Ghostly",
}
"""How a rule shows in its unit's name, where its own name would not do."""

_CASTERS = {MAGICAL.name: "Wizard", DRUID.name: "Druid", NECROMANCER.name: "Necromancer"}
_NEEDS_A_RESERVE = "Raise Undead"


def design(ruleset: RuleSet, role: Role, random: Random) -> Unit:
    if role == "leader":
        return _leader(ruleset, random)
    if role == "single":
        return random.choices([_wizard, _monster, _champion, _leader], [4, 3, 2, 1])[0](ruleset, random)
    troops = {name: troop for name, troop in ruleset.numbers.troops.items() if not troop.is_single}
    if role == "core":
        name = random.choice([name for name, troop in troops.items() if not troop.is_cavalry and not troop.weapons])
        return _unit(name, _some(_FOR_FOOT, random), random) | {"models": random.randint(5, 8)}
    name = random.choice([name for name in troops if name != "Levy"])
    return _support(ruleset, name, troops[name], random)


def _support(ruleset: RuleSet, name: str, troop: TroopType, random: Random) -> Unit:
    models = random.randint(4, 6)
    if not troop.weapons:
        rules = _some(_FOR_RIDERS, random) if troop.is_cavalry else random.sample(_FOR_RAIDERS, 2)
        return _unit(name, rules, random) | {"models": models}
    weapon = random.choice(troop.weapons)
    if ruleset.numbers.weapons[weapon].crewed:
        return _unit(name, _some(_FOR_GUNS, random), random) | {"models": ruleset.numbers.smallest_unit}
    return _unit(name, _some(_FOR_ARCHERS, random), random) | {"models": models, "weapon": weapon}


def _some(rules: Sequence[str], random: Random) -> list[str]:
    return random.sample(rules, random.choice((0, 1, 1, 2)))


def _unit(profile: str, rules: list[str], random: Random, noun: str = "") -> Unit:
    name = noun or profile
    if rules:
        rule = random.choice(rules)
        name = f"{_EPITHETS.get(rule, rule)} {name}"
    return {"name": name, "profile": profile, "special": rules}


def _of_kind(ruleset: RuleSet, kind: str, random: Random) -> str:
    return random.choice([str(name) for name, troop in ruleset.numbers.troops.items() if troop.kind == kind])


def _leader(ruleset: RuleSet, random: Random) -> Unit:
    leader = _unit(_of_kind(ruleset, "leader", random), _some(_FOR_FIGHTERS, random), random)
    leader["joins"] = "a unit"
    gift = random.choice(("none", "legend", "magic"))
    if gift == "legend":
        leader["special"].append(f"Legendary({random.randint(1, 3)})")
    elif gift == "magic":
        _teach_magic(ruleset, leader, random)
    return leader


def _wizard(ruleset: RuleSet, random: Random) -> Unit:
    wizard = _unit(_of_kind(ruleset, "solo", random), [], random)
    wizard["name"] = _CASTERS[_teach_magic(ruleset, wizard, random)]
    return wizard


def _teach_magic(ruleset: RuleSet, unit: Unit, random: Random) -> str:
    """Gives it a school, which is returned, and spells that it has a fair chance to cast."""
    school = random.choice(list(_CASTERS))
    level = random.randint(3, 6)
    spells = [rule for rule in ruleset.rules if isinstance(rule, Spell) and rule.name != _NEEDS_A_RESERVE]
    own = [spell for spell in spells if school in spell.schools or (school == MAGICAL.name and not spell.schools)]
    names = [spell.name for spell in own if spell.first < level and spell.name != DISPELL.name]
    known = random.sample(names, min(len(names), level - 1))
    unit["special"].append(f"{school}({level})")
    unit["spells"] = [*known, DISPELL.name] if random.random() < 0.5 else known
    return school


def _monster(ruleset: RuleSet, random: Random) -> Unit:
    size = random.choice(("Brute", "Brute", "Behemoth"))
    monster = _unit(_of_kind(ruleset, "monster", random), _some(_FOR_MONSTERS, random), random, size)
    monster["special"].insert(0, size)
    return monster


def _champion(ruleset: RuleSet, random: Random) -> Unit:
    profile = _of_kind(ruleset, "solo", random)
    noun = random.choice(("Marksman", "Assassin", "Knight"))
    if noun == "Knight":
        return _unit(profile, _some(_FOR_RIDERS, random), random, noun) | {"mounted": True}
    champion = _unit(profile, _some(_FOR_RAIDERS if noun == "Assassin" else _FOR_ARCHERS, random), random, noun)
    if noun == "Marksman":
        champion["weapon"] = "Bow"
    champion["special"].insert(0, "Elven Marksman" if noun == "Marksman" else "Assassin")
    return champion
