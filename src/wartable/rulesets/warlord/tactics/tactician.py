"""The tactician: each figure seeks the fight that exact odds favour, and wizards and shooters keep their distance."""

from dataclasses import dataclass

from wartable.bots.choosing import choose_best
from wartable.engine.answers import Advice, Chosen, Moved
from wartable.engine.events import counted
from wartable.engine.prompts import Choose, Place
from wartable.engine.records import FigureId
from wartable.engine.ruleset import Tactic
from wartable.engine.sides import Side, other
from wartable.engine.state import State
from wartable.geometry.lengths import INCH, inches
from wartable.geometry.shapes import Point, distance, middle, nearest_on, toward
from wartable.rulesets.warlord import (
    carrying,
    contact,
    melee,
    shooting,
    terrain,
    thralls,
)
from wartable.rulesets.warlord import vocabulary as v
from wartable.rulesets.warlord.measured.moves import WarbandMove
from wartable.rulesets.warlord.measured.walking import Walker
from wartable.rulesets.warlord.melee import Battering
from wartable.rulesets.warlord.strokes import Stroke
from wartable.rulesets.warlord.tactics import evaluation, magic
from wartable.rulesets.warlord.turn import last_turn
from wartable.rulesets.warlord.units import Kit, is_routed, kit
from wartable.toolkit.singles import standing

WIZARDS_DISTANCE = inches(15)
CROWD = 3
"""About as many as can get at one enemy."""


@dataclass
class Prey:
    """An enemy, as a move is planned. Its `hunters` are touching it, or have been sent after it."""

    figure: FigureId
    kit: Kit
    routed: bool
    aloft: bool
    hunters: int


def _prey(state: State, side: Side) -> list[Prey]:
    return [
        Prey(foe, kit(state, foe), is_routed(state, foe), state.figures[foe].aloft, len(contact.contacts(state, foe)))
        for foe in standing(state, other(side))
        if not thralls.is_friend(state, side, foe)
    ]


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
        return gain - 6 * gaps[foe.figure] / stride

    reachable = prey if walker.kit.has(v.FLIES) else [foe for foe in prey if not foe.aloft]
    return max(reachable or prey, key=promise)


def _prizes(state: State) -> list[Point]:
    return [marker.at for marker in state.affairs.markers if marker.kind == "prize"]


def _goal(state: State, walker: Walker, prey: list[Prey]) -> Point | None:
    figure = walker.figure
    own = walker.kit
    if not prey or contact.contacts(state, figure) or shooting.has_a_shot(state, figure):
        return None
    if (prizes := _prizes(state)) and own.gait == "foot" and state.affairs.turn > last_turn(state) - 4:
        return prizes[0]
    reach = WIZARDS_DISTANCE if own.profile.spells else shooting.shot_range(own, 0) - 2 * INCH
    if reach > inches(8) and not own.is_creature:
        nearest = state.figures[min((foe.figure for foe in prey), key=state.gaps(figure).__getitem__)]
        gap = distance(walker.start, nearest.at)
        advance = gap - reach if own.profile.spells or gap > reach else walker.reach / 2
        return toward(walker.start, nearest.at, advance)
    quarry = _quarry(state, walker, prey)
    if own.gait != "foot" and terrain.stands_in(state, quarry.figure, "indoors"):
        return _at_the_walls(state, walker)
    quarry.hunters += 1
    return state.figures[quarry.figure].at


def _at_the_walls(state: State, walker: Walker) -> Point | None:
    """A creature batters its way to those who hide indoors."""
    walls = [
        nearest_on(p.outline, walker.start) for p in state.ground.pieces if set(melee.HITS_TO_BREAK) & set(p.traits)
    ]
    if not walls or not walker.kit.is_creature or melee.structures(state, walker.figure):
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
    """Nearest first."""
    away = {figure: distance(state.figures[figure].at, at) for figure in figures}
    idle = [figure for figure in figures if away[figure] < inches(7) and not contact.contacts(state, figure)]
    cheap = [figure for figure in idle if 2.5 * evaluation.value(state, figure) < evaluation.value(state, body)]
    return sorted(cheap, key=away.__getitem__)


