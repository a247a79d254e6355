"""Where the tactician moves a unit, and whether it retreats from a fight."""

import math

from wartable.engine.answers import Advice, Chosen
from wartable.engine.records import UnitId
from wartable.engine.state import State
from wartable.geometry.lengths import INCH
from wartable.geometry.shapes import Point, centres, middle, moved, toward
from wartable.rulesets.age_of_sigmar import engagement, shooting, terrain
from wartable.rulesets.age_of_sigmar.measured.moves import OpenMove
from wartable.rulesets.age_of_sigmar.tactics import evaluation
from wartable.rulesets.age_of_sigmar.tactics.outlook import USUAL_RUN, Outlook
from wartable.table.measured.distances import would_be_covered
from wartable.toolkit.options import options_of

IDEAS_WALKED = 3


def _stay_or_retreat(state: State, prompt: OpenMove, foes: list[UnitId]) -> Advice:
    own = evaluation.valued(state, prompt.unit)
    options = options_of(state)
    fights = [
        evaluation.fight(own, evaluation.valued(state, foe), options, charged=False, braced=False) for foe in foes
    ]
    taken = sum(taken / len(engagement.foes(state, foe)) for foe, (_, taken) in zip(foes, fights, strict=True))
    if taken > 2 * max(dealt for dealt, _ in fights) + 1:
        here = state.centre(prompt.unit)
        there = middle([state.centre(foe) for foe in foes])
        x, y = toward(here, there, -prompt.reach)
        if any((answer := prompt.plan((x - here[0], y - here[1]))).paths):
            return Advice(answer, "This fight would cost far more than it gains.")
    return Advice(prompt.stay)


def move(state: State, prompt: OpenMove) -> Advice:
    if foes := engagement.foes(state, prompt.unit):
        return _stay_or_retreat(state, prompt, foes)
    view = Outlook(state, prompt.unit)
    here = view.own.at
    acts = not shooting.is_spent(state, prompt.unit)
    table = state.setup.scenario.table

    def promise(goal: Point, aim: str, reach: float, to_beat: float, *, acts: bool) -> float:
        stop = table.nearest(toward(here, goal, min(reach, math.dist(here, goal))), 3 * INCH)
        return view.score(stop, acts=acts, sheltered=aim == "to take cover", to_beat=to_beat)

    best = view.score(here, acts=acts, sheltered=view.own.valued.in_cover)
    ideas = [(promise(goal, aim, prompt.reach, best, acts=acts), goal, aim) for goal, aim in view.goals()]
    ideas.sort(reverse=True)
    advice = Advice(prompt.stay)
    for hoped, goal, aim in ideas[:IDEAS_WALKED]:
        if hoped <= best:
            break
        answer = prompt.plan((goal[0] - here[0], goal[1] - here[1]))
        after = moved(prompt.discs, answer.paths)
        score = view.score(middle(centres(after)), acts=acts, sheltered=would_be_covered(state, after, terrain.COVER))
        if score > best:
            best = score
            advice = Advice(answer, f"Moving {aim}.")
    if prompt.asides and ideas:
        run = prompt.reach + USUAL_RUN
        walking = 0.02 + max(best, ideas[0][0])
        for _, goal, aim in ideas:
            if math.dist(here, goal) > prompt.reach and promise(goal, aim, run, walking, acts=False) > walking:
                return Advice(Chosen("run"))
    return advice
