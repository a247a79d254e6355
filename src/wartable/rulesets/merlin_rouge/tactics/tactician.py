"""The tactician: it weighs each shot and charge by exact odds, and moves to where it stands to gain most."""

import math
from dataclasses import replace
from functools import partial

from wartable import missions
from wartable.bots.choosing import best_of, choose_best, deploy_in_line, hold_back_weakest, priced
from wartable.bots.errands import errands, importance, is_carrying_home
from wartable.engine.answers import Advice, Aimed, Chosen, Moved, Placed
from wartable.engine.prompts import Choose, Place
from wartable.engine.records import WAITING, UnitId
from wartable.engine.sides import other
from wartable.engine.state import State
from wartable.engine.steps import Step
from wartable.engine.strategy import Tactic
from wartable.geometry.lengths import Length, inches
from wartable.geometry.shapes import Point, centres, compass, distance, middle, moved, toward
from wartable.rulesets.merlin_rouge import charging, engagement, marks, phases, shooting
from wartable.rulesets.merlin_rouge import vocabulary as v
from wartable.rulesets.merlin_rouge.measured.throws import Throw
from wartable.rulesets.merlin_rouge.melee import Blows
from wartable.rulesets.merlin_rouge.movement import pace
from wartable.rulesets.merlin_rouge.tactics import evaluation, magic
from wartable.rulesets.merlin_rouge.tactics.drill import nearest_enemy, shift_to
from wartable.rulesets.merlin_rouge.tactics.outlook import Outlook
from wartable.rulesets.merlin_rouge.units import troop
from wartable.table.measured.unit_moves import UnitMove
from wartable.toolkit.enemies import enemy_units

USUAL_CHARGE = inches(7)
USUAL_RUN = inches(3)
MEETING = inches(12)
"""The armies have met when they are this near."""
FORESTALLED = 0.7
"""The chance that an enemy who is left alone makes the charge himself."""
DASH = 3
"""What it is worth to pick the fight, in army points."""
BOUNTY = 10
"""What a fight gains for each point by which the mission makes the enemy's unit more important than ours."""


def _price(state: State, enemy: UnitId) -> float:
    return importance(state, other(state.units[enemy].controller), enemy)


def gain_of(state: State, deed: Step) -> float:
    if isinstance(deed, shooting.Shoot):
        return _price(state, deed.target) * evaluation.harm(state, deed.target, deed.dice(state))
    if isinstance(deed, charging.Charge):
        if is_carrying_home(state, deed.unit):
            return 0
        reaches = deed.chance_of_reaching(state)
        feared = 0 if engagement.foes(state, deed.target) else evaluation.exchange(state, deed.target, deed.unit)
        bounty = BOUNTY * (_price(state, deed.target) - importance(state, state.units[deed.unit].controller, deed.unit))
        gain = evaluation.exchange(state, deed.unit, deed.target) + FORESTALLED * max(0, feared)
        return reaches * (gain + DASH + bounty)
    return math.inf if isinstance(deed, phases.MoveUnit) else 0  # a move is weighed when it is made


def _unit(phase: phases.PhaseName) -> Tactic:
    def choose(state: State, prompt: Choose[UnitId | None]) -> Advice:
        """The first, nearest the enemy, that has something worth doing."""
        units = sorted(
            (c for c in prompt.choices if c.value is not None), key=lambda c: _gap_to_enemy(state, c.value or 0)
        )
        for choice in units:
            if any(gain_of(state, deed) > 0 for deed in phases.each_deed(state, choice.value or 0, phase)):
                return Advice(Chosen(choice.key))
        return Advice(Chosen("end"))

    return choose


def _gap_to_enemy(state: State, unit: UnitId) -> float:
    enemy = nearest_enemy(state, unit)
    return math.inf if enemy is None else state.gaps(unit)[enemy]


def _deed(state: State, prompt: Choose[Step]) -> Advice:
    best, gain = best_of(prompt, partial(gain_of, state))
    return Advice(Chosen(best.key), priced(best.label, gain) if gain < math.inf else "")


