"""Someone at a battle: what their link lets them see and do."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from msgspec import Struct

from wartable.battles import views
from wartable.battles.battle import HUMAN, Battle
from wartable.battles.corrections import Correction
from wartable.battles.views import View
from wartable.engine.answers import Answer
from wartable.engine.prompts import Prompt, Roll
from wartable.engine.sides import SIDES, Side, other
from wartable.errors import IllegalAnswerError, WartableError
from wartable.web.store import Role, Store, Ticket


class StalePositionError(WartableError):
    """A request made for a prompt that has since been answered."""


class NotYourSeatError(WartableError):
    """A request that the link does not allow."""


class Sequel(Struct):
    """An answer to the prompt that was shown as a card's sequel. One undo takes back both."""

    topic: str
    answer: Answer


class StandingOrder(Struct):
    side: Side
    topic: str
    label: str
    given: bool


class Controls(Struct):
    """`undo` is "free", "logged", "by-consent" or None. `links` holds the keys that this person may hand out.

    `undo_loses` says what the undo that is asked for would take back, or else what this person's would.
    `awaited_is_here` says that this person is waiting for another, who has the battle open.
    `may_download` says whether they may have the save.
    """

    role: Role
    sides: list[Side]
    undo: str | None
    undo_wanted_by: Side | None
    undo_loses: str
    undo_refused: bool
    may_umpire: bool
    may_download: bool
    metric: bool
    own_dice: bool
    table_rolls_for: tuple[Side, ...]
    dice_sides: list[Side]
    orders: list[StandingOrder]
    links: dict[Role, str]
    awaited_is_here: bool


class SeatState(Struct):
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
        """A link that was made to be handed out gives its seat and no more, even at the host's machine."""
        return self.ticket.role == "owner" or (self.is_host and self.ticket.role == self.ticket.host_role)

    @property
    def is_guest(self) -> bool:
        return not (self.is_host or self.may_umpire)

    def may_know_all(self, battle: Battle) -> bool:
        """A save holds any seed, which foretells the dice, and any blind bid. A guest waits for the battle's end."""
        return not self.is_guest or battle.result is not None

    def sides(self, battle: Battle) -> list[Side]:
        return [side for side in SIDES if battle.seats[side] == HUMAN and self.ticket.role in (side, "owner")]

    def dice_sides(self, battle: Battle) -> list[Side]:
        """The sides whose dice this link may arrange: its own, and the computer's unless it only watches."""
        own = self.sides(battle)
        return [side for side in SIDES if side in own or (own and battle.seats[side] != HUMAN)]

    def must_play(self, battle: Battle, side: Side | None = None) -> None:
        sides = self.sides(battle)
        if not sides or side not in (None, *sides):
            raise NotYourSeatError(f"That is for {side.title()} to do." if side else "This link is only for watching.")

    def prompt(self, battle: Battle) -> Prompt[Any]:
        """The prompt, if this person may answer it."""
        if battle.prompt is None:
            raise IllegalAnswerError("The battle is over.")
        self.must_play(battle, None if views.is_for_either(battle.prompt) else battle.prompt.side)
        return battle.prompt

    def answer(self, battle: Battle, answer: Answer, sequel: Sequel | None = None) -> None:
        """A `sequel` that does not fit the next prompt is dropped, and that prompt is then asked as usual."""
        side = self.prompt(battle).side
        battle.answer(answer, by=self._own_side(battle))
        prompt = battle.prompt
        if sequel is None or prompt is None or prompt.topic != sequel.topic or prompt.check(sequel.answer):
            return
        if prompt.side == side or views.is_for_either(prompt):
            battle.answer(sequel.answer, by=self._own_side(battle) or side, joined=True)

    def correct(self, battle: Battle, correction: Correction) -> None:
        """Both players stand at a real table, so either may."""
        self.must_play(battle)
        battle.correct(correction)

    def delegate(self, battle: Battle) -> None:
        self.prompt(battle)
        battle.delegate(by=self._own_side(battle))

    def finish_phase(self, battle: Battle) -> None:
        """The tactician answers for this side until the phase ends, or a die or a card is to be asked for.

        One undo takes it all back.
        """
        side = self.prompt(battle).side
        phase = battle.state.affairs.phase
        joined = False
        while (prompt := battle.prompt) and prompt.side == side and battle.state.affairs.phase == phase:
            if isinstance(prompt, Roll):
                return
            battle.delegate(joined=joined)
            joined = True

    def undo(self, battle: Battle) -> None:
        """Takes back an answer, or asks for the other player's consent where that is needed."""
        self.must_play(battle)
        if self._undo_kind(battle) == "by-consent":
            battle.undo_wanted_by = self._own_side(battle)
            battle.undo_refused_to = None
        else:
            battle.undo(self._own_side(battle), past_rolls=True)

    def consent(self, battle: Battle, agreed: bool) -> None:
        if (asker := battle.undo_wanted_by) is None:
            raise StalePositionError("Nobody is asking for an undo.")
        self.must_play(battle, other(asker) if agreed else None)
        battle.undo_wanted_by = None
        if agreed:
            battle.undo(asker, past_rolls=True)
        elif self._own_side(battle) != asker:
            battle.undo_refused_to = asker

    def state(self, battle: Battle, first_line: int = 0, epoch: int | None = None) -> SeatState:
        """A client whose log is of an earlier `epoch` is sent all of it."""
        sides = self.sides(battle)
        role, keys, _ = self.ticket
        seats: list[Role] = [side for side in SIDES if battle.seats[side] == HUMAN and side != role and self.may_umpire]
        controls = Controls(
            role=role,
            sides=sides,
            undo=self._undo_kind(battle),
            undo_wanted_by=battle.undo_wanted_by,
            undo_loses=battle.lost_by_undo(battle.undo_wanted_by or self._own_side(battle)) if sides else "",
            undo_refused=battle.undo_refused_to == role,
            may_umpire=self.may_umpire and battle.prompt is not None,
            may_download=self.may_know_all(battle),
            metric=battle.metric,
            own_dice=battle.own_dice,
            table_rolls_for=battle.table_rolls_for,
            dice_sides=self.dice_sides(battle),
            orders=[
                StandingOrder(side, topic, label, topic in battle.orders.get(side, ()))
                for side in sides
                for topic, label in battle.state.ruleset.interruptions.items()
            ],
            links={each: keys[each] for each in seats} | {"watch": keys["watch"]},
            awaited_is_here=self._awaited_is_here(battle),
        )
        return SeatState(views.view(battle, first_line if epoch in (None, battle.epoch) else 0, sides), controls)

    def _awaited_is_here(self, battle: Battle) -> bool:
        """Never for someone who may answer, so that comings and goings do not disturb the plan that they draw."""
        prompt = battle.prompt
        if prompt is None or prompt.side in self.sides(battle) or views.is_for_either(prompt):
            return False
        return self.store.is_present(self.ticket.battle, prompt.side)

    def _own_side(self, battle: Battle) -> Side | None:
        return None if self.ticket.role == "owner" else self.sides(battle)[0]

    def _undo_kind(self, battle: Battle) -> str | None:
        moment = battle.last_answer(self._own_side(battle)) if self.sides(battle) else None
        if moment is None:
            return None
        alone = len(self.sides(battle)) == list(battle.seats.values()).count(HUMAN)
        return "free" if moment.free else "logged" if alone else "by-consent"
