"""The tactician: it seeks the duels that exact odds favour, keeps its shooters shooting, and plays the siege."""

import math
from functools import lru_cache
from typing import NamedTuple

from wartable.dice.solver import solve
from wartable.engine.answers import Advice, Chosen
from wartable.engine.prompts import Place
from wartable.engine.records import FigureId
from wartable.engine.ruleset import Tactic
from wartable.engine.sides import Side, other
from wartable.engine.state import State
from wartable.geometry import measure
from wartable.geometry.lengths import INCH
from wartable.geometry.shapes import Point, compass, discs_at, distance, middle, toward
from wartable.rulesets.index_card import missiles, siege, terrain
from wartable.rulesets.index_card.attacks import attack
from wartable.rulesets.index_card.figures import Kit, kit, pace, shots
from wartable.rulesets.index_card.movement import CardMove
from wartable.rulesets.index_card.tactics import drill, routes
from wartable.rulesets.index_card.walking import Walker
from wartable.toolkit.placing import forward
from wartable.toolkit.singles import side_of, standing

PATIENCE = 40
"""After this many turns with nothing settled, it takes fights that it would have refused."""
FAIR = 0.01
"""A duel is even if it gains or loses no more than this many figures a turn."""


class Wish(NamedTuple):
    """Where a figure wants to go, how much, and why."""

    urge: float
    goal: Point
    reason: str


@lru_cache(maxsize=4096)
def _wounds(attacker: Kit, target: Kit) -> float:
    return float(solve(attack(attacker, target).mechanic)[1])


def _worth(state: State, figure: FigureId) -> float:
    """What one wound on a figure costs its side, in figures."""
    loss = 1 + 0.5 * ("leader" in state.units[figure].marks) + 0.1 * shots(state, figure)
    return loss / state.figures[figure].wounds


def _duel(state: State, figure: FigureId, enemy: FigureId) -> float:
    ours, theirs = kit(state, figure), kit(state, enemy)
    return _wounds(ours, theirs) * _worth(state, enemy) - _wounds(theirs, ours) * _worth(state, figure)


def _best_opening(state: State, walker: Walker, enemies: list[FigureId]) -> tuple[float, Point, FigureId] | None:
    """Of the spots beside an enemy that it can get to this move, the one whose duels add up best, and that enemy."""
    gaps, bases = state.gaps(walker.figure), state.bases
    near = [enemy for enemy in enemies if gaps[enemy] < walker.reach + terrain.ENGAGED]
    spots = []
    for enemy in near:
        at, apart = state.figures[enemy].at, state.figures[enemy].radius + walker.radius + 0.85 * INCH
        around = (toward(at, walker.start, apart), *compass(at, apart, 8))
        spots += [(spot, enemy) for spot in around if distance(spot, walker.start) <= walker.reach]
    if not spots:
        return None
    discs = discs_at([spot for spot, _ in spots], [walker.radius] * len(spots))
    foes = terrain.enemies_near(state, walker.figure, walker.reach + terrain.ENGAGED)
    gains = terrain.engaging(state, discs, bases.take(foes, axis=0)) @ [
        _duel(state, walker.figure, foe) for foe in foes
    ]
    gains[
        measure.gaps(discs, bases.take([*foes, *standing(state, side_of(state, walker.figure))], axis=0)) < 0
    ] = -math.inf
    best = int(gains.argmax())
    return float(gains[best]), *spots[best]


def _skirmish(state: State, walker: Walker, enemies: list[FigureId]) -> Wish | None:
    """In the open, fight only where the odds are with us, and keep those who would lose out of the enemy's reach."""
    figure, name = walker.figure, state.figures[walker.figure].name
    opening = _best_opening(state, walker, enemies)
    if opening and opening[0] > FAIR:
        return Wish(3 + 10 * opening[0], opening[1], f"{name} has the measure of {state.figures[opening[2]].name}.")
    duels, gaps = {enemy: _duel(state, figure, enemy) for enemy in enemies}, state.gaps(figure)
    if dangers := [e for e in enemies if duels[e] < -FAIR and gaps[e] < pace(state, e).value + terrain.ENGAGED]:
        return _escape(state, walker, dangers, urge=2)
    goal, far = routes.heading(walker, [state.figures[enemy].at for enemy in enemies if duels[enemy] > FAIR])
    if far == math.inf or (opening and opening[0] < -FAIR):
        return None
    return Wish(1 + max(duels.values()), goal, "Closing with those that we can beat.")


def _attack(state: State, walker: Walker, enemies: list[FigureId]) -> Wish | None:
    """Go for the nearest of them, whatever the odds."""
    goal, far = routes.heading(walker, [state.figures[enemy].at for enemy in enemies])
    return Wish(1 + 2 * (far < walker.reach + INCH), goal, "Closing with the enemy.") if far < math.inf else None


def _escape(state: State, walker: Walker, foes: list[FigureId], urge: float) -> Wish | None:
    loss = sum(_duel(state, walker.figure, foe) for foe in foes)
    if loss > -FAIR:
        return None
    away = toward(walker.start, middle([state.figures[foe].at for foe in foes]), -walker.reach)
    return Wish(urge - 10 * loss, away, f"{state.figures[walker.figure].name} is outmatched, and steps away.")


def _pieces(state: State, trait: str) -> list[Point]:
    return [piece.centre for piece in state.ground.pieces if trait in piece.traits]


