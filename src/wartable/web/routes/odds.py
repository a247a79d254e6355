"""The routes of exact odds, and of links to them."""

import threading
from contextlib import suppress
from functools import partial
from typing import Any

from litestar import MediaType, Request, Response, Router, get, post
from litestar.di import NamedDependency
from litestar.params import FromPath, JSONBody
from litestar.response import Redirect
from msgspec.structs import replace

from wartable.analysis.surveys import survey
from wartable.packs import settled
from wartable.rulesets import find_ruleset
from wartable.web.addresses import command_for_guests
from wartable.web.army_source import LARGEST_UPLOAD
from wartable.web.cancelling import PROCESSES, while_connected
from wartable.web.database import StoreError
from wartable.web.guard import Guard
from wartable.web.library import Library
from wartable.web.odds_links import Answered, Asked, OddsLink, find_link, keep_link
from wartable.web.pages import render
from wartable.web.plans import FrozenArmy
from wartable.web.routes.rules import RuleText, texts_of
from wartable.web.shelf import Shelf

AnyRequest = Request[Any, Any, Any]


class Asking(Asked, forbid_unknown_fields=True):
    """With `link`, the answer is kept, and has one. `armies_of` a link are used as they were, under their packs."""

    link: bool = False
    armies_of: str | None = None


@post("/api/odds", status_code=200, request_max_body_size=2 * LARGEST_UPLOAD)
async def ask_odds(
    request: AnyRequest, data: JSONBody[Asking], shelf: NamedDependency[Shelf], library: NamedDependency[Library]
) -> Answered:
    """The exact odds for one pair of units, or for every pair. Closing the connection cancels the work."""
    return await while_connected(request, partial(_answer, data, shelf, library))


def _answer(data: Asking, shelf: Shelf, library: Library, cancelled: threading.Event) -> Answered:
    if data.armies_of:
        ours, theirs = (frozen.army() for frozen in find_link(library.database, data.armies_of).armies)
    else:
        ours = data.attackers.army("The attackers", shelf)
        theirs = data.targets.army("The targets", shelf)
    found = PROCESSES.call(partial(survey, ours, theirs, data.question), cancelled)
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
    return {"address": guard.address, "command": command_for_guests()}


ROUTER = Router(
    "/", tags=["Odds"], route_handlers=[ask_odds, linked_answer, linked_question, linked_rules, linked_page, guests]
)
