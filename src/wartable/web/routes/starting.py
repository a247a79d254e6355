"""The routes that set a battle up."""

from typing import Annotated

from litestar import Router, get, post
from litestar.di import NamedDependency
from litestar.params import JSONBody
from msgspec import Meta, Struct

from wartable.battles import quick_starts, saves
from wartable.battles.battle import HUMAN, REAL, SCREEN, Battle
from wartable.battles.briefs import Brief, brief
from wartable.battles.layouts import (
    MOST_PIECES,
    Inches,
    Layout,
    laid_out,
    sized,
    with_own_pieces,
    with_own_terrain,
)
from wartable.battles.opening import spell_terrain
from wartable.battles.pictures import Picture, picture_of
from wartable.bots import find_bot
from wartable.engine.army import Army
from wartable.engine.sides import SIDES, Side
from wartable.errors import SetupError
from wartable.packs import settled
from wartable.rulesets import all_rulesets, find_ruleset
from wartable.toolkit.zone_plans import deployed
from wartable.web.army_source import LARGEST_UPLOAD, ArmySource
from wartable.web.shelf import Shelf
from wartable.web.store import Store

FRIEND = "friend"


class Pairing(Struct, forbid_unknown_fields=True):
    red: ArmySource
    blue: ArmySource
    options: dict[str, str] = {}

    def armies(self, shelf: Shelf) -> tuple[Army, Army]:
        return self.red.army("Red's list", shelf), self.blue.army("Blue's list", shelf)


class BattleTerms(Struct):
    """What a battle would be played by. `overruled` holds the edition of each list that is for another."""

    edition: str
    packs: list[str]
    overruled: dict[Side, str]


class RealTable(Struct, forbid_unknown_fields=True):
    """A table with miniatures: its width and depth in inches, and the kinds of `terrain` on it, by name.

    If it is `metric`, the battle's page and report give centimetres.
    """

    size: tuple[Inches, Inches] | None = None
    terrain: Annotated[list[str], Meta(max_length=MOST_PIECES)] = []
    metric: bool = False


class NewBattle(Pairing, forbid_unknown_fields=True):
    """A seat is "human", "friend" for someone who comes by a link, or a bot's name.

    The `scenario` is one of the game's by name, or "kept:" and the id of a mission in the library. With a `real`
    table it is fought with miniatures. Despite `own_dice`, Wartable rolls for the sides in `table_rolls_for`.
    """

    seats: tuple[str, str] = (HUMAN, "tactician")
    scenario: str | None = None
    deployment: str | None = None
    layout: Layout | None = None
    seed: int | None = None
    own_dice: bool = False
    table_rolls_for: list[Side] = []
    real: RealTable | None = None


class QuickStart(Struct, forbid_unknown_fields=True):
    """The `opponent` is a bot's name."""

    rules: str
    opponent: str = quick_starts.USUAL_OPPONENT


class GuidedStart(Struct, forbid_unknown_fields=True):
    rules: str


class Briefing(Struct, forbid_unknown_fields=True):
    """With a `size`, in inches, it is for a table of that width and depth."""

    rules: str
    scenario: str | None = None
    deployment: str | None = None
    size: tuple[Inches, Inches] | None = None


class Upload(Struct):
    file: Annotated[bytes, Meta(description="The file, in base 64.")]


class Created(Struct):
    """The battle's page is /battles/KEY."""

    key: str


@post("/terms", status_code=200, sync_to_thread=True, request_max_body_size=2 * LARGEST_UPLOAD)
def terms(data: JSONBody[Pairing], shelf: NamedDependency[Shelf]) -> BattleTerms:
    """The edition and the packs that a battle between two armies would use."""
    armies = data.armies(shelf)
    agreed = settled(armies, data.options)
    edition = agreed.options.get("edition", "")
    stated = {side: army.edition for side, army in zip(SIDES, armies, strict=True)}
    overruled = {side: own for side, own in stated.items() if own and own != edition}
    return BattleTerms(edition, [pack.name for pack in agreed.armies[0].packs], overruled)


