"""The tactician's moves: each figure seeks the fight that the odds favour, and wizards and shooters keep away."""

import math
from dataclasses import dataclass

from wartable.bots.errands import Errand, errands, importance, is_a_race, need_of, rounds_to_spare
from wartable.engine.answers import Advice, Chosen, Moved
from wartable.engine.records import FigureId
from wartable.engine.sides import Side, other
from wartable.engine.state import State
from wartable.engine.words import counted
from wartable.geometry.lengths import INCH, Length, inches
from wartable.geometry.shapes import Point, discs_at, distance, nearest_on, toward
from wartable.rulesets.warlord import carrying, contact, marks, shooting, terrain, thralls
from wartable.rulesets.warlord import vocabulary as v
from wartable.rulesets.warlord.battering import HITS_TO_BREAK, structures
from wartable.rulesets.warlord.measured.moves import WarbandMove
from wartable.rulesets.warlord.measured.walking import Walker
from wartable.rulesets.warlord.spells.spell import RANGE
from wartable.rulesets.warlord.tactics import evaluation, magic
from wartable.rulesets.warlord.tactics.appraisal import would_rather_shoot
from wartable.rulesets.warlord.tactics.magic import IN_GOOD_TIME, WORTH_GOING
from wartable.rulesets.warlord.units import Kit, is_routed, kit
from wartable.table.measured.ground import pieces
from wartable.toolkit.singles import enemy_figures, standing

WIZARDS_DISTANCE = inches(15)
LONG_RANGE = inches(8)
"""A figure that can fight from farther off than this keeps its distance."""
CROWD = 3
"""About as many as can get at one enemy."""
PRECIOUS = 2
"""A figure whose life the mission makes so many times as important keeps away, and its friends guard it."""
DELAY = 0.7
"""What is left of an errand's appeal for each move that it takes to get there."""


@dataclass
class Prey:
    """An enemy, as a move is planned. Its `hunters` are touching it, or have been sent after it."""

    figure: FigureId
    kit: Kit
    routed: bool
    aloft: bool
    hunters: int
    wanted: bool
    """Whether the mission puts a price on its head."""
    menace: float
    """What it could do to the mission by reaching a precious figure of ours."""


def _prey(state: State, side: Side) -> list[Prey]:
    precious = [figure for figure in standing(state, side) if importance(state, side, figure) > PRECIOUS]

    def prey(foe: FigureId) -> Prey:
        near = (figure for figure in precious if state.gaps(figure)[foe] < WIZARDS_DISTANCE)
        menace = max((evaluation.bounty(state, foe, figure) for figure in near), default=0)
        hunters = len(contact.contacts(state, foe))
        wanted = importance(state, side, foe) > 1
        return Prey(foe, kit(state, foe), is_routed(state, foe), state.figures[foe].aloft, hunters, wanted, menace / 2)

    return [prey(foe) for foe in standing(state, other(side)) if not thralls.is_friend(state, side, foe)]


def _quarry(state: State, walker: Walker, prey: list[Prey]) -> Prey:
    gaps = state.gaps(walker.figure)
    strikes = state.setup.options["hero-strikes"]
    stride = walker.longest

    def promise(foe: Prey) -> float:
        gain = evaluation.exchange(walker.kit, foe.kit, strikes, routed=foe.routed)
        if foe.hunters:  # it has others to strike at
            gain += 3
        if foe.hunters >= CROWD:
            gain -= 20
        moves = gaps[foe.figure] / stride
        for_the_mission = foe.menace / (1 + foe.hunters)
        if foe.wanted:
            for_the_mission += evaluation.bounty(state, walker.figure, foe.figure)
        return gain - 6 * moves + for_the_mission * math.pow(DELAY, 2 * moves)

    reachable = prey if walker.kit.has(v.FLIES) else [foe for foe in prey if not foe.aloft]
    return max(reachable or prey, key=promise)


def _errand(state: State, walker: Walker) -> Errand | None:
    """The errand that needs this figure most, of those that cannot wait. Hunts are left to `_quarry`."""
    figure = walker.figure
    is_shut_out = walker.kit.gait != "foot" and pieces(state, ("indoors",)).any()
    needs = {
        errand: need_of(state, figure, errand) * DELAY ** (errand.gap(walker.start) / max(INCH, walker.longest))
        for errand in errands(state, figure)
        if errand.task not in ("hunt", "escort") and not (errand.task == "hold" and is_shut_out)
        if rounds_to_spare(state, errand, walker.start, walker.reach) <= IN_GOOD_TIME
    }
    best = max(needs, key=needs.__getitem__, default=None)
    return best if best and need_of(state, figure, best) > WORTH_GOING else None


