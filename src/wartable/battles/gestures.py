"""What a drag or a tap would have a unit do: found by looking ahead, previewed, and then done as one answer."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import Any, Literal, cast

from msgspec import Struct

from wartable.battles.battle import Battle
from wartable.battles.chains import Branch, ChainRun, Stop, foresee, gestures_of
from wartable.battles.inspection import movable_units
from wartable.engine.answers import Chosen, Moved, Spot
from wartable.engine.inspection import Reach
from wartable.engine.odds import Forecast
from wartable.engine.prompts import Choose, Move, Prompt, Refusal
from wartable.engine.records import FigureId, UnitId
from wartable.engine.sides import other
from wartable.errors import IllegalAnswerError
from wartable.geometry.lengths import INCH, Length, in_inches
from wartable.geometry.shapes import Point, distance, middle
from wartable.toolkit.gestures import Chain, Follow, Key, Link

NEAR_ENOUGH = 3 * INCH // 4
"""A quicker pace is taken only if it ends this much nearer to where the unit was dragged."""

Kind = Literal["stay", "move", "charge", "shoot"]


class Gesture(Struct, kw_only=True):
    """A `unit` is dragged by a `shift`, dropped `onto` an enemy, or pointed at a `target`. With none, it stays.

    A shift and a target make a move and then a shot. A drop that can be no attack is a move by the shift.
    """

    unit: UnitId
    shift: Spot | None = None
    onto: UnitId | None = None
    target: UnitId | None = None


class Target(Struct):
    """An enemy that the unit could attack, with the mean `wounds` that it would do, where those are known."""

    unit: UnitId
    kind: Kind
    verb: str
    wounds: float | None


class Plan(Struct, kw_only=True):
    """What a gesture would do. With no `label` there is nothing to commit.

    `bands` and `targets` show what else the unit could do, and `others` names the orders that only the menu has.
    """

    kind: Kind = "stay"
    label: str = ""
    refusal: Refusal | None = None
    figures: Sequence[FigureId] = ()
    answer: Moved | None = None
    target: UnitId | None = None
    remarks: list[str] = []
    odds: list[Forecast] = []
    bands: list[Reach] = []
    targets: list[Target] = []
    others: list[str] = []


@dataclass(frozen=True)
class _Pace:
    """A move at one pace, as it would go with the best of dice."""

    chain: Chain
    stops: list[Stop]

    @property
    def prompt(self) -> Move:
        return cast(Move, self.stops[-1].prompt)

    @property
    def answer(self) -> Moved:
        return cast(Moved, self.stops[-1].answer)

    def miss(self, shift: Point) -> float:
        """How far from its goal the unit ends."""
        figures = self.stops[-1].branch.position.state.figures
        starts = [figures[figure].at for figure in self.prompt.figures]
        ends = [path[-1] if path else start for start, path in zip(starts, self.answer.paths, strict=True)]
        x, y = middle(starts)
        return distance(middle(ends), (x + shift[0], y + shift[1]))


def plan(battle: Battle, gesture: Gesture) -> Plan:
    planner = _Planner(battle, gesture)
    found, _ = planner.chosen
    found.bands = planner.bands()
    found.targets = list(planner.targets())
    found.others = planner.others()
    return found


def commit(battle: Battle, gesture: Gesture) -> None:
    """Gives the chain's answers, which one undo takes back. It stops at any prompt that the chain did not expect."""
    found, links = _Planner(battle, gesture).chosen
    if not found.label:
        raise IllegalAnswerError(str(found.refusal or "Drag the unit, or pick a target for it."))
    run = ChainRun(links, gesture.unit, gesture.shift or (0, 0), found.target)
    joined = False
    while (prompt := battle.prompt) and (link := run.link_for(prompt, battle.state)):
        answer = run.answer(link, prompt, battle.state)
        if answer is None:
            return
        battle.answer(answer, joined=joined)
        joined = True


