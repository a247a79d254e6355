"""The drill: walk at the nearest enemy or objective, shoot the nearest, and charge whatever is in range.

Shooters stand still once they have a target. It casts and commands whenever it can, and sacrifices nobody. Any prompt
that is not listed gets its first candidate.
"""

from typing import Any

from wartable.bots.choosing import deploy_in_line
from wartable.bots.errands import is_a_race, is_carrying_home, plain_errand
from wartable.engine.answers import Advice, Chosen
from wartable.engine.prompts import Choose
from wartable.engine.state import State
from wartable.engine.strategy import Tactic
from wartable.geometry.lengths import FAR
from wartable.geometry.shapes import distance
from wartable.rulesets.age_of_sigmar import engagement, shooting
from wartable.rulesets.age_of_sigmar.measured.moves import OpenMove
from wartable.rulesets.age_of_sigmar.units import troop


def _move(state: State, prompt: OpenMove) -> Advice:
    unit = prompt.unit
    here = state.centre(prompt.unit)
    errand = plain_errand(state, unit, prompt.reach)
    if engagement.foes(state, unit) or (shooting.shots(state, unit) and not is_a_race(errand)):
        return Advice(prompt.stay)
    goals = [errand.at] if errand else []
    if not is_a_race(errand):
        goals += [state.centre(enemy) for enemy in engagement.enemies_within(state, unit, FAR)]
    x, y = min(goals, key=lambda goal: distance(goal, here), default=here)
    return Advice(prompt.plan((x - here[0], y - here[1])))


def _charge(state: State, prompt: Choose[Any]) -> Advice | None:
    unit = prompt.unit or 0
    return Advice(Chosen("none")) if troop(state, unit).longest_range or is_carrying_home(state, unit) else None


DRILL: dict[str, Tactic] = {"deploy": deploy_in_line, "move": _move, "charge": _charge}