def _move_deed(state: State, prompt: Choose[Step]) -> Advice:
    """Fire is breathed before the move, which can then be a retreat, unless a move would find a better target."""
    unit = prompt.unit or 0
    fires = [choice for choice in prompt.choices if isinstance(choice.value, shooting.Shoot)]
    if fires:
        reach = pace(state, unit).value + evaluation.fire_range(state, unit)
        enemies = [enemy.id for enemy in state.units_of(other(prompt.side)) if state.gaps(unit)[enemy.id] < reach]
        most = max(evaluation.flames(state, unit, enemy) for enemy in enemies)
        if max(gain_of(state, choice.value) for choice in fires) > 0.7 * most:
            return _deed(state, replace(prompt, choices=fires))
    return _deed(state, prompt)


def _quarry(state: State, unit: UnitId, at: Point) -> UnitId | None:
    """The enemy that it gains most by fighting, for the time that it takes to get there."""
    stride = pace(state, unit).value + USUAL_CHARGE

    def promise(enemy: UnitId) -> float:
        return evaluation.exchange(state, unit, enemy) / (1 + distance(at, state.centre(enemy)) / stride)

    best = max(enemy_units(state, unit), key=promise, default=None)
    return best if best is not None and promise(best) > 0 else None


def _shifts(state: State, unit: UnitId, reach: Length) -> list[Point]:
    """Toward its quarry and the nearest enemy, and all round."""
    here = state.centre(unit)
    enemy = nearest_enemy(state, unit)
    goals = [state.centre(each) for each in dict.fromkeys((_quarry(state, unit, here), enemy)) if each is not None]
    goals += [errand.at for errand in errands(state, unit)]
    shifts = [shift_to(state, unit, goal) for goal in goals]
    return [*shifts, *compass((0, 0), reach, 8), *(toward((0, 0), shift, reach / 2) for shift in shifts[:1])]


def _better_move(
    outlook: Outlook, prompt: UnitMove, shifts: list[Point], worth: float, *, spent: bool
) -> tuple[Moved | None, float]:
    """The best of some moves and its worth, if any is worth more than `worth`."""
    there = outlook.state.copy()
    best = None
    for answer in map(prompt.plan, shifts):
        if any(answer.paths):
            there.place(prompt.figures, centres(moved(prompt.discs, answer.paths)))
            if (found := outlook.worth(there, moved=True, spent=spent, to_beat=worth)) > worth:
                best = answer
                worth = found
    return best, worth


def _move(state: State, prompt: UnitMove) -> Advice:
    """To the best place in reach, unless a Run the same way would be better still."""
    unit = prompt.unit
    if nearest_enemy(state, unit) is None and not errands(state, unit):
        return Advice(prompt.stay)
    outlook = Outlook(state, unit)
    spent = shooting.is_spent(state, unit)
    staying = outlook.worth(state, moved=marks.MOVED.is_on(state, unit), spent=spent)
    answer, worth = _better_move(outlook, prompt, _shifts(state, unit, prompt.reach), staying, spent=spent)
    if answer is None:
        return Advice(prompt.stay)
    if prompt.asides:
        run = replace(prompt, reach=prompt.reach + USUAL_RUN, allowances=())
        onward = toward((0, 0), shift_to(state, unit, middle([p[-1] for p in answer.paths if p])), run.reach)
        if _better_move(outlook, run, [onward], worth, spent=True)[0]:
            return Advice(Chosen("run"))
    return Advice(answer, outlook.reason(prompt.outcome(answer), spent=spent))


def _shift(state: State, prompt: UnitMove) -> Advice:
    """A friend goes where it wants to be, and an enemy as far from our units as it can be sent."""
    if state.units[prompt.unit].controller == prompt.side:
        return _move(state, prompt)
    ours = nearest_enemy(state, prompt.unit)
    if ours is None or prompt.asides:
        return Advice(Chosen("run") if prompt.asides else prompt.stay)
    away = toward(state.centre(prompt.unit), state.centre(ours), -prompt.reach)
    return Advice(prompt.plan(shift_to(state, prompt.unit, away)), "Sending them out of the way.")


