"""The tactician: it weighs each shot and charge by exact odds, and moves to set the best of them up."""

import math

from wartable.engine.answers import Advice, Aimed, Chosen
from wartable.engine.play import Step
from wartable.engine.prompts import Choice, Choose, Place
from wartable.engine.records import WAITING, UnitId
from wartable.engine.ruleset import Tactic
from wartable.engine.sides import other
from wartable.engine.state import State
from wartable.geometry.lengths import INCH, inches
from wartable.geometry.shapes import Point, distance, middle, toward
from wartable.rulesets.merlin_rouge import charging, phases, shooting
from wartable.rulesets.merlin_rouge import vocabulary as v
from wartable.rulesets.merlin_rouge.combat import Blows
from wartable.rulesets.merlin_rouge.movement import UnitMove, pace
from wartable.rulesets.merlin_rouge.spells.displacement import Throw
from wartable.rulesets.merlin_rouge.tactics import appraisal, magic
from wartable.rulesets.merlin_rouge.tactics.drill import nearest_enemy, shift_to
from wartable.rulesets.merlin_rouge.troops import troop
from wartable.rulesets.merlin_rouge.turn import last_turn, points_lost

USUAL_CHARGE = inches(7)


def _gain(state: State, deed: Step) -> float:
    if isinstance(deed, shooting.Shoot):
        return appraisal.harm(state, deed.target, deed.dice(state))
    if isinstance(deed, charging.Charge):
        reaches = charging.chance_of_reaching(state, deed.unit, state.gaps(deed.unit)[deed.target])
        return reaches * appraisal.exchange(state, deed.unit, deed.target)
    return math.inf if isinstance(deed, phases.MoveUnit) else 0  # a move is weighed when it is made


def _unit(phase: phases.PhaseName) -> Tactic:
    def choose(state: State, prompt: Choose[UnitId | None]) -> Advice:
        """The first, nearest the enemy, that has something worth doing."""
        units = sorted(
            (c for c in prompt.choices if c.value is not None), key=lambda c: _gap_to_enemy(state, c.value or 0)
        )
        for choice in units:
            gains = [_gain(state, deed.value) for deed in phases.deeds(state, choice.value or 0, phase)]
            # Fire is kept for the Shoot phase, when the enemy has finished moving.
            if math.inf in gains or (phase != "Move" and max(gains) > 0):
                return Advice(Chosen(choice.key))
        return Advice(Chosen("end"))

    return choose


def _gap_to_enemy(state: State, unit: UnitId) -> float:
    enemy = nearest_enemy(state, unit)
    return math.inf if enemy is None else state.gaps(unit)[enemy]


def _deed(state: State, prompt: Choose[Step]) -> Advice:
    best = max(prompt.choices, key=lambda choice: _gain(state, choice.value))
    gain = _gain(state, best.value)
    return Advice(Chosen(best.key), f"{best.label}: worth about {gain:.0f} points." if gain < math.inf else "")


def _quarry(state: State, unit: UnitId, at: Point) -> UnitId | None:
    """The enemy that it gains most by fighting, for the time that it takes to get there."""
    stride = pace(state, unit).value + USUAL_CHARGE

    def promise(enemy: UnitId) -> float:
        return appraisal.exchange(state, unit, enemy) / (1 + distance(at, state.centre(enemy)) / stride)

    best = max((enemy.id for enemy in state.units_of(other(state.units[unit].controller))), key=promise, default=None)
    return best if best is not None and promise(best) > 0 else None


def _aim(state: State, unit: UnitId) -> tuple[Point, float, str] | None:
    """Where a unit wants to be, how near it needs to get before it can do its work, and why."""
    side, here, enemy = state.units[unit].controller, state.centre(unit), nearest_enemy(state, unit)
    if enemy is None:
        return None
    name, gap, reach = state.units[enemy].name, state.gaps(unit)[enemy], appraisal.missile_range(state, unit)
    if state.affairs.markers and state.affairs.turn >= last_turn(state) - 2:
        return state.affairs.markers[0].at, INCH, "Making for the prize."
    if reach:
        return (
            None
            if shooting.shots(state, unit, fire=False)
            else (state.centre(enemy), reach, f"Looking for a shot at {name}.")
        )
    if (quarry := _quarry(state, unit, here)) is not None:
        return state.centre(quarry), USUAL_CHARGE, f"Closing with {state.units[quarry].name}, whom we can beat."
    if troop(state, unit).any_has(v.BREATHES):
        return state.centre(enemy), USUAL_CHARGE, f"Getting {name} within a breath."
    safe = pace(state, enemy).value + USUAL_CHARGE + INCH
    if gap < safe and points_lost(state, side) <= points_lost(state, other(side)):
        return toward(here, state.centre(enemy), gap - safe), 0, f"Keeping away from {name}, who would beat us."
    return toward(here, state.centre(enemy), max(0, gap - safe)), math.inf, "Moving up behind the others."


