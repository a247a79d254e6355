"""What a player is told about a figure: its reach, its targets, what it sees, and why a target is not offered."""

from collections.abc import Iterator
from typing import Any

from wartable.engine.inspection import Barred, Inspector, Prospect, Reach, Sighting
from wartable.engine.prompts import Choose, Refusal
from wartable.engine.records import FigureId
from wartable.engine.state import State
from wartable.geometry.lengths import FAR, within
from wartable.rulesets.warlord import casualties, shooting, terrain
from wartable.rulesets.warlord import vocabulary as v
from wartable.rulesets.warlord.casualties import Stroke
from wartable.rulesets.warlord.measured.templates import CONE_LENGTH
from wartable.rulesets.warlord.measured.walking import Walker
from wartable.rulesets.warlord.movement import WarbandMove
from wartable.rulesets.warlord.rules import core
from wartable.rulesets.warlord.units import is_routed, kit
from wartable.toolkit.refusals import enemies_of, out_of_reach, unoffered
from wartable.toolkit.singles import side_of


class WarlordInspector(Inspector):
    def reaches(self, state: State, unit: FigureId) -> Iterator[Reach]:
        walker, own = Walker(state, unit), kit(state, unit)
        yield Reach("Fly" if walker.aloft else "Move", walker.reach, "move")
        if walker.bonus:
            yield Reach("Charge", walker.longest, "move")
        if reach := shooting.shot_range(own, 0):
            yield Reach("Missiles", reach, "range")
        if own.has(v.LIGHTNING):
            yield Reach("Lightning", shooting.LIGHTNING_RANGE, "range")
        if own.has(v.BREATH_KILLS) or own.has(v.BREATH_FRIGHTENS):
            yield Reach("Breath", CONE_LENGTH, "range")

    def prospects(self, state: State, unit: FigureId) -> Iterator[Prospect]:
        if is_routed(state, unit):
            return
        state.mark_unit(unit, halves_moved=0)
        for foe in terrain.contacts(state, unit):
            if terrain.faces(state, unit, foe) or kit(state, unit).is_creature:
                yield Prospect("Fight", foe, casualties.melee_forecasts(state, unit, foe))
        yield from _charges(state, unit)
        for foe in shooting.shots(state, unit):
            yield Prospect("Shoot", foe, [casualties.forecast(state, [Stroke(unit, foe, "shot")])])
        for foe in shooting.targets(state, unit, shooting.LIGHTNING_RANGE * kit(state, unit).has(v.LIGHTNING)):
            yield Prospect("Lightning at", foe, [casualties.forecast(state, [Stroke(unit, foe, "lightning")])])

    def sighting(self, state: State, unit: FigureId, target: FigureId) -> Sighting:
        reasons = (
            *[core.COVER.reason()] * terrain.in_cover(state, target, unit),
            *[core.FACING.reason("it is behind")] * (not terrain.faces(state, unit, target)),
        )
        return Sighting((unit,) if terrain.seen_by(state, unit, [target], FAR) else (), reasons)

    def barred(self, state: State, prompt: Choose[Any]) -> Iterator[Barred]:
        if prompt.topic == "target" and (shooter := prompt.unit) is not None:
            for enemy in unoffered(prompt, enemies_of(state, shooter)):
                yield Barred(enemy.name, _why_not(state, shooter, enemy.id))


def _charges(state: State, figure: FigureId) -> Iterator[Prospect]:
    walker = Walker(state, figure)
    move = WarbandMove(
        state=state,
        side=side_of(state, figure),
        topic="",
        title="",
        figures=[figure],
        walkers={figure: walker},
        reach=walker.longest,
        most=1,
    )
    for enemy in enemies_of(state, figure):
        if within(state.gaps(figure)[enemy.id], walker.longest) and enemy.id not in terrain.contacts(state, figure):
            answer = move.adjust(move.stay, {figure: state.figures[enemy.id].at})
            if enemy.id in walker.met(path := answer.paths[0]):
                odds = [each for each in move.forecasts(answer) if enemy.name in (each.attacker, each.target)]
                yield Prospect("Charge" if walker.is_charge(path) else "Close with", enemy.id, odds)


def _why_not(state: State, shooter: FigureId, enemy: FigureId) -> Refusal:
    reach = shooting.shot_range(kit(state, shooter), state.units[shooter].marks.get("halves_moved", 0))
    if too_far := out_of_reach(state.gaps(shooter)[enemy], reach, core.MISSILES.name):
        return too_far
    if not terrain.faces(state, shooter, enemy):
        return Refusal("It is behind the shooter.", core.FACING.name)
    if terrain.contacts(state, enemy):
        return Refusal("It is in a melee.", core.MISSILES.name)
    if terrain.seen_by(state, shooter, [enemy], reach, missile=True):
        return Refusal("A shot to or from the air does not carry so far.", core.MISSILES.name)
    return Refusal("It is out of sight.", core.MISSILES.name)