def _has_a_fight_at(state: State, walker: Walker, errand: Errand, prey: list[Prey]) -> bool:
    """Whether enemies in its reach stand on the ground that it wants."""
    near = (state.figures[foe.figure].at for foe in prey if state.gaps(walker.figure)[foe.figure] < walker.longest)
    return errand.task == "hold" and any(errand.gap(at) < 2 * INCH for at in near)


def _is_a_shooter(state: State, walker: Walker) -> bool:
    return would_rather_shoot(walker.kit, state.setup.options["hero-strikes"])


def _stands_to_shoot(state: State, walker: Walker) -> bool:
    return _is_a_shooter(state, walker) and shooting.has_a_shot(state, walker.figure)


def _shooting_distance(state: State, walker: Walker) -> Length:
    """How far a shooter keeps from the enemy: well within its range, or 0 if it would rather fight."""
    if not _is_a_shooter(state, walker):
        return 0
    reach = shooting.shot_range(walker.kit, 0)
    if walker.aloft:
        reach = min(reach, inches(walker.kit.game.flying_bow_range))
    return reach - 2 * INCH


def _within_a_spell(state: State, walker: Walker) -> Point | None:
    """A step toward what a wizard has a spell for, if that is safe."""
    lure = magic.lure(state, walker.figure)
    if lure is None:
        return None
    advance = distance(walker.start, lure) - (RANGE - INCH)
    spot = toward(walker.start, lure, min(max(advance, 0), walker.reach))
    return spot if magic.is_out_of_harm(state, walker.figure, spot) else None


def _goal(state: State, walker: Walker, prey: list[Prey], errand: Errand | None) -> Point | None:
    figure = walker.figure
    own = walker.kit
    if contact.contacts(state, figure):
        return None
    if errand and errand.task == "bring":
        return errand.at
    if _stands_to_shoot(state, walker) and not (errand and errand.gap(walker.start) and is_a_race(errand)):
        return None
    if errand and not _has_a_fight_at(state, walker, errand, prey):
        return errand.at
    if not prey:
        return None
    is_precious = importance(state, state.units[figure].controller, figure) > PRECIOUS
    keeps_away = is_precious or own.profile.spells
    if own.profile.spells and not (is_precious or own.is_creature) and (spot := _within_a_spell(state, walker)):
        return spot
    reach = WIZARDS_DISTANCE if keeps_away else _shooting_distance(state, walker)
    if reach > LONG_RANGE and not own.is_creature:
        nearest = state.figures[min((foe.figure for foe in prey), key=state.gaps(figure).__getitem__)]
        gap = distance(walker.start, nearest.at)
        advance = gap - reach if keeps_away or gap > reach else walker.reach / 2
        return toward(walker.start, nearest.at, advance)
    quarry = _quarry(state, walker, prey)
    if own.gait != "foot" and terrain.stands_in(state, quarry.figure, "indoors"):
        return _at_the_walls(state, walker)
    quarry.hunters += 1
    return state.figures[quarry.figure].at