def _move(state: State, prompt: UnitMove) -> Advice:
    aim = _aim(state, prompt.unit)
    if aim is None:
        return Advice(prompt.stay)
    goal, near_enough, reason = aim
    if prompt.asides and distance(state.centre(prompt.unit), goal) - prompt.reach > near_enough + 5 * INCH * bool(
        near_enough
    ):
        return Advice(Chosen("run"))
    answer = prompt.plan(shift_to(state, prompt.unit, goal))
    return Advice(answer, reason if any(answer.paths) else "")


def _shift(state: State, prompt: UnitMove) -> Advice:
    """A friend goes where it wants to be, and an enemy as far from our units as it can be sent."""
    if state.units[prompt.unit].controller == prompt.side:
        return _move(state, prompt)
    ours = nearest_enemy(state, prompt.unit)
    if ours is None or prompt.asides:
        return Advice(Chosen("run") if prompt.asides else prompt.stay)
    away = toward(state.centre(prompt.unit), state.centre(ours), -prompt.reach)
    return Advice(prompt.plan(shift_to(state, prompt.unit, away)), "Sending them out of the way.")


def _first_that_fits(prompt: Place, spots: list[Point], reason: str = "") -> Advice | None:
    return next((Advice(answer, reason) for spot in spots if (answer := prompt.plan(spot))), None)


def _deploy(state: State, prompt: Place) -> Advice | None:
    """In a line about the middle, within reach of the leaders."""
    front, count = prompt.zone.nearest(state.setup.scenario.table.centre, inches(1.5)), len(state.units_of(prompt.side))
    offsets = [inches(5.5) * ((place + 1) // 2) * (-1) ** place for place in range(count, count + 4)]
    return _first_that_fits(
        prompt, [prompt.zone.nearest((front[0] + offset, front[1]), inches(1.5)) for offset in offsets]
    )


def _arrive(state: State, prompt: Place) -> Advice | None:
    """As near as the rules allow to the enemy that it most wants to fight."""
    unit, enemies = prompt.unit or 0, [enemy.id for enemy in state.units_of(other(prompt.side))]
    if not enemies:
        return None
    start = prompt.inside.at if prompt.inside else state.setup.scenario.table.centre
    prey = state.centre(quarry if (quarry := _quarry(state, unit, start)) is not None else enemies[0])
    spots = (
        [toward(start, prey, min(prompt.inside.radius - 2.5 * INCH, distance(start, prey) - 4 * INCH))]
        if prompt.inside
        else []
    )
    answers = [answer for spot in spots or prompt.zone.grid(inches(8)) if (answer := prompt.plan(spot))]
    best = min(answers, key=lambda answer: distance(middle(answer.points), prey), default=None)
    return Advice(best, "Coming on beside the enemy that we can best hurt.") if best else None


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
    def gain(choice: Choice[list[Blows]]) -> float:
        return sum(appraisal.harm_to(blows.victim(state), (blows.attack(state),)) for blows in choice.value)

    return Advice(Chosen(max(prompt.choices, key=gain).key))


def _throw(state: State, prompt: Throw) -> Advice:
    def gain(answer: Aimed) -> float:
        struck = [state.figures[figure].owner for figure in prompt.caught(answer)[:1]]
        return distance(answer.toward, state.affairs.zones[prompt.side].centre) / inches(100) + sum(
            1 if side != prompt.side else -1 for side in struck
        )

    return Advice(max(prompt.candidates(), key=gain), "Into another enemy if possible, and away from us.")


TACTICIAN: dict[str, Tactic] = {
    "deploy-how": _deploy_how,
    "deploy": _deploy,
    "ambush": _arrive,
    "raise": _arrive,
    "portal": _arrive,
    "botched-ambush": _misdirect,
    "move-unit": _unit("Move"),
    "shoot-unit": _unit("Shoot"),
    "charge-unit": _unit("Charge"),
    "move-deed": _deed,
    "shoot-deed": _deed,
    "charge-deed": _deed,
    "move": _move,
    "control": _shift,
    "winds": _shift,
    "throw": _throw,
    "blows": _blows,
    "spell": magic.cast,
    "spell-target": magic.cast,
    "spell-dice": magic.cast,
    "dispell": magic.dispell,
}
