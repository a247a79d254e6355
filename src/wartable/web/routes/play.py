"""The routes of one battle. The key in the path says which, and in what role."""

import asyncio
from contextlib import suppress
from functools import partial
from typing import Annotated, Any

from litestar import Response, Router, WebSocket, get, post, websocket
from litestar.di import NamedDependency
from litestar.exceptions import WebSocketDisconnect
from litestar.params import FromPath, FromQuery, JSONBody
from msgspec import Meta, Struct
from msgspec.structs import replace

from wartable.armies.writing import as_toml
from wartable.battles import gestures, inspection, previews, views
from wartable.battles.corrections import Correction
from wartable.battles.gestures import Gesture, Plan
from wartable.battles.inspection import Outlook, SightCheck
from wartable.battles.previews import Preview, Sketch
from wartable.battles.umpiring import Edit
from wartable.battles.views import View
from wartable.engine.answers import Advice, Answer
from wartable.engine.sides import Side
from wartable.reports import battle as battle_report
from wartable.web.routes.downloads import attachment, document
from wartable.web.routes.rules import RuleText, texts_of
from wartable.web.seats import NotYourSeatError, Seat, SeatState, Sequel

_NO_MATTER = "It sees little to choose here, and takes the usual course."

Here = NamedDependency[Seat]
_ask = partial(get, sync_to_thread=True)
_act = partial(post, status_code=200, sync_to_thread=True)


class Watching(Struct, kw_only=True):
    """The client has the log up to `first_line`, as it was in that `epoch`."""

    first_line: Annotated[int, Meta(ge=0)] = 0
    epoch: int | None = None


class AtPosition(Watching, kw_only=True):
    """Names the position that it was made for, so that a double click or a resend counts once."""

    position: int


class Answering(AtPosition, kw_only=True):
    answer: Answer
    sequel: Sequel | None = None


class Gesturing(AtPosition, kw_only=True):
    gesture: Gesture


class Delegating(AtPosition, kw_only=True):
    whole_phase: bool = False


class Consenting(AtPosition, kw_only=True):
    agreed: bool


class Umpiring(AtPosition, kw_only=True):
    edit: Edit


class Correcting(AtPosition, kw_only=True):
    correction: Correction


class Arranging(Watching, kw_only=True):
    """What is left out stays as it is."""

    orders: dict[Side, list[str]] = {}
    own_dice: bool | None = None
    table_rolls: dict[Side, bool] = {}
    metric: bool | None = None


class Previewing(Sketch, kw_only=True):
    position: int


@_ask("/")
def see(seat: Here, first_line: FromQuery[int] = 0, epoch: FromQuery[int | None] = None) -> SeatState:
    """The table, the log and, if it is for this link to answer, the prompt."""
    with seat.battle() as battle:
        return seat.state(battle, max(0, first_line), epoch)


@_ask("/scenes/{number:int}")
def look_back(seat: Here, number: FromPath[int], first_line: FromQuery[int] = 0) -> View:
    """The battle as it stood after so many scenes."""
    with seat.battle() as battle:
        return views.scene_view(battle, max(0, number), max(0, first_line))


@_act("/answer")
def answer(seat: Here, data: JSONBody[Answering]) -> SeatState:
    """Answer the prompt. The answer is stored before this returns."""
    with seat.battle(data.position) as battle:
        seat.answer(battle, data.answer, data.sequel)
        return seat.state(battle, data.first_line, data.epoch)


@_act("/plan")
def plan(seat: Here, data: JSONBody[Gesturing]) -> Plan:
    """What a drag or a tap would have a unit do, and what else it could do. Nothing changes."""
    with seat.battle(data.position) as battle:
        seat.prompt(battle)
        return gestures.plan(battle, data.gesture)


@_act("/gesture")
def gesture(seat: Here, data: JSONBody[Gesturing]) -> SeatState:
    """Give all the answers that a drag or a tap stands for. One undo takes them back."""
    with seat.battle(data.position) as battle:
        seat.prompt(battle)
        gestures.commit(battle, data.gesture)
        return seat.state(battle, data.first_line, data.epoch)


@_act("/delegate")
def delegate(seat: Here, data: JSONBody[Delegating]) -> SeatState:
    """Have the tactician answer the prompt, or all of this side's until the phase ends or its own dice are due."""
    with seat.battle(data.position) as battle:
        if data.whole_phase:
            seat.finish_phase(battle)
        else:
            seat.delegate(battle)
        return seat.state(battle, data.first_line, data.epoch)


@_act("/undo")
def undo(seat: Here, data: JSONBody[AtPosition]) -> SeatState:
    """Take back an answer, or ask the other player for leave to."""
    with seat.battle(data.position) as battle:
        seat.undo(battle)
        return seat.state(battle, data.first_line, data.epoch)


@_act("/consent")
def consent(seat: Here, data: JSONBody[Consenting]) -> SeatState:
    """Agree to the other player's undo, or refuse it."""
    with seat.battle(data.position) as battle:
        seat.consent(battle, data.agreed)
        return seat.state(battle, data.first_line, data.epoch)


