"""What the strategist tries in this game, and what it is told of a position."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from importlib.resources import files

from wartable.bots.search.ideas import TRUST, unit_moves
from wartable.dice.solver import mean, solve
from wartable.engine.answers import Advice, Chosen
from wartable.engine.prompts import Choice, Choose, Prompt
from wartable.engine.records import UnitId
from wartable.engine.state import State
from wartable.engine.steps import Step
from wartable.engine.strategy import Idea, Lull, Prowess, Strategy, Tactic
from wartable.geometry.lengths import inches
from wartable.geometry.shapes import Point, centres, moved
from wartable.rulesets.merlin_rouge import attacks, charging, landing, marks, phases, sequences, shooting, terrain
from wartable.rulesets.merlin_rouge import vocabulary as v
from wartable.rulesets.merlin_rouge.fighters import Fighter
from wartable.rulesets.merlin_rouge.morale import morale_test
from wartable.rulesets.merlin_rouge.movement import pace
from wartable.rulesets.merlin_rouge.tactics.evaluation import army_worth
from wartable.rulesets.merlin_rouge.tactics.outlook import Outlook
from wartable.rulesets.merlin_rouge.tactics.tactician import USUAL_RUN, gain_of
from wartable.rulesets.merlin_rouge.units import troop
from wartable.table.measured.unit_moves import UnitMove
from wartable.toolkit.phases import DONE

STAGES = ("Move", "Shoot", "Charge")
USUAL_DICE = 4
"""The casting dice of a usual wizard."""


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
    """Every charge that any unit can make, or holding back from one that the tactician likes."""
    for choice in prompt.choices:
        if choice.value is not None:
            yield from _deeds(state, choice.value, phases.deeds(state, choice.value, "Charge"), may_pass=True)


def _shots(state: State, prompt: Choose[Step]) -> Iterator[Idea]:
    return _deeds(state, prompt.unit or 0, [each for each in prompt.choices if each.key != "none"], may_pass=False)


def _deeds(state: State, unit: UnitId, deeds: Sequence[Choice[Step]], *, may_pass: bool) -> Iterator[Idea]:
    record = state.units[unit]
    gains = {(deed.key, deed.label): gain_of(state, deed.value) for deed in deeds}
    best = max([0, *gains.values()])
    if may_pass and best > 0:
        gains["none", "Hold back"] = 0
    for (key, label), gain in gains.items():
        misgiving = TRUST * (best - gain) / army_worth(state, record.controller)
        yield Idea(f"{record.name}: {label[:1].lower()}{label[1:]}", _picking(unit, key), misgiving)


def _picking(unit: UnitId, deed: str) -> Tactic:
    def tactic(_state: State, prompt: Prompt[Chosen]) -> Advice | None:
        key = {"charge-unit": f"unit-{unit}", "charge-deed": deed, "shoot-deed": deed}.get(prompt.topic)
        return Advice(Chosen(key)) if key else None

    return tactic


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
    own = troop(state, unit)
    target = troop(state, enemy)
    options = state.setup.options
    blows = sequences.blows(options, Fighter(own, own.models, charged=True), Fighter(target, target.models))
    shots = sequences.volleys(options, own, target, sequences.Shot(), sequences.band_at(sequences.weapon_range(own)))
    flames = attacks.breaths(own, target) if sequences.fire_range(own) else ()
    melee, *volleys = (mean(landing.losses(target, dice)) / target.track.total for dice in (blows, shots, flames))
    return melee, max(volleys)


STRATEGY = Strategy(
    ideas={"move": _moves, "charge-unit": _charges, "shoot-deed": _shots},
    lull=_lull,
    prowess=_prowess,
    harm=_harm,
    marks=[mark.name for mark in (DONE, marks.ACTIVE, marks.MOVED, marks.RAN, marks.SHOT, marks.CHARGED)],
    sight=terrain.SIGHT,
    cover=terrain.COVER,
    weights=files("wartable.rulesets.merlin_rouge") / "data" / "value.npz",
    doubt=0.02,
)
