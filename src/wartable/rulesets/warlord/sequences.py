"""The order of a melee, and the situation of each blow and shot. Play, the odds and the bots all read them here."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import partial
from typing import NamedTuple

from wartable.dice.fights import Spread
from wartable.dice.losses import Track
from wartable.rulesets.warlord import attacks
from wartable.rulesets.warlord import vocabulary as v
from wartable.rulesets.warlord.attacks import Attack, Blow, Flurry
from wartable.rulesets.warlord.units import Kit
from wartable.toolkit.sequences import Melee, Role, Strike

MOST_ENEMIES_OF_A_HERO = 2


class Fighter(NamedTuple):
    """Some `figures` that are all alike, and how they come to a melee."""

    kit: Kit
    figures: int = 1
    charged: bool = False
    on_high_ground: bool = False

    @property
    def track(self) -> Track:
        return Track.of([1] * self.figures)

    def after(self, lost: int) -> "Fighter":
        return self._replace(figures=self.figures - lost)

    @property
    def rank(self) -> int:
        """From the lowest: on foot, a rider, on a hill, a creature, and a creature with wings."""
        if self.kit.is_creature:
            return 4 if self.kit.has(v.FLIES) else 3
        return 2 if self.on_high_ground else int(self.kit.has(v.MOUNTED))

    def looks_down_on(self, enemy: "Fighter") -> bool:
        """Two creatures of one rank both do."""
        return self.rank > enemy.rank or (self.rank == enemy.rank and self.kit.is_creature)


def strike(blow: Blow, own: Fighter, enemy: Fighter, *, from_the_front: bool = True) -> Attack:
    """One blow from each of the fighter's figures."""
    situation = v.Situation("melee", own.charged, own.looks_down_on(enemy), from_the_front)
    return attacks.attack(blow, own.kit, enemy.kit, situation, own.figures)


def shot(
    blow: Blow, own: Kit, target: Kit, *, in_cover: bool, from_the_front: bool = True, dice: int = 1, inches: int = 0
) -> Attack:
    """Cover is no help against gas, or a spell."""
    in_cover = in_cover and blow not in attacks.SURE_HITS
    situation = v.Situation("shooting", from_the_front=from_the_front, target_in_cover=in_cover, inches=inches)
    return attacks.attack(blow, own, target, situation, dice)


def blows(fighter: Kit, options: Mapping[str, str]) -> list[Blow]:
    """A figure's blows in one melee phase. Crusher only helps, so it is always used."""
    count = {"figure": 1, "hero": int(options["hero-strikes"]), "creature": 3}[fighter.profile.type]
    found: list[Blow] = ["strike" for _ in range(count)]
    if fighter.has(v.CRUSHES):
        found[0] = "crusher"
    if fighter.has(v.MOUNT_STRIKES):
        found.append("mount")
    return found


def has_reach(fighter: Kit, blow: Blow) -> bool:
    """Whether a blow comes first on the first turn of contact. A mount's never does."""
    return blow != "mount" and fighter.has(v.STRIKES_FIRST)


def may_strike(
    fighter: Kit, blow: Blow, foes: Sequence[int], earlier: Sequence[int], behind: Sequence[int] = ()
) -> list[int]:
    """Which of its foes a blow may go at, given the targets of its `earlier` blows.

    A creature may send one blow behind it. A hero divides his own blows between two enemies at most.
    """
    if not fighter.is_creature or any(foe in behind for foe in earlier):
        foes = [foe for foe in foes if foe not in behind]
    if fighter.profile.type == "hero" and blow != "mount" and len(set(earlier)) == MOST_ENEMIES_OF_A_HERO:
        foes = [foe for foe in foes if foe in earlier]
    return list(foes)


def melee(attacker: Fighter, target: Fighter, options: Mapping[str, str], *, first_contact: bool) -> Melee[Fighter]:
    """With no table, and face to face: on first contact Long Reach strikes, and then everyone else at once."""
    early: list[Strike[Fighter]] = []
    late: list[Strike[Fighter]] = []
    sides: dict[Role, Fighter] = {"attacker": attacker, "target": target}
    for role, fighter in sides.items():
        for group, comes_first in ((early, True), (late, False)):
            own = blows(fighter.kit, options)
            made = [blow for blow in own if (first_contact and has_reach(fighter.kit, blow)) == comes_first]
            if made:
                spread = partial(_spread, made) if role == "target" else None
                group.append(Strike(role, [partial(flurries, made)], spread))
    return Melee(attacker, target, [group for group in (early, late) if group])


def flurries(made: Sequence[Blow], own: Fighter, enemy: Fighter) -> list[Flurry]:
    return [Flurry(blow, strike(blow, own, enemy), times) for blow, times in Counter(made).items()]


def _spread(made: Sequence[Blow], own: Fighter, enemy: Fighter) -> Spread:
    """The chances of how many fall, when a lone figure spreads its blows over as many enemies as it may."""
    earlier: list[int] = []
    shares: dict[int, list[Attack]] = {}
    for blow in made:
        victim = min(may_strike(own.kit, blow, range(enemy.figures), earlier), key=earlier.count)
        earlier.append(victim)
        shares.setdefault(victim, []).append(strike(blow, own, enemy))
    chances = [1.0]
    for share in shares.values():
        falls = attacks.felling_chance(tuple(share))
        chances = [same * (1 - falls) + fewer * falls for same, fewer in zip([*chances, 0], [0, *chances], strict=True)]
    return Spread(tuple(chances))
