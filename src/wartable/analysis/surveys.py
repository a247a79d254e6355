"""The odds of some units against some others, with what each attack is worth for its points."""

from collections.abc import Sequence
from random import Random
from typing import Any

from msgspec import Struct, field, structs

from wartable.analysis.odds import ADVICE, MOST_SECONDS, Situation, forecast
from wartable.analysis.terms import ResultTerms, terms_of
from wartable.dice.pacing import TooMuchWorkError, limited, paced
from wartable.engine.army import Army, Entry
from wartable.engine.odds import Forecast
from wartable.errors import SetupError
from wartable.packs import Terms, settled

MOST_PAIRS = 10_000
_SETTING_UP = 100
"""The work of the smallest melee, in the units of one side's wounds times the other's."""


class Question(Situation, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """With no `attackers` or no `target`, it is asked of every unit. The rest is as for `odds`."""

    attackers: tuple[str, ...] = ()
    target: str | None = None
    options: dict[str, str] = field(default_factory=dict)


class Cell(Struct, frozen=True):
    """For every 100 points of attackers: the mean wounds that they deal, and the points that those wounds cost.

    Where figures fight singly, the target is `one_of` so many in its entry.
    """

    forecast: Forecast
    wounds_per_100: float | None
    points_per_100: float | None
    unmodelled: tuple[str, ...]
    one_of: int | None = None

    @property
    def works(self) -> float | None:
        """For a spell, the chance that it is cast at a level that does something."""
        found = self.forecast
        return None if found.levels is None else sum(found.levels[found.first_level or 1 :])

    def as_json(self) -> dict[str, Any]:
        found = self.forecast
        derived = {"mean_wounds": found.mean_wounds, "mean_kills": found.mean_kills, "wipe_out": found.wipe_out}
        fields = structs.asdict(found) | derived | {"works": self.works} | structs.asdict(self)
        return {key: value for key, value in fields.items() if value is not None and key != "forecast"}


class Survey(Struct, frozen=True):
    """`refusals` say why any pair is missing."""

    cells: list[Cell]
    refusals: list[str]
    terms: ResultTerms


def survey(ours: Army, theirs: Army, question: Question) -> Survey:
    terms = settled((theirs, ours), question.options)
    stated = terms_of((theirs, ours), question.options)
    theirs, ours = terms.armies
    groups = [[ours.unit(name) for name in question.attackers]] if question.attackers else [[e] for e in _entries(ours)]
    targets = [theirs.unit(question.target)] if question.target else _entries(theirs)
    if question.attack == "morale":
        groups = groups[:1]
    if len(groups) * len(targets) > MOST_PAIRS:
        raise SetupError(f"That is {len(groups) * len(targets):,} pairs; the most is {MOST_PAIRS:,}. Name a unit.")
    pairs = [(attackers, target) for attackers in groups for target in targets]
    cells: dict[int, Cell] = {}
    refusals: dict[int, str] = {}
    with limited(MOST_SECONDS, ADVICE if len(pairs) == 1 else "Name an attacker, a target or both."):
        if len(pairs) > 1 and (question.attack == "melee" or question.to_the_finish):
            sizes = _melee_sizes(terms, pairs)
            order = _across_sizes(sizes)
            steps = paced(order, sizes=[sizes[index] for index in order])
        else:
            steps = paced(_spread_out(len(pairs)))
        for index in steps:
            attackers, target = pairs[index]
            try:
                cells[index] = _cell(forecast(terms, attackers, target, question), attackers, target, question)
            except TooMuchWorkError:
                raise
            except SetupError as error:
                refusals[index] = str(error)
    if not cells:
        raise SetupError(refusals[0])
    reasons = dict.fromkeys(refusals[index] for index in sorted(refusals))
    return Survey([cells[index] for index in sorted(cells)], list(reasons), stated)


def _spread_out(count: int) -> list[int]:
    """An order in which the first few pairs are a fair sample of the work."""
    return Random(0).sample(range(count), count)


def _across_sizes(sizes: Sequence[int]) -> list[int]:
    """An order that starts with the largest pair, and in which any few in a row are spread evenly over the sizes."""
    ranked = sorted(range(len(sizes)), key=lambda index: -sizes[index])
    return [ranked[rank] for rank in sorted(range(len(sizes)), key=lambda rank: f"{rank:016b}"[::-1])]


def _melee_sizes(terms: Terms, pairs: Sequence[tuple[list[Entry], Entry]]) -> list[int]:
    """A melee's work grows with the wounds on both sides."""
    entries = {entry for attackers, target in pairs for entry in (attackers[0], target)}
    smallest = min(entries, key=lambda entry: (entry.profile.models, entry.profile.name))

    def size(entry: Entry) -> int:
        try:
            return max(entry.profile.models, forecast(terms, [smallest], entry, Situation(attack="strike")).standing)
        except SetupError:
            return entry.profile.models

    sizes = {entry: size(entry) for entry in entries}
    return [sizes[attackers[0]] * sizes[target] + _SETTING_UP for attackers, target in pairs]


def _entries(army: Army) -> list[Entry]:
    return [Entry(army, profile) for profile in army.units]


def _price(entries: Sequence[Entry], with_hero: bool) -> int:
    heroes = [p for entry in entries for p in entry.army.units if with_hero and p.joins == entry.profile.name]
    return sum(profile.points or 0 for profile in (*(entry.profile for entry in entries), *heroes))


def _cell(found: Forecast, attackers: Sequence[Entry], target: Entry, question: Question) -> Cell:
    cost = _price(attackers, question.with_hero)
    prize = _price([target], question.with_hero)
    # Where figures fight singly, only one of the entry is attacked.
    is_one_figure = len(found.falls_at) == 1 and not question.target_lost
    if is_one_figure:
        prize //= target.profile.models
    one_of = target.profile.models if is_one_figure and target.profile.models > 1 and found.attack != "morale" else None
    wounds = 100 * found.mean_wounds / cost if cost else None
    points = wounds * prize / (found.standing + question.target_lost) if wounds is not None and prize else None
    unmodelled = dict.fromkeys(name for entry in (*attackers, target) for name in entry.profile.unmodelled)
    return Cell(found, wounds, points, tuple(unmodelled), one_of)
