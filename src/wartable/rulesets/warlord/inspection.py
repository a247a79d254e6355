"""What a player is told about a figure: its reach, its targets, what it sees, and why a choice is not offered."""

from collections.abc import Iterator
from typing import Any

from wartable.engine.inspection import Barred, Inspector, Prospect, Reach, Sighting
from wartable.engine.prompts import Choose, Refusal
from wartable.engine.records import FigureId
from wartable.engine.state import State
from wartable.geometry.lengths import FAR
from wartable.rulesets.warlord import contact, marks, shooting, strokes, terrain
from wartable.rulesets.warlord.movement import move_order
from wartable.rulesets.warlord.pace import pace_of
from wartable.rulesets.warlord.rules import core
from wartable.rulesets.warlord.spells import areas, casting
from wartable.rulesets.warlord.strokes import Stroke
from wartable.rulesets.warlord.templates import CONE_LENGTH
from wartable.rulesets.warlord.units import is_routed, kit
from wartable.table import table_of
from wartable.toolkit.refusals import enemies_of, too_far, unoffered


class WarlordInspector(Inspector):
    def reaches(self, state: State, unit: FigureId) -> Iterator[Reach]:
        own = kit(state, unit)
        pace = pace_of(state, unit)
        yield Reach("Fly" if state.figures[unit].aloft else "Move", pace.move, "move")
        if pace.bonus:
            yield Reach("Charge", pace.charge, "move")
        if reach := shooting.shot_range(own):
            yield Reach("Missiles", reach, "range")
        if reach := shooting.lightning_range(own):
            yield Reach("Lightning", reach, "range")
        if shooting.breaths_of(own):
            yield Reach("Breath", CONE_LENGTH, "range")

    def prospects(self, state: State, unit: FigureId) -> Iterator[Prospect]:
        if is_routed(state, unit):
            return
        marks.HALVES_MOVED.clear(state, unit)
        for foe in contact.contacts(state, unit):
            if contact.faces(state, unit, foe) or kit(state, unit).is_creature:
                yield Prospect("Fight", foe, strokes.melee_forecasts(state, unit, foe))
        yield from _charges(state, unit)
        for foe in shooting.shots(state, unit):
            yield Prospect("Shoot", foe, Stroke(unit, foe, "shot").odds(state))
        for foe in shooting.targets(state, unit, shooting.lightning_range(kit(state, unit))):
            yield Prospect("Lightning at", foe, Stroke(unit, foe, "lightning").odds(state))

    def sighting(self, state: State, unit: FigureId, target: FigureId) -> Sighting:
        reasons = []
        if terrain.in_cover(state, target, unit):
            reasons.append(core.COVER.reason())
        if not contact.faces(state, unit, target):
            reasons.append(core.FACING.reason("it is behind"))
        return Sighting((unit,) if target in terrain.seen_by(state, unit, [target], FAR) else (), tuple(reasons))

    def barred(self, state: State, prompt: Choose[Any]) -> Iterator[Barred]:
        if prompt.unit is None:
            return
        if prompt.topic == "target":
            for enemy in unoffered(prompt, enemies_of(state, prompt.unit)):
                yield Barred(enemy.name, _why_not(state, prompt.unit, enemy.id))
        if isinstance(prompt, casting.MagicOffer):
            for spell in casting.known_spells(state, prompt.unit):
                if why := casting.why_not(state, prompt.unit, spell, prompt.timing):
                    yield Barred(spell.written, Refusal(f"It {why}.", spell.name))


def _charges(state: State, figure: FigureId) -> Iterator[Prospect]:
    table = table_of(state)
    order = move_order(state, [figure])
    for enemy in enemies_of(state, figure):
        if enemy.id in contact.contacts(state, figure):
            continue
        in_reach = table.within(figure, enemy.id, pace_of(state, figure).charge)
        if in_reach and (approach := table.approach(order, enemy.id)):
            odds = [each for each in approach.odds if enemy.name in (each.attacker, each.target)]
            yield Prospect("Charge" if approach.walk.charged else "Close with", enemy.id, odds)


def _why_not(state: State, shooter: FigureId, enemy: FigureId) -> Refusal:
    reach = shooting.range_now(state, shooter)
    if refusal := too_far(state, shooter, enemy, reach, core.MISSILES.name):
        return refusal
    if not contact.faces(state, shooter, enemy):
        return Refusal("It is behind the shooter.", core.FACING.name)
    if contact.contacts(state, enemy):
        return Refusal("It is in a melee.", core.MISSILES.name)
    if enemy in terrain.seen_by(state, shooter, [enemy], reach, missile=True):
        return Refusal("A shot to or from the air does not carry so far.", core.MISSILES.name)
    if enemy in terrain.seen_by(state, shooter, [enemy], reach):
        return Refusal("A storm stops the shot.", areas.EVOKE_STORMS.name)
    return Refusal("It is out of sight.", core.MISSILES.name)
