"""What a search for a better list found, in words and bars."""

from msgspec.structs import replace

from wartable.analysis.improving import Improvement
from wartable.engine.words import counted
from wartable.reports.sheet_parts import Chart, Passage, Sheet, ranged, ranged_bar, sheet_of


def improvement(found: Improvement) -> Sheet:
    notes = [f"The search tried {counted(found.tried, 'variation')}. It could {found.scope}."]
    if found.checked and found.changes:
        notes.append(
            f"The scores are from {counted(found.checked, 'fresh battle')} for each list, which the search did not see."
            " They hold for these foes, missions and bots."
        )
    made = sheet_of(found, _verdict(found), notes, _charts(found))
    return replace(made, answers=[*_lists(found), *made.answers])


def _verdict(found: Improvement) -> str:
    army, field = found.armies
    if not (found.before and found.after and found.gain):
        if found.changes:
            return "The best list so far has not been checked in fresh battles, so no gain is shown yet."
        return f"No list has done better than {army} so far."
    if not found.changes:
        why = "No variation did better" if found.tried else "No legal variation was found"
        return f"No gain shown. {why}, so {army} stays as it is. It scores {ranged(found.before)} against {field}."
    scores = f"from {found.before.value:.0%} to {found.after.value:.0%} against {field}"
    if found.confirmed:
        return f"The new list is better: its score rises {scores}, a gain of {ranged(found.gain, '+.0%')}."
    if found.gain.interval[1] < 0:
        advice = f"Keep {army} as it is."
    else:
        advice = (
            "That could be luck: a longer run may tell." if found.stage == "done" else "That could be luck, so far."
        )
    return f"No gain shown. The best list found goes {scores}, a change of {ranged(found.gain, '+.0%')}. {advice}"


def _charts(found: Improvement) -> list[Chart]:
    if not (found.before and found.after):
        return []
    if found.changes:
        whole = [ranged_bar("Before", found.before), ranged_bar("After", found.after, "red")]
        by_foe = [
            bar
            for foe in found.foes
            for bar in (ranged_bar(f"{foe.name}, before", foe.before), ranged_bar("and after", foe.after, "red"))
        ]
    else:
        whole = [ranged_bar(found.armies[0], found.before, "red")]
        by_foe = [ranged_bar(foe.name, foe.before, "red") for foe in found.foes]
    charts = [Chart(f"Score against {found.armies[1]}", whole)]
    if len(found.foes) > 1:
        charts.append(Chart("Score by foe", by_foe))
    return charts


def _lists(found: Improvement) -> list[Passage]:
    if not found.changes:
        return []
    before, after = found.points
    price = f": {after:,} points, from {before:,}" if before and after else ""
    units = [f"{name}: {description}." for name, description in found.units.items()]
    return [Passage("What changed", found.changes), Passage(f"The new list{price}", units)]
