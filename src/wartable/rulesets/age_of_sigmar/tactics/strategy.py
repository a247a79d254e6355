"""What the strategist tries in this game, and what it is told of a position."""

from importlib.resources import files

from wartable.bots.search.ideas import each_choice, unit_moves
from wartable.dice.losses import solve_losses
from wartable.dice.solver import mean
from wartable.engine.records import UnitId
from wartable.engine.state import State
from wartable.engine.strategy import Lull, Prowess, Strategy
from wartable.geometry.lengths import INCH
from wartable.rulesets.age_of_sigmar import attacks, marks, morale_tests, phases, sequences, terrain
from wartable.rulesets.age_of_sigmar.rules import abilities
from wartable.rulesets.age_of_sigmar.sequences import Fighter
from wartable.rulesets.age_of_sigmar.tactics.evaluation import USUAL_FIGHTERS
from wartable.rulesets.age_of_sigmar.tactics.manoeuvres import USUAL_RUN
from wartable.rulesets.age_of_sigmar.units import troop
from wartable.toolkit.phases import DONE

STAGES = ("movement", "shooting", "charge")
USUAL_CHARGE = 7 * INCH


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
    own, target, options = Fighter(troop(state, unit), charged=True), Fighter(troop(state, enemy)), state.setup.options
    blows = sequences.blows(own, target, options, USUAL_FIGHTERS)
    shots = sequences.volley(own, target, own.troop.longest_range, options)
    track = target.troop.track
    melee, volley = (mean(solve_losses(track, attacks.as_blows(dice))) / track.total for dice in (blows, shots))
    return melee, volley


STRATEGY = Strategy(
    ideas={"move": unit_moves, "charge": each_choice, "priority": each_choice},
    lull=_lull,
    prowess=_prowess,
    harm=_harm,
    marks=[mark.name for mark in (DONE, marks.ROUTING, marks.RAN, marks.WINDED, marks.CHARGED, marks.RETREATED)],
    sight=terrain.SIGHT,
    cover=terrain.COVER,
    weights=files("wartable.rulesets.age_of_sigmar") / "data" / "value.npz",
)
