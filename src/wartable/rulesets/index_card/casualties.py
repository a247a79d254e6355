"""Rolls a phase's attacks all together, and then applies them: wounds, shocks, falling back and falls."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from msgspec.structs import replace

from wartable.dice.mechanic import Mechanic
from wartable.dice.roller import Handful, Rolled
from wartable.engine.dice_requests import Purpose
from wartable.engine.events import Toll
from wartable.engine.play import Play
from wartable.engine.records import ON_TABLE, FigureId
from wartable.engine.sides import SIDES, Side
from wartable.engine.steps import Step, Steps
from wartable.geometry.lengths import INCH
from wartable.rulesets.index_card import marks, terrain
from wartable.rulesets.index_card.attacks import Attack, attack, attack_on
from wartable.rulesets.index_card.measured.falling_back import falling_back
from wartable.rulesets.index_card.rules.core import FALLS, SHOCKED
from wartable.rulesets.index_card.units import allowance, gives_ground, kit, pace, stands_fast
from wartable.table import table_of
from wartable.table.figures import FiguresOrder, Walk
from wartable.toolkit.singles import side_of


class _Blow(NamedTuple):
    attacker: FigureId
    target: FigureId
    dice: Attack
    rolled: Rolled

    @property
    def hit(self) -> bool:
        return bool(self.rolled.result or self.rolled.totals.get("shock"))


def resolve(play: Play, pairs: Iterable[tuple[FigureId, FigureId]], *, shooting: bool) -> Steps:
    """Each pair is an attacker and its target. Nobody is harmed until every die has been rolled."""
    state = play.state
    blows = _roll(play, pairs, shooting=shooting)
    if not blows:
        return ()
    verb = "shot at" if shooting else "struck at"
    for side in SIDES:
        if misses := [blow for blow in blows if not blow.hit and side_of(state, blow.attacker) == side]:
            _tell_misses(play, side, misses, verb)
    wounds: Counter[FigureId] = Counter()
    shocked_by: dict[FigureId, list[FigureId]] = {}
    for blow in (blow for blow in blows if blow.hit):
        _tell_hit(play, blow, verb)
        wounds[blow.target] += blow.rolled.result
        if not blow.rolled.result:
            shocked_by.setdefault(blow.target, []).append(blow.attacker)
    table = table_of(state)
    nearest = {target: table.nearest_first(target, attackers)[0] for target, attackers in shocked_by.items()}
    for target, count in wounds.items():
        wound(play, target, count)
    return [FallBack(target, nearest[target], engaged=not shooting) for target in _victims_first(nearest)]


def _victims_first(attackers: dict[FigureId, FigureId]) -> Iterator[FigureId]:
    """Orders the Shocked so that each falls back before its attacker does, and so from where the attack was made."""
    waiting = dict(attackers)
    while waiting:
        figure = next((each for each in waiting if each not in waiting.values()), next(iter(waiting)))
        del waiting[figure]
        yield figure


def _roll(play: Play, pairs: Iterable[tuple[FigureId, FigureId]], *, shooting: bool) -> list[_Blow]:
    """A side's attacks that need the same numbers are rolled together."""
    state = play.state
    attacks = [(attacker, target, attack_on(state, attacker, target, shooting=shooting)) for attacker, target in pairs]
    alike: dict[tuple[Side, Mechanic], list[int]] = {}
    for index, (attacker, _, dice) in enumerate(attacks):
        alike.setdefault((side_of(state, attacker), dice.mechanic), []).append(index)
    rolls: dict[int, Rolled] = {}
    for (_, mechanic), group in alike.items():
        purposes = [Purpose(*attacks[index][:2]) for index in group]
        rolls |= zip(group, play.roll_together(mechanic, purposes), strict=True)
    return [_Blow(*attack, rolls[index]) for index, attack in enumerate(attacks)]


def _tell_hit(play: Play, blow: _Blow, verb: str) -> None:
    state = play.state
    victim = state.figures[blow.target]
    play.tell(
        "{name} {verb} {target}: {outcome}.",
        side_of(state, blow.attacker),
        dice=blow.rolled.handfuls,
        reasons=blow.dice.reasons,
        attack=(blow.attacker, blow.target),
        tolls=(Toll.of(blow.dice.mechanic, blow.rolled.result, victim.wounds),),
        name=state.figures[blow.attacker].name,
        verb=verb,
        target=victim.name,
        outcome="Wounded" if blow.rolled.result else "Shocked, but not wounded",
    )