def _hemmed_in(state: State, prompt: WarbandMove, answer: Moved) -> dict[FigureId, Point]:
    """A flyer that is close to the enemy, and found no room to land, draws off for another dive."""
    goals = {}
    for walker, path in zip(prompt.walkers.values(), answer.paths, strict=True):
        figure = walker.figure
        if (
            not walker.aloft
            or walker.met(path)
            or contact.contacts(state, figure)
            or shooting.has_a_shot(state, figure)
        ):
            continue
        if close := [foe for foe in contact.enemies(state, figure) if state.gaps(figure)[foe] < 2 * INCH]:
            goals[figure] = toward(walker.start, state.figures[close[0]].at, -walker.reach)
    return goals


def _move(state: State, prompt: WarbandMove) -> Advice:
    prey = _prey(state, prompt.side)
    goals = _porters(state, prompt)
    for figure, walker in prompt.walkers.items():
        if figure not in goals and (goal := _goal(state, walker, prey)):
            goals[figure] = goal
            if prompt.aside(Chosen(f"take-off-{figure}")) and distance(walker.start, goal) > walker.longest:
                return Advice(Chosen(f"take-off-{figure}"), "It is too far to walk.")
    answer = prompt.adjust(prompt.stay, goals)
    if retreats := _hemmed_in(state, prompt, answer):
        answer = prompt.adjust(answer, retreats)
    still = [walker for walker, path in zip(prompt.walkers.values(), answer.paths, strict=True) if not path]
    free = [walker for walker in still if not prompt.is_held(walker.figure)]
    facings = answer.facings | {walker.figure: prompt.natural_facing(walker, ()) for walker in free}
    charges = sum(walker.is_charge(path) for walker, path in prompt.movers(answer))
    reasons = [f"Charging with {counted(charges, 'figure')}, where the odds are best."] if charges else []
    prizes = _prizes(state)
    if any(goals.get(walker.figure) in prizes for walker, _ in prompt.movers(answer)):
        reasons.append("Making for the prize before time runs out.")
    return Advice(Moved(answer.paths, facings), " ".join(reasons))


def _strike(state: State, prompt: Choose[Stroke | Battering | None]) -> Advice:
    sheltering = any(terrain.stands_in(state, foe, "indoors") for foe in standing(state, other(prompt.side)))

    def gain(use: Stroke | Battering | None) -> float:
        if use is None:
            return 0
        if isinstance(use, Battering):
            return 0.1 if sheltering else -1
        return evaluation.sign(state, prompt.side, use.target) * evaluation.stroke(state, use)

    return choose_best(prompt, gain)


def _deploy(state: State, prompt: Place) -> Advice | None:
    """Close together at the front, so that a leader's command covers them."""
    x, y = prompt.zone.nearest(state.setup.scenario.table.centre, inches(1.5))
    groups = len({state.figures[figure].profile for figure in standing(state, prompt.side)})
    offset = inches(3.5) * ((groups + 1) // 2)
    answer = prompt.plan((x - offset if groups % 2 else x + offset, y))
    return Advice(answer) if answer else None


def _teleport(state: State, prompt: Place) -> Advice:
    foes = [state.figures[foe].at for foe in standing(state, other(prompt.side))] or [prompt.zone.centre]

    def miss(points: tuple[Point, ...]) -> float:
        return abs(min(distance(middle(points), foe) for foe in foes) - WIZARDS_DISTANCE)

    return Advice(
        min(prompt.candidates(), key=lambda answer: miss(answer.points)),
        "Out of harm's way, but within a spell's range.",
    )


TACTICIAN: dict[str, Tactic] = {
    "deploy": _deploy,
    "move": _move,
    "strike": _strike,
    "teleport": _teleport,
    "volley": lambda _state, _prompt: Advice(Chosen("always-strongest")),
    "spell": magic.spell,
    "area": magic.aim_area,
    "rival": magic.rival,
    "mind": magic.mind,
    "power": magic.power,
    "breath": magic.aim_breath,
}
