"""What a change to the rules did, in words and bars."""

from collections.abc import Sequence

from wartable.analysis.comparison import Change, Comparison
from wartable.analysis.intervals import Estimate
from wartable.reports.sheet_parts import Bar, Chart, Grid, Sheet, ranged, round_word, sheet_of


def comparison(found: Comparison) -> Sheet:
    before, after = found.variants
    measures = {
        "score": (f"{found.armies[0]}'s score", ".1%"),
        "draws": ("The share of draws", ".1%"),
        "turns": (f"The length in {round_word(found)}s", ".2f"),
        "losses": ("The share of models lost", ".1%"),
    }

    def verdict(change: Change) -> str:
        return "no difference shown" if not change.shown else "rises" if change.difference.value > 0 else "falls"

    rows: list[Sequence[str]] = []
    sentences = []
    charts = []
    for name, change in found.changes.items():
        label, form = measures[name]
        first = f"{change.first:{form}}"
        second = f"{change.second:{form}}"
        rows.append((label, first, second, ranged(change.difference, f"+{form}"), verdict(change)))
        if change.shown:
            sentences.append(f"{label} {verdict(change)} from {first} to {second}.")
        sizes = ((before, change.first, first), (after, change.second, second))
        bars = [Bar(variant, Estimate(size, (size, size)), text) for variant, size, text in sizes]
        charts.append(Chart(label, bars, max(1, change.first, change.second)))
    said = " ".join(sentences) or "No difference shown in the winner, the length or the losses."
    if found.identical == found.battles:
        label, form = measures["score"]
        said = (
            "No difference shown. Every pair of battles came out the same in the winner, the length and the losses."
            f" {label} changes by {ranged(found.changes['score'].difference, f'+{form}')}."
        )
    notes = [f"Each battle was fought both ways from the same seed. {found.identical} came out the same."]
    grid = Grid("Differences", ["Measure", before, after, "Difference", "Verdict"], rows, wordy=True)
    return sheet_of(found, f"From “{before}” to “{after}”: {said}", notes, charts, grid)
