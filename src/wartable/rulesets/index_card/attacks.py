"""The dice of a blow, a shot or a fall. Play, the bots and the odds all get them here."""

from functools import lru_cache
from typing import NamedTuple

from wartable.dice.losses import Blows, Track, solve_losses
from wartable.dice.mechanic import Mechanic, Stage, at_least, needed
from wartable.engine.modifiers import NOBODY, Reckoner
from wartable.engine.odds import Forecast, Working
from wartable.engine.records import FigureId
from wartable.engine.rules import Reason
from wartable.engine.state import State
from wartable.engine.words import counted
from wartable.rulesets.index_card import marks
from wartable.rulesets.index_card import vocabulary as v
from wartable.rulesets.index_card.profiles import ARMOUR_CLASS
from wartable.rulesets.index_card.units import Kit, kit
from wartable.toolkit import ranges

SHOT_HITS_ON = 6
SHOCKED_ON = 5


class Attack(NamedTuple):
    """The dice of an attack. The mechanic's result is the wounds, and its token "shock" counts the other hits."""

    mechanic: Mechanic
    reasons: tuple[Reason, ...]
    summary: str

    @property
    def name(self) -> str:
        """A figure has only one way to attack."""
        return "attack"

    def blows_on(self, _target: object, /) -> Blows:
        return Blows(self.mechanic)

    def working(self) -> Working:
        return Working.of(self.summary, Blows(self.mechanic), self.reasons)


@lru_cache(maxsize=4096)
def attack(
    attacker: Kit | None, target: Kit, *, shooting: bool = False, dice: int = 1, raining: bool = False, inches: int = 0
) -> Attack:
    """The dice of an attack. With no attacker, they are those of a fall."""
    if attacker:
        situation = attacker.situation("shooting" if shooting else "melee", raining=raining, inches=inches)
        ask = Reckoner(situation, attacker.rules, target.rules)
    else:
        ask = Reckoner(v.Situation("falling", raining=raining), NOBODY, target.rules)
    hits_on = needed(SHOT_HITS_ON if shooting else ARMOUR_CLASS[target.profile.armour], ask(v.TO_HIT))
    shocked_on = SHOCKED_ON - ask(v.TO_WOUND_ROLL)
    hit = at_least(hits_on, "die", passes=("hit",))
    # The wound roll is the victim's, so its high faces are the good ones.
    wound = at_least(shocked_on, "hit", passes=("shock",), fails=("wound",))
    mechanic = Mechanic(
        (("die", dice),), (Stage("hit", (hit,)), Stage("avoid a wound", (wound,), defends=True)), "wound"
    )
    summary = (
        f"{counted(dice, 'die')}, hitting on {hit.need}. A figure that is hit is wounded if it rolls under "
        f"{shocked_on}, and is otherwise Shocked"
    )
    return Attack(mechanic, tuple(ask.reasons), summary)


def attack_on(state: State, attacker: FigureId, target: FigureId, *, shooting: bool = False) -> Attack:
    """The die that one figure rolls at another, in the present weather."""
    inches = ranges.of_a_shot(state, attacker, target) if shooting else 0
    raining = marks.RAIN.is_on(state)
    return attack(kit(state, attacker), kit(state, target), shooting=shooting, raining=raining, inches=inches)


def forecast(attacker: str, target: str, kind: str, hits_left: int, *attacks: Attack) -> Forecast:
    track = Track.of([hits_left])
    wounds = solve_losses(track, tuple(Blows(each.mechanic) for each in attacks))
    return Forecast.of(attacker, target, kind, track, wounds, (each.working() for each in attacks))


def forecast_on(state: State, attacker: FigureId, target: FigureId, *, shooting: bool = False) -> Forecast:
    victim = state.figures[target]
    dice = attack_on(state, attacker, target, shooting=shooting)
    return forecast(state.figures[attacker].name, victim.name, "shoot" if shooting else "strike", victim.wounds, dice)
