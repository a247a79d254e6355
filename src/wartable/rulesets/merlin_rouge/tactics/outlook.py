"""What a place on the table is worth to a unit: what it can do from there, now and later, less what it will suffer."""

import math
from collections.abc import Iterable
from functools import cached_property, lru_cache

from wartable import missions
from wartable.bots.choosing import wariness
from wartable.bots.errands import Errand, errands, importance, need_of
from wartable.engine.records import ON_TABLE, UnitId
from wartable.engine.state import State
from wartable.geometry.lengths import FAR, INCH, Length, inches
from wartable.rulesets.merlin_rouge import charging, marks, shooting, terrain
from wartable.rulesets.merlin_rouge import vocabulary as v
from wartable.rulesets.merlin_rouge.fighters import Fighter
from wartable.rulesets.merlin_rouge.morale import morale_test
from wartable.rulesets.merlin_rouge.movement import pace
from wartable.rulesets.merlin_rouge.spells.spell import RANGE
from wartable.rulesets.merlin_rouge.tactics import evaluation
from wartable.rulesets.merlin_rouge.tactics.evaluation import Volleys
from wartable.rulesets.merlin_rouge.units import Troop, troop
from wartable.table import table_of
from wartable.table.measured.distances import each_seen
from wartable.toolkit.enemies import enemy_units

LATER_SHOTS = 1.5
"""The volleys to come that a place to shoot from is counted for."""
LATER_CHARGE = 0.5
"""The weight of a charge or a breath in a later turn, beside one in this."""
DELAY = 0.6
"""The share of a gain that is left after each turn spent in getting to it."""
CHARGE_RISK = 0.6
"""The chance that an enemy who could charge this unit picks it."""
SPARED = 0.7
"""The share of an enemy's shot that is not counted, if it would otherwise hit a friend."""
SPELL_DIE = 1.2
"""What a casting die gains in a turn with an enemy in range, in army points."""
LED = 30
"""What a leader's Influence is worth to a unit that is sure to fail its own test."""
STRAGGLING = 0.01
"""The share of a unit's worth that it risks for each inch that one of its two nearest friends is beyond AT_HAND."""
AT_HAND = inches(6)
PATIENCE = 2
"""The turns for which it waits for the enemy to come to it."""
SEEKING = 0.05
"""Unless it is winning, a fight of any kind draws a unit as if it gained this share of its worth."""
MISSION = 0.8
"""What the whole mission is worth to one unit, as a share of its army."""
KEEPING_NEAR = 0.15
"""The share for being near a unit that must die or live. It is small, since the fight itself is counted too."""


def _shot(there: State, unit: UnitId, target: UnitId, volleys: Volleys) -> float:
    """What a volley is worth, with the sight and the cover that there is."""
    if volleys.band(there.gaps(unit)[target]) is None:
        return 0
    band = volleys.band(min(each_seen(there, unit, target, terrain.SIGHT)))
    if band is None:
        return 0
    return band.in_cover if terrain.in_cover(there, target, unit) else band.in_the_open


def _best_shot(there: State, unit: UnitId, targets: Iterable[tuple[UnitId, Volleys]]) -> float:
    """Sight and cover are slow to measure, so they are asked only of targets that could beat the best so far."""
    gaps = there.gaps(unit)
    best = 0.0
    for at_most, target, volleys in sorted(
        [(each.at(gaps[enemy]), enemy, each) for enemy, each in targets], reverse=True
    ):
        if at_most <= best:
            break
        best = max(best, _shot(there, unit, target, volleys))
    return best


def _need_of_a_leader(state: State, unit: UnitId) -> float:
    return LED * _chance_of_idling(troop(state, unit))


@lru_cache(maxsize=4096)
def _chance_of_idling(models: Troop) -> float:
    return morale_test(Fighter(models, models.models)).fails


class Rival:
    """What an enemy means to one of our units, wherever that stands."""

    def __init__(self, state: State, ours: UnitId, unit: UnitId, *, we_move_first: bool) -> None:
        self._state = state
        self._ours = ours
        self.unit = unit
        self.models = troop(state, unit)
        self.free = all(foe == ours for foe in evaluation.foes(state, unit))
        self.pace = pace(state, unit).value
        self.fire = evaluation.fire_range(state, unit)
        self.our_charge = evaluation.exchange(state, ours, unit)
        if self.our_charge > 0:
            self.our_charge *= importance(state, state.units[ours].controller, unit)
        self.our_volleys = evaluation.volleys(state, ours, unit)
        self.our_moving_volleys = evaluation.volleys(state, ours, unit, moved=True)
        self.its_volleys = evaluation.volleys(state, unit, ours)
        self.soon = 0.5 if state.affairs.turn < missions.last_round(state) else 0.0
        """The chance that it moves and strikes before we can."""
        if we_move_first and marks.ACTIVE.is_on(state, unit):
            self.soon = 1.0

    @cached_property
    def its_charge(self) -> float:
        return max(0, evaluation.exchange(self._state, self.unit, self._ours))

    @cached_property
    def other_shot(self) -> float:
        """The best that it has at any other of our units."""
        state = self._state
        others = [each for each in enemy_units(state, self.unit) if each != self._ours]
        near = table_of(state).units_within(self.unit, others, evaluation.missile_range(state, self.unit))
        return _best_shot(state, self.unit, [(each, evaluation.volleys(state, self.unit, each)) for each in near])