def _tell_misses(play: Play, side: Side, misses: list[_Blow], verb: str) -> None:
    """Most dice miss, so a side's misses share one line."""
    figures = play.state.figures
    faces: dict[Handful, tuple[int, ...]] = {}
    for miss in misses:
        thrown = miss.rolled.handfuls[0]
        blank = replace(thrown, faces=())
        faces[blank] = faces.get(blank, ()) + thrown.faces
    play.tell(
        "{names} {verb} {targets}, and missed.",
        side,
        dice=tuple(replace(blank, faces=thrown) for blank, thrown in faces.items()),
        reasons=tuple(reason for miss in misses for reason in miss.dice.reasons),
        tolls=tuple(Toll.of(miss.dice.mechanic, 0, figures[miss.target].wounds) for miss in misses),
        names=", ".join(dict.fromkeys(figures[miss.attacker].name for miss in misses)),
        verb=verb,
        targets=", ".join(dict.fromkeys(figures[miss.target].name for miss in misses)),
    )


def wound(play: Play, figure: FigureId, wounds: int) -> None:
    if not wounds:
        return
    state = play.state
    state.wound(figure, wounds)
    record = state.figures[figure]
    if record.wounds:
        play.tell("{name} had {left:wound} left.", side_of(state, figure), name=record.name, left=record.wounds)
    else:
        play.tell("{name} was put out of action.", side_of(state, figure), fallen=(figure,), name=record.name)


class FallBack(Step, frozen=True):
    """A figure is Shocked. `engaged` says whether it was in a melee when hit: its enemy may have fallen back since."""

    figure: FigureId
    attacker: FigureId
    engaged: bool = False

    def run(self, play: Play) -> Steps:
        state = play.state
        figure = self.figure
        if state.status(figure) != ON_TABLE:
            return ()
        side = side_of(state, figure)
        name = state.figures[figure].name
        marks.SHOCKED.set(state, figure)
        if self.engaged and (reasons := stands_fast(state, figure)):
            play.tell("{name} was Shocked, but stood fast.", side, reasons=reasons, name=name)
            return ()
        allowances = {figure: allowance(state, figure)}
        order = FiguresOrder(
            drawn_as=falling_back, side=side, allowances=allowances, most=1, engagement=terrain.ENGAGED
        )
        travel = table_of(state).drive_back(order, self.attacker)
        far = sum(walk.far for walk in travel.walks)
        card = "the next card" if state.setup.options["shocked-lasts"] == "next-card" else "its side's next card"
        reasons = (
            SHOCKED.reason(f"cannot move on {card}"),
            *gives_ground(state, figure),
            *pace(state, figure).reasons,
            *(reason for walk in travel.walks if not walk.dropped for reason in terrain.reasons(walk)),
        )
        template = "{name} fell back {far:in}." if far else "{name} had no room to fall back."
        play.tell(template, side, paths=travel.make(), reasons=reasons, name=name, far=far)
        return falls(travel.walks)


def falls(walks: Iterable[Walk]) -> Steps:
    return [Fall(walk.figure, walk.dropped // INCH) for walk in walks if walk.dropped >= INCH]


class Fall(Step, frozen=True):
    figure: FigureId
    inches: int

    def run(self, play: Play) -> Steps:
        state = play.state
        dice = attack(None, kit(state, self.figure), dice=self.inches, raining=marks.RAIN.is_on(state))
        rolled = play.roll(dice.mechanic, self.figure)
        shocked = rolled.totals.get("shock", 0) > 0
        play.tell(
            "{name} fell {inches} in: {wounds:wound}{shock}.",
            side_of(state, self.figure),
            dice=rolled.handfuls,
            reasons=(FALLS.reason("a die an inch"), *dice.reasons),
            name=state.figures[self.figure].name,
            inches=self.inches,
            wounds=rolled.result,
            shock=", and Shocked" if shocked else "",
        )
        if shocked:  # with no attacker to fall back from, it stays where it landed
            marks.SHOCKED.set(state, self.figure)
        wound(play, self.figure, rolled.result)
        return ()
