"""What a sheet of findings is made of, and what every sheet says: its method, its terms and its warnings."""

from collections.abc import Sequence

from msgspec import Struct

from wartable.analysis.comparison import Comparison
from wartable.analysis.gauntlet import Gauntlet
from wartable.analysis.intervals import Estimate
from wartable.analysis.pricing import Price
from wartable.analysis.simulation import Simulation
from wartable.analysis.studies import Counted
from wartable.analysis.trials import Crash
from wartable.battles.guides import guide_of
from wartable.engine.words import counted
from wartable.rulesets import find_ruleset


class Bar(Struct):
    """`ink` is a side, or nothing. A `mark` is a size to compare it with."""

    label: str
    size: Estimate
    text: str
    ink: str = ""
    mark: float | None = None


class Chart(Struct):
    """A whole bar is `span` long."""

    title: str
    bars: list[Bar]
    span: float = 1
    note: str = ""


class Grid(Struct):
    """The cells of a `wordy` grid are too long to stand side by side on a narrow screen."""

    title: str
    headings: Sequence[str]
    rows: list[Sequence[str]]
    note: str = ""
    wordy: bool = False


class Passage(Struct):
    title: str
    lines: Sequence[str]


class Sheet(Struct):
    """`to_copy` is a piece of a rule pack. The `answers` belong with the verdict, and other `passages` further down."""

    title: str
    verdict: str
    notes: list[str]
    warnings: list[str]
    charts: list[Chart]
    grids: list[Grid]
    terms: str
    to_copy: str = ""
    passages: Sequence[Passage] = ()
    answers: Sequence[Passage] = ()


def sheet_of(found: Counted, verdict: str, notes: list[str], charts: list[Chart], *grids: Grid) -> Sheet:
    warnings = [*found.terms.warnings, *found.cautions, *(_crash_warning(found, crash) for crash in found.crashes)]
    if unlisted := found.crashed - len(found.crashes):
        warnings.append(f"So did {unlisted} more.")
    if found.failure:
        warnings.append(found.failure)
    done = found.battles + found.crashed
    is_paired = isinstance(found, Comparison) or (isinstance(found, Gauntlet) and found.other is not None)
    size = counted(found.battles, "paired battle" if is_paired else "battle")
    if done < found.asked:
        size += f" so far, of {found.asked}"
    method = (
        f"{size}; {' against '.join(found.bots)}. Terrain is new each time, and the armies change"
        " edges. A draw scores half. Ranges are 95% intervals."
    )
    title = " against ".join(found.armies)
    refits = [Passage(str(refit), refit.changes) for refit in found.refits]
    return Sheet(title, verdict, [*notes, method], warnings, charts, list(grids), str(found.terms), answers=refits)


def _crash_warning(found: Counted, crash: Crash) -> str:
    if isinstance(found, Price):  # `wartable battle` would field the units that stayed at home
        again = f"run `wartable price` with the same armies and settings, and --seed {found.seed} -n {crash.number}"
    elif isinstance(found, Gauntlet):
        again = "run `wartable battle` with the same settings, and the armies and flags that follow its error"
    elif not isinstance(found, Simulation | Comparison):
        again = f"repeat the run with --seed {found.seed}"
    else:
        settings = "the crashed variant's" if isinstance(found, Comparison) else "the same"
        again = f"run `wartable battle` with {settings} armies and settings, and --seed {found.seed}"
        again += f" --number {crash.number}"
    return (
        f"Battle {crash.number} crashed, and is not counted. To fight it again, {again}."
        f" For a bug report, its seed is {crash.seed} and its error is {crash.error}"
    )


def round_word(found: Counted) -> str:
    """What its game calls a round."""
    return guide_of(find_ruleset(found.rules)).round.lower()


def ranged(estimate: Estimate, form: str = ".0%") -> str:
    return f"{estimate.value:{form}} ({estimate.interval[0]:{form}} to {estimate.interval[1]:{form}})"


def ranged_bar(label: str, estimate: Estimate, ink: str = "", form: str = ".0%") -> Bar:
    return Bar(label, estimate, ranged(estimate, form), ink)
