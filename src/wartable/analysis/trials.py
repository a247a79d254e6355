"""One battle of a simulation: fought by the same steps as any other, and boiled down to what is counted."""

from collections import Counter
from collections.abc import Iterable

from msgspec import Struct

from wartable.analysis.objectives import Objectives, Pair, markers_held, objectives_of
from wartable.battles.battle import LARGEST_SEED, Battle
from wartable.battles.opening import opening_state
from wartable.bots import Player, find_bot
from wartable.dice.sources import SeededDice
from wartable.engine.army import Army
from wartable.engine.events import Event
from wartable.engine.play import Play
from wartable.engine.position import play_out
from wartable.engine.records import Figure
from wartable.engine.setup import Scenario
from wartable.engine.sides import SIDES, Side, other
from wartable.engine.state import State
from wartable.engine.steps import Step
from wartable.missions.forces import is_lost

MOST_STEPS = 100_000


class UnitTally(Struct, frozen=True):
    """What the units of one name did. `army` is 0 for RED, and `worth` is the points of the wounds that they dealt."""

    army: int
    name: str
    points: float
    models: int
    survivors: int
    wounds: int
    worth: float


class Trial(Struct, frozen=True):
    """`score` is RED's: 1, 0.5 or 0. `first` is the army that moved or attacked first, with 0 for RED.

    RED's `luck` is the harm that its dice did beyond their average, less its enemy's, each as a share of the army hit.
    """

    number: int
    seed: int
    score: float
    turns: int
    first: int
    units: tuple[UnitTally, ...]
    rules: dict[str, int]
    objectives: Objectives | None = None
    luck: float = 0

    def losses(self, army: int | None = None) -> float:
        """The share of the models that were lost."""
        units = [unit for unit in self.units if army in (unit.army, None)]
        return 1 - sum(unit.survivors for unit in units) / sum(unit.models for unit in units)


class Crash(Struct, frozen=True):
    """A battle that did not end. It is counted nowhere."""

    number: int
    seed: int
    error: str


class Match(Struct, frozen=True):
    """Battles are numbered from 1. In the even ones, the two armies change colours, and so edges."""

    red: Army
    blue: Army
    bots: tuple[Player, Player]
    scenario: str | Scenario | None
    options: dict[str, str]
    seed: int
    deployment: str | None = None

    def check(self) -> None:
        """Raise whatever would keep every battle from starting."""
        for bot in self.bots:
            find_bot(bot)
        opening_state(self.red, self.blue, self.scenario, self.options, 0, self.deployment)

    def seed_of(self, number: int) -> int:
        return SeededDice(self.seed).faces(1, LARGEST_SEED, (number,))[0] % 10**15

    def battle(self, number: int) -> Battle:
        """The same battle that `fight` counts, with its whole log."""
        (red, blue), (one, another) = self._line_up(number)
        seed = self.seed_of(number)
        return Battle(
            red,
            blue,
            seats=(one, another),
            scenario=self.scenario,
            deployment=self.deployment,
            options=self.options,
            seed=seed,
        )

    def fight(self, number: int, *, with_luck: bool = False) -> Trial | Crash:
        """Luck takes the odds of every attack to work out, so it is left at 0 unless it is asked for."""
        try:
            return self._fight(number, with_luck)
        except Exception as error:
            return Crash(number, self.seed_of(number), f"{type(error).__name__}: {error}")

    def _line_up(self, number: int) -> tuple[tuple[Army, ...], tuple[Player, ...]]:
        if number % 2:
            return (self.red, self.blue), self.bots
        return (self.blue, self.red), self.bots[::-1]

    def _fight(self, number: int, with_luck: bool) -> Trial:
        (red, blue), players = self._line_up(number)
        seed = self.seed_of(number)
        ours = SIDES[1 - number % 2]
        state = opening_state(red, blue, self.scenario, self.options, seed, self.deployment)
        dice = SeededDice(seed)
        bots = dict(zip(SIDES, map(find_bot, players), strict=True))
        first: Side | None = None
        held: dict[int, Pair] = {}

        def watch(_: Step, play: Play) -> None:
            nonlocal first
            if state.steps_run > MOST_STEPS:
                raise TimeoutError(f"it had not ended after {MOST_STEPS:,} steps")
            if (ended := state.affairs.turn - 1) > 0 and ended not in held:
                held[ended] = markers_held(state, ours)
            if first is None and state.affairs.turn:
                first = next((e.draft.side for e in play.events if e.draft.paths or e.draft.attack), None)

        events = play_out(state, dice, bots, watch)
        assert state.affairs.result is not None, "it ended with no result"
        score = {ours: 1.0, other(ours): 0.0, None: 0.5}[state.affairs.result.winner]
        rules = Counter(
            rule for event in events for rule in {each.rule for each in event.draft.reasons if each.applied}
        )
        units = tuple(_tallies(state, events, ours))
        objectives = objectives_of(state, ours, [*held.values(), markers_held(state, ours)])
        luck = _luck(state, events, ours) if with_luck else 0
        return Trial(number, seed, score, state.affairs.turn, int(first != ours), units, dict(rules), objectives, luck)


def _luck(state: State, events: Iterable[Event], ours: Side) -> float:
    points = [0.0] * len(state.units)
    wounds = [0] * len(state.units)
    armies = dict.fromkeys(SIDES, 0.0)
    for figure in state.figures:
        profile = state.profile(figure)
        price = (profile.points or 0) / profile.models
        points[figure.unit] += price
        wounds[figure.unit] += figure.full_wounds
        armies[figure.owner] += price
    luck = 0.0
    for event in events:
        if event.tolls and event.draft.attack:
            target = event.draft.attack[1]
            owner = state.units[target].owner
            excess = sum(toll.harm - toll.expected for toll in event.tolls) / wounds[target]
            luck += (-1 if owner == ours else 1) * excess * points[target] / (armies[owner] or 1)
    return luck


def _tallies(state: State, events: Iterable[Event], ours: Side) -> Iterable[UnitTally]:
    """Figures that fight singly are counted together, by their entry in the list."""
    members: dict[int, list[Figure]] = {}
    for figure in state.figures:
        members.setdefault(figure.unit, []).append(figure)
    points = {
        unit: sum((profile.points or 0) / profile.models for profile in map(state.profile, figures))
        for unit, figures in members.items()
    }
    wounds = [0] * len(state.units)
    worth = [0.0] * len(state.units)
    for event in events:
        if event.tolls and event.draft.attack:
            attacker, target = event.draft.attack
            if state.units[attacker].owner != state.units[target].owner:
                harm = sum(toll.harm for toll in event.tolls)
                wounds[attacker] += harm
                worth[attacker] += harm * points[target] / sum(figure.full_wounds for figure in members[target])
    entries: dict[tuple[int, str], list[int]] = {}
    for unit, figures in members.items():
        name = " + ".join(dict.fromkeys(state.profile(figure).name for figure in figures))
        entries.setdefault((int(figures[0].owner != ours), name), []).append(unit)
    for (army, name), units in entries.items():
        figures = [figure for unit in units for figure in members[unit]]
        yield UnitTally(
            army=army,
            name=name,
            points=sum(points[unit] for unit in units),
            models=len(figures),
            survivors=sum(not is_lost(state, figure) for figure in figures),
            wounds=sum(wounds[unit] for unit in units),
            worth=sum(worth[unit] for unit in units),
        )
