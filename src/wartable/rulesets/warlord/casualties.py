"""Rolls simultaneous attacks, removes the fallen, and lets the senseless be carried off."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from msgspec.structs import replace

from wartable.engine.events import Toll
from wartable.engine.odds import Forecast
from wartable.engine.play import Play
from wartable.engine.records import GONE, ON_TABLE, FigureId, Marker
from wartable.engine.rules import Reason
from wartable.engine.sides import Side
from wartable.engine.state import State
from wartable.geometry.lengths import INCH, within
from wartable.geometry.shapes import Path, Point, distance
from wartable.rulesets.warlord import attacks, morale, terrain
from wartable.rulesets.warlord import vocabulary as v
from wartable.rulesets.warlord.attacks import Attack, Blow
from wartable.rulesets.warlord.rules.core import CONSTITUTION, MORALE
from wartable.rulesets.warlord.units import can_act, kit
from wartable.table.measured.figure_moves import carries
from wartable.toolkit.singles import side_of

CARRYING_REACH = INCH

_VERBS = {"shot": "shot at", "lightning": "threw lightning at", "gas": "gassed", "fireball": "hurled fire at"}


class Stroke(NamedTuple):
    attacker: FigureId
    target: FigureId
    blow: Blow
    also: tuple[Reason, ...] = ()

    def attack(self, state: State) -> Attack:
        own, victim = kit(state, self.attacker), kit(state, self.target)
        front = terrain.faces(state, self.target, self.attacker)
        if self.blow in _VERBS:
            cover = self.blow != "gas" and terrain.in_cover(state, self.target, self.attacker)
            return attacks.attack(
                self.blow, own, victim, v.Situation("shooting", from_the_front=front, target_in_cover=cover)
            )
        ranks = (attacks.rank(kit(state, f), terrain.stands_in(state, f, "high")) for f in (self.attacker, self.target))
        situation = v.Situation(
            "melee", "charged" in state.units[self.attacker].marks, attacks.has_elevation(*ranks), front
        )
        return attacks.attack(self.blow, own, victim, situation)


def forecast(state: State, strokes: list[Stroke]) -> Forecast:
    """Of strokes by one figure at another."""
    names = state.figures[strokes[0].attacker].name, state.figures[strokes[0].target].name
    return attacks.forecast(
        *names, "shoot" if strokes[0].blow in _VERBS else "strike", (s.attack(state) for s in strokes)
    )


def melee_forecasts(state: State, figure: FigureId, foe: FigureId) -> list[Forecast]:
    """Of each one's strikes at the other. One that cannot strike is left out."""
    found = []
    for one, another in ((figure, foe), (foe, figure)):
        blows = attacks.strikes(kit(state, one), state.setup.options)
        if not terrain.faces(state, one, another):
            blows = blows[:1] if kit(state, one).is_creature else []
        if blows and can_act(state, one):
            found.append(forecast(state, [Stroke(one, another, blow) for blow in blows]))
    return found


def roll(play: Play, stroke: Stroke, dice: Attack) -> bool:
    """Whether the target is felled."""
    state, rolled = play.state, play.roll(dice.mechanic)
    minor = not rolled.result and rolled.handfuls[-1].stage == "constitution"
    outcome = (
        "a felling blow"
        if rolled.result
        else "a minor wound"
        if minor
        else "saved"
        if rolled.handfuls[-1].stage == "save"
        else "a miss"
    )
    play.tell(
        "{name} {verb} {target}: {outcome}.",
        side_of(state, stroke.attacker),
        dice=rolled.handfuls,
        reasons=(*stroke.also, *dice.reasons),
        attack=(stroke.attacker, stroke.target),
        tolls=(Toll.of(dice.mechanic, rolled.result, 1),),
        name=state.figures[stroke.attacker].name,
        verb=_VERBS.get(stroke.blow, "struck at"),
        target=state.figures[stroke.target].name,
        outcome=outcome,
    )
    return rolled.result > 0


