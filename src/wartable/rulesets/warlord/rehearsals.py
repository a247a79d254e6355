"""Plays a question about odds on a table, for the conformance kit."""

from collections import Counter
from copy import copy

from wartable.engine.answers import Chosen
from wartable.engine.play import Play
from wartable.engine.prompts import Choose
from wartable.engine.records import ON_TABLE, FigureId
from wartable.engine.steps import Step, Steps
from wartable.geometry.lengths import INCH, within
from wartable.rulesets.warlord import contact, marks, morale, shooting
from wartable.rulesets.warlord import vocabulary as v
from wartable.rulesets.warlord.melee import Declared, Melee
from wartable.rulesets.warlord.odds import deadliest
from wartable.rulesets.warlord.pace import HALF_A_MOVE
from wartable.rulesets.warlord.sequences import Fighter
from wartable.rulesets.warlord.templates import CONE_LENGTH
from wartable.rulesets.warlord.units import is_routed, kit
from wartable.toolkit.rehearsals import Rehearsal


def rehearse(stage: Rehearsal) -> dict[str, bool]:
    outcomes = {"melee": _melee, "morale": _morale}.get(stage.query.attack or "", _volley)(stage)
    for figure in stage.state.figures:
        if figure.status == v.FELLED:  # the odds count the senseless with the dead
            stage.state.wound(figure.id, 1)
    return outcomes


def _alone(stage: Rehearsal, attacker: FigureId) -> Rehearsal:
    """The same table, with only one of the attackers to stand on it."""
    single = copy(stage)
    single.attackers = [attacker]
    return single


def _aside(stage: Rehearsal) -> Rehearsal:
    """A copy of the table with the first attacker, for an outcome that the odds give beside the main one."""
    twin = _alone(stage, stage.attackers[0])
    twin.state = stage.state.copy()
    return twin


def _morale(stage: Rehearsal) -> dict[str, bool]:
    outcomes = {}
    for key in ("target_routs", "target_routs_alone"):
        trial = _aside(stage)
        state = trial.state
        trial.line_up(stage.query.distance)
        if key == "target_routs":
            marks.LEADER.set(state, stage.target)  # a leader is always in command
        marks.HALVED.of_side("red").set(state)
        marks.SAW_A_FALL.set(state, stage.target)
        trial.play(morale.CheckMorale())
        outcomes[key] = is_routed(state, stage.target)
    return outcomes


def _volley(stage: Rehearsal) -> dict[str, bool]:
    """Each attacker in turn stands at the query's distance, which a whole row could not."""
    state = stage.state
    own = kit(state, stage.attackers[0])
    marks.SPENT.set(state, stage.target)
    marks.LEADER.set(state, stage.target)
    routs = False
    for rule, kills in shooting.breaths_of(own):
        if not kills:
            trial = _aside(stage)
            _shoot(trial, f"breathe-{rule.name}")
            routs = is_routed(trial.state, stage.target)
    best = deadliest(state.ruleset, stage.query, Fighter(own), kit(state, stage.target))
    powers = {"lightning": f"lightning-{stage.target}"}
    for rule, kills in shooting.breaths_of(own):
        if kills:
            powers["gas"] = f"breathe-{rule.name}"
    for attacker in stage.attackers:
        _shoot(_alone(stage, attacker), powers.get(best[0], "none") if best else "none")
        if state.status(stage.target) != ON_TABLE:
            break
        state.withdraw([attacker], v.VOID)
    return {"target_routs": routs}


def _shoot(stage: Rehearsal, power: str) -> None:
    [attacker] = stage.attackers
    distance = stage.query.distance
    if power.startswith("breathe") and within(distance, CONE_LENGTH):
        distance = min(distance, CONE_LENGTH - INCH // 50)  # a template must overlap a base, and not only touch it
    stage.line_up(distance)
    marks.HALVES_MOVED.set(stage.state, attacker, to=HALF_A_MOVE if stage.query.moved else 0)
    stage.play(shooting.Missiles(), answers={"power": power, "volley": "nearest"})


class _Touch(Step, frozen=True):
    """One figure comes into contact with another."""

    source: FigureId
    victim: FigureId

    def run(self, play: Play) -> Steps:
        morale.spread_fear(play, earlier=[(self.victim, self.source)])
        return ()


def _routs_at_a_touch(stage: Rehearsal, source: FigureId, victim: FigureId) -> bool:
    trial = _aside(stage)
    trial.line_up(0)
    marks.LEADER.set(trial.state, victim)
    trial.play(_Touch(source, victim))
    return is_routed(trial.state, victim)


def _melee(stage: Rehearsal) -> dict[str, bool]:
    """As in the odds, nobody runs from the fight, even if a leader falls."""
    state = stage.state
    outcomes = {
        "target_routs": _routs_at_a_touch(stage, stage.attackers[0], stage.target),
        "attacker_routs": _routs_at_a_touch(stage, stage.target, stage.attackers[0]),
    }
    stage.line_up(0)
    for attacker in stage.attackers:
        marks.LEADER.clear(state, attacker)
    struck: Counter[str] = Counter()

    def spread(prompt: Choose[Declared | None]) -> Chosen:
        key = min((choice.key for choice in prompt.choices), key=struck.__getitem__)
        struck[key] += 1
        return Chosen(key)

    for fought in range(stage.MOST_ROUNDS if stage.query.to_the_finish else 1):
        state.update(turn=state.affairs.turn + 1)
        for attacker in stage.attackers:
            marks.CHARGED.set(state, attacker, to=stage.query.charging and not fought)
        struck.clear()
        stage.play(Melee(), answers={"strike": spread})
        if not contact.all_contacts(state):
            break
    return outcomes
