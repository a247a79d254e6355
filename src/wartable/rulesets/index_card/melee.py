"""The melee phase."""

from wartable.engine.odds import Forecast
from wartable.engine.play import Play
from wartable.engine.records import FigureId
from wartable.engine.state import State
from wartable.engine.steps import Step, Steps
from wartable.rulesets.index_card import casualties, siege, terrain
from wartable.rulesets.index_card.attacks import attack, forecast
from wartable.rulesets.index_card.figures import kit


def blow_forecast(state: State, attacker: FigureId, target: FigureId) -> Forecast:
    dice, victim = attack(kit(state, attacker), kit(state, target)), state.figures[target]
    return forecast(state.figures[attacker].name, victim.name, "strike", victim.wounds, dice)


class Melee(Step, frozen=True):
    def run(self, play: Play) -> Steps:
        siege.batter(play)
        fights = terrain.engagements(play.state)
        pairs = [(figure, enemy) for figure in sorted(fights) for enemy in fights[figure] if figure < enemy]
        return casualties.resolve(play, [blow for pair in pairs for blow in (pair, pair[::-1])], shooting=False)
