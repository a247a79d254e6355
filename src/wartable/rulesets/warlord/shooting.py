"""The missile phase: shots, lightning and breath, all declared before any is rolled."""

from collections.abc import Iterator
from functools import lru_cache, partial
from typing import NamedTuple

from wartable.engine.odds import Forecast
from wartable.engine.play import Play
from wartable.engine.prompts import Choice
from wartable.engine.records import FigureId
from wartable.engine.rules import Hook, Reason, Rule
from wartable.engine.sides import SIDES
from wartable.engine.state import State
from wartable.engine.steps import Step, Steps
from wartable.geometry.lengths import Length, inches
from wartable.rulesets.warlord import contact, marks, morale, strokes, terrain, thralls
from wartable.rulesets.warlord import vocabulary as v
from wartable.rulesets.warlord.measured.templates import draw_cone
from wartable.rulesets.warlord.offers import NOT_NOW, Offer
from wartable.rulesets.warlord.pace import A_WHOLE_MOVE, HALF_A_MOVE
from wartable.rulesets.warlord.profiles import EQUIPMENT
from wartable.rulesets.warlord.rules.core import MISSILES
from wartable.rulesets.warlord.strokes import Stroke
from wartable.rulesets.warlord.templates import CONE_IN_WORDS, CONE_LENGTH, ConeOrder
from wartable.rulesets.warlord.units import Kit, can_act, kit, worth
from wartable.table import table_of
from wartable.toolkit.reasons import not_applied
from wartable.toolkit.singles import enemy_figures, side_of
from wartable.toolkit.volleys import declare_shots

LIGHTNING_RANGE = inches(14)
BREATH_PENALTY = 2


class Breath(NamedTuple):
    creature: FigureId
    rule: Rule
    kills: bool

    def order(self, state: State) -> ConeOrder:
        effect = "must save or fall" if self.kills else f"checks morale at -{BREATH_PENALTY}"
        return ConeOrder(
            side=side_of(state, self.creature),
            topic="breath",
            title=f"{state.figures[self.creature].name}: aim the breath",
            hint=f"Everyone in the cone {effect}, friends too.",
            told=f"Lay the cone from the front of {state.figures[self.creature].name}: {CONE_IN_WORDS}",
            creature=self.creature,
            kills=self.kills,
            drawn_as=draw_cone,
        )


class Missiles(Step, frozen=True):
    def run(self, play: Play) -> Steps:
        state = play.state
        declared: list[Stroke] = []
        breaths: dict[Breath, list[FigureId]] = {}
        shooters = []
        for figure in [each for each in contact.everyone(state) if can_act(state, each)]:
            power = _choose_power(play, figure)
            if isinstance(power, Breath):
                breaths[power] = table_of(state).lay(play, power.order(state)).under
            elif power:
                declared.append(power)
            elif kit(state, figure).profile.missile:
                shooters.append(figure)
        _tell_who_moved_too_far(play, shooters)
        seen = {shooter: shots(state, shooter) for shooter in shooters}
        for shooter, target in declare_shots(play, seen, worth, _odds_of_a_shot):
            declared.append(Stroke(shooter, target, "shot", kit(state, shooter).ask(v.MISSILE_RANGE).reasons))
        for breath, caught in breaths.items():
            _tell_of_breath(play, breath, caught)
            if breath.kills:
                declared += [Stroke(breath.creature, figure, "gas") for figure in caught]
        strokes.resolve(play, declared)
        for breath, caught in breaths.items():
            if not breath.kills:
                morale.check_or_rout(play, caught, (breath.rule.reason("-2 to morale"),), BREATH_PENALTY)
        thralls.release_minds(play)
        return ()


# Shots


@lru_cache(maxsize=4096)
def shot_range(shooter: Kit, halves_moved: int = 0) -> Length:
    """Its range, or 0 if it cannot shoot. A Missile Value with no weapon named is a thrown one."""
    if not shooter.profile.missile or halves_moved > shooter.ask(v.SHOOTS_AFTER_HALVES, A_WHOLE_MOVE).value:
        return 0
    return inches(shooter.ask(v.MISSILE_RANGE, EQUIPMENT.ranges["Thrown"]).value)


def range_now(state: State, shooter: FigureId) -> Length:
    return shot_range(kit(state, shooter), marks.HALVES_MOVED.of(state, shooter))


def moved_too_far(shooter: Kit) -> Reason:
    """Why its weapon cannot be used after the move that it made."""
    allowed, reasons = shooter.ask(v.SHOOTS_AFTER_HALVES, A_WHOLE_MOVE)
    why = {0: "needs to stand still", HALF_A_MOVE: "needs half a move or less"}.get(allowed, "cannot follow a charge")
    return Reason(reasons[0].rule, reasons[0].label, why, applied=False) if reasons else MISSILES.unmet(why)


def targets(state: State, shooter: FigureId, reach: Length) -> Iterator[FigureId]:
    """Whom a figure can shoot at, nearest first. Nobody shoots into or out of contact."""
    if not reach or contact.contacts(state, shooter):
        return
    near = table_of(state).units_within(shooter, enemy_figures(state, shooter), reach)
    free = [foe for foe in near if not contact.contacts(state, foe) and _carries(state, shooter, foe)]
    ahead = [foe for foe in free if contact.faces(state, shooter, foe)]
    if ahead:
        yield from terrain.seen_by(state, shooter, ahead, reach, missile=True)