class Outlook:
    """Weighs places for one unit. The odds come from `state`; distance, sight and cover from `there`, a copy of it."""

    def __init__(self, state: State, unit: UnitId) -> None:
        side = state.units[unit].controller
        self.state = state
        self.unit = unit
        self.models = troop(state, unit)
        first = marks.INITIATIVE.of(state) == side
        self.rivals = [Rival(state, unit, enemy, we_move_first=first) for enemy in enemy_units(state, unit)]
        self.friends = [each.id for each in state.units_of(side) if each.id != unit]
        heads = {each: troop(state, each).head.profile.troop for each in self.friends}
        self.leaders = {each: inches(head.influence_range - 2) for each, head in heads.items() if head.influence}
        self.leadership = _need_of_a_leader(state, unit)
        self.head = self.models.head.profile.troop
        self.followers = (
            sorted(((_need_of_a_leader(state, each), each) for each in self.friends), reverse=True)
            if self.head.influence
            else []
        )
        self.casting_dice = self.models.head.ask(v.CASTING_DICE).value
        winning = missions.is_ahead(state, side)
        # It is not for a lone caster to end a stand-off.
        stays_wary = winning or bool(self.casting_dice and self.models.models == 1 and self.friends)
        self.wariness = wariness(state, PATIENCE, winning=stays_wary) * importance(state, side, unit)
        self.points = evaluation.worth(self.models)
        self.any_fight = 0 if winning else SEEKING * self.points
        self.turns_left = missions.last_round(state) - state.affairs.turn
        self.stride = pace(state, unit).value + 2 * INCH
        self.charge_range = charging.charge_range(state)
        self.can_shoot = shooting.can_shoot(state, unit)
        self.reach = evaluation.missile_range(state, unit)
        self.fire = evaluation.fire_range(state, unit)
        self.hides = not self.reach and self.models.body.ask(v.HIDES).value
        wanted = errands(state, unit) if state.status(unit) == ON_TABLE else []
        self.needs = [self._need(errand) for errand in wanted]

    def worth(self, there: State, *, moved: bool, spent: bool, to_beat: float = -math.inf) -> float:
        """A unit is `spent` if it can neither shoot nor charge this turn.

        Once a place is known to be worth no more than `to_beat`, its other dangers are not counted.
        """
        gaps = there.gaps(self.unit)
        now = 0 if spent else self._now(there, gaps, self.rivals, moved=moved)
        later = self._later(there, gaps, self.rivals) + self._spells(gaps) - self._straggling(gaps)
        later += self._led(gaps) + self._leading(gaps)
        worth = now + later * min(1, self.turns_left / 2) + max(self._progress(there), default=0)
        for rival in self.rivals:
            if worth <= to_beat:
                return worth
            worth -= self._danger(there, gaps[rival.unit], rival, moved=moved)
        return worth - self._footing(there, gaps)

    def reason(self, there: State, *, spent: bool) -> str:
        """Names the most that a move to `there` gains over standing still."""
        before = self._merits(self.state, moved=False, spent=spent)
        after = self._merits(there, moved=True, spent=spent)
        return max(after, key=lambda merit: after[merit] - before[merit])

    def _merits(self, there: State, *, moved: bool, spent: bool) -> dict[str, float]:
        gaps = there.gaps(self.unit)
        merits = {
            "Getting within reach for its spells.": self._spells(gaps),
            "Staying near a leader.": self._led(gaps),
            "Staying near those that it leads.": self._leading(gaps),
            "Keeping with the army.": -self._straggling(gaps),
            "Getting out of the rough.": -self._footing(there, gaps),
        }
        for (errand, *_), progress in zip(self.needs, self._progress(there), strict=True):
            merits[f"Moving {errand.aim}."] = progress
        for rival in self.rivals:
            name = there.units[rival.unit].name
            now = 0 if spent else self._now(there, gaps, [rival], moved=moved)
            attack = f"Looking for a shot at {name}." if self.reach or self.fire else f"Closing with {name}."
            merits[attack] = now + self._later(there, gaps, [rival])
            if rival.free:
                merits[f"Keeping clear of {name}."] = -self._danger(there, gaps[rival.unit], rival, moved=moved)
        return merits

    def _delay(self, length: float) -> float:
        return float(DELAY ** (length / self.stride)) if length > 0 else 1.0

    def _now(self, there: State, gaps: list[Length], rivals: list[Rival], *, moved: bool) -> float:
        """The best attack that the unit could make from there in this turn."""
        unit = self.unit
        best = 0.0
        if self.reach and self.can_shoot:
            targets = [(rival.unit, rival.our_moving_volleys if moved else rival.our_volleys) for rival in rivals]
            best = _best_shot(there, unit, targets)
        for rival in rivals:
            gap = gaps[rival.unit]
            if rival.our_charge > best and gap < self.charge_range:
                gain = rival.our_charge * evaluation.reaches(self.models, gap)
                if gain > best and charging.finds(there, unit, rival.unit, FAR):
                    best = gain
            breathes = gap < self.fire and rival.free and self.can_shoot
            if breathes and table_of(there).in_range(unit, rival.unit, self.fire, terrain.SIGHT):
                best = max(best, evaluation.flames(self.state, unit, rival.unit))
        return best

    def _later(self, there: State, gaps: list[Length], rivals: list[Rival]) -> float:
        """The best attack that it could look forward to."""
        gains = [0.0]
        if self.reach:
            gains.append(LATER_SHOTS * _best_shot(there, self.unit, [(each.unit, each.our_volleys) for each in rivals]))
        for rival in rivals:
            gap = gaps[rival.unit]
            gains.append(LATER_CHARGE * max(rival.our_charge, self.any_fight) * self._delay(gap - 4 * INCH))
            if self.reach:
                gains.append(LATER_SHOTS * DELAY * rival.our_volleys.at_longest * self._delay(gap - 0.75 * self.reach))
            if self.fire:
                flames = evaluation.flames(self.state, self.unit, rival.unit)
                gains.append(LATER_CHARGE * flames * self._delay(gap - self.fire - 6 * INCH))
        return max(gains)

    def _spells(self, gaps: list[Length]) -> float:
        """What it gains by having enemies in reach of its spells."""
        if not self.casting_dice:
            return 0
        nearest = min((gaps[rival.unit] for rival in self.rivals), default=FAR)
        return SPELL_DIE * self.casting_dice * self._delay(2 * (nearest - RANGE + INCH))

    def _led(self, gaps: list[Length]) -> float:
        return self.leadership if any(gaps[leader] < reach for leader, reach in self.leaders.items()) else 0

    def _leading(self, gaps: list[Length]) -> float:
        """What a leader's Influence is worth to the neediest of the friends that it would reach."""
        if not self.followers:
            return 0
        reach = inches(self.head.influence_range - 2)
        return sum([need for need, friend in self.followers if gaps[friend] < reach][: self.head.influence])

    def _straggling(self, gaps: list[Length]) -> float:
        nearest = sorted([gaps[friend] for friend in self.friends])[:2]
        return STRAGGLING * self.points * sum([gap - AT_HAND for gap in nearest if gap > AT_HAND]) / INCH

    def _danger(self, there: State, gap: Length, rival: Rival, *, moved: bool) -> float:
        if not rival.free:
            return 0
        danger = 0.0
        hidden = self.hides and not moved and shooting.hidden_by(there, self.unit, rival.unit)
        if (
            not hidden
            and rival.its_volleys.at(gap)
            and (shot := _shot(there, rival.unit, self.unit, rival.its_volleys))
        ):
            danger = max(shot * (1 - SPARED), shot - SPARED * rival.other_shot)
        if gap < rival.pace + self.charge_range and rival.its_charge:
            after_moving = rival.soon * evaluation.reaches(rival.models, gap - rival.pace)
            danger += CHARGE_RISK * max(after_moving, evaluation.reaches(rival.models, gap)) * rival.its_charge
        if rival.fire and gap < rival.pace + rival.fire:
            danger = max(danger, rival.soon * evaluation.flames(self.state, rival.unit, self.unit))
        return self.wariness * danger

    def _footing(self, there: State, gaps: list[Length]) -> float:
        near = [rival.unit for rival in self.rivals if gaps[rival.unit] < self.charge_range]
        if not near or not terrain.in_rough(there, self.unit):
            return 0
        return max(0, *(evaluation.cost_of_rough(self.state, self.unit, enemy) for enemy in near))

    def _need(self, errand: Errand) -> tuple[Errand, float, float]:
        """An errand, what it is worth, and how far from it the unit may still be."""
        state = self.state
        army = evaluation.army_worth(state, state.units[self.unit].controller)
        leeway = 0 if errand.pressing else self.turns_left * self.stride / 2
        share = KEEPING_NEAR if errand.task in ("hunt", "escort") else MISSION
        return errand, share * army * need_of(state, self.unit, errand), leeway

    def _progress(self, there: State) -> list[float]:
        """What the place is worth for each errand."""
        here = there.centre(self.unit)
        return [worth * self._delay(errand.gap(here) - leeway) for errand, worth, leeway in self.needs]
