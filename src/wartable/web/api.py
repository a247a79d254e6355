"""The JSON routes. Each runs in a thread, since bots and planners would hold up the event loop."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated

from litestar import Response, Router, get, post
from litestar.di import NamedDependency
from litestar.params import FromPath, FromQuery, JSONBody
from msgspec import Meta, Struct

from wartable.armies.writing import as_toml
from wartable.battles import saves, views
from wartable.battles.battle import HUMAN, Battle
from wartable.battles.views import Preview, View
from wartable.engine.answers import Answer, Spot
from wartable.engine.rules import BASES
from wartable.engine.sides import Side
from wartable.errors import WartableError
from wartable.rulesets import find_ruleset
from wartable.web.army_source import ArmySource
from wartable.web.store import Store

LineNumber = Annotated[int, Meta(ge=0)]


class StalePositionError(WartableError):
    """A request made for a prompt that has since been answered."""


class NewBattle(Struct, forbid_unknown_fields=True):
    red: ArmySource
    blue: ArmySource
    seats: tuple[str, str] = (HUMAN, "tactician")
    scenario: str | None = None
    options: dict[str, str] = {}
    seed: int | None = None


class Created(Struct):
    id: str


class AtPosition(Struct, kw_only=True):
    """Names the position that it was made for, so that a double click or a resend counts once."""

    position: int
    first_line: LineNumber = 0


class Answering(AtPosition, kw_only=True):
    answer: Answer


class Delegating(AtPosition, kw_only=True):
    whole_phase: bool = False


class Previewing(AtPosition, kw_only=True):
    point: Spot | None = None
    answer: Answer | None = None
    goals: dict[int, Spot] = {}


class RuleText(Struct):
    name: str
    title: str
    text: str
    basis: str
    basis_text: str


@contextmanager
def _at(store: Store, battle_id: str, request: AtPosition) -> Iterator[Battle]:
    with store.open(battle_id) as battle:
        if battle.position != request.position:
            raise StalePositionError("The battle has moved on since that was sent.")
        yield battle


@get("/rules/{name:str}", sync_to_thread=True)
def rule_texts(name: FromPath[str]) -> list[RuleText]:
    return [RuleText(r.name, r.title, r.description, r.basis, BASES[r.basis]) for r in find_ruleset(name).rules]


@post("/battles", sync_to_thread=True)
def start_battle(data: JSONBody[NewBattle], store: NamedDependency[Store]) -> Created:
    red, blue = data.red.army("Red's list", store), data.blue.army("Blue's list", store)
    return Created(
        store.add(Battle(red, blue, seats=data.seats, scenario=data.scenario, options=data.options, seed=data.seed))
    )


@get("/battles/{battle_id:str}", sync_to_thread=True)
def see_battle(battle_id: FromPath[str], store: NamedDependency[Store], first_line: FromQuery[int] = 0) -> View:
    with store.open(battle_id) as battle:
        return views.view(battle, max(0, first_line))


@get("/battles/{battle_id:str}/save", sync_to_thread=True)
def download_battle(battle_id: FromPath[str], store: NamedDependency[Store]) -> Response[bytes]:
    with store.open(battle_id) as battle:
        headers = {"Content-Disposition": 'attachment; filename="battle.json"'}
        return Response(saves.encode(battle.to_save()), media_type="application/json", headers=headers)


@get("/battles/{battle_id:str}/survivors/{side:str}", sync_to_thread=True)
def download_survivors(battle_id: FromPath[str], side: FromPath[Side], store: NamedDependency[Store]) -> Response[str]:
    with store.open(battle_id) as battle:
        headers = {"Content-Disposition": f'attachment; filename="{side}-survivors.toml"'}
        return Response(as_toml(battle.survivors(side)), media_type="text/plain", headers=headers)


@post("/battles/{battle_id:str}/answer", status_code=200, sync_to_thread=True)
def answer(battle_id: FromPath[str], data: JSONBody[Answering], store: NamedDependency[Store]) -> View:
    with _at(store, battle_id, data) as battle:
        battle.answer(data.answer)
        return views.view(battle, data.first_line)


@post("/battles/{battle_id:str}/delegate", status_code=200, sync_to_thread=True)
def delegate(battle_id: FromPath[str], data: JSONBody[Delegating], store: NamedDependency[Store]) -> View:
    with _at(store, battle_id, data) as battle:
        phase, side = battle.state.affairs.phase, battle.prompt and battle.prompt.side
        battle.delegate()
        while data.whole_phase and battle.prompt and (battle.state.affairs.phase, battle.prompt.side) == (phase, side):
            battle.delegate()
        return views.view(battle, data.first_line)


@post("/battles/{battle_id:str}/undo", status_code=200, sync_to_thread=True)
def undo(battle_id: FromPath[str], data: JSONBody[AtPosition], store: NamedDependency[Store]) -> View:
    with _at(store, battle_id, data) as battle:
        battle.undo()
        return views.view(battle, data.first_line)


@post("/battles/{battle_id:str}/preview", status_code=200, sync_to_thread=True)
def preview(battle_id: FromPath[str], data: JSONBody[Previewing], store: NamedDependency[Store]) -> Preview:
    with _at(store, battle_id, data) as battle:
        return views.preview(battle, data.point, data.answer, data.goals)


API = Router(
    "/api",
    route_handlers=[
        rule_texts,
        start_battle,
        see_battle,
        download_battle,
        download_survivors,
        answer,
        delegate,
        undo,
        preview,
    ],
)
