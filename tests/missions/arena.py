"""Missions written as a player would, and staged with tiny Age of Fantasy armies. Red has the south, and attacks."""

from collections.abc import Callable

from msgspec.structs import replace

from tests.rulesets.age_of_fantasy.arena import army, unit
from tests.staging import Run, at
from wartable import missions
from wartable.battles.opening import opening_state
from wartable.engine.records import GONE
from wartable.engine.state import State
from wartable.engine.steps import Step
from wartable.packs.mission_files import read_scenario

BY_POINTS = 'decide = [{ count = "score" }]'
BY_MARKERS = 'decide = [{ count = "markers" }]'
CENTRE = (36, 24)


def written(*lines, rules="age-of-fantasy", scenario=""):
    """The mission's first line is the file's eighth."""
    heading = f'format = 1\nrules = "{rules}"\nname = "Trial"\n[[scenario]]\nname = "trial"\n{scenario}\n'
    return read_scenario(heading + "\n".join(("[scenario.mission]", *lines)))


class Moment(Step, frozen=True):
    happen: Callable

    def run(self, play):
        return self.happen(play)


def _end_round(play):
    ending = missions.end_turn(play)
    play.state.update(result=ending.result)
    return ending.steps


class Stage:
    """`red` and `blue` list their units: an (x, y) for one model, or (unit, x, y) for a row eastward from there.

    Units are numbered from 0, Red's first. The battle has four rounds, and stands in the first. A `scenario`
    takes the place of the `lines`.
    """

    def __init__(self, *lines, red=((5, 44),), blue=((5, 4),), markers=(), dice=(), scenario=None, **answers):
        scenario = scenario or written(*lines, scenario=f"markers = {[list(point) for point in markers]}")
        placed = [entry if len(entry) == 3 else (unit(), *entry) for entry in (*red, *blue)]
        armies = army(*(p[0] for p in placed[: len(red)])), army(*(p[0] for p in placed[len(red) :]))
        fresh = opening_state(*armies, scenario, seed=0)
        self.state = State(fresh.ruleset, fresh.setup, replace(fresh.snapshot(), terrain=()), [])
        self.opening = Run(self.state, Moment(missions.open_mission), dice=dice, **answers)
        for record, (_, x, y) in zip(self.state.units, placed, strict=True):
            if self.state.status(record.id) not in missions.AWAY:
                self.put(record.id, x, y)
        self.state.update(turn=1)

    def put(self, unit, x, y):
        figures = self.state.units[unit].figures
        self.state.place(figures, [at(x + 1.1 * i, y) for i in range(len(figures))])

    def kill(self, unit, models=None):
        self.state.withdraw(self.state.units[unit].figures[:models], GONE)

    def start(self, number, **script):
        self.state.update(turn=number)
        return Run(self.state, Moment(missions.start_round), **script)

    def end(self, number=None, **script):
        self.state.update(turn=number or self.state.affairs.turn)
        return Run(self.state, Moment(_end_round), **script)

    @property
    def score(self):
        return tuple(missions.standing(self.state).values.values())

    @property
    def markers(self):
        return self.state.affairs.markers

    @property
    def result(self):
        return self.state.affairs.result
