"""A balance run's findings: the prices that are wrong, the builds that abuse them, and the new list."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from wartable.analysis.balancing import Balance, Build, FairPrice
from wartable.analysis.intervals import Estimate
from wartable.engine.events import counted
from wartable.engine.price_lists import ItemKind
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
    """Each bar is the lesser of the two prices, as a share of the greater. The worst go first."""
    for verdict, title in (
        ("too cheap", "Too cheap: the share of its worth that it costs"),
        ("too dear", "Too dear: the share of its cost that it is worth"),
    ):
        bars = [_price_bar(price) for price in prices if price.verdict == verdict and price.listed > 0]
        if bars:
            yield Chart(title, sorted(bars, key=lambda bar: bar.size.interval[1])[:LONGEST_CHART])


def _price_bar(price: FairPrice) -> Bar:
    fair, *ends = (min(each, price.listed) / max(each, price.listed) for each in (price.fair, *price.interval))
    return Bar(price.name, Estimate(fair, (min(ends), max(ends))), f"costs {price.listed}, worth {_points(price.fair)}")


def _build_charts(builds: Sequence[Build]) -> Iterator[Chart]:
    if before := [ranged_bar(build.name, build.before, "red") for build in builds if build.before]:
        yield Chart("The strongest builds at the listed prices", before)
    if after := [ranged_bar(build.name, build.after, "blue") for build in builds if build.after]:
        yield Chart("The strongest builds at the new prices", sorted(after, key=lambda bar: -bar.size.value))


def _build_grids(builds: Sequence[Build]) -> Iterator[Grid]:
    def showing(points: int, score: Estimate | None) -> str:
        return f"{points} points, scores {ranged(score)}" if score else f"{points} points"

    if rows := [(each.name, showing(each.listed, each.before), showing(each.new, each.after)) for each in builds]:
        note = "An army of nothing else, but a leader if it needs one, against generated armies of equal points."
        yield Grid("Builds", ["Unit", "At the listed prices", "At the new prices"], list(rows), note, wordy=True)


def _price_grids(prices: Sequence[FairPrice]) -> Iterator[Grid]:
    for kind, title in _KINDS.items():
        if rows := [_price_row(price) for price in prices if price.kind == kind]:
            yield Grid(title, ["", "Listed", "New", "Fair", ""], rows)


def _price_row(price: FairPrice) -> Sequence[str]:
    low, high = map(_points, price.interval)
    return price.name, str(price.listed), str(price.new), f"{_points(price.fair)} ({low} to {high})", price.verdict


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
