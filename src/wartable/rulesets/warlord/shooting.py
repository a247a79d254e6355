"""The missile phase: shots, lightning and breath, all declared before any is rolled."""

from functools import lru_cache, partial
from typing import NamedTuple

from wartable.engine.odds import Forecast
from wartable.engine.play import Play
from wartable.engine.prompts import Choice
from wartable.engine.records import FigureId
from wartable.engine.rules import Reason, Rule
from wartable.engine.sides import SIDES
from wartable.engine.state import State
from wartable.engine.steps import Step, Steps
from wartable.geometry.lengths import TOLERANCE, Length, inches, within
from wartable.rulesets.warlord import casualties, morale, terrain
from wartable.rulesets.warlord import vocabulary as v
from wartable.rulesets.warlord.casualties import Stroke
from wartable.rulesets.warlord.measured.templates import CONE_LENGTH, Cone
from wartable.rulesets.warlord.offers import NOT_NOW, Offer
from wartable.rulesets.warlord.profiles import EQUIPMENT
from wartable.rulesets.warlord.rules.core import MISSILES
from wartable.rulesets.warlord.units import Kit, can_act, kit, worth
from wartable.toolkit.singles import side_of
from wartable.toolkit.volleys import declare_shots

LIGHTNING_RANGE = inches(14)
BREATH_PENALTY = 2


class Breath(NamedTuple):
    creature: FigureId
    rule: Rule
    kills: bool

    def cone(self, state: State) -> Cone:
        title = f"{state.figures[self.creature].name}: aim the breath"
        return Cone(
            state=state,
            side=side_of(state, self.creature),
            topic="breath",
            title=title,
            unit=self.creature,
            kills=self.kills,
        )


def shot_range(shooter: Kit, halves_moved: int) -> Length:
    """0 if it cannot shoot. A Missile Value with no weapon named is a thrown one."""
    able = shooter.profile.missile and halves_moved <= shooter.ask(v.SHOOTS_AFTER_HALVES, 2).value
    return inches(shooter.ask(v.MISSILE_RANGE, EQUIPMENT.ranges["Thrown"]).value) if able else 0


def moved_too_far(shooter: Kit) -> Reason:
    """Why its weapon cannot be used after the move that it made."""
    allowed, reasons = shooter.ask(v.SHOOTS_AFTER_HALVES, 2)
    why = {0: "needs to stand still", 1: "needs half a move or less"}.get(allowed, "cannot follow a charge")
    return Reason(reasons[0].rule, reasons[0].label, why, applied=False) if reasons else MISSILES.unmet(why)


def targets(state: State, shooter: FigureId, reach: Length) -> list[FigureId]:
    if not reach or terrain.contacts(state, shooter):
        return []
    gaps, aloft = state.gaps(shooter), state.figures[shooter].aloft
    foes = [
        foe
        for foe in terrain.enemies(state, shooter)
        if gaps[foe]
        <= (min(reach, inches(state.ruleset.numbers.flying_bow_range)) if aloft or state.figures[foe].aloft else reach)
        + TOLERANCE
        and terrain.faces(state, shooter, foe)
        and not terrain.contacts(state, foe)
    ]
    return terrain.seen_by(state, shooter, foes, reach, missile=True)


def shots(state: State, shooter: FigureId) -> list[FigureId]:
    return targets(state, shooter, shot_range(kit(state, shooter), state.units[shooter].marks.get("halves_moved", 0)))


def _odds(state: State, stroke: Stroke) -> list[Forecast]:
    return [casualties.forecast(state, [stroke])]


@lru_cache(maxsize=1024)
def _breaths(own: Kit) -> list[tuple[Rule, bool]]:
    """Each of its breath weapons, and whether it kills."""
    found = []
    for rule in own.rules.ratings:
        hooks = [effect.hook for effect in rule.effects]
        if v.BREATH_KILLS in hooks or v.BREATH_FRIGHTENS in hooks:
            found.append((rule, v.BREATH_KILLS in hooks))
    return found


def _promises(state: State, power: Stroke | Breath) -> bool:
    """A bot thinks of breathing only with an enemy close in front."""
    if isinstance(power, Stroke):
        return True
    creature = power.creature
    near = [foe for foe in terrain.enemies(state, creature) if state.gaps(creature)[foe] < CONE_LENGTH]
    ahead = [foe for foe in near if terrain.faces(state, creature, foe) and terrain.on_one_level(state, creature, foe)]
    return bool(ahead and terrain.unwalled(state, creature, ahead))


