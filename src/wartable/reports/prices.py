"""What one unit or one rule was found to be worth, in words and bars."""

import math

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
    each = _for_each_model(fair, found.models)
    if fair.covers(0) and fair.covers(listed) and not _is_sharp(each):
        least, most = each.interval
        worth = f"anything from {least:.1f} to {most:.1f} points"
        return f"No price shown yet: {found.rule} may be worth {worth} for each model."
    cost = f"{round(listed / found.models, 1):g}" if listed else "nothing"
    return f"{found.rule} breaks even at {ranged(each, '.1f')} points for each model. It costs {cost}: {judged}."


def _for_each_model(fair: Estimate, models: int) -> Estimate:
    least, most = fair.interval
    return Estimate(fair.value / models, (least / models, most / models))


def _margin(each: Estimate) -> float:
    least, most = each.interval
    return (most - least) / 2


def _wanted_margin(each: Estimate) -> int:
    """A price for each model is fit to use if it is known to within a point, or a quarter of itself."""
    return max(1, round(abs(each.value) / 4))


def _is_sharp(each: Estimate) -> bool:
    return _margin(each) <= _wanted_margin(each)


def _sharpening(found: Price) -> list[str]:
    """What a rough price of a rule does not show, and how to get a better one."""
    advice = "For a sharper answer, give it to most of the army, choose an even foe, or fight more battles"
    if found.fair is None:
        return [f"One rule is a small change beside the luck of a battle. {advice}: a few thousand."]
    each = _for_each_model(found.fair, found.models)
    if _is_sharp(each):
        return []
    meaning = (
        "These battles cannot tell the rule's help from luck. That does not show that it is useless, or fairly priced."
        if each.covers(0)
        else "The price is rough: it may lie anywhere in its range."
    )
    wanted = _wanted_margin(each)
    battles = math.ceil(found.battles * (_margin(each) / wanted) ** 2 / 500) * 500
    within = counted(wanted, "point")
    return [meaning, f"{advice}. In this match, roughly {battles:,} battles would find the price to within {within}."]


def _notes(found: Price) -> list[str]:
    weighing = (
        f"A lead of 100 points of other troops added {found.per_100:.1%} to the score of an even match. The fair"
        f" price is the lead that adds as much as the {_thing(found)} does."
        " It holds for these armies, scenario and bots."
    )
    if not found.rule:
        absences = f"and every other unit of both armies in {ABSENCE:.0%} of them."
        return [f"{found.unit} stayed at home in half of the battles, {absences} {weighing}"]
    return [
        *_sharpening(found),
        f"{found.rule} is on {counted(found.models, 'model')}: {found.unit}. They fought half of the battles without"
        f" it, and each unit of both armies stayed at home in {ABSENCE:.0%}. {weighing}",
    ]


def _charts(found: Price) -> list[Chart]:
    with_it = ranged_bar(f"With the {_thing(found)}", found.with_unit, "red")
    charts = [Chart(f"{found.armies[0]}'s score", [with_it, ranged_bar("Without it", found.without_unit)])]
    if fair := found.fair:
        listed = found.listed
        bars = [Bar("Listed", Estimate(listed, (listed, listed)), str(listed)), ranged_bar("Fair", fair, "red", ".0f")]
        title = f"Points, for {counted(found.models, 'model')}" if found.rule else "Points"
        charts.append(Chart(title, bars, max(1, listed, fair.interval[1])))
    return charts