def _carries(state: State, shooter: FigureId, target: FigureId) -> bool:
    """A shot to or from the air has a limit of its own."""
    if not (state.figures[shooter].aloft or state.figures[target].aloft):
        return True
    return table_of(state).within(shooter, target, inches(state.ruleset.numbers.flying_bow_range))


def shots(state: State, shooter: FigureId) -> list[FigureId]:
    return list(targets(state, shooter, range_now(state, shooter)))


def has_a_shot(state: State, shooter: FigureId) -> bool:
    """Whether a figure can shoot at anyone but a friend whose mind has been taken."""
    seen = targets(state, shooter, range_now(state, shooter))
    return any(not thralls.is_friend(state, side_of(state, shooter), target) for target in seen)


def _odds_of_a_shot(state: State, shooter: FigureId, target: FigureId) -> list[Forecast]:
    return Stroke(shooter, target, "shot").odds(state)


def _tell_who_moved_too_far(play: Play, shooters: list[FigureId]) -> None:
    """Logs the shooters who have an enemy in range, but moved too far to shoot."""
    state = play.state
    hurried = []
    for shooter in shooters:
        reach = shot_range(kit(state, shooter))
        if not reach or range_now(state, shooter) or contact.contacts(state, shooter):
            continue
        if table_of(state).units_within(shooter, enemy_figures(state, shooter), reach):
            hurried.append(shooter)
    for side in SIDES:
        if own := [figure for figure in hurried if side_of(state, figure) == side]:
            reasons = tuple(dict.fromkeys(moved_too_far(kit(state, figure)) for figure in own))
            play.tell("{count:figure} had moved too far to shoot.", side, reasons=reasons, count=len(own))


# Lightning and breath


def lightning_range(creature: Kit) -> Length:
    return LIGHTNING_RANGE if creature.has(v.LIGHTNING) else 0


@lru_cache(maxsize=1024)
def breaths_of(own: Kit) -> list[tuple[Rule, bool]]:
    """Each of its breath weapons, and whether it kills."""
    found = []
    for rule in own.rules.ratings:
        kills, frightens = (_gives(own, rule, hook) for hook in (v.BREATH_KILLS, v.BREATH_FRIGHTENS))
        if kills or frightens:
            found.append((rule, kills))
    return found


def _gives(own: Kit, rule: Rule, breath: Hook) -> bool:
    effects = (each.effect for each in own.rules.acting.get(breath, ()) if each.rule is rule)
    return bool(own.breath(breath)) and any(
        all(each.test(v.BREATHING) for each in effect.conditions) for effect in effects
    )


def _choose_power(play: Play, creature: FigureId) -> Stroke | Breath | None:
    state = play.state
    own = kit(state, creature)
    breaths = breaths_of(own)
    if not breaths and not own.has(v.LIGHTNING):
        return None
    name = state.figures[creature].name
    side = side_of(state, creature)
    if marks.BEGAN_ENGAGED.is_on(state, creature):
        why = "needs to begin the turn out of contact"
        if stifled := tuple(rule.unmet(why) for rule, kills in breaths if not kills):
            play.tell("{name} was too hard pressed for fire or ice.", side, reasons=stifled, name=name)
    if own.has(v.LIGHTNING) and contact.contacts(state, creature):
        reasons = not_applied(own.ask(v.LIGHTNING).reasons, "needs to be out of contact")
        play.tell("{name} was too hard pressed for lightning.", side, reasons=reasons, name=name)
    powers = _powers(state, creature)
    if not powers:
        return None
    offer = Offer(
        side=side,
        topic="power",
        title=f"{name}: use a power?",
        hint="A breath does not pass between the air and the ground." if breaths else "",
        unit=creature,
        choices=[*powers, NOT_NOW],
        promises=partial(_promises, state),
    )
    power: Stroke | Breath | None = play.choose(offer)
    return power


def _powers(state: State, creature: FigureId) -> list[Choice[Stroke | Breath]]:
    """C27: a creature uses one of them a turn, in place of a shot."""
    own = kit(state, creature)
    if marks.USED_POWER.is_on(state, creature):
        return []
    choices: list[Choice[Stroke | Breath]] = [
        Choice(f"breathe-{rule.name}", rule.name, Breath(creature, rule, kills), rule.whole_text)
        for rule, kills in breaths_of(own)
        if kills or not marks.BEGAN_ENGAGED.is_on(state, creature)
    ]
    for foe in targets(state, creature, lightning_range(own)):
        bolt = Stroke(creature, foe, "lightning")
        label = f"Lightning at {state.figures[foe].name}"
        note = kit(state, foe).defence_in_words
        choices.append(Choice(f"lightning-{foe}", label, bolt, note, foe, partial(bolt.odds, state)))
    return choices


def _promises(state: State, power: Stroke | Breath) -> bool:
    """A bot thinks of breathing only with an enemy close in front, and never throws lightning at a friend."""
    if isinstance(power, Stroke):
        return not thralls.is_friend(state, side_of(state, power.attacker), power.target)
    creature = power.creature
    table = table_of(state)
    near = [foe for foe in enemy_figures(state, creature) if table.closer_than(creature, foe, CONE_LENGTH)]
    ahead = [foe for foe in near if contact.faces(state, creature, foe) and contact.on_one_level(state, creature, foe)]
    return bool(terrain.unwalled(state, creature, ahead))


def _tell_of_breath(play: Play, breath: Breath, caught: list[FigureId]) -> None:
    record = play.state.units[breath.creature]
    reasons = (breath.rule.reason(),)
    template = "{name} breathed on {count:figure}."
    play.tell(template, record.controller, reasons=reasons, name=record.name, count=len(caught))
