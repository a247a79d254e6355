"""A question about odds, and its answer."""

from collections.abc import Iterable
from typing import Literal

from msgspec import Struct

from wartable.dice.losses import Track
from wartable.dice.solver import Chances
from wartable.engine.army import Entry
from wartable.engine.rules import Reason
from wartable.geometry.lengths import Length

MOST_ATTACKS = 5000

AttackKind = Literal["shoot", "strike", "cast"]


class Query(Struct, frozen=True):
    """With no `attack`, the attacker shoots if it has a ranged weapon and strikes if not."""

    attacker: Entry
    target: Entry
    options: dict[str, str]
    attack: AttackKind | None
    distance: Length
    spell: str | None = None
    charging: bool = False
    moved: bool = False
    cover: bool = False
    with_hero: bool = False


class Working(Struct, frozen=True):
    """One line of the explanation of a forecast."""

    text: str
    reasons: tuple[Reason, ...] = ()


class Forecast(Struct, frozen=True):
    """Exact chances, each list indexed from 0: wounds really lost, models removed and, for a spell, success levels."""

    attacker: str
    target: str
    attack: str
    wounds: tuple[float, ...]
    kills: tuple[float, ...]
    levels: tuple[float, ...] | None = None
    working: tuple[Working, ...] = ()

    @classmethod
    def of(
        cls, attacker: str, target: str, attack: str, track: Track, losses: Chances, working: Iterable[Working]
    ) -> "Forecast":
        kills = tuple(track.kill_chances(losses).tolist())
        return cls(attacker, target, attack, tuple(losses.tolist()), kills, working=tuple(working))

    @property
    def mean_wounds(self) -> float:
        return sum(count * chance for count, chance in enumerate(self.wounds))

    @property
    def mean_kills(self) -> float:
        return sum(count * chance for count, chance in enumerate(self.kills))
