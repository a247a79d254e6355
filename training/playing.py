"""Fights battles between tacticians who sometimes try another idea, and keeps a scene from each lull."""

from collections.abc import Sequence
from itertools import count, islice
from random import Random
from typing import Any, NamedTuple

import numpy as np

import wartable
from wartable.armies.generating import generate_army
from wartable.armies.stock import stock_armies
from wartable.battles.opening import opening_state
from wartable.bots import tactician
from wartable.bots.search.scenes import Numbers, Scene, left_of, scene_of, strategy_of
from wartable.bots.search.value import is_a_lull
from wartable.dice.sources import SeededDice
from wartable.engine.answers import Advice
from wartable.engine.army import Army
from wartable.engine.play import Luck, Play
from wartable.engine.position import play_out
from wartable.engine.prompts import Prompt
from wartable.engine.records import ON_TABLE, UnitId
from wartable.engine.sides import SIDES
from wartable.engine.state import State
from wartable.engine.steps import Step
from wartable.engine.strategy import Idea
from wartable.missions import forces
from wartable.rulesets import find_ruleset

BATTLES_A_MATCH = 8
"""Armies are used again, as that is when their odds are already worked out."""
RANDOMNESS = (0, 0.3, 0.6)
"""The shares of orders that are picked at random."""
USUAL_SCENARIO = 0.6
MIRRORS = 0.4
CROWDED = 1.25
"""An army may have so many times the models of the largest bundled one. Hordes are slow to learn from."""
SCENES_A_BATTLE = 32
"""About so many are kept."""
UNFIT = 0.5
"""What is counted as left of a unit that ends the battle routed or shaken."""


class Game(NamedTuple):
    scenes: list[Scene]
    randomness: float
    score: float
    """Red's score: 1, 0.5 or 0."""
    left: Numbers
    """The share of each unit's wounds that is left at the end."""
    held: Numbers
    """By marker and side: whether it is held at the end."""
    mishaps: Sequence[tuple[int, UnitId, float]] = ()
    """After which scene a unit lost more of its wounds than the dice would take on average, and what share more."""


class _SelfPlay:
    def __init__(self, random: Random, randomness: float, keep: float) -> None:
        self.random = random
        self.randomness = randomness
        self.keep = keep
        self.scenes: list[Scene] = []
        self.mishaps: list[tuple[int, UnitId, float]] = []
        self.lulls = 0
        self.idea: Idea | None = None
        self.has_decided = False

    def answer(self, state: State, prompt: Prompt[Any], luck: Luck) -> Advice:
        ideas = strategy_of(state).ideas.get(prompt.topic)
        if ideas and state.affairs.turn and not self.has_decided:
            self.has_decided = True
            if self.random.random() < self.randomness:
                self.idea = self.random.choice([*ideas(state, prompt)] or [None])
        advice = self.idea and self.idea.tactic(state, prompt)
        return advice if advice and not prompt.check(advice.answer) else tactician(state, prompt, luck)

    def watch(self, _step: Step, play: Play) -> None:
        for event in play.events:
            if event.tolls and event.draft.attack and self.scenes:
                target = event.draft.attack[1]
                whole = sum(figure.full_wounds for figure in play.state.figures if figure.unit == target)
                excess = sum(toll.harm - toll.expected for toll in event.tolls)
                self.mishaps.append((len(self.scenes) - 1, target, excess / whole))
        if play.state.agenda and is_a_lull(play.state):
            self.lulls += 1
            if self.random.random() < (2 * self.keep if self.idea else self.keep):
                self.scenes.append(scene_of(play.state))
            self.idea = None
            self.has_decided = False


def _armies(rules: str, random: Random) -> list[Army]:
    """Made up, at about the sizes of the bundled ones, which are kept for measuring."""
    ruleset = find_ruleset(rules)
    sizes = sorted(army.points or army.models for army in stock_armies(rules))
    size = round(random.choice(sizes[:4]) * random.uniform(0.8, 1.15))
    options = {"edition": random.choice([*ruleset.editions])} if ruleset.editions else {}
    most = CROWDED * max(army.models for army in stock_armies(rules))
    drawn = (generate_army(rules, size, random.randrange(2**32), options=options) for _ in count())
    red, blue = islice((army for army in drawn if army.models <= most), len(SIDES))
    return [red, red if random.random() < MIRRORS else blue]


def play_match(rules: str, number: int) -> list[Game]:
    """The same number gives the same battles."""
    random = Random(f"{rules} {number}")
    scenarios = find_ruleset(rules).scenarios
    armies = _armies(rules, random)
    games = []
    keep = 0.5
    for _ in range(BATTLES_A_MATCH):
        armies.reverse()
        seed = random.randrange(2**32)
        scenario = scenarios[0] if random.random() < USUAL_SCENARIO else random.choice(scenarios)
        try:
            state = opening_state(armies[0], armies[1], scenario, seed=seed)
        except wartable.WartableError:  # too many models for that mission's zone
            continue
        players = _SelfPlay(random, random.choice(RANDOMNESS), keep)
        play_out(state, SeededDice(seed), dict.fromkeys(SIDES, players.answer), players.watch)
        keep = SCENES_A_BATTLE / max(1, players.lulls)
        if players.scenes:
            games.append(_game(state, players))
    return games


def _game(end: State, players: _SelfPlay) -> Game:
    assert end.affairs.result is not None
    is_unfit = [end.status(unit.id) == ON_TABLE and not forces.is_fit(end, unit.id) for unit in end.units]
    left = [left_of(end, unit.id)[0] * (UNFIT if is_unfit[unit.id] else 1) for unit in end.units]
    held = [[marker.owner == side for side in SIDES] for marker in end.affairs.markers]
    score = {"red": 1, None: 0.5, "blue": 0}[end.affairs.result.winner]
    return Game(
        players.scenes,
        players.randomness,
        score,
        np.array(left, "f"),
        np.array(held, "f").reshape(-1, len(SIDES)),
        players.mishaps,
    )