def _deploy(state: State, prompt: Place) -> Advice | None:
    """In a line about the middle, within reach of the leaders."""
    return deploy_in_line(state, prompt, inches(5.5), inches(1.5))


def _arrive(state: State, prompt: Place) -> Advice | None:
    """Wherever it has most to gain, and least to fear."""
    unit = prompt.unit or 0
    there = state.copy()
    spots = compass(prompt.inside.at, 0.7 * prompt.inside.radius, 10) if prompt.inside else prompt.zone.grid(inches(8))
    outlook = Outlook(state, unit)

    def worth(answer: Placed) -> float:
        there.place(prompt.figures, answer.points)
        return outlook.worth(there, moved=True, spent=False)

    best = max(filter(None, map(prompt.plan, spots)), key=worth, default=None)
    return Advice(best, "Coming on where we have most to gain, and least to fear.") if best else None


def _spring(state: State, prompt: Choose[bool]) -> Advice:
    """Ambushers who come on before the armies meet would fight alone."""
    met = any(_gap_to_enemy(state, unit.id) < MEETING for unit in state.units_of(prompt.side))
    if met or state.affairs.turn >= missions.last_round(state) // 2 or not state.units_of(prompt.side):
        return Advice(Chosen("now"))
    return Advice(Chosen("wait"), "Waiting for the armies to meet.")


def _misdirect(state: State, prompt: Place) -> Advice:
    ours = [state.centre(unit.id) for unit in state.units_of(prompt.side)] or [prompt.zone.centre]
    best = max(prompt.candidates(), key=lambda answer: min(distance(answer.points[0], point) for point in ours))
    return Advice(best, "Sending them as far from us as can be.")


def _deploy_how(state: State, prompt: Choose[bool]) -> Advice:
    """Only ambushers are sure to arrive, and an army with nothing on the table has lost."""
    others = [
        unit for unit in (*state.units_of(prompt.side), *state.units_of(prompt.side, WAITING)) if unit.id != prompt.unit
    ]
    ambushes = troop(state, prompt.unit or 0).body.ask(v.AMBUSHES).value
    return Advice(
        Chosen("reserve" if ambushes and len(others) > len(state.units_of(prompt.side, v.RESERVE)) else "table")
    )


def _blows(state: State, prompt: Choose[list[Blows]]) -> Advice:
    def gain(plan: list[Blows]) -> float:
        return sum(evaluation.harm_to(blows.victim(state), (blows.attack(state),)) for blows in plan)

    return choose_best(prompt, gain)


def _throw(state: State, prompt: Throw) -> Advice:
    def gain(answer: Aimed) -> float:
        struck = [state.figures[figure].owner for figure in prompt.caught(answer)[:1]]
        from_home = distance(answer.toward, state.affairs.zones[prompt.side].centre)
        return from_home / inches(100) + sum(1 if side != prompt.side else -1 for side in struck)

    return Advice(max(prompt.candidates(), key=gain), "Into another enemy if possible, and away from us.")


TACTICIAN: dict[str, Tactic] = {
    "hold-back": hold_back_weakest(evaluation.strength),
    "deploy-how": _deploy_how,
    "deploy": _deploy,
    "spring-ambush": _spring,
    "ambush": _arrive,
    "raise": _arrive,
    "portal": _arrive,
    "botched-ambush": _misdirect,
    "move-unit": _unit("Move"),
    "shoot-unit": _unit("Shoot"),
    "charge-unit": _unit("Charge"),
    "move-deed": _move_deed,
    "shoot-deed": _deed,
    "charge-deed": _deed,
    "move": _move,
    "control": _shift,
    "winds": _shift,
    "throw": _throw,
    "wall": magic.lay_wall,
    "blows": _blows,
    "spell": magic.cast,
    "spell-target": magic.cast,
    "spell-dice": magic.cast,
    "dispell": magic.dispell,
}
