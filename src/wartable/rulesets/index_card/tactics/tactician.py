"""The tactician: it deploys and picks its targets here. Its moves are in `skirmish` and `siegecraft`."""

from typing import cast

from wartable.bots.choosing import hold_back_weakest
from wartable.engine.answers import Advice, Chosen
from wartable.engine.prompts import Choose, Place
from wartable.engine.records import FigureId
from wartable.engine.sides import other
from wartable.engine.state import State
from wartable.engine.strategy import Tactic
from wartable.geometry.lengths import INCH
from wartable.geometry.shapes import distance, middle, toward
from wartable.rulesets.index_card import marks, siege
from wartable.rulesets.index_card.measured.walking import CardMove
from wartable.rulesets.index_card.tactics import archery, drill, evaluation
from wartable.rulesets.index_card.tactics.siegecraft import move_in_siege, wall_posts
from wartable.rulesets.index_card.tactics.skirmish import Skirmish
from wartable.rulesets.index_card.units import kit
from wartable.table.measured.placing import forward
from wartable.toolkit.singles import standing


def _move(state: State, prompt: CardMove) -> Advice:
    if siege.is_siege(state):
        return move_in_siege(state, prompt)
    return Skirmish(state, prompt).advice() if standing(state, other(prompt.side)) else drill.move(state, prompt)


def _deploy(state: State, prompt: Place) -> Advice | None:
    """Shooters on a flank, clear of their friends; everyone else in the middle. A garrison's foot go on the walls."""
    profile = kit(state, prompt.figures[0]).profile
    zone = prompt.zone
    front = zone.nearest(
        toward(zone.centre, middle([zone.centre, state.affairs.zones[other(prompt.side)].centre]), zone.depth), INCH
    )
    along = toward((0, 0), forward(state, prompt.side), 6 * INCH)
    flank = 1 if len(standing(state, prompt.side)) % 2 else -1
    spot = (front[0] - flank * along[1], front[1] + flank * along[0]) if profile.missile else front
    friends = [state.figures[f].at for f in standing(state, prompt.side)]
    is_garrison = siege.is_siege(state) and prompt.side != siege.ATTACKER and not profile.mounted and wall_posts(state)
    if is_garrison:
        spot = max(wall_posts(state), key=lambda post: min((distance(post, friend) for friend in friends), default=0))
    answer = prompt.plan(spot)
    return Advice(answer, "Manning the walls." if is_garrison and not friends else "") if answer else None


def _reinforce(state: State, prompt: Place) -> Advice | None:
    enemies = [state.figures[enemy].at for enemy in standing(state, other(prompt.side))]
    answer = prompt.plan(prompt.zone.nearest(middle(enemies), INCH)) if enemies else None
    return Advice(answer) if answer else None


def _target(state: State, prompt: Choose[FigureId | None]) -> Advice:
    shooter = cast(FigureId, prompt.unit)
    best = archery.best_target(state, shooter)
    figures = state.figures
    answer = Chosen(next(choice.key for choice in prompt.choices if choice.value == best))
    if best is None:
        # Said on the first turn and after each shot: a long wait would otherwise fill the log.
        news = marks.SHOT_ON.of(state, shooter) == state.affairs.turn - 1
        return Advice(answer, f"{figures[shooter].name} keeps its shots for a better target." if news else "")
    return Advice(answer, f"{figures[shooter].name} can do most harm by shooting at {figures[best].name}.")


TACTICIAN: dict[str, Tactic] = {
    "deploy": _deploy,
    "hold-back": hold_back_weakest(evaluation.strength),
    "reinforce": _reinforce,
    "move": _move,
    "volley": lambda _state, _prompt: Advice(Chosen("pick")),
    "target": _target,
    "gate": drill.gate,
}
