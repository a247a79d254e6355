"""The coach's routes, for one battle."""

from typing import Annotated

import msgspec
from litestar import Router, post
from litestar.params import JSONBody
from litestar.response import Stream
from msgspec import Meta

from wartable.battles import coaching, orders, reviewing
from wartable.battles.coaching import Counsel
from wartable.battles.orders import Part
from wartable.battles.retracing import Trail
from wartable.web import reviews
from wartable.web.routes.library import NewId
from wartable.web.routes.play import AtPosition, Here
from wartable.web.routes.starting import Created
from wartable.web.seats import NotYourSeatError, SeatState

LONGEST_ORDER = 64


class Ordering(AtPosition, kw_only=True):
    parts: Annotated[list[Part], Meta(min_length=1, max_length=LONGEST_ORDER)]


class Branching(AtPosition, kw_only=True):
    """The `record` and the `place` are a mistake's, in the review. An `id` that is sent twice starts one battle."""

    record: int
    place: int
    id: NewId | None = None


@post("/coach", status_code=200, sync_to_thread=True)
def consult(seat: Here, data: JSONBody[AtPosition]) -> Counsel:
    """The chance of winning, and the best few orders. Between two people, the log says that the coach was asked."""
    with seat.battle(data.position) as battle:
        if seat.prompt(battle).topic == "dice":
            raise NotYourSeatError("The coach has nothing to say about a roll.")
        counsel = coaching.counsel(battle)
        battle.note_coaching()
        return counsel


@post("/order", status_code=200, sync_to_thread=True)
def give_order(seat: Here, data: JSONBody[Ordering]) -> SeatState:
    """Give all the answers of one of the coach's orders. One undo takes them back."""
    with seat.battle(data.position) as battle:
        seat.must_play(battle, seat.prompt(battle).side)
        orders.play(battle, data.parts)
        return seat.state(battle, data.first_line, data.epoch)


@post("/review", status_code=200, sync_to_thread=True)
def review(seat: Here, data: JSONBody[AtPosition]) -> Stream:
    """Review a finished battle. Each line of the reply is JSON with the share that is `done`.

    The last has the `review`, which is kept, or else an `error`. Closing the connection cancels the work.
    """
    with seat.battle(data.position) as battle:
        work = reviewing.review(battle)
    reports = reviews.reports(seat.store.library.database, seat.ticket.battle, data.position, work)
    return Stream((msgspec.json.encode(report) + b"\n" for report in reports), media_type="application/x-ndjson")


@post("/branches", sync_to_thread=True)
def branch(seat: Here, data: JSONBody[Branching]) -> Created:
    """Start a new battle from an earlier decision of a finished one, which stays as it is."""
    if not (seat.is_host and seat.may_umpire):
        raise NotYourSeatError("Only the host can start a battle.")
    with seat.battle(data.position) as battle:
        reviewing.check(battle)
        trail = Trail(battle)
    new = trail.branch(data.record, data.place)
    name = f"{seat.store.library.item(seat.ticket.battle).name}, again from {new.state.affairs.phase}"
    return Created(seat.store.add(new, seat.ticket.host_role, data.id, name))


ROUTER = Router("/api/battles/{key:str}", tags=["The coach"], route_handlers=[consult, give_order, review, branch])