def resolve(play: Play, strokes: Iterable[Stroke]) -> None:
    """Nobody falls until every die has been rolled."""
    fell(play, [stroke.target for stroke in list(strokes) if roll(play, stroke, stroke.attack(play.state))])


def fell(play: Play, figures: Iterable[FigureId]) -> None:
    state, leaderless = play.state, []
    for figure in dict.fromkeys(figures):
        record, side = state.figures[figure], side_of(state, figure)
        leaderless += morale.note_fall(state, figure)
        if kit(state, figure).profile.constitution:
            state.withdraw([figure], v.FELLED)
            state.update(markers=(*state.affairs.markers, Marker(record.at, CARRYING_REACH, record.owner, "body")))
            state.mark_unit(figure, body=len(state.affairs.markers), senseless=1)
            play.tell(
                "{name} fell senseless.",
                side,
                fallen=(figure,),
                reasons=(CONSTITUTION.reason("a major wound"),),
                name=record.name,
            )
        else:
            state.wound(figure, 1)
            play.tell("{name} was killed.", side, fallen=(figure,), name=record.name)
    release_minds(play)
    morale.check_or_rout(play, dict.fromkeys(leaderless), (MORALE.reason("a leader fell"),))
    release_minds(play)  # a controller may have fled the field


def _is_loose(state: State, thrall: FigureId) -> bool:
    master = state.units[thrall].marks["master"] - 1
    both_present = state.status(thrall) == state.status(master) == ON_TABLE
    return not both_present or side_of(state, master) != side_of(state, thrall)


def release_minds(play: Play) -> None:
    """C14: control ends when either figure leaves the table, or the controller changes sides."""
    state = play.state
    while loose := [unit for unit in state.units if "master" in unit.marks and _is_loose(state, unit.id)]:
        for unit in loose:
            set_free(state, unit.id)
            if state.status(unit.id) == ON_TABLE:
                play.tell("{name} was free again.", unit.owner, name=unit.name)


def set_free(state: State, figure: FigureId) -> None:
    state.mark_unit(figure, master=0, charged=0)
    state.hand_over(figure, state.units[figure].owner)


def bodies(state: State) -> dict[FigureId, Point]:
    """Where each senseless figure lies. Its mark `body` is its marker's place in the list, counting from 1."""
    return {unit.id: state.affairs.markers[unit.marks["body"] - 1].at for unit in state.units if "body" in unit.marks}


def bearers(state: State, at: Point, figures: Iterable[FigureId]) -> list[FigureId]:
    near = (f for f in figures if within(distance(state.figures[f].at, at) - state.figures[f].radius, CARRYING_REACH))
    return [figure for figure in near if not state.figures[figure].aloft]


def loads(state: State, paths: Mapping[FigureId, Path]) -> dict[FigureId, Point]:
    """The senseless figures that a move carries, and where to."""
    found = {
        body: next(carries(state, at, bearers(state, at, paths), paths), None) for body, at in bodies(state).items()
    }
    return {body: end for body, end in found.items() if end}


def carry(play: Play, side: Side, body: FigureId, end: Point) -> None:
    state, record = play.state, play.state.units[body]
    markers, place = list(state.affairs.markers), record.marks["body"]
    markers[place - 1] = replace(markers[place - 1], at=end)
    template = "{name} was carried along."
    if state.affairs.zones[side].holds(end):
        template = "{name} was rescued." if side == record.owner else "{name} was captured."
        del markers[place - 1]
        for unit in (unit for unit in state.units if unit.marks.get("body", 0) > place):
            state.mark_unit(unit.id, body=unit.marks["body"] - 1)
        state.mark_unit(body, body=0, rescued=side == record.owner, captured=side != record.owner)
        state.withdraw([body], GONE)
    state.update(markers=tuple(markers))
    play.tell(template, side, reasons=(CONSTITUTION.reason("two can carry one"),), name=record.name)
