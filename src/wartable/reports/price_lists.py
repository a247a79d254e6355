"""A balance run's findings: the prices that are wrong, the builds that abuse them, and the new list."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from wartable.analysis.balancing import Balance, Build, FairPrice
from wartable.analysis.intervals import Estimate
from wartable.engine.price_lists import ItemKind
from wartable.engine.words import counted
from wartable.reports.sheet_parts import Bar, Chart, Grid, Passage, Sheet, ranged, ranged_bar, sheet_of

ABUSIVE = 0.7
"""A build that scores more than this is pointed out."""
LONGEST_CHART = 8
BATTLES_FOR_EACH_PRICE = 25
"""With fewer, the new prices are mostly chance."""

_KINDS: dict[ItemKind, str] = {
    "troop": "Troop types",
    "unit": "Units",
    "statistic": "Each point of a statistic",
    "weapon": "Weapons",
    "rule": "Rules",
    "spell": "Spells",
}
_WHY_NOT = {"not used": "The bots all but never used these", "too few battles": "Too few battles had these"}


def price_list(found: Balance) -> Sheet:
    charts = [*_price_charts(found.prices), *_build_charts(found.builds)]
    grids = [*_build_grids(found.builds), *_price_grids(found.prices)]
    sheet = sheet_of(found, _verdict(found), list(_notes(found)), charts, *grids)
    if found.battles < BATTLES_FOR_EACH_PRICE * (len(found.prices) + len(found.unpriced)):
        sheet.warnings.append("These are few battles for so many prices. Trust the ranges, and not the new prices.")
    return replace(sheet, title=f"Fair prices for {found.title}", passages=list(_unpriced(found)))


def _verdict(found: Balance) -> str:
    if not found.prices:
        return "There have been too few battles to price anything."
    cheap, dear = (sum(price.verdict == verdict for price in found.prices) for verdict in ("too cheap", "too dear"))
    prices = counted(len(found.prices), "price")
    if not cheap + dear:
        return f"Of {prices}, none was shown to be wrong."
    return f"Of {prices}, {cheap or 'none'} proved too cheap and {dear or 'none'} too dear."


def _notes(found: Balance) -> Iterator[str]:
    for prices, scores in (("listed", [b.before for b in found.builds]), ("new", [b.after for b in found.builds])):
        if tried := [score.value for score in scores if score]:
            abusive = sum(score > ABUSIVE for score in tried)
            yield (
                f"Builds that scored over {ABUSIVE:.0%} at the {prices} prices: {abusive} of {len(tried)}. "
                f"The best scored {max(tried):.0%}."
            )
    yield (
        f"Round {found.round} of {found.rounds}, with armies of about {found.points:,} points. A price is what the "
        "thing was worth in the bots' hands, and a person may get more from it."
    )


def _price_charts(prices: Sequence[FairPrice]) -> Iterator[Chart]:
    """The prices that are most surely wrong go first. A discount has no length to draw, so it is left to the tables."""
    drawn = sorted((price for price in prices if min(price.listed, price.interval[0]) >= 0), key=_doubt)
    groups = {"Too cheap": ("too cheap", "red"), "Too dear": ("too dear", "blue")}
    if not any(price.verdict for price in drawn):
        groups = {"The prices that are likeliest to be wrong": ("", "")}
    for title, (verdict, ink) in groups.items():
        if bars := [_price_bar(price, ink) for price in drawn if price.verdict == verdict]:
            note = "A bar is the fair price, and the mark is the listed one. Each has its own scale."
            if len(bars) > LONGEST_CHART:
                note += f" The tables have the other {len(bars) - LONGEST_CHART}."
            yield Chart(title, bars[:LONGEST_CHART], note=note)


def _doubt(price: FairPrice) -> float:
    low, high = price.interval
    return (high - low) / (abs(price.fair - price.listed) or 1e-9)


def _price_bar(price: FairPrice, ink: str) -> Bar:
    low, high = price.interval
    span = 1.02 * max(price.listed, high, 1)  # with room for the mark
    text = f"costs {price.listed}, worth {_fair(price)}"
    return Bar(price.name, Estimate(price.fair / span, (low / span, high / span)), text, ink, price.listed / span)


def _build_charts(builds: Sequence[Build]) -> Iterator[Chart]:
    if before := [ranged_bar(build.name, build.before, "red") for build in builds if build.before]:
        yield _build_chart("The strongest builds at the listed prices", before)
    if after := [ranged_bar(build.name, build.after, "blue") for build in builds if build.after]:
        yield _build_chart("The strongest builds at the new prices", after)


def _build_chart(title: str, bars: Sequence[Bar]) -> Chart:
    marked = sorted((replace(bar, mark=ABUSIVE) for bar in bars), key=lambda bar: -bar.size.value)
    return Chart(
        title, marked, note=f"Scores against generated armies. A build past the mark, {ABUSIVE:.0%}, is abusive."
    )


def _build_grids(builds: Sequence[Build]) -> Iterator[Grid]:
    def showing(points: int, score: Estimate | None) -> str:
        return f"{points} points, scores {ranged(score)}" if score else f"{points} points"

    if rows := [(each.name, showing(each.listed, each.before), showing(each.new, each.after)) for each in builds]:
        note = "An army of nothing else, but a leader if it needs one, against generated armies of equal points."
        yield Grid("Builds", ["Unit", "Listed", "New"], list(rows), note, wordy=True)


def _price_grids(prices: Sequence[FairPrice]) -> Iterator[Grid]:
    for kind, title in _KINDS.items():
        if rows := [_price_row(price) for price in prices if price.kind == kind]:
            yield Grid(title, ["", "Listed", "New", "Fair", ""], rows)


def _price_row(price: FairPrice) -> Sequence[str]:
    return price.name, str(price.listed), str(price.new), _fair(price), price.verdict


def _fair(price: FairPrice) -> str:
    low, high = map(_points, price.interval)
    return f"{_points(price.fair)} ({low} to {high})"


def _points(points: float) -> str:
    return f"{points:.0f}" if abs(points) >= 10 else f"{points:.1f}"


def _unpriced(found: Balance) -> Iterator[Passage]:
    lines = [
        f"{reason}: {'; '.join(names)}."
        for why, reason in _WHY_NOT.items()
        if (names := [each.name for each in found.unpriced if each.why == why])
    ]
    if lines and found.prices:
        yield Passage("Not priced, and left as they were", lines)
