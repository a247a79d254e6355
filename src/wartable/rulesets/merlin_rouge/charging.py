"""Charges."""

from functools import cache

from wartable.dice.mechanic import Die, Fold, Mechanic, Stage, Totals
from wartable.dice.solver import solve
from wartable.engine.odds import Forecast
from wartable.engine.play import Play
from wartable.engine.records import UnitId
from wartable.engine.sides import other
from wartable.engine.state import State
from wartable.engine.steps import Step, Steps
from wartable.geometry import planner
from wartable.geometry.course import AT_THE_END
from wartable.geometry.lengths import INCH, Length, inches, within
from wartable.rulesets.merlin_rouge import engagement, melee, movement, terrain
from wartable.rulesets.merlin_rouge import vocabulary as v
from wartable.rulesets.merlin_rouge.casualties import passes_test
from wartable.rulesets.merlin_rouge.profiles import KEEP_FROM_ENEMY
from wartable.rulesets.merlin_rouge.units import troop

_FACES = ("1", "2", "3", "4", "5", "6")


class BestTwo(Fold, frozen=True):
    """Adds the two highest dice, given how many show each face."""

    def apply(self, counts: tuple[int, ...]) -> Totals:
        faces = [face for face, count in enumerate(counts, start=1) for _ in range(count)]
        return {"pip": sum(faces[-2:])}


@cache
def _best_two_of(dice: int) -> Mechanic:
    die = Die("die", tuple((face,) for face in _FACES))
    return Mechanic((("die", dice),), (Stage("charge", (die,)), BestTwo("Best two", _FACES, None)), "pip")


def charge_roll(state: State, unit: UnitId) -> tuple[Mechanic, Length]:
    """A unit's roll, and how far each pip takes it."""
    body = troop(state, unit).body
    pip = INCH // 2 if body.ask(v.TOO_AFRAID_TO_CHARGE).value else INCH
    return _best_two_of(3 if body.ask(v.EXTRA_CHARGE_DIE).value else 2), pip


def chance_of_reaching(state: State, unit: UnitId, gap: Length) -> float:
    """Over open ground."""
    roll, pip = charge_roll(state, unit)
    return float(sum(chance for pips, chance in enumerate(solve(roll).tolist()) if within(gap, pips * pip)))


def found_at(state: State, unit: UnitId, target: UnitId) -> Length:
    """The gap to the nearest of the target's models that a unit may charge at. A flyer needs no sight."""
    if troop(state, unit).all_have(v.FLIES):
        return state.gaps(unit)[target]
    return terrain.seen_at(state, unit, target)


class Charge(Step, frozen=True):
    unit: UnitId
    target: UnitId

    def forecasts(self, state: State) -> list[Forecast]:
        return [
            melee.forecast(state, self.unit, self.target, charged=True),
            melee.forecast(state, self.target, self.unit),
        ]

    def run(self, play: Play) -> Steps:
        state, record = play.state, play.state.units[self.unit]
        state.mark_unit(self.unit, done=1)
        models = troop(state, self.unit)
        body = models.body
        reasons = (
            *body.ask(v.EXTRA_CHARGE_DIE).reasons,
            *body.ask(v.TOO_AFRAID_TO_CHARGE).reasons,
            *models.only_leader_has(v.EXTRA_CHARGE_DIE),
        )
        if terror := troop(state, self.target).any_has(v.TERRIFIES):
            if bold := body.ask(v.CHARGES_WITHOUT_A_TEST).reasons:
                reasons += bold
            elif not passes_test(
                play,
                self.unit,
                "{unit} found the nerve to charge.",
                "{unit} dared not charge.",
                terror + models.only_leader_has(v.CHARGES_WITHOUT_A_TEST),
            ):
                return ()
        roll, pip = charge_roll(state, self.unit)
        rolled = play.roll(roll)
        move = movement.unit_move(state, self.unit, rolled.result * pip, gap=0)
        for enemy in state.units_of(other(record.controller)):
            # No test was taken for any other unit, so the charge must not end in Combat with one that terrifies.
            if enemy.id != self.target and troop(state, enemy.id).any_has(v.TERRIFIES):
                move.clearance[enemy.id, AT_THE_END] = KEEP_FROM_ENEMY
        paths = planner.close_in(
            move.course, move.discs, state.discs(self.target), move.reach, move.coherency, must_touch=True
        )
        play.tell(
            "{unit} charged at {target}, rolling {reach:in}" + ("." if paths else ": not enough."),
            record.controller,
            dice=rolled.handfuls,
            reasons=reasons,
            unit=record.name,
            target=state.units[self.target].name,
            reach=move.reach,
        )
        if paths:
            movement.make_move(play, self.unit, paths, "{unit} came to grips.", move.reasons(paths))
            state.mark_unit(self.unit, charged=1, moved=1)
            engagement.relink(state, self.unit)
        return ()


def charges(state: State, unit: UnitId) -> list[Charge]:
    record, body = state.units[unit], troop(state, unit).body
    afraid = body.ask(v.TOO_AFRAID_TO_CHARGE).value and not body.ask(v.EXTRA_CHARGE_DIE).value
    spent = "active" not in record.marks or "ran" in record.marks or "shot" in record.marks
    if spent or afraid or body.ask(v.CANNOT_CHARGE).value or engagement.foes(state, unit):
        return []
    reach = inches(body.game.charge_range)
    near = [enemy.id for enemy in state.units_of(other(record.controller)) if within(state.gaps(unit)[enemy.id], reach)]
    return [Charge(unit, enemy) for enemy in near if within(found_at(state, unit, enemy), reach)]
