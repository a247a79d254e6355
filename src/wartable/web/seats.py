"""Someone at a battle: what their link lets them see and do."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from msgspec import Struct

from wartable.battles import views
from wartable.battles.battle import HUMAN, Battle
from wartable.battles.views import View
from wartable.engine.prompts import Prompt, Roll
from wartable.engine.sides import SIDES, Side, other
from wartable.errors import IllegalAnswerError, WartableError
from wartable.web.store import Role, Store, Ticket


class StalePositionError(WartableError):
    """A request made for a prompt that has since been answered."""


class NotYourSeatError(WartableError):
    """A request that the link does not allow."""


class Order(Struct):
    side: Side
    topic: str
    label: str
    given: bool


class Controls(Struct):
    """`undo` is "free", "logged", "by-consent" or None. `links` holds the keys that this person may hand out."""

    role: Role
    sides: list[Side]
    undo: str | None
    undo_wanted_by: Side | None
    may_umpire: bool
    own_dice: bool
    orders: list[Order]
    links: dict[Role, str]


class Sitting(Struct):
    view: View
    controls: Controls


@dataclass(frozen=True)
class Seat:
    store: Store
    ticket: Ticket
    is_host: bool

    @contextmanager
    def battle(self, position: int | None = None) -> Iterator[Battle]:
        with self.store.open(self.ticket.battle) as battle:
            if position not in (None, battle.position):
                raise StalePositionError("The battle has moved on since that was sent.")
            yield battle

    @property
    def may_umpire(self) -> bool:
        return self.ticket.role == "owner" or (self.is_host and self.ticket.role != "watch")

    def sides(self, battle: Battle) -> list[Side]:
        return [side for side in SIDES if battle.seats[side] == HUMAN and self.ticket.role in (side, "owner")]

    def must_play(self, battle: Battle, side: Side | None = None) -> None:
        sides = self.sides(battle)
        if not sides or side not in (None, *sides):
            raise NotYourSeatError(f"That is for {side.title()} to do." if side else "This link is only for watching.")

    def prompt(self, battle: Battle) -> Prompt[Any]:
        """The prompt, if this person may answer it."""
        if battle.prompt is None:
            raise IllegalAnswerError("The battle is over.")
        self.must_play(battle, None if isinstance(battle.prompt, Roll) else battle.prompt.side)
        return battle.prompt

    def undo(self, battle: Battle) -> None:
        """Or ask for the other player's consent, where that is needed."""
        self.must_play(battle)
        if self._undo_kind(battle) == "by-consent":
            battle.undo_wanted_by = self._own_side(battle)
        else:
            battle.undo(self._own_side(battle), past_rolls=True)

    def consent(self, battle: Battle, agreed: bool) -> None:
        if (asker := battle.undo_wanted_by) is None:
            raise StalePositionError("Nobody is asking for an undo.")
        self.must_play(battle, other(asker) if agreed else None)
        battle.undo_wanted_by = None
        if agreed:
            battle.undo(asker, past_rolls=True)

    def sitting(self, battle: Battle, first_line: int = 0, epoch: int | None = None) -> Sitting:
        """A client whose log is of an earlier `epoch` is sent all of it."""
        sides, (role, keys) = self.sides(battle), self.ticket
        seats: list[Role] = [side for side in SIDES if battle.seats[side] == HUMAN and side != role and self.may_umpire]
        controls = Controls(
            role=role,
            sides=sides,
            undo=self._undo_kind(battle),
            undo_wanted_by=battle.undo_wanted_by,
            may_umpire=self.may_umpire and battle.prompt is not None,
            own_dice=battle.own_dice,
            orders=[
                Order(side, topic, label, topic in battle.orders.get(side, ()))
                for side in sides
                for topic, label in battle.state.ruleset.interruptions.items()
            ],
            links={each: keys[each] for each in seats} | {"watch": keys["watch"]},
        )
        return Sitting(views.view(battle, first_line if epoch in (None, battle.epoch) else 0, sides), controls)

    def _own_side(self, battle: Battle) -> Side | None:
        return None if self.ticket.role == "owner" else self.sides(battle)[0]

    def _undo_kind(self, battle: Battle) -> str | None:
        moment = battle.last_answer(self._own_side(battle)) if self.sides(battle) else None
        if moment is None:
            return None
        alone = len(self.sides(battle)) == list(battle.seats.values()).count(HUMAN)
        return "free" if moment.free else "logged" if alone else "by-consent"
