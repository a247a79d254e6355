"""Morale tests, and what failing one does."""

from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from wartable import missions
from wartable.dice.mechanic import Mechanic, Stage, at_least, needed
from wartable.dice.roller import Rolled
from wartable.dice.solver import NOTHING, Chances, solve
from wartable.engine.modifiers import Reckoner, bearer, reckon
from wartable.engine.play import Play
from wartable.engine.records import GONE, ON_TABLE, UnitId
from wartable.engine.rules import Reason
from wartable.engine.sides import other
from wartable.engine.state import State
from wartable.engine.steps import Step, Steps
from wartable.geometry.lengths import inches
from wartable.rulesets.age_of_fantasy import grants, marks, terrain
from wartable.rulesets.age_of_fantasy import vocabulary as v
from wartable.rulesets.age_of_fantasy.casualties import after_losing, suffer
from wartable.rulesets.age_of_fantasy.models import Models
from wartable.rulesets.age_of_fantasy.rules.command import HERO
from wartable.rulesets.age_of_fantasy.rules.core import MORALE, SHAKEN
from wartable.rulesets.age_of_fantasy.troops import Fighter
from wartable.rulesets.age_of_fantasy.units import fighter, models_of
from wartable.table import Model, table_of
from wartable.table.terrain import Cover
from wartable.toolkit.kits import short_of
from wartable.toolkit.sequences import Fate

GREAT_HERO = 9
"""The Tough from which a hero can lend its Quality to other units."""

_STAGES = {v.TO_MORALE: "morale", v.SECOND_CHANCE_ON: "second chance"}


class MoraleTest(NamedTuple):
    """The mechanic gives 1 if the unit holds. If it does not, the unit meets its `fate`.

    `second` are the reasons for a second die. `stands` names any rule by which a unit that fails loses wounds instead.
    """

    mechanic: Mechanic
    reasons: tuple[Reason, ...]
    second: tuple[Reason, ...]
    situation: v.Situation
    fails: float
    fate: Fate = "shaken"
    stands: tuple[Reason, ...] = ()


def morale_test(unit: Fighter, *, attacked: bool = True, lost_melee: bool = False) -> MoraleTest:
    """The test that a unit would take now. It was `attacked` if shots or blows are the cause."""
    situation = v.Situation("melee" if attacked else "other", in_cover=unit.in_cover)
    if attacked and unit.from_afar:
        situation = replace(situation, inches=v.FAR_SHOT + 1)
    test = _test(unit.troop.models, unit.shaken, situation, unit.led)
    return test._replace(fate="routs") if lost_melee and unit.is_halved else test


@lru_cache(maxsize=1024)
def _test(models: Models, shaken: bool, situation: v.Situation, led: tuple[int, str] | None) -> MoraleTest:
    leader = min(models.kits, key=lambda kit: (kit.profile.quality, kit.is_hero))
    rules = bearer(models.rules.held, short_of([kit.rules for kit in models.kits]))
    first = Reckoner(situation, rules)
    second = Reckoner(situation, rules)
    quality = min(leader.profile.quality, led[0]) if led else leader.profile.quality
    need = needed(quality, first(v.TO_MORALE))
    stages = [Stage("morale", (at_least(need, "test", passes=("holds",), fails=("wavers",)),))]
    if second_need := second(v.SECOND_CHANCE_ON):
        stages.append(Stage("second chance", (at_least(second_need, "wavers", passes=("holds",)),)))
    reasons = tuple(first.reasons)
    if led and quality < leader.profile.quality:
        reasons += (HERO.reason(f"{led[1]} lends Quality {quality}+"),)
    elif leader.is_hero and len(models.kits) > 1:
        lent = reckon(v.JOINS_UP_TO, 0, v.AT_REST, leader.rules).reasons
        reasons += tuple(Reason(r.rule, r.label, f"lends Quality {leader.profile.quality}+") for r in lent)
    if shaken:
        reasons = (SHAKEN.reason("fails without a roll"),)
    mechanic = Mechanic((("wavers" if shaken else "test", 1),), tuple(stages), "holds")
    stands = reckon(v.STANDS_AT_A_COST, 0, situation, rules).reasons
    return MoraleTest(mechanic, reasons, tuple(second.reasons), situation, float(solve(mechanic)[0]), stands=stands)


def _price_of_standing(wounds: int) -> Mechanic:
    return Mechanic((("die", wounds),), (Stage("stand", (at_least(4, "die", fails=("wound",)),)),), "wound")


def toll(unit: Fighter, *, attacked: bool = True) -> Chances:
    """The chances of the wounds that a test costs, for a unit that loses wounds when it fails."""
    test = morale_test(unit, attacked=attacked)
    if not test.stands:
        return NOTHING
    chances: Chances = test.fails * solve(_price_of_standing(unit.track.total))
    chances[0] += 1 - test.fails
    return chances


def _great_hero_near(state: State, unit: UnitId) -> tuple[int, str] | None:
    """The best Quality that one can lend the unit, and its name."""
    reach = inches(state.ruleset.numbers.great_heroes_reach)
    if not reach or state.status(unit) != ON_TABLE:
        return None
    found = []
    for friend in state.units_of(state.units[unit].controller):
        if friend.id != unit and not marks.SHAKEN.is_on(state, friend.id):
            for figure, kit in zip(friend.figures, models_of(state, friend.id).kits, strict=True):
                if kit.is_hero and kit.wounds >= GREAT_HERO and table_of(state).within(unit, Model(figure), reach):
                    found.append((kit.profile.quality, kit.profile.name))
    return min(found, default=None)


def take_test(
    play: Play, unit: UnitId, *, attacked: bool = False, lost_melee: bool = False, from_afar: bool = False
) -> tuple[MoraleTest, Rolled, tuple[Reason, ...]]:
    """Roll a unit's test. The caller logs it with the reasons, and decides what a failure does."""
    state = play.state
    in_cover = state.status(unit) == ON_TABLE and table_of(state).cover(unit, terrain.COVER) is Cover.INSIDE
    tested = fighter(state, unit)._replace(in_cover=in_cover, from_afar=from_afar, led=_great_hero_near(state, unit))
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
    from_afar: bool = False

    def run(self, play: Play) -> Steps:
        state = play.state
        record = state.units[self.unit]
        if not record.figures:
            return ()
        test, rolled, reasons = take_test(
            play, self.unit, attacked=self.attacked, lost_melee=self.lost_melee, from_afar=self.from_afar
        )
        if test.stands and not rolled.result:
            paid = play.roll(_price_of_standing(state.wounds_left(self.unit)), self.unit)
            play.tell(
                "{unit} failed the morale test, but stood, at a cost of {wounds:wound}.",
                record.controller,
                dice=(*rolled.handfuls, *paid.handfuls),
                reasons=(*reasons, *test.stands),
                unit=record.name,
                wounds=paid.result,
            )
            grants.use_own(state, self.unit, v.STANDS_AT_A_COST, situation=test.situation)
            grants.spend(state)
            return suffer(play, self.unit, paid.result)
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
