"""The route of exact odds."""

from typing import Any

from litestar import Router, post
from litestar.di import NamedDependency
from litestar.params import JSONBody
from msgspec import Struct

from wartable.analysis.surveys import Question, survey
from wartable.web.army_source import ArmySource
from wartable.web.shelf import Shelf


class Asking(Struct, forbid_unknown_fields=True):
    attackers: ArmySource
    targets: ArmySource
    question: Question


class Answered(Struct):
    """`results` are as `wartable odds --json` gives them, and `refusals` say why any pair is missing."""

    results: list[dict[str, Any]]
    refusals: list[str]


@post("/odds", status_code=200, sync_to_thread=True)
def ask_odds(data: JSONBody[Asking], shelf: NamedDependency[Shelf]) -> Answered:
    """The exact odds for one pair of units, or for every pair."""
    found = survey(data.attackers.army("The attackers", shelf), data.targets.army("The targets", shelf), data.question)
    return Answered([cell.as_json() for cell in found.cells], found.refusals)


ROUTER = Router("/api", tags=["Odds"], route_handlers=[ask_odds])
