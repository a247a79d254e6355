"""A row of CSV for each battle. A name that a spreadsheet would take for a formula is marked as text."""

import csv
from collections.abc import Iterable
from typing import TextIO

from wartable.analysis.balancing import Fight
from wartable.analysis.comparison import Pair
from wartable.analysis.gauntlet import GauntletTrial
from wartable.analysis.improving import SearchTrial
from wartable.analysis.pricing import PricingTrial
from wartable.analysis.trials import Crash, Trial

_WINNERS = {1.0: "red", 0.5: "draw", 0.0: "blue"}
TRIALS = ("run_seed", "battle", "winner", "score", "turns", "moved_first", "red_losses", "blue_losses", "battle_seed")
PAIRS = ("variant", *TRIALS)
GAUNTLET_TRIALS = ("number", "foe", "scenario", *PAIRS)
SEARCH_TRIALS = ("stage", "version", "number", "foe", "scenario", *TRIALS)
FIGHTS = ("run_seed", "battle", "purpose", "winner", "score", "margin", "red_points", "blue_points")
PRICING_TRIALS = ("run_seed", "battle", "winner", "score", "unit_present", "points_lead")


class Spreadsheet:
    """RED is the first army, whichever edge it had. `run_seed` and `battle` are what fights a battle again."""

    def __init__(self, file: TextIO, columns: Iterable[str], run_seed: int) -> None:
        self._run_seed = run_seed
        self._writer = csv.DictWriter(file, list(columns), extrasaction="ignore")
        self._writer.writeheader()

    def add(self, outcome: Trial | Pair | GauntletTrial | SearchTrial | Fight | PricingTrial | Crash) -> None:
        shared: dict[str, object] = {"run_seed": self._run_seed}
        if isinstance(outcome, GauntletTrial):
            shared = _against_a_foe(outcome)
            rows = _variant_rows(outcome.trials)
        elif isinstance(outcome, SearchTrial):
            shared = _against_a_foe(outcome)
            rows = [_row(outcome.ending) | {"stage": outcome.stage, "version": outcome.version}]
        elif isinstance(outcome, tuple):
            rows = _variant_rows(outcome)
        elif isinstance(outcome, Crash) and "number" in self._writer.fieldnames:
            shared = {"number": outcome.number}
            rows = [{"battle_seed": outcome.seed, "winner": "crashed"}]
        else:
            rows = [_row(outcome)]
        self._writer.writerows(row | shared for row in rows)


def _against_a_foe(outcome: GauntletTrial | SearchTrial) -> dict[str, object]:
    names = {"foe": _as_text(outcome.foe), "scenario": _as_text(outcome.scenario)}
    return {"number": outcome.number, "run_seed": outcome.run_seed, **names}


def _as_text(name: str) -> str:
    return f"'{name}" if name.lstrip().startswith(("=", "+", "-", "@")) else name


def _variant_rows(trials: Iterable[Trial]) -> list[dict[str, object]]:
    return [_row(trial) | {"variant": variant} for variant, trial in enumerate(trials, 1)]


def _row(outcome: Trial | Fight | PricingTrial | Crash) -> dict[str, object]:
    if isinstance(outcome, Crash):
        return {"battle": outcome.number, "battle_seed": outcome.seed, "winner": "crashed"}
    row: dict[str, object] = {"battle": outcome.number, "winner": _WINNERS[outcome.score], "score": outcome.score}
    if isinstance(outcome, Fight):
        points = {"red_points": outcome.points[0], "blue_points": outcome.points[1]}
        return row | points | {"purpose": outcome.purpose, "margin": round(outcome.margin, 4)}
    if isinstance(outcome, PricingTrial):
        return row | {"unit_present": int(outcome.present), "points_lead": outcome.advantage}
    return row | {
        "battle_seed": outcome.seed,
        "turns": outcome.turns,
        "moved_first": ("red", "blue")[outcome.first],
        "red_losses": round(outcome.losses(0), 4),
        "blue_losses": round(outcome.losses(1), 4),
    }
