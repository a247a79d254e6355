"""Plays a question about odds on a table, for the conformance kit."""

from wartable.engine.marks import clear
from wartable.engine.records import UnitId
from wartable.geometry.lengths import whole_inches
from wartable.rulesets.age_of_fantasy import marks
from wartable.rulesets.age_of_fantasy.melee import Consolidate, Melee
from wartable.rulesets.age_of_fantasy.morale import CheckMorale
from wartable.rulesets.age_of_fantasy.rules.manoeuvres import Withdraw
from wartable.rulesets.age_of_fantasy.shooting import Shoot
from wartable.rulesets.age_of_fantasy.turn import EndActivation
from wartable.toolkit.rehearsals import Rehearsal


def rehearse(stage: Rehearsal) -> dict[str, bool]:
    state = stage.state
    [attacker] = stage.attackers
    if stage.query.attack == "melee":
        return _melee(stage, attacker)
    stage.line_up(stage.query.distance)
    if stage.query.attack == "morale":
        stage.play(CheckMorale(stage.target, attacked=True))
    else:
        marks.MOVED.set(state, attacker, to=stage.query.moved)
        stage.play(Shoot(attacker), until=(Withdraw,))
        stage.play(EndActivation(attacker))
    return {"target_shaken": marks.SHAKEN.is_on(state, stage.target)}


def _melee(stage: Rehearsal, attacker: UnitId) -> dict[str, bool]:
    """To the finish, the sides take turns to charge, and a Shaken unit loses its turn."""
    state = stage.state
    charger = attacker
    defender = stage.target
    marks.CHARGED_FROM.set(state, charger, to=whole_inches(stage.query.distance))
    for _ in range(stage.MOST_ROUNDS if stage.query.to_the_finish else 1):
        stage.line_up(0)
        for unit in (charger, defender):
            clear(state, unit, marks.FATIGUED, marks.SHAKEN)
        stage.play(Melee(charger, defender), until=(Consolidate,))
        if not (stage.stands(charger) and stage.stands(defender)):
            break
        marks.CHARGED_FROM.clear(state, charger)
        if not marks.SHAKEN.is_on(state, defender):
            charger, defender = defender, charger
    outcomes = {}
    for role, unit in (("attacker", attacker), ("target", stage.target)):
        outcomes[f"{role}_shaken"] = not stage.query.to_the_finish and marks.SHAKEN.is_on(state, unit)
        outcomes[f"{role}_routs"] = not stage.stands(unit) and stage.wounds_left(unit) > 0
    return outcomes
