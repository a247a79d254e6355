"""Makes up figures, heroes, wizards and creatures for generated warbands."""

from random import Random
from typing import Any

from wartable.engine.ruleset import Role, RuleSet
from wartable.rulesets.warlord.spells.casting import spells_of

Unit = dict[str, Any]

_CORE = {
    "Swordsmen": ["Shield"],
    "Pikemen": ["Long Reach"],
    "Axemen": [],
    "Javelineers": ["Shield", "Thrown"],
}
_SUPPORT = {
    "Archers": ["Bow"],
    "Arbalests": ["Crossbow"],
    "Outriders": ["Horse", "Shield"],
    "Horse Archers": ["Horse", "Bow"],
    "Knights": ["Warhorse", "Shield"],
    "Ghouls": ["Frightening Aspect"],
    "Winged Archers": ["Flying", "Bow"],
    "Harpies": ["Flying"],
}
_HEROES = {
    "Champion": ["Shield"],
    "Reaver": ["Frightening Aspect"],
    "Captain": ["Horse", "Shield"],
    "Paladin": ["Warhorse", "Shield"],
    "Beast Rider": ["Ferocious Mount(3)", "Shield"],
    "Dread Knight": ["Frightening Mount", "Shield"],
    "Sky Rider": ["Winged Mount"],
}
_WIZARDS = {"Apprentice": "Wizard(Novice)", "Magician": "Wizard(Intermediate)", "Archmage": "Wizard(Advanced)"}
_GIFTS = {
    "Fire": "Breath(Fire)",
    "Frost": "Breath(Ice)",
    "Marsh": "Breath(Gas)",
    "Storm": "Lightning",
    "Dream": "Mind Control",
    "Stone": "Crusher",
}
_BODIES = {"Drake": ["Flying"], "Toad": ["Jump"], "Horror": ["Frightening Aspect"], "Giant": [], "Serpent": []}
_MISSILES = ("Bow", "Crossbow", "Thrown")
_BY_FIGHTING = {2: "", 3: "Seasoned ", 4: "Veteran "}


def design(ruleset: RuleSet, role: Role, random: Random) -> Unit:
    if role == "leader":
        return _hero(random)
    if role == "core":
        return _figures(_CORE, random) | {"models": random.randint(4, 7)}
    if role == "support":
        return _figures(_SUPPORT, random) | {"models": random.randint(2, 4)}
    (kind,) = random.choices(("creature", "wizard", "hero"), (4, 3, 1))
    if kind == "wizard":
        return _wizard(ruleset, random)
    return _creature(random) if kind == "creature" else _hero(random)


def _figures(kinds: dict[str, list[str]], random: Random) -> Unit:
    name = random.choice(list(kinds))
    rules = kinds[name]
    shoots = any(rule in _MISSILES for rule in rules)
    fighting = random.randint(2, 3 if shoots else 4)
    return {
        "name": _BY_FIGHTING[fighting] + name,
        "fighting": fighting,
        "armor": random.randint(1, 2) if "Flying" in rules else random.randint(2, 3 if shoots else 4),
        "missile": random.randint(2, 2 if "Thrown" in rules else 3) if shoots else 0,
        "morale": random.randint(3, 4),
        "special": rules,
    }


def _hero(random: Random) -> Unit:
    name = random.choice(list(_HEROES))
    return {
        "name": name,
        "type": "hero",
        "fighting": random.randint(4, 5),
        "armor": random.randint(3, 4),
        "morale": random.randint(4, 5),
        "constitution": random.randint(2, 4),
        "special": ["Leader", *_HEROES[name]],
    }


def _wizard(ruleset: RuleSet, random: Random) -> Unit:
    name = random.choice(list(_WIZARDS))
    return {
        "name": name,
        "fighting": 1,
        "armor": 1,
        "morale": random.randint(4, 5),
        "constitution": random.choice((0, 2)),
        "special": [_WIZARDS[name]],
        "spells": random.sample(list(spells_of(ruleset)), random.randint(1, 3)),
    }


def _creature(random: Random) -> Unit:
    """A creature heeds only a leader of its own kind, so half of them lead themselves."""
    gift = random.choice(list(_GIFTS))
    body = random.choice(list(_BODIES))
    return {
        "name": f"{gift} {body}",
        "type": "creature",
        "fighting": random.randint(3, 5),
        "armor": random.randint(3, 5),
        "missile": random.randint(2, 3) if body == "Giant" else 0,
        "morale": random.randint(4, 5),
        "constitution": random.randint(2, 4),
        "special": [_GIFTS[gift], *_BODIES[body], *random.choice(([], ["Leader"]))],
    }