def _besiege(state: State, walker: Walker) -> Wish | None:
    """Beyond fighting: take the banner, or the gatehouse while the gate is shut."""
    goal, far = routes.heading(walker, [state.affairs.markers[1].at])
    if far < 9 * INCH:
        return Wish(4, goal, "The banner is within reach.")
    if siege.is_shut(state) and not siege.in_gatehouse(state, siege.ATTACKER):
        goal, far = routes.heading(walker, _pieces(state, "gatehouse"))
        if far < 7 * INCH:
            return Wish(4, goal, "Making for the gatehouse.")
    return None


def _intruders(state: State) -> list[FigureId]:
    """The attackers that a garrison should deal with: all of them once the gate is open, or none can climb."""
    attackers = standing(state, siege.ATTACKER)
    if not siege.is_shut(state):
        return attackers
    heights = terrain.heights(state, state.bases.take(attackers, axis=0)).tolist()
    inside = state.affairs.zones["blue"].holds
    return [f for f, height in zip(attackers, heights, strict=True) if height > INCH or inside(state.figures[f].at)]


def _man_the_walls(state: State, walker: Walker) -> Wish | None:
    friends = [state.figures[f].at for f in standing(state, "blue") if f != walker.figure]
    posts = [post for post in _posts(state) if all(distance(post, friend) > INCH for friend in friends)]
    goal, far = routes.heading(walker, posts)
    return Wish(1, goal, "Manning the walls.") if INCH / 2 < far < math.inf else None


def _posts(state: State) -> list[Point]:
    """The head of each ladder, and the gatehouse."""
    ladders = [piece for piece in state.ground.pieces if "ladder" in piece.traits]
    heads = [toward(middle(ladder.outline[2:]), ladder.centre, -0.6 * INCH) for ladder in ladders]
    return heads + _pieces(state, "gatehouse")


def _wish(state: State, side: Side, walker: Walker) -> Wish | None:
    figure, bold = walker.figure, state.affairs.turn > PATIENCE
    besieging = bool(state.affairs.markers)
    if foes := terrain.engagements(state).get(figure):
        return None if bold or besieging else _escape(state, walker, foes, urge=3)
    if missiles.targets(state, figure):
        return None
    if not besieging:
        return (_attack if bold else _skirmish)(state, walker, standing(state, other(side)))
    if side != siege.ATTACKER:
        intruders = _intruders(state)
        return _attack(state, walker, intruders) or _man_the_walls(state, walker)
    if (
        siege.is_shut(state)
        and siege.in_gatehouse(state, side)[:1] == [figure]
        and not siege.in_gatehouse(state, "blue")
    ):
        return None
    return _besiege(state, walker) or _attack(state, walker, standing(state, other(side)))


def _wants_gate_open(state: State, side: Side) -> bool:
    """A garrison sallies out if the besiegers have stalled."""
    return side == siege.ATTACKER or state.affairs.turn > 2 * PATIENCE


def _move(state: State, prompt: CardMove) -> Advice:
    wanted = "open-gate" if _wants_gate_open(state, prompt.side) else "shut-gate"
    if prompt.aside(Chosen(wanted)):
        return Advice(Chosen(wanted))
    crew = routes.ram_goals(prompt)
    wishes = {figure: Wish(9, goal, "Working the ram.") for figure, goal in crew.items() if goal}
    for figure, walker in prompt.walkers.items():
        if figure not in crew and (wish := _wish(state, prompt.side, walker)):
            wishes[figure] = wish
    answer, moved, reason = prompt.stay, 0, ""
    ranked = sorted(wishes, key=lambda figure: -wishes[figure].urge)
    # A figure that turns out to be boxed in gives its activation to the next.
    while ranked and moved < prompt.most:
        batch, ranked = ranked[: prompt.most - moved], ranked[prompt.most - moved :]
        answer = prompt.adjust(answer, {figure: wishes[figure].goal for figure in batch})
        moved, reason = sum(map(bool, answer.paths)), reason or wishes[batch[0]].reason
    return Advice(answer, reason if moved else "")


def _deploy(state: State, prompt: Place) -> Advice | None:
    """Shooters on a flank, clear of their friends; everyone else in the middle. A garrison's foot go on the walls."""
    profile, zone = kit(state, prompt.figures[0]).profile, prompt.zone
    front = zone.nearest(
        toward(zone.centre, middle([zone.centre, state.affairs.zones[other(prompt.side)].centre]), zone.depth), INCH
    )
    along = toward((0, 0), forward(state, prompt.side), 6 * INCH)
    flank = 1 if len(standing(state, prompt.side)) % 2 else -1
    spot = (front[0] - flank * along[1], front[1] + flank * along[0]) if profile.missile else front
    if state.affairs.markers and prompt.side != siege.ATTACKER and not profile.mounted:
        friends = [state.figures[f].at for f in standing(state, prompt.side)]
        spot = max(_posts(state), key=lambda post: min((distance(post, friend) for friend in friends), default=0))
    answer = prompt.plan(spot)
    return Advice(answer) if answer else None


def _reinforce(state: State, prompt: Place) -> Advice | None:
    enemies = [state.figures[enemy].at for enemy in standing(state, other(prompt.side))]
    answer = prompt.plan(prompt.zone.nearest(middle(enemies), INCH)) if enemies else None
    return Advice(answer) if answer else None


TACTICIAN: dict[str, Tactic] = {
    "deploy": _deploy,
    "reinforce": _reinforce,
    "move": _move,
    "volley": lambda _state, _prompt: Advice(
        Chosen("always-strongest"), "Arrows ignore armour, so they go for the best armoured."
    ),
    "gate": drill.gate,
}
