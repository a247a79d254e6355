"""The opponent's moves in games of single figures. Each order carries its own conditions, so little need be asked."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from wartable.bots.spoken import errands
from wartable.bots.spoken.wishes import first_allowed
from wartable.engine.answers import Advice, Directed, Way
from wartable.engine.records import FigureId
from wartable.engine.state import State
from wartable.table.asked.cards import Direct
from wartable.table.asked.sendings import sending
from wartable.table.asked.survey import guessed

MOST_PREY = 3
"""The most enemies that one line of an order names."""
WORTH_A_WALK = 0.08
"""The least share of the mission that takes a figure from the fighting."""


def best_prey(guess: State, figure: FigureId, gains: Mapping[FigureId, float]) -> tuple[FigureId, ...]:
    """The enemies that a figure gains most by fighting."""
    side = guess.units[figure].controller
    good = {enemy: gain * errands.bounty(guess, side, enemy) for enemy, gain in gains.items() if gain > 0}
    return tuple(sorted(good, key=lambda enemy: -good[enemy])[:MOST_PREY])


class Walks:
    """One order for a side's figures, as it is put together."""

    def __init__(self, guess: State, prompt: Direct, most: int) -> None:
        self._guess = guess
        self._prompt = prompt
        self._most = most
        self._ways: list[Way] = []
        self._reasons: list[str] = []
        self._notes: dict[str, int] = {}

    def add(self, figure: FigureId, way: Way, reason: str, meeting: Sequence[FigureId] = ()) -> None:
        """It is left out if no more figures may move."""
        if len(self._ways) < self._most:
            self._ways.append(replace(way, figure=figure, meeting=tuple(meeting)))
            self._reasons.append(reason)

    def send_on_errand(self, figure: FigureId, meeting: Sequence[FigureId] = ()) -> bool:
        """Whether the mission has a use for the figure. One that is at its marker stays there."""
        guess = guessed(self._guess, self._notes)
        errand = next((each for each in errands.errands(guess, figure) if each.share >= WORTH_A_WALK), None)
        if errand and (errand.marker is None or not errands.is_at(guess, figure, errand.marker)):
            self.add(figure, errand.way, errand.reason, meeting)
            self._notes |= sending(figure, errand.marker)
        return errand is not None

    def advice(self) -> Advice:
        """If the order is not possible, the same figures simply advance. Failing that, they stay."""
        reason = " ".join(list(dict.fromkeys(self._reasons))[:3])
        plain = tuple(Way("nearest", figure=way.figure) for way in self._ways)
        orders = [
            Advice(Directed(tuple(self._ways)), reason, notes=self._notes),
            Advice(Directed(plain), "They close with the enemy as best they can." if plain else ""),
        ]
        return first_allowed(self._prompt, orders) or Advice(Directed(()))
