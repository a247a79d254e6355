"""Makes the sheet of findings for any kind of run. The terminal, the page and the report all show the same sheet."""

from wartable.analysis.balancing import Balance
from wartable.analysis.comparison import Comparison
from wartable.analysis.gauntlet import Gauntlet
from wartable.analysis.improving import Improvement
from wartable.analysis.pricing import Price
from wartable.analysis.simulation import Simulation
from wartable.analysis.studies import Counted
from wartable.reports.comparisons import comparison
from wartable.reports.gauntlets import gauntlet
from wartable.reports.improvements import improvement
from wartable.reports.price_lists import price_list
from wartable.reports.prices import price
from wartable.reports.rendering import render
from wartable.reports.sheet_parts import Sheet, sheet_of
from wartable.reports.simulations import fairness, simulation


def sheet(found: Counted) -> Sheet:
    if not found.battles:
        return sheet_of(found, "No battle has been counted.", [], [])
    if isinstance(found, Comparison):
        return comparison(found)
    if isinstance(found, Price):
        return price(found)
    if isinstance(found, Improvement):
        return improvement(found)
    if isinstance(found, Balance):
        return price_list(found)
    if isinstance(found, Gauntlet):
        return gauntlet(found)
    assert isinstance(found, Simulation)
    return simulation(found)


def as_html(found: Counted, *, whole_page: bool = True) -> str:
    return render("findings.html" if whole_page else "sheet.html", sheet=sheet(found))


def fairness_as_html(found: Simulation) -> str:
    return render("sheet.html", sheet=fairness(found))
