"""What a place on the table is worth to a unit: what it can do from there, now and later, less what it will suffer."""

from typing import NamedTuple

from wartable.bots.choosing import wariness
from wartable.engine.records import UnitId
from wartable.engine.sides import other
from wartable.engine.state import State
from wartable.geometry.lengths import FAR, INCH, Length, inches, within
from wartable.geometry.shapes import distance
from wartable.rulesets.merlin_rouge import charging, engagement, marks, shooting, terrain
from wartable.rulesets.merlin_rouge import vocabulary as v
from wartable.rulesets.merlin_rouge.fighters import fighter
from wartable.rulesets.merlin_rouge.morale import morale_of
from wartable.rulesets.merlin_rouge.movement import pace
from wartable.rulesets.merlin_rouge.spells.spell import RANGE
from wartable.rulesets.merlin_rouge.tactics import evaluation
from wartable.rulesets.merlin_rouge.turn import PRIZE_REACH, last_turn, points_lost
from wartable.rulesets.merlin_rouge.units import troop
from wartable.table.measured.distances import each_seen

LATER_SHOTS = 1.5
"""The volleys to come that a place to shoot from is counted for."""
LATER_CHARGE = 0.5
"""The weight of a charge or a breath in a later turn, beside one in this."""
DELAY = 0.6
"""The share of a gain that is left after each turn spent in getting to it."""
CHARGE_RISK = 0.6
"""The chance that an enemy who could charge this unit picks it."""
SPARED = 0.7
"""How far a shot at this unit is excused because a friend would otherwise take it."""
SPELL_DIE = 1.2
"""What a casting die gains in a turn with an enemy in range, in army points."""
LED = 5
"""What a leader's Influence is worth to a unit, for each point of Morale that it lacks."""
STRAGGLING = 0.01
"""The share of a unit's worth that it risks for each inch that one of its two nearest friends is beyond AT_HAND."""
AT_HAND = inches(6)
ROUGH = 0.3
"""The share of its blows that a unit loses in rough ground."""
PATIENCE = 2
"""The turns for which it waits for the enemy to come to it."""
SEEKING = 0.05
"""Unless it is winning, a fight of any kind draws a unit as if it gained this share of its worth."""
NEAR = inches(12)


class Rival(NamedTuple):
    """What does not depend on where our unit stands. `soon` is the chance that it moves and strikes before we can."""

    unit: UnitId
    free: bool
    pace: Length
    soon: float
    our_charge: float
    its_charge: float
    other_shot: float


def _rival(state: State, unit: UnitId, enemy: UnitId) -> Rival:
    side, free = state.units[unit].controller, not engagement.foes(state, enemy)
    moves_next = marks.INITIATIVE.of(state) == side and marks.ACTIVE.is_on(state, enemy)
    soon = 1 if moves_next else 0.5 * (state.affairs.turn < last_turn(state))
    others = [_shot(state, state, enemy, friend.id) for friend in state.units_of(side) if friend.id != unit]
    ours, its = evaluation.exchange(state, unit, enemy), max(0, evaluation.exchange(state, enemy, unit)) if free else 0
    return Rival(enemy, free, pace(state, enemy).value, soon, ours, its, max(others, default=0))


def _shot(state: State, there: State, unit: UnitId, target: UnitId, *, moved: bool = False) -> float:
    reach = evaluation.missile_range(state, unit)
    if not reach or there.gaps(unit)[target] > reach or engagement.foes(state, target):
        return 0
    gap = min(each_seen(there, unit, target, terrain.SIGHT))
    if not within(gap, reach):
        return 0
    return evaluation.volley(state, unit, target, gap, moved=moved, cover=terrain.in_cover(there, target, unit))


