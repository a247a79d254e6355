"""One figure's blow or shot at another on the table: its dice, its odds, and the telling of it."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from wartable.engine.events import Toll
from wartable.engine.odds import Forecast
from wartable.engine.play import Play
from wartable.engine.records import FigureId
from wartable.engine.rules import Reason
from wartable.engine.state import State
from wartable.rulesets.warlord import attacks, casualties, contact, marks, sequences, terrain
from wartable.rulesets.warlord.attacks import Attack, Blow
from wartable.rulesets.warlord.rules.core import MOVEMENT
from wartable.rulesets.warlord.sequences import Fighter
from wartable.rulesets.warlord.units import can_act, kit
from wartable.toolkit import ranges
from wartable.toolkit.singles import side_of

_FROM_AFAR = {
    "shot": "shot at",
    "lightning": "threw lightning at",
    "gas": "gassed",
    "fireball": "hurled fire at",
    "spell": "blasted",
}
_STOPPED_AT = {"hit": "a miss", "save": "saved", "constitution": "a minor wound"}


class Stroke(NamedTuple):
    """One blow or shot. The log gives the reasons in `also` before those of its dice."""

    attacker: FigureId
    target: FigureId
    blow: Blow
    also: tuple[Reason, ...] = ()

    def attack(self, state: State) -> Attack:
        from_the_front = contact.faces(state, self.target, self.attacker)
        if self.blow in _FROM_AFAR:
            own = kit(state, self.attacker)
            in_cover = terrain.in_cover(state, self.target, self.attacker)
            inches = 0 if self.blow in attacks.SURE_HITS else ranges.of_a_shot(state, self.attacker, self.target)
            return sequences.shot(
                self.blow, own, kit(state, self.target), in_cover=in_cover, from_the_front=from_the_front, inches=inches
            )
        striker = _fighter(state, self.attacker)
        return sequences.strike(self.blow, striker, _fighter(state, self.target), from_the_front=from_the_front)

    def odds(self, state: State) -> list[Forecast]:
        return [_forecast(state, [self])]


def _fighter(state: State, figure: FigureId) -> Fighter:
    charged = marks.CHARGED.is_on(state, figure)
    return Fighter(kit(state, figure), charged=charged, on_high_ground=terrain.stands_in(state, figure, "high"))


def _forecast(state: State, strokes: list[Stroke]) -> Forecast:
    """The strokes are all by one figure at another."""
    first = strokes[0]
    kind = "shoot" if first.blow in _FROM_AFAR else "strike"
    dice = [stroke.attack(state) for stroke in strokes]
    return attacks.forecast(state.figures[first.attacker].name, state.figures[first.target].name, kind, dice)


def all_at(state: State, figure: FigureId, foe: FigureId) -> list[Stroke]:
    """Every blow that a figure could make at one enemy that it is touching."""
    own = kit(state, figure)
    behind = [] if contact.faces(state, figure, foe) else [foe]
    found: list[Stroke] = []
    for blow in sequences.blows(own, state.setup.options) if can_act(state, figure) else ():
        if sequences.may_strike(own, blow, [foe], [stroke.target for stroke in found], behind):
            found.append(Stroke(figure, foe, blow))
    return found


def melee_forecasts(state: State, figure: FigureId, foe: FigureId) -> list[Forecast]:
    """The odds of each one's blows at the other. One that cannot strike is left out."""
    return [_forecast(state, made) for made in (all_at(state, figure, foe), all_at(state, foe, figure)) if made]


def roll(play: Play, stroke: Stroke, dice: Attack) -> bool:
    """Returns whether the target is felled."""
    state = play.state
    rolled = play.roll(dice.mechanic, stroke.attacker, stroke.target)
    play.tell(
        "{name} {verb} {target}: {outcome}.",
        side_of(state, stroke.attacker),
        dice=rolled.handfuls,
        reasons=(*stroke.also, *dice.reasons),
        attack=(stroke.attacker, stroke.target),
        tolls=(Toll.of(dice.mechanic, rolled.result, 1),),
        name=state.figures[stroke.attacker].name,
        verb=_FROM_AFAR.get(stroke.blow, "struck at"),
        target=state.figures[stroke.target].name,
        outcome="a felling blow" if rolled.result else _STOPPED_AT[rolled.handfuls[-1].stage],
    )
    return rolled.result > 0


def roll_all(play: Play, strokes: Iterable[Stroke]) -> list[FigureId]:
    """Returns those who are felled. They are still on the table."""
    return [stroke.target for stroke in strokes if roll(play, stroke, stroke.attack(play.state))]


def resolve(play: Play, strokes: Iterable[Stroke]) -> None:
    """Nobody falls until every die has been rolled."""
    casualties.fell(play, roll_all(play, strokes))


def free_strikes(state: State, figure: FigureId, staying: Sequence[FigureId] = ()) -> list[Stroke]:
    """Each enemy that faces a figure strikes as it leaves, except those that it is `staying` in contact with."""
    left = [foe for foe in contact.contacts(state, figure) if foe not in staying]
    ready = [foe for foe in left if can_act(state, foe) and contact.faces(state, foe, figure)]
    willing = [foe for foe in ready if side_of(state, foe) != state.figures[figure].owner]  # friends spare a thrall
    return [Stroke(foe, figure, "strike", (MOVEMENT.reason("a free strike"),)) for foe in willing]
