"""The routes that set a battle up."""

from typing import Annotated

from litestar import Router, post
from litestar.di import NamedDependency
from litestar.params import JSONBody
from msgspec import Meta, Struct

from wartable.battles import saves
from wartable.battles.battle import HUMAN, Battle
from wartable.battles.layouts import Layout, laid_out
from wartable.engine.setup import Scenario
from wartable.engine.sides import SIDES
from wartable.errors import SetupError
from wartable.packs import settled
from wartable.web.army_source import LARGEST_UPLOAD, ArmySource
from wartable.web.shelf import Shelf
from wartable.web.store import Store

FRIEND = "friend"


class NewBattle(Struct, forbid_unknown_fields=True):
    """A seat is "human", "friend" for someone who comes by a link, or a bot's name."""

    red: ArmySource
    blue: ArmySource
    seats: tuple[str, str] = (HUMAN, "tactician")
    scenario: str | None = None
    layout: Layout | None = None
    options: dict[str, str] = {}
    seed: int | None = None
    own_dice: bool = False


class NewTable(Struct, forbid_unknown_fields=True):
    rules: str
    layout: Layout
    scenario: str | None = None


class Table(Struct):
    """The first `fixed` of its pieces belong to the scenario, and cannot be moved."""

    scenario: Scenario
    fixed: int


class Upload(Struct):
    file: Annotated[bytes, Meta(description="A save file, in base 64.")]


class Created(Struct):
    """The battle's page is /battles/KEY."""

    key: str


@post("/battles", sync_to_thread=True)
def start(data: JSONBody[NewBattle], store: NamedDependency[Store], shelf: NamedDependency[Shelf]) -> Created:
    """Start a battle."""
    armies = data.red.army("Red's list", shelf), data.blue.army("Blue's list", shelf)
    scenario = settled(armies, data.options).ruleset.scenario(data.scenario)
    red, blue = (HUMAN if seat == FRIEND else seat for seat in data.seats)
    if FRIEND in data.seats and HUMAN not in data.seats:
        raise SetupError("To play with a friend, take the other seat yourself.")
    battle = Battle(
        *armies,
        seats=(red, blue),
        scenario=laid_out(scenario, data.layout) if data.layout else scenario,
        options=data.options,
        seed=data.seed,
        own_dice=data.own_dice,
    )
    return Created(store.add(battle, SIDES[data.seats.index(HUMAN)] if FRIEND in data.seats else "owner"))


@post("/tables", status_code=200, sync_to_thread=True)
def lay_table(data: JSONBody[NewTable], shelf: NamedDependency[Shelf]) -> Table:
    """See the table that a layout gives."""
    scenario = shelf.ruleset(data.rules).scenario(data.scenario)
    return Table(laid_out(scenario, data.layout), len(scenario.pieces))


@post("/saves", sync_to_thread=True, request_max_body_size=LARGEST_UPLOAD)
def upload(data: JSONBody[Upload], store: NamedDependency[Store]) -> Created:
    """Open a save file, as a new battle in the store."""
    return Created(store.add(Battle.from_save(saves.decode(data.file, "That file"))))


ROUTER = Router("/api", tags=["Setting up"], route_handlers=[start, lay_table, upload])
