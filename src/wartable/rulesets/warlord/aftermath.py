"""What becomes of the senseless after the battle, and the warband that is left for the next one."""

from collections import Counter

from msgspec.structs import replace

from wartable.dice.mechanic import total
from wartable.engine.army import distinct
from wartable.engine.play import Play
from wartable.engine.records import Figure
from wartable.engine.rules import Rule
from wartable.engine.sides import Side
from wartable.engine.state import State
from wartable.rulesets.warlord import marks, prices
from wartable.rulesets.warlord import vocabulary as v
from wartable.rulesets.warlord.profiles import Warband, Warrior
from wartable.rulesets.warlord.rules.core import CONSTITUTION
from wartable.rulesets.warlord.units import kit

CRIPPLED_ON = 5
DIES_ON = 6


def roll_fates(play: Play) -> None:
    state = play.state
    for figure in marks.SENSELESS.holders(state):
        unit = state.units[figure]
        rolled = play.roll(total("recovery"), figure)
        marks.FATE.set(state, figure, to=rolled.result)
        fate = {CRIPPLED_ON: "lived, but was crippled", DIES_ON: "died of the wound"}.get(rolled.result, "recovered")
        ending = ", in enemy hands." if marks.CAPTURED.is_on(state, figure) else "."
        template = "After the battle {name} {fate}" + ending
        reasons = (CONSTITUTION.reason(),)
        play.tell(template, unit.owner, dice=rolled.handfuls, reasons=reasons, name=unit.name, fate=fate)


def _crippled(state: State, profile: Warrior) -> Warrior:
    """C24: the Fighting Value and constitution stay at 1 or more. A weapon goes with the last of the Missile Value."""
    missile = max(0, profile.missile - 1)
    kept = [each for each in profile.special if missile or not _is_missile_weapon(state.ruleset.rule(each.name))]
    return replace(
        profile,
        special=tuple(kept),
        crippled=True,
        fighting=max(1, profile.fighting - 1),
        missile=missile,
        constitution=max(1, profile.constitution - 1),
    )


def _is_missile_weapon(rule: Rule) -> bool:
    return any(effect.hook is v.MISSILE_RANGE for effect in rule.effects)


def _afterwards(state: State, figure: Figure) -> Warrior | None:
    """One figure's profile, or None if it is dead, captive or in the void. Those who fled come home."""
    profile = kit(state, figure.id).profile
    fate = marks.FATE.of(state, figure.id)
    if not figure.wounds or figure.status == v.VOID or marks.CAPTURED.is_on(state, figure.id) or fate == DIES_ON:
        return None
    return _crippled(state, profile) if fate == CRIPPLED_ON else profile


def survivors(state: State, side: Side) -> Warband:
    army = state.setup.armies[side]
    assert isinstance(army, Warband)
    mustered = [figure for figure in state.figures if figure.owner == side and figure.profile >= 0]
    profiles = [_afterwards(state, figure) for figure in mustered]
    left = Counter(profile for profile in profiles if profile)
    names = distinct(profile.name for profile in left)
    units = tuple(
        replace(profile, name=name, models=count) for name, (profile, count) in zip(names, left.items(), strict=True)
    )
    return prices.priced(state.ruleset, replace(army, units=units, notices=()), state.setup.options)
