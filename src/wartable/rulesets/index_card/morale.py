"""Force morale, and who wins."""

from wartable.dice.mechanic import successes
from wartable.engine.play import Play
from wartable.engine.records import GONE, Result
from wartable.engine.sides import SIDES, Side, other
from wartable.engine.state import State
from wartable.rulesets.index_card import siege, terrain
from wartable.rulesets.index_card import vocabulary as v
from wartable.rulesets.index_card.figures import gives_ground, own, stands_fast
from wartable.rulesets.index_card.rules.chance import ROUSING_SPEECH
from wartable.rulesets.index_card.rules.core import MORALE
from wartable.toolkit.singles import standing

THRESHOLDS = ((3, 5, "a third"), (2, 4, "half"))
"""What the force's size is divided by, and what the test then needs. The worse comes first, and stands for both."""


def is_broken(state: State, side: Side) -> bool:
    return f"{side}_broken" in state.affairs.marks


def check_morale(play: Play, side: Side) -> None:
    state, marks = play.state, play.state.affairs.marks
    figures, start = standing(state, side), state.setup.armies[side].models
    due = next((test for test in THRESHOLDS if test[0] * len(figures) <= start), None)
    if due is None or not figures or is_broken(state, side) or marks.get(f"{side}_tested", 0) >= due[0]:
        return
    traits = [own(state, figure, v.TO_MORALE) for figure in figures]
    bonus, reasons = sum(trait.value for trait in traits), [reason for trait in traits for reason in trait.reasons]
    if any("leader" in unit.marks and unit.owner == side and not unit.figures for unit in state.units):
        bonus -= 1
        reasons.append(MORALE.reason("-1 with the leader fallen"))
    if speeches := marks.get(f"{side}_speeches", 0):
        bonus += speeches
        reasons.append(ROUSING_SPEECH.reason(f"{speeches:+} to morale"))
    rolled = play.roll(successes("morale", 1, due[1] - bonus))
    state.mark(**{f"{side}_tested": due[0], f"{side}_speeches": 0, f"{side}_broken": not rolled.result})
    template = "{who:side}, down to {share}, " + ("held firm." if rolled.result else "broke.")
    play.tell(template, side, dice=rolled.handfuls, reasons=tuple(reasons), who=side, share=due[2])


def retreat(play: Play) -> None:
    """A broken force leaves, but for those who never leave a melee."""
    state = play.state
    if not any(is_broken(state, side) for side in SIDES):
        return
    engaged = terrain.engagements(state)
    for side in (side for side in SIDES if is_broken(state, side)):
        staying = [f for f in standing(state, side) if f in engaged and stands_fast(state, f)]
        if leaving := tuple(f for f in standing(state, side) if f not in staying):
            reasons = tuple(reason for figure in leaving for reason in gives_ground(state, figure))
            state.withdraw(leaving, GONE)
            play.tell("{count:figure} left the field.", side, fallen=leaving, reasons=reasons, count=len(leaving))
            for figure in staying:
                play.tell(
                    "{name} fought on.", side, reasons=stands_fast(state, figure), name=state.figures[figure].name
                )


def result(state: State, *, out_of_time: bool) -> Result | None:
    beaten = [side for side in SIDES if is_broken(state, side) or not standing(state, side)]
    if len(beaten) == len(SIDES):
        return Result(None, "A draw: both forces were beaten.")
    if beaten and (out_of_time or not standing(state, beaten[0])):
        return _win(state, other(beaten[0]), "the enemy broke" if is_broken(state, beaten[0]) else "no enemy was left")
    if not beaten and siege.prize_is_taken(state):
        return _win(state, siege.ATTACKER, "the banner was taken")
    return Result(None, "A draw: time ran out.") if out_of_time else None


def _win(state: State, winner: Side, how: str) -> Result:
    return Result(winner, f"{winner.title()} ({state.setup.armies[winner].name}) won: {how}.")
