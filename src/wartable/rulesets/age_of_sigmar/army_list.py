"""Army lists: completing one, the rules that it may break, its cards, and its figures."""

from collections.abc import Iterator, Mapping
from itertools import pairwise

from msgspec.structs import replace

from wartable.engine.army import Card, WeaponCard, usual_base
from wartable.engine.records import Figure, Unit
from wartable.engine.rules import Reason
from wartable.engine.ruleset import RuleSet
from wartable.engine.setup import Setup
from wartable.errors import ArmyError, suggestion
from wartable.rulesets.age_of_sigmar import vocabulary as v
from wartable.rulesets.age_of_sigmar.amounts import NOTHING, amount, spelled
from wartable.rulesets.age_of_sigmar.profiles import Role, SigmarArmy, Spell, Warscroll, Weapon
from wartable.rulesets.age_of_sigmar.rules.abilities import GENERAL, HERO
from wartable.rulesets.age_of_sigmar.spells import grimoire
from wartable.rulesets.age_of_sigmar.units import Kit, kits, whole
from wartable.toolkit.idle_effects import idle_effects
from wartable.toolkit.lists import labels
from wartable.toolkit.mustering import muster_units

MOST_ATTACKS = 100_000
_CONDITIONS_THAT_WORK = (
    "A leadership or battleshock test can ask for in-cover or charged; a move or a spell for nothing."
)
_ICONS = ("crown", "star", "beast", "wings", "banner", "horn", "chevron", "horse", "bow", "sword")
"""A model shows the first of these that fits it."""

_MATCHED: dict[int, tuple[dict[Role, tuple[int, int | None]], int]] = {
    1000: ({"leader": (1, 4), "battleline": (2, None), "artillery": (0, 2), "behemoth": (0, 2)}, 200),
    2000: ({"leader": (1, 6), "battleline": (3, None), "artillery": (0, 4), "behemoth": (0, 4)}, 400),
    2500: ({"leader": (1, 8), "battleline": (4, None), "artillery": (0, 5), "behemoth": (0, 5)}, 500),
}
"""By the size of the game: the least and most units in each role, and the points of allies."""


def resolve(ruleset: RuleSet, army: SigmarArmy) -> SigmarArmy:
    units = []
    for profile in army.units:
        try:
            units.append(_completed(ruleset, army, profile))
        except ArmyError as error:
            raise ArmyError(f"{profile.name}: {error}") from None
    notices = (*army.notices, *idle_effects(ruleset, v.never_met, _CONDITIONS_THAT_WORK))
    return replace(army, units=tuple(units), spells=tuple(map(checked_spell, army.spells)), notices=notices)


def checked_spell(spell: Spell) -> Spell:
    if sum(map(bool, (spell.mortal_wounds, spell.grants, spell.heals, spell.moves))) != 1:
        raise ArmyError(f"The spell {spell.name} needs one of mortal_wounds, grants, heals and moves, and only one.")
    if spell.heals and not spell.friendly:
        raise ArmyError(f"The spell {spell.name} heals, so it must be friendly.")
    wounds = spell.mortal_wounds and spelled("mortal_wounds", spell.mortal_wounds, 1)
    return replace(spell, mortal_wounds=wounds)


def _completed(ruleset: RuleSet, army: SigmarArmy, profile: Warscroll) -> Warscroll:
    if profile.joins:
        raise ArmyError("in this game a hero is a unit of its own, and joins nothing.")
    if profile.bands and (profile.bands[0] or any(a >= b for a, b in pairwise(profile.bands))):
        raise ArmyError("bands are the wounds suffered at which each row starts, rising from 0: [0, 3, 5].")
    known = {
        spell.name.casefold(): spell.name for spell in (*grimoire.known_spells(ruleset, army, profile), *army.spells)
    }
    for name in profile.spells:
        if name.casefold() not in known:
            raise ArmyError(f"there is no spell called {name}: {suggestion(name, known.values())}")
    bands = max(1, len(profile.bands))
    weapons = tuple(_completed_weapon(weapon, profile.models, bands) for weapon in profile.weapons)
    if sum((w.count or 0) * max(amount(a).most for a in w.attacks.split("/")) for w in weapons) > MOST_ATTACKS:
        raise ArmyError(f"it has more than {MOST_ATTACKS:,} attacks, which is more than Wartable can roll.")
    return replace(
        profile,
        move=spelled("move", profile.move, bands),
        save=spelled("save", profile.save, bands),
        base=profile.base or usual_base(profile.wounds),
        special=tuple(dict.fromkeys(profile.special)),
        weapons=weapons,
        spells=tuple(known[name.casefold()] for name in profile.spells),
    )


