"""Forces: completing one, the rules that it may break, its cards, and its figures."""

from collections.abc import Mapping

from msgspec.structs import replace

from wartable.engine.army import Card, WeaponCard
from wartable.engine.records import Figure, Unit
from wartable.engine.ruleset import RuleSet
from wartable.engine.setup import Setup
from wartable.engine.sides import SIDES
from wartable.engine.words import counted
from wartable.errors import ArmyError
from wartable.rulesets.index_card.profiles import ARMOUR_CLASS, Fighter, Force
from wartable.rulesets.index_card.units import recruit
from wartable.toolkit.lists import labels


def resolve(ruleset: RuleSet, force: Force) -> Force:
    """With no leader named, it is the first hero, or else the first figure."""
    for profile in force.units:
        if profile.joins:
            raise ArmyError(f"{profile.name} cannot join a unit: in these rules every figure fights singly.")
    leaders = [profile for profile in force.units if profile.leader]
    if len(leaders) > 1:
        raise ArmyError(f"{leaders[0].name} and {leaders[1].name} are both the leader. A force has one.")
    if leaders:
        return force
    first = next((profile for profile in force.units if profile.type == "hero"), force.units[0])
    units = tuple(replace(profile, leader=True) if profile is first else profile for profile in force.units)
    return replace(force, units=units, notices=(*force.notices, f"No leader is named, so it is {first.name}."))


def problems(ruleset: RuleSet, force: Force, options: Mapping[str, str]) -> list[str]:
    found = []
    for profile in force.units:
        allowed = 0 if profile.type == "grunt" else 1
        rules = [ruleset.rule(special.name) for special in profile.special]
        traits = [rule for rule in rules if rule.effects or not rule.is_keyword]
        if len(traits) != allowed:
            found.append(f"{profile.name} has {counted(len(traits), 'trait')}; a {profile.type} has {allowed}.")
    return found


def activations(ruleset: RuleSet, force: Force) -> int:
    return force.models


def card(ruleset: RuleSet, profile: Fighter) -> Card:
    armour = "none" if profile.armour == "unarmoured" else profile.armour
    stats = (
        (profile.type.title() + (", leader," if profile.leader else ","), "mounted" if profile.mounted else "on foot"),
        ("Hits", str(profile.hits)),
        ("Armour", f"{armour} (hit on {ARMOUR_CLASS[profile.armour]}+ in melee)"),
    )
    weapons = (WeaponCard("Missiles", f"{ruleset.numbers.shots} shots", ()),) if profile.missile else ()
    return Card(
        profile.name, profile.models, profile.points, stats, labels(profile.special), weapons, profile.unmodelled
    )


def muster(ruleset: RuleSet, setup: Setup) -> tuple[list[Figure], list[Unit]]:
    recruits: list[tuple[Figure, Unit]] = []
    for side in SIDES:
        for index, profile in enumerate(setup.armies[side].units):
            assert isinstance(profile, Fighter)
            for member in range(profile.models):
                recruits.append(recruit(ruleset, len(recruits), side, profile, index, member))
    return [figure for figure, _ in recruits], [unit for _, unit in recruits]
