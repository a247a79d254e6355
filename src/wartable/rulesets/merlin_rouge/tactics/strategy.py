"""What the strategist tries in this game, and what it is told of a position."""

from collections.abc import Iterator
from dataclasses import replace
from importlib.resources import files

from wartable.bots.search.ideas import each_choice, unit_moves
from wartable.dice.solver import mean, solve
from wartable.engine.answers import Advice, Chosen
from wartable.engine.prompts import Choose, Prompt
from wartable.engine.records import UnitId
from wartable.engine.state import State
from wartable.engine.strategy import Idea, Lull, Prowess, Strategy
from wartable.geometry.lengths import inches
from wartable.geometry.shapes import Point, centres, moved
from wartable.rulesets.merlin_rouge import attacks, charging, landing, marks, phases, sequences, shooting, terrain
from wartable.rulesets.merlin_rouge import vocabulary as v
from wartable.rulesets.merlin_rouge.fighters import Fighter
from wartable.rulesets.merlin_rouge.morale import morale_test
from wartable.rulesets.merlin_rouge.movement import pace
from wartable.rulesets.merlin_rouge.tactics.evaluation import army_worth
from wartable.rulesets.merlin_rouge.tactics.positions import Outlook
from wartable.rulesets.merlin_rouge.tactics.tactician import USUAL_RUN
from wartable.rulesets.merlin_rouge.units import troop
from wartable.table.measured.unit_moves import UnitMove
from wartable.toolkit.phases import DONE

STAGES = ("Move", "Shoot", "Charge")
USUAL_DICE = 4
"""Of a wizard."""


def _moves(state: State, prompt: UnitMove) -> Iterator[Idea]:
    outlook = Outlook(state, prompt.unit)
    there = state.copy()
    spent = shooting.is_spent(state, prompt.unit)
    run = replace(prompt, reach=prompt.reach + USUAL_RUN, allowances=())

    def appraise(shift: Point, runs: bool) -> float:
        paths = (run if runs else prompt).plan(shift).paths
        there.place(prompt.figures, centres(moved(prompt.discs, paths)))
        has_moved = any(paths) or marks.MOVED.is_on(state, prompt.unit)
        return outlook.worth(there, moved=has_moved, spent=spent or runs) / army_worth(state, prompt.side)

    return unit_moves(state, prompt, appraise)


def _charges(state: State, prompt: Choose[UnitId | None]) -> Iterator[Idea]:
    """Every charge that any unit can make, and none."""
    for choice in prompt.choices:
        for deed in () if choice.value is None else phases.deeds(state, choice.value, "Charge"):
            yield _picking(f"{choice.label}: {deed.label[:1].lower()}{deed.label[1:]}", choice.key, deed.key)
        if choice.value is not None:
            yield _picking(f"{choice.label}: do not charge", choice.key, "none")


def _picking(label: str, unit: str, deed: str) -> Idea:
    def tactic(_state: State, prompt: Prompt[Chosen]) -> Advice | None:
        key = {"charge-unit": unit, "charge-deed": deed}.get(prompt.topic)
        return Advice(Chosen(key)) if key else None

    return Idea(label, tactic)


def _lull(state: State) -> Lull | None:
    step = state.agenda[-1]
    if isinstance(step, phases.Phase):
        return Lull(step.side, STAGES.index(step.phase), marks.INITIATIVE.of(state))
    return None


def _prowess(state: State, unit: UnitId) -> Prowess:
    models = troop(state, unit)
    stride = pace(state, unit).value
    roll, pip = charging.charge_roll(models)
    head = models.head.profile.troop
    return Prowess(
        pace=stride + USUAL_RUN,
        stride=stride,
        charge=stride + pip * mean(solve(roll)),
        range=max(sequences.weapon_range(models), sequences.fire_range(models)),
        wavers=morale_test(Fighter(models, models.models)).fails,
        magic=models.head.ask(v.CASTING_DICE).value / USUAL_DICE,
        leads=inches(head.influence_range) if head.influence else 0,
    )


def _harm(state: State, unit: UnitId, enemy: UnitId) -> tuple[float, float]:
    own, target, options = troop(state, unit), troop(state, enemy), state.setup.options
    blows = sequences.blows(options, Fighter(own, own.models, charged=True), Fighter(target, target.models))
    shots = sequences.volleys(options, own, target, sequences.Shot(), sequences.band_at(sequences.weapon_range(own)))
    flames = attacks.breaths(own, target) if sequences.fire_range(own) else ()
    melee, *volleys = (mean(landing.losses(target, dice)) / target.track.total for dice in (blows, shots, flames))
    return melee, max(volleys)


STRATEGY = Strategy(
    ideas={"move": _moves, "charge-unit": _charges, "shoot-deed": each_choice},
    lull=_lull,
    prowess=_prowess,
    harm=_harm,
    marks=[mark.name for mark in (DONE, marks.ACTIVE, marks.MOVED, marks.RAN, marks.SHOT, marks.CHARGED)],
    sight=terrain.SIGHT,
    cover=terrain.COVER,
    weights=files("wartable.rulesets.merlin_rouge") / "data" / "value.npz",
    doubt=0.03,
)
