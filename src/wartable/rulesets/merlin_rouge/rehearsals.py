"""Plays a question about odds on a table, for the conformance kit."""

from wartable.engine.records import UnitId
from wartable.rulesets.merlin_rouge import engagement, marks
from wartable.rulesets.merlin_rouge.activation import ActivateNext
from wartable.rulesets.merlin_rouge.melee import Combat
from wartable.rulesets.merlin_rouge.shooting import shots
from wartable.rulesets.merlin_rouge.spells.casting import CastSpells
from wartable.rulesets.merlin_rouge.turn import EndTurn, StartTurn
from wartable.toolkit.rehearsals import Rehearsal


def rehearse(stage: Rehearsal) -> dict[str, bool]:
    [attacker] = stage.attackers
    stage.line_up(0 if stage.query.attack == "melee" else stage.query.distance)
    if stage.query.attack == "morale":
        stage.play(ActivateNext("blue"), until=(CastSpells,))
        return {"target_flees": marks.IDLE.is_on(stage.state, stage.target)}
    if stage.query.attack == "melee":
        _fight(stage, attacker)
    else:
        _shoot(stage, attacker)
    return {"attacker_flees": _has_fled(stage, attacker), "target_flees": _has_fled(stage, stage.target)}


def _shoot(stage: Rehearsal, attacker: UnitId) -> None:
    """The odds take the target to have shown itself, and the attacker to breathe fire if it can."""
    state = stage.state
    marks.SHOT.set(state, stage.target)
    marks.ACTIVE.set(state, attacker)
    marks.MOVED.set(state, attacker, to=stage.query.moved)
    chosen = shots(state, attacker, fire=True) or shots(state, attacker, fire=False)
    stage.play(*chosen, EndTurn(), until=(StartTurn,))


def _fight(stage: Rehearsal, attacker: UnitId) -> None:
    for mark in (marks.CHARGED, marks.MOVED):
        mark.set(stage.state, attacker, to=stage.query.charging)
    engagement.relink(stage.state, attacker)
    for _ in range(stage.MOST_ROUNDS if stage.query.to_the_finish else 1):
        stage.play(Combat("red"), EndTurn(), until=(StartTurn,))
        if not (stage.stands(attacker) and stage.stands(stage.target)):
            break


def _has_fled(stage: Rehearsal, unit: UnitId) -> bool:
    return not stage.stands(unit) and stage.wounds_left(unit) > 0
