"""The missile phase: shots, lightning and breath, all declared before any is rolled."""

from functools import partial
from typing import NamedTuple

from wartable.engine.odds import Forecast
from wartable.engine.play import Play, Step, Steps
from wartable.engine.prompts import Choice, Choose
from wartable.engine.records import FigureId
from wartable.engine.rules import Rule
from wartable.engine.state import State
from wartable.geometry.lengths import TOLERANCE, Length, inches
from wartable.rulesets.warlord import casualties, morale, terrain
from wartable.rulesets.warlord import vocabulary as v
from wartable.rulesets.warlord.casualties import Stroke
from wartable.rulesets.warlord.figures import Kit, can_act, kit, worth
from wartable.rulesets.warlord.profiles import EQUIPMENT
from wartable.rulesets.warlord.templates import CONE_LENGTH, Cone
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


def _powers(state: State, creature: FigureId) -> list[Choice[Stroke | Breath | None]]:
    """C27: one of them a turn, in place of a shot."""
    own, marks, choices = kit(state, creature), state.units[creature].marks, list[Choice[Stroke | Breath | None]]()
    if "used_power" in marks or not own.is_creature:
        return choices
    near = [
        foe
        for foe in terrain.enemies(state, creature)
        if state.gaps(creature)[foe] < CONE_LENGTH and terrain.faces(state, creature, foe)
    ]
    for rule, _ in own.rules.held if terrain.unwalled(state, creature, near) else ():
        hooks = [effect.hook for effect in rule.effects]
        if v.BREATH_KILLS in hooks or (v.BREATH_FRIGHTENS in hooks and "began_engaged" not in marks):
            choices.append(
                Choice(f"breathe-{rule.name}", rule.name, Breath(creature, rule, v.BREATH_KILLS in hooks), rule.text)
            )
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
            choices, title = (
                [*_powers(state, creature), Choice("none", "Not now", None)],
                f"{state.figures[creature].name}: use a power?",
            )
            power = play.choose(
                Choose(side=side_of(state, creature), topic="power", title=title, unit=creature, choices=choices)
            )
            if isinstance(power, Breath):
                cone = power.cone(state)
                breaths.append((power, list(cone.caught(play.ask(cone)))))
            elif power:
                strokes.append(power)
        busy = [stroke.attacker for stroke in strokes] + [breath.creature for breath, _ in breaths]
        seen = {shooter: shots(state, shooter) for shooter in able if shooter not in busy}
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
