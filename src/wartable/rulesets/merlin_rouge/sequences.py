"""Who strikes or shoots with what, and who then tests. Play, the odds and the bots all read it here."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from wartable.dice.fights import Spread
from wartable.geometry.lengths import FAR, Length, inches, within
from wartable.rulesets.merlin_rouge import attacks, landing
from wartable.rulesets.merlin_rouge import vocabulary as v
from wartable.rulesets.merlin_rouge.attacks import Attack
from wartable.rulesets.merlin_rouge.fighters import Fighter
from wartable.rulesets.merlin_rouge.morale import MoraleTest, losses_test
from wartable.rulesets.merlin_rouge.profiles import Weapon
from wartable.rulesets.merlin_rouge.units import Kit, Troop
from wartable.toolkit.sequences import Losses, Melee, Role, Strike

Options = Mapping[str, str]


class Rank(NamedTuple):
    """Some models of one kind. With `fury`, they roll the extra dice of their whole unit."""

    kit: Kit
    models: int
    fury: bool


def ranks(models: Troop) -> list[Rank]:
    """Every model of a unit fights, its leader first."""
    return [Rank(kit, count, fury=kit is models.body) for kit, count in models.groups]


def combat_roll(options: Options, own: Fighter, rank: Rank, enemy: Fighter) -> Attack:
    situation = attacks.CombatSituation(attacks.sixes_taint_all(options), own.charged, enemy.charged, own.in_rough)
    return attacks.blows(rank.kit, rank.models, enemy.troop, situation, fury=rank.fury)


def blows(options: Options, own: Fighter, enemy: Fighter) -> list[Attack]:
    return [combat_roll(options, own, rank, enemy) for rank in ranks(own.troop)]


def combat(options: Options, attacker: Fighter, target: Fighter) -> Melee[Fighter]:
    """Both sides roll at once. Each that has lost a model may then have to test."""

    def hit_by_hit(own: Fighter, enemy: Fighter) -> Spread:
        return Spread(tuple(landing.losses(enemy.troop, blows(options, own, enemy)).tolist()))

    def strike(role: Role, own: Fighter, enemy: Fighter) -> Strike[Fighter]:
        spread = hit_by_hit if landing.spills(blows(options, own, enemy)) else None
        return Strike(role, [partial(blows, options)], spread)

    at_once = [strike("attacker", attacker, target), strike("target", target, attacker)]
    return Melee(attacker, target, [at_once], test=_test_after)


def _test_after(losses: Losses[Fighter]) -> MoraleTest | None:
    return losses_test(losses.left) if losses.left.troop.models < losses.before.troop.models else None


class Shot(NamedTuple):
    """The circumstances of a volley, but for its range band. `inches` are for house rules that name a length."""

    moved: bool = False
    stormy: bool = False
    cover: bool = False
    inches: int = 0


RangeBand = Callable[[Sequence[Length]], Length]
"""Gives the first of some rising limits that the target is within, or FAR."""


def shooters(models: Troop, *, moved: bool) -> list[tuple[Kit, int, Weapon]]:
    """Each kind of model that can use its weapon, and how many there are."""
    return [
        (kit, count, weapon)
        for kit, count in models.groups
        if (weapon := kit.profile.missile)
        and not (moved and weapon.must_stand)
        and not (weapon.crewed and count < kit.game.cannon_crew)
    ]


def weapon_range(models: Troop, *, moved: bool = False) -> Length:
    """The longest, or 0 if it has no weapon that it can use."""
    return inches(max((weapon.range for _, _, weapon in shooters(models, moved=moved)), default=0))


def fire_range(models: Troop) -> Length:
    return inches(max(kit.ask(v.BREATHES).value for kit, _ in models.groups))


def range_bands(weapon: Weapon) -> tuple[Length, Length]:
    """Where short range ends, and long."""
    return inches(weapon.range / 2), inches(weapon.range)


def volleys(options: Options, models: Troop, target: Troop, shot: Shot, band: RangeBand) -> list[Attack]:
    """One for each kind of model that is in range."""
    found = []
    for kit, count, weapon in shooters(models, moved=shot.moved):
        short, long = range_bands(weapon)
        if (limit := band((short, long))) < FAR:
            situation = v.Situation(
                "shooting",
                moved=shot.moved,
                stormy=shot.stormy,
                long_range=limit > short,
                target_in_cover=shot.cover,
                inches=shot.inches,
            )
            found.append(attacks.volley(kit, count, target, situation, attacks.sixes_taint_all(options)))
    return found


def band_at(gap: float) -> RangeBand:
    """For the odds and the bots, which know how far away the target is."""
    return lambda limits: next((limit for limit in limits if within(gap, limit)), FAR)
