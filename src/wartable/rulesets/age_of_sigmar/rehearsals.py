"""Plays a question about odds on a table, for the conformance kit."""

from wartable.engine.records import GONE, UnitId
from wartable.rulesets.age_of_sigmar import marks
from wartable.rulesets.age_of_sigmar.melee import Combat
from wartable.rulesets.age_of_sigmar.morale import Battleshock, CheckLeadership, Rally, Rout
from wartable.rulesets.age_of_sigmar.sequences import fate
from wartable.rulesets.age_of_sigmar.shooting import Shoot
from wartable.toolkit import links
from wartable.toolkit.rehearsals import Rehearsal


def rehearse(stage: Rehearsal) -> dict[str, bool]:
    [attacker] = stage.attackers
    if stage.query.attack == "melee":
        return _melee(stage, attacker)
    stage.line_up(stage.query.distance)
    if stage.query.attack == "shoot":
        stage.play(Shoot(attacker))
    elif fate(stage.query.options) == "routs":
        # A unit that has lost nothing takes the same test to rally. It takes no battleshock test at all.
        stage.play(Rally(stage.target), until=(Rout,))
        return {"target_routs": bool(stage.state.agenda)}
    return {f"target_{fate(stage.query.options)}": stage.target in _failures(stage)}


def _failures(stage: Rehearsal) -> set[UnitId]:
    """Plays the tests that end a phase, and returns the units that fail. Nobody runs."""
    state = stage.state
    if fate(stage.query.options) == "routs":
        stage.play(CheckLeadership("red"), until=(Rout,))
        return {step.unit for step in state.agenda if isinstance(step, Rout)}
    before = list(state.units)
    stage.play(Battleshock("red"))
    return {unit.id for unit in before if unit.figures != state.units[unit.id].figures}


def _melee(stage: Rehearsal, attacker: UnitId) -> dict[str, bool]:
    """Every round is fought in the attacker's turn."""
    state = stage.state
    query = stage.query
    marks.CHARGED.set(state, attacker, to=query.charging)
    marks.BRACED.set(state, stage.target, to=query.charging)
    failed: set[UnitId] = set()
    for _ in range(stage.MOST_ROUNDS if query.to_the_finish else 1):
        stage.line_up(0)
        links.link(state, attacker, stage.target)
        links.refresh(state)
        stage.play(Combat("red"))
        failed = _failures(stage)
        routed = bool(failed) and fate(query.options) == "routs"
        if routed or not (stage.stands(attacker) and stage.stands(stage.target)):
            break
        for unit in (attacker, stage.target):
            marks.forget_the_turn(state, unit)
    if query.to_the_finish and fate(query.options) == "wavers":
        _count_the_fled_as_slain(stage)
        return {}
    roles = {"attacker": attacker, "target": stage.target}
    return {f"{role}_{fate(query.options)}": unit in failed for role, unit in roles.items()}


def _count_the_fled_as_slain(stage: Rehearsal) -> None:
    """The odds of a fight to the finish count models that fled as slain, so the rehearsal must too."""
    for figure in stage.state.figures:
        if figure.status == GONE:
            stage.state.wound(figure.id, figure.wounds)
