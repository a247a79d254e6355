"""The HTML pages, and the files that they load."""

from functools import partial
from importlib.resources import files
from itertools import islice
from pathlib import PurePosixPath
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from litestar import MediaType, Request, Response, get
from litestar.datastructures import Cookie
from litestar.di import NamedDependency
from litestar.exceptions import NotFoundException, PermissionDeniedException
from litestar.params import FromPath, FromQuery
from litestar.response import Redirect

from wartable.analysis import balancing, improving
from wartable.analysis.gauntlet import MOST_FOES, USUAL_MISSIONS
from wartable.armies.generating import size_of
from wartable.battles.guides import guide_of
from wartable.battles.layouts import terrain_kinds
from wartable.battles.quick_starts import LEVELS, USUAL_OPPONENT, ready_made
from wartable.engine.circumstances import place
from wartable.engine.rules import BASES
from wartable.engine.ruleset import RuleSet
from wartable.errors import PackError
from wartable.reports.glossary import glossary
from wartable.rulesets import all_rulesets, find_ruleset
from wartable.web.addresses import command_for_guests
from wartable.web.army_menus import kept_as_priced, ready_made_as_played
from wartable.web.guard import COOKIE, Guard
from wartable.web.journal import is_under_way
from wartable.web.seats import Seat
from wartable.web.shelf import Shelf
from wartable.web.store import Store
from wartable.web.warm_up import WARM_UP, Stage

UNDER_WAY_AT_HOME = 6
FINISHED_AT_HOME = 3

Rules = FromQuery[str | None]
_page = partial(get, media_type=MediaType.HTML, sync_to_thread=True, include_in_schema=False)

_TEMPLATES = Environment(
    loader=PackageLoader("wartable.web"), autoescape=True, undefined=StrictUndefined, trim_blocks=True
)

# Stated here, since some Windows machines guess wrongly for .js.
_MEDIA_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}


def render(template: str, **values: object) -> str:
    for_all = {"rulesets": all_rulesets(), "levels": LEVELS, "place": place, "warm_up": WARM_UP.stage}
    return _TEMPLATES.get_template(template).render(for_all | values)


def _game_page(template: str, shelf: Shelf, rules: str | None, edition: str = "", **values: object) -> str:
    """A page about one game, under the packs that are in force."""
    name = (find_ruleset(rules) if rules else all_rulesets()[0]).name
    clash = ""
    try:
        ruleset = shelf.ruleset(name, edition)
    except PackError as error:
        ruleset = find_ruleset(name)
        clash = str(error)
    packs = shelf.packs.all(name)
    in_force = {pack.name for pack in packs if pack.in_force}
    lists = {"bundled": ready_made(name), "kept": shelf.armies.all(name), "packs": packs}
    if in_force and not clash:
        lists |= {"bundled": ready_made_as_played(name, shelf), "kept": kept_as_priced(name, shelf)}
    values["house_rules"] = [r for r in ruleset.rules if r.pack in in_force and r.kind in ("special", "spell")]
    values["army_size"] = size_of(name) if lists["bundled"] else None
    values["balanced"] = shelf.packs.is_balanced(name)
    values["books"] = shelf.books.all(name)
    values["missions"] = shelf.missions.all(name)
    return render(template, ruleset=ruleset, edition=edition, clash=clash, **lists, **values)


@_page("/")
def home(
    request: Request[Any, Any, Any], store: NamedDependency[Store], shelf: NamedDependency[Shelf], rules: Rules = None
) -> str | Redirect:
    if "red" in request.query_params or "blue" in request.query_params:
        # Release 1.0 had the set-up form here, and its links name an army.
        return Redirect(f"/setup?{request.url.query}")
    battles = store.library.find("battle")
    under_way = islice((battle for battle in battles if is_under_way(store.library, battle)), UNDER_WAY_AT_HOME)
    finished = islice((battle for battle in battles if not is_under_way(store.library, battle)), FINISHED_AT_HOME)
    return _game_page(
        "home.html",
        shelf,
        rules,
        under_way=[(battle, store.link(battle)) for battle in under_way],
        finished=[(battle, store.link(battle)) for battle in finished],
        battle_count=len(battles),
        guided=[ruleset.name for ruleset in all_rulesets() if guide_of(ruleset).first_battle],
        usual_opponent=USUAL_OPPONENT,
        packs_by_game={each.name: [pack.name for pack in shelf.packs.in_force(each.name)] for each in all_rulesets()},
    )


