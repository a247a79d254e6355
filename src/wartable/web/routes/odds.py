"""The routes of exact odds, and of links to them."""

import asyncio
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any, TypeVar

from litestar import MediaType, Request, Response, Router, get, post
from litestar.di import NamedDependency
from litestar.params import FromPath, JSONBody
from litestar.response import Redirect
from msgspec.structs import replace

from wartable.analysis.processes import Processes
from wartable.analysis.surveys import survey
from wartable.analysis.workers import every_core
from wartable.packs import settled
from wartable.rulesets import find_ruleset
from wartable.web.army_source import LARGEST_UPLOAD
from wartable.web.database import StoreError
from wartable.web.guard import Guard
from wartable.web.library import Library
from wartable.web.odds_links import Answered, Asked, OddsLink, find_link, keep_link
from wartable.web.pages import render
from wartable.web.plans import FrozenArmy
from wartable.web.routes.rules import RuleText, texts_of
from wartable.web.shelf import Shelf

Result = TypeVar("Result")
AnyRequest = Request[Any, Any, Any]

_PROCESSES = Processes(min(4, every_core()))


class Asking(Asked, forbid_unknown_fields=True):
    """With `link`, the answer is kept, and has one. `armies_of` a link are used as they were, under their packs."""

    link: bool = False
    armies_of: str | None = None


@post("/api/odds", status_code=200, request_max_body_size=2 * LARGEST_UPLOAD)
async def ask_odds(
    request: AnyRequest, data: JSONBody[Asking], shelf: NamedDependency[Shelf], library: NamedDependency[Library]
) -> Answered:
    """The exact odds for one pair of units, or for every pair. Closing the connection cancels the work."""
    return await _while_connected(request, partial(_answer, data, shelf, library))


async def _while_connected(request: AnyRequest, work: Callable[[threading.Event], Result]) -> Result:
    """The work is told when nobody waits for it any more."""
    cancelled = threading.Event()

    async def listen() -> None:
        while (await request.receive())["type"] != "http.disconnect":
            pass
        cancelled.set()

    listening = asyncio.create_task(listen())
    try:
        return await asyncio.to_thread(work, cancelled)
    finally:
        cancelled.set()
        listening.cancel()


def _answer(data: Asking, shelf: Shelf, library: Library, cancelled: threading.Event) -> Answered:
    if data.armies_of:
        ours, theirs = (frozen.army() for frozen in find_link(library.database, data.armies_of).armies)
    else:
        ours = data.attackers.army("The attackers", shelf)
        theirs = data.targets.army("The targets", shelf)
    found = _PROCESSES.call(partial(survey, ours, theirs, data.question), cancelled)
    answer = Answered([cell.as_json() for cell in found.cells], found.refusals, found.terms, str(found.terms))
    if data.link:
        asked = Asked(data.attackers, data.targets, data.question)
        link = OddsLink(asked, (FrozenArmy.of(ours), FrozenArmy.of(theirs)), answer)
        with suppress(StoreError):  # a full disk costs the link, and not the answer
            return replace(answer, link=keep_link(library.database, link))
    return answer


@get("/api/odds/{key:str}", sync_to_thread=True)
def linked_answer(key: FromPath[str], library: NamedDependency[Library]) -> Answered:
    """The answer that a link holds. Guests may read it."""
    return replace(find_link(library.database, key).answer, link=key)


@get("/api/odds/{key:str}/question", sync_to_thread=True)
def linked_question(key: FromPath[str], library: NamedDependency[Library]) -> Asked:
    """The question that a link holds, with its whole armies."""
    return find_link(library.database, key).asked


@get("/api/odds/{key:str}/rules", sync_to_thread=True)
def linked_rules(key: FromPath[str], library: NamedDependency[Library]) -> list[RuleText]:
    """The rules that a link's working cites, under its packs. Guests may read them."""
    link = find_link(library.database, key)
    ruleset, _, armies = settled([frozen.army() for frozen in link.armies], link.asked.question.options)
    lines = [line for result in link.answer.results for line in result["working"]]
    cited = {reason["rule"] for line in lines for reason in line["reasons"]}
    cited |= {name.partition("(")[0].strip() for name in cited}
    return [text for text in texts_of(ruleset, armies) if text.name in cited]


@get("/odds/{key:str}", sync_to_thread=True, include_in_schema=False)
def linked_page(
    request: AnyRequest, key: FromPath[str], library: NamedDependency[Library], guard: NamedDependency[Guard]
) -> Response[Any]:
    link = find_link(library.database, key)
    rules = link.answer.terms.rules
    if guard.is_host(request):
        return Redirect(f"/odds?rules={rules}#{key}")
    page = render("shared_odds.html", ruleset=find_ruleset(rules), armies=link.armies, question=link.asked.question)
    return Response(page, media_type=MediaType.HTML)


@get("/api/guests", sync_to_thread=False, include_in_schema=False)
def guests(guard: NamedDependency[Guard]) -> dict[str, str]:
    return {"address": guard.address}


ROUTER = Router(
    "/", tags=["Odds"], route_handlers=[ask_odds, linked_answer, linked_question, linked_rules, linked_page, guests]
)
