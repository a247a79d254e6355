"""Morale tests, and what failing one does."""

from functools import lru_cache

from wartable.dice.mechanic import Mechanic, Stage, at_least, needed
from wartable.dice.solver import solve
from wartable.engine.modifiers import Reckoner, bearer, reckon
from wartable.engine.play import Play, Step, Steps
from wartable.engine.records import GONE, UnitId
from wartable.engine.rules import Reason
from wartable.engine.state import State
from wartable.rulesets.age_of_fantasy import grants
from wartable.rulesets.age_of_fantasy import vocabulary as v
from wartable.rulesets.age_of_fantasy.rules.core import MORALE, SHAKEN
from wartable.rulesets.age_of_fantasy.troops import Muster, Troop, muster, troop
from wartable.toolkit.kits import short_of

_STAGES = {v.TO_MORALE: "morale", v.SECOND_CHANCE_ON: "second chance"}


def is_halved(models: Troop, strength: int) -> bool:
    """For a unit that began with `strength` models."""
    if strength > 1:
        return 2 * len(models.wounds) <= strength
    return 2 * models.wounds[0] <= models.muster.kits[0].wounds


def at_half_strength(state: State, unit: UnitId) -> bool:
    return is_halved(troop(state, unit), state.units[unit].strength)


@lru_cache(maxsize=1024)
def morale_test(
    models: Muster, shaken: bool, attacked: bool = True
) -> tuple[Mechanic, tuple[Reason, ...], tuple[Reason, ...]]:
    """A mechanic whose result is 1 if the unit holds; the reasons for the first die; and those for a second."""
    leader = min(models.kits, key=lambda kit: (kit.profile.quality, kit.is_hero))
    rules = bearer(models.rules.held, short_of([kit.rules for kit in models.kits]))
    first = Reckoner(_situation(attacked), rules)
    second = Reckoner(_situation(attacked), rules)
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
    return Mechanic((("wavers" if shaken else "test", 1),), tuple(stages), "holds"), reasons, tuple(second.reasons)


def _situation(attacked: bool) -> v.Situation:
    return v.Situation("melee") if attacked else v.AT_REST


def chance_of_failing(models: Muster, shaken: bool = False, attacked: bool = True) -> float:
    return float(solve(morale_test(models, shaken, attacked)[0])[0])


class CheckMorale(Step, frozen=True):
    unit: UnitId
    lost_melee: bool = False
    attacked: bool = False
    """Whether shots or blows are the cause."""

    def run(self, play: Play) -> Steps:
        state = play.state
        record = state.units[self.unit]
        if not record.figures:
            return ()
        mechanic, reasons, second_chance = morale_test(
            muster(state, self.unit), "shaken" in record.marks, self.attacked
        )
        rolled = play.roll(mechanic)
        stages = {handful.stage for handful in rolled.handfuls}
        if "second chance" in stages or not rolled.result:
            reasons += second_chance
        hooks = (hook for hook, stage in _STAGES.items() if stage in stages)
        grants.use_own(state, self.unit, *hooks, situation=_situation(self.attacked))
        grants.spend(state)
        routed = not rolled.result and self.lost_melee and at_half_strength(state, self.unit)
        if rolled.result:
            template = "{unit} passed the morale test."
        elif routed:
            template, reasons = (
                "{unit} failed the morale test and fled.",
                (*reasons, MORALE.reason("routed at half strength")),
            )
        else:
            template = "{unit} failed the morale test and became Shaken."
            state.mark_unit(self.unit, shaken=1)
        fallen = record.figures if routed else ()
        play.tell(template, record.controller, dice=rolled.handfuls, reasons=reasons, fallen=fallen, unit=record.name)
        state.withdraw(fallen, GONE)
        return v.MODELS_LOST.responses(state, self.unit) if routed else ()
