"""A question about odds, and its answer."""

from collections.abc import Iterable, Mapping, Sequence
from html import escape
from typing import Literal, TypeVar

from msgspec import Struct

from wartable.dice.losses import Blows, Track
from wartable.dice.solver import Chances
from wartable.dice.working import Expected, expectations
from wartable.engine.army import Entry
from wartable.engine.rules import Reason
from wartable.errors import SetupError, suggestion
from wartable.geometry.lengths import Length

MOST_ATTACKS = 5000
Spell = TypeVar("Spell")

AttackKind = Literal["shoot", "strike", "melee", "cast", "morale"]


class Query(Struct, frozen=True, kw_only=True):
    """With no `attack`, the attacker shoots if it has a ranged weapon and strikes if not.

    `attacker_lost` and `target_lost` are wounds that are gone already. `attacker_in` and `target_in` are the kinds of
    terrain that they stand in, for house rules that ask.
    """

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
    to_the_finish: bool = False
    attacker_lost: int = 0
    target_lost: int = 0
    attacker_in: str = ""
    target_in: str = ""

    @property
    def names(self) -> tuple[str, str]:
        return self.attacker.profile.name, self.target.profile.name

    def check_losses(self, attacker: Track, target: Track) -> None:
        """Refuse losses that would leave nobody of these whole units."""
        for name, lost, track in zip(
            self.names, (self.attacker_lost, self.target_lost), (attacker, target), strict=True
        ):
            if lost >= track.total:
                raise SetupError(f"{name} cannot have lost {lost} and still fight: its wounds come to {track.total}.")

    def chosen_spell(self, known: Mapping[str, Spell]) -> Spell:
        """The spell asked about, or else the first, of those `known` to the attacker by name."""
        if not known:
            raise SetupError(f"{self.names[0]} knows no spells, so it cannot cast.")
        wanted = (self.spell or next(iter(known))).casefold().replace("\u2019", "'")
        for name, spell in known.items():
            if name.casefold() == wanted:
                return spell
        raise SetupError(f"{self.names[0]} knows no spell called {self.spell}: {suggestion(wanted, known)}")

    def check_size(self, attacks: float) -> None:
        if attacks > MOST_ATTACKS:
            raise SetupError(f"{self.names[0]} makes {attacks:,} attacks; the most for odds is {MOST_ATTACKS:,}.")


class Working(Struct, frozen=True):
    """One line of the explanation of a forecast, with its dice stage by stage, and their mean `damage` before waste."""

    text: str
    reasons: tuple[Reason, ...] = ()
    stages: tuple[Expected, ...] = ()
    damage: float = 0

    @classmethod
    def of(cls, text: str, blows: Blows, reasons: tuple[Reason, ...] = ()) -> "Working":
        stages, damage = expectations(blows.mechanic)
        if blows.each:
            later, each = expectations(blows.each)
            stages += [Expected(s.stage, s.need, s.dice * damage, s.passes and s.passes * damage) for s in later]
            damage *= each
        return cls(text, tuple(dict.fromkeys(reasons)), tuple(stages), damage)


class Outcome(Struct, frozen=True):
    """Something that may follow. `key` is for programs: `attacker_wins`, `target_routs`."""

    key: str
    label: str
    chance: float


class Forecast(Struct, frozen=True):
    """Exact chances, each list indexed from 0: wounds really lost, models removed and, for a spell, success levels.

    A model falls at each count of wounds in `falls_at`; `wasted` is the mean damage that none could take. In a melee,
    `own_wounds` and `own_kills` are the attacker's losses; in a fight to the finish, `rounds` is its mean length.
    A spell that does nothing at level 1 has a `first_level`. The `outcomes`, and whatever follows from them, are
    worked out without the rules that it `leaves_out`.
    """

    attacker: str
    target: str
    attack: str
    wounds: tuple[float, ...]
    kills: tuple[float, ...]
    working: tuple[Working, ...]
    falls_at: tuple[int, ...]
    wasted: float | None = None
    levels: tuple[float, ...] | None = None
    own_wounds: tuple[float, ...] | None = None
    own_kills: tuple[float, ...] | None = None
    outcomes: tuple[Outcome, ...] = ()
    rounds: float | None = None
    first_level: int | None = None
    leaves_out: tuple[str, ...] = ()

    @classmethod
    def of(
        cls, attacker: str, target: str, attack: str, track: Track, losses: Chances, working: Iterable[Working]
    ) -> "Forecast":
        wounds = tuple(losses.tolist())
        working = tuple(working)
        wasted = max(0.0, sum(line.damage for line in working) - mean_of(wounds))
        kills = tuple(track.kill_chances(losses).tolist())
        return cls(attacker, target, attack, wounds, kills, working, track.ends, wasted)

    @property
    def standing(self) -> int:
        """The wounds that the target had."""
        return self.falls_at[-1]

    @property
    def mean_wounds(self) -> float:
        return mean_of(self.wounds)

    @property
    def mean_kills(self) -> float:
        return mean_of(self.kills)

    @property
    def wipe_out(self) -> float:
        """The chance that nothing is left of the target."""
        return sum(self.wounds[self.standing :])

    def at_least(self, kills: int) -> float:
        """The chance of this many kills or more."""
        return sum(self.kills[max(0, kills) :])

    def chance(self, outcome: str) -> float:
        """The chance of the outcome with this key; 0 if it cannot happen."""
        return sum(each.chance for each in self.outcomes if each.key == outcome)

    def _repr_html_(self) -> str:
        """For notebooks."""
        bars = "".join(
            f"<tr><td>{kills}<td>{chance:.1%}<td><div style='width:{200 * chance:.0f}px;height:1em;background:#c93'>"
            for kills, chance in enumerate(self.kills)
            if chance >= 0.0005
        )
        outcomes = "".join(f"<li>{escape(each.label)}: {each.chance:.1%}" for each in self.outcomes)
        title = escape(f"{self.attacker} on {self.target}: {self.mean_wounds:.2f} wounds, {self.mean_kills:.2f} kills")
        return f"<b>{title}</b><table><tr><th>Kills<th>Chance<th>{bars}</table><ul>{outcomes}</ul>"


def mean_of(chances: Sequence[float]) -> float:
    return sum(count * chance for count, chance in enumerate(chances))
