"""Force morale."""

from collections.abc import Iterable
from typing import NamedTuple

from wartable import missions
from wartable.dice.mechanic import Mechanic, successes
from wartable.engine.play import Play
from wartable.engine.records import GONE
from wartable.engine.rules import Reason
from wartable.engine.sides import SIDES, Side
from wartable.engine.state import State
from wartable.rulesets.index_card import marks, terrain
from wartable.rulesets.index_card import vocabulary as v
from wartable.rulesets.index_card.rules.chance import ROUSING_SPEECH
from wartable.rulesets.index_card.rules.core import MORALE
from wartable.rulesets.index_card.units import Kit, gives_ground, kit, reckon, stands_fast
from wartable.toolkit.singles import standing


class Threshold(NamedTuple):
    """A force tests when it is down to one in so many `parts` of its starting number."""

    parts: int
    needs: int
    share: str


HALF = Threshold(2, 4, "half")
A_THIRD = Threshold(3, 5, "a third")


class MoraleTest(NamedTuple):
    mechanic: Mechanic
    reasons: tuple[Reason, ...]


def morale_test(
    threshold: Threshold, force: Iterable[Kit], *, leaderless: bool = False, speeches: int = 0, raining: bool = False
) -> MoraleTest:
    """`force` has a kit for each figure that is still in action."""
    traits = [reckon(figure, v.TO_MORALE, raining=raining) for figure in force]
    bonus = sum(trait.value for trait in traits) + speeches
    reasons = [reason for trait in traits for reason in trait.reasons]
    if leaderless:
        bonus -= 1
        reasons.append(MORALE.reason("-1 with the leader fallen"))
    if speeches:
        reasons.append(ROUSING_SPEECH.reason(f"{speeches:+} to morale"))
    return MoraleTest(successes("morale", 1, threshold.needs - bonus), tuple(reasons))


def is_broken(state: State, side: Side) -> bool:
    return marks.BROKEN.of_side(side).is_on(state)


def check_morale(play: Play, side: Side) -> None:
    """Has a force take the test that is due, if any. If both are, it takes only the harder."""
    state = play.state
    left = len(standing(state, side)) + sum(len(state.units_of(side, status)) for status in missions.AWAY)
    due = next((each for each in (A_THIRD, HALF) if each.parts * left <= state.setup.armies[side].models), None)
    if due and left and not is_broken(state, side) and marks.TESTED.of_side(side).of(state) < due.parts:
        take_test(play, side, due)


def take_test(play: Play, side: Side, threshold: Threshold) -> None:
    state = play.state
    leaders = [state.units[leader] for leader in marks.LEADER.holders(state)]
    test = morale_test(
        threshold,
        [kit(state, figure) for figure in standing(state, side)],
        leaderless=any(leader.owner == side and not leader.figures for leader in leaders),
        speeches=marks.SPEECHES.of_side(side).of(state),
        raining=marks.RAIN.is_on(state),
    )
    rolled = play.roll(test.mechanic, side)
    marks.TESTED.of_side(side).set(state, to=threshold.parts)
    marks.SPEECHES.of_side(side).clear(state)
    marks.BROKEN.of_side(side).set(state, to=not rolled.result)
    template = "{who:side}, down to {share} of its figures, " + ("held firm." if rolled.result else "broke.")
    play.tell(template, side, dice=rolled.handfuls, reasons=test.reasons, who=side, share=threshold.share)


def retreat(play: Play) -> None:
    """A broken force leaves, except for engaged figures who never leave a melee."""
    state = play.state
    broken = [side for side in SIDES if is_broken(state, side)]
    engaged = terrain.engagements(state) if broken else {}
    for side in broken:
        staying = [figure for figure in standing(state, side) if figure in engaged and stands_fast(state, figure)]
        leaving = tuple(figure for figure in standing(state, side) if figure not in staying)
        if not leaving:
            continue
        reasons = tuple(reason for figure in leaving for reason in gives_ground(state, figure))
        state.withdraw(leaving, GONE)
        play.tell("{count:figure} left the field.", side, fallen=leaving, reasons=reasons, count=len(leaving))
        for figure in staying:
            play.tell("{name} fought on.", side, reasons=stands_fast(state, figure), name=state.figures[figure].name)
