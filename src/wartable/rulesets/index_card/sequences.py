"""The order of a melee: every two enemies who are engaged roll one die at each other, all at once, and nobody tests.

Play and the odds both read it here.
"""

from collections.abc import Sequence
from typing import NamedTuple

from wartable.dice.losses import Track
from wartable.engine.records import FigureId
from wartable.rulesets.index_card.attacks import Attack, attack
from wartable.rulesets.index_card.units import Kit
from wartable.toolkit.sequences import Melee, Role, Strike

AT_ONCE: tuple[Role, ...] = ("attacker", "target")


def blows(figure: FigureId, enemy: FigureId) -> list[tuple[FigureId, FigureId]]:
    """Who strikes whom, when two figures are engaged."""
    return [(figure, enemy) if role == "attacker" else (enemy, figure) for role in AT_ONCE]


class Band(NamedTuple):
    """Some figures of one profile, with no table."""

    kit: Kit
    track: Track

    @property
    def figures(self) -> int:
        return len(self.track.ends)

    def after(self, lost: int) -> "Band":
        return Band(self.kit, self.track.after(lost))


def attacks(own: Band, enemy: Band) -> Sequence[Attack]:
    """Each figure of a band is engaged with each of the other's."""
    return (attack(own.kit, enemy.kit, dice=own.figures * enemy.figures),)


def melee(attacker: Band, target: Band) -> Melee[Band]:
    return Melee(attacker, target, [[Strike(role, [attacks]) for role in AT_ONCE]])
