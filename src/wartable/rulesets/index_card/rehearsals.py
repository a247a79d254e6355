"""Plays a question about odds on a table, for the conformance kit."""

from wartable.engine.play import Play
from wartable.engine.steps import Step, Steps
from wartable.geometry.lengths import INCH
from wartable.rulesets.index_card import marks, morale
from wartable.rulesets.index_card.melee import Melee
from wartable.rulesets.index_card.shooting import Missiles
from wartable.toolkit.rehearsals import Rehearsal

CLOSER = INCH // 4
"""Shooters stand so much nearer than the question says, so that those at the ends of the row are no farther."""


def rehearse(stage: Rehearsal) -> dict[str, bool]:
    state = stage.state
    if stage.query.attack == "morale":
        return _test_morale(stage)
    if stage.query.attack == "melee":
        _fight(stage)
    else:
        _shoot(stage)
    if stage.query.to_the_finish:
        return {}
    return {
        "attacker_shocked": any(marks.SHOCKED.is_on(state, figure) for figure in stage.attackers),
        "target_shocked": marks.SHOCKED.is_on(state, stage.target),
    }


def _shoot(stage: Rehearsal) -> None:
    stage.line_up(stage.query.distance - CLOSER, cover=())
    marks.SHOTS.clear(stage.state, stage.target)
    for figure in stage.attackers:
        marks.MOVED.set(stage.state, figure, to=stage.query.moved)
    stage.play(Missiles(), answers={"volley": "nearest"})


def _fight(stage: Rehearsal) -> None:
    """To the finish, the Shocked come straight back."""
    for _ in range(stage.MOST_ROUNDS if stage.query.to_the_finish else 1):
        stage.line_up(0, cover=())
        stage.play(Melee())
        if not stage.stands(stage.target) or not any(map(stage.stands, stage.attackers)):
            return


def _test_morale(stage: Rehearsal) -> dict[str, bool]:
    """The odds take the whole force to be standing, so it is all set out, and then made to test."""
    state = stage.state
    stage.attackers = [unit.id for unit in state.units if unit.id != stage.target]
    stage.line_up(INCH, cover=())
    outcomes = {}
    for key, threshold in (("target_flees", morale.HALF), ("target_flees_at_a_third", morale.A_THIRD)):
        stage.play(_TakeTest(threshold))
        outcomes[key] = morale.is_broken(state, "blue")
    return outcomes


class _TakeTest(Step, frozen=True):
    threshold: morale.Threshold

    def run(self, play: Play) -> Steps:
        morale.take_test(play, "blue", self.threshold)
        return ()
