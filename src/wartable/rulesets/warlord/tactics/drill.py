"""The drill: use any power that has a subject; take off when free; shoot if there is a target; else charge the nearest.

A goal of the mission draws it off when that can wait no longer. Any prompt that is not listed gets its first candidate.
"""

from wartable.bots.errands import is_a_race, plain_errand
from wartable.engine.answers import Advice, Chosen
from wartable.engine.state import State
from wartable.engine.strategy import Tactic
from wartable.rulesets.warlord import contact, shooting
from wartable.rulesets.warlord.measured.moves import WarbandMove
from wartable.rulesets.warlord.offers import NOT_NOW, Offer


def _move(state: State, prompt: WarbandMove) -> Advice:
    goals = {}
    for figure in prompt.figures:
        enemy = contact.nearest_enemy(state, figure)
        errand = plain_errand(state, figure, prompt.walkers[figure].reach)
        if errand:
            goal = errand.at
        elif enemy is not None:
            goal = state.figures[enemy].at
        else:
            continue
        if contact.contacts(state, figure) or (shooting.has_a_shot(state, figure) and not is_a_race(errand)):
            continue
        if prompt.aside(Chosen(f"take-off-{figure}")):
            return Advice(Chosen(f"take-off-{figure}"))
        goals[figure] = goal
    return Advice(prompt.adjust(prompt.stay, goals))


def _any_power(state: State, prompt: Offer) -> Advice:
    powers = prompt.promising or [NOT_NOW]
    return Advice(Chosen(powers[state.steps_run % len(powers)].key))


DRILL: dict[str, Tactic] = {
    "move": _move,
    "spell": _any_power,
    "power": _any_power,
    "volley": lambda _state, _prompt: Advice(Chosen("always-nearest")),
}
