"""What one unit or one rule was found to be worth, in words and bars."""

from msgspec.structs import replace

from wartable.analysis.intervals import Estimate
from wartable.analysis.pricing import ABSENCE, Price
from wartable.engine.words import counted
from wartable.reports.sheet_parts import Bar, Chart, Sheet, ranged, ranged_bar, sheet_of


def price(found: Price) -> Sheet:
    made = sheet_of(found, _verdict(found), _notes(found), _charts(found))
    if found.pack_line is None:
        return made
    remark = f"# The price of one model; the unit has {found.models}."
    return replace(made, to_copy=f"[unit-prices]\n{remark}\n{found.pack_line}")


def _thing(found: Price) -> str:
    return "rule" if found.rule else "unit"


def _verdict(found: Price) -> str:
    fair = found.fair
    listed = found.listed
    if fair is None:
        return "No price shown: so far, points made no clear difference. Fight more battles, or a closer match."
    judged = "no difference shown" if fair.covers(listed) else "too cheap" if fair.value > listed else "too dear"
    if not found.rule:
        return f"{found.unit} breaks even at {ranged(fair, '.0f')} points. It costs {listed}: {judged}."
    least, most = fair.interval
    each = Estimate(fair.value / found.models, (least / found.models, most / found.models))
    cost = f"{round(listed / found.models, 1):g}" if listed else "nothing"
    return f"{found.rule} breaks even at {ranged(each, '.1f')} points for each model. It costs {cost}: {judged}."


def _notes(found: Price) -> list[str]:
    weighing = (
        f"A lead of 100 points of other troops added {found.per_100:.1%} to the score of an even match. The fair"
        f" price is the lead that adds as much as the {_thing(found)} does."
        " It holds for these armies, scenario and bots."
    )
    if not found.rule:
        absences = f"and every other unit of both armies in {ABSENCE:.0%} of them."
        return [f"{found.unit} stayed at home in half of the battles, {absences} {weighing}"]
    notes = [
        f"{found.rule} is on {counted(found.models, 'model')}: {found.unit}. They fought half of the battles without"
        f" it, and each unit of both armies stayed at home in {ABSENCE:.0%}. {weighing}"
    ]
    if found.fair is None or found.fair.covers(0):
        notes.insert(
            0, "One rule is a small change. For a sharper answer, give it to more units, or fight more battles."
        )
    return notes


def _charts(found: Price) -> list[Chart]:
    with_it = ranged_bar(f"With the {_thing(found)}", found.with_unit, "red")
    charts = [Chart(f"{found.armies[0]}'s score", [with_it, ranged_bar("Without it", found.without_unit)])]
    if fair := found.fair:
        listed = found.listed
        bars = [Bar("Listed", Estimate(listed, (listed, listed)), str(listed)), ranged_bar("Fair", fair, "red", ".0f")]
        title = f"Points, for {counted(found.models, 'model')}" if found.rule else "Points"
        charts.append(Chart(title, bars, max(1, listed, fair.interval[1])))
    return charts
