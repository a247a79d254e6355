"""The drill: work the ram; shoot the nearest enemy if you can; otherwise go for it."""

import math
from typing import Any

from wartable.engine.answers import Advice, Chosen
from wartable.engine.prompts import Choose
from wartable.engine.ruleset import Tactic
from wartable.engine.sides import other
from wartable.engine.state import State
from wartable.rulesets.index_card import shooting, siege, terrain
from wartable.rulesets.index_card.measured.walking import CardMove
from wartable.rulesets.index_card.tactics import routes
from wartable.toolkit.singles import standing


def _move(state: State, prompt: CardMove) -> Advice:
    enemies = [state.figures[enemy].at for enemy in standing(state, other(prompt.side))]
    goals = routes.ram_goals(prompt)
    for figure, walker in prompt.walkers.items():
        if figure not in goals and figure not in terrain.engagements(state) and not shooting.targets(state, figure):
            goal, far = routes.heading(walker, enemies)
            goals[figure] = goal if far < math.inf else None
    wanted = [(figure, goal) for figure, goal in goals.items() if goal]
    return Advice(prompt.adjust(prompt.stay, dict(wanted[: prompt.most])))


def gate(state: State, prompt: Choose[Any]) -> Advice:
    """Attackers open it, and defenders shut it."""
    wanted = "open-gate" if prompt.side == siege.ATTACKER else "shut-gate"
    return Advice(Chosen(wanted if any(choice.key == wanted for choice in prompt.choices) else "leave"))


DRILL: dict[str, Tactic] = {
    "move": _move,
    "volley": lambda _state, _prompt: Advice(Chosen("always-nearest")),
    "gate": gate,
}