@_act("/umpire")
def umpire(seat: Here, data: JSONBody[Umpiring]) -> SeatState:
    """Move, wound or remove a figure. The log tells of it."""
    if not seat.may_umpire:
        raise NotYourSeatError("Only the host can act as umpire.")
    with seat.battle(data.position) as battle:
        battle.umpire(data.edit)
        return seat.state(battle, data.first_line, data.epoch)


@_act("/correct")
def correct(seat: Here, data: JSONBody[Correcting]) -> SeatState:
    """Put the record right, in a battle with miniatures. The log tells of it."""
    with seat.battle(data.position) as battle:
        seat.correct(battle, data.correction)
        return seat.state(battle, data.first_line, data.epoch)


@_act("/habits")
def arrange(seat: Here, data: JSONBody[Arranging]) -> SeatState:
    """Set standing orders, who rolls the dice, or whether a real table is measured in centimetres."""
    with seat.battle() as battle:
        for side, topics in data.orders.items():
            seat.must_play(battle, side)
            battle.set_orders(side, topics)
        if data.own_dice is not None:
            if not seat.may_umpire:
                raise NotYourSeatError("Only the host can say who rolls the dice.")
            battle.set_own_dice(data.own_dice, battle.table_rolls_for)
        for side, rolls in data.table_rolls.items():
            if side not in seat.dice_sides(battle):
                raise NotYourSeatError(f"Only {side.title()} can say who rolls {side.title()}'s dice.")
            others = [each for each in battle.table_rolls_for if each != side]
            battle.set_own_dice(battle.own_dice, [*others, side] if rolls else others)
        if data.metric is not None:
            seat.must_play(battle)
            battle.metric = data.metric
        return seat.state(battle, data.first_line, data.epoch)


@_act("/preview")
def preview(seat: Here, data: JSONBody[Previewing]) -> Preview:
    """Plan or judge an answer without giving it."""
    with seat.battle(data.position) as battle:
        return previews.preview(seat.prompt(battle), data)


@_ask("/hint")
def hint(seat: Here) -> Advice:
    """What the tactician would answer, and why."""
    with seat.battle() as battle:
        prompt = seat.prompt(battle)
        if prompt.topic == "dice":
            raise NotYourSeatError("There is no hint for a roll.")
        advice = battle.advice()
        return Advice(advice.answer, advice.reason or battle.state.ruleset.principles.get(prompt.topic, _NO_MATTER))


@_ask("/units/{unit:int}/outlook")
def outlook(seat: Here, unit: FromPath[int]) -> Outlook:
    """How far a unit moves and shoots, and whom it could attack, with the odds."""
    with seat.battle() as battle:
        return inspection.outlook(battle.state, unit)


@_ask("/units/{unit:int}/sight")
def sight(seat: Here, unit: FromPath[int]) -> list[SightCheck]:
    """Which of a unit's figures see each other unit."""
    with seat.battle() as battle:
        return inspection.sight_checks(battle.state, unit)


@_ask("/rules")
def battle_rules(seat: Here) -> list[RuleText]:
    """The rules that this battle is played by, with its packs and its armies' own."""
    with seat.battle() as battle:
        return texts_of(battle.state.ruleset, battle.state.setup.armies.values())


@_ask("/save")
def download(seat: Here) -> Response[bytes]:
    """The battle as a save file. A guest may have it once the battle is over."""
    if seat.is_guest:  # the host can download even a battle that no longer opens
        with seat.battle() as battle:
            if not seat.may_know_all(battle):
                raise NotYourSeatError("Only the host can download the save before the battle is over.")
    file = seat.store.file(seat.store.library.item(seat.ticket.battle))
    return attachment(file.content, file.name.removesuffix(".json"), "json")


@_ask("/report")
def report(seat: Here, metric: FromQuery[bool] = False) -> Response[str]:
    """The battle's report, as one HTML file. It is in centimetres if `metric`, or if its real table is.

    A guest's gives no seed until the battle is over.
    """
    with seat.battle() as battle:
        save = replace(battle.to_save(), metric=battle.metric or metric)
        return document(battle_report.as_html(save if seat.may_know_all(battle) else replace(save, seed=None)))


@_ask("/survivors/{side:str}")
def survivors(seat: Here, side: FromPath[Side]) -> Response[bytes]:
    """A side's army as the battle has left it."""
    with seat.battle() as battle:
        return attachment(as_toml(battle.survivors(side)), f"{side}-survivors", "toml")


@websocket("/changes")
async def changes(socket: WebSocket[Any, Any, Any], seat: Here) -> None:
    """Says "changed" at once, and whenever the battle has, or someone comes or goes. Any message ends it."""
    await socket.accept()
    changed = asyncio.Event()
    loop = asyncio.get_running_loop()

    async def tell() -> None:
        with suppress(WebSocketDisconnect):
            while True:
                await socket.send_text("changed")
                await changed.wait()
                changed.clear()

    with seat.store.listening(seat.ticket, partial(loop.call_soon_threadsafe, changed.set)):
        teller = asyncio.create_task(tell())
        try:
            await socket.receive()
        finally:
            teller.cancel()


ROUTER = Router(
    "/api/battles/{key:str}",
    tags=["Playing"],
    route_handlers=[
        *(see, look_back, answer, delegate, undo, consent, umpire, correct, arrange, preview, hint),
        *(plan, gesture, outlook, sight, battle_rules, download, report, survivors, changes),
    ],
)
