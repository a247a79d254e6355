"""Morale tests, and what failing one does."""

from functools import lru_cache
from typing import NamedTuple

from wartable import missions
from wartable.dice.mechanic import Mechanic, Stage, at_least, needed
from wartable.dice.roller import Rolled
from wartable.dice.solver import solve
from wartable.engine.modifiers import Reckoner, bearer, reckon
from wartable.engine.play import Play
from wartable.engine.records import GONE, ON_TABLE, UnitId
from wartable.engine.rules import Reason
from wartable.engine.sides import other
from wartable.engine.steps import Step, Steps
from wartable.rulesets.age_of_fantasy import grants, marks, terrain
from wartable.rulesets.age_of_fantasy import vocabulary as v
from wartable.rulesets.age_of_fantasy.casualties import after_losing
from wartable.rulesets.age_of_fantasy.rules.core import MORALE, SHAKEN
from wartable.rulesets.age_of_fantasy.units import Fighter, Models, fighter
from wartable.table import table_of
from wartable.table.terrain import Cover
from wartable.toolkit.kits import short_of
from wartable.toolkit.sequences import Fate

_STAGES = {v.TO_MORALE: "morale", v.SECOND_CHANCE_ON: "second chance"}


class MoraleTest(NamedTuple):
    """The mechanic gives 1 if the unit holds; if not, it meets its `fate`. Some reasons are for a `second` die."""

    mechanic: Mechanic
    reasons: tuple[Reason, ...]
    second: tuple[Reason, ...]
    situation: v.Situation
    fails: float
    fate: Fate = "shaken"


def morale_test(unit: Fighter, *, attacked: bool = True, lost_melee: bool = False) -> MoraleTest:
    """The test that a unit would take now. It was `attacked` if shots or blows are the cause."""
    situation = v.Situation("melee" if attacked else "other", in_cover=unit.in_cover)
    test = _test(unit.troop.models, unit.shaken, situation)
    return test._replace(fate="routs") if lost_melee and unit.is_halved else test


@lru_cache(maxsize=1024)
def _test(models: Models, shaken: bool, situation: v.Situation) -> MoraleTest:
    leader = min(models.kits, key=lambda kit: (kit.profile.quality, kit.is_hero))
    rules = bearer(models.rules.held, short_of([kit.rules for kit in models.kits]))
    first = Reckoner(situation, rules)
    second = Reckoner(situation, rules)
    need = needed(leader.profile.quality, first(v.TO_MORALE))
    stages = [Stage("morale", (at_least(need, "test", passes=("holds",), fails=("wavers",)),))]
    if second_need := second(v.SECOND_CHANCE_ON):
        stages.append(Stage("second chance", (at_least(second_need, "wavers", passes=("holds",)),)))
    reasons = tuple(first.reasons)
    if leader.is_hero and len(models.kits) > 1:
        lent = reckon(v.JOINS_UP_TO, 0, v.AT_REST, leader.rules).reasons
        reasons += tuple(Reason(r.rule, r.label, f"lends Quality {leader.profile.quality}+") for r in lent)
    if shaken:
        reasons = (SHAKEN.reason("fails without a roll"),)
    mechanic = Mechanic((("wavers" if shaken else "test", 1),), tuple(stages), "holds")
    return MoraleTest(mechanic, reasons, tuple(second.reasons), situation, float(solve(mechanic)[0]))


def take_test(
    play: Play, unit: UnitId, *, attacked: bool = False, lost_melee: bool = False
) -> tuple[MoraleTest, Rolled, tuple[Reason, ...]]:
    """Roll a unit's test. Its caller tells of it, with the reasons, and says what a failure does."""
    state = play.state
    in_cover = state.status(unit) == ON_TABLE and table_of(state).cover(unit, terrain.COVER) is Cover.INSIDE
    tested = fighter(state, unit)._replace(in_cover=in_cover)
    test = morale_test(tested, attacked=attacked, lost_melee=lost_melee)
    rolled = play.roll(test.mechanic, unit)
    stages = {handful.stage for handful in rolled.handfuls}
    reasons = test.reasons
    if "second chance" in stages or not rolled.result:
        reasons += test.second
    grants.use_own(state, unit, *(hook for hook in _STAGES if _STAGES[hook] in stages), situation=test.situation)
    grants.spend(state)
    return test, rolled, reasons


class CheckMorale(Step, frozen=True):
    unit: UnitId
    lost_melee: bool = False
    attacked: bool = False

    def run(self, play: Play) -> Steps:
        state = play.state
        record = state.units[self.unit]
        if not record.figures:
            return ()
        test, rolled, reasons = take_test(play, self.unit, attacked=self.attacked, lost_melee=self.lost_melee)
        routed = not rolled.result and test.fate == "routs"
        if rolled.result:
            template = "{unit} passed the morale test."
        elif routed:
            template = "{unit} failed the morale test and fled."
            reasons += (MORALE.reason("routed at half strength"),)
        else:
            template = "{unit} failed the morale test and became Shaken."
            marks.SHAKEN.set(state, self.unit)
        if not rolled.result:
            missions.note(state, other(record.controller), "enemy-shaken")
        fallen = record.figures if routed else ()
        play.tell(template, record.controller, dice=rolled.handfuls, reasons=reasons, fallen=fallen, unit=record.name)
        state.withdraw(fallen, GONE)
        return after_losing(state, self.unit, fallen) if routed else ()