class Outlook:
    """Weighs places for one unit. The odds come from `state`; distance, sight and cover from `there`, a copy of it."""

    def __init__(self, state: State, unit: UnitId) -> None:
        side = state.units[unit].controller
        self.state, self.unit, self.models = state, unit, troop(state, unit)
        self.rivals = [_rival(state, unit, enemy.id) for enemy in state.units_of(other(side))]
        self.friends = [each.id for each in state.units_of(side) if each.id != unit]
        heads = {each.id: troop(state, each.id).head.profile.troop for each in state.units_of(side)}
        self.leaders = {each: head.influence_range for each, head in heads.items() if head.influence and each != unit}
        winning = points_lost(state, other(side)) > points_lost(state, side)
        self.wariness = wariness(state, PATIENCE, winning=winning)
        self.any_fight = 0 if winning else SEEKING * evaluation.worth(self.models)
        self.turns_left = last_turn(state) - state.affairs.turn
        self.stride = pace(state, unit).value + 2 * INCH
        self.reach, self.fire = evaluation.missile_range(state, unit), evaluation.fire_range(state, unit)

    def worth(self, there: State, *, moved: bool, spent: bool) -> float:
        """A unit is `spent` if it can neither shoot nor charge this turn."""
        now = 0 if spent else max((self._now(there, rival, moved) for rival in self.rivals), default=0)
        later = max((self._later(there, rival) for rival in self.rivals), default=0)
        later += self._spells(there) + self._led(there) - self._straggling(there)
        danger = sum(self._danger(there, rival) for rival in self.rivals if rival.free) + self._footing(there)
        return now + later * min(1, self.turns_left / 2) - danger + self._prize(there)

    def reason(self, there: State, *, spent: bool) -> str:
        """The most that a move to `there` gains over standing still."""
        state, gains = self.state, {"Making for the prize.": self._prize(there) - self._prize(self.state)}
        gains["Getting within reach for its spells."] = self._spells(there) - self._spells(state)
        gains["Staying near a leader."] = self._led(there) - self._led(state)
        gains["Keeping with the army."] = self._straggling(state) - self._straggling(there)
        gains["Getting out of the rough."] = self._footing(state) - self._footing(there)
        for rival in self.rivals:
            name = state.units[rival.unit].name
            now = 0 if spent else self._now(there, rival, True) - self._now(state, rival, False)
            attack = f"Looking for a shot at {name}." if self.reach or self.fire else f"Closing with {name}."
            gains[attack] = now + self._later(there, rival) - self._later(state, rival)
            if rival.free:
                gains[f"Keeping clear of {name}."] = self._danger(state, rival) - self._danger(there, rival)
        return max(gains, key=gains.__getitem__)

    def _delay(self, length: float) -> float:
        return float(DELAY ** (max(0, length) / self.stride))

    def _now(self, there: State, rival: Rival, moved: bool) -> float:
        state, unit, enemy = self.state, self.unit, rival.unit
        gap, gains = there.gaps(unit)[enemy], [0.0]
        if rival.our_charge > 0 and gap < NEAR and charging.finds(there, unit, enemy, FAR):
            gains.append(rival.our_charge * evaluation.reaches(state, unit, gap))
        if rival.free and (self.reach or self.fire) and shooting.can_shoot(state, unit):
            gains.append(_shot(state, there, unit, enemy, moved=moved))
            if gap < self.fire and within(min(each_seen(there, unit, enemy, terrain.SIGHT)), self.fire):
                gains.append(evaluation.flames(state, unit, enemy))
        return max(gains)

    def _later(self, there: State, rival: Rival) -> float:
        state, unit, enemy = self.state, self.unit, rival.unit
        gap = there.gaps(unit)[enemy]
        gains = [0, LATER_CHARGE * max(rival.our_charge, self.any_fight) * self._delay(gap - 4 * INCH)]
        if self.reach and rival.free:
            in_time = DELAY * evaluation.volley(state, unit, enemy, self.reach) * self._delay(gap - 0.75 * self.reach)
            gains.append(LATER_SHOTS * max(_shot(state, there, unit, enemy), in_time))
        if self.fire:
            gains.append(LATER_CHARGE * evaluation.flames(state, unit, enemy) * self._delay(gap - self.fire - 6 * INCH))
        return max(gains)

    def _spells(self, there: State) -> float:
        """For having enemies in reach of its spells."""
        gaps, dice = there.gaps(self.unit), self.models.head.ask(v.CASTING_DICE).value
        nearest = min((gaps[rival.unit] for rival in self.rivals), default=FAR)
        return SPELL_DIE * dice * self._delay(2 * (nearest - RANGE + INCH))

    def _led(self, there: State) -> float:
        led = any(there.gaps(self.unit)[leader] < inches(reach - 2) for leader, reach in self.leaders.items())
        return LED * max(0, 6 - morale_of(fighter(self.state, self.unit)).value) if led else 0

    def _straggling(self, there: State) -> float:
        nearest = sorted(there.gaps(self.unit)[friend] for friend in self.friends)[:2]
        return STRAGGLING * evaluation.worth(self.models) * sum(max(0, gap - AT_HAND) for gap in nearest) / INCH

    def _danger(self, there: State, rival: Rival) -> float:
        state, unit, enemy = self.state, self.unit, rival.unit
        gap, shot = there.gaps(unit)[enemy], _shot(state, there, enemy, unit)
        danger = max(shot * (1 - SPARED), shot - SPARED * rival.other_shot)
        if rival.its_charge and gap < rival.pace + NEAR:
            after_moving = rival.soon * evaluation.reaches(state, enemy, gap - rival.pace)
            danger += CHARGE_RISK * max(after_moving, evaluation.reaches(state, enemy, gap)) * rival.its_charge
        if (fire := evaluation.fire_range(state, enemy)) and gap < rival.pace + fire:
            danger = max(danger, rival.soon * evaluation.flames(state, enemy, unit))
        return self.wariness * danger

    def _footing(self, there: State) -> float:
        near = [rival.unit for rival in self.rivals if there.gaps(self.unit)[rival.unit] < NEAR]
        if not near or not terrain.in_rough(there, self.unit) or self.models.all_have(v.SURE_FOOTED):
            return 0
        return ROUGH * max(evaluation.blows(self.state, self.unit, enemy) for enemy in near)

    def _prize(self, there: State) -> float:
        markers, prize = self.state.affairs.markers, self.state.setup.scenario.terms.get("prize", 0)
        if not markers or self.turns_left > 2:
            return 0
        away = distance(there.centre(self.unit), markers[0].at) - PRIZE_REACH
        return float(prize / 2 * self._delay(away - self.turns_left * self.stride / 2))