class _Planner:
    def __init__(self, battle: Battle, gesture: Gesture) -> None:
        prompt = battle.prompt
        state = battle.state
        if prompt is None or gesture.unit not in movable_units(state, prompt):
            raise IllegalAnswerError("That unit cannot be given an order now.")
        self.enemies = [unit.id for unit in state.units_of(other(prompt.side))]
        if any(unit not in (None, *self.enemies) for unit in (gesture.onto, gesture.target)):
            raise IllegalAnswerError("That is no enemy unit on the table.")
        self.state = state
        self.gesture = gesture
        self.unit = gesture.unit
        self.name = state.units[gesture.unit].name
        self.known = gestures_of(state.ruleset)
        self.start = Branch(battle.look_ahead(prompt.side))

    @cached_property
    def chosen(self) -> tuple[Plan, tuple[Link, ...]]:
        """The plan, and the links that carry it out."""
        gesture = self.gesture
        if gesture.onto is not None and (found := self._attack(gesture.onto, "charge", "shoot")):
            return found
        if gesture.shift is not None:
            return self._move(gesture.shift)
        enemy = gesture.onto if gesture.target is None else gesture.target
        if enemy is not None:
            refusal = Refusal(f"{self.name} cannot attack {self.state.units[enemy].name} from there now.")
            return self._attack(enemy, "shoot", "charge") or (Plan(refusal=refusal), ())
        stay = self.known.stay
        if stay and any(stop.link == stay.links[-1] for stop in foresee(self.start, ChainRun(stay.links, self.unit))):
            return Plan(label=stay.verb), stay.links
        return Plan(), ()

    # Moves

    @cached_property
    def paces(self) -> list[_Pace]:
        """The paces open to the unit. If two go equally far, the rules have forced the later one on it."""
        found: dict[Length, _Pace] = {}
        for chain in self.known.paces:
            stops = list(foresee(self.start, ChainRun(chain.links, self.unit, self.gesture.shift or (0, 0))))
            if stops and isinstance(stops[-1].link, Follow):
                pace = _Pace(chain, stops)
                found[pace.prompt.reach] = pace
        return list(found.values())

    @cached_property
    def pace(self) -> _Pace | None:
        """The slowest that gets about as near to the goal as any."""
        shift = self.gesture.shift
        if shift is None or not self.paces:
            return None
        least = min(pace.miss(shift) for pace in self.paces)
        return next(pace for pace in self.paces if pace.miss(shift) <= least + NEAR_ENOUGH)

    def bands(self) -> list[Reach]:
        return [
            Reach(f"{pace.chain.verb}, at best" if pace.stops[-1].rolls else pace.chain.verb, pace.prompt.reach, "move")
            for pace in self.paces
        ]

    def _move(self, shift: Point) -> tuple[Plan, tuple[Link, ...]]:
        pace = self.pace
        if pace is None:
            return Plan(kind="move", refusal=Refusal(f"{self.name} cannot be moved by a drag now.")), ()
        prompt = pace.prompt
        answer = pace.answer
        if not any(answer.paths):
            return Plan(kind="move", refusal=Refusal(f"{self.name} can get no nearer to that spot.")), ()
        cost = prompt.cost(answer)
        found = Plan(
            kind="move",
            label=f"{pace.chain.verb} {'up to ' if pace.stops[-1].rolls else ''}{in_inches(round(cost, -2))}",
            figures=prompt.figures,
            answer=answer,
            remarks=[*self._roll_needed(pace, cost), *_warnings(pace.stops), *prompt.remarks(answer)],
            odds=prompt.forecasts(answer),
        )
        target = self.gesture.target
        if target is None or not self.known.then_shoot:
            return found, pace.chain.links
        stops = list(self._shot_after(pace, target))
        if not any(stop.names_target for stop in stops):
            found.remarks.insert(0, f"It cannot shoot {self.state.units[target].name} after this move.")
            return found, pace.chain.links
        found.label += f" and shoot {self.state.units[target].name}"
        found.target = target
        found.remarks += _warnings(stops)
        found.odds = _odds(stops)
        return found, (*pace.chain.links, *self.known.then_shoot)

    def _roll_needed(self, pace: _Pace, cost: Length) -> list[str]:
        rolls = pace.stops[-1].rolls
        if not rolls:
            return []
        if len(rolls) > 1 or rolls[0].count > 1:
            return ["The dice come first. It then goes as far that way as they allow."]
        sides = rolls[0].sides
        for face in range(1, sides + 1):
            *_, last = foresee(self.start, ChainRun(pace.chain.links, self.unit), face)
            if isinstance(last.prompt, Move) and last.prompt.reach >= cost:
                break
        if face == 1:
            return ["It gets there on any roll."]
        chance = (sides - face + 1) / sides
        return [f"It needs {face} or more on a die to get there ({chance:.0%}). With less, it stops short."]

    # Attacks

    def _shot_after(self, pace: _Pace, target: UnitId) -> Iterator[Stop]:
        if self.known.then_shoot:
            moved = pace.stops[-1].branch.after(pace.answer)
            yield from foresee(moved, ChainRun(self.known.then_shoot, self.unit, target=target))

    def _chains(self, kind: Kind) -> tuple[Chain, ...]:
        return self.known.charges if kind == "charge" else self.known.shots

    def _attack(self, target: UnitId, *kinds: Kind) -> tuple[Plan, tuple[Link, ...]] | None:
        ways = [(kind, chain) for kind in kinds for chain in self._chains(kind)]
        for kind, chain in ways:
            stops = list(foresee(self.start, ChainRun(chain.links, self.unit, target=target)))
            if not any(stop.names_target for stop in stops):
                continue
            notes = [stop.choice.note for stop in stops if stop.names_target and stop.choice and stop.choice.note]
            name = self.state.units[target].name
            found = Plan(kind=kind, label=f"{chain.verb} {name}", target=target, odds=_odds(stops))
            if kind == "charge":
                found.remarks = [f"To {name}: {note}" for note in notes[:1]]
            last = stops[-1]
            if isinstance(last.prompt, Move) and isinstance(last.answer, Moved):
                found.figures = last.prompt.figures
                found.answer = last.answer
                found.odds = found.odds or last.prompt.forecasts(last.answer)
                found.remarks += last.prompt.remarks(last.answer)
                if last.rolls:
                    found.remarks.append(f"It goes {in_inches(last.prompt.cost(last.answer))}, if its roll allows.")
            return found, chain.links
        return None

    def targets(self) -> Iterator[Target]:
        """Shots are from the end of the move that is planned, and charges from where the unit stands."""
        pace = self.pace if self.chosen[0].kind == "move" else None
        for enemy in self.enemies:
            if pace is None:
                yield from self._target(enemy, "shoot")
            elif stops := _naming(self._shot_after(pace, enemy)):
                yield Target(enemy, "shoot", "Shoot", _mean_wounds(stops))
            yield from self._target(enemy, "charge")

    def _target(self, enemy: UnitId, kind: Kind) -> Iterator[Target]:
        for chain in self._chains(kind):
            stops = foresee(self.start, ChainRun(chain.links, self.unit, target=enemy))
            # A charge is known at its first mention of the target, so its move need not be planned.
            if found := _naming(stops, 1 if kind == "charge" else None):
                yield Target(enemy, kind, chain.verb, _mean_wounds(found))
                return

    def others(self) -> list[str]:
        """The labels of the unit's orders that no chain gives."""
        prompt: Prompt[Any] | None = self.start.position.prompt
        if isinstance(prompt, Choose) and prompt.unit is None:
            picked = next(choice for choice in prompt.choices if choice.unit == self.unit)
            prompt = self.start.after(Chosen(picked.key)).position.prompt
        if not isinstance(prompt, Choose) or prompt.unit != self.unit or prompt.topic not in self.known.topics:
            return []
        known = self.known
        chains = (*known.paces, *known.charges, *known.shots, *filter(None, [known.stay]))
        keys = [link.key for chain in chains for link in chain.links if isinstance(link, Key)]
        given = {key.format(unit=self.unit, target=enemy) for key in (*keys, *known.idle) for enemy in self.enemies}
        return [choice.label for choice in prompt.choices if choice.key not in given]


def _naming(stops: Iterable[Stop], most: int | None = None) -> list[Stop]:
    return list(islice((stop for stop in stops if stop.names_target), most))


def _warnings(stops: Iterable[Stop]) -> list[str]:
    return [stop.link.warning for stop in stops if isinstance(stop.link, Key) and stop.link.warning]


def _odds(stops: Iterable[Stop]) -> list[Forecast]:
    choices = (stop.choice for stop in stops if stop.names_target)
    return [forecast for choice in choices if choice and choice.odds for forecast in choice.odds()]


def _mean_wounds(stops: Iterable[Stop]) -> float | None:
    """Each choice's first forecast is of the unit's own attack."""
    own = [odds[0] for stop in stops if (odds := _odds([stop]))]
    return sum(each.mean_wounds for each in own) if own else None
