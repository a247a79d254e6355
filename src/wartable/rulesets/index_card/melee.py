"""The melee phase."""

from wartable.engine.odds import Forecast
from wartable.engine.play import Play
from wartable.engine.records import FigureId
from wartable.engine.state import State
from wartable.engine.steps import Step, Steps
from wartable.rulesets.index_card import casualties, sequences, siege, terrain
from wartable.rulesets.index_card.attacks import forecast_on


class Melee(Step, frozen=True):
    def run(self, play: Play) -> Steps:
        siege.batter(play)
        fights = terrain.engagements(play.state)
        pairs = [(figure, enemy) for figure in sorted(fights) for enemy in fights[figure] if figure < enemy]
        return casualties.resolve(play, [blow for pair in pairs for blow in sequences.blows(*pair)], shooting=False)


def forecasts(state: State, figure: FigureId, enemy: FigureId) -> list[Forecast]:
    """The odds of each one's blow at the other."""
    return [forecast_on(state, striker, victim) for striker, victim in sequences.blows(figure, enemy)]
