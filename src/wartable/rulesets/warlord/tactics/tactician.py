"""The tactician: where it deploys, and whom it strikes and shoots. Its moves are in `manoeuvres`."""

from wartable.bots.choosing import choose_best, deploy_in_line, hold_back_weakest
from wartable.engine.answers import Advice, Chosen
from wartable.engine.prompts import Choose, Place
from wartable.engine.records import FigureId
from wartable.engine.sides import other
from wartable.engine.state import State
from wartable.engine.strategy import Tactic
from wartable.geometry.lengths import inches
from wartable.geometry.shapes import Point, distance, middle
from wartable.rulesets.warlord import (
    terrain,
    thralls,
)
from wartable.rulesets.warlord.battering import Battering
from wartable.rulesets.warlord.strokes import Stroke
from wartable.rulesets.warlord.tactics import evaluation, magic
from wartable.rulesets.warlord.tactics.manoeuvres import WIZARDS_DISTANCE, move
from wartable.toolkit.singles import standing


def _strike(state: State, prompt: Choose[Stroke | Battering | None]) -> Advice:
    sheltering = any(terrain.stands_in(state, foe, "indoors") for foe in standing(state, other(prompt.side)))

    def gain(use: Stroke | Battering | None) -> float:
        if use is None:
            return 0
        if isinstance(use, Battering):
            return 0.1 if sheltering else -1
        return evaluation.sign(state, prompt.side, use.target) * evaluation.stroke(state, use)

    return choose_best(prompt, gain)


def _target(state: State, prompt: Choose[FigureId | None]) -> Advice:
    best = next(choice for choice in prompt.choices if choice.value is None)
    most = 0.0
    for choice in prompt.choices:
        if choice.value is None or thralls.is_friend(state, prompt.side, choice.value):
            continue
        if (gain := evaluation.shot(state, prompt.unit or 0, choice.value, most)) > most:
            best = choice
            most = gain
    return Advice(Chosen(best.key))


def _deploy(state: State, prompt: Place) -> Advice | None:
    """Close together at the front, so that a leader's command covers them."""
    return deploy_in_line(state, prompt, inches(3.5), inches(1.5))


def _teleport(state: State, prompt: Place) -> Advice:
    errand = magic.far_errand(state, prompt.figures[0])
    if errand and (answer := prompt.plan(errand.at)):
        return Advice(answer, f"Going {errand.aim}.")
    foes = [state.figures[foe].at for foe in standing(state, other(prompt.side))] or [prompt.zone.centre]

    def miss(points: tuple[Point, ...]) -> float:
        return abs(min(distance(middle(points), foe) for foe in foes) - WIZARDS_DISTANCE)

    return Advice(
        min(prompt.candidates(), key=lambda answer: miss(answer.points)),
        "Out of harm's way, but within a spell's range.",
    )


TACTICIAN: dict[str, Tactic] = {
    "deploy": _deploy,
    "move": move,
    "strike": _strike,
    "teleport": _teleport,
    "hold-back": hold_back_weakest(evaluation.strength),
    "volley": lambda _state, _prompt: Advice(Chosen("pick")),
    "target": _target,
    "spell": magic.spell,
    "area": magic.aim_area,
    "rival": magic.rival,
    "patient": magic.patient,
    "mind": magic.mind,
    "power": magic.power,
    "breath": magic.aim_breath,
}
