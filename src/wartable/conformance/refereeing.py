"""Watches one battle between bots. It measures with plain NumPy, apart from the kernels that it is checking."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import numpy as np

from wartable.bots import any_of, find_bot, random
from wartable.conformance.findings import ConformanceError, Findings
from wartable.dice.mechanic import Mechanic
from wartable.dice.roller import Rolled
from wartable.dice.sources import SeededDice
from wartable.engine.answers import Advice, Moved
from wartable.engine.dice_requests import Purpose
from wartable.engine.play import Bot, Luck, Play
from wartable.engine.position import Position
from wartable.engine.prompts import Move, Prompt
from wartable.engine.records import ON_TABLE
from wartable.engine.sides import SIDES
from wartable.engine.state import State
from wartable.engine.steps import Step
from wartable.geometry.lengths import TOLERANCE, in_inches, over
from wartable.geometry.shapes import path_length

MOST_STEPS = 50_000


def referee(state: State, players: tuple[str, str], seed: int, findings: Findings, *, prompts: bool = True) -> None:
    """Play a battle out, checking every position. To check all that the `prompts` offer takes several times as long."""

    class Refereed(Play):
        def roll_together(self, mechanic: Mechanic, purposes: Sequence[Purpose]) -> list[Rolled]:
            findings.mechanics[mechanic] += len(purposes)
            return super().roll_together(mechanic, purposes)

        def run_step(self) -> Step:
            step = state.agenda[-1]
            before = state.bases.copy()
            try:
                super().run_step()
                for line in (event.line() for event in self.events):
                    findings.cited.update(reason.rule for reason in line.reasons if reason.applied)
                if not np.array_equal(before, state.bases):
                    _check_table(state)
                check_progress(state)
            except Exception as error:
                armies = " against ".join(army.name for army in state.setup.armies.values())
                battle = f"{armies}, {state.setup.scenario.name}, {' and '.join(players)}, seed {seed}"
                raise ConformanceError(f"{battle}: in {step}: {error}") from error
            return step

    bots = dict(zip(SIDES, map(find_bot, players), strict=True))
    if prompts:
        bots = {side: partial(_checked, bot, findings) for side, bot in bots.items()}
    Position(state, SeededDice(seed), bots, in_place=True, kind=Refereed)
    findings.battles += 1


def check_progress(state: State) -> None:
    """A battle must end, and with a result."""
    if state.steps_run > MOST_STEPS:
        raise ConformanceError(f"the battle has not ended after {MOST_STEPS:,} steps")
    if not state.agenda and state.affairs.result is None:
        raise ConformanceError("the battle ended with no result")


def _checked(bot: Bot, findings: Findings, state: State, prompt: Prompt[Any], luck: Luck) -> Advice:
    findings.prompts += 1
    candidates = list(prompt.candidates())
    if not candidates:
        raise ConformanceError(f"“{prompt.title}” has no candidate")
    # Planning the candidates is most of the work, so the random bot is not left to plan them again.
    advice = any_of(candidates, luck) if bot is random else bot(state, prompt, luck)
    for answer in candidates if advice.answer in candidates else (*candidates, advice.answer):
        if refusal := prompt.check(answer):
            raise ConformanceError(f"“{prompt.title}” refuses a candidate or a bot's answer: {refusal}")
        if isinstance(prompt, Move) and isinstance(answer, Moved):
            _check_reach(state, prompt, answer)
    return advice


def _check_reach(state: State, prompt: Move, answer: Moved) -> None:
    for figure, path, reach in zip(prompt.figures, answer.paths, prompt.reaches(), strict=True):
        if over(far := path_length((state.figures[figure].at, *path)), reach):
            raise ConformanceError(f"“{prompt.title}” allows {in_inches(far)} on a reach of {in_inches(reach)}")


def _check_table(state: State) -> None:
    figures = [figure for figure in state.figures if figure.status == ON_TABLE]
    table = state.setup.scenario.table
    for figure in figures:
        if table.nearest(figure.at, figure.radius - TOLERANCE) != figure.at:
            raise ConformanceError(f"{figure.name} is off the table, at {figure.at}")
    points = np.array([complex(*figure.at) for figure in figures])
    radii = np.array([figure.radius for figure in figures])
    gaps = np.abs(points[:, None] - points) - radii[:, None] - radii
    if overlapping := np.argwhere(np.triu(gaps < -TOLERANCE - 1, k=1)).tolist():
        one, another = (figures[index] for index in overlapping[0])
        raise ConformanceError(f"{one.name} overlaps {another.name}, at {one.at}")
