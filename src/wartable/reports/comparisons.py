"""What a change to the rules did, and what a unit proved to be worth, in words and bars."""

from collections.abc import Sequence

from msgspec.structs import replace

from wartable.analysis.comparison import Change, Comparison
from wartable.analysis.intervals import Estimate
from wartable.analysis.pricing import ABSENCE, Price
from wartable.reports.sheet_parts import Bar, Chart, Grid, Sheet, ranged, ranged_bar, sheet_of


def comparison(found: Comparison) -> Sheet:
    before, after = found.variants
    measures = {
        "score": (f"{found.armies[0]}'s score", ".1%"),
        "draws": ("The share of draws", ".1%"),
        "turns": ("The length in turns", ".2f"),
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


def price(found: Price) -> Sheet:
    fair = found.fair
    listed = found.listed
    scores = [ranged_bar("With the unit", found.with_unit, "red"), ranged_bar("Without it", found.without_unit)]
    charts = [Chart(f"{found.armies[0]}'s score", scores)]
    if fair is None:
        verdict = "No price shown: so far, points made no clear difference. Fight more battles, or a closer match."
    else:
        judged = "no difference shown" if fair.covers(listed) else "too cheap" if fair.value > listed else "too dear"
        verdict = f"{found.unit} breaks even at {ranged(fair, '.0f')} points. It costs {listed}: {judged}."
        bars = [Bar("Listed", Estimate(listed, (listed, listed)), str(listed)), ranged_bar("Fair", fair, "red", ".0f")]
        charts.append(Chart("Points", bars, max(1, listed, fair.interval[1])))
    notes = [
        f"{found.unit} stayed at home in half of the battles, and every other unit of both armies in {ABSENCE:.0%} of"
        f" them. A lead of 100 points of other troops added {found.per_100:.1%} to the score of an even match. The fair"
        " price is the lead that adds as much as the unit does. It holds for these armies, scenario and bots."
    ]
    made = sheet_of(found, verdict, notes, charts)
    if found.pack_line is None:
        return made
    remark = f"# The price of one model; the unit has {found.models}."
    return replace(made, to_copy=f"[unit-prices]\n{remark}\n{found.pack_line}")