@_page("/setup")
def set_up(
    store: NamedDependency[Store],
    shelf: NamedDependency[Shelf],
    guard: NamedDependency[Guard],
    request: Request[Any, Any, Any],
    rules: Rules = None,
) -> str:
    return _game_page(
        "setup.html",
        shelf,
        rules,
        way=request.query_params.get("with"),
        tables=store.library.find("table"),
        terrain_kinds=terrain_kinds,
        reachable=bool(guard.address),
        command=command_for_guests(),
    )


@_page("/library")
def library(shelf: NamedDependency[Shelf], rules: Rules = None) -> str:
    return _game_page("library.html", shelf, rules)


@_page("/armies")
def armies(shelf: NamedDependency[Shelf], rules: Rules = None) -> str:
    return _game_page("armies.html", shelf, rules)


@_page("/books")
def books(shelf: NamedDependency[Shelf], rules: Rules = None) -> str | Redirect:
    if rules and find_ruleset(rules).bookkeeping is None:
        return Redirect(f"/armies?rules={find_ruleset(rules).name}")
    return _game_page("books.html", shelf, rules or next(each.name for each in all_rulesets() if each.bookkeeping))


@_page("/odds")
def odds(shelf: NamedDependency[Shelf], rules: Rules = None) -> str:
    return _game_page("odds.html", shelf, rules)


@_page("/simulate")
def simulate(shelf: NamedDependency[Shelf], rules: Rules = None) -> str:
    battles = {"improve": improving.USUAL_BATTLES, "balance": balancing.USUAL_BATTLES}
    return _game_page(
        "simulate.html", shelf, rules, most_foes=MOST_FOES, usual_missions=USUAL_MISSIONS, usual_battles=battles
    )


@_page("/packs")
def packs(shelf: NamedDependency[Shelf], rules: Rules = None) -> str:
    return _game_page("packs.html", shelf, rules, glossary=glossary)


def _scattered(ruleset: RuleSet) -> dict[str, str]:
    """The names of the terrain that the game can scatter, by kind."""
    return {each.piece.kind: each.piece.name for scenario in ruleset.scenarios for each in scenario.scatter}


@_page("/missions")
def missions(shelf: NamedDependency[Shelf], rules: Rules = None) -> str:
    return _game_page("missions.html", shelf, rules, scattered=_scattered)


@_page("/rules")
def reference(shelf: NamedDependency[Shelf], rules: Rules = None, edition: FromQuery[str] = "") -> str:
    return _game_page("rules.html", shelf, rules, edition, bases=BASES, glossary=glossary)


@_page("/battles/{key:str}")
def battle(key: FromPath[str], seat: NamedDependency[Seat], guard: NamedDependency[Guard]) -> str:
    if WARM_UP.stage == "compiling" and not seat.store.is_real(seat.ticket.battle):
        return render("waiting.html")
    with seat.battle() as found:
        reach = {"address": guard.address, "command": command_for_guests()}
        is_host = seat.is_host and seat.may_umpire
        template = "miniatures.html" if found.state.setup.real else "battle.html"
        return render(template, key=key, ruleset=found.state.ruleset, is_host=is_host, **reach)


@get("/api/warm-up", sync_to_thread=False, include_in_schema=False)
def warm_up() -> dict[str, Stage]:
    return {"stage": WARM_UP.stage}


@get("/host/{secret:str}", sync_to_thread=False, include_in_schema=False)
def become_host(secret: FromPath[str], guard: NamedDependency[Guard]) -> Redirect:
    if not guard.is_key(secret):
        raise PermissionDeniedException("That is not the host's link. Wartable prints a new one each time it starts.")
    return Redirect("/", cookies=[Cookie(COOKIE, value=secret, httponly=True, samesite="lax")])


@get("/static/{path:path}", sync_to_thread=True, include_in_schema=False)
def static(path: FromPath[str]) -> Response[bytes]:
    wanted = PurePosixPath(path.lstrip("/"))
    file = files("wartable.web") / "static"
    for part in wanted.parts:
        # Only names that are really listed are followed, so no spelling of a path leads out of the folder.
        child = next((child for child in file.iterdir() if child.name == part), None) if file.is_dir() else None
        if child is None:
            raise NotFoundException
        file = child
    if wanted.suffix not in _MEDIA_TYPES:
        raise NotFoundException
    return Response(file.read_bytes(), media_type=_MEDIA_TYPES[wanted.suffix], headers={"Cache-Control": "no-cache"})


PAGES = [
    home,
    set_up,
    library,
    armies,
    books,
    odds,
    simulate,
    missions,
    packs,
    reference,
    battle,
    warm_up,
    become_host,
    static,
]