def _at_the_walls(state: State, walker: Walker) -> Point | None:
    """A creature batters its way to those who hide indoors."""
    walls = [nearest_on(p.outline, walker.start) for p in state.ground.pieces if set(HITS_TO_BREAK) & set(p.traits)]
    if not walls or not walker.kit.is_creature or structures(state, walker.figure):
        return None
    return toward(min(walls, key=lambda wall: distance(wall, walker.start)), walker.start, walker.radius + INCH // 4)


def _porters(state: State, prompt: WarbandMove) -> dict[FigureId, Point]:
    """The two cheapest near a senseless figure of some worth carry it home, unless they are fighting."""
    goals: dict[FigureId, Point] = {}
    for place, body in carrying.bodies(state).items():
        marker = state.affairs.markers[place]
        free = [figure for figure, walker in prompt.walkers.items() if figure not in goals and not walker.aloft]
        pair = _fit_to_carry(state, free, body, marker.at)[:2]
        if len(pair) < 2:
            continue
        x, y = marker.at
        if len(carrying.bearers(state, marker, pair)) < 2:
            goals[pair[0]] = (x - INCH // 2, y)
            goals[pair[1]] = (x + INCH // 2, y)
            continue
        home = (x, state.affairs.zones[prompt.side].centre[1])
        stride = 0.9 * min(prompt.walkers[figure].reach for figure in pair)
        next_x, next_y = toward(marker.at, home, stride)
        for figure in pair:
            own_x, own_y = state.figures[figure].at
            goals[figure] = (own_x + next_x - x, own_y + next_y - y)
    return goals


def _fit_to_carry(state: State, figures: list[FigureId], body: FigureId, at: Point) -> list[FigureId]:
    """The figures that are near a body, idle and much cheaper than it, nearest first."""
    away = {figure: distance(state.figures[figure].at, at) for figure in figures}
    idle = [figure for figure in figures if away[figure] < inches(7) and not contact.contacts(state, figure)]
    cheap = [figure for figure in idle if 2.5 * evaluation.value(state, figure) < evaluation.value(state, body)]
    return sorted(cheap, key=away.__getitem__)


def _hemmed_in(state: State, prompt: WarbandMove, answer: Moved) -> dict[FigureId, Point]:
    """A flyer that is close to the enemy, and found no room to land, draws off for another dive."""
    goals = {}
    for walker, path in zip(prompt.walkers.values(), answer.paths, strict=True):
        figure = walker.figure
        if not walker.aloft or walker.met(path) or contact.contacts(state, figure) or _stands_to_shoot(state, walker):
            continue
        if close := [foe for foe in enemy_figures(state, figure) if state.gaps(figure)[foe] < 2 * INCH]:
            goals[figure] = toward(walker.start, state.figures[close[0]].at, -walker.reach)
    return goals


def _flight(state: State, walker: Walker, goal: Point | None, errand: Errand | None) -> tuple[Chosen, str] | None:
    """Whether a flyer would take off or plan to land before the move, and why."""
    figure = walker.figure
    if contact.contacts(state, figure):
        return None
    far = distance(walker.start, goal) if goal else 0
    keeps_away = not errand and (walker.kit.profile.spells or _shooting_distance(state, walker) > LONG_RANGE)
    if walker.aloft:
        could_walk_in = walker.kit.gait == "foot" and far <= walker.reach and not marks.LANDING.is_on(state, figure)
        if goal and could_walk_in and not keeps_away and _is_indoors(state, goal):
            return Chosen(f"land-{figure}"), "It must go in on foot."
        return None
    take_off = Chosen(f"take-off-{figure}")
    if far > walker.longest:
        return take_off, "It is too far to walk."
    # One that stands to shoot would lose this turn's shot.
    if keeps_away and (goal or not magic.is_out_of_harm(state, figure, walker.start)):
        return take_off, "Nobody on the ground can strike it in the air."
    return None


def _is_indoors(state: State, at: Point) -> bool:
    return bool((state.ground.footing(discs_at([at], [INCH // 100]))[0] > 0) @ pieces(state, ("indoors",)))


def move(state: State, prompt: WarbandMove) -> Advice:
    prey = _prey(state, prompt.side)
    goals = _porters(state, prompt)
    aims = {}
    for figure, walker in prompt.walkers.items():
        errand = _errand(state, walker)
        if figure in goals:
            continue
        if goal := _goal(state, walker, prey, errand):
            goals[figure] = goal
            if errand and goal == errand.at:
                aims[figure] = errand.aim
        flight = _flight(state, walker, goal, errand) if walker.kit.has(v.FLIES) else None
        if flight and prompt.aside(flight[0]):
            return Advice(*flight)
    answer = prompt.adjust(prompt.stay, goals)
    if retreats := _hemmed_in(state, prompt, answer):
        answer = prompt.adjust(answer, retreats)
    charges = sum(walker.is_charge(path) for walker, path in prompt.movers(answer))
    reasons = [f"Charging with {counted(charges, 'figure')}, where the odds are best."] if charges else []
    reasons += [f"Moving {aims[walker.figure]}." for walker, _ in prompt.movers(answer) if walker.figure in aims][:1]
    return Advice(prompt.on_guard(answer), " ".join(reasons))