def _choose_power(play: Play, creature: FigureId) -> Stroke | Breath | None:
    state = play.state
    name = state.figures[creature].name
    side = side_of(state, creature)
    if "began_engaged" in state.units[creature].marks:
        why = "needs to begin the turn out of contact"
        if stifled := tuple(rule.unmet(why) for rule, kills in _breaths(kit(state, creature)) if not kills):
            play.tell("{name} was too hard pressed for fire or ice.", side, reasons=stifled, name=name)
    powers = _powers(state, creature)
    if not powers:
        return None
    offer = Offer(
        side=side,
        topic="power",
        title=f"{name}: use a power?",
        hint="A breath does not pass between the air and the ground." if _breaths(kit(state, creature)) else "",
        unit=creature,
        choices=[*powers, NOT_NOW],
        promises=partial(_promises, state),
    )
    power: Stroke | Breath | None = play.choose(offer)
    return power


def _tell_who_moved_too_far(play: Play, figures: list[FigureId]) -> None:
    """Of those with an enemy in range."""
    state = play.state
    hurried = []
    for figure in figures:
        reach = shot_range(kit(state, figure), 0)
        if not reach or shot_range(kit(state, figure), state.units[figure].marks.get("halves_moved", 0)):
            continue
        in_range = any(within(state.gaps(figure)[foe], reach) for foe in terrain.enemies(state, figure))
        if in_range and not terrain.contacts(state, figure):
            hurried.append(figure)
    for side in SIDES:
        if own := [figure for figure in hurried if side_of(state, figure) == side]:
            reasons = tuple(dict.fromkeys(moved_too_far(kit(state, figure)) for figure in own))
            play.tell("{count:figure} had moved too far to shoot.", side, reasons=reasons, count=len(own))


def _powers(state: State, creature: FigureId) -> list[Choice[Stroke | Breath]]:
    """C27: one of them a turn, in place of a shot."""
    own = kit(state, creature)
    marks = state.units[creature].marks
    if "used_power" in marks:
        return []
    choices: list[Choice[Stroke | Breath]] = [
        Choice(f"breathe-{rule.name}", rule.name, Breath(creature, rule, kills), rule.whole_text)
        for rule, kills in _breaths(own)
        if kills or "began_engaged" not in marks
    ]
    for foe in targets(state, creature, LIGHTNING_RANGE * own.has(v.LIGHTNING)):
        bolt = Stroke(creature, foe, "lightning")
        choices.append(
            Choice(
                f"lightning-{foe}",
                f"Lightning at {state.figures[foe].name}",
                bolt,
                unit=foe,
                odds=partial(_odds, state, bolt),
            )
        )
    return choices


class Missiles(Step, frozen=True):
    def run(self, play: Play) -> Steps:
        state = play.state
        able = [figure for figure in terrain.everyone(state) if can_act(state, figure)]
        strokes: list[Stroke] = []
        breaths: list[tuple[Breath, list[FigureId]]] = []
        for creature in able:
            power = _choose_power(play, creature)
            if isinstance(power, Breath):
                cone = power.cone(state)
                breaths.append((power, list(cone.caught(play.ask(cone)))))
            elif power:
                strokes.append(power)
        busy = [stroke.attacker for stroke in strokes] + [breath.creature for breath, _ in breaths]
        seen = {shooter: shots(state, shooter) for shooter in able if shooter not in busy}
        _tell_who_moved_too_far(play, list(seen))
        for shooter, target in declare_shots(
            play, seen, worth, lambda now, one, another: _odds(now, Stroke(one, another, "shot"))
        ):
            strokes.append(Stroke(shooter, target, "shot", kit(state, shooter).ask(v.MISSILE_RANGE).reasons))
        for breath, caught in breaths:
            name, side = state.figures[breath.creature].name, side_of(state, breath.creature)
            play.tell(
                "{name} breathed on {count:figure}.",
                side,
                reasons=(breath.rule.reason(),),
                name=name,
                count=len(caught),
            )
            strokes += [Stroke(breath.creature, figure, "gas") for figure in caught if breath.kills]
        casualties.resolve(play, strokes)
        for breath, caught in (pair for pair in breaths if not pair[0].kills):
            morale.check_or_rout(play, caught, (breath.rule.reason("-2 to morale"),), BREATH_PENALTY)
        casualties.release_minds(play)
        return ()
