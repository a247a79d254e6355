"""The drill: work the ram; shoot the nearest enemy if you can; otherwise go for the mission's goal, or for it."""

import math
from typing import Any

from wartable.bots.errands import Errand, is_a_race, is_carrying_home, plain_errand
from wartable.engine.answers import Advice, Chosen
from wartable.engine.prompts import Choose
from wartable.engine.sides import other
from wartable.engine.state import State
from wartable.engine.strategy import Tactic
from wartable.rulesets.index_card import shooting, siege, terrain
from wartable.rulesets.index_card.measured.walking import CardMove, CardWalker
from wartable.rulesets.index_card.tactics import routes
from wartable.toolkit.singles import standing


def _errand(walker: CardWalker) -> Errand | None:
    """A siege is fought by its own drill."""
    state = walker.state
    return None if siege.is_siege(state) else plain_errand(state, walker.figure, routes.MOVES_A_TURN * walker.reach)


def move(state: State, prompt: CardMove) -> Advice:
    enemies = [state.figures[enemy].at for enemy in standing(state, other(prompt.side))]
    goals = routes.ram_goals(prompt)
    tasks = {figure: _errand(walker) for figure, walker in prompt.walkers.items()}
    for figure in sorted(tasks, key=lambda figure: not is_carrying_home(state, figure)):
        errand = tasks[figure]
        if figure in goals or figure in terrain.engagements(state):
            continue
        if errand and errand.task != "hunt" and not errand.gap(prompt.walkers[figure].start):
            continue
        if is_a_race(errand) or not shooting.targets(state, figure):
            goal, far = routes.heading(prompt.walkers[figure], [errand.at] if errand else enemies)
            goals[figure] = goal if far < math.inf else None
    wanted = [(figure, goal) for figure, goal in goals.items() if goal]
    return Advice(prompt.adjust(prompt.stay, dict(wanted[: prompt.most])))


def gate(state: State, prompt: Choose[Any]) -> Advice:
    """Attackers open it, and defenders shut it."""
    wanted = "open-gate" if prompt.side == siege.ATTACKER else "shut-gate"
    return Advice(Chosen(wanted if any(choice.key == wanted for choice in prompt.choices) else "leave"))


DRILL: dict[str, Tactic] = {
    "move": move,
    "volley": lambda _state, _prompt: Advice(Chosen("always-nearest")),
    "gate": gate,
}
