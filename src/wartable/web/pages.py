"""The HTML pages, and the files that they load."""

from importlib.resources import files
from pathlib import PurePosixPath

from jinja2 import Environment, PackageLoader, StrictUndefined
from litestar import MediaType, Response, get
from litestar.di import NamedDependency
from litestar.exceptions import NotFoundException
from litestar.params import FromPath, FromQuery

from wartable.armies.loading import bundled, bundled_army
from wartable.engine.rules import BASES
from wartable.rulesets import all_rulesets, find_ruleset
from wartable.web.store import Store

_TEMPLATES = Environment(
    loader=PackageLoader("wartable.web"), autoescape=True, undefined=StrictUndefined, trim_blocks=True
)

# Stated here, since some Windows machines guess wrongly for .js.
_MEDIA_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}


def render(template: str, **values: object) -> str:
    return _TEMPLATES.get_template(template).render(rulesets=all_rulesets(), **values)


@get("/", media_type=MediaType.HTML, sync_to_thread=True, include_in_schema=False)
def home(store: NamedDependency[Store], rules: FromQuery[str | None] = None) -> str:
    ruleset = find_ruleset(rules) if rules else all_rulesets()[0]
    armies = [(name, army) for name in bundled() if (army := bundled_army(name)).rules == ruleset.name]
    armies.sort(key=lambda listed: listed[1].points or 0)
    return render("home.html", ruleset=ruleset, armies=armies, battles=store.listings())


@get("/battles/{battle_id:str}", media_type=MediaType.HTML, sync_to_thread=True, include_in_schema=False)
def battle(battle_id: FromPath[str], store: NamedDependency[Store]) -> str:
    with store.open(battle_id) as found:
        return render("battle.html", battle_id=battle_id, ruleset=found.state.ruleset)


@get("/rules/{name:str}", media_type=MediaType.HTML, sync_to_thread=True, include_in_schema=False)
def reference(name: FromPath[str]) -> str:
    return render("rules.html", ruleset=find_ruleset(name), bases=BASES)


@get("/static/{path:path}", sync_to_thread=True, include_in_schema=False)
def static(path: FromPath[str]) -> Response[bytes]:
    wanted, file = PurePosixPath(path.lstrip("/")), files("wartable.web") / "static"
    for part in wanted.parts:
        # Only names that are really listed are followed, so no spelling of a path leads out of the folder.
        child = next((child for child in file.iterdir() if child.name == part), None) if file.is_dir() else None
        if child is None:
            raise NotFoundException
        file = child
    if wanted.suffix not in _MEDIA_TYPES:
        raise NotFoundException
    return Response(file.read_bytes(), media_type=_MEDIA_TYPES[wanted.suffix], headers={"Cache-Control": "no-cache"})


PAGES = [home, battle, reference, static]
