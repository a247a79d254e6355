"""The tactician's moves in a siege, for the attackers and for the garrison."""

import math
from typing import NamedTuple

from wartable.engine.answers import Advice, Chosen
from wartable.engine.records import FigureId
from wartable.engine.sides import Side, other
from wartable.engine.state import State
from wartable.geometry.lengths import INCH
from wartable.geometry.shapes import Point, distance, middle, toward
from wartable.rulesets.index_card import shooting, siege, terrain
from wartable.rulesets.index_card.measured.ground import heights
from wartable.rulesets.index_card.measured.walking import CardMove, CardWalker
from wartable.rulesets.index_card.tactics import routes
from wartable.toolkit.singles import standing

PATIENCE = 80
"""After this many turns the besiegers have stalled, and the garrison sallies out."""


class Wish(NamedTuple):
    """Where a figure wants to go, how much, and why."""

    urge: float
    goal: Point
    reason: str


def _attack(state: State, walker: CardWalker, enemies: list[FigureId]) -> Wish | None:
    """Go for the nearest of them, whatever the odds."""
    goal, far = routes.heading(walker, [state.figures[enemy].at for enemy in enemies])
    urge = 3 if far < walker.reach + INCH else 1
    return Wish(urge, goal, "Closing with the enemy.") if far < math.inf else None


def _pieces(state: State, trait: str) -> list[Point]:
    return [piece.centre for piece in state.ground.pieces if trait in piece.traits]


def _besiege(state: State, walker: CardWalker) -> Wish | None:
    """An attacker's aims besides fighting: the banner, or the gatehouse while the gate is shut."""
    if banner := siege.banner(state):
        goal, far = routes.heading(walker, [banner.at])
        if far < 9 * INCH:
            return Wish(4, goal, "The banner is within reach.")
    if siege.is_shut(state) and not siege.in_gatehouse(state, siege.ATTACKER):
        goal, far = routes.heading(walker, _pieces(state, "gatehouse"))
        if far < 7 * INCH:
            return Wish(4, goal, "Making for the gatehouse.")
    return None


def _intruders(state: State) -> list[FigureId]:
    """The attackers that a garrison should fight: all of them once the gate is open, or else those who are in."""
    attackers = standing(state, siege.ATTACKER)
    if not siege.is_shut(state):
        return attackers
    levels = heights(state, state.bases.take(attackers, axis=0)).tolist()
    inside = state.affairs.zones[siege.DEFENDER].holds
    return [f for f, height in zip(attackers, levels, strict=True) if height > INCH or inside(state.figures[f].at)]


def _man_the_walls(state: State, walker: CardWalker) -> Wish | None:
    friends = [state.figures[f].at for f in standing(state, siege.DEFENDER) if f != walker.figure]
    posts = [post for post in wall_posts(state) if all(distance(post, friend) > INCH for friend in friends)]
    goal, far = routes.heading(walker, posts)
    return Wish(1, goal, "Manning the walls.") if INCH / 2 < far < math.inf else None


def wall_posts(state: State) -> list[Point]:
    """The head of each ladder, and the gatehouse."""
    ladders = [piece for piece in state.ground.pieces if "ladder" in piece.traits]
    heads = [toward(middle(ladder.outline[2:]), ladder.centre, -0.6 * INCH) for ladder in ladders]
    return heads + _pieces(state, "gatehouse")


def _wish(state: State, side: Side, walker: CardWalker) -> Wish | None:
    figure = walker.figure
    if figure in terrain.engagements(state) or shooting.targets(state, figure):
        return None
    if side != siege.ATTACKER:
        intruders = _intruders(state)
        return _attack(state, walker, intruders) or _man_the_walls(state, walker)
    if (
        siege.is_shut(state)
        and siege.in_gatehouse(state, side)[:1] == [figure]
        and not siege.in_gatehouse(state, siege.DEFENDER)
    ):
        return None
    return _besiege(state, walker) or _attack(state, walker, standing(state, other(side)))


def _wants_gate_open(state: State, side: Side) -> bool:
    return side == siege.ATTACKER or state.affairs.turn > PATIENCE


def move_in_siege(state: State, prompt: CardMove) -> Advice:
    wanted = "open-gate" if _wants_gate_open(state, prompt.side) else "shut-gate"
    if prompt.aside(Chosen(wanted)):
        return Advice(Chosen(wanted))
    crew = routes.ram_goals(prompt)
    wishes = {figure: Wish(9, goal, "Working the ram.") for figure, goal in crew.items() if goal}
    for figure, walker in prompt.walkers.items():
        if figure not in crew and (wish := _wish(state, prompt.side, walker)):
            wishes[figure] = wish
    answer = prompt.stay
    moved = 0
    reason = ""
    ranked = sorted(wishes, key=lambda figure: -wishes[figure].urge)
    # A figure that turns out to be boxed in gives its activation to the next.
    while ranked and moved < prompt.most:
        batch = ranked[: prompt.most - moved]
        ranked = ranked[prompt.most - moved :]
        answer = prompt.adjust(answer, {figure: wishes[figure].goal for figure in batch})
        moved = sum(map(bool, answer.paths))
        reason = reason or wishes[batch[0]].reason
    return Advice(answer, reason if moved else "")
