"""Setting figures down at the start."""

from wartable.engine.play import Play
from wartable.engine.records import FigureId
from wartable.engine.sides import Side, other
from wartable.engine.state import State
from wartable.engine.steps import Step, Steps
from wartable.rulesets.warlord import terrain
from wartable.rulesets.warlord.rules.core import DEPLOYMENT
from wartable.rulesets.warlord.units import kit
from wartable.table.terrain import Gait
from wartable.toolkit.singles import deploy_next


def gait_of(state: State, figure: FigureId) -> Gait:
    return terrain.gait(kit(state, figure))


class Deploy(Step, frozen=True):
    side: Side

    def run(self, play: Play) -> Steps:
        side = deploy_next(play, self.side, gait_of, DEPLOYMENT.name)
        return (Deploy(other(side)),) if side else ()