def _completed_weapon(weapon: Weapon, models: int, bands: int) -> Weapon:
    try:
        return replace(
            weapon,
            count=weapon.count or models,
            range=spelled("range", weapon.range, bands),
            attacks=spelled("attacks", weapon.attacks, bands),
            hit=spelled("hit", weapon.hit, bands),
            wound=spelled("wound", weapon.wound, bands),
            rend=spelled("rend", weapon.rend, bands),
            damage=spelled("damage", weapon.damage, bands),
        )
    except ArmyError as error:
        raise ArmyError(f"{weapon.name}: {error}") from None


def activations(ruleset: RuleSet, army: SigmarArmy) -> int:
    return len(army.units)


def problems(ruleset: RuleSet, army: SigmarArmy, options: Mapping[str, str]) -> list[str]:
    troops = [whole(ruleset, profile) for profile in army.units]
    generals = [each.profile.name for each in troops if GENERAL in each.rules]
    found = []
    if len(generals) > 1:
        found.append(f"An army has one general, and this has {len(generals)}: {', '.join(generals)}.")
    found += [
        f"{each.profile.name} knows spells, but is no Wizard."
        for each in troops
        if each.profile.spells and not each.ask(v.CASTS).value
    ]
    return found if army.limit is None else [*found, *_matched_play(ruleset, army, army.limit)]


def _matched_play(ruleset: RuleSet, army: SigmarArmy, limit: int) -> Iterator[str]:
    if (army.points or 0) > limit:
        yield f"The army costs {army.points} points, over its limit of {limit}."
    size = max((size for size in _MATCHED if size <= limit), default=None)
    if size is None:
        return
    roles, allied = _MATCHED[size]
    for role, (least, most) in roles.items():
        count = sum(role in p.roles or (role == "leader" and HERO in whole(ruleset, p).rules) for p in army.units)
        if count < least or (most is not None and count > most):
            allowed = f"{least} or more" if most is None else f"{least} to {most}"
            yield f"The army has {count} in the {role} role; a game of {size} points takes {allowed}."
    if (allies := sum(profile.points or 0 for profile in army.units if profile.ally)) > allied:
        yield f"The army has {allies} points of allies; a game of {size} points allows {allied}."


def _plus(value: str) -> str:
    return "/".join(entry if entry == NOTHING else f"{entry}+" for entry in value.split("/"))


def card(ruleset: RuleSet, profile: Warscroll) -> Card:
    stats = {
        "Move": profile.move,
        "Wounds": str(profile.wounds),
        "Bravery": str(profile.bravery),
        "Save": _plus(profile.save),
    }
    if profile.bands:
        stats["After wounds"] = "/".join(map(str, profile.bands))
    weapons = [_weapon_card(weapon) for weapon in profile.weapons]
    if whole(ruleset, profile).ask(v.CASTS).value:
        common = [rule.name for rule in ruleset.rules if isinstance(rule, grimoire.CommonSpell)]
        weapons.append(
            WeaponCard("Spells", "", tuple(Reason(name, name) for name in dict.fromkeys((*common, *profile.spells))))
        )
    special = labels(profile.special)
    return Card(
        profile.name, profile.models, profile.points, tuple(stats.items()), special, tuple(weapons), profile.unmodelled
    )


def _weapon_card(weapon: Weapon) -> WeaponCard:
    reach = f"{weapon.min_range} to {weapon.range}" if weapon.min_range else weapon.range
    numbers = [
        f"{'shoots' if weapon.missile else 'reach'} {reach} in",
        "1 attack" if weapon.attacks == "1" else f"{weapon.attacks} attacks",
        f"hit {_plus(weapon.hit)}",
        f"wound {_plus(weapon.wound)}",
        *([] if weapon.rend == "0" else [f"Rend {weapon.rend}"]),
        f"Damage {weapon.damage}",
    ]
    name = weapon.name if weapon.count == 1 else f"{weapon.count}x {weapon.name}"
    return WeaponCard(name, ", ".join(numbers), labels(weapon.special))


def castable(ruleset: RuleSet, army: SigmarArmy) -> list[str]:
    wizards = (profile for profile in army.units if whole(ruleset, profile).ask(v.CASTS).value)
    return [spell.name for profile in wizards for spell in grimoire.known_spells(ruleset, army, profile)]


def own_rules(army: SigmarArmy) -> dict[str, str]:
    return {spell.name: grimoire.describe(spell) for spell in army.spells}


def _icon(profile: Warscroll, kit: Kit) -> str:
    claims = {"sword", *(rule.icon for rule, _ in kit.rules.held), *("bow" for weapon in kit.weapons if weapon.missile)}
    if amount(profile.move.split("/")[0]).mean >= 9:
        claims.add("horse")
    return next(icon for icon in _ICONS if icon in claims)


def muster(ruleset: RuleSet, setup: Setup) -> tuple[list[Figure], list[Unit]]:
    return muster_units(setup, lambda unit: [(_icon(unit, kit), unit.wounds) for kit in kits(ruleset, unit)])
