"""What the strategist tries in this game, and what it is told of a position."""

import math
from collections.abc import Iterator
from importlib.resources import files

from wartable.bots.search.ideas import each_choice, unit_moves
from wartable.dice.losses import solve_losses
from wartable.dice.solver import mean
from wartable.engine.records import UnitId
from wartable.engine.state import State
from wartable.engine.strategy import Idea, Lull, Prowess, Strategy
from wartable.geometry.lengths import INCH
from wartable.geometry.shapes import Point, toward
from wartable.rulesets.age_of_sigmar import (
    attacks,
    engagement,
    marks,
    morale_tests,
    phases,
    sequences,
    shooting,
    terrain,
)
from wartable.rulesets.age_of_sigmar.measured.moves import OpenMove
from wartable.rulesets.age_of_sigmar.rules import abilities
from wartable.rulesets.age_of_sigmar.sequences import Fighter
from wartable.rulesets.age_of_sigmar.tactics.evaluation import USUAL_FIGHTERS
from wartable.rulesets.age_of_sigmar.tactics.outlook import USUAL_RUN, Outlook
from wartable.rulesets.age_of_sigmar.units import troop
from wartable.toolkit.phases import DONE

STAGES = ("movement", "shooting", "charge")
AN_ARMY = 100
"""What the tactician counts a whole army as."""
USUAL_CHARGE = 7 * INCH


def _moves(state: State, prompt: OpenMove) -> Iterator[Idea]:
    """The tactician does not rank the ways to leave a fight, so the learned value alone judges those."""
    if engagement.foes(state, prompt.unit):
        return unit_moves(state, prompt)
    view = Outlook(state, prompt.unit)
    x, y = here = view.own.at
    acts = not shooting.is_spent(state, prompt.unit)

    def appraise(shift: Point, runs: bool) -> float:
        stop = toward(here, (x + shift[0], y + shift[1]), min(prompt.reach + runs * USUAL_RUN, math.hypot(*shift)))
        return view.score(stop, acts=acts and not runs, sheltered=stop == here and view.own.valued.in_cover) / AN_ARMY

    return unit_moves(state, prompt, appraise)


def _lull(state: State) -> Lull | None:
    step = state.agenda[-1]
    return Lull(step.side, STAGES.index(step.phase), marks.OPENER.of(state)) if isinstance(step, phases.Phase) else None


def _prowess(state: State, unit: UnitId) -> Prowess:
    models = troop(state, unit)
    stride = models.move.mean * INCH
    return Prowess(
        pace=stride + USUAL_RUN,
        stride=stride,
        charge=stride + USUAL_CHARGE,
        range=models.longest_range,
        wavers=morale_tests.breaks(models, max(1, models.track.total // 3), state.setup.options),
        magic=abilities.WIZARD in models.rules,
    )


def _harm(state: State, unit: UnitId, enemy: UnitId) -> tuple[float, float]:
    own = Fighter(troop(state, unit), charged=True)
    target = Fighter(troop(state, enemy))
    options = state.setup.options
    blows = sequences.blows(own, target, options, USUAL_FIGHTERS)
    shots = sequences.volley(own, target, own.troop.longest_range, options)
    track = target.troop.track
    melee, volley = (mean(solve_losses(track, attacks.as_blows(dice))) / track.total for dice in (blows, shots))
    return melee, volley


STRATEGY = Strategy(
    ideas={"move": _moves, "charge": each_choice, "priority": each_choice},
    lull=_lull,
    prowess=_prowess,
    harm=_harm,
    marks=[mark.name for mark in (DONE, marks.ROUTING, marks.RAN, marks.WINDED, marks.CHARGED, marks.RETREATED)],
    sight=terrain.SIGHT,
    cover=terrain.COVER,
    weights=files("wartable.rulesets.age_of_sigmar") / "data" / "value.npz",
    doubt=0.03,
)