@post("/battles", sync_to_thread=True, request_max_body_size=2 * LARGEST_UPLOAD)
def start(data: JSONBody[NewBattle], store: NamedDependency[Store], shelf: NamedDependency[Shelf]) -> Created:
    """Start a battle."""
    armies = data.armies(shelf)
    agreed = settled(armies, data.options)
    ruleset = agreed.ruleset
    scenario = shelf.missions.scenario(ruleset, data.scenario)
    red, blue = (HUMAN if seat == FRIEND else seat for seat in data.seats)
    if FRIEND in data.seats and HUMAN not in data.seats:
        raise SetupError("To play with a friend, take the other seat yourself.")
    if data.real:
        scenario = with_own_terrain(sized(scenario, data.real.size), data.real.terrain, ruleset.scenarios)
        scenario = with_own_pieces(scenario, [each.piece for each in spell_terrain(ruleset, scenario, agreed.armies)])
    elif data.layout:
        scenario = laid_out(scenario, data.layout, ruleset.scenarios)
    battle = Battle(
        *armies,
        seats=(red, blue),
        scenario=scenario,
        table=REAL if data.real else SCREEN,
        deployment=data.deployment,
        options=data.options,
        seed=data.seed,
        own_dice=data.own_dice,
    )
    battle.set_own_dice(data.own_dice, data.table_rolls_for)
    battle.metric = bool(data.real and data.real.metric)
    return Created(store.add(battle, SIDES[data.seats.index(HUMAN)] if FRIEND in data.seats else "owner"))


@post("/quick-starts", sync_to_thread=True)
def quick_start(data: JSONBody[QuickStart], store: NamedDependency[Store], shelf: NamedDependency[Shelf]) -> Created:
    """Start a battle of a game's two smallest armies against the computer, deployed and ready for the first move."""
    ruleset = find_ruleset(data.rules)
    names = [name for name, _ in quick_starts.ready_made(ruleset.name)[:2]]
    if not names:
        raise SetupError(f"{ruleset.title} comes with no armies. Set a battle up with your own.")
    find_bot(data.opponent)
    pairing = Pairing(ArmySource(bundled=names[0]), ArmySource(bundled=names[-1]))
    return Created(store.add(quick_starts.quick_battle(*pairing.armies(shelf), data.opponent)))


@post("/first-battles", sync_to_thread=True)
def guided_start(data: JSONBody[GuidedStart], store: NamedDependency[Store]) -> Created:
    """Start a game's guided first battle. House rules do not apply to it."""
    return Created(store.add(quick_starts.first_battle(find_ruleset(data.rules))))


@get("/pictures", sync_to_thread=True)
def pictures() -> dict[str, Picture]:
    """By game, a position from one of its battles."""
    return {ruleset.name: picture for ruleset in all_rulesets() if (picture := picture_of(ruleset))}


@post("/briefs", status_code=200, sync_to_thread=True)
def scenario_brief(data: JSONBody[Briefing], shelf: NamedDependency[Shelf]) -> Brief:
    """A scenario in words, and what a diagram of it needs."""
    ruleset = shelf.ruleset(data.rules)
    scenario = sized(shelf.missions.scenario(ruleset, data.scenario), data.size)
    return brief(ruleset, deployed(ruleset, scenario, data.deployment))


@post("/saves", sync_to_thread=True, request_max_body_size=LARGEST_UPLOAD)
def upload(data: JSONBody[Upload], store: NamedDependency[Store]) -> Created:
    """Open a save file, as a new battle in the store."""
    return Created(store.add(Battle.from_save(saves.decode(data.file, "That file"))))


ROUTER = Router(
    "/api",
    tags=["Setting up"],
    route_handlers=[terms, start, quick_start, guided_start, pictures, scenario_brief, upload],
)
