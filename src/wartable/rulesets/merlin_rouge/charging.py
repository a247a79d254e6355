"""Charges."""

from wartable.dice.roller import Handful
from wartable.engine.odds import Forecast
from wartable.engine.play import Play, Step, Steps
from wartable.engine.records import UnitId
from wartable.engine.sides import other
from wartable.engine.state import State
from wartable.geometry import planner
from wartable.geometry.course import AT_THE_END
from wartable.geometry.lengths import INCH, Length, inches, within
from wartable.rulesets.merlin_rouge import combat, engagement, movement, terrain
from wartable.rulesets.merlin_rouge import vocabulary as v
from wartable.rulesets.merlin_rouge.casualties import passes_test
from wartable.rulesets.merlin_rouge.profiles import KEEP_FROM_ENEMY
from wartable.rulesets.merlin_rouge.troops import troop

_FACES = range(1, 7)
_TOTALS = {
    False: [a + b for a in _FACES for b in _FACES],
    True: [a + b + c - min(a, b, c) for a in _FACES for b in _FACES for c in _FACES],
}


def _dice(state: State, unit: UnitId) -> tuple[bool, Length]:
    """Whether a unit rolls a third die, and how far each pip takes it."""
    body = troop(state, unit).body
    return bool(body.ask(v.EXTRA_CHARGE_DIE).value), INCH // (1 + body.ask(v.TOO_AFRAID_TO_CHARGE).value)


def chance_of_reaching(state: State, unit: UnitId, gap: Length) -> float:
    """Over open ground."""
    three, pip = _dice(state, unit)
    return sum(within(gap, total * pip) for total in _TOTALS[three]) / len(_TOTALS[three])


class Charge(Step, frozen=True):
    unit: UnitId
    target: UnitId

    def forecasts(self, state: State) -> list[Forecast]:
        return [
            combat.forecast(state, self.unit, self.target, charged=True),
            combat.forecast(state, self.target, self.unit),
        ]

    def run(self, play: Play) -> Steps:
        state, record = play.state, play.state.units[self.unit]
        state.mark_unit(self.unit, done=1)
        body = troop(state, self.unit).body
        reasons = (*body.ask(v.EXTRA_CHARGE_DIE).reasons, *body.ask(v.TOO_AFRAID_TO_CHARGE).reasons)
        if terror := troop(state, self.target).any_has(v.TERRIFIES):
            if bold := body.ask(v.CHARGES_WITHOUT_A_TEST).reasons:
                reasons += bold
            elif not passes_test(
                play, self.unit, "{unit} found the nerve to charge.", "{unit} dared not charge.", terror
            ):
                return ()
        three, pip = _dice(state, self.unit)
        faces = play.throw(2 + three, 6, "the charge")
        move = movement.unit_move(state, self.unit, sum(sorted(faces)[-2:]) * pip, gap=0)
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
            dice=(Handful("charge", "", faces, ()),),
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
    return [Charge(unit, enemy) for enemy in near if within(terrain.seen_at(state, unit, enemy), reach)]
