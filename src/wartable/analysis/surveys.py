"""The odds of some units against some others, with what each attack is worth for its points."""

from collections.abc import Sequence
from typing import Any

from msgspec import Struct, structs

from wartable.analysis.odds import odds
from wartable.engine.army import Army, Entry
from wartable.engine.odds import AttackKind, Forecast
from wartable.errors import SetupError

MOST_PAIRS = 10_000


class Question(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """With no `attackers` or no `target`, it is asked of every unit. The rest is as for `odds`."""

    attackers: tuple[str, ...] = ()
    target: str | None = None
    attack: AttackKind | None = None
    spell: str | None = None
    distance: float = 6
    charging: bool = False
    moved: bool = False
    cover: bool = False
    with_hero: bool = False
    to_the_finish: bool = False
    attacker_lost: int = 0
    target_lost: int = 0
    options: dict[str, str] = {}


class Cell(Struct, frozen=True):
    """For every 100 points of attackers: the mean wounds that they deal, and the points that those wounds cost."""

    forecast: Forecast
    wounds_per_100: float | None
    points_per_100: float | None
    unmodelled: tuple[str, ...]

    def as_json(self) -> dict[str, Any]:
        found = self.forecast
        derived = {"mean_wounds": found.mean_wounds, "mean_kills": found.mean_kills, "wipe_out": found.wipe_out}
        fields = structs.asdict(found) | derived | structs.asdict(self)
        return {key: value for key, value in fields.items() if value is not None and key != "forecast"}


class Survey(Struct, frozen=True):
    """`refusals` say why any pair is missing."""

    cells: list[Cell]
    refusals: list[str]


def survey(ours: Army, theirs: Army, question: Question) -> Survey:
    situation = structs.asdict(question)
    del situation["attackers"], situation["target"]
    groups = [[ours.unit(name) for name in question.attackers]] if question.attackers else [[e] for e in _entries(ours)]
    targets = [theirs.unit(question.target)] if question.target else _entries(theirs)
    if question.attack == "morale":
        groups = groups[:1]
    if len(groups) * len(targets) > MOST_PAIRS:
        raise SetupError(f"That is {len(groups) * len(targets):,} pairs; the most is {MOST_PAIRS:,}. Name a unit.")
    cells, refusals = [], []
    for attackers in groups:
        for target in targets:
            try:
                cells.append(_cell(odds(attackers, target, **situation), attackers, target, question))
            except SetupError as error:
                refusals.append(str(error))
    if not cells:
        raise SetupError(refusals[0])
    return Survey(cells, list(dict.fromkeys(refusals)))


def _entries(army: Army) -> list[Entry]:
    return [Entry(army, profile) for profile in army.units]


def _price(entries: Sequence[Entry], with_hero: bool) -> int:
    heroes = [p for entry in entries for p in entry.army.units if with_hero and p.joins == entry.profile.name]
    return sum(profile.points or 0 for profile in (*(entry.profile for entry in entries), *heroes))


def _cell(found: Forecast, attackers: Sequence[Entry], target: Entry, question: Question) -> Cell:
    cost, prize = _price(attackers, question.with_hero), _price([target], question.with_hero)
    if (
        len(found.falls_at) == 1 and not question.target_lost
    ):  # where figures fight singly, one of the entry is attacked
        prize //= target.profile.models
    wounds = 100 * found.mean_wounds / cost if cost else None
    points = wounds * prize / (found.standing + question.target_lost) if wounds is not None and prize else None
    unmodelled = dict.fromkeys(name for entry in (*attackers, target) for name in entry.profile.unmodelled)
    return Cell(found, wounds, points, tuple(unmodelled))
